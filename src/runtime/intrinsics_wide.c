// The integer intrinsics on primitive types of more than 128 bits, such as inline strings. Every
// tier keeps these values boxed and calls here. A number is its bytes, lowest first.
#include "runtime/intrinsics_wide.h"
#include "object/box.h"
#include "runtime/errors.h"
#include "types/types.h"

typedef struct {
    uint8_t *bytes;
    size_t size;
} wide_t;

static wide_t operand(jl_value_t *value)
{
    if (!(type_of(value)->flags & TYPE_IS_PRIMITIVE))
        jl_error("an intrinsic was given a value that is not of a primitive type");
    return (wide_t){(uint8_t *)value, type_of(value)->size};
}

static bool is_negative(wide_t a)
{
    return a.bytes[a.size - 1] >> 7;
}

static bool bit_at(wide_t a, size_t bit)
{
    return a.bytes[bit / 8] >> bit % 8 & 1;
}

// A copy of `a` that is cut or extended to `size` bytes. It is garbage after the next safepoint.
static wide_t resized(wide_t a, size_t size, bool is_signed)
{
    wide_t copy = {(uint8_t *)string_allocate(size)->bytes, size};
    memset(copy.bytes, is_signed && is_negative(a) ? 0xff : 0, size);
    memcpy(copy.bytes, a.bytes, a.size < size ? a.size : size);
    return copy;
}

static wide_t zeros(size_t size)
{
    return resized((wide_t){&(uint8_t){0}, 1}, size, false);
}

static size_t count_zeros(wide_t a, bool from_top)
{
    size_t count = 0, width = 8 * a.size;
    while (count < width && !bit_at(a, from_top ? width - 1 - count : count))
        count++;
    return count;
}

static wide_t from_count(size_t count, size_t size)
{
    return resized((wide_t){(uint8_t *)&count, sizeof count}, size, false);
}

static int compare(wide_t a, wide_t b, bool is_signed)
{
    if (is_signed && is_negative(a) != is_negative(b))
        return is_negative(a) ? -1 : 1;
    size_t i = a.size - 1;
    while (i > 0 && a.bytes[i] == b.bytes[i])
        i--;
    return a.bytes[i] - b.bytes[i];
}

// Adds `b` times `factor`, moved up by `offset` bytes, to `sum`.
static wide_t add_multiple(wide_t sum, wide_t b, int factor, size_t offset)
{
    int carry = 0;
    for (size_t i = offset; i < sum.size; i++, carry >>= 8)
        sum.bytes[i] = (uint8_t)(carry += sum.bytes[i] + factor * b.bytes[i - offset]);
    return sum;
}

static wide_t negated_if(bool condition, wide_t a)
{
    return add_multiple(zeros(a.size), a, condition ? -1 : 1, 0);
}

static wide_t combine(char operation, wide_t a, wide_t b)
{
    wide_t result = operation == '*' ? zeros(a.size) : resized(a, a.size, false);
    if (operation == '+' || operation == '-')
        return add_multiple(result, b, operation == '+' ? 1 : -1, 0);
    for (size_t i = 0; i < a.size; i++) {
        switch (operation) {
        case '*': add_multiple(result, b, a.bytes[i], i); break;
        case '&': result.bytes[i] &= b.bytes[i]; break;
        case '|': result.bytes[i] |= b.bytes[i]; break;
        case '^': result.bytes[i] ^= b.bytes[i]; break;
        case '~': result.bytes[i] ^= 0xff; break;
        default: result.bytes[i] = a.bytes[a.size - 1 - i]; break;
        }
    }
    return result;
}

// Shifts through a copy of three times the size, with `a` in the middle.
static wide_t shift(wide_t a, wide_t count, bool is_left, bool is_signed)
{
    size_t width = 8 * a.size, distance = 0;
    memcpy(&distance, resized(count, sizeof distance, false).bytes, sizeof distance);
    if (distance > width || 8 * count.size - count_zeros(count, true) > 8 * sizeof distance)
        distance = width;
    wide_t padded = zeros(3 * a.size + 1), result = zeros(a.size);
    memcpy(padded.bytes + a.size, resized(a, 2 * a.size, is_signed).bytes, 2 * a.size);
    size_t start = is_left ? width - distance : width + distance;
    for (size_t i = 0; i < a.size; i++) {
        const uint8_t *pair = padded.bytes + start / 8 + i;
        result.bytes[i] = (uint8_t)((pair[0] | pair[1] << 8) >> start % 8);
    }
    return result;
}

static wide_t divide(wide_t a, wide_t b, bool is_signed, bool wants_remainder)
{
    bool a_is_negative = is_signed && is_negative(a), b_is_negative = is_signed && is_negative(b);
    if (count_zeros(b, true) == 8 * b.size)
        throw_divide_error();
    wide_t dividend = negated_if(a_is_negative, a), quotient = zeros(a.size);
    wide_t divisor = resized(negated_if(b_is_negative, b), a.size + 1, false);
    wide_t rest = zeros(a.size + 1);
    for (size_t bit = 8 * a.size; bit-- > 0;) {
        add_multiple(rest, rest, 1, 0).bytes[0] |= bit_at(dividend, bit);
        if (compare(rest, divisor, false) >= 0) {
            add_multiple(rest, divisor, -1, 0);
            quotient.bytes[bit / 8] |= 1 << bit % 8;
        }
    }
    if (wants_remainder)
        return negated_if(a_is_negative, rest);
    if (is_signed && a_is_negative == b_is_negative && is_negative(quotient))
        throw_divide_error();
    return negated_if(a_is_negative != b_is_negative, quotient);
}

static jl_value_t *checked(char operation, jl_value_t **args, bool is_signed)
{
    size_t size = type_of(args[0])->size;
    wide_t exact = combine(operation, resized(operand(args[0]), 2 * size, is_signed),
                           resized(operand(args[1]), 2 * size, is_signed));
    wide_t kept = resized((wide_t){exact.bytes, size}, 2 * size, is_signed);
    jl_value_t *parts[] = {box_bits(type_of(args[0]), exact.bytes),
                           box_bool(compare(exact, kept, false) != 0)};
    return tuple_new(parts, 2);
}

static size_t count_ones(wide_t a)
{
    size_t count = 0;
    for (size_t i = 0; i < a.size; i++)
        count += (size_t)__builtin_popcount(a.bytes[i]);
    return count;
}

// The intrinsics whose result has the type of the first operand.
static wide_t compute(builtin_id_t id, wide_t a, wide_t b)
{
    switch (id) {
    case INTRINSIC_neg_int: return negated_if(true, a);
    case INTRINSIC_not_int: return combine('~', a, a);
    case INTRINSIC_bswap_int: return combine('<', a, a);
    case INTRINSIC_ctpop_int: return from_count(count_ones(a), a.size);
    case INTRINSIC_ctlz_int: return from_count(count_zeros(a, true), a.size);
    case INTRINSIC_cttz_int: return from_count(count_zeros(a, false), a.size);
    case INTRINSIC_add_int: return combine('+', a, b);
    case INTRINSIC_sub_int: return combine('-', a, b);
    case INTRINSIC_mul_int: return combine('*', a, b);
    case INTRINSIC_and_int: return combine('&', a, b);
    case INTRINSIC_or_int: return combine('|', a, b);
    case INTRINSIC_xor_int: return combine('^', a, b);
    case INTRINSIC_flipsign_int: return negated_if(is_negative(b), a);
    case INTRINSIC_shl_int: return shift(a, b, true, false);
    case INTRINSIC_lshr_int: return shift(a, b, false, false);
    case INTRINSIC_ashr_int: return shift(a, b, false, true);
    case INTRINSIC_sdiv_int:
    case INTRINSIC_checked_sdiv_int: return divide(a, b, true, false);
    case INTRINSIC_srem_int:
    case INTRINSIC_checked_srem_int: return divide(a, b, true, true);
    case INTRINSIC_udiv_int:
    case INTRINSIC_checked_udiv_int: return divide(a, b, false, false);
    case INTRINSIC_urem_int:
    case INTRINSIC_checked_urem_int: return divide(a, b, false, true);
    default: jl_error("this intrinsic is not implemented for types wider than 128 bits");
    }
}

jl_value_t *intrinsic_wide(builtin_id_t id, jl_value_t **args, uint32_t count)
{
    wide_t a = operand(args[0]), b = operand(args[count - 1]);
    switch (id) {
    case INTRINSIC_eq_int: return box_bool(compare(a, b, false) == 0);
    case INTRINSIC_ne_int: return box_bool(compare(a, b, false) != 0);
    case INTRINSIC_ult_int: return box_bool(compare(a, b, false) < 0);
    case INTRINSIC_ule_int: return box_bool(compare(a, b, false) <= 0);
    case INTRINSIC_slt_int: return box_bool(compare(a, b, true) < 0);
    case INTRINSIC_sle_int: return box_bool(compare(a, b, true) <= 0);
    case INTRINSIC_checked_sadd_int: return checked('+', args, true);
    case INTRINSIC_checked_ssub_int: return checked('-', args, true);
    case INTRINSIC_checked_smul_int: return checked('*', args, true);
    case INTRINSIC_checked_uadd_int: return checked('+', args, false);
    case INTRINSIC_checked_usub_int: return checked('-', args, false);
    case INTRINSIC_checked_umul_int: return checked('*', args, false);
    default: return box_bits(type_of(args[0]), compute(id, a, b).bytes);
    }
}

jl_value_t *intrinsic_resize_wide(jl_datatype_t *type, jl_value_t *value, bool is_signed)
{
    wide_t result = resized(operand(value), type->size, is_signed);
    return type == jl_bool_type ? box_bool(result.bytes[0] & 1) : box_bits(type, result.bytes);
}
