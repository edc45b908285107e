// Throwing and catching. None of the throwing functions runs Julia code: they build Core's
// exceptions by field position, and print a message and exit if Core lacks the type as yet.
#pragma once
#include "runtime/task.h"
#include <setjmp.h>

// Something to undo if an exception passes: an arena to free, a lock to release.
typedef struct cleanup {
    void (*run)(void *data);
    void *data;
    struct cleanup *previous;
} cleanup_t;

void cleanup_push(cleanup_t *cleanup, void (*run)(void *), void *data);
void cleanup_pop(cleanup_t *cleanup); // Runs it too.

// A throw runs the newer cleanups, restores the task to these, pops the handler and jumps.
typedef struct handler {
    jmp_buf jump;
    struct handler *previous;
    gc_frame_t *roots;
    cleanup_t *cleanups;
    interp_frame_t *interp_frame;
    size_t world, gc_disabled;
} handler_t;

// Follow with `if (_setjmp(handler->jump))`. Pop only when leaving without a throw.
void handler_push(jl_task_t *task, handler_t *handler);
void handler_pop(jl_task_t *task);

// The task's stack of exceptions being handled, each with its backtrace. A throw pushes one, and
// the end of a catch block goes back to the depth that there was before its `try`.
size_t exception_depth(jl_task_t *task);
void exception_restore_depth(jl_task_t *task, size_t depth);
jl_value_t *jl_current_exception(jl_task_t *task); // The top one, or nothing.

// JL_TRY { ... } JL_CATCH { ... }: leave neither block by return, break or goto. A local that the
// first block changes and the second reads must be volatile.
#define JL_TRY                                                    \
    handler_t try_handler;                                        \
    volatile size_t try_depth = exception_depth(jl_current_task); \
    handler_push(jl_current_task, &try_handler);                  \
    if (!_setjmp(try_handler.jump))                               \
        for (bool try_once = true; try_once; try_once = false, handler_pop(jl_current_task))
#define JL_CATCH                                  \
    else for (bool catch_once = true; catch_once; \
              catch_once = false, exception_restore_depth(jl_current_task, try_depth))

NORETURN void jl_throw(jl_value_t *exception);
NORETURN void jl_rethrow(void);
NORETURN void jl_rethrow_other(jl_value_t *exception); // Replaces the top one; keeps its backtrace.
NORETURN void jl_error(const char *message);
NORETURN void jl_errorf(const char *format, ...) PRINTF_LIKE(1);
NORETURN void jl_type_error(const char *function, jl_value_t *expected, jl_value_t *got);
NORETURN void throw_type_error_in(const char *function, const char *context, jl_value_t *expected,
                                  jl_value_t *got);
// Throws the exception type `Core.name`, made from these fields.
NORETURN void throw_core(const char *name, jl_value_t *const *fields, size_t count);
NORETURN void throw_argument_error(const char *format, ...) PRINTF_LIKE(1);
NORETURN void throw_bounds_error(jl_value_t *object, jl_value_t *index);
NORETURN void throw_undefined_variable(jl_sym_t *name, jl_value_t *scope);
NORETURN void throw_undefined_reference(void);
NORETURN void throw_field_error(jl_datatype_t *type, jl_sym_t *name);
NORETURN void throw_divide_error(void);
NORETURN void throw_out_of_memory(void);
NORETURN void throw_stack_overflow(void);
NORETURN void throw_method_error(jl_value_t *const *args, uint32_t count, size_t world);

// Recursive C code calls this.
ALWAYS_INLINE void check_stack(const jl_task_t *task)
{
    if (UNLIKELY((char *)__builtin_frame_address(0) < task->stack_limit))
        throw_stack_overflow();
}

// Backtraces. Each return address inside `interp_call_section` stands for the next interp_frame_t
// of the task, innermost first.
#define INTERP_CALL_SECTION __attribute__((section("interp_call_section"), noinline))

typedef struct {
    jl_sym_t *function, *file;
    int32_t line;
    bool inlined;
    specialization_t *specialization; // Or NULL.
} source_frame_t;

// Set by the JIT: fills in the frames, innermost first, of a return address in compiled code.
// Returns 0 for any other address.
extern size_t (*backtrace_lookup_compiled)(uintptr_t address, source_frame_t *frames, size_t most);

// Prints the current exception and its backtrace to standard error without running Julia code.
void exception_print_raw(jl_task_t *task);
void exception_print_frames(jl_task_t *task); // The backtrace alone.
