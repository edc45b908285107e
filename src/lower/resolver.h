// The state of scope resolution, shared by scopes.c and scopes_definitions.c.
#pragma once
#include "lower/scopes.h"

// The signature being resolved. It is evaluated at the top level, wherever its method is written.
typedef struct {
    node_t *function;   // A temporary that holds the global function being extended, or NULL.
    closure_t *closure; // Or NULL.
    lambda_t *home;     // The function that the definition is written in.
    int depth;          // Scopes deeper than this belong to the signature itself.
    bool uses_locals;   // It reads a top-level local, and so cannot leave a loop.
} signature_t;

typedef struct {
    lower_t *lower;
    lambda_t *lambda;
    lambda_t *toplevel; // NULL in the code of a generated function.
    scope_t *scope, *root;
    signature_t *signature;
    node_t *region; // See label_t.
    // What must run before the outermost top-level loop or definition around this point, and
    // before the outermost definition. Both are NULL in straight top-level code.
    nodes_t *before_outermost, *before_definition;
    lambdas_t lambdas;
} resolver_t;

node_t *resolve(resolver_t *resolver, node_t *node);
void resolve_lambda(resolver_t *resolver, lambda_t *lambda, node_t *body);

// A NODE_VARIABLE or a NODE_GLOBAL_REF for a name that is assigned or declared.
node_t *resolve_target(resolver_t *resolver, node_t *name);

// Assigns the resolved `value` to the resolved `target`, converting if that has a declared type.
node_t *resolve_store(resolver_t *resolver, node_t *target, node_t *value);

node_t *resolve_definition(resolver_t *resolver, node_t *node);
node_t *resolver_temporary(resolver_t *resolver);

// Records that `lambda`, and each function between it and the owner, uses `variable`.
void resolver_capture(resolver_t *resolver, lambda_t *lambda, variable_t *variable);

// `node` after the `hoisted` statements and the change of world that they need.
node_t *resolver_after(resolver_t *resolver, nodes_t hoisted, node_t *node);

// scopes_declarations.c: adds to `resolver->scope` the variables that `body` declares or assigns.
void scope_declare_all(resolver_t *resolver, node_t *body);
variable_t *scope_declare(resolver_t *resolver, scope_t *scope, const node_t *name,
                          variable_kind_t kind);
variable_t *scope_find(const scope_t *scope, const node_t *name);   // In this scope alone.
variable_t *scope_lookup(const scope_t *scope, const node_t *name); // Or in one around it.
