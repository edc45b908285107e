# Moving to the ends of a week, month, quarter or year, and to the next date that passes a test.

for (span, P) in ((:week, Week), (:month, Month), (:quarter, Quarter), (:year, Year))
    first, last = Symbol(:firstdayof, span), Symbol(:lastdayof, span)
    note = span === :week ? " Weeks run from Monday to Sunday." : ""
    @eval @doc $("The first day of a date's $span; at midnight, for a `DateTime`.$note") $first(moment::TimeType) = floor(moment, $P)
    @eval @doc $("The last day of a date's $span; at midnight, for a `DateTime`.$note") $last(moment::TimeType) =
        (floor(moment, $P) + $P(1)) - Day(1)
end

function adjust(test::Function, start::TimeType, step::Period, limit::Integer)
    for _ in 1:limit
        passes = test(start)
        passes isa Bool || throw(ArgumentError("Provided function must take a single TimeType argument and return true or false"))
        passes && return start
        start += step
    end
    throw(ArgumentError("Adjustment limit reached: $limit iterations"))
end

# Unless a step is given, it is the unit after that of the last part.
Date(test::Function, parts::Number...; step::Period=Day(1), limit::Integer=10000) = adjust(test, Date(parts...), step, limit)
function DateTime(test::Function, parts::Number...; limit::Integer=10000,
                  step::Period=(Day, Hour, Minute, Second, Millisecond)[clamp(length(parts) - 1, 1, 5)](1))
    return adjust(test, DateTime(parts...), step, limit)
end
function Time(test::Function, parts::Number...; limit::Integer=10000,
              step::Period=(Second, Millisecond, Microsecond, Nanosecond)[clamp(length(parts) - 1, 1, 4)](1))
    return adjust(test, Time(parts...), step, limit)
end

checked_weekday(weekday::Integer) = 1 <= weekday <= 7 ? weekday : throw(KeyError(weekday))

"""
    tonext(moment, weekday; same=false)
    tonext(test, moment; step=Day(1), limit=10000, same=false)

The next date that falls on a day of the week, or that passes a test. With `same`, it may be `moment`.

```jldoctest
julia> tonext(Date(2024, 2, 29), Monday)
2024-03-04
```
"""
function tonext(moment::TimeType, weekday::Integer; same::Bool=false)
    return moment + Day((same ? mod : mod1)(checked_weekday(weekday) - dayofweek(moment), 7))
end
function tonext(test::Function, moment::TimeType; step::Period=Day(1), limit::Integer=10000, same::Bool=false)
    return adjust(test, same ? moment : moment + step, step, limit)
end

"Like `tonext`, but backwards."
function toprev(moment::TimeType, weekday::Integer; same::Bool=false)
    return moment - Day((same ? mod : mod1)(dayofweek(moment) - checked_weekday(weekday), 7))
end
toprev(test::Function, moment::TimeType; step::Period=Day(-1), options...) = tonext(test, moment; step, options...)

"The first date on a day of the week in the month of `moment`, or in its year with `of=Year`."
function tofirst(moment::TimeType, weekday::Integer; of::Union{Type{Year},Type{Month}}=Month)
    return tonext(floor(moment, of), weekday; same=true)
end

"The last date on a day of the week in the month of `moment`, or in its year with `of=Year`."
function tolast(moment::TimeType, weekday::Integer; of::Union{Type{Year},Type{Month}}=Month)
    return toprev(floor(moment, of) + of(1), weekday)
end
