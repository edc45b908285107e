// Scope resolution: gives each name its variable or global, and makes declarations explicit.
//
// Afterwards no NODE_NAME is left, an assignment to a typed local converts, and each global that is
// assigned has been declared by top-level code outside any loop, so that loops stay in one world.
#include "lower/desugar.h"
#include "lower/resolver.h"
#include "object/module.h"

static bool is_toplevel(const resolver_t *resolver)
{
    return resolver->lambda == resolver->toplevel;
}

node_t *resolver_temporary(resolver_t *resolver)
{
    node_t *temporary = node_temporary(resolver->lower);
    temporary->variable->owner = resolver->lambda;
    temporary->variable->assignments = 1;
    return temporary;
}

// `node`, marked as assigning if any operand does.
static node_t *summarized(node_t *node)
{
    for (int i = 0; i < node->count; i++)
        node->assigns |= node->args[i]->assigns;
    return node;
}

node_t *resolver_after(resolver_t *resolver, nodes_t hoisted, node_t *node)
{
    lower_t *lower = resolver->lower;
    if (hoisted.count == 0)
        return node;
    LIST_PUSH(hoisted, node_new(lower, NODE_LATESTWORLD, 0));
    return summarized(nodes_finish(lower, &hoisted, node));
}

// Names

void resolver_capture(resolver_t *resolver, lambda_t *lambda, variable_t *variable)
{
    lower_t *lower = resolver->lower;
    for (; lambda != variable->owner; lambda = lambda->parent) {
        if (!lambda)
            lower_error(lower, "local variable %s cannot be used in closure declaration",
                        variable->name->name);
        if (variables_find(&lambda->captures, variable) >= 0)
            return;
        variable->captured = true;
        LIST_PUSH(lambda->captures, variable);
        if (lambda->closure && variables_find(&lambda->closure->captures, variable) < 0)
            LIST_PUSH(lambda->closure->captures, variable);
    }
}

static node_t *use_variable(resolver_t *resolver, variable_t *variable)
{
    lower_t *lower = resolver->lower;
    node_t *node = node_variable(lower, variable);
    signature_t *signature = resolver->signature;
    if (signature && signature->closure && variable->scope &&
        variable->scope->depth <= signature->depth) {
        if (variable->kind == VARIABLE_STATIC) {
            resolver_capture(resolver, signature->home, variable);
            if (variables_find(&signature->closure->captures, variable) < 0)
                LIST_PUSH(signature->closure->captures, variable);
            node->kind = NODE_INHERITED;
            return node;
        }
        signature->uses_locals = true;
    }
    resolver_capture(resolver, resolver->lambda, variable);
    return node;
}

node_t *resolve_target(resolver_t *resolver, node_t *name)
{
    lower_t *lower = resolver->lower;
    if (name->kind == NODE_VARIABLE) {
        if (!name->variable->owner)
            name->variable->owner = resolver->lambda;
        return use_variable(resolver, name->variable);
    }
    if (name->kind != NODE_NAME)
        return name;
    variable_t *variable = scope_lookup(resolver->scope, name);
    if (!variable)
        return node_global(lower, name->layer ? name->layer->module : lower->module, name->name);
    if (variable->kind == VARIABLE_GLOBAL)
        return node_global(lower, lower->module, variable->spelling);
    return use_variable(resolver, variable);
}

// The declared type of `variable`, to be evaluated here with the names that its declaration saw.
static node_t *declared_type(resolver_t *resolver, variable_t *variable)
{
    scope_t *scope = resolver->scope;
    node_t *syntax = variable->type_syntax;
    resolver->scope = variable->scope;
    variable->type_syntax = NULL; // In case it mentions the variable itself.
    node_t *type = resolve(resolver, desugar(resolver->lower, syntax));
    variable->type_syntax = syntax;
    resolver->scope = scope;
    return type;
}

static bool is_plain_type(const node_t *type)
{
    bool is_plain = node_is_leaf(type) || type->kind == NODE_CURLY || type->kind == NODE_DOT;
    for (int i = 0; is_plain && i < type->count; i++)
        is_plain = is_plain_type(type->args[i]);
    return is_plain;
}

static node_t *resolve_read(resolver_t *resolver, node_t *name)
{
    lower_t *lower = resolver->lower;
    if (node_is_underscore(name))
        lower_error(lower, "all-underscore identifiers are write-only and their values cannot be "
                           "used in expressions");
    node_t *node = resolve_target(resolver, name);
    if (node->kind == NODE_VARIABLE && node->variable->type_syntax &&
        is_plain_type(node->variable->type_syntax))
        return NODE(TYPED_READ, node, declared_type(resolver, node->variable));
    return node;
}

// Assignments and declarations

static node_t *declare_global(resolver_t *resolver, const node_t *global, node_t *how)
{
    lower_t *lower = resolver->lower;
    return summarized(CALL_CORE("_declare_global", node_constant(lower, VALUE(global->module)),
                                node_symbol(lower, global->name), how));
}

// `node`, with a global's `declaration` run at the top level first.
static node_t *after_declaration(resolver_t *resolver, node_t *declaration, node_t *node)
{
    lower_t *lower = resolver->lower;
    nodes_t hoisted = {0};
    if (resolver->toplevel)
        LIST_PUSH(*(resolver->before_outermost ? resolver->before_outermost : &hoisted),
                  declaration);
    return resolver_after(resolver, hoisted, node);
}

static node_t *assignment(lower_t *lower, node_t *target, node_t *value)
{
    node_t *node = summarized(NODE(ASSIGN, target, value));
    node->assigns |= target->kind == NODE_VARIABLE && target->variable->kind != VARIABLE_TEMPORARY;
    return node;
}

node_t *resolve_store(resolver_t *resolver, node_t *target, node_t *value)
{
    lower_t *lower = resolver->lower;
    variable_t *variable = target->kind == NODE_VARIABLE ? target->variable : NULL;
    if (variable) {
        variable->boxed |= variable->owner != resolver->lambda;
        if (!variable->type_syntax)
            return assignment(lower, target, value);
    }
    node_t *saved = resolver_temporary(resolver), *store = NULL;
    if (variable) {
        node_t *type = resolver_temporary(resolver);
        store = summarized(NODE(BLOCK, assignment(lower, type, declared_type(resolver, variable)),
                                assignment(lower, target, desugar_convert(lower, type, saved))));
    } else {
        // A function's assignment leaves the global free to be given a type later.
        node_t *declaration =
            declare_global(resolver, target, node_bool(lower, is_toplevel(resolver)));
        store = after_declaration(resolver, declaration, assignment(lower, target, saved));
    }
    return summarized(NODE(BLOCK, assignment(lower, saved, value), store, saved));
}

static node_t *resolve_assignment(resolver_t *resolver, node_t *name, node_t *value)
{
    node_t *target = resolve_target(resolver, name);
    if (target->kind == NODE_INHERITED)
        lower_error(resolver->lower, "invalid assignment location \"%s\"", name->name->name);
    if (target->kind == NODE_VARIABLE)
        target->variable->assignments++;
    return resolve_store(resolver, target, resolve(resolver, value));
}

static node_t *resolve_const(resolver_t *resolver, node_t *node)
{
    lower_t *lower = resolver->lower;
    node_t *target = resolve_target(resolver, node->args[0]);
    if (target->kind != NODE_GLOBAL_REF) {
        if (!node->value)
            lower_error(lower, "unsupported `const` declaration on local variable");
        return resolve_assignment(resolver, node->args[0], node->args[1]);
    }
    if (!is_toplevel(resolver))
        lower_error(lower, "`global const` declaration not allowed inside function");
    node_t *value = resolver_temporary(resolver);
    return summarized(NODE(BLOCK, assignment(lower, value, resolve(resolver, node->args[1])),
                           CALL_CORE("_declare_const", node_constant(lower, VALUE(target->module)),
                                     node_symbol(lower, target->name), value),
                           node_new(lower, NODE_LATESTWORLD, 0), value));
}

static node_t *resolve_type_declaration(resolver_t *resolver, node_t *node)
{
    lower_t *lower = resolver->lower;
    node_t *target = resolve_target(resolver, node->args[0]);
    if (target->kind != NODE_GLOBAL_REF)
        return node_nothing(lower);
    if (!is_toplevel(resolver))
        lower_error(lower, "type declaration for global \"%s\" not at top level",
                    target->name->name);
    node_t *declaration =
        declare_global(resolver, target, resolve(resolver, desugar(lower, node->syntax)));
    return summarized(NODE(BLOCK, declaration, node_new(lower, NODE_LATESTWORLD, 0)));
}

// A local's declared type holds throughout its scope, also for assignments written before it.
static void note_declared_types(resolver_t *resolver, const node_t *node)
{
    lower_check_depth();
    if (node->kind == NODE_SCOPE || node->kind == NODE_SOFT_SCOPE || node->kind == NODE_METHOD)
        return;
    for (int i = 0; i < node->count; i++)
        note_declared_types(resolver, node->args[i]);
    if (node->kind != NODE_DECLARE_TYPE || node->args[0]->kind != NODE_NAME)
        return;
    variable_t *variable = scope_lookup(resolver->scope, node->args[0]);
    if (!variable || variable->kind == VARIABLE_GLOBAL)
        return;
    if (variable->type_syntax && variable->scope == resolver->scope)
        lower_error(resolver->lower, "multiple type declarations for \"%s\"", variable->name->name);
    if (!variable->type_syntax)
        variable->type_syntax = node->syntax;
}

// Scopes and functions

static scope_t *enter_scope(resolver_t *resolver, bool is_soft)
{
    scope_t *scope = lower_allocate(resolver->lower, sizeof *scope);
    scope->parent = resolver->scope;
    scope->depth = scope->parent ? scope->parent->depth + 1 : 0;
    scope->is_soft = is_soft && (!scope->parent || scope->parent->is_soft);
    resolver->scope = scope;
    return scope;
}

static node_t *resolve_in_scope(resolver_t *resolver, node_t *body)
{
    scope_declare_all(resolver, body);
    note_declared_types(resolver, body);
    body = resolve(resolver, body);
    resolver->scope = resolver->scope->parent;
    return body;
}

static bool is_unhygienic(const lambda_t *lambda, const node_t *argument)
{
    for (int i = 0; i < lambda->keywords.count; i++) {
        if (node_same_name(lambda->keywords.items[i], argument))
            return true;
    }
    return node_is_name(argument, "__source__") || node_is_name(argument, "__module__");
}

static void declare_parameters(resolver_t *resolver, lambda_t *lambda)
{
    lower_t *lower = resolver->lower;
    for (int i = 0; i < lambda->arguments.count; i++) {
        node_t *name = lambda->arguments.items[i];
        const variable_t *old = scope_find(lambda->scope, name);
        if (old && old->layer == name->layer)
            lower_error(lower, "function argument name not unique: \"%s\"", name->name->name);
        scope_declare(resolver, lambda->scope, name, VARIABLE_ARGUMENT)->unhygienic =
            is_unhygienic(lambda, name);
    }
    for (int i = 0; i < lambda->statics.count; i++) {
        node_t *name = lambda->statics.items[i];
        const variable_t *old = scope_find(lambda->scope, name);
        if (old && old->kind == VARIABLE_ARGUMENT)
            lower_error(lower, "function argument and static parameter name not distinct: \"%s\"",
                        name->name->name);
        if (old && !node_is_underscore(name))
            lower_error(lower, "function static parameter names not unique");
        scope_declare(resolver, lambda->scope, name, VARIABLE_STATIC)->index = i;
    }
}

static bool is_within(const node_t *region, const node_t *outer)
{
    while (region && region != outer)
        region = region->syntax;
    return region == outer;
}

static void check_jumps(resolver_t *resolver, const lambda_t *lambda)
{
    for (int i = 0; i < lambda->labels.count; i++) {
        const label_t *label = lambda->labels.items[i];
        const char *name = label->name->name->name;
        if (!label->is_defined)
            lower_error(resolver->lower, "label \"%s\" referenced but not defined", name);
        for (int j = 0; j < label->sources.count; j++) {
            const node_t *region = label->sources.items[j];
            if (!is_within(region, label->region))
                lower_error(resolver->lower,
                            "cannot goto label \"%s\" inside try/catch block or for loop", name);
            for (; region != label->region; region = region->syntax) {
                if (region->kind == NODE_FINALLY)
                    lower_error(resolver->lower, "goto from a try/finally block is not permitted");
            }
        }
    }
}

void resolve_lambda(resolver_t *resolver, lambda_t *lambda, node_t *body)
{
    lower_t *lower = resolver->lower;
    lambda_t *outer = resolver->lambda;
    node_t *region = resolver->region;
    signature_t *signature = resolver->signature;
    lambda->parent = outer;
    resolver->lambda = lambda;
    resolver->region = NULL;
    resolver->signature = NULL;
    lambda->scope = enter_scope(resolver, is_toplevel(resolver));
    if (is_toplevel(resolver))
        resolver->root = lambda->scope;
    declare_parameters(resolver, lambda);
    lambda->body = resolve_in_scope(resolver, body);
    check_jumps(resolver, lambda);
    LIST_PUSH(resolver->lambdas, lambda);
    resolver->lambda = outer;
    resolver->region = region;
    resolver->signature = signature;
}

// Control flow

static node_t *resolve_operands(resolver_t *resolver, node_t *node)
{
    for (int i = 0; i < node->count; i++)
        node->args[i] = resolve(resolver, node->args[i]);
    return summarized(node);
}

// Each operand of `node` is a region that no `@goto` may enter. Regions link outwards by `syntax`.
static node_t *resolve_regions(resolver_t *resolver, node_t *node)
{
    node_t *outer = resolver->region;
    for (int i = 0; i < node->count; i++) {
        resolver->region = node_new(resolver->lower, i == 0 ? node->kind : NODE_BLOCK, 0);
        resolver->region->syntax = outer;
        node->args[i] = resolve(resolver, node->args[i]);
    }
    resolver->region = outer;
    return summarized(node);
}

static node_t *resolve_jump(resolver_t *resolver, node_t *node)
{
    lower_t *lower = resolver->lower;
    lambda_t *lambda = resolver->lambda;
    node_t *name = node->args[0];
    label_t *label = NULL;
    for (int i = 0; i < lambda->labels.count && !label; i++)
        label =
            node_same_name(lambda->labels.items[i]->name, name) ? lambda->labels.items[i] : NULL;
    if (!label) {
        label = lower_allocate(lower, sizeof *label);
        label->name = name;
        LIST_PUSH(lambda->labels, label);
    }
    if (node->kind == NODE_GOTO) {
        label->is_loop |= label->is_defined;
        LIST_PUSH(label->sources, resolver->region);
    } else if (label->is_defined) {
        lower_error(lower, "label \"%s\" defined multiple times", name->name->name);
    } else {
        label->is_defined = true;
        label->region = resolver->region;
    }
    node->label = label;
    node->count = 0;
    return node;
}

// The outermost top-level loop is preceded by the definitions that its body needs.
static node_t *resolve_breakable(resolver_t *resolver, node_t *node)
{
    if (!is_toplevel(resolver) || resolver->before_outermost)
        return resolve_operands(resolver, node);
    nodes_t hoisted = {0};
    resolver->before_outermost = &hoisted;
    node = resolve_operands(resolver, node);
    resolver->before_outermost = NULL;
    return resolver_after(resolver, hoisted, node);
}

static node_t *resolve_return(resolver_t *resolver, node_t *node)
{
    lower_t *lower = resolver->lower;
    resolve_operands(resolver, node);
    if (!resolver->lambda->return_type)
        return node;
    node_t *value = resolver_temporary(resolver);
    return summarized(
        NODE(BLOCK, assignment(lower, value, node->args[0]),
             NODE(RETURN, desugar_convert(lower, resolver->lambda->return_type, value))));
}

// Other forms

static node_t *collect_locals(resolver_t *resolver)
{
    lower_t *lower = resolver->lower;
    nodes_t statements = {0};
    node_t *table = nodes_save(lower, &statements,
                               NODE(CALL, NODE(CURLY, BASE("Dict"), CORE("Symbol"), CORE("Any"))));
    for (const scope_t *scope = resolver->scope; scope; scope = scope->parent) {
        for (int i = 0; i < scope->variables.count; i++) {
            const variable_t *variable = scope->variables.items[i];
            node_t *name = node_name(lower, variable->name, NULL);
            if (variable->kind == VARIABLE_GLOBAL || variable->name->name[0] == '#' ||
                scope_lookup(resolver->scope, name) != variable)
                continue;
            node_t *store = CALL_BASE("setindex!", table, name, node_symbol(lower, variable->name));
            LIST_PUSH(statements, NODE(AND, NODE(ISDEFINED, name), store));
        }
    }
    return resolve(resolver, desugar(lower, nodes_finish(lower, &statements, table)));
}

// `call`, followed by a change of world.
static node_t *then_latest_world(resolver_t *resolver, node_t *call)
{
    lower_t *lower = resolver->lower;
    node_t *value = resolver_temporary(resolver);
    return summarized(
        NODE(BLOCK, assignment(lower, value, call), node_new(lower, NODE_LATESTWORLD, 0), value));
}

// The module of Core or Base that `node` names by its own name, or NULL.
static jl_module_t *system_module(const node_t *node)
{
    if (node->kind != NODE_GLOBAL_REF)
        return NULL;
    resolution_t found = binding_resolve(module_binding(node->module, node->name), world_latest());
    if (found.kind != BINDING_CONSTANT || !is_module(found.restriction))
        return NULL;
    jl_module_t *module = (jl_module_t *)found.restriction;
    bool is_system = module == jl_core_module || module == jl_base_module ||
                     module->parent == jl_core_module || module->parent == jl_base_module;
    return is_system && module->name == node->name ? module : NULL;
}

static node_t *resolve_call(resolver_t *resolver, node_t *call)
{
    node_t *callee = call->args[0];
    bool may_define = node_is_name(callee, "include") || node_is_name(callee, "eval");
    resolve_operands(resolver, call);
    if (may_define && is_toplevel(resolver))
        return then_latest_world(resolver, call);
    // `Core.name` is a plain global: that is quicker, and works before `getproperty` exists.
    bool is_property = call->count == 3 && callee->kind == NODE_GLOBAL_REF &&
                       callee->module == jl_base_module && callee->name == SYMBOL("getproperty") &&
                       node_quoted_symbol(call->args[2]);
    jl_module_t *module = is_property ? system_module(call->args[1]) : NULL;
    return module ? node_global(resolver->lower, module, call->args[2]->name) : call;
}

static node_t *resolve_statement(resolver_t *resolver, node_t *node)
{
    lower_t *lower = resolver->lower;
    jl_sym_t *head = ((expr_t *)node->value)->head;
    if (!is_toplevel(resolver))
        lower_error(lower, "\"%s\" expression not at top level", head->name);
    return then_latest_world(resolver, CALL_CORE("eval", node_constant(lower, VALUE(lower->module)),
                                                 node_constant(lower, node->value)));
}

static bool is_local(const resolver_t *resolver, const node_t *name)
{
    const variable_t *variable =
        name->kind == NODE_NAME ? scope_lookup(resolver->scope, name) : NULL;
    return variable && variable->kind != VARIABLE_GLOBAL;
}

node_t *resolve(resolver_t *resolver, node_t *node)
{
    lower_check_depth();
    lower_t *lower = resolver->lower;
    switch (node->kind) {
    case NODE_NAME:
    case NODE_VARIABLE: return resolve_read(resolver, node);
    case NODE_LINE: lower_set_place(lower, node); return node;
    case NODE_STATEMENT: return resolve_statement(resolver, node);
    case NODE_CALL: return resolve_call(resolver, node);

    case NODE_ASSIGN: return resolve_assignment(resolver, node->args[0], node->args[1]);
    case NODE_DEFINE_CONST: return resolve_const(resolver, node);
    case NODE_DECLARE_TYPE: return resolve_type_declaration(resolver, node);
    case NODE_DECLARE_LOCAL:
    case NODE_TYPE_NAME: return node_nothing(lower);
    case NODE_DECLARE_GLOBAL:
        if (node->value || !is_toplevel(resolver))
            return node_nothing(lower);
        return after_declaration(resolver,
                                 declare_global(resolver, resolve_target(resolver, node->args[0]),
                                                node_bool(lower, false)),
                                 node_nothing(lower));
    case NODE_REQUIRE_LOCAL:
        if (!is_local(resolver, node->args[0]))
            lower_error(lower, "no outer local variable declaration exists for \"for outer\"");
        return node_nothing(lower);
    case NODE_ISLOCAL: return node_bool(lower, is_local(resolver, node->args[0]));
    case NODE_ISDEFINED: return NODE(ISDEFINED, resolve_target(resolver, node->args[0]));
    case NODE_LOCALS: return collect_locals(resolver);

    case NODE_SCOPE:
    case NODE_SOFT_SCOPE:
        node->scope = enter_scope(resolver, node->kind == NODE_SOFT_SCOPE);
        node->kind = NODE_SCOPE;
        node->args[0] = resolve_in_scope(resolver, node->args[0]);
        return summarized(node);
    case NODE_DEFINITION: return resolve_definition(resolver, node);
    case NODE_SELF_TYPE:
        return resolver->signature->closure ? node : NODE(TYPEOF, resolver->signature->function);
    case NODE_TOPLEVEL_ONLY:
        if (!is_toplevel(resolver) && node->name == SYMBOL("macro"))
            lower_error(lower, "macro definition not allowed inside a local scope");
        if (!is_toplevel(resolver))
            lower_error(lower, "\"%s\" expression not at top level", node->name->name);
        return resolve(resolver, node->args[0]);
    case NODE_LATESTWORLD:
    case NODE_LATESTWORLD_IF_TOPLEVEL:
        if (node->kind == NODE_LATESTWORLD && !is_toplevel(resolver))
            lower_error(lower, "World age increment not at top level");
        return is_toplevel(resolver) ? node_new(lower, NODE_LATESTWORLD, 0) : node_nothing(lower);

    case NODE_BREAK_BLOCK: return resolve_breakable(resolver, node);
    case NODE_LOOP:
        return node->args[1]->kind == NODE_CONSTANT ? resolve_operands(resolver, node)
                                                    : resolve_regions(resolver, node);
    case NODE_CATCH:
    case NODE_FINALLY: return resolve_regions(resolver, node);
    case NODE_LABEL:
    case NODE_GOTO: return resolve_jump(resolver, node);
    case NODE_RETURN: return resolve_return(resolver, node);
    case NODE_RETURN_TYPE: {
        node_t *type = resolve(resolver, node->args[0]);
        resolver->lambda->return_type = resolver_temporary(resolver);
        return assignment(lower, resolver->lambda->return_type, type);
    }
    default: return node->count > 0 ? resolve_operands(resolver, node) : node;
    }
}

lambdas_t scopes_resolve(lower_t *lower, lambda_t *lambda)
{
    resolver_t resolver = {.lower = lower,
                           .toplevel = lambda->flags & CODE_TOPLEVEL ? lambda : NULL};
    if (!resolver.toplevel)
        resolver.root = enter_scope(&resolver, false);
    resolve_lambda(&resolver, lambda, lambda->body);
    return resolver.lambdas;
}
