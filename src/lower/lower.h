// Lowering: from Expr trees to bytecode. Macros and generators are Julia code, so these functions
// reach safepoints. Invalid syntax throws ErrorException("syntax: ...").
#pragma once
#include "object/bytecode.h"
#include <stdio.h>

typedef struct {
    jl_module_t *module;
    jl_sym_t *file;
    int32_t line;
    bool soft_scope; // As in the REPL: a top-level loop assigns to existing globals.
} lower_context_t;

// Binds the macros that the expander implements itself. After builtins_bootstrap.
void lower_bootstrap(void);

// Expands macros, in the latest world, and resolves hygiene. It does not look inside
// Expr(:module) or Expr(:toplevel), whose statements are expanded as each is evaluated.
jl_value_t *lower_expand(const lower_context_t *context, jl_value_t *expression, bool recursive);

// Lowers an expanded top-level statement to CODE_TOPLEVEL bytecode. The evaluator itself handles
// `module`, `toplevel`, `using`, `import`, `export` and `public` (names in them may be symbols or
// GlobalRefs); where one is nested, the code passes it to the builtin `eval`.
bytecode_t *lower_toplevel(const lower_context_t *context, jl_value_t *expanded);

// Runs the generator of a generated function in its defining world, and lowers what it returns.
bytecode_t *lower_generated(specialization_t *specialization);

void bytecode_print(FILE *file, const bytecode_t *code);
