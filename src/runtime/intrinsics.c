// The intrinsics on boxed values. Integers of up to 128 bits are computed in 128 and cut back;
// Float16 is computed in a wider format, which rounds the same.
#include "object/box.h"
#include "runtime/builtin_checks.h"
#include "runtime/intrinsics_wide.h"
#include "types/types.h"
#include <math.h>

typedef __uint128_t unsigned_t;
typedef __int128_t signed_t;

static bool is_wide(const jl_datatype_t *type)
{
    return type->size > sizeof(unsigned_t);
}

static jl_datatype_t *primitive_type(const char *name, jl_value_t *type)
{
    if (UNLIKELY(!type_has_flags(type, TYPE_IS_PRIMITIVE | TYPE_IS_CONCRETE)))
        jl_errorf("%s: value is not a primitive type", name);
    if (UNLIKELY(is_wide((jl_datatype_t *)type)))
        jl_errorf("%s is not implemented for types wider than 128 bits", name);
    return (jl_datatype_t *)type;
}

ALWAYS_INLINE unsigned_t load_unsigned(const char *name, jl_value_t *value)
{
    const jl_datatype_t *type = type_of(value);
    if (LIKELY(type->flags & TYPE_IS_PRIMITIVE)) {
        switch (type->size) {
        case 1: return *(uint8_t *)value;
        case 4: return *(uint32_t *)value;
        case 8: return *(uint64_t *)value;
        default: break;
        }
    }
    unsigned_t bits = 0;
    memcpy(&bits, value, primitive_type(name, VALUE(type))->size);
    return bits;
}

static unsigned width(const jl_value_t *value)
{
    return 8 * type_of(value)->size;
}

static signed_t sign_extend(unsigned_t bits, unsigned bit_count)
{
    return (signed_t)(bits << (128 - bit_count)) >> (128 - bit_count);
}

static unsigned_t zero_extend(unsigned_t bits, unsigned bit_count)
{
    return bits << (128 - bit_count) >> (128 - bit_count);
}

ALWAYS_INLINE jl_value_t *box_as(jl_task_t *task, jl_datatype_t *type, unsigned_t bits)
{
    if (type == jl_int64_type)
        return box_integer(task, (int64_t)bits);
    if (type == jl_bool_type)
        return box_bool(bits & 1);
    if (type->size <= sizeof(uint64_t))
        return box_word(task, type, (uint64_t)zero_extend(bits, 8 * type->size));
    return box_bits(type, &bits);
}

static void check_alike(const char *name, jl_value_t *a, jl_value_t *b)
{
    if (UNLIKELY(type_of(a) != type_of(b)))
        jl_errorf("%s: types of a and b must match", name);
}

static unsigned leading_zeros(unsigned_t bits)
{
    uint64_t high = (uint64_t)(bits >> 64), low = (uint64_t)bits;
    return high ? (unsigned)__builtin_clzll(high) : low ? 64 + (unsigned)__builtin_clzll(low) : 128;
}

static unsigned trailing_zeros(unsigned_t bits)
{
    return 127 - leading_zeros(bits & -bits);
}

static unsigned count_ones(unsigned_t bits)
{
    return (unsigned)(__builtin_popcountll((uint64_t)(bits >> 64)) +
                      __builtin_popcountll((uint64_t)bits));
}

// Integers. In an expression, `a` and `b` are the zero-extended operands, and `n` their width.

#define SIGNED(bits) sign_extend(bits, n)
#define OPERAND(id)                                                               \
    if (UNLIKELY(is_wide(type_of(args[0])) || is_wide(type_of(args[count - 1])))) \
        return intrinsic_wide(INTRINSIC_##id, args, count);                       \
    const unsigned_t a = load_unsigned(#id, args[0]);                             \
    __attribute__((unused)) const unsigned n = width(args[0])
#define OPERANDS(id)                    \
    check_alike(#id, args[0], args[1]); \
    OPERAND(id);                        \
    const unsigned_t b = load_unsigned(#id, args[1])

#define UNARY(id, expression)                                            \
    DEFINE_BUILTIN(id)                                                   \
    {                                                                    \
        OPERAND(id);                                                     \
        return box_as(task, type_of(args[0]), (unsigned_t)(expression)); \
    }
#define BINARY(id, expression)                                           \
    DEFINE_BUILTIN(id)                                                   \
    {                                                                    \
        OPERANDS(id);                                                    \
        return box_as(task, type_of(args[0]), (unsigned_t)(expression)); \
    }
// The second operand may have another type.
#define MIXED(id, expression)                                            \
    DEFINE_BUILTIN(id)                                                   \
    {                                                                    \
        OPERAND(id);                                                     \
        const unsigned_t b = load_unsigned(#id, args[1]);                \
        return box_as(task, type_of(args[0]), (unsigned_t)(expression)); \
    }
#define COMPARISON(id, expression)   \
    DEFINE_BUILTIN(id)               \
    {                                \
        OPERANDS(id);                \
        return box_bool(expression); \
    }
#define CHECKED(id, type, extend, operation)                                    \
    DEFINE_BUILTIN(id)                                                          \
    {                                                                           \
        OPERANDS(id);                                                           \
        type result;                                                            \
        bool overflows = operation(extend(a, n), extend(b, n), &result);        \
        overflows |= extend((unsigned_t)result, n) != result;                   \
        jl_value_t *value = box_as(task, type_of(args[0]), (unsigned_t)result); \
        return tuple_new((jl_value_t *[]){value, box_bool(overflows)}, 2);      \
    }

static unsigned_t divisor(unsigned_t b)
{
    if (b == 0)
        throw_divide_error();
    return b;
}

static unsigned_t signed_quotient(unsigned_t a, unsigned_t b, unsigned n)
{
    if (SIGNED(b) == -1 && a == (unsigned_t)1 << (n - 1))
        throw_divide_error();
    return (unsigned_t)(SIGNED(a) / SIGNED(divisor(b)));
}

static unsigned_t signed_remainder(unsigned_t a, unsigned_t b, unsigned n)
{
    return SIGNED(b) == -1 ? 0 : (unsigned_t)(SIGNED(a) % SIGNED(divisor(b)));
}

UNARY(neg_int, -a)
UNARY(not_int, ~a)
UNARY(bswap_int, ((unsigned __int128)__builtin_bswap64((uint64_t)a) << 64 |
                  __builtin_bswap64((uint64_t)(a >> 64))) >>
                     (128 - n))
UNARY(ctpop_int, count_ones(a))
UNARY(ctlz_int, leading_zeros(a) - (128 - n))
UNARY(cttz_int, a ? trailing_zeros(a) : n)
BINARY(add_int, a + b)
BINARY(sub_int, a - b)
BINARY(mul_int, (a * b))
BINARY(and_int, (a & b))
BINARY(or_int, a | b)
BINARY(xor_int, a ^ b)
BINARY(flipsign_int, SIGNED(b) < 0 ? -a : a)
BINARY(sdiv_int, signed_quotient(a, b, n))
BINARY(srem_int, signed_remainder(a, b, n))
BINARY(udiv_int, a / divisor(b))
BINARY(urem_int, a % divisor(b))
BINARY(checked_sdiv_int, signed_quotient(a, b, n))
BINARY(checked_srem_int, signed_remainder(a, b, n))
BINARY(checked_udiv_int, a / divisor(b))
BINARY(checked_urem_int, a % divisor(b))
MIXED(shl_int, b < n ? a << b : 0)
MIXED(lshr_int, b < n ? a >> b : 0)
MIXED(ashr_int, SIGNED(a) >> (b < n ? b : n - 1))
MIXED(add_ptr, a + b)
MIXED(sub_ptr, a - b)
COMPARISON(eq_int, a == b)
COMPARISON(ne_int, a != b)
COMPARISON(ult_int, a < b)
COMPARISON(ule_int, a <= b)
COMPARISON(slt_int, SIGNED(a) < SIGNED(b))
COMPARISON(sle_int, SIGNED(a) <= SIGNED(b))
CHECKED(checked_sadd_int, signed_t, sign_extend, __builtin_add_overflow)
CHECKED(checked_ssub_int, signed_t, sign_extend, __builtin_sub_overflow)
CHECKED(checked_smul_int, signed_t, sign_extend, __builtin_mul_overflow)
CHECKED(checked_uadd_int, unsigned_t, zero_extend, __builtin_add_overflow)
CHECKED(checked_usub_int, unsigned_t, zero_extend, __builtin_sub_overflow)
CHECKED(checked_umul_int, unsigned_t, zero_extend, __builtin_mul_overflow)

// These only touch the sign bit, so that a NaN keeps its payload.
#define SIGN_BIT ((unsigned_t)1 << (n - 1))
UNARY(neg_float, a ^ SIGN_BIT)
UNARY(neg_float_fast, a ^ SIGN_BIT)
UNARY(abs_float, a & ~SIGN_BIT)
BINARY(copysign_float, (a & ~SIGN_BIT) | (b & SIGN_BIT))

// Floats. A double has over twice the digits of the narrower formats, so computing in it and
// rounding again is exact for + - * / and sqrt. In an expression the operands are `x` and `y`.

static double half_to_double(uint16_t bits)
{
    return __builtin_ia32_vcvtph2ps((short __attribute__((vector_size(16)))){(short)bits})[0];
}

static uint16_t double_to_half(double value)
{
    // Rounding to odd on the way through float keeps the second rounding correct.
    float narrow = (float)value;
    if (narrow != value && !isnan(value)) {
        uint32_t bits;
        memcpy(&bits, &narrow, sizeof bits);
        bits = (bits - (fabs((double)narrow) > fabs(value))) | 1;
        memcpy(&narrow, &bits, sizeof bits);
    }
    return (uint16_t)__builtin_ia32_vcvtps2ph((float __attribute__((vector_size(16)))){narrow},
                                              0)[0];
}

static jl_datatype_t *float_type(const char *name, jl_value_t *type)
{
    size_t size = primitive_type(name, type)->size;
    if (size != 2 && size != 4 && size != 8)
        jl_errorf("%s: floats have 16, 32 or 64 bits", name);
    return (jl_datatype_t *)type;
}

ALWAYS_INLINE double load_float(const char *name, jl_value_t *value)
{
    if (LIKELY(type_of(value) == jl_float64_type))
        return *(double *)value;
    switch (float_type(name, VALUE(type_of(value)))->size) {
    case 2: return half_to_double(*(uint16_t *)value);
    case 4: return *(float *)value;
    default: return *(double *)value;
    }
}

ALWAYS_INLINE jl_value_t *box_float(jl_task_t *task, jl_datatype_t *type, double value)
{
    if (type->size == 2)
        return box_word(task, type, double_to_half(value));
    void *box = gc_allocate(task, type, sizeof(double));
    if (type->size == 4)
        *(float *)box = (float)value;
    else
        *(double *)box = value;
    return box;
}

#define FLOAT_OPERANDS(id)              \
    check_alike(#id, args[0], args[1]); \
    const double x = load_float(#id, args[0]), y = load_float(#id, args[1])
#define FLOAT_UNARY(id, function)                                                     \
    DEFINE_BUILTIN(id)                                                                \
    {                                                                                 \
        return box_float(task, type_of(args[0]), function(load_float(#id, args[0]))); \
    }
#define FLOAT_BINARY(id, expression)                          \
    DEFINE_BUILTIN(id)                                        \
    {                                                         \
        FLOAT_OPERANDS(id);                                   \
        return box_float(task, type_of(args[0]), expression); \
    }
#define FLOAT_COMPARISON(id, expression) \
    DEFINE_BUILTIN(id)                   \
    {                                    \
        FLOAT_OPERANDS(id);              \
        return box_bool(expression);     \
    }
#define WITH_FAST(define, id, operation) define(id, operation) define(id##_fast, operation)

FLOAT_UNARY(ceil_llvm, ceil)
FLOAT_UNARY(floor_llvm, floor)
FLOAT_UNARY(trunc_llvm, trunc)
FLOAT_UNARY(rint_llvm, rint)
WITH_FAST(FLOAT_UNARY, sqrt_llvm, sqrt)
WITH_FAST(FLOAT_BINARY, add_float, x + y)
WITH_FAST(FLOAT_BINARY, sub_float, x - y)
WITH_FAST(FLOAT_BINARY, mul_float, (x * y))
WITH_FAST(FLOAT_BINARY, div_float, x / y)
FLOAT_BINARY(min_float, isunordered(x, y) ? x + y : x < y || (x == y && signbit(x)) ? x : y)
FLOAT_BINARY(max_float, isunordered(x, y) ? x + y : x > y || (x == y && !signbit(x)) ? x : y)
WITH_FAST(FLOAT_COMPARISON, eq_float, x == y)
WITH_FAST(FLOAT_COMPARISON, ne_float, x != y)
WITH_FAST(FLOAT_COMPARISON, lt_float, x < y)
WITH_FAST(FLOAT_COMPARISON, le_float, x <= y)
FLOAT_COMPARISON(fpiseq, (isnan(x) && isnan(y)) || (x == y && !signbit(x) == !signbit(y)))

DEFINE_BUILTIN(fma_float)
{
    FLOAT_OPERANDS(fma_float);
    check_alike("fma_float", args[0], args[2]);
    double z = load_float("fma_float", args[2]);
    jl_datatype_t *type = type_of(args[0]);
    return box_float(task, type,
                     type->size == 4 ? fmaf((float)x, (float)y, (float)z) : fma(x, y, z));
}

DEFINE_BUILTIN(muladd_float)
{
    return builtin_fma_float(task, args, count);
}

// Conversions.

DEFINE_BUILTIN(bitcast)
{
    if (!type_has_flags(args[0], TYPE_IS_PRIMITIVE | TYPE_IS_CONCRETE))
        jl_error("bitcast: target type not a leaf primitive type");
    if (!(type_of(args[1])->flags & TYPE_IS_PRIMITIVE))
        jl_error("bitcast: value not a primitive type");
    jl_datatype_t *type = (jl_datatype_t *)args[0];
    if (type->size != type_of(args[1])->size)
        jl_error("bitcast: argument size does not match size of target type");
    return box_bits(type, args[1]);
}

#define TO_INTEGER(id, expression)                                                   \
    DEFINE_BUILTIN(id)                                                               \
    {                                                                                \
        return box_as(task, primitive_type(#id, args[0]), (unsigned_t)(expression)); \
    }
// Straight to the target's precision, since going through a double could round twice.
#define INTEGER_TO_FLOAT(id, expression)                                                \
    DEFINE_BUILTIN(id)                                                                  \
    {                                                                                   \
        jl_datatype_t *type = float_type(#id, args[0]);                                 \
        return box_float(task, type,                                                    \
                         type->size == 4 ? (float)(expression) : (double)(expression)); \
    }
#define SOURCE(id) load_unsigned(#id, args[1])

#define RESIZE(id, is_signed, expression)                                            \
    DEFINE_BUILTIN(id)                                                               \
    {                                                                                \
        jl_datatype_t *type = (jl_datatype_t *)args[0];                              \
        if (type_has_flags(type, TYPE_IS_PRIMITIVE | TYPE_IS_CONCRETE) &&            \
            UNLIKELY(is_wide(type) || is_wide(type_of(args[1]))))                    \
            return intrinsic_resize_wide(type, args[1], is_signed);                  \
        return box_as(task, primitive_type(#id, args[0]), (unsigned_t)(expression)); \
    }

RESIZE(trunc_int, false, SOURCE(trunc_int))
RESIZE(zext_int, false, SOURCE(zext_int))
RESIZE(sext_int, true, sign_extend(SOURCE(sext_int), width(args[1])))
TO_INTEGER(fptoui, load_float("fptoui", args[1]))
TO_INTEGER(fptosi, (signed_t)load_float("fptosi", args[1]))
INTEGER_TO_FLOAT(uitofp, SOURCE(uitofp))
INTEGER_TO_FLOAT(sitofp, sign_extend(SOURCE(sitofp), width(args[1])))

DEFINE_BUILTIN(fptrunc)
{
    return box_float(task, float_type("fptrunc", args[0]), load_float("fptrunc", args[1]));
}

DEFINE_BUILTIN(fpext)
{
    return box_float(task, float_type("fpext", args[0]), load_float("fpext", args[1]));
}

// Pointers. A Ptr{Any} points at references; any other at the bytes of its element type.

static char *pointee(const char *name, jl_value_t *pointer, jl_value_t *index, jl_datatype_t **type)
{
    if (type_of(pointer)->name != jl_pointer_typename)
        jl_type_error(name, jl_pointer_type, pointer);
    *type = (jl_datatype_t *)type_parameter(type_of(pointer), 0);
    if (*type != jl_any_type && !type_has_flags(*type, TYPE_IS_CONCRETE))
        jl_errorf("%s: invalid pointer type", name);
    size_t stride =
        *type == jl_any_type ? sizeof(void *) : align_up((*type)->size, (*type)->alignment);
    return *(char **)pointer + (expect_int(name, index) - 1) * (int64_t)stride;
}

DEFINE_BUILTIN(pointerref)
{
    jl_datatype_t *type;
    const char *address = pointee("pointerref", args[0], args[1], &type);
    if (type != jl_any_type)
        return box_bits(type, address);
    jl_value_t *value = *(jl_value_t *const *)address;
    if (!value)
        throw_undefined_reference();
    return value;
}

DEFINE_BUILTIN(pointerset)
{
    jl_datatype_t *type;
    char *address = pointee("pointerset", args[0], args[2], &type);
    if (type == jl_any_type)
        *(jl_value_t **)address = args[1];
    else
        memcpy(address, expect("pointerset", args[1], type), type->size);
    return args[0];
}

DEFINE_BUILTIN(atomic_fence)
{
    atomic_thread_fence(memory_order_seq_cst);
    return jl_nothing;
}
