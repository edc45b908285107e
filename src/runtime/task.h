// Tasks and threads: the state that running code carries.
#pragma once
#include "object/object.h"

// A frame of the shadow stack. Its slots hold values (direct) or the addresses of variables.
typedef struct gc_frame {
    size_t encoded_count;
    struct gc_frame *previous;
    jl_value_t *slots[];
} gc_frame_t;

#define GC_FRAME_DIRECT(count) ((size_t)(count) << 1)
#define GC_FRAME_INDIRECT(count) ((size_t)(count) << 1 | 1)

// An activation of the interpreter. Its registers are a direct frame on the shadow stack.
typedef struct interp_frame {
    struct interp_frame *caller; // The next interpreted frame out; compiled ones may lie between.
    bytecode_t *code;
    specialization_t *specialization;
    const int32_t *pc; // The instruction being run.
    jl_value_t **registers;
} interp_frame_t;

// A thread's allocator and safepoint state. A task may move, so reload it after a safepoint.
typedef struct thread thread_t;

// A heap object. Julia sees the first fields; the collector traces the native rest by hand.
struct jl_task_t {
    jl_value_t *code, *result, *storage, *scope;

    gc_frame_t *roots;
    size_t world;
    thread_t *thread;
    struct handler *handler;
    struct cleanup *cleanups;
    interp_frame_t *interp_frame;
    char *stack_limit; // Code that finds itself below this throws StackOverflowError.
    size_t gc_disabled;
};

extern __thread jl_task_t *jl_current_task __attribute__((tls_model("initial-exec")));

// Once the builtin types exist: completes the root task and installs the signal handlers.
void task_init(void);
