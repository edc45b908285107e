# Rounding to whole numbers, to digits and to other types. A new type defines `round(x, mode)` and
# gets the rest.

"Round to a whole number, or to `digits` or `sigdigits` places. With a type first, convert to it too."
round(x; options...) = round(x, RoundNearest; options...)
"Like `round`, but always downwards."
floor(x; options...) = round(x, RoundDown; options...)
"Like `round`, but always upwards."
ceil(x; options...) = round(x, RoundUp; options...)
"Like `round`, but always towards zero."
trunc(x; options...) = round(x, RoundToZero; options...)

for (f, mode, intrinsic) in ((:round, RoundNearest, :rint_llvm), (:floor, RoundDown, :floor_llvm),
    (:ceil, RoundUp, :ceil_llvm), (:trunc, RoundToZero, :trunc_llvm))
    @eval begin
        $f(x::IEEEFloat) = $intrinsic(x)
        round(x::IEEEFloat, ::$(typeof(mode))) = $intrinsic(x)
        $f(::Type{T}, x) where {T} = round(T, x, $mode)
    end
end

round(x::Integer, ::RoundingMode) = x
round(::Type{T}, x, mode::RoundingMode) where {T} = convert(T, round(x, mode))

# Cutting the fraction off needs no rounding of its own.
function round(::Type{T}, x::IEEEFloat, mode::RoundingMode{:ToZero}) where {T<:BitInteger}
    in_range(T, Float64(trunc(x))) || throw(InexactError(:round, T, x, mode))
    return unsafe_trunc(T, x)
end

function trunc(::Type{Int}, x::Float64)
    in_range(Int, x) || throw(InexactError(:round, Int, x, RoundToZero))
    return fptosi(Int, x)
end

round(x::AbstractFloat, ::RoundingMode{:FromZero}) = signbit(x) ? round(x, RoundDown) : round(x, RoundUp)

function round(x::AbstractFloat, ::RoundingMode{:NearestTiesAway})
    whole = trunc(x)
    return abs(x - whole) >= 0.5 ? whole + copysign(one(x), x) : whole
end

function round(x::AbstractFloat, ::RoundingMode{:NearestTiesUp})
    nearest = round(x)
    return copysign(x - nearest == 0.5 ? nearest + one(x) : nearest, x)
end

function round(x::Real, mode::RoundingMode; digits::Union{Nothing,Integer}=nothing,
    sigdigits::Union{Nothing,Integer}=nothing, base::Union{Nothing,Integer}=nothing)
    if digits === nothing && sigdigits === nothing
        base === nothing || return round(x, mode)
        typeof(float(x)) === typeof(x) && throw(MethodError(round, (x, mode)))
        return round(float(x), mode)
    end
    digits === nothing || sigdigits === nothing || throw(ArgumentError("`round` cannot use both `digits` and `sigdigits` arguments."))
    y = float(x)
    isfinite(y) || return y
    radix = something(base, 10)
    return round_to_digits(y, mode, digits === nothing ? sigdigits - leading_digit_place(y, radix) : digits, radix)
end

# The number of digits before the point, which is not positive for a magnitude below one.
function leading_digit_place(x::AbstractFloat, base::Integer)
    iszero(x) && return 0
    base == 2 && return 1 + exponent(x)
    return 1 + floor(Int, base == 10 ? log10(abs(x)) : log(base, abs(x)))
end

function round_to_digits(x::AbstractFloat, mode::RoundingMode, digits::Integer, base::Integer)
    radix = oftype(x, base)
    if digits < 0
        step = radix^-digits
        y = round(x / step, mode) * step
        isfinite(y) && return y
        away = mode === RoundFromZero || mode === (signbit(x) ? RoundDown : RoundUp)
        return copysign(away && !iszero(x) ? oftype(x, Inf) : zero(x), x)
    end
    scale = radix^digits
    if isfinite(scale)
        y = round(x * scale, mode) / scale
    else
        root = radix^oftype(x, digits / 2)
        y = round(x * root * root, mode) / root / root
    end
    return isfinite(y) ? y : x
end

for T in (Float16, Float32, Float64)
    @eval $T(x::Real, mode::RoundingMode) = convert_rounding($T, x, mode)
end

function convert_rounding(::Type{T}, x::Real, mode::RoundingMode) where {T}
    y = convert(T, x)
    mode === RoundNearest && return y
    down = mode === RoundDown || mode === (x < 0 ? RoundFromZero : RoundToZero)
    up = mode === RoundUp || mode === (x < 0 ? RoundToZero : RoundFromZero)
    up || down || throw(MethodError(T, (x, mode)))
    return down && y > x ? prevfloat(y) : up && y < x ? nextfloat(y) : y
end

# An integer that the type cannot hold is rounded on in the same direction.
function round(::Type{T}, x::Union{Integer,AbstractFloat}, mode::Union{RoundingMode{:Down},RoundingMode{:Up},RoundingMode{:ToZero}}) where {T<:IEEEFloat}
    return convert_rounding(T, round(x, mode), mode)
end

"The rounding mode that arithmetic on a floating-point type uses."
rounding(::Type{<:IEEEFloat}) = RoundNearest

# The last word of the C library's floating-point environment is the SSE control register.
const FloatEnvironment = NTuple{8,UInt32}
const FLUSH_SUBNORMALS = 0x00008040

function float_environment()
    environment = RefValue{FloatEnvironment}()
    ccall(:fegetenv, Cint, (Ref{FloatEnvironment},), environment)
    return environment[]
end

"Whether this thread's arithmetic may treat subnormal numbers as zero."
get_zero_subnormals() = last(float_environment()) & FLUSH_SUBNORMALS != 0

"Let this thread's arithmetic treat subnormal numbers as zero, or stop it. Returns whether that worked."
function set_zero_subnormals(enable::Bool)
    environment = float_environment()
    control = enable ? last(environment) | FLUSH_SUBNORMALS : last(environment) & ~FLUSH_SUBNORMALS
    return ccall(:fesetenv, Cint, (Ref{FloatEnvironment},), (front(environment)..., control)) == 0
end
