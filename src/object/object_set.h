// Hash sets of heap objects that live in the heap, and so in images.
// Lookups need no lock; the owner serializes insertions. Nothing is ever removed.
#pragma once
#include "object/object.h"

typedef bool (*object_matches_t)(const jl_value_t *member, const void *key);
typedef uint64_t (*object_hash_t)(const jl_value_t *member);

static inline jl_value_t *object_set_find(const object_set_t *set, uint64_t hash,
                                          object_matches_t matches, const void *key)
{
    const jl_svec_t *slots = atomic_load_explicit(&set->slots, memory_order_acquire);
    if (!slots)
        return NULL;
    for (size_t mask = slots->length - 1, i = hash & mask;; i = (i + 1) & mask) {
        jl_value_t *member = __atomic_load_n(&slots->items[i], __ATOMIC_ACQUIRE);
        if (!member || matches(member, key))
            return member;
    }
}

// Adds a member that is not there yet to the set inside `owner`.
void object_set_add(void *owner, object_set_t *set, void *member, object_hash_t hash_of);
