// The basic blocks of bytecode, the try region of each, and which registers are live where.
#pragma once
#include "object/bytecode.h"
#include "support/arena.h"

typedef struct code_block {
    uint32_t start, last, end;        // Words: its first and last instructions, and what follows.
    struct code_block *successors[2]; // Falling through comes first; a handler second.
    uint32_t successor_count;
    struct code_block *region; // The block that ends with the innermost ENTER_TRY, or NULL.
    bool is_reachable;
    uint64_t *live; // At its start. What a handler reads is live throughout its region.
} code_block_t;

typedef struct {
    const bytecode_t *code;
    const int32_t *words;
    code_block_t *blocks; // In the order of the code.
    uint32_t block_count;
    code_block_t **block_at; // By word; NULL where none starts.
    uint32_t set_length;     // Words in a set of registers.
} liveness_t;

liveness_t liveness_compute(const bytecode_t *code, arena_t *arena);

// Sets `live` to the registers that are live after the last instruction of `block`.
void liveness_at_end(const liveness_t *liveness, const code_block_t *block, uint64_t *live);

// Turns the registers live after the instruction at `pc` into those live before it.
void liveness_step_back(const liveness_t *liveness, const code_block_t *block, uint32_t pc,
                        uint64_t *live);

// Adds the registers that an instruction reads or tests.
void liveness_add_reads(const int32_t *instruction, uint64_t *set);

// The register that an instruction writes, or -1.
static inline int32_t instruction_destination(const int32_t *instruction)
{
    return opcode_operands[instruction[0] & OPCODE_MASK][0] == 'd' ? instruction[1] : -1;
}

static inline bool set_has(const uint64_t *set, uint32_t member)
{
    return set[member / 64] >> member % 64 & 1;
}

static inline void set_add(uint64_t *set, uint32_t member)
{
    set[member / 64] |= (uint64_t)1 << member % 64;
}

// The least member that is at least `from`, or UINT32_MAX.
static inline uint32_t set_next(const uint64_t *set, uint32_t length, uint32_t from)
{
    for (uint32_t i = from / 64; i < length; i++, from = 0) {
        uint64_t rest = set[i] & ~(uint64_t)0 << from % 64;
        if (rest)
            return 64 * i + (uint32_t)__builtin_ctzll(rest);
    }
    return UINT32_MAX;
}

#define SET_FOR_EACH(set, length, member)                                  \
    for (uint32_t member = set_next(set, length, 0); member != UINT32_MAX; \
         member = set_next(set, length, member + 1))
