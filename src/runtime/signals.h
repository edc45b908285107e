// Signals that become exceptions: stack overflow, writes to read-only memory, and Ctrl-C.
#pragma once
#include "runtime/task.h"

void signals_init(void);        // On the main thread.
void signals_init_thread(void); // On each of the others.

// Has SIGTERM run the exit hooks. For a process that Joule owns, not for an embedding host.
void signals_catch_termination(void);

// Exits at once; by the signal itself if that is why, so that the parent can tell.
NORETURN void signals_end_process(int status);

// Whether Ctrl-C ends the process, as it does at first, or throws InterruptException.
void signals_exit_on_interrupt(bool on);

// At a safepoint that has POLL_INTERRUPT: throws or exits, unless the task defers interrupts.
void signals_deliver_interrupt(jl_task_t *task);

// For a thread that has POLL_INTERRUPT and nothing to run: returns its root task, set to wake with
// the exception, or NULL if that defers interrupts.
jl_task_t *signals_interrupt_idle_thread(thread_t *thread);
