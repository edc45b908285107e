// Lists that keep their items only until they are reclaimed.
//
// Only what this process has appended is hidden, so the part that an image made is left unread.
#include "gc/gc.h"
#include "gc/reclaim.h"

typedef struct {
    size_t width, first; // Those before `first` are not hidden.
    memory_t *outgrown;  // The image's storage, until the list has left it; or NULL.
    jl_value_t **hidden; // During a collection.
    size_t hidden_count;
} weak_part_t;

static void hide_items(attachment_t *attachment)
{
    jl_array_t *list = attachment->owner;
    weak_part_t *part = attachment->data;
    if (part->outgrown && part->outgrown != list->memory) {
        memset(part->outgrown->data, 0, part->outgrown->length * sizeof(jl_value_t *));
        part->outgrown = NULL;
    }
    if (part->first > list_length(list))
        part->first = list_length(list);
    part->hidden_count = list_length(list) - part->first;
    size_t size = part->hidden_count * sizeof(jl_value_t *);
    part->hidden = arena_copy(&reclaim_scratch, list_items(list) + part->first, size);
    memset(list_items(list) + part->first, 0, size);
    list->dims[0] = part->first;
}

static bool restore_items(attachment_t *attachment)
{
    jl_array_t *list = attachment->owner;
    const weak_part_t *part = attachment->data;
    for (size_t i = 0; i < part->hidden_count; i += part->width) {
        bool is_live = true;
        for (size_t j = 0; j < part->width; j++)
            is_live &= reclaim_is_live(part->hidden[i + j]);
        for (size_t j = 0; is_live && j < part->width; j++)
            list_items(list)[list->dims[0]++] = part->hidden[i + j];
    }
    return true;
}

void weak_list_push(void *owner, jl_array_t **list, void *const *items, size_t width)
{
    static const attachment_kind_t kind = {hide_items, .tidy = restore_items, .release = free};
    if (!*list) {
        *list = list_new(NULL, 0);
        gc_write_barrier(owner, *list);
    }
    if (reclaim_claim(*list)) {
        weak_part_t *part = must_malloc(sizeof *part);
        memory_t *memory = (*list)->memory;
        *part = (weak_part_t){width, list_length(*list),
                              *object_header(memory) & GC_PERMANENT ? memory : NULL};
        reclaim_attach(&kind, *list, part);
    }
    for (size_t i = 0; i < width; i++)
        list_push(*list, items[i]);
}
