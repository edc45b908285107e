// The compiler's entry points: each is one job, run under the compiler's lock.
//
// Nothing reaches a safepoint while the lock is held, so it is a plain mutex, and the heap objects
// that a job makes stay put until the lattice holds them.
#include "compiler/compiler.h"
#include "compiler/optimize.h"
#include "compiler/unit.h"
#include "gc/gc.h"
#include "gc/reclaim.h"
#include "runtime/errors.h"
#include "support/options.h"
#include <pthread.h>

enum { RECOMPILATION_LIMIT = 8 }; // After so many, code is compiled without guards.

compiler_hooks_t compiler_hooks;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static VECTOR(jl_task_t *) calling_tasks; // Those with a job that is running Julia code.
static _Atomic uint32_t calling_count;
static map_t loop_compilations; // From a loop's header to how often it has speculated.

void job_release(job_t *job)
{
    VECTOR_PUSH(&compiler_arena, &calling_tasks, job->task);
    calling_count = calling_tasks.count;
    job->holds_lock = false;
    pthread_mutex_unlock(&lock);
}

void job_reacquire(job_t *job)
{
    pthread_mutex_lock(&lock);
    job->holds_lock = true;
    jl_task_t **entry = calling_tasks.items;
    while (*entry != job->task)
        entry++;
    *entry = calling_tasks.items[--calling_tasks.count];
    calling_count = calling_tasks.count;
}

profile_t *job_profile(const job_t *job, specialization_t *specialization)
{
    if (compiler_hooks.will_read_profile)
        compiler_hooks.will_read_profile(job->task, specialization);
    return specialization->profile;
}

bool compiler_is_running(void)
{
    if (!calling_count)
        return false;
    bool found = false;
    pthread_mutex_lock(&lock);
    for (uint32_t i = 0; i < calling_tasks.count; i++)
        found |= calling_tasks.items[i] == jl_current_task;
    pthread_mutex_unlock(&lock);
    return found;
}

// Returns what `work` does, or NULL if that throws, as the type system does when out of stack.
static void *run_job(size_t world, void *(*work)(job_t *, void *), void *subject)
{
    job_t job = {jl_current_task, world, world_latest(), .holds_lock = true};
    job.unfinished.arena = &job.scratch;
    void *volatile result = NULL;
    gc_disable(job.task);
    pthread_mutex_lock(&lock);
    JL_TRY
    {
        if (!lattice_any)
            lattice_init();
        result = work(&job, subject);
    }
    JL_CATCH
    {
        if (!job.holds_lock)
            job_reacquire(&job);
        if (options.trace_compile || options.stress_tiers)
            exception_print_raw(job.task);
    }
    pthread_mutex_unlock(&lock);
    gc_enable(job.task);
    arena_free(&job.scratch);
    return result;
}

static void *find_summary(job_t *job, void *specialization)
{
    job->root = specialization;
    summary_t *summary = infer_specialization(job, specialization);
    if (!summary->is_published)
        code_instance_publish(summary->instance);
    summary->is_published = true;
    return summary;
}

code_instance_t *compiler_code_instance(specialization_t *specialization, size_t world)
{
    const summary_t *summary = run_job(world, find_summary, specialization);
    return summary ? summary->instance : NULL;
}

jl_value_t *compiler_result_type(specialization_t *specialization, size_t world)
{
    const code_instance_t *instance = compiler_code_instance(specialization, world);
    return instance ? instance->rettype : VALUE(jl_any_type);
}

static void *list_call_types(job_t *job, void *specialization)
{
    const summary_t *summary = find_summary(job, specialization);
    if (!summary->template)
        return NULL;
    jl_array_t *types = list_new(NULL, summary->template->code->value_site_count);
    IR_FOR_EACH_BLOCK (summary->template->function, block) {
        IR_FOR_EACH_VALUE (block, value) {
            lattice_t found = summary->types[value->id];
            if (value->op == IR_CALL && value->index >= 0 && found)
                list_set(types, (size_t)value->index,
                         found->constant ? VALUE(SVEC(found->constant)) : found->type);
        }
    }
    return types;
}

jl_array_t *compiler_call_types(specialization_t *specialization, size_t world)
{
    return run_job(world, list_call_types, specialization);
}

static unit_t *build_unit(job_t *job, const summary_t *summary, jl_value_t *result_type)
{
    unit_t *unit = must_calloc(1, sizeof *unit);
    unit->undefined_count = summary->template->undefined_count;
    if (unit->undefined_count)
        unit->undefined_registers = arena_copy(&unit->arena, summary->template->undefined_registers,
                                               unit->undefined_count * sizeof(uint32_t));
    const char *name = summary->specialization->def ? summary->template->code->name->name : NULL;
    ir_function_t *function = unit_emit(job, unit, summary);
    function->result_type = result_type;
    if (options_dump(DUMP_TYPED, name)) {
        ir_order_blocks(function);
        ir_print(stderr, function);
    }
    optimize_function(function);
    unit->function = *ir_copy(function, &unit->arena);
    unit_attach(unit);
    if (options_dump(DUMP_OPTIMIZED, name))
        ir_print(stderr, &unit->function);
    return unit;
}

static bool should_speculate(const job_t *job, const summary_t *summary, size_t attempts)
{
    return compiler_hooks.misspeculated && !options.is_making_package &&
           summary->outcome.has_dynamic && options.compile != COMPILE_ALL &&
           attempts < RECOMPILATION_LIMIT && job_profile(job, summary->specialization);
}

static void *optimize_method(job_t *job, void *specialization)
{
    summary_t *summary = find_summary(job, specialization);
    if (!summary->template)
        return NULL;
    if (summary->unit && summary->unit->exits < UNIT_EXIT_LIMIT)
        return summary->unit;
    const summary_t *source = summary;
    if (should_speculate(job, summary, summary->recompilations)) {
        summary->recompilations++;
        source = infer_speculating(job, summary, summary->instance);
    }
    return summary->unit = build_unit(job, source, summary->instance->rettype);
}

const ir_function_t *compiler_optimize(specialization_t *specialization, size_t world)
{
    bool may_compile = specialization->def && !(specialization->def->code->flags & CODE_WATCHED);
    return may_compile ? run_job(world, optimize_method, specialization) : NULL;
}

static void *optimize_loop(job_t *job, void *subject)
{
    const interp_frame_t *frame = subject;
    const template_t *template = template_of_loop(frame, false, &job->scratch);
    if (!template)
        return NULL;
    code_instance_t *instance = code_instance_new(frame->specialization, 0, WORLD_MAX);
    summary_t *summary = infer_loop(job, frame, template, NULL, instance);
    profile_t *profile = frame->specialization->profile;
    const void *key = &profile->loops[frame->pc[1]];
    uintptr_t attempts = (uintptr_t)map_get(&loop_compilations, key);
    if (should_speculate(job, summary, attempts)) {
        map_put(&compiler_arena, &loop_compilations, key, (void *)(attempts + 1));
        template = template_of_loop(frame, true, &job->scratch);
        summary = infer_loop(job, frame, template, profile, instance);
    }
    unit_t *unit = build_unit(job, summary, VALUE(jl_int32_type));
    unit->function.header = (uint32_t)(frame->pc - bytecode_words(frame->code));
    unit_join_twins(unit, frame->registers);
    return unit;
}

const ir_function_t *compiler_optimize_loop(const interp_frame_t *frame, size_t world)
{
    return run_job(world, optimize_loop, (void *)frame);
}

bool compiler_loop_accepts(const ir_function_t *function, jl_value_t *const *registers,
                           size_t world)
{
    if (world < function->instance->min_world || world > function->instance->max_world)
        return false;
    for (uint32_t i = 0; i < function->argument_count; i++) {
        const ir_value_t *argument = function->arguments[i];
        if (!registers[argument->index] || !value_isa(registers[argument->index], argument->type))
            return false;
    }
    const unit_t *unit = (const unit_t *)function;
    for (uint32_t i = 0; i < unit->undefined_count; i++) {
        if (registers[unit->undefined_registers[i]])
            return false;
    }
    return unit_accepts_twins(unit, registers);
}

static void *find_return_type(job_t *job, void *signature)
{
    return infer_return_type(job, signature);
}

static jl_value_t *return_type(jl_value_t *signature, size_t world)
{
    jl_value_t *type = run_job(world, find_return_type, signature);
    return type ? type : VALUE(jl_any_type);
}

// No job is under way, since each disables collection. Finished units stand alone.
static void forget_all(attachment_t *unused)
{
    lattice_forget();
    template_forget();
    infer_forget();
    loop_compilations = (map_t){0};
    calling_tasks = (__typeof__(calling_tasks)){0};
    arena_free(&compiler_arena);
}

void compiler_init(void)
{
    static const attachment_kind_t caches = {forget_all};
    reclaim_attach(&caches, NULL, NULL);
    dispatch_hooks.return_type = return_type;
}
