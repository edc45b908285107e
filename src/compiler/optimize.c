// The order of the passes, and the last touches that ir.h promises.
#include "compiler/optimize.h"
#include "support/options.h"

enum { MOST_ROUNDS = 6 };

static bool run_pass(ir_function_t *function, bool (*pass)(ir_function_t *), const char *name)
{
    if (!pass(function))
        return false;
    optimize_simplify(function);
    optimize_remove_dead_code(function);
    if (options.stress_tiers)
        ir_verify(function, name);
    return true;
}

static void split_critical_edges(ir_function_t *function)
{
    for (uint32_t id = 0, count = function->block_count; id < count; id++) {
        ir_block_t *block = function->blocks[id];
        for (uint32_t i = 0; block->last->op != IR_JUMP && i < block->successor_count; i++) {
            if (block->successors[i]->first->op == IR_PHI)
                ir_split_edge(function, block, block->successors[i]);
        }
    }
}

static bool are_all_cold(ir_block_t *const *blocks, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!(blocks[i]->flags & IR_BLOCK_COLD))
            return false;
    }
    return count > 0;
}

static void mark_blocks(ir_function_t *function)
{
    IR_FOR_EACH_BLOCK (function, block) {
        if (are_all_cold(block->predecessors, block->predecessor_count))
            block->flags |= IR_BLOCK_COLD;
        if (!(block->flags & IR_BLOCK_LOOP_HEADER))
            block->flags &= (uint16_t) ~(IR_BLOCK_SIMD | IR_BLOCK_IVDEP);
    }
    for (uint32_t id = function->block_count; id-- > 0;) {
        ir_block_t *block = function->blocks[id];
        if (block->last->op == IR_UNREACHABLE ||
            are_all_cold(block->successors, block->successor_count))
            block->flags |= IR_BLOCK_COLD;
    }
}

static void mark_maybe_undefined(ir_function_t *function)
{
    bool *slots = ARENA_ARRAY(function->arena, bool, function->slot_count);
    for (bool changed = true; changed;) {
        changed = false;
        IR_FOR_EACH_BLOCK (function, block) {
            IR_FOR_EACH_VALUE (block, value) {
                bool carries =
                    value->op == IR_PHI || value->op == IR_PI || value->op == IR_STORE_SLOT;
                bool may_be = value->op == IR_LOAD_SLOT && slots[value->index];
                for (uint32_t i = 0; carries && i < value->operand_count; i++) {
                    const ir_value_t *operand = ir_operand(value, i);
                    may_be |= operand->op == IR_UNDEF || operand->flags & IR_MAYBE_UNDEFINED;
                }
                if (!may_be || value->flags & IR_MAYBE_UNDEFINED)
                    continue;
                value->flags |= IR_MAYBE_UNDEFINED;
                if (value->op == IR_STORE_SLOT)
                    slots[value->index] = true;
                changed = true;
            }
        }
    }
}

void optimize_function(ir_function_t *function)
{
    if (options.stress_tiers) {
        ir_order_blocks(function);
        ir_verify(function, "emission");
    }
    optimize_simplify(function);
    optimize_remove_dead_code(function);
    for (int round = 0, changed = true; changed && round < MOST_ROUNDS; round++) {
        changed = run_pass(function, optimize_thread_jumps, "jump threading");
        changed |= run_pass(function, optimize_lift_through_phis, "lifting through phis");
        if (function->is_speculative)
            changed |= run_pass(function, optimize_sink_into_exits, "sinking into exits");
        changed |= run_pass(function, optimize_replace_mutables, "replacing mutables");
        changed |= run_pass(function, optimize_repeated_tests, "removing repeated tests");
        if (function->is_speculative)
            changed |= run_pass(function, optimize_forward_loads, "forwarding loads");
    }
    optimize_simplify(function);
    if (function->is_speculative) {
        optimize_pack_exits(function);
        optimize_remove_dead_code(function);
    }
    split_critical_edges(function);
    ir_order_blocks(function);
    mark_blocks(function);
    mark_maybe_undefined(function);
    optimize_place_on_stack(function);
    if (options.stress_tiers)
        ir_verify(function, "optimization");
}
