// The closest common supertype that needs no union.
#include "types/types_internal.h"

// A part of `whole`, closed over the variables that it mentions.
static jl_value_t *part_of(jl_value_t *part, jl_value_t *whole)
{
    if (!is_unionall(whole) || !is_type_or_typevar(part) || is_closed(part))
        return part;
    const unionall_t *outer = as_unionall(whole);
    part = part_of(part, outer->body);
    // Without the parameter that fixed it, the variable would range over concrete types alone.
    if (type_is_diagonal(part, outer->var) && type_has_invariant_var(outer->body, outer->var))
        return type_substitute_one(part, outer->var, outer->var->ub);
    return unionall_wrap(outer->var, part);
}

// The join of the elements of a tuple from `first` on.
static jl_value_t *join_tail(const tuple_shape_t *shape, size_t first, jl_value_t *whole)
{
    jl_value_t *tail = shape->rest ? part_of(shape->rest, whole) : BOTTOM;
    for (size_t i = first; i < shape->count; i++)
        tail = type_join(tail, part_of(shape->items[i], whole));
    return tail;
}

static jl_value_t *join_tuples(jl_value_t *a, jl_value_t *b)
{
    tuple_shape_t x = tuple_shape(type_unwrap(a)), y = tuple_shape(type_unwrap(b));
    size_t shared = x.count < y.count ? x.count : y.count;
    SCRATCH_VALUES(elements, shared + 1);
    for (size_t i = 0; i < shared; i++)
        elements[i] = type_join(part_of(x.items[i], a), part_of(y.items[i], b));
    elements[shared] =
        vararg_new(type_join(join_tail(&x, shared, a), join_tail(&y, shared, b)), NULL);
    return type_tuple(elements, shared + 1);
}

// Keeps the parameters from `index` on in which `x` and `y` agree, and leaves the others open.
static jl_value_t *join_parameters(jl_value_t *family, const jl_datatype_t *x,
                                   const jl_datatype_t *y, size_t index)
{
    if (index == x->parameters->length || !is_unionall(family))
        return family;
    const unionall_t *outer = as_unionall(family);
    jl_value_t *a = type_parameter(x, index), *b = type_parameter(y, index);
    if (is_closed(a) && is_closed(b) && parameters_equal(a, b))
        return join_parameters(type_substitute_one(outer->body, outer->var, a), x, y, index + 1);
    return unionall_wrap(outer->var, join_parameters(outer->body, x, y, index + 1));
}

jl_value_t *type_join(jl_value_t *a, jl_value_t *b)
{
    check_stack(jl_current_task);
    if (is_typevar(a) || is_typevar(b))
        return type_join(is_typevar(a) ? as_typevar(a)->ub : a,
                         is_typevar(b) ? as_typevar(b)->ub : b);
    if (a == b || !is_type(a) || !is_type(b))
        return parameters_equal(a, b) ? a : ANY;
    if (jl_subtype(a, b))
        return b;
    if (jl_subtype(b, a))
        return a;
    jl_value_t *x = type_unwrap(a), *y = type_unwrap(b);
    if (is_union(x))
        return type_join(type_join(part_of(as_union(x)->a, a), part_of(as_union(x)->b, a)), b);
    if (is_union(y))
        return type_join(b, a);
    if (!is_datatype(x) || !is_datatype(y))
        return ANY;
    if (type_is_named(x, jl_tuple_typename) && type_is_named(y, jl_tuple_typename))
        return join_tuples(a, b);
    jl_datatype_t *common = as_datatype(x);
    while (!type_ancestor(as_datatype(y), common->name))
        common = common->super;
    return join_parameters(common->name->wrapper, common,
                           type_ancestor(as_datatype(y), common->name), 0);
}
