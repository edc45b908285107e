# Streams over file descriptors. Each reads through an `IOBuffer`; a file also collects its writes.

"A file descriptor."
primitive type RawFD 32 end
RawFD(fd::Integer) = bitcast(RawFD, Cint(fd))
RawFD(fd::RawFD) = fd
cconvert(::Type{Cint}, fd::RawFD) = bitcast(Cint, fd)
show(io::IO, fd::RawFD) = print(io, "RawFD(", bitcast(Cint, fd), ")")

"The type of the system's handle for an open file: `RawFD`."
const OS_HANDLE = RawFD

const BLOCK_SIZE = 32 * 1024

"A buffered stream over an open file."
mutable struct IOStream <: IO
    fd::Cint # Negative once it is closed.
    const name::String
    const readable::Bool
    const writable::Bool
    const input::IOBuffer
    const output::IOBuffer # At most one of the two holds anything.
    const lock::ReentrantLock
    mark::Int
end

"The supertype of whatever listens for connections."
abstract type IOServer end
abstract type LibuvServer <: IOServer end
abstract type LibuvStream <: IO end

# A task that waits on one of these lets the others run.
abstract type Endpoint <: LibuvStream end

macro endpoint(name::Symbol)
    return esc(quote
        Core.@__doc__ mutable struct $name <: $Endpoint
            fd::Cint
            readable::Bool
            writable::Bool
            is_socket::Bool # Which never blocks, and goes both ways.
            has_ended::Bool # The other side will send no more.
            const input::IOBuffer
            const lock::ReentrantLock # Held by a writer, also while it waits.
            const input_lock::ReentrantLock # Held by a reader, likewise.
            $name(fd::Integer, readable::Bool=false) =
                new(fd, readable, false, false, false, PipeBuffer(), ReentrantLock(), ReentrantLock())
        end
    end)
end

"One end of a pipe or of a Unix-domain connection, or standard input that is not a terminal."
@endpoint PipeEndpoint
PipeEndpoint() = PipeEndpoint(-1)

"Standard input that is a terminal."
@endpoint TTY

const DescriptorStream = Union{IOStream,Endpoint}

"The file descriptor of a stream."
fd(io::Union{DescriptorStream,StandardStream}) = RawFD(io.fd)
_fd(io::IO) = fd(io)

"A second descriptor for the same open file; with two arguments, make `target` be that."
dup(source::RawFD) = RawFD(checked_call("dup", ccall(:fcntl, Cint, (Cint, Cint, Cint), source, 1030, 3)))
dup(source::RawFD, target::RawFD) = (checked_call("dup", ccall(:dup2, Cint, (Cint, Cint), source, target)); target)

checked_call(action::String, result::Integer) = result < 0 ? systemerror(action) : result

lock(io::DescriptorStream) = lock(io.lock)
unlock(io::DescriptorStream) = unlock(io.lock)
isopen(io::IOStream) = io.fd >= 0
isopen(io::Endpoint) = io.fd >= 0 && !io.has_ended
isreadable(io::DescriptorStream) = io.readable && (isopen(io) || bytesavailable(io.input) > 0)
iswritable(io::DescriptorStream) = io.writable && io.fd >= 0

# Appends one block from the descriptor to the stream's input. Returns the count, or a negated errno.
function read_block!(io::DescriptorStream)
    buffer = io.input
    drop_consumed!(buffer)
    buffer.size + BLOCK_SIZE > length(buffer.data) && grow_buffer!(buffer, buffer.size + BLOCK_SIZE)
    data = buffer.data
    count = GC.@preserve data ccall(:descriptor_read, Int, (Cint, Ptr{UInt8}, Int), io.fd,
        byte_address(data, buffer.size + 1), length(data) - buffer.size)
    buffer.size += max(count, 0)
    return count
end
