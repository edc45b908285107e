// Timers, cross-thread signals, ready descriptors and child processes, on libuv.
//
// libuv's callbacks run while their thread is GC-safe, so they only move a source to the `fired`
// list; Julia hears of it afterwards. A source keeps its Julia object alive until it is closed.
#include "runtime/event_loop.h"
#include "dispatch/dispatch.h"
#include "runtime/errors.h"
#include "runtime/scheduler.h"
#include "support/futex.h"
#include <sys/epoll.h>
#include <uv.h>

typedef struct source {
    union {
        uv_handle_t any;
        uv_timer_t timer;
        uv_async_t signal;
        uv_process_t process;
    } handle;
    int fd; // A poll has no handle, but these three.
    uint32_t events;
    struct source *next_poll;
    int64_t exit_status[2]; // A process's exit code and signal.
    jl_value_t *object;
    struct source *previous, *next;
} source_t;

static pthread_mutex_t loop_lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic bool loop_exists;
static _Atomic int loop_waiters;
static uv_async_t interrupter;

// Every open source is on one of two circular lists.
static spin_lock_t list_lock;
static source_t quiet = {.previous = &quiet, .next = &quiet};
static source_t fired = {.previous = &fired, .next = &fired};

static void unlink_source(source_t *source)
{
    source->previous->next = source->next;
    source->next->previous = source->previous;
    source->previous = source->next = source;
}

// Needs `list_lock`.
static void move_source(source_t *source, source_t *list)
{
    unlink_source(source);
    source->previous = list->previous;
    source->next = list;
    list->previous->next = source;
    list->previous = source;
}

void event_loop_visit_sources(gc_visitor_t visit, void *context)
{
    spin_lock(&list_lock);
    for (source_t *source = quiet.next; source != &quiet; source = source->next)
        visit(&source->object, context);
    for (source_t *source = fired.next; source != &fired; source = source->next)
        visit(&source->object, context);
    spin_unlock(&list_lock);
}

void event_loop_interrupt(void)
{
    uv_async_send(&interrupter);
}

// The thread in the loop gives it up without passing a safepoint, so this wait need not be GC-safe.
static uv_loop_t *take_loop(void)
{
    loop_waiters++;
    if (pthread_mutex_trylock(&loop_lock)) {
        if (loop_exists)
            event_loop_interrupt();
        pthread_mutex_lock(&loop_lock);
    }
    loop_waiters--;
    if (!loop_exists)
        uv_replace_allocator(must_malloc, must_realloc, must_calloc, free); // Or it would abort.
    uv_loop_t *loop = uv_default_loop();
    if (!loop_exists && (!loop || uv_async_init(loop, &interrupter, NULL))) {
        pthread_mutex_unlock(&loop_lock);
        jl_error("cannot create the event loop");
    }
    loop_exists = true;
    return loop;
}

static void give_up_loop(void)
{
    pthread_mutex_unlock(&loop_lock);
    scheduler_wake_any();
}

bool event_loop_try_claim(void)
{
    return loop_exists && !loop_waiters && pthread_mutex_trylock(&loop_lock) == 0;
}

void event_loop_run_claimed(bool block)
{
    uv_run(uv_default_loop(), block ? UV_RUN_ONCE : UV_RUN_NOWAIT);
    pthread_mutex_unlock(&loop_lock);
}

void event_loop_dispatch(void)
{
    bool any = false;
    while (loop_exists) {
        spin_lock(&list_lock);
        jl_value_t *object = fired.next->object;
        if (object)
            move_source(fired.next, &quiet);
        spin_unlock(&list_lock);
        if (!object)
            break;
        any = true;
        jl_task_t *task = jl_current_task;
        bool deferred = task->defers_interrupts;
        task->defers_interrupts = true;
        task->locks_held++;
        CALL_LATEST(module_get(jl_base_module, "event_fired"), object);
        task->locks_held--;
        task->defers_interrupts = deferred;
    }
    if (any)
        scheduler_wake_any();
}

static void mark_fired(source_t *source)
{
    spin_lock(&list_lock);
    move_source(source, &fired);
    spin_unlock(&list_lock);
}

static void fire(source_t *source)
{
    mark_fired(source);
    uv_stop(source->handle.any.loop); // Or a round that began with a timer would go on to block.
}

static void on_timer(uv_timer_t *timer)
{
    fire((source_t *)timer);
}

static void on_signal(uv_async_t *signal)
{
    fire((source_t *)signal);
}

// For Base.

source_t *event_source_new(jl_value_t *object)
{
    source_t *source = must_calloc(1, sizeof(source_t));
    source->object = object;
    source->previous = source->next = source;
    spin_lock(&list_lock);
    move_source(source, &quiet);
    spin_unlock(&list_lock);
    return source;
}

void *event_start_timer(jl_value_t *object, uint64_t delay_ms, uint64_t interval_ms)
{
    uv_loop_t *loop = take_loop();
    source_t *source = event_source_new(object);
    uv_timer_init(loop, &source->handle.timer);
    uv_update_time(loop);
    // The loop's clock is rounded down, and a timer must never be early.
    uv_timer_start(&source->handle.timer, on_timer, delay_ms + (delay_ms > 0), interval_ms);
    give_up_loop();
    return source;
}

void *event_start_signal(jl_value_t *object)
{
    uv_loop_t *loop = take_loop();
    source_t *source = event_source_new(object);
    uv_async_init(loop, &source->handle.signal, on_signal);
    give_up_loop();
    return source;
}

// Polls. libuv makes what it watches non-blocking, which other processes would see, and allows one
// watcher to a descriptor. So it watches one epoll set, in which each descriptor is armed once for
// all that its polls want.

static pthread_mutex_t poll_lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic int poll_set = -1;
static uv_poll_t poll_set_watcher;
static source_t **polls; // By descriptor: those that have not fired.
static size_t poll_capacity;

// Fires the polls of `fd` that `ready` answers, and arms it for the rest. Needs `poll_lock`.
static void update_polls(int fd, uint32_t ready)
{
    struct epoll_event wanted = {.data.fd = fd};
    for (source_t **link = &polls[fd]; *link;) {
        source_t *source = *link;
        if (ready & (source->events | EPOLLERR | EPOLLHUP)) {
            *link = source->next_poll;
            mark_fired(source);
        } else {
            wanted.events |= source->events | EPOLLONESHOT;
            link = &source->next_poll;
        }
    }
    // What cannot be watched is a plain file or closed, and either way will not block.
    if (wanted.events && epoll_ctl(poll_set, EPOLL_CTL_MOD, fd, &wanted) &&
        epoll_ctl(poll_set, EPOLL_CTL_ADD, fd, &wanted))
        update_polls(fd, EPOLLERR);
}

static void on_ready(uv_poll_t *watcher, int status, int events)
{
    struct epoll_event ready[256];
    int count = epoll_wait(poll_set, ready, COUNT_OF(ready), 0);
    pthread_mutex_lock(&poll_lock);
    for (int i = 0; i < count; i++)
        update_polls(ready[i].data.fd, ready[i].events);
    pthread_mutex_unlock(&poll_lock);
}

static void make_poll_set(void)
{
    uv_loop_t *loop = take_loop();
    int made = poll_set < 0 ? epoll_create1(EPOLL_CLOEXEC) : -1;
    if (made >= 0) {
        poll_set = made;
        uv_poll_init(loop, &poll_set_watcher, made);
        uv_poll_start(&poll_set_watcher, UV_READABLE, on_ready);
    }
    give_up_loop();
    if (poll_set < 0)
        jl_error("cannot wait for a descriptor: too many files are open");
}

// Fires at most once, when `fd` may be ready for the poll(2) `events`.
source_t *event_start_poll(jl_value_t *object, int fd, int events)
{
    assert(fd >= 0);
    if (poll_set < 0)
        make_poll_set();
    source_t *source = event_source_new(object);
    pthread_mutex_lock(&poll_lock);
    if ((size_t)fd >= poll_capacity) {
        size_t capacity = 2 * (size_t)fd + 16;
        polls = (source_t **)must_realloc((void *)polls, capacity * sizeof(source_t *));
        memset((void *)(polls + poll_capacity), 0, (capacity - poll_capacity) * sizeof(source_t *));
        poll_capacity = capacity;
    }
    source->fd = fd;
    source->events = (uint32_t)events;
    source->next_poll = polls[fd];
    polls[fd] = source;
    update_polls(fd, 0);
    bool is_waiting = polls[fd] == source;
    pthread_mutex_unlock(&poll_lock);
    if (!is_waiting)
        event_loop_dispatch();
    else if (event_loop_try_claim())
        give_up_loop(); // Nobody is in it, and this thread may have other work.
    return source;
}

// Fires every poll of a descriptor that is about to be closed.
void event_end_polls(int fd)
{
    pthread_mutex_lock(&poll_lock);
    bool has_polls = (size_t)fd < poll_capacity && polls[fd];
    if (has_polls)
        update_polls(fd, EPOLLHUP);
    pthread_mutex_unlock(&poll_lock);
    if (has_polls)
        event_loop_dispatch();
}

static void forget_source(source_t *source)
{
    spin_lock(&list_lock);
    unlink_source(source);
    spin_unlock(&list_lock);
}

void event_close_poll(source_t *source)
{
    pthread_mutex_lock(&poll_lock);
    source_t **link = &polls[source->fd];
    while (*link && *link != source)
        link = &(*link)->next_poll;
    if (*link)
        *link = source->next_poll;
    pthread_mutex_unlock(&poll_lock);
    forget_source(source);
    free(source);
}

// Child processes.

static void on_process_exit(uv_process_t *process, int64_t code, int signal)
{
    source_t *source = (source_t *)process;
    source->exit_status[0] = code;
    source->exit_status[1] = signal;
    fire(source);
}

// Starts a child on the three descriptors in `fds`, and fires when it ends. Returns its id, or
// libuv's code if it could not start; the source must be closed either way. `processors` is a list
// that ends with -1; if it is empty, the child may use all that this thread may.
int event_start_process(source_t *source, char **words, char **environment, const char *folder,
                        const int *fds, bool detached, const int *processors)
{
    uv_stdio_container_t streams[3];
    for (int i = 0; i < 3; i++)
        streams[i] = (uv_stdio_container_t){UV_INHERIT_FD, {.fd = fds[i]}};
    uv_process_options_t settings = {.exit_cb = on_process_exit,
                                     .file = words[0],
                                     .args = words,
                                     .env = environment,
                                     .cwd = *folder ? folder : NULL,
                                     .flags = detached ? UV_PROCESS_DETACHED : 0,
                                     .stdio_count = 3,
                                     .stdio = streams};
    cpu_set_t own, chosen = {0};
    for (const int *processor = processors; *processor >= 0; processor++)
        CPU_SET(*processor, &chosen);
    uv_loop_t *loop = take_loop();
    bool is_confined = *processors >= 0 && sched_getaffinity(0, sizeof own, &own) == 0 &&
                       sched_setaffinity(0, sizeof chosen, &chosen) == 0;
    int status = uv_spawn(loop, &source->handle.process, &settings);
    if (is_confined)
        sched_setaffinity(0, sizeof own, &own);
    give_up_loop();
    return status < 0 ? status : source->handle.process.pid;
}

const int64_t *event_exit_status(const source_t *source)
{
    return source->exit_status;
}

static void free_source(uv_handle_t *handle)
{
    free(handle);
}

void event_close(source_t *source)
{
    take_loop();
    forget_source(source);
    uv_close(&source->handle.any, free_source);
    give_up_loop();
}
