// Gathers methods into units, hands those to the workers, and installs the results.
//
// The lock orders changes of state, and is never held across a safepoint. Two threads may compile
// the same method at once; that wastes time, and either result will do.
#include "jit/units.h"

#include "codegen/lir_build.h"
#include "compiler/compiler.h"
#include "gc/reclaim.h"
#include "jit/heat.h"
#include "jit/lifetimes.h"
#include "jit/policy.h"
#include "jit/saved_code.h"
#include "runtime/debug_print.h"
#include "runtime/errors.h"
#include "support/hash.h"
#include "support/options.h"
#include "types/types.h"
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

native_t *units_native_of(code_instance_t *instance)
{
    void *_Atomic *place = (void *_Atomic *)&instance->compiled;
    void *native = *place;
    if (native)
        return native;
    native_t *fresh = must_calloc(1, sizeof *fresh);
    fresh->epoch = reclaim_epoch;
    static const attachment_kind_t kind = {.release = free};
    if (atomic_compare_exchange_strong(place, &native, fresh)) {
        reclaim_attach(&kind, instance, fresh);
        return fresh;
    }
    free(fresh);
    return native;
}

bool units_are_synchronous(const jl_task_t *task)
{
    return options.compile == COMPILE_ALL || options.stress_tiers || task->measures_allocation;
}

// A method's name and argument types, and a place in it.
static void print_place(const specialization_t *specialization, uint32_t pc)
{
    const bytecode_t *code = specialization->code;
    jl_sym_t *file = code->file;
    int32_t line = code->line;
    if (pc > 0 || !specialization->def)
        bytecode_locate(code, pc, &file, &line);
    jl_value_t *signature = type_unwrap(specialization->signature);
    if (specialization->def) {
        fprintf(stderr, "%s(", specialization->def->name->name);
        for (size_t i = 1; is_datatype(signature) && i < type_parameter_count(signature); i++)
            fprintf(stderr, "%s::%s", i > 1 ? ", " : "", debug_text(type_parameter(signature, i)));
    }
    fprintf(stderr, "%s at %s:%d", specialization->def ? ")" : "top-level code", file->name, line);
}

static void trace(const char *event, const ir_function_t *body, const char *detail)
{
    flockfile(stderr);
    fprintf(stderr, "%s %s", event, body->is_loop ? "a loop in " : "");
    print_place(body->specialization, body->header);
    fprintf(stderr, ": %s\n", detail);
    funlockfile(stderr);
}

typedef struct {
    size_t world;
    hint_t *hint;
    uint32_t value_count;
    arena_t *arena;
    map_t members;
    value_list_t callees; // Their instances.
} batch_t;

static bool is_warm(const specialization_t *callee)
{
    if (jl_current_task->measures_allocation)
        return true; // A boxed call would be counted.
    if (options.compile == COMPILE_ALL)
        return false; // It is compiled if and when it is called.
    // The interpreter counts no calls of what it does by a shortcut.
    return callee->shortcut ||
           (options.stress_tiers ? callee->call_count > 0 : heat_is_warm(callee));
}

static void add_to_batch(batch_t *batch, const ir_function_t *body)
{
    map_put(batch->arena, &batch->members, body->instance, (void *)body);
    batch->value_count += body->value_count;
}

// Once the compiler has forgotten a method, it infers it anew for another instance. Code is shared
// between such twins, in both directions.
static bool are_twins(const code_instance_t *a, const code_instance_t *b)
{
    return a != b && a->max_world == b->max_world && type_identical(a->rettype, b->rettype);
}

static code_instance_t *instance_to_call(specialization_t *callee, size_t world)
{
    code_instance_t *instance = compiler_code_instance(callee, world), *native = callee->native;
    bool has_twin = instance && native && !native->roots && native->entry &&
                    native->min_world <= world && are_twins(instance, native);
    return has_twin ? native : instance;
}

static void fill_cells_of_twins(const job_t *job, const code_instance_t *instance, void *unboxed)
{
    for (code_instance_t *twin = instance->def->instances; twin; twin = twin->next) {
        native_t *native = twin->compiled;
        // Only one that no new caller can reach, since those would outlast this code.
        if (native && native->epoch < reclaim_epoch && native->state == NATIVE_NONE &&
            !twin->roots && instance->min_world <= twin->min_world && are_twins(instance, twin)) {
            job_code_tie(job->code, twin);
            native->unboxed = unboxed;
        }
    }
}

static codegen_link_t link_callee(void *context, specialization_t *callee)
{
    batch_t *batch = context;
    code_instance_t *instance = instance_to_call(callee, batch->world);
    if (!instance)
        return (codegen_link_t){0};
    VECTOR_PUSH(batch->arena, &batch->callees, VALUE(instance));
    native_t *native = units_native_of(instance);
    codegen_link_t link = {map_get(&batch->members, instance), .result_type = instance->rettype};
    if (!link.body &&
        (link.entry = saved_code_unboxed_entry(callee, batch->world, instance->rettype)))
        return link;
    hint_link_t earlier = batch->hint ? hint_earlier_link(batch->hint, callee) : HINT_UNKNOWN;
    bool joins = earlier && native->epoch == reclaim_epoch
                     ? earlier == HINT_BATCHED
                     : native->state == NATIVE_NONE && is_warm(callee) &&
                           batch->value_count < MOST_BATCHED_VALUES;
    if (!link.body && joins) {
        link.body = compiler_optimize(callee, batch->world);
        if (link.body && link.body->instance != instance)
            return (codegen_link_t){0};
        if (link.body)
            add_to_batch(batch, link.body);
    }
    // Speculative code may be replaced, so it is called through the cell.
    pthread_mutex_lock(&lock);
    if (!link.body && earlier != HINT_CELL && native->state == NATIVE_READY && native->body &&
        !native->body->is_speculative)
        link.entry = native->unboxed;
    pthread_mutex_unlock(&lock);
    if (link.body ? link.body->is_speculative : !link.entry)
        link.cell = &native->unboxed;
    if (batch->hint)
        hint_record_link(batch->hint, callee,
                         link.body    ? HINT_BATCHED
                         : link.entry ? HINT_DIRECT
                                      : HINT_CELL);
    return link;
}

static void install_member(const job_t *job, const codegen_member_t *member)
{
    const ir_function_t *body = member->body;
    native_t *native = units_native_of(body->instance);
    if (native->job != job)
        return; // It was dropped or superseded meanwhile.
    native->job = NULL;
    if (job->error) {
        native->state = NATIVE_FAILED;
        return;
    }
    const loaded_function_t *functions = job->loaded.functions;
    native->entry = functions[member->boxed_entry].start;
    if (member->unboxed_entry != CODEGEN_NO_ENTRY)
        native->unboxed = functions[member->unboxed_entry].start;
    native->state = NATIVE_READY;
    if (body->is_loop)
        return;
    code_instance_set_entry(body->instance, (boxed_entry_t)native->entry);
    fill_cells_of_twins(job, body->instance, native->unboxed);
}

static void report(const job_t *job)
{
    const ir_function_t *root = job->unit.members.items[0].body;
    if (job->error) {
        trace("failed to compile", root, job->error);
        return;
    }
    char detail[96];
    snprintf(detail, sizeof detail, "%zu bytes in %.1f ms", job->loaded.size,
             (double)job->nanoseconds / 1e6);
    trace(job->was_cached ? "loaded" : "compiled", root, detail);
}

void units_install_finished(void)
{
    for (job_t *job; (job = worker_take_finished());) {
        if (options.trace_compile || (job->error && options.stress_tiers && worker_can_compile()))
            report(job);
        pthread_mutex_lock(&lock);
        for (uint32_t i = 0; i < job->unit.members.count; i++)
            install_member(job, &job->unit.members.items[i]);
        pthread_mutex_unlock(&lock);
        job_code_finish(job->code);
        job_free(job);
    }
}

void units_urge(native_t *native)
{
    pthread_mutex_lock(&lock);
    if (native->job)
        native->job->heat = clock_nanoseconds();
    pthread_mutex_unlock(&lock);
}

static int choose_level(void)
{
    static _Atomic unsigned count;
    if (options.stress_tiers && ++count % STRESS_OPTIMIZED_EVERY != 0)
        return 0;
    return options.optimization_level;
}

static uint32_t stages_to_dump(const codegen_unit_t *unit)
{
    for (uint32_t i = 0; options.dump && i < unit->members.count; i++) {
        const method_t *method = unit->members.items[i].body->specialization->def;
        if (!options.dump_filter ||
            (method && strcmp(method->name->name, options.dump_filter) == 0))
            return options.dump;
    }
    return 0;
}

// False if the stack ran out.
static bool emit(job_t *job, const ir_function_t *body, size_t world, hint_t *hint)
{
    arena_t arena = {0};
    batch_t batch = {world, hint, .arena = &arena};
    add_to_batch(&batch, body);
    volatile bool emitted = true;
    JL_TRY
    {
        codegen_generate(&job->unit,
                         &(codegen_request_t){world, choose_level(), link_callee, &batch}, body);
        job->code = job_code_new(job, &batch.callees);
    }
    JL_CATCH
    {
        emitted = false;
    }
    arena_free(&arena);
    return emitted;
}

static void trace_request(const job_t *job, const char *reason, uint64_t start)
{
    const codegen_unit_t *unit = &job->unit;
    uint32_t size = 0;
    for (uint32_t i = 0; i < unit->lir->functions.count; i++)
        size += unit->lir->functions.items[i]->instructions.count;
    char detail[160];
    snprintf(detail, sizeof detail, "%s; %u values emitted in %.2f ms", reason, size,
             (double)(clock_nanoseconds() - start) / 1e6);
    trace("compiling", unit->members.items[0].body, detail);
    for (uint32_t i = 1; i < unit->members.count; i++)
        trace("     with", unit->members.items[i].body, "called from it");
    fputs("    under", stderr);
    const interp_frame_t *frame = jl_current_task->interp_frame;
    for (int depth = 0; frame && depth < MOST_SAMPLED; frame = frame->caller, depth++)
        fprintf(stderr, " %s", frame->code->name->name);
    fputs("\n", stderr);
}

void units_compile(jl_task_t *task, const ir_function_t *body, hint_t *hint, const char *reason)
{
    uint64_t start = clock_nanoseconds();
    job_t *job = must_calloc(1, sizeof *job);
    if (!emit(job, body, task->world, hint)) {
        job_free(job);
        return;
    }
    job->dump = stages_to_dump(&job->unit);
    job->heat = start;
    if (hint) {
        job->is_expected = hint->earlier.bytes != NULL;
        job->hint_key = hint->key;
        job->hint = hint_to_store(hint);
    }
    if (options.trace_compile)
        trace_request(job, reason, start);

    pthread_mutex_lock(&lock);
    for (uint32_t i = 0; i < job->unit.members.count; i++) {
        const ir_function_t *member = job->unit.members.items[i].body;
        native_t *native = units_native_of(member->instance);
        if (native->state != NATIVE_NONE)
            continue;
        if (!native->has_had_code)
            instance_keep_while_runnable(member->instance);
        native->has_had_code = true;
        job_code_tie(job->code, member->instance);
        native->body = member;
        native->job = job;
        native->state = NATIVE_PENDING;
    }
    pthread_mutex_unlock(&lock);
    worker_submit(job);
    if (units_are_synchronous(task)) {
        reclaim_postpone(); // The callers go on to read what they have asked for.
        worker_wait(task);
        reclaim_allow();
    }
    units_install_finished();
}

// Activations that are running the code keep doing so; it is slow now, but still right.
static void drop_misspeculated(const ir_function_t *body)
{
    native_t *native = units_native_of(body->instance);
    pthread_mutex_lock(&lock);
    if (native->body == body) {
        native->entry = native->unboxed = NULL;
        native->job = NULL;
        native->state = NATIVE_NONE;
        body->instance->entry = NULL;
    }
    pthread_mutex_unlock(&lock);
    if (options.trace_compile)
        trace("dropped", body, "it left by its side exits too often");
}

static void trace_exit(const ir_function_t *body, const specialization_t *frame, uint32_t pc,
                       const jl_value_t *unexpected)
{
    flockfile(stderr);
    fprintf(stderr, "exited %s", body->is_loop ? "a loop in " : "");
    print_place(body->specialization, body->header);
    if (unexpected)
        fprintf(stderr, ": it did not expect a %s in ", debug_text(type_of(unexpected)));
    else
        fputs(": a new type or path came up in ", stderr);
    print_place(frame, pc);
    fputc('\n', stderr);
    funlockfile(stderr);
}

static void trace_invalidation(code_instance_t *instance, jl_value_t *cause)
{
    const native_t *native = instance->compiled;
    if (native && native->body && native->state == NATIVE_READY)
        trace("invalidated", native->body, cause ? debug_text(cause) : "a definition changed");
}

void units_init(void)
{
    if (options.compile != COMPILE_ALL && !options.output_image_path)
        compiler_hooks.misspeculated = drop_misspeculated;
    compiler_hooks.will_read_profile = hint_visit_profile;
    if (options.trace_compile) {
        dispatch_hooks.invalidated = trace_invalidation;
        compiler_hooks.exited = trace_exit;
    }
}
