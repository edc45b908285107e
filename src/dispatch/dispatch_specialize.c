// Specializations: which ones a method gets, and their code instances.
#include "dispatch/dispatch_internal.h"
#include "support/hash.h"
#include "types/intern_set.h"

enum {
    // Calls with more trailing arguments than this share a specialization.
    SPECIALIZED_VARARG_LIMIT = 32,
    // Once dynamic calls have made this many, further ones share a specialization.
    DYNAMIC_SPECIALIZATION_LIMIT = 8192,
};

// How many specializations dynamic calls have made, by a hash of the method. Keeping it apart from
// the method leaves the pages of an image unwritten.
static _Atomic uint16_t dynamic_counts[4096];

static uint64_t specialization_hash(const method_t *method, jl_value_t *signature)
{
    return hash_mix(method->primary_world, type_hash(signature));
}

static bool is_same_specialization(const jl_value_t *member, const void *key)
{
    const specialization_t *a = (const specialization_t *)member, *b = key;
    return a->def == b->def && type_identical(a->signature, b->signature);
}

static specialization_t *find_specialization(method_t *method, jl_value_t *signature)
{
    return (specialization_t *)intern_set_find(
        &interned_specializations, specialization_hash(method, signature), is_same_specialization,
        &(specialization_t){.def = method, .signature = signature});
}

jl_array_t *method_list_specializations(const method_t *method)
{
    jl_array_t *found = list_new(NULL, 0);
    const intern_layer_t *layer = (intern_layer_t *)interned_specializations;
    for (; layer; layer = layer->older) {
        for (size_t i = 0; i < layer->members->length; i++) {
            specialization_t *member = (specialization_t *)layer->members->items[i];
            if (member && member->def == method)
                list_push(found, member);
        }
    }
    return found;
}

specialization_t *method_specialize(method_t *method, jl_value_t *signature,
                                    jl_svec_t *static_values)
{
    specialization_t *specialization = find_specialization(method, signature);
    if (specialization)
        return specialization;
    specialization_t *fresh = (specialization_t *)object_allocate(jl_method_instance_type);
    fresh->def = method;
    fresh->signature = signature;
    fresh->static_values = static_values ? static_values : method_static_values(method, signature);
    fresh->code = method->generator ? NULL : method->code;
    world_lock();
    specialization = find_specialization(method, signature);
    if (!specialization)
        intern_set_add(&interned_specializations, specialization_hash(method, signature), fresh);
    world_unlock();
    return specialization ? specialization : fresh;
}

static bool is_unspecialized(const method_t *method, size_t argument)
{
    return method->code->nospecialize >> (argument < 63 ? argument : 63) & 1;
}

// The type of all the elements from `first` on, if they have one, or else NULL.
static jl_value_t *common_element(const tuple_shape_t *shape, size_t first)
{
    for (size_t i = first; i < shape->count; i++) {
        if (shape->items[i] != shape->items[first])
            return NULL;
    }
    return !shape->rest || shape->rest == shape->items[first] ? shape->items[first] : NULL;
}

// Shortens the trailing arguments to a Vararg, if that is due and loses no static parameter.
// Returns the new number of elements.
static size_t collapse_varargs(const method_t *method, const tuple_shape_t *declared,
                               const tuple_shape_t *actual, jl_value_t **elements, size_t count)
{
    size_t first = declared->count;
    if (!declared->rest || declared->length || actual->count < first)
        return count;
    bool is_closed = !type_has_free_vars(declared->rest);
    if (is_closed && is_unspecialized(method, first)) {
        elements[first] = type_vararg(declared->rest, NULL);
        return first + 1;
    }
    if (actual->count - first <= SPECIALIZED_VARARG_LIMIT)
        return count;
    jl_value_t *element = common_element(actual, first);
    if (!element && !is_closed)
        return count;
    elements[first + 1] = type_vararg(element ? element : declared->rest, NULL);
    return first + 2;
}

jl_value_t *method_compilation_signature(method_t *method, jl_value_t *signature)
{
    jl_value_t *body = type_unwrap(method->sig);
    if (!type_is_named(signature, jl_tuple_typename))
        return signature;
    size_t count = type_parameter_count(signature);
    jl_value_t *const *given = ((jl_datatype_t *)signature)->parameters->items;
    if (method->generator || !type_is_named(body, jl_tuple_typename) ||
        (!method->code->nospecialize && count <= SPECIALIZED_VARARG_LIMIT))
        return type_tuple(given, count);

    tuple_shape_t declared = tuple_shape(body), actual = tuple_shape(signature);
    jl_value_t **elements = svec_allocate(count + 1)->items;
    memcpy(elements, given, count * sizeof *elements);
    size_t last_register = (size_t)method->nargs - 1;
    for (size_t i = 0; i < declared.count && i < actual.count; i++) {
        if (is_unspecialized(method, i < last_register ? i : last_register) &&
            !type_has_free_vars(declared.items[i]))
            elements[i] = declared.items[i];
    }
    return type_tuple(elements, collapse_varargs(method, &declared, &actual, elements, count));
}

specialization_t *method_specialize_for_call(method_t *method, jl_value_t *signature)
{
    bool can_share = !method->generator && !is_unionall(method->sig);
    _Atomic uint16_t *made = &dynamic_counts[method->primary_world % COUNT_OF(dynamic_counts)];
    if (can_share && *made >= DYNAMIC_SPECIALIZATION_LIMIT) {
        specialization_t *existing = find_specialization(method, signature);
        return existing ? existing : method_specialize(method, method->sig, jl_emptysvec);
    }
    jl_value_t *compiled = method_compilation_signature(method, signature);
    specialization_t *existing = find_specialization(method, compiled);
    if (existing)
        return existing;
    *made += can_share;
    return method_specialize(method, compiled, method_static_values(method, signature));
}

bytecode_t *specialization_code(specialization_t *specialization)
{
    bytecode_t *code = __atomic_load_n(&specialization->code, __ATOMIC_ACQUIRE);
    if (LIKELY(code))
        return code;
    const method_t *method = specialization->def;
    bytecode_t *made =
        method->generator ? dispatch_hooks.expand_generated(specialization) : method->code;
    // Threads may race to expand it; all then run the same code.
    if (!__atomic_compare_exchange_n(&specialization->code, &code, made, false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_ACQUIRE))
        return code;
    gc_write_barrier(specialization, made);
    return made;
}

code_instance_t *code_instance_new(specialization_t *specialization, size_t min_world,
                                   size_t max_world)
{
    code_instance_t *instance = (code_instance_t *)object_allocate(jl_code_instance_type);
    instance->def = specialization;
    instance->rettype = VALUE(jl_any_type);
    instance->min_world = min_world;
    instance->max_world = max_world;
    reclaim_hold(instance);
    return instance;
}

void code_instance_publish(code_instance_t *instance)
{
    specialization_t *specialization = instance->def;
    code_instance_t *newest = specialization->instances;
    do {
        GC_STORE(instance, next, newest);
    } while (!atomic_compare_exchange_weak(&specialization->instances, &newest, instance));
    gc_write_barrier(specialization, instance);
    instance_was_published(instance);
}

void code_instance_end(code_instance_t *instance, size_t max_world)
{
    instance->max_world = max_world;
    instance->ended_in = world_latest();
}

code_instance_t *specialization_instance(specialization_t *specialization, size_t world)
{
    code_instance_t *instance = specialization->instances;
    while (instance && (world < instance->min_world || world > instance->max_world))
        instance = instance->next;
    return instance;
}

void code_instance_set_entry(code_instance_t *instance, boxed_entry_t entry)
{
    specialization_t *specialization = instance->def;
    atomic_store_explicit(&instance->entry, entry, memory_order_release);
    const code_instance_t *current = specialization->native;
    if (entry && (!current || !current->entry || current->max_world <= instance->max_world)) {
        atomic_store_explicit(&specialization->native, instance, memory_order_release);
        gc_write_barrier(specialization, instance);
    }
}
