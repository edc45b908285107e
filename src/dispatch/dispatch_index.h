// The index of a large method table, which follows the filters in their string.
//
// Each method is on one chain, newest first: that of its first argument with a leaf type, or else
// the last chain. A link is a position plus one. Readers take no lock.
#pragma once
#include "dispatch/dispatch_internal.h"

enum { LEAST_INDEXED_CAPACITY = 128 };

typedef struct {
    uint32_t *next;
    _Atomic uint32_t *heads; // NULL if the table has no index.
    size_t capacity;         // Of methods; there is one chain more.
} table_index_t;

static inline size_t index_string_size(size_t capacity)
{
    size_t links = capacity >= LEAST_INDEXED_CAPACITY ? 2 * capacity + 1 : 0;
    return capacity * sizeof(filter_t) + links * sizeof(uint32_t);
}

// The sizes disagree if the table has just grown, or was pruned.
static inline table_index_t index_of(string_t *filters, size_t capacity)
{
    if (capacity < LEAST_INDEXED_CAPACITY || filters->length != index_string_size(capacity))
        return (table_index_t){0};
    uint32_t *next = (uint32_t *)(filters->bytes + capacity * sizeof(filter_t));
    return (table_index_t){next, (_Atomic uint32_t *)next + capacity, capacity};
}

static inline size_t index_chain_at(table_index_t index, const filter_t *filter, size_t argument)
{
    return (filter->leaves[argument] / 2 + argument) % index.capacity;
}

static inline size_t index_chain_of(table_index_t index, const filter_t *filter)
{
    for (size_t i = 1; i <= FILTERED_ARGUMENTS; i++) {
        if (filter->leaves[i])
            return index_chain_at(index, filter, i);
    }
    return index.capacity;
}

static inline void index_add(table_index_t index, const filter_t *filter, size_t position)
{
    _Atomic uint32_t *head = &index.heads[index_chain_of(index, filter)];
    index.next[position] = *head;
    *head = (uint32_t)position + 1;
}

static inline void index_rebuild(table_index_t index, const filter_t *filters, size_t count)
{
    for (size_t i = 0; index.heads && i <= index.capacity; i++)
        atomic_store_explicit(&index.heads[i], 0, memory_order_relaxed);
    for (size_t i = 0; index.heads && i < count; i++)
        index_add(index, &filters[i], i);
}

// Lists the chains that hold every method which may overlap `filter`, and returns their number;
// or 0 if any method may.
static inline size_t index_chains_for(table_index_t index, const filter_t *filter,
                                      size_t chains[FILTERED_ARGUMENTS + 1])
{
    if (!index.heads)
        return 0;
    size_t count = 0;
    chains[count++] = index.capacity;
    for (size_t i = 1; i <= FILTERED_ARGUMENTS && i < filter->most; i++) {
        if (!filter->leaves[i])
            return 0;
        size_t known = 0;
        for (chains[count] = index_chain_at(index, filter, i); chains[known] != chains[count];)
            known++;
        count += known == count;
    }
    return count;
}
