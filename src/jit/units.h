// Native code for code instances: asking for it, installing it, and dropping it again.
#pragma once
#include "jit/hints.h"
#include "jit/worker.h"

typedef enum { NATIVE_NONE, NATIVE_PENDING, NATIVE_READY, NATIVE_FAILED } native_state_t;

// One for each code instance that the JIT has met, whether of a method or a loop.
typedef struct {
    _Atomic native_state_t state;
    void *_Atomic entry;   // While ready: the boxed entry, or a loop's.
    void *_Atomic unboxed; // While ready, if there is one. Compiled callers read it.
    const ir_function_t *body;
    job_t *job;   // While pending.
    size_t epoch; // The `reclaim_epoch` when it was made.
    bool has_had_code;
} native_t;

void units_init(void);

native_t *units_native_of(code_instance_t *instance);

// Starts compiling `body` with its warm callees. When compiling is synchronous it also finishes.
// May run Julia code. `hint` may be NULL.
void units_compile(jl_task_t *task, const ir_function_t *body, hint_t *hint, const char *reason);

// Whether units_compile waits.
bool units_are_synchronous(const jl_task_t *task);

// Installs whatever the workers have finished.
void units_install_finished(void);

// Notes that the interpreter is waiting for this code, which moves it up the queue.
void units_urge(native_t *native);
