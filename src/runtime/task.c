// Tasks: their stacks, switching between them, and their first and last steps.
//
// A task gets its stack when it first runs and gives it up as soon as it has ended. Each stack has
// a guard at its low end, and `stack_limit` leaves room above that for C code that does not check.
#include "dispatch/dispatch.h"
#include "runtime/context.h"
#include "runtime/errors.h"
#include "runtime/exception_stack.h"
#include "runtime/scheduler.h"
#include "runtime/signals.h"
#include "support/futex.h"
#include "support/hash.h"
#include "support/sanitizers.h"
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    // An interpreted frame is several times larger than a compiled one, and recursion that fits
    // when compiled should also fit before the compiler has got to it.
    MAIN_STACK_BYTES = 64 << 20,
    TASK_STACK_BYTES = 16 << 20,
    GUARD_BYTES = 64 << 10,
    UNCHECKED_BYTES = 256 << 10,
    MOST_SPARE_STACKS = 512,
};

__thread jl_task_t *jl_current_task;

static spin_lock_t spare_lock;
static char *spare_stacks[MOST_SPARE_STACKS];
static size_t spare_count;
static _Atomic int metrics_requests;

// Returns false if the system has no room for it.
static bool acquire_stack(jl_task_t *task)
{
    char *stack = NULL;
    spin_lock(&spare_lock);
    if (task->stack_size == TASK_STACK_BYTES && spare_count > 0)
        stack = spare_stacks[--spare_count];
    spin_unlock(&spare_lock);
    if (!stack) {
        stack = mmap(NULL, task->stack_size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
        if (stack == MAP_FAILED)
            return false;
        madvise(stack, task->stack_size, MADV_NOHUGEPAGE);
        mprotect(stack, GUARD_BYTES, PROT_NONE);
        gc_count_external(GUARD_BYTES);
    }
    task->stack = stack;
    task->stack_limit = stack + GUARD_BYTES + UNCHECKED_BYTES;
    gc_track_task(task);
    return true;
}

static void release_stack(jl_task_t *task)
{
    char *stack = task->stack;
    if (!stack)
        return;
    task->stack = NULL;
    ASAN_UNPOISON_MEMORY_REGION(
        task->saved_stack_pointer,
        (size_t)(stack + task->stack_size - (char *)task->saved_stack_pointer));
    spin_lock(&spare_lock);
    bool kept = task->stack_size == TASK_STACK_BYTES && spare_count < MOST_SPARE_STACKS;
    if (kept)
        spare_stacks[spare_count++] = stack;
    spin_unlock(&spare_lock);
    if (!kept)
        munmap(stack, task->stack_size);
}

void task_release(jl_task_t *task)
{
    release_stack(task);
    exception_stack_free(task);
}

static void clear_references(jl_task_t *task)
{
    task->next = task->queue = task->storage = task->donenotify = jl_nothing;
    task->result = task->scope = task->code = jl_nothing;
}

// The main thread's stack grows on demand, up to a limit that can still be raised now.
static char *lowest_stack_address(size_t *size)
{
    if (gettid() == getpid()) {
        struct rlimit limit;
        getrlimit(RLIMIT_STACK, &limit);
        if (limit.rlim_cur < MAIN_STACK_BYTES) {
            limit.rlim_cur = limit.rlim_max < MAIN_STACK_BYTES ? limit.rlim_max : MAIN_STACK_BYTES;
            setrlimit(RLIMIT_STACK, &limit);
        }
        *size = limit.rlim_cur == RLIM_INFINITY ? MAIN_STACK_BYTES : limit.rlim_cur;
        // The arguments and the environment lie above this frame.
        *size -= *size / 16;
        return (char *)__builtin_frame_address(0) - *size;
    }
    pthread_attr_t attributes;
    void *lowest;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
        exit_out_of_memory();
    pthread_attr_getstack(&attributes, &lowest, size);
    pthread_attr_destroy(&attributes);
    return lowest;
}

static void announce_stack(const jl_task_t *task)
{
    __sanitizer_start_switch_fiber(NULL, task->stack_limit - UNCHECKED_BYTES - GUARD_BYTES,
                                   task->stack_size);
}

static void seed_random_state(jl_task_t *task)
{
    uint64_t seed[4];
    if (getentropy(seed, sizeof seed) != 0)
        fatal("the system gives no random bytes");
    task->rngState0 = seed[0];
    task->rngState1 = seed[1];
    task->rngState2 = seed[2];
    task->rngState3 = seed[3] | 1;
}

void task_adopt_stack(thread_t *thread)
{
    jl_task_t allocating = {.thread = thread};
    jl_task_t *task = gc_allocate(&allocating, jl_task_type, sizeof(jl_task_t));
    size_t stack_size;
    char *lowest = lowest_stack_address(&stack_size);
    *task = (jl_task_t){
        .sticky = true,
        .started = true,
        .tid = thread->id,
        .world = world_latest(),
        .thread = thread,
        .stack_limit = lowest + UNCHECKED_BYTES,
        .stack_size = stack_size + 2 * GUARD_BYTES,
        .on_processor = true,
    };
    clear_references(task);
    jl_current_task = thread->task = thread->root_task = task;
    seed_random_state(task);
    announce_stack(task);
    __sanitizer_finish_switch_fiber(NULL, NULL, NULL);
}

void task_init(void)
{
    jl_task_t *task = jl_current_task;
    *object_header(task) = (uintptr_t)jl_task_type;
    clear_references(task);
    task->world = world_latest();
    scheduler_init();
    signals_init();
}

// A child's generator depends on its parent's state and on how many children came before it, but
// making one does not change what the parent will draw.
static void fork_random_state(jl_task_t *child, jl_task_t *parent)
{
    uint64_t salt = ++parent->rngState4;
    child->rngState0 = hash_mix(parent->rngState0, salt);
    child->rngState1 = hash_mix(parent->rngState1, child->rngState0);
    child->rngState2 = hash_mix(parent->rngState2, child->rngState1);
    child->rngState3 = hash_mix(parent->rngState3, child->rngState2) | 1;
}

jl_task_t *task_new(jl_value_t *code, size_t stack_size)
{
    jl_task_t *parent = jl_current_task;
    if (stack_size > PTRDIFF_MAX)
        throw_argument_error("the stack size of a task must not be negative");
    jl_task_t *task = gc_allocate(parent, jl_task_type, sizeof(jl_task_t));
    stack_size = align_up(stack_size, GUARD_BYTES) + GUARD_BYTES + UNCHECKED_BYTES;
    *task = (jl_task_t){
        .sticky = true,
        .pool = parent->pool,
        .has_metrics = metrics_requests > 0,
        .stack_size = stack_size > TASK_STACK_BYTES ? stack_size : TASK_STACK_BYTES,
    };
    clear_references(task);
    task->code = code;
    task->scope = parent->scope;
    fork_random_state(task, parent);
    return task;
}

// The first thing that a task does whenever it gets the processor.
static void finish_switch(jl_task_t *task)
{
    jl_task_t *previous = task->thread->previous_task;
    __sanitizer_finish_switch_fiber(NULL, NULL, NULL);
    if (previous->finished)
        release_stack(previous);
    atomic_store_explicit(&previous->on_processor, false, memory_order_release);
}

static void run_code(jl_task_t *task)
{
    handler_t handler;
    handler_push(task, &handler);
    if (_setjmp(handler.jump)) {
        // The exception stays on the task's stack of them, for whoever waits.
        task->result = jl_current_exception(task);
        task->_isexception = true;
        return;
    }
    if (task->_isexception) {
        task->_isexception = false;
        jl_throw(task->result);
    }
    task->result = CALL_LATEST(task->code);
    handler_pop(task);
}

static void start_julia_task(void)
{
    static jl_value_t *finish_task;
    jl_task_t *task = jl_current_task;
    finish_switch(task);
    task->started = true;
    task->world = world_latest();
    task_start_clock(task);
    if (!task->first_queued_at)
        task->first_queued_at = task->resumed_at;
    run_code(task);
    task_stop_clock(task);
    task->finished_at = task->has_metrics ? clock_nanoseconds() : 0;
    task->code = jl_nothing;
    task->defers_interrupts = true;
    if (!finish_task)
        finish_task = module_get(jl_base_module, "finish_task");
    CALL_LATEST(finish_task, VALUE(task));
    task->finished = true;
    scheduler_block();
    fatal("a task that had ended was resumed");
}

static void start_native_task(void)
{
    finish_switch(jl_current_task);
    (*(void (**)(void))jl_current_task->code)();
}

jl_task_t *task_new_native(void (*body)(void))
{
    jl_task_t *task = task_new(box_pointer(jl_voidpointer_type, (void *)body), 0);
    if (!acquire_stack(task))
        throw_out_of_memory();
    task->started = task->defers_interrupts = true;
    task->world = world_latest();
    task->saved_stack_pointer = context_prepare(task->stack + task->stack_size, start_native_task);
    return task;
}

void task_switch(jl_task_t *target)
{
    jl_task_t *task = jl_current_task;
    thread_t *thread = task->thread;
    if (!target->saved_stack_pointer) {
        if (!acquire_stack(target))
            throw_out_of_memory();
        // Stack tops that are all alike would compete for the same few cache sets.
        size_t stagger = ((uintptr_t)target >> 4) % 31 * 64;
        target->saved_stack_pointer =
            context_prepare(target->stack + target->stack_size - stagger, start_julia_task);
    }
    atomic_store_explicit(&target->on_processor, true, memory_order_relaxed);
    target->thread = thread;
    target->tid = thread->id;
    gc_write_barrier_all(task); // Its stack has changed since the last collection.
    bool disabled = task->gc_disabled;
    if (UNLIKELY(disabled))
        gc_suspended_disablers++;

    thread->previous_task = task;
    jl_current_task = thread->task = target;
    announce_stack(target);
    context_switch(&task->saved_stack_pointer, target->saved_stack_pointer);
    finish_switch(task);
    if (UNLIKELY(disabled))
        gc_suspended_disablers--;
}

// For Base.

void task_request_metrics(bool on)
{
    if (on || metrics_requests > 0)
        metrics_requests += on ? 1 : -1;
}

// Nanoseconds of running, or since it was first scheduled; -1 for a task without metrics.
int64_t task_metric(const jl_task_t *task, bool only_running)
{
    if (!task->has_metrics)
        return -1;
    uint64_t now = task->finished_at ? task->finished_at : clock_nanoseconds();
    uint64_t since = only_running ? task->resumed_at : task->first_queued_at;
    return (int64_t)((since ? now - since : 0) + (only_running ? task->running_time : 0));
}
