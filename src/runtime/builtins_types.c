// Builtins that build types and ask about them.
#include "dispatch/dispatch.h"
#include "object/symbol.h"
#include "runtime/builtin_checks.h"
#include "types/types.h"

DEFINE_BUILTIN(type_of)
{
    return VALUE(type_of(args[0]));
}

DEFINE_BUILTIN(isa)
{
    return box_bool(value_isa(args[0], expect_type("isa", args[1])));
}

DEFINE_BUILTIN(issubtype)
{
    jl_value_t *a = is_typevar(args[0]) ? ((typevar_t *)args[0])->ub : args[0];
    jl_value_t *b = is_typevar(args[1]) ? ((typevar_t *)args[1])->ub : args[1];
    return box_bool(jl_subtype(expect_type("<:", a), expect_type("<:", b)));
}

DEFINE_BUILTIN(typeassert)
{
    if (!value_isa(args[0], expect_type("typeassert", args[1])))
        jl_type_error("typeassert", args[1], args[0]);
    return args[0];
}

DEFINE_BUILTIN(apply_type)
{
    return type_apply(args[0], args + 1, count - 1);
}

DEFINE_BUILTIN(typevar)
{
    return VALUE(typevar_new(expect("TypeVar", args[0], jl_symbol_type), args[1], args[2]));
}

DEFINE_BUILTIN(unionall)
{
    return type_unionall(expect("UnionAll", args[0], jl_tvar_type), args[1]);
}

DEFINE_BUILTIN(typejoin)
{
    return type_join(args[0], args[1]);
}

DEFINE_BUILTIN(typeintersect)
{
    return type_intersect(expect_type("typeintersect", args[0]),
                          expect_type("typeintersect", args[1]));
}

DEFINE_BUILTIN(return_type)
{
    jl_value_t *signature = expect_type("return_type", args[0]);
    return dispatch_hooks.return_type ? dispatch_hooks.return_type(signature, task->world)
                                      : VALUE(jl_any_type);
}

static bool type_flag(jl_value_t *value, const jl_sym_t *flag)
{
    if (flag == SYMBOL("concrete"))
        return type_has_flags(value, TYPE_IS_CONCRETE);
    if (flag == SYMBOL("isbits"))
        return type_has_flags(value, TYPE_IS_BITS);
    if (flag == SYMBOL("inline"))
        return type_has_flags(value, TYPE_IS_INLINE);
    if (flag == SYMBOL("dispatchtuple"))
        return type_has_flags(value, TYPE_IS_DISPATCH_TUPLE);
    if (flag == SYMBOL("singleton"))
        return is_datatype(value) && ((jl_datatype_t *)value)->instance;
    if (flag == SYMBOL("bitsunion"))
        return is_union(value) && type_storage(value).kind == FIELD_UNION;
    if (flag == SYMBOL("hasfreevars"))
        return type_has_free_vars(value);
    const jl_datatype_t *body = (jl_datatype_t *)type_unwrap(value);
    if (flag == SYMBOL("abstract"))
        return is_datatype(body) && body->name->is_abstract;
    if (flag == SYMBOL("mutable"))
        return is_datatype(body) && body->name->is_mutable;
    if (flag == SYMBOL("primitive"))
        return type_has_flags(body, TYPE_IS_PRIMITIVE);
    throw_argument_error("typeflag: there is no flag :%s", flag->name);
}

DEFINE_BUILTIN(typeflag)
{
    return box_bool(type_flag(args[0], expect("typeflag", args[1], jl_symbol_type)));
}

DEFINE_BUILTIN(fieldtypes)
{
    jl_svec_t *types = type_field_types(expect("fieldtypes", args[0], jl_datatype_type));
    return VALUE(types ? types : jl_emptysvec);
}

DEFINE_BUILTIN(fieldindex)
{
    const jl_datatype_t *type = expect("fieldindex", type_unwrap(args[0]), jl_datatype_type);
    return box_int64(object_field_index(type, expect("fieldindex", args[1], jl_symbol_type)) + 1);
}

static jl_value_t *field_type(jl_value_t *owner, jl_value_t *field, bool must_exist);

static jl_value_t *missing_field(jl_datatype_t *type, jl_value_t *field, bool must_exist)
{
    if (!must_exist)
        return jl_bottom_type;
    if (is_symbol(field))
        throw_field_error(type, (jl_sym_t *)field);
    throw_bounds_error(VALUE(type), field);
}

static jl_value_t *named_tuple_field_type(jl_datatype_t *type, jl_value_t *field, size_t i,
                                          bool must_exist)
{
    jl_value_t *names = type_parameter(type, 0), *tuple = type_parameter(type, 1);
    if (is_tuple(names) ? i >= object_field_count(names) : is_symbol(field))
        return missing_field(type, field, must_exist);
    while (is_typevar(tuple))
        tuple = ((typevar_t *)tuple)->ub;
    if (tuple == VALUE(jl_any_type))
        return tuple;
    return field_type(tuple, box_int64((int64_t)i + 1), must_exist);
}

static jl_value_t *field_type(jl_value_t *owner, jl_value_t *field, bool must_exist)
{
    if (is_unionall(owner)) {
        jl_value_t *inner = field_type(((unionall_t *)owner)->body, field, must_exist);
        return type_unionall(((unionall_t *)owner)->var, inner);
    }
    if (is_union(owner)) {
        const union_t *members = (union_t *)owner;
        jl_value_t *a = field_type(members->a, field, false);
        return type_union2(a, field_type(members->b, field, must_exist && a == jl_bottom_type));
    }
    jl_datatype_t *type = expect("fieldtype", owner, jl_datatype_type);
    size_t i = is_symbol(field) ? (size_t)object_field_index(type, (jl_sym_t *)field)
                                : (size_t)expect_int("fieldtype", field) - 1;
    if (type->name == jl_namedtuple_typename)
        return named_tuple_field_type(type, field, i, must_exist);
    const jl_svec_t *types =
        type->name == jl_tuple_typename ? type->parameters : type_field_types(type);
    size_t length = types ? types->length : 0;
    if (length && (ptrdiff_t)i >= (ptrdiff_t)length - 1 && is_vararg(types->items[length - 1])) {
        jl_value_t *element = ((vararg_t *)types->items[length - 1])->T;
        return element ? element : VALUE(jl_any_type);
    }
    return i < length ? types->items[i] : missing_field(type, field, must_exist);
}

DEFINE_BUILTIN(fieldtype)
{
    return field_type(args[0], args[1], true);
}
