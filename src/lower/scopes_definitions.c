// Scope resolution for method definitions, which decides whether they extend a global function or
// make a closure.
//
// Methods are only ever defined by top-level code. Those of a closure move out to before the
// top-level loop or definition that holds them, and what stays in their place makes an instance.
#include "lower/resolver.h"

static bool is_declared_name(const node_t *node)
{
    return node->kind == NODE_NAME || node->kind == NODE_GLOBAL_REF;
}

static node_t *resolve_method(resolver_t *resolver, node_t *method, signature_t *signature)
{
    lambda_t *home = resolver->lambda;
    signature_t *outer = resolver->signature;
    signature->home = home;
    signature->depth = resolver->scope->depth;
    resolver->lambda = resolver->toplevel;
    resolver->signature = signature;
    method->args[0] = resolve(resolver, method->args[0]);
    resolver->lambda = home;
    resolver->signature = outer;

    method->lambda->closure = signature->closure;
    resolve_lambda(resolver, method->lambda, method->args[1]);
    method->args[1] = node_nothing(resolver->lower); // From here on it belongs to the lambda.
    return method;
}

static node_t *define_closure(resolver_t *resolver, node_t *node, closure_t *closure)
{
    lower_t *lower = resolver->lower;
    if (!resolver->toplevel)
        jl_error("The function body AST defined by this @generated function is not pure. This "
                 "likely means it "
                 "contains a closure, a comprehension or a generator.");
    for (int i = 1; i < node->count; i++) {
        signature_t signature = {.closure = closure};
        node_t *method = resolve_method(resolver, node->args[i], &signature);
        LIST_PUSH(
            *(signature.uses_locals ? resolver->before_definition : resolver->before_outermost),
            method);
    }
    node_t *instance = node_new(lower, NODE_CLOSURE, 0);
    instance->closure = closure;
    return instance;
}

static node_t *define_local_function(resolver_t *resolver, node_t *node, node_t *target)
{
    lower_t *lower = resolver->lower;
    variable_t *variable = target->variable;
    if (variable->kind == VARIABLE_ARGUMENT)
        lower_error(lower, "cannot add method to function argument %s", variable->name->name);
    bool is_own = variable->owner == resolver->lambda;
    closure_t *closure = is_own ? variable->closure : NULL;
    if (!closure) {
        closure = lower_allocate(lower, sizeof *closure);
        closure->name = variable->name;
        variable->assignments++;
    }
    if (is_own) {
        variable->closure = closure;
        closure->variable = variable;
    }
    return resolve_store(resolver, target, define_closure(resolver, node, closure));
}

// `function` is a global's name, an expression for the function, or `nothing`.
static node_t *define_global_methods(resolver_t *resolver, node_t *node, node_t *function,
                                     bool is_name)
{
    lower_t *lower = resolver->lower;
    if (resolver->lambda != resolver->toplevel)
        lower_error(
            lower, "Global method definition needs to be placed at the top level, or use \"eval\"");
    nodes_t statements = {0};
    signature_t signature = {.function = resolver_temporary(resolver)};
    if (is_name)
        function = CALL_CORE("_generic_function", node_constant(lower, VALUE(function->module)),
                             node_symbol(lower, function->name));
    LIST_PUSH(statements, NODE(ASSIGN, signature.function, function));
    if (is_name && node->count > 1)
        LIST_PUSH(statements, node_new(lower, NODE_LATESTWORLD, 0));
    for (int i = 1; i < node->count; i++)
        LIST_PUSH(statements, resolve_method(resolver, node->args[i], &signature));
    return resolver_after(resolver, statements, is_name ? signature.function : node_nothing(lower));
}

static node_t *define(resolver_t *resolver, node_t *node)
{
    node_t *function = node->args[0];
    if (function->kind == NODE_CLOSURE)
        return define_closure(resolver, node, function->closure);
    if (!is_declared_name(function))
        return define_global_methods(resolver, node, resolve(resolver, function), false);
    node_t *target = resolve_target(resolver, function);
    if (target->kind == NODE_GLOBAL_REF)
        return define_global_methods(resolver, node, target, true);
    return define_local_function(resolver, node, target);
}

node_t *resolve_definition(resolver_t *resolver, node_t *node)
{
    if (resolver->before_definition)
        return define(resolver, node);
    nodes_t hoisted = {0}, *outermost = resolver->before_outermost;
    resolver->before_definition = &hoisted;
    resolver->before_outermost = outermost ? outermost : &hoisted;
    node = define(resolver, node);
    resolver->before_definition = NULL;
    resolver->before_outermost = outermost;
    return resolver_after(resolver, hoisted, node);
}
