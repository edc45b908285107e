# Raising to a power.

"Raise `x` to the power `n`."
^(x::Number, n::Integer) = power_by_squaring(x, n)
^(x::T, n::T) where {T<:BitInteger} = repeated_product(*, x, n)
^(x::Bool, n::Integer) = n < 0 && !x ? throw_negative_power(x, n) : x | iszero(n)

# The first product may have another type than `x`, as with `Bool` parts.
power_by_squaring(x, n::Integer; mul=*) = repeated_product(mul, isa(x, Number) ? convert(typeof(x * x), x) : x, n)

function repeated_product(multiply::F, x, n::Integer) where {F}
    if n <= 0
        iszero(n) || isone(x) || isone(-x) || throw_negative_power(x, n)
        return iseven(n) ? one(x) : copy(x)
    end
    n == 1 && return copy(x)
    while iseven(n)
        x = multiply(x, x)
        n >>= 1
    end
    result = x
    while (n >>= 1) > 0
        x = multiply(x, x)
        isodd(n) && (result = multiply(result, x))
    end
    return result
end

@noinline function throw_negative_power(@nospecialize(x), n)
    advice = isa(x, Integer) ?
        "Make x or $n a float by adding a zero decimal (e.g., 2.0^$n or 2^$(float(n)) instead of 2^$n) or write 1/x^$(-n), float(x)^$n, x^float($n) or (x//1)^$n." :
        "Convert input to float."
    throw(DomainError(n, "Cannot raise an integer x to a negative power $n.\n$advice"))
end

# `x^n` with `n` written as a literal calls this, so that negative powers of integers can be floats.
literal_pow(f, x, ::Val{n}) where {n} = f(x, n)

@inline function literal_pow(::typeof(^), x, ::Val{n}) where {n}
    (n >= 0 || isa(x, AbstractFloat)) && return n === -1 ? inv(x) : x^n
    n === -1 && return inv(x)
    return isa(x, BitInteger64) ? Float64(x)^n : inv(x)^-n
end
literal_pow(::typeof(^), x::HWNumber, ::Val{0}) = one(x)
literal_pow(::typeof(^), x::HWNumber, ::Val{1}) = x
literal_pow(::typeof(^), x::HWNumber, ::Val{2}) = x * x
literal_pow(::typeof(^), x::HWNumber, ::Val{3}) = x * x * x
literal_pow(::typeof(^), x::HWNumber, ::Val{-2}) = (y = inv(x); y * y)

@assume_effects :foldable libm_pow(x::Float64, y::Float64) = ccall(:pow, Float64, (Float64, Float64), x, y)

# Up to this exponent, multiplying is faster than `pow` and accurate enough.
const MULTIPLY_LIMIT = 4096

function ^(x::Float64, y::Float64)
    if y == trunc(y)
        abs(y) <= MULTIPLY_LIMIT && return x^unsafe_trunc(Int, y)
    elseif x < 0.0 && !isnan(y)
        throw_complex_power(x)
    end
    return libm_pow(x, y)
end

function ^(x::T, y::T) where {T<:Union{Float16,Float32}}
    x < zero(T) && isfinite(y) && y != trunc(y) && throw_complex_power(x)
    return T(ccall(:powf, Float32, (Float32, Float32), x, y))
end

@noinline function throw_complex_power(x)
    throw(DomainError(x, "Exponentiation yielding a complex result requires a complex argument.\nReplace x^y with (x+0im)^y, Complex(x)^y, or similar."))
end

@assume_effects :foldable function ^(x::Float64, n::Integer)
    n == 2 && return x * x
    n == 3 && return x * x * x
    n == -2 && return (y = inv(x); y * y)
    if !iszero(n) && -MULTIPLY_LIMIT <= n <= MULTIPLY_LIMIT
        y = compensated_power(x, Int(n))
        0x1p-960 < abs(y) < Inf && return y
    end
    # A huge `n` loses its parity as a float.
    y = libm_pow(abs(x), Float64(n))
    return isodd(n) ? copysign(y, x) : y
end

# The product of two unevaluated sums `(high, low)`, as another.
@inline function wide_product((a, a_low)::NTuple{2,Float64}, (b, b_low)::NTuple{2,Float64})
    high, low = two_product(a, b)
    return (high, muladd(a, b_low, muladd(a_low, b, low)))
end

# Squares and multiplies while carrying the rounding errors along. The error stays below one unit.
function compensated_power(x::Float64, n::Int)
    base = n < 0 ? (y = inv(x); (y, -fma(x, y, -1.0) * y)) : (x, 0.0)
    product = (1.0, 0.0)
    remaining = abs(n)
    while remaining > 1
        isodd(remaining) && (product = wide_product(product, base))
        base = wide_product(base, base)
        remaining >>= 1
    end
    return product[1] * base[1] + (product[1] * base[2] + product[2] * base[1])
end

function ^(x::T, n::Integer) where {T<:Union{Float16,Float32}}
    n == 3 && isa(x, Float32) && return x * x * x
    return T(0 <= n <= 1024 ? repeated_product(*, Float64(x), n) : Float64(x)^n)
end

"The polynomial with the given coefficients, lowest degree first, at `x`."
evalpoly(x, coefficients::Tuple{Any}) = getfield(coefficients, 1)
@inline evalpoly(x, coefficients::Tuple) = afoldl((value, c) -> muladd(x, value, c), reverse(coefficients)...)

function evalpoly(x, coefficients::AbstractVector)
    value = coefficients[end]
    for i in lastindex(coefficients)-1:-1:firstindex(coefficients)
        value = muladd(x, value, coefficients[i])
    end
    return value
end

"`evalpoly` with the coefficients written as separate arguments."
macro evalpoly(x, coefficients...)
    return Expr(:call, GlobalRef(Base, :evalpoly), esc(x), esc(Expr(:tuple, coefficients...)))
end
