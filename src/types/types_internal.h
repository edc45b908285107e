// What the files of src/types share with each other.
#pragma once
#include "gc/gc.h"
#include "object/symbol.h"
#include "runtime/errors.h"
#include "support/arena.h"
#include "types/type_meter.h"
#include "types/types.h"

#define ANY VALUE(jl_any_type)
#define BOTTOM jl_bottom_type

static inline jl_datatype_t *as_datatype(const void *value)
{
    return (jl_datatype_t *)value;
}

static inline union_t *as_union(const void *value)
{
    return (union_t *)value;
}

static inline unionall_t *as_unionall(const void *value)
{
    return (unionall_t *)value;
}

static inline typevar_t *as_typevar(const void *value)
{
    return (typevar_t *)value;
}

static inline bool is_type_or_typevar(const void *value)
{
    return is_type(value) || is_typevar(value);
}

static inline bool is_concrete(const void *value)
{
    return type_has_flags(value, TYPE_IS_CONCRETE);
}

static inline bool is_closed(jl_value_t *type)
{
    if (is_datatype(type))
        return !(as_datatype(type)->flags & TYPE_HAS_FREE_VARS);
    return !type_has_free_vars(type);
}

// A walk calls this before it visits the parameters of `type`.
ALWAYS_INLINE void enter_parameters(const void *type)
{
    check_stack(jl_current_task);
    type_spend(type_parameter_count(type) + 1);
}

// The type itself or the supertype of it that is called `name`, or NULL.
static inline jl_datatype_t *type_ancestor(jl_datatype_t *type, const jl_typename_t *name)
{
    while (type->name != name) {
        if (type == jl_any_type)
            return NULL;
        type = type->super;
    }
    return type;
}

// Scratch memory that starts on the stack.
#define SCRATCH_ARENA(name, size)           \
    _Alignas(16) char name##_bytes[(size)]; \
    arena_t name = {name##_bytes, name##_bytes + (size), NULL}

// A list of values as long as a type has parameters. It is garbage of the heap if it is long, so
// nothing needs freeing.
#define SCRATCH_VALUES(name, count) \
    jl_value_t *name##_small[8];    \
    jl_value_t **name = (count) <= 8 ? name##_small : svec_allocate(count)->items

// Building (type_build.c). These check nothing; what is malformed comes out as Union{}.

jl_value_t *datatype_apply(jl_typename_t *name, jl_value_t *const *parameters, size_t count);
// The interned type, or NULL if there is none yet.
jl_datatype_t *datatype_find(jl_typename_t *name, jl_value_t *const *parameters, size_t count);
jl_datatype_t *datatype_allocate(void);
// Makes `type` the body of a new family of types.
void datatype_initialize(jl_datatype_t *type, const type_definition_t *definition);
jl_value_t *unionall_wrap(typevar_t *var, jl_value_t *body);
jl_value_t *vararg_new(jl_value_t *element, jl_value_t *count);

// Complete, interned types that were asked for lately, by a hash of the addresses that asked. It
// spares the interpreter a search for each tuple and each `T{...}`.
enum { RECENT_TYPE_BITS = 11, RECENT_TYPE_COUNT = 1 << RECENT_TYPE_BITS };
extern _Atomic(jl_datatype_t *) recent_types[RECENT_TYPE_COUNT];
void recent_remember(_Atomic(jl_datatype_t *) *slot, jl_datatype_t *type);

static inline uintptr_t recent_mix(uintptr_t mixed, const void *address)
{
    return (mixed << 7 | mixed >> 57) ^ (uintptr_t)address;
}

static inline _Atomic(jl_datatype_t *) *recent_slot(uintptr_t mixed)
{
    return &recent_types[mixed * 0x9e3779b97f4a7c15 >> (64 - RECENT_TYPE_BITS)];
}

// Everything that adds or completes an interned type runs inside a batch. Batches nest; the
// outermost holds a lock, and lays out and publishes all the new types as it ends.
typedef struct {
    cleanup_t cleanup;
    bool outermost;
} batch_t;
void batch_begin(batch_t *batch);
void batch_end(batch_t *batch);
void batch_add(jl_datatype_t *type); // Has it laid out, if that is still to do.

// Layouts (type_layout.c).

// Completes a concrete type. Returns NULL, or the name whose unfinished definition prevents it.
jl_typename_t *layout_complete(jl_datatype_t *type);
void layout_complete_primitive(jl_datatype_t *type, uint32_t size);
// Whether a value of `type` would hold one of the family `name` within its own bytes.
bool layout_embeds(jl_value_t *type, const jl_typename_t *name);

// Substitution (type_instantiate.c).

typedef struct substitution {
    typevar_t *var;
    jl_value_t *value;
    const struct substitution *outer;
} substitution_t;

jl_value_t *type_substitute(jl_value_t *type, const substitution_t *substitution);
jl_value_t *type_substitute_one(jl_value_t *type, typevar_t *var, jl_value_t *value);
// Reads `type`, written in the variables of the definition, as it applies to `instance`.
jl_value_t *type_substitute_parameters(jl_value_t *type, const jl_datatype_t *instance);
// The same type, bound by a variable that nothing else mentions.
unionall_t unionall_refresh(const unionall_t *type);

// Questions (type_query.c).

// Whether `var` is a parameter, at any depth, of something other than a tuple.
bool type_has_invariant_var(jl_value_t *type, typevar_t *var);
// How many of the values that a `type` holds must be of type `var`: 0, 1, or 2 for more.
unsigned type_covariant_count(jl_value_t *type, typevar_t *var);
// The same, for the values that hold the fewest.
unsigned type_least_covariant_count(jl_value_t *type, typevar_t *var);
// Whether `var` ranges over concrete types alone in `body where var`.
bool type_is_diagonal(jl_value_t *body, typevar_t *var);
bool parameters_equal(jl_value_t *a, jl_value_t *b); // Types or plain values.

// An equal type without needless variables and union members, or `type` (type_spelling.c).
jl_value_t *type_plain_spelling(jl_value_t *type);

// The most fields, and the most references, that one type may have.
enum { MOST_TYPE_PARTS = 1 << 25 };
NORETURN void throw_type_too_large(size_t limit, const char *unit);
