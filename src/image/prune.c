// Rapid type analysis (Bacon and Sweeney, 1996) over the heap.
//
// An object is *used* if the program may hold it as a value, and only *kept* if the engine needs
// it, as it does the types in a signature. A method stays if each argument can have a used type. A
// binding stays if kept code refers to it, or if its name is a used symbol, which covers
// `getproperty` on modules and quoted code. Tables, edges and interning hold nothing alive.
#include "image/prune.h"
#include "dispatch/dispatch_internal.h"
#include "image/assumptions.h"
#include "image/mapped.h"
#include "image/snapshot.h"
#include "jit/saved_unit.h"
#include "object/symbol.h"
#include "support/symbols.h"
#include "types/intern_set.h"

typedef enum { UNMARKED, KEPT, USED } level_t;

typedef struct {
    const prune_roots_t *roots;
    arena_t arena;
    map_t levels;
    value_list_t marked, pending;
    VECTOR(jl_module_t *) modules;
    assumptions_t assumptions;
    bool lowers; // A generated function has been kept.
} pruner_t;

static level_t level_of(const pruner_t *pruner, const void *object)
{
    return (level_t)(uintptr_t)map_get(&pruner->levels, object);
}

static void mark(pruner_t *pruner, const void *object, level_t level)
{
    level_t before = object ? level_of(pruner, object) : USED;
    if (before >= level)
        return;
    if (before == UNMARKED)
        VECTOR_PUSH(&pruner->arena, &pruner->marked, VALUE(object));
    if (before == UNMARKED && is_module(object))
        VECTOR_PUSH(&pruner->arena, &pruner->modules, (jl_module_t *)object);
    map_put(&pruner->arena, &pruner->levels, object, (void *)(uintptr_t)level);
    VECTOR_PUSH(&pruner->arena, &pruner->pending, VALUE(object));
}

static void keep_slot(jl_value_t **slot, void *pruner)
{
    mark(pruner, *slot, KEPT);
}

static void use_slot(jl_value_t **slot, void *pruner)
{
    mark(pruner, *slot, USED);
}

static void keep_all(pruner_t *pruner, jl_value_t *const *objects, size_t count)
{
    for (size_t i = 0; i < count; i++)
        mark(pruner, objects[i], KEPT);
}

#define KEEP(pruner, ...)                                                \
    keep_all(pruner, (jl_value_t *const *)(const void *[]){__VA_ARGS__}, \
             COUNT_OF(((const void *[]){__VA_ARGS__})))

static void use_names(pruner_t *pruner, const char *const *names)
{
    for (; *names; names++)
        mark(pruner, jl_symbol(*names), USED);
}

// Marking.

static void trace_binding(pruner_t *pruner, binding_t *binding)
{
    KEEP(pruner, binding->module, binding->name);
    mark(pruner, binding->value, USED);
    for (const binding_partition_t *partition = binding->partitions; partition;
         partition = partition->older)
        mark(pruner, partition->restriction, USED);
    const jl_array_t *usings = binding->partitions ? NULL : binding->module->usings;
    for (size_t i = 0; i < list_length(usings); i++) {
        binding_t *source =
            module_find_binding((jl_module_t *)list_items(usings)[i], binding->name);
        if (source && source->flags & BINDING_EXPORTED)
            mark(pruner, source, KEPT);
    }
    binding_resolve(binding, world_latest()); // Fills its cache.
}

static void keep_code_of(pruner_t *pruner, const specialization_t *specialization)
{
    mark(pruner, saved_code_instance(specialization, world_latest()), KEPT);
}

static void trace_instance(pruner_t *pruner, const code_instance_t *instance)
{
    KEEP(pruner, instance->def, instance->rettype, instance->roots);
    if (instance->roots)
        mark(pruner, ((saved_unit_t *)instance->roots)->imports, USED);
    const value_list_t *subjects = map_get(&pruner->assumptions.subjects, instance);
    for (uint32_t i = 0; subjects && i < subjects->count; i++) {
        mark(pruner, subjects->items[i], KEPT);
        const value_list_t *callees = map_get(&pruner->assumptions.instances, subjects->items[i]);
        if (callees)
            keep_all(pruner, callees->items, callees->count);
    }
}

static void trace_type(pruner_t *pruner, jl_datatype_t *type, level_t level)
{
    KEEP(pruner, type->layout, type->instance);
    mark(pruner, type->name, level);
    mark(pruner, type->super, level);
    mark(pruner, type->parameters, level);
    mark(pruner, type->types, level);
}

static void trace(pruner_t *pruner, jl_value_t *object)
{
    level_t level = level_of(pruner, object);
    const jl_datatype_t *type = type_of(object);
    mark(pruner, type, level);
    if (type == jl_datatype_type) {
        trace_type(pruner, (jl_datatype_t *)object, level);
    } else if (type == jl_typename_type) {
        const jl_typename_t *name = (jl_typename_t *)object;
        KEEP(pruner, name->name, name->module, name->singleton_name, name->names);
        mark(pruner, name->wrapper, level);
    } else if (type == jl_module_type) {
        const jl_module_t *module = (jl_module_t *)object;
        KEEP(pruner, module->name, module->parent, module->usings);
    } else if (type == jl_binding_type) {
        trace_binding(pruner, (binding_t *)object);
    } else if (type == jl_method_type) {
        mark(pruner, ((method_t *)object)->generator, USED);
        snapshot_visit(object, keep_slot, pruner);
        if (((method_t *)object)->generator && !pruner->lowers) {
            pruner->lowers = true;
            use_names(pruner, lowering_base_names);
        }
    } else if (type == jl_bytecode_type) {
        mark(pruner, ((bytecode_t *)object)->constants, USED);
        snapshot_visit(object, keep_slot, pruner);
    } else if (type == jl_method_instance_type) {
        const specialization_t *specialization = (specialization_t *)object;
        KEEP(pruner, specialization->def, specialization->signature, specialization->static_values,
             specialization->code);
    } else if (type == jl_code_instance_type) {
        trace_instance(pruner, (code_instance_t *)object);
    } else {
        snapshot_visit(object, level == USED && type != jl_tvar_type ? use_slot : keep_slot,
                       pruner);
    }
}

// Whether a value that the program can hold may be of this type, or have it as a parameter.
static bool is_inhabited(const pruner_t *pruner, jl_value_t *type)
{
    type = type_unwrap(type);
    if (is_typevar(type))
        return is_inhabited(pruner, ((typevar_t *)type)->ub);
    if (is_union(type))
        return is_inhabited(pruner, ((union_t *)type)->a) ||
               is_inhabited(pruner, ((union_t *)type)->b);
    if (!is_datatype(type))
        return true;
    for (size_t i = 0; i < type_parameter_count(type); i++) {
        if (!is_inhabited(pruner, type_parameter(type, i)))
            return false;
    }
    return level_of(pruner, ((jl_datatype_t *)type)->name) == USED;
}

static void mark_methods(pruner_t *pruner)
{
    for (const table_t *table = tables_newest(); table; table = (table_t *)table->older) {
        const jl_svec_t *methods = table->methods;
        for (size_t i = 0; methods && i < methods->length && methods->items[i]; i++) {
            const method_t *method = (method_t *)methods->items[i];
            if (!level_of(pruner, method) && is_inhabited(pruner, method->sig))
                mark(pruner, method, KEPT);
        }
    }
}

static bool keeps_every_name(const pruner_t *pruner, const jl_module_t *module)
{
    if (module == jl_core_module || module->parent == jl_core_module)
        return true;
    // That one binds the libraries that are not loaded, too.
    if (VALUE(module) == module_get(jl_base_module, "__toplevel__"))
        return false;
    while (module->parent != module)
        module = module->parent;
    for (size_t i = 0; i < list_length(pruner->roots->modules); i++) {
        if (list_items(pruner->roots->modules)[i] == VALUE(module))
            return true;
    }
    return false;
}

static void mark_bindings(pruner_t *pruner, const jl_module_t *module)
{
    bool is_whole = keeps_every_name(pruner, module);
    const jl_svec_t *slots = module->bindings.slots;
    for (size_t i = 0; i < slots->length; i++) {
        const binding_t *binding = (binding_t *)slots->items[i];
        if (binding &&
            (is_whole || binding->name == module->name || level_of(pruner, binding->name) == USED))
            mark(pruner, binding, KEPT);
    }
}

static bool is_interning_root(jl_value_t *const *root)
{
    return root == &interned_types || root == &interned_specializations ||
           root == (jl_value_t **)&image_symbols;
}

static void mark_reachable(pruner_t *pruner)
{
    const prune_roots_t *roots = pruner->roots;
    for (size_t i = 0; i < object_root_count; i++) {
        if (!is_interning_root(object_roots[i]) && object_roots[i] != &dispatch_root)
            mark(pruner, *object_roots[i], USED);
    }
    mark(pruner, roots->values, USED);
    use_names(pruner, runtime_base_names);
    for (uint32_t i = 0; i < roots->reach->order.count; i++)
        keep_code_of(pruner, roots->reach->order.items[i]);
    while (pruner->pending.count > 0) {
        while (pruner->pending.count > 0)
            trace(pruner, pruner->pending.items[--pruner->pending.count]);
        for (uint32_t i = 0; i < pruner->modules.count; i++)
            mark_bindings(pruner, pruner->modules.items[i]);
        mark_methods(pruner);
        for (uint32_t i = 0; i < roots->ran.count; i++) {
            const specialization_t *specialization = roots->ran.items[i];
            if (level_of(pruner, specialization->def) &&
                is_inhabited(pruner, specialization->signature))
                keep_code_of(pruner, specialization);
        }
    }
}

// Sweeping.

// The groups of `width` items that end with a marked one, or NULL if there are none.
static jl_array_t *marked_of(const pruner_t *pruner, const jl_array_t *list, size_t width)
{
    jl_value_t **items = must_malloc((list_length(list) + 1) * sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < list_length(list); i += width) {
        if (!level_of(pruner, list_items(list)[i + width - 1]))
            continue;
        memcpy(items + count, list_items(list) + i, width * sizeof *items);
        count += width;
    }
    jl_array_t *marked = count ? list_new(items, count) : NULL;
    free(items);
    return marked;
}

static jl_array_t *sweep_edges(const pruner_t *pruner, const jl_array_t *edges, size_t width)
{
    return pruner->roots->is_closed ? NULL : marked_of(pruner, edges, width);
}

static uint64_t binding_hash(const jl_value_t *binding)
{
    return ((const binding_t *)binding)->name->hash;
}

static void sweep_module(const pruner_t *pruner, jl_module_t *module)
{
    const jl_svec_t *slots = module->bindings.slots;
    module->bindings = (object_set_t){0};
    for (size_t i = 0; i < slots->length; i++) {
        binding_t *binding = (binding_t *)slots->items[i];
        if (!binding || !level_of(pruner, binding))
            continue;
        binding->importers = marked_of(pruner, binding->importers, 1);
        binding->backedges = sweep_edges(pruner, binding->backedges, 1);
        object_set_add(module, &module->bindings, binding, binding_hash);
    }
    jl_array_t *users = marked_of(pruner, module->users, 1);
    module->users = users ? users : list_new(NULL, 0);
    module->docs = NULL;
}

// Returns whether anything is left.
static bool sweep_table(const pruner_t *pruner, table_t *table)
{
    const jl_svec_t *methods = table->methods;
    size_t count = 0;
    for (size_t i = 0; methods && i < methods->length && methods->items[i]; i++) {
        filter_t *filters = (filter_t *)table->filters->bytes;
        if (!level_of(pruner, methods->items[i]))
            continue;
        filters[count] = filters[i];
        table->methods->items[count++] = methods->items[i];
    }
    table->filters =
        count ? (string_t *)jl_pchar_to_string(table->filters->bytes, count * sizeof(filter_t))
              : NULL;
    table->methods = count ? svec_new(methods->items, count) : NULL;
    table->edges = sweep_edges(pruner, table->edges, 2);
    return table->methods || table->edges;
}

static void sweep_tables(const pruner_t *pruner)
{
    jl_value_t **link = &((jl_svec_t *)dispatch_root)->items[0];
    while (*link) {
        table_t *table = (table_t *)*link;
        if (sweep_table(pruner, table)) {
            link = &table->older;
            continue;
        }
        jl_typename_t *name = table->family->name;
        *(table->for_constructors == jl_true ? &name->constructors : &name->methods) = NULL;
        *link = table->older;
    }
}

static void sweep_object(const pruner_t *pruner, jl_value_t *object)
{
    if (type_of(object) == jl_method_instance_type) {
        specialization_t *specialization = (specialization_t *)object;
        specialization->instances = NULL;
        specialization->backedges = sweep_edges(pruner, specialization->backedges, 1);
        if (!level_of(pruner, specialization->native))
            specialization->native = NULL;
    } else if (type_of(object) == jl_code_instance_type) {
        ((code_instance_t *)object)->next = NULL;
        ((code_instance_t *)object)->rettype_const = NULL;
    } else if (is_module(object)) {
        sweep_module(pruner, (jl_module_t *)object);
    }
}

// Interning keeps what the snapshot will hold for other reasons.

static bool is_saved(const void *object, void *snapshot)
{
    return map_get(&((snapshot_t *)snapshot)->known, object);
}

static void sweep_intern_set(jl_value_t **set, snapshot_t *snapshot)
{
    const intern_layer_t *layer = (intern_layer_t *)*set;
    for (*set = NULL; layer; layer = layer->older) {
        for (size_t i = 0; i < layer->members->length; i++) {
            jl_value_t *member = layer->members->items[i];
            if (member && is_saved(member, snapshot))
                intern_set_add(set, ((uint32_t *)layer->tags->bytes)[i], member);
        }
    }
}

static void sweep_interned(void)
{
    snapshot_t trial = {0};
    for (size_t i = 0; i < object_root_count; i++) {
        if (*object_roots[i] && !is_interning_root(object_roots[i]))
            snapshot_add(&trial, *object_roots[i]);
    }
    // Machine code is found through its specialization, which may have no other owner.
    INTERN_SET_FOR_EACH(interned_specializations, member)
    {
        if (((specialization_t *)member)->native)
            snapshot_add(&trial, member);
    }
    sweep_intern_set(&interned_types, &trial);
    sweep_intern_set(&interned_specializations, &trial);
    symbol_snapshot(is_saved, &trial);
    snapshot_free(&trial);
}

void prune_heap(const prune_roots_t *roots)
{
    pruner_t pruner = {roots};
    if (!roots->is_closed)
        pruner.assumptions = assumptions_collect(&pruner.arena);
    mark_reachable(&pruner);
    for (uint32_t i = 0; i < pruner.marked.count; i++)
        sweep_object(&pruner, pruner.marked.items[i]);
    INTERN_SET_FOR_EACH(interned_specializations, member)
    {
        if (!level_of(&pruner, member))
            ((specialization_t *)member)->native = NULL;
    }
    sweep_tables(&pruner);
    sweep_interned();
    arena_free(&pruner.arena);
}
