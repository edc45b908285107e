// The interpreter, what it records for the compiler, and the hooks by which the JIT takes over.
#pragma once
#include "dispatch/dispatch.h"

enum { OBSERVED_TYPE_LIMIT = 4 };

// Types and caches are written without locks; a reader may see a stale picture, never a broken one.
typedef struct {
    call_cache_t cache; // For a CALL: the specializations that it reached.
    jl_datatype_t *observed[OBSERVED_TYPE_LIMIT]; // Of the result, in order of appearance.
    uint32_t count; // Times it started, saturating. Zero means that it has not run.
    bool is_mixed;  // It gave types of different names. The list then ends once it is full.
} value_site_t;

typedef struct {
    uint32_t taken[2]; // By the value of the condition, saturating.
} branch_site_t;

typedef struct {
    int32_t countdown; // Iterations until the `hot_loop` hook is called; the hook resets it.
} loop_site_t;

// One for each specialization, made at its second call or first loop header.
typedef struct profile {
    int32_t countdown; // Calls until the `hot_call` hook is called.
    void *compiled;    // Left to the JIT.
    value_site_t *values;
    branch_site_t *branches;
    loop_site_t *loops;
} profile_t;

enum { LOOP_NOT_ENTERED = -1 };

typedef struct {
    int32_t call_threshold, loop_threshold; // The first value of each countdown.
    bool profile_first_call;                // So that a threshold of 0 trips at the first call.
    // Called before interpreting, once the profile's countdown is at or below 0; it resets that.
    // Returns an entry to call instead, or NULL. May reach a safepoint.
    boxed_entry_t (*hot_call)(jl_task_t *task, specialization_t *specialization);
    // Called at the LOOP at frame->pc. It may run the loop compiled, write the registers back and
    // return the word at which to resume, within the same try region; or else LOOP_NOT_ENTERED.
    int32_t (*hot_loop)(jl_task_t *task, interp_frame_t *frame, loop_site_t *site);
    // Whether the image has code for a specialization. If so it needs no profile, and `*entry` is
    // set once that code is worth loading.
    bool (*use_saved)(const jl_task_t *task, specialization_t *specialization,
                      boxed_entry_t *entry);
    void (*first_call)(specialization_t *specialization);
    void (*after_statement)(void); // Of a file or a module.
} interp_hooks_t;
extern interp_hooks_t interp_hooks; // With no hooks set, everything is interpreted.

// Fills in the hooks of the layers below.
void interp_init(void);

// The boxed entry of a specialization that has no native code.
jl_value_t *interp_call(jl_task_t *task, specialization_t *specialization, jl_value_t **args,
                        uint32_t count);

// The same, but it always runs the bytecode.
jl_value_t *interp_call_plainly(jl_task_t *task, specialization_t *specialization,
                                jl_value_t **args, uint32_t count);

// While on, every instruction of every frame first goes to debugger_watch.
void interp_watch(bool on);

// For side exits: interprets from word `pc` to the return, with a copy of `registers`, entering
// again the try regions that enclose `pc`.
jl_value_t *interp_resume(jl_task_t *task, specialization_t *specialization, uint32_t pc,
                          jl_value_t *const *registers);

void interp_observe(value_site_t *site, jl_datatype_t *type);
profile_t *interp_profile(specialization_t *specialization); // Made if absent.
jl_value_t *interp_run_toplevel(jl_task_t *task, bytecode_t *code);

// Top-level evaluation, in the latest world.
jl_value_t *jl_toplevel_eval(jl_module_t *module, jl_value_t *expression);
jl_value_t *toplevel_eval_scoped(jl_module_t *module, jl_value_t *expression, bool soft_scope);
// Runs each statement, after passing it through `transform` unless that is NULL or nothing.
// An exception comes out inside a LoadError.
jl_value_t *toplevel_eval_source(jl_module_t *module, string_t *source, jl_sym_t *file,
                                 jl_value_t *transform);
jl_value_t *toplevel_include(jl_module_t *module, const char *path);
void toplevel_run_initializer(jl_module_t *module); // Calls its `__init__`, if it has one.
jl_value_t *toplevel_read_file(const char *path);   // A String, or the errno as an Int.

// Gives a module what `module` has and `baremodule` lacks: Base, `eval` and `include`.
void module_add_defaults(jl_module_t *module);
jl_module_t *module_new_detached(jl_sym_t *name, bool uses_base, bool uses_core); // Module(...)
