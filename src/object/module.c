// Modules, and what their names resolve to.
//
// Invariant: whenever what a binding resolves to may change, `forget` visits it and every binding
// that resolves through it, which drops their caches and invalidates the code that assumed them.
// Changes are made inside a world update; `lock` guards the tables and caches, and is taken second.
#include "object/module.h"
#include "dispatch/dispatch.h"
#include "gc/gc.h"
#include "gc/reclaim.h"
#include "object/object_set.h"
#include "object/symbol.h"
#include "runtime/debug_print.h"
#include "runtime/errors.h"
#include "support/hash.h"
#include "types/types.h"
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// The bindings that a recursive walk is inside of; modules may use each other in a cycle.
typedef struct path {
    const binding_t *binding;
    const struct path *outer;
} path_t;

static bool path_has(const path_t *path, const binding_t *binding)
{
    while (path && path->binding != binding)
        path = path->outer;
    return path;
}

static bool binding_has_name(const jl_value_t *binding, const void *name)
{
    return ((const binding_t *)binding)->name == name;
}

static uint64_t binding_hash(const jl_value_t *binding)
{
    return ((const binding_t *)binding)->name->hash;
}

binding_t *module_find_binding(jl_module_t *module, jl_sym_t *name)
{
    return (binding_t *)object_set_find(&module->bindings, name->hash, binding_has_name, name);
}

binding_t *module_binding(jl_module_t *module, jl_sym_t *name)
{
    binding_t *binding = module_find_binding(module, name);
    if (binding)
        return binding;
    binding_t *fresh = (binding_t *)object_allocate(jl_binding_type);
    fresh->module = module;
    fresh->name = name;
    fresh->cached_world = WORLD_MAX;
    pthread_mutex_lock(&lock);
    binding = module_find_binding(module, name);
    if (!binding)
        object_set_add(module, &module->bindings, binding = fresh, binding_hash);
    pthread_mutex_unlock(&lock);
    return binding;
}

jl_module_t *module_new(jl_sym_t *name, jl_module_t *parent)
{
    jl_module_t *module = (jl_module_t *)object_allocate(jl_module_type);
    module->name = name;
    module->parent = parent ? parent : module;
    module->usings = list_new(NULL, 0);
    module->users = list_new(NULL, 0);
    module->file = jl_nothing;
    module->hash = hash_mix(name->hash, parent ? parent->hash : 0);
    binding_t *own_name = module_binding(module, name);
    binding_declare_constant(own_name, VALUE(module));
    own_name->flags = BINDING_EXPORTED | BINDING_PUBLIC;
    return module;
}

// Resolution.

static resolution_t resolve(binding_t *binding, size_t world, const path_t *outer);

static resolution_t narrowed(resolution_t resolution, size_t min_world, size_t max_world)
{
    if (resolution.min_world < min_world)
        resolution.min_world = min_world;
    if (resolution.max_world > max_world)
        resolution.max_world = max_world;
    return resolution;
}

static bool same_meaning(const resolution_t *a, const resolution_t *b)
{
    return a->owner == b->owner || (a->kind == BINDING_CONSTANT && b->kind == BINDING_CONSTANT &&
                                    a->restriction == b->restriction);
}

// What the module's `using`s give the name. Two different meanings leave it undeclared.
static resolution_t resolve_used(size_t world, const path_t *path)
{
    const jl_array_t *usings = path->binding->module->usings;
    resolution_t found = {.max_world = WORLD_MAX};
    for (size_t i = 0; i < list_length(usings); i++) {
        binding_t *source =
            module_find_binding((jl_module_t *)list_items(usings)[i], path->binding->name);
        if (!source || !(source->flags & BINDING_EXPORTED))
            continue;
        resolution_t other = resolve(source, world, path);
        other = narrowed(other, found.min_world, found.max_world);
        if (found.owner && other.owner && !same_meaning(&found, &other))
            return (resolution_t){.min_world = other.min_world, .max_world = other.max_world};
        found = found.owner ? narrowed(found, other.min_world, other.max_world) : other;
    }
    return found;
}

static resolution_t resolve_partition(binding_t *binding, const binding_partition_t *partition,
                                      size_t world, const path_t *path)
{
    if (partition->kind == BINDING_IMPORTED || partition->kind == BINDING_USED)
        return resolve((binding_t *)partition->restriction, world, path);
    return (resolution_t){partition->kind, binding, partition->restriction, 0, WORLD_MAX};
}

static resolution_t resolve(binding_t *binding, size_t world, const path_t *outer)
{
    if (path_has(outer, binding))
        return (resolution_t){.max_world = WORLD_MAX};
    path_t path = {binding, outer};
    const binding_partition_t *partition = binding->partitions, *newer = NULL;
    size_t max_world = WORLD_MAX;
    for (; partition && partition->min_world > world; partition = partition->older) {
        newer = partition;
        max_world = partition->min_world - 1;
    }
    if (partition)
        return narrowed(resolve_partition(binding, partition, world, &path), partition->min_world,
                        max_world);
    resolution_t resolution = resolve_used(world, &path);
    // Code from before a name's first definition sees that definition, as it does in Julia 1.12.
    if (!resolution.owner && newer)
        resolution = narrowed(resolve_partition(binding, newer, world, &path), resolution.min_world,
                              resolution.max_world);
    return narrowed(resolution, 0, max_world);
}

resolution_t binding_resolve(binding_t *binding, size_t world)
{
    pthread_mutex_lock(&lock);
    resolution_t resolution = resolve(binding, world, NULL);
    if (resolution.owner && resolution.max_world == WORLD_MAX &&
        binding->cached_world == WORLD_MAX) {
        GC_STORE(binding, cached_owner, resolution.owner);
        GC_STORE(binding, cached_constant,
                 resolution.kind == BINDING_CONSTANT ? resolution.restriction : NULL);
        atomic_store_explicit(&binding->cached_world, resolution.min_world, memory_order_release);
    }
    pthread_mutex_unlock(&lock);
    return resolution;
}

jl_value_t *binding_value_uncached(binding_t *binding, size_t world)
{
    resolution_t resolution = binding_resolve(binding, world);
    if (resolution.kind == BINDING_CONSTANT)
        return resolution.restriction;
    return resolution.owner ? resolution.owner->value : NULL;
}

jl_value_t *module_get(jl_module_t *module, const char *name)
{
    return binding_value(module_binding(module, jl_symbol(name)), world_latest());
}

void module_warm_caches(jl_module_t *module)
{
    const jl_svec_t *slots = module->bindings.slots;
    for (size_t i = 0; i < slots->length; i++) {
        binding_t *binding = (binding_t *)slots->items[i];
        if (!binding)
            continue;
        resolution_t resolution = binding_resolve(binding, world_latest());
        jl_module_t *inner = (jl_module_t *)resolution.restriction;
        if (resolution.kind == BINDING_CONSTANT && is_module(inner) && inner != module &&
            inner->parent == module && inner->name == binding->name)
            module_warm_caches(inner);
    }
}

// Changes.

static void forget(binding_t *binding, size_t world, const path_t *outer)
{
    if (path_has(outer, binding))
        return;
    path_t path = {binding, outer};
    pthread_mutex_lock(&lock);
    binding->cached_world = WORLD_MAX;
    pthread_mutex_unlock(&lock);
    if (binding->backedges)
        dispatch_invalidate_binding(binding, world);
    for (size_t i = 0; i < list_length(binding->importers); i++)
        forget((binding_t *)list_items(binding->importers)[i], world, &path);
    if (!(binding->flags & BINDING_EXPORTED))
        return;
    const jl_array_t *users = binding->module->users;
    for (size_t i = 0; i < list_length(users); i++) {
        binding_t *user = module_find_binding((jl_module_t *)list_items(users)[i], binding->name);
        if (user && !user->partitions)
            forget(user, world, &path);
    }
}

static void add_importer(binding_t *source, binding_t *importer)
{
    weak_list_push(source, &source->importers, (void *[]){importer}, 1);
}

static void add_user(jl_module_t *used, jl_module_t *user)
{
    weak_list_push(used, &used->users, (void *[]){user}, 1);
}

static void redefine(binding_t *binding, binding_kind_t kind, jl_value_t *restriction)
{
    binding_partition_t *partition =
        (binding_partition_t *)object_allocate(jl_binding_partition_type);
    size_t world = world_begin_update();
    *partition = (binding_partition_t){restriction, binding->partitions, world, kind};
    GC_STORE(binding, partitions, partition);
    if (kind == BINDING_IMPORTED || kind == BINDING_USED)
        add_importer((binding_t *)restriction, binding);
    if (partition->older)
        binding_has_history(binding);
    forget(binding, world, NULL);
    world_finish_update();
    reclaim_count_definition();
}

binding_kind_t binding_own_kind(const binding_t *binding)
{
    const binding_partition_t *partition = binding->partitions;
    return partition ? (binding_kind_t)partition->kind : BINDING_UNDECLARED;
}

static bool is_import(binding_kind_t kind)
{
    return kind == BINDING_IMPORTED || kind == BINDING_USED;
}

#define NAME_OF(binding) (binding)->module->name->name, (binding)->name->name

void binding_declare_constant(binding_t *binding, jl_value_t *value)
{
    binding_kind_t kind = binding_own_kind(binding);
    if (kind == BINDING_VARIABLE || (kind == BINDING_DECLARED && binding->value))
        jl_errorf("cannot declare %s.%s constant; it was already declared global",
                  NAME_OF(binding));
    if (is_import(kind))
        jl_errorf("cannot declare %s.%s constant; it was already declared as an import",
                  NAME_OF(binding));
    if (kind != BINDING_CONSTANT || !jl_egal(binding->partitions->restriction, value))
        redefine(binding, BINDING_CONSTANT, value);
}

void binding_declare_variable(binding_t *binding, jl_value_t *type)
{
    binding_kind_t kind = binding_own_kind(binding);
    if (!type) {
        if (kind == BINDING_UNDECLARED)
            redefine(binding, BINDING_DECLARED, VALUE(jl_any_type));
        return;
    }
    if (kind == BINDING_CONSTANT || is_import(kind))
        jl_errorf("cannot set type for %s %s.%s.",
                  is_import(kind) ? "imported binding" : "constant", NAME_OF(binding));
    if (kind == BINDING_VARIABLE && type_equal(binding->partitions->restriction, type))
        return;
    if (kind == BINDING_VARIABLE || (binding->value && !value_isa(binding->value, type)))
        jl_errorf("cannot set type for global %s.%s. It already has a value or is already set to a "
                  "different type.",
                  NAME_OF(binding));
    redefine(binding, BINDING_VARIABLE, type);
}

void binding_import(binding_t *binding, binding_t *source, binding_kind_t kind)
{
    binding_kind_t old_kind = binding_own_kind(binding);
    if (binding == source)
        return;
    if (old_kind == BINDING_UNDECLARED || (old_kind == BINDING_DECLARED && !binding->value)) {
        redefine(binding, kind, VALUE(source));
        return;
    }
    resolution_t old = binding_resolve(binding, world_latest());
    resolution_t fresh = binding_resolve(source, world_latest());
    if (same_meaning(&old, &fresh)) {
        if (old_kind == BINDING_USED && kind == BINDING_IMPORTED)
            redefine(binding, kind, VALUE(source));
    } else if (is_import(old_kind)) {
        fprintf(stderr, "WARNING: ignoring conflicting import of %s.%s into %s\n", NAME_OF(source),
                binding->module->name->name);
    } else {
        fprintf(
            stderr,
            "WARNING: import of %s.%s into %s conflicts with an existing identifier; ignored.\n",
            NAME_OF(source), binding->module->name->name);
    }
}

void binding_publish(binding_t *binding, size_t flags)
{
    if ((binding->flags & flags) == flags)
        return;
    size_t world = world_begin_update();
    binding->flags |= flags;
    if (flags & BINDING_EXPORTED)
        forget(binding, world, NULL);
    world_finish_update();
}

void module_use(jl_module_t *module, jl_module_t *used)
{
    if (module == used)
        return;
    for (size_t i = 0; i < list_length(module->usings); i++) {
        if (list_items(module->usings)[i] == VALUE(used))
            return;
    }
    size_t world = world_begin_update();
    pthread_mutex_lock(&lock);
    list_push(module->usings, used);
    add_user(used, module);
    const jl_svec_t *slots = module->bindings.slots;
    pthread_mutex_unlock(&lock);
    for (size_t i = 0; i < slots->length; i++) {
        binding_t *binding = (binding_t *)slots->items[i];
        if (!binding || binding->partitions)
            continue;
        const binding_t *source = module_find_binding(used, binding->name);
        if (source && (source->flags & BINDING_EXPORTED))
            forget(binding, world, NULL);
    }
    world_finish_update();
}

void module_attach(jl_module_t *module)
{
    world_begin_update();
    for (size_t i = 0; i < list_length(module->usings); i++)
        add_user((jl_module_t *)list_items(module->usings)[i], module);
    const jl_svec_t *slots = module->bindings.slots;
    for (size_t i = 0; i < slots->length; i++) {
        binding_t *binding = (binding_t *)slots->items[i];
        if (binding && is_import(binding_own_kind(binding)))
            add_importer((binding_t *)binding->partitions->restriction, binding);
    }
    world_finish_update();
}

// Assignment.

static NORETURN COLD void throw_unassignable(binding_t *binding)
{
    if (binding_own_kind(binding) == BINDING_CONSTANT)
        jl_errorf("invalid assignment to constant %s.%s. This redefinition may be permitted using "
                  "the `const` keyword.",
                  NAME_OF(binding));
    const binding_t *owner = binding_resolve(binding, world_latest()).owner;
    if (owner)
        jl_errorf("cannot assign a value to imported variable %s.%s from module %s", NAME_OF(owner),
                  binding->module->name->name);
    jl_errorf("Global %s.%s does not exist and cannot be assigned.\nDeclare it with `global %s` "
              "inside `%s` first.",
              NAME_OF(binding), binding->name->name, binding->module->name->name);
}

jl_value_t *binding_assignable_type(binding_t *binding)
{
    const binding_partition_t *partition = binding->partitions;
    if (!partition || (partition->kind != BINDING_VARIABLE && partition->kind != BINDING_DECLARED))
        throw_unassignable(binding);
    return partition->restriction;
}

void binding_store(binding_t *binding, jl_value_t *value)
{
    jl_value_t *type = binding_assignable_type(binding);
    if (!value_isa(value, type)) {
        jl_value_t *place = global_ref_new(binding->module, binding->name);
        throw_core("TypeError", (jl_value_t *[]){VALUE(SYMBOL("setglobal!")), place, type, value},
                   4);
    }
    atomic_store_explicit(&binding->value, value, memory_order_release);
    gc_write_barrier(binding, value);
}
