// The worlds in which code may still run. What only the others could see is reclaimed.
#include "dispatch/dispatch_internal.h"
#include "gc/reclaim.h"
#include <pthread.h>

typedef VECTOR(size_t) world_set_t; // Rising.

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static arena_t revealed_arena, live_arena;
static world_set_t revealed;
static world_set_t live; // As of the last reclaiming collection.
static size_t first_forgotten = WORLD_MAX, last_forgotten;

// The position of the first member that is at least `world`.
static uint32_t position_in(const world_set_t *set, size_t world)
{
    uint32_t low = 0, high = set->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (set->items[middle] < world)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool meets(const world_set_t *set, size_t first, size_t last)
{
    uint32_t i = position_in(set, first);
    return i < set->count && set->items[i] <= last;
}

// Returns whether it is new.
static bool add(arena_t *arena, world_set_t *set, size_t world)
{
    if (meets(set, world, world))
        return false;
    uint32_t i = position_in(set, world);
    VECTOR_PUSH(arena, set, world);
    memmove(set->items + i + 1, set->items + i, (set->count - 1 - i) * sizeof world);
    set->items[i] = world;
    return true;
}

size_t world_reveal(size_t world)
{
    static _Atomic size_t newest;
    if (world == newest)
        return world;
    pthread_mutex_lock(&lock);
    add(&revealed_arena, &revealed, world);
    newest = world;
    pthread_mutex_unlock(&lock);
    return world;
}

void world_check_kept(size_t world)
{
    if (first_forgotten <= world && world <= last_forgotten && !meets(&live, world, world))
        jl_errorf("world age %zu is no longer kept, since nothing was running in it; "
                  "one that `Base.get_world_counter()` gives is kept for good",
                  world);
}

bool worlds_are_live(size_t first, size_t last)
{
    return meets(&live, first, last);
}

void worlds_forget(size_t first, size_t last)
{
    first_forgotten = first < first_forgotten ? first : first_forgotten;
    last_forgotten = last > last_forgotten ? last : last_forgotten;
}

static void keep_world(size_t world)
{
    if (add(&live_arena, &live, world))
        reclaim_note_progress();
}

static void keep_worlds_of(const jl_task_t *task)
{
    if (task->finished)
        return;
    keep_world(task->world);
    for (const handler_t *handler = task->handler; handler; handler = handler->previous)
        keep_world(handler->world);
    for (const gc_frame_t *frame = task->roots; frame; frame = frame->previous) {
        if (frame->encoded_count == SAVED_WORLD_FRAME)
            keep_world(((const saved_world_t *)frame)->world);
    }
}

static void find_live_worlds(attachment_t *unused)
{
    live.count = 0;
    for (uint32_t i = 0; i < revealed.count; i++)
        VECTOR_PUSH(&live_arena, &live, revealed.items[i]);
    gc_visit_started_tasks(keep_worlds_of);
    keep_world(world_latest());
}

static bool keep_generators_world(attachment_t *attachment)
{
    keep_world(((method_t *)attachment->owner)->primary_world);
    return true;
}

void world_keep_for_generator(method_t *method)
{
    static const attachment_kind_t kind = {.trace = keep_generators_world};
    reclaim_attach(&kind, method, NULL);
}

void worlds_start_reclaiming(void)
{
    static const attachment_kind_t kind = {find_live_worlds};
    reclaim_attach(&kind, NULL, NULL);
}
