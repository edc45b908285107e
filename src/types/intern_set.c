// Adding to an intern set. Growing publishes a whole new layer, so a reader that still holds the
// old one sees a consistent, if older, set.
#include "types/intern_set.h"
#include "gc/gc.h"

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
