// How a unit of machine code lies in the heap: a SimpleVector, which each of its code instances
// has as its `roots`. An instance with saved code is its specialization's `native`, and has no
// entry until the unit is loaded.
#pragma once
#include "object/object.h"

typedef struct {
    size_t length;
    string_t *object;       // The ELF file.
    jl_svec_t *imports;     // What each import stands for, by its kind.
    string_t *import_kinds; // A saved_import_t for each.
    jl_svec_t *locations;   // Core.SourceLocations, by line number in the object.
    jl_svec_t *members;     // Code instances.
    string_t *entries;      // A saved_entries_t for each member.
    jl_value_t *function_count;
    jl_value_t *is_eager; // A Bool: load it at the first call, as its callees may have no code.
} saved_unit_t;

typedef enum {
    SAVED_OBJECT,  // The object itself.
    SAVED_RUNTIME, // An Int: the distance of the address from `saved_code_init`.
    SAVED_FOREIGN, // The target of a ccall.
    SAVED_CELL,    // The code instance whose unboxed entry is read there.
    SAVED_CACHE,   // Nothing: a new call cache.
} saved_import_t;

typedef struct {
    uint32_t boxed, unboxed; // Indices of the unit's functions.
} saved_entries_t;
