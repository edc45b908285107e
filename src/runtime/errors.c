// Throwing and catching, and the exceptions that the engine itself raises.
#include "runtime/errors.h"
#include "object/module.h"
#include "object/symbol.h"
#include "runtime/debug_print.h"
#include "runtime/exception_stack.h"
#include <stdarg.h>

void cleanup_push(cleanup_t *cleanup, void (*run)(void *), void *data)
{
    *cleanup = (cleanup_t){run, data, jl_current_task->cleanups};
    jl_current_task->cleanups = cleanup;
}

void cleanup_pop(cleanup_t *cleanup)
{
    assert(jl_current_task->cleanups == cleanup);
    jl_current_task->cleanups = cleanup->previous;
    cleanup->run(cleanup->data);
}

void handler_push(jl_task_t *task, handler_t *handler)
{
    handler->previous = task->handler;
    handler->roots = task->roots;
    handler->cleanups = task->cleanups;
    handler->interp_frame = task->interp_frame;
    handler->world = task->world;
    handler->gc_disabled = task->gc_disabled;
    task->handler = handler;
}

void handler_pop(jl_task_t *task)
{
    task->handler = task->handler->previous;
}

size_t exception_depth(jl_task_t *task)
{
    return task->exception_depth;
}

void exception_restore_depth(jl_task_t *task, size_t depth)
{
    if (depth < task->exception_depth)
        task->exception_depth = depth;
}

jl_value_t *jl_current_exception(jl_task_t *task)
{
    size_t depth = task->exception_depth;
    return depth ? task->exceptions->entries[depth - 1].exception : jl_nothing;
}

static NORETURN void unwind(jl_task_t *task)
{
    handler_t *handler = task->handler;
    if (!handler) {
        fputs("fatal: error thrown and no exception handler available: ", stderr);
        exception_print_raw(task);
        exit(EXIT_FAILURE);
    }
    while (task->cleanups != handler->cleanups)
        cleanup_pop(task->cleanups);
    task->handler = handler->previous;
    task->roots = handler->roots;
    task->interp_frame = handler->interp_frame;
    task->world = handler->world;
    task->gc_disabled = handler->gc_disabled;
    _longjmp(handler->jump, 1);
}

void jl_throw(jl_value_t *exception)
{
    jl_task_t *task = jl_current_task;
    exception_stack_push(task, exception);
    unwind(task);
}

void jl_rethrow(void)
{
    if (jl_current_task->exception_depth == 0)
        jl_error("rethrow() not allowed outside a catch block");
    unwind(jl_current_task);
}

void jl_rethrow_other(jl_value_t *exception)
{
    jl_task_t *task = jl_current_task;
    if (task->exception_depth == 0)
        jl_error("rethrow(exc) not allowed outside a catch block");
    task->exceptions->entries[task->exception_depth - 1].exception = exception;
    unwind(task);
}

static NORETURN void fail_before_core(const char *name, jl_value_t *const *fields, size_t count)
{
    fprintf(stderr, "fatal: %s while loading Core:", name);
    for (size_t i = 0; i < count; i++) {
        fputc(' ', stderr);
        debug_print(stderr, fields[i]);
    }
    fputc('\n', stderr);
    exception_stack_push(jl_current_task, VALUE(jl_symbol(name)));
    exception_print_raw(jl_current_task);
    exit(EXIT_FAILURE);
}

void throw_core(const char *name, jl_value_t *const *fields, size_t count)
{
    jl_value_t *type = jl_core_module ? module_get(jl_core_module, name) : NULL;
    if (!type || !type_has_flags(type, TYPE_IS_CONCRETE))
        fail_before_core(name, fields, count);
    jl_value_t *instance = ((jl_datatype_t *)type)->instance;
    jl_throw(instance ? instance : object_new((jl_datatype_t *)type, fields, count));
}

#define THROW_CORE(name, ...) \
    throw_core(name, (jl_value_t *[]){__VA_ARGS__}, COUNT_OF(((jl_value_t *[]){__VA_ARGS__})))

static jl_value_t *format_message(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    string_t *message = string_allocate(length);
    vsnprintf(message->bytes, length + 1, format, arguments);
    return VALUE(message);
}

void jl_error(const char *message)
{
    THROW_CORE("ErrorException", jl_cstr_to_string(message));
}

void jl_errorf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    jl_value_t *message = format_message(format, arguments);
    va_end(arguments);
    throw_core("ErrorException", &message, 1);
}

void throw_argument_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    jl_value_t *message = format_message(format, arguments);
    va_end(arguments);
    throw_core("ArgumentError", &message, 1);
}

void jl_type_error(const char *function, jl_value_t *expected, jl_value_t *got)
{
    throw_type_error_in(function, "", expected, got);
}

void throw_type_error_in(const char *function, const char *context, jl_value_t *expected,
                         jl_value_t *got)
{
    THROW_CORE("TypeError", VALUE(jl_symbol(function)), jl_cstr_to_string(context), expected, got);
}

void throw_bounds_error(jl_value_t *object, jl_value_t *index)
{
    throw_core("BoundsError", (jl_value_t *[]){object, index}, index ? 2 : 1);
}

void throw_undefined_variable(jl_sym_t *name, jl_value_t *scope)
{
    throw_core("UndefVarError", (jl_value_t *[]){VALUE(name), scope}, scope ? 2 : 1);
}

void throw_undefined_reference(void)
{
    throw_core("UndefRefError", NULL, 0);
}

void throw_field_error(jl_datatype_t *type, jl_sym_t *name)
{
    THROW_CORE("FieldError", VALUE(type), VALUE(name));
}

void throw_divide_error(void)
{
    throw_core("DivideError", NULL, 0);
}

void throw_out_of_memory(void)
{
    throw_core("OutOfMemoryError", NULL, 0);
}

void throw_stack_overflow(void)
{
    // Building the exception runs code that checks the stack, in the room left below the limit.
    jl_task_t *task = jl_current_task;
    char *limit = task->stack_limit;
    task->stack_limit = NULL;
    jl_value_t *type = jl_core_module ? module_get(jl_core_module, "StackOverflowError") : NULL;
    if (!type)
        fail_before_core("StackOverflowError", NULL, 0);
    task->stack_limit = limit;
    jl_throw(((jl_datatype_t *)type)->instance);
}

void throw_method_error(jl_value_t *const *args, uint32_t count, size_t world)
{
    THROW_CORE("MethodError", args[0], tuple_new(args + 1, count - 1), box_uint64(world));
}
