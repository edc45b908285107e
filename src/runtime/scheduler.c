// The M:N scheduler, with work stealing.
//
// Each thread has a queue for the tasks that must run on it, and one that the other threads of its
// pool may steal from. It takes the newest task of the latter and thieves take the oldest, so that
// recursive spawning runs depth first, on few stacks, and what is stolen is large. Tasks that yield
// or come from outside the pool wait their turn in a queue of the pool's.
//
// A task may be enqueued while it is still on its way off a processor, and nobody may run it until
// it is off. So a thread never waits, for work or for such a task, on a stack that another thread
// might want: it goes to its own idle task first.
#include "runtime/scheduler.h"
#include "object/module.h"
#include "runtime/errors.h"
#include "runtime/event_loop.h"
#include "runtime/signals.h"
#include "support/futex.h"
#include <pthread.h>
#include <sys/mman.h>

enum { POOL_INTERACTIVE, POOL_DEFAULT, POOL_FOREIGN, POOL_COUNT };
enum { AWAKE, ASLEEP, IN_EVENT_LOOP };
enum {
    MOST_THREADS = 1024,
    MOST_FOREIGN_THREADS = 1024,
    WORKER_STACK_BYTES = 2 << 20,
    SPINS_BEFORE_SLEEP = 1200,
    SWITCHES_PER_EVENT_POLL = 64,
    SWITCHES_PER_FAIR_TURN = 61,
    // A thread that enqueues a task is often about to block and run it itself.
    SPINS_BEFORE_STEAL = 100,
};

typedef struct {
    _Alignas(64) spin_lock_t lock;
    _Atomic size_t count;
    size_t first, capacity; // A power of two.
    jl_task_t **tasks;
} run_queue_t;

typedef struct {
    run_queue_t sticky, stealable;
    _Alignas(64) _Atomic uint32_t sleep_state;
    _Alignas(64) _Atomic size_t switches;
    int pool;
    jl_task_t *idle_task;
    jl_task_t *claimed;  // Taken from a queue, for the idle task to run once it is free.
    thread_t *abandoned; // Left by a foreign thread that has ended, for the next one.
} worker_t;

static int pool_sizes[POOL_COUNT];
static _Atomic int worker_count;
static worker_t *workers; // By thread id, less one; the pools come in order.
static run_queue_t shared_queues[POOL_COUNT];
static _Atomic bool workers_started;

static worker_t *pool_start(int pool)
{
    return workers + (pool == POOL_DEFAULT ? pool_sizes[POOL_INTERACTIVE] : 0);
}

static bool shares_work(const worker_t *worker)
{
    return worker->pool != POOL_FOREIGN && pool_sizes[worker->pool] > 1;
}

// Configuration.

// Reads a count or "auto", and returns what follows it; NULL if there is neither.
static const char *parse_count(const char *text, int automatic, int *count)
{
    if (strncmp(text, "auto", 4) == 0) {
        *count = automatic;
        return text + 4;
    }
    char *end;
    long value = strtol(text, &end, 10);
    *count = (int)value;
    return end == text || value < 0 || value > MOST_THREADS ? NULL : end;
}

int scheduler_processor_count(void)
{
    const char *setting = getenv("JULIA_CPU_THREADS");
    int count = 0;
    if (setting && parse_count(setting, 0, &count) && count > 0)
        return count;
    cpu_set_t processors;
    return sched_getaffinity(0, sizeof(processors), &processors) ? 1 : CPU_COUNT(&processors);
}

bool scheduler_configure(const char *text)
{
    int count = 0;
    const char *rest = parse_count(text, scheduler_processor_count(), &count);
    int interactive = count > 1 || text[0] == 'a';
    if (rest && *rest == ',')
        rest = parse_count(rest + 1, 1, &interactive);
    if (!rest || *rest || count == 0)
        return false;
    pool_sizes[POOL_DEFAULT] = count;
    pool_sizes[POOL_INTERACTIVE] = interactive;
    return true;
}

void scheduler_init(void)
{
    const char *setting = getenv("JULIA_NUM_THREADS");
    if (!pool_sizes[POOL_DEFAULT] && !(setting && scheduler_configure(setting)))
        pool_sizes[POOL_DEFAULT] = pool_sizes[POOL_INTERACTIVE] = 1;
    worker_count = pool_sizes[POOL_DEFAULT] + pool_sizes[POOL_INTERACTIVE];
    workers = mmap(NULL, (size_t)(worker_count + MOST_FOREIGN_THREADS) * sizeof(worker_t),
                   PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (workers == MAP_FAILED)
        exit_out_of_memory();
    for (int i = 0; i < worker_count; i++)
        workers[i].pool = i < pool_sizes[POOL_INTERACTIVE] ? POOL_INTERACTIVE : POOL_DEFAULT;
    jl_current_task->pool = (int16_t)workers[0].pool;
}

int scheduler_pool_size(int pool)
{
    return pool_sizes[pool];
}

// Queues.

static jl_task_t **queue_slot(const run_queue_t *queue, size_t i)
{
    return &queue->tasks[(queue->first + i) & (queue->capacity - 1)];
}

static void queue_push(run_queue_t *queue, jl_task_t *task)
{
    spin_lock(&queue->lock);
    size_t count = atomic_load_explicit(&queue->count, memory_order_relaxed);
    if (count == queue->capacity) {
        size_t capacity = count ? 2 * count : 64;
        jl_task_t **tasks = must_malloc(capacity * sizeof(jl_task_t *));
        for (size_t i = 0; i < count; i++)
            tasks[i] = *queue_slot(queue, i);
        free((void *)queue->tasks);
        queue->tasks = tasks;
        queue->first = 0;
        queue->capacity = capacity;
    }
    *queue_slot(queue, count) = task;
    atomic_store_explicit(&queue->count, count + 1, memory_order_relaxed);
    spin_unlock(&queue->lock);
}

static jl_task_t *queue_pop(run_queue_t *queue, bool newest)
{
    if (!atomic_load_explicit(&queue->count, memory_order_relaxed))
        return NULL;
    jl_task_t *task = NULL;
    spin_lock(&queue->lock);
    size_t count = atomic_load_explicit(&queue->count, memory_order_relaxed);
    if (count > 0) {
        task = *queue_slot(queue, newest ? count - 1 : 0);
        atomic_store_explicit(&task->is_queued, false, memory_order_relaxed);
        queue->first += !newest;
        atomic_store_explicit(&queue->count, count - 1, memory_order_relaxed);
    }
    spin_unlock(&queue->lock);
    return task;
}

static void queue_visit(const run_queue_t *queue, gc_visitor_t visit, void *context)
{
    for (size_t i = 0; i < queue->count; i++)
        visit((jl_value_t **)queue_slot(queue, i), context);
}

void scheduler_visit_tasks(gc_visitor_t visit, void *context)
{
    for (int pool = 0; pool < POOL_COUNT; pool++)
        queue_visit(&shared_queues[pool], visit, context);
    for (worker_t *worker = workers; worker < workers + worker_count; worker++) {
        queue_visit(&worker->sticky, visit, context);
        queue_visit(&worker->stealable, visit, context);
        if (worker->idle_task)
            visit((jl_value_t **)&worker->idle_task, context);
        if (worker->claimed)
            visit((jl_value_t **)&worker->claimed, context);
    }
}

// Sleeping and waking. A sleeper announces itself and then looks at the queues; a waker fills a
// queue and then looks for sleepers.

static bool wake(worker_t *worker)
{
    if (worker->sleep_state == AWAKE)
        return false;
    uint32_t state = atomic_exchange(&worker->sleep_state, AWAKE);
    if (state == ASLEEP)
        futex_wake_all(&worker->sleep_state);
    else if (state == IN_EVENT_LOOP)
        event_loop_interrupt();
    return state != AWAKE;
}

void scheduler_wake_thread(int id)
{
    wake(&workers[id - 1]);
}

void scheduler_wake_any(void)
{
    for (int i = 0; i < worker_count; i++) {
        if (workers[i].sleep_state == ASLEEP && wake(&workers[i]))
            return;
    }
}

static bool has_own_work(const worker_t *worker, const thread_t *thread)
{
    return worker->sticky.count || shared_queues[worker->pool].count ||
           (thread->poll & POLL_INTERRUPT);
}

// A thread of the same pool that has a task to steal, or NULL.
static worker_t *find_victim(const worker_t *thief)
{
    worker_t *first = pool_start(thief->pool);
    int size = shares_work(thief) ? pool_sizes[thief->pool] : 0;
    for (int i = 1; i <= size; i++) {
        worker_t *victim = first + (thief - first + i) % size;
        if (victim->stealable.count)
            return victim;
    }
    return NULL;
}

static bool has_work(const worker_t *worker, const thread_t *thread)
{
    return has_own_work(worker, thread) || find_victim(worker);
}

// Returns true once there is work. A victim counts if it has several tasks waiting, or has not
// switched for a while.
static bool spin_for_work(const worker_t *worker, const thread_t *thread)
{
    const worker_t *watched = NULL;
    size_t switches = 0;
    for (int spins = 0; spins < SPINS_BEFORE_SLEEP; spins++) {
        if (has_own_work(worker, thread))
            return true;
        spin_pause();
        if (spins % SPINS_BEFORE_STEAL)
            continue;
        const worker_t *victim = find_victim(worker);
        if (victim &&
            (victim->stealable.count > 1 || (victim == watched && victim->switches == switches)))
            return true;
        watched = victim;
        switches = victim ? victim->switches : 0;
        if (spins > 0)
            sched_yield();
    }
    return false;
}

static void sleep_until_work(worker_t *worker, const thread_t *thread)
{
    // Announced first, so that whoever gives up the event loop finds this thread to hand it to.
    worker->sleep_state = ASLEEP;
    uint32_t asleep = ASLEEP;
    if (has_work(worker, thread)) {
        worker->sleep_state = AWAKE;
    } else if (event_loop_try_claim()) {
        bool block = atomic_compare_exchange_strong(&worker->sleep_state, &asleep, IN_EVENT_LOOP);
        event_loop_run_claimed(block);
        worker->sleep_state = AWAKE;
        if (has_work(worker, thread))
            scheduler_wake_any();
    }
    while (worker->sleep_state == ASLEEP)
        futex_wait(&worker->sleep_state, ASLEEP);
}

// Returns whether there is work that is worth stealing for.
static bool wait_for_work(worker_t *worker, jl_task_t *task)
{
    gc_safe_enter(task);
    bool found = workers_started && spin_for_work(worker, task->thread);
    if (!found)
        sleep_until_work(worker, task->thread);
    gc_safe_leave(task);
    event_loop_dispatch();
    return found;
}

// Threads.

static worker_t *worker_of(const jl_task_t *task)
{
    return &workers[task->thread->id - 1];
}

static void run_idle_task(void)
{
    for (;;)
        scheduler_block();
}

// Under $JULIA_EXCLUSIVE, each thread of the default pool keeps to a processor of its own.
static void pin_if_exclusive(const worker_t *worker)
{
    const char *setting = getenv("JULIA_EXCLUSIVE");
    if (!setting || !*setting || strcmp(setting, "0") == 0 || worker->pool != POOL_DEFAULT)
        return;
    cpu_set_t processor = {0};
    CPU_SET(worker - pool_start(POOL_DEFAULT), &processor);
    sched_setaffinity(0, sizeof processor, &processor);
}

static void *run_worker(void *argument)
{
    worker_t *worker = argument;
    thread_t *thread = gc_add_thread((int)(worker - workers) + 1);
    signals_init_thread();
    pin_if_exclusive(worker);
    worker->idle_task = thread->root_task;
    run_idle_task();
    return NULL;
}

static void start_workers(void)
{
    if (atomic_exchange(&workers_started, true))
        return;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    for (int i = 1; i < pool_sizes[POOL_INTERACTIVE] + pool_sizes[POOL_DEFAULT]; i++) {
        pthread_t handle;
        int failure = pthread_create(&handle, &attributes, run_worker, &workers[i]);
        if (failure)
            jl_errorf("cannot start thread %d: %s", i + 1, strerror(failure));
    }
    pthread_attr_destroy(&attributes);
    pin_if_exclusive(worker_of(jl_current_task));
}

// Foreign threads. One is adopted when it first calls in, and is GC-safe whenever it is outside.

static pthread_mutex_t adoption_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t adoption_key;

static void abandon_thread(void *thread)
{
    pthread_mutex_lock(&adoption_lock);
    workers[((thread_t *)thread)->id - 1].abandoned = thread;
    pthread_mutex_unlock(&adoption_lock);
    jl_current_task = NULL;
}

static void adopt_thread(void)
{
    pthread_mutex_lock(&adoption_lock);
    if (pool_sizes[POOL_FOREIGN] == 0)
        pthread_key_create(&adoption_key, abandon_thread);
    worker_t *worker = workers + worker_count - pool_sizes[POOL_FOREIGN];
    while (worker < workers + worker_count && !worker->abandoned)
        worker++;
    thread_t *thread = worker < workers + worker_count ? worker->abandoned : NULL;
    if (!thread && ++pool_sizes[POOL_FOREIGN] > MOST_FOREIGN_THREADS)
        fatal("more than %d foreign threads have called Julia at once", MOST_FOREIGN_THREADS);
    worker->pool = POOL_FOREIGN;
    worker->abandoned = NULL;
    worker_count += !thread;
    pthread_mutex_unlock(&adoption_lock);

    if (thread) {
        gc_safe_leave(thread->root_task);
        task_adopt_stack(thread);
    } else {
        thread = gc_add_thread((int)(worker - workers) + 1);
    }
    thread->root_task->pool = POOL_FOREIGN;
    pthread_setspecific(adoption_key, thread);
}

bool thread_enter_julia(void)
{
    if (!jl_current_task) {
        adopt_thread();
        return true;
    }
    bool was_safe = atomic_load_explicit(&jl_current_task->thread->is_safe, memory_order_relaxed);
    if (was_safe)
        gc_safe_leave(jl_current_task);
    return was_safe;
}

void thread_leave_julia(bool was_safe)
{
    if (was_safe)
        gc_safe_enter(jl_current_task);
}

// Enqueueing.

static void wake_one_of(worker_t *first, int count)
{
    if (!workers_started)
        start_workers();
    atomic_thread_fence(memory_order_seq_cst);
    for (worker_t *worker = first; worker < first + count && !wake(worker);)
        worker++;
}

bool scheduler_is_queued(const jl_task_t *task)
{
    return atomic_load_explicit(&task->is_queued, memory_order_relaxed);
}

static void enqueue_on(worker_t *worker, jl_task_t *task, const worker_t *self)
{
    queue_push(&worker->sticky, task);
    if (worker != self)
        wake_one_of(worker, 1);
}

void scheduler_enqueue(jl_task_t *task)
{
    if (scheduler_is_queued(task))
        return;
    atomic_store_explicit(&task->is_queued, true, memory_order_relaxed);
    if (UNLIKELY(task->has_metrics) && !task->first_queued_at)
        task->first_queued_at = clock_nanoseconds();
    jl_task_t *current = jl_current_task;
    worker_t *self = worker_of(current);
    if (task->sticky) {
        if (task->tid < 1 || task->tid > worker_count) {
            // A parent may count on sharing its thread with the child, so it must stay too.
            task->tid = current->tid;
            current->sticky = true;
        }
        enqueue_on(&workers[task->tid - 1], task, self);
        return;
    }
    if (task->pool != POOL_INTERACTIVE || pool_sizes[POOL_INTERACTIVE] == 0)
        task->pool = POOL_DEFAULT;
    int pool = task->pool;
    if (pool_sizes[pool] == 1) {
        enqueue_on(pool_start(pool), task, self);
        return;
    }
    queue_push(self->pool == pool && task != current ? &self->stealable : &shared_queues[pool],
               task);
    wake_one_of(pool_start(pool), pool_sizes[pool]);
}

// Switching.

static bool may_wait_on(const jl_task_t *task, const worker_t *worker)
{
    return task->sticky || task->finished || !shares_work(worker);
}

static void switch_to_idle_task(worker_t *worker, jl_task_t *claimed)
{
    if (!worker->idle_task)
        worker->idle_task = task_new_native(run_idle_task);
    worker->claimed = claimed;
    task_switch(worker->idle_task);
}

// Runs `next`, which this thread alone has the right to.
static void run(jl_task_t *next, jl_task_t *current, worker_t *worker)
{
    if (next == current)
        return;
    if (atomic_load_explicit(&next->on_processor, memory_order_acquire)) {
        if (current != worker->idle_task) {
            switch_to_idle_task(worker, next);
            return;
        }
        worker->claimed = next;
        gc_safe_enter(current);
        for (size_t attempt = 0; next->on_processor; attempt++)
            spin_back_off(attempt);
        gc_safe_leave(current);
        worker->claimed = NULL;
    }
    task_switch(next);
}

static jl_task_t *take_next(worker_t *worker, size_t switches, bool may_steal)
{
    jl_task_t *next = worker->claimed;
    worker->claimed = NULL;
    // Now and then each other queue goes first, and oldest first, so that no task starves.
    if (!next && switches % SWITCHES_PER_FAIR_TURN == 0) {
        bool own = switches / SWITCHES_PER_FAIR_TURN % 2;
        next = queue_pop(own ? &worker->stealable : &shared_queues[worker->pool], false);
    }
    if (!next)
        next = queue_pop(&worker->sticky, false);
    if (!next)
        next = queue_pop(&worker->stealable, true);
    if (!next)
        next = queue_pop(&shared_queues[worker->pool], false);
    worker_t *victim = next || !may_steal ? NULL : find_victim(worker);
    return victim ? queue_pop(&victim->stealable, false) : next;
}

static void run_others(jl_task_t *current)
{
    worker_t *worker = worker_of(current);
    size_t switches = atomic_load_explicit(&worker->switches, memory_order_relaxed) + 1;
    atomic_store_explicit(&worker->switches, switches, memory_order_relaxed);
    if (switches % SWITCHES_PER_EVENT_POLL == 0 && event_loop_try_claim()) {
        event_loop_run_claimed(false);
        event_loop_dispatch();
    }
    for (bool may_steal = false;;) {
        jl_task_t *next = take_next(worker, switches, may_steal);
        if (!next && UNLIKELY(current->thread->poll & POLL_INTERRUPT))
            next = signals_interrupt_idle_thread(current->thread);
        if (next && !next->finished) {
            run(next, current, worker);
            return;
        }
        if (next)
            continue;
        if (!may_wait_on(current, worker)) {
            switch_to_idle_task(worker, NULL);
            return;
        }
        may_steal = wait_for_work(worker, current);
    }
}

void scheduler_block(void)
{
    jl_task_t *current = jl_current_task;
    task_stop_clock(current);
    run_others(current);
    task_start_clock(current);
}

// For Base.

void scheduler_switch_to(jl_task_t *target)
{
    jl_task_t *current = jl_current_task;
    if (target->sticky && target->tid && target->tid != current->tid)
        jl_error("cannot switch to task running on another thread");
    if (target->sticky)
        current->sticky = true;
    task_stop_clock(current);
    run(target, current, worker_of(current));
    task_start_clock(current);
}

// Whether more than one thread has run Julia code.
bool scheduler_is_parallel(void)
{
    return workers_started || pool_sizes[POOL_FOREIGN] > 0;
}

// One round of waiting for a spin lock. Its holder may be waiting for a collection.
void thread_back_off(size_t attempt)
{
    gc_safepoint(jl_current_task);
    spin_back_off(attempt);
}

// Compares and swaps `size` bytes; on failure stores what was there in `expected`.
bool thread_compare_exchange(void *address, void *expected, const void *desired, size_t size)
{
#define EXCHANGE(type)                                                                      \
    case sizeof(type):                                                                      \
        return __atomic_compare_exchange_n((type *)address, (type *)expected,               \
                                           *(const type *)desired, false, __ATOMIC_SEQ_CST, \
                                           __ATOMIC_SEQ_CST);
    switch (size) {
        EXCHANGE(uint8_t)
        EXCHANGE(uint16_t)
        EXCHANGE(uint32_t)
        EXCHANGE(uint64_t)
    default: jl_error("atomic pointer operations need a value of 1, 2, 4 or 8 bytes");
    }
#undef EXCHANGE
}
