# Escape sequences: writing them, reading them, and showing characters and strings as literals.

const ESCAPE_LETTERS = "abtnvfre"
const ESCAPED_CONTROLS = "\a\b\t\n\v\f\r\e"

hex_value(c::Char) = (c <= '9' ? c - '0' : lowercase(c) - 'a' + 10) % UInt8

# Writes `c` as an escape. `before_digit` says that a hexadecimal digit follows, which must not be
# taken for part of it.
function write_escape(io::IO, c::Char, before_digit::Bool, before_octal::Bool)
    letter = findfirst(c, ESCAPED_CONTROLS)
    if letter !== nothing
        write(io, '\\', ESCAPE_LETTERS[letter])
    elseif c == '\0'
        write(io, before_octal ? "\\x00" : "\\0")
    elseif isascii(c) || !is_decodable(c)
        for byte in codeunits(string(c))
            write(io, "\\x", string(byte; base=16, pad=2))
        end
    else
        code = codepoint(c)
        wide = code > 0xffff
        write(io, wide ? "\\U" : "\\u", string(code; base=16, pad=before_digit ? (wide ? 8 : 4) : 2))
    end
    return nothing
end

"""
    escape_string([io], s, escaped=('"',); keep=(), ascii=false, fullhex=false)

`s` with backslashes and unprintable characters written as escapes, and a backslash before each of
the characters in `escaped`. Those in `keep` stay as they are.
"""
function escape_string(io::IO, s::AbstractString, escaped=""; keep=(), ascii::Bool=false, fullhex::Bool=false)
    next = iterate(s)
    while next !== nothing
        c = Char(next[1])
        next = iterate(s, next[2])
        if c in escaped
            write(io, '\\', c)
        elseif c in keep
            write(io, c)
        elseif c == '\\'
            write(io, "\\\\")
        elseif isprint(c) && (!ascii || isascii(c))
            write(io, c)
        else
            after = next === nothing ? ' ' : next[1]
            write_escape(io, c, fullhex || isxdigit(after), '0' <= after <= '7')
        end
    end
    return nothing
end
escape_string(s::AbstractString, escaped=('"',); options...) = sprint(io -> escape_string(io, s, escaped; options...))

# Reads up to `most` digits from index `i`; returns their value and the index after them.
function read_escape_digits(s::AbstractString, i::Int, base::Int, most::Int)
    value = 0
    for _ in 1:most
        (i <= ncodeunits(s) && isxdigit(s[i]) && hex_value(Char(s[i])) < base) || break
        value = value * base + hex_value(Char(s[i]))
        i = nextind(s, i)
    end
    return value, i
end

"`s` with its escape sequences decoded, except those of the characters in `keep`."
function unescape_string(io::IO, s::AbstractString, keep=())
    i = 1
    while i <= ncodeunits(s)
        c = s[i]
        i = nextind(s, i)
        if c != '\\' || i > ncodeunits(s)
            write(io, c)
            continue
        end
        start, c = i, s[i]
        i = nextind(s, i)
        if c in keep
            write(io, '\\', c)
        elseif c == 'x' || c == 'u' || c == 'U'
            value, stop = read_escape_digits(s, i, 16, c == 'x' ? 2 : c == 'u' ? 4 : 8)
            if stop == i || value > 0x10ffff
                throw(ArgumentError(c == 'x' ? "invalid hex (\\x) escape sequence" : "invalid unicode (\\$c) escape sequence"))
            end
            c == 'x' ? write(io, value % UInt8) : write(io, Char(value))
            i = stop
        elseif '0' <= c <= '7'
            value, i = read_escape_digits(s, start, 8, 3)
            value > 255 && throw(ArgumentError("octal escape sequence out of range"))
            write(io, value % UInt8)
        elseif c == '\\' || c == '"'
            write(io, c)
        else
            letter = findfirst(c, ESCAPE_LETTERS)
            letter === nothing && throw(ArgumentError("invalid escape sequence \\$c"))
            write(io, ESCAPED_CONTROLS[letter])
        end
    end
    return nothing
end
unescape_string(s::AbstractString, keep=()) = sprint(unescape_string, s, keep)

"`s` as it must be written between the delimiters of a raw string literal."
function escape_raw_string(io::IO, s::AbstractString, delimiter::Char='"')
    backslashes = 0
    for c in s
        c == delimiter && write(io, '\\'^(backslashes + 1))
        backslashes = c == '\\' ? backslashes + 1 : 0
        write(io, c)
    end
    write(io, '\\'^backslashes)
    return nothing
end
escape_raw_string(s::AbstractString, delimiter::Char='"') = sprint(escape_raw_string, s, delimiter)

needs_no_escape(c::AbstractChar) = ' ' <= c <= '~' && c != '"' && c != '\\' && c != '$'

function show(io::IO, s::AbstractString)
    write(io, '"')
    all(needs_no_escape, s) ? write(io, s) : escape_string(io, s, "\"\$")
    write(io, '"')
    return nothing
end

function show(io::IO, ::MIME"text/plain", s::AbstractString; limit::Union{Integer,Nothing}=nothing)
    if limit === nothing
        get(io, :limit, false)::Bool || return show(io, s)
        limit = max(20, displaysize(io)[2]) * (haskey(io, :typeinfo) ? 1 : 7)
    end
    room = max(limit - 4 - textwidth(" ⋯ $(ncodeunits(s)) bytes ⋯ "), 2)
    textwidth(s) + 2 <= limit && return show(io, s)
    head, tail = fitting_prefix(s, cld(room, 2)), fitting_suffix(s, fld(room, 2))
    skipped = ncodeunits(s) - ncodeunits(head) - ncodeunits(tail)
    skipped > 0 || return show(io, s)
    show(io, head)
    printstyled(io, " ⋯ ", skipped, " bytes ⋯ "; bold=true, color=:light_yellow)
    return show(io, tail)
end

function show(io::IO, c::AbstractChar)
    write(io, '\'')
    (c == '\'' || c == '\\') && write(io, '\\')
    isprint(c) ? write(io, c) : write_escape(io, Char(c), false, false)
    write(io, '\'')
    return nothing
end

# By category code.
const CATEGORY_DESCRIPTIONS = String[
    "Cn: Other, not assigned", "Lu: Letter, uppercase", "Ll: Letter, lowercase", "Lt: Letter, titlecase",
    "Lm: Letter, modifier", "Lo: Letter, other", "Mn: Mark, nonspacing", "Mc: Mark, spacing combining",
    "Me: Mark, enclosing", "Nd: Number, decimal digit", "Nl: Number, letter", "No: Number, other",
    "Pc: Punctuation, connector", "Pd: Punctuation, dash", "Ps: Punctuation, open", "Pe: Punctuation, close",
    "Pi: Punctuation, initial quote", "Pf: Punctuation, final quote", "Po: Punctuation, other",
    "Sm: Symbol, math", "Sc: Symbol, currency", "Sk: Symbol, modifier", "So: Symbol, other",
    "Zs: Separator, space", "Zl: Separator, line", "Zp: Separator, paragraph", "Cc: Other, control",
    "Cf: Other, format", "Cs: Other, surrogate", "Co: Other, private use", "In: Invalid, too high",
    "Ma: Malformed, bad data",
]

function show(io::IO, ::MIME"text/plain", c::AbstractChar)
    show(io, c)
    get(io, :compact, false)::Bool && return
    if ismalformed(c)
        print(io, ": Malformed UTF-8")
    else
        print(io, isoverlong(c) ? ": [overlong] " : ": ")
        c = Char(decode_overlong(Char(c)))
        digits = uppercase(string(codepoint(c); base=16, pad=4))
        print(io, isascii(c) ? "ASCII/" : "", "Unicode U+", digits)
    end
    return print(io, " (category ", CATEGORY_DESCRIPTIONS[category_code(c)+1], ')')
end

summary(io::IO, s::AbstractString) = print(io, isempty(s) ? "empty " : "$(ncodeunits(s))-codeunit ", typeof(s))
