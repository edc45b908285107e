// What a package says about the code that its image should hold.
#pragma once
#include "jit/saved_code.h"

// What was first called inside `@compile_workload`. An image keeps these, compiled or not.
specialization_list_t workloads_tagged(void);

// For `@force_compile`: an image gets machine code for all that the running top-level statement
// goes on to call.
void workloads_force_statement(void);

// For the property `cache`: the code instance that is valid the longest, or `nothing`.
jl_value_t *workloads_newest_instance(specialization_t *specialization);
