// Analyses of a function in the low-level IR, and the passes of lir_prepare that use them.
// They read nothing but the function, so they may run on any thread.
#pragma once
#include "codegen/lir_build.h"

enum { LIR_UNREACHED = UINT32_MAX };

// Each table is indexed by label, and is right until a block or an edge is added.
typedef struct {
    lir_function_t *function;
    arena_t *arena;
    uint32_t *rank; // The position in the function's `order`, or LIR_UNREACHED.
    lir_words_t *predecessors;
    lir_label_t *dominator;
    bool *may_repeat; // True at least for every block on a cycle.
} lir_graph_t;

// Also sets the function's `order`, and drops the inputs of phis that come by no edge.
lir_graph_t lir_graph_new(lir_function_t *function, arena_t *arena);

lir_label_t lir_common_dominator(const lir_graph_t *graph, lir_label_t a, lir_label_t b);

// The nearest dominator of `block`, or `block` itself, that runs at most once.
lir_label_t lir_outside_loops(const lir_graph_t *graph, lir_label_t block);

#define LIR_FOR_EACH_BLOCK(function, label)                                                    \
    for (uint32_t label##_rank = 0, label; label##_rank < (function)->order.count &&           \
                                           (label = (function)->order.items[label##_rank], 1); \
         label##_rank++)

// The `i`th value that an instruction uses, or NULL past the last. A phi's inputs are not counted.
static inline lir_value_t *lir_use(const lir_function_t *function, lir_value_t value, uint32_t i)
{
    lir_instruction_t *user = lir_at(function, value);
    uint32_t direct = lir_value_count(user->op);
    if (i < direct)
        return &user->words[i];
    if ((user->op == LIR_CALL || user->op == LIR_RETURN) && i - direct < user->c)
        return &function->operands.items[user->b + i - direct];
    return NULL;
}

#define LIR_FOR_EACH_USE(function, value, use)                                          \
    for (uint32_t use##_index = 0, *use; (use = lir_use(function, value, use##_index)); \
         use##_index++)

typedef uint64_t *bitset_t;

static inline bool bitset_has(const uint64_t *set, uint32_t i)
{
    return set[i / 64] >> i % 64 & 1;
}

static inline void bitset_add(bitset_t set, uint32_t i)
{
    set[i / 64] |= UINT64_C(1) << i % 64;
}

static inline void bitset_remove(bitset_t set, uint32_t i)
{
    set[i / 64] &= ~(UINT64_C(1) << i % 64);
}

// The first member from `i` on, or UINT32_MAX.
uint32_t bitset_next(const uint64_t *set, uint32_t word_count, uint32_t i);

#define BITSET_FOR_EACH(set, word_count, i)                             \
    for (uint32_t i = bitset_next(set, word_count, 0); i != UINT32_MAX; \
         i = bitset_next(set, word_count, i + 1))

// Which of some chosen values are live where. Sets hold their numbers, which start at 1.
typedef struct {
    uint32_t *number;   // By value; 0 if it is not chosen.
    lir_words_t values; // By number.
    uint32_t word_count;
    bitset_t *live_in, *live_out; // By label. A phi's inputs are live out of their blocks.
} lir_liveness_t;

lir_liveness_t lir_liveness_new(const lir_graph_t *graph,
                                bool (*is_chosen)(const lir_instruction_t *instruction));

void lir_remove_dead_code(const lir_graph_t *graph);
void lir_protect_handlers(const lir_graph_t *graph);
void lir_place_polls(const lir_graph_t *graph, bool allow_late);
void lir_place_roots(const lir_graph_t *graph);
