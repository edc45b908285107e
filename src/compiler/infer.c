// Abstract interpretation of one template.
//
// Blocks are visited in order, and again while a loop header's phi or a slot has grown. A call
// is looked at again only when its arguments have changed. Narrowing is a list of facts about
// values that flows along the edges: since an SSA value never changes, a fact that holds on the
// way into a loop holds all through it.
#include "compiler/infer.h"
#include "support/options.h"

enum { LOOP_COST = 25, GUARD_COST = 4, HELPER_COST = 20, GUARDED_TYPE_LIMIT = 2 };

typedef struct fact {
    uint32_t id, length;
    lattice_t known;
    const struct fact *older;
} fact_t;

typedef struct {
    frame_t *frame;
    summary_t *summary;
    arena_t *scratch;
    const fact_t **entry_facts; // By block id.
    bool *is_looped_to;         // By block id.
    bool *has_facts;            // By value id.
    uint8_t *growth, *slot_growth;

    const fact_t *facts;
    outcome_t outcome;
    uint32_t block_cost;
    bool again;
} interpreter_t;

static const fact_t *find_fact(const fact_t *facts, uint32_t id, const fact_t *end)
{
    while (facts != end && facts->id != id)
        facts = facts->older;
    return facts == end ? NULL : facts;
}

static lattice_t known_by_id(const interpreter_t *state, uint32_t id, const fact_t *facts)
{
    const fact_t *fact = state->has_facts[id] ? find_fact(facts, id, NULL) : NULL;
    return fact ? fact->known : state->summary->types[id];
}

static lattice_t known_of(const interpreter_t *state, const ir_value_t *value, const fact_t *facts)
{
    if (value->op == IR_CONSTANT)
        return value->analysis;
    lattice_t known = known_by_id(state, value->id, facts);
    return known ? known : lattice_bottom;
}

static const fact_t *push_fact(interpreter_t *state, const fact_t *facts, uint32_t id,
                               lattice_t known)
{
    fact_t *fact = ARENA_NEW(state->scratch, fact_t);
    *fact = (fact_t){id, facts ? facts->length + 1 : 1, known, facts};
    state->has_facts[id] = true;
    return fact;
}

// Adds that a value is also a `narrower`. Returns false if it cannot be.
static bool narrow(interpreter_t *state, const fact_t **facts, uint32_t id, lattice_t narrower)
{
    lattice_t old = known_by_id(state, id, *facts);
    lattice_t both = old ? lattice_meet(old, narrower) : NULL;
    if (both != old)
        *facts = push_fact(state, *facts, id, both);
    return both != lattice_bottom;
}

static const fact_t *merge_facts(interpreter_t *state, const fact_t *a, const fact_t *b)
{
    const fact_t *shared = a, *other = b;
    while (shared != other) {
        if (shared && (!other || shared->length >= other->length))
            shared = shared->older;
        else
            other = other->older;
    }
    const fact_t *merged = shared;
    for (const fact_t *fact = a; fact != shared; fact = fact->older) {
        const fact_t *twin = find_fact(b, fact->id, shared);
        if (twin && !find_fact(merged, fact->id, shared))
            merged = push_fact(state, merged, fact->id, lattice_join(fact->known, twin->known));
    }
    return merged;
}

static lattice_t *operands_of(const summary_t *summary, const ir_value_t *value)
{
    return summary->operands + summary->template->operand_starts[value->id];
}

static void follow_edge(interpreter_t *state, const ir_block_t *from, uint32_t i,
                        const fact_t *facts)
{
    summary_t *summary = state->summary;
    const ir_block_t *to = from->successors[i];
    bool is_backward = to->id <= from->id, is_first = !summary->exits[to->id];
    summary->exits[from->id] |= (uint8_t)(1 << i);
    uint32_t edge = to->first->op == IR_PHI ? ir_predecessor_index(to, from) : 0;
    IR_FOR_EACH_PHI(to, phi)
    {
        lattice_t incoming = operands_of(summary, phi)[edge] =
            known_of(state, phi->operands[edge], facts);
        lattice_t *known = &summary->types[phi->id], old = *known ? *known : lattice_bottom;
        if (!(to->flags & IR_BLOCK_LOOP_HEADER)) {
            *known = is_first ? incoming : lattice_join(old, incoming);
            continue;
        }
        *known = lattice_widen(old, lattice_without_condition(incoming), &state->growth[phi->id]);
        state->again |= is_backward && *known != old;
    }
    if (is_backward) {
        state->again |= is_first;
        state->is_looped_to[to->id] = true;
        state->block_cost += LOOP_COST;
        state->outcome.effects &= ~EFFECT_TERMINATES;
        return;
    }
    summary->exits[to->id] = BLOCK_REACHED;
    const fact_t **entry = &state->entry_facts[to->id];
    *entry = is_first ? facts : merge_facts(state, *entry, facts);
}

static lattice_t absorb(interpreter_t *state, outcome_t outcome)
{
    state->outcome.effects &= outcome.effects;
    state->outcome.has_abstract |= outcome.has_abstract || !lattice_is_precise(outcome.result);
    state->outcome.has_dynamic |= outcome.has_dynamic;
    state->block_cost += outcome.cost;
    return outcome.result;
}

// Restates a callee's condition on its argument as one on a value of this function.
static lattice_t localize(const interpreter_t *state, const ir_value_t *call, const plan_t *plan,
                          lattice_t condition)
{
    if (plan->splat_lengths || plan->is_invoke)
        return lattice_bool;
    uint32_t position = condition->subject;
    lattice_t actual = operands_of(state->summary, call)[position];
    lattice_t sides[2];
    for (int i = 0; i < 2; i++) {
        lattice_t side = condition->parts[i];
        if (actual->kind != LATTICE_CONDITION)
            sides[i] = lattice_meet(actual, side);
        else if (side == lattice_true || side == lattice_false)
            sides[i] = actual->parts[side == lattice_false];
        else
            sides[i] = lattice_any;
    }
    if (actual->kind == LATTICE_CONDITION)
        return lattice_condition(actual->subject, sides[0], sides[1]);
    uint32_t id = call->operands[position]->id;
    // That a Bool is true when it is true matters only to a caller, who may know more of it.
    if (actual == lattice_bool && id >= state->summary->parameter_count)
        return lattice_bool;
    return lattice_condition(id, sides[0], sides[1]);
}

static lattice_t interpret_call(interpreter_t *state, const ir_value_t *call, bool has_changed)
{
    summary_t *summary = state->summary;
    const lattice_t *operands = operands_of(summary, call);
    if (has_changed || !summary->plans[call->id]) {
        bool has_checkpoint = call->next->op == IR_CHECKPOINT && call->next->operands[0] == call;
        const value_site_t *site =
            has_checkpoint && call->index >= 0 ? &summary->profile->values[call->index] : NULL;
        summary->plans[call->id] =
            infer_call(state->frame, operands, call->operand_count, call->flags, site);
    }
    const plan_t *plan = summary->plans[call->id];
    outcome_t outcome = plan->outcome;
    if (call->flags & IR_BEFORE_THROW) {
        state->outcome.effects &= outcome.effects;
        return lattice_without_condition(outcome.result);
    }
    lattice_t result = absorb(state, outcome);
    if (plan->builtin == BUILTIN_typeassert && !plan->splat_lengths && result != lattice_bottom)
        narrow(state, &state->facts, call->operands[1]->id, result);
    return result->kind == LATTICE_CONDITION ? localize(state, call, plan, result) : result;
}

// What the interpreter has seen at a site, or NULL if that is no guide.
static lattice_t observed_at(const value_site_t *site, lattice_t inferred)
{
    if (site->count == 0)
        return lattice_bottom;
    // More than two types tend to be followed by others; calls on them switch without a guard.
    if (site->observed[GUARDED_TYPE_LIMIT]) {
        const jl_datatype_t *first = site->observed[0];
        if (site->is_mixed || !first || first->flags & TYPE_IS_KIND)
            return NULL;
        // That they are all tuples, say, still decides most calls.
        lattice_t family = lattice_of_type(first->name->wrapper);
        bool tells_more = family != inferred && lattice_isa(family, inferred->type);
        return tells_more ? family : NULL;
    }
    lattice_t seen = lattice_bottom;
    for (int i = 0; i < GUARDED_TYPE_LIMIT; i++) {
        jl_datatype_t *type = site->observed[i];
        if (type && type->flags & TYPE_IS_KIND)
            return NULL;
        if (type)
            seen = lattice_join(seen, lattice_meet(lattice_of_type(type), inferred->widened));
    }
    return seen == lattice_bottom ? NULL : seen;
}

static lattice_t interpret_checkpoint(interpreter_t *state, const ir_value_t *value,
                                      lattice_t inferred)
{
    const checkpoint_t *checkpoint = value->analysis;
    if (!checkpoint->is_used || lattice_is_precise(inferred) || inferred->constant ||
        inferred->kind == LATTICE_PARTIAL || value->flags & IR_BEFORE_THROW)
        return inferred;
    // An imprecise tuple is usually taken apart at once, and its parts are the better guide.
    jl_value_t *proper = lattice_exclude(inferred, VALUE(jl_nothing_type))->type;
    if (type_is_named(proper, jl_tuple_typename) && infer_field_count(lattice_of_type(proper)) >= 0)
        return inferred;
    lattice_t seen = observed_at(&state->summary->profile->values[checkpoint->site], inferred);
    state->block_cost += seen ? GUARD_COST : 0;
    return seen ? seen : inferred;
}

static bool determines(jl_value_t *declared, typevar_t *variable, jl_value_t *actual)
{
    if (!is_datatype(type_unwrap(declared)) && declared != VALUE(variable))
        return false;
    if (declared != VALUE(variable) && !type_has_var(declared, variable))
        return false;
    if (is_type(actual) && !type_has_free_vars(actual) && lattice_is_leaf(lattice_of_type(actual)))
        return true;
    // An invariant parameter is fixed by an abstract type too, unless that varies itself.
    return is_datatype(declared) && !type_is_named(declared, jl_tuple_typename) &&
           is_datatype(actual) && !type_has_flags(actual, TYPE_IS_KIND) &&
           !type_has_free_vars(actual) && actual != VALUE(jl_any_type);
}

jl_value_t *infer_static_value(const specialization_t *specialization, uint32_t index)
{
    jl_value_t *value = specialization->static_values->items[index];
    if (!value || is_typevar(value))
        return NULL;
    if (type_has_flags(specialization->signature, TYPE_IS_DISPATCH_TUPLE))
        return value;
    jl_value_t *declared = specialization->def->sig,
               *actual = type_unwrap(specialization->signature);
    if (!is_datatype(actual) || (is_type(value) && type_has_free_vars(value)))
        return NULL;
    for (uint32_t i = 0; i < index; i++)
        declared = ((unionall_t *)declared)->body;
    typevar_t *variable = ((unionall_t *)declared)->var;
    declared = type_unwrap(declared);
    size_t last = type_parameter_count(declared) - 1;
    for (size_t i = 0; i < type_parameter_count(actual); i++) {
        jl_value_t *parameter = type_parameter(declared, i < last ? i : last);
        if (is_vararg(parameter)) {
            if (((vararg_t *)parameter)->N == VALUE(variable))
                return is_vararg(type_parameter(actual, type_parameter_count(actual) - 1)) ? NULL
                                                                                           : value;
            parameter = ((vararg_t *)parameter)->T;
        }
        if (parameter && determines(parameter, variable, type_parameter(actual, i)))
            return value;
    }
    return NULL;
}

static lattice_t interpret_static(interpreter_t *state, const ir_value_t *value)
{
    const specialization_t *specialization = state->summary->specialization;
    jl_value_t *known = infer_static_value(specialization, (uint32_t)value->index);
    bool is_test = value->op == IR_STATIC_DEFINED;
    if (known)
        return is_test ? lattice_true : lattice_constant(known);
    if (type_has_flags(specialization->signature, TYPE_IS_DISPATCH_TUPLE))
        return is_test ? lattice_false
                       : absorb(state, (outcome_t){lattice_bottom, EFFECT_FOLDABLE});
    state->summary->needs_statics = true;
    return absorb(state, (outcome_t){is_test ? lattice_bool : lattice_any, EFFECT_FOLDABLE});
}

static lattice_t interpret_set_global(interpreter_t *state, binding_t *binding, lattice_t value)
{
    resolution_t resolution = infer_assume_binding(state->frame, binding);
    bool is_plain = resolution.kind == BINDING_VARIABLE && resolution.owner == binding &&
                    lattice_isa(value, resolution.restriction);
    return absorb(state, (outcome_t){lattice_nothing, .cost = is_plain ? 4 : HELPER_COST});
}

static lattice_t interpret_instruction(interpreter_t *state, const ir_value_t *value,
                                       const lattice_t *operands, bool has_changed)
{
    summary_t *summary = state->summary;
    switch ((ir_op_t)value->op) {
    case IR_CALL: return interpret_call(state, value, has_changed);
    case IR_CHECKPOINT: return interpret_checkpoint(state, value, operands[0]);
    case IR_GET_GLOBAL:
        return absorb(state, infer_global(state->frame, (binding_t *)value->object));
    case IR_SET_GLOBAL: return interpret_set_global(state, (binding_t *)value->object, operands[0]);
    case IR_STATIC:
    case IR_STATIC_DEFINED: return interpret_static(state, value);
    case IR_BOUNDSCHECK:
        return options.check_bounds == BOUNDS_AUTO
                   ? lattice_bool
                   : lattice_of_bool(options.check_bounds == BOUNDS_ALWAYS);
    case IR_CHECK_DEFINED:
        if (operands[0] != lattice_true)
            state->outcome.effects &= ~EFFECT_NO_THROW;
        return operands[0] == lattice_false ? lattice_bottom : lattice_nothing;
    case IR_LOAD_SLOT: return summary->slots[value->index];
    case IR_STORE_SLOT: {
        lattice_t *slot = &summary->slots[value->index], old = *slot;
        *slot = lattice_widen(old, lattice_without_condition(operands[0]),
                              &state->slot_growth[value->index]);
        state->again |= *slot != old;
        return lattice_nothing;
    }
    default: return lattice_nothing;
    }
}

static void interpret_branch(interpreter_t *state, const ir_block_t *block, lattice_t condition)
{
    if (!lattice_isa(condition, VALUE(jl_bool_type))) {
        state->outcome.effects &= ~EFFECT_NO_THROW;
        state->outcome.has_dynamic = true;
        condition = lattice_meet(condition, lattice_bool);
    }
    state->block_cost += !condition->constant;
    for (uint32_t i = 0; i < block->successor_count && condition != lattice_bottom; i++) {
        const fact_t *facts = state->facts;
        bool is_possible = block->successor_count == 1 || condition != lattice_of_bool(i == 1);
        if (condition->kind == LATTICE_CONDITION && block->successor_count == 2)
            is_possible = narrow(state, &facts, condition->subject, condition->parts[i]);
        if (is_possible)
            follow_edge(state, block, i, facts);
    }
}

static void interpret_terminator(interpreter_t *state, const ir_value_t *last,
                                 const lattice_t *operands)
{
    if (last->op == IR_RETURN) {
        const specialization_t *specialization = state->summary->specialization;
        lattice_t result = operands[0];
        if (result->kind == LATTICE_CONDITION &&
            result->subject >= (uint32_t)specialization->def->nargs - specialization->def->isva)
            result = lattice_bool;
        state->outcome.result = lattice_join(state->outcome.result, result);
    } else if (last->operand_count) {
        interpret_branch(state, last->block, operands[0]);
    } else {
        for (uint32_t i = 0; i < last->block->successor_count; i++)
            follow_edge(state, last->block, i, state->facts);
    }
}

// Returns false if the block never reaches its end.
static bool interpret_block(interpreter_t *state, const ir_block_t *block)
{
    summary_t *summary = state->summary;
    for (const ir_value_t *value = block->first; value; value = value->next) {
        if (value->op == IR_PHI)
            continue;
        lattice_t *operands = operands_of(summary, value);
        bool has_changed = false, is_possible = true;
        for (uint32_t i = 0; i < (value->op == IR_CHECKPOINT ? 1 : value->operand_count); i++) {
            lattice_t known = known_of(state, value->operands[i], state->facts);
            has_changed |= known != operands[i];
            is_possible &= known != lattice_bottom;
            operands[i] = known;
        }
        if (!is_possible && value->op != IR_STORE_SLOT && value->op != IR_STORE_REGISTER) {
            summary->plans[value->id] = NULL;
            summary->types[value->id] = NULL;
            return false;
        }
        if (value == block->last) {
            summary->types[value->id] = lattice_nothing;
            interpret_terminator(state, value, operands);
            break;
        }
        summary->types[value->id] = interpret_instruction(state, value, operands, has_changed);
        if (summary->types[value->id] == lattice_bottom && value->op != IR_LOAD_SLOT)
            return false;
    }
    return true;
}

bool infer_is_irregular(const ir_block_t *block)
{
    for (uint32_t i = 0; block->flags & IR_BLOCK_LOOP_HEADER && i < block->predecessor_count; i++) {
        const ir_block_t *from = block->predecessors[i];
        if (from->id >= block->id && !ir_dominates(block, from))
            return true;
    }
    return false;
}

static void interpret_all(interpreter_t *state)
{
    summary_t *summary = state->summary;
    const ir_function_t *function = summary->template->function;
    state->outcome = (outcome_t){lattice_bottom, EFFECT_TOTAL};
    state->again = false;
    memset(summary->exits, 0, function->block_count);
    summary->exits[0] = BLOCK_REACHED;
    IR_FOR_EACH_BLOCK (function, block) {
        state->facts = state->entry_facts[block->id];
        if (infer_is_irregular(block)) {
            state->facts = NULL;
            if (state->is_looped_to[block->id])
                summary->exits[block->id] = BLOCK_REACHED;
        }
        state->block_cost = 0;
        // What leads only to a throw is not inlined, and stays out of the way.
        if (summary->exits[block->id])
            state->outcome.cost += interpret_block(state, block) ? state->block_cost : 1;
    }
}

outcome_t infer_frame(frame_t *frame)
{
    summary_t *summary = frame->summary;
    if (!summary->template)
        return (outcome_t){lattice_any};
    const ir_function_t *function = summary->template->function;
    if (!summary->types) {
        summary->types = ARENA_ARRAY(frame->arena, lattice_t, function->value_count);
        summary->operands = ARENA_ARRAY(frame->arena, lattice_t, summary->template->operand_total);
        summary->plans = ARENA_ARRAY(frame->arena, const plan_t *, function->value_count);
        summary->slots = ARENA_ARRAY(frame->arena, lattice_t, function->slot_count);
        summary->exits = ARENA_ARRAY(frame->arena, uint8_t, function->block_count);
    } else {
        memset(summary->types, 0, function->value_count * sizeof(lattice_t));
        memset(summary->plans, 0, function->value_count * sizeof(plan_t *));
    }
    memcpy(summary->types, summary->parameters, function->argument_count * sizeof(lattice_t));
    for (uint32_t i = 0; i < function->slot_count; i++)
        summary->slots[i] = lattice_bottom;

    arena_t *scratch = &frame->job->scratch;
    interpreter_t state = {frame,
                           summary,
                           scratch,
                           ARENA_ARRAY(scratch, const fact_t *, function->block_count),
                           ARENA_ARRAY(scratch, bool, function->block_count),
                           ARENA_ARRAY(scratch, bool, function->value_count),
                           ARENA_ARRAY(scratch, uint8_t, function->value_count),
                           ARENA_ARRAY(scratch, uint8_t, function->slot_count)};
    do
        interpret_all(&state);
    while (state.again);
    if (summary->template->code->flags & CODE_FOLDABLE)
        state.outcome.effects |= EFFECT_FOLDABLE;
    if (summary->template->code->flags & CODE_WATCHED) { // The user may change its variables.
        state.outcome.effects = 0;
        state.outcome.result = lattice_without_condition(state.outcome.result)->widened;
    }
    return state.outcome;
}
