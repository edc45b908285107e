// Substituting for type variables, and `T{...}` with the checks that Julia makes.
#include "types/types_internal.h"

typevar_t *typevar_new(jl_sym_t *name, jl_value_t *lb, jl_value_t *ub)
{
    if (!is_type_or_typevar(lb))
        throw_type_error_in("TypeVar", "lower bound", jl_type_type, lb);
    if (!is_type_or_typevar(ub))
        throw_type_error_in("TypeVar", "upper bound", jl_type_type, ub);
    typevar_t *var = gc_allocate(jl_current_task, jl_tvar_type, sizeof *var);
    *var = (typevar_t){name, lb, ub};
    return var;
}

jl_value_t *type_unionall(typevar_t *var, jl_value_t *body)
{
    if (is_vararg(body)) {
        const vararg_t *vararg = (const vararg_t *)body;
        return vararg_new(vararg->T ? type_unionall(var, vararg->T) : NULL,
                          vararg->N == VALUE(var) ? NULL : vararg->N);
    }
    if (!is_type_or_typevar(body))
        jl_type_error("UnionAll", jl_type_type, body);
    return unionall_wrap(var, body);
}

jl_value_t *type_rewrap(jl_value_t *type, jl_value_t *wrapper)
{
    if (!is_unionall(wrapper) || is_closed(type))
        return type;
    return type_unionall(as_unionall(wrapper)->var, type_rewrap(type, as_unionall(wrapper)->body));
}

static bool is_parameter_value(const jl_datatype_t *type)
{
    if (type->flags & TYPE_IS_BITS || type == jl_symbol_type)
        return true;
    if (type->name != jl_tuple_typename && type->name != jl_namedtuple_typename)
        return false;
    enter_parameters(type);
    for (size_t i = 0; i < type->types->length; i++) {
        if (!is_concrete(type->types->items[i]) ||
            !is_parameter_value(as_datatype(type->types->items[i])))
            return false;
    }
    return true;
}

static void check_parameter(const char *function, jl_value_t *value)
{
    if (!is_type_or_typevar(value) && !is_module(value) && !is_parameter_value(type_of(value)))
        throw_type_error_in(function, "parameter", jl_type_type, value);
}

jl_value_t *type_vararg(jl_value_t *element, jl_value_t *count)
{
    if (element)
        check_parameter("Vararg", element);
    if (count && !is_typevar(count)) {
        if (!is_int(count))
            throw_type_error_in("Vararg", "count", VALUE(jl_int64_type), count);
        if (unbox_int64(count) < 0)
            jl_errorf("Vararg length is negative: %ld", (long)unbox_int64(count));
    }
    return vararg_new(element, count);
}

static jl_value_t *checked_tuple(jl_value_t *const *parameters, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!is_vararg(parameters[i]))
            check_parameter("Tuple", parameters[i]);
        else if (i + 1 < count)
            throw_type_error_in("Tuple", "non-final parameter", jl_type_type, parameters[i]);
    }
    jl_value_t *type = type_tuple(parameters, count);
    if (type == BOTTOM)
        jl_error("Tuple field type cannot be Union{}");
    return type;
}

// A bound is checked only once both it and the value are free of variables.
static void check_bounds(const char *owner, typevar_t *var, jl_value_t *value,
                         const substitution_t *earlier)
{
    if ((var->lb == BOTTOM && var->ub == ANY) || !is_closed(value))
        return;
    jl_value_t *lb = type_substitute(var->lb, earlier), *ub = type_substitute(var->ub, earlier);
    if (is_type(value) && (!is_closed(lb) || jl_subtype(lb, value)) &&
        (!is_closed(ub) || jl_subtype(value, ub)))
        return;
    if (!is_type(value) && lb == BOTTOM && ub == ANY)
        return;
    bool nameable = is_type_or_typevar(lb) && is_type_or_typevar(ub);
    jl_value_t *expected = nameable ? VALUE(typevar_new(var->name, lb, ub)) : VALUE(var);
    throw_type_error_in(owner, var->name->name, expected, value);
}

static void check_family_bounds(const char *owner, jl_value_t *wrapper, jl_value_t *const *values,
                                const substitution_t *earlier)
{
    if (!is_unionall(wrapper))
        return;
    typevar_t *var = as_unionall(wrapper)->var;
    check_bounds(owner, var, values[0], earlier);
    check_family_bounds(owner, as_unionall(wrapper)->body, values + 1,
                        &(substitution_t){var, values[0], earlier});
}

// A parameter that is passed on to a supertype must also keep to that type's bounds.
static void check_inherited_bounds(const jl_typename_t *name, jl_value_t *const *values)
{
    const jl_datatype_t *body = as_datatype(type_unwrap(name->wrapper)), *super = body->super;
    if (!(super->flags & TYPE_HAS_FREE_VARS))
        return;
    SCRATCH_VALUES(passed, super->parameters->length);
    for (size_t i = 0; i < super->parameters->length; i++) {
        passed[i] = type_parameter(super, i);
        for (size_t j = 0; j < body->parameters->length; j++) {
            if (type_parameter(super, i) == type_parameter(body, j))
                passed[i] = values[j];
        }
    }
    check_family_bounds(super->name->name->name, super->name->wrapper, passed, NULL);
    check_inherited_bounds(super->name, passed);
}

static void check_named_tuple(jl_value_t *names, jl_value_t *types)
{
    if (!is_closed(names) || !is_closed(types) || types == BOTTOM)
        return;
    if (!is_tuple(names))
        throw_type_error_in("NamedTuple", "names", VALUE(jl_anytuple_type), names);
    size_t count = object_field_count(names);
    for (size_t i = 0; i < count; i++) {
        jl_value_t *name = object_get_field(names, i);
        if (!is_symbol(name))
            throw_type_error_in("NamedTuple", "name", VALUE(jl_symbol_type), name);
        type_spend(i / 32);
        for (size_t j = 0; j < i; j++) {
            if (((jl_value_t **)names)[j] == name)
                jl_errorf("duplicate field name in NamedTuple: \"%s\" is not unique",
                          ((jl_sym_t *)name)->name);
        }
    }
    if (!is_datatype(types))
        jl_error("NamedTuple field type must be a tuple datatype");
    if (tuple_shape(types).rest || type_parameter_count(types) != count)
        jl_error("NamedTuple names and field types must have matching lengths");
}

static jl_value_t *checked_datatype(jl_typename_t *name, jl_value_t *const *parameters,
                                    size_t count)
{
    if (name == jl_tuple_typename)
        return checked_tuple(parameters, count);
    jl_datatype_t *known = datatype_find(name, parameters, count);
    if (known)
        return VALUE(known);
    check_family_bounds(name->name->name, name->wrapper, parameters, NULL);
    check_inherited_bounds(name, parameters);
    if (name == jl_namedtuple_typename)
        check_named_tuple(parameters[0], parameters[1]);
    return datatype_apply(name, parameters, count);
}

static jl_value_t *substitute(jl_value_t *type, const substitution_t *substitution, bool checked);

static jl_value_t *substitute_datatype(jl_datatype_t *type, const substitution_t *substitution,
                                       bool checked)
{
    size_t count = type->parameters->length;
    SCRATCH_VALUES(parameters, count);
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        parameters[i] = substitute(type_parameter(type, i), substitution, checked);
        changed |= parameters[i] != type_parameter(type, i);
    }
    if (!changed)
        return VALUE(type);
    return checked ? checked_datatype(type->name, parameters, count)
                   : datatype_apply(type->name, parameters, count);
}

static jl_value_t *substitute_unionall(unionall_t *type, const substitution_t *substitution,
                                       bool checked)
{
    if (!type_has_free_vars(VALUE(type)))
        return VALUE(type);
    typevar_t *var = type->var;
    jl_value_t *lb = substitute(var->lb, substitution, checked);
    jl_value_t *ub = substitute(var->ub, substitution, checked);
    if (!checked && (!is_type_or_typevar(lb) || !is_type_or_typevar(ub)))
        return BOTTOM;
    bool renew = lb != var->lb || ub != var->ub;
    for (const substitution_t *entry = substitution; entry && !renew; entry = entry->outer)
        renew = type_has_var(entry->value, var); // It would be captured.
    if (renew)
        var = typevar_new(var->name, lb, ub);
    jl_value_t *body =
        substitute(type->body, &(substitution_t){type->var, VALUE(var), substitution}, checked);
    return !renew && body == type->body ? VALUE(type) : unionall_wrap(var, body);
}

static jl_value_t *substitute(jl_value_t *type, const substitution_t *substitution, bool checked)
{
    type_spend(1);
    if (is_typevar(type)) {
        for (; substitution && VALUE(substitution->var) != type; substitution = substitution->outer)
            type_spend(1);
        return substitution ? substitution->value : type;
    }
    if (type_has_flags(type, TYPE_HAS_FREE_VARS)) {
        enter_parameters(type);
        return substitute_datatype(as_datatype(type), substitution, checked);
    }
    if (is_unionall(type))
        return substitute_unionall(as_unionall(type), substitution, checked);
    if (is_union(type)) {
        jl_value_t *a = substitute(as_union(type)->a, substitution, checked);
        jl_value_t *b = substitute(as_union(type)->b, substitution, checked);
        if (a == as_union(type)->a && b == as_union(type)->b)
            return type;
        return type_union2(checked || is_type_or_typevar(a) ? a : BOTTOM,
                           checked || is_type_or_typevar(b) ? b : BOTTOM);
    }
    if (is_vararg(type)) {
        const vararg_t *vararg = (const vararg_t *)type;
        jl_value_t *element = vararg->T ? substitute(vararg->T, substitution, checked) : NULL;
        jl_value_t *count = vararg->N ? substitute(vararg->N, substitution, checked) : NULL;
        if (element == vararg->T && count == vararg->N)
            return type;
        return checked ? type_vararg(element, count) : vararg_new(element, count);
    }
    return type;
}

jl_value_t *type_substitute(jl_value_t *type, const substitution_t *substitution)
{
    return substitution ? substitute(type, substitution, false) : type;
}

jl_value_t *type_substitute_one(jl_value_t *type, typevar_t *var, jl_value_t *value)
{
    return substitute(type, &(substitution_t){var, value, NULL}, false);
}

static jl_value_t *instantiate(jl_value_t *type, jl_value_t *wrapper, jl_value_t *const *values,
                               size_t count, const substitution_t *earlier)
{
    if (count == 0 || !is_unionall(wrapper))
        return type_substitute(type, earlier);
    check_stack(jl_current_task);
    return instantiate(type, as_unionall(wrapper)->body, values + 1, count - 1,
                       &(substitution_t){as_unionall(wrapper)->var, values[0], earlier});
}

jl_value_t *type_instantiate(jl_value_t *type, jl_value_t *wrapper, jl_value_t *const *values,
                             size_t count)
{
    if (is_datatype(type) && is_closed(type))
        return type;
    return instantiate(type, wrapper, values, count, NULL);
}

jl_value_t *type_substitute_parameters(jl_value_t *type, const jl_datatype_t *instance)
{
    return type_instantiate(type, instance->name->wrapper, instance->parameters->items,
                            instance->parameters->length);
}

unionall_t unionall_refresh(const unionall_t *type)
{
    typevar_t *var = typevar_new(type->var->name, type->var->lb, type->var->ub);
    return (unionall_t){var, type_substitute_one(type->body, type->var, VALUE(var))};
}

// Binds the outer variables of `type` to `values` one by one, then substitutes for them all.
static jl_value_t *apply_unionall(jl_value_t *type, jl_value_t *const *values, size_t count,
                                  const substitution_t *earlier, const char *owner)
{
    if (count == 0)
        return substitute(type, earlier, true);
    check_stack(jl_current_task);
    typevar_t *var = as_unionall(type)->var;
    check_bounds(owner, var, values[0], earlier);
    return apply_unionall(as_unionall(type)->body, values + 1, count - 1,
                          &(substitution_t){var, values[0], earlier}, owner);
}

static jl_value_t *apply_vararg(const vararg_t *type, jl_value_t *const *values, size_t count)
{
    jl_value_t *parts[2] = {type->T, type->N};
    size_t used = (type->T != NULL) + (type->N != NULL);
    if (used + count > COUNT_OF(parts))
        throw_argument_error("apply_type: too many arguments (expected %zu)", 3 - used);
    memcpy(parts + used, values, count * sizeof *values);
    return type_vararg(parts[0], parts[1]);
}

static NOINLINE jl_value_t *apply(jl_value_t *type, jl_value_t *const *parameters, size_t count)
{
    if (type == VALUE(jl_anytuple_type))
        return checked_tuple(parameters, count);
    if (type == VALUE(jl_uniontype_type))
        return type_union(parameters, count);
    if (is_vararg(type))
        return apply_vararg((const vararg_t *)type, parameters, count);
    if (!is_unionall(type))
        jl_type_error("Type{...} expression", VALUE(jl_unionall_type), type);
    size_t variable_count = 0;
    jl_value_t *body = type;
    for (; is_unionall(body); body = as_unionall(body)->body)
        variable_count++;
    jl_typename_t *family = is_datatype(body) ? as_datatype(body)->name : NULL;
    if (count > variable_count)
        jl_errorf("too many parameters for type %s", family ? family->name->name : "Union");
    for (size_t i = 0; i < count; i++)
        check_parameter("Type", parameters[i]);
    bool is_wrapper = family && family->wrapper == type;
    if (is_wrapper && count == variable_count)
        return checked_datatype(family, parameters, count);
    return apply_unionall(type, parameters, count, NULL, is_wrapper ? family->name->name : "Type");
}

jl_value_t *type_apply(jl_value_t *type, jl_value_t *const *parameters, size_t count)
{
    uintptr_t mixed = (uintptr_t)type;
    for (size_t i = 0; i < count; i++)
        mixed = recent_mix(mixed, parameters[i]);
    _Atomic(jl_datatype_t *) *slot = recent_slot(mixed);
    const jl_datatype_t *recent = atomic_load_explicit(slot, memory_order_acquire);
    bool same = recent && recent->name->wrapper == type && recent->parameters->length == count;
    for (size_t i = 0; same && i < count; i++)
        same = type_parameter(recent, i) == parameters[i];
    if (LIKELY(same))
        return VALUE(recent);
    jl_value_t *result = apply(type, parameters, count);
    if (is_datatype(result) && as_datatype(result)->name->wrapper == type)
        recent_remember(slot, as_datatype(result));
    return result;
}
