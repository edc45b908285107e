// Adding to an intern set. Growing publishes a whole new layer, so a reader that still holds the
// old one sees a consistent, if older, set.
#include "types/intern_set.h"
#include "gc/gc.h"
#include "gc/reclaim.h"

enum { FIRST_CAPACITY = 512 };

static uint32_t *layer_tags(const intern_layer_t *layer)
{
    return (uint32_t *)layer->tags->bytes;
}

static uint32_t *layer_count(const intern_layer_t *layer)
{
    return layer_tags(layer) + layer->members->length;
}

static intern_layer_t *layer_new(size_t capacity, intern_layer_t *older)
{
    string_t *tags = string_allocate((capacity + 1) * sizeof(uint32_t));
    memset(tags->bytes, 0, tags->length);
    return (intern_layer_t *)SVEC(VALUE(svec_allocate(capacity)), VALUE(tags), VALUE(older));
}

static void insert(intern_layer_t *layer, uint32_t tag, jl_value_t *member)
{
    uint32_t *tags = layer_tags(layer);
    size_t mask = layer->members->length - 1, i = tag & mask;
    while (tags[i])
        i = (i + 1) & mask;
    layer->members->items[i] = member;
    __atomic_store_n(&tags[i], tag, __ATOMIC_RELEASE);
    ++*layer_count(layer);
}

void intern_set_add(jl_value_t **set, uint64_t hash, void *member)
{
    intern_layer_t *layer = (intern_layer_t *)*set;
    if (!layer || *object_header(layer) & GC_PERMANENT) {
        layer = layer_new(FIRST_CAPACITY, layer);
    } else if (3 * (size_t)*layer_count(layer) >= 2 * layer->members->length) {
        const intern_layer_t *full = layer;
        layer = layer_new(2 * full->members->length, full->older);
        for (size_t i = 0; i < full->members->length; i++) {
            if (layer_tags(full)[i])
                insert(layer, layer_tags(full)[i], full->members->items[i]);
        }
    }
    insert(layer, intern_tag(hash), member);
    gc_write_barrier(layer->members, member);
    __atomic_store_n(set, VALUE(layer), __ATOMIC_RELEASE);
}

// Reclaiming. Only the newest layer can be this process's own.

static void hide_members(attachment_t *attachment)
{
    weak_intern_set_t *weak = attachment->data;
    const intern_layer_t *layer = (intern_layer_t *)*weak->set;
    *weak = (weak_intern_set_t){weak->set, weak->keeps};
    if (!layer || *object_header(layer) & GC_PERMANENT)
        return;
    for (size_t i = 0; i < layer->members->length; i++) {
        if (layer_tags(layer)[i])
            VECTOR_PUSH(&reclaim_scratch, &weak->hidden,
                        (struct tagged_member){layer->members->items[i], layer_tags(layer)[i]});
    }
    memset(layer->members->items, 0, layer->members->length * sizeof(jl_value_t *));
    memset(layer->tags->bytes, 0, layer->tags->length);
}

static bool trace_members(attachment_t *attachment)
{
    weak_intern_set_t *weak = attachment->data;
    struct tagged_member *items = weak->hidden.items;
    for (uint32_t i = weak->live_count; i < weak->hidden.count; i++) {
        struct tagged_member item = items[i];
        if (!reclaim_is_live(item.member) && !weak->keeps(item.member))
            continue;
        reclaim_mark(item.member);
        items[i] = items[weak->live_count];
        items[weak->live_count++] = item;
    }
    return false;
}

static bool restore_members(attachment_t *attachment)
{
    const weak_intern_set_t *weak = attachment->data;
    for (uint32_t i = 0; i < weak->live_count; i++)
        insert((intern_layer_t *)*weak->set, weak->hidden.items[i].tag,
               weak->hidden.items[i].member);
    return true;
}

void intern_set_make_weak(weak_intern_set_t *weak)
{
    static const attachment_kind_t kind = {hide_members, trace_members, restore_members};
    reclaim_attach(&kind, NULL, weak);
}
