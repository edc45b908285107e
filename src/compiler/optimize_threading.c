// Jump threading: when a predecessor already decides a block's branch, it gets its own copy of
// the block and goes straight on. This is what dissolves iterate's Union{Nothing,Tuple}, chains
// of `&&` in inlined predicates, and guards on values that were just made.
//
// Invariant: loop headers are never copied, so reducible loops stay reducible.
#include "compiler/optimize.h"

enum { MAX_COPIED = 6 }; // Instructions in a block that is worth copying.

typedef struct {
    ir_function_t *function;
    uint32_t original_count; // Values that existed when the pass began.
    bool *has_copies;        // By value id.
    ir_value_t **stand_ins;  // By value id: what it is in the copy being made.
    ir_variables_t variables;
} threader_t;

static bool is_phi_of(const ir_value_t *value, const ir_block_t *block)
{
    return value->op == IR_PHI && value->block == block;
}

// The phi of `block` that its branch depends on, or NULL.
static ir_value_t *deciding_phi(ir_block_t *block)
{
    if (block->last->op != IR_BRANCH)
        return NULL;
    ir_value_t *tested = ir_skip_pis(block->last->operands[0]);
    if (tested->op == IR_ISA && tested->block == block)
        tested = ir_skip_pis(tested->operands[0]);
    return is_phi_of(tested, block) ? tested : NULL;
}

static bool is_copyable(const ir_block_t *block, int limit)
{
    if (block->predecessor_count < 2 || block->flags & IR_BLOCK_LOOP_HEADER)
        return false;
    for (const ir_value_t *value = block->first; value != block->last; value = value->next)
        limit -= value->op != IR_PHI && value->op != IR_PI;
    return limit >= 0;
}

// Whether a block only merges values on their way to a test further on.
static bool merges_for_test(ir_block_t *block)
{
    for (int hops = 0; hops < 8 && block->last->op == IR_JUMP && is_copyable(block, 0); hops++) {
        block = block->successors[0];
        if (is_copyable(block, MAX_COPIED) && deciding_phi(block))
            return true;
    }
    return false;
}

// Where the branch of `block` goes when entered by predecessor `i`, or NULL.
static ir_block_t *decided_successor(ir_block_t *block, ir_value_t *phi, uint32_t i)
{
    ir_value_t *condition = ir_skip_pis(block->last->operands[0]);
    ir_value_t *incoming = ir_operand(phi, i);
    int outcome = -1;
    if (condition != phi)
        outcome = optimize_decide_isa(incoming, condition->object);
    else if (incoming->op == IR_CONSTANT && incoming->type == VALUE(jl_bool_type))
        outcome = incoming->object == jl_true;
    return outcome < 0 ? NULL : block->successors[!outcome];
}

static ir_value_t *stand_in(threader_t *threader, const ir_block_t *block, ir_value_t *value)
{
    value = ir_resolve(value);
    return value->block == block ? threader->stand_ins[value->id] : value;
}

// Sends predecessor `i` of `block` through a copy of it to `target`.
static void thread_edge(threader_t *threader, ir_block_t *block, uint32_t i, ir_block_t *target)
{
    ir_function_t *function = threader->function;
    ir_block_t *from = block->predecessors[i];
    ir_block_t *copy = ir_block_new(function);
    copy->flags = block->flags;
    for (ir_value_t *value = block->first; value != block->last; value = value->next) {
        ir_value_t *twin;
        if (value->op == IR_PHI) {
            // The pi makes the incoming value a use in `copy`, which repair_uses can see to.
            ir_value_t *incoming = threader->stand_ins[value->id] = ir_operand(value, i);
            twin = ir_unary_new(function, IR_PI, value->type, incoming);
        } else {
            twin = threader->stand_ins[value->id] = ir_value_clone(function, value);
            for (uint32_t k = 0; k < twin->operand_count; k++)
                twin->operands[k] = stand_in(threader, block, twin->operands[k]);
        }
        ir_append(copy, twin);
        threader->has_copies[value->id] = true;
        ir_variable_define(&threader->variables, value->id, block, value);
        ir_variable_define(&threader->variables, value->id, copy, twin);
    }
    uint32_t edge = ir_predecessor_index(target, block);
    IR_FOR_EACH_PHI(target, phi)
    ir_phi_add(function, phi, stand_in(threader, block, phi->operands[edge]));
    ir_jump(function, copy, target);

    from->successors[from->successors[0] == block ? 0 : 1] = copy;
    ARENA_PUSH(function->arena, copy->predecessors, copy->predecessor_count, from);
    ir_remove_predecessor(block, from);
}

// Points each use of a copied value at whichever copy reaches it.
static void repair_uses(threader_t *threader, uint32_t value_count)
{
    IR_FOR_EACH_BLOCK (threader->function, block) {
        IR_FOR_EACH_VALUE (block, user) {
            for (uint32_t i = 0; user->id < value_count && i < user->operand_count; i++) {
                ir_value_t *used = ir_operand(user, i);
                if (used->id >= threader->original_count || !threader->has_copies[used->id])
                    continue;
                if (user->op == IR_PHI) {
                    user->operands[i] = ir_variable_at_end(&threader->variables, used->id,
                                                           used->type, block->predecessors[i]);
                } else if (used->block != block) {
                    user->operands[i] =
                        ir_variable_at_start(&threader->variables, used->id, used->type, block);
                }
            }
        }
    }
}

// What the branches on the way to `block` say of a condition: 1, 0, or -1 for nothing.
static int implied_outcome(const ir_block_t *block, ir_value_t *condition)
{
    enum { MOST_STEPS = 64 };
    for (int steps = 0; block->dominator && steps < MOST_STEPS; steps++, block = block->dominator) {
        ir_value_t *branch = block->dominator->last;
        if (block->predecessor_count != 1 || branch->op != IR_BRANCH)
            continue;
        ir_value_t *earlier = ir_operand(branch, 0);
        bool held = block->dominator->successors[0] == block;
        if (earlier == condition)
            return held;
        if (earlier->op != IR_ISA || condition->op != IR_ISA ||
            ir_skip_pis(earlier->operands[0]) != ir_skip_pis(condition->operands[0]))
            continue;
        if (earlier->object == condition->object)
            return held;
        if (held && type_is_concrete(earlier->object) && type_is_concrete(condition->object))
            return 0;
    }
    return -1;
}

bool optimize_repeated_tests(ir_function_t *function)
{
    bool changed = false;
    IR_FOR_EACH_BLOCK (function, block) {
        int outcome =
            block->last->op == IR_BRANCH ? implied_outcome(block, ir_operand(block->last, 0)) : -1;
        if (outcome >= 0) {
            block->last->operands[0] = optimize_constant(function, lattice_of_bool(outcome));
            changed = true;
        }
    }
    return changed;
}

bool optimize_thread_jumps(ir_function_t *function)
{
    uint32_t block_count = function->block_count, count = function->value_count;
    threader_t threader = {function, count, ARENA_ARRAY(function->arena, bool, count),
                           ARENA_ARRAY(function->arena, ir_value_t *, count),
                           ir_variables_new(function)};
    for (uint32_t b = 0; b < block_count; b++) {
        ir_block_t *block = function->blocks[b];
        if (block->first->op != IR_PHI || !is_copyable(block, MAX_COPIED))
            continue;
        ir_value_t *phi = deciding_phi(block);
        if (!phi && !merges_for_test(block))
            continue;
        // Going backwards is safe, as removing a predecessor moves only the last one.
        for (uint32_t i = block->predecessor_count; i-- > 0;) {
            ir_block_t *target = phi ? decided_successor(block, phi, i) : block->successors[0];
            if (target)
                thread_edge(&threader, block, i, target);
        }
        // A block that nothing reaches should not feed the tests after it. A loop keeps its way
        // in, so that every search for a definition ends.
        if (block->predecessor_count == 0 && block->successor_count == 1 &&
            !(block->successors[0]->flags & IR_BLOCK_LOOP_HEADER))
            ir_remove_predecessor(block->successors[--block->successor_count], block);
    }
    if (function->block_count == block_count)
        return false;
    repair_uses(&threader, function->value_count);
    return true;
}
