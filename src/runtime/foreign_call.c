// Calling C from the interpreter. Calls whose arguments and result all travel in scalar registers
// under the System V x86-64 rules are made directly; libffi makes the rest.
#include "dispatch/dispatch.h"
#include "gc/gc.h"
#include "object/symbol.h"
#include "runtime/builtin_checks.h"
#include "runtime/debug_print.h"
#include "runtime/foreign_types.h"
#include "support/hash.h"
#include "support/library.h"
#include "types/types.h"
#include <limits.h>
#include <pthread.h>

// Resolved addresses: a map by library (jl_nothing for the process) of maps by name.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static arena_t address_arena;
static map_t libraries;
static map_t targets; // From an address to the two symbols that found it.

static jl_sym_t *name_of(jl_value_t *name)
{
    return is_string(name) ? symbol_from_string((string_t *)name)
                           : expect("ccall", name, jl_symbol_type);
}

// Tries each folder of Base.DL_LOAD_PATH before the system's own.
static void *search_for(const jl_sym_t *name, const jl_sym_t *library, const char **problem)
{
    bool is_bare = library && !strchr(library->name, '/');
    const jl_array_t *folders =
        is_bare ? (jl_array_t *)module_get(jl_base_module, "DL_LOAD_PATH") : NULL;
    for (size_t i = 0; folders && i < list_length(folders); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", ((string_t *)list_items(folders)[i])->bytes,
                 library->name);
        void *address = library_find_symbol(path, name->name, problem);
        if (address)
            return address;
    }
    return library_find_symbol(library ? library->name : NULL, name->name, problem);
}

static void *find_name(jl_sym_t *name, jl_sym_t *library, const char **problem)
{
    pthread_mutex_lock(&lock);
    map_t **names =
        (map_t **)map_slot(&address_arena, &libraries, library ? VALUE(library) : jl_nothing);
    if (!*names)
        *names = ARENA_NEW(&address_arena, map_t);
    void **known = map_slot(&address_arena, *names, name);
    if (!*known && (*known = search_for(name, library, problem))) {
        jl_sym_t *target[] = {name, library};
        map_put(&address_arena, &targets, *known,
                arena_copy(&address_arena, target, sizeof target));
    }
    void *address = *known;
    pthread_mutex_unlock(&lock);
    return address;
}

static void *resolve_name(jl_sym_t *name, jl_sym_t *library)
{
    const char *problem = NULL;
    void *address = find_name(name, library, &problem);
    if (!address)
        jl_error(problem);
    return address;
}

jl_value_t *foreign_target_of(const void *address)
{
    pthread_mutex_lock(&lock);
    jl_value_t **target = map_get(&targets, address);
    pthread_mutex_unlock(&lock);
    if (target)
        return VALUE(SVEC(target[0], target[1] ? target[1] : jl_nothing));
    // Generated code also calls the C library for itself.
    static const char *const implied[] = {"memcpy", "memmove", "memset", "memcmp", "_setjmp"};
    for (size_t i = 0; i < COUNT_OF(implied); i++) {
        if (resolve_name(jl_symbol(implied[i]), NULL) == address)
            return VALUE(SVEC(VALUE(jl_symbol(implied[i])), jl_nothing));
    }
    return NULL;
}

void *foreign_find(jl_value_t *name_and_library)
{
    jl_value_t **parts = ((jl_svec_t *)name_and_library)->items;
    const char *problem;
    return find_name((jl_sym_t *)parts[0], parts[1] == jl_nothing ? NULL : (jl_sym_t *)parts[1],
                     &problem);
}

void *foreign_resolve(jl_value_t *target)
{
    if (type_of(target)->name == jl_pointer_typename) {
        if (!*(void **)target)
            throw_undefined_reference();
        return *(void **)target;
    }
    if (is_symbol(target) || is_string(target))
        return resolve_name(name_of(target), NULL);
    size_t count = is_tuple(target) ? object_field_count(target) : 0;
    if (count != 1 && count != 2)
        throw_type_error_in("ccall", "first argument not a pointer or valid constant expression",
                            jl_pointer_type, target);
    return resolve_name(name_of(object_get_field(target, 0)),
                        count == 2 ? name_of(object_get_field(target, 1)) : NULL);
}

// Any library but a name is an object, such as a LazyLibrary, that Base loads and gives the file
// of.
static void *resolve_loading(jl_value_t *target)
{
    bool has_library = is_tuple(target) && object_field_count(target) == 2;
    jl_value_t *library = has_library ? object_get_field(target, 1) : NULL;
    if (!library || is_symbol(library) || is_string(library))
        return foreign_resolve(target);
    jl_sym_t *file = name_of(CALL_LATEST(module_get(jl_base_module, "library_file"), library));
    return resolve_name(name_of(object_get_field(target, 0)), file);
}

DEFINE_BUILTIN(cglobal)
{
    void *address = resolve_loading(args[0]);
    jl_value_t *type =
        count > 1 ? type_apply(jl_pointer_type, args + 1, 1) : VALUE(jl_voidpointer_type);
    return box_pointer((jl_datatype_t *)type, address);
}

bool foreign_is_by_value(const jl_value_t *type)
{
    return type_has_flags(type, TYPE_IS_CONCRETE) &&
           !((const jl_datatype_t *)type)->name->is_mutable && type != VALUE(jl_string_type) &&
           type != VALUE(jl_symbol_type) && type != VALUE(jl_simplevector_type) &&
           !(((const jl_datatype_t *)type)->flags & TYPE_IS_KIND);
}

static bool is_float(const jl_datatype_t *type)
{
    return type == jl_float64_type || type == jl_float32_type || type == jl_float16_type;
}

static bool is_scalar(const jl_value_t *type)
{
    return !foreign_is_by_value(type) ||
           (type_has_flags(type, TYPE_IS_PRIMITIVE) && ((const jl_datatype_t *)type)->size <= 8);
}

// Where the bytes to pass for an argument are.
static void *argument_bytes(jl_value_t *declared, jl_value_t **argument)
{
    if (type_is_named(declared, jl_ref_typename) || type_is_named(declared, jl_pointer_typename)) {
        if (type_of(*argument)->name != jl_pointer_typename)
            jl_type_error("ccall", jl_pointer_type, *argument);
        return *argument;
    }
    if (!value_isa(*argument, declared))
        jl_type_error("ccall", declared, *argument);
    return foreign_is_by_value(declared) ? (void *)*argument : argument;
}

jl_value_t *foreign_value(jl_value_t *declared, const void *bytes)
{
    if (declared == jl_bottom_type)
        jl_error("ccall: a function declared not to return has returned");
    if (foreign_is_by_value(declared))
        return box_bits((jl_datatype_t *)declared, bytes);
    jl_value_t *value = *(jl_value_t *const *)bytes;
    if (!value)
        throw_undefined_reference();
    return value;
}

enum { INTEGER_REGISTERS = 6, FLOAT_REGISTERS = 8 };

typedef struct {
    uint64_t integer;
    double real;
} result_registers_t; // Comes back in rax and xmm0.

typedef result_registers_t (*register_function_t)(uint64_t, ...);

static uint64_t scalar_word(const jl_value_t *declared, const void *bytes)
{
    const jl_datatype_t *type = (const jl_datatype_t *)declared;
    if (type == jl_int8_type)
        return (uint64_t) * (const int8_t *)bytes;
    if (type == jl_int16_type)
        return (uint64_t) * (const int16_t *)bytes;
    uint64_t word = 0;
    if (!foreign_is_by_value(declared) || type->size == sizeof word)
        return *(const uint64_t *)bytes;
    memcpy(&word, bytes, type->size);
    return word;
}

// Returns NULL, having called nothing, if the arguments do not fit.
static jl_value_t *call_in_registers(void *function, jl_value_t *result, const jl_svec_t *types,
                                     jl_value_t **arguments, bool is_gc_safe)
{
    uint64_t integers[INTEGER_REGISTERS] = {0};
    double reals[FLOAT_REGISTERS] = {0};
    size_t integer_count = 0, real_count = 0;
    for (size_t i = 0; i < types->length; i++) {
        jl_value_t *type = types->items[i];
        bool is_real = is_float((jl_datatype_t *)type);
        if (!is_scalar(type) ||
            (is_real ? real_count == FLOAT_REGISTERS : integer_count == INTEGER_REGISTERS))
            return NULL;
        uint64_t word = scalar_word(type, argument_bytes(type, &arguments[i]));
        memcpy(is_real ? (void *)&reals[real_count++] : &integers[integer_count++], &word,
               sizeof word);
    }
    if (is_gc_safe)
        gc_safe_enter(jl_current_task);
    result_registers_t registers = ((register_function_t)function)(
        integers[0], integers[1], integers[2], integers[3], integers[4], integers[5], reals[0],
        reals[1], reals[2], reals[3], reals[4], reals[5], reals[6], reals[7]);
    if (is_gc_safe)
        gc_safe_leave(jl_current_task);
    return foreign_value(result, is_float((jl_datatype_t *)result) ? (void *)&registers.real
                                                                   : &registers.integer);
}

static ffi_type *struct_description(arena_t *arena, size_t count)
{
    ffi_type *description = ARENA_NEW(arena, ffi_type);
    description->type = FFI_TYPE_STRUCT;
    description->elements = ARENA_ARRAY(arena, ffi_type *, count + 1);
    return description;
}

ffi_type *foreign_describe(arena_t *arena, jl_value_t *declared)
{
    const jl_datatype_t *type = (const jl_datatype_t *)declared;
    if (!foreign_is_by_value(declared))
        return &ffi_type_pointer;
    if (type->size == 0)
        return &ffi_type_void;
    if (is_float(type))
        return type == jl_float64_type ? &ffi_type_double : &ffi_type_float;
    if (type->flags & TYPE_IS_PRIMITIVE) {
        bool is_signed = type->super == jl_signed_type;
        switch (type->size) {
        case 1: return is_signed ? &ffi_type_sint8 : &ffi_type_uint8;
        case 2: return is_signed ? &ffi_type_sint16 : &ffi_type_uint16;
        case 4: return is_signed ? &ffi_type_sint32 : &ffi_type_uint32;
        case 8: return &ffi_type_uint64;
        case 16: break;
        default: jl_errorf("ccall: cannot pass a %s", debug_text(type));
        }
        ffi_type *pair = struct_description(arena, 2);
        pair->elements[0] = pair->elements[1] = &ffi_type_uint64;
        pair->size = pair->alignment = 16;
        return pair;
    }
    ffi_type *description = struct_description(arena, type->layout->field_count);
    for (size_t i = 0, used = 0; i < type->layout->field_count; i++) {
        const field_layout_t *field = &type->layout->fields[i];
        if (field->kind == FIELD_UNION)
            jl_errorf("ccall: cannot pass a %s, which has a Union field", debug_text(type));
        if (field->kind == FIELD_BOXED)
            description->elements[used++] = &ffi_type_pointer;
        else if (field->size)
            description->elements[used++] = foreign_describe(arena, type->types->items[i]);
    }
    return description;
}

static jl_value_t *call_with_libffi(void *function, jl_value_t *result, const jl_svec_t *types,
                                    jl_value_t **arguments, bool is_gc_safe)
{
    arena_t arena = {0};
    cleanup_t cleanup;
    cleanup_push(&cleanup, arena_free, &arena);
    ffi_type **descriptions = ARENA_ARRAY(&arena, ffi_type *, types->length);
    void **addresses = ARENA_ARRAY(&arena, void *, types->length);
    unsigned count = 0;
    for (size_t i = 0; i < types->length; i++) {
        descriptions[count] = foreign_describe(&arena, types->items[i]);
        addresses[count] = argument_bytes(types->items[i], &arguments[i]);
        count += descriptions[count] != &ffi_type_void;
    }
    // On x86-64 a variadic call is made like any other.
    ffi_cif interface;
    ffi_type *returned = foreign_describe(&arena, result);
    if (ffi_prep_cif(&interface, FFI_DEFAULT_ABI, count, returned, descriptions) != FFI_OK)
        jl_error("ccall: this signature cannot be called");
    void *bytes = arena_allocate(&arena, returned->size + sizeof(ffi_arg));
    if (is_gc_safe)
        gc_safe_enter(jl_current_task);
    ffi_call(&interface, FFI_FN(function), bytes, addresses);
    if (is_gc_safe)
        gc_safe_leave(jl_current_task);
    jl_value_t *value = foreign_value(result, bytes);
    cleanup_pop(&cleanup);
    return value;
}

DEFINE_BUILTIN(foreigncall)
{
    void *function = resolve_loading(args[0]);
    jl_value_t *result = expect_type("ccall", args[1]);
    const jl_svec_t *types =
        ((jl_datatype_t *)expect("ccall", args[2], jl_datatype_type))->parameters;
    if (types->length > count - 4)
        jl_error("ccall: too few arguments for the declared types");
    jl_value_t *value = NULL;
    bool is_gc_safe = is_int(args[3]) && unbox_int64(args[3]) < 0;
    if (result == VALUE(jl_nothing_type) || is_scalar(result))
        value = call_in_registers(function, result, types, args + 4, is_gc_safe);
    return value ? value : call_with_libffi(function, result, types, args + 4, is_gc_safe);
}
