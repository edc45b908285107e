// Joule's embedding interface, for C and C++. docs/embedding.md is the guide.
//
// Functions that evaluate or call Julia code may collect garbage. Root with JL_GC_PUSH* every value
// that is held across one. Indices here start at 0.
#pragma once
#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct jl_value_t jl_value_t;
typedef struct jl_datatype_t jl_datatype_t;
typedef struct jl_module_t jl_module_t;
typedef struct jl_sym_t jl_sym_t;
typedef struct jl_array_t jl_array_t;
typedef struct jl_task_t jl_task_t;
typedef struct binding jl_binding_t;
typedef jl_value_t jl_function_t;

#define JL_NORETURN __attribute__((noreturn))
#define JULIA_DEFINE_FAST_TLS

// The level of the language.
#define JULIA_VERSION_MAJOR 1
#define JULIA_VERSION_MINOR 12
#define JULIA_VERSION_PATCH 5
#define JULIA_VERSION_STRING "1.12.5"
const char *jl_ver_string(void);

// Starting and ending.

// A host may change these before it starts Joule.
enum { JL_OPTIONS_HANDLE_SIGNALS_OFF, JL_OPTIONS_HANDLE_SIGNALS_ON };
typedef struct {
    int8_t handle_signals;
    const char *image_file;
} jl_options_t;
extern jl_options_t jl_options;

// These end the process if they fail. A relative `image` starts from `bin_folder`, if that is
// given.
void jl_init(void);
void jl_init_with_image_file(const char *bin_folder, const char *image);
#define jl_init_with_image jl_init_with_image_file
// These return NULL, or why Joule could not start. `image` is NULL for the installed one, and
// `options` are those of the command, such as "--threads=4 --handle-signals=no".
const char *joule_init(const char *image);
const char *joule_init_with_options(const char *image, const char *options);
int jl_is_initialized(void);
void jl_atexit_hook(int status);
int jl_repl_entrypoint(int argc, char **argv); // Runs as the `joule` command does.

// Any thread may use this interface between these two, and the one that started Joule is between
// them already. A collection waits for each such thread, so leave before blocking for long.
void joule_thread_enter(void);
void joule_thread_leave(void);
#define jl_adopt_thread joule_thread_enter

// Evaluating and calling. After an exception these return NULL, and jl_exception_occurred has it.

jl_value_t *jl_eval_string(const char *code);
jl_value_t *jl_call(jl_function_t *function, jl_value_t **args, uint32_t count);
jl_value_t *jl_call0(jl_function_t *function);
jl_value_t *jl_call1(jl_function_t *function, jl_value_t *a);
jl_value_t *jl_call2(jl_function_t *function, jl_value_t *a, jl_value_t *b);
jl_value_t *jl_call3(jl_function_t *function, jl_value_t *a, jl_value_t *b, jl_value_t *c);
jl_value_t *jl_call4(jl_function_t *function, jl_value_t *a, jl_value_t *b, jl_value_t *c,
                     jl_value_t *d);
jl_value_t *jl_load(jl_module_t *module, const char *path); // As `include` does.
void jl_yield(void); // Lets other tasks and the event loop run.
jl_value_t *jl_exception_occurred(void);
void jl_exception_clear(void);

// Throwing, from C code that Julia has called or inside JL_TRY.

JL_NORETURN void jl_throw(jl_value_t *exception);
JL_NORETURN void jl_rethrow(void);
JL_NORETURN void jl_error(const char *message);
JL_NORETURN void jl_errorf(const char *format, ...) __attribute__((format(printf, 1, 2)));
JL_NORETURN void jl_type_error(const char *function, jl_value_t *expected, jl_value_t *got);
jl_value_t *jl_current_exception(jl_task_t *task);

typedef struct {
    jmp_buf jump;
    void *state[15];
    size_t depth;
} jl_handler_t;
void jl_handler_enter(jl_handler_t *handler);
void jl_handler_leave(void);
void jl_handler_finish(const jl_handler_t *handler);

// Globals and symbols.

extern jl_module_t *jl_main_module, *jl_base_module, *jl_core_module;
jl_sym_t *jl_symbol(const char *name);
jl_sym_t *jl_symbol_n(const char *name, size_t length);
const char *jl_symbol_name(const jl_sym_t *symbol);
jl_value_t *jl_get_global(jl_module_t *module, jl_sym_t *name); // NULL if it has no value.
jl_function_t *jl_get_function(jl_module_t *module, const char *name);
void jl_set_global(jl_module_t *module, jl_sym_t *name, jl_value_t *value);
void jl_set_const(jl_module_t *module, jl_sym_t *name, jl_value_t *value);
jl_binding_t *jl_get_binding_wr(jl_module_t *module, jl_sym_t *name, int may_create);
void jl_checked_assignment(jl_binding_t *binding, jl_module_t *module, jl_sym_t *name,
                           jl_value_t *value);
jl_value_t *jl_stdout_obj(void);
jl_value_t *jl_stderr_obj(void);

// Scalars: each row gives jl_box_NAME, jl_unbox_NAME and jl_NAME_type.

// clang-format off
#define JL_SCALAR_TABLE(X) \
    X(bool, int8_t) \
    X(char, uint32_t) \
    X(int8, int8_t) \
    X(uint8, uint8_t) \
    X(int16, int16_t) \
    X(uint16, uint16_t) \
    X(int32, int32_t) \
    X(uint32, uint32_t) \
    X(int64, int64_t) \
    X(uint64, uint64_t) \
    X(float32, float) \
    X(float64, double) \
    X(voidpointer, void *) \
    X(uint8pointer, uint8_t *)
// clang-format on

#define JL_DECLARE_SCALAR(name, type)       \
    extern jl_datatype_t *jl_##name##_type; \
    jl_value_t *jl_box_##name(type value);  \
    type jl_unbox_##name(const jl_value_t *value);
JL_SCALAR_TABLE(JL_DECLARE_SCALAR)
#define jl_box_long jl_box_int64
#define jl_unbox_long jl_unbox_int64
#define jl_long_type jl_int64_type

extern jl_value_t *jl_nothing, *jl_true, *jl_false, *jl_emptytuple;

// Types.

extern jl_datatype_t *jl_any_type, *jl_number_type, *jl_string_type, *jl_symbol_type,
    *jl_module_type, *jl_nothing_type, *jl_datatype_type, *jl_function_type, *jl_float16_type,
    *jl_expr_type;
jl_value_t *jl_typeof(const void *value);
const char *jl_typeof_str(const void *value);
bool jl_isa(jl_value_t *value, jl_value_t *type);
bool jl_subtype(jl_value_t *a, jl_value_t *b);
bool jl_egal(const jl_value_t *a, const jl_value_t *b);
int jl_is_tuple(const void *value);
int jl_is_array(const void *value);
jl_value_t *jl_apply_type(jl_value_t *type, jl_value_t **parameters, size_t count);
jl_value_t *jl_apply_type1(jl_value_t *type, jl_value_t *a);
jl_value_t *jl_apply_type2(jl_value_t *type, jl_value_t *a, jl_value_t *b);
jl_value_t *jl_apply_tuple_type_v(jl_value_t **members, size_t count);
jl_value_t *jl_apply_array_type(jl_value_t *element, size_t rank);
jl_value_t *jl_tparam(const void *type, size_t i);
#define jl_tparam0(type) jl_tparam(type, 0)
#define jl_tparam1(type) jl_tparam(type, 1)
#define jl_typeis(value, type) (jl_typeof(value) == (jl_value_t *)(type))
#define jl_is_nothing(value) ((jl_value_t *)(value) == jl_nothing)
#define jl_is_bool(value) jl_typeis(value, jl_bool_type)
#define jl_is_int32(value) jl_typeis(value, jl_int32_type)
#define jl_is_int64(value) jl_typeis(value, jl_int64_type)
#define jl_is_long jl_is_int64
#define jl_is_uint8(value) jl_typeis(value, jl_uint8_type)
#define jl_is_uint64(value) jl_typeis(value, jl_uint64_type)
#define jl_is_string(value) jl_typeis(value, jl_string_type)
#define jl_is_symbol(value) jl_typeis(value, jl_symbol_type)
#define jl_is_module(value) jl_typeis(value, jl_module_type)
#define jl_is_datatype(value) jl_typeis(value, jl_datatype_type)

// Strings, structs and tuples.

jl_value_t *jl_cstr_to_string(const char *text);
jl_value_t *jl_pchar_to_string(const char *bytes, size_t length);
const char *jl_string_ptr(const void *string);
size_t jl_string_len(const void *string);
#define jl_string_data jl_string_ptr
jl_value_t *jl_new_struct(jl_datatype_t *type, ...); // One value for each field.
size_t jl_nfields(const void *value);
int jl_field_index(jl_datatype_t *type, jl_sym_t *name, int must_exist); // Else -1.
jl_value_t *jl_get_field(jl_value_t *object, const char *name);          // NULL after an exception.
jl_value_t *jl_get_nth_field(jl_value_t *object, size_t i);
void jl_set_nth_field(jl_value_t *object, size_t i, jl_value_t *value);

// Arrays, which are column-major. With `owned`, the data goes to free() when the array is
// collected.

jl_array_t *jl_alloc_array_nd(jl_value_t *type, const size_t *dims, size_t rank);
jl_array_t *jl_alloc_array_1d(jl_value_t *type, size_t length);
jl_array_t *jl_alloc_array_2d(jl_value_t *type, size_t rows, size_t columns);
jl_array_t *jl_alloc_array_3d(jl_value_t *type, size_t rows, size_t columns, size_t layers);
jl_array_t *jl_ptr_to_array(jl_value_t *type, void *data, jl_value_t *dims, int owned);
jl_array_t *jl_ptr_to_array_1d(jl_value_t *type, void *data, size_t length, int owned);
void *jl_array_ptr(const void *array);
size_t jl_array_len(const void *array);
size_t jl_array_dim(const void *array, size_t i);
int jl_array_rank(const void *array);
jl_value_t *jl_array_owner(const void *array); // What jl_gc_wb needs after a store to the data.
jl_value_t *jl_array_ptr_ref(const void *array, size_t i); // NULL if unassigned.
void jl_array_ptr_set(void *array, size_t i, void *value);
void jl_array_ptr_1d_push(jl_array_t *vector, jl_value_t *item); // To a Vector{Any}.
#define jl_array_data(array, type) ((type *)jl_array_ptr(array))
#define jl_array_nrows(array) jl_array_dim(array, 0)
#define jl_array_ndims jl_array_rank
#define jl_array_eltype(array) jl_tparam0(jl_typeof(array))

// The collector.

typedef enum { JL_GC_AUTO, JL_GC_FULL, JL_GC_INCREMENTAL } jl_gc_collection_t;
void jl_gc_collect(jl_gc_collection_t kind);
int jl_gc_enable(int on); // Returns whether it was.
int jl_gc_is_enabled(void);
void jl_gc_wb(void *parent, const void *child); // After storing `child` into `parent`.
void jl_gc_add_finalizer(jl_value_t *object, jl_function_t *function);
void jl_gc_push_frame(void **frame, size_t count, bool indirect); // Two words, then the slots.
void jl_gc_pop_frame(void);

// The runtime's own sources have inline forms of these.
#ifndef JOULE_RUNTIME
extern __thread jl_task_t *jl_current_task;

// Leave neither block by return, break or goto.
#define JL_TRY                         \
    jl_handler_t jl_try_handler;       \
    jl_handler_enter(&jl_try_handler); \
    if (!_setjmp(jl_try_handler.jump)) \
        for (int jl_once = 1; jl_once; jl_once = 0, jl_handler_leave())
#define JL_CATCH \
    else for (int jl_once = 1; jl_once; jl_once = 0, jl_handler_finish(&jl_try_handler))

// One push to a block. Each variable must hold a value or NULL until the JL_GC_POP.
#define JL_GC_PUSH_ADDRESSES(count, ...)             \
    void *jl_gc_frame[] = {NULL, NULL, __VA_ARGS__}; \
    jl_gc_push_frame(jl_gc_frame, count, true)
#define JL_GC_PUSH1(a) JL_GC_PUSH_ADDRESSES(1, a)
#define JL_GC_PUSH2(a, b) JL_GC_PUSH_ADDRESSES(2, a, b)
#define JL_GC_PUSH3(a, b, c) JL_GC_PUSH_ADDRESSES(3, a, b, c)
#define JL_GC_PUSH4(a, b, c, d) JL_GC_PUSH_ADDRESSES(4, a, b, c, d)
#define JL_GC_PUSH5(a, b, c, d, e) JL_GC_PUSH_ADDRESSES(5, a, b, c, d, e)
#define JL_GC_PUSH6(a, b, c, d, e, f) JL_GC_PUSH_ADDRESSES(6, a, b, c, d, e, f)
// Points `array` at `count` rooted slots, all NULL.
#define JL_GC_PUSHARGS(array, count)                                               \
    (array) = (jl_value_t **)__builtin_alloca(((count) + 2) * sizeof(void *)) + 2; \
    jl_gc_push_frame((void **)(array)-2, count, false)
#define JL_GC_POP() jl_gc_pop_frame()
#endif

#ifdef __cplusplus
}
#endif
