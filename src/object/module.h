// Modules and bindings.
//
// A binding is a name in one module. What it means depends on the world age: its partitions, newest
// first, say so. A name with no partition means whatever the module's `using`s export by it.
#pragma once
#include "object/object.h"

typedef enum {
    BINDING_UNDECLARED,
    BINDING_CONSTANT, // `restriction` is the value.
    BINDING_VARIABLE, // `restriction` is the declared type; the value is in the binding.
    BINDING_DECLARED, // `global x` alone: a variable that may still get a type or become constant.
    BINDING_IMPORTED, // `import M: x`: `restriction` is the other binding; methods may be added.
    BINDING_USED,     // `using M: x`: likewise, but they may not.
} binding_kind_t;

typedef struct binding_partition {
    jl_value_t *restriction;
    struct binding_partition *older;
    size_t min_world;
    size_t kind; // A binding_kind_t.
} binding_partition_t;

enum { BINDING_EXPORTED = 1, BINDING_PUBLIC = 2, BINDING_DEPRECATED = 4 };

struct binding {
    jl_module_t *module;
    jl_sym_t *name;
    _Atomic(jl_value_t *) value; // Of a variable; NULL until assigned.
    _Atomic(binding_partition_t *) partitions;
    jl_array_t *importers; // Bindings that import this one by name, or NULL.
    jl_array_t *backedges; // Code instances that assume what it resolves to, or NULL.
    // What it resolves to in `cached_world` and later: a constant, or else the owner of a variable.
    jl_value_t *cached_constant;
    binding_t *cached_owner;
    _Atomic size_t cached_world; // WORLD_MAX when nothing is cached.
    size_t flags;
};

struct jl_module_t {
    jl_sym_t *name;
    jl_module_t *parent;   // Itself, for a root.
    object_set_t bindings; // Fields `bindings`, `bindingcount`.
    jl_array_t *usings;    // Modules that it uses.
    jl_array_t *users;     // Modules that use it.
    jl_value_t *docs;      // Its docstrings, or NULL.
    jl_value_t *file;      // A symbol or nothing.
    int64_t line;
    uint64_t hash;
    _Atomic size_t counter; // Numbers its anonymous functions.
};

typedef struct {
    binding_kind_t kind;     // UNDECLARED, CONSTANT, VARIABLE or DECLARED.
    binding_t *owner;        // After following imports; NULL if undeclared.
    jl_value_t *restriction; // The constant, or the variable's type.
    size_t min_world, max_world;
} resolution_t;

jl_module_t *module_new(jl_sym_t *name, jl_module_t *parent);   // Uses nothing; binds its own name.
binding_t *module_binding(jl_module_t *module, jl_sym_t *name); // Made if absent.
binding_t *module_find_binding(jl_module_t *module, jl_sym_t *name); // NULL if absent.
resolution_t binding_resolve(binding_t *binding, size_t world);
binding_kind_t binding_own_kind(const binding_t *binding); // In the latest world, unresolved.
// Resolves every name of the module and those inside it, so that an image has the caches filled.
void module_warm_caches(jl_module_t *module);
jl_value_t *binding_value_uncached(binding_t *binding, size_t world);

// The value of a global, or NULL if it has none.
static inline jl_value_t *binding_value(binding_t *binding, size_t world)
{
    if (UNLIKELY(world < atomic_load_explicit(&binding->cached_world, memory_order_acquire)))
        return binding_value_uncached(binding, world);
    if (binding->cached_constant)
        return binding->cached_constant;
    return atomic_load_explicit(&binding->cached_owner->value, memory_order_relaxed);
}

// The value of `module.name` in the latest world, or NULL.
jl_value_t *module_get(jl_module_t *module, const char *name);

// Each of these starts a new world if it changes anything, and throws if Julia forbids it.
void binding_declare_constant(binding_t *binding, jl_value_t *value);
void binding_declare_variable(binding_t *binding, jl_value_t *type); // NULL for `global x` alone.
void binding_import(binding_t *binding, binding_t *source, binding_kind_t kind);
void binding_publish(binding_t *binding, size_t flags);
void module_use(jl_module_t *module, jl_module_t *used);

// Lets its past partitions be reclaimed.
void binding_has_history(binding_t *binding);

// Makes a module from a package image known to the modules that it uses and imports from.
void module_attach(jl_module_t *module);

// The type that values assigned to it must have. Throws if it is not a variable of its module.
jl_value_t *binding_assignable_type(binding_t *binding);
void binding_store(binding_t *binding, jl_value_t *value); // Throws a TypeError on a mismatch.
