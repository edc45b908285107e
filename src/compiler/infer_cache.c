// Summaries: finding them, bounding them, settling their cycles, and recording what they assume.
//
// Each summary has a code instance, whose range of worlds dispatch cuts short when an assumption
// fails. A call that meets an active frame takes its result so far. Everything that rests on such
// a result is provisional, and the outermost frame of the cycle infers it all again until no
// result that was handed out has changed. Only then does it enter the shared cache.
#include "compiler/infer.h"
#include "gc/gc.h"
#include "gc/reclaim.h"
#include "runtime/errors.h"

enum {
    MATCH_LIMIT = 3,
    DEPTH_LIMIT = 160,
    REPEAT_LIMIT = 40,  // Frames of one method on the stack.
    GROWTH_LIMIT = 4,   // Of those, how many may have a larger signature than the one before.
    VARIANT_LIMIT = 3,  // Variants of one specialization on the stack.
    SIZE_LIMIT = 4000,  // Nodes in a signature.
    JOB_BUDGET = 40000, // Summaries.
    STACK_MARGIN = 96 * 1024,
};

static ir_map_t summaries = {.arena = &compiler_arena};
static map_t lookups;

void infer_forget(void)
{
    summaries = (ir_map_t){.arena = &compiler_arena};
    lookups = (map_t){0};
}

static bool in_range(size_t world, size_t min_world, size_t max_world)
{
    return min_world <= world && world <= max_world;
}

static void restrict_worlds(code_instance_t *instance, size_t min_world, size_t max_world)
{
    if (min_world > instance->min_world)
        instance->min_world = min_world;
    if (max_world < instance->max_world)
        code_instance_end(instance, max_world);
}

// A definition made since the job began may have come before the edge that would catch it.
static void restrict_to_job(const job_t *job, code_instance_t *instance)
{
    if (world_latest() != job->latest)
        restrict_worlds(instance, 0, job->latest);
}

static bool is_new_assumption(frame_t *frame, const void *subject)
{
    void **seen = map_slot(&frame->job->scratch, &frame->assumed, subject);
    bool is_new = !*seen;
    *seen = frame;
    return is_new;
}

void infer_assume_lookup(frame_t *frame, const lookup_t *lookup, bool needs_edge)
{
    code_instance_t *instance = frame->summary->instance;
    restrict_worlds(instance, lookup->min_world, lookup->max_world);
    if (needs_edge && is_new_assumption(frame, lookup))
        dispatch_depend_on_matches(instance, lookup->signature);
}

void infer_assume_callee(code_instance_t *instance, const summary_t *callee)
{
    if (callee->instance == instance)
        return;
    restrict_worlds(instance, callee->instance->min_world, callee->instance->max_world);
    dispatch_depend_on_callee(instance, callee->specialization);
    reclaim_tie(instance, callee->instance); // Ending spreads through it.
}

resolution_t infer_assume_binding(frame_t *frame, binding_t *binding)
{
    resolution_t resolution = binding_resolve(binding, frame->job->world);
    if (is_new_assumption(frame, binding)) {
        restrict_worlds(frame->summary->instance, resolution.min_world, resolution.max_world);
        dispatch_depend_on_binding(frame->summary->instance, binding);
    }
    return resolution;
}

const lookup_t *infer_lookup(job_t *job, jl_value_t *signature)
{
    if (!is_datatype(signature))
        signature = lattice_of_type(signature)->type;
    lookup_t *lookup = map_get(&lookups, signature);
    if (lookup && in_range(job->world, lookup->min_world, lookup->max_world) &&
        lookup->latest == world_latest())
        return lookup;

    size_t latest = world_latest();
    method_matches_t found = {0};
    bool is_known =
        dispatch_find_matches(signature, job->world, MATCH_LIMIT, &job->scratch, &found);
    uint32_t count = is_known ? found.matches.count : 0;
    lookup = arena_allocate(&compiler_arena, sizeof *lookup + count * sizeof lookup->matches[0]);
    *lookup = (lookup_t){signature, 0, WORLD_MAX, latest, is_known, found.ambiguous, count};
    if (is_known) {
        lookup->min_world = found.min_world;
        lookup->max_world = found.max_world;
    }
    for (uint32_t i = 0; i < count; i++) {
        const method_match_t *match = &found.matches.items[i];
        lookup->matches[i] = (struct lookup_match){
            method_specialize(match->method, match->covers ? signature : match->signature,
                              match->static_values),
            match->covers, match->covers || jl_subtype(match->signature, match->method->sig)};
    }
    map_put(&compiler_arena, &lookups, signature, lookup);
    return lookup;
}

const lattice_t *infer_pack(const method_t *method, const lattice_t *arguments, uint32_t count,
                            arena_t *arena)
{
    if (!method->isva)
        return arguments;
    uint32_t fixed = (uint32_t)method->nargs - 1;
    lattice_t *parameters = ARENA_ARRAY(arena, lattice_t, fixed + 1);
    memcpy(parameters, arguments, fixed * sizeof *parameters);
    parameters[fixed] = lattice_tuple(arguments + fixed, count - fixed);
    return parameters;
}

lattice_t infer_signature_element(jl_value_t *element, jl_value_t *signature)
{
    if (is_vararg(element))
        element = ((vararg_t *)element)->T;
    while (element && is_typevar(element))
        element = ((typevar_t *)element)->ub;
    if (!element || !is_type(element))
        return lattice_any;
    return lattice_of_type(is_unionall(signature) ? type_rewrap(element, signature) : element);
}

static const lattice_t *signature_parameters(const specialization_t *specialization, arena_t *arena)
{
    const method_t *method = specialization->def;
    jl_value_t *signature = specialization->signature;
    if (!type_is_named(type_unwrap(signature), jl_tuple_typename))
        signature = method->sig;
    jl_value_t *tuple = type_unwrap(signature);
    uint32_t count = (uint32_t)type_parameter_count(tuple), wanted = (uint32_t)method->nargs;
    uint32_t room = count > wanted ? count : wanted;
    lattice_t *elements = ARENA_ARRAY(arena, lattice_t, room);
    for (uint32_t i = 0; i < room; i++)
        elements[i] =
            infer_signature_element(type_parameter(tuple, i < count ? i : count - 1), signature);
    if (!method->isva || !is_vararg(type_parameter(tuple, count - 1)))
        return infer_pack(method, elements, count, arena);

    jl_value_t *rest[room];
    uint32_t length = 0;
    for (uint32_t i = wanted - 1; i < room; i++)
        rest[length++] = lattice_stored_type(elements[i]);
    rest[length - 1] = type_vararg(rest[length - 1], NULL);
    elements[wanted - 1] = lattice_of_type(type_tuple(rest, length));
    return elements;
}

// A summary for a specialization's own signature has no `parameters` in its key.
typedef struct {
    specialization_t *specialization;
    const lattice_t *parameters;
    uint64_t hash;
} summary_key_t;

static bool has_key(const summary_t *summary, const summary_key_t *key)
{
    return summary->specialization == key->specialization &&
           (!key->parameters || memcmp(summary->parameters, key->parameters,
                                       summary->parameter_count * sizeof(lattice_t)) == 0);
}

// Variants have even hashes and the others odd ones, so that they never share a chain.
static summary_key_t key_for(specialization_t *specialization, const lattice_t *parameters)
{
    uint64_t hash = hash_mix(0, (uintptr_t)specialization);
    for (int32_t i = 0; parameters && i < specialization->def->nargs; i++)
        hash = hash_mix(hash, (uintptr_t)parameters[i]);
    return (summary_key_t){specialization, parameters, hash << 2 | (parameters ? 2 : 1)};
}

static summary_t *find(const job_t *job, const summary_key_t *key)
{
    for (summary_t *known = ir_map_get(&summaries, key->hash); known;
         known = known->next_in_cache) {
        if (has_key(known, key) &&
            in_range(job->world, known->instance->min_world, known->instance->max_world))
            return known;
    }
    for (summary_t *own = ir_map_get(&job->unfinished, key->hash); own; own = own->next_in_job) {
        if (has_key(own, key))
            return own;
    }
    return NULL;
}

// The oldest summary stays first, so that a calling convention never changes within a world.
static void commit(job_t *job, summary_t *summary)
{
    summary->state = SUMMARY_DONE;
    summary->instance->rettype = summary->outcome.result->type;
    summary->instance->rettype_const = summary->outcome.result->constant;
    summary->instance->effects = summary->outcome.effects;
    gc_write_barrier_all(summary->instance);
    restrict_to_job(job, summary->instance);
    summary_t *last = ir_map_get(&summaries, summary->hash);
    while (last && last->next_in_cache)
        last = last->next_in_cache;
    if (last)
        last->next_in_cache = summary;
    else
        ir_map_put(&summaries, summary->hash, summary);
}

static bytecode_t *expand(job_t *job, specialization_t *specialization)
{
    bytecode_t *volatile code = NULL;
    job_release(job);
    JL_TRY
    {
        code = specialization_code(specialization);
    }
    JL_CATCH
    {
        // The call will run the generator again, and throw for real.
    }
    job_reacquire(job);
    return code;
}

static bytecode_t *code_of(job_t *job, specialization_t *specialization)
{
    if (specialization->code || !specialization->def->generator)
        return specialization_code(specialization);
    // A generator may only see the types of actual arguments.
    bool is_actual = type_has_flags(specialization->signature, TYPE_IS_DISPATCH_TUPLE);
    return is_actual || specialization == job->root ? expand(job, specialization) : NULL;
}

static bool exceeds_limits(const job_t *job, const summary_key_t *key, uint32_t size)
{
    if (!job->frame)
        return false;
    if (job->frame->depth >= DEPTH_LIMIT || job->started >= JOB_BUDGET || size >= SIZE_LIMIT ||
        (char *)__builtin_frame_address(0) < job->task->stack_limit + STACK_MARGIN)
        return true;
    uint32_t repeats = 0, growths = 0, variants = 0;
    for (const frame_t *frame = job->frame; frame; frame = frame->caller) {
        const specialization_t *running = frame->summary->specialization;
        if (running->def != key->specialization->def)
            continue;
        repeats++;
        growths += size > frame->signature_size;
        variants += frame->is_variant && running == key->specialization;
        size = frame->signature_size;
    }
    return repeats >= REPEAT_LIMIT || growths >= GROWTH_LIMIT ||
           (key->parameters && variants >= VARIANT_LIMIT);
}

static void push_frame(job_t *job, frame_t *frame, summary_t *summary, arena_t *arena)
{
    *frame = (frame_t){job, job->frame, summary, arena, job->frame ? job->frame->depth + 1 : 1};
    job->frame = frame;
    summary->state = SUMMARY_ACTIVE;
}

static void run_once(frame_t *frame)
{
    summary_t *summary = frame->summary;
    summary->cycle_depth = UINT32_MAX;
    frame->is_unstable = false;
    outcome_t found = infer_frame(frame);
    if (summary->is_recursive) {
        found.result = lattice_widen(summary->outcome.result, found.result, &summary->growth);
        unsigned assumed = summary->outcome.effects;
        frame->is_unstable |=
            found.result != summary->outcome.result || !has_effects(found.effects, assumed);
        found.effects &= assumed | ~EFFECT_PURE;
    }
    summary->outcome = found;
}

static void settle(job_t *job, summary_t *summary, const summary_key_t *key, uint32_t size)
{
    frame_t frame;
    push_frame(job, &frame, summary, &compiler_arena);
    frame.signature_size = size;
    frame.is_variant = key->parameters != NULL;
    uint32_t first = job->provisional.count;
    for (run_once(&frame); summary->cycle_depth >= frame.depth && frame.is_unstable;
         run_once(&frame)) {
        while (job->provisional.count > first)
            job->provisional.items[--job->provisional.count]->state = SUMMARY_STALE;
    }
    job->frame = frame.caller;

    if (summary->cycle_depth < frame.depth) {
        summary->state = SUMMARY_PROVISIONAL;
        for (uint32_t i = first; i < job->provisional.count; i++)
            job->provisional.items[i]->cycle_depth = summary->cycle_depth;
        VECTOR_PUSH(&job->scratch, &job->provisional, summary);
        frame.caller->is_unstable |= frame.is_unstable;
        return;
    }
    commit(job, summary);
    while (job->provisional.count > first) {
        summary_t *member = job->provisional.items[--job->provisional.count];
        restrict_worlds(member->instance, summary->instance->min_world,
                        summary->instance->max_world);
        commit(job, member);
    }
}

static summary_t *new_summary(job_t *job, const summary_key_t *key)
{
    specialization_t *specialization = key->specialization;
    bytecode_t *code = code_of(job, specialization);
    summary_t *summary = ARENA_NEW(&compiler_arena, summary_t);
    summary->specialization = specialization;
    summary->parameter_count = (uint32_t)specialization->def->nargs;
    summary->parameters = key->parameters ? arena_copy(&compiler_arena, key->parameters,
                                                       summary->parameter_count * sizeof(lattice_t))
                                          : signature_parameters(specialization, &compiler_arena);
    summary->template = code ? template_of_method(code, false, &job->scratch) : NULL;
    summary->outcome.result = lattice_bottom;
    // A cycle is pure unless something in it is not. Finding that out may take another round,
    // which is worth it for functions of plain numbers.
    bool takes_bits = true;
    for (uint32_t i = 0; i < summary->parameter_count; i++)
        takes_bits &= type_has_flags(summary->parameters[i]->type, TYPE_IS_BITS);
    summary->outcome.effects = takes_bits ? EFFECT_PURE : 0;
    summary->instance = code_instance_new(specialization, 0, WORLD_MAX);
    summary->hash = key->hash;
    // This one edge serves every caller that reaches it by plain dispatch.
    if (!key->parameters && type_has_flags(specialization->signature, TYPE_IS_DISPATCH_TUPLE))
        dispatch_depend_on_matches(summary->instance, specialization->signature);
    summary->next_in_job = ir_map_get(&job->unfinished, key->hash);
    ir_map_put(&job->unfinished, key->hash, summary);
    job->started++;
    return summary;
}

static summary_t *infer_key(job_t *job, summary_key_t key)
{
    summary_t *summary = find(job, &key);
    if (!summary || summary->state == SUMMARY_STALE) {
        uint32_t size = lattice_type_size(key.specialization->signature, SIZE_LIMIT);
        if (exceeds_limits(job, &key, size))
            return NULL;
        summary = summary ? summary : new_summary(job, &key);
        settle(job, summary, &key, size);
    }
    frame_t *caller = job->frame;
    if (!caller)
        return find(job, &key);

    uint32_t rests_on = summary->state == SUMMARY_PROVISIONAL ? summary->cycle_depth : UINT32_MAX;
    if (summary->state == SUMMARY_ACTIVE) {
        const frame_t *active = caller;
        while (active->summary != summary)
            active = active->caller;
        rests_on = active->depth;
        summary->is_recursive = true;
        summary->outcome.effects &= EFFECT_PURE;
    }
    if (rests_on < caller->summary->cycle_depth)
        caller->summary->cycle_depth = rests_on;
    if (is_new_assumption(caller, summary) || summary->state != SUMMARY_DONE)
        infer_assume_callee(caller->summary->instance, summary);
    return summary;
}

summary_t *infer_specialization(job_t *job, specialization_t *specialization)
{
    return infer_key(job, key_for(specialization, NULL));
}

summary_t *infer_variant(job_t *job, const summary_t *plain, const lattice_t *parameters)
{
    return infer_key(job, key_for(plain->specialization, parameters));
}

// Nothing calls back into a summary that only this job has, so it is never part of a cycle.
static summary_t *infer_for_job(job_t *job, summary_t model)
{
    summary_t *summary = arena_copy(&job->scratch, &model, sizeof model);
    frame_t frame;
    push_frame(job, &frame, summary, &job->scratch);
    summary->outcome = infer_frame(&frame);
    summary->state = SUMMARY_DONE;
    job->frame = frame.caller;
    restrict_to_job(job, summary->instance);
    return summary;
}

summary_t *infer_speculating(job_t *job, const summary_t *summary, code_instance_t *instance)
{
    summary_t *twin = map_get(&job->speculated, summary);
    if (twin)
        return twin;
    bytecode_t *code = (bytecode_t *)summary->template->code;
    twin = infer_for_job(job, (summary_t){summary->specialization, summary->parameters,
                                          summary->parameter_count,
                                          template_of_method(code, true, &job->scratch), instance,
                                          summary->specialization->profile});
    twin->outcome.effects = 0; // A side exit may do anything.
    map_put(&job->scratch, &job->speculated, summary, twin);
    return twin;
}

summary_t *infer_loop(job_t *job, const interp_frame_t *loop, const template_t *template,
                      profile_t *profile, code_instance_t *instance)
{
    const ir_function_t *function = template->function;
    lattice_t *parameters = ARENA_ARRAY(&job->scratch, lattice_t, function->argument_count);
    for (uint32_t i = 0; i < function->argument_count; i++) {
        jl_value_t *value = loop->registers[function->arguments[i]->index];
        parameters[i] =
            is_type(value) ? lattice_constant(value)->widened : lattice_of_type(type_of(value));
    }
    summary_t *summary =
        infer_for_job(job, (summary_t){loop->specialization, parameters, function->argument_count,
                                       template, instance, profile});
    // A register that the loop assigns is read only through its phi, so the unit may as well
    // accept whatever that holds.
    const ir_block_t *header = function->blocks[1];
    uint32_t entry = ir_predecessor_index(header, function->blocks[0]);
    IR_FOR_EACH_PHI(header, phi)
    {
        const ir_value_t *initial = phi->operands[entry];
        if (initial->op == IR_ARGUMENT && phi->index == 2 * initial->index) {
            parameters[initial->id] = summary->types[initial->id] =
                summary->types[phi->id]->widened;
            summary->operands[template->operand_starts[phi->id] + entry] = parameters[initial->id];
        }
    }
    return summary;
}
