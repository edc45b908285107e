// Which of two method signatures is more specific.
//
// A strict subtype always is. Otherwise the two are compared part by part, and one must be ahead
// somewhere and behind nowhere. The order matters only for signatures that share a call, and is
// not transitive.
#include "types/types_internal.h"

// Verdicts on parts combine with `|`.
typedef enum { TIED = 0, FIRST_AHEAD = 1, SECOND_AHEAD = 2, UNORDERED = 3 } order_t;

// A type's body, with the whole type that binds its variables.
typedef struct {
    jl_value_t *body, *whole;
} side_t;

static order_t compare(jl_value_t *a, jl_value_t *b);

static order_t flip(order_t order)
{
    return (order_t)((order & FIRST_AHEAD) << 1 | (order & SECOND_AHEAD) >> 1);
}

static jl_value_t *close_part(jl_value_t *part, const side_t *side)
{
    return is_type_or_typevar(part) ? type_rewrap(part, side->whole) : part;
}

static unsigned count_mentions(jl_value_t *type, const jl_value_t *var)
{
    if (type == var)
        return 1;
    if (is_unionall(type))
        return count_mentions(as_unionall(type)->var->ub, var) +
               count_mentions(as_unionall(type)->body, var);
    if (is_union(type))
        return count_mentions(as_union(type)->a, var) + count_mentions(as_union(type)->b, var);
    if (is_vararg(type))
        return ((vararg_t *)type)->T ? count_mentions(((vararg_t *)type)->T, var) : 0;
    unsigned count = 0;
    if (type_has_flags(type, TYPE_HAS_FREE_VARS)) {
        for (size_t i = 0; i < type_parameter_count(type); i++)
            count += count_mentions(type_parameter(type, i), var);
    }
    return count;
}

// Whether `part` is a variable that must agree with some other place in its type.
static bool is_tied_variable(jl_value_t *part, const side_t *side)
{
    return is_typevar(part) && count_mentions(side->body, part) > 1;
}

// Whether `a` is `Type{T}` for a tied `T<:Box`, and `b` is `Type{Box{S}}` for any `S`.
static bool is_tied_type(jl_value_t *a, const side_t *first, jl_value_t *b, const side_t *second)
{
    if (!type_is_named(a, jl_type_typename) || !type_is_named(b, jl_type_typename))
        return false;
    jl_value_t *variable = type_parameter(a, 0), *given = type_parameter(b, 0);
    return is_tied_variable(variable, first) && is_type(given) && !is_closed(given) &&
           type_equal(close_part(variable, first), close_part(given, second));
}

static order_t compare_elements(jl_value_t *a, const side_t *first, jl_value_t *b,
                                const side_t *second)
{
    if (is_tied_type(a, first, b, second))
        return FIRST_AHEAD;
    if (is_tied_type(b, second, a, first))
        return SECOND_AHEAD;
    if (b == ANY && is_tied_variable(a, first))
        return FIRST_AHEAD;
    if (a == ANY && is_tied_variable(b, second))
        return SECOND_AHEAD;
    return compare(close_part(a, first), close_part(b, second));
}

static bool is_bottom_type(jl_value_t *type)
{
    return type == VALUE(jl_typeofbottom_type) || type == VALUE(jl_typeofbottom_type->super);
}

// Gives `side` the length `count` if its Vararg has a variable length that is used elsewhere.
static bool fix_length(side_t *side, size_t count)
{
    tuple_shape_t shape = tuple_shape(side->body);
    if (!shape.length || count <= shape.count || count_mentions(side->body, shape.length) == 0)
        return false;
    jl_value_t *body = type_substitute_one(side->body, as_typevar(shape.length),
                                           box_int64((int64_t)(count - shape.count)));
    if (!is_datatype(body))
        return false;
    side->body = body;
    return true;
}

static order_t compare_tuples(side_t first, side_t second)
{
    tuple_shape_t a = tuple_shape(first.body), b = tuple_shape(second.body);
    if ((!b.rest && fix_length(&first, b.count)) || (!a.rest && fix_length(&second, a.count)))
        return compare_tuples(first, second);
    // `Type{Union{}}` is in every `Type{<:T}`; a method for it is there to settle their overlap.
    for (size_t i = 0; i < a.count && i < b.count; i++) {
        if (is_bottom_type(a.items[i]) != is_bottom_type(b.items[i]))
            return is_bottom_type(a.items[i]) ? FIRST_AHEAD : SECOND_AHEAD;
    }
    order_t order = TIED;
    for (size_t i = 0; (i < a.count || i < b.count) && order != UNORDERED; i++) {
        jl_value_t *x = tuple_shape_element(&a, i), *y = tuple_shape_element(&b, i);
        if (!x || !y)
            break;
        order |= compare_elements(x, &first, y, &second);
    }
    if (a.rest && b.rest) {
        order_t rests = compare_elements(a.rest, &first, b.rest, &second);
        order |= rests == UNORDERED && order != TIED ? TIED : rests;
    }
    if (order != TIED)
        return order;
    if (!a.rest != !b.rest)
        return a.rest ? SECOND_AHEAD : FIRST_AHEAD;
    if (a.count != b.count)
        return a.count > b.count ? FIRST_AHEAD : SECOND_AHEAD;
    // Last, a variable that ties whole elements together is ahead of those that tie parameters.
    for (size_t i = 0; i < a.count; i++) {
        bool is_tied = is_tied_variable(a.items[i], &first);
        if (is_tied != is_tied_variable(b.items[i], &second))
            order |= is_tied ? FIRST_AHEAD : SECOND_AHEAD;
    }
    return order;
}

// Compares a parameter that is given with one that is a variable.
static order_t compare_given(jl_value_t *given, const side_t *first, typevar_t *var,
                             const side_t *second)
{
    if (!is_type(given))
        return FIRST_AHEAD;
    order_t order = compare(close_part(given, first), close_part(VALUE(var), second));
    if (order != TIED)
        return order;
    return var->lb != BOTTOM && !is_closed(given) ? UNORDERED : FIRST_AHEAD;
}

static order_t compare_parameter(jl_value_t *a, const side_t *first, jl_value_t *b,
                                 const side_t *second)
{
    if (!is_typevar(a) && !is_typevar(b))
        return compare(close_part(a, first), close_part(b, second));
    if (!is_typevar(a))
        return compare_given(a, first, as_typevar(b), second);
    if (!is_typevar(b))
        return flip(compare_given(b, second, as_typevar(a), first));
    order_t order = compare(close_part(a, first), close_part(b, second));
    if (order == TIED)
        order = flip(
            compare(close_part(as_typevar(a)->lb, first), close_part(as_typevar(b)->lb, second)));
    if (order != TIED || is_tied_variable(a, first) == is_tied_variable(b, second))
        return order;
    return is_tied_variable(a, first) ? FIRST_AHEAD : SECOND_AHEAD;
}

// A plain value, such as a number of dimensions, has two votes. So has a type that is built from
// another parameter, against a variable.
static int votes_of(jl_value_t *ahead, const side_t *side, jl_value_t *behind)
{
    if (!is_type_or_typevar(ahead))
        return 2;
    for (size_t i = 0; is_type(ahead) && is_typevar(behind) && i < type_parameter_count(side->body);
         i++) {
        jl_value_t *other = type_parameter(side->body, i);
        if (is_typevar(other) && count_mentions(ahead, other) > 0)
            return 2;
    }
    return 1;
}

// Parameters vote.
static order_t compare_parameters(const side_t *first, const side_t *second)
{
    int lead = 0;
    bool all_tied = true;
    for (size_t i = 0; i < type_parameter_count(first->body); i++) {
        jl_value_t *a = type_parameter(first->body, i), *b = type_parameter(second->body, i);
        order_t order = compare_parameter(a, first, b, second);
        all_tied &= order == TIED;
        if (order == FIRST_AHEAD)
            lead += votes_of(a, first, b);
        else if (order == SECOND_AHEAD)
            lead -= votes_of(b, second, a);
    }
    return lead > 0 ? FIRST_AHEAD : lead < 0 ? SECOND_AHEAD : all_tied ? TIED : UNORDERED;
}

// A union is ahead if one of its members is.
static order_t compare_unions(const side_t *first, const side_t *second)
{
    order_t order = TIED;
    size_t first_count = type_union_count(first->body);
    size_t second_count = type_union_count(second->body);
    for (size_t i = 0; i < first_count; i++) {
        jl_value_t *a = close_part(type_union_member(first->body, i), first);
        for (size_t j = 0; j < second_count; j++) {
            order_t members = compare(a, close_part(type_union_member(second->body, j), second));
            order |= members == UNORDERED ? TIED : members;
        }
    }
    if (order == UNORDERED && (first_count == 1 || second_count == 1))
        return first_count == 1 ? SECOND_AHEAD : FIRST_AHEAD;
    return order == TIED ? UNORDERED : order;
}

// `Type{T}` is ahead of a kind if it says anything about what `T` is beneath.
static order_t compare_with_kind(const side_t *type)
{
    return close_part(type_parameter(type->body, 0), type) == ANY ? SECOND_AHEAD : FIRST_AHEAD;
}

static order_t compare_datatypes(const side_t *first, const side_t *second)
{
    jl_datatype_t *a = as_datatype(first->body), *b = as_datatype(second->body);
    if (a->name == b->name)
        return a->name == jl_tuple_typename ? compare_tuples(*first, *second)
                                            : compare_parameters(first, second);
    if (a->name == jl_type_typename && b->flags & TYPE_IS_KIND)
        return compare_with_kind(first);
    if (b->name == jl_type_typename && a->flags & TYPE_IS_KIND)
        return flip(compare_with_kind(second));
    if (type_ancestor(a, b->name))
        return FIRST_AHEAD;
    return type_ancestor(b, a->name) ? SECOND_AHEAD : UNORDERED;
}

static order_t compare(jl_value_t *a, jl_value_t *b)
{
    if (a == b)
        return TIED;
    if (!is_type(a) || !is_type(b))
        return type_identical(a, b) ? TIED : UNORDERED;
    check_stack(jl_current_task);
    bool below = jl_subtype(a, b), above = jl_subtype(b, a);
    if (below || above)
        return below == above ? TIED : below ? FIRST_AHEAD : SECOND_AHEAD;
    side_t first = {type_unwrap(a), a}, second = {type_unwrap(b), b};
    if (is_union(first.body) || is_union(second.body))
        return compare_unions(&first, &second);
    if (is_datatype(first.body) && is_datatype(second.body))
        return compare_datatypes(&first, &second);
    return UNORDERED;
}

int type_compare_specificity(jl_value_t *a, jl_value_t *b)
{
    order_t order = compare(a, b);
    return (order == FIRST_AHEAD) - (order == SECOND_AHEAD);
}

bool type_more_specific(jl_value_t *a, jl_value_t *b)
{
    return compare(a, b) == FIRST_AHEAD;
}
