# Dates and times, and how they are made from their parts.

"A place on a continuous scale of time."
abstract type Instant <: AbstractTime end

"The time since the start of 0000-12-31, in a unit `P`, on a scale where all days are equally long."
struct UTInstant{P<:Period} <: Instant
    periods::P
end
UTD(days::Number) = UTInstant(Day(days))
UTM(milliseconds::Number) = UTInstant(Millisecond(milliseconds))

abstract type Calendar <: AbstractTime end
struct ISOCalendar <: Calendar end

"The supertype of time zones. `UTC` is the only one here; packages add others."
abstract type TimeZone end

"Coordinated Universal Time, as in `now(UTC)`."
struct UTC <: TimeZone end

"The supertype of `Date`, `DateTime` and `Time`."
abstract type TimeType <: AbstractTime end
abstract type AbstractDateTime <: TimeType end

"""
    Date(year, month=1, day=1)
    Date(periods...)
    Date(text, format=ISODateFormat)
    Date(test, year, month=1, day=1; step=Day(1), limit=10000)

A day of the calendar. With a function, it is the first that passes the test, from the given one on.

```jldoctest
julia> Date(2024, 1, 31) + Month(1)
2024-02-29
```
"""
struct Date <: TimeType
    instant::UTInstant{Day}
    Date(instant::UTInstant{Day}) = new(instant)
end

"""
    DateTime(year, month=1, day=1, hour=0, minute=0, second=0, millisecond=0)
    DateTime(date, [time])
    DateTime(periods...)
    DateTime(text, format=ISODateTimeFormat)
    DateTime(test, parts...; step, limit=10000)

A date with a time of day, to the millisecond. With a function, it is the first that passes the test.

```jldoctest
julia> DateTime("3 Mar 2021, 9:30", "d u y, H:M")
2021-03-03T09:30:00
```
"""
struct DateTime <: AbstractDateTime
    instant::UTInstant{Millisecond}
    DateTime(instant::UTInstant{Millisecond}) = new(instant)
end

"""
    Time(hour, minute=0, second=0, millisecond=0, microsecond=0, nanosecond=0)
    Time(periods...)
    Time(text, format=ISOTimeFormat)
    Time(test, parts...; step, limit=10000)

A time of day, to the nanosecond. Arithmetic wraps around midnight.

```jldoctest
julia> Time(23, 30) + Hour(1)
00:30:00
```
"""
struct Time <: TimeType
    instant::Nanosecond
    Time(instant::Nanosecond) = new(mod(instant, unit_size(Day)))
end

value(moment::TimeType) = value(moment.instant.periods)
value(time::Time) = value(time.instant)

@enum AMPM AM PM TWENTYFOURHOUR

adjusthour(hour::Int64, half::AMPM) = half == TWENTYFOURHOUR ? hour : hour % 12 + 12 * (half == PM)

# `validargs` gives the error that a constructor would throw for these parts, or `nothing`.

@noinline range_error(part::String, given::Int64, allowed::UnitRange{Int64}) = ArgumentError("$part: $given out of range ($allowed)")
check_part(part::String, given::Int64, allowed::UnitRange{Int64}) = given in allowed ? nothing : range_error(part, given, allowed)

function validargs(::Type{Date}, year::Int64, month::Int64, day::Int64)
    return 1 <= month <= 12 ? check_part("Day", day, 1:daysinmonth(year, month)) : range_error("Month", month, 1:12)
end

function validargs(::Type{Time}, hour::Int64, minute::Int64, second::Int64, millisecond::Int64, microsecond::Int64,
                   nanosecond::Int64, half::AMPM=TWENTYFOURHOUR)
    return @something(check_part("Hour", hour, half == TWENTYFOURHOUR ? (0:23) : (1:12)), check_part("Minute", minute, 0:59),
                      check_part("Second", second, 0:59), check_part("Millisecond", millisecond, 0:999),
                      check_part("Microsecond", microsecond, 0:999), check_part("Nanosecond", nanosecond, 0:999), Some(nothing))
end

# 24:00 is the end of the day.
function validargs(::Type{DateTime}, year::Int64, month::Int64, day::Int64, hour::Int64, minute::Int64, second::Int64,
                   millisecond::Int64, half::AMPM=TWENTYFOURHOUR)
    problem = validargs(Date, year, month, day)
    problem === nothing || return problem
    hour == 24 && minute == second == millisecond == 0 && half == TWENTYFOURHOUR && return nothing
    return validargs(Time, hour, minute, second, millisecond, 0, 0, half)
end

throw_if(problem::Union{Nothing,ArgumentError}) = problem === nothing || throw(problem)

function Date(year::Int64, month::Int64, day::Int64)
    throw_if(validargs(Date, year, month, day))
    return Date(UTD(totaldays(year, month, day)))
end

function DateTime(year::Int64, month::Int64, day::Int64, hour::Int64, minute::Int64, second::Int64, millisecond::Int64, half::AMPM)
    throw_if(validargs(DateTime, year, month, day, hour, minute, second, millisecond, half))
    hours = 24 * totaldays(year, month, day) + adjusthour(hour, half)
    return DateTime(UTM(((hours * 60 + minute) * 60 + second) * 1000 + millisecond))
end

function Time(hour::Int64, minute::Int64, second::Int64, millisecond::Int64, microsecond::Int64, nanosecond::Int64, half::AMPM)
    throw_if(validargs(Time, hour, minute, second, millisecond, microsecond, nanosecond, half))
    seconds = (adjusthour(hour, half) * 60 + minute) * 60 + second
    return Time(Nanosecond(((seconds * 1000 + millisecond) * 1000 + microsecond) * 1000 + nanosecond))
end

Date(year::Number, month::Number=1, day::Number=1) = Date(Int64(year), Int64(month), Int64(day))

function DateTime(year::Number, month::Number=1, day::Number=1, hour::Number=0, minute::Number=0, second::Number=0,
                  millisecond::Number=0, half::AMPM=TWENTYFOURHOUR)
    return DateTime(map(Int64, (year, month, day, hour, minute, second, millisecond))..., half)
end

function Time(hour::Number, minute::Number=0, second::Number=0, millisecond::Number=0, microsecond::Number=0,
              nanosecond::Number=0, half::AMPM=TWENTYFOURHOUR)
    return Time(map(Int64, (hour, minute, second, millisecond, microsecond, nanosecond))..., half)
end

# The value of the last period of unit `P`, or the default.
part_among(::Type{P}, given::Tuple) where {P} = value(foldl((found, period) -> period isa P ? period : found, given; init=default(P)))
parts_among(units::Tuple, given::Tuple) = map(P -> part_among(P, given), units)

Date(first::Period, rest::Period...) = Date(parts_among((Year, Month, Day), (first, rest...))...)
function DateTime(first::Period, rest::Period...)
    return DateTime(parts_among((Year, Month, Day, Hour, Minute, Second, Millisecond), (first, rest...))...)
end
function Time(first::TimePeriod, rest::TimePeriod...)
    return Time(parts_among((Hour, Minute, Second, Millisecond, Microsecond, Nanosecond), (first, rest...))...)
end

function DateTime(date::Date, time::Time)
    milliseconds, finer = divrem(value(time), 10^6)
    finer == 0 || throw(InexactError(:DateTime, DateTime, time))
    return DateTime(UTM(value(date) * DAY_MILLISECONDS + milliseconds))
end

# Conversion

convert(::Type{Date}, moment::DateTime) = Date(UTD(days(moment)))
convert(::Type{DateTime}, date::Date) = DateTime(UTM(value(date) * DAY_MILLISECONDS))
convert(::Type{Time}, moment::DateTime) = Time(Nanosecond(mod(value(moment), DAY_MILLISECONDS) * 10^6))
convert(::Type{Date}, count::Day) = Date(UTInstant(count))
convert(::Type{Day}, date::Date) = date.instant.periods
convert(::Type{DateTime}, count::Millisecond) = DateTime(UTInstant(count))
convert(::Type{Millisecond}, moment::DateTime) = moment.instant.periods
Date(moment::TimeType) = convert(Date, moment)
DateTime(moment::TimeType) = convert(DateTime, moment)
Time(moment::TimeType) = convert(Time, moment)
Base.promote_rule(::Type{Date}, ::Type{DateTime}) = DateTime

# Limits and comparison

Base.eps(::Type{Date}) = Day(1)
Base.eps(::Type{DateTime}) = Millisecond(1)
Base.eps(::Type{Time}) = Nanosecond(1)
Base.eps(moment::TimeType) = eps(typeof(moment))
Base.zero(::Union{T,Type{T}}) where {T<:TimeType} = zero(eps(T))
Base.isfinite(::Union{T,Type{T}}) where {T<:TimeType} = true

Base.typemin(::Union{Date,Type{Date}}) = Date(-252522163911150, 1, 1)
Base.typemax(::Union{Date,Type{Date}}) = Date(252522163911149, 12, 31)
Base.typemin(::Union{DateTime,Type{DateTime}}) = DateTime(-146138511, 1, 1)
Base.typemax(::Union{DateTime,Type{DateTime}}) = DateTime(146138512, 12, 31, 23, 59, 59)
Base.typemin(::Union{Time,Type{Time}}) = Time(0)
Base.typemax(::Union{Time,Type{Time}}) = Time(Nanosecond(-1))

==(a::T, b::T) where {T<:TimeType} = value(a) == value(b)
==(a::TimeType, b::TimeType) = ==(promote(a, b)...)
isless(a::T, b::T) where {T<:TimeType} = value(a) < value(b)
isless(a::TimeType, b::TimeType) = isless(promote(a, b)...)

# A date equals its own midnight, and so hashes like it.
hash(date::Date, seed::UInt) = hash(value(date) * DAY_MILLISECONDS, seed + 0x53)
hash(moment::DateTime, seed::UInt) = hash(value(moment), seed + 0x53)
hash(time::Time, seed::UInt) = hash(value(time), seed + 0x54)
