# The calendar on plain integers. Days are numbered so that 0001-01-01 is day 1 (Rata Die).
#
# The conversions follow Hinnant, "chrono-Compatible Low-Level Date Algorithms": they count in eras
# of 400 years, and start each year in March so that the leap day comes last.

const ERA_DAYS = 146_097
const MARCH_OF_YEAR_ZERO = -305
const DAY_MILLISECONDS = 86_400_000

"Whether a year, or that of a date, has a 29th of February."
isleapyear(year::Integer) = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)

"The number of days in the month of a date, or in `daysinmonth(year, month)`."
daysinmonth(year::Integer, month::Integer) = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)[month] + (month == 2 && isleapyear(year))

"The number of days in a year, or in that of a date."
daysinyear(year::Integer) = 365 + isleapyear(year)

days_before_year(year_of_era::Integer) = 365year_of_era + year_of_era ÷ 4 - year_of_era ÷ 100
days_before_month(months_from_march::Integer) = (153months_from_march + 2) ÷ 5

function totaldays(year::Integer, month::Integer, day::Integer)
    era, year_of_era = fldmod(Int64(year) - (month <= 2), 400)
    day_of_year = days_before_month(month > 2 ? month - 3 : month + 9) + day - 1
    return era * ERA_DAYS + days_before_year(year_of_era) + day_of_year + MARCH_OF_YEAR_ZERO
end

"The year, month and day of a date, as a tuple."
function yearmonthday(days::Integer)
    era, day_of_era = fldmod(Int64(days) - MARCH_OF_YEAR_ZERO, ERA_DAYS)
    year_of_era = (day_of_era - day_of_era ÷ 1460 + day_of_era ÷ 36_524 - day_of_era ÷ (ERA_DAYS - 1)) ÷ 365
    day_of_year = day_of_era - days_before_year(year_of_era)
    from_march = (5day_of_year + 2) ÷ 153
    month = from_march < 10 ? from_march + 3 : from_march - 9
    return (400era + year_of_era + (month <= 2), month, day_of_year - days_before_month(from_march) + 1)
end

"The year and month of a date, as a tuple."
yearmonth(days::Integer) = Base.front(yearmonthday(days))

"The month and day of a date, as a tuple."
monthday(days::Integer) = Base.tail(yearmonthday(days))

"The year of a date. The year before 1 is 0."
year(days::Integer) = yearmonthday(days)[1]

"The month of a date, from 1 to 12."
month(days::Integer) = yearmonthday(days)[2]

"The day of the month of a date."
day(days::Integer) = yearmonthday(days)[3]

quarter(days::Integer) = cld(month(days), 3)

"The day of the week of a date, from 1 for Monday to 7 for Sunday."
dayofweek(days::Integer) = mod1(Int64(days), 7)

"The place of a date in its year, from 1 for the first of January; also `dayofyear(year, month, day)`."
dayofyear(year::Integer, month::Integer, day::Integer) = totaldays(year, month, day) - totaldays(year, 1, 0)

"""
The ISO 8601 week of a date. A week belongs to the year that its Thursday is in.

```jldoctest
julia> week(Date(2027, 1, 1))
53
```
"""
week(days::Integer) = cld(dayofyear(yearmonthday(days - dayofweek(days) + 4)...), 7)
