// Building and relating types. Nothing here reaches a safepoint, so nothing needs rooting.
//
// Invariant: a DataType without free variables is interned and lives as long as the names in it,
// and two concrete types are equal only if they are the same object.
#pragma once
#include "object/object.h"

// Makes every type in the tables of object/object.h, with jl_bottom_type, jl_nothing and the other
// roots up to jl_emptysvec, and calls boxes_bootstrap. It binds no names: their `module` is set
// later. The Julia fields follow the C structs, a native pointer being a Ptr{Nothing}.
void types_bootstrap(void);

// Definitions, in three steps so that a type can mention itself. Each throws if Julia forbids it.
typedef struct {
    jl_sym_t *name;
    jl_module_t *module;
    jl_svec_t *parameters;  // TypeVars.
    jl_svec_t *field_names; // NULL for none.
    string_t *field_flags;
    uint32_t primitive_bits;
    int32_t uninitialized_count;
    bool is_abstract, is_mutable;
} type_definition_t;

jl_datatype_t *type_define(const type_definition_t *definition); // The body of name->wrapper.
void type_define_super(jl_datatype_t *type, jl_value_t *super);
void type_define_fields(jl_datatype_t *type, jl_svec_t *field_types); // Last; for every kind.
// Whether defining `fresh` would only repeat the definition of `old`. Both are wrappers.
bool type_same_definition(jl_value_t *old, jl_value_t *fresh);

// Construction, with Julia's checks and errors.
jl_value_t *type_apply(jl_value_t *type, jl_value_t *const *parameters, size_t count); // T{...}
jl_value_t *type_tuple(jl_value_t *const *parameters, size_t count); // Union{} if an element is.
// A tuple type of closed types, only to ask questions with: it is neither interned nor laid out.
jl_value_t *type_tuple_transient(jl_value_t *const *parameters, size_t count);
jl_datatype_t *type_of_tuple(jl_value_t *const *values, size_t count); // Fast; typeof((values...,))
jl_value_t *type_union(jl_value_t *const *members, size_t count);
jl_value_t *type_union2(jl_value_t *a, jl_value_t *b);
jl_value_t *type_unionall(typevar_t *var, jl_value_t *body);
jl_value_t *type_vararg(jl_value_t *element, jl_value_t *count); // Either may be NULL.
jl_datatype_t *type_singleton(jl_value_t *type);                 // Type{type}
typevar_t *typevar_new(jl_sym_t *name, jl_value_t *lb, jl_value_t *ub);
// Replaces the variables of the first `count` UnionAlls of `wrapper` by `values` in `type`. It
// checks no bounds and does not throw: what is malformed comes out as Union{}.
jl_value_t *type_instantiate(jl_value_t *type, jl_value_t *wrapper, jl_value_t *const *values,
                             size_t count);
jl_value_t *type_rewrap(jl_value_t *type, jl_value_t *wrapper); // Puts back those of `wrapper`.

// Strips every UnionAll.
static inline jl_value_t *type_unwrap(jl_value_t *type)
{
    while (is_unionall(type))
        type = ((unionall_t *)type)->body;
    return type;
}

// For images. The interned type that has the name and parameters of `type`, or NULL.
jl_datatype_t *type_find_interned(const jl_datatype_t *type);
// Interns complete types that another process made. Each in turn is passed to `resolve` with the
// type that is to stand for it, which is itself unless an equal one exists.
void type_adopt_all(jl_datatype_t **types, size_t count,
                    void (*resolve)(jl_datatype_t *type, jl_datatype_t *interned, void *context),
                    void *context);

// Queries.
jl_svec_t *type_field_types(jl_datatype_t *type);
bool type_has_free_vars(jl_value_t *type);
bool type_has_var(jl_value_t *type, typevar_t *var);
size_t type_union_count(jl_value_t *type);                        // 1 for a type that is no union.
jl_value_t *type_union_member(jl_value_t *type, size_t i);        // The order gives the selectors.
ptrdiff_t type_union_index(jl_value_t *type, jl_value_t *member); // Or -1.
field_layout_t type_storage(jl_value_t *type);                    // As an element: see layout_t.
uint64_t type_hash(jl_value_t *type);              // Structural: the same for identical types.
jl_datatype_t *type_with_hash(uint64_t hash);      // Some interned type that has it, or NULL.
bool type_identical(jl_value_t *a, jl_value_t *b); // `===` on types: structure, up to renaming.
uint64_t type_equality_hash(jl_value_t *type);     // The same for equal types.
// `Type{value}` for a type without free variables, else `typeof(value)`: what dispatch sees.
jl_value_t *type_for_dispatch(jl_value_t *value);

// A tuple type as its fixed elements and its Vararg, if it ends with one.
typedef struct {
    jl_value_t *const *items;
    size_t count;
    jl_value_t *rest;   // The type of further elements, or NULL if there are none.
    jl_value_t *length; // The TypeVar that counts them, or NULL.
} tuple_shape_t;

static inline tuple_shape_t tuple_shape(const void *tuple_type)
{
    const jl_svec_t *parameters = ((const jl_datatype_t *)tuple_type)->parameters;
    size_t count = parameters->length;
    if (count == 0 || !is_vararg(parameters->items[count - 1]))
        return (tuple_shape_t){parameters->items, count, NULL, NULL};
    const vararg_t *last = (const vararg_t *)parameters->items[count - 1];
    return (tuple_shape_t){parameters->items, count - 1, last->T ? last->T : VALUE(jl_any_type),
                           last->N};
}

// Element `i`, or NULL if the tuples are all shorter.
static inline jl_value_t *tuple_shape_element(const tuple_shape_t *shape, size_t i)
{
    return i < shape->count ? shape->items[i] : shape->rest;
}

// Relations.
bool jl_isa(jl_value_t *value, jl_value_t *type);
bool jl_subtype(jl_value_t *a, jl_value_t *b);
bool type_equal(jl_value_t *a, jl_value_t *b);
// Also gives the value of each outer variable of `b`: a TypeVar if it is not determined.
bool type_subtype_matching(jl_value_t *a, jl_value_t *b, jl_value_t **values, size_t count);
jl_value_t *type_intersect(jl_value_t *a, jl_value_t *b); // May over-approximate.
jl_value_t *type_join(jl_value_t *a, jl_value_t *b);
bool type_more_specific(jl_value_t *a, jl_value_t *b);
int type_compare_specificity(jl_value_t *a, jl_value_t *b); // 1 if `a` is more so, -1 if `b`, or 0.

// `jl_isa` with the common cases inline.
static inline bool value_isa(jl_value_t *value, jl_value_t *type)
{
    return VALUE(type_of(value)) == type || type == VALUE(jl_any_type) || jl_isa(value, type);
}

// Reclaiming. The two questions are for the steps of an attachment.
void types_start_reclaiming(void);
bool type_can_recur(jl_value_t *type);       // Whether all that it mentions is live.
bool type_needs_dead_name(jl_value_t *type); // Whether every value of it would mention one.
