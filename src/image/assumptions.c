// Carrying the assumptions of machine code from one process to another.
//
// A package's code was right among the images that it was made on. It is still right if its
// bindings mean the same, and no other method meets a signature that it looked up. That is checked
// only when the code is first wanted, so loading a package costs nothing for code that never runs.
//
// An item of `assumptions` is a signature, or a SimpleVector: a binding_record_t, or a callee
// followed by its instances.
#include "image/assumptions.h"
#include "dispatch/dispatch_internal.h"
#include "image/mapped.h"
#include "types/intern_set.h"
#include <pthread.h>

typedef struct {
    size_t length;
    binding_t *binding, *owner;
    jl_value_t *restriction, *is_constant;
} binding_record_t;

// Collecting.

static void visit_bindings(const jl_module_t *module, backedge_visitor_t visit, void *context)
{
    const jl_svec_t *slots = module->bindings.slots;
    for (size_t i = 0; slots && i < slots->length; i++) {
        binding_t *binding = (binding_t *)slots->items[i];
        if (binding && binding->backedges)
            visit(VALUE(binding), &binding->backedges, context);
    }
}

void assumptions_visit_backedges(backedge_visitor_t visit, void *context)
{
    INTERN_SET_FOR_EACH(interned_specializations, callee)
    {
        if (((specialization_t *)callee)->backedges)
            visit(callee, &((specialization_t *)callee)->backedges, context);
    }
    // Every module that source code defines uses Core.
    visit_bindings(jl_core_module, visit, context);
    for (size_t i = 0; i < list_length(jl_core_module->users); i++)
        visit_bindings((jl_module_t *)list_items(jl_core_module->users)[i], visit, context);
}

static value_list_t *list_for(arena_t *arena, map_t *lists, const void *key)
{
    void **slot = map_slot(arena, lists, key);
    if (!*slot)
        *slot = ARENA_NEW(arena, value_list_t);
    return *slot;
}

static void note(assumptions_t *all, jl_value_t *instance, jl_value_t *subject)
{
    if (((code_instance_t *)instance)->max_world != WORLD_MAX)
        return;
    value_list_t *subjects = list_for(all->arena, &all->subjects, instance);
    if (subjects->count == 0) {
        value_list_t *all_of =
            list_for(all->arena, &all->instances, ((code_instance_t *)instance)->def);
        VECTOR_PUSH(all->arena, all_of, instance);
    }
    VECTOR_PUSH(all->arena, subjects, subject);
}

static void note_backedges(jl_value_t *subject, jl_array_t **backedges, void *all)
{
    for (size_t i = 0; i < list_length(*backedges); i++)
        note(all, list_items(*backedges)[i], subject);
}

assumptions_t assumptions_collect(arena_t *arena)
{
    assumptions_t all = {arena};
    assumptions_visit_backedges(note_backedges, &all);
    for (const table_t *table = tables_newest(); table; table = (table_t *)table->older) {
        for (size_t i = 0; i < list_length(table->edges); i += 2)
            note(&all, list_items(table->edges)[i + 1], list_items(table->edges)[i]);
    }
    return all;
}

static jl_svec_t *describe_binding(binding_t *binding)
{
    resolution_t resolution = binding_resolve(binding, world_latest());
    return SVEC(VALUE(binding), VALUE(resolution.owner), resolution.restriction,
                box_bool(resolution.kind == BINDING_CONSTANT));
}

static jl_svec_t *describe_callee(const assumptions_t *all, jl_value_t *callee)
{
    const value_list_t *instances = map_get(&all->instances, callee);
    jl_svec_t *record = svec_allocate(1 + (instances ? instances->count : 0));
    record->items[0] = callee;
    for (size_t i = 1; i < record->length; i++)
        record->items[i] = instances->items[i - 1];
    return record;
}

jl_svec_t *assumptions_describe(assumptions_t *all, const code_instance_t *instance)
{
    const value_list_t *subjects = map_get(&all->subjects, instance);
    jl_svec_t *items = subjects ? svec_new(subjects->items, subjects->count) : jl_emptysvec;
    for (size_t i = 0; i < items->length; i++) {
        jl_value_t *subject = items->items[i];
        if (is_type(subject))
            continue;
        void **record = map_slot(all->arena, &all->records, subject);
        if (!*record)
            *record = type_of(subject) == jl_binding_type ? describe_binding((binding_t *)subject)
                                                          : describe_callee(all, subject);
        items->items[i] = *record;
    }
    return items;
}

// Verifying.

typedef struct {
    const image_header_t *image; // Of the code.
    jl_value_t *signature;
    size_t world;
} lookup_t;

// Whether the process that made the code had the method as this one has it.
static bool was_known(const image_header_t *image, const method_t *method)
{
    const image_header_t *holder = mapped_holder(method), *system = mapped_system_image();
    if (!holder || (method->last_world != WORLD_MAX && method->last_world >= system->world))
        return false;
    const uint64_t *beneath = image_at(image, image->beneath.offset);
    bool known = holder == image || holder == system;
    for (size_t i = 0; !known && i < image->beneath.size / sizeof *beneath; i++)
        known = beneath[i] == holder->id;
    return known;
}

static bool changes_nothing(method_t *method, void *context)
{
    const lookup_t *lookup = context;
    if (was_known(lookup->image, method) ||
        type_intersect(lookup->signature, method->sig) == jl_bottom_type)
        return true;
    const method_t *chosen = dispatch_which(lookup->signature, lookup->world);
    return chosen && was_known(lookup->image, chosen) &&
           type_more_specific(chosen->sig, method->sig);
}

typedef struct {
    arena_t arena;
    size_t world, min_world;
    map_t seen;
    VECTOR(code_instance_t *) instances; // Those being settled; callees come after a caller.
} verifier_t;

static void start_from_world(verifier_t *verifier, size_t world)
{
    if (world > verifier->min_world)
        verifier->min_world = world;
}

static void include(verifier_t *verifier, code_instance_t *instance)
{
    if (!instance->assumptions) {
        start_from_world(verifier, instance->max_world ? instance->min_world : 0);
    } else if (!map_get(&verifier->seen, instance)) {
        map_put(&verifier->arena, &verifier->seen, instance, instance);
        VECTOR_PUSH(&verifier->arena, &verifier->instances, instance);
    }
}

static bool is_binding_record(const jl_svec_t *record)
{
    return type_of(record->items[0]) == jl_binding_type;
}

// For a callee, this only has its instances checked in their turn.
static bool holds(verifier_t *verifier, const image_header_t *image, jl_value_t *item)
{
    if (is_type(item)) {
        filter_t filter = filter_of(item);
        return visit_candidates(callee_of(item), &filter, changes_nothing,
                                &(lookup_t){image, item, verifier->world});
    }
    const jl_svec_t *record = (jl_svec_t *)item;
    if (!is_binding_record(record)) {
        for (size_t i = 1; i < record->length; i++)
            include(verifier, (code_instance_t *)record->items[i]);
        return true;
    }
    const binding_record_t *expected = (binding_record_t *)record;
    resolution_t found = binding_resolve(expected->binding, verifier->world);
    start_from_world(verifier, found.min_world);
    return found.owner == expected->owner && jl_egal(found.restriction, expected->restriction) &&
           box_bool(found.kind == BINDING_CONSTANT) == expected->is_constant;
}

static bool has_ended_callee(const code_instance_t *instance)
{
    for (size_t i = 0; i < instance->assumptions->length; i++) {
        const jl_svec_t *record = (jl_svec_t *)instance->assumptions->items[i];
        size_t end = is_svec(record) && !is_binding_record(record) ? record->length : 0;
        for (size_t j = 1; j < end; j++) {
            if (((code_instance_t *)record->items[j])->max_world != WORLD_MAX)
                return true;
        }
    }
    return false;
}

static void end_callers(const verifier_t *verifier)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = verifier->instances.count; i-- > 0;) {
            code_instance_t *instance = verifier->instances.items[i];
            if (instance->max_world && has_ended_callee(instance)) {
                instance->max_world = 0;
                changed = true;
            }
        }
    }
}

static void add_edges(code_instance_t *instance)
{
    for (size_t i = 0; i < instance->assumptions->length; i++) {
        jl_value_t *item = instance->assumptions->items[i];
        const jl_svec_t *record = (jl_svec_t *)item;
        if (is_type(item))
            dispatch_depend_on_matches(instance, item);
        else if (is_binding_record(record))
            dispatch_depend_on_binding(instance, (binding_t *)record->items[0]);
        else
            dispatch_depend_on_callee(instance, (specialization_t *)record->items[0]);
    }
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void finish(void *verifier)
{
    arena_free(&((verifier_t *)verifier)->arena);
    pthread_mutex_unlock(&lock);
}

void assumptions_verify(code_instance_t *root)
{
    pthread_mutex_lock(&lock);
    verifier_t verifier = {.world = world_latest()};
    cleanup_t cleanup;
    cleanup_push(&cleanup, finish, &verifier);
    include(&verifier, root);
    for (uint32_t i = 0; i < verifier.instances.count; i++) {
        code_instance_t *instance = verifier.instances.items[i];
        const image_header_t *image = mapped_holder(instance);
        start_from_world(&verifier, image->world);
        for (size_t j = 0; instance->max_world && j < instance->assumptions->length; j++) {
            if (!holds(&verifier, image, instance->assumptions->items[j]))
                instance->max_world = 0;
        }
    }
    end_callers(&verifier);
    for (uint32_t i = 0; i < verifier.instances.count; i++) {
        if (verifier.instances.items[i]->max_world)
            add_edges(verifier.instances.items[i]);
        else if (dispatch_hooks.invalidated)
            dispatch_hooks.invalidated(verifier.instances.items[i], NULL);
    }
    for (uint32_t i = 0; i < verifier.instances.count; i++) {
        code_instance_t *instance = verifier.instances.items[i];
        // Another thread's definition may have come before the edge that would catch it.
        if (world_latest() != verifier.world && instance->max_world > verifier.world)
            instance->max_world = verifier.world;
        instance->min_world = verifier.min_world;
        instance->assumptions = NULL;
    }
    cleanup_pop(&cleanup);
}
