// Code is entered in a world of its instance's range, by a caller that roots the arguments or whose
// own code keeps it. So no stack has to be searched to tell that some code is not running.
#include "jit/lifetimes.h"

#include "gc/reclaim.h"
#include "jit/code_map.h"
#include "jit/code_space.h"

struct job_code {
    jl_svec_t *roots;
    job_t *job;        // Until it is finished.
    bool is_withdrawn; // During a collection.
    char *start;       // NULL if nothing was loaded.
    size_t reserved;
    code_range_t *range;
};

static void free_code(void *data)
{
    job_code_t *code = data;
    if (code->start) {
        code_map_remove(code->range);
        code_space_free(code->start, code->reserved);
    }
    free(code);
}

static void withdraw_job(attachment_t *attachment)
{
    job_code_t *code = attachment->data;
    code->is_withdrawn = code->job && worker_withdraw(code->job);
}

static bool keep_started_job(attachment_t *attachment)
{
    const job_code_t *code = attachment->data;
    if (code->job && !code->is_withdrawn)
        reclaim_keep(code->roots);
    return true;
}

static bool resume_job(attachment_t *attachment)
{
    const job_code_t *code = attachment->data;
    bool is_live = reclaim_is_live(code->roots);
    if (code->is_withdrawn)
        (is_live ? worker_put_back : worker_cancel)(code->job);
    return code->job && is_live;
}

job_code_t *job_code_new(job_t *job, const value_list_t *callees)
{
    static const attachment_kind_t owned = {.release = free_code};
    static const attachment_kind_t pending = {withdraw_job, keep_started_job, resume_job};
    const codegen_unit_t *unit = &job->unit;
    size_t count = unit->members.count + callees->count;
    for (uint32_t i = 0; i < unit->imports.count; i++)
        count += unit->import_kinds.items[i] == IMPORT_OBJECT;
    jl_svec_t *roots = svec_allocate(count);
    reclaim_hold(roots);
    jl_value_t **next = roots->items;
    for (uint32_t i = 0; i < unit->members.count; i++)
        *next++ = VALUE(unit->members.items[i].body->instance);
    for (uint32_t i = 0; i < callees->count; i++)
        *next++ = callees->items[i];
    for (uint32_t i = 0; i < unit->imports.count; i++) {
        if (unit->import_kinds.items[i] == IMPORT_OBJECT)
            *next++ = VALUE(unit->imports.items[i]);
        else if (unit->import_kinds.items[i] == IMPORT_CACHE)
            call_cache_attach((call_cache_t *)unit->imports.items[i], roots);
    }
    job_code_t *code = must_calloc(1, sizeof *code);
    *code = (job_code_t){roots, job};
    reclaim_attach(&owned, roots, code);
    reclaim_attach(&pending, NULL, code);
    return code;
}

void job_code_finish(job_code_t *code)
{
    const job_t *job = code->job;
    code->job = NULL;
    if (job->error)
        return;
    code->start = job->loaded.start;
    code->reserved = job->loaded.reserved;
    code->range = job->range;
}

void job_code_tie(job_code_t *code, code_instance_t *instance)
{
    reclaim_tie(instance, code->roots);
}

typedef struct {
    code_instance_t *instance;
    size_t first_world; // Compiling it again may narrow the instance's own range.
    bool was_native;    // During a collection: its specialization's.
} runnable_t;

static void hide_native(attachment_t *attachment)
{
    runnable_t *runnable = attachment->data;
    specialization_t *specialization = attachment->owner;
    runnable->was_native = specialization->native == runnable->instance;
    if (runnable->was_native)
        specialization->native = NULL;
}

static bool trace_runnable(attachment_t *attachment)
{
    const runnable_t *runnable = attachment->data;
    const code_instance_t *instance = runnable->instance;
    size_t last =
        instance->max_world > instance->ended_in ? instance->max_world : instance->ended_in;
    if (!worlds_are_live(runnable->first_world, last))
        return false;
    reclaim_keep(instance);
    return true;
}

static bool restore_native(attachment_t *attachment)
{
    runnable_t *runnable = attachment->data;
    if (!reclaim_is_live(runnable->instance)) {
        free(runnable);
        return false;
    }
    if (runnable->was_native)
        ((specialization_t *)attachment->owner)->native = runnable->instance;
    return true;
}

void instance_keep_while_runnable(code_instance_t *instance)
{
    static const attachment_kind_t kind = {hide_native, trace_runnable, restore_native, free};
    runnable_t *runnable = must_malloc(sizeof *runnable);
    *runnable = (runnable_t){instance, instance->min_world};
    reclaim_attach(&kind, instance->def, runnable);
}
