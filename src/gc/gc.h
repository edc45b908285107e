// The collector: precise, generational and non-moving.
//
// Allocation never collects. It only asks for a collection, which runs when every thread has
// reached a safepoint. In C the safepoints are: gc_safepoint, a GC-safe region, and anything that
// may run Julia code. So C code roots only what it holds across one of those; an object made since
// the last safepoint needs no write barrier; and a lock that is never held across a safepoint can
// be a plain mutex.
#pragma once
#include "object/object.h"
#include "runtime/task.h"

// Sets up the heap, the main thread and its root task. It comes first: no type exists yet.
void gc_init(void);

// Returns uninitialized memory with its header set. Throws OutOfMemoryError.
void *gc_allocate(jl_task_t *task, jl_datatype_t *type, size_t size);
// The same, zeroed and never freed. It may point only to other permanent objects.
void *gc_allocate_permanent(jl_datatype_t *type, size_t size);
// A Memory with `size` bytes of data, aligned to 16.
memory_t *gc_allocate_memory(jl_datatype_t *type, size_t length, size_t size, bool zeroed);
// A Memory over foreign data, which is passed to free() at the end if `owned`.
memory_t *memory_wrap(jl_datatype_t *type, void *data, size_t length, bool owned);

// Call after storing `child` (which may be NULL) into `parent`; for an array, into its Memory.
void gc_write_barrier(void *parent, const void *child);
// Call after storing any number of references into `parent`.
void gc_write_barrier_all(void *parent);

#define GC_STORE(parent, field, child)             \
    do {                                           \
        (parent)->field = (child);                 \
        gc_write_barrier(parent, (parent)->field); \
    } while (0)

// Collects, runs finalizers or throws InterruptException, if any is pending.
void gc_safepoint(jl_task_t *task);

// Between these the task's safepoints do nothing. They nest, and a handler restores the depth.
void gc_disable(jl_task_t *task);
void gc_enable(jl_task_t *task);

// Between these the thread may block, and must not touch the heap.
void gc_safe_enter(jl_task_t *task);
void gc_safe_leave(jl_task_t *task);

// Keeps `value` alive for the life of the process.
void gc_pin(void *value);

// Roots. Pushed variables must hold a value or NULL. A throw pops them.
#define JL_GC_PUSH_ADDRESSES(count, ...)                                                        \
    void *gc_frame[] = {(void *)GC_FRAME_INDIRECT(count), jl_current_task->roots, __VA_ARGS__}; \
    jl_current_task->roots = (gc_frame_t *)gc_frame
#define JL_GC_PUSH1(a) JL_GC_PUSH_ADDRESSES(1, a)
#define JL_GC_PUSH2(a, b) JL_GC_PUSH_ADDRESSES(2, a, b)
#define JL_GC_PUSH3(a, b, c) JL_GC_PUSH_ADDRESSES(3, a, b, c)
#define JL_GC_PUSH4(a, b, c, d) JL_GC_PUSH_ADDRESSES(4, a, b, c, d)
// Points `array` at `count` rooted slots on the C stack, all NULL.
#define JL_GC_PUSHARGS(array, count)                                         \
    do {                                                                     \
        gc_frame_t *pushed_frame =                                           \
            __builtin_alloca(sizeof(gc_frame_t) + (count) * sizeof(void *)); \
        pushed_frame->encoded_count = GC_FRAME_DIRECT(count);                \
        pushed_frame->previous = jl_current_task->roots;                     \
        (array) = memset(pushed_frame->slots, 0, (count) * sizeof(void *));  \
        jl_current_task->roots = pushed_frame;                               \
    } while (0)
#define JL_GC_POP() (jl_current_task->roots = jl_current_task->roots->previous)
