// SSA construction: from register bytecode to a template.
//
// Blocks are translated in reverse postorder, each from the register state that its predecessors
// left. A merge gets a phi for every live register, and the trivial ones are removed at the end.
//
// Register r has two variables: 2r is its value, and 2r + 1 a Bool that says whether it is
// defined. An exception may leave a try region anywhere, so the registers that a region assigns
// and its handler reads are copied to slots as they change.
#include "compiler/template.h"
#include "compiler/lattice.h"
#include "compiler/liveness.h"
#include "object/symbol.h"
#include "runtime/builtins.h"
#include "support/hash.h"
#include "support/options.h"

typedef struct {
    uint32_t r;
    ir_value_t *variables[2];
} held_t;

typedef struct {
    code_block_t *source; // NULL for the entry.
    bool is_exit;         // A loop unit hands this block back to the interpreter.
    VECTOR(held_t) held;  // The registers that are live at its end, in order.
    uint32_t *slots;      // For a block that enters a region: by variable, its slot plus 1.
} block_info_t;

typedef struct {
    arena_t *arena;
    liveness_t liveness;
    ir_function_t *function;
    bool checkpoints;
    uint64_t *tested; // Registers whose definedness is followed.

    code_block_t *header; // Of the loop, or NULL for a method.
    uint32_t loop_end;
    uint64_t *assigned; // By the loop.
    bool failed;

    ir_block_t **blocks; // By bytecode block.
    block_info_t *infos; // By block id, once ordered.
    ir_value_t **constants, *undef, *yes, *no;

    ir_block_t *block;
    ir_value_t **state; // By variable; stale for registers that are not live.
    uint64_t *live_at_end;
    const ir_location_t *location;
} builder_t;

static const int32_t *instruction_at(const builder_t *builder, uint32_t pc)
{
    return builder->liveness.words + pc;
}

static opcode_t opcode_at(const builder_t *builder, uint32_t pc)
{
    return (opcode_t)(*instruction_at(builder, pc) & OPCODE_MASK);
}

static ir_block_t *block_for(const builder_t *builder, const code_block_t *source)
{
    return builder->blocks[source - builder->liveness.blocks];
}

// The number of handlers that the unit itself has pushed in this block.
static uint32_t own_depth(const builder_t *builder, const code_block_t *source)
{
    const code_block_t *outer = builder->header ? builder->header->region : NULL;
    uint32_t depth = 0;
    for (const code_block_t *region = source->region; region && region != outer;
         region = region->region)
        depth++;
    return depth;
}

static bool is_exit(builder_t *builder, const code_block_t *source)
{
    if (!builder->header)
        return false;
    opcode_t first = opcode_at(builder, source->start);
    if (source->region != builder->header->region) {
        builder->failed |= first == OP_LATEST_WORLD;
        return false;
    }
    return source->start < builder->header->start || source->start > builder->loop_end ||
           first == OP_RETURN || first == OP_LATEST_WORLD || first == OP_LEAVE_TRY;
}

// Makes the blocks and edges. Each block is empty but for a terminator that is still blank.
static void build_graph(builder_t *builder)
{
    ir_function_t *function = builder->function;
    uint32_t most = builder->liveness.block_count + 1;
    builder->blocks = ARENA_ARRAY(builder->arena, ir_block_t *, most);
    block_info_t *made = ARENA_ARRAY(builder->arena, block_info_t, most);
    ir_block_new(function);
    for (uint32_t id = 0; id < function->block_count; id++) {
        ir_block_t *block = function->blocks[id];
        code_block_t *source = made[id].source;
        code_block_t *first = builder->header ? builder->header : builder->liveness.blocks;
        made[id].is_exit = source && is_exit(builder, source);
        uint32_t count = !source ? 1 : made[id].is_exit ? 0 : source->successor_count;
        for (uint32_t i = 0; i < count; i++) {
            code_block_t *next = source ? source->successors[i] : first;
            ir_block_t **target = &builder->blocks[next - builder->liveness.blocks];
            if (!*target) {
                made[function->block_count].source = next;
                *target = ir_block_new(function);
            }
            if (i == 0 || block->successors[0] != *target)
                ir_add_edge(function, block, *target);
        }
        bool enters = count && source && opcode_at(builder, source->last) == OP_ENTER_TRY;
        ir_append(block, ir_value_new(function, enters ? IR_ENTER : IR_JUMP, jl_bottom_type, 1));
        block->last->operand_count = 0;
        block->last->index = (int32_t)id;
    }
    ir_order_blocks(function);
    builder->infos = ARENA_ARRAY(builder->arena, block_info_t, function->block_count);
    IR_FOR_EACH_BLOCK (function, block)
        builder->infos[block->id] = made[block->last->index];
}

static ir_value_t *constant(builder_t *builder, void *object)
{
    lattice_t element = lattice_constant(object);
    ir_value_t *value = ir_constant(builder->function, element->constant);
    value->analysis = element;
    return value;
}

static jl_value_t *pooled(const builder_t *builder, int32_t k)
{
    return builder->liveness.code->constants->items[k];
}

static ir_value_t *read_value(builder_t *builder, int32_t word)
{
    if (word >= 0)
        return builder->state[2 * word];
    if (!builder->constants[~word])
        builder->constants[~word] = constant(builder, pooled(builder, ~word));
    return builder->constants[~word];
}

static ir_value_t *add(builder_t *builder, ir_op_t op, uint32_t count, ir_value_t **operands)
{
    ir_value_t *value = ir_value_new(builder->function, op, VALUE(jl_any_type), count);
    for (uint32_t i = 0; operands && i < count; i++)
        value->operands[i] = operands[i];
    value->location = builder->location;
    value->index = -1;
    return ir_insert_before(builder->block->last, value);
}

static ir_value_t *add_indexed(builder_t *builder, ir_op_t op, uint32_t index, uint32_t count,
                               ir_value_t **operands)
{
    ir_value_t *value = add(builder, op, count, operands);
    value->index = (int32_t)index;
    return value;
}

static ir_value_t *add_builtin(builder_t *builder, builtin_id_t id, ir_value_t *a, ir_value_t *b)
{
    return add(builder, IR_CALL, 3, (ir_value_t *[]){constant(builder, builtin_value(id)), a, b});
}

static void check_defined(builder_t *builder, ir_value_t *flag, jl_value_t *name)
{
    if (flag != builder->yes)
        add(builder, IR_CHECK_DEFINED, 1, &flag)->object = name;
}

static void store_register(builder_t *builder, uint32_t r)
{
    add_indexed(builder, IR_STORE_REGISTER, r, 2, builder->state + 2 * r);
}

static void store_slots(builder_t *builder, const uint32_t *slots, uint32_t r)
{
    for (uint32_t variable = 2 * r; variable < 2 * r + 2; variable++) {
        if (slots[variable])
            add_indexed(builder, IR_STORE_SLOT, slots[variable] - 1, 1, builder->state + variable);
    }
}

static void assign(builder_t *builder, const code_block_t *source, uint32_t r, ir_value_t *value)
{
    builder->state[2 * r] = value ? value : builder->undef;
    builder->state[2 * r + 1] = value ? builder->yes : builder->no;
    for (const code_block_t *region = source->region; region; region = region->region) {
        if (builder->header && region == builder->header->region) {
            // This handler is the interpreter's, and reads the register file.
            if (set_has(region->successors[1]->live, r))
                store_register(builder, r);
            return;
        }
        store_slots(builder, builder->infos[block_for(builder, region)->id].slots, r);
    }
}

static void add_writes(const builder_t *builder, const code_block_t *source, uint64_t *set)
{
    for (uint32_t pc = source->start; pc < source->end;
         pc += instruction_length(instruction_at(builder, pc))) {
        int32_t written = instruction_destination(instruction_at(builder, pc));
        if (written >= 0)
            set_add(set, (uint32_t)written);
    }
}

static void enter_region(builder_t *builder, block_info_t *info)
{
    const liveness_t *liveness = &builder->liveness;
    uint64_t *written = ARENA_ARRAY(builder->arena, uint64_t, liveness->set_length);
    for (uint32_t i = 0; i < liveness->block_count; i++) {
        const code_block_t *region = liveness->blocks[i].region;
        while (region && region != info->source)
            region = region->region;
        if (region)
            add_writes(builder, &liveness->blocks[i], written);
    }
    info->slots = ARENA_ARRAY(builder->arena, uint32_t, 2 * liveness->code->register_count);
    SET_FOR_EACH(written, liveness->set_length, r)
    {
        if (!set_has(info->source->successors[1]->live, r))
            continue;
        info->slots[2 * r] = ++builder->function->slot_count;
        if (set_has(builder->tested, r))
            info->slots[2 * r + 1] = ++builder->function->slot_count;
        store_slots(builder, info->slots, r);
    }
}

static ir_value_t *add_checkpoint(builder_t *builder, const code_block_t *source, uint32_t pc,
                                  const uint64_t *live, ir_value_t *value)
{
    const int32_t *instruction = instruction_at(builder, pc);
    uint32_t depth = own_depth(builder, source), destination = (uint32_t)instruction[1];
    // A loop unit can only be left in the region where it was entered.
    if (builder->header && depth > 0)
        return value;
    uint32_t count = 0, *registers = NULL;
    SET_FOR_EACH(live, builder->liveness.set_length, r)
    {
        if (r != destination && (!builder->header || set_has(builder->assigned, r)))
            ARENA_PUSH(builder->arena, registers, count, r);
    }
    checkpoint_t *checkpoint =
        arena_allocate(&compiler_arena, sizeof *checkpoint + count * sizeof *registers);
    *checkpoint = (checkpoint_t){(uint32_t)instruction[2],
                                 pc + instruction_length(instruction),
                                 destination,
                                 set_has(live, destination),
                                 depth,
                                 count};
    ir_value_t *result = add(builder, IR_CHECKPOINT, 1 + 2 * count, NULL);
    result->analysis = checkpoint;
    result->operands[0] = value;
    for (uint32_t i = 0; i < count; i++) {
        checkpoint->registers[i] = registers[i];
        result->operands[1 + i] = builder->state[2 * registers[i]];
        result->operands[1 + count + i] = builder->state[2 * registers[i] + 1];
    }
    return result;
}

static bool names_a_throw(const ir_value_t *callee)
{
    if (callee->op == IR_CONSTANT)
        return callee->object == builtin_value(BUILTIN_throw);
    jl_sym_t *name = callee->op == IR_GET_GLOBAL ? ((binding_t *)callee->object)->name : NULL;
    return name == SYMBOL("throw") || name == SYMBOL("error");
}

static ir_value_t *translate_call(builder_t *builder, const int32_t *instruction)
{
    uint32_t count = (uint32_t)instruction[3];
    ir_value_t *call = add_indexed(builder, IR_CALL, (uint32_t)instruction[2], count, NULL);
    for (uint32_t i = 0; i < count; i++)
        call->operands[i] = read_value(builder, instruction[4 + i]);
    call->flags = (instruction[0] & FLAG_INBOUNDS ? IR_INBOUNDS : 0) |
                  (instruction[0] & FLAG_INLINE ? IR_FORCE_INLINE : 0) |
                  (instruction[0] & FLAG_NOINLINE ? IR_NEVER_INLINE : 0);
    ir_value_t *callee = call->operands[0];
    if (names_a_throw(callee->op == IR_CHECKPOINT ? callee->operands[0] : callee)) {
        for (ir_value_t *earlier = call->previous; earlier; earlier = earlier->previous)
            earlier->flags |= IR_BEFORE_THROW;
    }
    return call;
}

static void terminate(builder_t *builder, ir_op_t op, ir_value_t *operand)
{
    ir_value_t *last = builder->block->last;
    last->op = (uint8_t)op;
    last->operands[0] = operand;
    last->operand_count = operand != NULL;
    last->location = builder->location;
}

// Returns the value for the instruction's destination, if it has one; NULL undefines it.
static ir_value_t *translate(builder_t *builder, block_info_t *info, const int32_t *instruction)
{
    switch ((opcode_t)(instruction[0] & OPCODE_MASK)) {
    case OP_MOVE: return read_value(builder, instruction[2]);
    case OP_CALL: return translate_call(builder, instruction);
    case OP_GET_GLOBAL: {
        ir_value_t *value = add(builder, IR_GET_GLOBAL, 0, NULL);
        value->object = pooled(builder, instruction[3]);
        return value;
    }
    case OP_SET_GLOBAL: {
        ir_value_t *value = read_value(builder, instruction[2]);
        add(builder, IR_SET_GLOBAL, 1, &value)->object = pooled(builder, instruction[1]);
        return NULL;
    }
    case OP_GLOBAL_DEFINED: {
        binding_t *binding = (binding_t *)pooled(builder, instruction[2]);
        return add_builtin(builder, BUILTIN_isdefinedglobal, constant(builder, binding->module),
                           constant(builder, binding->name));
    }
    case OP_GET_STATIC: return add_indexed(builder, IR_STATIC, (uint32_t)instruction[2], 0, NULL);
    case OP_STATIC_DEFINED:
        return add_indexed(builder, IR_STATIC_DEFINED, (uint32_t)instruction[2], 0, NULL);
    case OP_GET_BOX: {
        ir_value_t *box = read_value(builder, instruction[3]);
        ir_value_t *field = constant(builder, box_int64(1));
        check_defined(builder, add_builtin(builder, BUILTIN_isdefined, box, field),
                      pooled(builder, instruction[4]));
        ir_value_t *contents = add_builtin(builder, BUILTIN_getfield, box, field);
        contents->flags = IR_NO_THROW;
        return contents;
    }
    case OP_CHECK_DEFINED:
        check_defined(builder, builder->state[2 * instruction[1] + 1],
                      pooled(builder, instruction[2]));
        if (set_has(builder->assigned, (uint32_t)instruction[1]))
            builder->state[2 * instruction[1] + 1] = builder->yes;
        return NULL;
    case OP_IS_DEFINED: return builder->state[2 * instruction[2] + 1];
    case OP_BOUNDSCHECK: return add(builder, IR_BOUNDSCHECK, 0, NULL);
    case OP_JUMP_IF_FALSE: {
        ir_value_t *condition = read_value(builder, instruction[2]);
        if (builder->block->successor_count == 2)
            terminate(builder, IR_BRANCH, condition);
        else // Both ways lead to one place, so only the test for a Bool remains.
            terminate(builder, IR_JUMP, condition);
        return NULL;
    }
    case OP_LOOP:
        builder->block->flags |= (instruction[0] & FLAG_SIMD ? IR_BLOCK_SIMD : 0) |
                                 (instruction[0] & FLAG_IVDEP ? IR_BLOCK_IVDEP : 0);
        return NULL;
    case OP_ENTER_TRY: enter_region(builder, info); return NULL;
    case OP_LEAVE_TRY: add_indexed(builder, IR_LEAVE, 1, 0, NULL); return NULL;
    case OP_RETURN: terminate(builder, IR_RETURN, read_value(builder, instruction[1])); return NULL;
    default: return NULL;
    }
}

static void locate(builder_t *builder, uint32_t pc)
{
    ir_location_t here = {0};
    bytecode_locate(builder->liveness.code, pc, &here.file, &here.line);
    const ir_location_t *last = builder->location;
    if (!last || last->line != here.line || last->file != here.file)
        builder->location = arena_copy(builder->arena, &here, sizeof here);
}

// For each instruction of a block, the registers that are live after it.
static uint64_t *live_after_each(builder_t *builder, const code_block_t *source)
{
    uint32_t count = 0, *starts = NULL, length = builder->liveness.set_length;
    for (uint32_t pc = source->start; pc < source->end;
         pc += instruction_length(instruction_at(builder, pc)))
        ARENA_PUSH(builder->arena, starts, count, pc);
    uint64_t *sets = ARENA_ARRAY(builder->arena, uint64_t, (size_t)count * length);
    liveness_at_end(&builder->liveness, source, sets + (size_t)(count - 1) * length);
    for (size_t i = count - 1; i > 0; i--) {
        uint64_t *before = sets + (i - 1) * length;
        memcpy(before, before + length, length * sizeof *sets);
        liveness_step_back(&builder->liveness, source, starts[i], before);
    }
    return sets;
}

static void translate_block(builder_t *builder, block_info_t *info)
{
    const code_block_t *source = info->source;
    const uint64_t *live = builder->checkpoints ? live_after_each(builder, source) : NULL;
    for (uint32_t pc = source->start; pc < source->end;
         pc += instruction_length(instruction_at(builder, pc))) {
        const int32_t *instruction = instruction_at(builder, pc);
        locate(builder, pc);
        ir_value_t *value = translate(builder, info, instruction);
        int32_t written = instruction_destination(instruction);
        if (written >= 0) {
            if (live && opcode_operands[opcode_at(builder, pc)][1] == 's')
                value = add_checkpoint(builder, source, pc, live, value);
            assign(builder, source, (uint32_t)written, value);
        }
        live = live ? live + builder->liveness.set_length : NULL;
    }
    if (builder->block->last->op == IR_JUMP && builder->block->successor_count == 0)
        terminate(builder, IR_UNREACHABLE, NULL);
}

static void translate_exit(builder_t *builder, const code_block_t *source)
{
    locate(builder, source->start);
    SET_FOR_EACH(builder->assigned, builder->liveness.set_length, r)
    {
        if (set_has(source->live, r))
            store_register(builder, r);
    }
    terminate(builder, IR_EXIT, NULL);
    builder->block->last->index = (int32_t)source->start;
}

// Only what is live is kept, so that memory does not grow with blocks times registers.
static void end_block(builder_t *builder, block_info_t *info)
{
    const liveness_t *liveness = &builder->liveness;
    const uint64_t *live = builder->live_at_end;
    if (info->source)
        liveness_at_end(liveness, info->source, builder->live_at_end);
    else
        live = (builder->header ? builder->header : liveness->blocks)->live;
    SET_FOR_EACH(live, liveness->set_length, r)
    {
        VECTOR_PUSH(builder->arena, &info->held,
                    (held_t){r, {builder->state[2 * r], builder->state[2 * r + 1]}});
    }
}

static int compare_held(const void *r, const void *held)
{
    return (int)(*(const uint32_t *)r - ((const held_t *)held)->r);
}

// A variable that is live after `block`.
static ir_value_t *variable_after(const builder_t *builder, const ir_block_t *block,
                                  uint32_t variable)
{
    const block_info_t *info = &builder->infos[block->id];
    const held_t *held = bsearch(&(uint32_t){variable / 2}, info->held.items, info->held.count,
                                 sizeof *held, compare_held);
    return held->variables[variable % 2];
}

static bool needs_phi(const builder_t *builder, const ir_block_t *block, uint32_t variable)
{
    if (variable % 2 && !set_has(builder->tested, variable / 2))
        return false;
    if (block->flags & IR_BLOCK_LOOP_HEADER)
        return set_has(builder->assigned, variable / 2);
    const ir_value_t *first = variable_after(builder, block->predecessors[0], variable);
    for (uint32_t i = 1; i < block->predecessor_count; i++) {
        if (variable_after(builder, block->predecessors[i], variable) != first)
            return true;
    }
    return false;
}

// Sets up the state at the start of a block. Its phis name their variable in `index`.
static void start_block(builder_t *builder, block_info_t *info)
{
    ir_block_t *block = builder->block;
    ir_block_t **earlier = block->predecessors;
    while ((*earlier)->id >= block->id)
        earlier++;
    const block_info_t *from = &builder->infos[(*earlier)->id];
    for (const held_t *held = from->held.items; held != from->held.items + from->held.count; held++)
        memcpy(builder->state + 2 * held->r, held->variables, sizeof held->variables);
    bool is_handler = from->slots && (*earlier)->successors[1] == block;
    if (block->predecessor_count == 1 && !is_handler)
        return;
    SET_FOR_EACH(info->source->live, builder->liveness.set_length, r)
    {
        for (uint32_t variable = 2 * r; variable < 2 * r + 2; variable++) {
            if (is_handler && from->slots[variable]) {
                builder->state[variable] =
                    add_indexed(builder, IR_LOAD_SLOT, from->slots[variable] - 1, 0, NULL);
            } else if (needs_phi(builder, block, variable)) {
                builder->state[variable] = ir_phi_new(builder->function, block, VALUE(jl_any_type));
                builder->state[variable]->index = (int32_t)variable;
            }
        }
    }
}

static void add_argument(builder_t *builder, uint32_t r)
{
    ir_function_t *function = builder->function;
    ir_value_t *argument = ir_value_new(function, IR_ARGUMENT, VALUE(jl_any_type), 0);
    argument->index = (int32_t)r;
    ARENA_PUSH(builder->arena, function->arguments, function->argument_count, argument);
    builder->state[2 * r] = argument;
    builder->state[2 * r + 1] = builder->yes;
}

// Finds the registers that the unit assigns and tests, and returns those that it reads.
static uint64_t *survey_registers(builder_t *builder)
{
    uint32_t length = builder->liveness.set_length;
    uint64_t *read = ARENA_ARRAY(builder->arena, uint64_t, length);
    builder->assigned = ARENA_ARRAY(builder->arena, uint64_t, length);
    builder->tested = ARENA_ARRAY(builder->arena, uint64_t, length);
    for (uint32_t id = 1; id < builder->function->block_count; id++) {
        const code_block_t *source = builder->infos[id].source;
        if (builder->infos[id].is_exit)
            continue;
        add_writes(builder, source, builder->assigned);
        for (uint32_t pc = source->start; pc < source->end;
             pc += instruction_length(instruction_at(builder, pc))) {
            opcode_t opcode = opcode_at(builder, pc);
            bool tests = opcode == OP_CHECK_DEFINED || opcode == OP_IS_DEFINED;
            liveness_add_reads(instruction_at(builder, pc), read);
            if (tests)
                liveness_add_reads(instruction_at(builder, pc), builder->tested);
        }
    }
    // Whatever goes back to the interpreter must be exact about being undefined.
    if (builder->header || builder->checkpoints)
        memset(builder->tested, 0xff, length * sizeof(uint64_t));
    return read;
}

static void bind_arguments(builder_t *builder, template_t *template, jl_value_t **registers)
{
    const bytecode_t *code = builder->liveness.code;
    const uint64_t *read = survey_registers(builder);
    for (uint32_t r = 0; r < code->register_count; r++) {
        builder->state[2 * r] = builder->undef;
        builder->state[2 * r + 1] = builder->no;
        if (!builder->header) {
            if (r < code->argument_count)
                add_argument(builder, r);
        } else if (set_has(builder->header->live, r) &&
                   (set_has(read, r) || set_has(builder->assigned, r))) {
            if (registers[r])
                add_argument(builder, r);
            else
                ARENA_PUSH(&compiler_arena, template->undefined_registers,
                           template->undefined_count, r);
        }
    }
}

static void finish(builder_t *builder, template_t *template)
{
    ir_function_t *function = builder->function;
    IR_FOR_EACH_BLOCK (function, block) {
        IR_FOR_EACH_PHI(block, phi)
        {
            for (uint32_t i = 0; i < block->predecessor_count; i++)
                ir_phi_add(function, phi,
                           variable_after(builder, block->predecessors[i], (uint32_t)phi->index));
        }
    }
    ir_remove_trivial_phis(function);
    function->slot_types = ARENA_ARRAY(builder->arena, jl_value_t *, function->slot_count);
    template->function = function = ir_copy(function, &compiler_arena);
    template->operand_starts = ARENA_ARRAY(&compiler_arena, uint32_t, function->value_count);
    IR_FOR_EACH_BLOCK (function, block) {
        IR_FOR_EACH_VALUE (block, value) {
            template->operand_starts[value->id] = template->operand_total;
            template->operand_total += value->op == IR_CHECKPOINT ? 1 : value->operand_count;
        }
    }
    if (options_dump(DUMP_SSA, template->code->name->name))
        ir_print(stderr, function);
    if (options.stress_tiers)
        ir_verify(function, "SSA construction");
}

static const template_t *build(builder_t *builder, jl_value_t **registers)
{
    const bytecode_t *code = builder->liveness.code;
    ir_function_t *function = builder->function = ir_function_new(builder->arena);
    function->is_loop = builder->header != NULL;
    build_graph(builder);
    if (builder->failed)
        return NULL;

    template_t *template = ARENA_NEW(&compiler_arena, template_t);
    template->code = code;
    builder->state = ARENA_ARRAY(builder->arena, ir_value_t *, 2 * code->register_count);
    builder->live_at_end = ARENA_ARRAY(builder->arena, uint64_t, builder->liveness.set_length);
    builder->constants = ARENA_ARRAY(builder->arena, ir_value_t *, code->constants->length);
    builder->undef = ir_undef(function);
    builder->yes = constant(builder, jl_true);
    builder->no = constant(builder, jl_false);
    bind_arguments(builder, template, registers);
    end_block(builder, &builder->infos[0]);
    for (uint32_t id = 1; id < function->block_count; id++) {
        block_info_t *info = &builder->infos[id];
        builder->block = function->blocks[id];
        start_block(builder, info);
        if (info->is_exit)
            translate_exit(builder, info->source);
        else
            translate_block(builder, info);
        end_block(builder, info);
    }
    finish(builder, template);
    return template;
}

static map_t templates[2];

void template_forget(void)
{
    templates[false] = templates[true] = (map_t){0};
}

const template_t *template_of_method(bytecode_t *code, bool checkpoints, arena_t *scratch)
{
    const template_t *template = map_get(&templates[checkpoints], code);
    if (!template) {
        builder_t builder = {scratch, liveness_compute(code, scratch), .checkpoints = checkpoints};
        template = build(&builder, NULL);
        map_put(&compiler_arena, &templates[checkpoints], code, (void *)template);
    }
    return template;
}

const template_t *template_of_loop(const interp_frame_t *frame, bool checkpoints, arena_t *scratch)
{
    builder_t builder = {scratch, liveness_compute(frame->code, scratch),
                         .checkpoints = checkpoints};
    const liveness_t *liveness = &builder.liveness;
    builder.header = liveness->block_at[frame->pc - liveness->words];
    builder.loop_end = builder.header->start;
    for (const code_block_t *block = builder.header;
         block < liveness->blocks + liveness->block_count; block++) {
        for (uint32_t i = 0; i < block->successor_count; i++) {
            if (block->successors[i] == builder.header)
                builder.loop_end = block->start;
        }
    }
    return build(&builder, frame->registers);
}
