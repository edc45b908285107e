// A multiply-and-fold hash of bytes, and open addressing with linear probing.
#include "support/hash.h"

static uint64_t load(const uint8_t *bytes, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

uint64_t hash_bytes(const void *bytes, size_t length, uint64_t seed)
{
    const uint8_t *next = bytes;
    uint64_t hash = seed ^ (length * 0x9e3779b97f4a7c15) ^ 0x4b33a62ed433d4a3;
    for (; length > 16; length -= 16, next += 16)
        hash = hash_fold(load(next, 8) ^ 0x2d358dccaa6c78a5, load(next + 8, 8) ^ hash);
    uint64_t front = 0, back = 0; // They may overlap.
    if (length >= 8) {
        front = load(next, 8);
        back = load(next + length - 8, 8);
    } else if (length >= 4) {
        front = load(next, 4);
        back = load(next + length - 4, 4);
    } else if (length > 0) {
        front = (uint64_t)next[0] << 16 | (uint64_t)next[length / 2] << 8 | next[length - 1];
    }
    return hash_fold(hash_fold(front ^ 0x2d358dccaa6c78a5, back ^ hash), 0x8bb84b93962eacc9);
}

static struct map_entry *probe(const map_t *map, const void *key)
{
    size_t mask = map->capacity - 1;
    size_t i = hash_fold((uintptr_t)key, 0x9e3779b97f4a7c15) & mask;
    while (map->entries[i].key && map->entries[i].key != key)
        i = (i + 1) & mask;
    return &map->entries[i];
}

void *map_get(const map_t *map, const void *key)
{
    return map->capacity ? probe(map, key)->value : NULL;
}

void **map_slot(arena_t *arena, map_t *map, const void *key)
{
    if (2 * map->count >= map->capacity) {
        map_t old = *map;
        map->capacity = old.capacity ? 2 * old.capacity : 16;
        map->entries = ARENA_ARRAY(arena, struct map_entry, map->capacity);
        for (size_t i = 0; i < old.capacity; i++) {
            if (old.entries[i].key)
                *probe(map, old.entries[i].key) = old.entries[i];
        }
    }
    struct map_entry *entry = probe(map, key);
    map->count += !entry->key;
    entry->key = key;
    return &entry->value;
}
