"""
Dates and times of day in the proleptic Gregorian calendar, without time zones or leap seconds, and
the periods between them.
"""
module Dates

import Base: +, -, *, /, ==, <, convert, hash, isless, print, show

export Period, DatePeriod, TimePeriod, Year, Quarter, Month, Week, Day, Hour, Minute, Second,
    Millisecond, Microsecond, Nanosecond, canonicalize, TimeZone, UTC, TimeType, Date, DateTime, Time,
    year, month, week, day, dayofmonth, hour, minute, second, millisecond, microsecond, nanosecond,
    yearmonth, monthday, yearmonthday, dayofweek, dayofweekofmonth, daysofweekinmonth, dayofquarter,
    dayofyear, daysinmonth, daysinyear, isleapyear, quarterofyear, dayname, dayabbr, monthname,
    monthabbr, now, today, unix2datetime, datetime2unix, julian2datetime, datetime2julian,
    rata2datetime, datetime2rata, firstdayofweek, lastdayofweek, firstdayofmonth, lastdayofmonth,
    firstdayofquarter, lastdayofquarter, firstdayofyear, lastdayofyear, tonext, toprev, tofirst,
    tolast, DateFormat, @dateformat_str, ISODateFormat, ISODateTimeFormat, ISOTimeFormat, RFC1123Format
public format

include("periods.jl")
include("compound_periods.jl")
include("calendar.jl")
include("types.jl")
include("fields.jl")
include("names.jl")
include("arithmetic.jl")
include("epochs.jl")
include("ranges.jl")
include("rounding.jl")
include("adjusters.jl")
include("formats.jl")
include("formatting.jl")
include("parsing.jl")

end
