// Builtins on plain values: identity, tuples, simple vectors, syntax trees and exceptions.
#include "gc/gc.h"
#include "runtime/builtin_checks.h"
#include "runtime/debug_print.h"
#include "types/types.h"

DEFINE_BUILTIN(is)
{
    return box_bool(args[0] == args[1] ||
                    (type_of(args[0]) == type_of(args[1]) && jl_egal(args[0], args[1])));
}

DEFINE_BUILTIN(tuple)
{
    return tuple_new(args, count);
}

DEFINE_BUILTIN(ifelse)
{
    return expect("ifelse", args[0], jl_bool_type) == jl_true ? args[1] : args[2];
}

static int64_t size_of_type(jl_value_t *value)
{
    if (value == jl_bottom_type)
        jl_error("The empty type does not have a definite size since it does not have instances.");
    jl_datatype_t *type = (jl_datatype_t *)type_unwrap(value);
    if (is_union(value) && type_storage(value).kind == FIELD_UNION)
        return type_storage(value).size;
    if (!is_datatype(type))
        jl_error("Argument is an abstract type and does not have a definite size.");
    const char *name = type->name->name->name;
    if (type->name->is_abstract)
        jl_errorf("Abstract type %s does not have a definite size.", name);
    if (type->flags & TYPE_IS_PRIMITIVE)
        return type->size;
    if (!(type->flags & TYPE_IS_CONCRETE))
        jl_errorf("Argument is an incomplete %s type and does not have a definite size.", name);
    if (type == jl_string_type || type == jl_symbol_type || type == jl_simplevector_type ||
        (type->flags & TYPE_IS_MEMORY))
        jl_errorf("Type %s does not have a definite size.", name);
    return type->size;
}

DEFINE_BUILTIN(size_of)
{
    jl_value_t *value = args[0];
    if (is_string(value) || is_symbol(value))
        return box_int64((int64_t)((string_t *)value)->length);
    if (is_type(value))
        return box_int64(size_of_type(value));
    if (is_svec(value))
        return box_int64((int64_t)((1 + ((jl_svec_t *)value)->length) * sizeof(jl_value_t *)));
    const jl_datatype_t *type = type_of(value);
    if (!(type->flags & TYPE_IS_MEMORY))
        return box_int64(type->size);
    const field_layout_t *element = &type->layout->element;
    bool is_empty = element->kind == FIELD_INLINE && element->size == 0;
    return box_int64(is_empty ? 0 : (int64_t)(((memory_t *)value)->length * element->offset));
}

DEFINE_BUILTIN(objectid)
{
    return box_uint64(jl_object_id(args[0]));
}

DEFINE_BUILTIN(objectaddress)
{
    return box_pointer(jl_voidpointer_type, args[0]);
}

DEFINE_BUILTIN(svec)
{
    return VALUE(svec_new(args, count));
}

DEFINE_BUILTIN(svec_len)
{
    const jl_svec_t *vector = expect("_svec_len", args[0], jl_simplevector_type);
    return box_int64((int64_t)vector->length);
}

DEFINE_BUILTIN(svec_ref)
{
    const jl_svec_t *vector = expect("_svec_ref", args[0], jl_simplevector_type);
    size_t i = (size_t)expect_int("_svec_ref", args[1]) - 1;
    if (i >= vector->length)
        throw_bounds_error(args[0], args[1]);
    if (!vector->items[i])
        throw_undefined_reference();
    return vector->items[i];
}

DEFINE_BUILTIN(expr)
{
    return expr_new(expect("Expr", args[0], jl_symbol_type), args + 1, count - 1);
}

static jl_value_t *copy_tree(jl_task_t *task, jl_value_t *tree)
{
    if (!tree || !is_expr(tree))
        return tree;
    check_stack(task);
    jl_value_t *copy = expr_new(((expr_t *)tree)->head, NULL, expr_count(tree));
    for (size_t i = 0; i < expr_count(tree); i++)
        list_items(((expr_t *)copy)->args)[i] = copy_tree(task, expr_arg(tree, i));
    return copy;
}

DEFINE_BUILTIN(copy_ast)
{
    return copy_tree(task, args[0]);
}

DEFINE_BUILTIN(compilerbarrier)
{
    return args[1];
}

DEFINE_BUILTIN(donotdelete)
{
    return jl_nothing;
}

DEFINE_BUILTIN(keepalive)
{
    return jl_nothing;
}

DEFINE_BUILTIN(current_task)
{
    return VALUE(task);
}

DEFINE_BUILTIN(throw)
{
    jl_throw(args[0]);
}

DEFINE_BUILTIN(rethrow)
{
    if (count)
        jl_rethrow_other(args[0]);
    jl_rethrow();
}

DEFINE_BUILTIN(exception_depth)
{
    return box_int64((int64_t)exception_depth(task));
}

DEFINE_BUILTIN(pop_exceptions)
{
    exception_restore_depth(task, (size_t)expect_int("_pop_exceptions", args[0]));
    return jl_nothing;
}

DEFINE_BUILTIN(current_exception)
{
    return jl_current_exception(task);
}
