// Machine code that is kept in an image.
#pragma once
#include "dispatch/dispatch.h"

// Sets the interpreter's hooks for using saved code and, if an image is to be written, for noting
// what runs.
void saved_code_init(void);

// Has saved_code_compile include this specialization.
void saved_code_note(specialization_t *specialization);

// Compiles what has run into the heap. Call it just before writing an image. Without the code
// generator it does nothing.
void saved_code_compile(void);

// The unboxed entry of `callee`'s saved code, if that is valid in `world` and returns exactly
// `result_type`; else NULL. The caller must depend on `callee`.
void *saved_code_unboxed_entry(specialization_t *callee, size_t world, jl_value_t *result_type);
