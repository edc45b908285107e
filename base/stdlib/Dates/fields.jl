# The parts of a date or time, and where it stands in the calendar.

days(date::Date) = value(date)
days(moment::DateTime) = fld(value(moment), DAY_MILLISECONDS)

for field in (:year, :quarter, :month, :week, :day, :yearmonth, :monthday, :yearmonthday, :dayofweek)
    @eval $field(moment::TimeType) = $field(days(moment))
end

for (field, P, limit) in ((:hour, Hour, 24), (:minute, Minute, 60), (:second, Second, 60), (:millisecond, Millisecond, 1000),
                          (:microsecond, Microsecond, 1000), (:nanosecond, Nanosecond, 1000))
    @eval @doc $("The $field of a time, from 0 to $(limit - 1).") $field(time::Time) = value(time) ÷ $(unit_size(P)) % $limit
    unit_size(P) >= 10^6 && @eval $field(moment::DateTime) = $field(Time(moment))
end

for unit in (:Year, :Quarter, :Month, :Week, :Day, :Hour, :Minute, :Second, :Millisecond, :Microsecond, :Nanosecond)
    @eval $unit(moment::TimeType) = $unit($(Symbol(lowercase(string(unit))))(moment))
end

isleapyear(moment::TimeType) = isleapyear(year(moment))
daysinyear(moment::TimeType) = daysinyear(year(moment))
daysinmonth(moment::TimeType) = daysinmonth(yearmonth(moment)...)
dayofyear(moment::TimeType) = dayofyear(yearmonthday(moment)...)

"The same as `day`."
dayofmonth(moment::TimeType) = day(moment)

"The quarter of a date, from 1 to 4."
quarterofyear(moment::TimeType) = quarter(moment)

"The place of a date in its quarter, from 1 to 92."
dayofquarter(moment::TimeType) = days(moment) - days(firstdayofquarter(moment)) + 1

"Which of its month's Mondays, or Tuesdays and so on, a date is: from 1 to 5."
dayofweekofmonth(moment::TimeType) = cld(day(moment), 7)

"How often a date's day of the week occurs in its month: 4 or 5 times."
daysofweekinmonth(moment::TimeType) = dayofweekofmonth(moment) + (daysinmonth(moment) - day(moment)) ÷ 7
