// The threads that turn units into loaded machine code. They never touch the heap.
#pragma once
#include "codegen/codegen.h"
#include "jit/code_map.h"
#include "jit/loader.h"
#include "jit/object_cache.h"

typedef struct job {
    codegen_unit_t unit;
    uint32_t dump;         // Bits by dump_stage_t.
    _Atomic uint64_t heat; // The hottest waiting job goes first.
    bool is_for_image;     // Keep the object rather than load it.
    bool is_expected;      // An earlier run is likely to have left it in the cache.
    cache_key_t hint_key;
    lir_object_t hint;     // To store along with the object, if it has bytes.
    struct job_code *code; // Left to whoever submits it.
    struct job *next;

    // Set by the worker.
    const char *error; // In the unit's arena, like the tables of `loaded`; NULL on success.
    loaded_object_t loaded;
    code_range_t *range;
    lir_object_t object; // If it is for an image.
    bool was_cached;
    uint64_t nanoseconds; // Of processor time.
} job_t;

// A job that is expected, and found in the cache, is done on return.
void worker_submit(job_t *job);

// Takes a job out of the queue, unless it has started. It must then be put back, or cancelled.
bool worker_withdraw(job_t *job);
void worker_put_back(job_t *job);
void worker_cancel(job_t *job); // Frees it.

void job_free(job_t *job);

// A job that is done, or NULL. Each is given out once.
job_t *worker_take_finished(void);

// Waits until every job submitted so far is done. This is a safepoint.
void worker_wait(jl_task_t *task);

// Whether every job so far has come straight from the cache, and there was one.
bool worker_has_only_loaded(void);

// False once it has turned out that the code generator cannot be loaded.
bool worker_can_compile(void);
