// Desugaring of calls: keywords, splats, `do`, tuples, comparison chains and dot fusion.
#include "lower/desugar.h"
#include <ctype.h>

node_t *desugar_undotted(lower_t *lower, const node_t *node)
{
    if (node_is(node, NODE_DOT, 1) && node->args[0]->kind == NODE_NAME)
        return node->args[0];
    if (node->kind != NODE_NAME && node->kind != NODE_GLOBAL_REF)
        return NULL;
    const char *name = node->name->name;
    if (name[0] != '.' || name[1] == '\0' || name[1] == '.' || isalnum((unsigned char)name[1]))
        return NULL;
    node_t *plain = node_copy(lower, node);
    plain->name = jl_symbol(name + 1);
    return plain;
}

// Named tuples

// The NamedTuple of `values` under `names`, built from builtins alone so that it works before Base
// does and folds away in compiled code.
static node_t *make_named_tuple(lower_t *lower, node_t *names, nodes_t values)
{
    nodes_t setup = {0};
    node_t *tuple =
        nodes_save(lower, &setup, node_call(lower, CORE("tuple"), values.count, values.items));
    node_t *type = CALL_CORE("apply_type", CORE("NamedTuple"), names, CALL_CORE("typeof", tuple));
    return nodes_finish(lower, &setup, NODE(SPLATNEW, type, tuple));
}

typedef struct {
    node_t *merged; // What came before the current run of named values, or NULL.
    nodes_t names, values;
} named_tuple_t;

static void merge_part(lower_t *lower, named_tuple_t *tuple, node_t *part)
{
    tuple->merged = tuple->merged ? CALL_BASE("merge", tuple->merged, part) : part;
}

static void close_run(lower_t *lower, named_tuple_t *tuple)
{
    node_t *names = node_call(lower, CORE("tuple"), tuple->names.count, tuple->names.items);
    merge_part(lower, tuple, make_named_tuple(lower, names, tuple->values));
    tuple->names = tuple->values = (nodes_t){0};
}

// The field that `element` names, as in `a = 1`, `a` or `x.a`; NULL if it is of another form.
static jl_sym_t *element_name(lower_t *lower, node_t *element, const node_t *callee)
{
    if (node_is(element, NODE_KEYWORD, 2) || node_is(element, NODE_ASSIGN, 2)) {
        node_t *name = element->args[0];
        if (name->kind != NODE_NAME && name->kind != NODE_GLOBAL_REF)
            lower_error(lower, "invalid %s name \"%s\"",
                        callee ? "keyword argument" : "named tuple field", node_text(lower, name));
        return name->name;
    }
    if (element->kind == NODE_NAME || element->kind == NODE_GLOBAL_REF)
        return element->name;
    return node_is(element, NODE_DOT, 2) ? node_quoted_symbol(element->args[1]) : NULL;
}

static bool is_pair(const node_t *node)
{
    if (!node_is(node, NODE_CALL, 3))
        return false;
    const node_t *callee = node->args[0];
    return (callee->kind == NODE_NAME || callee->kind == NODE_GLOBAL_REF) &&
           strcmp(callee->name->name, "=>") == 0;
}

// `callee` is the function that the elements are keywords for, or NULL in a literal.
static node_t *named_tuple(lower_t *lower, nodes_t elements, node_t *callee)
{
    named_tuple_t tuple = {0};
    nodes_t seen = {0};
    for (int i = 0; i < elements.count; i++) {
        node_t *element = elements.items[i];
        if (element->kind == NODE_LINE)
            continue;
        jl_sym_t *name = element_name(lower, element, callee);
        if (name) {
            for (int j = 0; j < seen.count; j++) {
                if (seen.items[j]->name != name)
                    continue;
                if (callee)
                    lower_error(lower, "keyword argument \"%s\" repeated in call to \"%s\"",
                                name->name, node_text(lower, callee));
                lower_error(lower, "field name \"%s\" repeated in named tuple", name->name);
            }
            node_t *symbol = node_symbol(lower, name);
            bool is_explicit = element->kind == NODE_KEYWORD || element->kind == NODE_ASSIGN;
            LIST_PUSH(seen, symbol);
            LIST_PUSH(tuple.names, symbol);
            LIST_PUSH(tuple.values, is_explicit ? element->args[1] : element);
        } else if (node_is(element, NODE_SPLAT, 1)) {
            if (tuple.names.count > 0 || !tuple.merged)
                close_run(lower, &tuple);
            merge_part(lower, &tuple, element->args[0]);
        } else if (is_pair(element)) {
            if (tuple.names.count > 0)
                close_run(lower, &tuple);
            nodes_t setup = {0};
            LIST_PUSH(tuple.values, element->args[2]);
            node_t *names = nodes_save(lower, &setup, CALL_CORE("tuple", element->args[1]));
            merge_part(lower, &tuple,
                       nodes_finish(lower, &setup, make_named_tuple(lower, names, tuple.values)));
            tuple.values = (nodes_t){0};
        } else if (element->kind == NODE_PARAMETERS) {
            lower_error(lower, "more than one semicolon in argument list");
        } else {
            lower_error(lower, "invalid %s \"%s\"",
                        callee ? "keyword argument syntax" : "named tuple element",
                        node_text(lower, element));
        }
    }
    if (tuple.names.count > 0 || !tuple.merged)
        close_run(lower, &tuple);
    return tuple.merged;
}

node_t *desugar_tuple(lower_t *lower, node_t *node)
{
    if (node->count > 0 && node->args[0]->kind == NODE_PARAMETERS) {
        if (node->count > 1)
            lower_error(lower, "unexpected semicolon in tuple");
        node = node->args[0];
    } else if (!node_has_kind(node->args, node->count, NODE_ASSIGN) &&
               !node_has_kind(node->args, node->count, NODE_KEYWORD)) {
        return node_call(lower, CORE("tuple"), node->count, node->args);
    }
    return named_tuple(lower, (nodes_t){node->args, node->count, node->count}, NULL);
}

// Calls

static node_t *keyword_call(lower_t *lower, node_t *call)
{
    nodes_t setup = {0}, positional = {0}, keywords = {0}, after_semicolon = {0};
    LIST_PUSH(positional, nodes_save(lower, &setup, call->args[0]));
    for (int i = 1; i < call->count; i++) {
        node_t *argument = call->args[i];
        if (argument->kind == NODE_PARAMETERS)
            nodes_append(lower, &after_semicolon, argument->count, argument->args);
        else if (argument->kind == NODE_KEYWORD)
            LIST_PUSH(keywords, argument);
        else if (node_is(argument, NODE_SPLAT, 1))
            LIST_PUSH(positional, NODE(SPLAT, nodes_save(lower, &setup, argument->args[0])));
        else
            LIST_PUSH(positional, nodes_save(lower, &setup, argument));
    }
    nodes_append(lower, &keywords, after_semicolon.count, after_semicolon.items);
    node_t *plain = NODE_FROM(CALL, positional);
    if (keywords.count == 0)
        return nodes_finish(lower, &setup, plain);

    node_t *named = nodes_save(lower, &setup, named_tuple(lower, keywords, call->args[0]));
    nodes_t arguments = {0};
    LIST_PUSH(arguments, named);
    nodes_append(lower, &arguments, positional.count, positional.items);
    node_t *result = node_call(lower, CORE("kwcall"), arguments.count, arguments.items);

    bool may_be_empty = true;
    for (int i = 0; i < keywords.count; i++)
        may_be_empty &= keywords.items[i]->kind == NODE_SPLAT;
    if (may_be_empty) {
        node_t *is_empty = CALL_CORE("===", CALL_CORE("nfields", named), node_integer(lower, 0));
        result = NODE(IF, is_empty, plain, result);
    }
    return nodes_finish(lower, &setup, result);
}

static node_t *splat_call(lower_t *lower, node_t *call)
{
    nodes_t arguments = {0};
    // Core splats only tuples, for which no `iterate` is needed.
    LIST_PUSH(arguments, lower->module == jl_core_module ? node_nothing(lower) : BASE("iterate"));
    LIST_PUSH(arguments, call->args[0]);
    for (int i = 1; i < call->count;) {
        if (call->args[i]->kind == NODE_SPLAT) {
            desugar_expect(lower, call->args[i], 1, 1);
            LIST_PUSH(arguments, call->args[i++]->args[0]);
            continue;
        }
        int first = i;
        while (i < call->count && call->args[i]->kind != NODE_SPLAT)
            i++;
        LIST_PUSH(arguments, node_call(lower, CORE("tuple"), i - first, call->args + first));
    }
    return node_call(lower, CORE("_apply_iterate"), arguments.count, arguments.items);
}

// For `x^2`, the arguments `^, x, Val(2)` of `literal_pow`; NULL for any other call.
static node_t *literal_power(lower_t *lower, node_t *callee, int count, node_t *const *args)
{
    int64_t exponent = 0;
    if (count != 2 || (callee->kind != NODE_NAME && callee->kind != NODE_GLOBAL_REF) ||
        strcmp(callee->name->name, "^") != 0 || !node_is_integer(args[1], &exponent))
        return NULL;
    node_t *value = NODE(NEW, CALL_CORE("apply_type", BASE("Val"), args[1]));
    return NODE(LIST, callee, args[0], value);
}

node_t *desugar_call(lower_t *lower, node_t *call)
{
    desugar_expect(lower, call, 1, INT32_MAX);
    node_t *callee = call->args[0];
    node_t **args = call->args + 1;
    int count = call->count - 1;
    if (desugar_undotted(lower, callee))
        return desugar_broadcast(lower, call);
    if (node_is_name(callee, "ccall"))
        return desugar_ccall(lower, call);
    if (node_has_kind(args, count, NODE_PARAMETERS) || node_has_kind(args, count, NODE_KEYWORD))
        return keyword_call(lower, call);
    if (node_has_kind(args, count, NODE_SPLAT))
        return splat_call(lower, call);
    node_t *power = literal_power(lower, callee, count, args);
    return power ? node_call(lower, BASE("literal_pow"), power->count, power->args) : NULL;
}

node_t *desugar_do(lower_t *lower, node_t *node)
{
    desugar_expect(lower, node, 2, 2);
    node_t *call = node->args[0];
    bool is_dotted = node_is(call, NODE_DOT, 2) && call->args[1]->kind == NODE_TUPLE;
    if (!is_dotted && (call->kind != NODE_CALL || call->count == 0))
        lower_error(lower, "invalid \"do\" syntax");
    nodes_t arguments = {0};
    LIST_PUSH(arguments, node->args[1]);
    if (is_dotted) {
        nodes_append(lower, &arguments, call->args[1]->count, call->args[1]->args);
        return NODE(DOT, call->args[0], NODE_FROM(TUPLE, arguments));
    }
    nodes_append(lower, &arguments, call->count - 1, call->args + 1);
    return node_call(lower, call->args[0], arguments.count, arguments.items);
}

node_t *desugar_dot(lower_t *lower, node_t *node)
{
    desugar_expect(lower, node, 1, 2);
    if (node->count == 1)
        return CALL_BASE("BroadcastFunction", node->args[0]);
    node_t *field = node->args[1];
    if (field->kind == NODE_TUPLE)
        return desugar_broadcast(lower, node);
    return NODE(CALL, lower->module == jl_core_module ? CORE("getfield") : BASE("getproperty"),
                node->args[0], field);
}

// Comparison chains

// Link `i` of the chain, whose left operand is `*left`. Leaves its right operand there.
static node_t *compare_link(lower_t *lower, node_t *chain, int i, node_t **left)
{
    node_t *first = *left, *right = chain->args[i + 1];
    *left = right;
    if (i + 2 < chain->count && right->kind != NODE_CONSTANT) {
        *left = node_temporary(lower);
        right = NODE(ASSIGN, *left, right);
    }
    return NODE(CALL, chain->args[i], first, right);
}

node_t *desugar_comparison(lower_t *lower, node_t *node)
{
    if (node->count < 3 || node->count % 2 == 0)
        lower_error(lower, "malformed \"comparison\" expression");
    // An operand may be shared with a dotted link, which short-circuiting must not leave unset.
    nodes_t setup = {0};
    bool has_dots = false;
    for (int i = 1; i < node->count; i += 2)
        has_dots |= desugar_undotted(lower, node->args[i]) != NULL;
    if (has_dots) {
        node = node_copy(lower, node);
        for (int i = 0; i < node->count - 1; i += 2)
            node->args[i] = nodes_save(lower, &setup, node->args[i]);
    }
    node_t *left = node->args[0], *result = NULL;
    for (int i = 1; i < node->count;) {
        nodes_t run = {0};
        bool is_dotted = desugar_undotted(lower, node->args[i]) != NULL;
        do {
            LIST_PUSH(run, compare_link(lower, node, i, &left));
            i += 2;
        } while (!is_dotted && i < node->count && !desugar_undotted(lower, node->args[i]));
        node_t *part = run.count == 1 ? run.items[0] : NODE_FROM(AND, run);
        result = result ? NODE(DOT, BASE("&"), NODE(TUPLE, result, part)) : part;
    }
    return nodes_finish(lower, &setup, result);
}

// Dot fusion

static node_t *fuse(lower_t *lower, node_t *node);

static node_t *fuse_call(lower_t *lower, node_t *callee, int count, node_t *const *args)
{
    node_t *power = literal_power(lower, callee, count, args);
    if (power)
        return fuse_call(lower, BASE("literal_pow"), power->count, power->args);
    nodes_t arguments = {0};
    bool has_keywords = false;
    LIST_PUSH(arguments, callee);
    for (int i = 0; i < count; i++) {
        has_keywords |= args[i]->kind == NODE_PARAMETERS || args[i]->kind == NODE_KEYWORD;
        node_t *fused = fuse(lower, args[i]);
        LIST_PUSH(arguments, fused ? fused : args[i]);
    }
    return node_call(lower, BASE(has_keywords ? "broadcasted_kwsyntax" : "broadcasted"),
                     arguments.count, arguments.items);
}

// The lazy form of a dotted expression, or NULL if `node` is not one.
static node_t *fuse(lower_t *lower, node_t *node)
{
    lower_check_depth();
    if (node->kind == NODE_DOT_AND || node->kind == NODE_DOT_OR)
        return fuse_call(lower, BASE(node->kind == NODE_DOT_AND ? "andand" : "oror"), node->count,
                         node->args);
    if (node_is(node, NODE_DOT, 2) && node->args[1]->kind == NODE_TUPLE)
        return fuse_call(lower, node->args[0], node->args[1]->count, node->args[1]->args);
    if (node->kind == NODE_CALL && node->count > 0) {
        node_t *callee = desugar_undotted(lower, node->args[0]);
        return callee ? fuse_call(lower, callee, node->count - 1, node->args + 1) : NULL;
    }
    if (node->kind != NODE_COMPARISON)
        return NULL;
    node_t *chain = desugar_comparison(lower, node);
    if (chain->kind != NODE_BLOCK)
        return fuse(lower, chain);
    chain->args[chain->count - 1] = fuse(lower, chain->args[chain->count - 1]);
    return chain;
}

node_t *desugar_broadcast(lower_t *lower, node_t *node)
{
    return CALL_BASE("materialize", fuse(lower, node));
}

node_t *desugar_broadcast_into(lower_t *lower, node_t *destination, node_t *source)
{
    nodes_t setup = {0};
    if (destination->kind == NODE_REF) {
        node_t *ref = desugar_indices(lower, destination, false, &setup);
        destination = node_call(lower, BASE("dotview"), ref->count, ref->args);
    } else if (node_is(destination, NODE_DOT, 2) && destination->args[1]->kind != NODE_TUPLE) {
        destination = CALL_BASE("dotgetproperty", destination->args[0], destination->args[1]);
    }
    node_t *fused = fuse(lower, source);
    if (!fused)
        fused = CALL_BASE("broadcasted", BASE("identity"), source);
    return nodes_finish(lower, &setup, CALL_BASE("materialize!", destination, fused));
}
