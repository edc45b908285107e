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

static bool is_open_datatype(jl_value_t *type)
{
    return type_has_flags(type, TYPE_HAS_FREE_VARS);
}

// A quick test that nearly every type fails.
static bool may_be_roundabout(jl_value_t *type, bool covariant)
{
    for (; is_unionall(type); type = as_unionall(type)->body) {
        if (as_unionall(type)->var->lb == as_unionall(type)->var->ub)
            return true;
    }
    if (is_typevar(type))
        return covariant && is_concrete(as_typevar(type)->ub);
    if (is_vararg(type))
        return ((vararg_t *)type)->T && may_be_roundabout(((vararg_t *)type)->T, covariant);
    if (is_union(type)) {
        for (jl_value_t *rest = type; rest; rest = later_members(rest)) {
            jl_value_t *a = first_member(rest);
            if (may_be_roundabout(a, covariant))
                return true;
            for (jl_value_t *other = later_members(rest); other; other = later_members(other)) {
                if (may_cover(a, first_member(other)) || may_cover(first_member(other), a))
                    return true;
            }
        }
        return false;
    }
    if (!is_open_datatype(type))
        return false;
    enter_parameters(type);
    covariant &= as_datatype(type)->name == jl_tuple_typename;
    for (size_t i = 0; i < type_parameter_count(type); i++) {
        if (may_be_roundabout(type_parameter(type, i), covariant))
            return true;
    }
    return false;
}

// Where a part stands, and so what may be done with it.
typedef enum {
    PLACE_INVARIANT, // Only what holds for each value of the variables.
    PLACE_COVARIANT, // A variable also gives way to a concrete bound...
    PLACE_WIDENED,   // ...and in a union, to any bound.
} place_t;

static jl_value_t *simplify(jl_value_t *type, place_t place);

static jl_value_t *simplify_union(jl_value_t *type, place_t place)
{
    size_t count = type_union_count(type);
    SCRATCH_VALUES(members, count);
    jl_value_t *rest = type;
    bool changed = false;
    for (size_t i = 0; i < count; i++, rest = later_members(rest)) {
        jl_value_t *member = first_member(rest);
        bool widen = place == PLACE_WIDENED && is_typevar(member);
        members[i] = simplify(widen ? as_typevar(member)->ub : member, place);
        changed |= members[i] != member;
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count && members[i] != BOTTOM; j++) {
            type_spend(1);
            if (i != j && jl_subtype(members[i], members[j])) {
                members[i] = BOTTOM;
                changed = true;
            }
        }
    }
    return changed ? type_union(members, count) : type;
}

static jl_value_t *simplify_unionall(const unionall_t *type, place_t place)
{
    typevar_t *var = type->var;
    if (var->lb == var->ub)
        return simplify(type_substitute_one(type->body, var, var->ub), place);
    jl_value_t *body = simplify(type->body, place);
    if (!is_union(body))
        return body == type->body ? VALUE(type) : unionall_wrap(var, body);
    size_t count = type_union_count(body);
    SCRATCH_VALUES(members, count);
    for (size_t i = 0; i < count; i++, body = later_members(body))
        members[i] = unionall_wrap(var, first_member(body));
    return type_union(members, count);
}

static jl_value_t *simplify_datatype(jl_datatype_t *type, place_t place)
{
    enter_parameters(type);
    size_t count = type->parameters->length;
    SCRATCH_VALUES(parameters, count);
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        parameters[i] = simplify(type_parameter(type, i),
                                 type->name == jl_tuple_typename ? place : PLACE_INVARIANT);
        changed |= parameters[i] != type_parameter(type, i);
    }
    return changed ? datatype_apply(type->name, parameters, count) : VALUE(type);
}

// A type that is likely to equal `type`.
static jl_value_t *simplify(jl_value_t *type, place_t place)
{
    check_stack(jl_current_task);
    if (is_unionall(type))
        return simplify_unionall(as_unionall(type), place);
    if (is_union(type))
        return simplify_union(type, place);
    if (is_typevar(type) && place != PLACE_INVARIANT && is_concrete(as_typevar(type)->ub))
        return as_typevar(type)->ub;
    if (is_vararg(type) && ((vararg_t *)type)->T) {
        const vararg_t *vararg = (const vararg_t *)type;
        jl_value_t *element = simplify(vararg->T, place);
        return element == vararg->T ? type : vararg_new(element, vararg->N);
    }
    return is_open_datatype(type) ? simplify_datatype(as_datatype(type), place) : type;
}

// Once a member is plain, it may overlap with the others.
static jl_value_t *plain_union(jl_value_t *type)
{
    jl_value_t *rest = type;
    while (rest && type_plain_spelling(first_member(rest)) == first_member(rest))
        rest = later_members(rest);
    if (!rest)
        return type;
    jl_value_t *plain = BOTTOM;
    for (rest = type; rest; rest = later_members(rest))
        plain = type_union2(plain, type_plain_spelling(first_member(rest)));
    return plain;
}

jl_value_t *type_plain_spelling(jl_value_t *type)
{
    if (is_union(type))
        return plain_union(type);
    if (!is_unionall(type) || !may_be_roundabout(type, true) || !is_closed(type))
        return type;
    jl_value_t *plain = simplify(type, PLACE_WIDENED);
    if (type_equal(plain, type))
        return plain;
    plain = simplify(type, PLACE_COVARIANT);
    return type_equal(plain, type) ? plain : type;
}
