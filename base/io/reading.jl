# Reading from any stream. A stream type implements `read(io, UInt8)` and `eof`; the rest follows.

"""
    read(io, T)
    read(io[, count])

Read one value of type `T` in binary form, or everything as a `String`, or at most `count` bytes.
A file name or a command may stand for the stream.
"""
read(io::IO, ::Type{UInt8}) = error(typeof(io), " does not support byte I/O")

"Whether nothing is left to read. It waits until that is known."
function eof end

"Flush a stream and release what it holds."
function close end

"Signal the end of what will be written, leaving the stream open for reading."
function closewrite end

"Whether a stream has not been closed."
function isopen end

"The number of bytes that can be read without waiting."
function bytesavailable end

"Read what has arrived, waiting only if nothing has."
readavailable(io::IO) = (eof(io); read(io, bytesavailable(io)))

"The offset in bytes of the next read or write."
function position end

"Move to an offset in a stream."
function seek end

"Move to the end of a stream."
function seekend end

"Move to the start of a stream."
seekstart(io::IO) = seek(io, 0)

"Move forward by that many bytes, or back if it is negative."
skip(io::IO, count::Integer) = (foreach(_ -> read(io, UInt8), 1:count); io)

"Whether a stream or path may be read."
isreadable(io::IO) = isopen(io)

"Whether a stream or path may be written."
iswritable(io::IO) = isopen(io)

"Whether a stream may be read but not written."
isreadonly(io) = isreadable(io) && !iswritable(io)

"Forget that the end of a stream was reached."
reseteof(::IO) = nothing

"Remember the position for `reset`, and return it."
mark(io::IO) = (io.mark = position(io))

"Whether a stream has a mark."
ismarked(io::IO) = io.mark >= 0

"Remove the mark, and say whether there was one."
unmark(io::IO) = ismarked(io) && (io.mark = -1; true)

function reset(io::IO)
    ismarked(io) || throw(ArgumentError("$(typeof(io)) not marked"))
    marked = io.mark
    seek(io, marked)
    io.mark = -1
    return marked
end

"The next value of type `T`, by default a byte, without moving past it."
function peek(io::IO, ::Type{T}) where {T}
    mark(io)
    try
        return read(io, T)::T
    finally
        reset(io)
    end
end
peek(io) = peek(io, UInt8)::UInt8

"Read exactly `count` bytes into memory at `p`."
function unsafe_read(io::IO, p::Ptr{UInt8}, count::UInt)
    for i in 1:Int(count)
        unsafe_store!(p, read(io, UInt8)::UInt8, i)
    end
    return nothing
end
unsafe_read(io::IO, p::Ptr, count::Integer) = unsafe_read(io, convert(Ptr{UInt8}, p), UInt(count))
unsafe_read(io::IO, ref::Ref{T}, count::Integer) where {T} = GC.@preserve ref unsafe_read(io, unsafe_convert(Ptr{T}, ref), count)

"Read at most `count` bytes into `bytes`, which grows if it must, and return how many were read."
function readbytes!(io::IO, bytes::AbstractArray{UInt8}, count=length(bytes))
    filled = 0
    while filled < count && !eof(io)
        byte = read(io, UInt8)
        filled += 1
        filled > length(bytes) ? push!(bytes, byte) : (bytes[firstindex(bytes)+filled-1] = byte)
    end
    return filled
end

function read(io::IO, count::Integer=typemax(Int))
    count < 0 && throw(ArgumentError("cannot read a negative number of bytes"))
    bytes = UInt8[]
    return resize!(bytes, readbytes!(io, bytes, count))
end
read(io::IO, ::Type{String}) = String(read(io)::Vector{UInt8})

function read(io::IO, ::Type{Char})
    lead = read(io, UInt8)::UInt8
    bits = UInt32(lead) << 24
    following = 0xc0 <= lead < 0xf8 ? leading_ones(lead) - 1 : 0
    for i in 1:following
        !eof(io) && peek(io) & 0xc0 == 0x80 || break
        bits |= UInt32(read(io, UInt8)) << (24 - 8i)
    end
    return reinterpret(Char, bits)
end

function write(to::IO, from::IO)
    total = 0
    while !eof(from)
        total += write(to, applicable(bytesavailable, from) ? readavailable(from) : read(from, UInt8))
    end
    return total
end

struct ReadEachIterator{T,S<:IO}
    stream::S
end

"An iterator over the values of type `T` that can be read from a stream."
readeach(io::IO, ::Type{T}) where {T} = ReadEachIterator{T,typeof(io)}(io)
iterate(each::ReadEachIterator{T}, ::Nothing=nothing) where {T} = eof(each.stream) ? nothing : (read(each.stream, T), nothing)
eltype(::Type{<:ReadEachIterator{T}}) where {T} = T
IteratorSize(::Type{<:ReadEachIterator}) = SizeUnknown()
isdone(each::ReadEachIterator, state...) = eof(each.stream)

"Move past the characters that satisfy `predicate`, and the lines that start with `linecomment`."
function skipchars(predicate, io::IO; linecomment=nothing)
    while !eof(io)
        c = peek(io, Char)
        c === linecomment ? readline(io) : predicate(c) ? read(io, Char) : break
    end
    return io
end

for f in (:eof, :bytesavailable, :readavailable, :isreadable, :mark, :unmark, :ismarked, :reset)
    @eval $f(io::AbstractPipe) = $f(pipe_reader(io)::IO)
end
read(io::AbstractPipe, ::Type{UInt8}) = read(pipe_reader(io)::IO, UInt8)
peek(io::AbstractPipe, ::Type{T}) where {T} = peek(pipe_reader(io)::IO, T)
unsafe_read(io::AbstractPipe, p::Ptr{UInt8}, count::UInt) = unsafe_read(pipe_reader(io)::IO, p, count)
readbytes!(io::AbstractPipe, bytes::AbstractArray{UInt8}, count::Integer=length(bytes)) = readbytes!(pipe_reader(io)::IO, bytes, count)
iswritable(io::AbstractPipe) = iswritable(pipe_writer(io)::IO)
isopen(io::AbstractPipe) = isopen(pipe_writer(io)::IO) || isopen(pipe_reader(io)::IO)
closewrite(io::AbstractPipe) = closewrite(pipe_writer(io)::IO)
close(io::AbstractPipe) = (close(pipe_writer(io)::IO); close(pipe_reader(io)::IO))
position(io::IOContext) = position(io.io)

eof(::DevNull) = true
read(::DevNull, ::Type{UInt8}) = throw(EOFError())
bytesavailable(::DevNull) = 0
isreadable(::DevNull) = false
isopen(::Union{DevNull,StandardStream}) = true
close(io::Union{DevNull,StandardStream}) = flush(io)
isreadable(::StandardStream) = false
