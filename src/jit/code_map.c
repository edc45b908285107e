// The list of loaded code. It only grows while the world runs, so readers need no lock.
#include "jit/code_map.h"

#include "jit/tools.h"
#include <pthread.h>

struct code_range {
    code_range_t *older, *newer;
    uintptr_t start, end;
    uint32_t row_count;
    code_row_t rows[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic(code_range_t *) newest_range;

code_range_t *code_map_add(const ir_location_t *const *locations, uint32_t location_count,
                           const loaded_object_t *loaded, uint32_t function_count)
{
    code_range_t *range = must_malloc(sizeof *range + loaded->rows.count * sizeof(code_row_t));
    range->start = (uintptr_t)loaded->start;
    range->end = range->start + loaded->size;
    range->row_count = loaded->rows.count;
    for (uint32_t i = 0; i < range->row_count; i++) {
        line_row_t row = loaded->rows.items[i];
        range->rows[i] =
            (code_row_t){row.offset, row.line < location_count ? locations[row.line] : NULL};
    }
    pthread_mutex_lock(&lock);
    range->newer = NULL;
    range->older = newest_range;
    if (range->older)
        range->older->newer = range;
    newest_range = range;
    pthread_mutex_unlock(&lock);
    tools_announce(&(described_code_t){loaded, function_count, range->rows, range->row_count});
    return range;
}

void code_map_remove(code_range_t *range)
{
    pthread_mutex_lock(&lock);
    if (range->older)
        range->older->newer = range->newer;
    if (range->newer)
        range->newer->older = range->older;
    else
        newest_range = range->older;
    pthread_mutex_unlock(&lock);
    free(range);
}

static const ir_location_t *location_at(uintptr_t address)
{
    const code_range_t *range = newest_range;
    while (range && (address < range->start || address >= range->end))
        range = range->older;
    if (!range)
        return NULL;
    uint32_t low = 0, high = range->row_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (range->rows[middle].offset <= address - range->start)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? range->rows[low - 1].location : NULL;
}

size_t code_map_lookup(uintptr_t return_address, source_frame_t *frames, size_t most)
{
    size_t count = 0;
    for (const ir_location_t *location = location_at(return_address - 1); location && count < most;
         location = location->inlined_at) {
        specialization_t *specialization = location->specialization;
        const method_t *method = specialization ? specialization->def : NULL;
        frames[count++] =
            (source_frame_t){method ? method->name : NULL, location->file, location->line,
                             location->inlined_at != NULL, method ? specialization : NULL};
    }
    return count;
}
