// Boiling a signature down to a filter.
//
// Invariant: the filters of two signatures overlap if they share a call, other than one that is
// shared only because `Union{}` is in every `Type{<:T}`.
#include "dispatch/dispatch_internal.h"

// An argument that is itself a type is filed under the names of that type, with other bits.
enum { ANY_BIT = 1, TYPE_BIT = 2, SPECIAL_BITS = 2 };

static uint64_t name_bit(const jl_typename_t *name, bool is_type)
{
    uint32_t hash = (uint32_t)(is_type ? name->hash >> 32 : name->hash);
    return 1ull << (SPECIAL_BITS + ((uint64_t)hash * (64 - SPECIAL_BITS) >> 32));
}

static void add_names(name_filter_t *filter, jl_value_t *type, bool is_type)
{
    uint64_t top = is_type ? TYPE_BIT : ANY_BIT;
    type = type_unwrap(type);
    filter->ancestors |= top | ANY_BIT;
    if (is_typevar(type)) {
        add_names(filter, ((typevar_t *)type)->ub, is_type);
    } else if (is_union(type)) {
        add_names(filter, ((union_t *)type)->a, is_type);
        add_names(filter, ((union_t *)type)->b, is_type);
    } else if (!is_datatype(type) || type == VALUE(jl_any_type)) {
        filter->names |= top;
    } else if (type_has_flags(type, TYPE_IS_KIND) || type_is_named(type, jl_type_typename)) {
        bool is_known = !is_type && type_is_named(type, jl_type_typename);
        add_names(filter, is_known ? type_parameter(type, 0) : VALUE(jl_any_type), true);
    } else {
        const jl_datatype_t *ancestor = (jl_datatype_t *)type;
        filter->names |= name_bit(ancestor->name, is_type);
        for (; ancestor != jl_any_type; ancestor = ancestor->super)
            filter->ancestors |= name_bit(ancestor->name, is_type);
    }
}

static uint16_t leaf_hash(jl_value_t *type)
{
    if (!is_datatype(type))
        return 0;
    const jl_datatype_t *leaf = (const jl_datatype_t *)type;
    bool is_leaf = leaf->name == jl_type_typename
                       ? !(leaf->flags & TYPE_HAS_FREE_VARS)
                       : (leaf->flags & (TYPE_IS_CONCRETE | TYPE_IS_KIND)) == TYPE_IS_CONCRETE;
    return is_leaf ? (uint16_t)(leaf->hash >> 48 | 1) : 0;
}

filter_t filter_of(jl_value_t *signature)
{
    jl_value_t *body = type_unwrap(signature);
    tuple_shape_t shape =
        tuple_shape(type_is_named(body, jl_tuple_typename) ? body : VALUE(jl_anytuple_type));
    uint32_t count = (uint32_t)shape.count;
    filter_t filter = {.fewest = count, .most = shape.rest ? UINT32_MAX : count};
    for (size_t i = 0; i <= FILTERED_ARGUMENTS && i < shape.count; i++)
        filter.leaves[i] = leaf_hash(shape.items[i]);
    for (size_t i = 0; i < FILTERED_ARGUMENTS; i++)
        add_names(&filter.arguments[i],
                  i + 1 < shape.count ? shape.items[i + 1] : VALUE(jl_any_type), false);
    return filter;
}
