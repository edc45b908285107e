// Compiling what has run into units that an image can keep.
//
// Saved code does not speculate, runs on the processor that is asked for, and names everything
// outside itself by an import that the next process can find again. Its assumptions are ordinary
// edges, which are in the heap already.
#include "codegen/lir_build.h"
#include "compiler/compiler.h"
#include "gc/gc.h"
#include "interp/shortcuts.h"
#include "jit/policy.h"
#include "jit/saved_code.h"
#include "jit/saved_unit.h"
#include "jit/units.h"
#include "runtime/builtins.h"
#include "runtime/errors.h"
#include "support/hash.h"
#include "support/library.h"
#include "support/options.h"
#include "types/types.h"
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static arena_t noted_arena;
static specialization_list_t noted;

void saved_code_note(specialization_t *specialization)
{
    gc_pin(specialization);
    pthread_mutex_lock(&lock);
    VECTOR_PUSH(&noted_arena, &noted, specialization);
    pthread_mutex_unlock(&lock);
}

specialization_list_t saved_code_noted(void)
{
    pthread_mutex_lock(&lock);
    specialization_list_t so_far = noted;
    pthread_mutex_unlock(&lock);
    return so_far;
}

typedef struct {
    const saved_plan_t *plan;
    arena_t arena;
    size_t world;
    map_t taken;     // From a code instance to the body that a unit has for it.
    map_t owners;    // From a code instance to that unit's job.
    map_t cells;     // From a cell to its code instance.
    map_t locations; // From the compiler's to the heap's.
    job_t *job;      // The one being filled.
    uint32_t value_count;
} saver_t;

// Choosing.

// Whether the next process can reach the module by name.
static bool is_named(const jl_module_t *module)
{
    for (; module->parent != module; module = module->parent) {
        if (module_get(module->parent, module->name->name) != VALUE(module))
            return false;
    }
    return true;
}

static bool mentions_only_named(jl_value_t *value)
{
    if (is_union(value))
        return mentions_only_named(((union_t *)value)->a) &&
               mentions_only_named(((union_t *)value)->b);
    const jl_datatype_t *type = (jl_datatype_t *)type_unwrap(value);
    if (!is_datatype(type))
        return true;
    for (size_t i = 0; i < type->parameters->length; i++) {
        if (!mentions_only_named(type->parameters->items[i]))
            return false;
    }
    return is_named(type->name->module);
}

bool saved_code_can_be_called(const specialization_t *specialization)
{
    const method_t *method = specialization->def;
    return method && method->last_world == WORLD_MAX && method->name->name[0] != '@' &&
           is_named(method->module) && mentions_only_named(specialization->signature);
}

static bool is_required(const saver_t *saver, const specialization_t *specialization)
{
    return map_get(&saver->plan->required, specialization);
}

static bool is_worth_saving(const saver_t *saver, const specialization_t *specialization)
{
    return !saved_code_instance(specialization, saver->world) &&
           (is_required(saver, specialization) ||
            (specialization->call_count > 0 && saved_code_can_be_called(specialization)));
}

static bool has_run_often(const specialization_t *specialization)
{
    const profile_t *profile = specialization->profile;
    return profile && (profile->compiled || SAMPLE_WORK - profile->countdown >= THRIFTY_CALLS);
}

// A method that only forwards is quicker to interpret than to load; its callers inline it.
static bool is_worth_a_unit(const saver_t *saver, const specialization_t *specialization)
{
    bool has_loop = specialization->code && specialization->code->flags & CODE_HAS_LOOP;
    bool repeats = has_loop || (saver->plan->is_thrifty ? has_run_often(specialization)
                                                        : specialization->profile != NULL);
    return !shortcut_find(specialization) && (is_required(saver, specialization) || repeats ||
                                              specialization->call_count >= SAVED_CODE_CALLS);
}

static void take(saver_t *saver, const ir_function_t *body)
{
    map_put(&saver->arena, &saver->taken, body->instance, (void *)body);
    map_put(&saver->arena, &saver->owners, body->instance, saver->job);
    saver->value_count += body->value_count;
}

static codegen_link_t link_by_cell(saver_t *saver, code_instance_t *instance)
{
    void *_Atomic *cell = &units_native_of(instance)->unboxed;
    map_put(&saver->arena, &saver->cells, (void *)cell, instance);
    return (codegen_link_t){.cell = cell, .result_type = instance->rettype};
}

static codegen_link_t link_callee(void *context, specialization_t *callee)
{
    saver_t *saver = context;
    code_instance_t *instance = compiler_code_instance(callee, saver->world);
    if (!instance)
        return (codegen_link_t){0};
    if (saved_code_instance(callee, saver->world))
        return link_by_cell(saver, callee->native);
    if (!map_get(&saver->taken, instance) && saver->value_count < MOST_SAVED_VALUES &&
        is_worth_saving(saver, callee)) {
        const ir_function_t *body = compiler_optimize(callee, saver->world);
        if (body && body->instance == instance && !body->is_speculative)
            take(saver, body);
    }
    if (map_get(&saver->owners, instance) != saver->job)
        return link_by_cell(saver, instance);
    return (codegen_link_t){map_get(&saver->taken, instance), .result_type = instance->rettype};
}

static void submit(saver_t *saver, specialization_t *specialization)
{
    if (!is_worth_saving(saver, specialization) || !is_worth_a_unit(saver, specialization))
        return;
    const ir_function_t *body = compiler_optimize(specialization, saver->world);
    if (!body || map_get(&saver->taken, body->instance) || body->is_speculative)
        return;
    saver->job = must_calloc(1, sizeof(job_t));
    saver->job->is_for_image = true;
    saver->value_count = 0;
    take(saver, body);
    codegen_request_t request = {saver->world, options.optimization_level, link_callee, saver};
    codegen_generate(&saver->job->unit, &request, body);
    saver->job->unit.lir->processor = saver->plan->processor;
    worker_submit(saver->job);
}

// Describing.

static jl_value_t *heap_location(saver_t *saver, const ir_location_t *location)
{
    if (!location)
        return NULL;
    ir_location_t *copy = map_get(&saver->locations, location);
    if (copy)
        return VALUE(copy);
    jl_datatype_t *type = (jl_datatype_t *)module_get(jl_core_module, "SourceLocation");
    assert(type->size == sizeof *copy);
    copy = (ir_location_t *)object_allocate(type);
    *copy = *location;
    copy->inlined_at = (ir_location_t *)heap_location(saver, location->inlined_at);
    map_put(&saver->arena, &saver->locations, location, copy);
    return VALUE(copy);
}

// Returns NULL for an address that the next process could not find.
static jl_value_t *describe_import(const saver_t *saver, const codegen_unit_t *unit, uint32_t i,
                                   char *kind)
{
    const void *address = unit->imports.items[i];
    jl_value_t *description = NULL;
    switch (unit->import_kinds.items[i]) {
    case IMPORT_OBJECT: *kind = SAVED_OBJECT; return VALUE(address);
    case IMPORT_CACHE: *kind = SAVED_CACHE; return jl_nothing;
    default: break;
    }
    if ((description = map_get(&saver->cells, address))) {
        *kind = SAVED_CELL;
    } else if (library_is_own(address)) {
        *kind = SAVED_RUNTIME;
        description = box_int64((const char *)address - (const char *)saved_code_init);
    } else {
        *kind = SAVED_FOREIGN;
        description = foreign_target_of(address);
    }
    return description;
}

static void store(saver_t *saver, const job_t *job, jl_array_t *instances)
{
    const codegen_unit_t *source = &job->unit;
    saved_unit_t *unit = (saved_unit_t *)svec_allocate(sizeof *unit / sizeof(void *) - 1);
    unit->imports = svec_allocate(source->imports.count);
    unit->import_kinds = string_allocate(source->imports.count);
    for (uint32_t i = 0; i < source->imports.count; i++) {
        unit->imports->items[i] = describe_import(saver, source, i, &unit->import_kinds->bytes[i]);
        if (!unit->imports->items[i])
            return;
    }
    unit->object = (string_t *)jl_pchar_to_string((char *)job->object.bytes, job->object.size);
    unit->function_count = box_int64(source->lir->functions.count);
    unit->is_eager = jl_false;
    unit->locations = svec_allocate(source->locations.count);
    for (uint32_t i = 0; i < source->locations.count; i++)
        unit->locations->items[i] = heap_location(saver, source->locations.items[i]);
    unit->members = svec_allocate(source->members.count);
    unit->entries = string_allocate(source->members.count * sizeof(saved_entries_t));
    for (uint32_t i = 0; i < source->members.count; i++) {
        const codegen_member_t *member = &source->members.items[i];
        code_instance_t *instance = member->body->instance;
        unit->members->items[i] = VALUE(instance);
        ((saved_entries_t *)unit->entries->bytes)[i] =
            (saved_entries_t){member->boxed_entry, member->unboxed_entry};
        GC_STORE(instance, roots, VALUE(unit));
        GC_STORE(instance->def, native, instance);
        list_push(instances, instance);
        if (is_required(saver, instance->def))
            unit->is_eager = jl_true;
    }
}

specialization_list_t saved_code_stop(void)
{
    worker_wait(jl_current_task);
    units_install_finished();
    interp_hooks = (interp_hooks_t){0};
    return noted;
}

jl_array_t *saved_code_compile(const saved_plan_t *plan)
{
    enum { PROGRESS_STEP = 32 };
    jl_task_t *task = jl_current_task;
    saver_t saver = {plan, .world = world_latest()};
    for (uint32_t i = 0; i < plan->candidates.count && worker_can_compile(); i++) {
        if (plan->progress && i % PROGRESS_STEP == 0) {
            worker_wait(task);
            plan->progress(i, plan->candidates.count);
        }
        submit(&saver, plan->candidates.items[i]);
    }
    worker_wait(task);
    jl_array_t *instances = list_new(NULL, 0);
    // Nothing roots the shared locations, so there must be no safepoint from here on.
    for (job_t *job; (job = worker_take_finished());) {
        if (!job->error)
            store(&saver, job, instances);
        free(job->object.bytes);
        lir_unit_free(job->unit.lir);
        free(job);
    }
    arena_free(&saver.arena);
    return instances;
}
