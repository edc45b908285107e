// The queue of jobs and the threads that serve it. Threads start when there is work for them, and
// exit does not wait for them.
#include "jit/worker.h"

#include "codegen/lir_build.h"
#include "gc/gc.h"
#include "jit/object_cache.h"
#include "jit/policy.h"
#include "support/library.h"
#include "support/options.h"
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t work_arrived = PTHREAD_COND_INITIALIZER, work_done = PTHREAD_COND_INITIALIZER;
static job_t *waiting;
static _Atomic(job_t *) finished;
static _Atomic int worker_count, loaded_count;
static int unfinished_count;

static lir_backend_t backend;
static _Atomic(const char *) backend_problem;

static void load_backend(void)
{
    char *path = library_own_path(LIR_BACKEND_LIBRARY);
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    backend = library ? (lir_backend_t)dlsym(library, LIR_BACKEND_SYMBOL) : NULL;
    if (!backend)
        backend_problem = must_strdup(dlerror());
    free(path);
}

bool worker_can_compile(void)
{
    return !backend_problem;
}

static lir_object_t generate(const job_t *job)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_backend);
    if (!backend)
        return (lir_object_t){.error = must_strdup(backend_problem)};
    lir_prepare(job->unit.lir);
    if (job->dump >> DUMP_LOW & 1)
        lir_print(stderr, job->unit.lir);
    return backend(job->unit.lir,
                   (job->dump >> DUMP_LLVM & 1 ? LIR_DUMP_LLVM : 0) |
                       (job->dump >> DUMP_LLVM_OPTIMIZED & 1 ? LIR_DUMP_OPTIMIZED : 0) |
                       (job->dump >> DUMP_NATIVE & 1 ? LIR_DUMP_ASSEMBLY : 0) |
                       (options.stress_tiers ? LIR_VERIFY : 0));
}

// Plain code is made about as quickly as it is stored, and a dump needs the stages to run.
static bool is_cacheable(const job_t *job)
{
    return job->unit.lir->level > 0 && !job->dump && !options.stress_tiers;
}

static lir_object_t find_or_generate(job_t *job, bool may_generate)
{
    if (!is_cacheable(job))
        return generate(job);
    cache_key_t key = object_cache_key(job->unit.lir);
    lir_object_t object = object_cache_find(key);
    job->was_cached = object.bytes != NULL;
    if (!job->was_cached && may_generate && (object = generate(job)).bytes)
        object_cache_add(key, object);
    if (object.bytes && job->hint.bytes)
        object_cache_add(job->hint_key, job->hint);
    return object;
}

static uint64_t thread_nanoseconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

// False if it would have had to generate code.
static bool run(job_t *job, bool may_generate)
{
    uint64_t start = thread_nanoseconds();
    const codegen_unit_t *unit = &job->unit;
    arena_t *arena = &unit->lir->arena;
    lir_object_t object = find_or_generate(job, may_generate);
    if (!object.bytes && !may_generate)
        return false;
    if (object.error) {
        job->error = arena_copy(arena, object.error, strlen(object.error) + 1);
    } else if (job->is_for_image) {
        job->object = object;
        return true;
    } else {
        loader_input_t input = {object.bytes, object.size, unit->imports.items, unit->imports.count,
                                unit->lir->functions.count};
        job->error = loader_load(&input, arena, &job->loaded);
    }
    if (!job->error)
        job->range = code_map_add(unit->locations.items, unit->locations.count, &job->loaded,
                                  unit->lir->functions.count);
    free(object.bytes);
    free(object.error);
    job->nanoseconds = thread_nanoseconds() - start;
    return true;
}

static job_t *take_hottest(void)
{
    job_t **hottest = &waiting;
    for (job_t **link = &waiting; *link; link = &(*link)->next) {
        if ((*link)->heat > (*hottest)->heat)
            hottest = link;
    }
    job_t *job = *hottest;
    *hottest = job->next;
    return job;
}

static void finish(job_t *job)
{
    job->next = finished;
    finished = job;
    unfinished_count--;
    pthread_cond_broadcast(&work_done);
}

static void *serve(void *unused)
{
    pthread_setname_np(pthread_self(), "joule-compiler");
    pthread_mutex_lock(&lock);
    for (;;) {
        while (!waiting)
            pthread_cond_wait(&work_arrived, &lock);
        job_t *job = take_hottest();
        pthread_mutex_unlock(&lock);
        run(job, true);
        pthread_mutex_lock(&lock);
        finish(job);
    }
    return unused;
}

static bool start_worker(void)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_SIZE);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    sigset_t blocked, before;
    sigfillset(&blocked); // Signals are for the threads that run Julia code.
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    pthread_t thread;
    bool started = pthread_create(&thread, &attributes, serve, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

static bool has_spare_processor(const job_t *job)
{
    cpu_set_t usable;
    return sched_getaffinity(0, sizeof usable, &usable) == 0 &&
           CPU_COUNT(&usable) > worker_count + !job->is_for_image;
}

static void enqueue(job_t *job)
{
    job->next = waiting;
    waiting = job;
    pthread_cond_signal(&work_arrived);
}

void worker_submit(job_t *job)
{
    bool is_done = job->is_expected && is_cacheable(job) && run(job, false);
    pthread_mutex_lock(&lock);
    unfinished_count++;
    if (is_done) {
        loaded_count++;
        finish(job);
        pthread_mutex_unlock(&lock);
        return;
    }
    if (worker_count == 0 || (unfinished_count > worker_count && worker_count < MOST_WORKERS &&
                              has_spare_processor(job)))
        worker_count += start_worker();
    if (worker_count == 0) {
        job->error = "the compiler's thread could not be started";
        finish(job);
    } else {
        enqueue(job);
    }
    pthread_mutex_unlock(&lock);
}

bool worker_withdraw(job_t *job)
{
    pthread_mutex_lock(&lock);
    job_t **link = &waiting;
    while (*link && *link != job)
        link = &(*link)->next;
    bool was_waiting = *link;
    if (was_waiting)
        *link = job->next;
    pthread_mutex_unlock(&lock);
    return was_waiting;
}

void worker_put_back(job_t *job)
{
    pthread_mutex_lock(&lock);
    enqueue(job);
    pthread_mutex_unlock(&lock);
}

void worker_cancel(job_t *job)
{
    job_free(job);
    pthread_mutex_lock(&lock);
    unfinished_count--;
    pthread_cond_broadcast(&work_done);
    pthread_mutex_unlock(&lock);
}

void job_free(job_t *job)
{
    if (job->unit.lir)
        lir_unit_free(job->unit.lir);
    free(job->hint.bytes);
    free(job);
}

job_t *worker_take_finished(void)
{
    if (!atomic_load_explicit(&finished, memory_order_relaxed))
        return NULL;
    pthread_mutex_lock(&lock);
    job_t *job = finished;
    if (job)
        finished = job->next;
    pthread_mutex_unlock(&lock);
    return job;
}

bool worker_has_only_loaded(void)
{
    return loaded_count > 0 && worker_count == 0;
}

void worker_wait(jl_task_t *task)
{
    gc_safe_enter(task);
    pthread_mutex_lock(&lock);
    while (unfinished_count > 0)
        pthread_cond_wait(&work_done, &lock);
    pthread_mutex_unlock(&lock);
    gc_safe_leave(task);
}
