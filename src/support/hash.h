// Hash functions, and a map from words to pointers that lives in an arena.
#pragma once
#include "support/arena.h"

// Folds a 128-bit product, so that every input bit reaches every output bit.
static inline uint64_t hash_fold(uint64_t a, uint64_t b)
{
    __uint128_t product = (__uint128_t)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    return hash_fold(hash * 0x9e3779b97f4a7c15 ^ word ^ 0x2d358dccaa6c78a5, 0x8bb84b93962eacc9);
}

uint64_t hash_bytes(const void *bytes, size_t length, uint64_t seed);

// Keys are never NULL. A zeroed map is empty.
typedef struct {
    struct map_entry {
        const void *key;
        void *value;
    } * entries;
    size_t count, capacity;
} map_t;

// Returns NULL for an absent key.
void *map_get(const map_t *map, const void *key);
// Returns where the key's value is kept, adding it as NULL if absent. Valid until the next
// addition.
void **map_slot(arena_t *arena, map_t *map, const void *key);

static inline void map_put(arena_t *arena, map_t *map, const void *key, void *value)
{
    *map_slot(arena, map, key) = value;
}
