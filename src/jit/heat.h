// Finds what is worth compiling, by sampling the interpreter's stack.
//
// *Work* is calls plus loop iterations. Each time that a method or a loop has started SAMPLE_WORK
// times, that much work is charged to every method and loop on the stack. So outer code is at
// least as hot as what it runs, and the outermost that also repeats is the best thing to compile.
#pragma once
#include "interp/interp.h"
#include "jit/units.h"

// A method or a loop. Everything here is a hint, which threads may race on.
typedef struct {
    int32_t *countdown;
    int32_t countdown_start;
    uint32_t unsampled; // Starts that have not been charged yet.
    uint32_t stamp;     // The last sample that reached it, so that recursion counts once.
    uint64_t starts;    // Like `work`, since something on its stack was last chosen.
    uint64_t work;
    uint32_t compilations;   // How often it has been compiled on its own account.
    uint32_t deferrals;      // How often it was chosen, and passed over.
    bool is_warm;            // It has ever done WARM_CALLEE_WORK.
    bool is_chosen;          // A loop that is to be compiled at its next turn.
    bool is_hopeless;        // It cannot be compiled, or not any more often.
    native_t *_Atomic asked; // The code that was last asked for.
} heat_t;

typedef struct loop_unit {
    const ir_function_t *body;
    struct loop_unit *older;
} loop_unit_t;

// Behind a loop site.
typedef struct {
    heat_t heat;
    uint32_t header, end; // Its words in the bytecode.
    _Atomic(loop_unit_t *) units;
    uint32_t misses; // Turns in a row on which no unit accepted the variables.
} loop_record_t;

// Behind a profile.
typedef struct {
    heat_t heat;
    uint32_t loop_count;
    loop_record_t loops[]; // By loop site.
} method_record_t;

// The specialization must have a profile.
method_record_t *heat_record_of(const specialization_t *specialization);

// Counts the starts since the countdown was last set, and sets it again.
void heat_set_countdown(heat_t *heat, int32_t countdown);

// Charges the work that `heat` has done, if that is enough for a sample. `callee` is the method
// that is about to get a frame, or NULL. Returns a method that should be compiled, or NULL; a loop
// that should be is marked as chosen.
specialization_t *heat_sample(const jl_task_t *task, specialization_t *callee, heat_t *heat);

// Whether a method has run enough to be compiled along with its caller.
bool heat_is_warm(const specialization_t *specialization);
