// Executable memory, handed out in order from large regions.
#include "jit/code_space.h"
#include "jit/tools.h"
#include <pthread.h>
#include <sys/mman.h>

enum { REGION_SIZE = 64 << 20, PAGE_SIZE = 4096 };

// The first region is part of the runtime's own library, so that calls into it need no stub.
// gdb would take code there for the library's data.
static _Alignas(PAGE_SIZE) char first_region[REGION_SIZE];

char *code_space_allocate(size_t size)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static char *next, *end;
    const int access = PROT_READ | PROT_WRITE | PROT_EXEC;
    size = align_up(size, CODE_ALIGNMENT);
    pthread_mutex_lock(&lock);
    if (!end && !tools_want_debug_info() && mprotect(first_region, REGION_SIZE, access) == 0) {
        next = first_region;
        end = next + REGION_SIZE;
    }
    if (size > (size_t)(end - next)) {
        size_t length = align_up(size, REGION_SIZE);
        char *region = mmap(NULL, length, access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (region != MAP_FAILED) {
            next = region;
            end = region + length;
        }
    }
    char *block = size <= (size_t)(end - next) ? next : NULL;
    if (block)
        next += size;
    pthread_mutex_unlock(&lock);
    return block;
}
