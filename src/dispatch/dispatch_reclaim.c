// What of dispatch a reclaiming collection keeps.
//
// - A table, while its family is live.
// - A method, while a live world has it and its signature needs no dead type.
// - A specialization, while its method is live and its signature could be built again.
// - A code instance, only while something else keeps it.
#include "dispatch/dispatch_index.h"
#include "gc/reclaim.h"
#include "types/intern_set.h"

// The chain of tables. Those of this process come first.

static VECTOR(table_t *) hidden_tables;

static jl_value_t **newest_table_link(void)
{
    return &((jl_svec_t *)dispatch_root)->items[0];
}

static void hide_tables(attachment_t *unused)
{
    hidden_tables = (__typeof__(hidden_tables)){0};
    jl_value_t **link = newest_table_link();
    while (*link && !(*object_header(*link) & GC_PERMANENT)) {
        table_t *table = (table_t *)*link;
        VECTOR_PUSH(&reclaim_scratch, &hidden_tables, table);
        *link = table->older;
        table->older = NULL;
    }
}

static bool restore_tables(attachment_t *unused)
{
    for (uint32_t i = hidden_tables.count; i-- > 0;) {
        table_t *table = hidden_tables.items[i];
        if (reclaim_is_live(table)) {
            table->older = *newest_table_link();
            *newest_table_link() = VALUE(table);
        }
    }
    return true;
}

// The methods that this process has added to one table.

typedef struct {
    size_t first;
    jl_svec_t *outgrown; // The image's vector, until the table has left it; or NULL.
    method_t **hidden;   // During a collection.
    size_t hidden_count;
} added_methods_t;

static void hide_methods(attachment_t *attachment)
{
    const table_t *table = attachment->owner;
    added_methods_t *added = attachment->data;
    if (added->outgrown && added->outgrown != table->methods) {
        memset(added->outgrown->items, 0, added->outgrown->length * sizeof(jl_value_t *));
        added->outgrown = NULL;
    }
    jl_value_t **items = atomic_load(&table->methods)->items + added->first;
    added->hidden_count = table_method_count(table) - added->first;
    added->hidden = arena_copy(&reclaim_scratch, items, added->hidden_count * sizeof *items);
    memset(items, 0, added->hidden_count * sizeof *items);
}

static bool trace_methods(attachment_t *attachment)
{
    const added_methods_t *added = attachment->data;
    bool are_all_live = true;
    for (size_t i = 0; i < added->hidden_count; i++) {
        const method_t *method = added->hidden[i];
        if (reclaim_is_live(method))
            continue;
        if (worlds_are_live(method->primary_world, method->last_world) &&
            !type_needs_dead_name(method->sig))
            reclaim_mark(method);
        else
            are_all_live = false;
    }
    return are_all_live;
}

static bool restore_methods(attachment_t *attachment)
{
    const table_t *table = attachment->owner;
    const added_methods_t *added = attachment->data;
    jl_svec_t *methods = table->methods;
    filter_t *filters = (filter_t *)atomic_load(&table->filters)->bytes;
    size_t count = added->first;
    for (size_t i = 0; i < added->hidden_count; i++) {
        method_t *method = added->hidden[i];
        if (reclaim_is_live(method)) {
            filters[count] = filters[added->first + i];
            methods->items[count++] = VALUE(method);
        } else if (!worlds_are_live(method->primary_world, method->last_world)) {
            worlds_forget(method->primary_world, method->last_world);
        }
    }
    if (count < added->first + added->hidden_count)
        index_rebuild(index_of(table->filters, methods->length), filters, count);
    return true;
}

void table_will_grow(table_t *table)
{
    static const attachment_kind_t kind = {hide_methods, trace_methods, restore_methods, free};
    if (!reclaim_claim(table))
        return;
    added_methods_t *added = must_malloc(sizeof *added);
    jl_svec_t *methods = table->methods;
    *added = (added_methods_t){table_method_count(table),
                               *object_header(methods) & GC_PERMANENT ? methods : NULL};
    reclaim_attach(&kind, table, added);
}

// Specializations and their instances.

static bool keep_specialization(jl_value_t *member)
{
    const specialization_t *specialization = (specialization_t *)member;
    return reclaim_is_live(specialization->def) && type_can_recur(specialization->signature);
}

static void hide_published(attachment_t *attachment)
{
    code_instance_t *instance = attachment->data;
    code_instance_t **link = (code_instance_t **)&instance->def->instances;
    while (*link != instance)
        link = &(*link)->next;
    *link = instance->next;
    instance->next = NULL;
}

static bool restore_published(attachment_t *attachment)
{
    code_instance_t *instance = attachment->data;
    if (!reclaim_is_live(instance))
        return false;
    instance->next = instance->def->instances;
    instance->def->instances = instance;
    return true;
}

void instance_was_published(code_instance_t *instance)
{
    static const attachment_kind_t kind = {hide_published, .tidy = restore_published};
    reclaim_attach(&kind, instance->def, instance);
}

void dispatch_start_reclaiming(void)
{
    static const attachment_kind_t tables = {hide_tables, .tidy = restore_tables};
    static const attachment_kind_t caches = {cache_flush};
    static weak_intern_set_t specializations = {&interned_specializations, keep_specialization};
    types_start_reclaiming();
    worlds_start_reclaiming();
    intern_set_make_weak(&specializations);
    reclaim_attach(&tables, NULL, NULL);
    reclaim_attach(&caches, NULL, NULL);
}
