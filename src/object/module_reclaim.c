// Reclaiming what a name used to mean. A past partition stays while a live world sees it, or while
// it names a live type, which is printed with its worlds.
#include "dispatch/dispatch.h"
#include "gc/gc.h"
#include "gc/reclaim.h"
#include "types/types.h"

typedef struct {
    binding_partition_t *partition;
    size_t first_world, last_world;
} past_t;

typedef VECTOR(past_t) history_t; // Newest first, down to the first that an image holds.

static void hide_history(attachment_t *attachment)
{
    history_t *history = attachment->data = ARENA_NEW(&reclaim_scratch, history_t);
    binding_partition_t *newer = ((binding_t *)attachment->owner)->partitions;
    for (binding_partition_t *older;
         !(*object_header(newer) & GC_PERMANENT) && (older = newer->older); newer = older) {
        // The oldest also serves the worlds before it.
        VECTOR_PUSH(&reclaim_scratch, history,
                    (past_t){older, older->older ? older->min_world : 0, newer->min_world - 1});
        newer->older = NULL;
    }
}

static bool names_live_type(const binding_t *binding, const binding_partition_t *partition)
{
    const jl_datatype_t *type = (jl_datatype_t *)type_unwrap(partition->restriction);
    return is_datatype(type) && type->name->module == binding->module &&
           type->name->name == binding->name && reclaim_is_live(type->name);
}

static bool trace_history(attachment_t *attachment)
{
    const history_t *history = attachment->data;
    for (uint32_t i = 0; i < history->count; i++) {
        const past_t *past = &history->items[i];
        if (worlds_are_live(past->first_world, past->last_world) ||
            names_live_type(attachment->owner, past->partition))
            reclaim_mark(past->partition);
    }
    return history->count == 0;
}

static bool restore_history(attachment_t *attachment)
{
    const history_t *history = attachment->data;
    binding_partition_t *newer = ((binding_t *)attachment->owner)->partitions;
    for (uint32_t i = 0; i < history->count; i++) {
        const past_t *past = &history->items[i];
        if (reclaim_is_live(past->partition))
            newer = newer->older = past->partition;
        else
            worlds_forget(past->first_world, past->last_world);
    }
    return true;
}

void binding_has_history(binding_t *binding)
{
    static const attachment_kind_t kind = {hide_history, trace_history, restore_history};
    if (reclaim_claim(binding))
        reclaim_attach(&kind, binding, NULL);
}
