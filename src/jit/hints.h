// Hints: what a unit was built from, kept in the depot so that the next run builds the same one.
//
// The object cache is keyed by the code itself, and the code depends on timing: on how far the
// profiles had come, and on which callees were warm or compiled. A hint records those, and puts
// them back. It is only advice: a stale one costs a side exit or a compilation, never a result.
#pragma once
#include "dispatch/dispatch.h"
#include "jit/object_cache.h"

// How a unit reaches a callee.
typedef enum { HINT_UNKNOWN, HINT_BATCHED, HINT_DIRECT, HINT_CELL } hint_link_t;

typedef struct hint {
    cache_key_t key;
    lir_object_t earlier; // The hint that the last run left, if any.
    text_t recorded;
    arena_t arena;
    const jl_task_t *task;
    struct hint *next;
} hint_t;

// Starts following what the task compiles: a method, or its loop at word `header`, for the
// `version`th time in this run.
void hint_open(hint_t *hint, const jl_task_t *task, const specialization_t *root, uint32_t header,
               uint32_t version);
void hint_close(hint_t *hint);

// The compiler's hook. Restores the profile from the task's open hint, and records it there.
void hint_visit_profile(const jl_task_t *task, specialization_t *specialization);

hint_link_t hint_earlier_link(const hint_t *hint, const specialization_t *callee);
void hint_record_link(hint_t *hint, const specialization_t *callee, hint_link_t link);

// What to store under the hint's key, from malloc; no bytes if the depot needs no change.
lir_object_t hint_to_store(const hint_t *hint);
