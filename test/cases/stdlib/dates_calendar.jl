# Dates: every day of eight centuries around year 0 follows the one before it in the calendar.
using Dates
function check(start, count)
    y, m, d = yearmonthday(start)
    weeks = 0
    for date in start:Day(1):start+Day(count)
        yearmonthday(date) == (y, m, d) && Date(y, m, d) == date || return date
        weeks += (y > 0) * week(date) * dayofweek(date) + dayofyear(date) + dayofquarter(date) + daysofweekinmonth(date)
        y, m, d = d < daysinmonth(date) ? (y, m, d + 1) : m < 12 ? (y, m + 1, 1) : (y + 1, 1, 1)
    end
    return weeks
end
println(check(Date(-401), 300_000))
println(check(Date(1895), 50_000))
println(tonext(x -> day(x) == 13 && dayofweek(x) == Friday, Date(2000)), " ", DateTime(x -> minute(x) == 3, 2000, 1, 1, 0, 0))
println(Time(x -> millisecond(x) == 7, 1, 2, 3), " ", Date(x -> week(x) == 20, 2010))
println(withenv(() -> readchomp(`$(Base.julia_cmd()) -e 'using Dates; print(round(now() - now(UTC), Minute))'`), "TZ" => "XXX-5:30"))
