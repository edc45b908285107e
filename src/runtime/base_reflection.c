// What base/reflection asks of the engine through ccall. Field indices start at 1.
#include "dispatch/dispatch.h"
#include "gc/gc.h"
#include "runtime/builtins.h"
#include "runtime/errors.h"
#include "support/hash.h"
#include "types/type_meter.h"
#include "types/types.h"

static const layout_t *require_layout(jl_datatype_t *type)
{
    if (!type->layout)
        jl_errorf("type %s does not have a definite layout", type->name->name->name);
    return type->layout;
}

size_t reflect_field_offset(jl_datatype_t *type, int64_t field)
{
    const layout_t *layout = require_layout(type);
    if (field < 1 || field > layout->field_count)
        throw_bounds_error(VALUE(type), box_int64(field));
    return layout->fields[field - 1].offset;
}

int64_t reflect_alignment(jl_datatype_t *type)
{
    require_layout(type);
    return type->alignment;
}

static bool field_has_flag(jl_value_t *type, int64_t field, int flag)
{
    const string_t *flags = is_datatype(type) ? ((jl_datatype_t *)type)->name->field_flags : NULL;
    return flags && field >= 1 && (size_t)field <= flags->length && flags->bytes[field - 1] & flag;
}

bool reflect_field_is_const(jl_value_t *type, int64_t field)
{
    if (!is_datatype(type) || ((jl_datatype_t *)type)->name->is_abstract)
        return false;
    return !((jl_datatype_t *)type)->name->is_mutable ||
           field_has_flag(type, field, FIELD_IS_CONST);
}

bool reflect_field_is_atomic(jl_value_t *type, int64_t field)
{
    return field_has_flag(type, field, FIELD_IS_ATOMIC);
}

jl_value_t *reflect_shallow_copy(jl_value_t *object)
{
    jl_datatype_t *type = type_of(object);
    return memcpy(object_allocate(type), object, type->size);
}

void reflect_force_field(jl_value_t *object, int64_t field, jl_value_t *value)
{
    object_set_field(object, (size_t)field - 1, value);
}

static void remove_meter(void *unused)
{
    type_meter = NULL;
}

// Calls a builtin that runs no Julia code, and charges its work on types to `meter`.
jl_value_t *reflect_call_metered(type_meter_t *meter, jl_value_t *builtin, jl_value_t **args,
                                 uint32_t count)
{
    builtin_id_t id = builtin_id_of(builtin);
    assert(id != BUILTIN_NONE && builtin_info[id].effects != EFFECTS_CALLS);
    cleanup_t cleanup;
    cleanup_push(&cleanup, remove_meter, NULL);
    meter->pending = 0;
    type_meter = meter;
    jl_value_t *result = builtin_call(jl_current_task, id, args, count);
    if (is_type(result)) { // Dispatch makes these walks over any type that is passed.
        type_has_free_vars(result);
        type_equality_hash(result);
    }
    cleanup_pop(&cleanup);
    return result;
}

static void push_once(jl_array_t *list, map_t *seen, arena_t *arena, jl_sym_t *name)
{
    void **slot = map_slot(arena, seen, name);
    if (!*slot)
        list_push(list, *slot = name);
}

static bool is_listed(const jl_module_t *module, const binding_t *binding, bool all, bool imported,
                      bool usings)
{
    if (!all && (binding->name->name[0] == '#' || binding->flags & BINDING_DEPRECATED))
        return false;
    if (binding->flags & (BINDING_EXPORTED | BINDING_PUBLIC) || binding->name == module->name)
        return true;
    switch (binding_own_kind(binding)) {
    case BINDING_UNDECLARED: return false;
    case BINDING_IMPORTED: return imported;
    case BINDING_USED: return usings;
    default: return all || module == jl_main_module;
    }
}

static jl_array_t *list_names(jl_module_t *module, const char *prefix, bool all, bool imported,
                              bool usings)
{
    jl_array_t *names = list_new(NULL, 0);
    arena_t arena = {0};
    map_t seen = {0};
    size_t prefix_length = strlen(prefix);
    size_t used_count = usings ? list_length(module->usings) : 0;
    for (size_t m = 0; m <= used_count; m++) {
        const jl_module_t *source = m ? (jl_module_t *)list_items(module->usings)[m - 1] : module;
        const jl_svec_t *slots = source->bindings.slots;
        for (size_t i = 0; slots && i < slots->length; i++) {
            const binding_t *binding = (binding_t *)slots->items[i];
            if (binding && strncmp(binding->name->name, prefix, prefix_length) == 0 &&
                (m ? binding->flags & BINDING_EXPORTED
                   : is_listed(module, binding, all, imported, usings)))
                push_once(names, &seen, &arena, binding->name);
        }
    }
    arena_free(&arena);
    return names;
}

jl_array_t *reflect_module_names(jl_module_t *module, bool all, bool imported, bool usings)
{
    return list_names(module, "", all, imported, usings);
}

jl_array_t *jl_module_usings(jl_module_t *module)
{
    return list_new(list_items(module->usings), list_length(module->usings));
}

jl_array_t *reflect_names_starting(jl_module_t *module, const string_t *prefix, bool usings)
{
    return list_names(module, prefix->bytes, true, true, usings);
}

// The modules that are defined in `module`.
jl_array_t *reflect_submodules(const jl_module_t *module)
{
    jl_array_t *children = list_new(NULL, 0);
    const jl_svec_t *slots = module->bindings.slots;
    for (size_t i = 0; slots && i < slots->length; i++) {
        const binding_t *binding = (binding_t *)slots->items[i];
        const binding_partition_t *newest = binding ? binding->partitions : NULL;
        jl_module_t *child =
            newest && newest->kind == BINDING_CONSTANT ? (jl_module_t *)newest->restriction : NULL;
        if (child && child != module && is_module(child) && child->parent == module)
            list_push(children, child);
    }
    return children;
}

int64_t reflect_binding_flags(jl_module_t *module, jl_sym_t *name)
{
    const binding_t *binding = module_find_binding(module, name);
    return binding ? (int64_t)binding->flags : 0;
}

static resolution_t resolve(jl_module_t *module, jl_sym_t *name)
{
    return binding_resolve(module_binding(module, name), jl_current_task->world);
}

bool reflect_binding_is_const(jl_module_t *module, jl_sym_t *name)
{
    return resolve(module, name).kind == BINDING_CONSTANT;
}

jl_module_t *reflect_binding_module(jl_module_t *module, jl_sym_t *name)
{
    const binding_t *owner = resolve(module, name).owner;
    return owner ? owner->module : module;
}

size_t reflect_latest_world(void)
{
    return world_latest();
}

size_t reflect_task_world(void)
{
    return world_reveal(jl_current_task->world);
}

jl_array_t *reflect_methods(jl_value_t *signature, size_t world)
{
    arena_t arena = {0};
    cleanup_t cleanup;
    cleanup_push(&cleanup, arena_free, &arena);
    method_matches_t found;
    dispatch_find_matches(signature, world, SIZE_MAX, &arena, &found);
    jl_array_t *methods = list_new(NULL, 0);
    for (uint32_t i = 0; i < found.matches.count; i++)
        list_push(methods, found.matches.items[i].method);
    cleanup_pop(&cleanup);
    return methods;
}

jl_value_t *reflect_which(jl_value_t *signature, size_t world)
{
    method_t *method = dispatch_which(signature, world);
    return method ? VALUE(method) : jl_nothing;
}
