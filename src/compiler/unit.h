// Units: a summary with its callees inlined, optimized. Private to the compiler.
#pragma once
#include "compiler/infer.h"

enum { UNIT_EXIT_LIMIT = 12 }; // Failed guards, after which a unit is compiled again.

typedef struct unit {
    ir_function_t function; // First, so that a function leads back to its unit.
    arena_t arena;          // Holds all but the unit itself.
    // For a loop: the registers that it assumes to be undefined on entry.
    uint32_t *undefined_registers, undefined_count;
    _Atomic uint32_t exits;  // Failed guards.
    const ir_value_t *twins; // An argument of a loop, a pair whose halves must be equal; or NULL.
} unit_t;

// A frame that a side exit hands to the interpreter.
typedef struct {
    specialization_t *specialization;
    const checkpoint_t *checkpoint;
    bool is_loop; // Its registers are only written back, as the interpreter has the frame.
} exit_frame_t;

// How a side exit comes by one value.
typedef struct {
    enum { PART_CONSTANT, PART_ARGUMENT, PART_PACKED, PART_NEW, PART_TUPLE } kind;
    uint32_t index;         // Of the argument or packed field; or the number of `fields`.
    jl_value_t *object;     // The constant, or the type to make.
    const uint32_t *fields; // Earlier parts.
} exit_part_t;

// The `analysis` of an IR_HELPER_SIDE_EXIT. As emitted, its operands are the value at the innermost
// checkpoint and then each frame's live registers, the unit's instance standing for an undefined
// one. It finishes each frame in turn, and gives the result of the last.
//
// Packing leaves it a pointer to this record, one tuple of what is unboxed, and what is boxed.
// Constants, and objects that only the exit needs, move to `parts`.
typedef struct {
    unit_t *unit;
    value_site_t *site; // Where the first operand came from, if the interpreter must be told.
    const exit_frame_t *frames; // Innermost first.
    uint32_t frame_count;
    const exit_part_t *parts;
    uint32_t part_count;
    const uint32_t *operands; // The part for each operand as emitted.
} side_exit_t;

// The unoptimized IR of a summary, in the job's scratch arena.
ir_function_t *unit_emit(job_t *job, unit_t *unit, const summary_t *summary);

// Has a finished unit, from malloc, freed with its instance.
void unit_attach(unit_t *unit);

// For a finished loop unit and the frame that it is made for. See loop_twins.c.
void unit_join_twins(unit_t *unit, jl_value_t *const *registers);
bool unit_accepts_twins(const unit_t *unit, jl_value_t *const *registers);
