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

// The collector's bits in a header; a new object has none. Each WATCH bit is the one above the bit
// that a child must have for a store of it to go unrecorded.
enum {
    GC_OLD = 1,       // It has survived a collection.
    GC_WATCH_OLD = 2, // It is old, and known to refer only to old objects.
    GC_PERMANENT = 4, // It is never marked or freed.
    GC_WATCH_PERMANENT = 8,
    GC_PERMANENT_BITS = 15,
};

// A small object lies in a cell that starts with its header. Cell sizes are the multiples of 16 up
// to 256, then four for each doubling.
enum { GC_MAX_SMALL_SIZE = 8192 - sizeof(uintptr_t) };

static inline unsigned gc_size_class(size_t size)
{
    size_t last = size + sizeof(uintptr_t) - 1;
    if (last < 256)
        return (unsigned)(last >> 4);
    unsigned shift = 61 - (unsigned)__builtin_clzll(last);
    return 4 * shift + (unsigned)(last >> shift) - 12;
}

static inline size_t gc_cell_size(unsigned size_class)
{
    if (size_class < 16)
        return 16 * (size_t)(size_class + 1);
    return (size_t)(size_class % 4 + 5) << (size_class / 4 + 2);
}

// For large objects, and when the size class's run is used up.
void *gc_allocate_slow(jl_task_t *task, jl_datatype_t *type, size_t size);

// Returns uninitialized memory with its header set. Throws OutOfMemoryError.
ALWAYS_INLINE void *gc_allocate(jl_task_t *task, jl_datatype_t *type, size_t size)
{
    if (UNLIKELY(size > GC_MAX_SMALL_SIZE))
        return gc_allocate_slow(task, type, size);
    unsigned size_class = gc_size_class(size);
    gc_run_t *run = &task->thread->runs[size_class];
    char *cell = run->next;
    if (UNLIKELY(cell == run->limit))
        return gc_allocate_slow(task, type, size);
    run->next = cell + gc_cell_size(size_class);
    *(jl_datatype_t **)cell = type;
    return cell + sizeof(uintptr_t);
}

// The same, zeroed and never freed. It may point only to other permanent objects.
void *gc_allocate_permanent(jl_datatype_t *type, size_t size);
// A Memory with `size` bytes of data, aligned to 16.
memory_t *gc_allocate_memory(jl_datatype_t *type, size_t length, size_t size, bool zeroed);
// A Memory over foreign data, which is passed to free() at the end if `owned`.
memory_t *memory_wrap(jl_datatype_t *type, void *data, size_t length, bool owned);

void gc_remember(void *parent); // The slow path of the barriers.

// Call after storing `child` (which may be NULL) into `parent`; for an array, into its Memory.
ALWAYS_INLINE void gc_write_barrier(void *parent, const void *child)
{
    uintptr_t wanted = *object_header(parent) >> 1 & (GC_OLD | GC_PERMANENT);
    if (wanted && child && UNLIKELY(wanted & ~*object_header(child)))
        gc_remember(parent);
}

// Call after storing any number of references into `parent`.
ALWAYS_INLINE void gc_write_barrier_all(void *parent)
{
    if (UNLIKELY(*object_header(parent) & (GC_WATCH_OLD | GC_WATCH_PERMANENT)))
        gc_remember(parent);
}

#define GC_STORE(parent, field, child)             \
    do {                                           \
        (parent)->field = (child);                 \
        gc_write_barrier(parent, (parent)->field); \
    } while (0)

// Collects, runs finalizers or throws InterruptException, if any is pending.
void gc_safepoint_slow(jl_task_t *task);

ALWAYS_INLINE void gc_safepoint(jl_task_t *task)
{
    if (UNLIKELY(atomic_load_explicit(&task->thread->poll, memory_order_relaxed)))
        gc_safepoint_slow(task);
}

// Between these the task's safepoints do nothing. They nest, and a handler restores the depth.
static inline void gc_disable(jl_task_t *task)
{
    task->gc_disabled++;
}

static inline void gc_enable(jl_task_t *task)
{
    task->gc_disabled--;
}

// Between these the thread may block, and must not touch the heap.
void gc_safe_enter(jl_task_t *task);
void gc_safe_leave(jl_task_t *task);

// Keeps `value` alive for the life of the process.
void gc_pin(void *value);

// The number of threads that a long collection marks on.
int gc_thread_count(void);

// Joins the calling thread to the heap and gives it a root task.
thread_t *gc_add_thread(int id);

// A safepoint that does collect, unless collection is disabled.
void gc_collect_now(bool full);

// Allows or forbids collections on every thread, and returns the setting that it replaces.
bool gc_set_enabled(bool on);

// `function` is a Julia function, or a Ptr to a C function that takes the object.
void gc_add_finalizer(jl_value_t *object, jl_value_t *function);

// Runs every finalizer, whether or not its object is reachable. For exit.
void gc_run_all_finalizers(void);

// Counts memory that was allocated elsewhere, and that finalizers free, towards the next
// collection.
void gc_count_external(size_t bytes);

// Has the collector call task_release once `task` is unreachable.
void gc_track_task(jl_task_t *task);

// With the world stopped: visits each task that has run, and has not been collected.
void gc_visit_started_tasks(void (*visit)(const jl_task_t *task));

// The number of suspended tasks that are between gc_disable and gc_enable.
extern _Atomic size_t gc_suspended_disablers;

// Calls `visit` with the address of every reference in `object` that is not NULL; not its type.
typedef void (*gc_visitor_t)(jl_value_t **slot, void *context);
void gc_visit_references(jl_value_t *object, gc_visitor_t visit, void *context);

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

// What `@allocated` and `@allocations` count. The work of compiling is taken out again.
typedef struct {
    size_t bytes, objects;
} gc_usage_t;
gc_usage_t gc_usage(void);
void gc_discount_since(gc_usage_t start);
