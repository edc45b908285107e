# Parsing format strings. A format is a list with one entry for each argument that it takes.

const UNSPECIFIED = -1
const FROM_ARGUMENT = -2

# `kind` is the conversion's letter, or `'*'` or `'.'` for an argument that gives the width or the
# precision of the conversion after it. `before` is the literal text that leads up to it.
struct Spec
    before::String
    kind::Char
    left_aligned::Bool
    plus::Bool
    space::Bool
    zero_padded::Bool
    alternate::Bool
    width::Int
    precision::Int
end

"A parsed format string, for `Printf.format`."
struct Format
    source::String
    specs::Vector{Spec}
    ending::String
end

Base.:(==)(a::Format, b::Format) = a.source == b.source
Base.hash(f::Format, h::UInt) = hash(f.source, h)
Base.show(io::IO, f::Format) = print(io, Format, "(", repr(f.source), ")")

struct InvalidFormatStringError <: Exception
    message::String
    format::String
end

Base.showerror(io::IO, e::InvalidFormatStringError) = print(io, "InvalidFormatStringError: ", e.message, "\n    ", repr(e.format))

function Format(text::AbstractString)
    source = String(text)
    specs = Spec[]
    literal = IOBuffer()
    i = 1
    while i <= ncodeunits(source)
        byte = codeunit(source, i)
        if byte != UInt8('%')
            write(literal, byte)
            i += 1
        elseif character_at(source, i + 1) == '%'
            write(literal, byte)
            i += 2
        else
            i = parse_spec!(specs, String(take!(literal)), source, i + 1)
        end
    end
    return Format(source, specs, String(take!(literal)))
end

function character_at(source::String, i::Int)
    i <= ncodeunits(source) || throw(InvalidFormatStringError("Format specifier is incomplete", source))
    return source[i]
end

# A width or precision at `i`, and the index after it.
function parse_count(source::String, i::Int)
    character_at(source, i) == '*' && return (FROM_ARGUMENT, i + 1)
    count = 0
    while isdigit(character_at(source, i))
        count = 10count + (source[i] - '0')
        i += 1
    end
    return (count, i)
end

# Parses what follows a `%`, and gives the index after it.
function parse_spec!(specs::Vector{Spec}, before::String, source::String, i::Int)
    start = i
    while character_at(source, i) in "-+ 0#'"
        i += 1
    end
    flags = source[start:i-1]
    width, i = parse_count(source, i)
    precision, i = character_at(source, i) == '.' ? parse_count(source, i + 1) : (UNSPECIFIED, i)
    while character_at(source, i) in "hlLjqtz"
        i += 1
    end
    kind = source[i]
    kind in "diuoxXeEfFgGaAcCsSpn" || throw(InvalidFormatStringError("'$kind' is not a valid type specifier", source))
    for (count, marker) in ((width, '*'), (precision, '.'))
        count == FROM_ARGUMENT && push!(specs, Spec("", marker, false, false, false, false, false, 0, 0))
    end
    push!(specs, Spec(before, kind, '-' in flags, '+' in flags, ' ' in flags, '0' in flags, '#' in flags, width, precision))
    return i + 1
end
