// Open addressing at a load of at most one half. Growing publishes a whole new table, so a reader
// that still holds the old one sees a consistent, if older, set.
#include "object/object_set.h"
#include "gc/gc.h"

static void insert(jl_svec_t *slots, jl_value_t *member, uint64_t hash)
{
    size_t mask = slots->length - 1, i = hash & mask;
    while (slots->items[i])
        i = (i + 1) & mask;
    __atomic_store_n(&slots->items[i], member, __ATOMIC_RELEASE);
}

void object_set_add(void *owner, object_set_t *set, void *member, object_hash_t hash_of)
{
    jl_svec_t *slots = atomic_load_explicit(&set->slots, memory_order_relaxed);
    size_t capacity = slots ? slots->length : 0;
    if (!slots || 2 * (set->count + 1) > capacity) {
        jl_svec_t *grown = svec_allocate(capacity ? 2 * capacity : 4);
        for (size_t i = 0; i < capacity; i++) {
            if (slots->items[i])
                insert(grown, slots->items[i], hash_of(slots->items[i]));
        }
        slots = grown;
        atomic_store_explicit(&set->slots, slots, memory_order_release);
        gc_write_barrier(owner, slots);
    }
    insert(slots, member, hash_of(member));
    gc_write_barrier(slots, member);
    set->count++;
}
