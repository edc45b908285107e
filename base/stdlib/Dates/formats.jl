# Format strings, split into tokens. A package adds a letter of its own by entering it in the three
# tables below, and giving its `DatePart` methods of `tryparsenext` and `format`.

abstract type AbstractDateToken end

# A run of one letter. It is fixed, and reads just `width` digits, if another letter follows directly.
struct DatePart{letter} <: AbstractDateToken
    width::Int
    fixed::Bool
end

struct Delim{T,length} <: AbstractDateToken
    d::T
end
Delim(c::AbstractChar) = Delim{Char,1}(c)
Delim(text::AbstractString) = Delim{String,length(text)}(text)

show(io::IO, part::DatePart{letter}) where {letter} = print(io, "DatePart(", letter^part.width, ')')
show(io::IO, delimiter::Delim) = print(io, "Delim(", delimiter.d, ')')

struct DayOfWeekToken end

# What each letter reads, what each of those is when absent, and which a type's constructor takes.
const CONVERSION_SPECIFIERS = Dict{Char,Type}(
    'y' => Year, 'Y' => Year, 'm' => Month, 'u' => Month, 'U' => Month, 'd' => Day, 'e' => DayOfWeekToken,
    'E' => DayOfWeekToken, 'H' => Hour, 'I' => Hour, 'M' => Minute, 'S' => Second, 's' => Millisecond, 'p' => AMPM)
const CONVERSION_DEFAULTS = IdDict{Type,Any}(
    Year => 1, Month => 1, Day => 1, DayOfWeekToken => 0, Hour => 0, Minute => 0, Second => 0, Millisecond => 0,
    Microsecond => 0, Nanosecond => 0, AMPM => TWENTYFOURHOUR)
const CONVERSION_TRANSLATIONS = IdDict{Type,Any}(
    Date => (Year, Month, Day), DateTime => (Year, Month, Day, Hour, Minute, Second, Millisecond, AMPM),
    Time => (Hour, Minute, Second, Millisecond, Microsecond, Nanosecond, AMPM))

"""
    DateFormat(pattern, locale="english")

How dates are written as text, for parsing and for `Dates.format`. In the pattern, these letters
stand for parts; anything else, or a letter after a backslash, stands for itself.

| Letter | Part |
| --- | --- |
| `y`, `Y` | The year; `y` writes only its last digits |
| `m`, `u`, `U` | The month as a number, a short name or a full name |
| `d`, `e`, `E` | The day of the month; the short or full name of the day of the week |
| `H`, `I`, `p` | The hour of 24 or of 12; `AM` or `PM` |
| `M`, `S`, `s` | The minute, the second, and the second's fraction in up to three digits |

Repeating a letter pads the number with zeros, and sets its width where no separator follows.

```jldoctest
julia> Date("20240229", DateFormat("yyyymmdd"))
2024-02-29
```
"""
struct DateFormat{S,T<:Tuple}
    tokens::T
    locale::DateLocale
end

function DateFormat(pattern::AbstractString, locale::Union{DateLocale,AbstractString}=ENGLISH)
    characters, tokens, literal = collect(pattern), AbstractDateToken[], Char[]
    is_letter(i::Int) = i <= length(characters) && haskey(CONVERSION_SPECIFIERS, characters[i])
    i = 1
    while i <= length(characters)
        c = characters[i]
        if is_letter(i)
            stop = something(findnext(!=(c), characters, i), length(characters) + 1)
            push!(tokens, DatePart{c}(stop - i, is_letter(stop)))
            i = stop
            continue
        end
        c == '\\' && i < length(characters) && (i += 1)
        push!(literal, characters[i])
        i += 1
        i > length(characters) || is_letter(i) || continue
        push!(tokens, Delim(length(literal) == 1 ? literal[1] : String(literal)))
        empty!(literal)
    end
    fixed = Tuple(tokens)
    return DateFormat{Symbol(pattern),typeof(fixed)}(fixed, as_locale(locale))
end

show(io::IO, ::DateFormat{S}) where {S} = print(io, "dateformat\"", S, '"')
Base.broadcastable(layout::DateFormat) = Ref(layout)

"`dateformat\"y-m-d\"` is a `DateFormat` that is made once, when the code is read."
macro dateformat_str(pattern::String)
    return DateFormat(pattern)
end

"The format of a `DateTime` in ISO 8601, and its default: `2024-02-29T13:05:00.25`."
const ISODateTimeFormat = dateformat"yyyy-mm-dd\THH:MM:SS.s"

"The format of a `Date` in ISO 8601, and its default: `2024-02-29`."
const ISODateFormat = dateformat"yyyy-mm-dd"

"The format of a `Time` in ISO 8601, and its default: `13:05:00.25`."
const ISOTimeFormat = dateformat"HH:MM:SS.s"

"The format of dates in mail and HTTP headers: `Thu, 29 Feb 2024 13:05:00`."
const RFC1123Format = dateformat"e, dd u yyyy HH:MM:SS"

default_format(::Type{DateTime}) = ISODateTimeFormat
default_format(::Type{Date}) = ISODateFormat
default_format(::Type{Time}) = ISOTimeFormat
