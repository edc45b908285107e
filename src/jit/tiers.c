// What happens when one of the interpreter's countdowns runs out.
//
// Inner code always gets hot before the code around it, but compiling the outer code covers both.
// So a hot loop first has the loop or method around it report its next start, and is compiled
// itself only if that does not come soon; and nothing is compiled while code that is already on
// its way is waiting further up the stack. The records here are hints, which threads may race on.
#include "jit/jit.h"

#include "compiler/compiler.h"
#include "jit/code_map.h"
#include "jit/policy.h"
#include "jit/saved_code.h"
#include "jit/units.h"
#include "support/options.h"

// Behind a profile, once the method or a loop in it has been hot.
typedef struct {
    native_t *_Atomic wanted; // The last code asked for, for the method or one of its loops.
    uint64_t timed_at;        // When one of its loops was last looked at.
    uint32_t deferrals;
} method_record_t;

typedef struct loop_unit {
    const ir_function_t *body;
    struct loop_unit *older;
} loop_unit_t;

// Behind a loop site, once the loop has been hot.
typedef struct loop_record {
    _Atomic(loop_unit_t *) units;
    struct loop_record *outer; // The loop around it, if any.
    loop_site_t *site;
    uint32_t header, end; // Its words in the bytecode.
    uint64_t started_at;  // When this run of it began to be timed, or 0.
    uint32_t misses;      // Times that no unit accepted the variables.
    bool is_hopeless;
} loop_record_t;

static method_record_t *method_record_of(profile_t *profile)
{
    if (!profile->compiled)
        profile->compiled = must_calloc(1, sizeof(method_record_t));
    return profile->compiled;
}

// A loop reaches from its header to the last jump back there. Makes the records of all of them.
static loop_record_t *make_loop_records(const bytecode_t *code, profile_t *profile)
{
    loop_record_t *loops = must_calloc(code->loop_site_count, sizeof *loops);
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
    for (loop_record_t *loop = loops; loop < loops + code->loop_site_count; loop++) {
        for (loop_record_t *other = loops; other < loops + code->loop_site_count; other++) {
            if (other->header < loop->header && other->end > loop->header &&
                (!loop->outer || other->header > loop->outer->header))
                loop->outer = other;
        }
        loop->site = &profile->loops[loop - loops];
    }
    for (uint32_t i = 0; i < code->loop_site_count; i++)
        profile->loops[i].compiled = &loops[i];
    return loops;
}

// Stops timing the loops directly inside `outer`, or the outermost ones, since they have ended.
static void restart_inner_loops(const bytecode_t *code, const profile_t *profile,
                                const loop_record_t *outer)
{
    for (uint32_t i = 0; i < code->loop_site_count; i++) {
        loop_record_t *loop = profile->loops[i].compiled;
        if (loop && loop->outer == outer)
            loop->started_at = 0;
    }
}

static bool is_pending(native_t *native)
{
    if (!native || native->state != NATIVE_PENDING)
        return false;
    units_urge(native);
    return true;
}

// Whether code is being compiled for one of these frames, or, with a time, about to be.
static bool is_covered(const interp_frame_t *frame, uint64_t now)
{
    for (int i = 0; frame && i < MOST_FRAMES_EXAMINED; frame = frame->caller, i++) {
        const profile_t *profile = frame->specialization ? frame->specialization->profile : NULL;
        const method_record_t *record = profile ? profile->compiled : NULL;
        if (record && (is_pending(record->wanted) ||
                       (now && now - record->timed_at < LOOP_PATIENCE_NANOSECONDS)))
            return true;
    }
    return false;
}

static bool should_wait_for_caller(const jl_task_t *task, const specialization_t *specialization,
                                   method_record_t *record)
{
    const interp_frame_t *caller = task->interp_frame;
    if (is_covered(caller, record->timed_at ? 0 : clock_nanoseconds()))
        return true;
    return caller && caller->specialization && caller->specialization != specialization &&
           !record->timed_at && units_work_of(caller->specialization) >= WARM_CALLER_WORK &&
           record->deferrals++ < MOST_DEFERRALS;
}

static native_t *compile_method(jl_task_t *task, specialization_t *specialization)
{
    const ir_function_t *body = compiler_optimize(specialization, task->world);
    if (!body)
        return NULL;
    native_t *native = units_native_of(body->instance);
    if (native->state == NATIVE_NONE)
        units_compile(task, body, options.compile == COMPILE_ALL ? "first call" : "hot method");
    return native;
}

static boxed_entry_t on_hot_call(jl_task_t *task, specialization_t *specialization)
{
    profile_t *profile = specialization->profile;
    profile->countdown = interp_hooks.call_threshold;
    if (task->measures_allocation)
        worker_wait(task);
    units_install_finished();
    code_instance_t *instance = specialization_instance(specialization, task->world);
    native_t *native = instance ? instance->compiled : NULL;
    method_record_t *record = method_record_of(profile);
    if (record->timed_at)
        restart_inner_loops(specialization->code, profile, NULL);

    if (!native || native->state == NATIVE_NONE) {
        if (compiler_is_running() || !worker_can_compile() ||
            (!units_are_synchronous(task) && should_wait_for_caller(task, specialization, record)))
            return NULL;
        native = compile_method(task, specialization);
    }
    if (is_pending(native)) {
        record->wanted = native;
        profile->countdown = RECHECK_WORK;
    }
    return native ? (boxed_entry_t)native->entry : NULL;
}

// The unit for this world and these variables, in any state; or NULL.
static native_t *find_loop_unit(const loop_record_t *loop, const interp_frame_t *frame,
                                size_t world, uint32_t *valid_count)
{
    for (const loop_unit_t *unit = loop->units; unit; unit = unit->older) {
        native_t *native = units_native_of(unit->body->instance);
        if (native->state == NATIVE_NONE || unit->body->instance->max_world < world)
            continue;
        if (compiler_loop_accepts(unit->body, frame->registers, world))
            return native;
        ++*valid_count;
    }
    return NULL;
}

static native_t *compile_loop(jl_task_t *task, const interp_frame_t *frame, loop_record_t *loop)
{
    const ir_function_t *body = compiler_optimize_loop(frame, task->world);
    if (!body) {
        loop->is_hopeless = true;
        return NULL;
    }
    loop_unit_t *unit = must_malloc(sizeof *unit);
    *unit = (loop_unit_t){body, loop->units};
    loop->units = unit;
    loop->started_at = 0;
    loop->misses = 0;
    units_compile(task, body, "hot loop");
    return compiler_loop_accepts(body, frame->registers, task->world)
               ? units_native_of(body->instance)
               : NULL;
}

static bool has_run_long(const interp_frame_t *frame, profile_t *profile, loop_record_t *loop)
{
    uint64_t now = clock_nanoseconds();
    restart_inner_loops(frame->code, profile, loop);
    if (is_covered(frame, 0)) {
        loop->started_at = 0;
        return false;
    }
    method_record_of(profile)->timed_at = now;
    if (loop->started_at != 0)
        return now - loop->started_at >= LOOP_PATIENCE_NANOSECONDS;
    loop->started_at = now;
    if (loop->outer && !loop->outer->is_hopeless)
        loop->outer->site->countdown = 0;
    else if (!loop->outer)
        profile->countdown = 0;
    return false;
}

static void leave_loop(void *frame)
{
    ((interp_frame_t *)frame)->is_in_compiled_loop = false;
}

static int32_t run_loop(jl_task_t *task, interp_frame_t *frame, loop_entry_t entry)
{
    cleanup_t cleanup;
    cleanup_push(&cleanup, leave_loop, frame);
    frame->is_in_compiled_loop = true;
    int32_t resume = entry(task, frame->registers);
    cleanup_pop(&cleanup);
    return resume;
}

static int32_t on_hot_loop(jl_task_t *task, interp_frame_t *frame, loop_site_t *site)
{
    profile_t *profile = frame->specialization->profile;
    loop_record_t *loop = site->compiled;
    if (!loop)
        loop = make_loop_records(frame->code, profile) + (site - profile->loops);
    units_install_finished();
    uint32_t valid_count = 0;
    native_t *native = find_loop_unit(loop, frame, task->world, &valid_count);
    bool waits = units_are_synchronous(task);
    site->countdown = waits ? interp_hooks.loop_threshold : RECHECK_WORK;

    if (!native) {
        // A variable often changes its type in the first turn, so look again soon.
        if (valid_count > 0 && ++loop->misses % 4 != 0) {
            site->countdown = 1;
            return LOOP_NOT_ENTERED;
        }
        if (loop->is_hopeless || valid_count >= MOST_UNITS_PER_LOOP || compiler_is_running() ||
            !worker_can_compile()) {
            site->countdown = LOOP_THRESHOLD;
            return LOOP_NOT_ENTERED;
        }
        if (!waits && !has_run_long(frame, profile, loop))
            return LOOP_NOT_ENTERED;
        native = compile_loop(task, frame, loop);
    }
    if (is_pending(native))
        method_record_of(profile)->wanted = native;
    loop_entry_t entry = native ? (loop_entry_t)native->entry : NULL;
    if (!entry)
        return LOOP_NOT_ENTERED;
    site->countdown = 1;
    loop->misses = 0;
    return run_loop(task, frame, entry);
}

void jit_init(void)
{
    backtrace_lookup_compiled = code_map_lookup;
    if (options.compile == COMPILE_MIN) {
        saved_code_init();
        return;
    }
    bool is_eager = options.compile == COMPILE_ALL;
    interp_hooks = (interp_hooks_t){
        .call_threshold = is_eager               ? 0
                          : options.stress_tiers ? STRESS_CALL_THRESHOLD
                                                 : CALL_THRESHOLD,
        .loop_threshold = is_eager               ? 0
                          : options.stress_tiers ? STRESS_LOOP_THRESHOLD
                                                 : LOOP_THRESHOLD,
        .profile_first_call = is_eager,
        .hot_call = on_hot_call,
        .hot_loop = on_hot_loop,
    };
    saved_code_init();
    units_init();
}
