// Every allocation in the plug-in, LLVM's too, is linked to these. LLVM cannot carry on without
// memory, and would abort.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void *checked(void *block)
{
    if (block)
        return block;
    fflush(stdout);
    fputs("joule: out of memory while compiling\n", stderr);
    _exit(1);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap gives these names.
#define CHECK(name, parameters, arguments)       \
    void *__real_##name parameters;              \
    void *__wrap_##name parameters               \
    {                                            \
        return checked(__real_##name arguments); \
    }

CHECK(malloc, (size_t size), (size))
CHECK(calloc, (size_t count, size_t size), (count, size))
CHECK(realloc, (void *block, size_t size), (block, size ? size : 1))
CHECK(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
CHECK(strdup, (const char *text), (text))
// NOLINTEND(bugprone-reserved-identifier)
