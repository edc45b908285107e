# Waiting for a descriptor to be ready, and for a file's records to differ.

"The state of a descriptor: whether it is `readable` or `writable`, or the wait `timedout`."
struct FDEvent
    events::Int32
end

const FD_EVENT_BITS = (readable=1, writable=2, disconnect=4, prioritized=8)

function Base.getproperty(event::FDEvent, name::Symbol)
    events = getfield(event, :events)
    return name === :timedout ? events == 0 : haskey(FD_EVENT_BITS, name) ? events & FD_EVENT_BITS[name] != 0 : getfield(event, name)
end
Base.propertynames(::FDEvent) = (keys(FD_EVENT_BITS)..., :timedout, :events)

"""
    FDWatcher(fd::RawFD, readable::Bool, writable::Bool)

`wait` on it returns as soon as, and for as long as, the descriptor is ready in one of the chosen
ways. Close it before the descriptor.
"""
mutable struct FDWatcher
    const fd::RawFD
    const readable::Bool
    const writable::Bool
    @atomic is_open::Bool
    function FDWatcher(fd::RawFD, readable::Bool, writable::Bool)
        readable || writable || throw(ArgumentError("must specify at least one of readable or writable to create a FDWatcher"))
        return new(fd, readable, writable, true)
    end
end

descriptor(watcher::FDWatcher) = Base.cconvert(Cint, watcher.fd)
Base.isopen(watcher::FDWatcher) = @atomic watcher.is_open

function Base.close(watcher::FDWatcher)
    @atomic watcher.is_open = false
    ccall(:event_end_polls, Cvoid, (Cint,), watcher.fd)
    return nothing
end

function readiness(watcher::FDWatcher)
    readable = watcher.readable && Base.is_ready(descriptor(watcher), POLLIN)
    writable = watcher.writable && Base.is_ready(descriptor(watcher), POLLOUT)
    return FDEvent(readable * FD_EVENT_BITS.readable | writable * FD_EVENT_BITS.writable)
end

function Base.wait(watcher::FDWatcher)
    while isopen(watcher)
        event = readiness(watcher)
        event.timedout || return event
        Base.wait_for_descriptor(() -> !isopen(watcher), descriptor(watcher), watcher.readable * POLLIN | watcher.writable * POLLOUT)
    end
    throw(EOFError())
end

Base.wait(fd::RawFD; readable::Bool=false, writable::Bool=false) = closing(wait, FDWatcher(fd, readable, writable))

# Waits on `watcher` and closes it, at the latest after `timeout`; a wait cut short gives `expired`.
function wait_once(watcher, timeout::Real, expired)
    timer = timeout < 0 ? nothing : Timer(_ -> close(watcher), timeout)
    try
        return wait(watcher)
    catch problem
        return problem isa EOFError ? expired : rethrow()
    finally
        timer === nothing || close(timer)
        close(watcher)
    end
end

"""
    poll_fd(fd, timeout=-1; readable=false, writable=false)

Wait until a descriptor is ready in one of the chosen ways, or for `timeout` seconds. The result has
the fields `readable`, `writable` and `timedout`.
"""
poll_fd(fd::RawFD, timeout::Real=-1; readable::Bool=false, writable::Bool=false) =
    readable || writable ? wait_once(FDWatcher(fd, readable, writable), timeout, FDEvent(0)) : FDEvent(0)

"""
    PollingFileWatcher(path, interval=5.007)

Compares a file's `stat` every `interval` seconds, which also works where the system reports no
changes. `wait` returns `(previous, current)` once they differ; `current` is an `EOFError` if the
watcher is closed meanwhile, and the exception if `stat` fails.
"""
mutable struct PollingFileWatcher
    const file::String
    const interval::Float64
    const pause::Threads.Condition
    last::Union{StatStruct,IOError}
    is_open::Bool
end
PollingFileWatcher(path::AbstractString, interval::Real=5.007) =
    PollingFileWatcher(path, interval, Threads.Condition(), status_of(path), true)

function status_of(path::AbstractString)
    try
        return stat(path)
    catch problem
        return problem isa IOError ? problem : rethrow()
    end
end

Base.stat(watcher::PollingFileWatcher) = watcher.last isa StatStruct ? watcher.last : stat("")
Base.isopen(watcher::PollingFileWatcher) = watcher.is_open
Base.close(watcher::PollingFileWatcher) = (@lock watcher.pause (watcher.is_open = false; notify(watcher.pause)); nothing)

function Base.wait(watcher::PollingFileWatcher)
    isopen(watcher) || throw(ArgumentError("PollingFileWatcher is closed"))
    previous, known = stat(watcher), watcher.last
    @lock watcher.pause while true
        current = watcher.last = status_of(watcher.file)
        current == known || return (previous, current)
        wait_until(() -> !isopen(watcher), watcher.pause, watcher.interval) && return (previous, EOFError())
    end
end

"""
    poll_file(path, interval=5.007, timeout=-1) -> (previous, current)

Look at a file's `stat` every `interval` seconds until it changes. `current` is an `EOFError` after
`timeout` seconds.
"""
poll_file(path::AbstractString, interval::Real=5.007, timeout::Real=-1) = wait_once(PollingFileWatcher(path, interval), timeout, nothing)
