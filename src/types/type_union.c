// Unions in normal form.
//
// Invariant: a Union is a chain through `b` of two or more members, none of them a union, a
// duplicate or (among those without free variables) a subtype of another, in a fixed order.
#include "object/module.h"
#include "types/types_internal.h"

enum { MANY_MEMBERS = 16 };

static int compare_names(const jl_sym_t *a, const jl_sym_t *b)
{
    return a == b ? 0 : strcmp(a->name, b->name);
}

// Orders two parameters or members by their names, then by their parameters.
static int compare_spelling(jl_value_t *a, jl_value_t *b)
{
    if (is_unionall(a) != is_unionall(b))
        return is_unionall(a) - is_unionall(b);
    a = type_unwrap(a);
    b = type_unwrap(b);
    if (a == b)
        return 0;
    if (is_int(a) && is_int(b))
        return (unbox_int64(a) > unbox_int64(b)) - (unbox_int64(a) < unbox_int64(b));
    if (is_symbol(a) && is_symbol(b))
        return compare_names((jl_sym_t *)a, (jl_sym_t *)b);
    if (is_union(a) && is_union(b)) {
        int order = compare_spelling(as_union(a)->a, as_union(b)->a);
        return order ? order : compare_spelling(as_union(a)->b, as_union(b)->b);
    }
    if (!is_datatype(a) || !is_datatype(b))
        return is_datatype(b) - is_datatype(a);
    enter_parameters(a);
    const jl_typename_t *x = as_datatype(a)->name, *y = as_datatype(b)->name;
    int order = x->module && y->module ? compare_names(x->module->name, y->module->name) : 0;
    if (!order)
        order = compare_names(x->name, y->name);
    size_t count = type_parameter_count(a), other_count = type_parameter_count(b);
    if (!order)
        order = (count > other_count) - (count < other_count);
    for (size_t i = 0; i < count && !order; i++)
        order = compare_spelling(type_parameter(a, i), type_parameter(b, i));
    return order;
}

// Singletons come first, then plain bits, other DataTypes, UnionAlls and variables.
static int member_rank(jl_value_t *member)
{
    if (!is_datatype(member))
        return is_unionall(member) ? 3 : 4;
    if (as_datatype(member)->instance)
        return 0;
    return as_datatype(member)->flags & TYPE_IS_BITS ? 1 : 2;
}

static bool comes_before(jl_value_t *a, jl_value_t *b)
{
    type_spend(1);
    int order = member_rank(a) - member_rank(b);
    return (order ? order : compare_spelling(a, b)) < 0;
}

static bool absorbs(jl_value_t *wide, jl_value_t *narrow)
{
    type_spend(1);
    if (wide == narrow || wide == ANY)
        return true;
    if (is_closed(wide) && is_closed(narrow))
        return jl_subtype(narrow, wide);
    return type_identical(wide, narrow);
}

// Adds a type that is no union to the sorted `members`, and returns their new count.
static size_t add_member(jl_value_t **members, size_t count, jl_value_t *added)
{
    for (size_t i = 0; i < count; i++) {
        if (absorbs(members[i], added))
            return count;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!absorbs(added, members[i]))
            members[kept++] = members[i];
    }
    size_t place = kept;
    for (; place > 0 && comes_before(added, members[place - 1]); place--)
        members[place] = members[place - 1];
    members[place] = added;
    return kept + 1;
}

// Such a type neither absorbs another one like it, nor is absorbed by one.
static bool is_leaf(jl_value_t *type)
{
    return is_concrete(type) && !type_has_flags(type, TYPE_IS_KIND) &&
           !type_is_named(type, jl_tuple_typename);
}

// The same as `add_member`, when all the types are leaves.
static size_t add_leaf(jl_value_t **members, size_t count, jl_value_t *added)
{
    size_t place = 0;
    for (size_t end = count; place < end;) {
        size_t middle = (place + end) / 2;
        if (comes_before(added, members[middle]))
            end = middle;
        else
            place = middle + 1;
    }
    for (size_t i = place; i > 0 && !comes_before(members[i - 1], added); i--) {
        if (members[i - 1] == added)
            return count;
    }
    type_spend((count - place) / 32);
    memmove(members + place + 1, members + place, (count - place) * sizeof *members);
    members[place] = added;
    return count + 1;
}

jl_value_t *type_union(jl_value_t *const *types, size_t type_count)
{
    size_t most = 0;
    for (size_t i = 0; i < type_count; i++) {
        if (!is_type_or_typevar(types[i]))
            jl_type_error("Union", jl_type_type, types[i]);
        most += type_union_count(types[i]);
    }
    type_spend(most);
    SCRATCH_VALUES(members, most);
    size_t count = 0;
    bool all_leaves = true;
    for (size_t i = 0; i < type_count; i++) {
        jl_value_t *rest = types[i] == BOTTOM ? NULL : types[i];
        for (; rest; rest = is_union(rest) ? as_union(rest)->b : NULL) {
            jl_value_t *member = is_union(rest) ? as_union(rest)->a : rest;
            all_leaves = all_leaves && is_leaf(member);
            count = (all_leaves && count >= MANY_MEMBERS ? add_leaf : add_member)(members, count,
                                                                                  member);
        }
    }
    jl_value_t *result = count ? members[--count] : BOTTOM;
    while (count > 0) {
        union_t *link = gc_allocate(jl_current_task, jl_uniontype_type, sizeof *link);
        *link = (union_t){members[--count], result};
        result = VALUE(link);
    }
    return result;
}

jl_value_t *type_union2(jl_value_t *a, jl_value_t *b)
{
    if ((a == b || b == BOTTOM) && is_type_or_typevar(a))
        return a;
    if (a == BOTTOM && is_type_or_typevar(b))
        return b;
    return type_union((jl_value_t *[]){a, b}, 2);
}
