// Dynamic calls, and the caches in front of the tables.
//
// Every cached call is one entry, shared by the global cache and any call sites. Each is also
// listed with the table of its callee, so that a definition can end it; a site never needs
// clearing. Readers take no lock, and entries are freed only with the world stopped.
#include "dispatch/dispatch_internal.h"
#include "runtime/builtins.h"
#include "support/hash.h"

enum { CACHED_ARGUMENT_LIMIT = 40, FIRST_CACHE_CAPACITY = 1024 };

typedef struct {
    uint64_t hash;
    _Atomic(dispatch_entry_t *) entry;
} cache_slot_t;

typedef struct global_cache {
    struct global_cache *smaller; // The one that it replaced.
    size_t mask, count;
    cache_slot_t slots[];
} global_cache_t;

typedef struct {
    filter_t filter;
    dispatch_entry_t *entry;
} watched_entry_t;

typedef struct {
    watched_entry_t *items;
    size_t count, capacity;
} watch_list_t;

static _Atomic(global_cache_t *) global_cache;
static arena_t cache_arena;   // This and the next need the world lock.
static map_t watched_entries; // From a table to its watch_list_t.

static uint64_t hash_arguments(jl_value_t *const *args, uint32_t count)
{
    uint64_t hash = count;
    for (uint32_t i = 0; i < count; i++) {
        const jl_datatype_t *type = type_of(args[i]);
        uint64_t key =
            UNLIKELY(type->flags & TYPE_IS_KIND) ? type_equality_hash(args[i]) : (uintptr_t)type;
        hash = ((hash << 23 | hash >> 41) ^ key) * 0x9e3779b97f4a7c15;
    }
    return hash ^ hash >> 32;
}

// Unions and UnionAlls are not interned, so an argument may be identical to a key at another
// address.
static bool keys_fit(const dispatch_entry_t *entry, jl_value_t *const *args, uint32_t count)
{
    if (entry->count != count)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        uintptr_t key = entry->keys[i], type = (uintptr_t)type_of(args[i]);
        if (key == type || key == (uintptr_t)args[i] + KEY_IS_TYPE)
            continue;
        if (!is_type(args[i]))
            return false;
        if (type_has_free_vars(args[i])
                ? key != type + KEY_IS_OPEN_TYPE
                : !(key & KEY_IS_TYPE) || !type_identical(args[i], VALUE(key - KEY_IS_TYPE)))
            return false;
    }
    return true;
}

static dispatch_entry_t *find_entry(uint64_t hash, jl_value_t *const *args, uint32_t count,
                                    size_t world)
{
    const global_cache_t *cache = atomic_load_explicit(&global_cache, memory_order_acquire);
    if (UNLIKELY(!cache))
        return NULL;
    for (size_t i = hash & cache->mask;; i = (i + 1) & cache->mask) {
        dispatch_entry_t *entry =
            atomic_load_explicit(&cache->slots[i].entry, memory_order_acquire);
        if (!entry)
            return NULL;
        if (cache->slots[i].hash == hash && entry->min_world <= world &&
            world <= atomic_load_explicit(&entry->max_world, memory_order_relaxed) &&
            keys_fit(entry, args, count))
            return entry;
    }
}

static void place_entry(global_cache_t *cache, uint64_t hash, dispatch_entry_t *entry)
{
    size_t i = hash & cache->mask;
    while (cache->slots[i].entry)
        i = (i + 1) & cache->mask;
    cache->slots[i].hash = hash;
    atomic_store_explicit(&cache->slots[i].entry, entry, memory_order_release);
    cache->count++;
}

static global_cache_t *cache_with_room(void)
{
    global_cache_t *old = global_cache;
    if (old && 2 * old->count < old->mask)
        return old;
    size_t capacity = old ? 4 * (old->mask + 1) : FIRST_CACHE_CAPACITY;
    global_cache_t *cache = must_calloc(1, sizeof *cache + capacity * sizeof(cache_slot_t));
    cache->smaller = old;
    cache->mask = capacity - 1;
    for (size_t i = 0; old && i <= old->mask; i++) {
        if (old->slots[i].entry)
            place_entry(cache, old->slots[i].hash, old->slots[i].entry);
    }
    atomic_store_explicit(&global_cache, cache, memory_order_release);
    return cache;
}

static void watch(const table_t *table, const filter_t *filter, dispatch_entry_t *entry)
{
    void **slot = map_slot(&cache_arena, &watched_entries, table);
    if (!*slot)
        *slot = ARENA_NEW(&cache_arena, watch_list_t);
    watch_list_t *list = *slot;
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 1;
        list->items = must_realloc(list->items, list->capacity * sizeof *list->items);
    }
    list->items[list->count++] = (watched_entry_t){*filter, entry};
}

void cache_invalidate(const table_t *table, const filter_t *filter, size_t world)
{
    watch_list_t *list = map_get(&watched_entries, table);
    for (size_t i = list ? list->count : 0; i-- > 0;) {
        if (filters_overlap(&list->items[i].filter, filter)) {
            list->items[i].entry->max_world = world - 1;
            list->items[i] = list->items[--list->count];
        }
    }
}

void cache_flush(attachment_t *unused)
{
    for (global_cache_t *cache; (cache = global_cache); free(cache))
        global_cache = cache->smaller;
    for (size_t i = 0; i < watched_entries.capacity; i++) {
        const watch_list_t *list = watched_entries.entries[i].value;
        if (list)
            free(list->items);
    }
    watched_entries = (map_t){0};
    arena_free(&cache_arena);
}

static bool empty_cache(attachment_t *attachment)
{
    memset(attachment->data, 0, sizeof(call_cache_t));
    return true;
}

void call_cache_attach(call_cache_t *cache, void *owner)
{
    static const attachment_kind_t kind = {.tidy = empty_cache, .release = free};
    reclaim_attach(&kind, owner, cache);
}

static uintptr_t key_of(jl_value_t *dispatch_type)
{
    if (type_is_named(dispatch_type, jl_type_typename))
        return (uintptr_t)type_parameter(dispatch_type, 0) + KEY_IS_TYPE;
    return (uintptr_t)dispatch_type +
           (type_has_flags(dispatch_type, TYPE_IS_KIND) ? KEY_IS_OPEN_TYPE : 0);
}

// Finds or makes the entry for a call, from `min_world` on. An entry that a definition
// ended needlessly is revived, and with it every site that holds it. Of the entries for one call in
// past worlds, only the newest few are kept.
static dispatch_entry_t *obtain_entry(uint64_t hash, const uintptr_t *keys, uint32_t count,
                                      specialization_t *specialization, size_t min_world)
{
    global_cache_t *cache = cache_with_room();
    cache_slot_t *oldest = NULL;
    size_t outdated = 0;
    for (size_t i = hash & cache->mask; cache->slots[i].entry; i = (i + 1) & cache->mask) {
        dispatch_entry_t *entry = cache->slots[i].entry;
        if (cache->slots[i].hash != hash || entry->count != count ||
            memcmp(entry->keys, keys, count * sizeof *keys) != 0)
            continue;
        if (entry->specialization == specialization && entry->min_world == min_world)
            return entry;
        outdated++;
        if (!oldest || entry->max_world < atomic_load(&oldest->entry)->max_world)
            oldest = &cache->slots[i];
    }
    dispatch_entry_t *entry = arena_allocate(&cache_arena, sizeof *entry + count * sizeof *keys);
    entry->specialization = specialization;
    entry->min_world = min_world;
    entry->count = count;
    memcpy(entry->keys, keys, count * sizeof *keys);
    if (outdated >= 4)
        atomic_store_explicit(&oldest->entry, entry, memory_order_release);
    else
        place_entry(cache, hash, entry);
    return entry;
}

// The type of a call, as dispatch sees it.
static jl_value_t *signature_of(jl_value_t *const *args, uint32_t count)
{
    jl_value_t *small[CACHED_ARGUMENT_LIMIT];
    jl_value_t **types = count <= COUNT_OF(small) ? small : svec_allocate(count)->items;
    for (uint32_t i = 0; i < count; i++)
        types[i] = type_for_dispatch(args[i]);
    return type_tuple_transient(types, count);
}

static NOINLINE dispatch_entry_t *add_entry(uint64_t hash, jl_value_t *const *args, uint32_t count,
                                            size_t world)
{
    size_t searched_world = world_latest();
    jl_value_t *signature = signature_of(args, count);
    selection_t selection = dispatch_select(signature, world);
    if (!selection.method)
        return NULL;
    specialization_t *specialization = method_specialize_for_call(selection.method, signature);
    uintptr_t keys[CACHED_ARGUMENT_LIMIT];
    for (uint32_t i = 0; i < count; i++)
        keys[i] = key_of(type_parameter(signature, i));

    world_lock();
    if (world_latest() != searched_world && selection.max_world > searched_world)
        selection.max_world = searched_world; // The search may have missed a new method.
    dispatch_entry_t *entry = obtain_entry(hash, keys, count, specialization, selection.min_world);
    if (entry->max_world < selection.max_world) {
        if (selection.max_world == WORLD_MAX)
            watch(table_for(selection.callee), &selection.filter, entry);
        entry->max_world = selection.max_world;
    }
    world_unlock();
    return entry;
}

static void remember_at_site(call_cache_t *cache, dispatch_entry_t *entry, size_t world)
{
    size_t i = 0;
    for (; i + 1 < COUNT_OF(cache->entries); i++) {
        const dispatch_entry_t *held =
            atomic_load_explicit(&cache->entries[i], memory_order_relaxed);
        if (!held || held == entry || held->max_world < world)
            break;
    }
    atomic_store_explicit(&cache->entries[i], entry, memory_order_release);
}

static NOINLINE specialization_t *lookup_uncached(jl_value_t *const *args, uint32_t count,
                                                  size_t world)
{
    jl_value_t *signature = signature_of(args, count);
    method_t *method = dispatch_which(signature, world);
    return method ? method_specialize_for_call(method, signature) : NULL;
}

static NOINLINE specialization_t *lookup_globally(jl_value_t *const *args, uint32_t count,
                                                  size_t world, call_cache_t *cache)
{
    if (UNLIKELY(count > CACHED_ARGUMENT_LIMIT))
        return lookup_uncached(args, count, world);
    uint64_t hash = hash_arguments(args, count);
    dispatch_entry_t *entry = find_entry(hash, args, count, world);
    if (UNLIKELY(!entry) && !(entry = add_entry(hash, args, count, world)))
        return NULL;
    if (cache)
        remember_at_site(cache, entry, world);
    return entry->specialization;
}

ALWAYS_INLINE specialization_t *lookup(jl_value_t *const *args, uint32_t count, size_t world,
                                       call_cache_t *cache)
{
    for (size_t i = 0; cache && i < COUNT_OF(cache->entries); i++) {
        const dispatch_entry_t *entry =
            atomic_load_explicit(&cache->entries[i], memory_order_acquire);
        if (!entry)
            break;
        if (dispatch_entry_matches(entry, args, count, world))
            return entry->specialization;
    }
    return lookup_globally(args, count, world, cache);
}

specialization_t *dispatch_lookup(jl_value_t *const *args, uint32_t count, size_t world,
                                  call_cache_t *cache)
{
    return lookup(args, count, world, cache);
}

jl_value_t *dispatch_call(jl_task_t *task, jl_value_t **args, uint32_t count, call_cache_t *cache)
{
    builtin_id_t builtin = builtin_id_of(args[0]);
    if (UNLIKELY(builtin))
        return builtin_call(task, builtin, args + 1, count - 1);
    specialization_t *specialization = lookup(args, count, task->world, cache);
    if (UNLIKELY(!specialization))
        throw_method_error(args, count, task->world);
    return specialization_call(task, specialization, args, count);
}

jl_value_t *dispatch_call_in_world(size_t world, jl_value_t *const *args, uint32_t count)
{
    jl_task_t *task = jl_current_task;
    // A long list would not fit on the stack, so it is rooted through a vector.
    bool is_long = count > CACHED_ARGUMENT_LIMIT;
    jl_value_t **rooted;
    JL_GC_PUSHARGS(rooted, is_long ? 1u : count);
    if (is_long) {
        rooted[0] = VALUE(svec_new(args, count));
        rooted = ((jl_svec_t *)rooted[0])->items;
    } else {
        memcpy(rooted, args, count * sizeof *args);
    }
    saved_world_t callers;
    world_enter(task, &callers, world);
    jl_value_t *result = dispatch_call(task, rooted, count, NULL);
    world_leave(task, &callers);
    JL_GC_POP();
    return result;
}

// The MethodError of a failed `invoke` has the argument types, not the arguments.
static NORETURN void throw_invoke_error(jl_value_t *function, jl_value_t *signature, size_t world)
{
    const jl_svec_t *elements = ((jl_datatype_t *)type_unwrap(signature))->parameters;
    jl_value_t *types =
        type_rewrap(type_tuple(elements->items + 1, elements->length - 1), signature);
    throw_core("MethodError", (jl_value_t *[]){function, types, box_uint64(world)}, 3);
}

jl_value_t *dispatch_invoke(jl_task_t *task, jl_value_t *signature, jl_value_t **args,
                            uint32_t count)
{
    method_t *method = dispatch_which(signature, task->world);
    if (!method)
        throw_invoke_error(args[0], signature, task->world);
    return specialization_call(task, method_specialize_for_call(method, signature_of(args, count)),
                               args, count);
}
