// The plain spelling of a UnionAll.
//
// A union keeps members with free variables as they were written, so `Union{T, Bool} where T<:Real`
// is a spelling of `Real` that names other types. Equal types must hash alike, so they are hashed
// by what is left when such members and variables are taken out.
#include "types/types_internal.h"

// Whether their names allow `wide` to cover `narrow`, so that a name could be dropped.
static bool may_cover(jl_value_t *wide, jl_value_t *narrow)
{
    type_spend(1);
    wide = type_unwrap(wide);
    narrow = type_unwrap(narrow);
    if (!is_datatype(wide) || !is_datatype(narrow))
        return true;
    const jl_typename_t *name = as_datatype(wide)->name;
    if (name == as_datatype(narrow)->name)
        return name == jl_tuple_typename;
    return type_ancestor(as_datatype(narrow), name) ||
           (type_has_flags(wide, TYPE_IS_KIND) && type_is_named(narrow, jl_type_typename));
}

static jl_value_t *first_member(jl_value_t *type)
{
    return is_union(type) ? as_union(type)->a : type;
}

static jl_value_t *later_members(jl_value_t *type)
{
    return is_union(type) ? as_union(type)->b : NULL;
}

// A quick test that nearly every type fails.
static bool may_be_roundabout(jl_value_t *type)
{
    for (; is_unionall(type); type = as_unionall(type)->body) {
        if (as_unionall(type)->var->lb == as_unionall(type)->var->ub)
            return true;
    }
    if (is_typevar(type))
        return is_concrete(as_typevar(type)->ub);
    if (is_union(type)) {
        for (jl_value_t *rest = type; rest; rest = later_members(rest)) {
            jl_value_t *a = first_member(rest);
            if (may_be_roundabout(a))
                return true;
            for (jl_value_t *other = later_members(rest); other; other = later_members(other)) {
                if (may_cover(a, first_member(other)) || may_cover(first_member(other), a))
                    return true;
            }
        }
        return false;
    }
    if (!type_is_named(type, jl_tuple_typename) || is_closed(type))
        return false;
    enter_parameters(type);
    tuple_shape_t shape = tuple_shape(type);
    for (size_t i = 0; i < shape.count; i++) {
        if (may_be_roundabout(shape.items[i]))
            return true;
    }
    return shape.rest && may_be_roundabout(shape.rest);
}

static jl_value_t *simplify(jl_value_t *type, bool widen);

static jl_value_t *simplify_union(jl_value_t *type, bool widen)
{
    size_t count = type_union_count(type);
    SCRATCH_VALUES(members, count);
    for (size_t i = 0; type; type = later_members(type)) {
        jl_value_t *member = first_member(type);
        members[i++] =
            simplify(widen && is_typevar(member) ? as_typevar(member)->ub : member, widen);
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count && members[i] != BOTTOM; j++) {
            type_spend(1);
            if (i != j && jl_subtype(members[i], members[j]))
                members[i] = BOTTOM;
        }
    }
    return type_union(members, count);
}

static jl_value_t *simplify_unionall(const unionall_t *type, bool widen)
{
    typevar_t *var = type->var;
    if (var->lb == var->ub)
        return simplify(type_substitute_one(type->body, var, var->ub), widen);
    jl_value_t *body = simplify(type->body, widen);
    size_t count = type_union_count(body);
    SCRATCH_VALUES(members, count);
    for (size_t i = 0; body; body = later_members(body))
        members[i++] = unionall_wrap(var, first_member(body));
    return type_union(members, count);
}

// A type that is likely to equal `type`. With `widen`, a variable in a union gives
// way to its bound.
static jl_value_t *simplify(jl_value_t *type, bool widen)
{
    check_stack(jl_current_task);
    if (is_unionall(type))
        return simplify_unionall(as_unionall(type), widen);
    if (is_union(type))
        return simplify_union(type, widen);
    if (is_typevar(type))
        return is_concrete(as_typevar(type)->ub) ? as_typevar(type)->ub : type;
    if (is_vararg(type) && ((vararg_t *)type)->T)
        return vararg_new(simplify(((vararg_t *)type)->T, widen), ((vararg_t *)type)->N);
    if (!type_is_named(type, jl_tuple_typename) || is_closed(type))
        return type;
    enter_parameters(type);
    size_t count = type_parameter_count(type);
    SCRATCH_VALUES(elements, count);
    for (size_t i = 0; i < count; i++)
        elements[i] = simplify(type_parameter(type, i), widen);
    return type_tuple(elements, count);
}

jl_value_t *type_plain_spelling(jl_value_t *type)
{
    if (!is_unionall(type) || !may_be_roundabout(type) || !is_closed(type))
        return type;
    jl_value_t *plain = simplify(type, true);
    if (type_equal(plain, type))
        return plain;
    plain = simplify(type, false);
    return type_equal(plain, type) ? plain : type;
}
