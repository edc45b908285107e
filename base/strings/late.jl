# The parts of strings that need macros and the rest of Base.
include("escape.jl")
include("pcre.jl")
include("regex.jl")
include("versions.jl")
include("annotated.jl")

"A string without interpolation, in which backslashes escape only a quotation mark."
macro raw_str(text)
    return text
end

"The bytes of a string literal, as a read-only vector."
macro b_str(text)
    return codeunits(unescape_string(text))
end

"A `LazyString`: interpolated values are printed only when the text is needed."
macro lazy_str(text)
    parts = Any[]
    i = 1
    while (dollar = findnext('$', text, i)) !== nothing
        dollar > i && push!(parts, text[i:prevind(text, dollar)])
        value, i = Meta.parseatom(text, dollar + 1)
        push!(parts, esc(value))
    end
    i <= ncodeunits(text) && push!(parts, text[i:end])
    return :(LazyString($(parts...)))
end

startswith(io::IO, chars::Union{Tuple{Vararg{AbstractChar}},AbstractVector{<:AbstractChar},AbstractSet{<:AbstractChar}}) =
    !eof(io) && peek(io, Char) in chars

function startswith(io::IO, prefix::Textual)
    wanted = codeunits(string(prefix))
    mark(io)
    found = read(io, length(wanted))
    reset(io)
    return found == wanted
end

"The bytes as a string of hexadecimal digits, or written to `io` as such."
function bytes2hex(io::IO, bytes)
    for byte in bytes
        byte isa UInt8 || throw(ArgumentError("eltype of iterator not UInt8"))
        write(io, byte_at("0123456789abcdef", Int(byte >> 4) + 1), byte_at("0123456789abcdef", Int(byte & 0x0f) + 1))
    end
    return nothing
end
bytes2hex(bytes) = sprint(bytes2hex, bytes)

"The bytes that pairs of hexadecimal digits stand for."
hex2bytes(digits) = hex2bytes!(Vector{UInt8}(undef, length(digits) >> 1), digits)

"Like `hex2bytes`, storing the bytes in `bytes`."
function hex2bytes!(bytes::AbstractArray{UInt8}, digits)
    isodd(length(digits)) && throw(ArgumentError("length of iterable must be even"))
    2length(bytes) == length(digits) || throw(ArgumentError("output array must be half length of input iterable"))
    for (k, digit) in enumerate(digits)
        isxdigit(Char(digit)) || throw(ArgumentError("byte is not an ASCII hexadecimal digit"))
        i = firstindex(bytes) + (k - 1) >> 1
        bytes[i] = (isodd(k) ? 0x00 : bytes[i] << 4) | hex_value(Char(digit))
    end
    return bytes
end
