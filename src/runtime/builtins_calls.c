// Builtins that call other functions.
#include "dispatch/dispatch.h"
#include "gc/gc.h"
#include "runtime/builtin_checks.h"
#include "runtime/debug_print.h"
#include "types/types.h"

DEFINE_BUILTIN(applicable)
{
    return box_bool(builtin_id_of(args[0]) || dispatch_lookup(args, count, task->world, NULL));
}

// Tuple{typeof(function), argument_types...}
static jl_value_t *with_function_type(jl_value_t *function, jl_value_t *argument_types)
{
    const jl_datatype_t *tuple = (jl_datatype_t *)type_unwrap(argument_types);
    if (!type_is_named(tuple, jl_tuple_typename))
        jl_type_error("invoke", VALUE(type_singleton(VALUE(jl_anytuple_type))), argument_types);
    jl_svec_t *parameters = svec_allocate(tuple->parameters->length + 1);
    parameters->items[0] = VALUE(is_type(function) ? type_singleton(function) : type_of(function));
    for (size_t i = 1; i < parameters->length; i++)
        parameters->items[i] = type_parameter(tuple, i - 1);
    return type_rewrap(type_tuple(parameters->items, parameters->length), argument_types);
}

static bool arguments_match(jl_value_t **args, size_t count, jl_value_t *signature)
{
    jl_svec_t *types = svec_allocate(count);
    for (size_t i = 0; i < count; i++)
        types->items[i] = VALUE(is_type(args[i]) ? type_singleton(args[i]) : type_of(args[i]));
    return jl_subtype(type_tuple(types->items, count), signature);
}

DEFINE_BUILTIN(invoke)
{
    jl_value_t **rooted;
    JL_GC_PUSHARGS(rooted, count);
    jl_value_t **call = rooted + 1;
    call[0] = args[0];
    memcpy(call + 1, args + 2, (count - 2) * sizeof(jl_value_t *));
    rooted[0] = type_of(args[1]) == jl_method_type ? ((method_t *)args[1])->sig
                                                   : with_function_type(args[0], args[1]);
    if (!arguments_match(call, count - 1, rooted[0]))
        throw_type_error_in("invoke", "argument type error", is_type(args[1]) ? args[1] : rooted[0],
                            tuple_new(args + 2, count - 2));
    jl_value_t *result = dispatch_invoke(task, rooted[0], call, count - 1);
    JL_GC_POP();
    return result;
}

DEFINE_BUILTIN(invokelatest)
{
    return dispatch_call_in_world(world_latest(), args, count);
}

DEFINE_BUILTIN(invoke_in_world)
{
    size_t world = (size_t)unbox_int64(expect("invoke_in_world", args[0], jl_uint64_type));
    if (builtin_id_of(args[1]) != BUILTIN_getglobal) // `@world` names a live type so.
        world_check_kept(world);
    return dispatch_call_in_world(world < world_latest() ? world : world_latest(), args + 1,
                                  count - 1);
}

// The number of items in a container that is splatted without calling `iterate`, or -1.
static ptrdiff_t direct_length(jl_value_t *value)
{
    if (is_tuple(value) || type_of(value)->name == jl_namedtuple_typename)
        return (ptrdiff_t)object_field_count(value);
    if (is_array(value))
        return (ptrdiff_t)array_length((jl_array_t *)value);
    if (type_of(value)->flags & TYPE_IS_MEMORY)
        return (ptrdiff_t)((memory_t *)value)->length;
    return is_svec(value) ? (ptrdiff_t)((jl_svec_t *)value)->length : -1;
}

static jl_value_t *memory_item(const memory_t *memory, size_t i)
{
    const field_layout_t *element = &type_of(memory)->layout->element;
    return slot_load(element, type_parameter(type_of(memory), 0),
                     (char *)memory->data + i * element->offset);
}

static jl_value_t *direct_item(jl_value_t *value, size_t i)
{
    jl_value_t *item = is_array(value)                          ? array_get((jl_array_t *)value, i)
                       : type_of(value)->flags & TYPE_IS_MEMORY ? memory_item((memory_t *)value, i)
                       : is_svec(value)                         ? ((jl_svec_t *)value)->items[i]
                                                                : object_get_field(value, i);
    if (!item)
        throw_undefined_reference();
    return item;
}

static void append_iterated(jl_task_t *task, jl_array_t *list, jl_value_t *iterate,
                            jl_value_t *value)
{
    jl_value_t **call;
    JL_GC_PUSHARGS(call, 3);
    call[0] = iterate;
    call[1] = value;
    call_cache_t cache = {NULL};
    for (jl_value_t *next = dispatch_call(task, call, 2, NULL); next != jl_nothing;
         next = dispatch_call(task, call, 3, &cache)) {
        list_push(list, builtin_getfield(task, (jl_value_t *[]){next, box_int64(1)}, 2));
        call[2] = builtin_getfield(task, (jl_value_t *[]){next, box_int64(2)}, 2);
    }
    JL_GC_POP();
}

// For splats that are long, or that must run Julia code.
static jl_value_t *apply_through_list(jl_task_t *task, jl_value_t **args, uint32_t count)
{
    jl_array_t *list = list_new(args + 1, 1);
    JL_GC_PUSH1(&list);
    for (uint32_t i = 2; i < count; i++) {
        ptrdiff_t length = direct_length(args[i]);
        if (length < 0)
            append_iterated(task, list, args[0], args[i]);
        for (ptrdiff_t j = 0; j < length; j++)
            list_push(list, direct_item(args[i], (size_t)j));
    }
    if (list_length(list) > MANY)
        throw_argument_error("a call cannot take more than %d arguments", MANY);
    jl_value_t *result = dispatch_call(task, list_items(list), (uint32_t)list_length(list), NULL);
    JL_GC_POP();
    return result;
}

DEFINE_BUILTIN(apply_iterate)
{
    enum { MOST_ON_STACK = 128 };
    if (count == 3 && args[1] == builtin_value(BUILTIN_tuple) && is_tuple(args[2]))
        return args[2];
    size_t total = 1;
    for (uint32_t i = 2; i < count; i++) {
        ptrdiff_t length = direct_length(args[i]);
        if (length < 0 || (total += (size_t)length) > MOST_ON_STACK)
            return apply_through_list(task, args, count);
    }
    jl_value_t **call;
    JL_GC_PUSHARGS(call, total);
    size_t filled = 0;
    call[filled++] = args[1];
    for (uint32_t i = 2; i < count; i++) {
        size_t length = (size_t)direct_length(args[i]);
        for (size_t j = 0; j < length && filled < total; j++)
            call[filled++] = direct_item(args[i], j);
    }
    jl_value_t *result = dispatch_call(task, call, (uint32_t)filled, NULL);
    JL_GC_POP();
    return result;
}

DEFINE_BUILTIN(eval)
{
    return builtin_hooks.eval(expect("eval", args[0], jl_module_type), args[1]);
}

DEFINE_BUILTIN(include)
{
    const string_t *path = expect("include", args[1], jl_string_type);
    return builtin_hooks.include(expect("include", args[0], jl_module_type), path->bytes);
}
