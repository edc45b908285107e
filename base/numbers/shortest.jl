# The shortest decimal that reads back as a given float, by Giulietti's Schubfach algorithm ("The
# Schubfach way to render doubles", 2020). One table serves all three widths.

const LEAST_TABLE_POWER = -292
const GREATEST_TABLE_POWER = 324

# The leading 128 bits of the number with the given 64-bit limbs, least significant first, rounded up.
# `inexact` says that the number is itself short of the true value.
function leading_bits(limbs::Vector{UInt64}, inexact::Bool)
    n = length(limbs)
    shift = leading_zeros(limbs[n])
    bits = (UInt128(limbs[n]) << 64 | limbs[n-1]) << shift | limbs[n-2] >> (64 - shift)
    return bits + (inexact || limbs[n-2] << shift != 0 || any(i -> limbs[i] != 0, 1:n-3))
end

function tabulate_powers_of_ten()
    table = Memory{UInt128}(undef, GREATEST_TABLE_POWER - LEAST_TABLE_POWER + 1)
    # Powers of five have the same leading bits as powers of ten.
    limbs = UInt64[0, 0, 1]
    for k in 0:GREATEST_TABLE_POWER
        table[k-LEAST_TABLE_POWER+1] = leading_bits(limbs, false)
        carry = UInt64(0)
        for i in 3:length(limbs)
            product = widemul(limbs[i], UInt64(5)) + carry
            limbs[i], carry = product % UInt64, (product >> 64) % UInt64
        end
        carry == 0 || push!(limbs, carry)
    end
    limbs = push!(zeros(UInt64, 14), 1)
    for k in -1:-1:LEAST_TABLE_POWER
        carry = UInt128(0)
        for i in length(limbs):-1:1
            limbs[i], carry = divrem(carry << 64 | limbs[i], UInt128(5))
        end
        limbs[end] == 0 && pop!(limbs)
        table[k-LEAST_TABLE_POWER+1] = leading_bits(limbs, true)
    end
    return table
end

const SCALED_POWERS_OF_TEN = tabulate_powers_of_ten()

# The top 64 bits of the 192-bit product, made odd if the rest is not negligible.
function multiply_to_odd(power::UInt128, x::UInt64)
    product = widemul((power >> 64) % UInt64, x) + widemul(power % UInt64, x) >> 64
    return (product >> 64) % UInt64 | (product % UInt64 > 1)
end

# `(digits, exponent)` such that `digits * 10^exponent` is the shortest decimal that rounds to `abs(x)`,
# and the closest of those. `x` is finite and not zero; `digits` may end in zeros.
function shortest_decimal(x::T) where {T<:IEEEFloat}
    c, q = integer_parts(x)
    at_boundary = c == one(UInt64) << significand_bits(T) && abs(x) > floatmin(T)
    k = (q * 1262611 - (at_boundary ? 524031 : 0)) >> 22 # floor(log10(2^q)), or of 3/4 of that
    shift = q + (-k * 1741647) >> 19 + 1
    power = SCALED_POWERS_OF_TEN[-k-LEAST_TABLE_POWER+1]
    # Four times the value and the ends of its rounding interval, in units of 10^k.
    value = multiply_to_odd(power, 4c << shift)
    lower = multiply_to_odd(power, (4c - 2 + at_boundary) << shift) + isodd(c)
    upper = multiply_to_odd(power, (4c + 2) << shift) - isodd(c)
    digits = value >> 2
    if digits >= 10
        fewer = div(digits, UInt64(10))
        below_fits, above_fits = lower <= 40fewer, 40fewer + 40 <= upper
        below_fits === above_fits || return (fewer + above_fits, k + 1)
    end
    below_fits, above_fits = lower <= 4digits, 4digits + 4 <= upper
    below_fits === above_fits || return (digits + above_fits, k)
    halfway = 4digits + 2
    return (digits + (value > halfway || value == halfway && isodd(digits)), k)
end
