# Floats of any precision, on MPFR. MPFR never resizes a number, so the limbs belong to the collector.

const libmpfr = "libmpfr.so.6"

macro mpfr(ex)
    return library_call("mpfr_", libmpfr, ex)
end

# The value that an MPFR function writes to its first argument, rounded by its last; both are left out.
macro mpfr_result(call)
    filled = Expr(:call, call.args[1], :result, tail((call.args...,))..., :(current_rounding()::Cint))
    return esc(:(let result = allocate_bigfloat(default_precision())
        @mpfr $filled::Cint
        result
    end))
end

# In the order of MPFR's codes, from 0.
@enum MPFRRoundingMode::Cint MPFRRoundNearest MPFRRoundToZero MPFRRoundUp MPFRRoundDown MPFRRoundFromZero MPFRRoundFaithful
const MPFR_MODES = (RoundNearest, RoundToZero, RoundUp, RoundDown, RoundFromZero)
# The exponent field of a `NaN`.
const MPFR_NAN = typemin(Clong) + 2

# A setting has one value for the process, unless a dynamic scope overrides it.
const DEFAULT_PRECISION = RefValue(256)
const DEFAULT_ROUNDING = RefValue(MPFRRoundNearest)
const SCOPED_PRECISION = ScopedValues.ScopedValue{Int}()
const SCOPED_ROUNDING = ScopedValues.ScopedValue{Cint}()

default_precision() = something(ScopedValues.get(SCOPED_PRECISION), DEFAULT_PRECISION[])
current_rounding() = something(ScopedValues.get(SCOPED_ROUNDING), bitcast(Cint, DEFAULT_ROUNDING[]))

function mpfr_code(mode::RoundingMode)
    position = findfirst(==(mode), MPFR_MODES)
    position === nothing && throw(ArgumentError("invalid rounding mode for BigFloat: $mode"))
    return Cint(position - 1)
end

function precision_bits(precision::Integer, base::Integer)
    base > 1 || throw_domain(base, "`base` cannot be less than 2.")
    precision > 0 || throw_domain(precision, "`precision` cannot be less than 1.")
    return base == 2 ? Int(precision) : ceil(Int, precision * log2(base))
end

"Set the precision of new `BigFloat`s, for good or, given a function first, while it runs."
setprecision(::Type{BigFloat}, precision::Integer; base::Integer=2) = (DEFAULT_PRECISION[] = precision_bits(precision, base); precision)
setprecision(f::Function, ::Type{BigFloat}, precision::Integer; base::Integer=2) = ScopedValues.with(f, SCOPED_PRECISION => precision_bits(precision, base))
setprecision(precision::Integer; base::Integer=2) = setprecision(BigFloat, precision; base)
setprecision(f::Function, precision::Integer; base::Integer=2) = setprecision(f, BigFloat, precision; base)

"Set the rounding mode of `BigFloat` arithmetic, for good or, given a function first, while it runs."
setrounding(::Type{BigFloat}, mode::RoundingMode) = (DEFAULT_ROUNDING[] = MPFRRoundingMode(mpfr_code(mode)); mode)
setrounding(f::Function, ::Type{BigFloat}, mode::RoundingMode) = ScopedValues.with(f, SCOPED_ROUNDING => mpfr_code(mode))
rounding(::Type{BigFloat}) = MPFR_MODES[current_rounding()+1]

precision(::Type{BigFloat}; base::Integer=2) = precision_in_base(default_precision(), base)
precision(x::BigFloat; base::Integer=2) = precision_in_base(x.prec, base)

function allocate_bigfloat(precision::Int)
    precision > 0 || throw_domain(precision, "`precision` cannot be less than 1.")
    limbs = Memory{Limb}(undef, cld(precision, 64))
    return Core._new(BigFloat, precision, Cint(1), MPFR_NAN, Ptr{Limb}(limbs.ptr), limbs)
end

cconvert(::Type{Ref{BigFloat}}, x::Number) = with_limbs(convert(BigFloat, x))
unsafe_convert(::Union{Type{Ref{BigFloat}},Type{Ptr{BigFloat}}}, x::BigFloat) = Ptr{BigFloat}(Core.objectaddress(x))
duplicate(x::BigFloat) = assign!(allocate_bigfloat(x.prec), x, Cint(0))
deepcopy_internal(x::BigFloat, seen::IdDict) = get!(() -> duplicate(x), seen, x)::BigFloat

# Conversion

assign!(to::BigFloat, x::BigFloat, mode::Cint) = (@mpfr set(to, x, mode::Cint)::Cint; to)
assign!(to::BigFloat, x::IEEEFloat, mode::Cint) = (@mpfr set_d(to, x::Float64, mode::Cint)::Cint; to)
assign!(to::BigFloat, x::BitSigned64, mode::Cint) = (@mpfr set_si(to, x::Clong, mode::Cint)::Cint; to)
assign!(to::BigFloat, x::Integer, mode::Cint) = (@mpfr set_z(to, BigInt(x), mode::Cint)::Cint; to)
assign!(to::BigFloat, x::Rational, mode::Cint) = (@mpfr div(to, exactly(x.num), exactly(x.den), mode::Cint)::Cint; to)
assign!(to::BigFloat, text::AbstractString, mode::Cint) = assign_text!(to, text, 0, mode) ? to : throw_unparsed(BigFloat, text)

function assign_text!(to::BigFloat, text::AbstractString, base::Int, mode::Cint)
    numeral = String(rstrip(text))
    return !('\0' in numeral) && iszero(@mpfr set_str(to, numeral::Ptr{UInt8}, base::Cint, mode::Cint)::Cint)
end

# `x` with as much precision as it needs, so that an operation on it rounds only once.
exactly(x::BigFloat) = x
exactly(x::Union{IEEEFloat,BitInteger64}) = assign!(allocate_bigfloat(64), x, Cint(0))
exactly(x::Integer) = assign!(allocate_bigfloat(max(top_set_bit(abs(BigInt(x))), 1)), x, Cint(0))

for Source in (BigFloat, IEEEFloat, Integer, Rational, AbstractString)
    @eval function BigFloat(x::$Source, mode::RoundingMode=rounding(BigFloat); precision::Integer=default_precision())
        isa(x, BigFloat) && x.prec == precision && return x
        return assign!(allocate_bigfloat(Int(precision)), x, mpfr_code(mode))
    end
end

BigFloat(x::Union{Real,AbstractString}, precision::Integer, mode::RoundingMode=rounding(BigFloat)) = BigFloat(x, mode; precision)
AbstractFloat(x::BigInt) = BigFloat(x)
big(x::AbstractFloat) = convert(BigFloat, x)
big(::Type{<:AbstractFloat}) = BigFloat
widen(::Type{BigFloat}) = BigFloat
promote_rule(::Type{BigFloat}, ::Type{<:Real}) = BigFloat
promote_rule(::Type{BigInt}, ::Type{<:AbstractFloat}) = BigFloat

Float64(x::BigFloat) = @mpfr get_d(x, current_rounding()::Cint)::Float64
Float32(x::BigFloat) = @mpfr get_flt(x, current_rounding()::Cint)::Float32

# Rounding to odd first keeps the second rounding from going wrong.
function Float16(x::BigFloat)
    y = @mpfr get_d(x, mpfr_code(RoundToZero)::Cint)::Float64
    return Float16(y == x || isnan(y) ? y : bitcast(Float64, float_bits(y) | 0x01))
end

function unsafe_trunc(::Type{T}, x::BigFloat) where {T<:Integer}
    isfinite(x) || return zero(T)
    scratch = Scratch()
    @mpfr get_z(scratch, x, mpfr_code(RoundToZero)::Cint)::Cint
    return take_result(scratch) % T
end

(::Type{T})(x::BigFloat) where {T<:Integer} = isinteger(x) ? T(unsafe_trunc(BigInt, x)) : throw_inexact(nameof(T), T, x)
Bool(x::BigFloat) = iszero(x) ? false : isone(x) ? true : throw_inexact(:Bool, Bool, x)
Rational(x::BigFloat) = Rational{BigInt}(x)

function decompose(x::BigFloat)
    isnan(x) && return (BigInt(0), 0, 0)
    isinf(x) && return (BigInt(x.sign), 0, 0)
    iszero(x) && return (BigInt(0), 0, Int(x.sign))
    scratch = Scratch()
    power = @mpfr get_z_2exp(scratch, x)::Int
    return (abs(take_result(scratch)), power, Int(x.sign))
end

# Classification and comparison

isnan(x::BigFloat) = x.exp == MPFR_NAN
isinf(x::BigFloat) = !iszero(@mpfr inf_p(x)::Cint)
iszero(x::BigFloat) = !iszero(@mpfr zero_p(x)::Cint)
isinteger(x::BigFloat) = !iszero(@mpfr integer_p(x)::Cint)
isfinite(x::BigFloat) = !isnan(x) && !isinf(x)
signbit(x::BigFloat) = x.sign < 0

const ExactInBigFloat = Union{Integer,IEEEFloat}

for (op, name) in ((:(==), :equal_p), (:<, :less_p), (:<=, :lessequal_p))
    @eval begin
        $op(x::BigFloat, y::BigFloat) = !iszero(@mpfr $name(x, y)::Cint)
        $op(x::BigFloat, y::ExactInBigFloat) = $op(x, exactly(y))
        $op(x::ExactInBigFloat, y::BigFloat) = $op(exactly(x), y)
    end
end

# Arithmetic

for (op, name) in ((:+, :add), (:-, :sub), (:*, :mul), (:/, :div))
    @eval begin
        $op(x::BigFloat, y::BigFloat) = @mpfr_result $name(x, y)
        $op(x::BigFloat, y::Union{BitInteger,BigInt,IEEEFloat}) = $op(x, exactly(y))
        $op(x::Union{BitInteger,BigInt,IEEEFloat}, y::BigFloat) = $op(exactly(x), y)
    end
end

-(x::BigFloat) = @mpfr_result neg(x)
abs(x::BigFloat) = @mpfr_result abs(x)
copysign(x::BigFloat, y::BigFloat) = @mpfr_result copysign(x, y)
rem(x::BigFloat, y::BigFloat) = @mpfr_result fmod(x, y)
rem(x::BigFloat, y::BigFloat, ::RoundingMode{:Nearest}) = @mpfr_result remainder(x, y)
hypot(x::BigFloat, y::BigFloat) = @mpfr_result hypot(x, y)
atan(y::BigFloat, x::BigFloat) = @mpfr_result atan2(y, x)
fma(x::BigFloat, y::BigFloat, z::BigFloat) = @mpfr_result fma(x, y, z)
muladd(x::BigFloat, y::BigFloat, z::BigFloat) = fma(x, y, z)
^(x::BigFloat, y::BigFloat) = @mpfr_result pow(x, y)
^(x::BigFloat, n::Integer) = @mpfr_result pow_z(x, BigInt(n))
ldexp(x::BigFloat, n::Integer) = @mpfr_result mul_2si(x, n::Clong)

# Rounding the quotient the same way twice is as good as once.
function div(x::BigFloat, y::BigFloat, mode::RoundingMode)
    quotient = allocate_bigfloat(default_precision())
    @mpfr div(quotient, x, y, mpfr_code(mode in MPFR_MODES ? mode : RoundNearest)::Cint)::Cint
    return round(quotient, mode)
end

function unless_invalid(result::BigFloat, x::BigFloat)
    isnan(result) && !isnan(x) && throw_domain(x, "NaN result for non-NaN input.")
    return result
end

for f in (:sqrt, :cbrt, :exp, :exp2, :exp10, :expm1, :sin, :cos, :tan, :sec, :csc, :cot, :asin, :acos, :atan,
    :sinh, :cosh, :tanh, :sech, :csch, :coth, :asinh, :acosh, :atanh, :sinpi, :cospi, :tanpi)
    @eval $f(x::BigFloat) = unless_invalid(@mpfr_result($f(x)), x)
end

for f in (:log, :log2, :log10, :log1p)
    @eval function $f(x::BigFloat)
        x < $(f === :log1p ? -1 : 0) && throw_needs_complex($(QuoteNode(f)), x)
        return @mpfr_result $f(x)
    end
end

for (f, name) in ((:sind, :sinu), (:cosd, :cosu), (:tand, :tanu), (:asind, :asinu), (:acosd, :acosu), (:atand, :atanu))
    @eval $f(x::BigFloat) = unless_invalid(@mpfr_result($name(x, 360::Culong)), x)
end

function factorial(x::BigFloat)
    x >= 0 && isinteger(x) || throw_domain(x, "Must be a non-negative integer.")
    return @mpfr_result fac_ui(x::Culong)
end

function rem2pi(x::BigFloat, mode::RoundingMode)
    isfinite(x) || return BigFloat(NaN)
    working = default_precision() + max(x.exp, 0) + 128
    return BigFloat(setprecision(() -> rem(x, 2BigFloat(π), mode), BigFloat, working))
end

for (mode, name) in ((RoundNearest, :roundeven), (RoundToZero, :trunc), (RoundUp, :ceil), (RoundDown, :floor), (RoundNearestTiesAway, :round))
    @eval function round(x::BigFloat, ::$(typeof(mode)))
        result = allocate_bigfloat(x.prec)
        @mpfr $name(result, x)::Cint
        return result
    end
end

# Parts and limits

function exponent(x::BigFloat)
    isfinite(x) && !iszero(x) || throw_domain(x, "`x` must be non-zero and finite.")
    return x.exp - 1
end

function with_exponent(x::BigFloat, exponent::Int)
    result = duplicate(x)
    isfinite(x) && !iszero(x) && (result.exp = exponent)
    return result
end

significand(x::BigFloat) = with_exponent(x, 1)
frexp(x::BigFloat) = (with_exponent(x, 0), isfinite(x) && !iszero(x) ? x.exp : 0)

function nextfloat(x::BigFloat, n::Integer)
    result = duplicate(x)
    for _ in 1:uabs(n)
        n > 0 ? @mpfr(nextabove(result)) : @mpfr(nextbelow(result))
    end
    return result
end
prevfloat(x::BigFloat, n::Integer) = -nextfloat(-x, n)

eps(::Type{BigFloat}) = eps(BigFloat(1))
eps(x::BigFloat) = !isfinite(x) ? BigFloat(NaN) : iszero(x) ? floatmin(BigFloat) : ldexp(BigFloat(1), x.exp - x.prec)
floatmin(::Type{BigFloat}) = nextfloat(BigFloat(0))
floatmax(::Type{BigFloat}) = prevfloat(BigFloat(Inf))
typemin(::Type{BigFloat}) = BigFloat(-Inf)
typemax(::Type{BigFloat}) = BigFloat(Inf)
maxintfloat(::Type{BigFloat}) = ldexp(BigFloat(1), default_precision())
maxintfloat(x::BigFloat) = ldexp(BigFloat(1), x.prec)

# Text

# `count` significant digits of `abs(x)`, or enough to read it back if that is 0, and the place of the point.
function decimal_digits(x::BigFloat, count::Int)
    point = RefValue{Clong}()
    buffer = @mpfr get_str(C_NULL::Ptr{UInt8}, point::Ref{Clong}, 10::Cint, count::Csize_t, x, 0::Cint)::Ptr{UInt8}
    digits = unsafe_string(buffer + signbit(x))
    @mpfr free_str(buffer::Ptr{UInt8})
    return (digits, point[])
end

function bigfloat_string(x::BigFloat, count::Int)
    isfinite(x) && !iszero(x) || return string(Float64(x))
    padded, point = decimal_digits(x, count)
    digits, sign = rstrip(padded, '0'), signbit(x) ? "-" : ""
    -4 < point <= 0 && return string(sign, "0.", "0"^-point, digits)
    0 < point <= 6 && return string(sign, with_point(digits, point))
    return string(sign, with_point(digits, 1), point > 0 ? "e+" : "e-", string(abs(point - 1); pad=2))
end

function with_point(digits::AbstractString, point::Int)
    padded = rpad(digits, point + 1, '0')
    return string(padded[1:point], '.', padded[point+1:end])
end

string(x::BigFloat) = bigfloat_string(x, 0)
print(io::IO, x::BigFloat) = print(io, string(x))
show(io::IO, x::BigFloat) = print(io, bigfloat_string(x, get(io, :compact, false)::Bool ? COMPACT_DIGITS : 0))
