// The symbol table, in two parts: the image's, which is never written, and one for the names that
// this process has added.
#include "object/symbol.h"
#include "gc/gc.h"
#include "runtime/errors.h"
#include "support/hash.h"
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static jl_sym_t **added;
static size_t added_count, added_capacity;

static jl_sym_t **probe(jl_sym_t **table, size_t capacity, const char *name, size_t length,
                        uint64_t hash)
{
    for (size_t i = hash & (capacity - 1);; i = (i + 1) & (capacity - 1)) {
        const jl_sym_t *symbol = table[i];
        if (!symbol || (symbol->hash == hash && symbol->length == length &&
                        memcmp(symbol->name, name, length) == 0))
            return &table[i];
    }
}

static void move_all(jl_sym_t **to, size_t to_capacity, jl_sym_t **from, size_t from_capacity)
{
    for (size_t i = 0; i < from_capacity; i++) {
        if (from[i])
            *probe(to, to_capacity, from[i]->name, from[i]->length, from[i]->hash) = from[i];
    }
}

static void grow(void)
{
    size_t capacity = added_capacity ? 2 * added_capacity : 256;
    jl_sym_t **table = must_calloc(capacity, sizeof(jl_sym_t *));
    move_all(table, capacity, added, added_capacity);
    free(added);
    added = table;
    added_capacity = capacity;
}

jl_sym_t *jl_symbol_n(const char *name, size_t length)
{
    uint64_t hash = hash_bytes(name, length, 0);
    if (image_symbols) {
        jl_sym_t *found =
            *probe((jl_sym_t **)image_symbols->items, image_symbols->length, name, length, hash);
        if (found)
            return found;
    }
    if (memchr(name, '\0', length))
        throw_argument_error("Symbol name may not contain \\0");

    pthread_mutex_lock(&lock);
    if (2 * added_count >= added_capacity)
        grow();
    jl_sym_t **slot = probe(added, added_capacity, name, length, hash);
    if (!*slot) {
        *slot = gc_allocate_permanent(jl_symbol_type, sizeof(jl_sym_t) + length + 1);
        (*slot)->length = length;
        (*slot)->hash = hash;
        memcpy((*slot)->name, name, length);
        added_count++;
    }
    jl_sym_t *symbol = *slot;
    pthread_mutex_unlock(&lock);
    return symbol;
}

jl_sym_t *jl_symbol(const char *name)
{
    return jl_symbol_n(name, strlen(name));
}

jl_sym_t *symbol_from_string(const string_t *name)
{
    return jl_symbol_n(name->bytes, name->length);
}

jl_sym_t *symbol_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *name = NULL;
    int length = vasprintf(&name, format, arguments);
    va_end(arguments);
    if (length < 0)
        throw_out_of_memory();
    jl_sym_t *symbol = jl_symbol_n(name, (size_t)length);
    free(name);
    return symbol;
}

jl_sym_t *jl_gensym(void)
{
    return symbol_format("##%zu", atomic_fetch_add(&counters.gensyms, 1) + 1);
}

jl_sym_t *jl_tagged_gensym(const char *tag, size_t length)
{
    return symbol_format("##%.*s#%zu", (int)length, tag,
                         atomic_fetch_add(&counters.gensyms, 1) + 1);
}

void symbol_snapshot(bool (*keeps)(const void *symbol, void *context), void *context)
{
    size_t old_capacity = image_symbols ? image_symbols->length : 0, count = 0;
    jl_sym_t **all = must_malloc((added_capacity + old_capacity) * sizeof(jl_sym_t *));
    for (size_t i = 0; i < added_capacity + old_capacity; i++) {
        jl_sym_t *symbol =
            i < old_capacity ? (jl_sym_t *)image_symbols->items[i] : added[i - old_capacity];
        if (symbol && (!keeps || keeps(symbol, context)))
            all[count++] = symbol;
    }
    size_t capacity = 256;
    while (capacity < 2 * count)
        capacity *= 2;
    image_symbols = svec_allocate(capacity);
    move_all((jl_sym_t **)image_symbols->items, capacity, all, count);
    free(all);
}
