# Characters. A `Char` holds the bytes of one UTF-8 sequence, valid or not, starting at its highest
# byte; comparing the bits therefore orders valid characters by code point.

"The bytes of `char` are not the UTF-8 encoding of a code point."
struct InvalidCharError{T<:AbstractChar} <: Exception
    char::T
end

"`code` is too large for any character."
struct CodePointError{T<:Integer} <: Exception
    code::T
end

@noinline throw_invalid_char(c::AbstractChar) = throw(InvalidCharError(c))
@noinline throw_code_point_err(code::Integer) = throw(CodePointError(code))

char_bits(c::Char) = bitcast(UInt32, c)
ascii_char(byte::UInt8) = bitcast(Char, shl_int(zext_int(UInt32, byte), 0x18))
lead_byte(c::Char) = trunc_int(UInt8, lshr_int(bitcast(UInt32, c), 0x18))
is_continuation(byte::UInt8) = eq_int(and_int(byte, 0xc0), 0x80)

"The number of code units in a string, or of bytes in the UTF-8 encoding of a character."
ncodeunits(c::Char) = 4 - (trailing_zeros(char_bits(c) | 0x01000000) >> 3)
ncodeunits(c::AbstractChar) = ncodeunits(Char(c))

"Whether `c` is not a complete UTF-8 sequence."
function ismalformed(c::Char)
    bits = char_bits(c)
    count = ncodeunits(c)
    announced = leading_ones(bits)
    announced == 0 && return count != 1
    (announced == count && count > 1) || return true
    tail_mask = 0x00c0c0c0 & (0xffffffff << (32 - 8count))
    return (bits & tail_mask) != (tail_mask & 0x00808080)
end
ismalformed(::AbstractChar) = false

"Whether `c` encodes its code point in more bytes than UTF-8 allows."
function isoverlong(c::Char)
    bits = char_bits(c)
    return 0xc0000000 <= bits < 0xc2000000 || 0xe0000000 <= bits < 0xe0a00000 ||
           0xf0000000 <= bits < 0xf0900000
end
isoverlong(::AbstractChar) = false

# The code point of a well-formed sequence, overlong or not.
function decode_overlong(c::Char)
    bits = char_bits(c)
    bits < 0x80000000 && return bits >> 24
    count = leading_ones(bits)
    code = (bits >> 24) & (0x0000007f >> count)
    for position in 2:count
        code = (code << 6) | ((bits >> (32 - 8position)) & 0x0000003f)
    end
    return code
end

"The Unicode code point of a character."
@inline function codepoint(c::Char)
    bits = char_bits(c)
    return (bits & 0x80ffffff) == 0x00000000 ? bits >> 24 : decode_checked(c)
end

function decode_checked(c::Char)
    (ismalformed(c) || isoverlong(c)) && throw_invalid_char(c)
    return decode_overlong(c)
end

@inline Char(code::UInt32) = code < 0x00000080 ? bitcast(Char, code << 24) : encode_multibyte(code)

function encode_multibyte(code::UInt32)
    low = 0x00000080 | (code & 0x0000003f)
    code < 0x00000800 && return bitcast(Char, (0x000000c0 | (code >> 6)) << 24 | low << 16)
    middle = 0x00000080 | ((code >> 6) & 0x0000003f)
    if code < 0x00010000
        return bitcast(Char, (0x000000e0 | (code >> 12)) << 24 | middle << 16 | low << 8)
    end
    code < 0x00200000 || throw_code_point_err(code)
    high = 0x00000080 | ((code >> 12) & 0x0000003f)
    return bitcast(Char, (0x000000f0 | (code >> 18)) << 24 | high << 16 | middle << 8 | low)
end

Char(c::Char) = c
AbstractChar(c::AbstractChar) = c
AbstractChar(code::Number) = Char(code)
(::Type{T})(code::Number) where {T<:AbstractChar} = T(UInt32(code))
(::Type{T})(c::AbstractChar) where {T<:AbstractChar} = c isa T ? c : T(codepoint(c))
(::Type{T})(c::AbstractChar) where {T<:Number} = T(codepoint(c))

convert(::Type{T}, code::Number) where {T<:AbstractChar} = T(code)::T
convert(::Type{T}, c::AbstractChar) where {T<:Number} = T(c)::T
convert(::Type{T}, c::AbstractChar) where {T<:AbstractChar} = c isa T ? c : T(c)::T
rem(c::AbstractChar, ::Type{T}) where {T<:Number} = rem(codepoint(c), T)

typemin(::Type{Char}) = bitcast(Char, 0x00000000)
typemax(::Type{Char}) = bitcast(Char, 0xffffffff)
widen(::Type{T}) where {T<:AbstractChar} = T

"Whether a character or string is valid Unicode, or `value` would make a valid `T`."
isvalid(c::AbstractChar) = !ismalformed(c) && !isoverlong(c) && isvalid(Char, codepoint(c))
isvalid(::Type{<:AbstractChar}, code::Integer) = 0 <= code < 0xd800 || 0xe000 <= code <= 0x10ffff
isvalid(::Type{<:AbstractChar}, c::AbstractChar) = isvalid(c)

==(a::Char, b::Char) = a === b
==(a::AbstractChar, b::AbstractChar) = Char(a) === Char(b)
isless(a::Char, b::Char) = ult_int(char_bits(a), char_bits(b))
isless(a::AbstractChar, b::AbstractChar) = isless(Char(a), Char(b))
<(a::Char, b::Char) = ult_int(char_bits(a), char_bits(b))
<=(a::Char, b::Char) = ule_int(char_bits(a), char_bits(b))
hash(c::AbstractChar, h::UInt) = hash_mix(UInt64(char_bits(Char(c))) ⊻ 0x6a09e667f3bcc908, h)

-(a::AbstractChar, b::AbstractChar) = Int(codepoint(a)) - Int(codepoint(b))
+(c::T, n::Integer) where {T<:AbstractChar} = T(UInt32(Int(codepoint(c)) + Int(n)))
-(c::T, n::Integer) where {T<:AbstractChar} = T(UInt32(Int(codepoint(c)) - Int(n)))
+(n::Integer, c::AbstractChar) = c + n

# A character is also a collection of itself, with no dimensions.
iterate(c::AbstractChar, done::Bool=false) = done ? nothing : (c, true)
eltype(::Type{T}) where {T<:AbstractChar} = T
IteratorSize(::Type{<:AbstractChar}) = HasShape{0}()
size(::AbstractChar) = ()
size(::AbstractChar, dimension::Integer) = dimension < 1 ? throw(BoundsError()) : 1
axes(::AbstractChar) = ()
ndims(::AbstractChar) = 0
ndims(::Type{<:AbstractChar}) = 0
length(::AbstractChar) = 1
isempty(::AbstractChar) = false
firstindex(::AbstractChar) = 1
lastindex(::AbstractChar) = 1
first(c::AbstractChar) = c
last(c::AbstractChar) = c
in(a::AbstractChar, b::AbstractChar) = a == b
function getindex(c::AbstractChar, indices::Integer...)
    for index in indices
        index == 1 || throw(BoundsError(c, indices))
    end
    return c
end
