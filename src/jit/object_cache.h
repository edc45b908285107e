// Object files kept in the depot between runs.
#pragma once
#include "codegen/lir.h"

typedef struct {
    uint64_t words[2];
} cache_key_t;

// Covers all that decides the machine code: the unprepared unit, the processor and Joule's build.
cache_key_t object_cache_key(const lir_unit_t *unit);

// For other records that belong with the objects.
cache_key_t object_cache_key_of_bytes(const void *bytes, size_t size);

// The object has no bytes if there is none, or its file is damaged.
lir_object_t object_cache_find(cache_key_t key);

// Does nothing if the depot cannot be written.
void object_cache_add(cache_key_t key, lir_object_t object);
