// Desugaring of type expressions, type definitions and their constructors.
#include "lower/desugar.h"

// Type expressions

static bool is_bounded_twice(const node_t *node, const char *relation)
{
    for (int i = 1; node_is(node, NODE_COMPARISON, 5) && i < 5; i += 2) {
        node_t *link = node->args[i];
        if ((link->kind != NODE_NAME && link->kind != NODE_GLOBAL_REF) ||
            strcmp(link->name->name, relation) != 0)
            return false;
    }
    return node_is(node, NODE_COMPARISON, 5);
}

node_t *desugar_typevar_name(lower_t *lower, node_t *declaration)
{
    node_t *name = declaration;
    if (node_is(declaration, NODE_SUBTYPE, 2) || node_is(declaration, NODE_SUPERTYPE, 2))
        name = declaration->args[0];
    else if (is_bounded_twice(declaration, "<:") || is_bounded_twice(declaration, ">:"))
        name = declaration->args[2];
    if (name->kind != NODE_NAME)
        lower_error(lower, "invalid variable expression in \"where\"");
    return name;
}

node_t *desugar_typevar(lower_t *lower, node_t *declaration)
{
    node_t *name = desugar_typevar_name(lower, declaration);
    node_t *below = node_constant(lower, jl_bottom_type), *above = CORE("Any");
    if (declaration->kind == NODE_SUBTYPE) {
        above = declaration->args[1];
    } else if (declaration->kind == NODE_SUPERTYPE) {
        below = declaration->args[1];
    } else if (declaration->kind == NODE_COMPARISON) {
        bool rises = is_bounded_twice(declaration, "<:");
        below = declaration->args[rises ? 0 : 4];
        above = declaration->args[rises ? 4 : 0];
    }
    return CALL_CORE("_typevar", node_symbol(lower, name->name), below, above);
}

static node_t *replace_name(lower_t *lower, node_t *node, const node_t *name, node_t *replacement)
{
    lower_check_depth();
    if (node->kind == NODE_NAME)
        return node->name == name->name ? replacement : node;
    if (node->count == 0)
        return node;
    node_t *copy = node_copy(lower, node);
    for (int i = 0; i < copy->count; i++)
        copy->args[i] = replace_name(lower, copy->args[i], name, replacement);
    return copy;
}

// `body` with the variable of `declaration` bound to a new TypeVar, which `*typevar` also holds.
static node_t *with_typevar(lower_t *lower, node_t *declaration, node_t *typevar, node_t *body)
{
    node_t *binding = NODE(ASSIGN, desugar_typevar_name(lower, declaration), typevar);
    return NODE(BLOCK, NODE(ASSIGN, typevar, desugar_typevar(lower, declaration)),
                NODE(SCOPE, NODE(BLOCK, NODE(LOCAL, binding), body)));
}

node_t *desugar_with_typevars(lower_t *lower, nodes_t declarations, nodes_t typevars, node_t *body)
{
    for (int i = declarations.count - 1; i >= 0; i--) {
        node_t *name = desugar_typevar_name(lower, declarations.items[i]);
        if (node_is_underscore(name)) // It holds nothing, yet a signature may mention it.
            body = replace_name(lower, body, name, typevars.items[i]);
        body = with_typevar(lower, declarations.items[i], typevars.items[i], body);
    }
    return body;
}

node_t *desugar_where(lower_t *lower, node_t *node)
{
    desugar_expect(lower, node, 1, INT32_MAX);
    node_t *body = node->args[0];
    for (int i = node->count - 1; i > 0; i--) {
        node_t *typevar = node_temporary(lower);
        body = with_typevar(lower, node->args[i], typevar, CALL_CORE("_unionall", typevar, body));
    }
    return body;
}

node_t *desugar_curly(lower_t *lower, node_t *node)
{
    desugar_expect(lower, node, 1, INT32_MAX);
    if (node_has_kind(node->args, node->count, NODE_PARAMETERS))
        lower_error(lower, "unexpected semicolon in \"%s\"", node_text(lower, node));
    if (node_has_kind(node->args, node->count, NODE_ASSIGN) ||
        node_has_kind(node->args, node->count, NODE_KEYWORD))
        lower_error(lower, "misplaced assignment statement in \"%s\"", node_text(lower, node));
    node_t *call = node_call(lower, CORE("apply_type"), node->count, node->args);
    nodes_t setup = {0}, typevars = {0};
    for (int i = 2; i < call->count; i++) {
        node_t *bound = call->args[i];
        if (!node_is(bound, NODE_SUBTYPE, 1) && !node_is(bound, NODE_SUPERTYPE, 1))
            continue;
        node_t *name =
            node_name(lower, symbol_format("#s%zu", lower_next_number(lower->module)), NULL);
        node_t *declaration = node_of(lower, bound->kind, 2, (node_t *[]){name, bound->args[0]});
        call->args[i] = nodes_save(lower, &setup, desugar_typevar(lower, declaration));
        LIST_PUSH(typevars, call->args[i]);
    }
    for (int i = typevars.count - 1; i >= 0; i--)
        call = CALL_CORE("_unionall", typevars.items[i], call);
    return nodes_finish(lower, &setup, call);
}

// Type definitions

typedef struct {
    node_t *name, *global, *super;
    nodes_t parameters;         // Their declarations.
    nodes_t fields;             // Each `name::type`, or a bare name if it takes anything.
    nodes_t flags, definitions; // FIELD_IS_* for each field; the rest of the body.
    int fewest_initialized;
} definition_t;

static definition_t read_header(lower_t *lower, node_t *header)
{
    definition_t type = {.super = CORE("Any")};
    if (node_is(header, NODE_SUBTYPE, 2)) {
        type.super = header->args[1];
        header = header->args[0];
    }
    if (header->kind == NODE_CURLY && header->count > 0) {
        nodes_append(lower, &type.parameters, header->count - 1, header->args + 1);
        header = header->args[0];
    }
    if (header->kind != NODE_NAME && header->kind != NODE_GLOBAL_REF)
        lower_error(lower, "invalid type signature");
    type.name = header->kind == NODE_NAME ? header : node_name(lower, header->name, NULL);
    type.global = node_global(lower, lower->module, header->name);
    for (int i = 0; i < type.parameters.count; i++) {
        node_t *name = desugar_typevar_name(lower, type.parameters.items[i]);
        for (int j = 0; j < i && !node_is_underscore(name); j++) {
            if (node_same_name(name, desugar_typevar_name(lower, type.parameters.items[j])))
                lower_error(lower, "function static parameter names not unique");
        }
    }
    return type;
}

static node_t *field_name(node_t *field)
{
    return node_is(field, NODE_TYPED, 2) ? field->args[0] : field;
}

static void read_body(lower_t *lower, definition_t *type, node_t *item, bool is_mutable)
{
    lower_check_depth();
    if (item->kind == NODE_BLOCK) {
        for (int i = 0; i < item->count; i++)
            read_body(lower, type, item->args[i], is_mutable);
        return;
    }
    int flags = 0;
    node_t *field = item;
    for (; node_is(field, NODE_CONST, 1) || node_is(field, NODE_ATOMIC, 1); field = field->args[0])
        flags |= field->kind == NODE_CONST ? FIELD_IS_CONST : FIELD_IS_ATOMIC;
    node_t *name = field_name(field);
    if (name->kind == NODE_NAME || name->kind == NODE_GLOBAL_REF) {
        for (int i = 0; i < type->fields.count; i++) {
            if (field_name(type->fields.items[i])->name == name->name)
                lower_error(lower, "duplicate field name: \"%s\" is not unique", name->name->name);
        }
        if (flags && !is_mutable)
            jl_errorf("invalid field attribute %s for immutable struct",
                      flags & FIELD_IS_CONST ? "const" : "atomic");
        LIST_PUSH(type->fields, field);
        LIST_PUSH(type->flags, node_integer(lower, flags));
    } else if (node_is(field, NODE_ASSIGN, 2) && field_name(field->args[0])->kind == NODE_NAME) {
        lower_error(lower, "\"%s\" inside type definition is reserved", node_text(lower, item));
    } else if (field->kind == NODE_TYPED) {
        lower_error(lower, "field name \"%s\" is not a symbol", node_text(lower, name));
    } else if (item->kind == NODE_LINE ||
               (item->count > 0 && item->kind != NODE_STRING && item->kind != NODE_META)) {
        LIST_PUSH(type->definitions, item);
    }
}

static node_t *construct(lower_t *lower, const definition_t *type, node_t *which, int count,
                         node_t *const *values)
{
    node_t *node = node_call(lower, which, count, values);
    node->kind = NODE_CONSTRUCT;
    node->syntax = NODE_FROM(LIST, type->fields);
    return node;
}

node_t *desugar_construct(lower_t *lower, node_t *node)
{
    nodes_t setup = {0}, values = {0};
    node_t *type = nodes_save(lower, &setup, node->args[0]);
    if (node_has_kind(node->args, node->count, NODE_SPLAT)) {
        node_t *tuple = node_call(lower, CORE("tuple"), node->count - 1, node->args + 1);
        return nodes_finish(lower, &setup,
                            NODE(SPLATNEW, type, CALL_BASE("convert_fields", type, tuple)));
    }
    if (node->count - 1 > node->syntax->count) {
        jl_sym_t *text =
            symbol_format("new: too many arguments (expected %d)", node->syntax->count);
        return CALL_CORE("throw", CALL_CORE("ArgumentError",
                                            node_constant(lower, jl_cstr_to_string(text->name))));
    }
    LIST_PUSH(values, type);
    for (int i = 1; i < node->count; i++)
        LIST_PUSH(values, nodes_save(lower, &setup, node->args[i]));
    for (int i = 1; i < node->count; i++) {
        if (node->syntax->args[i - 1]->kind != NODE_TYPED)
            continue;
        node_t *field_type =
            nodes_save(lower, &setup, CALL_CORE("fieldtype", type, node_integer(lower, i)));
        values.items[i] =
            nodes_save(lower, &setup, desugar_convert(lower, field_type, values.items[i]));
    }
    return nodes_finish(lower, &setup, NODE_FROM(NEW, values));
}

// The type that a call of `callee` makes, if that is `new`. `implied` serves for a bare `new`.
static node_t *type_made_by(lower_t *lower, definition_t *type, node_t *callee, node_t *implied)
{
    bool is_curly = callee->kind == NODE_CURLY && callee->count > 0;
    if (!node_is_name(is_curly ? callee->args[0] : callee, "new"))
        return NULL;
    if (!is_curly && (implied || type->parameters.count == 0))
        return implied ? implied : type->global;
    int given = is_curly ? callee->count - 1 : 0;
    if (given != type->parameters.count && !node_has_kind(callee->args, callee->count, NODE_SPLAT))
        lower_error(lower, "too %s type parameters specified in \"new{...}\"",
                    given < type->parameters.count ? "few" : "many");
    node_t *applied = node_copy(lower, callee);
    applied->args[0] = type->global;
    return applied;
}

static node_t *replace_new(lower_t *lower, definition_t *type, node_t *node, node_t *implied)
{
    lower_check_depth();
    if (node_is_leaf(node))
        return node;
    node = node_copy(lower, node);
    bool is_method = (node->kind == NODE_FUNCTION || node->kind == NODE_ASSIGN) &&
                     node->count == 2 && node_is_signature(node->args[0]);
    node_t *callee = is_method ? desugar_signature_call(node->args[0])->args[0] : NULL;
    node_t *family =
        callee && callee->kind == NODE_CURLY && callee->count > 0 ? callee->args[0] : callee;
    if (family && (family->kind == NODE_NAME || family->kind == NODE_GLOBAL_REF) &&
        family->name == type->name->name &&
        callee->count == type->parameters.count + (callee != family)) {
        // The constructor's own first argument is the type, so that it need not be looked up.
        node_t *self = node_temporary(lower);
        node->args[0] = replace_new(lower, type, node->args[0], callee);
        node_t *body = replace_new(lower, type, node->args[1], self);
        node->args[1] =
            NODE(BLOCK, NODE(ASSIGN, self, node_name(lower, SYMBOL("#self#"), NULL)), body);
        return node;
    }
    for (int i = 0; i < node->count; i++)
        node->args[i] = replace_new(lower, type, node->args[i], implied);
    node_t *made = node->kind == NODE_CALL && node->count > 0
                       ? type_made_by(lower, type, node->args[0], implied)
                       : NULL;
    if (!made)
        return node;
    if (node_has_kind(node->args, node->count, NODE_KEYWORD) ||
        node_has_kind(node->args, node->count, NODE_PARAMETERS))
        lower_error(lower, "\"new\" does not accept keyword arguments");
    if (!node_has_kind(node->args, node->count, NODE_SPLAT) &&
        node->count - 1 < type->fewest_initialized)
        type->fewest_initialized = node->count - 1;
    return construct(lower, type, made, node->count - 1, node->args + 1);
}

// Whether the types of the fields determine every parameter.
static bool has_inferable_parameters(lower_t *lower, const definition_t *type)
{
    nodes_t sources = {0};
    for (int i = 0; i < type->fields.count; i++) {
        if (type->fields.items[i]->kind == NODE_TYPED)
            LIST_PUSH(sources, type->fields.items[i]->args[1]);
    }
    for (int i = type->parameters.count - 1; i >= 0; i--) {
        if (!node_mentions(NODE_FROM(LIST, sources),
                           desugar_typevar_name(lower, type->parameters.items[i])))
            return false;
        LIST_PUSH(sources, type->parameters.items[i]);
    }
    return true;
}

static node_t *constructor(lower_t *lower, const definition_t *type, node_t *callee,
                           nodes_t arguments, node_t *body)
{
    node_t *signature = node_call(lower, callee, arguments.count, arguments.items);
    node_t *where = node_call(lower, signature, type->parameters.count, type->parameters.items);
    where->kind = NODE_WHERE;
    return NODE(FUNCTION, where, NODE(BLOCK, node_line_here(lower), body));
}

// One constructor converts its arguments, and another takes those that need no conversion.
static node_t *default_constructors(lower_t *lower, const definition_t *type)
{
    nodes_t names = {0}, typed = {0}, applied = {0}, result = {0};
    for (int i = 0; i < type->fields.count; i++) {
        node_t *field = type->fields.items[i], *name = field_name(field);
        name = node_private_name(lower, node_is_underscore(name) ? "#field#" : name->name->name);
        LIST_PUSH(names, name);
        LIST_PUSH(typed, field->kind == NODE_TYPED ? NODE(TYPED, name, field->args[1]) : name);
    }
    LIST_PUSH(applied, type->global);
    bool has_unnamed = false;
    for (int i = 0; i < type->parameters.count; i++) {
        LIST_PUSH(applied, desugar_typevar_name(lower, type->parameters.items[i]));
        has_unnamed |= node_is_underscore(applied.items[i + 1]);
    }
    node_t *self = node_name(lower, SYMBOL("#self#"), NULL);
    node_t *which = type->parameters.count > 0 ? NODE_FROM(CURLY, applied) : type->global;
    if (has_unnamed)
        lower_error(lower, "a type with an unnamed parameter needs an inner constructor");
    LIST_PUSH(result, constructor(lower, type, which, names,
                                  construct(lower, type, self, names.count, names.items)));
    if (node_has_kind(typed.items, typed.count, NODE_TYPED) &&
        has_inferable_parameters(lower, type)) {
        node_t *body =
            node_call(lower, type->parameters.count > 0 ? which : self, names.count, names.items);
        body->kind = NODE_NEW;
        LIST_PUSH(result, constructor(lower, type, type->global, typed, body));
    }
    return NODE_FROM(BLOCK, result);
}

static node_t *constructors(lower_t *lower, definition_t *type)
{
    type->fewest_initialized = type->fields.count;
    bool has_own = false;
    for (int i = 0; i < type->definitions.count; i++)
        has_own |= type->definitions.items[i]->kind != NODE_LINE;
    node_t *body = has_own ? replace_new(lower, type, NODE_FROM(BLOCK, type->definitions), NULL)
                           : default_constructors(lower, type);
    node_t *global = NODE(DECLARE_GLOBAL, type->name);
    global->value = jl_true;
    return NODE(SCOPE, NODE(BLOCK, global, body));
}

static node_t *svec_of(lower_t *lower, nodes_t items)
{
    return node_call(lower, CORE("svec"), items.count, items.items);
}

node_t *desugar_type_definition(lower_t *lower, node_t *node)
{
    int count = node->kind == NODE_STRUCT ? 3 : node->kind == NODE_PRIMITIVE ? 2 : 1;
    desugar_expect(lower, node, count, count);
    definition_t type = read_header(lower, node->args[node->kind == NODE_STRUCT]);
    nodes_t typevars = {0}, field_names = {0}, field_types = {0};
    for (int i = 0; i < type.parameters.count; i++)
        LIST_PUSH(typevars, node_temporary(lower));
    node_t *module = node_constant(lower, VALUE(lower->module)),
           *name = node_symbol(lower, type.name->name);
    node_t *parameters = svec_of(lower, typevars), *methods = node_nothing(lower), *create = NULL;
    if (node->kind == NODE_STRUCT) {
        read_body(lower, &type, node->args[2], node->args[0]->value == jl_true);
        methods = constructors(lower, &type);
        for (int i = 0; i < type.fields.count; i++) {
            node_t *field = type.fields.items[i];
            LIST_PUSH(field_names, node_symbol(lower, field_name(field)->name));
            LIST_PUSH(field_types, field->kind == NODE_TYPED ? field->args[1] : CORE("Any"));
        }
        create = CALL_CORE("_structtype", module, name, parameters, svec_of(lower, field_names),
                           svec_of(lower, type.flags), node->args[0],
                           node_integer(lower, type.fewest_initialized));
    } else if (node->kind == NODE_PRIMITIVE) {
        create = CALL_CORE("_primitivetype", module, name, parameters, node->args[1]);
    } else {
        create = CALL_CORE("_abstracttype", module, name, parameters);
    }
    // Until the type is finished, its name is a local that holds the unfinished type.
    node_t *wrapper = node_temporary(lower);
    node_t *define = NODE(BLOCK, NODE(ASSIGN, wrapper, create), NODE(ASSIGN, type.name, wrapper),
                          CALL_CORE("_setsuper", wrapper, type.super),
                          CALL_CORE("_typebody", wrapper, svec_of(lower, field_types)),
                          CALL_CORE("_declare_type", wrapper));
    define = NODE(SCOPE, NODE(BLOCK, NODE(DECLARE_LOCAL, type.name),
                              desugar_with_typevars(lower, type.parameters, typevars, define)));
    node_t *whole = NODE(TOPLEVEL_ONLY,
                         NODE(BLOCK, NODE(TYPE_NAME, type.name), define,
                              node_new(lower, NODE_LATESTWORLD, 0), methods, node_nothing(lower)));
    whole->name = node_head(node);
    return whole;
}
