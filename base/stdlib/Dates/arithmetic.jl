# Adding periods to dates and times, and the periods between them.

-(a::T, b::T) where {T<:Instant} = a.periods - b.periods
-(a::T, b::T) where {T<:TimeType} = a.instant - b.instant
-(a::AbstractDateTime, b::AbstractDateTime) = -(promote(a, b)...)
-(a::T, b::T) where {T<:AbstractDateTime} = a.instant - b.instant

+(date::Date, time::Time) = DateTime(date, time)
+(time::Time, date::Date) = DateTime(date, time)

# A day that the new month lacks becomes that month's last.
function +(date::Date, period::OtherPeriod)
    old_year, old_month, old_day = yearmonthday(date)
    years, months = fldmod(old_month - 1 + value(Month(period)), 12)
    new_year, new_month = old_year + years, months + 1
    return Date(UTD(totaldays(new_year, new_month, min(old_day, daysinmonth(new_year, new_month)))))
end

+(date::Date, period::Union{Week,Day}) = Date(UTD(value(date) + days(period)))
+(moment::DateTime, period::OtherPeriod) = DateTime(Date(moment) + period, Time(moment))
+(moment::DateTime, period::FixedPeriod) = DateTime(UTM(value(moment) + toms(period)))
+(time::Time, period::TimePeriod) = Time(Nanosecond(value(time) + tons(rem(period, unit_size(Day) ÷ unit_size(typeof(period))))))
+(moment::TimeType, compound::CompoundPeriod) = foldl(+, compound.periods; init=moment)
+(period::GeneralPeriod, moment::TimeType) = moment + period
-(moment::TimeType, period::GeneralPeriod) = moment + -period

# Several periods are added longest first, in whatever order they are written.
+(moment::TimeType, a::Period, b::Period, rest::Period...) = moment + CompoundPeriod(a, b, rest...)

for operation in (:+, :-)
    @eval $operation(::AbstractTime, ::Missing) = missing
    @eval $operation(::Missing, ::AbstractTime) = missing
end
