// Building and changing IR. Private to the compiler.
//
// There are no use lists. To replace a value, point its `replacement` at the new one; readers go
// through ir_operand, and the next cleanup rewrites the operands for good.
#pragma once
#include "compiler/ir.h"

// Appends to an arena array whose capacity is implied by its count: the next power of two.
#define ARENA_PUSH(arena, array, count, element) \
    ((array) = ir_grow_array(arena, array, count, sizeof *(array)), (array)[(count)++] = (element))

void *ir_grow_array(arena_t *arena, void *array, uint32_t count, size_t element_size);

// A hash map in an arena, from nonzero keys to pointers.
typedef struct {
    arena_t *arena;
    struct ir_map_entry *entries;
    uint32_t count, capacity;
} ir_map_t;

void *ir_map_get(const ir_map_t *map, uint64_t key);
void ir_map_put(ir_map_t *map, uint64_t key, void *value);

static inline uint64_t ir_pair_key(uint32_t first, uint32_t second)
{
    return ((uint64_t)first + 1) << 32 | second;
}

ir_function_t *ir_function_new(arena_t *arena);
ir_block_t *ir_block_new(ir_function_t *function);

// A value that is in no block yet, with room for its operands.
ir_value_t *ir_value_new(ir_function_t *function, ir_op_t op, jl_value_t *type, uint32_t count);
ir_value_t *ir_unary_new(ir_function_t *function, ir_op_t op, jl_value_t *type, ir_value_t *x);
ir_value_t *ir_value_clone(ir_function_t *function, const ir_value_t *value);
ir_value_t *ir_constant(ir_function_t *function, jl_value_t *object);
ir_value_t *ir_undef(ir_function_t *function);

// An empty phi at the start of `block`.
ir_value_t *ir_phi_new(ir_function_t *function, ir_block_t *block, jl_value_t *type);
void ir_phi_add(ir_function_t *function, ir_value_t *phi, ir_value_t *operand);

ir_value_t *ir_append(ir_block_t *block, ir_value_t *value);
ir_value_t *ir_insert_before(ir_value_t *place, ir_value_t *value);
void ir_remove(ir_value_t *value);

// Removes `value`, and sends its uses to `replacement`.
void ir_replace(ir_value_t *value, ir_value_t *replacement);

// Terminate a block. The caller adds the operands of the targets' phis.
void ir_jump(ir_function_t *function, ir_block_t *from, ir_block_t *to);
void ir_branch(ir_function_t *function, ir_block_t *from, ir_value_t *condition,
               ir_block_t *if_true, ir_block_t *if_false);
void ir_unreachable(ir_function_t *function, ir_block_t *block);

void ir_add_edge(ir_function_t *function, ir_block_t *from, ir_block_t *to);

// Forgets that `from` precedes `to`, in the phis too. Leaves the successors of `from` alone.
void ir_remove_predecessor(ir_block_t *to, ir_block_t *from);

// Puts a new empty block on an edge, and returns it.
ir_block_t *ir_split_edge(ir_function_t *function, ir_block_t *from, ir_block_t *to);

// Ends the block just after `last` (at its start when NULL) with IR_UNREACHABLE.
void ir_truncate(ir_function_t *function, ir_block_t *block, ir_value_t *last);

// Drops unreachable blocks, sorts the rest, and computes dominators, loop headers and handler
// depths.
void ir_order_blocks(ir_function_t *function);

// Replaces each phi that merges only one value or repeats another, and rewrites all operands past
// replacements.
bool ir_remove_trivial_phis(ir_function_t *function);

// A dense copy of an ordered function, without what was removed from it.
ir_function_t *ir_copy(const ir_function_t *function, arena_t *arena);

static inline ir_value_t *ir_resolve(ir_value_t *value)
{
    while (value->replacement)
        value = value->replacement;
    return value;
}

static inline ir_value_t *ir_operand(ir_value_t *value, uint32_t i)
{
    return value->operands[i] = ir_resolve(value->operands[i]);
}

// The value beneath any narrowing.
static inline ir_value_t *ir_skip_pis(ir_value_t *value)
{
    value = ir_resolve(value);
    while (value->op == IR_PI)
        value = ir_operand(value, 0);
    return value;
}

#define IR_FOR_EACH_PHI(block, phi)                     \
    for (ir_value_t *phi = (block)->first, *phi##_next; \
         phi && phi->op == IR_PHI && (phi##_next = phi->next, true); phi = phi##_next)

// Variables with several definitions, turned into SSA on demand (Braun et al., "Simple and
// Efficient Construction of Static Single Assignment Form", 2013). Give all definitions before
// the first read. The phis that it makes may be trivial.
typedef struct {
    ir_function_t *function;
    ir_map_t at_end, at_start;
} ir_variables_t;

ir_variables_t ir_variables_new(ir_function_t *function);
void ir_variable_define(ir_variables_t *variables, uint32_t variable, ir_block_t *block,
                        ir_value_t *at_end);
ir_value_t *ir_variable_at_start(ir_variables_t *variables, uint32_t variable, jl_value_t *type,
                                 ir_block_t *block);
ir_value_t *ir_variable_at_end(ir_variables_t *variables, uint32_t variable, jl_value_t *type,
                               ir_block_t *block);
