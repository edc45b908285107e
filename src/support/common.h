// Standard headers and compiler attributes that every file uses.
#pragma once
#include <assert.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define NORETURN __attribute__((noreturn))
#define NOINLINE __attribute__((noinline))
#define COLD __attribute__((cold))
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline size_t align_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

// Reports a fault of Joule's own and aborts.
NORETURN COLD void fatal(const char *format, ...) PRINTF_LIKE(1);

// For when the engine's own working memory runs out, where no exception can be thrown.
NORETURN COLD void exit_out_of_memory(void);
char *must_strdup(const char *text);

// malloc, calloc and realloc for the engine's own small records; they abort on failure.
void *must_malloc(size_t size);
void *must_calloc(size_t count, size_t size);
void *must_realloc(void *block, size_t size);

// Nanoseconds on the monotonic clock.
uint64_t clock_nanoseconds(void);
