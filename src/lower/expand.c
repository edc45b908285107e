// Converts an `Expr` to a tree, running macros on the way.
//
// A macro gets its arguments as they were written. Its result is converted in a new layer, and
// `Expr(:escape)` steps back to the layer of the call, so hygiene costs no pass of its own.
#include "lower/expand.h"
#include "dispatch/dispatch.h"
#include "lower/desugar.h"
#include "runtime/builtins.h"

static layer_t *layer_new(lower_t *lower, layer_t *parent, jl_module_t *module)
{
    layer_t *layer = lower_allocate(lower, sizeof *layer);
    layer->parent = parent;
    layer->module = (jl_module_t *)lower_root(lower, VALUE(module));
    return layer;
}

static node_t *leaf_of(lower_t *lower, node_kind_t kind, jl_value_t *value)
{
    node_t *node = node_constant(lower, value);
    node->kind = kind;
    return node;
}

static jl_value_t *argument_of(lower_t *lower, jl_value_t *expression, size_t i)
{
    if (i >= expr_count(expression) || !expr_arg(expression, i))
        lower_error(lower, "malformed \"%s\" expression", ((expr_t *)expression)->head->name);
    return expr_arg(expression, i);
}

static bool is_hygiene_marker(const jl_value_t *value)
{
    return (is_expr_of(value, SYMBOL("escape")) || is_expr_of(value, SYMBOL("hygienic-scope"))) &&
           expr_count(value) > 0;
}

// `value` with no trace of hygiene, for the forms whose names are never renamed.
static jl_value_t *without_escapes(lower_t *lower, jl_value_t *value)
{
    lower_check_depth();
    if (is_hygiene_marker(value))
        return without_escapes(lower, argument_of(lower, value, 0));
    if (!is_expr(value) || is_expr_of(value, SYMBOL("quote")))
        return value;
    jl_value_t *copy =
        expr_new(((expr_t *)value)->head, list_items(((expr_t *)value)->args), expr_count(value));
    for (size_t i = 0; i < expr_count(value); i++)
        list_set(((expr_t *)copy)->args, i, without_escapes(lower, argument_of(lower, value, i)));
    return copy;
}

// A copy of `block` whose statements remember their layer, for they are expanded one by one later.
static jl_value_t *statements_within(lower_t *lower, jl_value_t *block, const layer_t *innermost)
{
    jl_value_t *copy = expr_new(((expr_t *)block)->head, NULL, 0);
    for (size_t i = 0; i < expr_count(block); i++) {
        jl_value_t *statement = argument_of(lower, block, i);
        for (const layer_t *layer = innermost; layer && !is_line_node(statement);
             layer = layer->parent)
            statement = EXPR(SYMBOL("hygienic-scope"), statement, VALUE(layer->module));
        list_push(((expr_t *)copy)->args, statement);
    }
    return copy;
}

// Macro calls

static size_t macro_world(const expander_t *expander)
{
    return expander->world ? expander->world : world_latest();
}

static jl_value_t *global_value(expander_t *expander, jl_module_t *module, jl_sym_t *name)
{
    jl_value_t *value = binding_value(module_binding(module, name), macro_world(expander));
    // The parser names the macros behind commands and wide literals as Core's; Base defines them.
    if (!value && module == jl_core_module)
        value = binding_value(module_binding(jl_base_module, name), macro_world(expander));
    if (!value)
        throw_undefined_variable(name, VALUE(module));
    return value;
}

static jl_value_t *find_macro(expander_t *expander, jl_value_t *name, layer_t *layer)
{
    lower_check_depth();
    lower_t *lower = expander->lower;
    jl_module_t *module = layer ? layer->module : lower->module;
    if (is_symbol(name))
        return global_value(expander, module, (jl_sym_t *)name);
    if (is_global_ref(name))
        return global_value(expander, ((global_ref_t *)name)->mod, ((global_ref_t *)name)->name);
    if (!is_expr(name))
        return name;
    if (is_expr_of(name, SYMBOL("escape")))
        return find_macro(expander, argument_of(lower, name, 0), layer ? layer->parent : NULL);
    if (is_expr_of(name, SYMBOL(".")) && expr_count(name) == 2) {
        jl_value_t *owner = find_macro(expander, argument_of(lower, name, 0), layer);
        jl_sym_t *field = node_quoted_symbol(expand(expander, argument_of(lower, name, 1), layer));
        if (is_module(owner) && field)
            return global_value(expander, (jl_module_t *)owner, field);
    }
    return builtin_hooks.eval(module, name);
}

// `call` is the macro and all its arguments. `*home` gets the module that its method is in.
static jl_value_t *run_macro(expander_t *expander, jl_array_t *call, layer_t *layer,
                             jl_module_t **home)
{
    list_set(call, 0, find_macro(expander, list_items(call)[0], layer));
    const jl_typename_t *name = type_of(list_items(call)[0])->name;
    if (name->module == jl_core_module && name->singleton_name &&
        name->singleton_name->name[0] == '@')
        return NULL;
    uint32_t count = (uint32_t)list_length(call);
    specialization_t *found =
        name->builtin ? NULL
                      : dispatch_lookup(list_items(call), count, macro_world(expander), NULL);
    *home = found ? found->def->module : expander->lower->module;
    return dispatch_call_in_world(macro_world(expander), list_items(call), count);
}

static jl_value_t *run_macro_for_loading(expander_t *expander, jl_array_t *call, layer_t *layer,
                                         jl_module_t **home)
{
    jl_value_t *volatile result = NULL;
    JL_TRY
    {
        result = run_macro(expander, call, layer, home);
    }
    JL_CATCH
    {
        if (!module_get(jl_core_module, "LoadError"))
            jl_rethrow();
        jl_value_t *fields[] = {jl_cstr_to_string(expander->lower->file->name),
                                box_int64(expander->lower->line),
                                jl_current_exception(jl_current_task)};
        jl_rethrow_other(object_new((jl_datatype_t *)module_get(jl_core_module, "LoadError"),
                                    fields, COUNT_OF(fields)));
    }
    return result;
}

// The macros that must work before any Julia code is loaded.
static node_t *expand_builtin_macro(expander_t *expander, jl_array_t *call, layer_t *layer)
{
    enum { FIRST_ARGUMENT = 3 };
    lower_t *lower = expander->lower;
    jl_sym_t *name = type_of(list_items(call)[0])->name->singleton_name;
    jl_value_t **args = list_items(call) + FIRST_ARGUMENT;
    size_t count = list_length(call) - FIRST_ARGUMENT;
    if (name == SYMBOL("@doc"))
        return expand_doc(expander, args, count, layer);
    if (name == SYMBOL("@__doc__")) {
        if (count != 1)
            lower_error(lower, "@__doc__ takes one expression");
        node_t *marker = NODE(META, node_constant(lower, VALUE(SYMBOL("doc"))));
        return NODE(BLOCK, marker, expand(expander, args[0], layer));
    }
    node_t *meta = node_new(lower, NODE_META, (int)count + 1);
    meta->args[0] = node_constant(lower, VALUE(jl_symbol(name->name + 1)));
    for (size_t i = 0; i < count; i++) {
        meta->args[i + 1] = expand(expander, args[i], layer);
        if (meta->args[i + 1]->kind == NODE_ASSIGN)
            meta->args[i + 1]->kind = NODE_KEYWORD;
    }
    return meta;
}

// A macro that returns nothing but a method definition means the function of its own module.
static void expose_function_name(lower_t *lower, node_t *result, layer_t *layer)
{
    bool is_method = (result->kind == NODE_FUNCTION || result->kind == NODE_ASSIGN) &&
                     result->count == 2 && node_is_signature(result->args[0]);
    if (!is_method && !node_is(result, NODE_FUNCTION, 1))
        return;
    node_t **name = &(is_method ? desugar_signature_call(result->args[0]) : result)->args[0];
    if ((*name)->kind == NODE_NAME && (*name)->layer == layer)
        *name = node_global(lower, layer->module, (*name)->name);
}

// `block` is the function of a `do` that follows the call, or NULL.
static node_t *expand_macrocall(expander_t *expander, jl_value_t *expression, jl_value_t *block,
                                layer_t *layer)
{
    lower_t *lower = expander->lower;
    jl_value_t *place = argument_of(lower, expression, 1);
    if (is_line_node(place))
        lower_set_place(lower, leaf_of(lower, NODE_LINE, place));
    else
        place = line_node_new(0, jl_nothing);
    jl_value_t *implicit[] = {argument_of(lower, expression, 0), place, VALUE(lower->module)};
    jl_array_t *call =
        (jl_array_t *)lower_root(lower, VALUE(list_new(implicit, COUNT_OF(implicit))));
    if (block)
        list_push(call, block);
    for (size_t i = 2; i < expr_count(expression); i++)
        list_push(call, argument_of(lower, expression, i));

    jl_module_t *home = NULL;
    bool is_loading = expander->for_running && expander->world == 0;
    jl_value_t *result = is_loading ? run_macro_for_loading(expander, call, layer, &home)
                                    : run_macro(expander, call, layer, &home);
    if (!result)
        return expand_builtin_macro(expander, call, layer);

    jl_sym_t *file = lower->file;
    int32_t line = lower->line;
    layer_t *inner = layer_new(lower, layer, home);
    expander->depth++;
    node_t *node = expand(expander, lower_root(lower, result), inner);
    expander->depth--;
    lower->file = file;
    lower->line = line;
    expose_function_name(lower, node, inner);
    return node;
}

// Other forms

static node_t *expand_line(expander_t *expander, jl_value_t *value, const layer_t *layer)
{
    lower_t *lower = expander->lower;
    node_t *line = leaf_of(lower, NODE_LINE, value);
    // What a macro from another file wrote is reported at its call, which the user can act on.
    if (expander->for_running && layer && ((line_node_t *)value)->file != VALUE(lower->file))
        return node_line_here(lower);
    lower_set_place(lower, line);
    return line;
}

static NORETURN void throw_embedded_error(lower_t *lower, jl_value_t *expression)
{
    jl_value_t *error = argument_of(lower, expression, 0);
    if (is_string(error))
        jl_errorf("syntax: %s", ((string_t *)error)->bytes);
    jl_throw(error);
}

static node_t *expand_operands(expander_t *expander, node_kind_t kind, jl_value_t *expression,
                               layer_t *layer)
{
    lower_t *lower = expander->lower;
    node_t *node = node_new(lower, kind, (int)expr_count(expression));
    node->name = kind == NODE_UPDATE || kind == NODE_UNKNOWN ? ((expr_t *)expression)->head : NULL;
    node->layer = layer;
    for (int i = 0; i < node->count; i++) {
        jl_value_t *argument = argument_of(lower, expression, (size_t)i);
        bool is_flag =
            kind == NODE_INBOUNDS || kind == NODE_LOOPINFO || (kind == NODE_META && i == 0);
        node->args[i] =
            is_flag ? node_constant(lower, argument) : expand(expander, argument, layer);
    }
    return node;
}

static node_t *expand_expr(expander_t *expander, jl_value_t *expression, layer_t *layer)
{
    lower_t *lower = expander->lower;
    node_kind_t kind = node_kind_of_head(((expr_t *)expression)->head);
    bool runs_macros = expander->recursive || expander->depth == 0;
    switch (kind) {
    case NODE_ESCAPE:
        if (!layer)
            break;
        return expand(expander, argument_of(lower, expression, 0), layer->parent);
    case NODE_HYGIENIC_SCOPE: {
        jl_value_t *module = argument_of(lower, expression, 1);
        if (!is_module(module))
            lower_error(lower, "malformed \"hygienic-scope\" expression");
        layer_t *inner = layer_new(lower, layer, (jl_module_t *)module);
        node_t *node = expand(expander, argument_of(lower, expression, 0), inner);
        expose_function_name(lower, node, inner);
        return node;
    }
    case NODE_MACROCALL:
        if (!runs_macros)
            return leaf_of(lower, NODE_STATEMENT, without_escapes(lower, expression));
        return expand_macrocall(expander, expression, NULL, layer);
    case NODE_DO:
        if (!runs_macros || !is_expr_of(argument_of(lower, expression, 0), SYMBOL("macrocall")))
            break;
        return expand_macrocall(expander, expr_arg(expression, 0),
                                argument_of(lower, expression, 1), layer);
    case NODE_QUOTE: return expand_quote(expander, argument_of(lower, expression, 0), layer);
    case NODE_INERT: return leaf_of(lower, NODE_QUOTED, argument_of(lower, expression, 0));
    case NODE_DOT: {
        node_t *node = expand_operands(expander, kind, expression, layer);
        if (node->count == 2 && node->args[1]->kind == NODE_QUOTED)
            node->args[1] =
                leaf_of(lower, NODE_QUOTED, without_escapes(lower, node->args[1]->value));
        return node;
    }
    case NODE_LINE_EXPR: {
        jl_value_t *line = argument_of(lower, expression, 0);
        jl_value_t *file =
            expr_count(expression) > 1 ? argument_of(lower, expression, 1) : jl_nothing;
        return expand_line(expander, line_node_new(is_int(line) ? unbox_int64(line) : 0, file),
                           layer);
    }
    case NODE_TOPLEVEL:
        return leaf_of(lower, NODE_STATEMENT, statements_within(lower, expression, layer));
    case NODE_MODULE:
        if (layer && is_expr_of(argument_of(lower, expression, 2), SYMBOL("block")))
            expression = EXPR(SYMBOL("module"), argument_of(lower, expression, 0),
                              without_escapes(lower, argument_of(lower, expression, 1)),
                              statements_within(lower, expr_arg(expression, 2), layer));
        return leaf_of(lower, NODE_STATEMENT, expression);
    case NODE_USING:
    case NODE_IMPORT:
    case NODE_EXPORT:
    case NODE_PUBLIC:
        return leaf_of(lower, NODE_STATEMENT,
                       layer ? without_escapes(lower, expression) : expression);
    case NODE_ERROR:
    case NODE_INCOMPLETE:
        if (expander->for_running)
            throw_embedded_error(lower, expression);
        break;
    default: break;
    }
    return expand_operands(expander, kind, expression, layer);
}

node_t *expand(expander_t *expander, jl_value_t *expression, layer_t *layer)
{
    lower_check_depth();
    lower_t *lower = expander->lower;
    if (is_symbol(expression))
        return node_name(lower, (jl_sym_t *)expression, layer);
    if (is_expr(expression))
        return expand_expr(expander, lower_root(lower, expression), layer);
    if (is_line_node(expression))
        return expand_line(expander, expression, layer);
    if (is_quote_node(expression))
        return leaf_of(lower, NODE_QUOTED, ((cell_t *)expression)->value);
    if (is_global_ref(expression)) {
        global_ref_t *reference = (global_ref_t *)lower_root(lower, expression);
        return node_global(lower, reference->mod, reference->name);
    }
    return node_constant(lower, expression);
}
