# `String` and its substrings: contiguous bytes, read as UTF-8 with invalid sequences kept.
#
# A character is a lead byte followed by as many of the continuation bytes that it announces as are
# present; any other byte is a character by itself.

const DenseString = Union{String,SubString{String}}

ncodeunits(s::String) = Core.sizeof(s)
sizeof(s::String) = Core.sizeof(s)
codeunit(::String) = UInt8

# Byte `i`, which the caller knows to be in bounds.
byte_at(s::String, i::Int) = Core.stringbyte(s, i)
byte_at(s::SubString{String}, i::Int) = Core.stringbyte(s.string, add_int(s.offset, i))
has_byte(s::DenseString, i::Int) = ult_int(sub_int(i, 1), ncodeunits(s))

for S in (String, SubString{String})
    Core.eval(Base, quote
        @inline function codeunit(s::$S, i::Int)
            @boundscheck has_byte(s, i) || throw_string_bounds(s, i)
            return byte_at(s, i)
        end

        @inline function isvalid(s::$S, i::Int)
            return has_byte(s, i) && (!is_continuation(byte_at(s, i)) || sequence_start(s, i) == i)
        end

        @inline function iterate(s::$S, i::Int=1)
            has_byte(s, i) || return nothing
            lead = byte_at(s, i)
            ult_int(lead, 0xc0) && return ascii_char(lead), add_int(i, 1)
            c = read_sequence(s, i)
            return c, i + ncodeunits(c)
        end
    end)
end

pointer(s::String) = Core.stringdata(s)
pointer(s::SubString{String}) = add_ptr(Core.stringdata(s.string), bitcast(UInt, s.offset))
pointer(s::DenseString, i::Integer) = add_ptr(pointer(s), bitcast(UInt, Int(i) - 1))
unsafe_convert(::Type{Ptr{UInt8}}, s::SubString{String}) = pointer(s)
unsafe_convert(::Type{Ptr{Int8}}, s::SubString{String}) = bitcast(Ptr{Int8}, pointer(s))
unsafe_convert(::Type{Ptr{Nothing}}, s::SubString{String}) = bitcast(Ptr{Nothing}, pointer(s))
cconvert(::Type{Ptr{UInt8}}, s::SubString{String}) = s
cconvert(::Type{Ptr{Int8}}, s::SubString{String}) = s

function copy_bytes(to::Ptr{UInt8}, from::Ptr{UInt8}, count::Int)
    ccall(:memmove, Ptr{UInt8}, (Ptr{UInt8}, Ptr{UInt8}, Int), to, from, count)
    return nothing
end
function compare_bytes(a::Ptr{UInt8}, b::Ptr{UInt8}, count::Int)
    return ccall(:memcmp, Cint, (Ptr{UInt8}, Ptr{UInt8}, Int), a, b, count)
end

# How many bytes a sequence that starts with `lead` should have.
announced_length(lead::UInt8) = lead < 0xc0 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf8 ? 4 : 1

function read_sequence(s::DenseString, i::Int)
    lead = byte_at(s, i)
    bits = UInt32(lead) << 24
    for k in 1:min(announced_length(lead) - 1, ncodeunits(s) - i)
        byte = byte_at(s, i + k)
        is_continuation(byte) || break
        bits |= UInt32(byte) << (24 - 8k)
    end
    return bitcast(Char, bits)
end

# Where the character that holds the continuation byte at `i` starts.
function sequence_start(s::DenseString, i::Int)
    for back in 1:min(3, i - 1)
        byte = byte_at(s, i - back)
        is_continuation(byte) || return back < announced_length(byte) ? i - back : i
    end
    return i
end

@inline function getindex(s::DenseString, i::Int)
    @boundscheck has_byte(s, i) || throw_string_bounds(s, i)
    lead = byte_at(s, i)
    return ult_int(lead, 0x80) ? ascii_char(lead) : multibyte_at(s, i)
end

function multibyte_at(s::DenseString, i::Int)
    isvalid(s, i) || throw_string_index(s, i)
    return read_sequence(s, i)
end

getindex(s::String, r::AbstractUnitRange{<:Integer}) = String(SubString(s, Int(first(r)), Int(last(r))))

@inline function thisind(s::DenseString, i::Int)
    has_byte(s, i) && return is_continuation(byte_at(s, i)) ? sequence_start(s, i) : i
    i == 0 || i == ncodeunits(s) + 1 || throw_string_bounds(s, i)
    return i
end

@inline function nextind(s::DenseString, i::Int)
    return has_byte(s, i) && ult_int(byte_at(s, i), 0x80) ? add_int(i, 1) : after_multibyte(s, i)
end

function after_multibyte(s::DenseString, i::Int)
    i == 0 && return 1
    has_byte(s, i) || throw_string_bounds(s, i)
    start = thisind(s, i)
    return start + ncodeunits(read_sequence(s, start))
end

# Whether every byte is below 0x80. Whole blocks are combined without a branch, so they vectorize.
function all_ascii(s::DenseString)
    count = ncodeunits(s)
    for start in 1:1024:count
        combined = 0x00
        for i in start:min(start + 1023, count)
            combined |= byte_at(s, i)
        end
        combined < 0x80 || return false
    end
    return true
end

function length(s::DenseString)
    all_ascii(s) && return ncodeunits(s)
    # A continuation byte starts no character if one of the three bytes before it announces it.
    absorbed = count(i -> !isvalid(s, i), 1:min(3, ncodeunits(s)))
    for i in 4:ncodeunits(s)
        a, b, c = byte_at(s, i - 3), byte_at(s, i - 2), byte_at(s, i - 1)
        announced = (c - 0xc0 < 0x38) | is_continuation(c) & ((b - 0xe0 < 0x18) | is_continuation(b) & (a - 0xf0 < 0x08))
        absorbed += is_continuation(byte_at(s, i)) & announced
    end
    return ncodeunits(s) - absorbed
end

isvalid(s::DenseString) = all_ascii(s) || all(isvalid, s)
isvalid(::Type{String}, s::AbstractString) = isvalid(s)
isvalid(::Type{String}, bytes::AbstractVector{UInt8}) = isvalid(string_from_bytes(bytes))

load_bytes(::Type{T}, p::Ptr{UInt8}, offset::Int) where {T} =
    pointerref(bitcast(Ptr{T}, add_ptr(p, bitcast(UInt, offset))), 1, 1)

# Short texts are compared as two overlapping words, which is cheaper than calling C.
@inline function same_bytes(a::Ptr{UInt8}, b::Ptr{UInt8}, count::Int)
    if count > 16
        return compare_bytes(a, b, count) == 0
    elseif count >= 8
        return (load_bytes(UInt64, a, 0) == load_bytes(UInt64, b, 0)) &
               (load_bytes(UInt64, a, count - 8) == load_bytes(UInt64, b, count - 8))
    elseif count >= 4
        return (load_bytes(UInt32, a, 0) == load_bytes(UInt32, b, 0)) &
               (load_bytes(UInt32, a, count - 4) == load_bytes(UInt32, b, count - 4))
    elseif count >= 2
        return (load_bytes(UInt16, a, 0) == load_bytes(UInt16, b, 0)) &
               (load_bytes(UInt16, a, count - 2) == load_bytes(UInt16, b, count - 2))
    end
    return count == 0 || load_bytes(UInt8, a, 0) == load_bytes(UInt8, b, 0)
end

==(a::String, b::String) = a === b
@inline function ==(a::DenseString, b::DenseString)
    count = ncodeunits(a)
    return count == ncodeunits(b) && GC.@preserve a b same_bytes(pointer(a), pointer(b), count)
end

function cmp(a::DenseString, b::DenseString)
    left, right = ncodeunits(a), ncodeunits(b)
    order = GC.@preserve a b compare_bytes(pointer(a), pointer(b), min(left, right))
    return order < 0 ? -1 : order > 0 ? 1 : Int(left > right) - Int(left < right)
end

function hash(s::DenseString, h::UInt)
    return GC.@preserve s ccall(:hash_bytes, UInt, (Ptr{UInt8}, Int, UInt), pointer(s), ncodeunits(s), h & 0xffffffff) + h
end

"A copy of the `count` bytes at `p`, or of those before the first NUL, as a `String`."
function unsafe_string(p::Union{Ptr{UInt8},Ptr{Int8}}, count::Integer)
    bitcast(UInt, p) == 0 && throw(ArgumentError("cannot convert NULL to string"))
    count < 0 && throw_negative("the length of a string", count)
    s = Core.stringnew(Int(count))
    GC.@preserve s copy_bytes(pointer(s), bitcast(Ptr{UInt8}, p), Int(count))
    return s
end
function unsafe_string(p::Union{Ptr{UInt8},Ptr{Int8}})
    bitcast(UInt, p) == 0 && throw(ArgumentError("cannot convert NULL to string"))
    return unsafe_string(p, ccall(:strlen, Int, (Ptr{UInt8},), bitcast(Ptr{UInt8}, p)))
end

function string_from_bytes(bytes::AbstractVector{UInt8})
    s = Core.stringnew(Int(length(bytes)))
    i = 0
    GC.@preserve s for byte in bytes
        (i += 1) <= ncodeunits(s) && pointerset(pointer(s), byte::UInt8, i, 1)
    end
    return s
end
function string_from_bytes(bytes::Union{Vector{UInt8},Memory{UInt8}})
    return isempty(bytes) ? "" : GC.@preserve bytes unsafe_string(pointer(bytes), length(bytes))
end

String(s::String) = s
String(s::SubString{String}) = GC.@preserve s unsafe_string(pointer(s), s.ncodeunits)
String(s::AbstractString) = string_from_chars(s)
Symbol(s::AbstractString) = Symbol(String(s))
String(name::Symbol) = unsafe_string(Core.stringdata(name))
String(units::CodeUnits{UInt8,<:DenseString}) = String(units.s)
String(bytes::AbstractVector{UInt8}) = string_from_bytes(bytes)
String(chars::AbstractVector{<:AbstractChar}) = chars isa Vector{Char} ? join_pieces(chars) : string_from_chars(chars)

# The vector gives up its bytes, and is left empty.
function String(bytes::Vector{UInt8})
    s = string_from_bytes(bytes)
    setfield!(bytes, :size, (0,))
    setfield!(bytes, :ref, Core.memoryrefnew(Core.memorynew(Memory{UInt8}, 0), 1))
    return s
end

function string_from_chars(chars)
    buffer = IOBuffer()
    for c in chars
        write(buffer, Char(c))
    end
    return take_string!(buffer)
end

typemin(::Union{String,Type{String}}) = ""

function Array{UInt8,1}(s::DenseString)
    bytes = Vector{UInt8}(undef, ncodeunits(s))
    GC.@preserve bytes s copy_bytes(pointer(bytes), pointer(s), ncodeunits(s))
    return bytes
end
Array{UInt8,1}(s::AbstractString) = Vector{UInt8}(String(s))
Array{UInt8}(s::AbstractString) = Vector{UInt8}(s)
Array{T,1}(s::AbstractString) where {T<:AbstractChar} = collect(T, s)
unsafe_wrap(::Type{Vector{UInt8}}, s::String) = Vector{UInt8}(s)

"A vector of `count` unset bytes, to be filled and passed to `String`."
StringVector(count::Integer) = Vector{UInt8}(undef, count)

"Converts text between `String` and vectors of UTF-8, UTF-16 or UTF-32 code units."
transcode(::Type{String}, s::AbstractString) = String(s)
transcode(::Type{UInt8}, s::AbstractString) = codeunits(String(s))
transcode(::Type{T}, s::AbstractString) where {T<:Union{Int32,UInt32}} = T[T(c) for c in s]
function transcode(::Type{UInt16}, s::AbstractString)
    units = UInt16[]
    for c in s
        code = codepoint(c)
        if code < 0x10000
            push!(units, code % UInt16)
        else
            push!(units, (0xd7c0 + (code >> 10)) % UInt16, (0xdc00 + (code & 0x3ff)) % UInt16)
        end
    end
    return units
end
transcode(::Type{String}, units::AbstractVector{UInt8}) = string_from_bytes(units)
transcode(::Type{String}, units::AbstractVector{<:Union{Int32,UInt32}}) = string_from_chars(units)
function transcode(::Type{String}, units::AbstractVector{UInt16})
    codes = UInt32[]
    for unit in units
        if unit & 0xfc00 == 0xdc00 && !isempty(codes) && 0xd800 <= codes[end] < 0xdc00
            codes[end] = ((codes[end] - 0xd7c0) << 10) | (unit & 0x3ff)
        else
            push!(codes, unit)
        end
    end
    return string_from_chars(codes)
end
function transcode(::Type{T}, units::AbstractVector) where {T<:Integer}
    return eltype(units) === T ? units : Vector{T}(transcode(T, transcode(String, units)))
end
