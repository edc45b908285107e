// A hint is a list of records: a key, a length, and that many bytes. Keys and types are written by
// their hashes and names, which are the same in every run.
#include "jit/hints.h"

#include "interp/interp.h"
#include "object/symbol.h"
#include "support/hash.h"
#include "types/types.h"
#include <pthread.h>

enum { PROFILE_RECORD, LINK_RECORD };
enum { WAYS = COUNT_OF(((call_cache_t *)NULL)->entries) };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static hint_t *open_hints;

static uint64_t hash_string(const string_t *string, uint64_t seed)
{
    return hash_bytes(string->bytes, string->length, seed);
}

static uint64_t key_of(const specialization_t *specialization, uint64_t seed)
{
    const bytecode_t *code = specialization->def ? specialization->def->code : specialization->code;
    uint64_t place = hash_string(code->lines, hash_mix(seed, (uint64_t)code->line));
    return hash_string(code->words, hash_mix(place, type_hash(specialization->signature)));
}

// Programs use one method of Base in different ways, so each script has its own hints.
static uint64_t program_key(void)
{
    jl_value_t *script = jl_base_module ? module_get(jl_base_module, "PROGRAM_FILE") : NULL;
    return script && is_string(script) ? hash_string((string_t *)script, 0) : 0;
}

void hint_open(hint_t *hint, const jl_task_t *task, const specialization_t *root, uint32_t header,
               uint32_t version)
{
    uint64_t name[] = {program_key(), key_of(root, header), version};
    *hint = (hint_t){object_cache_key_of_bytes(name, sizeof name), .task = task};
    hint->earlier = object_cache_find(hint->key);
    const uint64_t empty_record[2] = {0}; // That it was compiled at all is worth knowing.
    text_append(&hint->arena, &hint->recorded, empty_record, sizeof empty_record);
    pthread_mutex_lock(&lock);
    hint->next = open_hints;
    open_hints = hint;
    pthread_mutex_unlock(&lock);
}

void hint_close(hint_t *hint)
{
    pthread_mutex_lock(&lock);
    hint_t **link = &open_hints;
    while (*link != hint)
        link = &(*link)->next;
    *link = hint->next;
    pthread_mutex_unlock(&lock);
    free(hint->earlier.bytes);
    arena_free(&hint->arena);
}

lir_object_t hint_to_store(const hint_t *hint)
{
    size_t size = hint->recorded.length;
    if (size == hint->earlier.size && memcmp(hint->recorded.bytes, hint->earlier.bytes, size) == 0)
        return (lir_object_t){0};
    return (lir_object_t){memcpy(must_malloc(size), hint->recorded.bytes, size), size};
}

// Writing.

static void write_word(hint_t *hint, uint64_t word)
{
    text_append(&hint->arena, &hint->recorded, &word, sizeof word);
}

static void write_byte(hint_t *hint, size_t byte)
{
    text_append(&hint->arena, &hint->recorded, &(uint8_t){(uint8_t)byte}, 1);
}

static void write_name(hint_t *hint, const jl_sym_t *name)
{
    text_append(&hint->arena, &hint->recorded, name->name, strlen(name->name) + 1);
}

static void write_path(hint_t *hint, const jl_module_t *module)
{
    if (module->parent != module && module->parent != jl_main_module)
        write_path(hint, module->parent);
    write_name(hint, module->name);
}

// A type with parameters is interned by its hash; another is found by its path from Main.
static void write_type(hint_t *hint, jl_value_t *type)
{
    const jl_datatype_t *body = (jl_datatype_t *)type_unwrap(type);
    write_word(hint, type_hash(type));
    if (is_datatype(body) && body->name->module &&
        (body->parameters->length == 0 || type == body->name->wrapper)) {
        write_path(hint, body->name->module);
        write_name(hint, body->name->singleton_name);
    }
    write_byte(hint, 0);
}

static void write_site(hint_t *hint, const value_site_t *site)
{
    write_byte(hint, site->count > 0);
    write_byte(hint, site->is_mixed);
    for (size_t i = 0; i < OBSERVED_TYPE_LIMIT; i++) {
        jl_datatype_t *type = site->observed[i];
        write_byte(hint, type != NULL);
        if (type)
            write_type(hint, VALUE(type));
    }
    for (size_t way = 0; way < WAYS; way++) {
        const dispatch_entry_t *entry = site->cache.entries[way];
        write_byte(hint, entry ? entry->count : 0);
        for (uint32_t i = 0; entry && i < entry->count; i++) {
            write_byte(hint, entry->keys[i] & KEY_TAGS);
            write_type(hint, (jl_value_t *)(entry->keys[i] & ~(uintptr_t)KEY_TAGS));
        }
    }
}

// Reading. Past the end, everything reads as zeros.

typedef struct {
    const uint8_t *next, *end;
    bool has_failed; // Some type does not exist in this run.
} reader_t;

static uint64_t read_bytes(reader_t *reader, size_t size)
{
    uint64_t value = 0;
    if ((size_t)(reader->end - reader->next) < size) {
        reader->next = reader->end;
        return 0;
    }
    memcpy(&value, reader->next, size);
    reader->next += size;
    return value;
}

static reader_t find_record(const uint8_t *bytes, size_t size, uint64_t key)
{
    for (reader_t reader = {bytes, bytes + size}; reader.next != reader.end;) {
        uint64_t found = read_bytes(&reader, sizeof found);
        uint64_t length = read_bytes(&reader, sizeof length);
        if (length > (size_t)(reader.end - reader.next))
            break;
        if (found == key)
            return (reader_t){reader.next, reader.next + length};
        reader.next += length;
    }
    return (reader_t){0};
}

static jl_value_t *read_type(reader_t *reader)
{
    uint64_t hash = read_bytes(reader, sizeof hash);
    jl_value_t *named = VALUE(jl_main_module);
    for (size_t length; (length = strnlen((char *)reader->next, reader->end - reader->next));) {
        jl_sym_t *name = jl_symbol_n((const char *)reader->next, length);
        named = named && is_module(named) ? module_get((jl_module_t *)named, name->name) : NULL;
        reader->next += length;
        read_bytes(reader, 1);
    }
    read_bytes(reader, 1);
    jl_value_t *type = !named || is_type(named) ? named : VALUE(type_of(named));
    if (!type || type_hash(type) != hash)
        type = VALUE(type_with_hash(hash));
    reader->has_failed |= !type;
    return type;
}

// An entry for no world, which only the compiler reads; or `known`, if that has the same keys.
static dispatch_entry_t *entry_with_keys(dispatch_entry_t *known, const uintptr_t *keys,
                                         uint32_t count)
{
    size_t size = count * sizeof *keys;
    if (known && known->count == count && memcmp(known->keys, keys, size) == 0)
        return known;
    dispatch_entry_t *entry = must_calloc(1, sizeof *entry + size);
    entry->min_world = WORLD_MAX;
    entry->count = count;
    memcpy(entry->keys, keys, size);
    return entry;
}

static void restore_site(reader_t *reader, value_site_t *site)
{
    bool has_run = read_bytes(reader, 1);
    site->is_mixed = read_bytes(reader, 1);
    site->count = has_run && site->count ? site->count : has_run;
    for (size_t i = 0; i < OBSERVED_TYPE_LIMIT; i++) {
        reader->has_failed = false;
        jl_value_t *type = read_bytes(reader, 1) ? read_type(reader) : NULL;
        if (!reader->has_failed && (!type || type_has_flags(type, TYPE_IS_CONCRETE)))
            site->observed[i] = (jl_datatype_t *)type;
    }
    for (size_t way = 0; way < WAYS; way++) {
        reader->has_failed = false;
        uintptr_t keys[UINT8_MAX];
        uint32_t count = (uint32_t)read_bytes(reader, 1);
        for (uint32_t i = 0; i < count; i++) {
            uintptr_t tag = read_bytes(reader, 1) & KEY_TAGS;
            keys[i] = (uintptr_t)read_type(reader) + tag;
        }
        if (!reader->has_failed)
            site->cache.entries[way] =
                count ? entry_with_keys(site->cache.entries[way], keys, count) : NULL;
    }
}

static bool is_recorded(const hint_t *hint, uint64_t key)
{
    return find_record((uint8_t *)hint->recorded.bytes, hint->recorded.length, key).next;
}

void hint_visit_profile(const jl_task_t *task, specialization_t *specialization)
{
    pthread_mutex_lock(&lock);
    hint_t *hint = open_hints;
    while (hint && hint->task != task)
        hint = hint->next;
    pthread_mutex_unlock(&lock);
    if (!hint || !specialization->code)
        return;
    uint64_t key = key_of(specialization, PROFILE_RECORD);
    if (is_recorded(hint, key))
        return;
    uint32_t site_count = specialization->code->value_site_count;
    reader_t reader = find_record(hint->earlier.bytes, hint->earlier.size, key);
    for (uint32_t i = 0; reader.next != reader.end && i < site_count; i++)
        restore_site(&reader, &interp_profile(specialization)->values[i]);

    const profile_t *profile = specialization->profile;
    if (!profile)
        return;
    write_word(hint, key);
    write_word(hint, 0);
    size_t start = hint->recorded.length;
    for (uint32_t i = 0; i < site_count; i++)
        write_site(hint, &profile->values[i]);
    uint64_t length = hint->recorded.length - start;
    memcpy(hint->recorded.bytes + start - sizeof length, &length, sizeof length);
}

hint_link_t hint_earlier_link(const hint_t *hint, const specialization_t *callee)
{
    reader_t reader =
        find_record(hint->earlier.bytes, hint->earlier.size, key_of(callee, LINK_RECORD));
    return (hint_link_t)read_bytes(&reader, 1);
}

void hint_record_link(hint_t *hint, const specialization_t *callee, hint_link_t link)
{
    uint64_t key = key_of(callee, LINK_RECORD);
    if (is_recorded(hint, key))
        return;
    write_word(hint, key);
    write_word(hint, 1);
    write_byte(hint, link);
}
