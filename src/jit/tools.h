// Telling gdb and perf about machine code that no file holds.
#pragma once
#include "compiler/ir.h"
#include "jit/loader.h"

// The code from `offset` on, until the next row, comes from this place.
typedef struct {
    uint32_t offset;
    const ir_location_t *location; // It lasts as long as the code. May be NULL.
} code_row_t;

typedef struct {
    const loaded_object_t *loaded;
    uint32_t function_count;
    const code_row_t *rows;
    uint32_t row_count;
} described_code_t;

// Whether the process was started under a debugger, or with $ENABLE_GDBLISTENER for one to attach.
bool tools_want_debug_info(void);

// Does nothing unless one of the tools is watching.
void tools_announce(const described_code_t *code);

// An ELF file with no contents but the symbols, lines, inlined calls and frames of `code`.
text_t tools_symbol_file(arena_t *arena, const described_code_t *code);
