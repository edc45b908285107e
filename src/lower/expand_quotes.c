// Quasi-quotes: code that builds the quoted tree afresh, with `$` filled in.
#include "lower/expand.h"

static node_t *verbatim(lower_t *lower, jl_value_t *value)
{
    node_t *node = node_constant(lower, value);
    if (is_expr(value) || is_symbol(value) || is_quote_node(value) || is_line_node(value) ||
        is_global_ref(value))
        node->kind = NODE_QUOTED;
    return is_expr(value) ? NODE(COPYAST, node) : node;
}

// Adds to `parts` what `value` turns into, `depth` being the number of inner quotes around it. If
// it holds nothing to interpolate, this adds nothing and gives false.
static bool interpolate(expander_t *expander, jl_value_t *value, int depth, layer_t *layer,
                        nodes_t *parts)
{
    lower_check_depth();
    lower_t *lower = expander->lower;
    nodes_t call = {0};
    if (is_quote_node(value)) {
        if (!interpolate(expander, ((cell_t *)value)->value, depth, layer, &call))
            return false;
        LIST_PUSH(*parts, node_call(lower, CORE("QuoteNode"), call.count, call.items));
        return true;
    }
    if (!is_expr(value))
        return false;
    jl_sym_t *head = ((expr_t *)value)->head;
    depth += (head == SYMBOL("quote")) - (head == SYMBOL("$"));
    size_t copied = 0;
    for (size_t i = 0; i < expr_count(value); i++) {
        nodes_t argument = {0};
        if (!expr_arg(value, i))
            throw_undefined_reference();
        if (depth < 0) {
            LIST_PUSH(*parts, expand(expander, expr_arg(value, i), layer));
        } else if (interpolate(expander, expr_arg(value, i), depth, layer, &argument)) {
            if (call.count == 0)
                LIST_PUSH(call, node_symbol(lower, head));
            for (; copied < i; copied++)
                LIST_PUSH(call, verbatim(lower, expr_arg(value, copied)));
            nodes_append(lower, &call, argument.count, argument.items);
            copied++;
        }
    }
    if (call.count == 0)
        return depth < 0;
    for (; copied < expr_count(value); copied++)
        LIST_PUSH(call, verbatim(lower, expr_arg(value, copied)));
    // In a call, `Expr(:kw, ...)` would be taken for a keyword; a block keeps it an operand.
    for (int i = 0; i < call.count; i++) {
        if (call.items[i]->kind == NODE_KEYWORD || call.items[i]->kind == NODE_PARAMETERS)
            call.items[i] = NODE(BLOCK, call.items[i]);
    }
    LIST_PUSH(*parts, node_call(lower, CORE("_expr"), call.count, call.items));
    return true;
}

node_t *expand_quote(expander_t *expander, jl_value_t *quoted, layer_t *layer)
{
    lower_t *lower = expander->lower;
    nodes_t parts = {0};
    if (!interpolate(expander, quoted, 0, layer, &parts))
        return verbatim(lower, quoted);
    if (parts.count != 1 || parts.items[0]->kind == NODE_SPLAT)
        lower_error(lower, "\"...\" expression outside call");
    return parts.items[0];
}
