// Method tables, definitions and world ages.
//
// A method is filed under the family of the object that it calls, so a search walks the few tables
// from that family up to Any. Tables keep no order: specificity is settled among the methods that
// match a call, which makes a definition cheap.
#include "dispatch/dispatch_index.h"
#include "support/options.h"
#include <pthread.h>
#include <stdio.h>

dispatch_hooks_t dispatch_hooks;

static pthread_mutex_t world_mutex = PTHREAD_MUTEX_INITIALIZER;

// `dispatch_root` is a SimpleVector that holds the newest table.
table_t *tables_newest(void)
{
    return (table_t *)__atomic_load_n(&((jl_svec_t *)dispatch_root)->items[0], __ATOMIC_ACQUIRE);
}

void dispatch_init(bool bootstrapping)
{
    if (bootstrapping)
        dispatch_root = VALUE(svec_allocate(1));
    dispatch_start_reclaiming();
}

void world_lock(void)
{
    pthread_mutex_lock(&world_mutex);
}

void world_unlock(void)
{
    pthread_mutex_unlock(&world_mutex);
}

size_t world_begin_update(void)
{
    world_lock();
    return world_latest() + 1;
}

void world_finish_update(void)
{
    atomic_fetch_add_explicit(&counters.world, 1, memory_order_release);
    world_unlock();
}

static bool is_at_or_below(const jl_datatype_t *type, const jl_datatype_t *family)
{
    while (type->name != family->name && type != jl_any_type)
        type = type->super;
    return type->name == family->name;
}

// The callee that `type` describes; if `is_type`, as the parameter of a `Type{...}`.
static callee_t describe_callee(jl_value_t *type, bool is_type)
{
    jl_value_t *body = type_unwrap(type);
    if (is_typevar(body)) {
        callee_t callee = describe_callee(((typevar_t *)body)->ub, is_type);
        callee.is_leaf &= !callee.family->name->is_abstract;
        return callee;
    }
    if (is_union(body)) {
        callee_t a = describe_callee(((union_t *)body)->a, is_type);
        callee_t b = describe_callee(((union_t *)body)->b, is_type);
        if (a.is_type != b.is_type)
            return (callee_t){jl_any_type, false, false};
        while (!is_at_or_below(b.family, a.family))
            a.family = a.family->super;
        return (callee_t){a.family, a.is_type, is_type || !a.family->name->is_abstract};
    }
    if (!is_datatype(body))
        return (callee_t){jl_any_type, is_type, is_type};
    jl_datatype_t *family = (jl_datatype_t *)body;
    if (!is_type && family->flags & TYPE_IS_KIND)
        return (callee_t){jl_any_type, true, false};
    if (!is_type && family->name == jl_type_typename)
        return describe_callee(type_parameter(family, 0), true);
    return (callee_t){family, is_type, is_type || !family->name->is_abstract};
}

callee_t callee_of(jl_value_t *signature)
{
    jl_value_t *body = type_unwrap(signature), *called = NULL;
    if (type_is_named(body, jl_tuple_typename)) {
        tuple_shape_t shape = tuple_shape(body);
        called = tuple_shape_element(&shape, 0);
    }
    return describe_callee(called ? called : VALUE(jl_any_type), false);
}

static table_t *existing_table(const jl_datatype_t *family, bool is_type)
{
    jl_typename_t *name = family->name;
    return (table_t *)__atomic_load_n(is_type ? &name->constructors : &name->methods,
                                      __ATOMIC_ACQUIRE);
}

table_t *table_for(callee_t callee)
{
    table_t *table = existing_table(callee.family, callee.is_type);
    if (table)
        return table;
    jl_typename_t *name = callee.family->name;
    table = (table_t *)svec_allocate(sizeof(table_t) / sizeof(void *) - 1);
    table->family = (jl_datatype_t *)type_unwrap(name->wrapper);
    table->for_constructors = box_bool(callee.is_type);
    table->older = VALUE(tables_newest());
    __atomic_store_n(&((jl_svec_t *)dispatch_root)->items[0], VALUE(table), __ATOMIC_RELEASE);
    gc_write_barrier(dispatch_root, table);
    __atomic_store_n(callee.is_type ? &name->constructors : &name->methods, VALUE(table),
                     __ATOMIC_RELEASE);
    gc_write_barrier(name, table);
    return table;
}

typedef bool (*table_visitor_t)(table_t *table, void *context);

// Visits the tables that hold the callee's own methods, or those for anything above it.
static bool visit_tables_above(callee_t callee, table_visitor_t visit, void *context)
{
    for (const jl_datatype_t *family = callee.family;; family = family->super) {
        table_t *table = existing_table(family, callee.is_type);
        if (table && !visit(table, context))
            return false;
        if (family == jl_any_type)
            break;
    }
    table_t *for_anything = callee.is_type ? existing_table(jl_any_type, false) : NULL;
    return !for_anything || visit(for_anything, context);
}

// Visits the other tables whose callees may be this one.
static bool visit_tables_below(callee_t callee, table_visitor_t visit, void *context)
{
    if (!callee.family->name->is_abstract)
        return true;
    const table_t *own = existing_table(callee.family, callee.is_type);
    bool is_anything = callee.family == jl_any_type && !callee.is_type;
    for (table_t *table = tables_newest(); table; table = (table_t *)table->older) {
        bool is_below = is_anything || (table->for_constructors == box_bool(callee.is_type) &&
                                        is_at_or_below(table->family, callee.family));
        if (is_below && table != own && !visit(table, context))
            return false;
    }
    return true;
}

typedef struct {
    filter_t filter;
    method_visitor_t visit;
    void *context;
} search_t;

static bool search_table(table_t *table, void *context)
{
    const search_t *search = context;
    const jl_svec_t *methods = atomic_load_explicit(&table->methods, memory_order_acquire);
    if (!methods)
        return true;
    string_t *bytes = table->filters;
    const filter_t *filters = (const filter_t *)bytes->bytes;
    table_index_t index = index_of(bytes, methods->length);
    size_t chains[FILTERED_ARGUMENTS + 1];
    size_t chain_count = index_chains_for(index, &search->filter, chains);
    for (size_t i = 0; i < chain_count; i++) {
        for (uint32_t link = index.heads[chains[i]]; link; link = index.next[link - 1]) {
            if (filters_overlap(&search->filter, &filters[link - 1]) &&
                !search->visit((method_t *)methods->items[link - 1], search->context))
                return false;
        }
    }
    for (size_t i = 0; chain_count == 0 && i < methods->length; i++) {
        method_t *method = (method_t *)__atomic_load_n(&methods->items[i], __ATOMIC_ACQUIRE);
        if (!method)
            break;
        if (filters_overlap(&search->filter, &filters[i]) &&
            !search->visit(method, search->context))
            return false;
    }
    return true;
}

bool visit_candidates(callee_t callee, const filter_t *filter, method_visitor_t visit,
                      void *context)
{
    search_t search = {*filter, visit, context};
    return visit_tables_above(callee, search_table, &search) &&
           (callee.is_leaf || visit_tables_below(callee, search_table, &search));
}

size_t table_method_count(const table_t *table)
{
    const jl_svec_t *methods = table->methods;
    size_t low = 0, high = methods ? methods->length : 0;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (methods->items[middle])
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void append_method(table_t *table, method_t *method, const filter_t *filter)
{
    size_t count = table_method_count(table);
    jl_svec_t *methods = table->methods;
    if (!methods || count == methods->length) {
        size_t capacity = count + count / 2 + 1;
        string_t *filters = string_allocate(index_string_size(capacity));
        memset(filters->bytes, 0, filters->length);
        jl_svec_t *grown = svec_allocate(capacity);
        if (methods) {
            memcpy(filters->bytes, atomic_load(&table->filters)->bytes, count * sizeof *filter);
            memcpy(grown->items, methods->items, count * sizeof(jl_value_t *));
        }
        index_rebuild(index_of(filters, capacity), (filter_t *)filters->bytes, count);
        table->filters = filters; // First, so that a reader's filters are never too few.
        table->methods = methods = grown;
        gc_write_barrier_all(table);
    }
    table_will_grow(table);
    ((filter_t *)atomic_load(&table->filters)->bytes)[count] = *filter;
    __atomic_store_n(&methods->items[count], VALUE(method), __ATOMIC_RELEASE);
    gc_write_barrier(methods, method);
    table_index_t index = index_of(table->filters, methods->length);
    if (index.heads)
        index_add(index, filter, count);
}

typedef struct {
    method_t *method;
    filter_t filter;
    size_t world;
} change_t;

static bool invalidate_table(table_t *table, void *context)
{
    change_t *change = context;
    cache_invalidate(table, &change->filter, change->world);
    edges_invalidate(table, change->method, &change->filter, change->world);
    return true;
}

// What is assumed about a call is recorded at its own callee's table, which may be above or below
// the method's.
static void invalidate_calls(change_t *change)
{
    callee_t callee = callee_of(change->method->sig);
    visit_tables_above(callee, invalidate_table, change);
    visit_tables_below(callee, invalidate_table, change);
}

static void release_world(void *unused)
{
    world_finish_update();
}

// The current method in `table` whose signature equals that of the change, or NULL.
static method_t *find_replaced(const table_t *table, const change_t *change)
{
    const jl_svec_t *methods = table->methods;
    table_index_t index = methods ? index_of(table->filters, methods->length) : (table_index_t){0};
    size_t link = index.heads ? index.heads[index_chain_of(index, &change->filter)]
                              : table_method_count(table);
    for (; link; link = index.heads ? index.next[link - 1] : link - 1) {
        const filter_t *filter = (const filter_t *)atomic_load(&table->filters)->bytes + link - 1;
        if (memcmp(filter->leaves, change->filter.leaves, sizeof filter->leaves) != 0 ||
            memcmp(filter, &change->filter, sizeof *filter) != 0)
            continue;
        method_t *method = (method_t *)methods->items[link - 1];
        if (method->last_world == WORLD_MAX && type_equal(method->sig, change->method->sig))
            return method;
    }
    return NULL;
}

static void warn_of_overwriting(const method_t *old, const method_t *method)
{
    (void)fprintf(stderr,
                  "WARNING: Method definition %s in module %s at %s:%d overwritten at %s:%d.\n",
                  old->name->name, old->module->name->name, old->file->name, old->line,
                  method->file->name, method->line);
}

method_t *dispatch_add_method(jl_value_t *signature, bytecode_t *code, jl_value_t *generator)
{
    method_t *method = (method_t *)object_allocate(jl_method_type);
    *method = (method_t){
        .name = code->name,
        .module = code->module,
        .file = code->file,
        .sig = signature,
        .code = code,
        .generator = generator,
        .line = code->line,
        .nargs = (int32_t)code->argument_count,
        .isva = (code->flags & CODE_VARARG) != 0,
    };
    dispatch_insert_method(method);
    reclaim_count_definition();
    return method;
}

void dispatch_insert_method(method_t *method)
{
    jl_value_t *signature = method->sig;
    change_t change = {method, filter_of(signature), world_begin_update()};
    cleanup_t cleanup;
    cleanup_push(&cleanup, release_world, NULL);
    method->primary_world = change.world;
    method->last_world = WORLD_MAX;
    table_t *table = table_for(callee_of(signature));
    method_t *replaced = find_replaced(table, &change);
    invalidate_calls(&change);
    append_method(table, method, &change.filter);
    if (replaced)
        replaced->last_world = change.world - 1;
    if (method->generator)
        world_keep_for_generator(method);
    cleanup_pop(&cleanup);
    if (replaced && options.warn_overwrite)
        warn_of_overwriting(replaced, method);
}

void dispatch_delete_method(method_t *method)
{
    change_t change = {method, filter_of(method->sig), world_begin_update()};
    cleanup_t cleanup;
    cleanup_push(&cleanup, release_world, NULL);
    if (method->last_world == WORLD_MAX) {
        invalidate_calls(&change);
        method->last_world = change.world - 1;
    }
    cleanup_pop(&cleanup);
}

void dispatch_discard_code(method_t *method)
{
    enum { FIRST_WORLD = 1 };
    change_t change = {method, filter_of(method->sig), FIRST_WORLD};
    world_begin_update();
    cleanup_t cleanup;
    cleanup_push(&cleanup, release_world, NULL);
    invalidate_calls(&change);
    cleanup_pop(&cleanup);
}
