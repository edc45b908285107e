// The hooks by which PrecompileTools and `@force_compile` say what a package image should hold.
// Packages call those named `jl_*` with `ccall`, from the task that loads them.
#include "image/workloads.h"
#include "compiler/compiler.h"
#include "gc/gc.h"
#include "image/plan.h"
#include "interp/interp.h"
#include "support/options.h"

static arena_t arena;
static specialization_list_t tagged;
static uint32_t tag_depth, first_tagged, first_forced;
static jl_array_t *observer; // Is told of what gets tagged; or NULL.

void jl_tag_newly_inferred_enable(void)
{
    if (tag_depth++ == 0)
        first_tagged = saved_code_noted().count;
    interp_hooks.first_call = saved_code_note;
}

void jl_tag_newly_inferred_disable(void)
{
    if (tag_depth == 0 || --tag_depth > 0)
        return;
    specialization_list_t noted = saved_code_noted();
    for (uint32_t i = first_tagged; i < noted.count; i++) {
        if (!noted.items[i]->def)
            continue;
        VECTOR_PUSH(&arena, &tagged, noted.items[i]);
        code_instance_t *instance =
            observer ? compiler_code_instance(noted.items[i], world_latest()) : NULL;
        if (instance)
            list_push(observer, instance);
    }
}

void jl_set_newly_inferred(jl_value_t *list)
{
    observer = list == jl_nothing ? NULL : (jl_array_t *)list;
    gc_pin(list);
}

specialization_list_t workloads_tagged(void)
{
    return tagged;
}

static void request_forced(void)
{
    specialization_list_t noted = saved_code_noted();
    for (uint32_t i = first_forced; i < noted.count; i++) {
        if (saved_code_can_be_called(noted.items[i]))
            plan_request(noted.items[i]->signature);
    }
    interp_hooks.after_statement = NULL;
}

void workloads_force_statement(void)
{
    if (interp_hooks.after_statement || !(options.is_making_package || options.output_image_path))
        return;
    first_forced = saved_code_noted().count;
    interp_hooks.after_statement = request_forced;
}

// The log of invalidations: each specialization whose code ended, followed by a tag.

static jl_array_t *invalidations;
static void (*tracer)(code_instance_t *instance, jl_value_t *cause);

static void log_invalidation(code_instance_t *instance, jl_value_t *cause)
{
    if (instance->def && instance->def->def) {
        list_push(invalidations, instance->def);
        list_push(invalidations, jl_cstr_to_string("jl_method_table_insert"));
    }
    if (tracer)
        tracer(instance, cause);
}

jl_value_t *jl_debug_method_invalidation(int on)
{
    if (on && !invalidations) {
        plan_verify_package_code(); // Code that has no edges yet would end unseen.
        gc_pin(invalidations = list_new(NULL, 0));
        tracer = dispatch_hooks.invalidated;
        dispatch_hooks.invalidated = log_invalidation;
    } else if (!on && invalidations) {
        plan_verify_package_code();
        dispatch_hooks.invalidated = tracer;
        invalidations = NULL;
    }
    return invalidations ? VALUE(invalidations) : jl_nothing;
}

jl_value_t *workloads_newest_instance(specialization_t *specialization)
{
    saved_code_instance(specialization, world_latest());
    code_instance_t *inferred = specialization->instances, *native = specialization->native;
    code_instance_t *newest =
        !inferred || (native && native->max_world > inferred->max_world) ? native : inferred;
    return newest ? VALUE(newest) : jl_nothing;
}
