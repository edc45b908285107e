// Removing what is unmarked from the tables, edges and interned sets, which hold nothing alive.
#include "dispatch/dispatch_internal.h"
#include "image/prune_internal.h"
#include "image/snapshot.h"
#include "object/symbol.h"
#include "types/intern_set.h"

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
    module->bindings = (object_set_t){NULL};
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
    if (!level_of(pruner, module->docs))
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
        if (specialization->native && !level_of(pruner, specialization->native->roots))
            specialization->native = NULL;
    } else if (type_of(object) == jl_code_instance_type) {
        code_instance_t *instance = (code_instance_t *)object;
        instance->next = NULL;
        instance->rettype_const = NULL;
        if (!level_of(pruner, instance->roots))
            instance->roots = NULL;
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

static void sweep_interned(const pruner_t *pruner)
{
    snapshot_t trial = {0};
    for (size_t i = 0; i < object_root_count; i++) {
        if (*object_roots[i] && !is_interning_root(object_roots[i]))
            snapshot_add(&trial, *object_roots[i]);
    }
    // Machine code and generated code are found through its specialization, which may have no other
    // owner.
    INTERN_SET_FOR_EACH(interned_specializations, member)
    {
        const specialization_t *specialization = (specialization_t *)member;
        if (level_of(pruner, member) && (specialization->native || specialization->def->generator))
            snapshot_add(&trial, member);
    }
    sweep_intern_set(&interned_types, &trial);
    sweep_intern_set(&interned_specializations, &trial);
    symbol_snapshot(is_saved, &trial);
    snapshot_free(&trial);
}

void prune_heap(const prune_roots_t *roots)
{
    prune_roots_t closed = *roots;
    closed.modules = NULL;
    pruner_t exact = {&closed};
    prune_mark_roots(&exact);
    bool is_exact = roots->signatures && prune_follow_calls(&exact);
    prune_mark_pending(&exact);

    pruner_t pruner = exact;
    if (!is_exact || !roots->is_closed) {
        pruner = (pruner_t){roots, .follows_names = true, .exact = is_exact ? &exact : NULL};
        // A program whose calls could all be followed defines nothing, so no code is invalidated.
        if (!roots->is_closed && !is_exact)
            pruner.assumptions = assumptions_collect(&pruner.arena);
        prune_mark_roots(&pruner);
        prune_mark_pending(&pruner);
        arena_free(&exact.arena);
    }
    for (uint32_t i = 0; i < pruner.marked.count; i++)
        sweep_object(&pruner, pruner.marked.items[i]);
    sweep_tables(&pruner);
    sweep_interned(&pruner);
    arena_free(&pruner.arena);
}
