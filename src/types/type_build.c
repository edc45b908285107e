// Making and interning DataTypes.
//
// Invariant: other threads find a type, without a lock, only once it is complete. So new types
// stay in the current batch, where a type that mentions itself can find itself, and are laid out
// and published together when the outermost request ends.
#include "object/module.h"
#include "support/hash.h"
#include "types/intern_set.h"
#include "types/types_internal.h"
#include <pthread.h>

typedef struct {
    jl_datatype_t *type;
    const jl_datatype_t *parent; // The type whose fields led to it, or NULL.
    bool is_new;
} batch_item_t;

// A type with free variables whose supertype is being made, and may mention it.
typedef struct open_type {
    jl_datatype_t *type;
    struct open_type *outer;
} open_type_t;

static pthread_mutex_t batch_lock = PTHREAD_MUTEX_INITIALIZER;
static __thread bool batch_is_mine __attribute__((tls_model("initial-exec")));
static struct {
    arena_t arena;
    VECTOR(batch_item_t) items;
    const jl_datatype_t *completing;
    open_type_t *open;
} batch_state;

static void batch_release(void *unused)
{
    batch_state.items.count = 0;
    batch_state.completing = NULL;
    batch_state.open = NULL;
    batch_is_mine = false;
    pthread_mutex_unlock(&batch_lock);
}

void batch_begin(batch_t *batch)
{
    batch->outermost = !batch_is_mine;
    if (!batch->outermost)
        return;
    pthread_mutex_lock(&batch_lock);
    batch_is_mine = true;
    cleanup_push(&batch->cleanup, batch_release, NULL);
}

static void batch_push(jl_datatype_t *type, bool is_new)
{
    VECTOR_PUSH(&batch_state.arena, &batch_state.items,
                (batch_item_t){type, batch_state.completing, is_new});
}

void batch_add(jl_datatype_t *type)
{
    for (uint32_t i = 0; i < batch_state.items.count; i++) {
        if (batch_state.items.items[i].type == type)
            return;
    }
    batch_push(type, false);
}

// A type such as `Nest{T}`, with a field of type `Nest{Vector{T}}`, leads to new types without
// end. Those that lie this many generations deep are left without a layout until they are asked
// for by name.
enum { GENERATION_LIMIT = 6 };

static bool is_too_deep(uint32_t index)
{
    const batch_item_t *items = batch_state.items.items;
    const jl_typename_t *name = items[index].type->name;
    if (name == jl_tuple_typename || !name->is_boxed || name == jl_array_typename)
        return false;
    unsigned generations = 0;
    const jl_datatype_t *ancestor = items[index].parent;
    while (ancestor && index-- > 0) {
        if (items[index].type == ancestor) {
            generations += ancestor->name == name;
            ancestor = items[index].parent;
        }
    }
    return generations >= GENERATION_LIMIT;
}

static void wait_for_definition(jl_typename_t *name, jl_datatype_t *type)
{
    GC_STORE(name, waiting, SVEC(VALUE(type), VALUE(name->waiting)));
}

void batch_end(batch_t *batch)
{
    if (!batch->outermost)
        return;
    for (uint32_t i = 0; i < batch_state.items.count; i++) {
        jl_datatype_t *type = batch_state.items.items[i].type;
        if (!(type->flags & TYPE_IS_CONCRETE) || is_too_deep(i))
            continue;
        batch_state.completing = type;
        jl_typename_t *unfinished = layout_complete(type);
        if (unfinished)
            wait_for_definition(unfinished, type);
    }
    for (uint32_t i = batch_state.items.count; i-- > 0;) {
        jl_datatype_t *type = batch_state.items.items[i].type;
        if (batch_state.items.items[i].is_new)
            intern_set_add(&interned_types, type->hash, type);
    }
    type_meter_settle();
    cleanup_pop(&batch->cleanup);
}

typedef struct {
    jl_typename_t *name;
    jl_value_t *const *parameters;
    size_t count;
    uint64_t hash;
} type_key_t;

// Tuple types keep the spelling of their elements, which shows in method signatures. They are
// concrete, and so must be unique, only when their elements are. `Type{T}` keeps it too, since
// equal types may be of different kinds.
static type_key_t key_new(jl_typename_t *name, jl_value_t *const *parameters, size_t count)
{
    type_spend(count);
    uint64_t hash = name->hash;
    for (size_t i = 0; i < count; i++) {
        jl_value_t *parameter = parameters[i];
        hash = hash_mix(hash, name == jl_tuple_typename ? type_hash(parameter)
                                                        : type_equality_hash(parameter));
    }
    return (type_key_t){name, parameters, count, hash};
}

static bool key_matches(const jl_value_t *member, const void *opaque_key)
{
    const type_key_t *key = opaque_key;
    const jl_datatype_t *type = as_datatype(member);
    if (type->hash != key->hash || type->name != key->name ||
        type->parameters->length != key->count)
        return false;
    bool by_spelling = key->name == jl_tuple_typename || key->name == jl_type_typename ||
                       type->flags & TYPE_HAS_FREE_VARS;
    for (size_t i = 0; i < key->count; i++) {
        jl_value_t *a = type->parameters->items[i], *b = key->parameters[i];
        if (a != b && !(by_spelling ? type_identical(a, b) : parameters_equal(a, b)))
            return false;
    }
    return true;
}

static jl_datatype_t *find_published(const type_key_t *key)
{
    return as_datatype(intern_set_find(&interned_types, key->hash, key_matches, key));
}

static bool hash_matches(const jl_value_t *member, const void *hash)
{
    return as_datatype(member)->hash == *(const uint64_t *)hash;
}

jl_datatype_t *type_with_hash(uint64_t hash)
{
    return as_datatype(intern_set_find(&interned_types, hash, hash_matches, &hash));
}

static bool needs_layout(const jl_datatype_t *type)
{
    return !type->layout && type->flags & TYPE_IS_CONCRETE && type->name->is_defined;
}

jl_datatype_t *datatype_find(jl_typename_t *name, jl_value_t *const *parameters, size_t count)
{
    type_key_t key = key_new(name, parameters, count);
    jl_datatype_t *type = find_published(&key);
    return type && !needs_layout(type) ? type : NULL;
}

jl_datatype_t *datatype_allocate(void)
{
    jl_datatype_t *type = gc_allocate(jl_current_task, jl_datatype_type, sizeof *type);
    return memset(type, 0, sizeof *type);
}

static bool is_dispatch_element(jl_value_t *type)
{
    if (type_is_named(type, jl_type_typename))
        return is_closed(type);
    return type == VALUE(jl_typeofbottom_type) ||
           (is_concrete(type) && !(as_datatype(type)->flags & TYPE_IS_KIND));
}

static uint16_t tuple_flags(jl_value_t *const *parameters, size_t count)
{
    uint16_t flags = TYPE_IS_CONCRETE | TYPE_IS_DISPATCH_TUPLE;
    for (size_t i = 0; i < count; i++) {
        if (!is_concrete(parameters[i]))
            flags &= ~TYPE_IS_CONCRETE;
        if (!is_dispatch_element(parameters[i]))
            flags &= ~TYPE_IS_DISPATCH_TUPLE;
    }
    return flags;
}

static bool named_tuple_is_concrete(jl_value_t *names, jl_value_t *types)
{
    if (!is_tuple(names) || !type_is_named(types, jl_tuple_typename) || tuple_shape(types).rest)
        return false;
    return type_parameter_count(type_of(names)) == type_parameter_count(types);
}

static uint16_t closed_flags(const type_key_t *key)
{
    if (key->name == jl_tuple_typename)
        return tuple_flags(key->parameters, key->count);
    if (key->name->is_abstract ||
        (key->name == jl_namedtuple_typename &&
         !named_tuple_is_concrete(key->parameters[0], key->parameters[1])))
        return 0;
    return TYPE_IS_CONCRETE | (key->name == jl_memory_typename ? TYPE_IS_MEMORY : 0);
}

static jl_datatype_t *family_body(const jl_typename_t *name)
{
    return as_datatype(type_unwrap(name->wrapper));
}

// The type without its supertype and layout.
static jl_datatype_t *datatype_new(const type_key_t *key, uint16_t flags)
{
    type_spend(sizeof(jl_datatype_t) / 8);
    jl_datatype_t *type = datatype_allocate();
    type->name = key->name;
    type->super = jl_any_type;
    type->parameters = svec_new(key->parameters, key->count);
    type->hash = key->hash;
    type->flags = flags;
    if (key->name == jl_tuple_typename) {
        type->types = type->parameters;
    } else {
        const jl_datatype_t *body = family_body(key->name);
        type->flags |= body->flags & TYPE_IS_PRIMITIVE;
        type->size = type->flags & TYPE_IS_PRIMITIVE ? body->size : 0;
    }
    return type;
}

static void set_supertype(jl_datatype_t *type)
{
    if (type->name == jl_tuple_typename)
        return;
    jl_value_t *super = type_substitute_parameters(VALUE(family_body(type->name)->super), type);
    type->super = is_datatype(super) ? as_datatype(super) : jl_any_type;
    if (!type->name->is_defined)
        wait_for_definition(type->name, type);
}

static jl_datatype_t *intern(const type_key_t *key)
{
    jl_datatype_t *type = find_published(key);
    if (LIKELY(type && !needs_layout(type)))
        return type;
    batch_t batch;
    batch_begin(&batch);
    type = find_published(key);
    if (type && needs_layout(type))
        batch_add(type);
    for (uint32_t i = 0; !type && i < batch_state.items.count; i++) {
        if (key_matches(VALUE(batch_state.items.items[i].type), key))
            type = batch_state.items.items[i].type;
    }
    if (!type) {
        type_spend(batch_state.items.count / 4);
        type_spend_lasting(sizeof *type + key->count * sizeof(jl_value_t *));
        type = datatype_new(key, closed_flags(key));
        batch_push(type, true);
        set_supertype(type);
    }
    batch_end(&batch);
    return type;
}

jl_datatype_t *type_find_interned(const jl_datatype_t *type)
{
    const jl_svec_t *parameters = type->parameters;
    return find_published(
        &(type_key_t){type->name, parameters->items, parameters->length, type->hash});
}

void type_adopt_all(jl_datatype_t **types, size_t count,
                    void (*resolve)(jl_datatype_t *type, jl_datatype_t *interned, void *context),
                    void *context)
{
    batch_t batch;
    batch_begin(&batch);
    size_t new_count = 0;
    for (size_t i = 0; i < count; i++) {
        jl_datatype_t *type = types[i], *interned = type_find_interned(type);
        if (interned && needs_layout(interned) && type->layout)
            layout_complete(interned);
        resolve(type, interned ? interned : type, context);
        if (!interned)
            types[new_count++] = type;
    }
    for (size_t i = 0; i < new_count; i++)
        intern_set_add(&interned_types, types[i]->hash, types[i]);
    batch_end(&batch);
}

static jl_datatype_t *open_type_new(const type_key_t *key)
{
    if (key->name == jl_tuple_typename)
        return datatype_new(key, TYPE_HAS_FREE_VARS);
    jl_datatype_t *body = family_body(key->name);
    if (!memcmp(body->parameters->items, key->parameters, key->count * sizeof(jl_value_t *)))
        return body;
    batch_t batch;
    batch_begin(&batch);
    const open_type_t *found = batch_state.open;
    while (found && !key_matches(VALUE(found->type), key))
        found = found->outer;
    jl_datatype_t *type = found ? found->type : datatype_new(key, TYPE_HAS_FREE_VARS);
    if (!found) {
        open_type_t open = {type, batch_state.open};
        batch_state.open = &open;
        set_supertype(type);
        batch_state.open = open.outer;
    }
    batch_end(&batch);
    return type;
}

static jl_value_t *datatype_make(jl_typename_t *name, jl_value_t *const *parameters, size_t count)
{
    check_stack(jl_current_task);
    type_key_t key = key_new(name, parameters, count);
    for (size_t i = 0; i < count; i++) {
        if (!is_closed(parameters[i]))
            return VALUE(open_type_new(&key));
    }
    return VALUE(intern(&key));
}

jl_value_t *datatype_apply(jl_typename_t *name, jl_value_t *const *parameters, size_t count)
{
    if (name == jl_tuple_typename)
        return type_tuple(parameters, count);
    // As a parameter, `typeof(Union{})` is spelled `Type{Union{}}`, which equals it.
    SCRATCH_VALUES(normal, count);
    for (size_t i = 0; i < count; i++) {
        bool respell = parameters[i] == VALUE(jl_typeofbottom_type) && name != jl_type_typename;
        normal[i] = respell ? VALUE(jl_typeofbottom_type->super) : parameters[i];
    }
    return datatype_make(name, normal, count);
}

jl_value_t *type_tuple(jl_value_t *const *parameters, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (parameters[i] == BOTTOM)
            return BOTTOM;
    }
    if (count == 0 || !is_vararg(parameters[count - 1]))
        return datatype_make(jl_tuple_typename, parameters, count);

    const vararg_t *last = (const vararg_t *)parameters[count - 1];
    jl_value_t *element = last->T ? last->T : ANY;
    bool counted = last->N && !is_typevar(last->N);
    if (counted && (!is_int(last->N) || unbox_int64(last->N) < 0))
        return BOTTOM;
    if (!counted && last->T && element != BOTTOM)
        return datatype_make(jl_tuple_typename, parameters, count);

    size_t repeats = counted ? (size_t)unbox_int64(last->N) : element != BOTTOM;
    if (repeats > MOST_TYPE_PARTS)
        throw_type_too_large(MOST_TYPE_PARTS, "fields");
    type_spend(repeats);
    SCRATCH_VALUES(expanded, count - 1 + repeats);
    memcpy(expanded, parameters, (count - 1) * sizeof *parameters);
    for (size_t i = 0; i < repeats; i++)
        expanded[count - 1 + i] = counted ? element : vararg_new(ANY, NULL);
    return type_tuple(expanded, count - 1 + repeats);
}

jl_value_t *type_tuple_transient(jl_value_t *const *parameters, size_t count)
{
    type_key_t key = key_new(jl_tuple_typename, parameters, count);
    jl_datatype_t *type = find_published(&key);
    return VALUE(type ? type
                      : datatype_new(&key, tuple_flags(parameters, count) & ~TYPE_IS_CONCRETE));
}

_Atomic(jl_datatype_t *) recent_types[RECENT_TYPE_COUNT];

static NOINLINE jl_datatype_t *intern_tuple_of(jl_value_t *const *values, size_t count,
                                               _Atomic(jl_datatype_t *) *recent)
{
    SCRATCH_VALUES(types, count);
    for (size_t i = 0; i < count; i++)
        types[i] = VALUE(type_of(values[i]));
    type_key_t key = key_new(jl_tuple_typename, types, count);
    jl_datatype_t *type = intern(&key);
    recent_remember(recent, type);
    return type;
}

jl_datatype_t *type_of_tuple(jl_value_t *const *values, size_t count)
{
    uintptr_t mixed = count;
    for (size_t i = 0; i < count; i++)
        mixed = recent_mix(mixed, type_of(values[i]));
    _Atomic(jl_datatype_t *) *recent = recent_slot(mixed);
    jl_datatype_t *type = atomic_load_explicit(recent, memory_order_acquire);
    if (UNLIKELY(!type || type->name != jl_tuple_typename || type->parameters->length != count))
        return intern_tuple_of(values, count, recent);
    for (size_t i = 0; i < count; i++) {
        if (UNLIKELY(type_parameter(type, i) != VALUE(type_of(values[i]))))
            return intern_tuple_of(values, count, recent);
    }
    return type;
}

void recent_remember(_Atomic(jl_datatype_t *) *slot, jl_datatype_t *type)
{
    if (!batch_is_mine &&
        (type->layout || !(type->flags & (TYPE_IS_CONCRETE | TYPE_HAS_FREE_VARS))))
        atomic_store_explicit(slot, type, memory_order_release);
}

jl_datatype_t *type_singleton(jl_value_t *type)
{
    return as_datatype(datatype_make(jl_type_typename, &type, 1));
}

jl_value_t *unionall_wrap(typevar_t *var, jl_value_t *body)
{
    if (body == VALUE(var))
        return var->ub;
    if (!type_has_var(body, var))
        return body;
    unionall_t *type = gc_allocate(jl_current_task, jl_unionall_type, sizeof *type);
    *type = (unionall_t){var, body};
    return VALUE(type);
}

jl_value_t *vararg_new(jl_value_t *element, jl_value_t *count)
{
    vararg_t *vararg = gc_allocate(jl_current_task, jl_vararg_type, sizeof *vararg);
    *vararg = (vararg_t){element, count};
    return VALUE(vararg);
}

void datatype_initialize(jl_datatype_t *type, const type_definition_t *definition)
{
    jl_typename_t *name = gc_allocate(jl_current_task, jl_typename_type, sizeof *name);
    *name = (jl_typename_t){
        .name = definition->name,
        .module = definition->module,
        .singleton_name = definition->name,
        .names = definition->field_names ? definition->field_names : jl_emptysvec,
        .field_flags = definition->field_flags,
        .hash = hash_mix(definition->name->hash, definition->module ? definition->module->hash : 0),
        .uninitialized_count = definition->uninitialized_count,
        .is_abstract = definition->is_abstract,
        .is_mutable = definition->is_mutable,
        .is_boxed = definition->is_mutable,
    };
    jl_svec_t *parameters = definition->parameters ? definition->parameters : jl_emptysvec;
    type->name = name;
    type->super = jl_any_type;
    type->parameters = parameters;
    type->hash = key_new(name, parameters->items, parameters->length).hash;
    type->size = definition->primitive_bits / 8;
    type->flags |= definition->primitive_bits ? TYPE_IS_PRIMITIVE : 0;
    if (parameters->length > 0)
        type->flags |= TYPE_HAS_FREE_VARS;
    else if (!definition->is_abstract)
        type->flags |= TYPE_IS_CONCRETE;
    jl_value_t *wrapper = VALUE(type);
    for (size_t i = parameters->length; i-- > 0;)
        wrapper = unionall_wrap(as_typevar(parameters->items[i]), wrapper);
    name->wrapper = wrapper;
}
