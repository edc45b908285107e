// Arenas: chunks that double in size, up to a limit, and are freed together.
#include "support/arena.h"
#include <stdarg.h>
#include <stdio.h>

enum { FIRST_CHUNK_SIZE = 8 << 10, LARGEST_CHUNK_SIZE = 64 << 10 };

struct arena_chunk {
    struct arena_chunk *previous;
    size_t size;
    char bytes[];
};

void arena_add_chunk(arena_t *arena, size_t least_size)
{
    size_t chunk_size = arena->chunks ? 2 * arena->chunks->size : FIRST_CHUNK_SIZE;
    if (chunk_size > LARGEST_CHUNK_SIZE)
        chunk_size = LARGEST_CHUNK_SIZE;
    if (chunk_size < least_size)
        chunk_size = least_size;
    struct arena_chunk *chunk = must_malloc(sizeof *chunk + chunk_size);
    *chunk = (struct arena_chunk){arena->chunks, chunk_size};
    *arena = (arena_t){chunk->bytes, chunk->bytes + chunk_size, chunk};
    ASAN_POISON_MEMORY_REGION(chunk->bytes, chunk_size);
}

void *arena_copy(arena_t *arena, const void *bytes, size_t size)
{
    void *copy = arena_allocate(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

void arena_free(void *arena)
{
    arena_t *freed = arena;
    while (freed->chunks) {
        struct arena_chunk *chunk = freed->chunks;
        freed->chunks = chunk->previous;
        free(chunk);
    }
    freed->next = freed->end = NULL;
}

void *vector_grow(arena_t *arena, void *items, uint32_t *capacity, size_t item_size)
{
    size_t used = *capacity * item_size;
    *capacity = *capacity ? 2 * *capacity : 4;
    void *grown = arena_allocate(arena, *capacity * item_size);
    return used ? memcpy(grown, items, used) : grown;
}

// Lengthens the text, and returns where the added bytes go.
static char *text_extend(arena_t *arena, text_t *text, size_t added)
{
    if (text->length + added >= text->capacity) {
        text->capacity = 2 * (text->length + added) + 32;
        char *grown = arena_allocate(arena, text->capacity);
        text->bytes = text->length ? memcpy(grown, text->bytes, text->length) : grown;
    }
    text->length += added;
    text->bytes[text->length] = '\0';
    return text->bytes + text->length - added;
}

void text_append(arena_t *arena, text_t *text, const void *bytes, size_t length)
{
    char *place = text_extend(arena, text, length);
    if (length)
        memcpy(place, bytes, length);
}

void text_format(arena_t *arena, text_t *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(text_extend(arena, text, length), length + 1, format, arguments);
    va_end(arguments);
}
