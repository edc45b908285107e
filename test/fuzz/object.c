// Fuzzes the loader of object files. It must load the input or name a problem.
#include "jit/code_space.h"
#include "jit/loader.h"

enum { IMPORT_COUNT = 256 };

static char *block;

char *code_space_allocate(size_t size)
{
    return block = aligned_alloc(CODE_ALIGNMENT, align_up(size, CODE_ALIGNMENT));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const void *imports[IMPORT_COUNT];
    uint8_t *copy = memcpy(must_malloc(size), bytes, size);
    for (size_t i = 0; i < IMPORT_COUNT; i++)
        imports[i] = copy;
    arena_t arena = {0};
    loaded_object_t loaded;
    if (!loader_load(&(loader_input_t){copy, size, imports, IMPORT_COUNT, 1}, &arena, &loaded)) {
        const loaded_function_t *function = &loaded.functions[0];
        assert(function->start >= loaded.start && strlen(function->name) < size);
        assert(function->size <= (size_t)(loaded.start + loaded.size - function->start));
    }
    arena_free(&arena);
    free(copy);
    free(block);
    block = NULL;
    return 0;
}
