// The collector's own view of the heap: pages, large objects, and what its files share.
//
// Small objects lie in one reserved range of equal pages, each of one size class. Their marks are
// bits in a table beside it, one for each 16 bytes. Marks are sticky: they are cleared only before
// a full collection, so between collections "marked" means old.
#pragma once
#include "gc/gc.h"
#include <pthread.h>

enum {
    PAGE_SHIFT = 16,
    PAGE_BYTES = 1 << PAGE_SHIFT,
    GRANULE_SHIFT = 4,
    PREFETCH_DISTANCE = 8, // Objects ahead of the one being looked at.
    MARK_WORDS_PER_PAGE = PAGE_BYTES >> GRANULE_SHIFT >> 6,
};

typedef struct page {
    struct page *next;
    uint16_t end;        // The offset after its last cell.
    uint16_t live_cells; // The marked ones, as of the last sweep.
    uint8_t size_class;
    bool in_use;
} page_t;

// Comes just before the header of an object that is too big for a page.
typedef struct large_object {
    struct large_object *next;
    void *block; // What malloc returned.
    size_t size;
    uintptr_t marked;
    uintptr_t header;
} large_object_t;

// A growable array of objects outside the heap.
typedef struct {
    jl_value_t **items;
    size_t count, capacity;
} object_stack_t;

typedef struct thread_heap {
    page_t *pages[GC_CLASS_COUNT]; // The one that each run is in.
    page_t *used_pages;            // Those allocated from since the last collection.
    large_object_t *young_large;
    object_stack_t remembered;
    size_t small_bytes[GC_CLASS_COUNT]; // Runs count in full when they are taken.
    size_t large_bytes, large_count;
    size_t unreported_bytes; // Not yet in `heap.young_bytes`.
} thread_heap_t;

typedef struct {
    char *base;
    size_t size;
    page_t *pages;
    uint64_t *marks;
    _Atomic(thread_t *) threads;
    _Atomic size_t young_bytes;
    size_t young_budget; // A collection is asked for once `young_bytes` passes it.
    size_t old_bytes;    // In marked objects.
    _Atomic bool wants_full;
} heap_t;

extern heap_t heap;

#define FOR_EACH_THREAD(variable) \
    for (thread_t *variable = heap.threads; variable; variable = variable->next)

void object_stack_grow(object_stack_t *stack, size_t extra);

static inline void object_stack_push(object_stack_t *stack, void *object)
{
    if (UNLIKELY(stack->count == stack->capacity))
        object_stack_grow(stack, 1);
    stack->items[stack->count++] = object;
}

static inline large_object_t *large_object_of(const void *object)
{
    return (large_object_t *)object - 1;
}

static inline bool heap_is_marked(const void *object)
{
    size_t offset = (size_t)((const char *)object - heap.base);
    if (offset < heap.size)
        return heap.marks[offset >> GRANULE_SHIFT >> 6] >> (offset >> GRANULE_SHIFT & 63) & 1;
    return (*object_header(object) & GC_PERMANENT) || large_object_of(object)->marked;
}

// allocate.c. All but the first need the world stopped.
void heap_init(void);
void heap_retire_runs(thread_t *thread);
void heap_clear_marks(void);
void heap_sweep(bool full);

// mark.c. Each leaves its work to mark_drain.
void mark_root(jl_value_t **slot, void *context); // A gc_visitor_t.
void mark_children(jl_value_t *object);           // Whether or not it is marked.
void mark_drain(void);
size_t mark_take_work(void); // References looked at since the last call.
void mark_clear_weak_references(void);

// finalizers.c. With the world stopped, after marking from the roots.
void finalizers_find_dead(bool full);
void finalizers_release_dead(bool full); // After everything is marked.
bool finalizers_are_pending(void);
void finalizers_visit(gc_visitor_t visit, void *context);
void finalizers_own_data(memory_t *memory);
void gc_run_finalizers(void);

// collect.c
void gc_visit_roots(gc_visitor_t visit, void *context);
void gc_visit_pins(gc_visitor_t visit, void *context);
void gc_collect_stopped(void);

// reclaim.c. A reclaiming collection begins before it marks, and traces after each round of that.
bool reclaim_is_due(void);
void reclaim_visit_held(bool all, gc_visitor_t visit, void *context);
void reclaim_begin(void);
void reclaim_trace(void);
void reclaim_finish(void);

// safepoint.c
void gc_request_collection(thread_t *thread);

// verify.c: aborts if an object that is reachable was not marked, or a barrier was missed.
void gc_verify_heap(void);
