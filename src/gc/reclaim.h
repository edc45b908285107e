// Reclaiming definitions and code: docs/internals/reclaiming.md has the design.
//
// The engine's tables and native records name heap objects without the collector's knowing, so an
// ordinary collection keeps every such object. Now and then a full collection also *reclaims*: each
// record hides the references that are not meant to keep anything alive, and says what it needs if
// its owner turns out to be live.
#pragma once
#include "object/object.h"
#include "support/arena.h"

typedef struct attachment attachment_t;

// Each step may be NULL. All run with the world stopped, and may not allocate on the heap.
typedef struct {
    // Before marking, newest first.
    void (*hide)(attachment_t *attachment);
    // Once the owner is marked. It runs again after any new marks, until it returns true.
    bool (*trace)(attachment_t *attachment);
    // After marking, oldest first, if the owner is live. Returns whether it is to stay attached.
    bool (*tidy)(attachment_t *attachment);
    // Last of all, if the owner is dead.
    void (*release)(void *data);
} attachment_kind_t;

struct attachment {
    const attachment_kind_t *kind;
    void *owner; // A heap object that ordinary collections keep; or NULL, for the process.
    void *data;
};

void reclaim_attach(const attachment_kind_t *kind, void *owner, void *data);
// Holds `owner`, and returns true the first time: for attaching to it just once.
bool reclaim_claim(void *owner);

// Keeps `object` alive until the next reclaiming collection, and from then on while it is marked.
void reclaim_hold(void *object);
// Keeps `object` alive for as long as `owner`, which is held.
void reclaim_tie(void *owner, void *object);

// Counts towards the next reclaiming collection: something that a program can make without end.
void reclaim_count_definition(void);

// Between these nothing is reclaimed. They nest.
void reclaim_postpone(void);
void reclaim_allow(void);

// The number of reclaiming collections so far.
extern size_t reclaim_epoch;

// For the steps of an attachment.

extern arena_t reclaim_scratch; // Lasts for the collection.
bool reclaim_is_live(const void *object);
void reclaim_keep(const void *object); // Marks and holds it. It may be NULL.
void reclaim_mark(const void *object); // For what a table of the heap is going to hold.
void reclaim_note_progress(void);      // Something but a mark may have changed what a step decides.

// Appends to a list whose groups of `width` items stay only while all are live. `*list` may be
// NULL. The caller orders changes to it.
void weak_list_push(void *owner, jl_array_t **list, void *const *items, size_t width);
