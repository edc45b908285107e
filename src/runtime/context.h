// What depends on the processor in switching stacks.
#pragma once
#include "support/common.h"

// Saves the running context, stores its stack pointer in `*saved`, and resumes the one at `target`.
void context_switch(void **saved, void *target);

// Returns the stack pointer of a context that calls `entry`, which must not return.
void *context_prepare(char *stack_top, void (*entry)(void));

// The stack pointer in the third argument of a signal handler.
char *context_interrupted_stack_pointer(const void *signal_context);
// Whether the fault that the signal reports was a write.
bool context_fault_was_write(const void *signal_context);
// If the signal came while a function's frame pointer was still, or again, its caller's: the return
// address, which the chain of frame pointers would skip. Otherwise 0.
uintptr_t context_frameless_return_address(const void *signal_context);
