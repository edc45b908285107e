// Integer intrinsics where an operand or the result has more than 128 bits.
#pragma once
#include "runtime/builtins.h"

// The caller has checked that operands which must have one type do.
jl_value_t *intrinsic_wide(builtin_id_t id, jl_value_t **args, uint32_t count);
jl_value_t *intrinsic_resize_wide(jl_datatype_t *type, jl_value_t *value, bool is_signed);
