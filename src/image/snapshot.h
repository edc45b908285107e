// Copying a graph of objects into the bytes of an image. Nothing here reaches a safepoint, and the
// heap is only read.
#pragma once
#include "dispatch/dispatch.h"
#include "image/format.h"
#include "object/object.h"

// An object that the snapshot has met.
typedef struct {
    jl_value_t *object;
    jl_value_t *contents; // What is saved for it; NULL if it stays outside.
    size_t offset;        // In the file, once it is placed.
    struct link *link;    // Left to the writer of package images.
    bool is_postponed;
} saved_t;

typedef VECTOR(saved_t *) saved_list_t;

// Objects are grouped by how likely a run is to write to them, since it must copy each such page,
// and then by how likely it is to read them.
typedef enum {
    GROUP_CODE_STATE,
    GROUP_BINDINGS,
    GROUP_SYMBOLS,
    GROUP_OTHER,
    GROUP_BULK,   // Long strings, which are mostly machine code.
    GROUP_SELDOM, // Source locations, syntax and lists of edges.
    GROUP_COUNT
} group_t;

typedef struct snapshot {
    // Hooks, which may be NULL. The first is asked once for each object, and may change its
    // `contents` to NULL or to a stand-in of the same type and size. The second is told of each
    // word of the file that refers to an object with a link.
    void (*admit)(struct snapshot *snapshot, saved_t *saved);
    void (*use)(struct snapshot *snapshot, saved_t *target, size_t word);

    arena_t arena;
    map_t known;  // From an object to its saved_t.
    map_t shared; // From a hash of contents to the immutable objects that have it.
    saved_list_t pending, postponed, groups[GROUP_COUNT];
    const jl_datatype_t
        *parent;           // While only what a call reads is taken in: the type being visited.
    image_header_t *image; // The file, from malloc.
} snapshot_t;

// Takes in `object` and all that it reaches.
saved_t *snapshot_add(snapshot_t *snapshot, jl_value_t *object);

// Makes `image` from what has been added, with these roots, any of which may be NULL.
void snapshot_copy(snapshot_t *snapshot, image_kind_t kind, jl_value_t *const *roots, size_t count);

// Adds a table to the end of the file. This moves `image`.
image_span_t snapshot_append(snapshot_t *snapshot, const void *bytes, size_t size);

// Sets the checksums, after which the file is complete.
void snapshot_seal(snapshot_t *snapshot);

// Takes in what a run reads when it makes these calls, so that it shares pages. Call it first.
void snapshot_gather(snapshot_t *snapshot, specialization_t *const *calls, size_t count);

// All the steps above but the last, for a system image.
void snapshot_heap(snapshot_t *snapshot);

void snapshot_free(void *snapshot);

// Calls `visit` for each reference that is saved with `object`: a task loses its stack.
void snapshot_visit(jl_value_t *object, void (*visit)(jl_value_t **slot, void *context),
                    void *context);
