// Intersection of types, by unification.
//
// Invariant: the result holds every value that is in both types. It may hold more: where a
// constraint on a variable cannot be stated, it is dropped.
#include "types/types_internal.h"

// A variable of either side, and what is known of it so far.
typedef struct {
    typevar_t *var;
    jl_value_t *lb, *ub;
    jl_value_t *exact; // Or NULL.
    bool diagonal, invariant;
} unknown_t;

typedef struct {
    arena_t *arena;
    VECTOR(unknown_t) unknowns; // They move as it grows.
    uint32_t bounds_entered;    // How many variables' bounds it is inside.
} unifier_t;

// Bounds that lead back to their own variable are followed only so far.
enum { BOUND_NESTING_LIMIT = 8 };

static jl_value_t *meet(unifier_t *unifier, jl_value_t *x, jl_value_t *y);
static bool unify(unifier_t *unifier, jl_value_t *x, jl_value_t *y);

static unknown_t *find_unknown(const unifier_t *unifier, jl_value_t *type)
{
    for (uint32_t i = is_typevar(type) ? unifier->unknowns.count : 0; i-- > 0;) {
        if (VALUE(unifier->unknowns.items[i].var) == type)
            return &unifier->unknowns.items[i];
    }
    return NULL;
}

static jl_value_t *resolve(const unifier_t *unifier, jl_value_t *type)
{
    const unknown_t *unknown;
    while ((unknown = find_unknown(unifier, type)) && unknown->exact)
        type = unknown->exact;
    return type;
}

// Substitutes for every unknown whose value is known. No value leads back to its own unknown.
static jl_value_t *substitute_known(const unifier_t *unifier, jl_value_t *type)
{
    for (uint32_t i = 0; i < unifier->unknowns.count && !is_closed(type); i++) {
        const unknown_t *unknown = &unifier->unknowns.items[i];
        if (unknown->exact && type_has_var(type, unknown->var))
            type =
                type_substitute_one(type, unknown->var, substitute_known(unifier, unknown->exact));
    }
    return type;
}

static jl_value_t *open_unionall(unifier_t *unifier, jl_value_t *type)
{
    unionall_t outer = *as_unionall(type);
    if (find_unknown(unifier, VALUE(outer.var)))
        outer = unionall_refresh(&outer);
    typevar_t *var = outer.var;
    // A value that meets the variable only once need not be of its lower bound.
    bool diagonal = type_is_diagonal(outer.body, var) &&
                    (var->lb == BOTTOM ||
                     (is_concrete(var->lb) && type_least_covariant_count(outer.body, var) > 1));
    VECTOR_PUSH(unifier->arena, &unifier->unknowns,
                (unknown_t){var, var->lb, var->ub, NULL, diagonal,
                            type_has_invariant_var(outer.body, var)});
    return outer.body;
}

// Closing: turning the unknowns from position `first` on into `where` clauses.

// Whether the bounds of another unknown that `type` still needs mention unknown `index`.
static bool is_needed_by_bound(const unifier_t *unifier, uint32_t first, uint32_t index,
                               jl_value_t *type)
{
    typevar_t *var = unifier->unknowns.items[index].var;
    for (uint32_t i = first; i < unifier->unknowns.count; i++) {
        const unknown_t *other = &unifier->unknowns.items[i];
        if (i != index && !other->exact && type_has_var(type, other->var) &&
            (type_has_var(substitute_known(unifier, other->lb), var) ||
             type_has_var(substitute_known(unifier, other->ub), var)))
            return true;
    }
    return false;
}

static jl_value_t *close_one(const unifier_t *unifier, const unknown_t *unknown, jl_value_t *type,
                             bool keep_bounds)
{
    typevar_t *var = unknown->var;
    jl_value_t *lb = keep_bounds ? substitute_known(unifier, unknown->lb) : BOTTOM;
    jl_value_t *ub = keep_bounds ? substitute_known(unifier, unknown->ub) : ANY;
    if (!is_type_or_typevar(lb) || type_has_var(lb, var))
        lb = BOTTOM;
    if (!is_type_or_typevar(ub) || type_has_var(ub, var))
        ub = ANY;
    bool covariant = !type_has_invariant_var(type, var);
    if ((covariant && (!unknown->diagonal || type_covariant_count(type, var) < 2)) ||
        (lb == ub && ub != ANY))
        return type_substitute_one(type, var, ub);
    if (lb == var->lb && ub == var->ub)
        return unionall_wrap(var, type);
    typevar_t *narrowed = typevar_new(var->name, lb, ub);
    return unionall_wrap(narrowed, type_substitute_one(type, var, VALUE(narrowed)));
}

static jl_value_t *close_unknowns(const unifier_t *unifier, uint32_t first, jl_value_t *type)
{
    type = substitute_known(unifier, type);
    // Bounds may form a cycle. Past this many steps they are dropped, which ends it.
    for (uint32_t steps = 2 * unifier->unknowns.count; !is_closed(type); steps -= steps > 0) {
        const unknown_t *innermost = NULL;
        for (uint32_t i = unifier->unknowns.count; i-- > first;) {
            if (!type_has_var(type, unifier->unknowns.items[i].var))
                continue;
            innermost = &unifier->unknowns.items[i];
            if (!is_needed_by_bound(unifier, first, i, type))
                break;
        }
        if (!innermost)
            break;
        type = close_one(unifier, innermost, type, steps > 0);
    }
    return type;
}

typedef struct {
    unknown_t *items;
    uint32_t count;
} snapshot_t;

static snapshot_t take_snapshot(unifier_t *unifier)
{
    uint32_t count = unifier->unknowns.count;
    return (snapshot_t){
        arena_copy(unifier->arena, unifier->unknowns.items, count * sizeof(unknown_t)), count};
}

static void restore_snapshot(unifier_t *unifier, snapshot_t snapshot)
{
    unifier->unknowns.count = snapshot.count;
    for (uint32_t i = 0; i < snapshot.count; i++)
        unifier->unknowns.items[i] = snapshot.items[i];
}

// The meet of two parts that a value need not have, so that it must teach nothing.
static jl_value_t *meet_apart(unifier_t *unifier, jl_value_t *x, jl_value_t *y)
{
    snapshot_t before = take_snapshot(unifier);
    jl_value_t *result = close_unknowns(unifier, before.count, meet(unifier, x, y));
    restore_snapshot(unifier, before);
    return result;
}

// Invariant places.

// Whether `low <: high` may hold, learning what follows from it.
static bool may_be_below(unifier_t *unifier, jl_value_t *low, jl_value_t *high)
{
    low = substitute_known(unifier, low);
    high = substitute_known(unifier, high);
    if (low == BOTTOM || high == ANY || low == high)
        return true;
    if (is_closed(low) && is_closed(high))
        return jl_subtype(low, high);
    unknown_t *above = find_unknown(unifier, high);
    if (above && is_closed(low) && is_type(low)) {
        above->lb = type_union2(above->lb, low);
        return !is_closed(above->ub) || jl_subtype(low, above->ub);
    }
    if (is_typevar(low) || is_typevar(high) || is_union(low))
        return true;
    jl_value_t *family = type_unwrap(high);
    if (is_datatype(low) && is_datatype(family) && !type_has_flags(family, TYPE_IS_KIND) &&
        !type_ancestor(as_datatype(low), as_datatype(family)->name))
        return false;
    if (is_closed(low) && !jl_subtype(low, close_unknowns(unifier, 0, high)))
        return false;
    return meet(unifier, low, high) != BOTTOM;
}

static jl_value_t *meet_bounds(unifier_t *unifier, jl_value_t *x, jl_value_t *y)
{
    unifier->bounds_entered++;
    jl_value_t *both = meet_apart(unifier, x, y); // Apart, since `Union{}` is under any bound.
    unifier->bounds_entered--;
    return both;
}

static bool merge_unknowns(unifier_t *unifier, jl_value_t *kept, jl_value_t *dropped)
{
    unknown_t old = *find_unknown(unifier, dropped);
    find_unknown(unifier, dropped)->exact = kept;
    jl_value_t *ub = find_unknown(unifier, kept)->ub;
    if (ub == ANY || old.ub == ANY)
        ub = ub == ANY ? old.ub : ub;
    else if (!is_typevar(ub) && !is_typevar(old.ub) &&
             unifier->bounds_entered < BOUND_NESTING_LIMIT)
        ub = meet_bounds(unifier, ub, old.ub);
    unknown_t *merged = find_unknown(unifier, kept);
    merged->ub = ub;
    merged->lb = type_union2(merged->lb, old.lb);
    merged->diagonal |= old.diagonal;
    merged->invariant |= old.invariant;
    return !is_closed(merged->lb) || !is_closed(ub) || jl_subtype(merged->lb, ub);
}

static bool assign(unifier_t *unifier, jl_value_t *var, jl_value_t *value)
{
    if (find_unknown(unifier, value))
        return merge_unknowns(unifier, var, value);
    jl_value_t *known = substitute_known(unifier, value);
    if (type_has_var(known, as_typevar(var)))
        return !is_datatype(known); // A type cannot be its own parameter.
    unknown_t old = *find_unknown(unifier, var);
    if (old.diagonal && is_type(known) && is_closed(known) && !is_concrete(known) &&
        !type_is_named(known, jl_type_typename))
        return false;
    find_unknown(unifier, var)->exact = value;
    return may_be_below(unifier, old.lb, value) && may_be_below(unifier, value, old.ub);
}

// Makes the variable length of `open`, if it has one, that of a tuple with `count` elements.
static bool fit_length(unifier_t *unifier, const tuple_shape_t *open, size_t count)
{
    if (!open->rest || count < open->count)
        return count == open->count;
    return !open->length || unify(unifier, open->length, box_int64((int64_t)(count - open->count)));
}

static bool unify_tuples(unifier_t *unifier, jl_value_t *x, jl_value_t *y)
{
    tuple_shape_t a = tuple_shape(x), b = tuple_shape(y);
    if (!a.rest ? !fit_length(unifier, &b, a.count) : !b.rest && !fit_length(unifier, &a, b.count))
        return false;
    if (a.length && b.length && a.count == b.count && !unify(unifier, a.length, b.length))
        return false;
    for (size_t i = 0; i < a.count || i < b.count; i++) {
        if (!unify(unifier, tuple_shape_element(&a, i), tuple_shape_element(&b, i)))
            return false;
    }
    return true;
}

static bool unify_parameters(unifier_t *unifier, const jl_datatype_t *x, const jl_datatype_t *y)
{
    for (size_t i = 0; i < x->parameters->length; i++) {
        if (!unify(unifier, type_parameter(x, i), type_parameter(y, i)))
            return false;
    }
    return true;
}

// Whether `part` varies with one of the variables that `whole` binds.
static bool varies_within(jl_value_t *part, jl_value_t *whole)
{
    for (; is_unionall(whole); whole = as_unionall(whole)->body) {
        typevar_t *var = as_unionall(whole)->var;
        if (var->lb != var->ub && type_has_var(part, var))
            return true;
    }
    return false;
}

// Two families of one declared type are equal only if the same parameters are left open.
static bool unify_families(unifier_t *unifier, jl_value_t *x, jl_value_t *y)
{
    const jl_datatype_t *a = as_datatype(type_unwrap(x)), *b = as_datatype(type_unwrap(y));
    if (a->name != b->name)
        return false;
    for (size_t i = 0; i < a->parameters->length; i++) {
        jl_value_t *left = type_parameter(a, i), *right = type_parameter(b, i);
        bool varies = varies_within(left, x);
        if (varies != varies_within(right, y) || (!varies && !unify(unifier, left, right)))
            return false;
    }
    return true;
}

// Whether `x` and `y` may be equal, learning what follows from it.
static bool unify(unifier_t *unifier, jl_value_t *x, jl_value_t *y)
{
    x = resolve(unifier, x);
    y = resolve(unifier, y);
    if (x == y)
        return true;
    check_stack(jl_current_task);
    if (is_closed(x) && is_closed(y))
        return parameters_equal(x, y);
    if (find_unknown(unifier, x))
        return assign(unifier, x, y);
    if (find_unknown(unifier, y))
        return assign(unifier, y, x);
    if (is_datatype(x) && is_datatype(y)) {
        if (as_datatype(x)->name != as_datatype(y)->name)
            return false;
        return as_datatype(x)->name == jl_tuple_typename
                   ? unify_tuples(unifier, x, y)
                   : unify_parameters(unifier, as_datatype(x), as_datatype(y));
    }
    if (is_datatype(type_unwrap(x)) && is_datatype(type_unwrap(y)) &&
        !type_is_named(type_unwrap(x), jl_tuple_typename) && !unify_families(unifier, x, y))
        return false;
    if (!is_closed(x) && !is_closed(y))
        return true;
    // A union or UnionAll with unknowns may equal a closed type in several ways.
    jl_value_t *closed = is_closed(x) ? x : y, *open = closed == x ? y : x;
    jl_value_t *all = close_unknowns(unifier, 0, VALUE(type_singleton(open)));
    return !is_closed(all) || jl_subtype(VALUE(type_singleton(closed)), all);
}

// Covariant places.

static jl_value_t *meet_variable(unifier_t *unifier, jl_value_t *var, jl_value_t *other)
{
    const unknown_t *found = find_unknown(unifier, var), *twin = find_unknown(unifier, other);
    if (!found)
        return meet(unifier, as_typevar(var)->ub, other);
    if (twin && twin->diagonal && found->diagonal)
        return unify(unifier, var, other) ? var : BOTTOM;
    if (twin && !found->diagonal && (twin->diagonal || twin->invariant > found->invariant))
        return meet_variable(unifier, other, var);
    unknown_t unknown = *found;
    if (unifier->bounds_entered >= BOUND_NESTING_LIMIT)
        return other;
    unifier->bounds_entered++;
    jl_value_t *part = meet(unifier, unknown.ub, twin ? twin->ub : other);
    unifier->bounds_entered--;
    if (part == BOTTOM || resolve(unifier, var) != var)
        return part;
    bool is_leaf = is_concrete(part) && !type_has_flags(part, TYPE_IS_KIND);
    if (unknown.diagonal) {
        if (is_leaf)
            return unify(unifier, var, part) ? part : BOTTOM;
        if (!is_type(part) || type_has_flags(part, TYPE_IS_KIND) ||
            type_is_named(type_unwrap(part), jl_type_typename) ||
            type_has_var(substitute_known(unifier, part), unknown.var))
            return part;
        find_unknown(unifier, var)->ub = part;
        return var;
    }
    if (!unknown.invariant)
        return part;
    if (is_leaf)
        return may_be_below(unifier, part, var) ? part : BOTTOM;
    return part == unknown.ub ? var : part;
}

static jl_value_t *meet_union(unifier_t *unifier, jl_value_t *x, jl_value_t *y)
{
    jl_value_t *result = BOTTOM, *sole_member = NULL;
    size_t count = type_union_count(x), viable = 0;
    for (size_t i = 0; i < count; i++) {
        jl_value_t *member = type_union_member(x, i), *part = meet_apart(unifier, member, y);
        if (part == BOTTOM || !is_type_or_typevar(part))
            continue;
        result = type_union2(result, part);
        sole_member = member;
        viable++;
    }
    bool teaches = viable == 1 && !(is_closed(sole_member) && is_closed(y));
    return teaches ? meet(unifier, sole_member, y) : result;
}

// The Vararg that ends the meet of two open tuples, or NULL if nothing can follow their elements.
static jl_value_t *meet_rests(unifier_t *unifier, const tuple_shape_t *a, const tuple_shape_t *b)
{
    jl_value_t *rest = meet_apart(unifier, a->rest, b->rest);
    const tuple_shape_t *longer =
        a->count > b->count || (a->count == b->count && a->length) ? a : b;
    return rest == BOTTOM ? NULL : vararg_new(rest, longer->length);
}

static jl_value_t *meet_tuples(unifier_t *unifier, jl_value_t *x, jl_value_t *y)
{
    tuple_shape_t a = tuple_shape(x), b = tuple_shape(y);
    if ((a.length && is_int(resolve(unifier, a.length))) ||
        (b.length && is_int(resolve(unifier, b.length))))
        return meet(unifier, substitute_known(unifier, x), substitute_known(unifier, y));
    if (!a.rest ? !fit_length(unifier, &b, a.count) : !b.rest && !fit_length(unifier, &a, b.count))
        return BOTTOM;
    if (a.length && b.length && a.count == b.count && !unify(unifier, a.length, b.length))
        return BOTTOM;
    size_t count = a.count > b.count ? a.count : b.count;
    SCRATCH_VALUES(elements, count + 1);
    // Bare variables go last, when the parameters that fix them have been seen.
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < count; i++) {
            jl_value_t *left = tuple_shape_element(&a, i), *right = tuple_shape_element(&b, i);
            if ((is_typevar(left) || is_typevar(right)) != pass)
                continue;
            // Each repeat of a Vararg chooses its own inner variables, as `meet` opens them anew.
            elements[i] = meet(unifier, left, right);
            if (elements[i] == BOTTOM)
                return BOTTOM;
        }
    }
    if (a.rest && b.rest) {
        elements[count] = meet_rests(unifier, &a, &b);
        if (elements[count])
            count++;
        else if (!fit_length(unifier, &a, count) || !fit_length(unifier, &b, count))
            return BOTTOM;
    }
    return type_tuple(elements, count);
}

static jl_value_t *meet_kind(unifier_t *unifier, jl_datatype_t *kind, jl_datatype_t *type)
{
    if (type->name != jl_type_typename)
        return BOTTOM;
    jl_value_t *only = resolve(unifier, type_parameter(type, 0));
    if (is_typevar(only) || (!is_datatype(only) && !is_closed(only)))
        return VALUE(type);
    return type_of(only) == kind ? VALUE(type) : BOTTOM;
}

static jl_value_t *meet_datatypes(unifier_t *unifier, jl_datatype_t *x, jl_datatype_t *y)
{
    if (x->name == jl_tuple_typename && y->name == x->name)
        return meet_tuples(unifier, VALUE(x), VALUE(y));
    x = x == jl_typeofbottom_type ? x->super : x;
    y = y == jl_typeofbottom_type ? y->super : y;
    if ((x->flags | y->flags) & TYPE_IS_KIND)
        return x->flags & TYPE_IS_KIND ? meet_kind(unifier, x, y) : meet_kind(unifier, y, x);
    if (!type_ancestor(x, y->name) || (x->name == y->name && is_closed(VALUE(y)))) {
        jl_datatype_t *lower = y;
        y = x;
        x = lower;
    }
    const jl_datatype_t *ancestor = type_ancestor(x, y->name);
    return ancestor && unify_parameters(unifier, ancestor, y) ? VALUE(x) : BOTTOM;
}

static jl_value_t *meet_parts(unifier_t *unifier, jl_value_t *x, jl_value_t *y)
{
    check_stack(jl_current_task);
    if (is_typevar(x))
        return meet_variable(unifier, x, y);
    if (is_typevar(y))
        return meet_variable(unifier, y, x);
    if (is_union(x))
        return meet_union(unifier, x, y);
    if (is_union(y))
        return meet_union(unifier, y, x);
    if (is_unionall(x))
        return meet(unifier, open_unionall(unifier, x), y);
    if (is_unionall(y))
        return meet(unifier, x, open_unionall(unifier, y));
    if (is_datatype(x) && is_datatype(y))
        return meet_datatypes(unifier, as_datatype(x), as_datatype(y));
    return parameters_equal(x, y) ? x : BOTTOM;
}

static jl_value_t *meet(unifier_t *unifier, jl_value_t *x, jl_value_t *y)
{
    x = resolve(unifier, x);
    y = resolve(unifier, y);
    if (x == y || y == ANY || x == BOTTOM)
        return x;
    if (x == ANY || y == BOTTOM)
        return y;
    return is_closed(x) && is_closed(y) ? type_intersect(x, y) : meet_parts(unifier, x, y);
}

// Whether a type is a subtype of anything that it meets.
static bool is_indivisible(jl_value_t *type)
{
    if (type_is_named(type, jl_tuple_typename))
        return type_has_flags(type, TYPE_IS_DISPATCH_TUPLE);
    return is_concrete(type) && !type_has_flags(type, TYPE_IS_KIND);
}

static NOINLINE jl_value_t *run_unifier(jl_value_t *a, jl_value_t *b)
{
    SCRATCH_ARENA(arena, 1024);
    unifier_t unifier = {.arena = &arena};
    jl_value_t *result = close_unknowns(&unifier, 0, meet_parts(&unifier, a, b));
    arena_free(&arena);
    return result;
}

// A tuple of types is concrete, yet shares values with tuples of `Type{T}`.
static bool holds_kinds(jl_value_t *type)
{
    if (!type_is_named(type, jl_tuple_typename))
        return type_has_flags(type, TYPE_IS_KIND);
    for (size_t i = 0; i < type_parameter_count(type); i++) {
        if (holds_kinds(type_parameter(type, i)))
            return true;
    }
    return false;
}

jl_value_t *type_intersect(jl_value_t *a, jl_value_t *b)
{
    if (jl_subtype(a, b))
        return a;
    if (jl_subtype(b, a))
        return b;
    if ((is_indivisible(a) && !holds_kinds(a)) || (is_indivisible(b) && !holds_kinds(b)))
        return BOTTOM;
    return run_unifier(a, b);
}
