// What the rest of Joule asks of the compiler: inferred types and optimized IR.
//
// Every function here runs on the calling task, may run Julia code (generators, folded calls) and
// does not throw. The compiler roots all that its results mention. A returned function
// may be read for as long as its instance is live.
#pragma once
#include "compiler/ir.h"
#include "interp/interp.h"

typedef struct {
    // A speculative unit has taken so many side exits that it should be compiled again, from the
    // profile as it now is. It stays correct meanwhile. Called once, from the running unit. The
    // compiler speculates only if this is set.
    void (*misspeculated)(const ir_function_t *unit);
    // A unit is left by a side exit, at word `pc` of `frame`. The value that failed its guard is
    // given if it is known.
    void (*exited)(const ir_function_t *unit, const specialization_t *frame, uint32_t pc,
                   const jl_value_t *unexpected);
    // The compiler is about to speculate on a specialization's profile, if it has one. The hook
    // may make or change that, but must not reach a safepoint.
    void (*will_read_profile)(const jl_task_t *task, specialization_t *specialization);
} compiler_hooks_t;
extern compiler_hooks_t compiler_hooks;

// Installs the hook behind Core.return_type.
void compiler_init(void);

// Whether this task is running Julia code on the compiler's behalf. Such code is best left to
// the interpreter.
bool compiler_is_running(void);

// The inferred result of a specialization, which fixes its calling convention. It reads no
// profile, and gives the same answer every time for one world. IR_INVOKE's own type may be
// narrower than this, when the arguments at the call told more.
jl_value_t *compiler_result_type(specialization_t *specialization, size_t world);

// The published code instance that holds that result and its range of worlds. NULL only when the
// stack is too deep to infer anything.
code_instance_t *compiler_code_instance(specialization_t *specialization, size_t world);

// What inference found for each call, by value site: a type, svec(constant), or NULL if it is never
// reached. NULL as a whole when there is no code. The list is not rooted.
jl_array_t *compiler_call_types(specialization_t *specialization, size_t world);

// The optimized IR of a specialization, or NULL when it has no code (its generator throws), is
// watched, or the stack is too deep. Its `instance` is compiler_code_instance.
const ir_function_t *compiler_optimize(specialization_t *specialization, size_t world);

// The optimized IR of the loop whose header an interpreted frame is at, specialized on what its
// registers hold; or NULL when a `try` inside the loop moves to the latest world. The unit reads
// its arguments from the register file, writes back with IR_STORE_REGISTER and ends in IR_EXIT.
// It may be entered whenever compiler_loop_accepts.
const ir_function_t *compiler_optimize_loop(const interp_frame_t *frame, size_t world);

// Whether a loop unit is valid in `world` and for these registers. Runs no Julia code.
bool compiler_loop_accepts(const ir_function_t *unit, jl_value_t *const *registers, size_t world);
