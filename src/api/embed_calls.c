// The embedding interface: evaluating, calling, exceptions, globals and the collector.
#define JOULE_RUNTIME
#include "api/include/joule.h"
#include "dispatch/dispatch.h"
#include "gc/gc.h"
#include "interp/interp.h"
#include "object/symbol.h"
#include "runtime/builtins.h"
#include "runtime/errors.h"

static_assert(sizeof(handler_t) <= offsetof(jl_handler_t, depth), "a host's handler holds ours");

// A pinned box with this thread's last exception.
static __thread cell_t *last_exception;

static void set_last_exception(jl_value_t *exception)
{
    if (!last_exception && !exception)
        return;
    if (!last_exception) {
        last_exception = (cell_t *)object_allocate(jl_box_type);
        gc_pin(last_exception);
    }
    GC_STORE(last_exception, value, exception);
}

jl_value_t *jl_exception_occurred(void)
{
    return last_exception ? last_exception->value : NULL;
}

void jl_exception_clear(void)
{
    set_last_exception(NULL);
}

jl_value_t *jl_call(jl_function_t *function, jl_value_t **args, uint32_t count)
{
    jl_svec_t *call = svec_allocate((size_t)count + 1);
    call->items[0] = function;
    for (uint32_t i = 0; i < count; i++)
        call->items[i + 1] = args[i];
    jl_value_t *volatile result = NULL;
    JL_TRY
    {
        for (uint32_t i = 0; i <= count; i++) {
            if (!call->items[i])
                throw_undefined_reference();
        }
        result = dispatch_call_in_world(world_latest(), call->items, count + 1);
        set_last_exception(NULL);
    }
    JL_CATCH
    {
        set_last_exception(jl_current_exception(jl_current_task));
    }
    return result;
}

jl_value_t *jl_call0(jl_function_t *function)
{
    return jl_call(function, NULL, 0);
}

jl_value_t *jl_call1(jl_function_t *function, jl_value_t *a)
{
    return jl_call(function, &a, 1);
}

jl_value_t *jl_call2(jl_function_t *function, jl_value_t *a, jl_value_t *b)
{
    return jl_call(function, (jl_value_t *[]){a, b}, 2);
}

jl_value_t *jl_call3(jl_function_t *function, jl_value_t *a, jl_value_t *b, jl_value_t *c)
{
    return jl_call(function, (jl_value_t *[]){a, b, c}, 3);
}

jl_value_t *jl_call4(jl_function_t *function, jl_value_t *a, jl_value_t *b, jl_value_t *c,
                     jl_value_t *d)
{
    return jl_call(function, (jl_value_t *[]){a, b, c, d}, 4);
}

jl_value_t *jl_eval_string(const char *code)
{
    jl_value_t *result = jl_call1(module_get(jl_base_module, "eval_text"), jl_cstr_to_string(code));
    // Hosts keep functions and types without rooting them.
    if (result && (is_datatype(result) || type_of(result)->instance))
        gc_pin(result);
    return result;
}

jl_value_t *jl_load(jl_module_t *module, const char *path)
{
    return jl_call2(module_get(jl_base_module, "include"), VALUE(module), jl_cstr_to_string(path));
}

void jl_yield(void)
{
    jl_call0(module_get(jl_base_module, "yield"));
}

jl_value_t *jl_get_field(jl_value_t *object, const char *name)
{
    return jl_call2(builtin_value(BUILTIN_getfield), object, VALUE(jl_symbol(name)));
}

// Handlers.

void jl_handler_enter(jl_handler_t *handler)
{
    handler->depth = exception_depth(jl_current_task);
    handler_push(jl_current_task, (handler_t *)handler);
}

void jl_handler_leave(void)
{
    handler_pop(jl_current_task);
}

void jl_handler_finish(const jl_handler_t *handler)
{
    exception_restore_depth(jl_current_task, handler->depth);
}

// Globals.

jl_value_t *jl_get_global(jl_module_t *module, jl_sym_t *name)
{
    return binding_value(module_binding(module, name), world_latest());
}

jl_function_t *jl_get_function(jl_module_t *module, const char *name)
{
    return module_get(module, name);
}

jl_binding_t *jl_get_binding_wr(jl_module_t *module, jl_sym_t *name, int may_create)
{
    if (may_create)
        builtin_declare_global(jl_current_task,
                               (jl_value_t *[]){VALUE(module), VALUE(name), jl_true}, 3);
    return module_find_binding(module, name);
}

void jl_checked_assignment(jl_binding_t *binding, jl_module_t *module, jl_sym_t *name,
                           jl_value_t *value)
{
    binding_store(binding, value);
}

void jl_set_global(jl_module_t *module, jl_sym_t *name, jl_value_t *value)
{
    binding_store(jl_get_binding_wr(module, name, true), value);
}

jl_value_t *jl_stdout_obj(void)
{
    return module_get(jl_base_module, "stdout");
}

jl_value_t *jl_stderr_obj(void)
{
    return module_get(jl_base_module, "stderr");
}

void jl_set_const(jl_module_t *module, jl_sym_t *name, jl_value_t *value)
{
    binding_declare_constant(module_binding(module, name), value);
}

// The collector.

void jl_gc_collect(jl_gc_collection_t kind)
{
    gc_collect_now(kind == JL_GC_FULL);
}

int jl_gc_enable(int on)
{
    return gc_set_enabled(on);
}

int jl_gc_is_enabled(void)
{
    bool enabled = gc_set_enabled(false);
    gc_set_enabled(enabled);
    return enabled;
}

void jl_gc_wb(void *parent, const void *child)
{
    gc_write_barrier(parent, child);
}

void jl_gc_add_finalizer(jl_value_t *object, jl_function_t *function)
{
    gc_add_finalizer(object, function);
}

void jl_gc_push_frame(void **frame, size_t count, bool indirect)
{
    gc_frame_t *roots = (gc_frame_t *)frame;
    roots->encoded_count = indirect ? GC_FRAME_INDIRECT(count) : GC_FRAME_DIRECT(count);
    roots->previous = jl_current_task->roots;
    if (!indirect)
        memset(roots->slots, 0, count * sizeof(void *));
    jl_current_task->roots = roots;
}

void jl_gc_pop_frame(void)
{
    JL_GC_POP();
}
