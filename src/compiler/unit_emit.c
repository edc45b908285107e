// Emission: copies what inference found reachable in a template into a unit, with its types, and
// does the same for each inlined callee in turn. Instructions are folded as they are added, so
// the layers of an abstraction mostly never reach the later passes.
//
// A failed guard leaves for good: the interpreter finishes each inlined frame, innermost first,
// and the unit returns what the outermost gives. It resumes at the first checkpoint since the last
// effect, so that the guards between two effects share one exit.
#include "compiler/optimize.h"
#include "compiler/unit.h"
#include "object/symbol.h"
#include "support/options.h"

enum {
    VALUE_BUDGET = 30000, // Past this, only what costs next to nothing is inlined.
    TRIVIAL_COST = 10,
    SELF_INLINE_COST = 70,
    INLINE_DEPTH = 100,
};

// Values that arrive at one place from several blocks, each of which still lacks its terminator.
typedef VECTOR(struct arrival {
    ir_block_t *block;
    ir_value_t *value;
}) arrivals_t;

// A template being copied.
typedef struct scope {
    struct scope *caller;
    const ir_value_t *call; // In the caller's template.
    const summary_t *summary;
    const ir_value_t *current; // The instruction of the template that is being copied.
    ir_value_t **values;       // By id in the template.
    ir_block_t **blocks;       // Likewise.
    const ir_location_t *inlined_at, *source, *location;
    bool is_inbounds;
    uint32_t depth;
    arrivals_t returns;
} scope_t;

// A checkpoint that has been passed.
typedef struct {
    const scope_t *scope;
    const ir_value_t *place;
    ir_value_t *value;
    ir_block_t *exit; // Made when first needed.
} resume_point_t;

typedef struct {
    job_t *job;
    unit_t *unit;
    ir_function_t *function;
    scope_t *scope;
    ir_block_t *block; // NULL after something that does not return.
    map_t constants;
    map_t resume_points; // From a block to where it could resume, as far as it is emitted.
} emitter_t;

static ir_value_t *emit_body(emitter_t *emitter, const summary_t *summary, ir_value_t **arguments,
                             uint32_t count, bool is_inbounds);

static ir_value_t *known_constant(emitter_t *emitter, lattice_t known)
{
    void **cached = map_slot(emitter->function->arena, &emitter->constants, known);
    if (!*cached)
        *cached = optimize_constant(emitter->function, known);
    return *cached;
}

static ir_value_t *constant(emitter_t *emitter, void *object)
{
    return known_constant(emitter, lattice_constant(object));
}

static resume_point_t *resume_point_of(const emitter_t *emitter, const ir_block_t *block)
{
    return emitter->resume_points.count ? map_get(&emitter->resume_points, block) : NULL;
}

static void set_resume_point(emitter_t *emitter, const ir_block_t *block, resume_point_t *point)
{
    if (point != resume_point_of(emitter, block))
        map_put(emitter->function->arena, &emitter->resume_points, block, point);
}

// Ends `from` with a jump. Its target can resume only where all its predecessors can.
static void jump(emitter_t *emitter, ir_block_t *from, ir_block_t *to)
{
    resume_point_t *point = resume_point_of(emitter, from);
    bool agrees = to->predecessor_count == 0 || point == resume_point_of(emitter, to);
    set_resume_point(emitter, to, agrees && !(to->flags & IR_BLOCK_LOOP_HEADER) ? point : NULL);
    ir_jump(emitter->function, from, to);
}

static const ir_location_t *current_location(emitter_t *emitter)
{
    scope_t *scope = emitter->scope;
    const ir_location_t *source = scope && scope->current ? scope->current->location : NULL;
    if (!source)
        return scope ? scope->inlined_at : NULL;
    if (source != scope->source) {
        ir_location_t here = {scope->summary->specialization, source->file, source->line,
                              scope->inlined_at};
        scope->source = source;
        scope->location = arena_copy(emitter->function->arena, &here, sizeof here);
    }
    return scope->location;
}

static ir_value_t *stop(emitter_t *emitter)
{
    if (emitter->block)
        ir_unreachable(emitter->function, emitter->block);
    emitter->block = NULL;
    return ir_undef(emitter->function);
}

static ir_value_t *make(emitter_t *emitter, ir_op_t op, void *type, int32_t index,
                        ir_value_t *const *operands, uint32_t count)
{
    ir_value_t *value = ir_value_new(emitter->function, op, type, count);
    value->index = index;
    for (uint32_t i = 0; i < count; i++)
        value->operands[i] = operands[i];
    return value;
}

// Appends an instruction, and returns its value or a simpler one.
static ir_value_t *add(emitter_t *emitter, ir_value_t *value)
{
    for (uint32_t i = 0; i < value->operand_count; i++) {
        if (value->operands[i]->op == IR_UNDEF && value->op != IR_STORE_SLOT)
            return value->op == IR_PI ? value->operands[0] : stop(emitter);
    }
    if (!emitter->block)
        return stop(emitter);
    value->location = current_location(emitter);
    ir_append(emitter->block, value);
    if (ir_is_terminator(value)) {
        emitter->block = NULL;
        return value;
    }
    ir_value_t *simpler = optimize_fold(emitter->function, value);
    if (simpler)
        ir_remove(value);
    // Folding may have put a store in its place.
    if (!(value->flags & IR_EFFECT_FREE) && value->op > IR_NEW &&
        (!simpler || value->index == BUILTIN_setfield))
        set_resume_point(emitter, emitter->block, NULL);
    value = simpler ? simpler : value;
    return value->type == jl_bottom_type && value->op != IR_LOAD_SLOT ? stop(emitter) : value;
}

static ir_value_t *add_helper(emitter_t *emitter, ir_helper_id_t helper, void *type,
                              ir_value_t *const *operands, uint32_t count)
{
    return add(emitter, make(emitter, IR_HELPER, type, (int32_t)helper, operands, count));
}

static ir_value_t *add_builtin(emitter_t *emitter, builtin_id_t id, ir_value_t *const *operands,
                               uint32_t count)
{
    return add(emitter, make(emitter, IR_BUILTIN, jl_any_type, (int32_t)id, operands, count));
}

static ir_value_t *add_isa(emitter_t *emitter, ir_value_t *value, jl_value_t *type)
{
    ir_value_t *test = make(emitter, IR_ISA, jl_bool_type, 0, &value, 1);
    test->object = type;
    return add(emitter, test);
}

static ir_value_t *narrowed(emitter_t *emitter, ir_value_t *value, lattice_t known)
{
    if (known->constant)
        return known_constant(emitter, known);
    if (value->type == known->type || known == lattice_any)
        return value;
    if (known == lattice_bottom)
        return ir_undef(emitter->function);
    return add(emitter, make(emitter, IR_PI, known->type, 0, &value, 1));
}

// Goes on where `condition` is true, and returns the block for the other case, or NULL.
static ir_block_t *split(emitter_t *emitter, ir_value_t *condition)
{
    ir_block_t *from = emitter->block;
    if (condition->op == IR_UNDEF)
        stop(emitter);
    if (!emitter->block || ir_constant_of(condition) == jl_true)
        return NULL;
    if (ir_constant_of(condition) == jl_false) {
        emitter->block = NULL;
        return from;
    }
    emitter->block = ir_block_new(emitter->function);
    ir_block_t *otherwise = ir_block_new(emitter->function);
    ir_branch(emitter->function, from, condition, emitter->block, otherwise);
    from->last->location = current_location(emitter);
    set_resume_point(emitter, emitter->block, resume_point_of(emitter, from));
    set_resume_point(emitter, otherwise, resume_point_of(emitter, from));
    return otherwise;
}

static void arrive(emitter_t *emitter, arrivals_t *arrivals, ir_value_t *value)
{
    if (emitter->block)
        VECTOR_PUSH(emitter->function->arena, arrivals, (struct arrival){emitter->block, value});
    emitter->block = NULL;
}

// Goes on after the arrivals, and returns their value.
static ir_value_t *merge(emitter_t *emitter, const arrivals_t *arrivals, jl_value_t *type)
{
    ir_function_t *function = emitter->function;
    if (arrivals->count <= 1) {
        emitter->block = arrivals->count ? arrivals->items[0].block : NULL;
        return arrivals->count ? arrivals->items[0].value : ir_undef(function);
    }
    emitter->block = ir_block_new(function);
    ir_value_t *phi = ir_phi_new(function, emitter->block, type);
    for (uint32_t i = 0; i < arrivals->count; i++) {
        jump(emitter, arrivals->items[i].block, emitter->block);
        ir_phi_add(function, phi, arrivals->items[i].value);
    }
    return phi;
}

// Goes on where `condition` is true; elsewhere calls a helper that throws.
static void require(emitter_t *emitter, ir_value_t *condition, ir_helper_id_t helper,
                    ir_value_t *const *operands, uint32_t count)
{
    ir_block_t *failed = split(emitter, condition), *passed = emitter->block;
    emitter->block = failed;
    add_helper(emitter, helper, jl_bottom_type, operands, count);
    emitter->block = passed;
}

static ir_value_t *copy_of(emitter_t *emitter, const scope_t *scope, const ir_value_t *value)
{
    if (value->op == IR_CONSTANT)
        return known_constant(emitter, value->analysis);
    return scope->values[value->id] ? scope->values[value->id] : ir_undef(emitter->function);
}

// Operand `i` of an instruction of the current template, as narrow as inference saw it there.
static ir_value_t *operand(emitter_t *emitter, const ir_value_t *user, uint32_t i)
{
    const summary_t *summary = emitter->scope->summary;
    const ir_value_t *used = user->operands[i];
    lattice_t seen = summary->operands[summary->template->operand_starts[user->id] + i];
    ir_value_t *value = copy_of(emitter, emitter->scope, used);
    bool is_narrower = used->op > IR_UNDEF && seen != summary->types[used->id];
    return is_narrower ? narrowed(emitter, value, seen) : value;
}

// Side exits.

static void store_register(emitter_t *emitter, uint32_t r, ir_value_t *value, ir_value_t *defined)
{
    arrivals_t done = {0};
    ir_block_t *undefined = split(emitter, defined);
    for (uint32_t count = 2; count-- > 0; emitter->block = undefined) {
        add(emitter, make(emitter, IR_STORE_REGISTER, jl_nothing_type, (int32_t)r, &value, count));
        arrive(emitter, &done, constant(emitter, jl_nothing));
    }
    merge(emitter, &done, VALUE(jl_nothing_type));
}

static ir_value_t *register_at(emitter_t *emitter, const scope_t *scope, const ir_value_t *place,
                               uint32_t i)
{
    const checkpoint_t *checkpoint = place->analysis;
    arrivals_t either = {0};
    ir_block_t *undefined = split(
        emitter, copy_of(emitter, scope, place->operands[1 + checkpoint->register_count + i]));
    arrive(emitter, &either, copy_of(emitter, scope, place->operands[1 + i]));
    emitter->block = undefined;
    arrive(emitter, &either, constant(emitter, emitter->function->instance));
    return merge(emitter, &either, VALUE(jl_any_type));
}

// Interprets the rest of the frames from `at` outwards, up to but without `end`.
static ir_value_t *exit_frames(emitter_t *emitter, resume_point_t at, const scope_t *end,
                               value_site_t *site)
{
    arena_t *arena = emitter->function->arena;
    side_exit_t *exit = ARENA_NEW(arena, side_exit_t);
    exit_frame_t *frames = ARENA_ARRAY(arena, exit_frame_t, at.scope->depth + 1);
    *exit = (side_exit_t){emitter->unit, site, frames};
    VECTOR(ir_value_t *) operands = {0};
    VECTOR_PUSH(arena, &operands, at.value);
    const checkpoint_t *checkpoint = NULL;
    for (const scope_t *scope = at.scope; scope != end; scope = scope->caller) {
        checkpoint = at.place->analysis;
        frames[exit->frame_count++] = (exit_frame_t){scope->summary->specialization, checkpoint,
                                                     scope->summary->template->function->is_loop};
        for (uint32_t i = 0; i < checkpoint->register_count; i++)
            VECTOR_PUSH(arena, &operands, register_at(emitter, scope, at.place, i));
        at.place = scope->call ? scope->call->next : NULL;
    }
    if (!end && checkpoint->handler_depth)
        add(emitter,
            make(emitter, IR_LEAVE, jl_nothing_type, (int32_t)checkpoint->handler_depth, NULL, 0));
    ir_value_t *call =
        make(emitter, IR_HELPER, jl_any_type, IR_HELPER_SIDE_EXIT, operands.items, operands.count);
    call->analysis = exit;
    return add(emitter, call);
}

static ir_block_t *emit_side_exit(emitter_t *emitter, resume_point_t at, value_site_t *site)
{
    scope_t *current = emitter->scope;
    ir_block_t *start = emitter->block = ir_block_new(emitter->function);
    start->flags = IR_BLOCK_COLD;
    emitter->function->is_speculative = true;
    // Interpreted frames take the place of these in a backtrace.
    emitter->scope = NULL;
    resume_point_t root = at;
    for (; root.scope->caller; root.scope = root.scope->caller)
        root.place = root.scope->call->next;
    const checkpoint_t *outermost = root.place->analysis;
    // Inlined frames finish while the unit's own handlers are still in place.
    if (outermost->handler_depth && at.scope != root.scope) {
        root.value = exit_frames(emitter, at, root.scope, site);
        at = root;
        site = NULL;
    }
    ir_value_t *result = exit_frames(emitter, at, NULL, site);
    if (emitter->function->is_loop)
        add(emitter, make(emitter, IR_EXIT, jl_bottom_type, (int32_t)outermost->pc, NULL, 0));
    else
        add(emitter, make(emitter, IR_RETURN, jl_bottom_type, 0, &result, 1));
    emitter->scope = current;
    return start;
}

static void emit_failure(emitter_t *emitter, const ir_value_t *place, ir_value_t *value)
{
    ir_block_t *failed = emitter->block, *exit;
    if (!failed)
        return;
    resume_point_t *earlier = resume_point_of(emitter, failed);
    if (earlier) {
        exit = earlier->exit =
            earlier->exit ? earlier->exit : emit_side_exit(emitter, *earlier, NULL);
    } else {
        const checkpoint_t *checkpoint = place->analysis;
        exit = emit_side_exit(emitter, (resume_point_t){emitter->scope, place, value},
                              &emitter->scope->summary->profile->values[checkpoint->site]);
    }
    ir_jump(emitter->function, failed, exit);
    emitter->block = NULL;
}

static ir_value_t *emit_guard(emitter_t *emitter, const ir_value_t *place, ir_value_t *value,
                              lattice_t expected)
{
    arrivals_t passed = {0};
    size_t count = expected == lattice_bottom ? 0 : type_union_count(expected->type);
    if (options.stress_tiers && count > 0) {
        ir_value_t *holds = make(emitter, IR_HELPER, jl_bool_type, IR_HELPER_STRESS_GUARD, NULL, 0);
        holds->flags = IR_EFFECT_FREE | IR_NO_THROW;
        ir_block_t *forced = split(emitter, add(emitter, holds)), *usual = emitter->block;
        emitter->block = forced;
        emit_failure(emitter, place, value);
        emitter->block = usual;
    }
    for (size_t i = 0; i < count; i++) {
        lattice_t member = lattice_of_type(type_union_member(expected->type, i));
        ir_block_t *otherwise = split(emitter, add_isa(emitter, value, member->type));
        arrive(emitter, &passed, narrowed(emitter, value, member));
        emitter->block = otherwise;
    }
    emit_failure(emitter, place, value);
    return merge(emitter, &passed, expected->type);
}

static ir_value_t *emit_checkpoint(emitter_t *emitter, const ir_value_t *place, ir_value_t *value,
                                   lattice_t known)
{
    const summary_t *summary = emitter->scope->summary;
    if (known != summary->operands[summary->template->operand_starts[place->id]])
        value = emit_guard(emitter, place, value, known);
    // A value that is about to be taken apart would have to be kept whole for the exit's sake.
    bool is_cheap = value->op == IR_CONSTANT || type_is_concrete(value->type);
    if (emitter->block && is_cheap && !resume_point_of(emitter, emitter->block)) {
        resume_point_t point = {emitter->scope, place, value};
        set_resume_point(emitter, emitter->block,
                         arena_copy(emitter->function->arena, &point, sizeof point));
    }
    return value;
}

// Calls.

static bool may_inline(const emitter_t *emitter, const call_case_t *one, unsigned flags)
{
    const summary_t *callee = one->summary;
    const scope_t *scope = emitter->scope;
    if (one->action == CASE_INVOKE) {
        // One level of a small recursive function halves its calls.
        return callee == scope->summary && !scope->caller && !(flags & IR_NEVER_INLINE) &&
               callee->outcome.cost <= SELF_INLINE_COST && !callee->needs_statics &&
               !(callee->template->code->flags & (CODE_NOINLINE | CODE_HAS_TRY | CODE_HAS_LOOP));
    }
    // The caller's types rest on the guards in it.
    if (callee->profile)
        return true;
    if (scope->depth >= INLINE_DEPTH ||
        (emitter->function->value_count > VALUE_BUDGET && callee->outcome.cost > TRIVIAL_COST))
        return false;
    while (scope && scope->summary != callee)
        scope = scope->caller;
    return !scope;
}

static ir_value_t *emit_case(emitter_t *emitter, const call_case_t *one, ir_value_t **arguments,
                             uint32_t count, unsigned flags)
{
    if (one->action == CASE_INLINE && !one->summary)
        return known_constant(emitter, one->outcome.result);
    ir_value_t *fitted[count];
    for (uint32_t i = 0; i < count; i++)
        fitted[i] = narrowed(emitter, arguments[i], one->arguments[i]);
    if (!emitter->block)
        return stop(emitter);
    if (may_inline(emitter, one, flags)) {
        const scope_t *scope = emitter->scope;
        bool propagates = scope->summary->template->code->flags & CODE_PROPAGATE_INBOUNDS;
        return emit_body(emitter, one->summary, fitted, count,
                         flags & IR_INBOUNDS || (scope->is_inbounds && propagates));
    }
    specialization_t *target = one->target ? one->target : one->summary->specialization;
    bool is_dispatched = !one->target && !type_has_flags(target->signature, TYPE_IS_DISPATCH_TUPLE);
    ir_value_t *call = make(emitter, is_dispatched ? IR_CALL : IR_INVOKE, one->outcome.result->type,
                            0, fitted, count);
    call->flags = (uint16_t)optimize_effect_flags(one->outcome.effects);
    if (!is_dispatched) {
        call->object = VALUE(target);
        // The unit relies on the callee's calling convention.
        if (!one->summary || one->summary->specialization != target)
            infer_assume_callee(emitter->function->instance,
                                infer_specialization(emitter->job, target));
    }
    return add(emitter, call);
}

// Goes on where the arguments are those of a case, and returns the block for the rest, or NULL.
static ir_block_t *test_case(emitter_t *emitter, const plan_t *plan, const call_case_t *one,
                             ir_value_t **arguments)
{
    arrivals_t failed = {0};
    for (uint32_t i = 0; i < plan->argument_count; i++) {
        if (one->arguments[i]->type == plan->arguments[i]->type)
            continue;
        ir_block_t *otherwise =
            split(emitter, add_isa(emitter, arguments[i], one->arguments[i]->type));
        if (otherwise)
            VECTOR_PUSH(emitter->function->arena, &failed,
                        (struct arrival){otherwise, constant(emitter, jl_nothing)});
    }
    ir_block_t *passed = emitter->block;
    merge(emitter, &failed, VALUE(jl_nothing_type));
    ir_block_t *rest = emitter->block;
    emitter->block = passed;
    return rest;
}

static ir_value_t *emit_cases(emitter_t *emitter, const plan_t *plan, ir_value_t **arguments,
                              unsigned flags)
{
    arrivals_t results = {0};
    uint32_t count = plan->argument_count;
    for (uint32_t i = 0; i < plan->case_count && emitter->block; i++) {
        const call_case_t *one = &plan->cases[i];
        if (one->action == CASE_SKIP)
            continue;
        bool is_last = plan->is_exhaustive && i == plan->case_count - 1;
        ir_block_t *rest = is_last ? NULL : test_case(emitter, plan, one, arguments);
        ir_value_t *result = emit_case(emitter, one, arguments, count, flags);
        arrive(emitter, &results, narrowed(emitter, result, one->outcome.result));
        emitter->block = rest;
    }
    if (emitter->block) {
        ir_value_t *call = make(emitter, IR_CALL, plan->outcome.result->type, 0, arguments, count);
        call->flags = (uint16_t)optimize_effect_flags(plan->outcome.effects);
        arrive(emitter, &results, add(emitter, call));
    }
    return merge(emitter, &results, plan->outcome.result->type);
}

static ir_value_t *emit_get_global(emitter_t *emitter, binding_t *binding)
{
    resolution_t resolution = binding_resolve(binding, emitter->job->world);
    if (resolution.kind == BINDING_CONSTANT)
        return constant(emitter, resolution.restriction);
    if (resolution.kind != BINDING_VARIABLE)
        return add_helper(emitter, IR_HELPER_GET_GLOBAL, jl_any_type,
                          (ir_value_t *[]){constant(emitter, binding)}, 1);
    ir_value_t *value =
        make(emitter, IR_GET_GLOBAL, lattice_of_type(resolution.restriction)->type, 0, NULL, 0);
    value->object = VALUE(resolution.owner);
    // Nothing makes a variable undefined again.
    value->flags = IR_EFFECT_FREE | (resolution.owner->value ? IR_NO_THROW : 0);
    return add(emitter, value);
}

static ir_value_t *emit_set_global(emitter_t *emitter, binding_t *binding, ir_value_t *value)
{
    resolution_t resolution = binding_resolve(binding, emitter->job->world);
    if (resolution.kind != BINDING_VARIABLE || resolution.owner != binding ||
        optimize_decide_isa(value, resolution.restriction) != 1)
        return add_helper(emitter, IR_HELPER_SET_GLOBAL, jl_nothing_type,
                          (ir_value_t *[]){constant(emitter, binding), value}, 2);
    ir_value_t *store = make(emitter, IR_SET_GLOBAL, jl_nothing_type, 0, &value, 1);
    store->object = VALUE(binding);
    return add(emitter, store);
}

// Turns the arguments of `_apply_iterate` into those of the call that it makes.
static uint32_t spread(emitter_t *emitter, ir_value_t **values, uint32_t count,
                       const uint32_t *lengths)
{
    ir_value_t *packed[count];
    memcpy(packed, values, sizeof packed);
    uint32_t total = 0;
    values[total++] = packed[2];
    for (uint32_t i = 3; i < count; i++) {
        builtin_id_t getter =
            packed[i]->type == VALUE(jl_simplevector_type) ? BUILTIN_svec_ref : BUILTIN_getfield;
        for (uint32_t k = 1; k <= lengths[i - 3]; k++)
            values[total++] = add_builtin(
                emitter, getter, (ir_value_t *[]){packed[i], constant(emitter, box_int64(k))}, 2);
    }
    return total;
}

// Fills in the arguments that the plan describes.
static void gather_arguments(emitter_t *emitter, const ir_value_t *call, const plan_t *plan,
                             ir_value_t **arguments)
{
    uint32_t count = call->operand_count;
    ir_value_t *values[count + SPLAT_LIMIT];
    for (uint32_t i = 0; i < count; i++)
        values[i] = operand(emitter, call, i);
    if (plan->splat_lengths)
        count = spread(emitter, values, count, plan->splat_lengths);
    if (plan->inner_splat_lengths)
        count = spread(emitter, values, count, plan->inner_splat_lengths);
    memcpy(arguments, values, count * sizeof *values);
    if (plan->is_invoke) {
        arguments[0] = arguments[1];
        memmove(arguments + 1, arguments + 3, (count - 3) * sizeof *arguments);
    }
}

static ir_value_t *emit_call(emitter_t *emitter, const ir_value_t *call)
{
    const plan_t *plan = emitter->scope->summary->plans[call->id];
    const outcome_t *outcome = &plan->outcome;
    if (plan->kind == PLAN_GLOBAL)
        return emit_get_global(emitter, plan->binding);
    if (outcome->result->constant && has_effects(outcome->effects, EFFECT_REMOVABLE) &&
        plan->builtin != BUILTIN_keepalive)
        return known_constant(emitter, outcome->result);

    uint32_t count = plan->argument_count;
    ir_value_t *arguments[count + 2];
    gather_arguments(emitter, call, plan, arguments);
    if (plan->kind == PLAN_CASES)
        return emit_cases(emitter, plan, arguments, call->flags);
    if (plan->kind == PLAN_DYNAMIC)
        return add(emitter, make(emitter, IR_CALL, outcome->result->type, 0, arguments, count));
    ir_value_t *value =
        make(emitter, plan->builtin >= FIRST_INTRINSIC ? IR_INTRINSIC : IR_BUILTIN,
             outcome->result->type, (int32_t)plan->builtin, arguments + 1, count - 1);
    value->flags =
        (uint16_t)(optimize_effect_flags(outcome->effects) | (call->flags & IR_NO_THROW));
    return add(emitter, value);
}

// Instructions and blocks.

// Only a unit's own signature can leave a static parameter open, and then it is unbound.
static ir_value_t *emit_static(emitter_t *emitter, const ir_value_t *value)
{
    const summary_t *summary = emitter->scope->summary;
    jl_value_t *known = summary->specialization->static_values->items[value->index];
    known = known && !is_typevar(known) ? known : NULL;
    if (known || value->op == IR_STATIC_DEFINED)
        return constant(emitter, value->op == IR_STATIC ? known : box_bool(known));
    ir_value_t *name =
        constant(emitter, summary->template->code->static_names->items[value->index]);
    return add_helper(emitter, IR_HELPER_UNDEFINED_LOCAL, jl_bottom_type,
                      (ir_value_t *[]){name, constant(emitter, SYMBOL("static_parameter"))}, 2);
}

static ir_value_t *emit_instruction(emitter_t *emitter, const ir_value_t *value, lattice_t known)
{
    const summary_t *summary = emitter->scope->summary;
    ir_value_t *x =
        value->op != IR_CALL && value->operand_count ? operand(emitter, value, 0) : NULL;
    switch ((ir_op_t)value->op) {
    case IR_CALL: return emit_call(emitter, value);
    case IR_CHECKPOINT: return emit_checkpoint(emitter, value, x, known);
    case IR_GET_GLOBAL: return emit_get_global(emitter, (binding_t *)value->object);
    case IR_SET_GLOBAL: return emit_set_global(emitter, (binding_t *)value->object, x);
    case IR_STATIC:
    case IR_STATIC_DEFINED: return emit_static(emitter, value);
    case IR_BOUNDSCHECK: return constant(emitter, box_bool(!emitter->scope->is_inbounds));
    case IR_CHECK_DEFINED: {
        ir_value_t *names[] = {constant(emitter, value->object),
                               constant(emitter, SYMBOL("local"))};
        require(emitter, x, IR_HELPER_UNDEFINED_LOCAL, names, 2);
        return x;
    }
    case IR_STORE_REGISTER:
        store_register(emitter, (uint32_t)value->index, x, operand(emitter, value, 1));
        return x;
    case IR_LOAD_SLOT:
    case IR_STORE_SLOT: {
        lattice_t held = summary->slots[value->index];
        if (held->constant || held == lattice_bottom)
            return ir_undef(emitter->function);
        return add(emitter, make(emitter, value->op, x ? VALUE(jl_nothing_type) : held->type,
                                 value->index, &x, x != NULL));
    }
    default: return add(emitter, make(emitter, IR_LEAVE, jl_nothing_type, value->index, NULL, 0));
    }
}

// The copy of a block that has several predecessors, with its phis.
static ir_block_t *merging_block(emitter_t *emitter, const ir_block_t *source)
{
    scope_t *scope = emitter->scope;
    if (scope->blocks[source->id])
        return scope->blocks[source->id];
    ir_block_t *block = scope->blocks[source->id] = ir_block_new(emitter->function);
    block->flags = source->flags;
    IR_FOR_EACH_PHI(source, phi)
    {
        lattice_t known = scope->summary->types[phi->id];
        scope->values[phi->id] = known->constant ? known_constant(emitter, known)
                                 : known == lattice_bottom
                                     ? ir_undef(emitter->function)
                                     : ir_phi_new(emitter->function, block, known->type);
    }
    return block;
}

static void emit_edge(emitter_t *emitter, const ir_block_t *from, uint32_t i)
{
    scope_t *scope = emitter->scope;
    const ir_block_t *to = from->successors[i];
    if (!emitter->block || !(scope->summary->exits[from->id] >> i & 1)) {
        stop(emitter);
    } else if (to->predecessor_count == 1) {
        scope->blocks[to->id] = emitter->block;
    } else {
        uint32_t edge = ir_predecessor_index(to, from), count = 0;
        IR_FOR_EACH_PHI(to, phi)
        count++;
        ir_value_t *incoming[count + 1], **next = incoming;
        IR_FOR_EACH_PHI(to, phi)
        *next++ = operand(emitter, phi, edge);
        if (!emitter->block)
            return;
        jump(emitter, emitter->block, merging_block(emitter, to));
        next = incoming;
        IR_FOR_EACH_PHI(to, phi)
        {
            if (scope->values[phi->id]->op == IR_PHI)
                ir_phi_add(emitter->function, scope->values[phi->id], *next);
            next++;
        }
    }
    emitter->block = NULL;
}

static void emit_terminator(emitter_t *emitter, const ir_value_t *last)
{
    ir_function_t *function = emitter->function;
    ir_value_t *x = last->operand_count ? operand(emitter, last, 0) : NULL;
    ir_block_t *from = emitter->block, *second = NULL;
    if (last->op == IR_RETURN && emitter->scope->caller) {
        arrive(emitter, &emitter->scope->returns, x);
        return;
    }
    if (last->op >= IR_RETURN) {
        add(emitter, make(emitter, last->op, jl_bottom_type, last->index, &x, x != NULL));
        return;
    }
    if (x && x->type != VALUE(jl_bool_type)) {
        require(emitter, add_isa(emitter, x, VALUE(jl_bool_type)), IR_HELPER_NOT_BOOLEAN, &x, 1);
        x = narrowed(emitter, x, lattice_bool);
    }
    if (last->op == IR_BRANCH) {
        unsigned possible = emitter->scope->summary->exits[last->block->id] & 3;
        second = split(emitter, possible == 3 ? x : constant(emitter, box_bool(possible == 1)));
    } else if (last->op == IR_ENTER) {
        add(emitter, make(emitter, IR_ENTER, jl_bottom_type, 0, NULL, 0));
        ir_add_edge(function, from, emitter->block = ir_block_new(function));
        ir_add_edge(function, from, second = ir_block_new(function));
    }
    emit_edge(emitter, last->block, 0);
    emitter->block = second;
    if (second)
        emit_edge(emitter, last->block, 1);
}

static void emit_block(emitter_t *emitter, const ir_block_t *source)
{
    scope_t *scope = emitter->scope;
    const summary_t *summary = scope->summary;
    bool is_header = source->flags & IR_BLOCK_LOOP_HEADER;
    // A cycle with several ways in may be entered from further on.
    if (is_header && summary->exits[source->id] && infer_is_irregular(source))
        merging_block(emitter, source);
    emitter->block = scope->blocks[source->id];
    for (const ir_value_t *value = source->first; value && emitter->block; value = value->next) {
        lattice_t known = summary->types[value->id];
        ir_value_t **copy = &scope->values[value->id];
        scope->current = value;
        if (value->op == IR_PHI) {
            if (!is_header && (*copy)->op == IR_PHI && (*copy)->operand_count == 1) {
                ir_remove(*copy);
                *copy = (*copy)->operands[0];
            }
        } else if (!known) {
            stop(emitter);
        } else if (ir_is_terminator(value)) {
            emit_terminator(emitter, value);
        } else {
            *copy = narrowed(emitter, emit_instruction(emitter, value, known), known);
            if (known == lattice_bottom && value->op != IR_LOAD_SLOT)
                stop(emitter);
        }
    }
}

// `count` arguments are packed for a method's varargs, unless there are none to pack.
static ir_value_t *emit_body(emitter_t *emitter, const summary_t *summary, ir_value_t **arguments,
                             uint32_t count, bool is_inbounds)
{
    const ir_function_t *source = summary->template->function;
    arena_t *arena = emitter->function->arena;
    scope_t *scope = ARENA_NEW(arena, scope_t);
    *scope = (scope_t){emitter->scope,
                       emitter->scope ? emitter->scope->current : NULL,
                       summary,
                       NULL,
                       ARENA_ARRAY(arena, ir_value_t *, source->value_count),
                       ARENA_ARRAY(arena, ir_block_t *, source->block_count),
                       current_location(emitter),
                       .is_inbounds = is_inbounds,
                       .depth = emitter->scope ? emitter->scope->depth + 1 : 0};
    bool is_packed = !scope->caller && (source->is_loop || emitter->function->has_rest);
    for (uint32_t i = 0; i < source->argument_count; i++) {
        bool is_rest =
            !is_packed && i == source->argument_count - 1 && summary->specialization->def->isva;
        ir_value_t *value =
            is_rest ? add_builtin(emitter, BUILTIN_tuple, arguments + i, count - i) : arguments[i];
        scope->values[i] = narrowed(emitter, value, summary->parameters[i]);
    }
    scope->blocks[0] = emitter->block;
    emitter->scope = scope;
    IR_FOR_EACH_BLOCK (source, block)
        emit_block(emitter, block);
    emitter->scope = scope->caller;
    return merge(emitter, &scope->returns, summary->outcome.result->type);
}

static void declare_arguments(ir_function_t *function, const summary_t *summary)
{
    const ir_function_t *source = summary->template->function;
    jl_value_t *signature = summary->specialization->signature;
    jl_value_t *tuple = source->is_loop ? NULL : type_unwrap(signature);
    uint32_t count = tuple ? (uint32_t)type_parameter_count(tuple) : 0;
    function->has_rest = tuple && is_vararg(type_parameter(tuple, count - 1));
    bool is_flat = tuple && !function->has_rest;
    function->argument_count = is_flat ? count : source->argument_count;
    function->arguments = ARENA_ARRAY(function->arena, ir_value_t *, function->argument_count);
    for (uint32_t i = 0; i < function->argument_count; i++) {
        lattice_t known = is_flat ? infer_signature_element(type_parameter(tuple, i), signature)
                                  : summary->parameters[i];
        function->arguments[i] = ir_value_new(function, IR_ARGUMENT, known->type, 0);
        function->arguments[i]->index = is_flat ? (int32_t)i : source->arguments[i]->index;
    }
}

ir_function_t *unit_emit(job_t *job, unit_t *unit, const summary_t *summary)
{
    const ir_function_t *source = summary->template->function;
    ir_function_t *function = ir_function_new(&job->scratch);
    function->specialization = summary->specialization;
    function->instance = summary->instance;
    function->is_loop = source->is_loop;
    function->slot_count = source->slot_count;
    function->slot_types = ARENA_ARRAY(function->arena, jl_value_t *, source->slot_count);
    for (uint32_t i = 0; i < source->slot_count; i++) {
        bool is_used = summary->slots[i] != lattice_bottom && !summary->slots[i]->constant;
        function->slot_types[i] = is_used ? summary->slots[i]->type : VALUE(jl_nothing_type);
    }
    declare_arguments(function, summary);
    emitter_t emitter = {job, unit, function, NULL, ir_block_new(function)};
    emit_body(&emitter, summary, function->arguments, function->argument_count, false);
    return function;
}
