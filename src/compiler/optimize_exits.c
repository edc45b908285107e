// Keeping side exits cheap: they must not make objects escape, nor cost much machine code.
//
// Compiled code never runs again after a side exit outside its handlers. So the interpreter may be
// given a copy of an object that nothing else has seen, made from the fields as they then are.
#include "compiler/optimize.h"
#include "compiler/unit.h"

enum { NESTING_LIMIT = 6 };

static bool is_side_exit(const ir_value_t *value)
{
    return value && value->op == IR_HELPER && value->index == IR_HELPER_SIDE_EXIT;
}

static bool is_final_exit(const ir_block_t *block)
{
    return block->handler_depth == 0 && block->successor_count == 0 &&
           is_side_exit(block->last->previous);
}

static bool holds_mutable(ir_value_t *value, int depth)
{
    if (!optimize_is_aggregate(value) || depth == NESTING_LIMIT)
        return optimize_is_mutable_new(value);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        if (holds_mutable(ir_operand(value, i), depth + 1))
            return true;
    }
    return false;
}

// A closure that only exits use would otherwise count as an escape of its boxes.
static bool sink_aggregates(ir_function_t *function, ir_block_t *block)
{
    bool changed = false;
    for (ir_value_t *user = block->last->previous; user; user = user->previous) {
        for (uint32_t i = 0; user->op != IR_PHI && i < user->operand_count; i++) {
            ir_value_t *held = ir_operand(user, i);
            if (held->block == block || !optimize_is_aggregate(held) || !holds_mutable(held, 0))
                continue;
            user->operands[i] = ir_insert_before(user, ir_value_clone(function, held));
            changed = true;
        }
    }
    return changed;
}

typedef struct {
    bool escapes;
    ir_block_t *completed; // Where its one field is first set, if it is a Box made empty.
} usage_t;

static bool is_exit_use(const ir_value_t *user, const ir_value_t *object)
{
    return user->block != object->block && is_final_exit(user->block) &&
           (is_side_exit(user) || user->op == IR_NEW || optimize_is_aggregate(user));
}

static usage_t *find_usage(ir_function_t *function)
{
    usage_t *usages = ARENA_ARRAY(function->arena, usage_t, function->value_count);
    IR_FOR_EACH_BLOCK (function, block) {
        IR_FOR_EACH_VALUE (block, user) {
            for (uint32_t i = 0; i < user->operand_count; i++) {
                ir_value_t *object = ir_operand(user, i);
                if (!optimize_is_mutable_new(object))
                    continue;
                usage_t *usage = &usages[object->id];
                if (is_exit_use(user, object)) {
                    size_t fields = ((jl_datatype_t *)object->type)->types->length;
                    usage->escapes |= object->operand_count < fields &&
                                      !(usage->completed && ir_dominates(usage->completed, block));
                } else if (i > 0 || is_final_exit(block) ||
                           !optimize_is_local_access(user, object)) {
                    usage->escapes = true;
                } else if (user->op == IR_SET_FIELD && object->type == VALUE(jl_box_type) &&
                           !usage->completed) {
                    usage->completed = block;
                }
            }
        }
    }
    return usages;
}

static ir_value_t *copy_before(ir_function_t *function, ir_value_t *user, ir_value_t *object)
{
    const jl_svec_t *types = ((jl_datatype_t *)object->type)->types;
    ir_value_t *copy = ir_value_new(function, IR_NEW, object->type, (uint32_t)types->length);
    for (uint32_t i = 0; i < copy->operand_count; i++) {
        ir_value_t *read =
            ir_unary_new(function, IR_GET_FIELD, lattice_of_type(types->items[i])->type, object);
        read->index = (int32_t)i;
        read->flags = IR_NO_THROW | IR_EFFECT_FREE;
        copy->operands[i] = ir_insert_before(user, read);
    }
    return ir_insert_before(user, copy);
}

bool optimize_sink_into_exits(ir_function_t *function)
{
    bool changed = false;
    IR_FOR_EACH_BLOCK (function, block)
        changed |= is_final_exit(block) && sink_aggregates(function, block);
    if (changed)
        optimize_remove_dead_code(function);

    uint32_t count = function->value_count;
    const usage_t *usages = find_usage(function);
    ir_map_t copies = {.arena = function->arena};
    IR_FOR_EACH_BLOCK (function, block) {
        for (ir_value_t *user = block->first; user && is_final_exit(block); user = user->next) {
            for (uint32_t i = 0; i < user->operand_count; i++) {
                ir_value_t *object = user->operands[i];
                if (!optimize_is_mutable_new(object) || object->id >= count ||
                    usages[object->id].escapes || !is_exit_use(user, object))
                    continue;
                uint64_t key = ir_pair_key(object->id, block->id);
                if (!ir_map_get(&copies, key))
                    ir_map_put(&copies, key, copy_before(function, user, object));
                user->operands[i] = ir_map_get(&copies, key);
                changed = true;
            }
        }
    }
    return changed;
}

typedef struct {
    ir_value_t *call;
    arena_t *scratch, *lasting;
    map_t known; // From a value to its part, plus 1.
    VECTOR(exit_part_t) parts;
    VECTOR(ir_value_t *) packed, boxed;
} packer_t;

enum { FIRST_BOXED = 2 }; // After the record and the tuple.

// Whether the exit is all that sees a mutable object.
static bool is_private(const packer_t *packer, const ir_value_t *object)
{
    ir_block_t *block = packer->call->block;
    if (object->block != block || !is_final_exit(block))
        return false;
    for (const ir_value_t *later = object->next; later != packer->call; later = later->next) {
        if (later->op != IR_NEW && later->op != IR_PI && !optimize_is_aggregate(later) &&
            !(later->op == IR_GET_FIELD && later->operands[0] != object))
            return false;
    }
    return true;
}

static uint32_t part_for(packer_t *packer, ir_value_t *value)
{
    uintptr_t known = (uintptr_t)map_get(&packer->known, value);
    if (known)
        return (uint32_t)known - 1;
    exit_part_t part = {PART_CONSTANT, .object = value->object};
    bool is_virtual = optimize_is_aggregate(value)
                          ? !type_has_flags(value->type, TYPE_IS_BITS)
                          : optimize_is_mutable_new(value) && is_private(packer, value);
    if (is_virtual) {
        uint32_t *fields = ARENA_ARRAY(packer->lasting, uint32_t, value->operand_count);
        for (uint32_t i = 0; i < value->operand_count; i++)
            fields[i] = part_for(packer, ir_operand(value, i));
        part = (exit_part_t){value->op == IR_NEW ? PART_NEW : PART_TUPLE, value->operand_count,
                             value->type, fields};
    } else if (value->op != IR_CONSTANT && type_is_concrete(value->type)) {
        part = (exit_part_t){PART_PACKED, packer->packed.count};
        VECTOR_PUSH(packer->scratch, &packer->packed, value);
    } else if (value->op != IR_CONSTANT) {
        part = (exit_part_t){PART_ARGUMENT, FIRST_BOXED + packer->boxed.count};
        VECTOR_PUSH(packer->scratch, &packer->boxed, value);
    }
    VECTOR_PUSH(packer->scratch, &packer->parts, part);
    map_put(packer->scratch, &packer->known, value, (void *)(uintptr_t)packer->parts.count);
    return packer->parts.count - 1;
}

static ir_value_t *pack_tuple(ir_function_t *function, const packer_t *packer)
{
    uint32_t count = packer->packed.count;
    if (count == 0)
        return optimize_constant(function, lattice_nothing);
    jl_value_t *types[count];
    ir_value_t *tuple = ir_value_new(function, IR_NEW, NULL, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = (tuple->operands[i] = packer->packed.items[i])->type;
    tuple->type = type_tuple(types, count);
    return ir_insert_before(packer->call, tuple);
}

// A copy that does not point into a template.
static side_exit_t *copy_exit(const side_exit_t *original, arena_t *arena)
{
    side_exit_t *exit = arena_copy(arena, original, sizeof *exit);
    exit_frame_t *frames = arena_copy(arena, exit->frames, exit->frame_count * sizeof *frames);
    for (exit_frame_t *frame = frames; frame < frames + exit->frame_count; frame++) {
        size_t size = sizeof(checkpoint_t) + frame->checkpoint->register_count * sizeof(uint32_t);
        frame->checkpoint = arena_copy(arena, frame->checkpoint, size);
    }
    exit->frames = frames;
    return exit;
}

static void pack_exit(ir_function_t *function, ir_value_t *call)
{
    packer_t packer = {call, function->arena, &((const side_exit_t *)call->analysis)->unit->arena};
    uint32_t *operands = ARENA_ARRAY(packer.lasting, uint32_t, call->operand_count);
    for (uint32_t i = 0; i < call->operand_count; i++)
        operands[i] = part_for(&packer, ir_operand(call, i));
    side_exit_t *exit = copy_exit(call->analysis, packer.lasting);
    exit->operands = operands;
    exit->part_count = packer.parts.count;
    exit->parts =
        arena_copy(packer.lasting, packer.parts.items, packer.parts.count * sizeof(exit_part_t));

    call->analysis = exit;
    call->operand_count = FIRST_BOXED + packer.boxed.count;
    call->operands = ARENA_ARRAY(function->arena, ir_value_t *, call->operand_count);
    call->operands[0] =
        optimize_constant(function, lattice_constant(box_pointer(jl_voidpointer_type, exit)));
    call->operands[1] = pack_tuple(function, &packer);
    for (uint32_t i = 0; i < packer.boxed.count; i++)
        call->operands[FIRST_BOXED + i] = packer.boxed.items[i];
}

void optimize_pack_exits(ir_function_t *function)
{
    IR_FOR_EACH_BLOCK (function, block) {
        IR_FOR_EACH_VALUE (block, value) {
            if (is_side_exit(value))
                pack_exit(function, value);
        }
    }
}
