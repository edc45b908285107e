// What is compiled into an image. *Required* code is all that inference reaches from the program's
// own methods and from `precompile`. The rest of what ran is compiled only where that looks
// worthwhile, since much of it served to load the program.
#include "image/plan.h"
#include "gc/gc.h"
#include "image/assumptions.h"
#include "image/mapped.h"
#include "image/output.h"
#include "image/processor.h"
#include "jit/saved_unit.h"
#include "runtime/errors.h"
#include "support/options.h"
#include "types/intern_set.h"
#include "types/types.h"
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static arena_t request_arena;
static value_list_t requests;

void plan_request(jl_value_t *signature)
{
    if ((!options.output_image_path && !options.is_making_package) || options.bootstrap_path)
        return;
    gc_pin(signature);
    pthread_mutex_lock(&lock);
    VECTOR_PUSH(&request_arena, &requests, signature);
    pthread_mutex_unlock(&lock);
}

lir_processor_t plan_processor(void)
{
    lir_processor_t processor;
    return processor_find(options.cpu_target, &processor) ? processor : LIR_X86_64_V3;
}

static void add_requests(reach_t *reach)
{
    for (uint32_t i = 0; i < requests.count; i++)
        reach_signature(reach, requests.items[i]);
}

static void show_progress(uint32_t done, uint32_t total)
{
    output_progress("Compiling %u of %u methods", done, total);
}

static jl_array_t *compile(reach_t *reach, specialization_list_t optional, bool is_package)
{
    saved_plan_t plan = {plan_processor(), .required = reach->found, .is_thrifty = is_package,
                         .progress = !is_package && output_shows_progress() ? show_progress : NULL};
    for (uint32_t i = 0; i < reach->order.count; i++)
        VECTOR_PUSH(&reach->arena, &plan.candidates, reach->order.items[i]);
    for (uint32_t i = 0; i < optional.count; i++)
        VECTOR_PUSH(&reach->arena, &plan.candidates, optional.items[i]);
    return saved_code_compile(&plan);
}

// Code from beneath is of no use if it needs more of the processor, or lacks checks that are
// wanted.
static void drop_unsuitable_code(void)
{
    if (!(mapped_system_image()->features & ~processor_features(plan_processor())) &&
        options.check_bounds != BOUNDS_ALWAYS && !options.no_saved_code)
        return;
    INTERN_SET_FOR_EACH(interned_specializations, member)
    {
        ((specialization_t *)member)->native = NULL;
    }
}

void plan_verify_package_code(void)
{
    for (const mapped_image_t *mapped = mapped_newest(); mapped->older; mapped = mapped->older) {
        const jl_svec_t *code = (jl_svec_t *)mapped->image->roots[PACKAGE_CODE];
        for (size_t i = 0; i < code->length; i++)
            assumptions_verify((code_instance_t *)code->items[i]);
    }
}

specialization_list_t plan_compile_system(reach_t *reach)
{
    specialization_list_t ran = saved_code_stop();
    plan_verify_package_code(); // A system image has no record of which methods each package knew.
    drop_unsuitable_code();
    output_progress("Inferring");
    add_requests(reach);
    for (uint32_t i = 0; i < ran.count; i++) {
        if (saved_code_can_be_called(ran.items[i]) && reach_is_programs(ran.items[i]->def->module))
            reach_add(reach, ran.items[i]);
    }
    reach_finish(reach);
    compile(reach, ran, false);
    for (uint32_t i = 0; i < reach->order.count; i++) {
        const code_instance_t *instance =
            saved_code_instance(reach->order.items[i], world_latest());
        if (instance)
            ((saved_unit_t *)instance->roots)->is_eager = jl_true;
    }
    return ran;
}

static bool mentions_package(jl_value_t *value)
{
    check_stack(jl_current_task);
    const jl_datatype_t *type = (jl_datatype_t *)type_unwrap(value);
    if (is_union(type))
        return mentions_package(((union_t *)type)->a) || mentions_package(((union_t *)type)->b);
    if (!is_datatype(type) || mapped_holder(type))
        return false;
    bool found = !mapped_holder(type->name);
    for (size_t i = 0; !found && i < type->parameters->length; i++)
        found = mentions_package(type->parameters->items[i]);
    return found;
}

jl_array_t *plan_compile_package(void)
{
    specialization_list_t ran = saved_code_stop(), own = {0};
    reach_t reach = {0};
    add_requests(&reach);
    reach_finish(&reach);
    for (uint32_t i = 0; i < ran.count; i++) {
        const specialization_t *specialization = ran.items[i];
        if (specialization->def &&
            (!mapped_holder(specialization->def) || mentions_package(specialization->signature)))
            VECTOR_PUSH(&reach.arena, &own, ran.items[i]);
    }
    jl_array_t *instances = compile(&reach, own, true);
    arena_free(&reach.arena);
    return instances;
}
