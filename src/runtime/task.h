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
    bool is_in_compiled_loop; // Which then stands for it in a backtrace.
} interp_frame_t;

// Free cells of one size class, from `next` up to `limit`.
typedef struct {
    char *next, *limit;
} gc_run_t;

enum { GC_CLASS_COUNT = 36 };

// Why a thread should stop at its next safepoint.
enum { POLL_COLLECT = 1, POLL_FINALIZE = 2, POLL_INTERRUPT = 4 };

// A thread's allocator and safepoint state. A task may move, so reload it after a safepoint.
typedef struct thread {
    _Atomic uint32_t poll; // POLL_* bits; a safepoint calls gc_safepoint_slow unless it is zero.
    _Atomic bool is_safe;  // In a GC-safe region, or stopped.
    int16_t id;            // From 1.
    jl_task_t *task;       // The running one.
    gc_run_t runs[GC_CLASS_COUNT];
    jl_task_t *root_task;     // The one on the thread's own stack.
    jl_task_t *previous_task; // The one that is being switched away from.
    struct thread_heap *heap;
    struct thread *next;
} thread_t;

// The fields that Julia sees.
//    C type           name         Julia type
#define TASK_FIELD_TABLE(X)                                                            \
    X(jl_value_t *, next, jl_any_type) /* With `queue`: its place in a wait list. */   \
    X(jl_value_t *, queue, jl_any_type)                                                \
    X(jl_value_t *, storage, jl_any_type)                                              \
    X(jl_value_t *, donenotify, jl_any_type)                                           \
    X(jl_value_t *, result, jl_any_type) /* Until it ends: what it is to wake with. */ \
    X(jl_value_t *, scope, jl_any_type)                                                \
    X(jl_value_t *, code, jl_any_type)                                                 \
    X(uint8_t, _state, jl_uint8_type) /* The one atomic field. */                      \
    X(bool, sticky, jl_bool_type)     /* It stays on thread `tid`. */                  \
    X(bool, _isexception, jl_bool_type)                                                \
    X(bool, started, jl_bool_type)                                                     \
    X(int16_t, pool, jl_int16_type)                                                    \
    X(int16_t, tid, jl_int16_type)        /* 0 until it has a thread. */               \
    X(int64_t, locks_held, jl_int64_type) /* Finalizers wait until it is zero. */      \
    X(uint64_t, rngState0, jl_uint64_type)                                             \
    X(uint64_t, rngState1, jl_uint64_type)                                             \
    X(uint64_t, rngState2, jl_uint64_type)                                             \
    X(uint64_t, rngState3, jl_uint64_type)                                             \
    X(uint64_t, rngState4, jl_uint64_type)

// A heap object. Julia sees the first fields; the collector traces the native rest by hand.
struct jl_task_t {
#define AS_FIELD(type, name, julia_type) type name;
    TASK_FIELD_TABLE(AS_FIELD)
#undef AS_FIELD

    gc_frame_t *roots;
    size_t world;
    thread_t *thread;
    struct handler *handler;
    struct cleanup *cleanups;
    interp_frame_t *interp_frame;
    char *stack_limit; // Code that finds itself below this throws StackOverflowError.
    size_t gc_disabled;
    size_t exception_depth;             // The number of entries in use in `exceptions`.
    struct exception_stack *exceptions; // NULL until something is thrown.

    char *stack; // The lowest address of a stack made for it; else NULL.
    size_t stack_size;
    void *saved_stack_pointer;
    _Atomic bool on_processor; // Some thread is using its stack.
    _Atomic bool is_queued;    // It is in a run queue.
    bool has_metrics, is_finalizing;
    uint64_t first_queued_at, resumed_at, finished_at, running_time; // Nanoseconds, if it has.
    bool finished, is_tracked, defers_interrupts, measures_allocation;
};

extern __thread jl_task_t *jl_current_task __attribute__((tls_model("initial-exec")));

// Once the builtin types exist: completes the root task and installs the signal handlers.
void task_init(void);

// Makes a task for the stack that the calling thread is on, and makes it current.
void task_adopt_stack(thread_t *thread);

// A task that will call `code` with no arguments. A `stack_size` of 0 means the default.
jl_task_t *task_new(jl_value_t *code, size_t stack_size);

// A task that runs C code, which must never return.
jl_task_t *task_new_native(void (*body)(void));

// Suspends the current task and runs `target`, which no thread may be running.
void task_switch(jl_task_t *target);

// Frees the native resources of a task that is unreachable.
void task_release(jl_task_t *task);

// For task metrics: these bracket the time for which a task is not running.
static inline void task_stop_clock(jl_task_t *task)
{
    if (UNLIKELY(task->resumed_at)) {
        task->running_time += clock_nanoseconds() - task->resumed_at;
        task->resumed_at = 0;
    }
}

static inline void task_start_clock(jl_task_t *task)
{
    if (UNLIKELY(task->has_metrics))
        task->resumed_at = clock_nanoseconds();
}
