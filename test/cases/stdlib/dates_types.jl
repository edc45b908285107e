# Dates: the types, their constructors, limits and printing.
include("dates.inc")

@each(supertype(Date), supertype(DateTime), supertype(Time), supertype(TimeType), supertype(Period))
@each(supertype(CompoundPeriod), supertype(Dates.Instant), supertype(Dates.UTInstant), supertype(UTC))
@each(fieldnames(Time), fieldnames(DateFormat), fieldnames(Dates.DateLocale))

@each(Date(2023,2,29), Date(2023,13), Date(2023,1,0), DateTime(2023,1,1,25), DateTime(2023,1,1,24))
@each(DateTime(2023,1,1,24,1), DateTime(2023,1,1,1,60), DateTime(2023,1,1,1,1,60))
@each(DateTime(2023,1,1,1,1,1,1000), Time(24), Time(1,60), Time(1,1,60), Time(1,1,1,1000))
@each(Time(1,1,1,1,1000), Time(1,1,1,1,1,1000), Time(13,0,0,0,0,0,Dates.PM))
@each(DateTime(2000,1,1,0,0,0,0,Dates.AM), Date(2.0,3.0), Date(Hour(1)), Date(Day(3)))
@each(DateTime(Minute(3), Year(4)), Time(Minute(3)), Time(Nanosecond(10^12)), Date(Week(1)))
@each(DateTime(d, t), DateTime(d, Time(1,1,1,1,1)), Date(Year(1),Year(2)))

@each(typemax(Date), typemin(Date), typemax(DateTime), typemin(DateTime), typemax(Time), typemin(Time))
@each(typemax(Day), zero(Day), one(Day), oneunit(Day), zero(d), zero(DateTime), zero(Time), eps(d))
@each(isfinite(d), isfinite(Day(1)), iszero(Day(0)), sign(Day(-2)), signbit(Day(-2)), Date(-1,1,1))
@each(Date(-12345,1,1), DateTime(-1), Time(1), Time(1,2), Time(1,2,3), Time(1,2,3,4,5), Time(1,2,3,0,0,6))
@each(Time(0), string(Time(1,2,3,400)), string(Time(1,2,3,4,50)), string(Time(1,2,3,0,0,6)))
@each(string(DateTime(1,1,1,1,1,1,100)), [t], [dt], Any[d], plain([t]), plain(Any[d, Day(1)]), [Day(1)])
@each(plain([Day(1)]), (d, Day(1)), plain(Dict(d=>Day(1))), Day(1)+Hour(1), [Day(1)+Hour(1)])
@each(CompoundPeriod(), d.instant, plain(d:Day(1):d+Day(3)), Day(1):Day(1):Day(3), Day(1):Day(3))
@each(d:d+Day(2), t:Hour(1):Time(12))
