// Block order, dominators (Cooper, Harvey and Kennedy, 2001), liveness and dead code.
#include "codegen/lir_graph.h"

#include "codegen/codegen.h"

static void order_blocks(lir_graph_t *graph)
{
    lir_function_t *function = graph->function;
    uint32_t count = function->blocks.count, depth = 0;
    lir_label_t *path = ARENA_ARRAY(graph->arena, lir_label_t, count);
    uint8_t *visits = ARENA_ARRAY(graph->arena, uint8_t, count); // 1 + successors taken.
    lir_words_t *order = &function->order;
    order->count = 0;
    visits[0] = 1;
    path[depth++] = 0;
    while (depth > 0) {
        lir_label_t label = path[depth - 1];
        const lir_block_t *block = lir_block_at(function, label);
        if (visits[label] > block->successor_count) {
            VECTOR_PUSH(function->arena, order, label);
            depth--;
            continue;
        }
        // The second successor is searched first, so that the first comes next in the order.
        lir_label_t next = block->successors[block->successor_count - visits[label]++];
        if (visits[next] == 0) {
            visits[next] = 1;
            path[depth++] = next;
        }
    }
    for (uint32_t i = 0, j = order->count - 1; i < j; i++, j--) {
        lir_label_t swapped = order->items[i];
        order->items[i] = order->items[j];
        order->items[j] = swapped;
    }
    memset(graph->rank, 0xff, count * sizeof *graph->rank);
    LIR_FOR_EACH_BLOCK (function, label)
        graph->rank[label] = label_rank;
}

static bool has_edge(const lir_graph_t *graph, lir_label_t from, lir_label_t to)
{
    const lir_block_t *block = lir_block_at(graph->function, from);
    return graph->rank[from] != LIR_UNREACHED &&
           ((block->successor_count > 0 && block->successors[0] == to) ||
            (block->successor_count > 1 && block->successors[1] == to));
}

static void prune_phis(const lir_graph_t *graph, lir_label_t label)
{
    lir_function_t *function = graph->function;
    LIR_FOR_EACH_VALUE (function, label, phi) {
        if (lir_at(function, phi)->op != LIR_PHI)
            return;
        for (uint32_t *link = &lir_at(function, phi)->a; *link != 0;) {
            lir_edge_t *edge = &function->edges.items[*link];
            if (has_edge(graph, edge->from, label))
                link = &edge->next;
            else
                *link = edge->next;
        }
    }
}

lir_label_t lir_common_dominator(const lir_graph_t *graph, lir_label_t a, lir_label_t b)
{
    while (a != b) {
        if (graph->rank[a] > graph->rank[b])
            a = graph->dominator[a];
        else
            b = graph->dominator[b];
    }
    return a;
}

static void find_dominators(lir_graph_t *graph)
{
    memset(graph->dominator, 0xff, graph->function->blocks.count * sizeof *graph->dominator);
    graph->dominator[0] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        LIR_FOR_EACH_BLOCK (graph->function, label) {
            lir_label_t found = label == 0 ? 0 : LIR_UNREACHED;
            for (uint32_t i = 0; i < graph->predecessors[label].count; i++) {
                lir_label_t from = graph->predecessors[label].items[i];
                if (graph->dominator[from] != LIR_UNREACHED)
                    found =
                        found == LIR_UNREACHED ? from : lir_common_dominator(graph, found, from);
            }
            changed |= graph->dominator[label] != found;
            graph->dominator[label] = found;
        }
    }
}

// A block on a cycle lies, in the order, between the two ends of some backward edge.
static void find_repeats(lir_graph_t *graph)
{
    uint32_t end = 0;
    LIR_FOR_EACH_BLOCK (graph->function, label) {
        for (uint32_t i = 0; i < graph->predecessors[label].count; i++) {
            uint32_t from = graph->rank[graph->predecessors[label].items[i]];
            if (from >= label_rank && from >= end)
                end = from + 1;
        }
        graph->may_repeat[label] = label_rank < end;
    }
}

lir_label_t lir_outside_loops(const lir_graph_t *graph, lir_label_t block)
{
    while (graph->may_repeat[block])
        block = graph->dominator[block];
    return block;
}

lir_graph_t lir_graph_new(lir_function_t *function, arena_t *arena)
{
    uint32_t count = function->blocks.count;
    lir_graph_t graph = {
        .function = function,
        .arena = arena,
        .rank = ARENA_ARRAY(arena, uint32_t, count),
        .predecessors = ARENA_ARRAY(arena, lir_words_t, count),
        .dominator = ARENA_ARRAY(arena, lir_label_t, count),
        .may_repeat = ARENA_ARRAY(arena, bool, count),
    };
    order_blocks(&graph);
    LIR_FOR_EACH_BLOCK (function, label) {
        const lir_block_t *block = lir_block_at(function, label);
        for (uint32_t i = 0; i < block->successor_count; i++)
            VECTOR_PUSH(arena, &graph.predecessors[block->successors[i]], label);
        prune_phis(&graph, label);
    }
    find_dominators(&graph);
    find_repeats(&graph);
    return graph;
}

uint32_t bitset_next(const uint64_t *set, uint32_t word_count, uint32_t i)
{
    for (uint32_t word = i / 64; word < word_count; word++) {
        uint64_t bits = word == i / 64 ? set[word] >> i % 64 << i % 64 : set[word];
        if (bits != 0)
            return 64 * word + (uint32_t)__builtin_ctzll(bits);
    }
    return UINT32_MAX;
}

// Marks a value live from the start of `label` back to its definition.
static void propagate_use(const lir_graph_t *graph, lir_liveness_t *liveness, lir_words_t *work,
                          uint32_t number, lir_label_t home, lir_label_t label)
{
    VECTOR_PUSH(graph->arena, work, label);
    while (work->count > 0) {
        label = work->items[--work->count];
        if (label == home || bitset_has(liveness->live_in[label], number))
            continue;
        bitset_add(liveness->live_in[label], number);
        for (uint32_t i = 0; i < graph->predecessors[label].count; i++) {
            lir_label_t from = graph->predecessors[label].items[i];
            bitset_add(liveness->live_out[from], number);
            VECTOR_PUSH(graph->arena, work, from);
        }
    }
}

lir_liveness_t lir_liveness_new(const lir_graph_t *graph,
                                bool (*is_chosen)(const lir_instruction_t *instruction))
{
    const lir_function_t *function = graph->function;
    arena_t *arena = graph->arena;
    lir_liveness_t liveness = {
        .number = ARENA_ARRAY(arena, uint32_t, function->instructions.count),
        .live_in = ARENA_ARRAY(arena, bitset_t, function->blocks.count),
        .live_out = ARENA_ARRAY(arena, bitset_t, function->blocks.count),
    };
    VECTOR_PUSH(arena, &liveness.values, 0);
    for (lir_value_t value = 1; value < function->instructions.count; value++) {
        if (is_chosen(lir_at(function, value))) {
            liveness.number[value] = liveness.values.count;
            VECTOR_PUSH(arena, &liveness.values, value);
        }
    }
    liveness.word_count = (liveness.values.count + 63) / 64;
    lir_label_t *home = ARENA_ARRAY(arena, lir_label_t, function->instructions.count);
    LIR_FOR_EACH_BLOCK (function, label) {
        liveness.live_in[label] = ARENA_ARRAY(arena, uint64_t, liveness.word_count);
        liveness.live_out[label] = ARENA_ARRAY(arena, uint64_t, liveness.word_count);
        LIR_FOR_EACH_VALUE (function, label, value)
            home[value] = label;
    }

    lir_words_t work = {0};
    LIR_FOR_EACH_BLOCK (function, label) {
        LIR_FOR_EACH_VALUE (function, label, value) {
            LIR_FOR_EACH_USE (function, value, use) {
                if (liveness.number[*use])
                    propagate_use(graph, &liveness, &work, liveness.number[*use], home[*use],
                                  label);
            }
            if (lir_at(function, value)->op != LIR_PHI)
                continue;
            LIR_FOR_EACH_EDGE (function, value, edge) {
                uint32_t number = liveness.number[edge->value];
                if (number == 0)
                    continue;
                bitset_add(liveness.live_out[edge->from], number);
                propagate_use(graph, &liveness, &work, number, home[edge->value], edge->from);
            }
        }
    }
    return liveness;
}

static bool has_effect(const lir_instruction_t *instruction)
{
    if (instruction->op == LIR_LOAD)
        return instruction->flags & (LIR_ACQUIRE_RELEASE | LIR_SEQUENTIAL);
    if (instruction->op == LIR_CALL)
        return !(instruction->flags & (LIR_NO_MEMORY | LIR_READS_MEMORY));
    return instruction->op >= LIR_STORE;
}

static void need(const lir_graph_t *graph, bool *is_needed, lir_words_t *work, lir_value_t value)
{
    if (!is_needed[value])
        VECTOR_PUSH(graph->arena, work, value);
    is_needed[value] = true;
}

// The generator loads every part of a value whether or not it is used. Sweeping those here saves
// LLVM's time, and keeps unused references from being rooted.
void lir_remove_dead_code(const lir_graph_t *graph)
{
    lir_function_t *function = graph->function;
    bool *is_needed = ARENA_ARRAY(graph->arena, bool, function->instructions.count);
    lir_words_t work = {0};
    LIR_FOR_EACH_BLOCK (function, label) {
        LIR_FOR_EACH_VALUE (function, label, value) {
            if (has_effect(lir_at(function, value)))
                need(graph, is_needed, &work, value);
        }
    }
    while (work.count > 0) {
        lir_value_t value = work.items[--work.count];
        LIR_FOR_EACH_USE (function, value, use)
            need(graph, is_needed, &work, *use);
        if (lir_at(function, value)->op == LIR_PHI) {
            LIR_FOR_EACH_EDGE (function, value, edge)
                need(graph, is_needed, &work, edge->value);
        }
    }
    LIR_FOR_EACH_BLOCK (function, label) {
        for (lir_value_t *link = &lir_block_at(function, label)->first; *link != 0;) {
            if (is_needed[*link])
                link = &lir_at(function, *link)->next;
            else
                *link = lir_at(function, *link)->next;
        }
    }
}

void lir_prepare(lir_unit_t *unit)
{
    for (uint32_t i = 0; i < unit->functions.count; i++) {
        lir_function_t *function = unit->functions.items[i];
        arena_t scratch = {0};
        lir_graph_t graph = lir_graph_new(function, &scratch);
        lir_remove_dead_code(&graph);
        lir_protect_handlers(&graph);
        lir_place_polls(&graph, unit->level >= 2 && !function->is_plain);
        graph = lir_graph_new(function, &scratch);
        lir_place_roots(&graph);
        arena_free(&scratch);
    }
}
