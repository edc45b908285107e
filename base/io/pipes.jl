# Pipes, sockets and standard input. Only sockets are non-blocking, since other processes may share
# the rest; a task waits in the event loop until one is ready, and only then reads or writes.

const POLLIN, POLLOUT = Cint(1), Cint(4)
const SHUT_WR = Cint(1)

# What one write to a pipe that polls as ready can take without blocking.
const PIPE_BUF = 4096

event_fired(event::Event) = notify(event)

is_ready(fd::Cint, events::Cint) = ccall(:descriptor_is_ready, Bool, (Cint, Cint), fd, events)

# Waits until `event` is set, which the event loop does once `fd` may be ready, unless `is_over()`.
function wait_for_descriptor(is_over, fd::Cint, events::Cint, event::Event=Event())
    poll = ccall(:event_start_poll, Ptr{Cvoid}, (Any, Cint, Cint), event, fd, events)
    try
        is_over() || wait(event)
    finally
        ccall(:event_close_poll, Cvoid, (Ptr{Cvoid},), poll)
    end
    return nothing
end

# Returns once the stream is ready or closed.
function wait_ready(io::Endpoint, events::Cint)
    while (fd = io.fd) >= 0 && !is_ready(fd, events)
        wait_for_descriptor(() -> io.fd < 0, fd, events)
    end
end

@noinline throw_unusable(io::Endpoint) =
    throw(io.readable | io.writable | io.is_socket ? IOError("stream is closed or unusable", 0) : ArgumentError("stream not initialized"))

function refill!(io::Endpoint)
    io.fd == 0 && flush_stdio()
    io.readable | io.writable || throw_unusable(io)
    before = bytesavailable(io)
    @lock io.input_lock while bytesavailable(io) <= before # Or another reader has done it.
        io.readable && isopen(io) && wait_ready(io, POLLIN)
        io.readable && isopen(io) || return false
        count = read_block!(io)
        count < 0 && count != UV_EAGAIN && uv_error("read", count)
        count > 0 && break
        count == 0 || continue
        io.writable ? (io.has_ended = true) : io.fd > 2 && close(io)
        return false
    end
    return true
end

function unsafe_write(io::Endpoint, p::Ptr{UInt8}, count::UInt)
    sent = 0
    @lock io.lock while sent < count
        iswritable(io) && !io.is_socket && wait_ready(io, POLLOUT)
        iswritable(io) || throw_unusable(io)
        portion = min(Int(count) - sent, io.is_socket ? typemax(Int) : PIPE_BUF)
        status = ccall(:descriptor_write_some, Int, (Cint, Ptr{UInt8}, Int), io.fd, p + sent, portion)
        status == UV_EAGAIN ? wait_ready(io, POLLOUT) : status < 0 ? uv_error("write", status) : (sent += status)
    end
    return sent
end

# Each write goes out at once.
buffer_writes(io::IO, size::Integer=BLOCK_SIZE) = io

function close(io::Endpoint)
    io.fd < 0 && return nothing
    fd, io.fd = io.fd, -1
    ccall(:event_end_polls, Cvoid, (Cint,), fd)
    ccall(:close, Cint, (Cint,), fd)
    return nothing
end

function closewrite(io::Endpoint)
    io.is_socket && !io.has_ended || return close(io)
    iswritable(io) || return nothing
    io.writable = false
    ccall(:shutdown, Cint, (Cint, Cint), io.fd, SHUT_WR) == 0 || uv_error("shutdown", -Libc.errno())
    return nothing
end

endpoint_state(io::Endpoint) = isopen(io) ? "open" : io.readable | io.writable ? "closed" : "init"
show(io::IO, pipe::Endpoint) =
    print(io, typeof(pipe), "(", fd(pipe), " ", endpoint_state(pipe), ", ", bytesavailable(pipe), " bytes waiting)")

function open(descriptor::RawFD)
    number = cconvert(Cint, descriptor)
    F_GETFL, O_ACCMODE = 3, 3
    access = checked_call("open", ccall(:fcntl, Cint, (Cint, Cint), number, F_GETFL)) & O_ACCMODE
    readable, writable = access != O_WRONLY, access != 0
    isfile(descriptor) && return file_stream(number, "<fd $number>", readable, writable)
    io = is_terminal(Int(number)) ? TTY(number, readable) : PipeEndpoint(number, readable)
    io.writable = writable
    return finalizer(close, io)
end

"A one-way channel of bytes: what is written to its `in` can be read from its `out`."
mutable struct Pipe <: AbstractPipe
    const in::PipeEndpoint
    const out::PipeEndpoint
end
Pipe() = Pipe(PipeEndpoint(), PipeEndpoint())
pipe_reader(pipe::Pipe) = pipe.out
pipe_writer(pipe::Pipe) = pipe.in

# For `reader, writer = redirect_stdout()`.
getindex(pipe::Pipe, i::Int) = (pipe.out, pipe.in)[i]
indexed_iterate(pipe::Pipe, i::Int, state=1) = (pipe[i], i + 1)

function show(io::IO, pipe::Pipe)
    print(io, "Pipe(", fd(pipe.in), " ", endpoint_state(pipe.in), " => ", fd(pipe.out), " ", endpoint_state(pipe.out), ", ",
        bytesavailable(pipe), " bytes waiting)")
end

"Give a new `Pipe` its descriptors. Running a command on it, or redirecting to it, does this too."
function link_pipe!(pipe::Pipe; reader_supports_async::Bool=false, writer_supports_async::Bool=false)
    pipe.in.writable && return pipe
    ends = RefValue((Cint(0), Cint(0)))
    checked_call("pipe", ccall(:pipe2, Cint, (Ptr{Cvoid}, Cint), ends, O_CLOEXEC))
    pipe.out.fd, pipe.in.fd = ends[]
    pipe.out.readable = pipe.in.writable = true
    finalizer(close, pipe.in)
    finalizer(close, pipe.out)
    return pipe
end

const STANDARD_INPUT = PipeEndpoint(0, true)
const TERMINAL_INPUT = TTY(0, true)

"The standard input stream."
global stdin::IO = STANDARD_INPUT

is_terminal(fd::Int) = ccall(:isatty, Cint, (Cint,), fd) === Cint(1)
init_stdin() = (global stdin = is_terminal(0) ? TERMINAL_INPUT : STANDARD_INPUT; nothing)
