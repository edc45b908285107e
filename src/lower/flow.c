// Flow analysis of one function: which reads may find a variable undefined, and which captured
// variables need a box.
//
// A closure may keep a variable's value instead of a box when the variable is certainly assigned
// where the closure is made and no assignment can follow. One walk in evaluation order decides
// both, since assignments only add to what is known and loops are checked at their ends.
#include "lower/scopes.h"

typedef uint64_t *assigned_t; // A bit for each variable; all ones where control cannot reach.

typedef struct {
    lower_t *lower;
    lambda_t *lambda;
    size_t words;
    assigned_t now;
    assigned_t at_break, at_continue; // What holds at all of them; NULL outside a loop.
    assigned_t at_goto;
    variables_t captured;
    int position;
} flow_t;

static void walk(flow_t *flow, node_t *node);

static assigned_t copy(flow_t *flow, assigned_t state)
{
    return arena_copy(&flow->lower->arena, state, flow->words * sizeof *state);
}

static assigned_t unreachable(flow_t *flow)
{
    size_t size = flow->words * sizeof(uint64_t);
    return memset(lower_allocate(flow->lower, size), 0xff, size);
}

static void merge(const flow_t *flow, assigned_t into, const uint64_t *other)
{
    for (size_t i = 0; i < flow->words; i++)
        into[i] &= other[i];
}

static void leave_for(flow_t *flow, assigned_t destination)
{
    if (destination)
        merge(flow, destination, flow->now);
    flow->now = unreachable(flow);
}

static bool is_tracked(const flow_t *flow, const variable_t *variable)
{
    return variable->owner == flow->lambda &&
           (variable->kind == VARIABLE_LOCAL || variable->kind == VARIABLE_ARGUMENT);
}

static bool is_assigned(const flow_t *flow, const variable_t *variable)
{
    return flow->now[variable->index / 64] >> (variable->index % 64) & 1;
}

static void set_assigned(flow_t *flow, const variable_t *variable, bool assigned)
{
    uint64_t bit = (uint64_t)1 << (variable->index % 64), *word = &flow->now[variable->index / 64];
    *word = assigned ? *word | bit : *word & ~bit;
}

static void note_read(flow_t *flow, node_t *node)
{
    if (node->kind != NODE_VARIABLE || !is_tracked(flow, node->variable) ||
        is_assigned(flow, node->variable))
        return;
    node->may_be_undefined = true;
    node->variable->may_be_undefined = true;
}

static void note_captures(flow_t *flow, const variables_t *variables, const closure_t *closure)
{
    lower_t *lower = flow->lower;
    for (int i = 0; i < variables->count; i++) {
        variable_t *variable = variables->items[i];
        if (!is_tracked(flow, variable) || closure_is_self(closure, variable))
            continue;
        variable->outlives_scope |= variable->declared_at == 0;
        variable->boxed |= variable->outlives_scope || !is_assigned(flow, variable);
        if (variable->captured_at == 0)
            LIST_PUSH(flow->captured, variable);
        variable->captured_at = ++flow->position;
    }
}

static void note_assignment(flow_t *flow, node_t *node)
{
    node_t *target = node->args[0], *value = node->args[1];
    if (target->kind != NODE_VARIABLE || !is_tracked(flow, target->variable)) {
        walk(flow, value);
        return;
    }
    variable_t *variable = target->variable;
    // A further method of a local function needs no further instance.
    if (value->kind == NODE_CLOSURE && value->closure->variable == variable &&
        variable->assignments == 1 && is_assigned(flow, variable)) {
        *node = *target;
        return;
    }
    walk(flow, value);
    variable->boxed |= variable->captured_at > 0;
    variable->assigned_at = ++flow->position;
    set_assigned(flow, variable, true);
}

// Control goes back to `start`, so an assignment since then can follow a capture since then.
static void close_loop(flow_t *flow, int start)
{
    for (int i = 0; i < flow->captured.count; i++) {
        variable_t *variable = flow->captured.items[i];
        variable->boxed |= variable->declared_at < start && variable->captured_at > start &&
                           variable->assigned_at > start;
    }
}

// Leaves the state for `node` being `wanted`, and merges that for the opposite into `otherwise`.
static void walk_condition(flow_t *flow, node_t *node, bool wanted, assigned_t otherwise)
{
    lower_check_depth();
    if (node->kind == NODE_CONSTANT && node->value == box_bool(wanted))
        return;
    if (node->kind == (wanted ? NODE_AND : NODE_OR)) {
        for (int i = 0; i < node->count; i++)
            walk_condition(flow, node->args[i], wanted, otherwise);
    } else if (node->kind == NODE_AND || node->kind == NODE_OR) {
        assigned_t decided = unreachable(flow);
        walk_condition(flow, node, !wanted, decided);
        merge(flow, otherwise, flow->now);
        flow->now = decided;
    } else {
        walk(flow, node);
        merge(flow, otherwise, flow->now);
    }
}

static void walk_exit_block(flow_t *flow, node_t *body, assigned_t *exits)
{
    assigned_t outer = *exits;
    *exits = unreachable(flow);
    walk(flow, body);
    merge(flow, flow->now, *exits);
    *exits = outer;
}

static void walk_try(flow_t *flow, node_t *node)
{
    assigned_t before = copy(flow, flow->now);
    walk(flow, node->args[0]);
    if (node->count == 3)
        walk(flow, node->args[2]);
    assigned_t after_body = flow->now;
    flow->now = before;
    walk(flow, node->args[1]);
    if (node->kind == NODE_CATCH) {
        merge(flow, flow->now, after_body);
        return;
    }
    for (size_t i = 0; i < flow->words; i++)
        flow->now[i] |= after_body[i];
}

static void enter_scope(flow_t *flow, const scope_t *scope)
{
    for (int i = 0; i < scope->variables.count; i++) {
        variable_t *variable = scope->variables.items[i];
        if (!is_tracked(flow, variable))
            continue;
        variable->declared_at = ++flow->position;
        set_assigned(flow, variable, variable->kind == VARIABLE_ARGUMENT);
    }
}

static void walk(flow_t *flow, node_t *node)
{
    lower_check_depth();
    switch (node->kind) {
    case NODE_LINE: lower_set_place(flow->lower, node); return;
    case NODE_VARIABLE: note_read(flow, node); return;
    case NODE_ASSIGN: note_assignment(flow, node); return;
    case NODE_CLOSURE: note_captures(flow, &node->closure->captures, node->closure); return;
    case NODE_METHOD:
        walk(flow, node->args[0]);
        if (!node->lambda->closure)
            note_captures(flow, &node->lambda->captures, NULL);
        return;
    case NODE_SCOPE:
        enter_scope(flow, node->scope);
        walk(flow, node->args[0]);
        return;
    case NODE_AND:
    case NODE_OR: {
        assigned_t otherwise = unreachable(flow);
        walk_condition(flow, node, node->kind == NODE_AND, otherwise);
        merge(flow, flow->now, otherwise);
        return;
    }
    case NODE_IF: {
        assigned_t otherwise = unreachable(flow);
        walk_condition(flow, node->args[0], true, otherwise);
        // A branch that a constant rules out is still emitted if it holds a label.
        if (node->args[0]->kind == NODE_CONSTANT && flow->lambda->labels.count > 0)
            merge(flow, otherwise, flow->now);
        walk(flow, node->args[1]);
        assigned_t after_first = flow->now;
        flow->now = otherwise;
        walk(flow, node->args[2]);
        merge(flow, flow->now, after_first);
        return;
    }
    case NODE_LOOP: {
        int start = ++flow->position;
        walk(flow, node->args[0]);
        walk(flow, node->args[1]);
        close_loop(flow, start);
        if (node->args[1]->kind == NODE_CONSTANT)
            leave_for(flow, NULL);
        return;
    }
    case NODE_BREAK_BLOCK: walk_exit_block(flow, node->args[0], &flow->at_break); return;
    case NODE_CONTINUE_BLOCK: walk_exit_block(flow, node->args[0], &flow->at_continue); return;
    case NODE_BREAK:
    case NODE_CONTINUE: {
        assigned_t destination = node->kind == NODE_BREAK ? flow->at_break : flow->at_continue;
        if (!destination)
            lower_error(flow->lower, "break or continue outside loop");
        leave_for(flow, destination);
        return;
    }
    case NODE_LABEL:
        node->label->position = ++flow->position;
        merge(flow, flow->now, flow->at_goto);
        return;
    case NODE_GOTO:
        if (node->label->position > 0)
            close_loop(flow, node->label->position);
        leave_for(flow, flow->at_goto);
        return;
    case NODE_CATCH:
    case NODE_FINALLY: walk_try(flow, node); return;
    case NODE_GC_PRESERVE:
        for (int i = node->count - 1; i >= 0; i--)
            walk(flow, node->args[i]);
        return;
    default:
        for (int i = 0; i < node->count; i++)
            walk(flow, node->args[i]);
        if (node->kind == NODE_RETURN)
            leave_for(flow, NULL);
    }
}

void flow_analyze(lower_t *lower, lambda_t *lambda)
{
    flow_t flow = {
        .lower = lower, .lambda = lambda, .words = (size_t)lambda->variables.count / 64 + 1};
    flow.now = unreachable(&flow);
    flow.at_goto = unreachable(&flow);
    for (int i = 0; i < lambda->variables.count; i++)
        set_assigned(&flow, lambda->variables.items[i], false);
    enter_scope(&flow, lambda->scope);
    walk(&flow, lambda->body);
}
