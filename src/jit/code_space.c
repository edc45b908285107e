// Executable memory, handed out in order from large regions.
#include "jit/code_space.h"
#include "jit/tools.h"
#include "support/options.h"
#include <pthread.h>
#include <sys/mman.h>

enum { REGION_SIZE = 64 << 20, PAGE_SIZE = 4096 };

typedef struct region {
    struct region *older;
    char *start, *next, *end;
    uint8_t block_counts[]; // For each page.
} region_t;

// The first region is part of the runtime's own library, so that calls into it need no stub.
// gdb would take code there for the library's data.
static _Alignas(PAGE_SIZE) char first_region[REGION_SIZE];

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static region_t *newest;

static void add_region(char *start, size_t length)
{
    region_t *region = must_calloc(1, sizeof *region + length / PAGE_SIZE);
    *region = (region_t){newest, start, start, start + length};
    newest = region;
}

static bool has_room(size_t size)
{
    return newest && size <= (size_t)(newest->end - newest->next);
}

static void count_block(region_t *region, const char *block, size_t size, int change)
{
    size_t offset = (size_t)(block - region->start);
    for (size_t page = offset / PAGE_SIZE; page * PAGE_SIZE < offset + size; page++) {
        region->block_counts[page] += change;
        if (region->block_counts[page] == 0)
            madvise(region->start + page * PAGE_SIZE, PAGE_SIZE, MADV_DONTNEED);
    }
}

static size_t block_size(size_t size)
{
    return align_up(size ? size : 1, CODE_ALIGNMENT);
}

char *code_space_allocate(size_t size)
{
    const int access = PROT_READ | PROT_WRITE | PROT_EXEC;
    size = block_size(size);
    pthread_mutex_lock(&lock);
    if (!newest && !tools_want_debug_info() && mprotect(first_region, REGION_SIZE, access) == 0)
        add_region(first_region, REGION_SIZE);
    if (!has_room(size)) {
        size_t length = align_up(size, REGION_SIZE);
        char *start = mmap(NULL, length, access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (start != MAP_FAILED)
            add_region(start, length);
    }
    char *block = has_room(size) ? newest->next : NULL;
    if (block) {
        newest->next += size;
        count_block(newest, block, size, 1);
    }
    pthread_mutex_unlock(&lock);
    return block;
}

void code_space_free(char *block, size_t size)
{
    if (options.stress_gc)
        memset(block, 0, size);
    pthread_mutex_lock(&lock);
    region_t *region = newest;
    while (block < region->start || block >= region->end)
        region = region->older;
    count_block(region, block, block_size(size), -1);
    pthread_mutex_unlock(&lock);
}
