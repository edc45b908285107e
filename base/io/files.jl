# Open files.

const O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND, O_CLOEXEC = 1, 2, 0o100 % Int, 0o200 % Int, 512, 1024, 524288
const SEEK_SET, SEEK_CUR, SEEK_END = 0, 1, 2

function file_stream(fd::Integer, name::String, readable::Bool, writable::Bool, owned::Bool=true)
    io = IOStream(fd, name, readable, writable, PipeBuffer(), text_buffer(0), ReentrantLock(), -1)
    return finalizer(owned ? close : flush, io)
end

"""
    open(path; read, write, create, truncate, append)
    open(path, mode)
    open(f, arguments...)

Open a file; `mode` is one of `"r"`, `"r+"`, `"w"`, `"w+"`, `"a"` and `"a+"`. Given a function, call it
on the stream and close that afterwards.
"""
function open(path::AbstractString; lock::Bool=true, read=nothing, write=nothing, create=nothing, truncate=nothing, append=nothing)
    mode = open_flags(read, write, create, truncate, append)
    flags = (mode.write ? (mode.read ? O_RDWR : O_WRONLY) : 0) | mode.create * O_CREAT | mode.truncate * O_TRUNC |
            mode.append * O_APPEND | O_CLOEXEC
    fd = ccall(:open, Cint, (Cstring, Cint, Cint), path, flags, 0o666)
    fd < 0 && (code = Libc.errno(); systemerror("opening file $(repr(path))", code))
    mode.append && ccall(:lseek, Int, (Cint, Int, Cint), fd, 0, SEEK_END)
    return file_stream(fd, "<file $path>", mode.read, mode.write)
end

function open(path::AbstractString, mode::AbstractString; lock::Bool=true)
    mode in ("r", "r+", "w", "w+", "a", "a+") || throw(ArgumentError("invalid open mode: $mode"))
    kind, both = mode[1], length(mode) == 2
    return open(path; read=both || kind == 'r', write=both || kind != 'r', create=kind != 'r', truncate=kind == 'w', append=kind == 'a')
end

function open(f::Function, arguments...; keywords...)
    io = open(arguments...; keywords...)
    try
        return f(io)
    finally
        close(io)
    end
end

"An `IOStream` over a descriptor that is already open; with `own`, closing it is left to the stream."
fdio(name::AbstractString, fd::Integer, own::Bool=false) = file_stream(fd, String(name), true, true, own)
fdio(fd::Integer, own::Bool=false) = fdio("<fd $fd>", fd, own)

show(io::IO, file::IOStream) = print(io, "IOStream(", file.name, ")")

function write_through(io::IOStream, p::Ptr{UInt8}, count::Int)
    status = ccall(:descriptor_write, Int, (Cint, Ptr{UInt8}, Int), io.fd, p, count)
    status < 0 && systemerror("write", -status)
    return count
end

function flush(io::IOStream)
    @lock io.lock if io.output.size > 0
        data, count = io.output.data, io.output.size
        io.output.size, io.output.ptr = 0, 1
        GC.@preserve data write_through(io, byte_address(data, 1), count)
    end
    return nothing
end

function close(io::IOStream)
    isopen(io) || return nothing
    try
        flush(io)
    finally
        fd, io.fd = io.fd, -1
        forget_input!(io)
        ccall(:close, Cint, (Cint,), fd) == 0 || systemerror("close")
    end
    return nothing
end

forget_input!(io::IOStream) = (io.input.size = 0; io.input.ptr = 1; nothing)

function refill!(io::IOStream)
    iswritable(io) && flush(io)
    isreadable(io) || return false
    count = read_block!(io)
    return count < 0 ? systemerror("read", -count) : count > 0
end

# Adding to the buffer never yields, so it needs the lock only against other threads, or against a
# task that holds it.
@inline function can_buffer(io::IOStream, count::UInt)
    return iswritable(io) && bytesavailable(io) <= 0 && io.output.size + count < BLOCK_SIZE &&
           !islocked(io.lock) && !ccall(:scheduler_is_parallel, Bool, ())
end

function unsafe_write(io::IOStream, p::Ptr{UInt8}, count::UInt)
    return can_buffer(io, count) ? unsafe_write(io.output, p, count) : write_locked(io, p, count)
end

@noinline function write_locked(io::IOStream, p::Ptr{UInt8}, count::UInt)
    iswritable(io) || throw(ArgumentError("write failed, IOStream is not writeable"))
    @lock io.lock begin
        bytesavailable(io) > 0 && seek(io, position(io))
        io.output.size + count > BLOCK_SIZE && flush(io)
        return count >= BLOCK_SIZE ? write_through(io, p, Int(count)) : unsafe_write(io.output, p, count)
    end
end
write(io::IOStream, byte::UInt8) = can_buffer(io, UInt(1)) ? write(io.output, byte) : write(io, RefValue(byte))

function move_to(io::IOStream, action::String, offset::Integer, origin::Int)
    flush(io)
    checked_call(action, ccall(:lseek, Int, (Cint, Int, Cint), io.fd, offset, origin))
    forget_input!(io)
    return io
end

function position(io::IOStream)
    offset = checked_call("position", ccall(:lseek, Int, (Cint, Int, Cint), io.fd, 0, SEEK_CUR))
    return offset - bytesavailable(io) + io.output.size
end
seek(io::IOStream, offset::Integer) = move_to(io, "seek", offset, SEEK_SET)
seekend(io::IOStream) = move_to(io, "seekend", 0, SEEK_END)

function skip(io::IOStream, count::Integer)
    0 <= count <= bytesavailable(io) || return move_to(io, "skip", position(io) + count, SEEK_SET)
    io.input.ptr += count
    return io
end

function truncate(io::IOStream, size::Integer)
    seek(io, position(io))
    checked_call("truncate", ccall(:ftruncate, Cint, (Cint, Int), io.fd, size))
    return io
end

# A file's name in place of a stream.

read(path::AbstractString) = open(read, path)
read(path::AbstractString, what::Union{Type,Integer}) = open(io -> read(io, what), path)
read!(path::AbstractString, items) = open(io -> read!(io, items), path)
write(path::AbstractString, value, more...) = open(io -> write(io, value, more...), path, "w")

# Reading never yields, so it needs the lock only against other threads.

@noinline locked_call(f, io::IOStream, arguments...) = @lock io.lock f(io, arguments...)
@inline reading(f, io::IOStream, arguments...) =
    ccall(:scheduler_is_parallel, Bool, ()) ? locked_call(f, io, arguments...) : f(io, arguments...)

has_run_out(io::IOStream) = bytesavailable(io) <= 0 && !refill!(io)
eof(io::IOStream) = bytesavailable(io) <= 0 && reading(has_run_out, io)
read(io::IOStream, ::Type{UInt8}) = reading(take_byte!, io)
unsafe_read(io::IOStream, p::Ptr{UInt8}, count::UInt) = reading(take_exactly!, io, p, count)
next_line(io::IOStream, keep::Bool) = reading(take_line!, io, keep)

function read(io::IOStream, count::Integer=typemax(Int); all::Bool=true)
    count < 0 && throw(ArgumentError("cannot read a negative number of bytes"))
    bytes = UInt8[]
    return resize!(bytes, reading(io -> readbytes!(io, bytes, count; all), io))
end

# C streams.

close(file::Libc.FILE) = systemerror("fclose", ccall(:fclose, Cint, (Ptr{Cvoid},), file) != 0)
position(file::Libc.FILE) = ccall(:ftell, Clong, (Ptr{Cvoid},), file)
seek(file::Libc.FILE, offset::Integer) = (systemerror("fseek", ccall(:fseek, Cint, (Ptr{Cvoid}, Clong, Cint), file, offset, 0) != 0); file)
