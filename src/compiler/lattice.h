// What inference knows of a value: a type, a constant, some fields, or what a Bool implies.
//
// Elements are interned and last, with everything that they mention, until a reclaiming collection,
// so equal knowledge is one pointer. A singleton type and a closed Type{T} are always held as
// constants. The caller holds the compiler's lock.
#pragma once
#include "support/arena.h"
#include "types/types.h"

typedef enum {
    LATTICE_TYPE,
    LATTICE_CONSTANT,
    LATTICE_PARTIAL,   // An immutable struct or tuple; `parts` are its fields.
    LATTICE_CONDITION, // A Bool; `parts` are what `subject` is when it is true, and when false.
} lattice_kind_t;

typedef const struct lattice *lattice_t;

struct lattice {
    lattice_kind_t kind;
    uint32_t part_count;
    uint32_t subject;     // A value id within a function; an argument position between functions.
    uint32_t depth;       // Of nested partial structs.
    jl_value_t *type;     // As dispatch sees it: Type{T} for the constant T.
    jl_value_t *constant; // Or NULL.
    lattice_t widened;    // What `type` alone tells.
    struct lattice *same_hash;
    lattice_t parts[];
};

enum { LATTICE_UNION_LIMIT = 4 };

extern lattice_t lattice_bottom, lattice_any, lattice_bool, lattice_true, lattice_false,
    lattice_nothing, lattice_int;

// Holds all that the compiler caches.
extern arena_t compiler_arena;

void lattice_init(void);
void lattice_forget(void); // Before `compiler_arena` is freed.

lattice_t lattice_of_type(void *type);
lattice_t lattice_constant(void *value);
lattice_t lattice_tuple(const lattice_t *fields, uint32_t count);
// An immutable of concrete `type`, with every field given.
lattice_t lattice_struct(jl_datatype_t *type, const lattice_t *fields, uint32_t count);
lattice_t lattice_condition(uint32_t subject, lattice_t if_true, lattice_t if_false);

// Covers both. The result is kept small, but chains of joins may still grow for ever.
lattice_t lattice_join(lattice_t a, lattice_t b);
// A join for what may grow for ever, so that it ends at Any. `growth` starts at zero.
lattice_t lattice_widen(lattice_t old, lattice_t fresh, uint8_t *growth);
// Covers the values that are in both.
lattice_t lattice_meet(lattice_t a, lattice_t b);
// Covers the values of `a` that are not of `type`.
lattice_t lattice_exclude(lattice_t a, jl_value_t *type);

// Whether every value is of `type`.
bool lattice_isa(lattice_t a, jl_value_t *type);

// Covers the instances of whichever type the value is.
jl_value_t *lattice_instance_type(lattice_t type);

// Covers the value's `typeof`, as a tuple's parameter does: Type{Int} becomes DataType.
jl_value_t *lattice_stored_type(lattice_t a);

// The number of nodes in a type, or `limit` if there are more.
uint32_t lattice_type_size(jl_value_t *type, uint32_t limit);

// Whether dispatch on it is decided: a concrete type that is no kind, or a constant type.
bool lattice_is_leaf(lattice_t a);

// Whether it is a leaf or a small union of leaves, and so needs no dynamic dispatch.
bool lattice_is_precise(lattice_t a);

static inline lattice_t lattice_of_bool(bool value)
{
    return value ? lattice_true : lattice_false;
}

static inline lattice_t lattice_without_condition(lattice_t a)
{
    return a->kind == LATTICE_CONDITION ? lattice_bool : a;
}

static inline bool type_is_concrete(const void *type)
{
    return type_has_flags(type, TYPE_IS_CONCRETE);
}
