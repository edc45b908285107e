// The sampling profiler. A thread of its own signals each thread that has used another period of
// processor time, and the handler records that thread's stack.
//
// Joule's code keeps frame pointers, so a stack is a chain of them; only the frames of other
// libraries need libunwind. An interpreted frame lies on the same stack, and its address says where
// in the chain it belongs. No code is reclaimed while there is a buffer of records.
#include "gc/reclaim.h"
#include "object/bytecode.h"
#include "runtime/context.h"
#include "runtime/errors.h"
#include "support/hash.h"
#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>
#define UNW_LOCAL_ONLY
#include <libunwind.h>

// A sample is its frames, innermost first, then a RECORD_END. base/stdlib/Profile reads these.
typedef struct {
    uintptr_t subject; // By kind: a return address, a specialization, a file, or a task.
    uint32_t detail;   // By kind: nothing, a word of its code, a line, or a thread.
    enum { RECORD_NATIVE, RECORD_METHOD, RECORD_TOPLEVEL, RECORD_END } kind;
} record_t;

enum { DEEPEST_SAMPLE = 4096, MOST_FOREIGN_FRAMES = 32, NANOSECONDS = 1000000000 };

typedef struct {
    uint32_t count;
    record_t records[DEEPEST_SAMPLE + 1];
} sample_t;

static record_t *records;
static size_t capacity;
static _Atomic size_t record_count;
static _Atomic bool is_running, is_full;
static uint64_t period;
static bool counts_waiting;
static pthread_t ticker;

// The linker defines these two.
extern const char runtime_start[] __asm__("__ehdr_start") __attribute__((visibility("hidden")));
extern const char runtime_code_end[] __asm__("__etext") __attribute__((visibility("hidden")));

static bool is_runtime(uintptr_t address)
{
    return address >= (uintptr_t)runtime_start && address < (uintptr_t)runtime_code_end;
}

static bool is_compiled(uintptr_t address)
{
    source_frame_t frame;
    return backtrace_lookup_compiled && backtrace_lookup_compiled(address, &frame, 1);
}

static void add(sample_t *sample, record_t record)
{
    if (sample->count < DEEPEST_SAMPLE)
        sample->records[sample->count++] = record;
}

// Adds the interpreted frames that lie below `limit`, and returns the next.
static const interp_frame_t *add_interpreted(sample_t *sample, const interp_frame_t *frame,
                                             uintptr_t limit)
{
    for (; frame && (uintptr_t)frame < limit && sample->count < DEEPEST_SAMPLE;
         frame = frame->caller) {
        if (frame->is_in_compiled_loop)
            continue;
        uint32_t word = (uint32_t)(frame->pc - bytecode_words(frame->code));
        if (!(frame->code->flags & CODE_TOPLEVEL)) {
            add(sample, (record_t){(uintptr_t)frame->specialization, word, RECORD_METHOD});
            continue;
        }
        jl_sym_t *file = NULL;
        int32_t line = 0;
        bytecode_locate(frame->code, word, &file, &line);
        add(sample, (record_t){(uintptr_t)file, (uint32_t)line, RECORD_TOPLEVEL});
    }
    return frame;
}

// Adds the frames up to the first that keeps a frame pointer, and returns that pointer.
static uintptr_t add_innermost(sample_t *sample, void *context)
{
    unw_cursor_t cursor;
    unw_word_t address = 0, frame_pointer = 0;
    if (unw_init_local2(&cursor, context, UNW_INIT_SIGNAL_FRAME) != 0)
        return 0;
    for (int depth = 0; depth < MOST_FOREIGN_FRAMES; depth++) {
        unw_get_reg(&cursor, UNW_REG_IP, &address);
        unw_get_reg(&cursor, UNW_TDEP_BP, &frame_pointer);
        add(sample, (record_t){address + (depth == 0)});
        if (is_compiled(address + (depth == 0))) {
            uintptr_t caller = depth == 0 ? context_frameless_return_address(context) : 0;
            if (caller)
                add(sample, (record_t){caller});
            break;
        }
        if ((depth > 0 && is_runtime(address)) || unw_step(&cursor) <= 0)
            break;
    }
    return frame_pointer;
}

// No frame of Julia code lies above the task's first handler.
static uintptr_t stack_top(const jl_task_t *task)
{
    const handler_t *handler = task->handler;
    while (handler && handler->previous)
        handler = handler->previous;
    return (uintptr_t)handler;
}

static void walk_stack(sample_t *sample, const jl_task_t *task, void *context)
{
    uintptr_t lowest = (uintptr_t)context_interrupted_stack_pointer(context), top = stack_top(task);
    if (lowest > top || top - lowest > task->stack_size)
        return; // It is idle, or between two tasks.
    const interp_frame_t *interpreted = task->interp_frame;
    uintptr_t frame = add_innermost(sample, context);
    while (frame >= lowest && frame < top && frame % sizeof frame == 0 &&
           sample->count < DEEPEST_SAMPLE) {
        const uintptr_t *saved = (const uintptr_t *)frame; // NOLINT(performance-no-int-to-ptr)
        interpreted = add_interpreted(sample, interpreted, frame);
        if (!is_runtime(saved[1]))
            add(sample, (record_t){saved[1]});
        lowest = frame + 1;
        frame = saved[0];
    }
    add_interpreted(sample, interpreted, UINTPTR_MAX);
}

static void on_tick(int signal_number, siginfo_t *info, void *context)
{
    (void)signal_number, (void)info;
    const jl_task_t *task = jl_current_task;
    if (!task || !is_running)
        return;
    int error = errno;
    sample_t sample;
    sample.count = 0;
    walk_stack(&sample, task, context);
    errno = error;
    if (sample.count == 0)
        return;
    sample.records[sample.count++] =
        (record_t){(uintptr_t)task, (uint32_t)task->thread->id, RECORD_END};
    size_t start = record_count;
    while (start + sample.count <= capacity &&
           !atomic_compare_exchange_weak(&record_count, &start, start + sample.count))
        continue;
    if (start + sample.count <= capacity)
        memcpy(records + start, sample.records, sample.count * sizeof(record_t));
    else
        is_full = true;
}

// The processor time of a thread of this process, by the clock that Linux numbers so.
static uint64_t time_used_by(pid_t thread)
{
    struct timespec time = {0};
    clock_gettime((clockid_t)(~(unsigned)thread << 3 | 6), &time);
    return (uint64_t)time.tv_sec * NANOSECONDS + (uint64_t)time.tv_nsec;
}

// `accounted` is the thread's time up to which there are samples.
static bool is_due(pid_t thread, uintptr_t *accounted)
{
    uint64_t used = time_used_by(thread);
    if (*accounted == 0 || *accounted > used)
        *accounted = used;
    if (used - *accounted < period)
        return false;
    *accounted = used - *accounted < 2 * period ? *accounted + period : used - period;
    return true;
}

static void *tick(void *threads)
{
    pthread_setname_np(pthread_self(), "joule-sampler");
    arena_t arena = {0};
    map_t accounted = {0};
    const uint64_t longest_nap = NANOSECONDS / 20; // So that stopping is quick.
    uint64_t nap = period < longest_nap ? period : longest_nap;
    // The first round comes before any nap: it reads the clocks that the first period counts from.
    for (uint64_t next = clock_nanoseconds() + period; is_running && !is_full;) {
        bool has_elapsed = clock_nanoseconds() >= next;
        next += has_elapsed ? period : 0;
        rewinddir(threads);
        for (const struct dirent *entry; (entry = readdir(threads));) {
            uintptr_t thread = strtoul(entry->d_name, NULL, 10);
            if (thread == 0)
                continue;
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            uintptr_t *slot = (uintptr_t *)map_slot(&arena, &accounted, (void *)thread);
            if (counts_waiting ? has_elapsed : is_due((pid_t)thread, slot))
                tgkill(getpid(), (pid_t)thread, SIGPROF);
        }
        nanosleep(&(struct timespec){.tv_nsec = (long)nap}, NULL);
    }
    arena_free(&arena);
    closedir(threads);
    return NULL;
}

// For Profile, which orders these calls.

// Empties the buffer, and gives it room for `count` records.
void sampler_reset(size_t count)
{
    if (records) {
        munmap(records, capacity * sizeof(record_t));
        reclaim_allow();
    }
    void *memory = count ? mmap(NULL, count * sizeof(record_t), PROT_READ | PROT_WRITE,
                                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
                         : NULL;
    records = memory == MAP_FAILED ? NULL : memory;
    if (records)
        reclaim_postpone();
    capacity = records ? count : 0;
    record_count = 0;
    is_full = false;
    if (memory == MAP_FAILED)
        jl_errorf("there is no memory for a profile of %zu frames", count);
}

// With `waiting`, the period is of elapsed time, and a thread that is blocked is sampled too.
void sampler_start(uint64_t nanoseconds, bool waiting)
{
    period = nanoseconds;
    counts_waiting = waiting;
    struct sigaction action = {.sa_sigaction = on_tick,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    sigaction(SIGPROF, &action, NULL);
    DIR *threads = opendir("/proc/self/task");
    if (!threads)
        jl_errorf("the profiler cannot list the threads: %s", strerror(errno));
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous); // The thread inherits the mask.
    is_running = true;
    int failure = pthread_create(&ticker, NULL, tick, threads);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    if (failure) {
        is_running = false;
        closedir(threads);
        jl_errorf("the profiler cannot start its thread: %s", strerror(failure));
    }
}

void sampler_stop(void)
{
    is_running = false;
    pthread_join(ticker, NULL);
}

const record_t *sampler_records(size_t *count, bool *has_overflowed)
{
    *count = record_count;
    *has_overflowed = is_full;
    return records;
}
