// Dropping from the heap what a program cannot reach, before it is saved.
#pragma once
#include "image/reach.h"

typedef struct {
    // All the calls that it starts with, or NULL if they are not known. The first runs the program.
    const jl_array_t *signatures;
    const jl_array_t *reports;    // Functions that need work only as they did in `rehearsed`.
    const jl_array_t *registrars; // Functions that hand their first argument to the engine to call.
    const jl_array_t *reflections; // Functions that could tell what has been dropped.
    const jl_array_t *writers;     // Functions that make the text of an exception.
    specialization_list_t rehearsed;
    const jl_array_t *values;  // What the program starts from. A symbol stands for its bindings.
    const jl_array_t *modules; // Roots of those that keep every name, as `eval` may ask for any.
    bool is_closed;            // No method or binding will be defined, so code needs no edges.
    const reach_t *reach;      // What keeps its machine code.
    specialization_list_t ran; // The same, if it turns out to be reachable.
} prune_roots_t;

// Leaves a heap that is fit only for a snapshot.
void prune_heap(const prune_roots_t *roots);
