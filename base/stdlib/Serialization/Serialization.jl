"Writing values to a stream and reading them back, with their types, sharing and cycles."
module Serialization

using CRC32c: crc32c
using Random: RandomDevice

export AbstractSerializer, Serializer, deserialize, serialize

# docs/serialization.md describes the format.
const MAGIC = b"JouleSer"
const FORMAT_VERSION = 0x01

include("allowance.jl")

"A state for writing or reading values: it has the fields of a `Serializer`."
abstract type AbstractSerializer end

"Writes or reads bare values on `io`, remembering the objects that it has met."
mutable struct Serializer{I<:IO} <: AbstractSerializer
    const io::I
    const table::IdDict{Any,Int} # In writing: the number of each object met.
    const objects::Vector{Any}   # In reading: the objects, by number.
    const pending::Vector{Int}   # In reading: the numbers of those still being made.
    const allowance::Allowance   # In reading: what the value may still cost.

    Serializer{I}(io::I) where {I<:IO} = new{I}(io, IdDict{Any,Int}(), Any[], Int[], Allowance())
end

Serializer(io::IO) = Serializer{typeof(io)}(io)

# Each value starts with one of these bytes. Their order is part of the format.
for (i, tag) in enumerate((:KNOWN, :UNDEFINED, :BACKREF, :INT, :OBJECT, :SHARED_OBJECT, :SYMBOL, :STRING,
                           :TUPLE, :SVEC, :ARRAY, :DATATYPE, :UNION, :UNIONALL, :TYPEVAR, :VARARG,
                           :MODULE, :FAMILY, :FUNCTION_FAMILY, :CLOSURE_FAMILY, :BINDING))
    @eval const $(Symbol(tag, "_TAG")) = $(UInt8(i))
end

# Written as KNOWN_TAG and a position. This list may only grow at its end.
const KNOWN = Any[nothing, missing, true, false, Union{}, Any, Nothing, Missing, Bool, Char, Int8, Int16,
                  Int32, Int64, Int128, UInt8, UInt16, UInt32, UInt64, UInt128, Float16, Float32,
                  Float64, String, Symbol, Expr, Main, Core, Base]

writetag(io::IO, tag::UInt8) = write(io, tag)

# Counts and integers take seven bits to a byte, lowest first.
function write_count(io::IO, count::Integer)
    rest = count % UInt64
    while rest >= 0x80
        write(io, rest % UInt8 | 0x80)
        rest >>= 7
    end
    return write(io, rest % UInt8)
end

function read_count(io::IO)
    count = UInt64(0)
    for shift in 0:7:63
        byte = read(io, UInt8)
        count |= UInt64(byte & 0x7f) << shift
        byte < 0x80 && return count % Int
    end
    throw_damaged("a number does not end")
end

@noinline throw_damaged(reason) = error("cannot deserialize: the data is damaged (", reason, ")")

include("writing.jl")
include("reading.jl")
include("closures.jl")

"""
Write `x` to a stream or file so that `deserialize` can make it again. A type takes part in its own
way by extending `serialize(::AbstractSerializer, x)` and `deserialize(::AbstractSerializer, ::Type)`.
"""
function serialize(io::IO, x)
    buffer = IOBuffer()
    serialize(Serializer(buffer), x)
    bytes = take!(buffer)
    write(io, MAGIC, FORMAT_VERSION, htol(UInt64(length(bytes))), htol(crc32c(bytes)), bytes)
    return nothing
end

serialize(path::AbstractString, x) = open(io -> serialize(io, x), path, "w")

# Reads in pieces, so that a damaged length cannot ask for more memory than the stream holds.
function read_exactly(io::IO, count::UInt64)
    bytes = UInt8[]
    while length(bytes) < count
        piece = read(io, min(count - length(bytes), 1 << 24) % Int)
        isempty(piece) && throw(EOFError())
        bytes = isempty(bytes) ? piece : append!(bytes, piece)
    end
    return bytes
end

"""
Read the next value that `serialize` wrote to a stream or file. Its types must be defined. Read only
data that you trust: it can hold code, and objects that no constructor would make. Data that
would take far more memory or time than its length accounts for is refused.
"""
function deserialize(io::IO)
    magic = read(io, length(MAGIC))
    if magic != MAGIC
        magic == MAGIC[1:length(magic)] && throw(EOFError())
        startswith(String(magic), "7JL") && error("cannot deserialize: the data was written by Julia, whose format Joule does not read")
        error("cannot deserialize: the data was not written by `serialize`")
    end
    version = read(io, UInt8)
    version == FORMAT_VERSION || error("cannot deserialize: the data is in format $version, and this Joule reads format $FORMAT_VERSION")
    count, checksum = ltoh(read(io, UInt64)), ltoh(read(io, UInt32))
    bytes = read_exactly(io, count)
    crc32c(bytes) == checksum || throw_damaged("its checksum is wrong")
    return deserialize(Serializer(IOBuffer(bytes)))
end

deserialize(path::AbstractString) = open(deserialize, path)

end
