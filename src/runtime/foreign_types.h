// How declared Julia types cross into C, for calls in both directions.
#pragma once
#include "object/object.h"
#include "support/arena.h"
#include <ffi.h>

// Whether a declared type means its bytes, rather than the address of an object.
bool foreign_is_by_value(const jl_value_t *type);
ffi_type *foreign_describe(arena_t *arena, jl_value_t *declared);
// The value that the C bytes of a declared type stand for.
jl_value_t *foreign_value(jl_value_t *declared, const void *bytes);
