# Periods: whole numbers of one unit. Units convert within two families, those counted in months
# and those counted in nanoseconds, and never from one to the other.

abstract type AbstractTime end
Base.broadcastable(x::AbstractTime) = Ref(x)

"A whole number of one unit of time, such as `Day(3)`. `Dates.value` gives the number."
abstract type Period <: AbstractTime end

"The periods that can be added to a `Date`: `Year`, `Quarter`, `Month`, `Week` and `Day`."
abstract type DatePeriod <: Period end

"The periods shorter than a day, from `Hour` to `Nanosecond`."
abstract type TimePeriod <: Period end

for (name, kind, size) in ((:Year, DatePeriod, 12), (:Quarter, DatePeriod, 3), (:Month, DatePeriod, 1),
                           (:Week, DatePeriod, 604_800 * 10^9), (:Day, DatePeriod, 86_400 * 10^9),
                           (:Hour, TimePeriod, 3600 * 10^9), (:Minute, TimePeriod, 60 * 10^9),
                           (:Second, TimePeriod, 10^9), (:Millisecond, TimePeriod, 10^6),
                           (:Microsecond, TimePeriod, 10^3), (:Nanosecond, TimePeriod, 1))
    unit = lowercase(string(name))
    @eval begin
        struct $name <: $kind
            value::Int64
            $name(count::Number) = new(count)
        end
        @doc $("`$name(n)` is a period of `n` $(unit)s. Given a date or a time, it holds that one's $unit.") $name
        $name(period::Period) = convert($name, period)
        $name(text::AbstractString) = $name(parse(Int64, text))
        unit_size(::Type{$name}) = $size
        unit_name(::Type{$name}) = $unit
    end
end

const OtherPeriod = Union{Year,Quarter,Month}
const FixedPeriod = Union{Week,Day,Hour,Minute,Second,Millisecond,Microsecond,Nanosecond}

"The number in a period, or the position of a date or time on its own scale."
value(period::Period) = period.value

"What a date's constructor takes for a part that it is not given: one of a `DatePeriod`, none of a `TimePeriod`."
default(::Union{P,Type{P}}) where {P<:Period} = P(P <: DatePeriod ? 1 : 0)

print(io::IO, period::Period) = print(io, value(period), ' ', unit_name(typeof(period)), abs(value(period)) == 1 ? "" : "s")
show(io::IO, ::MIME"text/plain", period::Period) = print(io, period)
show(io::IO, period::Period) = print(io, typeof(period), '(', value(period), ')')
Base.typeinfo_implicit(::Type{<:Period}) = true

Base.zero(::Union{P,Type{P}}) where {P<:Period} = P(0)
Base.one(::Union{P,Type{P}}) where {P<:Period} = 1
Base.oneunit(::Union{P,Type{P}}) where {P<:Period} = P(1)
Base.typemin(::Union{P,Type{P}}) where {P<:Period} = P(typemin(Int64))
Base.typemax(::Union{P,Type{P}}) where {P<:Period} = P(typemax(Int64))
Base.isfinite(::Union{P,Type{P}}) where {P<:Period} = true
Base.sign(period::Period) = sign(value(period))
Base.signbit(period::Period) = signbit(value(period))
Base.abs(period::P) where {P<:Period} = P(abs(value(period)))

# Conversion

function rescaled(::Type{P}, period::Q) where {P,Q}
    if unit_size(Q) >= unit_size(P)
        count, overflowed = Base.mul_with_overflow(value(period), unit_size(Q) ÷ unit_size(P))
        return overflowed ? throw(InexactError(:convert, P, period)) : P(count)
    end
    ratio = unit_size(P) ÷ unit_size(Q)
    count, left = divrem(value(period), ratio)
    return left == 0 ? P(count) : throw(InexactError(:divexact, Int64, value(period) / ratio))
end

for Family in (FixedPeriod, OtherPeriod)
    @eval convert(::Type{P}, period::$Family) where {P<:$Family} = period isa P ? period : rescaled(P, period)
    for (P, Q) in Iterators.product(Base.uniontypes(Family), Base.uniontypes(Family))
        unit_size(P) < unit_size(Q) && @eval Base.promote_rule(::Type{$P}, ::Type{$Q}) = $P
    end
end

# The length of a period in other units. A month counts as the calendar's mean month.
const MEAN_MONTH_DAYS = 365.2425 / 12

days(period::FixedPeriod) = period isa DatePeriod ? value(Day(period)) : value(period) ÷ (unit_size(Day) ÷ unit_size(typeof(period)))
days(period::OtherPeriod) = value(period) * (unit_size(typeof(period)) * MEAN_MONTH_DAYS)
toms(period::FixedPeriod) = value(period) * (unit_size(typeof(period)) ÷ 10^6)
toms(period::Union{Microsecond,Nanosecond}) = div(value(period), 10^6 ÷ unit_size(typeof(period)), RoundNearest)
toms(period::OtherPeriod) = 86_400_000 * days(period)
tons(period::FixedPeriod) = value(period) * unit_size(typeof(period))
tons(period::OtherPeriod) = 10^6 * toms(period)
seconds(period::Period) = toms(period) / 1000
seconds(period::Union{Microsecond,Nanosecond}) = tons(period) / 10^9

# Comparison

# Exact, in the smallest unit of the period's family.
wide_value(period::Period) = Int128(value(period)) * unit_size(typeof(period))
same_family(a::Period, b::Period) = (a isa FixedPeriod) == (b isa FixedPeriod)

==(a::P, b::P) where {P<:Period} = value(a) == value(b)
==(a::Period, b::Period) = same_family(a, b) ? wide_value(a) == wide_value(b) : iszero(a) && iszero(b)
hash(period::Period, seed::UInt) = hash(wide_value(period), seed + (iszero(period) || period isa FixedPeriod ? 0x51 : 0x52))

isless(a::P, b::P) where {P<:Period} = value(a) < value(b)
isless(a::Period, b::Period) = same_family(a, b) ? wide_value(a) < wide_value(b) : throw(MethodError(isless, (a, b)))

# Arithmetic

+(period::AbstractTime) = period
-(period::P) where {P<:Period} = P(-value(period))
*(period::P, factor::Real) where {P<:Period} = P(value(period) * factor)
*(factor::Real, period::Period) = period * factor
/(period::P, divisor::Real) where {P<:Period} = P(value(period) / divisor)
/(a::P, b::P) where {P<:Period} = value(a) / value(b)
/(a::Period, b::Period) = /(promote(a, b)...)
+(a::P, b::P) where {P<:Period} = P(value(a) + value(b))
-(a::P, b::P) where {P<:Period} = P(value(a) - value(b))

Base.div(a::P, b::P, mode::RoundingMode) where {P<:Period} = div(value(a), value(b), mode)
Base.div(a::Period, b::Period, mode::RoundingMode) = div(promote(a, b)..., mode)
Base.div(period::P, divisor::Real, mode::RoundingMode) where {P<:Period} = P(div(value(period), Int64(divisor), mode))

for operation in (:rem, :mod, :gcd, :lcm)
    @eval Base.$operation(a::P, b::P) where {P<:Period} = P($operation(value(a), value(b)))
    @eval Base.$operation(a::Period, b::Period) = $operation(promote(a, b)...)
end
Base.rem(period::P, divisor::Real) where {P<:Period} = P(rem(value(period), Int64(divisor)))
Base.mod(period::P, divisor::Real) where {P<:Period} = P(mod(value(period), Int64(divisor)))

function Base.gcdx(a::P, b::P) where {P<:Period}
    divisor, x, y = gcdx(value(a), value(b))
    return P(divisor), x, y
end

*(factors::AbstractArray, period::Period) = factors .* period
*(period::Period, factors::AbstractArray) = period .* factors

Base.sleep(period::Period) = sleep(seconds(period))
Base.Timer(delay::Period; interval::Period=Second(0)) = Timer(seconds(delay); interval=seconds(interval))
Base.timedwait(test, timeout::Period; pollint::Period=Millisecond(100)) = timedwait(test, seconds(timeout); pollint=seconds(pollint))
