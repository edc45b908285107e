// Units: a summary with its callees inlined, optimized. Private to the compiler.
#pragma once
#include "compiler/infer.h"

enum { UNIT_EXIT_LIMIT = 12 }; // Failed guards, after which a unit is compiled again.

typedef struct unit {
    ir_function_t function; // First, so that a function leads back to its unit.
    const template_t *template;
    _Atomic uint32_t exits; // Failed guards.
} unit_t;

// What a failed guard reports to.
typedef struct {
    unit_t *unit;
    value_site_t *site;
} guard_t;

// Where a side exit resumes one frame.
typedef struct {
    specialization_t *specialization;
    const checkpoint_t *checkpoint;
} resumption_t;

// The unoptimized IR of a summary, in the job's scratch arena.
ir_function_t *unit_emit(job_t *job, unit_t *unit, const summary_t *summary);
