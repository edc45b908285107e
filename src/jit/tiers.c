// What happens when one of the interpreter's countdowns runs out: finished code is installed, the
// stack is sampled, and what the sample chooses is compiled.
#include "jit/jit.h"

#include "compiler/compiler.h"
#include "jit/code_map.h"
#include "jit/heat.h"
#include "jit/policy.h"
#include "jit/saved_code.h"
#include "support/options.h"

static bool may_compile(void)
{
    return !compiler_is_running() && worker_can_compile();
}

static native_t *known_native(specialization_t *specialization, size_t world)
{
    const code_instance_t *instance = specialization_instance(specialization, world);
    native_t *native = instance ? instance->compiled : NULL;
    return native && native->state != NATIVE_NONE ? native : NULL;
}

// Compiles a method, or with `loop` the loop that that frame is at. Returns its IR, or NULL.
static const ir_function_t *compile(jl_task_t *task, specialization_t *specialization,
                                    const interp_frame_t *loop, heat_t *heat)
{
    // What is compiled synchronously does not depend on timing.
    hint_t storage, *hint = units_are_synchronous(task) ? NULL : &storage;
    if (hint)
        hint_open(hint, task, specialization,
                  loop ? (uint32_t)(loop->pc - bytecode_words(loop->code)) + 1 : 0,
                  heat->compilations);
    if (hint && !hint->earlier.bytes && worker_has_only_loaded() &&
        heat->deferrals++ < DEFERRALS_BEFORE_LLVM) {
        hint_close(hint);
        return NULL;
    }
    heat->compilations++;
    const ir_function_t *body = loop ? compiler_optimize_loop(loop, task->world)
                                     : compiler_optimize(specialization, task->world);
    const char *reason = loop                             ? "hot loop"
                         : options.compile == COMPILE_ALL ? "first call"
                                                          : "hot method";
    heat->is_hopeless |= loop && !body;
    if (body && units_native_of(body->instance)->state == NATIVE_NONE)
        units_compile(task, body, hint, reason);
    if (hint)
        hint_close(hint);
    return body;
}

static native_t *compile_method(jl_task_t *task, specialization_t *specialization)
{
    heat_t *heat = &heat_record_of(specialization)->heat;
    const ir_function_t *body = compile(task, specialization, NULL, heat);
    if (!body)
        return NULL;
    native_t *native = units_native_of(body->instance);
    heat->asked = native;
    heat->is_hopeless = native->state == NATIVE_FAILED;
    return native;
}

static void sample(jl_task_t *task, specialization_t *callee, heat_t *heat)
{
    specialization_t *chosen = may_compile() ? heat_sample(task, callee, heat) : NULL;
    if (chosen)
        compile_method(task, chosen);
}

static boxed_entry_t on_hot_call(jl_task_t *task, specialization_t *specialization)
{
    heat_t *heat = &heat_record_of(specialization)->heat;
    heat_set_countdown(heat, interp_hooks.call_threshold);
    if (task->measures_allocation)
        worker_wait(task);
    units_install_finished();
    native_t *native = known_native(specialization, task->world);
    if (!units_are_synchronous(task)) {
        heat->asked = native;
        if (!native || native->state != NATIVE_READY)
            sample(task, specialization, heat);
    } else if (!native && may_compile()) {
        native = compile_method(task, specialization);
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
    const ir_function_t *body = compile(task, frame->specialization, frame, &loop->heat);
    if (!body)
        return NULL;
    loop_unit_t *unit = must_malloc(sizeof *unit);
    *unit = (loop_unit_t){body, loop->units};
    loop->units = unit;
    loop->heat.asked = units_native_of(body->instance);
    return compiler_loop_accepts(body, frame->registers, task->world) ? loop->heat.asked : NULL;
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
    const specialization_t *specialization = frame->specialization;
    loop_record_t *loop =
        &heat_record_of(specialization)->loops[site - specialization->profile->loops];
    heat_t *heat = &loop->heat;
    heat_set_countdown(heat, interp_hooks.loop_threshold);
    units_install_finished();
    bool waits = units_are_synchronous(task);
    if (!waits)
        sample(task, NULL, heat);

    uint32_t valid_count = 0;
    native_t *native = find_loop_unit(loop, frame, task->world, &valid_count);
    bool is_wanted = waits || heat->is_chosen;
    if (!native && valid_count > 0 && ++loop->misses % TURNS_TO_SETTLE != 0) {
        heat_set_countdown(heat, 1);
        return LOOP_NOT_ENTERED;
    }
    heat->is_chosen = false;
    heat->is_hopeless = heat->is_hopeless || (native && native->state == NATIVE_FAILED);
    if (!native && is_wanted && !heat->is_hopeless && valid_count < MOST_UNITS_PER_LOOP &&
        may_compile())
        native = compile_loop(task, frame, loop);
    if (!native || native->state == NATIVE_FAILED)
        return LOOP_NOT_ENTERED;

    heat_set_countdown(heat, 1);
    loop->misses = 0;
    loop_entry_t entry = (loop_entry_t)native->entry;
    return entry ? run_loop(task, frame, entry) : LOOP_NOT_ENTERED;
}

void jit_catch_up(void)
{
    worker_wait(jl_current_task);
    units_install_finished();
}

void jit_init(void)
{
    backtrace_lookup_compiled = code_map_lookup;
    codegen_init();
    if (options.compile == COMPILE_MIN) {
        saved_code_init();
        return;
    }
    bool is_eager = options.compile == COMPILE_ALL;
    interp_hooks = (interp_hooks_t){
        .call_threshold = is_eager               ? 0
                          : options.stress_tiers ? STRESS_CALL_THRESHOLD
                                                 : SAMPLE_WORK,
        .loop_threshold = is_eager               ? 0
                          : options.stress_tiers ? STRESS_LOOP_THRESHOLD
                                                 : SAMPLE_WORK,
        .profile_first_call = is_eager,
        .hot_call = on_hot_call,
        .hot_loop = on_hot_loop,
    };
    saved_code_init();
    units_init();
}
