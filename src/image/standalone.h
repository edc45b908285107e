// Executables and libraries. Each is a copy of libjoule.so with one more segment, the *payload*,
// so making one needs no linker, and saved code finds the runtime laid out as it expects.
#pragma once
#include "image/format.h"
#include "object/object.h"

// The start of the payload.
typedef struct {
    image_span_t image;   // From the start of the payload, at a page boundary.
    uint64_t packed_from; // The size of the image if it is compressed, or else 0.
    uint64_t is_trimmed;
} payload_t;

// The payload of the running program, or NULL in libjoule.so itself.
const payload_t *standalone_payload(void);

// Like image_load, for the payload's image.
const char *standalone_load(const payload_t *payload);

// Where control enters a copy of the runtime: as a process, and for each function that a library
// exports, with its index in r11.
typedef struct {
    const void *process, *exported;
} entry_points_t;

typedef struct {
    const void *image;
    payload_t payload; // Its image's offset is filled in.
    entry_points_t entries;
    const char *library_name;  // NULL for an executable.
    const jl_array_t *exports; // Strings.
} standalone_t;

// Appends the whole file to `file`. Throws if the runtime cannot be read.
void standalone_link(const standalone_t *output, arena_t *arena, text_t *file);

// Compiles, prunes and writes what options.output_kind asks for. Throws if it cannot. No Julia code
// may run afterwards.
void standalone_write(const char *path, entry_points_t entries);
