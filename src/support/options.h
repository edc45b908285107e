// The settings from the command line and $JOULE_OPTIONS. They do not change after start-up.
#pragma once
#include "support/common.h"

typedef enum { COMPILE_DEFAULT, COMPILE_MIN, COMPILE_ALL } compile_mode_t;
typedef enum { OUTPUT_IMAGE, OUTPUT_EXECUTABLE, OUTPUT_LIBRARY } output_kind_t;
typedef enum { BOUNDS_AUTO, BOUNDS_ALWAYS, BOUNDS_NEVER } bounds_mode_t;

// What `--dump=a,b` prints to standard error.
#define DUMP_STAGE_TABLE(X)             \
    X(AST, "ast")                       \
    X(EXPANDED, "expanded")             \
    X(BYTECODE, "bytecode")             \
    X(SSA, "ssa")                       \
    X(TYPED, "typed")                   \
    X(OPTIMIZED, "optimized")           \
    X(LOW, "low")                       \
    X(LLVM, "llvm")                     \
    X(LLVM_OPTIMIZED, "llvm-optimized") \
    X(NATIVE, "native")

#define AS_ENUM(name, text) DUMP_##name,
typedef enum { DUMP_STAGE_TABLE(AS_ENUM) DUMP_STAGE_COUNT } dump_stage_t;
#undef AS_ENUM

typedef struct {
    compile_mode_t compile;
    bounds_mode_t check_bounds;
    int optimization_level;
    bool stress_tiers, stress_gc;
    bool trace_compile;
    bool no_inlining, no_saved_code, no_signal_handlers, no_scope_warnings, warn_overwrite;
    bool keep_going;         // While bootstrapping, report a failed statement and take the next.
    uint32_t dump;           // One bit for each dump_stage_t.
    const char *dump_filter; // Only functions of this name, if set.
    size_t heap_size_hint;
    int gc_thread_count;           // 0 for the default.
    const char *image_path;        // The image to start from, if not the installed one.
    const char *bootstrap_path;    // Start from nothing, and load Core and Base from this folder.
    const char *output_image_path; // Write an image at exit.
    output_kind_t output_kind;
    bool trim;              // The output, or this program, has lost what only `eval` could reach.
    const char *cpu_target; // What that image's code is for, if not the default.
    bool is_making_package; // The one setting that is made later, by Base.
} options_t;

extern options_t options;

// Whether to dump `stage` for the function called `name` (NULL for top-level code).
static inline bool options_dump(dump_stage_t stage, const char *name)
{
    return (options.dump >> stage & 1) &&
           (!options.dump_filter || (name && strcmp(name, options.dump_filter) == 0));
}
