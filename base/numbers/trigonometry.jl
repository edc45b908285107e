# Sines and cosines of radians, half-turns and degrees. Each reduces its argument to a count of quarter
# turns and an angle of at most π/4, held as an unevaluated sum `high + low`, and then sums Taylor
# series whose leading terms are exact. The error stays close to half a unit in the last place.

# π/2 as a sum of three floats.
const HALF_PI = (1.5707963267948966, 6.123233995736766e-17, -1.4973849048591698e-33)
# π/180 as a sum of two.
const DEGREE = (0.017453292519943295, 2.9486522708701687e-19)
# 1/6 as a sum of two.
const SIXTH = (0.16666666666666666, 9.25185853854297e-18)
const SINE_SERIES = ntuple(k -> (-1)^(k + 1) / factorial(2k + 3), 7)
const COSINE_SERIES = ntuple(k -> (-1)^(k + 1) / factorial(2k + 2), 8)
# Beyond this, three floats of π/2 are too few.
const REDUCTION_LIMIT = 0x1p30

@inline function small_sine(high::Float64, low::Float64)
    square, square_error = two_product(high, high)
    cube, cube_error = two_product(square, high)
    term, term_error = two_product(cube, SIXTH[1])
    term_error += muladd(cube, SIXTH[2], muladd(square_error, high, cube_error) * SIXTH[1])
    leading = high - term
    errors = ((high - leading) - term) - term_error + muladd(-0.5square, low, low)
    return leading + muladd(cube * square, evalpoly(square, SINE_SERIES), errors)
end

@inline function small_cosine(high::Float64, low::Float64)
    square, square_error = two_product(high, high)
    leading = muladd(-0.5, square, 1.0)
    errors = muladd(-0.5, square, 1.0 - leading) - muladd(0.5, square_error, muladd(-SIXTH[1], square, 1.0) * high * low)
    return leading + muladd(square * square, evalpoly(square, COSINE_SERIES), errors)
end

# The sine of `quarters * π/2 + high + low`.
@inline function reduced_sine(quarters::Int, high::Float64, low::Float64)
    y = isodd(quarters) ? small_cosine(high, low) : small_sine(high, low)
    return ifelse(quarters & 2 == 0, y, -y)
end

@inline function reduced_sincos(quarters::Int, high::Float64, low::Float64)
    s, c = small_sine(high, low), small_cosine(high, low)
    s, c = ifelse(isodd(quarters), c, s), ifelse(isodd(quarters), -s, c)
    return quarters & 2 == 0 ? (s, c) : (-s, -c)
end

# `x - n * π/2` for a whole `n` near enough that the first difference is exact.
@inline function subtract_quarters(x::Float64, n::Float64)
    product, product_error = two_product(n, HALF_PI[2])
    high, low = two_sum(fma(-n, HALF_PI[1], x), -product)
    return (high, low - muladd(n, HALF_PI[3], product_error))
end

@inline function reduce_radians(x::Float64)
    n = round(x * (1 / HALF_PI[1]))
    return (unsafe_trunc(Int, n), subtract_quarters(x, n)...)
end

"The sine of an angle in radians."
@assume_effects :foldable function sin(x::Float64)
    abs(x) < 0x1p-27 && return x
    abs(x) < 0.785 && return small_sine(x, 0.0)
    abs(x) < REDUCTION_LIMIT && return reduced_sine(reduce_radians(x)...)
    isinf(x) && throw_not_finite("sin", x)
    return ccall(:sin, Float64, (Float64,), x)
end

"The cosine of an angle in radians."
@assume_effects :foldable function cos(x::Float64)
    abs(x) < 0.785 && return small_cosine(x, 0.0)
    if abs(x) < REDUCTION_LIMIT
        quarters, high, low = reduce_radians(x)
        return reduced_sine(quarters + 1, high, low)
    end
    isinf(x) && throw_not_finite("cos", x)
    return ccall(:cos, Float64, (Float64,), x)
end

"`(sin(x), cos(x))`."
sincos(x) = (sin(x), cos(x))

function sincos(x::Float64)
    0x1p-27 <= abs(x) < REDUCTION_LIMIT && return reduced_sincos(reduce_radians(x)...)
    isinf(x) && throw_not_finite("sincos", x)
    return (sin(x), cos(x))
end

for f in (:sin, :cos)
    @eval @assume_effects :foldable function $f(x::T) where {T<:Union{Float16,Float32}}
        isinf(x) && throw_not_finite($(String(f)), x)
        return T(ccall($(QuoteNode(Symbol(f, :f))), Float32, (Float32,), x))
    end
end

# The sine and cosine of `x` units, where a quarter turn is `quarter` units and one unit is `radians`.
# A zero sine has the sign of `x`, and a zero cosine is positive.
@inline function sincos_in_units(x::Float64, quarter::Float64, radians::Tuple{Float64,Float64})
    isnan(x) && return (x, x)
    angle = abs(x) < 0x1p40 ? x : rem(x, 4quarter)
    n = round(angle / quarter)
    remainder = angle - n * quarter
    high, low = two_product(remainder, radians[1])
    s, c = reduced_sincos(unsafe_trunc(Int, n), high, muladd(remainder, radians[2], low))
    return (iszero(s) ? copysign(0.0, x) : s, c + 0.0)
end

function sincos_half_turns(name::Symbol, x::IEEEFloat)
    isinf(x) && throw_needs_finite(name, abs(x))
    return sincos_in_units(Float64(x), 0.5, (2HALF_PI[1], 2HALF_PI[2]))
end

function sincos_degrees(name::Symbol, x::IEEEFloat)
    isinf(x) && throw_needs_finite(name, x)
    return sincos_in_units(Float64(x), 90.0, DEGREE)
end

@noinline throw_needs_finite(name::Symbol, x) = throw(DomainError(x, "`$name(x)` is only defined for finite `x`."))

"`sin(π * x)`, exact at multiples of one half."
sinpi(x::Number) = sin(π * x)
"`cos(π * x)`, exact at multiples of one half."
cospi(x::Number) = cos(π * x)
"`tan(π * x)`, exact at multiples of one quarter."
tanpi(x::Number) = sinpi(x) / cospi(x)
"`(sinpi(x), cospi(x))`."
sincospi(x::Number) = (sinpi(x), cospi(x))
"The sine of an angle in degrees."
sind(x::Number) = sinpi(x / 180)
"The cosine of an angle in degrees."
cosd(x::Number) = cospi(x / 180)
"The tangent of an angle in degrees."
tand(x::Number) = sind(x) / cosd(x)
"`(sind(x), cosd(x))`."
sincosd(x::Number) = (sind(x), cosd(x))

for (unit, both) in ((:pi, :sincos_half_turns), (:d, :sincos_degrees))
    for (stem, result) in ((:sin, :(T(s))), (:cos, :(T(c))), (:tan, :(T(s / c))), (:sincos, :((T(s), T(c)))))
        f = Symbol(stem, unit)
        @eval function $f(x::T) where {T<:IEEEFloat}
            s, c = $both($(QuoteNode(f)), x)
            return $result
        end
        @eval $f(x::Union{Rational,AbstractIrrational}) = $f(float(x))
        @eval $f(x::Integer) = $f(copysign(float(rem(x, $(unit === :pi ? 2 : 360))), x))
    end
end

"Convert an angle from degrees to radians."
deg2rad(x::Number) = x * (oftype(float(real(x)), π) / 180)
"Convert an angle from radians to degrees."
rad2deg(x::Number) = x * (180 / oftype(float(real(x)), π))

# The functions of a square matrix in degrees go by way of those in radians.
for f in (:sin, :cos, :tan, :sincos)
    @eval $(Symbol(f, :d))(A::AbstractMatrix) = $f(deg2rad.(A))
end
for f in (:asin, :acos, :atan, :asec, :acsc, :acot)
    @eval $(Symbol(f, :d))(A::AbstractMatrix) = rad2deg.($f(A))
end

"The secant of an angle in degrees."
secd(x::Number) = inv(cosd(x))
"The cosecant of an angle in degrees."
cscd(x::Number) = inv(sind(x))
"The cotangent of an angle in degrees."
cotd(x::Number) = inv(tand(x))

"The inverse sine, in degrees."
asind(x) = rad2deg(asin(x))
"The inverse cosine, in degrees."
acosd(x) = rad2deg(acos(x))
"The inverse tangent in degrees, of one argument or of two as for `atan`."
atand(y) = rad2deg(atan(y))
atand(y, x) = rad2deg(atan(y, x))
"The inverse secant, in degrees."
asecd(x) = rad2deg(asec(x))
"The inverse cosecant, in degrees."
acscd(x) = rad2deg(acsc(x))
"The inverse cotangent, in degrees."
acotd(x) = rad2deg(acot(x))

"`sinpi(x) / (π * x)`, and 1 at zero."
function sinc(x::Number)
    isa(x, Integer) && return iszero(x) ? one(x) : zero(x)
    y = float(x)
    return iszero(y) ? one(y) : isinf(real(y)) && isfinite(imag(y)) ? zero(y) : sinpi(y) / (π * y)
end

"The derivative of `sinc`."
function cosc(x::Number)
    y = float(x)
    isinf(real(y)) && isfinite(imag(y)) && return zero(y)
    iszero(y) && return -y
    abs(y) >= 0.5 && return (cospi(y) - sinpi(y) / (π * y)) / y
    # The closed form cancels near zero, where the series converges quickly.
    t = π * y
    term = total = -t / 3
    for k in 1:typemax(Int)
        term *= -t * t / (2k * (2k + 3))
        isequal(total + term, total) && break
        total += term
    end
    return π * total
end

"The remainder of `x` after division by the exact 2π, with the quotient rounded by `mode`."
function rem2pi(x::Float64, mode::RoundingMode)
    isfinite(x) || return NaN
    abs(x) < REDUCTION_LIMIT || return Float64(rem2pi(BigFloat(x; precision=128), mode))
    turns = round(x / 4HALF_PI[1])
    high, low = iszero(turns) ? (x, 0.0) : subtract_quarters(x, 4turns)
    if mode === RoundNearest
        (abs(high) - 2HALF_PI[1]) + flipsign(low, high) > 2HALF_PI[2] || return iszero(turns) ? x : high + low
    else
        wants_negative = mode === RoundUp || mode === (x < 0 ? RoundToZero : RoundFromZero)
        (iszero(high) || (high < 0) === wants_negative) && return iszero(turns) ? x : high + low
    end
    moved, error = two_sum(high, -copysign(4HALF_PI[1], high))
    return moved + (error + low - copysign(4HALF_PI[2], high))
end
rem2pi(x::T, mode::RoundingMode) where {T<:Union{Float16,Float32}} = T(rem2pi(Float64(x), mode))
rem2pi(x::Real, mode::RoundingMode) = rem2pi(as_float_for(rem2pi, x), mode)

function rem2pi(x::BitInteger, mode::RoundingMode)
    float(x) == x || throw(ArgumentError("Integer argument to rem2pi is too large: $x"))
    return rem2pi(float(x), mode)
end

"`x` modulo the exact 2π, in `[0, 2π)`."
mod2pi(x) = rem2pi(x, RoundDown)
