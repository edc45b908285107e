// Entry points of Julia's runtime that packages name in a `ccall`. Base uses none of them.
#include "object/box.h"
#include "runtime/builtins.h"
#include "runtime/task.h"
#include "support/hash.h"

void jl_arrayunset(jl_array_t *array, size_t i)
{
    builtin_arrayunset(jl_current_task, (jl_value_t *[]){VALUE(array), box_int64((int64_t)i + 1)},
                       2);
}

jl_value_t *jl_alloc_string(size_t length)
{
    return VALUE(string_allocate(length));
}

jl_value_t *jl_array_to_string(jl_array_t *bytes)
{
    jl_value_t *string = jl_pchar_to_string(bytes->data, array_length(bytes));
    bytes->dims[0] = 0;
    return string;
}

jl_value_t *jl_genericmemory_to_string(memory_t *bytes, size_t length)
{
    return jl_pchar_to_string(bytes->data, length);
}

size_t jl_get_world_counter(void)
{
    return world_latest();
}

void *jl_value_ptr(jl_value_t *value)
{
    return value;
}

// Base.memhash.
uint64_t hash_text(const void *bytes, size_t length, uint32_t seed)
{
    return hash_bytes(bytes, length, seed);
}
