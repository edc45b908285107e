# Sums of periods of different units.

"""
    Dates.CompoundPeriod(periods...)

A sum of periods, which adding two of different units also gives. It holds each unit once, the
longest first, and none that is zero.

```jldoctest
julia> Minute(5) + Day(1) + Minute(5)
1 day, 10 minutes
```
"""
struct CompoundPeriod <: AbstractTime
    periods::Vector{Period}

    function CompoundPeriod(periods::AbstractVector{<:Period})
        sums = Period[]
        for period in sort!(collect(Period, periods); by=period -> tons(oneunit(period)), rev=true)
            !isempty(sums) && typeof(last(sums)) === typeof(period) ? (sums[end] += period) : push!(sums, period)
        end
        return new(filter!(!iszero, sums))
    end
end
CompoundPeriod(periods::Period...) = CompoundPeriod(Period[periods...])

const GeneralPeriod = Union{Period,CompoundPeriod}

"The parts of a `CompoundPeriod`, the longest unit first."
periods(compound::CompoundPeriod) = compound.periods
terms(period::GeneralPeriod) = period isa Period ? Period[period] : period.periods

show(io::IO, compound::CompoundPeriod) = isempty(compound.periods) ? print(io, "empty period") : join(io, compound.periods, ", ")

convert(::Type{CompoundPeriod}, period::Period) = CompoundPeriod(period)
function convert(::Type{P}, compound::CompoundPeriod) where {P<:Period}
    isconcretetype(P) || throw(MethodError(convert, (P, compound)))
    return P(sum(period -> value(convert(P, period)), compound.periods; init=0))
end

for measure in (:days, :toms, :tons, :seconds)
    @eval $measure(compound::CompoundPeriod) = sum(period -> Float64($measure(period)), compound.periods; init=0.0)
end

+(a::GeneralPeriod, b::GeneralPeriod) = CompoundPeriod(vcat(terms(a), terms(b)))
-(compound::CompoundPeriod) = CompoundPeriod(Period[-period for period in compound.periods])
-(a::GeneralPeriod, b::GeneralPeriod) = a + -b
Base.zero(::Union{CompoundPeriod,Type{CompoundPeriod}}) = CompoundPeriod()

family_total(period::GeneralPeriod, Family::Type) = sum(wide_value, filter(term -> term isa Family, terms(period)); init=Int128(0))
totals(period::GeneralPeriod) = (family_total(period, OtherPeriod), family_total(period, FixedPeriod))

==(a::GeneralPeriod, b::GeneralPeriod) = totals(a) == totals(b)

# Equal as keys only when the parts are, which is what the hash sees.
for (A, B) in ((CompoundPeriod, CompoundPeriod), (CompoundPeriod, Period), (Period, CompoundPeriod))
    @eval Base.isequal(a::$A, b::$B) = isequal(filter(!iszero, terms(a)), filter(!iszero, terms(b)))
end
function hash(compound::CompoundPeriod, seed::UInt)
    return isempty(compound.periods) ? hash(Day(0), seed) : foldr(hash, compound.periods; init=seed)
end

function mean_nanoseconds(period::GeneralPeriod)
    months, nanoseconds = totals(period)
    return months * Int128(tons(Month(1))) + nanoseconds
end
isless(a::GeneralPeriod, b::GeneralPeriod) = mean_nanoseconds(a) < mean_nanoseconds(b)

function push_split!(parts::Vector{Period}, total::Int128, units::Tuple)
    for P in units
        count, total = divrem(total, unit_size(P))
        push!(parts, P(count))
    end
    return parts
end

"""
    canonicalize(period) -> Dates.CompoundPeriod

The same period in the largest units that fit, with one sign for the years and months and one for
the rest. Quarters stay as they are.

```jldoctest
julia> canonicalize(Minute(1500) - Second(1))
1 day, 59 minutes, 59 seconds
```
"""
function canonicalize(period::GeneralPeriod)
    parts = filter(term -> term isa Quarter, terms(period))
    push_split!(parts, family_total(period, Union{Year,Month}), (Year, Month))
    push_split!(parts, family_total(period, FixedPeriod), (Week, Day, Hour, Minute, Second, Millisecond, Microsecond, Nanosecond))
    return CompoundPeriod(parts)
end
