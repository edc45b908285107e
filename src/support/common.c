// Fatal errors, allocation that cannot fail, and the clock.
#include "support/common.h"
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

void fatal(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("joule: internal error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

void exit_out_of_memory(void)
{
    fflush(stdout);
    fputs("joule: out of memory\n", stderr);
    _exit(1);
}

static void *checked(void *block)
{
    if (!block)
        exit_out_of_memory();
    return block;
}

void *must_malloc(size_t size)
{
    return checked(malloc(size ? size : 1));
}

void *must_calloc(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *must_realloc(void *block, size_t size)
{
    return checked(realloc(block, size ? size : 1));
}

char *must_strdup(const char *text)
{
    return checked(strdup(text));
}

uint64_t clock_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}
