# Ranges of dates, times and periods. Element `i` is the start plus `i - 1` steps, taken at once, so
# that a range from the 31st comes back to the 31st after a short month.

const TimeRange = StepRange{<:TimeType,<:Period}

(::Colon)(start::Date, stop::Date) = start:Day(1):stop

# The number of whole steps from `start` that do not pass `stop`.
whole_steps(start::T, step::FixedPeriod, stop::T) where {T<:TimeType} = Int64(wide_value(stop - start) ÷ wide_value(step))
function whole_steps(start::T, step::OtherPeriod, stop::T) where {T<:TimeType}
    count = (12 * (year(stop) - year(start)) + month(stop) - month(start)) ÷ value(Month(step))
    reached = start + step * count
    return count - (value(step) > 0 ? reached > stop : reached < stop)
end

function Base.steprange_last(start::T, step::Period, stop::T) where {T<:TimeType}
    iszero(step) && throw(ArgumentError("step cannot be zero"))
    return (value(step) > 0) == (stop > start) ? start + step * whole_steps(start, step, stop) : stop
end

Base.length(range::TimeRange) = isempty(range) ? 0 : whole_steps(first(range), step(range), last(range)) + 1

function Base.iterate(range::TimeRange, (done, count)::Tuple{Int,Int}=(0, length(range)))
    return done == count ? nothing : (first(range) + step(range) * done, (done + 1, count))
end

function Base.in(moment::T, range::StepRange{T,<:Period}) where {T<:TimeType}
    (isempty(range) || !(minimum(range) <= moment <= maximum(range))) && return false
    return first(range) + step(range) * whole_steps(first(range), step(range), moment) == moment
end

function Base.in(period::P, range::StepRange{P,P}) where {P<:Period}
    return value(period) in value(first(range)):value(step(range)):value(last(range))
end

# Each of the two ranges counts its scale's unit at a fixed pace.
function Base.intersect(a::R, b::R) where {T<:Union{Date,DateTime},P<:FixedPeriod,R<:StepRange{T,P}}
    Unit = typeof(eps(T))
    counts(range::R) = value(first(range)):value(convert(Unit, step(range))):value(last(range))
    common = intersect(counts(a), counts(b))
    return T(UTInstant(Unit(first(common)))):convert(P, Unit(step(common))):T(UTInstant(Unit(last(common))))
end

function Base.stepped_range(start::AbstractTime, step::Period, count::Integer)
    return StepRange(start, step, start + step * (count - 1))
end

+(range::AbstractRange{<:TimeType}, period::Period) = (first(range) + period):step(range):(last(range) + period)
+(period::Period, range::AbstractRange{<:TimeType}) = range + period
-(range::AbstractRange{<:TimeType}, period::Period) = range + -period
*(period::Period, factors::AbstractRange{<:Real}) = (period * first(factors)):(period * step(factors)):(period * last(factors))
*(factors::AbstractRange{<:Real}, period::Period) = period * factors

# The length is kept even where months of different lengths keep it from ending at the start.
Base.reverse(range::TimeRange) = isempty(range) ? (last(range):-step(range):first(range)) : Base.stepped_range(last(range), -step(range), length(range))
