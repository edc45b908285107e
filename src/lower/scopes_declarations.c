// Which variables a scope has: those it declares, and those it assigns that no scope around it has.
#include "lower/resolver.h"
#include "object/module.h"
#include "support/options.h"
#include <stdio.h>

static bool is_named_by(const variable_t *variable, const node_t *name)
{
    if (variable->name != name->name)
        return false;
    for (const layer_t *layer = variable->layer; variable->unhygienic && layer;
         layer = layer->parent) {
        if (layer->parent == name->layer)
            return true;
    }
    return variable->layer == name->layer;
}

variable_t *scope_find(const scope_t *scope, const node_t *name)
{
    variable_t *variable = map_get(&scope->by_name, name->name);
    while (variable && !is_named_by(variable, name))
        variable = variable->namesake;
    return variable;
}

variable_t *scope_lookup(const scope_t *scope, const node_t *name)
{
    for (; scope; scope = scope->parent) {
        variable_t *variable = scope_find(scope, name);
        if (variable)
            return variable;
    }
    return NULL;
}

variable_t *scope_declare(resolver_t *resolver, scope_t *scope, const node_t *name,
                          variable_kind_t kind)
{
    lower_t *lower = resolver->lower;
    variable_t *variable = lower_allocate(lower, sizeof *variable);
    *variable = (variable_t){.kind = kind,
                             .name = name->name,
                             .layer = name->layer,
                             .spelling = name->name,
                             .owner = resolver->lambda,
                             .scope = scope};
    LIST_PUSH(scope->variables, variable);
    variable_t **last = (variable_t **)map_slot(&lower->arena, &scope->by_name, name->name);
    while (*last)
        last = &(*last)->namesake;
    *last = variable;
    if (kind == VARIABLE_LOCAL || kind == VARIABLE_ARGUMENT) {
        variable->index = resolver->lambda->variables.count;
        LIST_PUSH(resolver->lambda->variables, variable);
    }
    return variable;
}

static void declare_explicitly(resolver_t *resolver, const node_t *name, variable_kind_t kind)
{
    lower_t *lower = resolver->lower;
    const variable_t *old = scope_find(resolver->scope, name);
    if (!old)
        scope_declare(resolver, resolver->scope, name, kind);
    else if (old->kind == VARIABLE_ARGUMENT && kind == VARIABLE_LOCAL)
        lower_error(lower, "local variable name \"%s\" conflicts with an argument",
                    name->name->name);
    else if (old->kind == VARIABLE_STATIC)
        lower_error(lower, "local variable name \"%s\" conflicts with a static parameter",
                    name->name->name);
    else if (old->kind == VARIABLE_ARGUMENT)
        lower_error(lower, "misplaced \"global\" declaration");
    else if (old->kind != kind)
        lower_error(lower, "variable \"%s\" declared both local and global", name->name->name);
}

static void scan(resolver_t *resolver, node_t *node, nodes_t *assigned)
{
    lower_check_depth();
    lower_t *lower = resolver->lower;
    if (node->count == 0)
        return;
    node_t *name = node->args[0]->kind == NODE_NAME ? node->args[0] : NULL;
    switch (node->kind) {
    case NODE_SCOPE:
    case NODE_SOFT_SCOPE:
    case NODE_METHOD: return;
    case NODE_DECLARE_LOCAL:
    case NODE_DECLARE_GLOBAL:
        if (name)
            declare_explicitly(resolver, name,
                               node->kind == NODE_DECLARE_LOCAL ? VARIABLE_LOCAL : VARIABLE_GLOBAL);
        return;
    case NODE_TYPE_NAME:
        declare_explicitly(resolver, name, VARIABLE_GLOBAL);
        if (!scope_find(resolver->root, name))
            scope_declare(resolver, resolver->root, name, VARIABLE_GLOBAL);
        return;
    case NODE_ASSIGN:
    case NODE_DEFINE_CONST:
    case NODE_DECLARE_TYPE:
    case NODE_DEFINITION:
        if (name)
            LIST_PUSH(*assigned, name);
        break;
    default: break;
    }
    for (int i = 0; i < node->count; i++)
        scan(resolver, node->args[i], assigned);
}

static bool is_global_variable(const lower_t *lower, const node_t *name)
{
    binding_t *binding = name->layer ? NULL : module_find_binding(lower->module, name->name);
    if (!binding)
        return false;
    resolution_t resolution = binding_resolve(binding, world_latest());
    return resolution.owner == binding && resolution.kind != BINDING_CONSTANT &&
           binding_value(binding, world_latest());
}

static void warn_of_soft_scope(const lower_t *lower, const char *name)
{
    (void)fprintf(
        stderr,
        "┌ Warning: Assignment to `%s` in soft scope is ambiguous because a global variable by the "
        "same "
        "name exists: `%s` will be treated as a new local. Disambiguate by using `local %s` to "
        "suppress "
        "this warning or `global %s` to assign to the existing global variable.\n└ @ %s:%d\n",
        name, name, name, name, lower->file->name, lower->line);
}

static void declare_by_assignment(resolver_t *resolver, const node_t *name)
{
    lower_t *lower = resolver->lower;
    scope_t *scope = resolver->scope;
    const variable_t *outer = scope_lookup(scope, name);
    if (scope == resolver->root) {
        if (!outer)
            scope_declare(resolver, scope, name, VARIABLE_GLOBAL)->spelling =
                layer_rename(name->layer, name->name);
        return;
    }
    if (outer && outer->kind == VARIABLE_STATIC && outer->owner == resolver->lambda)
        lower_error(lower, "local variable name \"%s\" conflicts with a static parameter",
                    name->name->name);
    bool is_toplevel_global =
        outer && outer->kind == VARIABLE_GLOBAL && outer->scope == resolver->root;
    if (outer && outer->kind != VARIABLE_STATIC && !is_toplevel_global)
        return;
    if (scope->is_soft && (is_toplevel_global || is_global_variable(lower, name))) {
        // A macro's own global can mean nothing else, so it is never ambiguous.
        if (lower->soft_scope || name->layer)
            return;
        if (!options.no_scope_warnings)
            warn_of_soft_scope(lower, name->name->name);
    }
    scope_declare(resolver, scope, name, VARIABLE_LOCAL);
}

void scope_declare_all(resolver_t *resolver, node_t *body)
{
    nodes_t assigned = {0};
    scan(resolver, body, &assigned);
    for (int i = 0; i < assigned.count; i++)
        declare_by_assignment(resolver, assigned.items[i]);
}
