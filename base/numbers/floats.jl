# The IEEE floating-point types: arithmetic, conversion, and exact comparison with integers.

"Positive infinity as a `Float64`."
const Inf = bitcast(Float64, 0x7ff0000000000000)
"Positive infinity as a `Float32`."
const Inf32 = bitcast(Float32, 0x7f800000)
"Positive infinity as a `Float16`."
const Inf16 = bitcast(Float16, 0x7c00)
"\"Not a number\" as a `Float64`."
const NaN = bitcast(Float64, 0x7ff8000000000000)
"\"Not a number\" as a `Float32`."
const NaN32 = bitcast(Float32, 0x7fc00000)
"\"Not a number\" as a `Float16`."
const NaN16 = bitcast(Float16, 0x7e00)
"Another name for `Inf`."
const Inf64 = Inf
"Another name for `NaN`."
const NaN64 = NaN

for (op, intrinsic) in ((:+, :add_float), (:-, :sub_float), (:*, :mul_float), (:/, :div_float))
    @eval begin
        $op(x::T, y::T) where {T<:IEEEFloat} = $intrinsic(x, y)
        $op(x::Float64, y::Int) = $intrinsic(x, sitofp(Float64, y))
        $op(x::Int, y::Float64) = $intrinsic(sitofp(Float64, x), y)
    end
end

for (op, intrinsic) in ((:(==), :eq_float), (:!=, :ne_float), (:<, :lt_float), (:<=, :le_float), (:isequal, :fpiseq),
    (:min, :min_float), (:max, :max_float), (:copysign, :copysign_float))
    @eval $op(x::T, y::T) where {T<:IEEEFloat} = $intrinsic(x, y)
end

>(x::T, y::T) where {T<:IEEEFloat} = lt_float(y, x)
>=(x::T, y::T) where {T<:IEEEFloat} = le_float(y, x)
-(x::IEEEFloat) = neg_float(x)
abs(x::IEEEFloat) = abs_float(x)
muladd(x::T, y::T, z::T) where {T<:IEEEFloat} = muladd_float(x, y, z)
fma(x::T, y::T, z::T) where {T<:IEEEFloat} = fma_float(x, y, z)
minmax(x::T, y::T) where {T<:AbstractFloat} = (min(x, y), max(x, y))
min(x::T, y::T) where {T<:AbstractFloat} = isnan(x) || !isnan(y) && isless(x, y) ? x : y
max(x::T, y::T) where {T<:AbstractFloat} = isnan(x) || !isnan(y) && isless(y, x) ? x : y

"The square root. A negative real argument is an error."
sqrt(x::T) where {T<:IEEEFloat} = lt_float(x, zero(T)) ? throw_needs_complex(:sqrt, x) : sqrt_llvm(x)
sqrt(x::Float64) = lt_float(x, 0.0) ? throw_needs_complex(:sqrt, x) : sqrt_llvm(x)
const √ = sqrt

@noinline function throw_needs_complex(name::Symbol, x, argument::String="a negative real argument")
    throw(DomainError(x, "$name was called with $argument but will only return a complex result if called with a complex argument. Try $name(Complex(x))."))
end

# Conversion

for (T, infinity) in ((Float16, Inf16), (Float32, Inf32), (Float64, Inf))
    @eval begin
        $T(x::$T) = x
        $T(x::BitSigned) = sitofp($T, x)
        $T(x::BitUnsigned) = uitofp($T, x)
        $T(x::Bool) = uitofp($T, bitcast(UInt8, x))
        zero(::Type{$T}) = $(sitofp(T, 0))
        zero(::$T) = $(sitofp(T, 0))
        one(::Type{$T}) = $(sitofp(T, 1))
        typemax(::Type{$T}) = $infinity
        typemin(::Type{$T}) = $(neg_float(infinity))
        promote_rule(::Type{$T}, ::Type{<:BitInteger}) = $T
    end
end
Float64(x::Union{Float16,Float32}) = fpext(Float64, x)
Float32(x::Float16) = fpext(Float32, x)
Float32(x::Float64) = fptrunc(Float32, x)
Float16(x::Union{Float32,Float64}) = fptrunc(Float16, x)
AbstractFloat(x::Union{BitInteger,Bool}) = Float64(x)
float(x::Union{BitInteger,Bool}) = Float64(x)

promote_rule(::Type{Float64}, ::Type{Float32}) = Float64
promote_rule(::Type{Float64}, ::Type{Float16}) = Float64
promote_rule(::Type{Float32}, ::Type{Float16}) = Float32
widen(::Type{Float16}) = Float32
widen(::Type{Float32}) = Float64
widen(::Type{Float64}) = BigFloat

unsafe_trunc(::Type{T}, x::IEEEFloat) where {T<:BitSigned} = fptosi(T, x)
unsafe_trunc(::Type{T}, x::IEEEFloat) where {T<:BitUnsigned} = isa(x, Float64) && x < 0.0 ? fptosi(signed(T), x) % T : fptoui(T, x)

# The power of two just above the values of `T`.
float_limit(::Type{T}) where {T<:BitInteger} = add_float(Float64(typemax(T)), 1.0)

# Whether `T` can hold the whole number `x`.
in_range(::Type{T}, x::Float64) where {T<:BitInteger} = le_float(Float64(typemin(T)), x) & lt_float(x, float_limit(T))
in_range(::Type{Int}, x::Float64) = and_int(le_float(-0x1p63, x), lt_float(x, 0x1p63))

for T in BitInteger_types
    @eval function $T(x::IEEEFloat)
        eq_float(trunc_llvm(x), x) && in_range($T, Float64(x)) || throw_inexact($(QuoteNode(T.name.name)), $T, x)
        return $(T <: Signed ? :fptosi : :fptoui)($T, x)
    end
end

# Classification and signs

isnan(x::AbstractFloat) = (x != x)::Bool
isnan(x::IEEEFloat) = ne_float(x, x)
isunordered(x::AbstractFloat) = isnan(x)
isfinite(x::AbstractFloat) = !isnan(x - x)
isfinite(x::T) where {T<:IEEEFloat} = lt_float(abs_float(x), typemax(T))
isinf(x::T) where {T<:IEEEFloat} = eq_float(abs_float(x), typemax(T))
isinteger(x::AbstractFloat) = iszero(x - trunc(x))
iseven(x::AbstractFloat) = isinteger(x) && iszero(rem(x, 2))
isodd(x::AbstractFloat) = isinteger(x) && !iszero(rem(x, 2))
signbit(x::IEEEFloat) = signed(float_bits(x)) < 0
copysign(x::T, y::Real) where {T<:IEEEFloat} = copysign_float(x, ifelse(signbit(y), -one(T), one(T)))

# Order

# An integer that sorts as `x` does, provided that `x` is not `NaN`.
function ordered_bits(x::IEEEFloat)
    bits = signed(float_bits(x))
    return ifelse(bits < zero(bits), xor(bits, typemax(bits)), bits)
end

function isless(x::T, y::T) where {T<:IEEEFloat}
    (ne_float(x, x) | ne_float(y, y)) && return eq_float(x, x)
    return slt_int(ordered_bits(x), ordered_bits(y))
end

for (X, Y) in ((AbstractFloat, AbstractFloat), (AbstractFloat, Real), (Real, AbstractFloat))
    @eval begin
        isequal(x::$X, y::$Y) = (isnan(x) & isnan(y)) | (signbit(x) === signbit(y)) & (x == y)
        isless(x::$X, y::$Y) = !isnan(x) & (isnan(y) | signbit(x) & !signbit(y)) | (x < y)
    end
end

# Rounding an integer to `Float64` keeps its order against any float but the one it rounds to. In that
# one case the comparison is made among integers.
function compare_rounded(x::Float64, n::T) where {T<:BitInteger}
    sle_int(Core.sizeof(T), 4) && return 0
    eq_float(x, float_limit(T)) && return 1
    m = unsafe_trunc(T, x)
    return Int(m > n) - Int(m < n)
end

==(x::IEEEFloat, n::BitInteger) = eq_float(Float64(x), Float64(n)) && compare_rounded(Float64(n), n) === 0
==(n::BitInteger, x::IEEEFloat) = x == n

for op in (:<, :<=)
    @eval function $op(x::IEEEFloat, n::BitInteger)
        a, b = Float64(x), Float64(n)
        return $op(compare_rounded(b, n), 0) ? le_float(a, b) : lt_float(a, b)
    end
    @eval function $op(n::BitInteger, x::IEEEFloat)
        a, b = Float64(n), Float64(x)
        return $op(0, compare_rounded(a, n)) ? le_float(a, b) : lt_float(a, b)
    end
end
