// What the files that prune the heap share.
#pragma once
#include "image/assumptions.h"
#include "image/prune.h"

// An object is *used* if the program may hold it as a value, and only *kept* if the engine needs
// it, as it does the types in a signature. A used symbol may be the name of a global.
typedef enum { UNMARKED, KEPT, USED } level_t;

typedef struct pruner {
    const prune_roots_t *roots;
    // If set, the calls could all be followed, so nothing can ask for the rest of Base by name, and
    // a library that is not loaded is needed only if they entered it.
    const struct pruner *exact;
    bool follows_names; // A method keeps those of each function that it names.
    arena_t arena;
    map_t levels;
    map_t arities; // From the name of a function's type to a bit for each count it is called with.
    map_t entered; // The roots of the modules that have a marked method.
    value_list_t marked, pending;
    VECTOR(jl_module_t *) modules;
    assumptions_t assumptions;
} pruner_t;

enum { MOST_ARITY = 63 }; // Stands for larger counts too.

static inline level_t level_of(const pruner_t *pruner, const void *object)
{
    return (level_t)(uintptr_t)map_get(&pruner->levels, object);
}

void prune_mark(pruner_t *pruner, const void *object, level_t level); // `object` may be NULL.
void prune_mark_made(pruner_t *pruner, jl_value_t *type);             // A value of it is made.
void prune_mark_roots(pruner_t *pruner);
void prune_mark_pending(pruner_t *pruner); // Goes on from what has been marked.
// Marks its constants. `self` is the function that it belongs to, or NULL if that is not known.
void prune_mark_code(pruner_t *pruner, const bytecode_t *code, jl_value_t *self);

// Whether each argument can have a used type; the function too, unless it is known to be called.
bool prune_can_be_called(const pruner_t *pruner, jl_value_t *signature, bool has_function);

// Marks what the program calls. False if that cannot be told from its types.
bool prune_follow_calls(pruner_t *pruner);

static inline bool is_interning_root(jl_value_t *const *root)
{
    return root == &interned_types || root == &interned_specializations ||
           root == (jl_value_t **)&image_symbols;
}
