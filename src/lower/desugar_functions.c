// Desugaring of function definitions into plain methods.
//
// `f(x, y = 1; k = 2) = body` becomes:
//   #f#N(k, f, x, y)        the body, as a method of a hidden function
//   f(x, y)                 which computes the defaults of the keywords
//   kwcall(named, f, x, y)  which sorts the keywords out of a NamedTuple
//   f(x), kwcall(named, f, x)
// Every one of these has the function among its arguments, so a closure's captured variables reach
// them all in the same way.
#include "lower/desugar.h"
#include "lower/expand.h"
#include "lower/scopes.h"
#include "runtime/builtins.h"

typedef struct {
    node_t *name;
    node_t *type;    // Or NULL.
    node_t *initial; // Its default value, or NULL.
    node_t *pattern; // What it is destructured into, or NULL.
    bool is_vararg, nospecialize;
} argument_t;

typedef LOWER_LIST(argument_t) arguments_t;

typedef struct {
    jl_sym_t *name;
    nodes_t typevars;       // Their declarations, outermost first.
    arguments_t positional; // The function itself first.
    arguments_t keywords;
    argument_t *other_keywords; // Or NULL.
    node_t *return_type;        // Or NULL.
    node_t *body, *line;
    uint32_t flags;
    nodes_t methods;
} function_t;

// Reading a signature

node_t *desugar_signature_call(node_t *signature)
{
    while (signature->kind != NODE_CALL)
        signature = signature->args[0];
    return signature;
}

static argument_t *argument_new(lower_t *lower, node_t *name, node_t *type)
{
    argument_t *argument = lower_allocate(lower, sizeof *argument);
    argument->name = name;
    argument->type = type;
    return argument;
}

static bool is_vararg_type(const node_t *type)
{
    while ((type->kind == NODE_CURLY || type->kind == NODE_WHERE) && type->count > 0)
        type = type->args[0];
    if (node_is(type, NODE_DOT, 2))
        return node_quoted_symbol(type->args[1]) == SYMBOL("Vararg");
    if (type->kind == NODE_CONSTANT)
        return is_vararg(type->value);
    return (type->kind == NODE_NAME || type->kind == NODE_GLOBAL_REF) &&
           type->name == SYMBOL("Vararg");
}

static argument_t *read_argument(lower_t *lower, node_t *node)
{
    argument_t *argument = argument_new(lower, NULL, NULL);
    bool is_splat = false;
    for (;;) {
        if (node_is(node, NODE_META, 2)) {
            argument->nospecialize = node->args[0]->value == VALUE(SYMBOL("nospecialize"));
            node = node->args[1];
        } else if ((node_is(node, NODE_KEYWORD, 2) || node_is(node, NODE_ASSIGN, 2)) &&
                   !argument->initial) {
            argument->initial = node->args[1];
            node = node->args[0];
        } else if (node_is(node, NODE_SPLAT, 1) && !is_splat) {
            is_splat = true;
            node = node->args[0];
        } else if (node->kind == NODE_TYPED && node->count > 0 && !argument->type) {
            argument->type = node->args[node->count - 1];
            node = node->count == 2 ? node->args[0] : node_name(lower, SYMBOL("_"), NULL);
        } else {
            break;
        }
    }
    if (node->kind == NODE_TUPLE)
        argument->pattern = node;
    else if (node->kind != NODE_NAME || node_is_name(node, "ccall"))
        lower_error(lower, "\"%s\" is not a valid function argument name", node_text(lower, node));
    argument->name =
        argument->pattern || node_is_underscore(node) ? node_private_name(lower, "#unused#") : node;
    argument->is_vararg = is_splat || (argument->type && is_vararg_type(argument->type));
    if (is_splat)
        argument->type =
            CALL_CORE("apply_type", CORE("Vararg"), argument->type ? argument->type : CORE("Any"));
    return argument;
}

static void read_keywords(lower_t *lower, function_t *function, node_t *parameters)
{
    for (int i = 0; i < parameters->count; i++) {
        node_t *node = parameters->args[i];
        if (node->kind == NODE_LINE)
            continue;
        if (node->kind == NODE_PARAMETERS)
            lower_error(lower, "more than one semicolon in argument list");
        if (function->other_keywords)
            lower_error(lower, "invalid \"...\" on non-final keyword argument");
        argument_t *keyword = read_argument(lower, node);
        if (keyword->pattern)
            lower_error(lower, "invalid keyword argument syntax \"%s\"", node_text(lower, node));
        if (keyword->is_vararg) {
            keyword->is_vararg = false;
            keyword->type = NULL;
            function->other_keywords = keyword;
        } else {
            LIST_PUSH(function->keywords, keyword);
        }
    }
}

static void read_arguments(lower_t *lower, function_t *function, const node_t *call)
{
    for (int i = 1; i < call->count; i++) {
        if (call->args[i]->kind == NODE_PARAMETERS) {
            read_keywords(lower, function, call->args[i]);
            continue;
        }
        argument_t *previous = function->positional.items[function->positional.count - 1];
        argument_t *argument = read_argument(lower, call->args[i]);
        if (previous->is_vararg)
            lower_error(lower, "invalid \"...\" on non-final argument");
        if (previous->initial && !argument->initial && !argument->is_vararg)
            lower_error(lower, "optional positional arguments must occur at end");
        LIST_PUSH(function->positional, argument);
    }
}

// The name that methods of `callee` go by.
static jl_sym_t *method_name(const node_t *callee)
{
    while (callee->count > 0 && callee->kind != NODE_DOT) {
        bool is_type_of = callee->kind == NODE_CURLY && callee->count == 2 &&
                          node_is_name(callee->args[0], "Type");
        callee = callee->args[callee->kind == NODE_TYPED || is_type_of ? callee->count - 1 : 0];
    }
    if (node_is(callee, NODE_DOT, 2) && node_quoted_symbol(callee->args[1]))
        return callee->args[1]->name;
    if (callee->kind == NODE_CONSTANT && type_of(callee->value)->name->singleton_name)
        return type_of(callee->value)->name->singleton_name;
    return callee->kind == NODE_NAME || callee->kind == NODE_GLOBAL_REF ? callee->name
                                                                        : SYMBOL("#callable#");
}

// Gives the function that the methods are added to; `nothing` if their signatures say.
static node_t *read_signature(lower_t *lower, function_t *function, node_t *signature)
{
    for (; signature->kind != NODE_CALL; signature = signature->args[0]) {
        if (signature->kind == NODE_TYPED)
            function->return_type = signature->args[1];
        else
            nodes_append(lower, &function->typevars, signature->count - 1, signature->args + 1);
    }
    node_t *callee = signature->args[0], *extended = node_nothing(lower);
    argument_t *self = argument_new(lower, node_name(lower, SYMBOL("#self#"), NULL),
                                    node_new(lower, NODE_SELF_TYPE, 0));
    function->name = callee->kind == NODE_CLOSURE ? callee->closure->name : method_name(callee);
    if (callee->kind == NODE_TYPED || callee->kind == NODE_META) {
        argument_t *named = read_argument(lower, callee);
        self->type = named->type;
        self->nospecialize = named->nospecialize;
        self->pattern = named->pattern;
        if (!node_is_name(named->name, "#unused#"))
            self->name = named->name;
    } else if (callee->kind == NODE_CURLY) {
        self->type = CALL_CORE("apply_type", CORE("Type"), callee);
    } else if ((node_is_leaf(callee) && !node_is_name(callee, "ccall")) ||
               callee->kind == NODE_CLOSURE || node_is(callee, NODE_DOT, 2) ||
               callee->kind == NODE_CALL || callee->kind == NODE_WHERE) {
        extended = callee;
    } else {
        lower_error(lower, "invalid function name \"%s\"", node_text(lower, callee));
    }
    LIST_PUSH(function->positional, self);
    read_arguments(lower, function, signature);
    return extended;
}

// Flags

static void mark_nospecialize(lambda_t *lambda, int i)
{
    lambda->nospecialize |= (uint64_t)1 << (i < 63 ? i : 63);
}

static uint32_t flag_named(const jl_value_t *name)
{
    static const struct {
        const char *name;
        uint32_t flag;
    } flags[] = {{"inline", CODE_INLINE},
                 {"noinline", CODE_NOINLINE},
                 {"propagate_inbounds", CODE_PROPAGATE_INBOUNDS},
                 {"foldable", CODE_FOLDABLE}};
    for (size_t i = 0; is_symbol(name) && i < COUNT_OF(flags); i++) {
        if (strcmp(((const jl_sym_t *)name)->name, flags[i].name) == 0)
            return flags[i].flag;
    }
    return 0;
}

void desugar_apply_meta(lambda_t *lambda, const node_t *body)
{
    lower_check_depth();
    for (int i = 0; body->kind == NODE_BLOCK && i < body->count; i++)
        desugar_apply_meta(lambda, body->args[i]);
    if (body->kind != NODE_META || body->count == 0)
        return;
    if (body->args[0]->value != VALUE(SYMBOL("nospecialize"))) {
        for (int i = 0; i < body->count; i++)
            lambda->flags |= body->args[i]->count == 0 && body->args[i]->value
                                 ? flag_named(body->args[i]->value)
                                 : 0;
        return;
    }
    for (int i = 1; i < lambda->arguments.count; i++) {
        if (body->count == 1 || node_mentions(body, lambda->arguments.items[i]))
            mark_nospecialize(lambda, i);
    }
}

// `body` without its statement `Expr(:meta, flag)`; NULL if it has none.
static node_t *without_meta(lower_t *lower, const node_t *body, const jl_sym_t *flag)
{
    lower_check_depth();
    for (int i = 0; body->kind == NODE_BLOCK && i < body->count; i++) {
        node_t *statement = without_meta(lower, body->args[i], flag);
        if (!statement)
            continue;
        node_t *copy = node_copy(lower, body);
        copy->args[i] = statement;
        return copy;
    }
    return node_is(body, NODE_META, 1) && body->args[0]->name == flag ? node_nothing(lower) : NULL;
}

static node_t *first_line(node_t *body)
{
    lower_check_depth();
    for (int i = 0; body->kind == NODE_BLOCK && i < body->count; i++) {
        node_t *line = first_line(body->args[i]);
        if (line)
            return line;
    }
    return body->kind == NODE_LINE ? body : NULL;
}

// Methods

// The declarations among `typevars` that the types of `arguments` need.
static nodes_t needed_typevars(lower_t *lower, nodes_t typevars, arguments_t arguments)
{
    nodes_t sources = {0}, reversed = {0}, needed = {0};
    for (int i = 0; i < arguments.count; i++) {
        if (arguments.items[i]->type)
            LIST_PUSH(sources, arguments.items[i]->type);
    }
    for (int i = typevars.count - 1; i >= 0; i--) {
        if (node_mentions(NODE_FROM(LIST, sources),
                          desugar_typevar_name(lower, typevars.items[i]))) {
            LIST_PUSH(sources, typevars.items[i]);
            LIST_PUSH(reversed, typevars.items[i]);
        }
    }
    for (int i = reversed.count - 1; i >= 0; i--)
        LIST_PUSH(needed, reversed.items[i]);
    return needed;
}

static node_t *add_method(lower_t *lower, function_t *function, arguments_t arguments,
                          nodes_t typevars, node_t *body)
{
    lambda_t *lambda = lower_allocate(lower, sizeof *lambda);
    const line_node_t *place = (const line_node_t *)function->line->value;
    lambda->name = function->name;
    lambda->file = is_symbol(place->file) ? (jl_sym_t *)place->file : lower->file;
    lambda->line = (int32_t)place->line;
    nodes_t types = {0}, temporaries = {0};
    for (int i = 0; i < arguments.count; i++) {
        const argument_t *argument = arguments.items[i];
        LIST_PUSH(lambda->arguments, argument->name);
        LIST_PUSH(types, argument->type ? argument->type : CORE("Any"));
        if (argument == function->positional.items[0])
            lambda->self_index = i;
        if (argument->nospecialize)
            mark_nospecialize(lambda, i);
        if (argument->is_vararg)
            lambda->flags |= CODE_VARARG;
    }
    for (int i = 0; i < function->keywords.count; i++)
        LIST_PUSH(lambda->keywords, function->keywords.items[i]->name);
    if (function->other_keywords) {
        node_t *name = function->other_keywords->name;
        LIST_PUSH(lambda->keywords,
                  node_name(lower, symbol_format("%s...", name->name->name), NULL));
    }
    for (int i = 0; i < typevars.count; i++) {
        LIST_PUSH(lambda->statics, desugar_typevar_name(lower, typevars.items[i]));
        LIST_PUSH(temporaries, node_temporary(lower));
    }
    desugar_apply_meta(lambda, function->body);
    node_t *signature = NODE(SIGNATURE, NODE_FROM(LIST, types), NODE_FROM(LIST, temporaries));
    signature = NODE(SCOPE, desugar_with_typevars(lower, typevars, temporaries, signature));
    node_t *method = NODE(METHOD, signature, NODE(BLOCK, function->line, NODE(RETURN, body)),
                          node_nothing(lower));
    method->lambda = lambda;
    LIST_PUSH(function->methods, method);
    return method;
}

// A method that only passes its arguments on, and so is always worth inlining.
static void add_forwarder(lower_t *lower, function_t *function, arguments_t arguments, node_t *body)
{
    nodes_t typevars = needed_typevars(lower, function->typevars, arguments);
    lambda_t *lambda = add_method(lower, function, arguments, typevars, body)->lambda;
    lambda->flags = (lambda->flags & ~(uint32_t)(CODE_NOINLINE | CODE_FOLDABLE)) | CODE_INLINE;
}

static void append_arguments(lower_t *lower, arguments_t *list, arguments_t from, int count)
{
    for (int i = 0; i < count; i++)
        LIST_PUSH(*list, from.items[i]);
}

static nodes_t passed_on(lower_t *lower, arguments_t arguments)
{
    nodes_t call = {0};
    for (int i = 0; i < arguments.count; i++) {
        node_t *name = arguments.items[i]->name;
        LIST_PUSH(call, arguments.items[i]->is_vararg ? NODE(SPLAT, name) : name);
    }
    return call;
}

static argument_t *hidden_function(lower_t *lower, jl_sym_t *name)
{
    jl_value_t *function = function_new(lower->module, name, jl_function_type);
    return argument_new(lower, node_private_name(lower, "#function#"),
                        node_constant(lower, VALUE(type_of(function))));
}

static node_t *instance_of(lower_t *lower, const argument_t *hidden)
{
    return node_constant(lower, ((jl_datatype_t *)hidden->type->value)->instance);
}

// Generated functions

static bool is_generated_choice(const node_t *node)
{
    return node->kind == NODE_IF && node->count >= 2 && node->args[0]->kind == NODE_GENERATED;
}

// `node` with each `if @generated` replaced: by its other branch if `generated` is NULL, and else
// by the interpolation of a name, which is added there along with the branch that computes it.
static node_t *choose_branches(lower_t *lower, node_t *node, nodes_t *generated, bool *found)
{
    lower_check_depth();
    if (is_generated_choice(node)) {
        *found = true;
        if (!generated)
            return node->count == 3 ? node->args[2] : node_nothing(lower);
        node_t *name = node_name(lower, jl_gensym(), NULL);
        LIST_PUSH(*generated, NODE(ASSIGN, name, node->args[1]));
        return NODE(INTERPOLATE, name);
    }
    if (node->kind != NODE_BLOCK && node->kind != NODE_IF && node->kind != NODE_ELSEIF &&
        node->kind != NODE_RETURN && node->kind != NODE_LET && node->kind != NODE_LOCAL &&
        (node->kind != NODE_ASSIGN || node_is_signature(node->args[0])))
        return node;
    node_t *result = node;
    for (int i = 0; i < node->count; i++) {
        node_t *chosen = choose_branches(lower, node->args[i], generated, found);
        if (chosen != node->args[i] && result == node)
            result = node_copy(lower, node);
        result->args[i] = chosen;
    }
    return result;
}

// Defines the function that gives `body` for the types of `arguments`, and returns it.
static node_t *add_generator(lower_t *lower, function_t *function, arguments_t arguments,
                             node_t *body)
{
    argument_t *generator =
        hidden_function(lower, symbol_format("#%s#generator", function->name->name));
    arguments_t parameters = {0};
    nodes_t names = {0}, statements = {0};
    LIST_PUSH(parameters, generator);
    for (int i = 0; i < function->typevars.count; i++)
        LIST_PUSH(names, desugar_typevar_name(lower, function->typevars.items[i]));
    for (int i = 0; i < arguments.count; i++)
        LIST_PUSH(names, arguments.items[i]->name);
    for (int i = 0; i < names.count; i++) {
        LIST_PUSH(parameters, argument_new(lower, names.items[i], NULL));
        parameters.items[i + 1]->nospecialize = true;
    }
    bool found = false;
    node_t *template = choose_branches(lower, body, &statements, &found);
    expander_t expander = {.lower = lower, .recursive = true};
    node_t *quoted =
        expand_quote(&expander, lower_root(lower, hygiene_spell(lower, template, names)), NULL);
    lambda_t *lambda = add_method(lower, function, parameters, (nodes_t){0},
                                  nodes_finish(lower, &statements, quoted))
                           ->lambda;
    lambda->flags = 0;
    return instance_of(lower, generator);
}

static lambda_t *add_main_method(lower_t *lower, function_t *function, arguments_t arguments)
{
    node_t *generating = without_meta(lower, function->body, SYMBOL("generated"));
    bool is_generated = false;
    nodes_t statements = {0};
    for (int i = 0; i < arguments.count; i++) {
        argument_t *argument = arguments.items[i];
        if (!argument->pattern)
            continue;
        // Generated code finds its arguments by their spelling.
        if (node_is_name(argument->name, "#unused#"))
            argument->name->name = symbol_format("#unused#%d", i);
        LIST_PUSH(statements, NODE(LOCAL, NODE(ASSIGN, argument->pattern, argument->name)));
    }
    if (function->return_type)
        LIST_PUSH(statements, NODE(RETURN_TYPE, function->return_type));
    node_t *body = generating ? generating : function->body;
    if (generating) {
        // A `return` in it gives this part alone, not the statements before it.
        node_t *part = statements.count > 0
                           ? NODE(CALL, NODE(ARROW, node_new(lower, NODE_TUPLE, 0), body))
                           : body;
        body = NODE(IF, node_new(lower, NODE_GENERATED, 0), part, node_nothing(lower));
    }
    body = nodes_finish(lower, &statements, body);
    node_t *plain = choose_branches(lower, body, NULL, &is_generated);
    node_t *generator = is_generated ? add_generator(lower, function, arguments, body) : NULL;
    node_t *method = add_method(lower, function, arguments, function->typevars, plain);
    if (generator)
        method->args[2] = generator;
    if (generator && !generating)
        method->lambda->flags |= CODE_IS_FALLBACK;
    return method->lambda;
}

// Keywords

static node_t *keyword_default(lower_t *lower, const argument_t *keyword)
{
    if (keyword->initial)
        return keyword->initial;
    return CALL_CORE("throw",
                     CALL_CORE("UndefKeywordError", node_symbol(lower, keyword->name->name)));
}

// `body` where each keyword has its value; a default sees the keywords before it.
static node_t *with_keywords(lower_t *lower, const function_t *function, nodes_t values,
                             node_t *body)
{
    nodes_t bindings = {0};
    for (int i = 0; i < function->keywords.count; i++)
        LIST_PUSH(bindings, NODE(ASSIGN, function->keywords.items[i]->name, values.items[i]));
    if (function->other_keywords)
        LIST_PUSH(bindings,
                  NODE(ASSIGN, function->other_keywords->name, values.items[bindings.count]));
    return NODE(LET, NODE_FROM(BLOCK, bindings), body);
}

static node_t *given_keyword(lower_t *lower, const function_t *function, const argument_t *keyword,
                             node_t *named)
{
    nodes_t statements = {0};
    node_t *symbol = node_symbol(lower, keyword->name->name);
    node_t *value = nodes_save(lower, &statements, CALL_CORE("getfield", named, symbol));
    // A type with static parameters is left for dispatch on the hidden function to check.
    bool is_checked = keyword->type != NULL;
    for (int i = 0; is_checked && i < function->typevars.count; i++)
        is_checked =
            !node_mentions(keyword->type, desugar_typevar_name(lower, function->typevars.items[i]));
    if (is_checked) {
        node_t *type = nodes_save(lower, &statements, keyword->type);
        node_t *error = CALL_CORE("TypeError", node_symbol(lower, SYMBOL("keyword argument")),
                                  symbol, type, value);
        LIST_PUSH(statements, NODE(OR, CALL_CORE("isa", value, type), CALL_CORE("throw", error)));
    }
    return nodes_finish(lower, &statements, value);
}

static node_t *intrinsic(lower_t *lower, builtin_id_t id)
{
    return node_constant(lower, builtin_value(id));
}

// The body of the `kwcall` method, whose arguments are `sorter`.
static node_t *sort_keywords(lower_t *lower, const function_t *function, arguments_t sorter,
                             node_t *call)
{
    node_t *named = sorter.items[1]->name, *known = node_integer(lower, 0);
    nodes_t statements = {0}, values = {0}, symbols = {0};
    for (int i = 0; i < function->keywords.count; i++) {
        const argument_t *keyword = function->keywords.items[i];
        LIST_PUSH(symbols, node_symbol(lower, keyword->name->name));
        node_t *is_given =
            nodes_save(lower, &statements, CALL_CORE("isdefined", named, symbols.items[i]));
        LIST_PUSH(values, NODE(IF, is_given, given_keyword(lower, function, keyword, named),
                               keyword_default(lower, keyword)));
        known = NODE(CALL, intrinsic(lower, INTRINSIC_add_int), known,
                     NODE(IF, is_given, node_integer(lower, 1), node_integer(lower, 0)));
    }
    if (function->other_keywords) {
        node_t *type = CALL_CORE("apply_type", CORE("NamedTuple"), NODE_FROM(TUPLE, symbols));
        LIST_PUSH(
            values,
            CALL_BASE("pairs", symbols.count > 0 ? CALL_BASE("structdiff", named, type) : named));
    } else {
        nodes_t arguments = passed_on(lower, sorter);
        node_t *reject = node_call(lower, BASE("kwerr"), arguments.count - 1, arguments.items + 1);
        LIST_PUSH(statements,
                  NODE(OR, CALL_CORE("===", CALL_CORE("nfields", named), known), reject));
    }
    return nodes_finish(lower, &statements, with_keywords(lower, function, values, call));
}

// The methods that fill in default values. Each takes `prefix`, then some positional arguments.
static void add_optional_methods(lower_t *lower, function_t *function, arguments_t prefix)
{
    arguments_t all = function->positional;
    for (int given = 1; given < all.count; given++) {
        if (!all.items[given]->initial)
            continue;
        arguments_t arguments = {0};
        append_arguments(lower, &arguments, prefix, prefix.count);
        append_arguments(lower, &arguments, all, given);
        nodes_t call = passed_on(lower, arguments);
        // Defaults that need one another are filled in one call at a time.
        int end = given + 1;
        bool is_independent = true;
        for (; end < all.count && all.items[end]->initial; end++) {
            for (int earlier = given; earlier < end; earlier++)
                is_independent &= !node_mentions(all.items[end]->initial, all.items[earlier]->name);
        }
        for (int i = given; i < (is_independent ? end : given + 1); i++)
            LIST_PUSH(call, all.items[i]->initial);
        add_forwarder(lower, function, arguments, NODE_FROM(CALL, call));
    }
}

static void add_keyword_methods(lower_t *lower, function_t *function)
{
    jl_sym_t *name =
        symbol_format("#%s#%zu", function->name->name, lower_next_number(lower->module));
    arguments_t inner = {0}, sorter = {0};
    LIST_PUSH(inner, hidden_function(lower, name));
    append_arguments(lower, &inner, function->keywords, function->keywords.count);
    if (function->other_keywords)
        LIST_PUSH(inner, function->other_keywords);
    append_arguments(lower, &inner, function->positional, function->positional.count);
    add_main_method(lower, function, inner)->name = name;
    nodes_t call = passed_on(lower, inner), defaults = {0};
    call.items[0] = instance_of(lower, inner.items[0]);

    for (int i = 0; i < function->keywords.count; i++)
        LIST_PUSH(defaults, keyword_default(lower, function->keywords.items[i]));
    LIST_PUSH(defaults, CALL_BASE("pairs", NODE(TUPLE, node_new(lower, NODE_PARAMETERS, 0))));
    add_forwarder(lower, function, function->positional,
                  with_keywords(lower, function, defaults, NODE_FROM(CALL, call)));

    LIST_PUSH(sorter, argument_new(lower, node_private_name(lower, "#function#"),
                                   CALL_CORE("typeof", CORE("kwcall"))));
    LIST_PUSH(sorter,
              argument_new(lower, node_private_name(lower, "#unused#"), CORE("NamedTuple")));
    add_optional_methods(lower, function, sorter);
    append_arguments(lower, &sorter, function->positional, function->positional.count);
    add_forwarder(lower, function, sorter,
                  sort_keywords(lower, function, sorter, NODE_FROM(CALL, call)));
}

// Definitions

static node_t *declare_function(lower_t *lower, node_t *name)
{
    if (node_is(name, NODE_DOT, 2) && node_quoted_symbol(name->args[1]))
        return NODE(BLOCK, CALL_CORE("_generic_function", name->args[0], name->args[1]),
                    node_new(lower, NODE_LATESTWORLD, 0), name);
    if (name->kind != NODE_NAME && name->kind != NODE_GLOBAL_REF)
        lower_error(lower, "invalid function name \"%s\"", node_text(lower, name));
    return NODE(DEFINITION, name);
}

node_t *desugar_function(lower_t *lower, node_t *node)
{
    desugar_expect(lower, node, 1, 2);
    if (node->count == 1)
        return declare_function(lower, node->args[0]);
    if (!node_is_signature(node->args[0]))
        return desugar_arrow(lower, node);
    function_t function = {.body = node->args[1], .line = first_line(node->args[1])};
    if (!function.line)
        function.line = node_line_here(lower);
    node_t *extended = read_signature(lower, &function, node->args[0]);
    LIST_PUSH(function.methods, extended);
    if (function.keywords.count > 0 || function.other_keywords)
        add_keyword_methods(lower, &function);
    else
        add_main_method(lower, &function, function.positional);
    add_optional_methods(lower, &function, (arguments_t){0});
    return NODE_FROM(DEFINITION, function.methods);
}

// The signature that the parameters of an anonymous function stand for.
static node_t *anonymous_signature(lower_t *lower, node_t *parameters, node_t *callee,
                                   bool has_return_type)
{
    lower_check_depth();
    if ((parameters->kind == NODE_WHERE && parameters->count > 0) ||
        (has_return_type && node_is(parameters, NODE_TYPED, 2) &&
         parameters->args[0]->kind == NODE_TUPLE)) {
        node_t *copy = node_copy(lower, parameters);
        copy->args[0] = anonymous_signature(lower, parameters->args[0], callee, has_return_type);
        return copy;
    }
    if (parameters->kind == NODE_TUPLE)
        return node_call(lower, callee, parameters->count, parameters->args);
    if (parameters->kind != NODE_BLOCK)
        return NODE(CALL, callee, parameters);
    // `(x; k = 1)` reads as a block.
    nodes_t items = {0};
    for (int i = 0; i < parameters->count; i++) {
        if (parameters->args[i]->kind != NODE_LINE)
            LIST_PUSH(items, parameters->args[i]);
    }
    if (items.count > 2)
        lower_error(lower, "more than one semicolon in argument list");
    if (items.count == 2)
        items.items[1] = NODE(PARAMETERS, items.items[1]);
    return node_call(lower, callee, items.count, items.items);
}

node_t *desugar_arrow(lower_t *lower, node_t *node)
{
    desugar_expect(lower, node, 2, 2);
    node_t *callee = node_new(lower, NODE_CLOSURE, 0);
    callee->closure = lower_allocate(lower, sizeof *callee->closure);
    callee->closure->name = symbol_format("#%zu", lower_next_number(lower->module));
    return NODE(FUNCTION,
                anonymous_signature(lower, node->args[0], callee, node->kind == NODE_FUNCTION),
                node->args[1]);
}

node_t *desugar_macro(lower_t *lower, node_t *node)
{
    desugar_expect(lower, node, 1, 2);
    node_t *call = node->args[0];
    if (node->count == 2 && (call->kind != NODE_CALL || call->count == 0))
        lower_error(lower, "invalid macro definition");
    node_t *name = node->count == 2 ? call->args[0] : call;
    if (name->kind == NODE_NAME || name->kind == NODE_GLOBAL_REF) {
        jl_module_t *module = name->kind == NODE_GLOBAL_REF ? name->module
                              : name->layer                 ? name->layer->module
                                                            : lower->module;
        name = node_global(lower, module, symbol_format("@%s", name->name->name));
    } else if (node_is(name, NODE_DOT, 2) && node_quoted_symbol(name->args[1])) {
        name = NODE(DOT, name->args[0],
                    node_symbol(lower, symbol_format("@%s", name->args[1]->name->name)));
    } else {
        lower_error(lower, "invalid macro definition");
    }
    node_t *definition = NODE(FUNCTION, name);
    if (node->count == 2) {
        if (node_has_kind(call->args, call->count, NODE_PARAMETERS))
            lower_error(lower, "macros cannot accept keyword arguments");
        nodes_t signature = {0};
        LIST_PUSH(signature, name);
        LIST_PUSH(signature, NODE(TYPED, node_name(lower, SYMBOL("__source__"), node->layer),
                                  CORE("LineNumberNode")));
        LIST_PUSH(signature,
                  NODE(TYPED, node_name(lower, SYMBOL("__module__"), node->layer), CORE("Module")));
        nodes_append(lower, &signature, call->count - 1, call->args + 1);
        // A macro runs once for each use, so specializing it never pays.
        node_t *flag = NODE(META, node_constant(lower, VALUE(SYMBOL("nospecialize"))));
        definition = NODE(FUNCTION, NODE_FROM(CALL, signature), NODE(BLOCK, flag, node->args[1]));
    }
    node_t *result = NODE(TOPLEVEL_ONLY, definition);
    result->name = SYMBOL("macro");
    return result;
}
