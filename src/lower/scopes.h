// Variables, functions and closures: what scope resolution and flow analysis find out, and what
// bytecode emission reads.
#pragma once
#include "lower/tree.h"
#include "object/bytecode.h"
#include "support/hash.h"

typedef enum {
    VARIABLE_TEMPORARY, // Made by lowering; always assigned before it is read.
    VARIABLE_LOCAL,
    VARIABLE_ARGUMENT,
    VARIABLE_STATIC,
    VARIABLE_GLOBAL, // A scope's note that the name means the global `spelling`.
} variable_kind_t;

struct variable {
    variable_kind_t kind;
    jl_sym_t *name;
    layer_t *layer;
    jl_sym_t *spelling;
    lambda_t *owner;
    scope_t *scope;
    variable_t *namesake; // The next of its scope with this name, from another macro.
    node_t *type_syntax;  // Its declared type, not yet desugared; or NULL.
    closure_t *closure;   // If methods are defined under its name.
    int index;            // Among its owner's variables, or its static parameters.
    int assignments;      // Places that assign it; method definitions count as one.
    bool unhygienic;      // Escaped code sees it too, as with a keyword argument.
    bool captured, boxed;
    bool outlives_scope;   // A closure made before its scope begins holds its box.
    bool may_be_undefined; // Some use can find it so.

    // Flow analysis: positions in its owner's body.
    int declared_at, captured_at, assigned_at;
};

struct scope {
    scope_t *parent;
    variables_t variables;
    map_t by_name; // To the first variable of each name.
    int depth;
    bool is_soft; // It and all around it are top-level loops or `try` blocks.
};

struct label {
    node_t *name;
    node_t *region;  // The innermost `try` or `for` around it.
    nodes_t sources; // The region of each `@goto` that names it.
    bool is_defined;
    bool is_loop; // A later `@goto` names it.
    int position; // Flow analysis: where it stands.
    int target;   // Emission: its jump target, or 0 before it has one.
};

// A method's body, or a top-level statement.
struct lambda {
    jl_sym_t *name, *file;
    int32_t line;
    uint32_t flags; // CODE_*.
    uint64_t nospecialize;
    nodes_t arguments, statics; // Names.
    nodes_t keywords;           // Symbols, for reflection.
    int self_index;             // The argument that holds the function being defined.

    node_t *body;
    scope_t *scope;
    lambda_t *parent;
    closure_t *closure;    // The closure that it is a method of, or NULL.
    variables_t variables; // The arguments, then every local.
    variables_t captures;  // Variables of enclosing functions that it or its closures use.
    LOWER_LIST(label_t) labels;
    node_t *return_type; // A temporary that holds it, or NULL.
};

// The type of a closure has the static parameters that it captures, then one parameter for the
// type of each field that is not a Box.
struct closure {
    jl_sym_t *name;
    variable_t *variable; // The local function that it is, or NULL.
    variables_t captures;

    // Filled in when first needed, by closure_type.
    jl_value_t *type;
    variables_t statics, fields;
};

typedef LOWER_LIST(lambda_t) lambdas_t;

// Replaces each name in the desugared `lambda->body` by a variable or a global, and moves the
// methods of closures out to the top level. Gives every function found, `lambda` included.
lambdas_t scopes_resolve(lower_t *lower, lambda_t *lambda);

// Finds the reads that need a check, and the captured variables that need a box.
void flow_analyze(lower_t *lower, lambda_t *lambda);

// Whether the methods of `closure` find `variable` in their own first argument.
static inline bool closure_is_self(const closure_t *closure, const variable_t *variable)
{
    return closure && closure->variable == variable && variable->assignments == 1 &&
           !variable->boxed;
}

// Needs flow analysis of every function to be finished.
jl_value_t *closure_type(lower_t *lower, closure_t *closure);
bytecode_t *emit_lambda(lower_t *lower, lambda_t *lambda);

int variables_find(const variables_t *variables, const variable_t *variable); // Or -1.
