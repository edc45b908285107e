// A task's exceptions with their raw backtraces, kept outside the heap so that a throw allocates
// nothing there.
#pragma once
#include "gc/gc.h"

typedef struct {
    uintptr_t address; // A return address; or, with `code`, the index of a word in it.
    bytecode_t *code;
    specialization_t *specialization;
} raw_frame_t;

typedef struct {
    raw_frame_t *items;
    size_t count, capacity;
} raw_trace_t;

typedef struct {
    jl_value_t *exception;
    size_t trace_end; // Its frames lie between that of the entry before it and this.
} exception_entry_t;

// Only the first `exception_depth` entries of the task count.
typedef struct exception_stack {
    exception_entry_t *entries;
    size_t capacity;
    raw_trace_t frames;
} exception_stack_t;

// Pushes `exception` with a backtrace of the caller. `task` is the current one.
void exception_stack_push(jl_task_t *task, jl_value_t *exception);
// Set by the debugger: told of each exception once it is pushed. It must run no Julia code.
extern void (*exception_observer)(jl_task_t *task, jl_value_t *exception);
jl_value_t *backtrace_here(void);
void exception_stack_visit(jl_task_t *task, gc_visitor_t visit, void *context);
void exception_stack_free(jl_task_t *task);
