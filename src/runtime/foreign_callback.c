// C function pointers that call Julia functions, as libffi closures. One for a closure belongs to
// its CFunction. Any other is made once for its function and types, and lives for good.
#include "dispatch/dispatch.h"
#include "gc/gc.h"
#include "gc/reclaim.h"
#include "runtime/errors.h"
#include "runtime/foreign_types.h"
#include "runtime/scheduler.h"
#include "support/hash.h"
#include "types/types.h"
#include <pthread.h>

typedef struct callback {
    jl_value_t *function, *result;
    jl_datatype_t *arguments;
    ffi_cif interface;
    call_cache_t cache;
    _Atomic size_t epoch; // The `reclaim_epoch` of the cache's entries.
    void *address;
    ffi_closure *closure;
    arena_t arena;         // Holds this record and the descriptions of its types.
    struct callback *next; // With the same hash.
} callback_t;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static arena_t arena;
static map_t callbacks; // By the function's identity hash.

// A Ref{T} arrives as the address of a T, and the function is given the T.
static jl_value_t *argument_value(jl_value_t *declared, const void *bytes)
{
    if (!type_is_named(declared, jl_ref_typename))
        return foreign_value(declared, bytes);
    jl_value_t *element = type_parameter(declared, 0);
    bool is_indirect = foreign_is_by_value(element) || element == VALUE(jl_any_type);
    return foreign_value(element, is_indirect ? *(void *const *)bytes : bytes);
}

static void run_callback(callback_t *callback, const ffi_cif *interface, void *result, void **bytes)
{
    jl_task_t *task = jl_current_task;
    uint32_t count = interface->nargs + 1;
    jl_value_t **args;
    JL_GC_PUSHARGS(args, count);
    args[0] = callback->function;
    for (uint32_t i = 1; i < count; i++)
        args[i] = argument_value(type_parameter(callback->arguments, i - 1), bytes[i - 1]);
    if (callback->epoch != reclaim_epoch) {
        memset(&callback->cache, 0, sizeof callback->cache);
        callback->epoch = reclaim_epoch;
    }
    saved_world_t callers;
    world_enter(task, &callers, world_latest());
    jl_value_t *value = dispatch_call(task, args, count, &callback->cache);
    world_leave(task, &callers);
    JL_GC_POP();

    jl_value_t *declared = callback->result;
    if (declared == VALUE(jl_nothing_type))
        return;
    if (type_is_named(declared, jl_ref_typename))
        declared = type_parameter(declared, 0);
    if (!value_isa(value, declared))
        jl_type_error("cfunction", declared, value);
    *(ffi_arg *)result = foreign_is_by_value(callback->result) ? 0 : (uintptr_t)value;
    if (foreign_is_by_value(callback->result))
        memcpy(result, value, type_of(value)->size);
}

static void call_back(ffi_cif *interface, void *result, void **bytes, void *callback)
{
    bool was_safe = thread_enter_julia();
    run_callback(callback, interface, result, bytes);
    thread_leave_julia(was_safe);
}

void foreign_callback_free(callback_t *callback)
{
    if (callback->closure)
        ffi_closure_free(callback->closure);
    arena_t own = callback->arena;
    arena_free(&own);
}

static void prepare(callback_t *callback)
{
    size_t count = type_parameter_count(callback->arguments);
    ffi_type **descriptions = ARENA_ARRAY(&callback->arena, ffi_type *, count);
    for (size_t i = 0; i < count; i++)
        descriptions[i] =
            foreign_describe(&callback->arena, type_parameter(callback->arguments, i));
    if (ffi_prep_cif(&callback->interface, FFI_DEFAULT_ABI, (unsigned)count,
                     foreign_describe(&callback->arena, callback->result), descriptions) != FFI_OK)
        jl_error("cfunction: this signature cannot be called");
    callback->closure = ffi_closure_alloc(sizeof(ffi_closure), &callback->address);
    if (!callback->closure ||
        ffi_prep_closure_loc(callback->closure, &callback->interface, call_back, callback,
                             callback->address) != FFI_OK)
        throw_out_of_memory();
}

// The caller keeps the three arguments alive for as long as the result.
callback_t *foreign_callback_new(jl_value_t *function, jl_value_t *result, jl_datatype_t *arguments)
{
    arena_t own = {0};
    callback_t *callback = ARENA_NEW(&own, callback_t);
    *callback = (callback_t){function, result, arguments, .arena = own};
    JL_TRY
    {
        prepare(callback);
    }
    JL_CATCH
    {
        foreign_callback_free(callback);
        jl_rethrow();
    }
    gc_count_external((size_t)(own.end - (char *)callback));
    return callback;
}

void *foreign_callback_address(const callback_t *callback)
{
    return callback->address;
}

static void unlock(void *mutex)
{
    pthread_mutex_unlock(mutex);
}

void *foreign_callback(jl_value_t *function, jl_value_t *result, jl_datatype_t *arguments)
{
    const void *key = (void *)(jl_object_id(function) | 1);
    cleanup_t cleanup;
    pthread_mutex_lock(&lock);
    cleanup_push(&cleanup, unlock, &lock);
    callback_t *callback = map_get(&callbacks, key);
    while (callback && !(jl_egal(callback->function, function) &&
                         jl_egal(callback->result, result) && callback->arguments == arguments))
        callback = callback->next;
    if (!callback) {
        callback = foreign_callback_new(function, result, arguments);
        gc_pin(SVEC(function, result, VALUE(arguments)));
        callback->next = map_get(&callbacks, key);
        map_put(&arena, &callbacks, key, callback);
    }
    cleanup_pop(&cleanup);
    return callback->address;
}
