// What the files of src/dispatch share with each other.
#pragma once
#include "dispatch/dispatch.h"
#include "gc/gc.h"
#include "gc/reclaim.h"
#include "runtime/errors.h"
#include "types/types.h"

// Filters (dispatch_filter.c): a signature boiled down to one cache line, from which most pairs
// that share no call can be told at a glance.

enum { FILTERED_ARGUMENTS = 3 };

// Type names, hashed to bits. Two types can meet only if a name of one is among the ancestors of
// the other, which include its own names.
typedef struct {
    uint64_t names, ancestors;
} name_filter_t;

typedef struct {
    name_filter_t arguments[FILTERED_ARGUMENTS]; // Those after the function.
    // For the function and each argument, a hash of its type if no narrower one exists; else 0.
    uint16_t leaves[1 + FILTERED_ARGUMENTS];
    uint32_t fewest, most; // Arguments, with the function.
} filter_t;

filter_t filter_of(jl_value_t *signature);

static inline bool filters_overlap(const filter_t *a, const filter_t *b)
{
    for (size_t i = 0; i < FILTERED_ARGUMENTS; i++) {
        const name_filter_t *x = &a->arguments[i], *y = &b->arguments[i];
        if (!((x->names & y->ancestors) | (x->ancestors & y->names)))
            return false;
    }
    for (size_t i = 0; i <= FILTERED_ARGUMENTS; i++) {
        if (a->leaves[i] != b->leaves[i] && a->leaves[i] && b->leaves[i])
            return false;
    }
    return a->fewest <= b->most && b->fewest <= a->most;
}

// Tables (dispatch_table.c).

// The methods whose called object is of one family of types, or is one of that family's types. It
// is a SimpleVector. Methods are only appended while the world runs, and readers take no lock.
typedef struct {
    size_t length;
    jl_datatype_t *family;        // The body of the family's wrapper.
    jl_value_t *for_constructors; // A Bool.
    _Atomic(jl_svec_t *) methods; // Ends at the first NULL. NULL if there are none.
    _Atomic(string_t *) filters;  // A filter_t for each method.
    jl_array_t *edges; // Pairs of a signature and a code instance that assumes its matches.
    jl_value_t *older; // The table made before this one.
} table_t;

// Where the methods for a called object are.
typedef struct {
    jl_datatype_t *family;
    bool is_type; // It is a type, and `family` is above it. Else `family` is above its type.
    bool is_leaf; // No family below `family` holds anything that it may be.
} callee_t;

table_t *tables_newest(void);
size_t table_method_count(const table_t *table);
callee_t callee_of(jl_value_t *signature);
table_t *table_for(callee_t callee); // Made if absent. Needs the world lock.

typedef bool (*method_visitor_t)(method_t *method, void *context); // Returns whether to go on.
// Visits the methods, of any world, that may share a call with a signature.
bool visit_candidates(callee_t callee, const filter_t *filter, method_visitor_t visit,
                      void *context);

// The lock that orders definitions, taken without starting a world.
void world_lock(void);
void world_unlock(void);

// Choosing (dispatch_match.c).

typedef struct {
    method_t *method; // NULL if none applies or the call is ambiguous.
    size_t min_world, max_world;
    callee_t callee; // These two describe the signature.
    filter_t filter;
} selection_t;

selection_t dispatch_select(jl_value_t *signature, size_t world);
jl_svec_t *method_static_values(const method_t *method, jl_value_t *signature);

// The specialization that a call with these argument types runs (dispatch_specialize.c).
specialization_t *method_specialize_for_call(method_t *method, jl_value_t *signature);

// Ends, before `world`, what was assumed about calls that `method` could take. Needs the world
// lock.
void cache_invalidate(const table_t *table, const filter_t *filter, size_t world);
void edges_invalidate(table_t *table, method_t *method, const filter_t *filter, size_t world);

// Reclaiming.

void dispatch_start_reclaiming(void);
void worlds_start_reclaiming(void);
void world_keep_for_generator(method_t *method); // It runs in the method's first world.
void table_will_grow(table_t *table);
void instance_was_published(code_instance_t *instance);
void cache_flush(attachment_t *unused);
