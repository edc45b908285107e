// Carries values into exception handlers through memory.
//
// To a register allocator, a value that only the handler needs is dead inside the protected code,
// which may then reuse its spill slot. So each value that is live into a handler is stored where it
// is defined and loaded, as volatile, wherever a handler may have run first. For a reference that
// place is a root, which keeps it alive meanwhile.
#include "codegen/lir_graph.h"

static bool may_be_clobbered(const lir_instruction_t *instruction)
{
    if (instruction->op == LIR_PARAMETER)
        return instruction->a != 0; // Nothing can be merged with the task, which never changes.
    return !lir_is_floating(instruction->op) && instruction->type != LIR_VOID;
}

static bool *blocks_after_handlers(const lir_graph_t *graph)
{
    const lir_function_t *function = graph->function;
    lir_words_t work = {0};
    LIR_FOR_EACH_BLOCK (function, label) {
        if (lir_block_at(function, label)->flags & LIR_BLOCK_HANDLER)
            VECTOR_PUSH(graph->arena, &work, label);
    }
    if (work.count == 0)
        return NULL;
    bool *is_after = ARENA_ARRAY(graph->arena, bool, function->blocks.count);
    while (work.count > 0) {
        lir_label_t label = work.items[--work.count];
        if (is_after[label])
            continue;
        is_after[label] = true;
        const lir_block_t *block = lir_block_at(function, label);
        for (uint32_t i = 0; i < block->successor_count; i++)
            VECTOR_PUSH(graph->arena, &work, block->successors[i]);
    }
    return is_after;
}

typedef struct {
    lir_builder_t builder;
    lir_value_t *home; // By value, for those below `value_count`: its place in memory, or 0.
    uint32_t value_count;
} demotion_t;

static lir_place_t home_of(const demotion_t *demotion, lir_value_t value)
{
    return (lir_place_t){demotion->home[value], 0, LIR_ALIAS_STACK, LIR_VOLATILE};
}

static bool is_demoted(const demotion_t *demotion, lir_value_t value)
{
    return value < demotion->value_count && demotion->home[value] != 0;
}

static lir_value_t reload(demotion_t *demotion, lir_value_t value)
{
    return lir_load(&demotion->builder, lir_type_of(&demotion->builder, value),
                    home_of(demotion, value));
}

static void reload_in_block(demotion_t *demotion, lir_label_t label)
{
    lir_builder_t *builder = &demotion->builder;
    lir_function_t *function = builder->function;
    builder->block = label;
    builder->cursor = 0;
    LIR_FOR_EACH_VALUE (function, label, value) {
        for (uint32_t i = 0; lir_use(function, value, i); i++) {
            if (!is_demoted(demotion, *lir_use(function, value, i)))
                continue;
            lir_value_t loaded = reload(demotion, *lir_use(function, value, i));
            *lir_use(function, value, i) = loaded;
        }
        builder->cursor = value;
    }

    lir_position_before_terminator(builder, label);
    for (uint32_t i = 0; i < lir_block_at(function, label)->successor_count; i++) {
        LIR_FOR_EACH_VALUE (function, lir_block_at(function, label)->successors[i], phi) {
            if (lir_at(function, phi)->op != LIR_PHI)
                break;
            LIR_FOR_EACH_EDGE (function, phi, edge) {
                if (edge->from == label && is_demoted(demotion, edge->value))
                    edge->value = reload(demotion, edge->value);
            }
        }
    }
}

static void store_in_block(demotion_t *demotion, lir_label_t label)
{
    lir_builder_t *builder = &demotion->builder;
    LIR_FOR_EACH_VALUE (builder->function, label, value) {
        if (!is_demoted(demotion, value))
            continue;
        builder->block = label;
        builder->cursor = value;
        if (lir_at(builder->function, value)->op == LIR_PHI)
            lir_position_after_phis(builder, label);
        lir_store(builder, home_of(demotion, value), value);
    }
}

void lir_protect_handlers(const lir_graph_t *graph)
{
    bool *is_after_handler = blocks_after_handlers(graph);
    if (!is_after_handler)
        return;
    lir_function_t *function = graph->function;
    lir_liveness_t liveness = lir_liveness_new(graph, may_be_clobbered);
    demotion_t demotion = {
        .builder = {function},
        .home = ARENA_ARRAY(graph->arena, lir_value_t, function->instructions.count),
        .value_count = function->instructions.count,
    };
    lir_builder_t *builder = &demotion.builder;
    LIR_FOR_EACH_BLOCK (function, label) {
        if (!(lir_block_at(function, label)->flags & LIR_BLOCK_HANDLER))
            continue;
        BITSET_FOR_EACH (liveness.live_in[label], liveness.word_count, number) {
            lir_value_t value = liveness.values.items[number];
            lir_type_t type = lir_type_of(builder, value);
            if (demotion.home[value] == 0)
                demotion.home[value] =
                    type == LIR_REF
                        ? lir_add(builder, (lir_instruction_t){.op = LIR_ROOT, .type = LIR_PTR})
                        : lir_stack(builder, lir_size_of(type));
        }
    }

    LIR_FOR_EACH_BLOCK (function, label) {
        if (is_after_handler[label])
            reload_in_block(&demotion, label);
        store_in_block(&demotion, label);
    }
    lir_position_after_phis(builder, 0);
    for (lir_value_t parameter = 1; parameter <= function->parameter_count; parameter++) {
        if (is_demoted(&demotion, parameter))
            lir_store(builder, home_of(&demotion, parameter), parameter);
    }
}
