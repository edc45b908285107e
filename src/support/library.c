// Finding symbols through the dynamic loader. Libraries stay loaded for good.
#include "support/library.h"
#include "support/symbols.h"
#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>

const char *library_own_file(void)
{
    Dl_info info;
    if (!dladdr((void *)library_own_file, &info))
        fatal("cannot locate libjoule.so");
    return info.dli_fname;
}

bool library_is_own(const void *address)
{
    Dl_info info;
    return dladdr(address, &info) && info.dli_fname == library_own_file();
}

static void *reallocate_for_gmp(void *block, size_t old_size, size_t size)
{
    return must_realloc(block, size);
}

// GMP's own allocator aborts when memory runs out. MPFR brings it in too.
static void give_gmp_an_allocator(void *handle)
{
    void (*set)(void *, void *, void *) = dlsym(handle, "__gmp_set_memory_functions");
    if (set)
        set(must_malloc, reallocate_for_gmp, NULL);
}

static void *open_library(const char *name)
{
    void *handle = dlopen(name, RTLD_LAZY);
    if (handle && (strcmp(name, "libgmp.so.10") == 0 || strcmp(name, "libmpfr.so.6") == 0))
        give_gmp_an_allocator(handle);
    if (handle || strstr(name, ".so"))
        return handle;
    // A bare name may leave out the suffix. Where NAME.so is a linker script, as for libc and
    // libm, the library proper is NAME.so.6.
    char file[4096];
    snprintf(file, sizeof file, "%s.so.6", name);
    handle =
        strcmp(name, "libc") == 0 || strcmp(name, "libm") == 0 ? dlopen(file, RTLD_LAZY) : NULL;
    snprintf(file, sizeof file, "%s.so", name);
    return handle ? handle : dlopen(file, RTLD_LAZY);
}

// The loader's own message would not outlast the next lookup, such as a first `ccall`. This
// one lasts until the thread's next.
static PRINTF_LIKE(1) const char *describe(const char *format, ...)
{
    static __thread char *message; // Not an array: a library that is opened late gets little room.
    free(message);
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&message, format, arguments) < 0)
        message = NULL;
    va_end(arguments);
    return message ? message : "out of memory";
}

static void *keep_problem(void *result, const char **problem)
{
    const char *text = result ? NULL : dlerror();
    *problem = text ? describe("%s", text) : "";
    return result;
}

void *library_open(const char *file, int flags, const char **problem)
{
    return keep_problem(dlopen(file, flags), problem);
}

void *library_symbol(void *handle, const char *symbol, const char **problem)
{
    return keep_problem(dlsym(handle, symbol), problem);
}

static int compare_name(const void *name, const void *symbol)
{
    return strcmp(name, ((const runtime_symbol_t *)symbol)->name);
}

void *library_find_symbol(const char *library, const char *symbol, const char **problem)
{
    const runtime_symbol_t *own =
        library ? NULL
                : bsearch(symbol, runtime_symbols, runtime_symbol_count, sizeof *own, compare_name);
    if (own)
        return (void *)own->address;
    void *handle = library ? open_library(library) : RTLD_DEFAULT;
    if (library && !handle) {
        *problem = describe("could not load library \"%s\"\n%s", library, dlerror());
        return NULL;
    }
    void *address = dlsym(handle, symbol);
    if (!address)
        *problem = describe("could not load symbol \"%s\":\n%s", symbol, dlerror());
    return address;
}

char *library_own_path(const char *relative)
{
    const char *file = library_own_file();
    const char *slash = strrchr(file, '/');
    int folder_length = slash ? (int)(slash + 1 - file) : 0;
    size_t size = (size_t)folder_length + strlen(relative) + 1;
    char *path = must_malloc(size);
    snprintf(path, size, "%.*s%s", folder_length, file, relative);
    return path;
}
