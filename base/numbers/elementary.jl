# Exponentials, logarithms, roots and hyperbolic functions of real numbers. The C library computes
# most; `Float16` goes through `Float32`, and other reals through `float`.

"ℯ to the power `x`."
function exp end
"2 to the power `x`."
function exp2 end
"10 to the power `x`."
function exp10 end
"`exp(x) - 1`, accurate for small `x`."
function expm1 end
"The natural logarithm, or with two arguments the logarithm of the second to the base of the first."
function log end
"The logarithm to base 2."
function log2 end
"The logarithm to base 10."
function log10 end
"`log(1 + x)`, accurate for small `x`."
function log1p end
"The real cube root."
function cbrt end
"The hyperbolic sine."
function sinh end
"The hyperbolic cosine."
function cosh end
"The hyperbolic tangent."
function tanh end
"The inverse hyperbolic sine."
function asinh end
"The inverse hyperbolic cosine."
function acosh end
"The inverse hyperbolic tangent."
function atanh end
"The tangent of an angle in radians."
function tan end
"The inverse sine, in radians."
function asin end
"The inverse cosine, in radians."
function acos end
"The inverse tangent in radians; `atan(y, x)` is the angle of the point `(x, y)`."
function atan end

@noinline throw_not_finite(name::String, x) = throw(DomainError(x, "$name(x) is only defined for finite x."))

for (f, check) in (
    (:exp, nothing), (:exp2, nothing), (:expm1, nothing), (:atan, nothing),
    (:sinh, nothing), (:cosh, nothing), (:tanh, nothing), (:asinh, nothing),
    (:log, :(x < zero(x) && throw_needs_complex(:log, x))),
    (:log2, :(x < zero(x) && throw_needs_complex(:log2, x))),
    (:log1p, :(x < -one(x) && throw_needs_complex(:log1p, x, "a real argument < -1"))),
    (:tan, :(isinf(x) && throw_not_finite("tan", x))),
    (:asin, :(abs(x) > one(x) && throw_domain(x, "asin(x) is not defined for |x| > 1."))),
    (:acos, :(abs(x) > one(x) && throw_domain(x, "acos(x) not defined for |x| > 1"))),
    (:acosh, :(x < one(x) && throw_domain(x, "acosh(x) is only defined for x ≥ 1."))),
    (:atanh, :(abs(x) > one(x) && throw_domain(x, "atanh(x) is only defined for |x| ≤ 1."))))
    # Only these have single-precision versions that are both faster and as accurate as rounding a double.
    single = f in (:exp, :exp2, :log, :log2) ? :(ccall($(QuoteNode(Symbol(f, :f))), Float32, (Float32,), x)) :
        :(Float32(ccall($(QuoteNode(f)), Float64, (Float64,), Float64(x))))
    double = f in (:sinh, :cosh, :tanh, :atanh, :log1p) ? :($(Symbol(:compute_, f))(x)) : :(ccall($(QuoteNode(f)), Float64, (Float64,), x))
    @eval begin
        @assume_effects :foldable $f(x::Float64) = ($check; $double)
        @assume_effects :foldable $f(x::Float32) = ($check; $single)
        $f(x::Float16) = Float16($f(Float32(x)))
    end
end

exp10(x::T) where {T<:IEEEFloat} = T(libm_pow(10.0, Float64(x)))

# Away from zero the definitions in terms of `exp` and `log` lose nothing, and are quicker than the C library.

const SINH_SERIES = ntuple(k -> 1 / prod(Float64, 1:2k+3), 11)

function compute_sinh(x::Float64)
    if abs(x) < 2.1
        square, square_error = two_product(x, x)
        cube, cube_error = two_product(square, x)
        term, term_error = wide_product((cube, muladd(square_error, x, cube_error)), SIXTH)
        leading, low = two_sum(x, term)
        return copysign(leading + muladd(cube * square, evalpoly(square, SINH_SERIES), low + term_error), x)
    end
    abs(x) < 709 || return ccall(:sinh, Float64, (Float64,), x)
    power = exp(abs(x))
    return copysign((power - 1 / power) / 2, x)
end

function compute_cosh(x::Float64)
    1 <= abs(x) < 709 || return ccall(:cosh, Float64, (Float64,), x)
    power = exp(abs(x))
    return (power + 1 / power) / 2
end

# Near zero, Lambert's continued fraction, cut off after eight terms, as `x` less a correction.
function compute_tanh(x::Float64)
    abs(x) < 0.5 || return copysign(1 - 2 / (exp(2abs(x)) + 1), x)
    square = x * x
    ratio = evalpoly(square, (675675.0, 45045.0, 594.0, 1.0)) / evalpoly(square, (2027025.0, 945945.0, 51975.0, 630.0, 1.0))
    return copysign(muladd(-x * square, ratio, x), x)
end

function compute_atanh(x::Float64)
    size = abs(x)
    return copysign((size < 0.5 ? log1p(2size / (1 - size)) : log((1 + size) / (1 - size))) / 2, x)
end

function compute_log1p(x::Float64)
    1e-6 < abs(x) < 0x1p1000 && x != -1 || return ccall(:log1p, Float64, (Float64,), x)
    sum, error = two_sum(1.0, x)
    iszero(error) && return log(sum)
    k, (high, low) = wide_log(sum)
    whole = wide_product((k, 0.0), LOG_OF_2)
    leading, carry = two_sum(whole[1], high)
    return leading + (carry + whole[2] + low + error / sum)
end

const LOG_OF_2 = (0.6931471805599453, 2.3190468138462996e-17)

# log10(2) and log10(ℯ), each as an unevaluated sum.
const LOG10_OF_2 = (0.3010299956639812, -2.8037281277851704e-18)
const LOG10_OF_E = (0.4342944819032518, 1.098319650216765e-17)
const ATANH_SERIES = ntuple(k -> 1 / (2k + 1), 11)

# `k`, and `log(m)` as an unevaluated sum, where `x == 2^k * m` and `m` is within a factor √2 of one.
# That is `2atanh(s)` for `s == (m - 1) / (m + 1)`.
@inline function wide_log(x::Float64)
    k = (signed(float_bits(x)) - signed(float_bits(0.7071067811865476))) >> 52
    m = bitcast(Float64, signed(float_bits(x)) - k << 52)
    divisor, divisor_low = two_sum(m, 1.0)
    s = (m - 1.0) / divisor
    s_low = (fma(-s, divisor, m - 1.0) - s * divisor_low) / divisor
    square = s * s
    return Float64(k), (2s, 2muladd(s * square, evalpoly(square, ATANH_SERIES), muladd(square, s_low, s_low)))
end

# The C library's is off by one unit too often.
@assume_effects :foldable function log10(x::Float64)
    x < 0.0 && throw_needs_complex(:log10, x)
    floatmin(Float64) <= x < Inf || return ccall(:log10, Float64, (Float64,), x)
    k, natural = wide_log(x)
    fraction = wide_product(natural, LOG10_OF_E)
    whole = wide_product((k, 0.0), LOG10_OF_2)
    high, low = two_sum(whole[1], fraction[1])
    return high + (low + whole[2] + fraction[2])
end
log10(x::T) where {T<:Union{Float16,Float32}} = x < zero(T) ? throw_needs_complex(:log10, x) : T(log10(Float64(x)))

# One Newton step on an exact residual makes up for the C library's few units of error.
@assume_effects :foldable function cbrt(x::Float64)
    isfinite(x) && !iszero(x) || return x
    abs(x) < 0x1p-900 && return cbrt(x * 0x1p300) * 0x1p-100
    abs(x) > 0x1p900 && return cbrt(x * 0x1p-300) * 0x1p100
    y = ccall(:cbrt, Float64, (Float64,), x)
    square, square_error = two_product(y, y)
    return y - (fma(square, y, -x) + square_error * y) / 3square
end
cbrt(x::T) where {T<:Union{Float16,Float32}} = T(cbrt(Float64(x)))
cbrt(x::AbstractFloat) = x < 0 ? -(-x)^(1//3) : x^(1//3)
const ∛ = cbrt

"The non-negative fourth root."
fourthroot(x::Number) = sqrt(sqrt(x))
fourthroot(x::T) where {T<:Union{Float16,Float32}} = T(sqrt(sqrt(Float64(x))))
const ∜ = fourthroot

# `x` as a float, for a function that has no method of its own for `x`.
function as_float_for(f, x::Real)
    y = float(x)
    typeof(y) === typeof(x) && throw(MethodError(f, (x,)))
    return y
end

for f in (:sqrt, :cbrt, :exp, :exp2, :exp10, :expm1, :log, :log2, :log10, :log1p, :sin, :cos, :tan, :asin, :acos, :atan,
    :sinh, :cosh, :tanh, :asinh, :acosh, :atanh, :exponent, :significand, :frexp)
    @eval $f(x::Real) = $f(as_float_for($f, x))
end
exp2(x::AbstractFloat) = 2^x
exp10(x::AbstractFloat) = 10^x

log(base::Number, x::Number) = typeof(base) === typeof(x) ? log(x) / log(base) : log(promote(base, x)...)

@assume_effects :foldable atan(y::T, x::T) where {T<:IEEEFloat} = T(ccall(:atan2, Float64, (Float64, Float64), y, x))

function atan(y::Real, x::Real)
    typeof(x) === typeof(y) && isa(x, AbstractFloat) && throw_undefined_operation(:atan, typeof(x))
    return atan(promote(float(y), float(x))...)
end

"The square root of the sum of the squared magnitudes, without overflow or underflow on the way."
hypot(x::Number) = abs(float(x))
hypot(x::T, y::T) where {T<:Union{Float16,Float32}} = T(hypot(Float64(x), Float64(y)))

# Borges, "An improved algorithm for hypot(a,b)", 2019: correct the plain formula by its exact residual.
function hypot(x::Float64, y::Float64)
    large, small = max(abs(x), abs(y)), min(abs(x), abs(y))
    0x1p-450 < large < 0x1p500 || return ccall(:hypot, Float64, (Float64, Float64), x, y)
    h = sqrt_llvm(fma(large, large, small * small))
    h_square, large_square = h * h, large * large
    residual = fma(-small, small, h_square - large_square) + fma(h, h, -h_square) - fma(large, large, -large_square)
    return h - residual / 2h
end

function hypot(x::Number, others::Number...)
    sizes = map(z -> abs(float(z)), promote(x, others...))
    isa(sizes, NTuple{2,Union{IEEEFloat,BigFloat}}) && return hypot(sizes...)
    any(isinf, sizes) && return oftype(first(sizes), Inf)
    largest = maximum(sizes)
    iszero(largest) && return largest
    scale = isa(largest, IEEEFloat) && !isnan(largest) ? ldexp(one(largest), exponent(largest)) : largest
    return scale * sqrt(sum(size -> abs2(size / scale), sizes))
end

"The secant of an angle in radians."
sec(x::Number) = inv(cos(x))
"The cosecant of an angle in radians."
csc(x::Number) = inv(sin(x))
"The cotangent of an angle in radians."
cot(x::Number) = inv(tan(x))
"The hyperbolic secant."
sech(x::Number) = inv(cosh(x))
"The hyperbolic cosecant."
csch(x::Number) = inv(sinh(x))
"The hyperbolic cotangent."
coth(x::Number) = inv(tanh(x))
"The inverse secant, in radians."
asec(x::Number) = acos(inv(x))
"The inverse cosecant, in radians."
acsc(x::Number) = asin(inv(x))
"The inverse cotangent, in radians."
acot(x::Number) = atan(inv(x))
"The inverse hyperbolic secant."
asech(x::Number) = acosh(inv(x))
"The inverse hyperbolic cosecant."
acsch(x::Number) = asinh(inv(x))
"The inverse hyperbolic cotangent."
acoth(x::Number) = atanh(inv(x))
