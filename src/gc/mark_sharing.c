// Marking on several threads. The helpers start at the first collection that is long enough.
//
// A marker that runs dry takes from a common pool, and the busy ones refill the pool when they see
// it empty. Marking has ended when the pool is empty and no marker is busy, so a helper that wakes
// late is never waited for.
#include "gc/mark_sharing.h"
#include "support/futex.h"
#include "support/options.h"
#include <signal.h>

enum { MOST_DEFAULT_THREADS = 8, MOST_TAKEN = 1024 };

static _Atomic uint32_t round_number; // Odd while marking is under way.
static int helper_count = -1;         // Until they are started.

static spin_lock_t lock; // Guards the rest.
static object_stack_t pool;
static _Atomic size_t pool_count, busy_count;
static marker_t findings; // Of the helpers.

int gc_thread_count(void)
{
    if (options.gc_thread_count)
        return options.gc_thread_count;
    cpu_set_t processors;
    int count = sched_getaffinity(0, sizeof(processors), &processors) ? 1 : CPU_COUNT(&processors);
    return count < MOST_DEFAULT_THREADS ? count : MOST_DEFAULT_THREADS;
}

// Moves the top `count` entries.
static void transfer(object_stack_t *to, object_stack_t *from, size_t count)
{
    for (size_t i = from->count - count; i < from->count; i++)
        object_stack_push(to, from->items[i]);
    from->count -= count;
}

// The oldest entries are the likeliest to lead to much, and are farthest from what is being marked.
void mark_offer_work(marker_t *marker)
{
    object_stack_t *pending = &marker->pending;
    if (pending->count < 2 || atomic_load_explicit(&pool_count, memory_order_relaxed) > 0)
        return;
    size_t given = pending->count / 2;
    spin_lock(&lock);
    transfer(&pool, &(object_stack_t){pending->items, given}, given);
    pool_count = pool.count;
    spin_unlock(&lock);
    pending->count -= given;
    memmove((void *)pending->items, (void *)(pending->items + given),
            pending->count * sizeof(jl_value_t *));
}

static bool take_work(marker_t *marker)
{
    if (pool_count == 0)
        return false;
    spin_lock(&lock);
    size_t count = pool.count < (size_t)2 * MOST_TAKEN ? (pool.count + 1) / 2 : MOST_TAKEN;
    transfer(&marker->pending, &pool, count);
    busy_count += count > 0;
    pool_count = pool.count;
    spin_unlock(&lock);
    return count > 0;
}

static void move_findings(marker_t *to, marker_t *from)
{
    transfer(&to->weak_references, &from->weak_references, from->weak_references.count);
    to->work += from->work;
    from->work = 0;
}

static void finish_work(marker_t *marker)
{
    mark_in_company(marker);
    spin_lock(&lock);
    move_findings(&findings, marker);
    if (--busy_count == 0 && pool.count == 0)
        round_number++;
    spin_unlock(&lock);
}

static void take_part(marker_t *marker, uint32_t round)
{
    for (size_t attempt = 0; round_number == round; attempt++) {
        if (take_work(marker)) {
            finish_work(marker);
            attempt = 0;
        } else {
            spin_back_off(attempt);
        }
    }
}

static void *run_helper(void *unused)
{
    marker_t marker = {0};
    for (;;) {
        uint32_t round = round_number;
        if (round % 2)
            take_part(&marker, round);
        else
            futex_wait(&round_number, round);
    }
    return NULL;
}

// If the system refuses a thread, marking makes do with fewer.
static void start_helpers(void)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    helper_count = 0;
    for (int wanted = gc_thread_count() - 1; helper_count < wanted; helper_count++) {
        if (pthread_create(&thread, NULL, run_helper, NULL))
            break;
        pthread_detach(thread);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void mark_with_helpers(marker_t *collector)
{
    if (helper_count < 0)
        start_helpers();
    if (helper_count == 0)
        return;
    busy_count = 1;
    uint32_t round = ++round_number;
    futex_wake_all(&round_number);
    finish_work(collector);
    take_part(collector, round);
    move_findings(collector, &findings);
}
