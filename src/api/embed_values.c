// The embedding interface: making and reading values.
#define JOULE_RUNTIME
#include "api/include/joule.h"
#include "gc/gc.h"
#include "runtime/builtin_checks.h"
#include "types/types.h"
#include <stdarg.h>

#define DEFINE_SCALAR(name, type)                  \
    jl_value_t *jl_box_##name(type value)          \
    {                                              \
        return box_bits(jl_##name##_type, &value); \
    }                                              \
    type jl_unbox_##name(const jl_value_t *value)  \
    {                                              \
        return *(type const *)value;               \
    }
JL_SCALAR_TABLE(DEFINE_SCALAR)

// Types.

jl_value_t *jl_typeof(const void *value)
{
    return VALUE(type_of(value));
}

const char *jl_typeof_str(const void *value)
{
    return type_of(value)->name->name->name;
}

int jl_is_tuple(const void *value)
{
    return is_tuple(value);
}

int jl_is_array(const void *value)
{
    return is_array(value);
}

jl_value_t *jl_apply_type(jl_value_t *type, jl_value_t **parameters, size_t count)
{
    return type_apply(type, parameters, count);
}

jl_value_t *jl_apply_type1(jl_value_t *type, jl_value_t *a)
{
    return type_apply(type, &a, 1);
}

jl_value_t *jl_apply_type2(jl_value_t *type, jl_value_t *a, jl_value_t *b)
{
    return type_apply(type, (jl_value_t *[]){a, b}, 2);
}

jl_value_t *jl_apply_tuple_type_v(jl_value_t **members, size_t count)
{
    return type_tuple(members, count);
}

jl_value_t *jl_apply_array_type(jl_value_t *element, size_t rank)
{
    return jl_apply_type2(jl_array_type, element, box_int64((int64_t)rank));
}

jl_value_t *jl_tparam(const void *type, size_t i)
{
    return type_parameter(type, i);
}

// Strings, symbols and structs.

const char *jl_symbol_name(const jl_sym_t *symbol)
{
    return symbol->name;
}

const char *jl_string_ptr(const void *string)
{
    return ((const string_t *)string)->bytes;
}

size_t jl_string_len(const void *string)
{
    return ((const string_t *)string)->length;
}

jl_value_t *jl_new_struct(jl_datatype_t *type, ...)
{
    size_t count = type_has_flags(type, TYPE_IS_CONCRETE) ? type->layout->field_count : 0;
    jl_svec_t *args = svec_allocate(count + 1);
    args->items[0] = VALUE(type);
    va_list fields;
    va_start(fields, type);
    for (size_t i = 1; i <= count; i++)
        args->items[i] = va_arg(fields, jl_value_t *);
    va_end(fields);
    return builtin_new(jl_current_task, args->items, (uint32_t)args->length);
}

size_t jl_nfields(const void *value)
{
    return object_field_count(value);
}

int jl_field_index(jl_datatype_t *type, jl_sym_t *name, int must_exist)
{
    ptrdiff_t i = object_field_index(type, name);
    if (i < 0 && must_exist)
        throw_field_error(type, name);
    return (int)i;
}

jl_value_t *jl_get_nth_field(jl_value_t *object, size_t i)
{
    if (i >= object_field_count(object))
        throw_bounds_error(object, box_int64((int64_t)i + 1));
    return object_get_field(object, i);
}

void jl_set_nth_field(jl_value_t *object, size_t i, jl_value_t *value)
{
    builtin_setfield(jl_current_task, (jl_value_t *[]){object, box_int64((int64_t)i + 1), value},
                     3);
}

// Arrays.

// Over `data`, or over new memory if that is NULL.
static jl_array_t *array_new(jl_value_t *type, const size_t *dims, size_t rank, void *data,
                             bool owned)
{
    if (!type_is_named(type, jl_array_typename) || !type_has_flags(type, TYPE_IS_CONCRETE) ||
        (size_t)unbox_int64(type_parameter(type, 1)) != rank)
        throw_argument_error("the type must be a concrete Array of %zu dimensions", rank);
    size_t length = 1;
    for (size_t i = 0; i < rank; i++) {
        if (__builtin_mul_overflow(length, dims[i], &length))
            throw_argument_error("invalid Array dimensions");
    }
    jl_datatype_t *memory_type =
        (jl_datatype_t *)jl_apply_type1(jl_memory_type, type_parameter(type, 0));
    memory_t *memory =
        data ? memory_wrap(memory_type, data, length, owned) : memory_new(memory_type, length);
    jl_array_t *array = (jl_array_t *)object_allocate((jl_datatype_t *)type);
    array->data = memory->data;
    array->memory = memory;
    for (size_t i = 0; i < rank; i++)
        array->dims[i] = dims[i];
    return array;
}

jl_array_t *jl_alloc_array_nd(jl_value_t *type, const size_t *dims, size_t rank)
{
    return array_new(type, dims, rank, NULL, false);
}

jl_array_t *jl_alloc_array_1d(jl_value_t *type, size_t length)
{
    return array_new(type, &length, 1, NULL, false);
}

jl_array_t *jl_alloc_array_2d(jl_value_t *type, size_t rows, size_t columns)
{
    return array_new(type, (size_t[]){rows, columns}, 2, NULL, false);
}

jl_array_t *jl_alloc_array_3d(jl_value_t *type, size_t rows, size_t columns, size_t layers)
{
    return array_new(type, (size_t[]){rows, columns, layers}, 3, NULL, false);
}

jl_array_t *jl_ptr_to_array(jl_value_t *type, void *data, jl_value_t *dims, int owned)
{
    if (!is_tuple(dims))
        jl_type_error("jl_ptr_to_array", VALUE(jl_anytuple_type), dims);
    for (size_t i = 0; i < object_field_count(dims); i++)
        expect_int("jl_ptr_to_array", object_get_field(dims, i));
    return array_new(type, (const size_t *)dims, object_field_count(dims), data, owned);
}

jl_array_t *jl_ptr_to_array_1d(jl_value_t *type, void *data, size_t length, int owned)
{
    return array_new(type, &length, 1, data, owned);
}

void *jl_array_ptr(const void *array)
{
    return ((const jl_array_t *)array)->data;
}

size_t jl_array_len(const void *array)
{
    return array_length(array);
}

size_t jl_array_dim(const void *array, size_t i)
{
    return i < (size_t)jl_array_rank(array) ? ((const jl_array_t *)array)->dims[i] : 1;
}

int jl_array_rank(const void *array)
{
    return (int)unbox_int64(type_parameter(type_of(array), 1));
}

jl_value_t *jl_array_owner(const void *array)
{
    return VALUE(((const jl_array_t *)array)->memory);
}

jl_value_t *jl_array_ptr_ref(const void *array, size_t i)
{
    return array_get(array, i);
}

void jl_array_ptr_set(void *array, size_t i, void *value)
{
    builtin_arrayset(jl_current_task, (jl_value_t *[]){array, value, box_int64((int64_t)i + 1)}, 3);
}

void jl_array_ptr_1d_push(jl_array_t *vector, jl_value_t *item)
{
    list_push(expect("jl_array_ptr_1d_push", VALUE(vector), jl_array_any_type), item);
}
