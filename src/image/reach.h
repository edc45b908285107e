// Finding the specializations that inference reaches from some entry points.
#pragma once
#include "compiler/ir.h"
#include "jit/saved_code.h"

// A call whose target is known only at run time, and so may have no machine code.
typedef struct {
    const ir_location_t *place; // The nearest in the program's own methods, or NULL.
    const method_t *inside;     // The library's method that makes the call, or NULL.
    jl_value_t *signature;
} open_call_t;

typedef struct {
    arena_t arena;
    map_t found;                 // From a specialization to its open_call_t's `place`, or itself.
    specialization_list_t order; // Callers come first.
    uint32_t scanned;
    VECTOR(open_call_t) open_calls;
} reach_t;

void reach_add(reach_t *reach, specialization_t *specialization);
void reach_signature(reach_t *reach, jl_value_t *signature); // Adds what a call of it would run.
void reach_finish(reach_t *reach);                           // Follows all that has been added.

// Whether a module belongs to the program or its packages, rather than to Joule's libraries.
bool reach_is_programs(const jl_module_t *module);

// Tells the user of each open call that the program's own code leads to.
void reach_report(const reach_t *reach);
