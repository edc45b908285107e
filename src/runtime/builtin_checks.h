// Checks of the arguments of builtins. `name` is the builtin's, for the TypeError.
#pragma once
#include "runtime/builtins.h"
#include "runtime/errors.h"

static inline void *expect(const char *name, jl_value_t *value, jl_datatype_t *type)
{
    if (UNLIKELY(type_of(value) != type))
        jl_type_error(name, VALUE(type), value);
    return value;
}

static inline int64_t expect_int(const char *name, jl_value_t *value)
{
    return unbox_int64(expect(name, value, jl_int64_type));
}

static inline jl_value_t *expect_type(const char *name, jl_value_t *value)
{
    if (UNLIKELY(!is_type(value)))
        jl_type_error(name, jl_type_type, value);
    return value;
}
