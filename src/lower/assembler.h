// The assembler: collects instructions over unlimited temporaries and symbolic jump targets, and
// packs them into a `bytecode_t`. What control cannot reach is dropped as it is added.
#pragma once
#include "lower/tree.h"
#include "object/bytecode.h"
#include "support/hash.h"

typedef int32_t operand_t; // Register r as r, constant k as ~k.
typedef int32_t target_t;  // From 1.

typedef struct {
    lower_t *lower;
    VECTOR(int32_t) words;
    VECTOR(jl_value_t *) constants;
    map_t constant_indices;
    VECTOR(line_entry_t) lines;
    VECTOR(int32_t) targets; // The word that each stands at, or TARGET_*.
    int32_t named_count;     // Registers below this keep their numbers; temporaries are packed.
    int32_t register_count;
    uint32_t value_sites, branch_sites, loop_sites;
    uint32_t flags; // CODE_HAS_*.
    jl_sym_t *file;
    int32_t line;
    bool reachable;
} assembler_t;

operand_t assembler_constant(assembler_t *assembler, void *value);
operand_t assembler_temporary(assembler_t *assembler);
target_t assembler_target(assembler_t *assembler);

// Puts `target` at the next instruction. A loop's header also gets its LOOP, and gives the word
// that holds it, or -1 if it cannot be reached.
void assembler_place(assembler_t *assembler, target_t target);
int32_t assembler_place_loop(assembler_t *assembler, target_t target);

// Adds an instruction. `operands` follow its row in OPCODE_TABLE, without the sites and without the
// count of a list. Constants of kind `k` are given as operands too.
void assembler_add(assembler_t *assembler, int32_t opcode, const int32_t *operands, size_t count);
#define ASSEMBLE(assembler, opcode, ...) \
    assembler_add(assembler, opcode, (int32_t[]){__VA_ARGS__}, COUNT_OF(((int32_t[]){__VA_ARGS__})))

// Fills in the instructions, constants, lines and counts of `code`.
void assembler_finish(assembler_t *assembler, bytecode_t *code);
