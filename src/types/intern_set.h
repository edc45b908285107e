// Large sets: all interned types, and all specializations.
//
// A set is a chain of layers, named by its newest. A layer in an image is never written to, and
// each slot has its member's hash beside it, so that neither searching nor growing touches other
// members: a program that starts from an image brings in few of its pages. Lookups need no lock;
// the owner serializes insertions.
#pragma once
#include "object/object_set.h"
#include "support/arena.h"

// A SimpleVector.
typedef struct intern_layer {
    size_t length;
    jl_svec_t *members;
    string_t *tags; // A uint32_t for each slot, 0 if it is empty; then the number of members.
    struct intern_layer *older;
} intern_layer_t;

static inline uint32_t intern_tag(uint64_t hash)
{
    return (uint32_t)hash | 1u << 31;
}

// `set` is a root, or NULL while it is empty.
ALWAYS_INLINE jl_value_t *intern_set_find(jl_value_t *const *set, uint64_t hash,
                                          object_matches_t matches, const void *key)
{
    uint32_t wanted = intern_tag(hash);
    const intern_layer_t *layer = (intern_layer_t *)__atomic_load_n(set, __ATOMIC_ACQUIRE);
    for (; layer; layer = layer->older) {
        const uint32_t *tags = (const uint32_t *)layer->tags->bytes;
        for (size_t mask = layer->members->length - 1, i = hash & mask;; i = (i + 1) & mask) {
            uint32_t tag = __atomic_load_n(&tags[i], __ATOMIC_ACQUIRE);
            if (!tag)
                break;
            if (tag == wanted && matches(layer->members->items[i], key))
                return layer->members->items[i];
        }
    }
    return NULL;
}

// Adds a member that is not there yet.
void intern_set_add(jl_value_t **set, uint64_t hash, void *member);

// A set whose members, but for an image's, are reclaimed unless they are live or `keeps` says so.
typedef struct {
    jl_value_t **set;
    bool (*keeps)(jl_value_t *member);
    // During a collection.
    VECTOR(struct tagged_member {
        jl_value_t *member;
        uint32_t tag;
    })
    hidden;
    uint32_t live_count; // Of the hidden ones, which come first.
} weak_intern_set_t;

void intern_set_make_weak(weak_intern_set_t *weak);

// Runs its body with each member. The set must not change meanwhile.
#define INTERN_SET_FOR_EACH(set, member)                                                     \
    for (const intern_layer_t *layer = (intern_layer_t *)(set); layer; layer = layer->older) \
        for (jl_value_t **slot = layer->members->items, *member;                             \
             slot < layer->members->items + layer->members->length; slot++)                  \
            if ((member = *slot))
