// Analyses of the control-flow graph: block order, dominators (Cooper, Harvey and Kennedy, "A
// Simple, Fast Dominance Algorithm", 2001), and variables that need phis.
//
// Nothing here recurses, since generated code may have very many blocks.
#include "compiler/ir_edit.h"

#define UNVISITED UINT32_MAX

// Visiting the last successor first puts a branch's true side, and a try's body, earlier.
static uint32_t sort_reachable(ir_function_t *function, ir_block_t **order)
{
    struct visit {
        ir_block_t *block;
        uint32_t remaining;
    } *stack = ARENA_ARRAY(function->arena, struct visit, function->block_count);
    IR_FOR_EACH_BLOCK (function, block)
        block->id = UNVISITED;

    uint32_t depth = 0, count = 0;
    function->blocks[0]->id = 0;
    stack[depth++] = (struct visit){function->blocks[0], function->blocks[0]->successor_count};
    while (depth) {
        struct visit *top = &stack[depth - 1];
        if (!top->remaining) {
            order[count++] = stack[--depth].block;
            continue;
        }
        ir_block_t *next = top->block->successors[--top->remaining];
        if (next->id == UNVISITED) {
            next->id = 0;
            stack[depth++] = (struct visit){next, next->successor_count};
        }
    }
    return count;
}

static ir_block_t *common_dominator(ir_block_t *a, ir_block_t *b)
{
    while (a != b) {
        if (a->id > b->id)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

static void find_dominators(ir_function_t *function)
{
    for (bool again = true; again;) {
        bool changed = false, has_loop = false;
        IR_FOR_EACH_BLOCK (function, block) {
            ir_block_t *dominator = NULL;
            for (uint32_t i = 0; i < block->predecessor_count; i++) {
                ir_block_t *from = block->predecessors[i];
                if (from->id >= block->id) {
                    block->flags |= IR_BLOCK_LOOP_HEADER;
                    has_loop = true;
                }
                if (from->dominator || from->id == 0)
                    dominator = dominator ? common_dominator(dominator, from) : from;
            }
            changed |= dominator != block->dominator;
            block->dominator = dominator;
        }
        again = changed && has_loop;
    }
}

static void find_handler_depths(ir_function_t *function)
{
    IR_FOR_EACH_BLOCK (function, block) {
        int depth = block->handler_depth;
        for (ir_value_t *value = block->first; depth && value; value = value->next) {
            if (value->op == IR_LEAVE)
                depth -= value->index;
        }
        for (uint32_t i = 0; i < block->successor_count; i++) {
            bool pushes = block->last->op == IR_ENTER && i == 0;
            block->successors[i]->handler_depth = (uint16_t)(depth + pushes);
        }
    }
}

void ir_order_blocks(ir_function_t *function)
{
    ir_block_t **postorder = ARENA_ARRAY(function->arena, ir_block_t *, function->block_count);
    uint32_t count = sort_reachable(function, postorder);
    IR_FOR_EACH_BLOCK (function, block) {
        if (block->id != UNVISITED)
            continue;
        while (block->successor_count)
            ir_remove_predecessor(block->successors[--block->successor_count], block);
    }
    function->block_count = count;
    for (uint32_t i = 0; i < count; i++) {
        ir_block_t *block = function->blocks[i] = postorder[count - 1 - i];
        block->id = i;
        block->dominator = NULL;
        block->flags &= (uint16_t)~IR_BLOCK_LOOP_HEADER;
    }
    find_dominators(function);
    find_handler_depths(function);
}

ir_variables_t ir_variables_new(ir_function_t *function)
{
    return (ir_variables_t){function, {.arena = function->arena}, {.arena = function->arena}};
}

void ir_variable_define(ir_variables_t *variables, uint32_t variable, ir_block_t *block,
                        ir_value_t *at_end)
{
    ir_map_put(&variables->at_end, ir_pair_key(variable, block->id), at_end);
}

typedef struct {
    ir_variables_t *variables;
    uint32_t variable;
    jl_value_t *type;
    ir_value_t **unfilled; // Phis that still lack their operands.
    uint32_t unfilled_count;
} search_t;

// Climbs from a block to the nearest definition or merge.
static ir_value_t *climb(search_t *search, ir_block_t *block, bool from_end)
{
    ir_variables_t *variables = search->variables;
    ir_function_t *function = variables->function;
    for (;; block = block->predecessors[0], from_end = true) {
        uint64_t key = ir_pair_key(search->variable, block->id);
        ir_value_t *found = from_end ? ir_map_get(&variables->at_end, key) : NULL;
        if (found)
            return ir_resolve(found);
        if (block->predecessor_count == 0)
            return ir_undef(function);
        if (block->predecessor_count == 1)
            continue;
        found = ir_map_get(&variables->at_start, key);
        if (!found) {
            found = ir_phi_new(function, block, search->type);
            ir_map_put(&variables->at_start, key, found);
            ARENA_PUSH(function->arena, search->unfilled, search->unfilled_count, found);
        }
        return ir_resolve(found);
    }
}

static ir_value_t *read_variable(search_t search, ir_block_t *block, bool from_end)
{
    ir_value_t *result = climb(&search, block, from_end);
    while (search.unfilled_count) {
        ir_value_t *phi = search.unfilled[--search.unfilled_count];
        for (uint32_t i = 0; i < phi->block->predecessor_count; i++) {
            ir_value_t *incoming = climb(&search, phi->block->predecessors[i], true);
            ir_phi_add(search.variables->function, phi, incoming);
        }
    }
    return result;
}

ir_value_t *ir_variable_at_start(ir_variables_t *variables, uint32_t variable, jl_value_t *type,
                                 ir_block_t *block)
{
    return read_variable((search_t){variables, variable, type, NULL, 0}, block, false);
}

ir_value_t *ir_variable_at_end(ir_variables_t *variables, uint32_t variable, jl_value_t *type,
                               ir_block_t *block)
{
    return read_variable((search_t){variables, variable, type, NULL, 0}, block, true);
}
