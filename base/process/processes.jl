# Running commands.

const SIGHUP, SIGINT, SIGQUIT, SIGKILL, SIGPIPE, SIGTERM = 1, 2, 3, 9, 13, 15

"A running or finished child. It reads and writes as a stream if it was opened as one."
mutable struct Process <: AbstractPipe
    const cmd::Cmd
    handle::Ptr{Cvoid}
    pid::Cint
    in::IO
    out::IO
    err::IO
    exitcode::Int64
    termsignal::Int32
    const exited::Event
    copiers::Vector{Task} # They move its output into streams that have no descriptor.
end

mutable struct ProcessChain <: AbstractPipe
    const processes::Vector{Process}
    in::IO
    out::IO
    err::IO
end

const Processes = Union{Process,ProcessChain}
members(process::Process) = [process]
members(chain::ProcessChain) = chain.processes
pipe_reader(running::Processes) = running.out
pipe_writer(running::Processes) = running.in

"Some of the processes of a command ended in failure."
struct ProcessFailedException <: Exception
    procs::Vector{Process}
end

function event_fired(process::Process)
    status = ccall(:event_exit_status, Ptr{Int64}, (Ptr{Cvoid},), process.handle)
    process.exitcode, process.termsignal = unsafe_load(status, 1), unsafe_load(status, 2)
    ccall(:event_close, Cvoid, (Ptr{Cvoid},), process.handle)
    process.handle = C_NULL
    notify(process.exited)
end

# Starting. `streams` holds what stands for descriptors 0, 1 and 2.

struct Launch
    processes::Vector{Process}
    borrowed::Vector{IO} # Opened only for the children, and closed here once all have started.
    copiers::Vector{Task}
end

borrow!(launch::Launch, io::IO) = (push!(launch.borrowed, io); fd(io))

child_descriptor(::Launch, fd::RawFD, ::Int) = fd
child_descriptor(::Launch, io::StandardStream, ::Int) = fd(io)
child_descriptor(::Launch, io::Endpoint, ::Int) = fd(io)
child_descriptor(::Launch, io::IOStream, ::Int) = (bytesavailable(io) > 0 ? seek(io, position(io)) : flush(io); fd(io))
child_descriptor(launch::Launch, ::DevNull, ::Int) = borrow!(launch, open("/dev/null", "r+"))

function child_descriptor(launch::Launch, file::FileRedirect, number::Int)
    flags = number == 0 ? 0 : O_WRONLY | O_CREAT | (file.append ? O_APPEND : O_TRUNC)
    descriptor = ccall(:open, Cint, (Cstring, Cint, Cint), file.filename, flags | O_CLOEXEC, 0o666)
    descriptor < 0 && (code = -Libc.errno(); uv_error("open($(repr(file.filename)), $flags, $(number == 0 ? 0 : 0o644))", code))
    return borrow!(launch, PipeEndpoint(descriptor))
end

function child_descriptor(launch::Launch, io::AbstractPipe, number::Int)
    io isa Pipe && link_pipe!(io)
    return child_descriptor(launch, number == 0 ? pipe_reader(io) : pipe_writer(io), number)
end

function copy_and_close(to::IO, from::IO, own::IO)
    try
        write(to, from)
    catch problem
        problem isa IOError && problem.code == UV_EPIPE || rethrow()
    finally
        close(own)
    end
end

function child_descriptor(launch::Launch, io::IO, number::Int)
    pipe = link_pipe!(Pipe())
    number == 0 && (errormonitor(@async copy_and_close(pipe.in, io, pipe.in)); return borrow!(launch, pipe.out))
    push!(launch.copiers, @async copy_and_close(io, pipe.out, pipe.out))
    return borrow!(launch, pipe.in)
end

c_strings(texts::Vector{String}) = push!(Ptr{UInt8}[pointer(text) for text in texts], C_NULL)

function launch!(launch::Launch, command::Cmd, streams::NTuple{3,Any})
    isempty(command.exec) && throw(ArgumentError("cannot spawn empty command"))
    fds = RawFD[child_descriptor(launch, streams[i], i - 1) for i in 1:3]
    process = Process(command, C_NULL, 0, devnull, devnull, devnull, typemin(Int64), typemin(Int32), Event(), launch.copiers)
    process.handle = ccall(:event_source_new, Ptr{Cvoid}, (Any,), process)
    processors = push!(Cint[cpu - 1 for cpu in something(command.cpus, ())], -1)
    pid = GC.@preserve command ccall(:event_start_process, Cint,
        (Ptr{Cvoid}, Ptr{Ptr{UInt8}}, Ptr{Ptr{UInt8}}, Cstring, Ptr{RawFD}, Bool, Ptr{Cint}), process.handle, c_strings(command.exec),
        command.env === nothing ? C_NULL : c_strings(command.env), command.dir, fds, command.flags & DETACH_FLAG != 0, processors)
    if pid < 0
        ccall(:event_close, Cvoid, (Ptr{Cvoid},), process.handle)
        uv_error("could not spawn $(repr(command))", pid)
    end
    process.pid = pid
    push!(launch.processes, process)
end

function launch!(launch::Launch, command::CmdRedirect, streams::NTuple{3,Any})
    target = child_descriptor(launch, command.handle, command.stream_no)
    launch!(launch, command.cmd, setindex(streams, target, command.stream_no + 1))
end

function launch!(launch::Launch, command::Union{OrCmds,ErrOrCmds}, streams::NTuple{3,Any})
    pipe = link_pipe!(Pipe())
    source, sink = borrow!(launch, pipe.out), borrow!(launch, pipe.in)
    launch!(launch, command.a, setindex(streams, sink, command isa OrCmds ? 2 : 3))
    launch!(launch, command.b, setindex(streams, source, 1))
end

launch!(launch::Launch, command::AndCmds, streams::NTuple{3,Any}) = foreach(part -> launch!(launch, part, streams), (command.a, command.b))

function start_command(command::AbstractCmd, streams::NTuple{3,Any})
    flush_stdio()
    launch = Launch(Process[], IO[], Task[])
    try
        launch!(launch, command, streams)
    finally
        foreach(close, launch.borrowed)
    end
    return length(launch.processes) == 1 ? launch.processes[1] : ProcessChain(launch.processes, devnull, devnull, devnull)
end

function with_defaults(streams::Tuple, defaults::NTuple{3,Any})
    length(streams) <= 3 || throw(ArgumentError("a command takes at most three streams"))
    return ntuple(i -> i <= length(streams) ? streams[i] : defaults[i], 3)
end

"Run a command and throw if it fails. With `wait=false`, start it with no input or output, and return at once."
function run(command::AbstractCmd, streams...; wait::Bool=true)
    wait || return start_command(command, with_defaults(streams, (devnull, devnull, devnull)))
    return checked_success(start_command(command, with_defaults(streams, (stdin, stdout, stderr))))
end

function open(command::AbstractCmd, other=devnull; write::Bool=false, read::Bool=!write)
    input, output = write ? link_pipe!(Pipe()) : other, read ? link_pipe!(Pipe()) : other
    running = try
        start_command(command, (input, output, stderr))
    finally
        write && close(input.out)
        read && close(output.in)
    end
    write && (running.in = input.in)
    read && (running.out = output.out)
    return running
end

function open(command::AbstractCmd, mode::AbstractString, other=devnull)
    mode in ("r", "w", "r+", "w+") || throw(ArgumentError("mode must be \"r\", \"w\", \"r+\", or \"w+\", not $(repr(mode))"))
    return open(command, other; read=mode != "w", write=mode != "r")
end

function open(f::Function, command::AbstractCmd, arguments...; keywords...)
    running = open(command, arguments...; keywords...)
    result = try
        f(running)
    catch
        kill(running)
        rethrow()
    finally
        close(running.in)
    end
    if !eof(running.out)
        close(running.out)
        kill(running)
        wait(running)
        uv_error("open(do)", UV_EPIPE)
    end
    checked_success(running)
    return result
end

read(command::AbstractCmd) = open(read, command)
read(command::AbstractCmd, ::Type{String}) = String(read(command))

function eachline(command::AbstractCmd; keep::Bool=false)
    running = open(command)
    return EachLine(running.out, () -> checked_success(running), keep)
end

# Ending.

function wait(running::Processes)
    for process in members(running)
        wait(process.exited)
        foreach(wait, process.copiers)
    end
end

"Whether a process, or any of a pipeline, has yet to end."
process_running(running::Processes) = any(process -> process.handle != C_NULL, members(running))

"Whether a process, or all of a pipeline, has ended."
process_exited(running::Processes) = !process_running(running)
process_signaled(process::Process) = process.termsignal > 0

has_succeeded(process::Process) = process.termsignal == SIGPIPE || process.exitcode == 0 && process.termsignal == 0

"Run a command with no input or output, or wait for a process, and say whether it succeeded."
success(running::Processes) = (wait(running); all(has_succeeded, members(running)))
success(command::AbstractCmd) = success(run(command; wait=false))

function checked_success(running::Processes)
    wait(running)
    failed = filter(process -> !has_succeeded(process) && !process.cmd.ignorestatus, members(running))
    return isempty(failed) ? running : throw(ProcessFailedException(failed))
end

"Send a signal, by default `SIGTERM`, to a process or pipeline that is still running."
function kill(running::Processes, signal::Integer=SIGTERM)
    for process in members(running)
        status = process_running(process) ? ccall(:uv_kill, Cint, (Cint, Cint), process.pid, signal) : UV_ESRCH
        status == UV_ESRCH || uv_error("kill", status)
    end
end

Libc.getpid(process::Process) = process_running(process) ? process.pid : uv_error("getpid", -3)

function show(io::IO, process::Process)
    state = process_running(process) ? "ProcessRunning" :
            process_signaled(process) ? "ProcessSignaled($(process.termsignal))" : "ProcessExited($(process.exitcode))"
    print(io, "Process(", process.cmd, ", ", state, ")")
end

function showerror(io::IO, problem::ProcessFailedException)
    print(io, length(problem.procs) == 1 ? "failed process: " : "failed processes:\n")
    for process in problem.procs
        println(io, length(problem.procs) == 1 ? "" : "  ", process, " [", process.exitcode, "]")
    end
end
