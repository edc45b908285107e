# Writing dates and times.

write_padded(io::IO, number::Integer, width::Int) = print(io, string(number; pad=width))

# The digits after the point, without zeros at the end beyond `width`.
write_fraction(io::IO, count::Integer, places::Int, width::Int) = print(io, rpad(rstrip(string(count; pad=places), '0'), width, '0'))

format(io::IO, token::AbstractDateToken, moment::TimeType, ::DateLocale) = format(io, token, moment)
format(io::IO, delimiter::Delim, ::TimeType) = print(io, delimiter.d)
format(io::IO, part::DatePart{'y'}, moment::TimeType) = print(io, last(string(abs(year(moment)); pad=part.width), part.width))
format(io::IO, part::DatePart{'I'}, moment::TimeType) = write_padded(io, mod1(hour(moment), 12), part.width)
format(io::IO, part::DatePart{'s'}, moment::TimeType) = write_fraction(io, millisecond(moment), 3, part.width)
format(io::IO, ::DatePart{'p'}, moment::TimeType) = print(io, hour(moment) < 12 ? "AM" : "PM")

for (letter, field) in (('Y', :year), ('m', :month), ('d', :day), ('H', :hour), ('M', :minute), ('S', :second))
    @eval format(io::IO, part::DatePart{$letter}, moment::TimeType) = write_padded(io, $field(moment), part.width)
end

for (letter, name) in (('u', :monthabbr), ('U', :monthname), ('e', :dayabbr), ('E', :dayname))
    @eval format(io::IO, ::DatePart{$letter}, moment::TimeType, locale::DateLocale) = print(io, $name(moment; locale))
end

"""
    Dates.format([io], moment, format; locale="english")

Write a date or time by a `DateFormat` or by its pattern. Without `io`, return the text.

```jldoctest
julia> Dates.format(DateTime(2024, 2, 29, 13, 5), "E d U, I:MM p")
"Thursday 29 February, 1:05 PM"
```
"""
format(io::IO, moment::TimeType, layout::DateFormat) = foreach(token -> format(io, token, moment, layout.locale), layout.tokens)
format(moment::TimeType, layout::DateFormat, size::Integer=24) = sprint(format, moment, layout; sizehint=size)
function format(moment::TimeType, pattern::AbstractString; locale::Union{DateLocale,AbstractString}=ENGLISH)
    return format(moment, DateFormat(pattern, locale))
end

print(io::IO, date::Date) = format(io, date, dateformat"YYYY-mm-dd")

function print(io::IO, moment::DateTime)
    format(io, moment, dateformat"YYYY-mm-ddTHH:MM:SS")
    return millisecond(moment) == 0 ? nothing : format(io, moment, dateformat".sss")
end

function print(io::IO, time::Time)
    format(io, time, dateformat"HH:MM:SS")
    fraction = value(time) % 10^9
    fraction == 0 && return nothing
    print(io, '.')
    return write_fraction(io, fraction, 9, 1)
end

show(io::IO, ::MIME"text/plain", moment::Union{Date,DateTime,Time}) = print(io, moment)
show(io::IO, moment::Union{Date,DateTime}) = print(io, typeof(moment), "(\"", moment, "\")")
Base.typeinfo_implicit(::Type{<:Union{Date,DateTime}}) = true

function show(io::IO, time::Time)
    get(io, :compact, false)::Bool && return print(io, time)
    parts = [hour(time), minute(time), second(time), millisecond(time), microsecond(time), nanosecond(time)]
    return print(io, Time, '(', join(parts[1:something(findlast(!iszero, parts), 1)], ", "), ')')
end
