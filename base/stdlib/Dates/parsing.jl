# Reading dates and times. `tryparsenext(token, text, i, stop)` reads one token from index `i`, and
# gives its value with the next index, or `nothing`.

const MOST_DIGITS = 18 # More could overflow.

function tryparsenext_base10(text::AbstractString, i::Int, stop::Int, fewest::Int=1, most::Int=0)
    number, count = 0, 0
    while i <= stop && (most == 0 || count < most) && isdigit(text[i])
        number < 10^(MOST_DIGITS - 1) || return nothing
        number = 10number + (text[i] - '0')
        count += 1
        i = nextind(text, i)
    end
    return count < fewest ? nothing : (number, i)
end

function tryparsenext_word(text::AbstractString, i::Int, stop::Int, ::DateLocale, most::Int=0)
    start, count = i, 0
    while i <= stop && (most == 0 || count < most) && isletter(text[i])
        count += 1
        i = nextind(text, i)
    end
    return count == 0 ? nothing : (SubString(text, start, prevind(text, i)), i)
end

min_width(part::DatePart) = part.fixed ? part.width : 1
max_width(part::DatePart) = part.fixed ? part.width : 0
read_digits(part::DatePart, text::AbstractString, i::Int, stop::Int) = tryparsenext_base10(text, i, stop, min_width(part), max_width(part))

tryparsenext(token::AbstractDateToken, text, i, stop, ::DateLocale) = tryparsenext(token, text, i, stop)

for letter in "mdHIMS"
    @eval tryparsenext(part::DatePart{$letter}, text, i, stop) = read_digits(part, text, i, stop)
end

function tryparsenext(part::Union{DatePart{'y'},DatePart{'Y'}}, text, i, stop)
    found = read_digits(part, text, text[i] in ('+', '-') ? nextind(text, i) : i, stop)
    return found === nothing || text[i] != '-' ? found : (-found[1], found[2])
end

# Digits past the third must be zeros.
function tryparsenext(part::DatePart{'s'}, text, i, stop)
    found = read_digits(part, text, i, stop)
    found === nothing && return nothing
    number, next = found
    count = length(text, i, prevind(text, next))
    count <= 3 && return number * 10^(3 - count), next
    milliseconds, finer = divrem(number, 10^min(count - 3, MOST_DIGITS))
    return finer == 0 ? (milliseconds, next) : nothing
end

function tryparsenext(::DatePart{'p'}, text, i, stop)
    second = nextind(text, i)
    second <= stop && lowercase(text[i]) in ('a', 'p') && lowercase(text[second]) == 'm' || return nothing
    return lowercase(text[i]) == 'a' ? AM : PM, nextind(text, second)
end

for (letter, lookup) in (('u', :monthabbr_to_value), ('U', :monthname_to_value), ('e', :dayabbr_to_value), ('E', :dayname_to_value))
    @eval function tryparsenext(part::DatePart{$letter}, text, i, stop, locale::DateLocale)
        found = tryparsenext_word(text, i, stop, locale, max_width(part))
        number = found === nothing ? 0 : $lookup(found[1], locale)
        return number == 0 ? nothing : (number, found[2])
    end
end

function tryparsenext(delimiter::Delim, text, i, stop)
    for c in delimiter.d
        i <= stop && text[i] == c || return nothing
        i = nextind(text, i)
    end
    return true, i
end

# Reads tokens until they or the text run out, calling `keep(part, value)` for each part. Returns the
# index reached, and the number of the token that did not match, or 0.
function read_tokens(keep::F, text::AbstractString, layout::DateFormat) where {F}
    stop = lastindex(text)
    next, count, failed = foldl(layout.tokens; init=(firstindex(text), 0, false)) do (i, count, failed), token
        (failed || i > stop) && return (i, count, failed)
        found = tryparsenext(token, text, i, stop, layout.locale)
        found === nothing && return (i, count + 1, true)
        token isa DatePart && keep(token, found[1])
        return (found[2], count + 1, false)
    end
    return next, failed ? count : 0
end

function reading_error(layout::DateFormat, reached::Int, failed::Int)
    failed == 0 && return ArgumentError("Found extra characters at the end of date time string")
    return ArgumentError("Unable to parse date time. Expected directive $(layout.tokens[failed]) at char $reached")
end

Base.@kwdef mutable struct Parts
    year::Int64 = 1
    month::Int64 = 1
    day::Int64 = 1
    hour::Int64 = 0
    minute::Int64 = 0
    second::Int64 = 0
    millisecond::Int64 = 0
    half::AMPM = TWENTYFOURHOUR
end

# The built-in types collect their parts in `Parts`, and those of packages by the tables of letters.
new_parts(::Type{<:Union{Date,DateTime,Time}}) = Parts()
new_parts(::Type) = copy(CONVERSION_DEFAULTS)

keep!(::Parts, ::DatePart, _) = nothing
for (letters, field) in (("yY", :year), ("muU", :month), ("d", :day), ("HI", :hour), ("M", :minute), ("S", :second),
                         ("s", :millisecond), ("p", :half)), letter in letters
    @eval keep!(parts::Parts, ::DatePart{$letter}, value) = parts.$field = value
end
keep!(parts::IdDict, ::DatePart{letter}, value) where {letter} = parts[CONVERSION_SPECIFIERS[letter]] = value

arguments(::Type{Date}, p::Parts) = (p.year, p.month, p.day)
arguments(::Type{DateTime}, p::Parts) = (p.year, p.month, p.day, p.hour, p.minute, p.second, p.millisecond, p.half)
arguments(::Type{Time}, p::Parts) = (p.hour, p.minute, p.second, p.millisecond, 0, 0, p.half)
arguments(::Type{T}, parts::IdDict) where {T} = map(kind -> parts[kind], CONVERSION_TRANSLATIONS[T])

function Base.parse(::Type{T}, text::AbstractString, layout::DateFormat=default_format(T)) where {T<:TimeType}
    is_iso = T === DateTime && layout === ISODateTimeFormat
    isempty(text) && throw(ArgumentError("Cannot parse an empty string as a $(is_iso ? "DateTime" : "Date or Time")"))
    parts = new_parts(T)
    reached, failed = read_tokens((part, value) -> keep!(parts, part, value), text, layout)
    reached > lastindex(text) || throw(is_iso ? ArgumentError("Invalid DateTime string") : reading_error(layout, reached, failed))
    return T(arguments(T, parts)...)::T
end

function Base.tryparse(::Type{T}, text::AbstractString, layout::DateFormat=default_format(T)) where {T<:TimeType}
    parts = new_parts(T)
    reached, _ = read_tokens((part, value) -> keep!(parts, part, value), text, layout)
    (isempty(text) || reached <= lastindex(text)) && return nothing
    given = arguments(T, parts)
    return validargs(T, given...) === nothing ? T(given...)::T : nothing
end

"The parts that a text holds, such as `Year(2024)`, in the order of the format."
function parse_components(text::AbstractString, layout::DateFormat)
    components = Any[]
    function keep(::DatePart{letter}, value) where {letter}
        Kind = CONVERSION_SPECIFIERS[letter]
        return push!(components, Kind <: Period ? Kind(value) : value)
    end
    reached, failed = read_tokens(keep, text, layout)
    return reached > lastindex(text) ? components : throw(reading_error(layout, reached, failed))
end

for T in (:Date, :DateTime, :Time)
    @eval $T(text::AbstractString, layout::DateFormat=default_format($T)) = parse($T, text, layout)
    @eval function $T(text::AbstractString, pattern::AbstractString; locale::Union{DateLocale,AbstractString}=ENGLISH)
        return parse($T, text, DateFormat(pattern, locale))
    end
end
