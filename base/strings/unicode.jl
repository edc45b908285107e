# Character classes, letter case and display widths. ASCII is answered here; utf8proc knows the rest.

# General categories, numbered as utf8proc does, with two more for what is not a code point.
const CATEGORY_UNASSIGNED = 0
const CATEGORY_UPPERCASE = 1
const CATEGORY_OTHER_LETTER = 5
const CATEGORY_DIGIT = 9
const CATEGORY_OTHER_NUMBER = 11
const CATEGORY_CONNECTOR = 12
const CATEGORY_OTHER_PUNCTUATION = 18
const CATEGORY_SPACE = 23
const CATEGORY_TOO_HIGH = 30
const CATEGORY_MALFORMED = 31

is_decodable(c::AbstractChar) = !ismalformed(c) && !isoverlong(c)

function category_code(c::AbstractChar)
    is_decodable(c) || return CATEGORY_MALFORMED
    code = codepoint(c)
    return code > 0x10ffff ? CATEGORY_TOO_HIGH : Int(ccall(:utf8proc_category, Cint, (UInt32,), code))
end

"Whether a character, or every character of a string, is ASCII."
isascii(c::Char) = (char_bits(c) & 0x80ffffff) == 0x00000000
isascii(c::AbstractChar) = codepoint(c) < 0x80
isascii(s::AbstractString) = all(isascii, s)
isascii(s::DenseString) = all_ascii(s)
isascii(code::Integer) = 0 <= code < 0x80
isascii(codes::AbstractVector{<:Integer}) = all(isascii, codes)

"Whether `c` is one of the digits `0` to `9`."
isdigit(c::AbstractChar) = ('0' <= c) & (c <= '9')

"Whether `c` is a hexadecimal digit, in either case."
isxdigit(c::AbstractChar) = '0' <= c <= '9' || 'a' <= c <= 'f' || 'A' <= c <= 'F'

"Whether `c` is a letter of any script."
function isletter(c::AbstractChar)
    isascii(c) && return 'a' <= c <= 'z' || 'A' <= c <= 'Z'
    return CATEGORY_UPPERCASE <= category_code(c) <= CATEGORY_OTHER_LETTER
end

"Whether Unicode classes `c` as a number."
isnumeric(c::AbstractChar) = CATEGORY_DIGIT <= category_code(c) <= CATEGORY_OTHER_NUMBER

"Whether Unicode classes `c` as punctuation."
ispunct(c::AbstractChar) = CATEGORY_CONNECTOR <= category_code(c) <= CATEGORY_OTHER_PUNCTUATION

"Whether `c` is a control character."
iscntrl(c::AbstractChar) = c <= '\x1f' || c == '\x7f' || '\u80' <= c <= '\u9f'

"Whether `c` is white space."
@inline function isspace(c::AbstractChar)
    c <= '\x7f' && return c == ' ' || '\t' <= c <= '\r'
    return c == '\u85' || category_code(c) == CATEGORY_SPACE
end

"Whether `c` is visible or a space."
function isprint(c::AbstractChar)
    return isascii(c) ? ' ' <= c <= '~' : CATEGORY_UPPERCASE <= category_code(c) <= CATEGORY_SPACE
end

"Whether `c` is an upper-case letter."
function isuppercase(c::AbstractChar)
    isascii(c) && return 'A' <= c <= 'Z'
    return isvalid(c) && ccall(:utf8proc_isupper, Cint, (UInt32,), codepoint(c)) != 0
end

"Whether `c` is a lower-case letter."
function islowercase(c::AbstractChar)
    isascii(c) && return 'a' <= c <= 'z'
    return isvalid(c) && ccall(:utf8proc_islower, Cint, (UInt32,), codepoint(c)) != 0
end

"A character or string in upper case."
function uppercase(c::T) where {T<:AbstractChar}
    isascii(c) && return 'a' <= c <= 'z' ? c - 32 : c
    return T(ccall(:utf8proc_toupper, UInt32, (UInt32,), codepoint(c)))
end
uppercase(s::AbstractString) = s isa DenseString && all_ascii(s) ? flip_case(s, UInt8('a')) : map(uppercase, s)

# ASCII text with the other case for the 26 letters from `a` on.
function flip_case(s::DenseString, a::UInt8)
    result = Core.stringnew(ncodeunits(s))
    from, to = pointer(s), pointer(result)
    GC.@preserve s result for i in 1:ncodeunits(s)
        byte = unsafe_load(from, i)
        unsafe_store!(to, ifelse(byte - a < 0x1a, xor(byte, 0x20), byte), i)
    end
    return result
end

"A character or string in lower case."
function lowercase(c::T) where {T<:AbstractChar}
    isascii(c) && return 'A' <= c <= 'Z' ? c + 32 : c
    return T(ccall(:utf8proc_tolower, UInt32, (UInt32,), codepoint(c)))
end
lowercase(s::AbstractString) = s isa DenseString && all_ascii(s) ? flip_case(s, UInt8('A')) : map(lowercase, s)

"""
    titlecase(c)
    titlecase(s; wordsep=!isletter, strict=true)

The form that starts a capitalized word; or `s` with each word capitalized and, if `strict`, the
rest in lower case.
"""
function titlecase(c::T) where {T<:AbstractChar}
    isascii(c) && return uppercase(c)
    return T(ccall(:utf8proc_totitle, UInt32, (UInt32,), codepoint(c)))
end

function titlecase(s::AbstractString; wordsep::Function=!isletter, strict::Bool=true)
    buffer = IOBuffer()
    in_word = false
    for c in s
        # A combining mark belongs to the character before it.
        if CATEGORY_OTHER_LETTER < category_code(c) < CATEGORY_DIGIT
            write(buffer, c)
            in_word = true
        elseif wordsep(c)
            write(buffer, c)
            in_word = false
        else
            write(buffer, !in_word ? titlecase(c) : strict ? lowercase(c) : c)
            in_word = true
        end
    end
    return take_string!(buffer)
end

function with_first(change, s::AbstractString)
    isempty(s) && return ""
    skipped = nextind(s, 1) - 1
    return string(change(s[1]), unit_view(s, skipped, ncodeunits(s) - skipped))
end

"`s` with its first character in title case."
uppercasefirst(s::AbstractString) = with_first(titlecase, s)

"`s` with its first character in lower case."
lowercasefirst(s::AbstractString) = with_first(lowercase, s)

"The number of columns that a character or string takes on a terminal."
@inline function textwidth(c::AbstractChar)
    isascii(c) && return Int(' ' <= c <= '~')
    return is_decodable(c) ? Int(ccall(:utf8proc_charwidth, Cint, (UInt32,), codepoint(c))) : 1
end
function textwidth(s::AbstractString)
    width = 0
    for c in s
        width += textwidth(c)
    end
    return width
end
