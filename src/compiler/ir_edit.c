// Making, linking and unlinking values, blocks and edges.
//
// Invariant: an array that grows (blocks, predecessors, phi operands) has room for the next power
// of two of its count.
#include "compiler/ir_edit.h"
#include "support/hash.h"

static uint32_t capacity_for(uint32_t count)
{
    return count <= 2 ? 2 : 1u << (32 - __builtin_clz(count - 1));
}

void *ir_grow_array(arena_t *arena, void *array, uint32_t count, size_t element_size)
{
    if (array && count < capacity_for(count))
        return array;
    void *grown = arena_allocate(arena, capacity_for(count + 1) * element_size);
    if (array)
        memcpy(grown, array, count * element_size);
    return grown;
}

struct ir_map_entry {
    uint64_t key;
    void *value;
};

static struct ir_map_entry *map_find(const ir_map_t *map, uint64_t key)
{
    uint32_t mask = map->capacity - 1;
    uint32_t i = (uint32_t)((key ^ key >> 29) * 0x9e3779b97f4a7c15u >> 32) & mask;
    while (map->entries[i].key && map->entries[i].key != key)
        i = (i + 1) & mask;
    return &map->entries[i];
}

void *ir_map_get(const ir_map_t *map, uint64_t key)
{
    return map->count ? map_find(map, key)->value : NULL;
}

void ir_map_put(ir_map_t *map, uint64_t key, void *value)
{
    if (2 * map->count >= map->capacity) {
        ir_map_t old = *map;
        map->capacity = old.capacity ? 4 * old.capacity : 32;
        map->entries = ARENA_ARRAY(map->arena, struct ir_map_entry, map->capacity);
        for (uint32_t i = 0; i < old.capacity; i++) {
            if (old.entries[i].key)
                *map_find(map, old.entries[i].key) = old.entries[i];
        }
    }
    struct ir_map_entry *entry = map_find(map, key);
    map->count += !entry->key;
    *entry = (struct ir_map_entry){key, value};
}

ir_function_t *ir_function_new(arena_t *arena)
{
    ir_function_t *function = ARENA_ARRAY(arena, ir_function_t, 1);
    function->arena = arena;
    return function;
}

ir_block_t *ir_block_new(ir_function_t *function)
{
    ir_block_t *block = ARENA_ARRAY(function->arena, ir_block_t, 1);
    block->id = function->block_count;
    ARENA_PUSH(function->arena, function->blocks, function->block_count, block);
    return block;
}

ir_value_t *ir_value_new(ir_function_t *function, ir_op_t op, jl_value_t *type, uint32_t count)
{
    uint32_t room = op == IR_PHI ? capacity_for(count) : count;
    ir_value_t *value =
        arena_allocate(function->arena, sizeof *value + room * sizeof(ir_value_t *));
    value->op = (uint8_t)op;
    value->id = function->value_count++;
    value->type = type;
    value->operand_count = count;
    value->operands = (ir_value_t **)(value + 1);
    return value;
}

ir_value_t *ir_unary_new(ir_function_t *function, ir_op_t op, jl_value_t *type, ir_value_t *x)
{
    ir_value_t *value = ir_value_new(function, op, type, 1);
    value->operands[0] = x;
    return value;
}

ir_value_t *ir_value_clone(ir_function_t *function, const ir_value_t *value)
{
    ir_value_t *clone = ir_value_new(function, value->op, value->type, value->operand_count);
    clone->flags = value->flags;
    clone->index = value->index;
    clone->object = value->object;
    clone->location = value->location;
    clone->analysis = value->analysis;
    memcpy(clone->operands, value->operands, value->operand_count * sizeof(ir_value_t *));
    return clone;
}

ir_value_t *ir_constant(ir_function_t *function, jl_value_t *object)
{
    ir_value_t *value = ir_value_new(function, IR_CONSTANT, VALUE(type_of(object)), 0);
    value->object = object;
    return value;
}

ir_value_t *ir_undef(ir_function_t *function)
{
    return ir_value_new(function, IR_UNDEF, jl_bottom_type, 0);
}

ir_value_t *ir_phi_new(ir_function_t *function, ir_block_t *block, jl_value_t *type)
{
    ir_value_t *phi = ir_value_new(function, IR_PHI, type, 0);
    return block->first ? ir_insert_before(block->first, phi) : ir_append(block, phi);
}

void ir_phi_add(ir_function_t *function, ir_value_t *phi, ir_value_t *operand)
{
    ARENA_PUSH(function->arena, phi->operands, phi->operand_count, operand);
}

ir_value_t *ir_append(ir_block_t *block, ir_value_t *value)
{
    value->block = block;
    value->previous = block->last;
    value->next = NULL;
    *(block->last ? &block->last->next : &block->first) = value;
    return block->last = value;
}

ir_value_t *ir_insert_before(ir_value_t *place, ir_value_t *value)
{
    value->block = place->block;
    value->previous = place->previous;
    value->next = place;
    *(place->previous ? &place->previous->next : &place->block->first) = value;
    return place->previous = value;
}

void ir_remove(ir_value_t *value)
{
    ir_block_t *block = value->block;
    *(value->previous ? &value->previous->next : &block->first) = value->next;
    *(value->next ? &value->next->previous : &block->last) = value->previous;
    value->block = NULL;
}

void ir_replace(ir_value_t *value, ir_value_t *replacement)
{
    assert(ir_resolve(replacement) != value);
    ir_remove(value);
    value->replacement = replacement;
}

void ir_add_edge(ir_function_t *function, ir_block_t *from, ir_block_t *to)
{
    from->successors[from->successor_count++] = to;
    ARENA_PUSH(function->arena, to->predecessors, to->predecessor_count, from);
}

void ir_jump(ir_function_t *function, ir_block_t *from, ir_block_t *to)
{
    ir_append(from, ir_value_new(function, IR_JUMP, jl_bottom_type, 0));
    ir_add_edge(function, from, to);
}

void ir_branch(ir_function_t *function, ir_block_t *from, ir_value_t *condition,
               ir_block_t *if_true, ir_block_t *if_false)
{
    ir_append(from, ir_unary_new(function, IR_BRANCH, jl_bottom_type, condition));
    ir_add_edge(function, from, if_true);
    ir_add_edge(function, from, if_false);
}

void ir_unreachable(ir_function_t *function, ir_block_t *block)
{
    ir_append(block, ir_value_new(function, IR_UNREACHABLE, jl_bottom_type, 0));
}

void ir_remove_predecessor(ir_block_t *to, ir_block_t *from)
{
    uint32_t i = ir_predecessor_index(to, from);
    to->predecessors[i] = to->predecessors[--to->predecessor_count];
    IR_FOR_EACH_PHI(to, phi)
    phi->operands[i] = phi->operands[--phi->operand_count];
}

ir_block_t *ir_split_edge(ir_function_t *function, ir_block_t *from, ir_block_t *to)
{
    ir_block_t *middle = ir_block_new(function);
    from->successors[from->successors[0] == to ? 0 : 1] = middle;
    ARENA_PUSH(function->arena, middle->predecessors, middle->predecessor_count, from);
    ir_append(middle, ir_value_new(function, IR_JUMP, jl_bottom_type, 0));
    middle->successors[middle->successor_count++] = to;
    to->predecessors[ir_predecessor_index(to, from)] = middle;
    return middle;
}

void ir_truncate(ir_function_t *function, ir_block_t *block, ir_value_t *last)
{
    while (block->last != last)
        ir_replace(block->last, ir_undef(function));
    while (block->successor_count)
        ir_remove_predecessor(block->successors[--block->successor_count], block);
    ir_unreachable(function, block);
}

static bool same_value(const ir_value_t *a, const ir_value_t *b)
{
    return a == b || (a->op == b->op && a->op <= IR_UNDEF && a->object == b->object);
}

// The one value that a phi merges, or NULL.
static ir_value_t *sole_operand(ir_function_t *function, ir_value_t *phi)
{
    ir_value_t *sole = NULL;
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        ir_value_t *operand = ir_operand(phi, i);
        if (operand == phi || (sole && same_value(sole, operand)))
            continue;
        if (sole)
            return NULL;
        sole = operand;
    }
    return sole ? sole : ir_undef(function);
}

// An earlier phi of the same block that merges the same values, or NULL.
static ir_value_t *earlier_twin(ir_value_t *phi)
{
    enum { MOST_COMPARED = 32 };
    ir_value_t *twin = phi->previous;
    for (int tries = 0; twin && tries < MOST_COMPARED; twin = twin->previous, tries++) {
        bool is_same = twin->type == phi->type;
        for (uint32_t i = 0; is_same && i < phi->operand_count; i++) {
            const ir_value_t *a = ir_operand(phi, i), *b = ir_operand(twin, i);
            is_same = same_value(a == phi ? twin : a, b == phi ? twin : b);
        }
        if (is_same)
            return twin;
    }
    return NULL;
}

bool ir_remove_trivial_phis(ir_function_t *function)
{
    bool any = false;
    for (bool changed = true; changed; any |= changed) {
        changed = false;
        IR_FOR_EACH_BLOCK (function, block) {
            IR_FOR_EACH_PHI(block, phi)
            {
                ir_value_t *sole = sole_operand(function, phi);
                sole = sole ? sole : earlier_twin(phi);
                if (sole) {
                    ir_replace(phi, sole);
                    changed = true;
                }
            }
        }
    }
    IR_FOR_EACH_BLOCK (function, block) {
        IR_FOR_EACH_VALUE (block, value) {
            for (uint32_t i = 0; i < value->operand_count; i++)
                ir_operand(value, i);
        }
    }
    return any;
}

typedef struct {
    arena_t *scratch, *arena;
    map_t copies;
} location_copier_t;

static const ir_location_t *copy_location(location_copier_t *copier, const ir_location_t *location)
{
    if (!location)
        return NULL;
    ir_location_t *copy = map_get(&copier->copies, location);
    if (!copy) {
        copy = arena_copy(copier->arena, location, sizeof *location);
        copy->inlined_at = copy_location(copier, location->inlined_at);
        map_put(copier->scratch, &copier->copies, location, copy);
    }
    return copy;
}

ir_function_t *ir_copy(const ir_function_t *function, arena_t *arena)
{
    ir_function_t *copy = ARENA_ARRAY(arena, ir_function_t, 1);
    *copy = *function;
    copy->arena = arena;
    copy->value_count = 0;
    copy->blocks = ARENA_ARRAY(arena, ir_block_t *, function->block_count);
    copy->arguments = ARENA_ARRAY(arena, ir_value_t *, function->argument_count);
    copy->slot_types = ARENA_ARRAY(arena, jl_value_t *, function->slot_count);
    for (uint32_t i = 0; i < function->slot_count; i++)
        copy->slot_types[i] = function->slot_types[i];

    ir_value_t **copies = ARENA_ARRAY(function->arena, ir_value_t *, function->value_count);
    for (uint32_t i = 0; i < function->argument_count; i++) {
        const ir_value_t *argument = function->arguments[i];
        copy->arguments[i] = copies[argument->id] = ir_value_clone(copy, argument);
    }
    ir_block_t *blocks = ARENA_ARRAY(arena, ir_block_t, function->block_count);
    IR_FOR_EACH_BLOCK (function, block) {
        ir_block_t *twin = copy->blocks[block->id] = &blocks[block->id];
        *twin = *block;
        twin->first = twin->last = NULL;
        twin->dominator = block->dominator ? &blocks[block->dominator->id] : NULL;
        twin->predecessors = ARENA_ARRAY(arena, ir_block_t *, block->predecessor_count);
        for (uint32_t i = 0; i < block->predecessor_count; i++)
            twin->predecessors[i] = &blocks[block->predecessors[i]->id];
        for (uint32_t i = 0; i < block->successor_count; i++)
            twin->successors[i] = &blocks[block->successors[i]->id];
        IR_FOR_EACH_VALUE (block, value)
            copies[value->id] = ir_append(twin, ir_value_clone(copy, value));
    }
    location_copier_t copier = {function->arena, arena};
    IR_FOR_EACH_BLOCK (copy, block) {
        IR_FOR_EACH_VALUE (block, value) {
            value->location = copy_location(&copier, value->location);
            for (uint32_t i = 0; i < value->operand_count; i++) {
                const ir_value_t *operand = ir_operand(value, i);
                assert(copies[operand->id] || ir_is_floating(operand));
                if (!copies[operand->id])
                    copies[operand->id] = ir_value_clone(copy, operand);
                value->operands[i] = copies[operand->id];
            }
        }
    }
    return copy;
}
