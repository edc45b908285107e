// Marking on several threads.
#pragma once
#include "gc/heap.h"

typedef struct {
    object_stack_t pending, weak_references;
    size_t work; // References looked at.
} marker_t;

// Empties the collector's stack together with the helper threads, and adds their findings to it.
// Does nothing if there are none.
void mark_with_helpers(marker_t *collector);

// Gives part of the stack away if another thread has run out.
void mark_offer_work(marker_t *marker);

// In mark.c: empties the stack, marking atomically and offering work as it goes.
void mark_in_company(marker_t *marker);
