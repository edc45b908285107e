// Machine code that is kept in an image.
#pragma once
#include "codegen/lir.h"
#include "dispatch/dispatch.h"
#include "support/hash.h"

// Sets the interpreter's hooks for using saved code and, if an image is to be written, for noting
// what runs.
void saved_code_init(void);

// Set once there is a package image. It settles the worlds of an instance that has `assumptions`.
extern void (*saved_code_verify)(code_instance_t *instance);

// The instance with saved code that a specialization has in `world`, or NULL.
code_instance_t *saved_code_instance(const specialization_t *specialization, size_t world);

typedef VECTOR(specialization_t *) specialization_list_t;

// Records that a specialization has been called.
void saved_code_note(specialization_t *specialization);

specialization_list_t saved_code_noted(void); // So far, in order.

// Stops the JIT, and returns what has been noted. Call it before inferring anything for an image.
specialization_list_t saved_code_stop(void);

// Whether it is a current method's, not a macro's, and mentions only modules that have a name.
bool saved_code_can_be_called(const specialization_t *specialization);

typedef struct {
    lir_processor_t processor;
    specialization_list_t candidates; // Each is compiled if it is required or looks worth it.
    map_t required;
    bool is_thrifty; // A user is waiting: leave out what ran only a few times.
    void (*progress)(uint32_t done, uint32_t total); // May be NULL.
} saved_plan_t;

// Compiles into the heap, and returns the new code instances. Without the code generator there are
// none.
jl_array_t *saved_code_compile(const saved_plan_t *plan);

// The unboxed entry of `callee`'s saved code, if that is valid in `world` and returns exactly
// `result_type`; else NULL. The caller must depend on `callee`.
void *saved_code_unboxed_entry(specialization_t *callee, size_t world, jl_value_t *result_type);
