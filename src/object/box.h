// Inline boxing, for the interpreter's hot paths.
#pragma once
#include "gc/gc.h"

enum { SMALLEST_SHARED_INTEGER = -256, SHARED_INTEGER_COUNT = 1280 };

// Boxes a value of any primitive type of 8 bytes or less, except Bool.
ALWAYS_INLINE jl_value_t *box_word(jl_task_t *task, jl_datatype_t *type, uint64_t word)
{
    uint64_t *box = gc_allocate(task, type, sizeof word);
    *box = word;
    return VALUE(box);
}

ALWAYS_INLINE jl_value_t *box_integer(jl_task_t *task, int64_t value)
{
    uint64_t index = (uint64_t)value - (uint64_t)SMALLEST_SHARED_INTEGER;
    if (index < SHARED_INTEGER_COUNT)
        return small_integers->items[index];
    return box_word(task, jl_int64_type, (uint64_t)value);
}

ALWAYS_INLINE jl_value_t *box_double(jl_task_t *task, double value)
{
    double *box = gc_allocate(task, jl_float64_type, sizeof value);
    *box = value;
    return VALUE(box);
}
