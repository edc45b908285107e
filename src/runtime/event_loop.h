// The libuv loop, made on first use and run by whichever thread has nothing else to do.
#pragma once
#include "gc/gc.h"

// Returns false if there is no loop, or if another thread has or wants it.
bool event_loop_try_claim(void);
// Runs one round and gives up the claim. Touches no heap object, so it may run GC-safe.
void event_loop_run_claimed(bool block);
// Ends a blocking round. Safe in a signal handler.
void event_loop_interrupt(void);
// Calls `Base.event_fired` on each source that has fired.
void event_loop_dispatch(void);

void event_loop_visit_sources(gc_visitor_t visit, void *context);
