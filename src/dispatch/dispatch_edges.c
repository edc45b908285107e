// What compiled code assumes, and ending its range of worlds when that stops being true.
//
// An edge is kept with the thing assumed: a specialization, a binding or a table. All are read and
// changed under the world lock. An edge keeps nothing alive; it is the instance that keeps what it
// assumes.
#include "dispatch/dispatch_internal.h"

static bool ends_with(const jl_array_t *edges, const void *item)
{
    size_t count = list_length(edges);
    return count > 0 && list_items(edges)[count - 1] == item;
}

void dispatch_depend_on_callee(code_instance_t *instance, specialization_t *callee)
{
    world_lock();
    if (!ends_with(callee->backedges, instance))
        weak_list_push(callee, &callee->backedges, (void *[]){instance}, 1);
    world_unlock();
}

void dispatch_depend_on_binding(code_instance_t *instance, binding_t *binding)
{
    world_lock();
    if (!ends_with(binding->backedges, instance))
        weak_list_push(binding, &binding->backedges, (void *[]){instance}, 1);
    world_unlock();
    reclaim_tie(instance, binding);
}

void dispatch_depend_on_matches(code_instance_t *instance, jl_value_t *signature)
{
    callee_t callee = callee_of(signature);
    world_lock();
    table_t *table = table_for(callee);
    weak_list_push(table, &table->edges, (void *[]){signature, instance}, 2);
    world_unlock();
    if (!instance->def || signature != instance->def->signature)
        reclaim_tie(instance, signature);
}

typedef VECTOR(code_instance_t *) worklist_t;

static void end_instance(arena_t *arena, worklist_t *ended, code_instance_t *instance, size_t world)
{
    if (instance->max_world < world)
        return;
    code_instance_end(instance, world - 1);
    VECTOR_PUSH(arena, ended, instance);
}

static void end_all(arena_t *arena, worklist_t *ended, jl_array_t **edges, size_t world)
{
    for (size_t i = 0; i < list_length(*edges); i++)
        end_instance(arena, ended, (code_instance_t *)list_items(*edges)[i], world);
    *edges = NULL;
}

// Ends, in turn, everything that relies on the instances just ended.
static void spread(arena_t *arena, worklist_t *ended, jl_value_t *cause, size_t world)
{
    while (ended->count > 0) {
        code_instance_t *instance = ended->items[--ended->count];
        if (dispatch_hooks.invalidated)
            dispatch_hooks.invalidated(instance, cause);
        if (instance->def)
            end_all(arena, ended, &instance->def->backedges, world);
    }
    arena_free(arena);
}

void dispatch_invalidate_binding(binding_t *binding, size_t world)
{
    arena_t arena = {0};
    worklist_t ended = {0};
    end_all(&arena, &ended, &binding->backedges, world);
    spread(&arena, &ended, VALUE(binding), world);
}

// Whether adding or deleting `method` can change which methods the calls of `signature` reach.
static bool is_affected(jl_value_t *signature, const method_t *method, const filter_t *filter,
                        size_t world)
{
    filter_t own = filter_of(signature);
    if (!filters_overlap(&own, filter) || type_intersect(signature, method->sig) == jl_bottom_type)
        return false;
    const method_t *current = dispatch_which(signature, world - 1);
    return !current || !type_more_specific(current->sig, method->sig);
}

void edges_invalidate(table_t *table, method_t *method, const filter_t *filter, size_t world)
{
    jl_array_t *edges = table->edges;
    if (!edges)
        return;
    arena_t arena = {0};
    worklist_t ended = {0};
    jl_value_t **items = list_items(edges), *last_signature = NULL;
    bool affected = false;
    size_t kept = 0;
    for (size_t i = 0; i < list_length(edges); i += 2) {
        code_instance_t *instance = (code_instance_t *)items[i + 1];
        if (instance->max_world < world)
            continue;
        if (items[i] != last_signature)
            affected = is_affected(last_signature = items[i], method, filter, world);
        if (affected) {
            end_instance(&arena, &ended, instance, world);
        } else {
            items[kept++] = items[i];
            items[kept++] = VALUE(instance);
        }
    }
    memset(items + kept, 0, (list_length(edges) - kept) * sizeof *items);
    edges->dims[0] = kept;
    spread(&arena, &ended, VALUE(method), world);
}
