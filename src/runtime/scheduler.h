// Which task runs next, on which thread.
#pragma once
#include "gc/gc.h"

// Sets the sizes of the pools from the value of `--threads`, such as "4", "auto" or "3,1". Call it
// before task_init, which otherwise reads $JULIA_NUM_THREADS. Returns false if it is malformed.
bool scheduler_configure(const char *text);

void scheduler_init(void);

// Makes `task` runnable, unless it is already queued. The other threads start when a task is first
// given to one of them.
void scheduler_enqueue(jl_task_t *task);

// Runs other tasks until the current one is enqueued or switched to.
void scheduler_block(void);

// Bracket a call from foreign code into Julia, on any thread and also from a GC-safe region. The
// first sets jl_current_task, and returns what the second takes.
bool thread_enter_julia(void);
void thread_leave_julia(bool was_safe);

// Ends the sleep of a thread, if it is idle. Safe in a signal handler.
void scheduler_wake_thread(int id);
// Has some idle thread look after the event loop.
void scheduler_wake_any(void);

void scheduler_visit_tasks(gc_visitor_t visit, void *context);
