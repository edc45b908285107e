// Intrinsics on operands of known primitive types. Any other use goes to the C version, which
// also raises the errors.
#include "codegen/gen.h"

#include "runtime/errors.h"

typedef enum {
    ON_INTEGERS, // `op` on operands of one type.
    ON_BITS,     // The same, but a Bool counts as one bit.
    ON_FLOATS,   // `op` on operands of one floating-point type.
    ON_FAST_FLOATS,
    SHIFTING,
    DIVIDING,     // `op`, after the checks for DivideError.
    CHECKING,     // `op`, and `second` to tell whether it overflowed.
    FROM_INTEGER, // The cast `op`.
    FROM_FLOAT,
    SPECIAL,
} lowering_form_t;

typedef struct {
    lowering_form_t form;
    lir_op_t op, second;
} lowering_t;

#define LOWER_neg_int SPECIAL
#define LOWER_not_int SPECIAL
#define LOWER_bswap_int ON_INTEGERS, LIR_BSWAP
#define LOWER_ctpop_int ON_INTEGERS, LIR_CTPOP
#define LOWER_ctlz_int ON_INTEGERS, LIR_CTLZ
#define LOWER_cttz_int ON_INTEGERS, LIR_CTTZ
#define LOWER_add_int ON_INTEGERS, LIR_ADD
#define LOWER_sub_int ON_INTEGERS, LIR_SUB
#define LOWER_mul_int ON_INTEGERS, LIR_MUL
#define LOWER_sdiv_int ON_INTEGERS, LIR_SDIV
#define LOWER_udiv_int ON_INTEGERS, LIR_UDIV
#define LOWER_srem_int ON_INTEGERS, LIR_SREM
#define LOWER_urem_int ON_INTEGERS, LIR_UREM
#define LOWER_and_int ON_BITS, LIR_AND
#define LOWER_or_int ON_BITS, LIR_OR
#define LOWER_xor_int ON_BITS, LIR_XOR
#define LOWER_shl_int SHIFTING, LIR_SHL
#define LOWER_lshr_int SHIFTING, LIR_LSHR
#define LOWER_ashr_int SHIFTING, LIR_ASHR
#define LOWER_flipsign_int SPECIAL
#define LOWER_checked_sdiv_int DIVIDING, LIR_SDIV
#define LOWER_checked_udiv_int DIVIDING, LIR_UDIV
#define LOWER_checked_srem_int DIVIDING, LIR_SREM
#define LOWER_checked_urem_int DIVIDING, LIR_UREM
#define LOWER_checked_sadd_int CHECKING, LIR_ADD, LIR_SADD_WRAPS
#define LOWER_checked_uadd_int CHECKING, LIR_ADD, LIR_UADD_WRAPS
#define LOWER_checked_ssub_int CHECKING, LIR_SUB, LIR_SSUB_WRAPS
#define LOWER_checked_usub_int CHECKING, LIR_SUB, LIR_USUB_WRAPS
#define LOWER_checked_smul_int CHECKING, LIR_MUL, LIR_SMUL_WRAPS
#define LOWER_checked_umul_int CHECKING, LIR_MUL, LIR_UMUL_WRAPS
#define LOWER_eq_int ON_BITS, LIR_EQ
#define LOWER_ne_int ON_BITS, LIR_NE
#define LOWER_slt_int ON_INTEGERS, LIR_SLT
#define LOWER_ult_int ON_BITS, LIR_ULT
#define LOWER_sle_int ON_INTEGERS, LIR_SLE
#define LOWER_ule_int ON_BITS, LIR_ULE
#define LOWER_neg_float ON_FLOATS, LIR_FNEG
#define LOWER_abs_float ON_FLOATS, LIR_FABS
#define LOWER_ceil_llvm ON_FLOATS, LIR_CEIL
#define LOWER_floor_llvm ON_FLOATS, LIR_FLOOR
#define LOWER_trunc_llvm ON_FLOATS, LIR_FTRUNC
#define LOWER_rint_llvm ON_FLOATS, LIR_RINT
#define LOWER_sqrt_llvm ON_FLOATS, LIR_SQRT
#define LOWER_neg_float_fast ON_FAST_FLOATS, LIR_FNEG
#define LOWER_sqrt_llvm_fast ON_FAST_FLOATS, LIR_SQRT
#define LOWER_add_float ON_FLOATS, LIR_FADD
#define LOWER_sub_float ON_FLOATS, LIR_FSUB
#define LOWER_mul_float ON_FLOATS, LIR_FMUL
#define LOWER_div_float ON_FLOATS, LIR_FDIV
#define LOWER_copysign_float ON_FLOATS, LIR_COPYSIGN
#define LOWER_min_float ON_FLOATS, LIR_FMIN
#define LOWER_max_float ON_FLOATS, LIR_FMAX
#define LOWER_add_float_fast ON_FAST_FLOATS, LIR_FADD
#define LOWER_sub_float_fast ON_FAST_FLOATS, LIR_FSUB
#define LOWER_mul_float_fast ON_FAST_FLOATS, LIR_FMUL
#define LOWER_div_float_fast ON_FAST_FLOATS, LIR_FDIV
#define LOWER_fma_float ON_FLOATS, LIR_FMA
#define LOWER_muladd_float ON_FLOATS, LIR_FMA
#define LOWER_eq_float ON_FLOATS, LIR_FEQ
#define LOWER_ne_float ON_FLOATS, LIR_FNE
#define LOWER_lt_float ON_FLOATS, LIR_FLT
#define LOWER_le_float ON_FLOATS, LIR_FLE
#define LOWER_fpiseq SPECIAL
#define LOWER_eq_float_fast ON_FLOATS, LIR_FEQ
#define LOWER_ne_float_fast ON_FLOATS, LIR_FNE
#define LOWER_lt_float_fast ON_FLOATS, LIR_FLT
#define LOWER_le_float_fast ON_FLOATS, LIR_FLE
#define LOWER_bitcast FROM_INTEGER, LIR_BITCAST
#define LOWER_trunc_int FROM_INTEGER, LIR_TRUNC
#define LOWER_sext_int FROM_INTEGER, LIR_SEXT
#define LOWER_zext_int FROM_INTEGER, LIR_ZEXT
#define LOWER_fptoui FROM_FLOAT, LIR_FPTOUI
#define LOWER_fptosi FROM_FLOAT, LIR_FPTOSI
#define LOWER_uitofp FROM_INTEGER, LIR_UITOFP
#define LOWER_sitofp FROM_INTEGER, LIR_SITOFP
#define LOWER_fptrunc FROM_FLOAT, LIR_FPTRUNC
#define LOWER_fpext FROM_FLOAT, LIR_FPEXT
#define LOWER_add_ptr SPECIAL
#define LOWER_sub_ptr SPECIAL
#define LOWER_pointerref SPECIAL
#define LOWER_pointerset SPECIAL
#define LOWER_atomic_fence SPECIAL

#define AS_LOWERING(name, arity, result, effects) {LOWER_##name},
static const lowering_t lowerings[] = {INTRINSIC_TABLE(AS_LOWERING)};
#undef AS_LOWERING

// The width in bits of a primitive type that the back end can compute with, or 0.
static lir_type_t width_of(const jl_value_t *type)
{
    if (!type || !type_has_flags(type, TYPE_IS_PRIMITIVE | TYPE_IS_CONCRETE))
        return 0;
    uint32_t size = ((const jl_datatype_t *)type)->size;
    return size <= 16 ? (lir_type_t)(8 * size) : 0;
}

static lir_type_t float_of_width(lir_type_t width)
{
    return width == 64 ? LIR_F64 : width == 32 ? LIR_F32 : width == 16 ? LIR_F16 : LIR_VOID;
}

static lir_value_t operand(generator_t *g, const builtin_call_t *call, uint32_t i, lir_type_t type)
{
    return lir_reinterpret(g->builder, type, gen_scalar(g, call->arguments[i]));
}

static bool have_one_type(const builtin_call_t *call)
{
    for (uint32_t i = 1; i < call->count; i++) {
        if (call->arguments[i].type != call->arguments[0].type)
            return false;
    }
    return true;
}

static lir_value_t apply(generator_t *g, const builtin_call_t *call, lir_op_t op, lir_type_t type)
{
    if (op == LIR_BSWAP && type % 16 != 0)
        return type == LIR_I8 ? operand(g, call, 0, type) : 0;
    lir_instruction_t instruction = {
        .op = op, .type = builtin_info[call->id].result == RESULT_BOOL ? LIR_I1 : type};
    for (uint32_t i = 0; i < call->count; i++)
        instruction.words[i] = operand(g, call, i, type);
    return lir_add(g->builder, instruction);
}

static lir_value_t shift(generator_t *g, const builtin_call_t *call, lir_op_t op, lir_type_t width)
{
    lir_builder_t *b = g->builder;
    lir_type_t count_width = width_of(call->arguments[1].type);
    if (count_width == 0)
        return 0;
    lir_value_t bits = operand(g, call, 0, width), count = operand(g, call, 1, count_width);
    int64_t known = 0;
    if (lir_is_constant(b, count, &known) && known >= 0 && known < width)
        return lir_binary_with(b, op, bits, known);
    lir_value_t fits = lir_compare_with(b, LIR_ULE, count, width - 1);
    count = lir_reinterpret(b, width, count);
    if (op == LIR_ASHR)
        return lir_binary(b, op, bits,
                          lir_select(b, fits, count, lir_constant(b, width, width - 1)));
    return lir_select(b, fits, lir_binary(b, op, bits, count), lir_constant(b, width, 0));
}

static lir_value_t divide(generator_t *g, const builtin_call_t *call, lir_op_t op, lir_type_t width)
{
    lir_builder_t *b = g->builder;
    lir_value_t left = operand(g, call, 0, width), right = operand(g, call, 1, width);
    lir_value_t fails = lir_compare_with(b, LIR_EQ, right, 0);
    lir_value_t is_minus_one = lir_compare_with(b, LIR_EQ, right, -1);
    if (op == LIR_SDIV) {
        lir_value_t least = lir_binary_with(b, LIR_SHL, lir_constant(b, width, 1), width - 1);
        fails =
            lir_binary(b, LIR_OR, fails,
                       lir_binary(b, LIR_AND, is_minus_one, lir_compare(b, LIR_EQ, left, least)));
    }
    GEN_THROW_IF(g, fails, throw_divide_error);
    if (op == LIR_SREM) // The processor would trap on the least integer, though the answer is 0.
        right = lir_select(b, is_minus_one, lir_constant(b, width, 1), right);
    return lir_binary(b, op, left, right);
}

static bool check_overflow(generator_t *g, builtin_call_t *call, lowering_t lowering,
                           lir_type_t width)
{
    lir_builder_t *b = g->builder;
    lir_value_t left = operand(g, call, 0, width), right = operand(g, call, 1, width);
    jl_value_t *types[] = {call->arguments[0].type, VALUE(jl_bool_type)};
    value_t fields[] = {value_scalar(g, types[0], lir_binary(b, lowering.op, left, right)),
                        value_scalar(g, types[1], lir_compare(b, lowering.second, left, right))};
    return gen_new(g, (jl_datatype_t *)type_tuple(types, 2), fields, 2, false, &call->result);
}

static bool cast(generator_t *g, builtin_call_t *call, lowering_t lowering)
{
    lir_builder_t *b = g->builder;
    jl_value_t *type = call->arguments[0].constant;
    lir_type_t to = width_of(type), from = width_of(call->arguments[1].type);
    lir_op_t op = lowering.op;
    if (to == 0 || from == 0 || (op == LIR_BITCAST && to != from) ||
        ((op == LIR_TRUNC || op == LIR_FPTRUNC) && to >= from) ||
        ((op == LIR_SEXT || op == LIR_ZEXT || op == LIR_FPEXT) && to <= from))
        return false;
    if (op == LIR_BITCAST) {
        call->result = value_scalar(g, type, gen_scalar(g, call->arguments[1]));
        return true;
    }
    bool gives_integer = op <= LIR_FPTOSI;
    from = lowering.form == FROM_FLOAT ? float_of_width(from) : from;
    to = gives_integer ? to : float_of_width(to);
    if (from == LIR_VOID || to == LIR_VOID)
        return false;
    lir_value_t result = lir_cast(b, op, to, operand(g, call, 1, from));
    if (lowering.form == FROM_FLOAT && gives_integer)
        result = lir_unary(b, LIR_FREEZE, result);
    call->result = value_scalar(g, type, result);
    return true;
}

static bool access_through_pointer(generator_t *g, builtin_call_t *call)
{
    lir_builder_t *b = g->builder;
    const value_t *in = call->arguments;
    bool stores = call->id == INTRINSIC_pointerset;
    if (!type_is_named(in[0].type, jl_pointer_typename) ||
        in[1 + stores].type != VALUE(jl_int64_type))
        return false;
    jl_value_t *type = type_parameter(in[0].type, 0);
    const repr_t *repr = repr_of(g, type);
    bool is_reference = type == VALUE(jl_any_type);
    if (!is_reference && (!type_has_flags(type, TYPE_IS_BITS) || repr->kind != REPR_FLAT ||
                          (stores && in[1].type != type)))
        return false;
    const jl_datatype_t *layout = (jl_datatype_t *)type;
    size_t stride = is_reference ? sizeof(void *) : align_up(layout->size, layout->alignment);
    lir_value_t index = lir_binary_with(b, LIR_SUB, gen_scalar(g, in[1 + stores]), 1);
    lir_place_t place = {lir_element(b, gen_scalar(g, in[0]), index, (uint32_t)stride), 0,
                         LIR_ALIAS_DATA, LIR_UNALIGNED};
    if (stores) {
        gen_store(g, repr, 0, place, gen_leaves(g, in[1], repr));
        call->result = in[0];
        return true;
    }
    lir_value_t *leaves = leaves_new(g, repr->leaf_count);
    gen_load(g, repr, 0, place, false, leaves);
    gen_check_defined(g, is_reference ? leaves[0] : 0);
    call->result = value_from_leaves(g, repr, leaves);
    return true;
}

static lir_value_t negate(lir_builder_t *b, lir_value_t value)
{
    return lir_binary(b, LIR_SUB, lir_constant(b, lir_type_of(b, value), 0), value);
}

static lir_value_t special(generator_t *g, const builtin_call_t *call, lir_type_t width)
{
    lir_builder_t *b = g->builder;
    bool widths_agree = call->count == 1 || width_of(call->arguments[1].type) == width;
    if (!widths_agree)
        return 0;
    switch (call->id) {
    case INTRINSIC_neg_int: return negate(b, operand(g, call, 0, width));
    case INTRINSIC_not_int:
        return lir_not(b, operand(g, call, 0,
                                  call->arguments[0].type == VALUE(jl_bool_type) ? LIR_I1 : width));
    case INTRINSIC_flipsign_int: {
        lir_value_t value = operand(g, call, 0, width);
        return lir_select(b, lir_compare_with(b, LIR_SLT, operand(g, call, 1, width), 0),
                          negate(b, value), value);
    }
    case INTRINSIC_fpiseq: {
        if (float_of_width(width) == LIR_VOID)
            return 0;
        lir_value_t left = operand(g, call, 0, float_of_width(width));
        lir_value_t right = operand(g, call, 1, float_of_width(width));
        lir_value_t both_nan = lir_binary(b, LIR_AND, lir_compare(b, LIR_FNE, left, left),
                                          lir_compare(b, LIR_FNE, right, right));
        return lir_binary(b, LIR_OR, both_nan, apply(g, call, LIR_EQ, width));
    }
    case INTRINSIC_add_ptr:
    case INTRINSIC_sub_ptr: {
        if (width != LIR_I64)
            return 0;
        lir_value_t offset = operand(g, call, 1, width);
        return lir_element(b, operand(g, call, 0, LIR_PTR),
                           call->id == INTRINSIC_add_ptr ? offset : negate(b, offset), 1);
    }
    default: return 0;
    }
}

static lir_value_t compute(generator_t *g, const builtin_call_t *call, lowering_t lowering,
                           lir_type_t width)
{
    if (lowering.form == SHIFTING)
        return shift(g, call, lowering.op, width);
    if (lowering.form == SPECIAL)
        return special(g, call, width);
    if (!have_one_type(call))
        return 0;
    bool is_bool = call->arguments[0].type == VALUE(jl_bool_type);
    switch (lowering.form) {
    case ON_BITS: return apply(g, call, lowering.op, is_bool ? LIR_I1 : width);
    case ON_FLOATS:
    case ON_FAST_FLOATS:
        if (float_of_width(width) == LIR_VOID)
            return 0;
        return lir_flag(g->builder, apply(g, call, lowering.op, float_of_width(width)),
                        lowering.form == ON_FAST_FLOATS ? LIR_FAST_MATH : 0);
    case DIVIDING: return divide(g, call, lowering.op, width);
    default: return apply(g, call, lowering.op, width);
    }
}

bool gen_intrinsic(generator_t *g, builtin_call_t *call)
{
    lowering_t lowering = lowerings[call->id - FIRST_INTRINSIC];
    if (lowering.form == FROM_INTEGER || lowering.form == FROM_FLOAT)
        return cast(g, call, lowering);
    if (call->id == INTRINSIC_atomic_fence) {
        lir_add(g->builder, (lir_instruction_t){LIR_FENCE, LIR_SEQUENTIAL});
        call->result = value_constant(g, jl_nothing);
        return true;
    }
    jl_value_t *type = call->arguments[0].type;
    lir_type_t width = width_of(type);
    if (width == 0)
        return false;
    if (call->id == INTRINSIC_pointerref || call->id == INTRINSIC_pointerset)
        return access_through_pointer(g, call);
    if (lowering.form == CHECKING)
        return have_one_type(call) && check_overflow(g, call, lowering, width);
    lir_value_t result = compute(g, call, lowering, width);
    if (result)
        call->result = value_scalar(
            g, builtin_info[call->id].result == RESULT_BOOL ? VALUE(jl_bool_type) : type, result);
    return result != 0;
}
