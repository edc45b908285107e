# Reading from streams that keep their input in an `IOBuffer`. Each says which with `input_buffer`,
# and adds to it with `refill!`, which returns false at the end.

"A stream in memory on which a reader waits until more is written or it is closed."
mutable struct BufferStream <: LibuvStream
    const input::IOBuffer
    const arrival::GenericCondition{ReentrantLock}
    is_open::Bool
end
BufferStream() = BufferStream(PipeBuffer(), GenericCondition{ReentrantLock}(), true)

const BufferedStream = Union{IOBuffer,DescriptorStream,BufferStream}

input_buffer(io::IOBuffer) = io.readable ? io : throw_unreadable()
input_buffer(io::Union{DescriptorStream,BufferStream}) = io.input
refill!(::IOBuffer) = false
@noinline throw_unreadable() = throw(ArgumentError("read failed, IOBuffer is not readable"))

bytesavailable(io::IOBuffer) = io.size - io.ptr + 1
bytesavailable(io::Union{DescriptorStream,BufferStream}) = bytesavailable(io.input)
eof(io::BufferedStream) = bytesavailable(io) <= 0 && !refill!(io)

function peek(io::BufferedStream, ::Type{UInt8})
    buffer = input_buffer(io)
    eof(io) && throw(EOFError())
    return Core.arrayref(buffer.data, buffer.ptr)
end

read(io::BufferedStream, ::Type{UInt8}) = take_byte!(io)

function take_byte!(io::BufferedStream)
    byte = peek(io, UInt8)
    input_buffer(io).ptr += 1
    return byte
end

function peek(io::IOStream, ::Type{T}) where {T}
    start = position(io)
    value = read(io, T)
    seek(io, start)
    return value
end
peek(io::IOStream, ::Type{UInt8}) = invoke(peek, Tuple{BufferedStream,Type{UInt8}}, io, UInt8)

# Moves `count` available bytes to memory at `p`.
function take_bytes!(buffer::IOBuffer, p::Ptr{UInt8}, count::Int)
    data = buffer.data
    GC.@preserve data copy_bytes(p, byte_address(data, buffer.ptr), count)
    buffer.ptr += count
    return count
end

unsafe_read(io::BufferedStream, p::Ptr{UInt8}, count::UInt) = take_exactly!(io, p, count)

function take_exactly!(io::BufferedStream, p::Ptr{UInt8}, count::UInt)
    buffer, filled = input_buffer(io), 0
    while filled < count
        eof(io) && throw(EOFError())
        filled += take_bytes!(buffer, p + filled, min(Int(count) - filled, bytesavailable(buffer)))
    end
    return nothing
end

function readbytes!(io::BufferedStream, bytes::Vector{UInt8}, count::Integer=length(bytes); all::Bool=true)
    buffer, filled = input_buffer(io), 0
    while filled < count && (all || filled == 0) && !eof(io)
        taken = Int(min(count - filled, bytesavailable(buffer)))
        filled + taken > length(bytes) && resize!(bytes, filled + taken)
        filled += GC.@preserve bytes take_bytes!(buffer, pointer(bytes) + filled, taken)
    end
    return filled
end

# The number of bytes up to and with the next `delimiter`, or up to the end; all are then buffered.
function span_to(io::BufferedStream, delimiter::UInt8)
    buffer, searched = input_buffer(io), 0
    while true
        data, available = buffer.data, bytesavailable(buffer)
        GC.@preserve data if available > searched
            start = byte_address(data, buffer.ptr)
            found = ccall(:memchr, Ptr{UInt8}, (Ptr{UInt8}, Cint, Int), start + searched, delimiter, available - searched)
            found == C_NULL || return (Int(found - start) + 1, true)
        end
        searched = available
        refill!(io) || return (available, false)
    end
end

# Takes `count` buffered bytes, and returns the first `kept` of them.
function take_text!(buffer::IOBuffer, count::Int, kept::Int)
    text = Core.stringnew(kept)
    GC.@preserve text take_bytes!(buffer, pointer(text), kept)
    buffer.ptr += count - kept
    return text
end

# Positions in an IOBuffer.

position(io::IOBuffer) = io.ptr - 1
isreadable(io::IOBuffer) = io.readable
iswritable(io::IOBuffer) = io.writable
isopen(io::IOBuffer) = io.readable || io.writable || io.seekable || bytesavailable(io) > 0
closewrite(io::IOBuffer) = (io.writable = false; nothing)
seekend(io::IOBuffer) = (io.ptr = io.size + 1; io)

function seek(io::IOBuffer, offset::Integer)
    io.seekable || offset == io.mark || throw(ArgumentError("seek failed, IOBuffer is not seekable and is not marked"))
    io.ptr = clamp(offset, 0, io.size) + 1
    return io
end

function skip(io::IOBuffer, count::Integer)
    count < 0 && return seek(io, position(io) + count)
    io.ptr += Int(min(count, bytesavailable(io)))
    return io
end

"Make a stream's contents exactly `size` bytes long, adding zeros if need be."
function truncate(io::IOBuffer, size::Integer)
    io.writable || throw(ArgumentError("truncate failed, IOBuffer is not writeable"))
    io.seekable || throw(ArgumentError("truncate failed, IOBuffer is not seekable"))
    size < 0 && throw(ArgumentError("truncate failed, n bytes must be ≥ 0, got $size"))
    size > io.maxsize && throw(ArgumentError("truncate failed, $size bytes is exceeds IOBuffer maxsize $(io.maxsize)"))
    size > length(io.data) && grow_buffer!(io, Int(size))
    for i in io.size+1:Int(size)
        io.data[i] = 0x00
    end
    io.size = size
    io.ptr = min(io.ptr, io.size + 1)
    io.mark > size && unmark(io)
    return io
end

function close(io::IOBuffer)
    io.readable = io.writable = io.seekable = false
    io.data, io.size, io.ptr, io.maxsize, io.mark = NO_BYTES, 0, 1, 0, -1
    return nothing
end

function copy(io::IOBuffer)
    other = IOBuffer(io.writable ? copy(io.data) : io.data, io.size, io.maxsize, io.readable, io.writable, io.append)
    other.ptr, other.mark, other.seekable = io.ptr, io.mark, io.seekable
    return other
end

function show(io::IO, buffer::IOBuffer)
    print(io, "IOBuffer(data=UInt8[...], readable=", buffer.readable, ", writable=", buffer.writable,
        ", seekable=", buffer.seekable, ", append=", buffer.append, ", size=", buffer.size, ", maxsize=",
        buffer.maxsize == typemax(Int) ? "Inf" : buffer.maxsize, ", ptr=", buffer.ptr, ", mark=", buffer.mark, ")")
end

# Streams that cannot seek mark their buffer.

for f in (:mark, :unmark, :ismarked, :reset)
    @eval $f(io::Union{Endpoint,BufferStream}) = $f(io.input)
end

function refill!(io::BufferStream)
    @lock io.arrival begin
        before = bytesavailable(io)
        while io.is_open && bytesavailable(io) == before
            wait(io.arrival)
        end
        return bytesavailable(io) > before
    end
end

function unsafe_write(io::BufferStream, p::Ptr{UInt8}, count::UInt)
    @lock io.arrival begin
        io.is_open || throw(IOError("stream is closed or unusable", 0))
        notify(io.arrival)
        return unsafe_write(io.input, p, count)
    end
end

write(io::Union{BufferStream,Endpoint}, byte::UInt8) = write(io, RefValue(byte))
isopen(io::BufferStream) = io.is_open
isreadable(io::BufferStream) = io.is_open || bytesavailable(io) > 0
close(io::BufferStream) = (@lock io.arrival (io.is_open = false; notify(io.arrival)); nothing)
closewrite(io::BufferStream) = close(io)
show(io::IO, stream::BufferStream) = print(io, "BufferStream(bytes waiting=", bytesavailable(stream), ", isopen=", isopen(stream), ")")
