// Choosing what machine code an image gets, and compiling it.
#pragma once
#include "image/reach.h"

// For `precompile`: has the method for this signature compiled, if an image is being made.
void plan_request(jl_value_t *signature);

lir_processor_t plan_processor(void); // The one that --cpu-target names.

// Settles at once whether the code of each loaded package is valid, which otherwise waits for a
// call.
void plan_verify_package_code(void);

// Compiles what the process has run, what was requested, and what `reach` finds from those.
// Returns what it ran, in the order of the first calls.
specialization_list_t plan_compile_system(reach_t *reach);

// The same for a package, and thriftier, as a user waits for it. Returns the new code instances.
jl_array_t *plan_compile_package(void);
