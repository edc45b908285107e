// Names by which the runtime and Base reach each other. The build derives these tables from the
// sources (src/api/symbols.sh).
#pragma once
#include "support/common.h"

// The runtime's functions that Base calls, though the library does not export them. By name.
typedef struct {
    const char *name;
    const void *address;
} runtime_symbol_t;
extern const runtime_symbol_t runtime_symbols[];
extern const size_t runtime_symbol_count;

// At least the names in Base that the runtime looks up, and that lowered code may mention. Each
// list ends with NULL.
extern const char *const runtime_base_names[];
extern const char *const lowering_base_names[];
