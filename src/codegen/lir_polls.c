// Places safepoint polls, so that no loop or recursion can hold up a collection.
//
// A loop is *quiet* if it neither calls, allocates nor overwrites a reference. Whatever it touches
// then stays reachable from what was live when it began. Such a loop gets a LIR_POLL mark on each
// way in, where lir_place_roots stores those values, and the backend adds the poll itself after
// vectorizing. Every other loop polls at its header.
#include "codegen/lir_graph.h"

static bool is_quiet_block(const lir_function_t *function, lir_label_t label)
{
    LIR_FOR_EACH_VALUE (function, label, value) {
        const lir_instruction_t *instruction = lir_at(function, value);
        switch (instruction->op) {
        case LIR_CALL:
            if (instruction->type == LIR_REF ||
                !(instruction->flags & (LIR_NO_MEMORY | LIR_READS_MEMORY | LIR_KEEPS_REFS)))
                return false;
            break;
        case LIR_LOAD:
        case LIR_STORE:
        case LIR_MOVE:
        case LIR_FILL:
            if (instruction->flags & (LIR_OVERWRITES_REF | LIR_ATOMIC))
                return false;
            break;
        case LIR_EXCHANGE:
        case LIR_FETCH_ADD:
        case LIR_COMPARE_SWAP:
        case LIR_FENCE: return false;
        default: break;
        }
    }
    return true;
}

// Gathers the blocks of the loop at `header` into `body`, marking them with it in `loop_of`. Gives
// up, returning false, on finding that the loop is not quiet or has another way in.
static bool gather_quiet_loop(const lir_graph_t *graph, lir_label_t header, lir_label_t *loop_of,
                              lir_words_t *body)
{
    body->count = 0;
    loop_of[header] = header;
    VECTOR_PUSH(graph->arena, body, header);
    for (uint32_t i = 0; i < body->count; i++) {
        lir_label_t label = body->items[i];
        if (!is_quiet_block(graph->function, label))
            return false;
        for (uint32_t j = 0; j < graph->predecessors[label].count; j++) {
            lir_label_t from = graph->predecessors[label].items[j];
            bool is_outside = graph->rank[from] < graph->rank[header];
            if (is_outside && label != header)
                return false;
            if (!is_outside && loop_of[from] != header) {
                loop_of[from] = header;
                VECTOR_PUSH(graph->arena, body, from);
            }
        }
    }
    return true;
}

static bool is_header(const lir_graph_t *graph, lir_label_t label)
{
    for (uint32_t i = 0; i < graph->predecessors[label].count; i++) {
        if (graph->rank[graph->predecessors[label].items[i]] >= graph->rank[label])
            return true;
    }
    return false;
}

static void mark_ways_in(const lir_graph_t *graph, lir_label_t header)
{
    lir_builder_t builder = {graph->function};
    for (uint32_t i = 0; i < graph->predecessors[header].count; i++) {
        lir_label_t from = graph->predecessors[header].items[i];
        if (graph->rank[from] < graph->rank[header]) {
            lir_position_before_terminator(&builder, from);
            lir_add(&builder, (lir_instruction_t){.op = LIR_POLL});
        }
    }
    graph->function->has_late_polls = true;
}

static bool is_consistent(const lir_graph_t *graph, lir_label_t label)
{
    return label == 0 || (lir_block_at(graph->function, label)->flags & LIR_BLOCK_CONSISTENT);
}

// The last consistent block that comes before every call that may recurse, or LIR_UNREACHED.
static lir_label_t block_before_recursion(const lir_graph_t *graph)
{
    const lir_function_t *function = graph->function;
    lir_label_t found = LIR_UNREACHED;
    LIR_FOR_EACH_BLOCK (function, label) {
        LIR_FOR_EACH_VALUE (function, label, value) {
            const lir_instruction_t *call = lir_at(function, value);
            if (call->op == LIR_CALL && (call->flags & LIR_MAY_RECURSE))
                found = found == LIR_UNREACHED ? label : lir_common_dominator(graph, found, label);
        }
    }
    while (found != LIR_UNREACHED && !is_consistent(graph, found))
        found = graph->dominator[found];
    return found;
}

static void insert_poll(lir_function_t *function, lir_label_t label)
{
    lir_builder_t builder = {function};
    lir_position_after_phis(&builder, label);
    lir_label_t rest = lir_split_block(&builder);
    lir_label_t slow = lir_block_new(&builder, LIR_BLOCK_COLD);
    lir_place_t flag = {lir_load_thread(&builder), 0, LIR_ALIAS_THREAD, LIR_VOLATILE};
    lir_branch(&builder, lir_compare_with(&builder, LIR_NE, lir_load(&builder, LIR_I32, flag), 0),
               slow, rest);
    lir_position_at_end(&builder, slow);
    lir_call_simple(&builder, lir_import(&builder, LIR_IMPORT_POLL), LIR_VOID,
                    LIR_SAFEPOINT | LIR_IS_POLL | LIR_KEEPS_HEAP, (lir_value_t[]){LIR_TASK}, 1);
    lir_jump(&builder, rest);
}

void lir_place_polls(const lir_graph_t *graph, bool allow_late)
{
    lir_function_t *function = graph->function;
    lir_label_t *loop_of = ARENA_ARRAY(graph->arena, lir_label_t, function->blocks.count);
    bool *is_in_quiet_loop = ARENA_ARRAY(graph->arena, bool, function->blocks.count);
    lir_label_t before_recursion = block_before_recursion(graph);
    lir_words_t body = {0}, polling = {0};
    LIR_FOR_EACH_BLOCK (function, label) {
        if (is_in_quiet_loop[label])
            continue;
        bool polls = label == before_recursion;
        if (is_header(graph, label)) {
            if (allow_late && gather_quiet_loop(graph, label, loop_of, &body)) {
                for (uint32_t i = 0; i < body.count; i++)
                    is_in_quiet_loop[body.items[i]] = true;
                mark_ways_in(graph, label);
                polls = false;
            } else {
                polls = true;
            }
        }
        if (polls)
            VECTOR_PUSH(graph->arena, &polling, label);
    }
    // A poll inside a quiet loop would keep it from vectorizing, so that one moves up.
    if (before_recursion != LIR_UNREACHED && is_in_quiet_loop[before_recursion]) {
        while (is_in_quiet_loop[before_recursion] || !is_consistent(graph, before_recursion))
            before_recursion = graph->dominator[before_recursion];
        VECTOR_PUSH(graph->arena, &polling, before_recursion);
    }
    for (uint32_t i = 0; i < polling.count; i++)
        insert_poll(function, polling.items[i]);
}
