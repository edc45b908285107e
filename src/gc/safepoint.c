// Stopping the world.
//
// The thread that sets `stopping` collects, once every other thread is safe: stopped at a safepoint
// or in a GC-safe region. A thread clears its `is_safe` before it reads `stopping`, and the
// collector does the reverse, so that one of them always sees the other.
#include "gc/heap.h"
#include "runtime/signals.h"
#include "support/futex.h"
#include <errno.h>

enum { SPINS_BEFORE_SLEEP = 4000 };

static _Atomic uint32_t stopping;
static _Atomic bool enabled = true;
_Atomic size_t gc_suspended_disablers;

static void wait_for_collection(void)
{
    for (int i = 0; i < SPINS_BEFORE_SLEEP && stopping; i++)
        spin_pause();
    int error = errno; // The blocking call that this thread is back from may have set it.
    while (stopping)
        futex_wait(&stopping, true);
    errno = error;
}

void gc_safe_enter(jl_task_t *task)
{
    atomic_store_explicit(&task->thread->is_safe, true, memory_order_release);
}

void gc_safe_leave(jl_task_t *task)
{
    thread_t *thread = task->thread;
    for (thread->is_safe = false; stopping; thread->is_safe = false) {
        thread->is_safe = true;
        wait_for_collection();
    }
}

static void restart_world(void)
{
    stopping = false;
    if (heap.threads->next)
        futex_wake_all(&stopping);
}

thread_t *gc_add_thread(int id)
{
    thread_t *thread = must_calloc(1, sizeof(thread_t));
    thread->heap = must_calloc(1, sizeof(thread_heap_t));
    thread->id = (int16_t)id;
    // Holding `stopping` keeps collections from seeing a thread that has no task yet.
    while (atomic_exchange(&stopping, true))
        wait_for_collection();
    task_adopt_stack(thread);
    thread->next = heap.threads;
    heap.threads = thread;
    restart_world();
    return thread;
}

void gc_request_collection(thread_t *thread)
{
    thread->poll |= POLL_COLLECT;
}

// Returns false if some task is where it must not be collected.
static bool stop_other_threads(const thread_t *self)
{
    FOR_EACH_THREAD (thread)
        thread->poll |= POLL_COLLECT;
    bool allowed = true;
    FOR_EACH_THREAD (thread) {
        for (size_t attempt = 0; thread != self && !thread->is_safe; attempt++)
            spin_back_off(attempt);
        allowed &= !thread->task->gc_disabled;
    }
    FOR_EACH_THREAD (thread)
        thread->poll &= ~(uint32_t)POLL_COLLECT;
    return allowed && !gc_suspended_disablers;
}

// Returns false if another thread was stopping the world, and this one only waited for it.
static bool try_to_collect(jl_task_t *task)
{
    if (atomic_exchange(&stopping, true)) {
        gc_safe_enter(task);
        gc_safe_leave(task);
        return false;
    }
    if (stop_other_threads(task->thread) && enabled)
        gc_collect_stopped();
    else
        heap.young_bytes = 0;
    restart_world();
    if (finalizers_are_pending())
        task->thread->poll |= POLL_FINALIZE;
    return true;
}

void gc_safepoint_slow(jl_task_t *task)
{
    if (task->gc_disabled)
        return;
    thread_t *thread = task->thread;
    if (thread->poll & POLL_COLLECT)
        try_to_collect(task);
    if (thread->poll & POLL_FINALIZE)
        gc_run_finalizers();
    if (thread->poll & POLL_INTERRUPT)
        signals_deliver_interrupt(task);
}

void gc_collect_now(bool full)
{
    jl_task_t *task = jl_current_task;
    if (task->gc_disabled)
        return;
    do {
        if (full)
            heap.wants_full = true;
    } while (!try_to_collect(task));
    gc_safepoint(task);
}

// For Base.

void gc_poll(void)
{
    gc_safepoint(jl_current_task);
}

bool gc_set_enabled(bool on)
{
    return atomic_exchange(&enabled, on);
}
