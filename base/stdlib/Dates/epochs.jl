# The present, and other scales of time.

const UNIXEPOCH = value(DateTime(1970))
const JULIANEPOCH = value(DateTime(-4713, 11, 24, 12))
const DATEEPOCH = value(Date(0))
const DATETIMEEPOCH = value(DateTime(0))
const WEEKEPOCH = value(Date(0, 1, 3))

"The `DateTime` that is so many seconds after the start of 1970, with any part of a millisecond dropped."
unix2datetime(seconds::Real) = DateTime(UTM(UNIXEPOCH + trunc(Int64, Int64(1000) * seconds)))

"The seconds from the start of 1970 to a `DateTime`, as a `Float64`."
datetime2unix(moment::DateTime) = (value(moment) - UNIXEPOCH) / 1000

"The `DateTime` of a Julian day number, which counts from noon on -4713-11-24."
julian2datetime(days::Real) = DateTime(UTM(JULIANEPOCH + round(Int64, Int64(DAY_MILLISECONDS) * days)))

"The Julian day number of a `DateTime`, as a `Float64`."
datetime2julian(moment::DateTime) = (value(moment) - JULIANEPOCH) / DAY_MILLISECONDS

"The start of the day with this number, where 0001-01-01 is day 1."
rata2datetime(days::Integer) = DateTime(Date(UTD(days)))

"The number of a date's day, where 0001-01-01 is day 1."
datetime2rata(moment::TimeType) = days(moment)

"The `Date` so many days after 0000-01-01."
epochdays2date(days::Real) = Date(UTD(DATEEPOCH + Int64(days)))

"The `DateTime` so many milliseconds after the start of 0000-01-01."
epochms2datetime(milliseconds::Real) = DateTime(UTM(DATETIMEEPOCH + Int64(milliseconds)))

"The days from 0000-01-01 to a `Date`."
date2epochdays(date::Date) = value(date) - DATEEPOCH

"The milliseconds from the start of 0000-01-01 to a `DateTime`."
datetime2epochms(moment::DateTime) = value(moment) - DATETIMEEPOCH

"The present as a `DateTime`, in the system's time zone; `now(UTC)` gives it in universal time."
function now()
    seconds = time()
    return unix2datetime(seconds) + Second(Libc.TmStruct(seconds).gmtoff)
end
now(::Type{UTC}) = unix2datetime(time())

"The present `Date`, in the system's time zone."
today() = Date(now())
