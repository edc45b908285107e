# Writing to any stream. A stream type implements `write(io, ::UInt8)`, and `unsafe_write` for speed.

"A stream operation failed; `code` is libuv's number for the cause."
struct IOError <: Exception
    msg::String
    code::Int32
end

lock(::IO) = nothing
unlock(::IO) = nothing

"Sends what a stream has buffered on to its destination."
flush(::IO) = nothing

"Writes the binary form of each value to a stream or named file, and returns the number of bytes."
write(io::IO, ::UInt8) = error(typeof(io), " does not support byte I/O")

function write(io::IO, a, b, rest...)
    total = write(io, a)::Integer + write(io, b)::Integer
    for value in rest
        total += write(io, value)
    end
    return Int(total)
end

"Writes the `count` bytes at `p` to `io`."
function unsafe_write(io::IO, p::Ptr{UInt8}, count::UInt)
    written = 0
    for i in 1:Int(count)
        written += write(io, unsafe_load(p, i))
    end
    return written
end
unsafe_write(io::IO, p::Ptr, count::Integer) = unsafe_write(io, bitcast(Ptr{UInt8}, p), UInt(count))
function unsafe_write(io::IO, ref::Ref{T}, count::Integer) where {T}
    return GC.@preserve ref unsafe_write(io, unsafe_convert(Ptr{T}, ref), count)
end

function write(io::IO, s::DenseString)
    return Int(GC.@preserve s unsafe_write(io, pointer(s), bitcast(UInt, ncodeunits(s))))
end
write(io::IO, name::Symbol) = Int(unsafe_write(io, Core.stringdata(name), UInt(piece_size(name))))
write(io::IO, c::AbstractChar) = write(io, Char(c))
write(io::IO, c::Char) = isascii(c) ? write(io, lead_byte(c)) : write(io, string(c))
function write(io::IO, s::AbstractString)
    written = 0
    for c in s
        written += write(io, c)::Int
    end
    return written
end

struct DevNull <: IO end

"A stream that discards what is written to it and has nothing to read."
const devnull = DevNull()

write(::DevNull, ::UInt8) = 1
unsafe_write(::DevNull, ::Ptr{UInt8}, count::UInt) = Int(count)

"The stream that an `AbstractPipe` reads from."
function pipe_reader end

"The stream that an `AbstractPipe` writes to."
function pipe_writer end

write(io::AbstractPipe, byte::UInt8) = write(pipe_writer(io)::IO, byte)
unsafe_write(io::AbstractPipe, p::Ptr{UInt8}, count::UInt) = unsafe_write(pipe_writer(io)::IO, p, count)
flush(io::AbstractPipe) = flush(pipe_writer(io)::IO)

"A media type such as `MIME\"text/plain\"`, for choosing among the ways to `show` a value."
struct MIME{name} end
MIME(name) = MIME{Symbol(name)}()

"The `MIME` type with the given name."
macro MIME_str(name)
    return MIME{Symbol(name)}
end
