// Links the object files that the code generator makes into this process.
#pragma once
#include "support/arena.h"

// The code from `offset` on, until the next row, belongs to this line.
typedef struct {
    uint32_t offset, line;
} line_row_t;

typedef struct {
    char *start;
    size_t size;
    const char *name; // Inside the object's bytes.
} loaded_function_t;

typedef struct {
    char *start;
    size_t size;
    size_t reserved;              // Of code space, from `start`.
    loaded_function_t *functions; // By their index in the unit.
    VECTOR(line_row_t) rows;      // By rising offset.
} loaded_object_t;

typedef struct {
    const uint8_t *bytes; // Aligned to 8.
    size_t size;
    const void *const *imports;
    uint32_t import_count, function_count;
} loader_input_t;

// Returns NULL, or what is wrong with the object. The tables are made in `arena`.
const char *loader_load(const loader_input_t *input, arena_t *arena, loaded_object_t *loaded);

// Reads a DWARF 4 line program whose addresses have been relocated. False if it is damaged.
bool loader_read_lines(const uint8_t *program, size_t size, arena_t *arena,
                       loaded_object_t *loaded);
