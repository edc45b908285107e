// One collection from start to end, the roots, the remembered set, and when to collect.
//
// A minor collection marks from the roots and the remembered objects, and stops at whatever is
// marked. Invariant: an old object that refers to a young one is in some thread's `remembered`, and
// a permanent one that refers to any other kind is there or in `changed_permanent`.
#include "gc/heap.h"
#include "runtime/event_loop.h"
#include "runtime/scheduler.h"
#include "support/options.h"
#include <stdio.h>

enum {
    // Small enough for new objects to stay in the processor's caches, while few of them survive.
    MIN_YOUNG_BUDGET = 4 << 20,
    MAX_YOUNG_BUDGET = 256 << 20,
    // Allocation that pays for tracing one reference.
    BYTES_PER_WORK = 256,
    // Fresh memory that the system takes about as long to provide as tracing one reference takes.
    FRESH_BYTES_PER_WORK = 8,
    MIN_OLD_GROWTH = 32 << 20,
};

// What Base reads as `GC_Num`.
typedef struct {
    size_t allocated_bytes, small_count, large_count;
    size_t nanoseconds, collections, full_collections;
    size_t live_bytes;
} gc_totals_t;

static pthread_mutex_t pin_lock = PTHREAD_MUTEX_INITIALIZER;
static object_stack_t pinned;
static size_t old_pinned_count;
static object_stack_t changed_permanent;
static size_t old_budget =
    MIN_OLD_GROWTH; // The next collection is full once `old_bytes` passes it.
static gc_totals_t totals;
static bool logging;

void gc_init(void)
{
    heap_init();
    heap.young_budget = options.stress_gc ? 0 : MIN_YOUNG_BUDGET;
    gc_add_thread(1);
}

void gc_pin(void *value)
{
    if (*object_header(value) & GC_PERMANENT)
        return;
    pthread_mutex_lock(&pin_lock);
    object_stack_push(&pinned, value);
    pthread_mutex_unlock(&pin_lock);
}

void gc_remember(void *parent)
{
    // Threads that race here store the same word, and at worst each record the object.
    uintptr_t watches = GC_WATCH_OLD | GC_WATCH_PERMANENT;
    uintptr_t before = __atomic_load_n(object_header(parent), __ATOMIC_RELAXED);
    __atomic_store_n(object_header(parent), before & ~watches, __ATOMIC_RELAXED);
    if (before & GC_WATCH_OLD)
        object_stack_push(&jl_current_task->thread->heap->remembered, parent);
    if (before & GC_WATCH_PERMANENT) {
        pthread_mutex_lock(&pin_lock);
        object_stack_push(&changed_permanent, parent);
        pthread_mutex_unlock(&pin_lock);
    }
}

// Pins never change, so those before `first_pin` may be skipped if they are known to be old.
static void visit_roots(size_t first_pin, gc_visitor_t visit, void *context)
{
    for (size_t i = 0; i < object_root_count; i++) {
        if (*object_roots[i])
            visit(object_roots[i], context);
    }
    for (size_t i = first_pin; i < pinned.count; i++)
        visit(&pinned.items[i], context);
    FOR_EACH_THREAD (thread) {
        visit((jl_value_t **)&thread->task, context);
        visit((jl_value_t **)&thread->root_task, context);
    }
    scheduler_visit_tasks(visit, context);
    event_loop_visit_sources(visit, context);
    finalizers_visit(visit, context);
}

void gc_visit_roots(gc_visitor_t visit, void *context)
{
    visit_roots(0, visit, context);
    reclaim_visit_held(true, visit, context);
}

void gc_visit_pins(gc_visitor_t visit, void *context)
{
    for (size_t i = 0; i < pinned.count; i++)
        visit(&pinned.items[i], context);
}

static void mark_from_roots(bool full)
{
    FOR_EACH_THREAD (thread) {
        // A running task changes its stack without barriers.
        if (!full && (*object_header(thread->task) & GC_WATCH_OLD))
            mark_children(VALUE(thread->task));
        object_stack_t *remembered = &thread->heap->remembered;
        for (size_t i = 0; i < remembered->count; i++) {
            if (i + PREFETCH_DISTANCE < remembered->count)
                __builtin_prefetch(object_header(remembered->items[i + PREFETCH_DISTANCE]));
            *object_header(remembered->items[i]) |= GC_WATCH_OLD;
            if (!full)
                mark_children(remembered->items[i]);
        }
        remembered->count = 0;
    }
    for (size_t i = 0; full && i < changed_permanent.count; i++)
        mark_children(changed_permanent.items[i]);
    visit_roots(full ? 0 : old_pinned_count, mark_root, NULL);
    old_pinned_count = pinned.count;
}

static void finish_marking(bool reclaims)
{
    mark_drain();
    if (reclaims)
        reclaim_trace();
    mark_clear_weak_references();
}

static size_t clamp(size_t value, size_t least, size_t most)
{
    return value < least ? least : value > most ? most : value;
}

static void set_budgets(bool full, size_t work)
{
    size_t hint = options.heap_size_hint ? options.heap_size_hint : heap.size / 4 * 3;
    size_t room = hint > heap.old_bytes ? hint - heap.old_bytes : 0;
    if (full) {
        size_t growth = clamp(heap.old_bytes, MIN_OLD_GROWTH, SIZE_MAX);
        old_budget = heap.old_bytes + clamp(room / 2, growth / 8, growth);
        return;
    }
    // Growing may cost as much as minor collections have so far. Shrink slowly: survivors come in
    // bursts.
    static size_t minor_work;
    minor_work += work;
    size_t most = clamp(room / 2, MIN_YOUNG_BUDGET, MAX_YOUNG_BUDGET);
    most = clamp(minor_work * FRESH_BYTES_PER_WORK, MIN_YOUNG_BUDGET, most);
    size_t wanted = clamp(work * BYTES_PER_WORK, heap.young_budget / 8 * 7, heap.young_budget * 2);
    heap.young_budget = clamp(wanted, MIN_YOUNG_BUDGET, most);
}

// Under stress the gap between collections starts at nothing and widens with their number, so that
// short programs are collected at every chance and long ones still end. It is irregular so as not
// to keep step with a loop, and grows with the cost of the last collection.
static void set_stress_budget(size_t work)
{
    static uint64_t random = 1;
    random = random * 6364136223846793005 + 1442695040888963407;
    heap.young_budget = (random >> 33) % (totals.collections / 4 + work / 8 + 1);
}

static bool stress_wants_verifying(void)
{
    static size_t next = 64;
    if (totals.collections < next)
        return false;
    next *= 4;
    return true;
}

void gc_collect_stopped(void)
{
    uint64_t start = clock_nanoseconds();
    bool verify = options.stress_gc && stress_wants_verifying();
    bool full = atomic_exchange(&heap.wants_full, false) || heap.old_bytes > old_budget ||
                (options.stress_gc && totals.collections % 512 == 511);
    size_t young_bytes = atomic_exchange(&heap.young_bytes, 0);
    FOR_EACH_THREAD (thread)
        heap_retire_runs(thread);
    if (full)
        heap_clear_marks();
    bool reclaims = full && reclaim_is_due();
    if (reclaims)
        reclaim_begin();
    else
        reclaim_visit_held(full, mark_root, NULL);

    mark_from_roots(full);
    finish_marking(reclaims);
    finalizers_find_dead(full);
    finish_marking(reclaims);
    if (reclaims)
        reclaim_finish();
    if (verify)
        gc_verify_heap();
    finalizers_release_dead(full);
    heap_sweep(full);

    size_t work = mark_take_work();
    if (!options.stress_gc || full)
        set_budgets(full, work);
    else
        set_stress_budget(work);

    uint64_t pause = clock_nanoseconds() - start;
    totals.nanoseconds += pause;
    totals.collections++;
    totals.full_collections += full;
    if (logging) {
        fprintf(stderr, "GC: pause %.2fms. %s, after %.1f MB; %.1f MB are old\n",
                (double)pause / 1e6,
                reclaims ? "full, with code"
                : full   ? "full"
                         : "incr",
                (double)young_bytes / 1e6, (double)heap.old_bytes / 1e6);
    }
}

// For Base.

void gc_set_logging(bool on)
{
    logging = on;
}

bool gc_is_logging(void)
{
    return logging;
}

// Valid until the thread's next call. What other threads are allocating meanwhile is approximate.
const gc_totals_t *gc_totals(void)
{
    static __thread gc_totals_t snapshot;
    snapshot = totals;
    snapshot.live_bytes = heap.old_bytes + heap.young_bytes;
    FOR_EACH_THREAD (thread) {
        snapshot.allocated_bytes += thread->heap->large_bytes;
        snapshot.large_count += thread->heap->large_count;
        for (unsigned i = 0; i < GC_CLASS_COUNT; i++) {
            size_t unused = (size_t)(thread->runs[i].limit - thread->runs[i].next);
            size_t bytes = thread->heap->small_bytes[i] - (unused > PAGE_BYTES ? 0 : unused);
            snapshot.allocated_bytes += bytes;
            snapshot.small_count += bytes / gc_cell_size(i);
        }
    }
    return &snapshot;
}

static _Atomic size_t discounted_bytes, discounted_objects;

size_t gc_allocated_bytes(void)
{
    return gc_totals()->allocated_bytes - discounted_bytes;
}

size_t gc_allocated_objects(void)
{
    const gc_totals_t *now = gc_totals();
    return now->small_count + now->large_count - discounted_objects;
}

gc_usage_t gc_usage(void)
{
    return (gc_usage_t){gc_allocated_bytes(), gc_allocated_objects()};
}

void gc_discount_since(gc_usage_t start)
{
    gc_usage_t now = gc_usage();
    discounted_bytes += now.bytes - start.bytes;
    discounted_objects += now.objects - start.objects;
}

// While it is on, the task's calls are compiled before they run. Returns the setting it replaces.
bool gc_measure_allocation(bool on)
{
    bool before = jl_current_task->measures_allocation;
    jl_current_task->measures_allocation = on;
    return before;
}
