// Desugaring of assignment in all its forms: destructuring, updating operators, and the `local`,
// `global` and `const` declarations.
//
// An assignment's value is its right side as it was, before any conversion.
#include "lower/desugar.h"

static bool is_variable(const node_t *node)
{
    return node->kind == NODE_NAME || node->kind == NODE_GLOBAL_REF || node->kind == NODE_VARIABLE;
}

void desugar_bound_names(lower_t *lower, node_t *target, nodes_t *names)
{
    lower_check_depth();
    switch (target->kind) {
    case NODE_NAME:
        if (!node_is_underscore(target))
            LIST_PUSH(*names, target);
        break;
    case NODE_TUPLE:
    case NODE_PARAMETERS:
        for (int i = 0; i < target->count; i++)
            desugar_bound_names(lower, target->args[i], names);
        break;
    case NODE_TYPED:
        if (target->count == 2)
            desugar_bound_names(lower, target->args[0], names);
        break;
    case NODE_SPLAT:
    case NODE_CALL:
    case NODE_CURLY:
    case NODE_WHERE:
        if (target->count > 0)
            desugar_bound_names(lower, target->args[0], names);
        break;
    default: break;
    }
}

void desugar_declare_locals(lower_t *lower, node_t *target, nodes_t *statements)
{
    nodes_t names = {0};
    desugar_bound_names(lower, target, &names);
    for (int i = 0; i < names.count; i++)
        LIST_PUSH(*statements, NODE(DECLARE_LOCAL, names.items[i]));
}

static node_t *declare_type(lower_t *lower, node_t *typed)
{
    node_t *declaration = NODE(DECLARE_TYPE, typed->args[0]);
    declaration->syntax = typed->args[1];
    return declaration;
}

// Destructuring

typedef struct {
    nodes_t statements;
    nodes_t stores; // Into fields and elements, which wait until the source has been read.
} unpacking_t;

static void bind(lower_t *lower, unpacking_t *unpacking, node_t *target, node_t *value)
{
    if (node_is_underscore(target))
        return;
    if (target->kind == NODE_REF || target->kind == NODE_DOT) {
        value = nodes_save(lower, &unpacking->statements, value);
        LIST_PUSH(unpacking->stores, NODE(ASSIGN, target, value));
    } else {
        LIST_PUSH(unpacking->statements, NODE(ASSIGN, target, value));
    }
}

static void unpack_by_iterating(lower_t *lower, unpacking_t *unpacking, int count,
                                node_t *const *targets, node_t *source)
{
    nodes_t *statements = &unpacking->statements;
    node_t *state = NULL;
    for (int i = 0; i < count; i++) {
        bool is_slurp = targets[i]->kind == NODE_SPLAT, is_last = i == count - 1;
        if (is_slurp && is_last && node_is_underscore(targets[i]->args[0]))
            return;
        nodes_t call = {0};
        LIST_PUSH(call, BASE(!is_slurp ? "indexed_iterate" : is_last ? "rest" : "split_rest"));
        LIST_PUSH(call, source);
        if (!is_slurp || !is_last)
            LIST_PUSH(call, node_integer(lower, is_slurp ? count - i - 1 : i + 1));
        if (state)
            LIST_PUSH(call, state);
        node_t *step = nodes_save(lower, statements, NODE_FROM(CALL, call));
        node_t *first = CALL_CORE("getfield", step, node_integer(lower, 1));
        node_t *second = CALL_CORE("getfield", step, node_integer(lower, 2));
        if (!is_slurp) {
            bind(lower, unpacking, targets[i], first);
            state = second;
            continue;
        }
        bind(lower, unpacking, targets[i]->args[0], is_last ? step : first);
        if (!is_last)
            unpack_by_iterating(lower, unpacking, count - i - 1, targets + i + 1,
                                nodes_save(lower, statements, second));
        return;
    }
}

static void unpack_properties(lower_t *lower, unpacking_t *unpacking, node_t *targets,
                              node_t *source)
{
    for (int i = 0; i < targets->count; i++) {
        node_t *target = targets->args[i];
        node_t *name = node_is(target, NODE_TYPED, 2) ? target->args[0] : target;
        if (name->kind != NODE_NAME)
            lower_error(lower, "invalid assignment location \"%s\"", node_text(lower, target));
        bind(lower, unpacking, target, NODE(DOT, source, node_symbol(lower, name->name)));
    }
}

static bool is_plain_tuple(const node_t *node)
{
    static const node_kind_t special[] = {NODE_SPLAT, NODE_PARAMETERS, NODE_ASSIGN, NODE_KEYWORD};
    for (size_t i = 0; i < sizeof special / sizeof *special; i++) {
        if (node_has_kind(node->args, node->count, special[i]))
            return false;
    }
    return node->kind == NODE_TUPLE;
}

static node_t *destructure(lower_t *lower, node_t *targets, node_t *source)
{
    int slurps = 0;
    for (int i = 0; i < targets->count; i++) {
        node_t *target = targets->args[i];
        if (target->kind == NODE_SPLAT) {
            desugar_expect(lower, target, 1, 1);
            slurps++;
        }
        if (target->kind == NODE_ASSIGN || target->kind == NODE_KEYWORD ||
            (target->kind == NODE_PARAMETERS && targets->count > 1))
            lower_error(lower, "invalid assignment location \"%s\"", node_text(lower, targets));
    }
    if (slurps > 1)
        lower_error(lower, "multiple \"...\" on lhs of assignment");

    unpacking_t unpacking = {0};
    if (is_plain_tuple(source) && is_plain_tuple(targets) && source->count == targets->count) {
        source = node_copy(lower, source);
        for (int i = 0; i < source->count; i++)
            source->args[i] = nodes_save(lower, &unpacking.statements, source->args[i]);
        for (int i = 0; i < source->count; i++)
            LIST_PUSH(unpacking.statements, NODE(ASSIGN, targets->args[i], source->args[i]));
        return nodes_finish(lower, &unpacking.statements, NODE(IF_USED, source));
    }
    source = nodes_save(lower, &unpacking.statements, source);
    if (targets->count == 1 && targets->args[0]->kind == NODE_PARAMETERS)
        unpack_properties(lower, &unpacking, targets->args[0], source);
    else
        unpack_by_iterating(lower, &unpacking, targets->count, targets->args, source);
    nodes_append(lower, &unpacking.statements, unpacking.stores.count, unpacking.stores.items);
    return nodes_finish(lower, &unpacking.statements, source);
}

// Assignment

static node_t *assign_element(lower_t *lower, node_t *target, node_t *value)
{
    nodes_t statements = {0}, call = {0};
    desugar_expect(lower, target, 1, INT32_MAX);
    target = node_copy(lower, target);
    // The right side runs before the indices, so `end` sees what it did to the array.
    if (target->args[0]->kind != NODE_NAME)
        target->args[0] = nodes_save(lower, &statements, target->args[0]);
    value = nodes_save(lower, &statements, value);
    node_t *ref = desugar_indices(lower, target, false, &statements);
    LIST_PUSH(call, ref->args[0]);
    LIST_PUSH(call, value);
    nodes_append(lower, &call, ref->count - 1, ref->args + 1);
    LIST_PUSH(statements, node_call(lower, BASE("setindex!"), call.count, call.items));
    return nodes_finish(lower, &statements, value);
}

static node_t *assign_property(lower_t *lower, node_t *target, node_t *value)
{
    nodes_t statements = {0};
    node_t *object = nodes_save(lower, &statements, target->args[0]);
    node_t *field = nodes_save(lower, &statements, target->args[1]);
    value = nodes_save(lower, &statements, value);
    node_t *callee = lower->module == jl_core_module ? CORE("setfield!") : BASE("setproperty!");
    LIST_PUSH(statements, NODE(CALL, callee, object, field, value));
    return nodes_finish(lower, &statements, value);
}

// `Name{T} = body` defines a constant `body where T`.
static node_t *alias_body(lower_t *lower, node_t *target, node_t *body)
{
    node_t *where = node_copy(lower, target);
    where->kind = NODE_WHERE;
    where->args[0] = body;
    return where;
}

node_t *desugar_assignment(lower_t *lower, node_t *node)
{
    desugar_expect(lower, node, 2, 2);
    node_t *target = node->args[0], *value = node->args[1];
    if (node_is_name(target, "ccall") || node_is_name(target, "cglobal"))
        lower_error(lower, "invalid assignment location \"%s\"", node_text(lower, target));
    if (node_is_underscore(target))
        return NODE(BLOCK, value);
    if (is_variable(target))
        return NULL;
    if (node_is_signature(target))
        return NODE(FUNCTION, target, value);
    if (target->kind == NODE_TUPLE)
        return destructure(lower, target, value);
    if (target->kind == NODE_REF)
        return assign_element(lower, target, value);
    if (node_is(target, NODE_DOT, 2) && target->args[1]->kind != NODE_TUPLE)
        return assign_property(lower, target, value);
    if (target->kind == NODE_CURLY && target->count > 0 && is_variable(target->args[0])) {
        node_t *definition = NODE(DEFINE_CONST, target->args[0], alias_body(lower, target, value));
        definition->value = jl_true; // Implicit: as a local it is an ordinary variable.
        return definition;
    }
    if (node_is(target, NODE_TYPED, 2)) {
        node_t *inner = target->args[0];
        if (node_is_underscore(inner) || !is_variable(inner))
            return NODE(ASSIGN, inner, NODE(TYPED, value, target->args[1]));
        return NODE(BLOCK, declare_type(lower, target), NODE(ASSIGN, inner, value));
    }
    lower_error(lower, "invalid assignment location \"%s\"", node_text(lower, target));
}

// Whether `node` is like `a.b.c`, which the language counts as having no effect.
static bool is_path(const node_t *node)
{
    while (node_is(node, NODE_DOT, 2) && node_quoted_symbol(node->args[1]))
        node = node->args[0];
    return is_variable(node);
}

// `target` in a form that can be both read and assigned without repeating an effect.
static node_t *reusable_target(lower_t *lower, node_t *target, nodes_t *setup)
{
    lower_check_depth();
    if (target->kind == NODE_REF)
        return desugar_indices(lower, target, true, setup);
    if (node_is(target, NODE_DOT, 2) && target->args[1]->kind != NODE_TUPLE) {
        node_t *object = target->args[0];
        object = is_path(object) ? object : nodes_save(lower, setup, object);
        return NODE(DOT, object, nodes_save(lower, setup, target->args[1]));
    }
    if (target->kind != NODE_TUPLE)
        return target;
    node_t *copy = node_copy(lower, target);
    for (int i = 0; i < copy->count; i++)
        copy->args[i] = reusable_target(lower, copy->args[i], setup);
    return copy;
}

node_t *desugar_update(lower_t *lower, node_t *node)
{
    desugar_expect(lower, node, 2, 2);
    const char *head = node->name->name;
    jl_sym_t *function = symbol_format("%.*s", (int)strlen(head) - 1, head);
    bool is_dotted = head[0] == '.';
    node_t *target = node->args[0], *type = NULL;
    if (node_is(target, NODE_TYPED, 2)) {
        type = target->args[1];
        target = target->args[0];
    }
    nodes_t setup = {0};
    target = reusable_target(lower, target, &setup);
    if (is_dotted && target->kind != NODE_REF && target->kind != NODE_DOT)
        target = nodes_save(lower, &setup, target);
    else if (node_is_signature(target))
        lower_error(lower, "invalid assignment location \"%s\"", node_text(lower, target));
    node_t *old = type ? NODE(TYPED, target, type) : target;
    node_t *value = NODE(CALL, node_name(lower, function, NULL), old, node->args[1]);
    return nodes_finish(lower, &setup,
                        is_dotted ? NODE(DOT_ASSIGN, target, value) : NODE(ASSIGN, target, value));
}

// Declarations

// `target` with each variable replaced by a temporary, from which `definitions` make it constant.
static node_t *constant_pattern(lower_t *lower, node_t *target, nodes_t *definitions)
{
    lower_check_depth();
    if (node_is_underscore(target))
        return target;
    if (target->kind == NODE_TUPLE || target->kind == NODE_SPLAT) {
        node_t *copy = node_copy(lower, target);
        for (int i = 0; i < copy->count; i++)
            copy->args[i] = constant_pattern(lower, copy->args[i], definitions);
        return copy;
    }
    node_t *temporary = node_temporary(lower);
    LIST_PUSH(*definitions, NODE(CONST, NODE(ASSIGN, target, temporary)));
    return temporary;
}

static node_t *define_constants(lower_t *lower, node_t *target, node_t *value)
{
    nodes_t statements = {0};
    if (is_variable(target))
        return node_is_underscore(target) ? NODE(BLOCK, value) : NODE(DEFINE_CONST, target, value);
    if (node_is_signature(target))
        return NODE(ASSIGN, target, value);
    if (target->kind == NODE_CURLY && target->count > 0)
        return define_constants(lower, target->args[0], alias_body(lower, target, value));
    if (node_is(target, NODE_TYPED, 2)) {
        value = nodes_save(lower, &statements, value);
        node_t *type = nodes_save(lower, &statements, target->args[1]);
        LIST_PUSH(statements,
                  define_constants(lower, target->args[0], desugar_convert(lower, type, value)));
        return nodes_finish(lower, &statements, value);
    }
    if (target->kind != NODE_TUPLE)
        lower_error(lower, "invalid assignment location \"%s\"", node_text(lower, target));
    value = nodes_save(lower, &statements, value);
    if (target->count == 1 && target->args[0]->kind == NODE_PARAMETERS) {
        nodes_t names = {0};
        desugar_bound_names(lower, target, &names);
        for (int i = 0; i < names.count; i++) {
            node_t *property = NODE(DOT, value, node_symbol(lower, names.items[i]->name));
            LIST_PUSH(statements, NODE(DEFINE_CONST, names.items[i], property));
        }
    } else {
        nodes_t definitions = {0};
        LIST_PUSH(statements, NODE(ASSIGN, constant_pattern(lower, target, &definitions), value));
        nodes_append(lower, &statements, definitions.count, definitions.items);
    }
    return nodes_finish(lower, &statements, value);
}

static node_t *desugar_const(lower_t *lower, node_t *node)
{
    desugar_expect(lower, node, 1, 2);
    node_t *inner = node->args[0];
    if (node->count == 2)
        return define_constants(lower, inner, node->args[1]);
    if (node_is(inner, NODE_GLOBAL, 1))
        return NODE(GLOBAL, NODE(CONST, inner->args[0]));
    if (inner->kind == NODE_LOCAL)
        lower_error(lower, "unsupported `const` declaration on local variable");
    if (!node_is(inner, NODE_ASSIGN, 2))
        lower_error(lower, "expected assignment after \"const\"");
    return define_constants(lower, inner->args[0], inner->args[1]);
}

// Adds what `local item` or `global item` stands for, and gives its value.
static node_t *declare(lower_t *lower, node_kind_t kind, node_t *item, nodes_t *statements)
{
    lower_check_depth();
    if (item->kind == NODE_TUPLE || item->kind == NODE_BLOCK) {
        for (int i = 0; i < item->count; i++)
            LIST_PUSH(*statements, declare(lower, kind, item->args[i], statements));
        return node_nothing(lower);
    }
    if (item->kind == NODE_LINE)
        return item;
    node_t *definition = node_is(item, NODE_CONST, 1) ? item->args[0] : item;
    bool has_value = definition->count > 0 &&
                     (definition->kind == NODE_ASSIGN || definition->kind == NODE_UPDATE ||
                      definition->kind == NODE_DOT_ASSIGN || definition->kind == NODE_FUNCTION);
    node_t *target = has_value ? definition->args[0] : item;
    node_t *bare = node_is(target, NODE_TYPED, 2) ? target->args[0] : target;
    if (!has_value && !is_variable(bare))
        lower_error(lower, "invalid syntax in \"%s\" declaration",
                    kind == NODE_DECLARE_LOCAL ? "local" : "global");
    nodes_t names = {0};
    desugar_bound_names(lower, target, &names);
    if (bare->kind == NODE_GLOBAL_REF && kind == NODE_DECLARE_GLOBAL)
        LIST_PUSH(names, bare);
    for (int i = 0; i < names.count; i++) {
        node_t *declaration = node_of(lower, kind, 1, &names.items[i]);
        declaration->value = has_value ? jl_true : NULL; // The definition makes the binding.
        LIST_PUSH(*statements, declaration);
    }
    if (has_value)
        return item;
    if (target != bare)
        LIST_PUSH(*statements, declare_type(lower, target));
    return node_nothing(lower);
}

node_t *desugar_declaration(lower_t *lower, node_t *node)
{
    if (node->kind == NODE_CONST)
        return desugar_const(lower, node);
    node_kind_t kind = node->kind == NODE_LOCAL ? NODE_DECLARE_LOCAL : NODE_DECLARE_GLOBAL;
    nodes_t statements = {0};
    for (int i = 0; i < node->count; i++)
        LIST_PUSH(statements, declare(lower, kind, node->args[i], &statements));
    return NODE_FROM(BLOCK, statements);
}
