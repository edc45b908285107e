// What the rest of Joule asks of the compiler: inferred types and optimized IR.
//
// Every function here runs on the calling task, may run Julia code (generators, folded calls) and
// so may collect, and does not throw. The compiler roots all that its results mention. Results
// are cached and stay in memory, so a returned function may be read at any later time.
#ifndef JOULE_COMPILER_COMPILER_H
#define JOULE_COMPILER_COMPILER_H

#include "compiler/ir.h"

typedef struct {
    bool verify;    // Check the IR after each pass.
    bool dump;      // Print each finished function to stderr.
    bool speculate; // Guard on the types that the interpreter saw.
} compiler_options_t;

extern compiler_options_t compiler_options;

// Installs the hook behind Core.return_type.
void compiler_initialize(void);

// The inferred result of a specialization, which fixes its calling convention. It reads no
// profile, and gives the same answer every time for one world. IR_INVOKE's own type may be
// narrower than this, when constant arguments told more.
jl_value_t *compiler_result_type(jl_value_t *specialization, size_t world);

// The optimized IR of a specialization, or NULL when it has no code (its generator throws).
// It is right for the worlds min_world to max_world. When max_world is SIZE_MAX, a later
// definition may lower it, along with the max_world of compiler_code_instance.
const ir_function_t *compiler_optimize(jl_value_t *specialization, size_t world);

// The code instance that holds the inferred result and world range of a specialization.
jl_value_t *compiler_code_instance(jl_value_t *specialization, size_t world);

// A hot loop in an interpreted frame.
typedef struct {
    jl_value_t *bytecode;
    jl_value_t *specialization;    // NULL in top-level code.
    jl_value_t *static_parameters; // The frame's SimpleVector, or NULL.
    uint32_t header;               // The place of the loop-header instruction.
    jl_value_t **registers;        // The frame's registers; NULL where undefined.
    size_t world;
} compiler_loop_t;

// The optimized IR of a loop, specialized on what its live registers hold, or NULL when it is
// not worth compiling (it moves to the latest world on every turn). The unit reads its arguments
// from the register file, writes back with IR_STORE_REGISTER and ends in IR_EXIT. It may be
// entered whenever compiler_loop_accepts.
const ir_function_t *compiler_optimize_loop(const compiler_loop_t *loop);

// Whether a unit is valid in `world` and for these registers.
bool compiler_loop_accepts(const ir_function_t *unit, jl_value_t **registers, size_t world);

#endif
