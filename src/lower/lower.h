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

// Expands and lowers a top-level statement. The result is CODE_TOPLEVEL bytecode, or else a
// `module`, `toplevel`, `using`, `import`, `export` or `public` expression, which the evaluator
// itself handles; where one of those is nested, the code passes it to the builtin `eval`.
jl_value_t *lower_toplevel(const lower_context_t *context, jl_value_t *expression);

// Runs the generator of a generated function in its defining world, and lowers what it returns.
bytecode_t *lower_generated(specialization_t *specialization);

void bytecode_print(FILE *file, const bytecode_t *code);

// Called by lowered code and by Base, through `ccall`.

// A copy of `code` whose first constants are `values`: the top-level locals that a method captures.
bytecode_t *lower_bind_captures(const bytecode_t *code, const jl_svec_t *values);

// Adds svec(owner, name, text, signature, line) to the docstrings that `module` holds.
void lower_record_doc(jl_module_t *module, jl_value_t *record);

// Expands macros and spells hygiene out. It does not look inside `module` or `toplevel`.
jl_value_t *lower_macroexpand(jl_module_t *module, jl_value_t *expression, bool recursive);
jl_value_t *lower_in_module(jl_module_t *module, jl_value_t *expression);
jl_value_t *bytecode_text(const bytecode_t *code); // What bytecode_print writes, as a String.

// syntax_parse's result as an svec, with `nothing` for NULL.
jl_value_t *lower_parse(const string_t *text, size_t offset, jl_sym_t *file, int32_t line,
                        int32_t rule);
