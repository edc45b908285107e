// Sampling the stack, and choosing from it. See heat.h.
#include "jit/heat.h"

#include "gc/reclaim.h"
#include "jit/policy.h"

// A loop reaches from its header to the last jump back there.
static void find_loops(const bytecode_t *code, loop_record_t *loops)
{
    const int32_t *words = bytecode_words(code);
    for (uint32_t pc = 0; pc < bytecode_length(code); pc += instruction_length(words + pc)) {
        opcode_t op = words[pc] & OPCODE_MASK;
        uint32_t target = op == OP_JUMP            ? (uint32_t)words[pc + 1]
                          : op == OP_JUMP_IF_FALSE ? (uint32_t)words[pc + 3]
                                                   : UINT32_MAX;
        if (op == OP_LOOP)
            loops[words[pc + 1]].header = pc;
        else if (target <= pc)
            loops[words[target + 1]].end = pc;
    }
}

// Drops the units that are dead, or all of them.
static void drop_units(loop_record_t *loop, bool all)
{
    for (loop_unit_t **link = (loop_unit_t **)&loop->units, *unit; (unit = *link);) {
        if (!all && reclaim_is_live(unit->body->instance)) {
            link = &unit->older;
        } else {
            *link = unit->older;
            free(unit);
        }
    }
}

static bool tidy_record(attachment_t *attachment)
{
    method_record_t *record = attachment->data;
    record->heat.asked = NULL;
    for (uint32_t i = 0; i < record->loop_count; i++) {
        record->loops[i].heat.asked = NULL;
        drop_units(&record->loops[i], false);
    }
    return true;
}

static void free_record(void *data)
{
    method_record_t *record = data;
    for (uint32_t i = 0; i < record->loop_count; i++)
        drop_units(&record->loops[i], true);
    free(record);
}

method_record_t *heat_record_of(const specialization_t *specialization)
{
    profile_t *profile = specialization->profile;
    void *_Atomic *place = (void *_Atomic *)&profile->compiled;
    void *known = *place;
    if (known)
        return known;
    const bytecode_t *code = specialization->code;
    method_record_t *record =
        must_calloc(1, sizeof *record + code->loop_site_count * sizeof(loop_record_t));
    record->heat = (heat_t){&profile->countdown, interp_hooks.call_threshold};
    record->loop_count = code->loop_site_count;
    for (uint32_t i = 0; i < code->loop_site_count; i++)
        record->loops[i].heat = (heat_t){&profile->loops[i].countdown, interp_hooks.loop_threshold};
    if (code->loop_site_count > 0)
        find_loops(code, record->loops);
    static const attachment_kind_t kind = {.tidy = tidy_record, .release = free_record};
    if (atomic_compare_exchange_strong(place, &known, record)) {
        reclaim_attach(&kind, (void *)specialization, record);
        return record;
    }
    free(record);
    return known;
}

static uint32_t recent_starts(const heat_t *heat)
{
    int32_t left = *heat->countdown;
    return left < heat->countdown_start ? (uint32_t)(heat->countdown_start - left) : 0;
}

void heat_set_countdown(heat_t *heat, int32_t countdown)
{
    heat->starts += recent_starts(heat);
    heat->unsampled += recent_starts(heat);
    *heat->countdown = heat->countdown_start = countdown;
}

bool heat_is_warm(const specialization_t *specialization)
{
    const profile_t *profile = specialization->profile;
    if (!profile)
        return false;
    const method_record_t *record = profile->compiled;
    return (record && record->heat.is_warm) ||
           interp_hooks.call_threshold - profile->countdown >= WARM_CALLEE_STARTS;
}

// The methods and loops on the stack, innermost first but for the order of one frame's loops.
typedef struct {
    struct {
        heat_t *heat;
        specialization_t *method; // NULL for a loop.
        uint32_t depth, breadth;  // The frame, and the words that it spans there.
    } items[MOST_SAMPLED];
    uint32_t count, stamp;
    bool is_covered; // Code for one of them is on its way.
} sample_t;

static void add_to_sample(sample_t *sample, heat_t *heat, specialization_t *method, uint32_t depth,
                          uint32_t breadth)
{
    if (heat->stamp == sample->stamp || sample->count == MOST_SAMPLED)
        return;
    heat->stamp = sample->stamp;
    sample->items[sample->count++] = (__typeof__(sample->items[0])){heat, method, depth, breadth};
    native_t *asked = heat->asked;
    if (asked && asked->state == NATIVE_PENDING) {
        units_urge(asked);
        sample->is_covered = true;
    }
}

static void add_frame(sample_t *sample, const interp_frame_t *frame, uint32_t depth)
{
    specialization_t *specialization = frame->specialization;
    if (!specialization || !specialization->profile)
        return;
    method_record_t *record = heat_record_of(specialization);
    uint32_t pc = (uint32_t)(frame->pc - bytecode_words(frame->code));
    for (uint32_t i = 0; i < frame->code->loop_site_count; i++) {
        loop_record_t *loop = &record->loops[i];
        if (loop->header <= pc && pc <= loop->end)
            add_to_sample(sample, &loop->heat, NULL, depth, loop->end - loop->header);
    }
    if (specialization->def)
        add_to_sample(sample, &record->heat, specialization, depth, UINT32_MAX);
}

// Compiling something that seldom starts would take long to pay, or never: it may be the last time.
static bool is_eligible(const heat_t *heat)
{
    return !heat->is_hopeless && heat->work >= HOT_WORK / 2 &&
           heat->work <= (heat->starts + recent_starts(heat)) * MOST_WORK_PER_START;
}

static specialization_t *choose(const sample_t *sample)
{
    const __typeof__(sample->items[0]) *best = NULL;
    for (uint32_t i = 0; i < sample->count; i++) {
        const __typeof__(sample->items[0]) *item = &sample->items[i];
        if (is_eligible(item->heat) &&
            (!best || item->depth > best->depth || item->breadth > best->breadth))
            best = item;
    }
    if (!best)
        return NULL; // Another thread chose first, and reset the counts.
    for (uint32_t i = 0; i < sample->count; i++) {
        heat_t *heat = sample->items[i].heat;
        heat_set_countdown(heat, *heat->countdown > 0 ? *heat->countdown : 1);
        heat->work = heat->starts = 0;
    }
    if (!best->method) {
        best->heat->is_chosen = true;
        heat_set_countdown(best->heat, 1);
    }
    return best->method;
}

specialization_t *heat_sample(const jl_task_t *task, specialization_t *callee, heat_t *heat)
{
    static _Atomic uint32_t sample_count;
    uint32_t work = heat->unsampled;
    if (work < SAMPLE_WORK / 2)
        return NULL;
    heat->unsampled = 0;

    sample_t sample;
    sample.count = sample.is_covered = 0;
    sample.stamp = atomic_fetch_add_explicit(&sample_count, 1, memory_order_relaxed) + 1;
    if (callee)
        add_to_sample(&sample, heat, callee, 0, UINT32_MAX);
    // Compiling what lies beyond a compiled loop would do nothing for what that loop calls.
    const interp_frame_t *frame = task->interp_frame;
    for (uint32_t depth = 1; frame && !frame->is_in_compiled_loop && depth <= MOST_SAMPLED;
         depth++) {
        add_frame(&sample, frame, depth);
        frame = frame->caller;
    }

    bool has_hot = false;
    for (uint32_t i = 0; i < sample.count; i++) {
        heat_t *outer = sample.items[i].heat;
        outer->is_warm |= outer == heat || outer->work + work >= WARM_CALLEE_WORK;
        if (sample.is_covered)
            continue;
        outer->work += work;
        has_hot |= outer->work >= HOT_WORK && is_eligible(outer);
    }
    return has_hot ? choose(&sample) : NULL;
}
