// Scratch memory that is freed all at once, and growable vectors and text that live in it.
// A zeroed arena, vector or text is empty and ready for use.
#pragma once
#include "support/sanitizers.h"

typedef struct arena {
    char *next, *end;
    struct arena_chunk *chunks;
} arena_t;

void arena_add_chunk(arena_t *arena, size_t least_size);

// Returns `size` zeroed bytes, aligned to 16.
static inline void *arena_allocate(arena_t *arena, size_t size)
{
    size_t taken = align_up(size ? size : 1, 16) + SANITIZER_GAP;
    if (UNLIKELY(taken > (size_t)(arena->end - arena->next)))
        arena_add_chunk(arena, taken);
    void *block = arena->next;
    arena->next += taken;
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    return memset(block, 0, size);
}

#define ARENA_NEW(arena, type) ((type *)arena_allocate(arena, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_allocate(arena, sizeof(type) * (count)))

void *arena_copy(arena_t *arena, const void *bytes, size_t size);

// Frees everything in an `arena_t`. It takes `void *` so that it can serve as a cleanup.
void arena_free(void *arena);

#define VECTOR(type)              \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

void *vector_grow(arena_t *arena, void *items, uint32_t *capacity, size_t item_size);

#define VECTOR_PUSH(arena, vector, ...)                                                        \
    do {                                                                                       \
        __typeof__(*(vector)->items) pushed_item = __VA_ARGS__;                                \
        if ((vector)->count == (vector)->capacity)                                             \
            (vector)->items =                                                                  \
                vector_grow(arena, (vector)->items, &(vector)->capacity, sizeof(pushed_item)); \
        (vector)->items[(vector)->count++] = pushed_item;                                      \
    } while (0)

// Bytes being built up; once anything is appended they end with a NUL that `length` leaves out.
typedef struct {
    char *bytes;
    size_t length, capacity;
} text_t;

void text_append(arena_t *arena, text_t *text, const void *bytes, size_t length);
void text_format(arena_t *arena, text_t *text, const char *format, ...) PRINTF_LIKE(3);
