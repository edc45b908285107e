// Inference of one call: which methods it reaches, what they give, and which to inline.
//
// A callee is first inferred for its argument types alone, which every caller shares. Where
// constants or known fields promise more, the call is folded by running it, or the callee is
// inferred again as a variant.
#include "compiler/infer.h"
#include "gc/gc.h"
#include "runtime/errors.h"
#include "support/options.h"

enum {
    SPLIT_LIMIT = 9, // Signatures that one call's unions may split into.

    INVOKE_COST = 20,
    DYNAMIC_COST = 30,
    INLINE_COST = 100,       // The most that is inlined unasked...
    TUPLE_INLINE_COST = 250, // ...or when its result would dissolve, as iterate's does...
    ASKED_INLINE_COST = 8000,
    SPECULATED_INLINE_COST = 250,
    SPECULATION_DEPTH = 6,

    // Lengths of bytecode, in words.
    TINY_CODE = 80,
    SMALL_CODE = 300,
    LARGE_CODE = 1500,
};

typedef struct {
    job_t *job;
    frame_t *frame; // NULL when a program asks for a return type.
    arena_t *arena;
    plan_t *plan;
    unsigned flags;
    const value_site_t *site; // Its profile, if it may speculate.
    bool is_blocked;          // A method that comes earlier in dispatch has no case.
} call_t;

static const plan_t *plan_call(call_t call, const lattice_t *arguments, uint32_t count);

static outcome_t unknown_outcome(void)
{
    return (outcome_t){lattice_any, 0, true, true, DYNAMIC_COST};
}

static bool is_folded(const outcome_t *outcome)
{
    return outcome->result->constant && has_effects(outcome->effects, EFFECT_REMOVABLE);
}

outcome_t infer_global(frame_t *frame, binding_t *binding)
{
    resolution_t resolution = infer_assume_binding(frame, binding);
    if (resolution.kind == BINDING_CONSTANT)
        return (outcome_t){lattice_constant(resolution.restriction), EFFECT_TOTAL};
    if (resolution.kind == BINDING_VARIABLE)
        return (outcome_t){lattice_of_type(resolution.restriction), EFFECT_READ_ONLY, .cost = 2};
    return (outcome_t){lattice_any, EFFECT_READ_ONLY, .cost = INVOKE_COST};
}

static bool all_constant(const lattice_t *arguments, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!arguments[i]->constant)
            return false;
    }
    return true;
}

// The result of running a call that has no effects, or NULL if it throws.
static lattice_t fold_by_running(job_t *job, specialization_t *specialization,
                                 const lattice_t *arguments, uint32_t count)
{
    jl_value_t *values[count];
    for (uint32_t i = 0; i < count; i++)
        values[i] = arguments[i]->constant;
    jl_task_t *task = job->task;
    size_t world = task->world;
    jl_value_t *volatile result = NULL;
    gc_disable(task);
    job_release(job);
    task->world = job->world;
    JL_TRY
    {
        result = specialization_call(task, specialization, values, count);
    }
    JL_CATCH
    {
        // The throw is left for run time.
    }
    task->world = world;
    job_reacquire(job);
    gc_enable(task);
    return result ? lattice_constant(result) : NULL;
}

// Whether a constant often selects a type or a path in the code that it is passed to.
static bool is_selector(const jl_value_t *constant)
{
    return is_symbol(constant) || is_bool(constant) || is_tuple(constant) || is_module(constant) ||
           type_of(constant)->name == jl_namedtuple_typename;
}

// Floats and the contents of mutable objects tell a callee nothing about types.
static bool is_informative(const jl_value_t *constant)
{
    const jl_datatype_t *type = type_of(constant);
    return is_selector(constant) || is_type(constant) || is_typevar(constant) ||
           is_vararg(constant) || is_svec(constant) || type == jl_typename_type ||
           (!type->name->is_mutable && type != jl_float64_type && type != jl_float32_type &&
            type != jl_string_type);
}

// Whether a call may well give a constant that goes on to be a type's parameter, as `size(a, 1)`
// does for an array whose type holds its size. Arithmetic on unknown numbers does not.
static bool may_give_parameter(lattice_t result, const lattice_t *arguments, uint32_t count)
{
    if (result != lattice_int && result != lattice_bool && result->type != VALUE(jl_symbol_type) &&
        !type_is_named(result->type, jl_tuple_typename))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        jl_value_t *type = arguments[i]->type;
        if (!arguments[i]->constant &&
            (!lattice_is_leaf(arguments[i]) || type_has_flags(type, TYPE_IS_PRIMITIVE) ||
             type == VALUE(jl_string_type) || type_is_named(type, jl_array_typename) ||
             type_is_named(type, jl_memory_typename)))
            return false;
    }
    return true;
}

// The variant that `arguments` deserve, or `plain`.
static summary_t *choose_variant(const call_t *call, summary_t *plain, const lattice_t *arguments,
                                 uint32_t count)
{
    const outcome_t *outcome = &plain->outcome;
    if (!plain->template || plain->state == SUMMARY_ACTIVE || outcome->result == lattice_bottom ||
        is_folded(outcome))
        return plain;
    bool is_closed = all_constant(arguments, count), has_selector = false, has_more = false;
    lattice_t kept[count];
    for (uint32_t i = 0; i < count; i++) {
        jl_value_t *constant = arguments[i]->constant;
        kept[i] = constant && !is_closed && !is_informative(constant) ? arguments[i]->widened
                                                                      : arguments[i];
        if (kept[i] == kept[i]->widened)
            continue;
        has_more = true;
        has_selector |= !constant || is_selector(constant) || object_field_count(constant) > 0;
    }
    if (!has_more)
        return plain;

    const bytecode_t *code = plain->template->code;
    uint32_t length = bytecode_length(code);
    bool is_small = length <= SMALL_CODE || code->flags & CODE_INLINE;
    bool is_vague = !lattice_is_leaf(outcome->result);
    bool is_inlinable = !(code->flags & (CODE_NOINLINE | CODE_HAS_TRY));
    bool may_fold = is_closed || may_give_parameter(outcome->result, arguments, count);
    bool is_promising = (is_vague && (is_small || (has_selector && length <= LARGE_CODE))) ||
                        (is_inlinable && is_small && outcome->has_abstract) ||
                        (is_inlinable && is_small && may_fold && !(code->flags & CODE_HAS_LOOP)) ||
                        (is_inlinable && has_selector && length <= TINY_CODE);
    if (!is_promising)
        return plain;
    const lattice_t *parameters =
        infer_pack(plain->specialization->def, kept, count, &call->job->scratch);
    summary_t *variant = infer_variant(call->job, plain, parameters);
    if (!variant || variant->state == SUMMARY_ACTIVE)
        return plain;
    return lattice_isa(variant->outcome.result, outcome->result->type) ? variant : plain;
}

static bool can_be_inlined(const call_t *call, const summary_t *summary)
{
    if (!summary->template || summary->state == SUMMARY_ACTIVE || summary->needs_statics ||
        summary->template->code->flags & (CODE_HAS_TRY | CODE_WATCHED) ||
        call->flags & IR_NEVER_INLINE)
        return false;
    return !(summary->template->code->flags & CODE_NOINLINE) || call->flags & IR_FORCE_INLINE;
}

static bool is_worth_inlining(const summary_t *summary)
{
    const outcome_t *outcome = &summary->outcome;
    if (outcome->result == lattice_bottom)
        return false;
    if (summary->template->code->flags & (CODE_INLINE | CODE_PROPAGATE_INBOUNDS))
        return outcome->cost <= ASKED_INLINE_COST;
    if (outcome->cost <= INLINE_COST || outcome->cost > TUPLE_INLINE_COST)
        return outcome->cost <= INLINE_COST;
    jl_value_t *proper = lattice_exclude(outcome->result, VALUE(jl_nothing_type))->type;
    return type_is_named(proper, jl_tuple_typename) && !type_is_concrete(outcome->result->type);
}

static bool should_inline(const call_t *call, const summary_t *summary)
{
    if (!can_be_inlined(call, summary) || options.no_inlining)
        return false;
    // The call that closes a cycle stays a call, so its head may be inlined from outside.
    if (summary->is_recursive &&
        (summary->state != SUMMARY_DONE || !(summary->template->code->flags & CODE_INLINE)))
        return false;
    return call->flags & IR_FORCE_INLINE ? summary->outcome.cost <= ASKED_INLINE_COST
                                         : is_worth_inlining(summary);
}

// The callee as its profile has it, if that is good enough to inline; else NULL.
static summary_t *speculate_on(const call_t *call, const summary_t *summary)
{
    if (!call->site || !summary->outcome.has_dynamic || !can_be_inlined(call, summary) ||
        summary->is_recursive || call->frame->depth > SPECULATION_DEPTH ||
        bytecode_length(summary->template->code) > LARGE_CODE ||
        !job_profile(call->job, summary->specialization))
        return NULL;
    for (const frame_t *frame = call->frame; frame; frame = frame->caller) {
        if (frame->summary->specialization == summary->specialization)
            return NULL;
    }
    summary_t *twin = infer_speculating(call->job, summary, call->frame->summary->instance);
    bool is_cheap = twin->outcome.cost <= SPECULATED_INLINE_COST || should_inline(call, twin);
    return is_cheap && twin->outcome.result != lattice_bottom ? twin : NULL;
}

// The specialization that dispatch would run for every one of these calls, or NULL.
static specialization_t *target_of(specialization_t *specialization, const lattice_t *arguments,
                                   uint32_t count)
{
    method_t *method = specialization->def;
    if (!type_has_flags(specialization->signature, TYPE_IS_DISPATCH_TUPLE)) {
        if (method->generator || is_unionall(method->sig) ||
            !is_datatype(specialization->signature))
            return NULL;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t r = i < (uint32_t)method->nargs ? i : (uint32_t)method->nargs - 1;
            if (!lattice_is_leaf(arguments[i]) &&
                !(method->code->nospecialize >> (r < 63 ? r : 63) & 1))
                return NULL;
        }
    }
    jl_value_t *signature = method_compilation_signature(method, specialization->signature);
    return signature == specialization->signature
               ? specialization
               : method_specialize(method, signature, specialization->static_values);
}

static void infer_case(const call_t *call, call_case_t *one, specialization_t *specialization,
                       uint32_t count)
{
    const bytecode_t *code = specialization->def->code;
    // Long code that asks not to be specialized is inferred once, not once for each caller.
    if (code->nospecialize && bytecode_length(code) > SMALL_CODE && !(code->flags & CODE_FOLDABLE))
        one->target = target_of(specialization, one->arguments, count);
    summary_t *plain = infer_specialization(call->job, one->target ? one->target : specialization);
    one->is_watched = plain && plain->specialization == specialization;
    one->outcome = plain ? plain->outcome : unknown_outcome();
    if (plain && !one->outcome.result->constant && one->outcome.result != lattice_bottom &&
        has_effects(one->outcome.effects, EFFECT_FOLDABLE) && all_constant(one->arguments, count)) {
        lattice_t folded = fold_by_running(call->job, specialization, one->arguments, count);
        if (folded)
            one->outcome = (outcome_t){folded, EFFECT_TOTAL};
    }
    bool is_gone = is_folded(&one->outcome);
    if (plain && !is_gone) {
        one->summary = one->target ? plain : choose_variant(call, plain, one->arguments, count);
        summary_t *twin = speculate_on(call, one->summary);
        one->summary = twin ? twin : one->summary;
        one->outcome = one->summary->outcome;
        one->outcome.effects |= twin ? 0 : plain->outcome.effects;
        is_gone = is_folded(&one->outcome);
        if (twin || should_inline(call, one->summary))
            one->action = CASE_INLINE;
    }
    if (is_gone) {
        one->action = CASE_INLINE;
        one->outcome = (outcome_t){one->outcome.result, EFFECT_TOTAL};
        one->summary = NULL;
    } else if (one->action != CASE_INLINE) {
        // Code that was cut short may have types too large to compile for.
        one->target = plain ? target_of(specialization, one->arguments, count) : NULL;
        one->action = one->target ? CASE_INVOKE : CASE_SKIP;
        one->outcome.cost = one->target ? INVOKE_COST : 0;
        one->outcome.has_abstract = false;
    }
}

// What the arguments are in a call that lands within `signature`; NULL if none can.
static const lattice_t *restrict_arguments(const call_t *call, const lattice_t *arguments,
                                           uint32_t count, jl_value_t *signature)
{
    jl_value_t *tuple = type_unwrap(signature);
    if (!type_is_named(tuple, jl_tuple_typename) || type_parameter_count(tuple) != count)
        return arguments;
    lattice_t *restricted = ARENA_ARRAY(call->arena, lattice_t, count);
    for (uint32_t i = 0; i < count; i++) {
        jl_value_t *element = type_parameter(tuple, i);
        restricted[i] =
            is_type(element)
                ? lattice_meet(arguments[i], lattice_of_type(type_rewrap(element, signature)))
                : arguments[i];
        if (restricted[i] == lattice_bottom)
            return NULL;
    }
    return restricted;
}

// Whether testing each argument against its type tells exactly if the method accepts a call.
static bool is_testable(const struct lookup_match *match, uint32_t count)
{
    jl_value_t *signature = match->specialization->signature;
    return match->covers ||
           (match->is_exact && is_datatype(signature) && type_parameter_count(signature) == count &&
            !is_vararg(type_parameter(signature, count - 1)));
}

// Whether dispatch picks this method for the one concrete signature that it has here.
static bool is_chosen(const call_t *call, const specialization_t *specialization)
{
    if (!type_has_flags(specialization->signature, TYPE_IS_DISPATCH_TUPLE))
        return false;
    const lookup_t *own = infer_lookup(call->job, specialization->signature);
    return own->count > 0 && !own->is_ambiguous &&
           own->matches[0].specialization->def == specialization->def;
}

static call_case_t *add_case(const call_t *call, const lattice_t *arguments)
{
    plan_t *plan = call->plan;
    ARENA_PUSH(call->arena, plan->cases, plan->case_count, (call_case_t){.arguments = arguments});
    return &plan->cases[plan->case_count - 1];
}

// Whether the called value has few enough types to look its methods up.
static bool is_known_callee(jl_value_t *type)
{
    jl_value_t *body = type_unwrap(type);
    if (!is_datatype(body) || type_has_flags(body, TYPE_IS_KIND))
        return false;
    if (type_is_named(body, jl_type_typename))
        return !is_typevar(type_parameter(body, 0));
    const jl_typename_t *name = ((jl_datatype_t *)body)->name;
    return !name->is_abstract && !name->builtin;
}

static jl_value_t *signature_of(const lattice_t *arguments, uint32_t count)
{
    jl_value_t *types[count];
    for (uint32_t i = 0; i < count; i++)
        types[i] = arguments[i]->type;
    return type_tuple(types, count);
}

// Adds the cases for one signature. Returns false if too many methods match.
static bool add_matches(call_t *call, const lattice_t *arguments, bool *is_covered)
{
    uint32_t count = call->plan->argument_count;
    if (!is_known_callee(arguments[0]->type))
        return false;
    jl_value_t *signature = signature_of(arguments, count);
    const lookup_t *lookup = infer_lookup(call->job, signature);
    if (!lookup->is_known)
        return false;
    bool needs_edge = !type_has_flags(signature, TYPE_IS_DISPATCH_TUPLE) || lookup->count != 1 ||
                      lookup->is_ambiguous;
    bool covers = false;
    for (uint32_t i = 0; i < lookup->count; i++) {
        const struct lookup_match *match = &lookup->matches[i];
        specialization_t *specialization = match->specialization;
        covers |= match->covers;
        const lattice_t *restricted =
            match->covers ? arguments
                          : restrict_arguments(call, arguments, count, specialization->signature);
        if (!restricted)
            continue;
        bool is_sure = (!call->is_blocked && !lookup->is_ambiguous && is_testable(match, count)) ||
                       is_chosen(call, specialization);
        call_t attempt = *call;
        attempt.site = is_sure ? call->site : NULL;
        call_case_t *one = add_case(call, restricted);
        infer_case(&attempt, one, specialization, count);
        needs_edge |= !one->is_watched;
        one->action = is_sure ? one->action : CASE_SKIP;
        call->is_blocked |= one->action == CASE_SKIP;
    }
    *is_covered &= covers && !lookup->is_ambiguous;
    if (call->frame)
        infer_assume_lookup(call->frame, lookup, needs_edge);
    return true;
}

// When the cases differ in one argument and each gives true or false, the result tells its type.
static lattice_t condition_of_cases(const plan_t *plan)
{
    int subject = -1;
    lattice_t sides[2] = {lattice_bottom, lattice_bottom};
    for (uint32_t i = 0; i < plan->argument_count; i++) {
        if (is_union(plan->arguments[i]->type)) {
            if (subject >= 0)
                return lattice_bool;
            subject = (int)i;
        }
    }
    for (uint32_t i = 0; subject >= 0 && i < plan->case_count; i++) {
        lattice_t result = plan->cases[i].outcome.result;
        lattice_t argument = plan->cases[i].arguments[subject];
        if (result != lattice_false)
            sides[0] = lattice_join(sides[0], argument);
        if (result != lattice_true)
            sides[1] = lattice_join(sides[1], argument);
    }
    return subject < 0 ? lattice_bool : lattice_condition((uint32_t)subject, sides[0], sides[1]);
}

static void sum_cases(plan_t *plan, bool is_covered)
{
    outcome_t *sum = &plan->outcome;
    *sum = (outcome_t){lattice_bottom, is_covered ? EFFECT_TOTAL : EFFECT_FOLDABLE};
    plan->kind = PLAN_CASES;
    plan->is_exhaustive = is_covered;
    for (uint32_t i = 0; i < plan->case_count; i++) {
        const call_case_t *one = &plan->cases[i];
        sum->result = lattice_join(sum->result, one->outcome.result);
        sum->effects &= one->outcome.effects;
        sum->has_abstract |= one->outcome.has_abstract;
        sum->has_dynamic |= one->outcome.has_dynamic;
        sum->cost += one->outcome.cost + (i ? 2 : 0);
        plan->is_exhaustive &= one->action != CASE_SKIP;
    }
    if (plan->case_count > 1 && sum->result == lattice_bool)
        sum->result = condition_of_cases(plan);
    if (!plan->is_exhaustive) {
        sum->cost += DYNAMIC_COST;
        sum->has_dynamic |= sum->result != lattice_bottom;
    }
}

static void infer_dispatch(call_t *call)
{
    plan_t *plan = call->plan;
    uint32_t count = plan->argument_count, ways[count];
    size_t total = 1;
    for (uint32_t i = 0; i < count && total <= SPLIT_LIMIT; i++)
        total *= ways[i] = (uint32_t)type_union_count(plan->arguments[i]->type);
    total = total <= SPLIT_LIMIT ? total : 1;

    bool is_covered = true;
    for (size_t choice = 0; choice < total; choice++) {
        const lattice_t *arguments = plan->arguments;
        if (total > 1) {
            lattice_t *split = arena_copy(call->arena, arguments, count * sizeof *arguments);
            for (size_t i = 0, rest = choice; i < count; rest /= ways[i++]) {
                if (ways[i] > 1)
                    split[i] = lattice_of_type(type_union_member(split[i]->type, rest % ways[i]));
            }
            arguments = split;
        }
        if (!add_matches(call, arguments, &is_covered))
            return;
    }
    sum_cases(plan, is_covered);
}

// What the arguments were in a call that the interpreter cached; NULL if they cannot be that here.
static const lattice_t *cached_arguments(const call_t *call, const dispatch_entry_t *entry)
{
    const plan_t *plan = call->plan;
    if (!entry || entry->count != plan->argument_count)
        return NULL;
    lattice_t *arguments = ARENA_ARRAY(call->arena, lattice_t, entry->count);
    for (uint32_t i = 0; i < entry->count; i++) {
        uintptr_t key = entry->keys[i];
        if (key & KEY_IS_OPEN_TYPE)
            return NULL;
        lattice_t seen = key & KEY_IS_TYPE ? lattice_constant((void *)(key - KEY_IS_TYPE))
                                           : lattice_of_type((void *)key);
        arguments[i] = lattice_meet(plan->arguments[i], seen);
        if (!lattice_is_leaf(arguments[i]))
            return NULL;
    }
    return arguments;
}

// Turns a dynamic call into a switch over the signatures that it has seen, with dispatch as the
// default. Unlike a guard, this never has to be taken back.
static void add_cached_cases(call_t *call)
{
    plan_t *plan = call->plan;
    enum { WAYS = COUNT_OF(call->site->cache.entries) };
    const lattice_t *seen[WAYS];
    uint32_t ways = 0, count = plan->argument_count, combinations = 1;
    for (uint32_t i = 0; i < WAYS; i++)
        ways += (seen[ways] = cached_arguments(call, call->site->cache.entries[i])) != NULL;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t distinct = 0;
        for (uint32_t way = 0; way < ways; way++) {
            uint32_t earliest = 0;
            while (seen[earliest][i] != seen[way][i])
                earliest++;
            distinct += earliest == way;
        }
        combinations *= combinations <= WAYS ? distinct : 1;
    }
    // A full cache whose types combine in other ways too is likely a small sample of many.
    if (ways == 0 || (ways == WAYS && combinations > WAYS))
        return;

    // A result that rests on the guards in a case would not hold without that case.
    for (uint32_t i = 0; i < plan->case_count; i++) {
        if (plan->cases[i].summary && plan->cases[i].summary->profile)
            return;
    }

    outcome_t general = plan->outcome;
    plan->cases = NULL;
    plan->case_count = 0;
    // A guard in a case would not make the call's result any narrower.
    call_t attempt = {call->job, call->frame, call->arena, plan, call->flags};
    for (uint32_t way = 0; way < ways; way++) {
        bool is_covered = true;
        add_matches(&attempt, seen[way], &is_covered);
    }
    sum_cases(plan, false);
    general.cost = plan->outcome.cost;
    plan->outcome = general;
}

// Replaces the iterables of `_apply_iterate(iterate, f, iterables...)` by their items.
static bool flatten_splat(const call_t *call)
{
    plan_t *plan = call->plan;
    uint32_t iterables = plan->argument_count - 3, count = 1;
    uint32_t *lengths = ARENA_ARRAY(call->arena, uint32_t, iterables);
    lattice_t flat[SPLAT_LIMIT + 1] = {plan->arguments[2]};
    for (uint32_t i = 0; i < iterables; i++) {
        lattice_t iterable = plan->arguments[3 + i];
        jl_value_t *constant = iterable->constant;
        bool is_vector = constant && is_svec(constant);
        int length = is_vector ? (int)((jl_svec_t *)constant)->length : infer_field_count(iterable);
        if (length < 0 || count + (uint32_t)length > SPLAT_LIMIT ||
            !(is_vector || type_is_named(iterable->type, jl_tuple_typename) ||
              type_is_named(iterable->type, jl_namedtuple_typename)))
            return false;
        lengths[i] = (uint32_t)length;
        for (uint32_t k = 0; k < lengths[i]; k++) {
            bool is_defined;
            flat[count++] = is_vector ? lattice_constant(((jl_svec_t *)constant)->items[k])
                                      : infer_field(iterable, k, &is_defined);
        }
    }
    *(plan->splat_lengths ? &plan->inner_splat_lengths : &plan->splat_lengths) = lengths;
    plan->arguments = arena_copy(call->arena, flat, count * sizeof *flat);
    plan->argument_count = count;
    return true;
}

static bool infer_invoke(call_t *call)
{
    plan_t *plan = call->plan;
    jl_value_t *wanted = plan->arguments[2]->constant;
    uint32_t count = plan->argument_count - 2;
    if (!wanted || !type_is_named(type_unwrap(wanted), jl_tuple_typename) ||
        !lattice_is_leaf(plan->arguments[1]))
        return false;
    lattice_t *arguments = arena_copy(call->arena, plan->arguments + 2, count * sizeof *arguments);
    arguments[0] = plan->arguments[1];

    size_t length = type_parameter_count(type_unwrap(wanted)) + 1;
    jl_value_t *declared[length];
    declared[0] = arguments[0]->type;
    for (size_t i = 1; i < length; i++)
        declared[i] = type_parameter(type_unwrap(wanted), i - 1);
    jl_value_t *query = lattice_of_type(type_rewrap(type_tuple(declared, length), wanted))->type;
    jl_value_t *signature = signature_of(arguments, count);
    method_t *method = dispatch_which(query, call->job->world);
    if (!method || !type_has_flags(signature, TYPE_IS_DISPATCH_TUPLE) ||
        !jl_subtype(signature, query))
        return false;

    size_t static_count = 0;
    for (jl_value_t *type = method->sig; is_unionall(type); type = ((unionall_t *)type)->body)
        static_count++;
    jl_svec_t *statics = svec_allocate(static_count);
    type_subtype_matching(signature, method->sig, statics->items, static_count);
    method_matches_t all = {0};
    dispatch_find_matches(query, call->job->world, SIZE_MAX, &call->job->scratch, &all);
    lookup_t *assumed = ARENA_NEW(&call->job->scratch, lookup_t);
    *assumed = (lookup_t){query, all.min_world, all.max_world};
    infer_assume_lookup(call->frame, assumed, true);

    specialization_t *specialization = method_specialize(method, signature, statics);
    call_case_t *one = add_case(call, arguments);
    infer_case(call, one, specialization, count);
    // Dispatch must never stand in for this case.
    one->target = target_of(specialization, arguments, count);
    one->action = one->action == CASE_SKIP ? CASE_INVOKE : one->action;
    plan->is_invoke = true;
    plan->arguments = arguments;
    plan->argument_count = count;
    sum_cases(plan, true);
    return true;
}

static jl_value_t *return_type_of(call_t *call, jl_value_t *signature)
{
    jl_value_t *tuple = type_unwrap(signature);
    if (signature == jl_bottom_type)
        return signature;
    if (!type_is_named(tuple, jl_tuple_typename) || type_parameter_count(tuple) == 0)
        return VALUE(jl_any_type);
    uint32_t count = (uint32_t)type_parameter_count(tuple);
    lattice_t arguments[count];
    for (uint32_t i = 0; i < count; i++) {
        jl_value_t *element = type_parameter(tuple, i);
        while (is_typevar(element))
            element = ((typevar_t *)element)->ub;
        if (!is_type(element))
            return VALUE(jl_any_type);
        arguments[i] = lattice_of_type(type_rewrap(element, signature));
        if (arguments[i] == lattice_bottom)
            return jl_bottom_type;
    }
    call_t query = {call->job, call->frame, &call->job->scratch};
    return plan_call(query, arguments, count)->outcome.result->type;
}

static lattice_t infer_return_type_call(call_t *call, jl_value_t *signature)
{
    summary_t *caller = call->frame->summary;
    uint32_t before = caller->cycle_depth;
    caller->cycle_depth = UINT32_MAX;
    jl_value_t *type = return_type_of(call, signature);
    // Inside a cycle the answer is not final, and the program would be told another.
    bool is_final = caller->cycle_depth == UINT32_MAX;
    caller->cycle_depth = before < caller->cycle_depth ? before : caller->cycle_depth;
    return is_final ? lattice_constant(type) : NULL;
}

static lattice_t infer_applicable(const call_t *call, const lattice_t *arguments, uint32_t count)
{
    jl_value_t *signature = signature_of(arguments, count);
    if (!type_has_flags(signature, TYPE_IS_DISPATCH_TUPLE) || !is_known_callee(arguments[0]->type))
        return NULL;
    const lookup_t *lookup = infer_lookup(call->job, signature);
    if (!lookup->is_known || lookup->is_ambiguous)
        return NULL;
    infer_assume_lookup(call->frame, lookup, true);
    return lattice_of_bool(lookup->count > 0);
}

// The builtins whose result depends on the world. Returns false if this call is not decided.
static bool infer_in_world(call_t *call, builtin_id_t id, const lattice_t *arguments,
                           uint32_t count)
{
    plan_t *plan = call->plan;
    jl_value_t *first = count > 0 ? arguments[0]->constant : NULL;
    jl_value_t *second = count == 2 ? arguments[1]->constant : NULL;
    binding_t *binding = first && second && is_module(first) && is_symbol(second)
                             ? module_binding((jl_module_t *)first, (jl_sym_t *)second)
                             : NULL;
    lattice_t known = NULL;
    if (id == BUILTIN_invoke && count >= 2)
        return infer_invoke(call);
    if (binding && (id == BUILTIN_getglobal || id == BUILTIN_getfield)) {
        plan->kind = PLAN_GLOBAL;
        plan->binding = binding;
        plan->outcome = infer_global(call->frame, binding);
        return true;
    }
    if (binding && (id == BUILTIN_isdefinedglobal || id == BUILTIN_isdefined)) {
        if (infer_assume_binding(call->frame, binding).kind == BINDING_CONSTANT)
            known = lattice_true;
    } else if (binding && id == BUILTIN_get_binding_type) {
        resolution_t resolution = infer_assume_binding(call->frame, binding);
        if (resolution.kind == BINDING_VARIABLE)
            known = lattice_constant(resolution.restriction);
    } else if (id == BUILTIN_return_type && count == 1 && first && is_type(first)) {
        known = infer_return_type_call(call, first);
    } else if (id == BUILTIN_applicable && count > 0) {
        known = infer_applicable(call, arguments, count);
    }
    if (known)
        plan->outcome = (outcome_t){known, EFFECT_TOTAL};
    return known != NULL;
}

static builtin_id_t builtin_called(const plan_t *plan)
{
    jl_value_t *callee = plan->arguments[0]->constant;
    return callee ? builtin_id_of(callee) : BUILTIN_NONE;
}

static const plan_t *plan_call(call_t call, const lattice_t *arguments, uint32_t count)
{
    plan_t *plan = call.plan = ARENA_NEW(call.arena, plan_t);
    lattice_t *own = ARENA_ARRAY(call.arena, lattice_t, count);
    for (uint32_t i = 0; i < count; i++)
        own[i] = lattice_without_condition(arguments[i]);
    *plan = (plan_t){PLAN_DYNAMIC, unknown_outcome(), .arguments = own, .argument_count = count};
    for (int level = 0; level < 2; level++) {
        if (builtin_called(plan) != BUILTIN_apply_iterate || plan->argument_count < 3 ||
            !flatten_splat(&call))
            break;
    }

    builtin_id_t id = builtin_called(plan);
    if (!id) {
        if (!(call.flags & IR_BEFORE_THROW))
            infer_dispatch(&call);
        if (call.site && !plan->is_exhaustive && !plan->splat_lengths &&
            plan->outcome.result != lattice_bottom && !(call.flags & IR_BEFORE_THROW))
            add_cached_cases(&call);
        return plan;
    }
    count = plan->argument_count - 1;
    if (count < builtin_info[id].fewest || count > builtin_info[id].most) {
        plan->outcome.result = lattice_bottom;
        return plan;
    }
    if (call.frame && infer_in_world(&call, id, plan->arguments + 1, count))
        return plan;
    plan->kind = PLAN_BUILTIN;
    plan->builtin = id;
    plan->outcome = infer_builtin(id, plan->arguments + 1, count);
    lattice_t result = plan->outcome.result;
    if (result->kind == LATTICE_CONDITION)
        plan->outcome.result =
            lattice_condition(result->subject + 1, result->parts[0], result->parts[1]);
    return plan;
}

const plan_t *infer_call(frame_t *frame, const lattice_t *arguments, uint32_t count, unsigned flags,
                         const value_site_t *site)
{
    return plan_call((call_t){frame->job, frame, frame->arena, NULL, flags, site}, arguments,
                     count);
}

jl_value_t *infer_return_type(job_t *job, jl_value_t *signature)
{
    return return_type_of(&(call_t){job}, signature);
}
