# The layout of IEEE floats: their limits, their neighbours, and taking them apart.

"The largest finite value of a floating-point type."
floatmax(x::T) where {T<:AbstractFloat} = floatmax(T)
floatmax() = floatmax(Float64)
"The smallest positive normal value of a floating-point type."
floatmin(x::T) where {T<:AbstractFloat} = floatmin(T)
floatmin() = floatmin(Float64)
"The gap between `x` and the next float of greater magnitude; for a type, that gap at one."
eps() = eps(Float64)
"The largest value up to which a floating-point type holds every integer."
maxintfloat(x::T) where {T<:AbstractFloat} = maxintfloat(T)
maxintfloat() = maxintfloat(Float64)
maxintfloat(::Type{T}, ::Type{I}) where {T<:AbstractFloat,I<:Integer} = min(maxintfloat(T), T(typemax(I)))

for (T, U, fraction) in ((Float16, UInt16, 10), (Float32, UInt32, 23), (Float64, UInt64, 52))
    width = bit_width(T) - fraction - 1
    bias = 1 << (width - 1) - 1
    @eval begin
        uinttype(::Type{$T}) = $U
        inttype(::Type{$T}) = $(signed(U))
        float_bits(x::$T) = bitcast($U, x)
        significand_bits(::Type{$T}) = $fraction
        exponent_bits(::Type{$T}) = $width
        exponent_bias(::Type{$T}) = $bias
        exponent_max(::Type{$T}) = $bias
        sign_mask(::Type{$T}) = $(one(U) << (fraction + width))
        exponent_mask(::Type{$T}) = $(U(2bias + 1) << fraction)
        exponent_one(::Type{$T}) = $(U(bias) << fraction)
        significand_mask(::Type{$T}) = $(one(U) << fraction - one(U))
        floatmin(::Type{$T}) = $(bitcast(T, one(U) << fraction))
        floatmax(::Type{$T}) = $(bitcast(T, U(2bias + 1) << fraction - one(U)))
        eps(::Type{$T}) = $(bitcast(T, U(bias - fraction) << fraction))
        maxintfloat(::Type{$T}) = $(bitcast(T, U(bias + fraction + 1) << fraction))
    end
end

reinterpret(::Type{Unsigned}, x::IEEEFloat) = float_bits(x)
reinterpret(::Type{Signed}, x::IEEEFloat) = signed(float_bits(x))

"The number of digits in the significand of a floating-point value or type, by default in base 2."
precision(::Type{T}; base::Integer=2) where {T<:IEEEFloat} = precision_in_base(significand_bits(T) + 1, base)
precision(x::T; base::Integer=2) where {T<:AbstractFloat} = base == 2 ? precision(T) : precision(T; base)

function precision_in_base(bits::Int, base::Integer)
    base > 1 || throw_domain(base, "`base` cannot be less than 2.")
    return base == 2 ? bits : floor(Int, bits / log2(base))
end

"Whether `x` is not zero yet smaller in magnitude than `floatmin`."
issubnormal(x::T) where {T<:IEEEFloat} = !iszero(x) & (abs(x) < floatmin(T))

function eps(x::T) where {T<:IEEEFloat}
    isfinite(x) || return T(NaN)
    return abs(bitcast(T, xor(float_bits(x), one(uinttype(T)))) - x)
end

"The float that comes `n` places, by default one, after `x`."
function nextfloat(x::T, n::Integer) where {T<:IEEEFloat}
    (isnan(x) || iszero(n)) && return x
    U = uinttype(T)
    magnitude = Int128(float_bits(abs(x)))
    place = (signbit(x) ? -magnitude : magnitude) + Int128(clamp(n, -Int128(typemax(U)), Int128(typemax(U))))
    y = bitcast(T, min(abs(place), Int128(exponent_mask(T))) % U)
    return place < 0 || place == 0 && signbit(x) ? -y : y
end
nextfloat(x::AbstractFloat) = nextfloat(x, 1)

"The float that comes `n` places, by default one, before `x`."
prevfloat(x::AbstractFloat, n::Integer) = -nextfloat(-x, n)
prevfloat(x::AbstractFloat) = nextfloat(x, -1)

# The integer significand and the exponent of its last bit, for finite `x`: `abs(x) == m * 2^e`.
function integer_parts(x::T) where {T<:IEEEFloat}
    bits = float_bits(x)
    biased = ((bits & exponent_mask(T)) >> significand_bits(T)) % Int
    m = (bits & significand_mask(T)) % UInt64
    e = max(biased, 1) - exponent_bias(T) - significand_bits(T)
    return (biased === 0 ? m : m | one(UInt64) << significand_bits(T), e)
end

"The largest integer `n` for which `2^n <= abs(x)`."
function exponent(x::IEEEFloat)
    isfinite(x) || throw_domain(x, "Cannot be NaN or Inf.")
    iszero(x) && throw_domain(x, "Cannot be ±0.0.")
    m, e = integer_parts(x)
    return e + top_set_bit(m) - 1
end

function exponent(x::Integer)
    iszero(x) && throw_domain(x, "cannot be zero")
    return top_set_bit(uabs(x)) - 1
end

"`x` scaled by a power of two so that its magnitude is in `[1, 2)`."
function significand(x::T) where {T<:IEEEFloat}
    isfinite(x) && !iszero(x) || return x
    normal = issubnormal(x) ? x * maxintfloat(T) : x
    return bitcast(T, float_bits(normal) & ~exponent_mask(T) | exponent_one(T))
end

"`(f, n)` such that `x == f * 2^n` and the magnitude of `f` is in `[1/2, 1)`."
function frexp(x::T) where {T<:IEEEFloat}
    isfinite(x) && !iszero(x) || return (x, 0)
    return (significand(x) * T(0.5), exponent(x) + 1)
end

"`x * 2^n`."
function ldexp(x::Float64, n::Integer)
    -1022 <= n <= 1023 && return x * bitcast(Float64, (Int(n) + 1023) << 52)
    return ccall(:ldexp, Float64, (Float64, Cint), x, clamp(n, Cint))
end
ldexp(x::T, n::Integer) where {T<:Union{Float16,Float32}} = T(ldexp(Float64(x), n))

"The fractional and whole parts of `x`, both with its sign."
modf(x) = isinf(x) ? (flipsign(zero(x), x), x) : (rem(x, one(x)), trunc(x))

function modf(x::IEEEFloat)
    whole = trunc_llvm(x)
    return (copysign(isinf(x) ? zero(x) : x - whole, x), whole)
end

# The sum and the product as a rounded result and its exact error.
function two_sum(a::T, b::T) where {T<:AbstractFloat}
    sum = a + b
    shifted = sum - a
    return (sum, (a - (sum - shifted)) + (b - shifted))
end

function two_product(a::T, b::T) where {T<:AbstractFloat}
    product = a * b
    return (product, fma(a, b, -product))
end
