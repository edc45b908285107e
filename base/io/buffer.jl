# In-memory streams. The contents are `data[1:size]`, and `ptr` is the index of the next byte to read
# or, unless the buffer appends, to write.

"""
    IOBuffer([data]; read, write, append, truncate, maxsize, sizehint)
    IOBuffer(text::AbstractString)

A stream held in memory. `take!` returns what has been written to it.
"""
mutable struct IOBuffer <: IO
    data::Memory{UInt8}
    size::Int
    ptr::Int
    maxsize::Int
    mark::Int
    readable::Bool
    writable::Bool
    seekable::Bool
    append::Bool

    IOBuffer(data::Memory{UInt8}, size::Int, maxsize::Int, readable::Bool, writable::Bool, append::Bool) =
        new(data, size, 1, maxsize, -1, readable, writable, true, append)
end

const NO_BYTES = Core.memorynew(Memory{UInt8}, 0)

# An empty buffer with room for `capacity` bytes.
text_buffer(capacity::Int) = IOBuffer(Core.memorynew(Memory{UInt8}, capacity), 0, typemax(Int), true, true, false)

function IOBuffer(; read=true, write=true, append=nothing, truncate=true, maxsize::Integer=typemax(Int), sizehint=nothing)
    maxsize < 0 && throw(ArgumentError("negative maxsize"))
    data = sizehint === nothing ? NO_BYTES : Core.memorynew(Memory{UInt8}, Int(clamp(sizehint, 0, maxsize)))
    return IOBuffer(data, 0, Int(maxsize), read !== false, write !== false, append === true)
end

# A buffer shares the memory of a vector that starts where its memory does.
function shared_bytes(bytes::Vector{UInt8})
    return Core.memoryrefoffset(bytes.ref) == 1 ? bytes.ref.mem : copied_bytes(bytes)
end
shared_bytes(bytes::Memory{UInt8}) = bytes
shared_bytes(bytes::AbstractVector{UInt8}) = copied_bytes(bytes)
copied_bytes(bytes::AbstractVector{UInt8}) = copyto!(Core.memorynew(Memory{UInt8}, Int(length(bytes))), bytes)

function IOBuffer(bytes::AbstractVector{UInt8}; read=nothing, write=nothing, append=nothing, truncate=nothing,
                  maxsize::Integer=typemax(Int), sizehint=nothing)
    maxsize < 0 && throw(ArgumentError("negative maxsize"))
    mode = open_flags(read, write, nothing, truncate, append)
    size = mode.truncate ? 0 : Int(length(bytes))
    return IOBuffer(shared_bytes(bytes), size, Int(maxsize), mode.read, mode.write, mode.append)
end

function IOBuffer(text::AbstractString)
    buffer = text_buffer(ncodeunits(text))
    write(buffer, text)
    buffer.ptr = 1
    buffer.writable = false
    return buffer
end

"An `IOBuffer` that is read from the front and written at the back, and cannot seek."
function PipeBuffer(bytes::AbstractVector{UInt8}=NO_BYTES; maxsize::Integer=typemax(Int))
    buffer = IOBuffer(shared_bytes(bytes), Int(length(bytes)), Int(maxsize), true, true, true)
    buffer.seekable = false
    return buffer
end

byte_address(data::Memory{UInt8}, i::Int) = add_ptr(bitcast(Ptr{UInt8}, data.ptr), bitcast(UInt, i - 1))

@noinline function grow_buffer!(io::IOBuffer, needed::Int)
    old = io.data
    data = Core.memorynew(Memory{UInt8}, max(needed, 2 * old.length, 32))
    Core.arraycopy(data, 1, old, 1, io.size)
    io.data = data
    return nothing
end

# A pipe forgets what has been read once that is most of what it holds.
function drop_consumed!(io::IOBuffer)
    consumed = io.mark >= 0 ? min(io.mark, io.ptr - 1) : io.ptr - 1
    (2consumed >= io.size || io.maxsize != typemax(Int)) || return
    Core.arraycopy(io.data, 1, io.data, consumed + 1, io.size - consumed)
    io.size -= consumed
    io.ptr -= consumed
    io.mark >= 0 && (io.mark -= consumed)
    return
end

# Whether `count` bytes can simply be stored at `ptr`.
@inline function has_room(io::IOBuffer, count::Int)
    return io.writable & !io.append & (io.ptr - 1 + count <= min(io.data.length, io.maxsize))
end

@inline function advance!(io::IOBuffer, count::Int)
    io.ptr += count
    io.size = max(io.size, io.ptr - 1)
    return count
end

@noinline function write_growing(io::IOBuffer, p::Ptr{UInt8}, count::Int)
    io.writable || throw(ArgumentError("ensureroom failed, IOBuffer is not writeable"))
    io.seekable || drop_consumed!(io)
    start = io.append ? io.size + 1 : io.ptr
    count = max(0, min(count, io.maxsize - start + 1))
    old = io.data # `p` may point into it.
    start - 1 + count > old.length && grow_buffer!(io, start - 1 + count)
    data = io.data
    GC.@preserve old data copy_bytes(byte_address(data, start), p, count)
    io.append ? (io.size += count) : advance!(io, count)
    return count
end

function unsafe_write(io::IOBuffer, p::Ptr{UInt8}, bytes::UInt)
    count = bitcast(Int, bytes)
    has_room(io, count) || return write_growing(io, p, count)
    data = io.data
    GC.@preserve data copy_bytes(byte_address(data, io.ptr), p, count)
    return advance!(io, count)
end

@noinline function write_growing(io::IOBuffer, c::Char)
    text = string(c)
    return GC.@preserve text write_growing(io, pointer(text), ncodeunits(text))
end

@inline function write(io::IOBuffer, byte::UInt8)
    has_room(io, 1) || return write_growing(io, ascii_char(byte))
    Core.arrayset(io.data, byte, io.ptr)
    return advance!(io, 1)
end

@inline function write(io::IOBuffer, c::Char)
    count = ncodeunits(c)
    has_room(io, count) || return write_growing(io, c)
    data = io.data
    GC.@preserve data store_piece(byte_address(data, io.ptr), c)
    return advance!(io, count)
end

# Empties a writable buffer into a string; its memory stays for reuse.
function take_string!(io::IOBuffer)
    text = Core.stringnew(io.size)
    data = io.data
    GC.@preserve text data copy_bytes(pointer(text), byte_address(data, 1), io.size)
    io.size = 0
    io.ptr = 1
    return text
end

function take!(io::IOBuffer)
    io.mark = -1
    io.seekable || return read(io)
    bytes = Core._new(Vector{UInt8}, Core.memoryrefnew(io.data, 1), (io.size,))
    io.writable || return copy(bytes)
    io.data = NO_BYTES
    io.size = 0
    io.ptr = 1
    return bytes
end
