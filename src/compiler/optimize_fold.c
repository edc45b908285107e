// Simplifying one instruction from what its operands are.
//
// Builtins go through inference's own rules again, since inlining and the other passes bring
// them better operands than inference saw. Those whose shape is known become IR_NEW, IR_GET_FIELD,
// IR_SET_FIELD or IR_ISA.
#include "compiler/infer.h"
#include "compiler/optimize.h"

lattice_t optimize_known(const ir_value_t *value)
{
    return value->op == IR_CONSTANT ? value->analysis : lattice_of_type(value->type);
}

ir_value_t *optimize_constant(ir_function_t *function, lattice_t constant)
{
    ir_value_t *value = ir_constant(function, constant->constant);
    value->analysis = constant;
    return value;
}

unsigned optimize_effect_flags(unsigned effects)
{
    return (effects & EFFECT_NO_THROW ? IR_NO_THROW : 0) |
           (has_effects(effects, EFFECT_PURE) ? IR_PURE : 0) |
           (has_effects(effects, EFFECT_READ_ONLY) ? IR_EFFECT_FREE : 0);
}

static bool is_builtin(const ir_value_t *value, builtin_id_t id)
{
    return value->op == IR_BUILTIN && value->index == (int32_t)id;
}

bool optimize_is_removable(const ir_value_t *value)
{
    if (value->op <= IR_NEW || value->op == IR_LOAD_SLOT)
        return true;
    return value->flags & IR_NO_THROW && value->flags & IR_EFFECT_FREE &&
           value->type != jl_bottom_type && !is_builtin(value, BUILTIN_keepalive);
}

int optimize_decide_isa(const ir_value_t *x, jl_value_t *type)
{
    if (x->type == type)
        return 1;
    lattice_t known = optimize_known(x);
    if (lattice_isa(known, type))
        return 1;
    return lattice_meet(known, lattice_of_type(type)) == lattice_bottom ? 0 : -1;
}

bool optimize_is_aggregate(const ir_value_t *value)
{
    return is_builtin(value, BUILTIN_tuple) ||
           (value->op == IR_NEW && !((jl_datatype_t *)value->type)->name->is_mutable);
}

int optimize_field_read(ir_value_t *value)
{
    if (value->op == IR_GET_FIELD)
        return value->index;
    if (!is_builtin(value, BUILTIN_getfield) || !(value->flags & IR_NO_THROW))
        return -1;
    jl_value_t *field = ir_constant_of(ir_operand(value, 1));
    return field && is_int(field) ? (int)unbox_int64(field) - 1 : -1;
}

// `replacement`, made as narrow as the value that it stands for.
static ir_value_t *in_place_of(ir_function_t *function, ir_value_t *value, ir_value_t *replacement)
{
    if (optimize_decide_isa(replacement, value->type) == 1)
        return replacement;
    ir_value_t *pi =
        ir_insert_before(value, ir_unary_new(function, IR_PI, value->type, replacement));
    ir_value_t *simpler = optimize_fold(function, pi);
    if (simpler)
        ir_remove(pi);
    return simpler ? simpler : pi;
}

static ir_value_t *fold_pi(ir_function_t *function, ir_value_t *pi)
{
    ir_value_t *x = pi->operands[0];
    if (x->op == IR_UNDEF || x->type == pi->type)
        return x;
    lattice_t known = optimize_known(x), both = lattice_meet(known, lattice_of_type(pi->type));
    if (both == known)
        return x;
    if (both == lattice_bottom)
        return ir_undef(function);
    if (both->constant)
        return optimize_constant(function, both);
    pi->type = both->type;
    pi->operands[0] = ir_skip_pis(x);
    return NULL;
}

static ir_value_t *fold_field_read(ir_function_t *function, ir_value_t *value)
{
    int i = optimize_field_read(value);
    ir_value_t *object = ir_skip_pis(value->operands[0]);
    if (i >= 0 && optimize_is_aggregate(object) && (uint32_t)i < object->operand_count)
        return in_place_of(function, value, ir_operand(object, (uint32_t)i));
    if (value->op != IR_GET_FIELD || object->op != IR_CONSTANT ||
        i >= infer_field_count(optimize_known(object)))
        return NULL;
    bool is_defined;
    lattice_t field = infer_field(optimize_known(object), (uint32_t)i, &is_defined);
    return field->constant && is_defined ? optimize_constant(function, field) : NULL;
}

static void become(ir_value_t *value, ir_op_t op, int32_t index, uint32_t skipped, uint32_t count)
{
    value->op = (uint8_t)op;
    value->index = index;
    value->operands += skipped;
    value->operand_count = count;
}

static ir_value_t *become_isa(ir_function_t *function, ir_value_t *value, uint32_t subject,
                              jl_value_t *type)
{
    become(value, IR_ISA, 0, subject, 1);
    value->object = type;
    return optimize_fold(function, value);
}

// The ordinary field that a getfield or setfield! names in an object of concrete type, or -1.
static int plain_field(ir_value_t *value)
{
    jl_datatype_t *type = (jl_datatype_t *)value->operands[0]->type;
    jl_value_t *field = ir_constant_of(value->operands[1]);
    if (!field || !type_is_concrete(type) || type == jl_module_type)
        return -1;
    int i = infer_field_position(type, field);
    return i >= 0 && !field_has_flags(type, (uint32_t)i, FIELD_IS_ATOMIC) ? i : -1;
}

static ir_value_t *fold_splatnew(ir_function_t *function, ir_value_t *value)
{
    ir_value_t *tuple = value->operands[1];
    uint32_t count = (uint32_t)((jl_datatype_t *)value->type)->types->length;
    ir_value_t *made = ir_value_new(function, IR_NEW, value->type, count);
    made->location = value->location;
    for (uint32_t i = 0; i < count; i++) {
        ir_value_t *read = ir_value_new(function, IR_BUILTIN, VALUE(jl_any_type), 2);
        read->index = BUILTIN_getfield;
        read->operands[0] = tuple;
        read->operands[1] = optimize_constant(function, lattice_constant(box_int64(i + 1)));
        ir_value_t *simpler = optimize_fold(function, ir_insert_before(value, read));
        if (simpler)
            ir_remove(read);
        made->operands[i] = simpler ? simpler : read;
    }
    return ir_insert_before(value, made);
}

// Only what may be collected needs keeping alive.
static ir_value_t *fold_keepalive(ir_function_t *function, ir_value_t *value)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        ir_value_t *kept = value->operands[i];
        if (kept->op != IR_CONSTANT && !type_has_flags(kept->type, TYPE_IS_BITS))
            value->operands[count++] = kept;
    }
    value->operand_count = count;
    value->flags = IR_NO_THROW;
    return count ? NULL : optimize_constant(function, lattice_nothing);
}

static ir_value_t *specialize_builtin(ir_function_t *function, ir_value_t *value)
{
    ir_value_t **operands = value->operands;
    uint32_t count = value->operand_count;
    bool is_safe = value->flags & IR_NO_THROW;
    switch ((builtin_id_t)value->index) {
    case BUILTIN_is:
        for (uint32_t i = 0; i < 2; i++) {
            jl_value_t *other = ir_constant_of(operands[1 - i]);
            if (other && type_of(other)->instance)
                return become_isa(function, value, i, VALUE(type_of(other)));
        }
        return operands[0] == operands[1] ? optimize_constant(function, lattice_true) : NULL;
    case BUILTIN_isa: return is_safe ? become_isa(function, value, 0, operands[1]->object) : NULL;
    case BUILTIN_typeassert: return is_safe ? in_place_of(function, value, operands[0]) : NULL;
    case BUILTIN_ifelse:
        if (is_safe && operands[0]->op == IR_CONSTANT)
            return in_place_of(function, value, operands[operands[0]->object == jl_true ? 1 : 2]);
        return NULL;
    case BUILTIN_tuple:
        if (type_is_concrete(value->type))
            become(value, IR_NEW, 0, 0, count);
        return NULL;
    case BUILTIN_new:
        if (is_safe && type_is_concrete(value->type))
            become(value, IR_NEW, 0, 1, count - 1);
        return NULL;
    case BUILTIN_splatnew:
        return is_safe && type_is_concrete(value->type) ? fold_splatnew(function, value) : NULL;
    case BUILTIN_getfield:
        if (value->flags & IR_EFFECT_FREE && plain_field(value) >= 0)
            become(value, IR_GET_FIELD, plain_field(value), 0, 1);
        return fold_field_read(function, value);
    case BUILTIN_setfield: {
        if (!is_safe || plain_field(value) < 0)
            return NULL;
        ir_value_t *store = ir_value_new(function, IR_SET_FIELD, VALUE(jl_nothing_type), 2);
        store->index = plain_field(value);
        store->flags = IR_NO_THROW;
        store->location = value->location;
        store->operands[0] = operands[0];
        store->operands[1] = operands[2];
        ir_insert_before(value, store);
        return operands[2];
    }
    default: return NULL;
    }
}

static ir_value_t *fold_builtin(ir_function_t *function, ir_value_t *value)
{
    if (value->index == BUILTIN_keepalive)
        return fold_keepalive(function, value);
    lattice_t arguments[value->operand_count + 1];
    for (uint32_t i = 0; i < value->operand_count; i++)
        arguments[i] = optimize_known(value->operands[i]);
    outcome_t outcome = infer_builtin((builtin_id_t)value->index, arguments, value->operand_count);
    value->flags |= (uint16_t)optimize_effect_flags(outcome.effects);
    if (outcome.result->constant && has_effects(outcome.effects, EFFECT_REMOVABLE))
        return optimize_constant(function, outcome.result);
    if (value->type != outcome.result->type) {
        lattice_t both = lattice_meet(lattice_of_type(value->type), outcome.result->widened);
        value->type = both->type;
    }
    return value->type == jl_bottom_type ? NULL : specialize_builtin(function, value);
}

// An intrinsic on known primitive types has nothing to gain until all its operands are constant.
static bool may_improve(const ir_value_t *intrinsic)
{
    uint32_t constants = 0;
    for (uint32_t i = 0; i < intrinsic->operand_count; i++)
        constants += intrinsic->operands[i]->op == IR_CONSTANT;
    return constants == intrinsic->operand_count || !type_is_concrete(intrinsic->type) ||
           (constants && intrinsic->type == VALUE(jl_bool_type));
}

ir_value_t *optimize_fold(ir_function_t *function, ir_value_t *value)
{
    switch ((ir_op_t)value->op) {
    case IR_PI: return fold_pi(function, value);
    case IR_ISA: {
        int outcome = optimize_decide_isa(value->operands[0], value->object);
        return outcome < 0 ? NULL : optimize_constant(function, lattice_of_bool(outcome));
    }
    case IR_GET_FIELD: return fold_field_read(function, value);
    case IR_BUILTIN: return fold_builtin(function, value);
    case IR_INTRINSIC: return may_improve(value) ? fold_builtin(function, value) : NULL;
    default: return NULL;
    }
}
