// Root placement: puts the references that are live across each safepoint on the shadow stack.
//
// Safepoints on usual paths share the function's frame. It is pushed as late as it can be, and a
// value is stored just before the first safepoint that needs it. A safepoint in a cold block pushes
// a frame of its own for the length of the call, so polls and throws cost the other paths nothing.
#include "codegen/lir_graph.h"
#include "runtime/task.h"

typedef struct {
    lir_value_t at;
    lir_label_t block;
    bitset_t live;
    bool is_cold;
} safepoint_t;

typedef struct {
    const lir_graph_t *graph;
    lir_function_t *function;
    lir_builder_t builder;
    lir_liveness_t liveness;
    VECTOR(safepoint_t) safepoints;
    safepoint_t **safepoint_at; // By value, for those below `value_count`.
    uint32_t value_count;

    uint32_t *slot_of;                 // By number: its slot in the function's frame plus 1, or 0.
    uint32_t shared_count, slot_count; // The slots after the shared ones are LIR_ROOTs.
    lir_value_t frame, cold_frame;
    uint16_t store_flags;
} placer_t;

static bool is_reference(const lir_instruction_t *instruction)
{
    return instruction->type == LIR_REF;
}

static void record_safepoint(placer_t *placer, lir_label_t label, lir_value_t at, bitset_t live)
{
    const lir_instruction_t *instruction = lir_at(placer->function, at);
    bool is_cold = instruction->op == LIR_CALL &&
                   ((instruction->flags & LIR_NO_RETURN) ||
                    (lir_block_at(placer->function, label)->flags & LIR_BLOCK_COLD));
    arena_t *arena = placer->graph->arena;
    bitset_t copy = arena_copy(arena, live, placer->liveness.word_count * sizeof *live);
    VECTOR_PUSH(arena, &placer->safepoints, (safepoint_t){at, label, copy, is_cold});
}

// A caller roots its arguments, so what is live at a call is what is live just before it.
static void find_safepoints(placer_t *placer)
{
    const lir_function_t *function = placer->function;
    const lir_liveness_t *liveness = &placer->liveness;
    arena_t *arena = placer->graph->arena;
    bitset_t live = ARENA_ARRAY(arena, uint64_t, liveness->word_count);
    lir_words_t values = {0};
    LIR_FOR_EACH_BLOCK (function, label) {
        LIR_FOR_EACH_VALUE (function, label, value)
            VECTOR_PUSH(arena, &values, value);
        memcpy(live, liveness->live_out[label], liveness->word_count * sizeof *live);
        while (values.count > 0) {
            lir_value_t value = values.items[--values.count];
            LIR_FOR_EACH_USE (function, value, use)
                bitset_add(live, liveness->number[*use]);
            bitset_remove(live, liveness->number[value]);
            bitset_remove(live, 0);
            const lir_instruction_t *instruction = lir_at(function, value);
            if (instruction->op == LIR_POLL ||
                (instruction->op == LIR_CALL && (instruction->flags & LIR_SAFEPOINT)))
                record_safepoint(placer, label, value, live);
        }
    }
    placer->safepoint_at = ARENA_ARRAY(arena, safepoint_t *, placer->value_count);
    for (uint32_t i = 0; i < placer->safepoints.count; i++)
        placer->safepoint_at[placer->safepoints.items[i].at] = &placer->safepoints.items[i];
}

static bool bitsets_meet(const uint64_t *a, const uint64_t *b, uint32_t word_count)
{
    for (uint32_t i = 0; i < word_count; i++) {
        if (a[i] & b[i])
            return true;
    }
    return false;
}

// Two values share a slot unless some safepoint needs both.
static void assign_slots(placer_t *placer)
{
    arena_t *arena = placer->graph->arena;
    uint32_t count = placer->liveness.values.count, words = placer->safepoints.count / 64 + 1;
    bitset_t *needed_at = ARENA_ARRAY(arena, bitset_t, count);
    for (uint32_t i = 0; i < placer->safepoints.count; i++) {
        if (placer->safepoints.items[i].is_cold)
            continue;
        BITSET_FOR_EACH (placer->safepoints.items[i].live, placer->liveness.word_count, number) {
            if (!needed_at[number])
                needed_at[number] = ARENA_ARRAY(arena, uint64_t, words);
            bitset_add(needed_at[number], i);
        }
    }
    VECTOR(bitset_t) busy_at = {0};
    placer->slot_of = ARENA_ARRAY(arena, uint32_t, count);
    for (uint32_t number = 1; number < count; number++) {
        if (!needed_at[number])
            continue;
        uint32_t slot = 0;
        while (slot < busy_at.count && bitsets_meet(busy_at.items[slot], needed_at[number], words))
            slot++;
        if (slot == busy_at.count)
            VECTOR_PUSH(arena, &busy_at, ARENA_ARRAY(arena, uint64_t, words));
        for (uint32_t i = 0; i < words; i++)
            busy_at.items[slot][i] |= needed_at[number][i];
        placer->slot_of[number] = slot + 1;
    }
    placer->slot_count = placer->shared_count = busy_at.count;
}

static lir_place_t frame_place(const placer_t *placer, lir_value_t frame, size_t offset)
{
    return (lir_place_t){frame, (int32_t)offset, LIR_ALIAS_STACK, placer->store_flags};
}

static size_t slot_offset(uint32_t slot)
{
    return offsetof(gc_frame_t, slots) + slot * sizeof(void *);
}

static lir_place_t top_place(const placer_t *placer)
{
    return (lir_place_t){LIR_TASK, offsetof(jl_task_t, roots), LIR_ALIAS_THREAD,
                         placer->store_flags};
}

// Returns the frame that was on top before.
static lir_value_t push_frame(placer_t *placer, lir_value_t frame, uint32_t slot_count)
{
    lir_builder_t *builder = &placer->builder;
    lir_value_t previous = lir_load(builder, LIR_PTR, top_place(placer));
    lir_store(builder, frame_place(placer, frame, offsetof(gc_frame_t, encoded_count)),
              lir_int(builder, (int64_t)GC_FRAME_DIRECT(slot_count)));
    lir_store(builder, frame_place(placer, frame, offsetof(gc_frame_t, previous)), previous);
    lir_store(builder, top_place(placer), frame);
    return previous;
}

static void pop_frame(placer_t *placer, lir_value_t frame)
{
    lir_place_t previous = frame_place(placer, frame, offsetof(gc_frame_t, previous));
    lir_store(&placer->builder, top_place(placer), lir_load(&placer->builder, LIR_PTR, previous));
}

// `held` gives, for each shared slot, the number of the value that it is known to hold, or 0.
static void pass_safepoint(const placer_t *placer, const safepoint_t *safepoint, uint32_t *held)
{
    memset(held, 0, placer->shared_count * sizeof *held);
    BITSET_FOR_EACH (safepoint->live, placer->liveness.word_count, number)
        held[placer->slot_of[number] - 1] = number;
}

static const safepoint_t *safepoint_at(const placer_t *placer, lir_value_t value)
{
    return value < placer->value_count ? placer->safepoint_at[value] : NULL;
}

// What the slots hold on entry to each block, whichever way it is reached.
static uint32_t **find_held_values(const placer_t *placer)
{
    const lir_function_t *function = placer->function;
    arena_t *arena = placer->graph->arena;
    size_t size = placer->shared_count * sizeof(uint32_t);
    uint32_t **held_at = ARENA_ARRAY(arena, uint32_t *, function->blocks.count);
    uint32_t *held = arena_allocate(arena, size);
    LIR_FOR_EACH_BLOCK (function, label) {
        if (label == 0 || (lir_block_at(function, label)->flags & LIR_BLOCK_HANDLER))
            held_at[label] = arena_allocate(arena, size);
    }
    for (bool changed = true; changed;) {
        changed = false;
        LIR_FOR_EACH_BLOCK (function, label) {
            memcpy(held, held_at[label], size);
            LIR_FOR_EACH_VALUE (function, label, value) {
                const safepoint_t *safepoint = safepoint_at(placer, value);
                if (safepoint && !safepoint->is_cold)
                    pass_safepoint(placer, safepoint, held);
            }
            const lir_block_t *block = lir_block_at(function, label);
            for (uint32_t i = 0; i < block->successor_count; i++) {
                uint32_t **next = &held_at[block->successors[i]];
                if (!*next)
                    *next = arena_copy(arena, held, size);
                for (uint32_t slot = 0; slot < placer->shared_count; slot++) {
                    if ((*next)[slot] != held[slot] && (*next)[slot] != 0) {
                        (*next)[slot] = 0;
                        changed = true;
                    }
                }
            }
        }
    }
    return held_at;
}

// A slot whose value has died is cleared, so that finalizers and weak references see it go.
static void fill_shared_frame(placer_t *placer, const safepoint_t *safepoint, uint32_t *held)
{
    uint32_t before[placer->shared_count + 1];
    memcpy(before, held, placer->shared_count * sizeof *held);
    pass_safepoint(placer, safepoint, held);
    bool clears = lir_at(placer->function, safepoint->at)->op == LIR_CALL;
    for (uint32_t slot = 0; slot < placer->shared_count; slot++) {
        if (held[slot] == before[slot] || (held[slot] == 0 && !clears))
            continue;
        lir_store(&placer->builder, frame_place(placer, placer->frame, slot_offset(slot)),
                  held[slot] ? placer->liveness.values.items[held[slot]]
                             : lir_constant(&placer->builder, LIR_PTR, 0));
    }
}

static void wrap_in_cold_frame(placer_t *placer, const safepoint_t *safepoint, const uint32_t *held)
{
    lir_builder_t *builder = &placer->builder;
    uint32_t count = 0;
    BITSET_FOR_EACH (safepoint->live, placer->liveness.word_count, number) {
        if (placer->slot_of[number] == 0 || held[placer->slot_of[number] - 1] != number)
            lir_store(builder, frame_place(placer, placer->cold_frame, slot_offset(count++)),
                      placer->liveness.values.items[number]);
    }
    if (count == 0)
        return;
    uint32_t *size = &lir_at(placer->function, placer->cold_frame)->a;
    if (*size < slot_offset(count))
        *size = (uint32_t)slot_offset(count);
    push_frame(placer, placer->cold_frame, count);
    builder->cursor = safepoint->at;
    if (!(lir_at(placer->function, safepoint->at)->flags & LIR_NO_RETURN))
        pop_frame(placer, placer->cold_frame);
}

static void store_roots(placer_t *placer, lir_label_t label, uint32_t *held)
{
    lir_function_t *function = placer->function;
    lir_builder_t *builder = &placer->builder;
    builder->block = label;
    builder->cursor = 0;
    LIR_FOR_EACH_VALUE (function, label, value) {
        const safepoint_t *safepoint = safepoint_at(placer, value);
        builder->location = lir_at(function, value)->location;
        if (safepoint && safepoint->is_cold)
            wrap_in_cold_frame(placer, safepoint, held);
        else if (safepoint)
            fill_shared_frame(placer, safepoint, held);
        builder->cursor = value;
    }
}

static void remove_marks(lir_function_t *function, lir_label_t label)
{
    for (lir_value_t *link = &lir_block_at(function, label)->first; *link != 0;) {
        lir_instruction_t *instruction = lir_at(function, *link);
        if (instruction->op == LIR_POLL || instruction->op == LIR_KEEP)
            *link = instruction->next;
        else
            link = &instruction->next;
    }
}

static lir_label_t block_for_frame(const placer_t *placer)
{
    if (placer->slot_count > placer->shared_count)
        return 0;
    lir_label_t found = LIR_UNREACHED;
    LIR_FOR_EACH_BLOCK (placer->function, label) {
        if (lir_block_at(placer->function, label)->flags & LIR_BLOCK_HANDLER)
            return 0; // A throw would pop a frame that was pushed after its handler.
    }
    for (uint32_t i = 0; i < placer->safepoints.count; i++) {
        const safepoint_t *safepoint = &placer->safepoints.items[i];
        if (safepoint->is_cold ||
            bitset_next(safepoint->live, placer->liveness.word_count, 0) == UINT32_MAX)
            continue;
        found = found == LIR_UNREACHED
                    ? safepoint->block
                    : lir_common_dominator(placer->graph, found, safepoint->block);
    }
    return lir_outside_loops(placer->graph, found);
}

// Each LIR_ROOT becomes the address of a slot, computed in the entry block.
static void resolve_fixed_roots(placer_t *placer)
{
    lir_function_t *function = placer->function;
    lir_block_t *entry = lir_block_at(function, 0);
    uint32_t slot = placer->shared_count;
    for (lir_value_t value = 1; value < placer->value_count; value++) {
        if (lir_at(function, value)->op != LIR_ROOT)
            continue;
        lir_value_t offset = lir_int(&placer->builder, (int64_t)slot_offset(slot++));
        *lir_at(function, value) = (lir_instruction_t){.op = LIR_ELEMENT,
                                                       .type = LIR_PTR,
                                                       .next = entry->first,
                                                       .a = placer->frame,
                                                       .b = offset,
                                                       .c = 1};
        entry->first = value;
    }
}

static void push_and_pop_shared_frame(placer_t *placer)
{
    lir_function_t *function = placer->function;
    lir_builder_t *builder = &placer->builder;
    lir_label_t start = block_for_frame(placer);
    lir_position_after_phis(builder, start);
    lir_zero(builder, frame_place(placer, placer->frame, slot_offset(0)),
             placer->slot_count * sizeof(void *));
    push_frame(placer, placer->frame, placer->slot_count);

    lir_value_t top_on_entry = 0;
    LIR_FOR_EACH_BLOCK (function, label) {
        if (label_rank < placer->graph->rank[start] ||
            lir_at(function, lir_block_at(function, label)->last)->op != LIR_RETURN)
            continue;
        if (lir_common_dominator(placer->graph, start, label) == start) {
            lir_position_before_terminator(builder, label);
            pop_frame(placer, placer->frame);
            continue;
        }
        // This return may be reached with the frame or without it.
        if (!top_on_entry) {
            lir_position_after_phis(builder, 0);
            top_on_entry = lir_load(builder, LIR_PTR, top_place(placer));
        }
        lir_position_before_terminator(builder, label);
        lir_store(builder, top_place(placer), top_on_entry);
    }
    resolve_fixed_roots(placer);
}

void lir_place_roots(const lir_graph_t *graph)
{
    lir_function_t *function = graph->function;
    placer_t placer = {
        .graph = graph,
        .function = function,
        .builder = {function},
        .liveness = lir_liveness_new(graph, is_reference),
        .value_count = function->instructions.count,
        // Before a late poll exists, the stores that it relies on would look useless.
        .store_flags = function->has_late_polls ? LIR_VOLATILE : 0,
    };
    find_safepoints(&placer);
    assign_slots(&placer);
    for (lir_value_t value = 1; value < placer.value_count; value++)
        placer.slot_count += lir_at(function, value)->op == LIR_ROOT;
    placer.frame = lir_stack(&placer.builder, (uint32_t)slot_offset(placer.slot_count));
    placer.cold_frame = lir_stack(&placer.builder, 0);

    uint32_t **held_at = find_held_values(&placer);
    LIR_FOR_EACH_BLOCK (function, label) {
        store_roots(&placer, label, held_at[label]);
        remove_marks(function, label);
    }
    if (placer.slot_count > 0)
        push_and_pop_shared_frame(&placer);
}
