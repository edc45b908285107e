// Desugaring of loops, `let` and `try`, which is where surface syntax gets its scopes.
#include "lower/desugar.h"

node_t *desugar_while(lower_t *lower, node_t *node)
{
    desugar_expect(lower, node, 2, 2);
    node_t *body = NODE(CONTINUE_BLOCK, NODE(SOFT_SCOPE, node->args[1]));
    node_t *test = NODE(IF, node->args[0], node_nothing(lower), node_new(lower, NODE_BREAK, 0));
    node_t *pass = NODE(BLOCK, node_line_here(lower), test, body);
    return NODE(BREAK_BLOCK, NODE(LOOP, pass, node_bool(lower, false)));
}

// The items of `node` if it is a block, and otherwise `node` alone; lines are left out.
static nodes_t clauses_of(lower_t *lower, node_t *node)
{
    nodes_t clauses = {0};
    if (node->kind != NODE_BLOCK)
        LIST_PUSH(clauses, node);
    for (int i = 0; node->kind == NODE_BLOCK && i < node->count; i++) {
        if (node->args[i]->kind != NODE_LINE)
            LIST_PUSH(clauses, node->args[i]);
    }
    return clauses;
}

// The loop is rotated, with `iterate` tested where it is called, so that each test sees one call's
// result and the compiler can thread the jump.
static node_t *iterate_over(lower_t *lower, node_t *clause, node_t *body)
{
    node_t *target = clause->args[0], *next = node_temporary(lower);
    nodes_t setup = {0}, pass = {0};
    if (node_is(target, NODE_OUTER, 1)) {
        nodes_t names = {0};
        target = target->args[0];
        desugar_bound_names(lower, target, &names);
        for (int i = 0; i < names.count; i++)
            LIST_PUSH(setup, NODE(REQUIRE_LOCAL, names.items[i]));
    } else {
        desugar_declare_locals(lower, target, &pass);
    }
    node_t *source = nodes_save(lower, &setup, clause->args[1]);
    LIST_PUSH(setup, NODE(ASSIGN, next, CALL_BASE("iterate", source)));
    if (!node_is_underscore(target))
        LIST_PUSH(pass, NODE(ASSIGN, target, CALL_CORE("getfield", next, node_integer(lower, 1))));
    node_t *state = nodes_save(lower, &pass, CALL_CORE("getfield", next, node_integer(lower, 2)));
    LIST_PUSH(pass, body);

    node_t *finished = CALL_CORE("===", next, node_nothing(lower));
    node_t *step = NODE(BLOCK, NODE(SOFT_SCOPE, NODE_FROM(BLOCK, pass)), node_line_here(lower),
                        NODE(ASSIGN, next, CALL_BASE("iterate", source, state)));
    return nodes_finish(lower, &setup,
                        NODE(IF, finished, node_nothing(lower), NODE(LOOP, step, finished)));
}

node_t *desugar_for(lower_t *lower, node_t *node)
{
    desugar_expect(lower, node, 2, 2);
    nodes_t clauses = clauses_of(lower, node->args[0]), outer_names = {0}, inner_names = {0};
    for (int i = 0; i < clauses.count; i++) {
        if (!node_is(clauses.items[i], NODE_ASSIGN, 2))
            lower_error(lower, "invalid iteration specification");
        desugar_bound_names(lower, clauses.items[i]->args[0],
                            i < clauses.count - 1 ? &outer_names : &inner_names);
    }
    // Each pass of the innermost loop gets its own copy of the other loops' variables.
    nodes_t saves = {0}, copies = {0};
    for (int i = 0; i < outer_names.count; i++) {
        node_t *name = outer_names.items[i];
        LIST_PUSH(copies, NODE(DECLARE_LOCAL, name));
        LIST_PUSH(copies, NODE(ASSIGN, name, nodes_save(lower, &saves, name)));
    }
    node_t *body = node->args[1];
    if (copies.count > 0)
        body = NODE(SOFT_SCOPE, nodes_finish(lower, &copies, body));
    node_t *loop = NODE(CONTINUE_BLOCK, nodes_finish(lower, &saves, body));
    for (int i = clauses.count - 1; i >= 0; i--)
        loop = iterate_over(lower, clauses.items[i], loop);
    return NODE(BREAK_BLOCK, loop);
}

node_t *desugar_let(lower_t *lower, node_t *node)
{
    desugar_expect(lower, node, 2, 2);
    nodes_t bindings = clauses_of(lower, node->args[0]);
    node_t *body = NODE(SCOPE, node->args[1]);
    for (int i = bindings.count - 1; i >= 0; i--) {
        node_t *binding = bindings.items[i];
        nodes_t outside = {0}, inside = {0};
        if (binding->kind == NODE_NAME || node_is(binding, NODE_TYPED, 2) ||
            binding->kind == NODE_FUNCTION ||
            (node_is(binding, NODE_ASSIGN, 2) && node_is_signature(binding->args[0]))) {
            LIST_PUSH(inside, NODE(LOCAL, binding));
        } else if (node_is(binding, NODE_ASSIGN, 2) && binding->args[0]->kind != NODE_REF &&
                   binding->args[0]->kind != NODE_DOT) {
            node_t *value = nodes_save(lower, &outside, binding->args[1]);
            LIST_PUSH(inside, NODE(LOCAL, NODE(ASSIGN, binding->args[0], value)));
        } else {
            lower_error(lower, "invalid let syntax");
        }
        body = nodes_finish(lower, &outside, NODE(SCOPE, nodes_finish(lower, &inside, body)));
    }
    return body;
}

static bool is_present(const node_t *node, int index)
{
    return index < node->count &&
           !(node->args[index]->kind == NODE_CONSTANT && node->args[index]->value == jl_false);
}

node_t *desugar_try(lower_t *lower, node_t *node)
{
    enum { BODY, VARIABLE, HANDLER, CLEANUP, OTHERWISE };
    desugar_expect(lower, node, 3, 5);
    node_t *result = NODE(SOFT_SCOPE, node->args[BODY]);
    if (is_present(node, HANDLER)) {
        nodes_t handler = {0};
        if (is_present(node, VARIABLE)) {
            node_t *exception = node_new(lower, NODE_EXCEPTION, 0);
            LIST_PUSH(handler, NODE(ASSIGN, node->args[VARIABLE], exception));
        }
        node_t *scope = NODE(SOFT_SCOPE, nodes_finish(lower, &handler, node->args[HANDLER]));
        result = is_present(node, OTHERWISE)
                     ? NODE(CATCH, result, scope, NODE(SOFT_SCOPE, node->args[OTHERWISE]))
                     : NODE(CATCH, result, scope);
    }
    if (is_present(node, CLEANUP))
        result = NODE(FINALLY, result, NODE(SOFT_SCOPE, node->args[CLEANUP]));
    return result;
}
