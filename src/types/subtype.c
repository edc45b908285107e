// Subtyping, after Zappa Nardelli et al., "Julia Subtyping: A Rational Reconstruction" (2018).
//
// A variable from a UnionAll on the left is rigid: the judgement must hold whatever it stands for.
// One from the right is flexible: it collects lower and upper bounds, and each new bound is
// checked against the opposite ones, so that no meet or join is ever computed.
//
// Where there is more than one way on (a union on the right, or whether to distribute a tuple over
// a union on the left) the solver records its choice, and after a failure runs again from the start
// with the next choices, as in Chung et al., "Julia's Efficient Algorithm for Subtyping Unions and
// Covariant Tuples" (2019). A question that mentions no flexible variable is solved on its own and
// never revisited, which keeps independent choices from multiplying.
#include "types/types_internal.h"

enum { MOST_SPLITS = 1 << 16 };

typedef struct bound {
    jl_value_t *type;
    struct bound *next;
} bound_t;

typedef struct variable {
    typevar_t *var;
    jl_value_t *body;
    struct variable *older;
    bool flexible;
    uint32_t depth, level; // The solver's, where it was introduced.

    // Only for a flexible variable. Once it is known exactly, it needs no bounds.
    bound_t *lower, *upper;
    jl_value_t *exact;
    int64_t offset;           // A Vararg length may be `exact` plus this.
    uint32_t covariant_count; // For the diagonal rule.
    bool pinned;              // A parameter gave it a bound, so it need not be concrete.
    bool always_met;          // Every value of the left type gives it a bound.
} variable_t;

typedef struct {
    uint32_t taken, count;
} choice_t;

typedef struct {
    VECTOR(choice_t) made;
    uint32_t next; // How many of them this run has used.
} choices_t;

typedef struct {
    arena_t *arena;
    variable_t *variables; // Newest first.
    uint32_t flexible_count;
    choices_t *choices;
    uint32_t *split_count; // In the whole question.
    // A flexible variable cannot depend on a rigid one of greater depth. Parameters and repeated
    // elements add to the depth; tuples do not, as `where` can be lifted out of them.
    uint32_t depth;
    uint32_t level;      // Parameters and bounds add to this. Only the own level is covariant.
    uint32_t parameters; // How many parameters the solver is inside.
    uint32_t optional;   // How many unions and repeats of the left type it is inside.
    // Where to put the values of the outer variables of `matched`.
    jl_value_t *matched, **values;
    size_t value_count;
} solver_t;

static bool subtype(solver_t *solver, jl_value_t *x, jl_value_t *y);
static bool equal(solver_t *solver, jl_value_t *x, jl_value_t *y);

// Quick rejection by names and lengths alone. It never rejects a subtype.
static bool cannot_be_subtype(jl_value_t *x, jl_value_t *y)
{
    type_spend(1);
    x = type_unwrap(x);
    y = type_unwrap(y);
    if (x == y || y == ANY || x == BOTTOM || is_typevar(x))
        return false;
    if (is_typevar(y))
        return cannot_be_subtype(x, as_typevar(y)->ub);
    if (is_union(x))
        return cannot_be_subtype(as_union(x)->a, y) || cannot_be_subtype(as_union(x)->b, y);
    if (!is_datatype(x))
        return false;
    const jl_typename_t *name = as_datatype(x)->name;
    if (is_union(y)) {
        if (name == jl_tuple_typename && !is_concrete(x))
            return false; // It may be spread over the members.
        return cannot_be_subtype(x, as_union(y)->a) && cannot_be_subtype(x, as_union(y)->b);
    }
    if (!is_datatype(y))
        return true;
    if (name == jl_type_typename && as_datatype(y)->flags & TYPE_IS_KIND)
        return false;
    if (name != jl_tuple_typename || as_datatype(y)->name != name)
        return !type_ancestor(as_datatype(x), as_datatype(y)->name);
    enter_parameters(x);
    tuple_shape_t left = tuple_shape(x), right = tuple_shape(y);
    if ((!right.rest && left.count > right.count) || (!left.rest && left.count < right.count))
        return true;
    for (size_t i = 0; i < left.count; i++) {
        if (cannot_be_subtype(left.items[i], tuple_shape_element(&right, i)))
            return true;
    }
    return false;
}

// Choices.

static uint32_t choose(solver_t *solver, uint32_t count)
{
    if (count == 1)
        return 0;
    choices_t *choices = solver->choices;
    if (choices->next == choices->made.count)
        VECTOR_PUSH(solver->arena, &choices->made, (choice_t){0, count});
    return choices->made.items[choices->next++].taken;
}

// Moves to the next untried combination, if there is one.
static bool choose_again(choices_t *choices)
{
    for (uint32_t count = choices->next; count > 0; count--) {
        choice_t *last = &choices->made.items[count - 1];
        if (++last->taken < last->count) {
            choices->made.count = count;
            choices->next = 0;
            return true;
        }
    }
    return false;
}

typedef bool (*judgement_t)(solver_t *solver, jl_value_t *x, jl_value_t *y);

// Tries every combination of choices on a question that cannot bind an existing variable.
static bool solve(solver_t *solver, judgement_t judge, jl_value_t *x, jl_value_t *y)
{
    choices_t choices = {0};
    solver_t inner;
    do {
        inner = *solver;
        inner.choices = &choices;
        if (judge(&inner, x, y))
            return true;
    } while (choose_again(&choices));
    return false;
}

// Variables.

static variable_t *find_variable(const solver_t *solver, const void *var)
{
    variable_t *variable = solver->variables;
    for (; variable && variable->var != var; variable = variable->older)
        type_spend(1);
    return variable;
}

static variable_t *find_flexible(const solver_t *solver, jl_value_t *type)
{
    if (!is_typevar(type))
        return NULL;
    variable_t *variable = find_variable(solver, type);
    return variable && variable->flexible ? variable : NULL;
}

// Follows variables whose values are known.
static jl_value_t *resolve(const solver_t *solver, jl_value_t *type)
{
    const variable_t *variable;
    while ((variable = find_flexible(solver, type)) && variable->exact && variable->offset == 0)
        type = variable->exact;
    return type;
}

static bool is_independent(const solver_t *solver, jl_value_t *x, jl_value_t *y)
{
    return solver->flexible_count == 0 || (is_closed(x) && is_closed(y));
}

static void push_bound(solver_t *solver, bound_t **list, jl_value_t *type)
{
    bound_t *bound = ARENA_NEW(solver->arena, bound_t);
    *bound = (bound_t){type, *list};
    *list = bound;
}

static variable_t *introduce(solver_t *solver, unionall_t type, bool flexible)
{
    if (find_variable(solver, type.var))
        type = unionall_refresh(&type);
    type_spend(sizeof(variable_t) / 8);
    variable_t *variable = ARENA_NEW(solver->arena, variable_t);
    variable->var = type.var;
    variable->body = type.body;
    variable->older = solver->variables;
    variable->flexible = flexible;
    variable->depth = solver->depth;
    variable->level = solver->level;
    solver->variables = variable;
    if (flexible) {
        solver->flexible_count++;
        if (type.var->lb != BOTTOM)
            push_bound(solver, &variable->lower, type.var->lb);
        if (type.var->ub != ANY)
            push_bound(solver, &variable->upper, type.var->ub);
    }
    return variable;
}

// A rigid variable for something that the left type leaves open without naming it.
static jl_value_t *introduce_unknown(solver_t *solver)
{
    typevar_t *var = typevar_new(SYMBOL("_"), BOTTOM, ANY);
    introduce(solver, (unionall_t){var, ANY}, false);
    return VALUE(var);
}

static bool bounds_mention(const bound_t *bound, typevar_t *var)
{
    while (bound && !type_has_var(bound->type, var))
        bound = bound->next;
    return bound != NULL;
}

// Ends a variable's scope. It stays known for as long as another one refers to it.
static void retire(solver_t *solver, variable_t *retired)
{
    variable_t **link = NULL;
    for (variable_t **next = &solver->variables; *next; next = &(*next)->older) {
        const variable_t *other = *next;
        if (other == retired) {
            link = next;
        } else if (other->exact ? type_has_var(other->exact, retired->var)
                                : bounds_mention(other->lower, retired->var) ||
                                      bounds_mention(other->upper, retired->var)) {
            return;
        } else if (!link && !other->flexible) {
            return; // A newer rigid variable lingers, and its bounds may mention this one.
        }
    }
    *link = retired->older;
    solver->flexible_count -= retired->flexible;
}

// A type that lies below `type` whatever `var` stands for.
static jl_value_t *narrow_without(jl_value_t *type, typevar_t *var)
{
    if (is_union(type))
        return type_union2(narrow_without(as_union(type)->a, var),
                           narrow_without(as_union(type)->b, var));
    if (type == VALUE(var))
        return var->lb;
    return type_has_var(type, var) ? BOTTOM : type;
}

// Makes `type` fit to bound `variable`, by removing the rigid variables that it cannot depend on.
// The result lies above `type` for all their values if `widen`, and else below.
static jl_value_t *confine(solver_t *solver, const variable_t *variable, jl_value_t *type,
                           bool widen)
{
    for (variable_t *inner = solver->variables; inner && !is_closed(type); inner = inner->older) {
        if (inner->depth <= variable->depth || !type_has_var(type, inner->var))
            continue;
        if (inner->flexible && inner->exact)
            return confine(solver, variable, type_substitute_one(type, inner->var, inner->exact),
                           widen);
        if (inner->flexible)
            inner->depth = variable->depth;
        else if (widen)
            type = unionall_wrap(inner->var, type);
        else
            type = narrow_without(type, inner->var);
    }
    return type;
}

static bool has_bound(const bound_t *bound, jl_value_t *type)
{
    while (bound && bound->type != type)
        bound = bound->next;
    return bound != NULL;
}

static void note_bounded(const solver_t *solver, variable_t *variable)
{
    variable->pinned |= solver->parameters > 0;
    variable->always_met |= solver->optional == 0;
}

// Checks `type` against each of `bounds`: from below if they are `upper`, else from above.
static bool check_bounds(solver_t *solver, const bound_t *bounds, jl_value_t *type, bool upper)
{
    bool holds = true;
    solver->level++;
    for (; bounds && holds; bounds = bounds->next)
        holds = upper ? subtype(solver, type, bounds->type) : subtype(solver, bounds->type, type);
    solver->level--;
    return holds;
}

static bool add_lower_bound(solver_t *solver, variable_t *variable, jl_value_t *type)
{
    note_bounded(solver, variable);
    type = confine(solver, variable, type, true);
    if (has_bound(variable->lower, type))
        return true;
    push_bound(solver, &variable->lower, type);
    return check_bounds(solver, variable->upper, type, true);
}

static bool add_upper_bound(solver_t *solver, variable_t *variable, jl_value_t *type)
{
    note_bounded(solver, variable);
    type = confine(solver, variable, type, false);
    if (has_bound(variable->upper, type))
        return true;
    push_bound(solver, &variable->upper, type);
    return check_bounds(solver, variable->lower, type, false);
}

static bool set_exactly(solver_t *solver, variable_t *variable, jl_value_t *type)
{
    note_bounded(solver, variable);
    if (!is_closed(type)) {
        jl_value_t *above = confine(solver, variable, type, true);
        if (above != type) // It may yet not depend on the inner variables, if their bounds meet.
            return subtype(solver, above, type) && set_exactly(solver, variable, above);
    }
    variable->exact = type;
    return check_bounds(solver, variable->lower, type, false) &&
           check_bounds(solver, variable->upper, type, true);
}

// The diagonal rule, and the values of static parameters.

// The one concrete type that the values of `type` have, or NULL.
static jl_value_t *sole_concrete_type(const solver_t *solver, jl_value_t *type)
{
    type = resolve(solver, type);
    if (is_typevar(type)) {
        const variable_t *variable = find_variable(solver, type);
        if (variable && variable->flexible)
            return type;
        if (variable && type_is_diagonal(variable->body, variable->var))
            return is_concrete(variable->var->lb) ? variable->var->lb : type;
        return sole_concrete_type(solver, as_typevar(type)->ub);
    }
    if (type_is_named(type, jl_type_typename) && is_type(type_parameter(type, 0)))
        return VALUE(type_of(type_parameter(type, 0)));
    if (is_union(type)) {
        jl_value_t *first = sole_concrete_type(solver, as_union(type)->a);
        return first == sole_concrete_type(solver, as_union(type)->b) ? first : NULL;
    }
    return is_concrete(type) || !is_type(type) ? type : NULL;
}

static bool obeys_diagonal_rule(solver_t *solver, variable_t *variable)
{
    if (variable->covariant_count < 2 || type_has_invariant_var(variable->body, variable->var))
        return true;
    if (variable->exact)
        return true; // Only the bound of another variable can have fixed it.
    jl_value_t *declared = variable->var->lb;
    if (declared != BOTTOM && !is_typevar(declared) && !is_concrete(declared))
        return true; // No concrete type lies above it.
    jl_value_t *concrete = NULL;
    bool varied = false;
    for (const bound_t *bound = variable->lower; bound; bound = bound->next) {
        jl_value_t *type = sole_concrete_type(solver, bound->type);
        if (!type || (concrete && !parameters_equal(type, concrete)))
            return false;
        varied |= concrete && type_has_flags(type, TYPE_IS_KIND);
        concrete = type;
    }
    return !varied || check_bounds(solver, variable->upper, concrete, true);
}

// What a static parameter is for every value of the left type, or NULL if that varies.
static jl_value_t *determined_value(solver_t *solver, const variable_t *variable)
{
    if (!variable->always_met || variable->offset != 0)
        return NULL;
    if (variable->exact) {
        const variable_t *alias = find_flexible(solver, variable->exact);
        if (alias)
            return determined_value(solver, alias);
        return is_closed(variable->exact) ? variable->exact : NULL;
    }
    if (!variable->lower && !(variable->pinned && variable->upper))
        return NULL;
    jl_value_t *value = BOTTOM;
    for (const bound_t *bound = variable->lower; bound; bound = bound->next) {
        jl_value_t *type = resolve(solver, bound->type);
        if (find_flexible(solver, type))
            continue; // Its own lower bounds have been passed on.
        if (!is_closed(type))
            return NULL;
        if (!is_type(type))
            return type;
        if (!variable->pinned && bound->type != variable->var->lb) {
            jl_value_t *concrete = sole_concrete_type(solver, type);
            if (!concrete)
                return NULL;
            if (concrete == type || !is_closed(variable->var->ub) ||
                jl_subtype(concrete, variable->var->ub))
                type = concrete;
        }
        value = type_union2(value, type);
    }
    return value;
}

// When the left type is taken in parts, a value counts only if all the parts agree on it.
static void record_values(solver_t *solver, variable_t *const *variables, size_t count)
{
    for (size_t i = 0; i < count && i < solver->value_count; i++) {
        jl_value_t *value = determined_value(solver, variables[i]);
        jl_value_t *earlier = solver->values[i];
        bool agreed = value && (!earlier || parameters_equal(earlier, value));
        solver->values[i] = agreed ? value : VALUE(variables[i]->var);
    }
}

// Distributing tuples over unions.

static jl_value_t *tuple_with(jl_value_t *tuple, size_t index, jl_value_t *element)
{
    size_t count = type_parameter_count(tuple);
    SCRATCH_VALUES(elements, count);
    memcpy(elements, as_datatype(tuple)->parameters->items, count * sizeof *elements);
    elements[index] = element;
    return type_tuple(elements, count);
}

// Finds two types whose union covers `type`, by splitting its first covariant union. With `halves`
// NULL it only tells whether there is one.
static bool split_union(const solver_t *solver, jl_value_t *type, jl_value_t **halves)
{
    if (is_typevar(type))
        return !find_flexible(solver, type) && split_union(solver, as_typevar(type)->ub, halves);
    if (is_union(type)) {
        if (halves) {
            halves[0] = as_union(type)->a;
            halves[1] = as_union(type)->b;
        }
        return true;
    }
    if (is_unionall(type)) {
        const unionall_t *outer = as_unionall(type);
        if (!split_union(solver, outer->body, halves))
            return false;
        for (size_t i = 0; halves && i < 2; i++)
            halves[i] = unionall_wrap(outer->var, halves[i]);
        return true;
    }
    if (!type_is_named(type, jl_tuple_typename) || is_concrete(type))
        return false;
    enter_parameters(type);
    tuple_shape_t shape = tuple_shape(type);
    for (size_t index = 0; index < shape.count; index++) {
        if (!split_union(solver, shape.items[index], halves))
            continue;
        for (size_t i = 0; halves && i < 2; i++)
            halves[i] = tuple_with(type, index, halves[i]);
        return true;
    }
    return false;
}

// Likewise by whether an open-ended tuple has one more element, if `y` has longer ones to tell
// apart.
static bool split_length(jl_value_t *type, jl_value_t *y, jl_value_t **halves)
{
    tuple_shape_t shape = tuple_shape(type);
    if (!shape.rest || shape.length || !is_union(y))
        return false;
    bool wanted = false;
    for (size_t i = type_union_count(y); i-- > 0 && !wanted;) {
        jl_value_t *member = type_unwrap(type_union_member(y, i));
        wanted = type_is_named(member, jl_tuple_typename) && tuple_shape(member).rest &&
                 tuple_shape(member).count > shape.count;
    }
    if (wanted && halves) {
        SCRATCH_VALUES(elements, shape.count + 2);
        memcpy(elements, shape.items, shape.count * sizeof *elements);
        elements[shape.count] = shape.rest;
        elements[shape.count + 1] = shape.items[shape.count];
        halves[0] = type_tuple(elements, shape.count);
        halves[1] = type_tuple(elements, shape.count + 2);
    }
    return wanted;
}

static bool split_tuple(const solver_t *solver, jl_value_t *x, jl_value_t *y, jl_value_t **halves)
{
    return type_is_named(x, jl_tuple_typename) &&
           (split_union(solver, x, halves) || split_length(x, y, halves));
}

static bool subtype_both(solver_t *solver, jl_value_t *first, jl_value_t *second, jl_value_t *y)
{
    // Inside a parameter a union is one type. Outside, each value takes only one of its members.
    bool optional = solver->parameters == 0 && solver->flexible_count > 0;
    solver->optional += optional;
    bool holds = subtype(solver, first, y) && subtype(solver, second, y);
    solver->optional -= optional;
    return holds;
}

static bool subtype_in_halves(solver_t *solver, jl_value_t *x, jl_value_t *y)
{
    if (++*solver->split_count > MOST_SPLITS)
        jl_errorf("comparing two types exceeds the limit of %d cases of unions in tuples",
                  MOST_SPLITS);
    jl_value_t *halves[2];
    split_tuple(solver, x, y, halves);
    return subtype_both(solver, halves[0], halves[1], y);
}

// The right type is a UnionAll or a union.

static bool subtype_of_unionall(solver_t *solver, jl_value_t *x, jl_value_t *y)
{
    if (split_tuple(solver, x, y, NULL) && choose(solver, 2) == 1)
        return subtype_in_halves(solver, x, y);
    size_t count = 0;
    for (jl_value_t *body = y; is_unionall(body); body = as_unionall(body)->body)
        count++;
    variable_t **variables = ARENA_ARRAY(solver->arena, variable_t *, count);
    bool is_matched = y == solver->matched && solver->level == 0 && solver->flexible_count == 0;
    size_t opened = 0;
    for (; opened < count && is_unionall(y); opened++) {
        variable_t *variable = variables[opened] = introduce(solver, *as_unionall(y), true);
        y = variable->body;
        if (!is_closed(variable->var->lb) &&
            !check_bounds(solver, variable->upper, variable->var->lb, true))
            return false;
    }
    if (!subtype(solver, x, y))
        return false;
    for (size_t i = 0; i < opened; i++) {
        if (!obeys_diagonal_rule(solver, variables[i]))
            return false;
    }
    if (is_matched)
        record_values(solver, variables, opened);
    while (opened > 0)
        retire(solver, variables[--opened]);
    return true;
}

static bool subtype_of_union(solver_t *solver, jl_value_t *x, jl_value_t *y)
{
    // The members that are left to choose from: variables last, since they accept anything.
    if (is_concrete(x) && type_union_index(y, x) >= 0)
        return true;
    VECTOR(jl_value_t *) options = {0};
    bool closed = is_closed(x);
    for (jl_value_t *rest = y; rest; rest = is_union(rest) ? as_union(rest)->b : NULL) {
        jl_value_t *member = is_union(rest) ? as_union(rest)->a : rest;
        if (resolve(solver, member) == x)
            return true;
        if (is_typevar(x) ? !is_typevar(type_unwrap(member)) : cannot_be_subtype(x, member))
            continue;
        if (!closed || !is_closed(member))
            VECTOR_PUSH(solver->arena, &options, member);
        else if (subtype(solver, x, member))
            return true; // It binds nothing, so no other member can do better.
    }
    uint32_t count = options.count;
    bool by_bound = is_typevar(x), by_halves = split_tuple(solver, x, y, NULL);
    if (count + by_bound + by_halves == 0)
        return false;
    uint32_t choice = choose(solver, count + by_bound + by_halves);
    if (choice < count)
        return subtype(solver, x, options.items[choice]);
    return by_bound ? subtype(solver, as_typevar(x)->ub, y) : subtype_in_halves(solver, x, y);
}

// Tuples.

// A tuple's length: a constant, plus a variable unless it is NULL.
typedef struct {
    int64_t constant;
    jl_value_t *variable;
} length_t;

static length_t resolve_length(const solver_t *solver, const tuple_shape_t *shape)
{
    length_t length = {(int64_t)shape->count, shape->length};
    const variable_t *known;
    while (length.variable && (known = find_flexible(solver, length.variable)) && known->exact)
        length = (length_t){length.constant + known->offset, known->exact};
    if (length.variable && is_int(length.variable))
        return (length_t){length.constant + unbox_int64(length.variable), NULL};
    return length;
}

// Solves `unknown == known` for the variable of `unknown`.
static bool bind_length(solver_t *solver, length_t unknown, length_t known)
{
    variable_t *variable = unknown.variable ? find_flexible(solver, unknown.variable) : NULL;
    int64_t offset = known.constant - unknown.constant;
    if (!variable || offset < 0)
        return false;
    if (!set_exactly(solver, variable, known.variable ? known.variable : box_int64(offset)))
        return false;
    variable->offset = known.variable ? offset : 0;
    return true;
}

static bool lengths_fit(solver_t *solver, const tuple_shape_t *left, const tuple_shape_t *right)
{
    length_t x = resolve_length(solver, left), y = resolve_length(solver, right);
    if (right->rest && !right->length)
        return x.constant >= y.constant;
    if (left->rest && !left->length) {
        if (!y.variable)
            return false;
        x.variable = introduce_unknown(solver);
    }
    if (x.variable == y.variable)
        return x.constant == y.constant;
    if (y.variable && find_flexible(solver, y.variable) && x.constant >= y.constant)
        return bind_length(solver, y, x);
    return bind_length(solver, x, y);
}

static bool subtype_tuple(solver_t *solver, jl_value_t *x, jl_value_t *y)
{
    tuple_shape_t left = tuple_shape(x), right = tuple_shape(y);
    if (left.rest || right.rest ? !lengths_fit(solver, &left, &right) : left.count != right.count)
        return false;
    size_t count = left.count > right.count ? left.count : right.count;
    type_spend(count);
    for (size_t i = 0; i < count; i++) {
        jl_value_t *a = tuple_shape_element(&left, i), *b = tuple_shape_element(&right, i);
        if (!a || !b)
            return false;
        // Two equal elements against a Vararg tell all that any more would.
        if (i >= right.count + 2 && a == left.items[i - 1] && a == left.items[i - 2])
            continue;
        if (!subtype(solver, a, b))
            return false;
    }
    if (!left.rest || !right.rest)
        return true;
    length_t length = resolve_length(solver, &left);
    if (!length.variable && left.length && length.constant == (int64_t)count)
        return true;
    bool optional = solver->parameters == 0;
    solver->depth++;
    solver->optional += optional;
    bool holds = subtype(solver, left.rest, right.rest);
    solver->optional -= optional;
    solver->depth--;
    return holds;
}

// Declared types.

static bool parameters_match(solver_t *solver, const jl_datatype_t *x, const jl_datatype_t *y)
{
    if (x == y)
        return true;
    if (!((x->flags | y->flags) & TYPE_HAS_FREE_VARS) && x->name != jl_type_typename)
        return false; // Both are interned, by equality.
    bool holds = true;
    solver->depth++, solver->level++, solver->parameters++;
    for (size_t i = 0; i < x->parameters->length && holds; i++)
        holds = equal(solver, type_parameter(x, i), type_parameter(y, i));
    solver->depth--, solver->level--, solver->parameters--;
    return holds;
}

static bool subtype_datatype(solver_t *solver, jl_datatype_t *x, jl_datatype_t *y)
{
    if (x->name == jl_tuple_typename)
        return y->name == x->name && subtype_tuple(solver, VALUE(x), VALUE(y));
    if (x->name == jl_type_typename && y->name != x->name) {
        jl_value_t *only = resolve(solver, type_parameter(x, 0));
        return is_type(only) && type_of(only) == y;
    }
    // A kind holds types of which nothing more is known.
    if (x->flags & TYPE_IS_KIND && x != jl_typeofbottom_type && y->name == jl_type_typename)
        return !is_closed(VALUE(y)) &&
               parameters_match(solver, type_singleton(introduce_unknown(solver)), y);
    x = type_ancestor(x, y->name);
    return x && parameters_match(solver, x, y);
}

static bool subtype_from_unionall(solver_t *solver, jl_value_t *x, jl_value_t *y)
{
    variable_t *variable = introduce(solver, *as_unionall(x), false);
    if (!subtype(solver, variable->body, y))
        return false;
    retire(solver, variable);
    return true;
}

// Two rigid variables are related through the upper bound of one or the lower bound of the other.
static bool subtype_rigid(solver_t *solver, jl_value_t *x, jl_value_t *y)
{
    jl_value_t *above = as_typevar(x)->ub, *below = as_typevar(y)->lb;
    bool upwards = below == BOTTOM || (above != ANY && choose(solver, 2) == 0);
    return upwards ? subtype(solver, above, y) : subtype(solver, x, below);
}

// A bound that mentions a deeper flexible variable ties that one's hands, so if the whole union
// fails as a bound, each member is tried.
static bool bound_by_union(solver_t *solver, variable_t *variable, jl_value_t *y)
{
    if (type_union_index(y, VALUE(variable->var)) >= 0)
        return true;
    const variable_t *inner = solver->variables;
    while (inner &&
           !(inner->flexible && inner->depth > variable->depth && type_has_var(y, inner->var)))
        inner = inner->older;
    uint32_t choice = inner ? choose(solver, 1 + (uint32_t)type_union_count(y)) : 0;
    return add_upper_bound(solver, variable, choice ? type_union_member(y, choice - 1) : y);
}

// Members are sorted, so one walk passes over the first of those that both unions have.
static jl_value_t *skip_shared_members(jl_value_t *x, jl_value_t *y)
{
    for (; is_union(x) && is_union(y); y = as_union(y)->b) {
        if (as_union(x)->a == as_union(y)->a)
            x = as_union(x)->b;
    }
    return x;
}

static bool subtype(solver_t *solver, jl_value_t *x, jl_value_t *y)
{
    if (x == y || y == ANY || x == BOTTOM)
        return true;
    check_stack(jl_current_task);
    type_spend(1);
    if (is_datatype(x) && is_datatype(y))
        return subtype_datatype(solver, as_datatype(x), as_datatype(y));

    variable_t *left = find_flexible(solver, x), *right = find_flexible(solver, y);
    if (right && right->level == solver->level)
        right->covariant_count += right->depth < solver->depth ? 2 : 1;
    if (left && left->exact)
        return left->offset == 0 && subtype(solver, left->exact, y);
    if (right && right->exact) {
        right->always_met |= solver->optional == 0;
        return right->offset == 0 && check_bounds(solver, &(bound_t){right->exact, NULL}, x, true);
    }
    if (left)
        return is_union(y) ? bound_by_union(solver, left, y) : add_upper_bound(solver, left, y);
    if (right)
        return add_lower_bound(solver, right, x);

    if (is_union(x) && is_union(y) && solver->flexible_count == 0) {
        jl_value_t *rest = skip_shared_members(x, y);
        if (rest != x)
            return subtype(solver, rest, y);
    }
    if (is_union(x))
        return subtype_both(solver, as_union(x)->a, as_union(x)->b, y);
    if (is_unionall(x))
        return subtype_from_unionall(solver, x, y);
    if (is_typevar(x) && is_typevar(y))
        return subtype_rigid(solver, x, y);
    if (is_typevar(y))
        return subtype(solver, x, as_typevar(y)->lb);
    if (is_typevar(x) && !is_union(type_unwrap(y)))
        return subtype(solver, as_typevar(x)->ub, y);
    if (!is_union(y) && !is_unionall(y))
        return !is_type(x) && !is_type(y) && jl_egal(x, y);
    if (!is_type_or_typevar(x))
        return false;

    if (is_unionall(y)) {
        if (cannot_be_subtype(x, y))
            return false;
        jl_value_t *body = type_unwrap(y);
        if (is_datatype(body) && as_datatype(body)->name->wrapper == y && is_closed(x) &&
            y != solver->matched)
            return true; // The names are related, and a closed type keeps to its bounds.
    }
    judgement_t judge = is_union(y) ? subtype_of_union : subtype_of_unionall;
    return is_independent(solver, x, y) ? solve(solver, judge, x, y) : judge(solver, x, y);
}

static bool equal(solver_t *solver, jl_value_t *x, jl_value_t *y)
{
    type_spend(1);
    variable_t *left = find_flexible(solver, x), *right = find_flexible(solver, y);
    if (right)
        right->always_met |= solver->optional == 0;
    if (left || right) {
        x = resolve(solver, x);
        y = resolve(solver, y);
        left = find_flexible(solver, x);
        right = find_flexible(solver, y);
    }
    if (x == y)
        return true;
    if ((left && left->exact) || (right && right->exact))
        return left && right && left->offset == right->offset && left->exact && right->exact &&
               equal(solver, left->exact, right->exact);
    if (right && !type_has_var(x, right->var))
        return set_exactly(solver, right, x);
    if (left && !type_has_var(y, left->var))
        return set_exactly(solver, left, y);
    if ((left || right) && is_datatype(left ? y : x))
        return false; // A type cannot be its own parameter.
    if (is_datatype(x) && is_datatype(y) && as_datatype(x)->name != jl_tuple_typename &&
        x != VALUE(jl_typeofbottom_type) && y != VALUE(jl_typeofbottom_type)) {
        check_stack(jl_current_task);
        return as_datatype(x)->name == as_datatype(y)->name &&
               parameters_match(solver, as_datatype(x), as_datatype(y));
    }
    if (is_type(x) && type_of(x) == type_of(y) && is_closed(x) && type_identical(x, y))
        return true;
    return subtype(solver, x, y) && subtype(solver, y, x);
}

static NOINLINE bool run_solver(jl_value_t *a, jl_value_t *b, jl_value_t **values, size_t count)
{
    SCRATCH_ARENA(arena, 2048);
    solver_t solver = {.arena = &arena,
                       .split_count = &(uint32_t){0},
                       .matched = count ? b : NULL,
                       .values = values,
                       .value_count = count};
    cleanup_t cleanup;
    bool metered = type_meter != NULL; // Then a throw is routine, and must not leak.
    if (metered)
        cleanup_push(&cleanup, arena_free, &arena);
    bool holds = solve(&solver, subtype, a, b);
    if (metered)
        cleanup_pop(&cleanup);
    else if (arena.chunks)
        arena_free(&arena);
    return holds;
}

bool jl_subtype(jl_value_t *a, jl_value_t *b)
{
    if (a == b || b == ANY || a == BOTTOM)
        return true;
    if (is_datatype(a) && is_datatype(b)) {
        jl_datatype_t *x = as_datatype(a), *y = as_datatype(b);
        if (!((x->flags | y->flags) & (TYPE_HAS_FREE_VARS | TYPE_IS_KIND)) &&
            y->name != jl_tuple_typename && y->name != jl_type_typename)
            return type_ancestor(x, y->name) == y;
    } else if (is_concrete(a) && is_union(b) && type_union_index(b, a) >= 0) {
        return true;
    }
    return !cannot_be_subtype(a, b) && run_solver(a, b, NULL, 0);
}

bool type_subtype_matching(jl_value_t *a, jl_value_t *b, jl_value_t **values, size_t count)
{
    if (count == 0)
        return jl_subtype(a, b);
    memset(values, 0, count * sizeof *values);
    bool holds = !cannot_be_subtype(a, b) && run_solver(a, b, values, count);
    for (size_t i = 0; i < count && is_unionall(b); i++, b = as_unionall(b)->body) {
        if (!holds || !values[i] || is_typevar(values[i]))
            values[i] = VALUE(as_unionall(b)->var);
    }
    return holds;
}

bool type_equal(jl_value_t *a, jl_value_t *b)
{
    if (a == b)
        return true;
    if (is_concrete(a) && is_concrete(b))
        return false;
    return type_identical(a, b) || (jl_subtype(a, b) && jl_subtype(b, a));
}

// Whether the answer to `isa` can differ between two types of one kind.
static bool distinguishes_types(jl_value_t *type)
{
    if (type == jl_type_type)
        return false;
    type = type_unwrap(type);
    if (is_union(type))
        return distinguishes_types(as_union(type)->a) || distinguishes_types(as_union(type)->b);
    return is_typevar(type) || type_is_named(type, jl_type_typename);
}

bool jl_isa(jl_value_t *value, jl_value_t *type)
{
    if (!is_type(value))
        return jl_subtype(VALUE(type_of(value)), type);
    if (type == jl_type_type)
        return true;
    if (type_is_named(type, jl_type_typename))
        return is_type(type_parameter(type, 0)) && type_equal(value, type_parameter(type, 0));
    return jl_subtype(distinguishes_types(type) ? type_for_dispatch(value) : VALUE(type_of(value)),
                      type);
}
