// Structural questions about types: variables, hashes, identity and union members.
#include "support/hash.h"
#include "types/types_internal.h"

// The variables bound around a place in a type, and their twins in a type being compared with it.
typedef struct scope {
    const typevar_t *var, *twin;
    const struct scope *outer;
} scope_t;

static bool has_free_vars(jl_value_t *type, const scope_t *scope)
{
    if (is_datatype(type)) {
        if (!(as_datatype(type)->flags & TYPE_HAS_FREE_VARS))
            return false;
        if (!scope)
            return true;
        enter_parameters(type);
        for (size_t i = 0; i < type_parameter_count(type); i++) {
            if (has_free_vars(type_parameter(type, i), scope))
                return true;
        }
        return false;
    }
    if (is_typevar(type)) {
        for (; scope && scope->var != as_typevar(type); scope = scope->outer)
            type_spend(1);
        return !scope;
    }
    type_spend(1);
    if (is_unionall(type)) {
        jl_value_t *body = type_unwrap(type);
        if (is_datatype(body) && as_datatype(body)->name->wrapper == type)
            return false;
        const typevar_t *var = as_unionall(type)->var;
        return has_free_vars(var->lb, scope) || has_free_vars(var->ub, scope) ||
               has_free_vars(as_unionall(type)->body, &(scope_t){var, NULL, scope});
    }
    if (is_union(type))
        return has_free_vars(as_union(type)->a, scope) || has_free_vars(as_union(type)->b, scope);
    if (is_vararg(type)) {
        const vararg_t *vararg = (const vararg_t *)type;
        return (vararg->T && has_free_vars(vararg->T, scope)) ||
               (vararg->N && has_free_vars(vararg->N, scope));
    }
    return false;
}

bool type_has_free_vars(jl_value_t *type)
{
    return has_free_vars(type, NULL);
}

// Whether `var` is free in `type`; with `covariant` false, only invariant places count.
static bool mentions(jl_value_t *type, const typevar_t *var, bool covariant)
{
    if (type == VALUE(var))
        return covariant;
    if (is_datatype(type)) {
        if (!(as_datatype(type)->flags & TYPE_HAS_FREE_VARS))
            return false;
        enter_parameters(type);
        covariant |= as_datatype(type)->name != jl_tuple_typename;
        for (size_t i = 0; i < type_parameter_count(type); i++) {
            if (mentions(type_parameter(type, i), var, covariant))
                return true;
        }
        return false;
    }
    type_spend(1);
    if (is_unionall(type)) {
        const typevar_t *inner = as_unionall(type)->var;
        return mentions(inner->lb, var, covariant) || mentions(inner->ub, var, covariant) ||
               (inner != var && mentions(as_unionall(type)->body, var, covariant));
    }
    if (is_union(type))
        return mentions(as_union(type)->a, var, covariant) ||
               mentions(as_union(type)->b, var, covariant);
    if (is_vararg(type)) {
        const vararg_t *vararg = (const vararg_t *)type;
        return (vararg->T && mentions(vararg->T, var, covariant)) || vararg->N == VALUE(var);
    }
    return false;
}

bool type_has_var(jl_value_t *type, typevar_t *var)
{
    return mentions(type, var, true);
}

bool type_has_invariant_var(jl_value_t *type, typevar_t *var)
{
    return mentions(type, var, false);
}

unsigned type_covariant_count(jl_value_t *type, typevar_t *var)
{
    if (type == VALUE(var))
        return 1;
    type_spend(1);
    if (is_union(type)) {
        unsigned a = type_covariant_count(as_union(type)->a, var);
        unsigned b = type_covariant_count(as_union(type)->b, var);
        return a > b ? a : b;
    }
    if (is_unionall(type))
        return as_unionall(type)->var == var ? 0
                                             : type_covariant_count(as_unionall(type)->body, var);
    if (!type_is_named(type, jl_tuple_typename) || is_closed(type))
        return 0;
    tuple_shape_t shape = tuple_shape(type);
    unsigned count = shape.rest ? 2 * type_covariant_count(shape.rest, var) : 0;
    for (size_t i = 0; i < shape.count && count < 2; i++)
        count += type_covariant_count(shape.items[i], var);
    return count < 2 ? count : 2;
}

unsigned type_least_covariant_count(jl_value_t *type, typevar_t *var)
{
    if (is_union(type)) {
        unsigned a = type_least_covariant_count(as_union(type)->a, var);
        unsigned b = type_least_covariant_count(as_union(type)->b, var);
        return a < b ? a : b;
    }
    if (is_unionall(type) && as_unionall(type)->var != var)
        return type_least_covariant_count(as_unionall(type)->body, var);
    if (!type_is_named(type, jl_tuple_typename) || is_closed(type))
        return type == VALUE(var);
    tuple_shape_t shape = tuple_shape(type);
    unsigned count = 0;
    for (size_t i = 0; i < shape.count && count < 2; i++)
        count += type_least_covariant_count(shape.items[i], var);
    return count < 2 ? count : 2;
}

bool type_is_diagonal(jl_value_t *body, typevar_t *var)
{
    return type_covariant_count(body, var) > 1 && !type_has_invariant_var(body, var);
}

size_t type_union_count(jl_value_t *type)
{
    size_t count = 1;
    for (; is_union(type); type = as_union(type)->b)
        count++;
    return count;
}

jl_value_t *type_union_member(jl_value_t *type, size_t i)
{
    for (; i > 0; i--)
        type = as_union(type)->b;
    return is_union(type) ? as_union(type)->a : type;
}

ptrdiff_t type_union_index(jl_value_t *type, jl_value_t *member)
{
    ptrdiff_t index = 0;
    for (; is_union(type); type = as_union(type)->b, index++) {
        if (as_union(type)->a == member)
            return index;
    }
    return type == member ? index : -1;
}

enum { TYPEVAR_HASH = 0x7e, BOTTOM_HASH = 0xb0, VARARG_HASH = 0xa5 };

uint64_t type_hash(jl_value_t *type)
{
    if (is_datatype(type))
        return as_datatype(type)->hash;
    type_spend(1 + type_of(type)->size / 8);
    if (is_unionall(type))
        return hash_mix(type_hash(as_unionall(type)->body), type_hash(as_unionall(type)->var->ub));
    if (is_union(type))
        return hash_mix(type_hash(as_union(type)->a), type_hash(as_union(type)->b));
    if (is_typevar(type))
        return TYPEVAR_HASH;
    if (is_vararg(type)) {
        const vararg_t *vararg = (const vararg_t *)type;
        return hash_mix(VARARG_HASH, type_hash(vararg->T ? vararg->T : ANY));
    }
    return type == BOTTOM ? BOTTOM_HASH : jl_object_id(type);
}

static uint64_t three_bits(uint64_t hash)
{
    return 1ull << (hash & 63) | 1ull << (hash >> 6 & 63) | 1ull << (hash >> 12 & 63);
}

// The names of the types that make up `type`, as a set of bits. It is the same however a type is
// spelled: whether unions and `where` stand inside or outside a tuple, and in whatever order.
static uint64_t name_bits(jl_value_t *type)
{
    type_spend(1);
    type = type_unwrap(type);
    if (is_typevar(type))
        return name_bits(type_plain_spelling(as_typevar(type)->ub));
    if (is_union(type))
        return name_bits(as_union(type)->a) | name_bits(as_union(type)->b);
    if (!is_datatype(type))
        return 0;
    if (type == VALUE(jl_typeofbottom_type))
        return three_bits(jl_type_typename->hash);
    if (as_datatype(type)->name != jl_tuple_typename)
        return three_bits(as_datatype(type)->name->hash);
    // It is kept, since tuples that share their parts are exponentially long to walk.
    uint64_t bits = __atomic_load_n(&as_datatype(type)->name_bits, __ATOMIC_RELAXED);
    if (bits)
        return bits;
    enter_parameters(type);
    tuple_shape_t shape = tuple_shape(type);
    bits = shape.rest ? name_bits(type_plain_spelling(shape.rest)) : 0;
    for (size_t i = 0; i < shape.count; i++)
        bits |= name_bits(type_plain_spelling(shape.items[i]));
    bits = bits << 1 | bits >> 63 | 1;
    __atomic_store_n(&as_datatype(type)->name_bits, bits, __ATOMIC_RELAXED);
    return bits;
}

uint64_t type_equality_hash(jl_value_t *type)
{
    if (is_unionall(type) || is_union(type))
        type = type_plain_spelling(type);
    if (is_datatype(type)) {
        const jl_datatype_t *datatype = as_datatype(type);
        if (datatype == jl_typeofbottom_type)
            return datatype->super->hash;
        if (datatype->name != jl_tuple_typename || datatype->flags & TYPE_IS_CONCRETE)
            return datatype->hash;
    } else if (!is_union(type) && !is_unionall(type)) {
        return type_hash(type);
    }
    return hash_mix(BOTTOM_HASH, name_bits(type));
}

static bool identical(jl_value_t *a, jl_value_t *b, const scope_t *scope)
{
    if (a == b && (!scope || !a))
        return true;
    if (!a || !b || type_of(a) != type_of(b))
        return false;
    if (is_datatype(a)) {
        const jl_datatype_t *x = as_datatype(a), *y = as_datatype(b);
        if (!(x->flags & y->flags & TYPE_HAS_FREE_VARS))
            return a == b;
        if (x->name != y->name || x->parameters->length != y->parameters->length)
            return false;
        enter_parameters(x);
        for (size_t i = 0; i < x->parameters->length; i++) {
            if (!identical(type_parameter(x, i), type_parameter(y, i), scope))
                return false;
        }
        return true;
    }
    type_spend(1 + type_of(a)->size / 8);
    if (is_typevar(a)) {
        for (; scope && scope->var != as_typevar(a) && scope->twin != as_typevar(b);
             scope = scope->outer)
            type_spend(1);
        return scope ? scope->var == as_typevar(a) && scope->twin == as_typevar(b) : a == b;
    }
    if (is_unionall(a)) {
        const typevar_t *x = as_unionall(a)->var, *y = as_unionall(b)->var;
        return x->name == y->name && identical(x->lb, y->lb, scope) &&
               identical(x->ub, y->ub, scope) &&
               identical(as_unionall(a)->body, as_unionall(b)->body, &(scope_t){x, y, scope});
    }
    if (is_union(a))
        return identical(as_union(a)->a, as_union(b)->a, scope) &&
               identical(as_union(a)->b, as_union(b)->b, scope);
    if (is_vararg(a)) {
        const vararg_t *x = (const vararg_t *)a, *y = (const vararg_t *)b;
        return identical(x->T, y->T, scope) && identical(x->N, y->N, scope);
    }
    return a == b || jl_egal(a, b);
}

bool type_identical(jl_value_t *a, jl_value_t *b)
{
    return identical(a, b, NULL);
}

bool parameters_equal(jl_value_t *a, jl_value_t *b)
{
    if (a == b)
        return true;
    return is_type(a) && is_type(b) ? type_equal(a, b) : type_identical(a, b);
}

jl_value_t *type_for_dispatch(jl_value_t *value)
{
    if (is_type(value) && is_closed(value))
        return VALUE(type_singleton(value));
    return VALUE(type_of(value));
}
