# Pipes and standard input. Their descriptors stay blocking, since other processes may share them;
# a task waits in the event loop until one is ready, and only then reads or writes.

const POLLIN, POLLOUT = Cint(1), Cint(4)

# What one write to a pipe that polls as ready can take without blocking.
const PIPE_BUF = 4096

# One wait for something that the event loop reports once.
mutable struct Readiness
    const arrived::Event
    handle::Ptr{Cvoid}
end
event_fired(readiness::Readiness) = notify(readiness.arrived)

function wait_ready(io::Endpoint, events::Cint)
    ccall(:descriptor_is_ready, Bool, (Cint, Cint), io.fd, events) && return
    readiness = io.waiter = Readiness(Event(), C_NULL)
    readiness.handle = ccall(:event_start_poll, Ptr{Cvoid}, (Any, Cint, Cint), readiness, io.fd, events)
    try
        wait(readiness.arrived)
    finally
        io.waiter = nothing
        ccall(:event_close, Cvoid, (Ptr{Cvoid},), readiness.handle)
    end
end

function refill!(io::Endpoint)
    io.fd == 0 && flush_stdio()
    io.readable && isopen(io) && wait_ready(io, POLLIN)
    io.readable && isopen(io) || return false
    count = read_block!(io)
    count < 0 && uv_error("read", count)
    count == 0 && io.fd > 2 && close(io)
    return count > 0
end

function unsafe_write(io::Endpoint, p::Ptr{UInt8}, count::UInt)
    @lock io.lock for offset in 0:PIPE_BUF:Int(count)-1
        iswritable(io) && wait_ready(io, POLLOUT)
        iswritable(io) || throw(IOError("stream is closed or unusable", 0))
        status = ccall(:descriptor_write, Int, (Cint, Ptr{UInt8}, Int), io.fd, p + offset, min(PIPE_BUF, Int(count) - offset))
        status < 0 && uv_error("write", status)
    end
    return Int(count)
end

function close(io::Endpoint)
    isopen(io) || return nothing
    fd, io.fd = io.fd, -1
    ccall(:close, Cint, (Cint,), fd)
    io.waiter === nothing || event_fired(io.waiter::Readiness)
    return nothing
end
closewrite(io::Endpoint) = close(io)

function show(io::IO, pipe::Endpoint)
    print(io, typeof(pipe), "(", fd(pipe), isopen(pipe) ? " open, " : " closed, ", bytesavailable(pipe), " bytes waiting)")
end

"A one-way channel of bytes: what is written to its `in` can be read from its `out`."
mutable struct Pipe <: AbstractPipe
    const in::PipeEndpoint
    const out::PipeEndpoint
end
Pipe() = Pipe(PipeEndpoint(), PipeEndpoint())
pipe_reader(pipe::Pipe) = pipe.out
pipe_writer(pipe::Pipe) = pipe.in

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
