// The M:N scheduler: a queue for each thread's sticky tasks and one for each pool's other tasks.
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

enum { POOL_INTERACTIVE, POOL_DEFAULT, POOL_COUNT };
enum { AWAKE, ASLEEP, IN_EVENT_LOOP };
enum {
    MOST_THREADS = 1024,
    WORKER_STACK_BYTES = 2 << 20,
    SPINS_BEFORE_SLEEP = 1200,
    SWITCHES_PER_EVENT_POLL = 64,
};

typedef struct {
    _Alignas(64) spin_lock_t lock;
    _Atomic size_t count;
    size_t first, capacity; // A power of two.
    jl_task_t **tasks;
} run_queue_t;

typedef struct {
    run_queue_t sticky;
    _Atomic uint32_t sleep_state;
    int pool;
    size_t switches;
    jl_task_t *idle_task;
    jl_task_t *claimed; // Taken from a queue, for the idle task to run once it is free.
} worker_t;

static int pool_sizes[POOL_COUNT];
static int worker_count;
static worker_t *workers; // By thread id, less one; the interactive pool comes first.
static run_queue_t shared_queues[POOL_COUNT];
static _Atomic bool workers_started;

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

bool scheduler_configure(const char *text)
{
    cpu_set_t processors;
    bool known = sched_getaffinity(0, sizeof(processors), &processors) == 0;
    int count = 0;
    const char *rest = parse_count(text, known ? CPU_COUNT(&processors) : 1, &count);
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
    workers = aligned_alloc(_Alignof(worker_t), (size_t)worker_count * sizeof(worker_t));
    if (!workers)
        fatal("out of memory");
    for (int i = 0; i < worker_count; i++)
        workers[i] =
            (worker_t){.pool = i < pool_sizes[POOL_INTERACTIVE] ? POOL_INTERACTIVE : POOL_DEFAULT};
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

static jl_task_t *queue_pop(run_queue_t *queue)
{
    if (!atomic_load_explicit(&queue->count, memory_order_relaxed))
        return NULL;
    jl_task_t *task = NULL;
    spin_lock(&queue->lock);
    size_t count = atomic_load_explicit(&queue->count, memory_order_relaxed);
    if (count > 0) {
        task = *queue_slot(queue, 0);
        queue->first++;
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

static bool has_work(const worker_t *worker, const thread_t *thread)
{
    return worker->sticky.count || shared_queues[worker->pool].count ||
           (thread->poll & POLL_INTERRUPT);
}

static void wait_for_work(worker_t *worker, jl_task_t *task)
{
    const thread_t *thread = task->thread;
    gc_safe_enter(task);
    for (int i = 0; workers_started && i < SPINS_BEFORE_SLEEP && !has_work(worker, thread); i++)
        i % 100 == 99 ? (void)sched_yield() : spin_pause();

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
    gc_safe_leave(task);
    event_loop_dispatch();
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

static void *run_worker(void *argument)
{
    worker_t *worker = argument;
    thread_t *thread = gc_add_thread((int)(worker - workers) + 1);
    signals_init_thread();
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
    for (int i = 1; i < worker_count; i++) {
        pthread_t handle;
        int failure = pthread_create(&handle, &attributes, run_worker, &workers[i]);
        if (failure)
            jl_errorf("cannot start thread %d: %s", i + 1, strerror(failure));
    }
    pthread_attr_destroy(&attributes);
}

void scheduler_enqueue(jl_task_t *task)
{
    jl_task_t *current = jl_current_task;
    worker_t *self = worker_of(current);
    if (task->sticky && (task->tid < 1 || task->tid > worker_count)) {
        // A parent may count on sharing its thread with the child, so it must stay too.
        task->tid = current->tid;
        current->sticky = true;
    }
    int pool = task->pool == POOL_INTERACTIVE && pool_sizes[POOL_INTERACTIVE] ? POOL_INTERACTIVE
                                                                              : POOL_DEFAULT;
    worker_t *first = workers + (pool == POOL_DEFAULT ? pool_sizes[POOL_INTERACTIVE] : 0);
    worker_t *end = first + pool_sizes[pool];
    if (task->sticky) {
        first = &workers[task->tid - 1];
        end = first + 1;
    } else {
        task->pool = (int16_t)pool;
    }
    queue_push(end - first == 1 ? &first->sticky : &shared_queues[pool], task);
    if (first == self && end - first == 1)
        return;
    if (!workers_started)
        start_workers();
    atomic_thread_fence(memory_order_seq_cst);
    for (worker_t *worker = first; worker < end && !wake(worker);)
        worker++;
}

// Switching.

static bool may_wait_on(const jl_task_t *task, const worker_t *worker)
{
    return task->sticky || task->finished || pool_sizes[worker->pool] == 1;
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

static jl_task_t *take_next(worker_t *worker)
{
    jl_task_t *next = worker->claimed;
    worker->claimed = NULL;
    // Taking turns keeps either queue from starving the other.
    run_queue_t *queues[] = {&worker->sticky, &shared_queues[worker->pool]};
    size_t first = worker->switches % 16 == 0;
    if (!next)
        next = queue_pop(queues[first]);
    return next ? next : queue_pop(queues[!first]);
}

void scheduler_block(void)
{
    jl_task_t *current = jl_current_task;
    worker_t *worker = worker_of(current);
    if (++worker->switches % SWITCHES_PER_EVENT_POLL == 0 && event_loop_try_claim()) {
        event_loop_run_claimed(false);
        event_loop_dispatch();
    }
    for (;;) {
        jl_task_t *next = take_next(worker);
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
        wait_for_work(worker, current);
    }
}

// For Base.

void scheduler_switch_to(jl_task_t *target)
{
    jl_task_t *current = jl_current_task;
    if (target->sticky && target->tid && target->tid != current->tid)
        jl_error("cannot switch to task running on another thread");
    if (target->sticky)
        current->sticky = true;
    run(target, current, worker_of(current));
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
