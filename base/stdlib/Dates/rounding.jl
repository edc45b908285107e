# Rounding to a multiple of a period. Multiples count from the start of year 0, and for weeks from
# its first Monday.

checked_precision(precision::Period) = value(precision) >= 1 ? precision : throw(DomainError(precision))
down_to(count::Int64, multiple::Int64, origin::Int64) = count - mod(count - origin, multiple)

"""
    floor(moment, precision)

The last date or time, at or before `moment`, that is a multiple of a period. A period's type stands
for one of it. `ceil` and `round` work alike, and all three also take periods of fixed length.

```jldoctest
julia> floor(DateTime(2020, 5, 6, 7, 50), Minute(20))
2020-05-06T07:40:00
```
"""
function Base.floor(date::Date, precision::OtherPeriod)
    years, months = fldmod(down_to(12 * year(date) + month(date) - 1, value(Month(checked_precision(precision))), 0), 12)
    return Date(years, months + 1)
end
function Base.floor(date::Date, precision::Union{Week,Day})
    return Date(UTD(down_to(value(date), days(checked_precision(precision)), precision isa Week ? WEEKEPOCH : DATEEPOCH)))
end
Base.floor(moment::DateTime, precision::DatePeriod) = DateTime(floor(Date(moment), precision))
function Base.floor(moment::DateTime, precision::TimePeriod)
    return DateTime(UTM(down_to(value(moment), max(1, toms(checked_precision(precision))), DATETIMEEPOCH)))
end
Base.floor(time::Time, precision::TimePeriod) = Time(Nanosecond(down_to(value(time), tons(checked_precision(precision)), 0)))
function Base.floor(period::FixedPeriod, precision::P) where {P<:FixedPeriod}
    return P(fld(wide_value(period), wide_value(checked_precision(precision))) * value(precision))
end

const Roundable = Union{TimeType,FixedPeriod}

"The `floor` and the `ceil` of a date, a time or a period, as a tuple."
function floorceil(x::Roundable, precision::Period)
    below = floor(x, precision)
    return below, below == x ? below : below + precision
end

Base.ceil(x::Roundable, precision::Period) = floorceil(x, precision)[2]

distance(from::TimeType, to::TimeType) = value(to - from)
distance(from::Time, to::Time) = mod(value(to - from), unit_size(Day))
distance(from::FixedPeriod, to::FixedPeriod) = wide_value(to) - wide_value(from)

function Base.round(x::Roundable, precision::Period, mode::RoundingMode=RoundNearestTiesUp)
    mode in (RoundNearestTiesUp, RoundDown, RoundUp) || throw(DomainError(precision))
    below, above = floorceil(x, precision)
    return mode == RoundDown || mode == RoundNearestTiesUp && distance(below, x) < distance(x, above) ? below : above
end

Base.floor(x::Roundable, ::Type{P}) where {P<:Period} = floor(x, oneunit(P))
Base.ceil(x::Roundable, ::Type{P}) where {P<:Period} = ceil(x, oneunit(P))
Base.round(x::Roundable, ::Type{P}, mode::RoundingMode=RoundNearestTiesUp) where {P<:Period} = round(x, oneunit(P), mode)
Base.trunc(moment::TimeType, ::Type{P}) where {P<:Period} = floor(moment, P)
