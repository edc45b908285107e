# Ranges of floating-point numbers, and `range`.
#
# `0.1:0.1:0.3` should hold the floats nearest to one, two and three tenths. So where the arguments
# are the roundings of small fractions, the range is built from those fractions; and its elements
# are computed in twice the precision (Dekker 1971), from the element nearest to zero.

# The unevaluated sum `hi + lo`, with `lo` much smaller than `hi`.
struct TwicePrecision{T}
    hi::T
    lo::T
end

const DoubleDouble = TwicePrecision{Float64}

TwicePrecision{T}(x::TwicePrecision) where {T} = TwicePrecision{T}(x.hi, x.lo)
function TwicePrecision{T}(x::AbstractFloat) where {T}
    hi = T(x)
    return TwicePrecision{T}(hi, isfinite(hi) ? T(x - hi) : zero(T))
end
function TwicePrecision{T}(x::Integer) where {T}
    hi = T(x)
    return TwicePrecision{T}(hi, T(widen_for_residue(x) - trunc(typeof(widen_for_residue(x)), hi)))
end
TwicePrecision{T}(x::Rational) where {T} = TwicePrecision{T}(numerator(x)) / TwicePrecision{T}(denominator(x))
TwicePrecision{T}(x::Real) where {T} = TwicePrecision{T}(T(x), zero(T))
function TwicePrecision{T}(ratio::Tuple{Integer,Integer}) where {T}
    return TwicePrecision{T}(ratio[1]) / TwicePrecision{T}(ratio[2])
end
TwicePrecision(x::T) where {T<:AbstractFloat} = TwicePrecision{T}(x)
widen_for_residue(x::Integer) = x isa Union{Bool,BitInteger64} ? Int128(x) : x

(::Type{T})(x::TwicePrecision) where {T<:Number} = convert(T, x.lo == 0 ? x.hi : x.hi + x.lo)
convert(::Type{T}, x::TwicePrecision) where {T<:Number} = T(x)
convert(::Type{TwicePrecision{T}}, x::Number) where {T} = TwicePrecision{T}(x)
eltype(::Type{TwicePrecision{T}}) where {T} = T
zero(::Union{TwicePrecision{T},Type{TwicePrecision{T}}}) where {T} = TwicePrecision{T}(zero(T), zero(T))
(==)(a::TwicePrecision, b::TwicePrecision) = a.hi == b.hi && a.lo == b.lo

# `a + b` with its rounding error (Knuth's two-sum).
@inline function exact_sum(a::T, b::T) where {T}
    total = a + b
    part = total - a
    return TwicePrecision{T}(total, (a - (total - part)) + (b - part))
end

@inline function normalized(hi::T, lo::T) where {T}
    (lo == 0 || !isfinite(hi)) && return TwicePrecision{T}(hi, zero(T))
    return exact_sum(hi, lo)
end

(-)(x::TwicePrecision) = TwicePrecision(-x.hi, -x.lo)
function (+)(a::TwicePrecision{T}, b::TwicePrecision{T}) where {T}
    total = exact_sum(a.hi, b.hi)
    return normalized(total.hi, total.lo + (a.lo + b.lo))
end
(-)(a::TwicePrecision, b::TwicePrecision) = a + -b
function (*)(a::TwicePrecision{T}, b::TwicePrecision{T}) where {T}
    a, b = normalized(a.hi, a.lo), normalized(b.hi, b.lo)
    product = a.hi * b.hi
    return normalized(product, fma(a.hi, b.hi, -product) + (a.hi * b.lo + a.lo * b.hi))
end
function (/)(a::TwicePrecision{T}, b::TwicePrecision{T}) where {T}
    a, b = normalized(a.hi, a.lo), normalized(b.hi, b.lo)
    quotient = a.hi / b.hi
    isfinite(b.hi) || return TwicePrecision{T}(quotient, zero(T))
    return normalized(quotient, (fma(-quotient, b.hi, a.hi) + a.lo - quotient * b.lo) / b.hi)
end
for op in (:+, :-, :*, :/)
    @eval $op(a::TwicePrecision{T}, b::Real) where {T} = $op(a, TwicePrecision{T}(b))
    @eval $op(a::Real, b::TwicePrecision{T}) where {T} = $op(TwicePrecision{T}(a), b)
end

# StepRangeLen

function check_steprangelen(::Type{T}, ref, step, len::Integer, offset::Integer) where {T}
    len >= 0 || throw_argument_error(string("length cannot be negative, got ", len))
    1 <= offset <= max(len, 1) ||
        throw_argument_error(string("StepRangeLen: offset must be in [1,", len, "], got ", offset))
    T <: Integer && !isinteger(ref + step) &&
        throw_argument_error("StepRangeLen{<:Integer} cannot have non-integer step")
    return nothing
end

length_type(len::Integer) = promote_type(Int, typeof(len))

function StepRangeLen{T,R,S}(ref, step, len::Integer, offset::Integer=1) where {T,R,S}
    return StepRangeLen{T,R,S,length_type(len)}(convert(R, ref), convert(S, step), len, offset)
end
function StepRangeLen{T}(ref::R, step::S, len::Integer, offset::Integer=1) where {T,R,S}
    return StepRangeLen{T,R,S}(ref, step, len, offset)
end
function StepRangeLen(ref, step, len::Integer, offset::Integer=1)
    T = ref isa TwicePrecision ? eltype(ref) : typeof(ref + zero(step))
    return StepRangeLen{T}(ref, step, len, offset)
end
StepRangeLen(r::AbstractRange) = r isa StepRangeLen ? r : StepRangeLen(first(r), step(r), length(r))
function StepRangeLen{T}(r::AbstractRange) where {T}
    r isa StepRangeLen{T} && return r
    T <: IEEEFloat && r isa StepRangeLen{<:Any,DoubleDouble} &&
        return float_range(T, r.ref, r.step, r.len, r.offset)
    return StepRangeLen(range_from_step(convert(T, first(r)), convert(T, step(r)), length(r)))
end
function StepRangeLen{T,R,S,L}(r::AbstractRange) where {T,R,S,L}
    s = StepRangeLen{T}(r)
    return StepRangeLen{T,R,S,L}(convert(R, s.ref), convert(S, s.step), s.len, s.offset)
end

length(r::StepRangeLen) = r.len
isempty(r::StepRangeLen) = r.len == 0
first(r::StepRangeLen) = unsafe_getindex(r, 1)
last(r::StepRangeLen) = unsafe_getindex(r, r.len)
step(r::StepRangeLen{T}) where {T} = T <: AbstractFloat || r.step isa TwicePrecision ? T(r.step) : r.step
step_hp(r::AbstractRange) = r isa StepRangeLen ? r.step : step(r)

function unsafe_getindex(r::StepRangeLen{T}, i::Integer) where {T}
    return convert(T, r.ref + (oftype(r.offset, i) - r.offset) * r.step)
end

@inline function unsafe_getindex(r::StepRangeLen{T,TwicePrecision{F},TwicePrecision{F}}, i::Integer) where {T,F}
    steps = F(i - r.offset)
    total = exact_sum(r.ref.hi, steps * r.step.hi)
    error = total.lo + (steps * r.step.lo + r.ref.lo)
    return convert(T, ifelse(isnan(error), ifelse(steps == 0, r.ref.hi, total.hi), total.hi + error))
end

# `step` with enough low bits moved from `hi` to `lo` that `hi` times any count of steps is exact.
exact_multiples(step, len::Integer, offset::Integer) = step
function exact_multiples(step::DoubleDouble, len::Integer, offset::Integer)
    isfinite(step.hi) && len > 1 || return step
    bits = min(27, top_set_bit(Int(max(offset - 1, len - offset))))
    hi = reinterpret(Float64, reinterpret(UInt64, step.hi) & (typemax(UInt64) << bits))
    return DoubleDouble(hi, (step.hi - hi) + step.lo)
end

function subrange(r::StepRangeLen{T}, s::AbstractRange) where {T}
    n, stride = length(s), step(s)
    offset = r.step isa Union{TwicePrecision,AbstractFloat} &&
        stride != 0 ? nearest_index((r.offset - first(s)) / stride, n) : 1
    ref = r.ref + (first(s) + (offset - 1) * stride - r.offset) * r.step
    return StepRangeLen{T}(ref, s isa AbstractUnitRange ? r.step :
                           exact_multiples(r.step * stride, n, offset), n, offset)
end

function reverse(r::StepRangeLen{T}) where {T}
    isempty(r) && return StepRangeLen{T}(r.ref, negated(r.step), r.len, 1)
    return StepRangeLen{T}(r.ref, negated(r.step), r.len, r.len - r.offset + 1)
end

# Building float ranges

# The index that is about `steps` steps after the first, in a range of length `len`.
function nearest_index(steps::Real, len::Integer)
    return steps > 0 ? (steps >= len - 1 ? max(Int(len), 1) : round(Int, steps) + 1) : 1
end

# Narrow floats need no more than `Float64` to be computed in twice their precision.
function float_range(::Type{T}, ref::DoubleDouble, step::DoubleDouble, len::Integer, offset::Integer) where {T}
    T === Float64 && return StepRangeLen{T}(ref, step, len, offset)
    return StepRangeLen{T}(Float64(ref), Float64(step), len, offset)
end

# The first convergent of the continued fraction of `x` that rounds to `x`, if one has small terms;
# otherwise a zero denominator.
function small_fraction(x::T) where {T<:IEEEFloat}
    limit = T === Float64 ? 1 << 24 : 1 << 11
    numerator, denominator, previous_numerator, previous_denominator = 1, 0, 0, 1
    remainder = x
    while abs(remainder) <= limit
        term = trunc(Int, remainder)
        numerator, previous_numerator = term * numerator + previous_numerator, numerator
        denominator, previous_denominator = term * denominator + previous_denominator, denominator
        max(abs(numerator), abs(denominator)) <= limit || break
        T(numerator) / T(denominator) == x &&
            return denominator < 0 ? (-numerator, -denominator) : (numerator, denominator)
        remainder = inv(remainder - term)
    end
    return (0, 0)
end

# `a` and `b` as numerators over one denominator, which is zero if they are not small fractions.
function common_fractions(a::T, b::T) where {T<:IEEEFloat}
    (p, q), (r, s) = small_fraction(a), small_fraction(b)
    (q == 0 || s == 0) && return (0, 0, 0)
    denominator = lcm(q, s)
    m, n = p * (denominator ÷ q), r * (denominator ÷ s)
    return max(abs(m), abs(n)) <= maxintfloat(T) ? (m, n, denominator) : (0, 0, 0)
end

function fraction_range(::Type{T}, start::Integer, step::Integer, denominator::Integer, len::Integer) where {T}
    offset = step == 0 ? 1 : nearest_index(-start / step, len)
    ref = DoubleDouble((start + (offset - 1) * Int128(step), denominator))
    return float_range(T, ref, exact_multiples(DoubleDouble((step, denominator)), len, offset), len, offset)
end

function float_colon(start::T, step::T, stop::T) where {T}
    step == 0 && throw_argument_error("range step cannot be zero")
    return StepRangeLen(start, step, max(0, floor(Integer, (stop - start) / step) + 1))
end

function float_colon(start::T, step::T, stop::T) where {T<:IEEEFloat}
    step == 0 && throw_argument_error("range step cannot be zero")
    a, s, denominator = common_fractions(start, step)
    p, q = small_fraction(stop)
    if denominator != 0 && q != 0
        len = max(0, fld(Int128(p) * denominator - Int128(a) * q, Int128(s) * q) + 1)
        return fraction_range(T, a, s, denominator, Int(len))
    end
    steps = (stop - start) / step
    count = steps < 0 ? 0 : round(Int, steps) + 1
    reached = start + (count - 1) * step
    count -= count > 1 && (start < stop < reached || start > stop > reached)
    return float_range(T, DoubleDouble(start), DoubleDouble(step), count, 1)
end

function range_from_step(start, step, len::Integer)
    if start isa Real && step isa Real && (start isa AbstractFloat || step isa AbstractFloat)
        return float_range_from_step(promote(start, step)..., len)
    end
    return StepRangeLen(start, step, len)
end

float_range_from_step(start, step, len::Integer) = StepRangeLen(start, step, len)
function float_range_from_step(start::T, step::T, len::Integer) where {T<:IEEEFloat}
    a, s, denominator = common_fractions(start, step)
    denominator != 0 && return fraction_range(T, a, s, denominator, len)
    return float_range(T, DoubleDouble(start), DoubleDouble(step), len, 1)
end

function check_endpoints(start, stop, len::Integer)
    (len >= 2 || len == 0 || (len == 1 && start == stop)) && return nothing
    throw_argument_error(string("range(", start, ", stop=", stop, ", length=", len, "): ",
                                len < 0 ? "negative length" : "endpoints differ"))
end

range_between(start, stop, len::Integer) = LinRange(start, stop, len)
function range_between(start::T, stop::T, len::Integer) where {T<:Integer}
    float(T) === Float64 || return LinRange(start, stop, len)
    return range_between(Float64(start), Float64(stop), len)
end

function range_between(start::T, stop::T, len::Integer) where {T<:IEEEFloat}
    check_endpoints(start, stop, len)
    (len < 2 || start == stop) && return float_range(T, DoubleDouble(start),
        DoubleDouble(len == 0 ? start - stop : zero(T)), len, 1)
    isfinite(start) && isfinite(stop) ||
        throw_argument_error(string("start and stop must be finite, got ", start, " and ", stop))
    steps = Int128(len - 1)
    a, b, denominator = common_fractions(start, stop)
    denominator != 0 && return fraction_range(T, a * steps, Int128(b - a), denominator * steps, len)
    from, to = DoubleDouble(start), DoubleDouble(stop)
    step = isfinite(to.hi - from.hi) ? (to - from) / steps : to / steps - from / steps
    offset = nearest_index(-from.hi / step.hi, len)
    ref = offset == len ? to : offset == 1 ? from : from + (offset - 1) * step
    return float_range(T, ref, exact_multiples(step, len, offset), len, offset)
end

"""
Evenly spaced values, given any three of `start`, `stop`, `step` and `length`. The step is one, and
then the start, where too little is given.
"""
range(start; stop=nothing, length=nothing, step=nothing) = _range(start, step, stop, length)
range(start, stop; length=nothing, step=nothing) = _range(start, step, stop, length)
range(start, stop, length::Integer) = _range(start, nothing, stop, length)
range(; start=nothing, stop=nothing, length=nothing, step=nothing) = _range(start, step, stop, length)

# Packages extend this for their own numbers.
@inline function _range(start, step, stop, len)
    if len === nothing
        start !== nothing && stop !== nothing && return step === nothing ? (start:stop) : (start:step:stop)
        stop !== nothing && step === nothing && return stop isa Integer ? OneTo(stop) : (oneunit(stop):stop)
    elseif step === nothing
        start !== nothing && stop !== nothing && return range_between(promote(start, stop)..., len::Integer)
        start !== nothing && return unit_range_from(start, len::Integer)
        return stop === nothing ? OneTo(len) : unit_range_to(stop, len::Integer)
    elseif stop === nothing
        start !== nothing && return stepped_range(start, step, len::Integer)
    elseif start === nothing
        return stepped_range_to(stop, step, len::Integer)
    end
    throw_range_arguments(start, step, stop, len)
end

function unit_range_from(start, len::Integer)
    stop = start + (len - oneunit(len))
    stop isa Integer && return UnitRange(oftype(stop, start), stop)
    return range_from_step(start, oftype(start - start, 1), len)
end

function unit_range_to(stop, len::Integer)
    stop isa AbstractFloat && return stepped_range_to(stop, one(stop), len)
    return unit_range_from(stop - (len - oneunit(len)), len)
end

function stepped_range(start, step, len::Integer)
    stop = start + step * (len - oneunit(len))
    stop isa Signed || return range_from_step(start, step, len)
    return StepRange(oftype(stop, start), step, stop)
end

function stepped_range_to(stop, step, len::Integer)
    start = stop - step * (len - oneunit(len))
    return start isa AbstractFloat ? reverse(range_from_step(stop, -step, len)) : stepped_range(start, step, len)
end

@noinline function throw_range_arguments(start, step, stop, len)
    hint = any(isnothing, (start, step, stop, len)) ? "Try specifying more arguments." :
        "Try specifying only three arguments"
    throw_argument_error(string("Cannot construct range from arguments:\nstart = ", start, "\nstep = ", step,
                                "\nstop = ", stop, "\nlength = ", len, "\n", hint, "\n"))
end

# LinRange

"`len` values from `start` to `stop`, each found by interpolating between the two."
struct LinRange{T,L<:Integer} <: AbstractRange{T}
    start::T
    stop::T
    len::L
    lendiv::L
    function LinRange{T,L}(start, stop, len::Integer) where {T,L<:Integer}
        first, last = convert(T, start), convert(T, stop)
        check_endpoints(first, last, len)
        T <: Integer && len > 1 && !iszero(mod(last - first, len - 1)) &&
            throw_argument_error("LinRange{<:Integer} cannot have non-integer step")
        return new(first, last, len, max(len - 1, 1))
    end
end

LinRange{T}(start, stop, len::Integer) where {T} = LinRange{T,length_type(len)}(start, stop, len)
function LinRange(start, stop, len::Integer)
    return LinRange{typeof((zero(stop) - zero(start)) / oneunit(len))}(start, stop, len)
end
LinRange(r::AbstractRange{T}) where {T} = LinRange{T}(r)
LinRange{T}(r::AbstractRange) where {T} = LinRange{T}(first(r), last(r), length(r))
LinRange{T,L}(r::AbstractRange) where {T,L} = LinRange{T,L}(first(r), last(r), length(r))

length(r::LinRange) = r.len
isempty(r::LinRange) = r.len == 0
first(r::LinRange) = r.start
last(r::LinRange) = r.stop
step(r::LinRange) = (r.stop - r.start) / r.lendiv
reverse(r::LinRange{T}) where {T} = LinRange{T}(r.stop, r.start, r.len)
function subrange(r::LinRange{T}, s::AbstractRange) where {T}
    return LinRange{T}(unsafe_getindex(r, first(s)), unsafe_getindex(r, last(s)), length(s))
end

function unsafe_getindex(r::LinRange{T}, i::Integer) where {T}
    t = T <: Union{Integer,Rational} ? (i - 1) // r.lendiv :
        T <: Union{BigFloat,Complex{BigFloat}} ? big(i - 1) / r.lendiv : (i - 1) / r.lendiv
    return convert(T, (1 - t) * r.start + t * r.stop)
end

@inline function iterate(r::Union{StepRangeLen,LinRange}, done::Integer=zero(length(r)))
    return done < length(r) ? (unsafe_getindex(r, done + oneunit(done)), done + oneunit(done)) : nothing
end

# LogRange

"`len` values from `start` to `stop` with a constant ratio between neighbours."
struct LogRange{T<:Real} <: AbstractArray{T,1}
    start::T
    stop::T
    len::Int
    function LogRange{T}(start::Real, stop::Real, len::Integer) where {T<:Real}
        T <: Integer && throw_argument_error("LogRange{T} does not support integer types")
        first, last = convert(T, start), convert(T, stop)
        (iszero(first) || iszero(last)) && throw(DomainError((first, last),
            "LogRange cannot start or stop at zero"))
        (first < 0 || last < 0) && throw(DomainError((first, last), "LogRange does not accept negative numbers"))
        (isfinite(first) && isfinite(last)) ||
            throw(DomainError((first, last), "LogRange is only defined for finite start & stop"))
        (len < 0 || (len == 1 && first != last)) &&
            throw_argument_error(string("LogRange(", first, ", ", last, ", ", len,
            "): ", len < 0 ? "can't have negative length" : "endpoints differ, while length is 1"))
        return new(first, last, len)
    end
end

function LogRange(start::Real, stop::Real, len::Integer)
    return LogRange{float(promote_type(typeof(start), typeof(stop)))}(start, stop, len)
end

"`length` values from `start` to `stop`, evenly spaced on a logarithmic scale."
logrange(start::Real, stop::Real, length::Integer) = LogRange(start, stop, length)
logrange(start::Real, stop::Real; length::Integer) = LogRange(start, stop, length)

size(r::LogRange) = (r.len,)
first(r::LogRange) = r.start
last(r::LogRange) = r.stop
IndexStyle(::Type{<:LogRange}) = IndexLinear()

function getindex(r::LogRange{T}, i::Int) where {T}
    @boundscheck checkbounds(r, i)
    i == 1 && return r.start
    i == r.len && return r.stop
    after, before = i - 1, r.len - i
    T <: IEEEFloat || return convert(T, exp((before * log(r.start) + after * log(r.stop)) / (r.len - 1)))
    start, stop = Float64(r.start), Float64(r.stop)
    guess = exp((before * log(start) + after * log(stop)) / (r.len - 1))
    # One Newton step on `x^(len-1) == start^before * stop^after`, in twice the precision, rounds right.
    (a, e), (b, f), (c, g) = scaled_power(start, before), scaled_power(stop, after), scaled_power(guess, r.len - 1)
    excess = Float64(a * b / c * ldexp(1.0, e + f - g) - 1)
    return convert(T, fma(guess, log1p(excess) / (r.len - 1), guess))
end

# `x^n` as a significand and a separate power of two, so that it cannot overflow.
function scaled_power(x::Float64, n::Int)
    significand, shift = frexp(x)
    result, exponent = DoubleDouble(1.0), 0
    for bit in 63-leading_zeros(n):-1:0
        result, exponent = result * result, 2exponent
        isodd(n >> bit) && ((result, exponent) = (result * significand, exponent + shift))
        excess = frexp(result.hi)[2]
        result, exponent = result * ldexp(1.0, -excess), exponent + excess
    end
    return (result, exponent)
end
