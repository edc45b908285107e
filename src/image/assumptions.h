// What code instances assume. Dispatch keeps each edge with the thing assumed; images need them by
// instance.
#pragma once
#include "dispatch/dispatch.h"
#include "support/hash.h"

// Calls `visit` for each list of backedges, with the specialization or binding that has it.
typedef void (*backedge_visitor_t)(jl_value_t *subject, jl_array_t **backedges, void *context);
void assumptions_visit_backedges(backedge_visitor_t visit, void *context);

// Both maps cover the instances that are valid now, and lead to a value_list_t.
typedef struct {
    arena_t *arena;
    map_t subjects;  // From an instance to its signatures, bindings and callees.
    map_t instances; // From a specialization to those of its instances that assume something.
    map_t records;   // From a binding or callee to what stands for it in a package image.
} assumptions_t;

assumptions_t assumptions_collect(arena_t *arena);

// The `assumptions` to save with an instance in a package image.
jl_svec_t *assumptions_describe(assumptions_t *all, const code_instance_t *instance);

// Settles whether an instance from a package image is valid in this process, and in which worlds.
// Those that are get ordinary edges. Does nothing the second time.
void assumptions_verify(code_instance_t *instance);
