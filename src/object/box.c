// Boxes for plain values.
#include "object/box.h"

void boxes_bootstrap(void)
{
    jl_task_t *task = jl_current_task;
    jl_false = box_word(task, jl_bool_type, 0);
    jl_true = box_word(task, jl_bool_type, 1);
    small_integers = svec_allocate(SHARED_INTEGER_COUNT);
    for (int64_t i = 0; i < SHARED_INTEGER_COUNT; i++)
        small_integers->items[i] =
            box_word(task, jl_int64_type, (uint64_t)(i + SMALLEST_SHARED_INTEGER));
}

jl_value_t *box_bits(jl_datatype_t *type, const void *bytes)
{
    jl_task_t *task = jl_current_task;
    if (type->size == sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, bytes, sizeof word);
        return type == jl_int64_type ? box_integer(task, (int64_t)word)
                                     : box_word(task, type, word);
    }
    if (type->size == 1) {
        uint8_t byte = *(const uint8_t *)bytes;
        return type == jl_bool_type ? box_bool(byte & 1) : box_word(task, type, byte);
    }
    if (type->instance)
        return type->instance;
    return memcpy(gc_allocate(task, type, type->size), bytes, type->size);
}

jl_value_t *box_int64(int64_t value)
{
    return box_integer(jl_current_task, value);
}

jl_value_t *box_uint64(uint64_t value)
{
    return box_word(jl_current_task, jl_uint64_type, value);
}

jl_value_t *box_float64(double value)
{
    return box_double(jl_current_task, value);
}

jl_value_t *box_pointer(jl_datatype_t *type, const void *address)
{
    return box_word(jl_current_task, type, (uintptr_t)address);
}
