# Timers and other sources of events. Each owns a handle in the runtime's event loop, which keeps
# the object alive and calls `event_fired` on it, from whichever thread is idle.

"""
    Timer(delay; interval=0)
    Timer(callback, delay; interval=0, spawn=nothing)

Wakes the tasks that `wait` on it after `delay` seconds, and then every `interval` seconds until it
is closed. The second form calls `callback(timer)` each time.
"""
mutable struct Timer
    const cond::GenericCondition{SpinLock}
    const timeout::Float64
    const interval::Float64
    handle::Ptr{Cvoid}
    isopen::Bool
    set::Bool

    function Timer(timeout::Real; interval::Real=0.0)
        timeout >= 0 || throw(ArgumentError(string("timer cannot have negative timeout of ", timeout, " seconds")))
        interval >= 0 ||
            throw(ArgumentError(string("timer cannot have negative repeat interval of ", interval, " seconds")))
        timer = new(GenericCondition{SpinLock}(), timeout, interval, C_NULL, true, false)
        @lock timer.cond timer.handle = ccall(:event_start_timer, Ptr{Cvoid}, (Any, UInt64, UInt64),
                                              timer, whole_milliseconds(timeout), whole_milliseconds(interval))
        return timer
    end
end

whole_milliseconds(seconds::Real) = unsafe_trunc(UInt64, ceil(min(1000 * Float64(seconds), 1e15)))

"""
    AsyncCondition([callback])

Wakes the tasks that `wait` on it when C code, on any thread, calls `uv_async_send` on its `handle`.
"""
mutable struct AsyncCondition
    const cond::GenericCondition{SpinLock}
    handle::Ptr{Cvoid}
    isopen::Bool
    set::Bool

    function AsyncCondition()
        signal = new(GenericCondition{SpinLock}(), C_NULL, true, false)
        signal.handle = ccall(:event_start_signal, Ptr{Cvoid}, (Any,), signal)
        return signal
    end
end

const EventSource = Union{Timer,AsyncCondition}

unsafe_convert(::Type{Ptr{Cvoid}}, source::EventSource) = source.handle
isopen(source::EventSource) = source.isopen

function event_fired(source::EventSource)
    @lock_nofail source.cond if source.isopen
        source.set = wake_all!(source.cond.waitq, true) == 0
        source isa Timer && source.interval == 0 && release_handle!(source)
    end
    return nothing
end

function release_handle!(source::EventSource)
    source.isopen = false
    ccall(:event_close, Cvoid, (Ptr{Cvoid},), source.handle)
    source.handle = C_NULL
end

function close(source::EventSource)
    @lock_nofail source.cond if source.isopen
        release_handle!(source)
        wake_all!(source.cond.waitq, false)
    end
    return nothing
end

# Waits for the next event; returns false if the source closes instead.
function next_event(source::EventSource)
    @lock source.cond begin
        source.set && return !(source.set = false)
        source.isopen && wait(source.cond)::Bool
    end
end

wait(source::EventSource) = next_event(source) ? nothing : throw(EOFError())

function call_on_events(callback, source::EventSource, spawn::Bool)
    task = Task() do
        try
            while next_event(source)
                callback(source)
            end
        catch exception
            print(stderr, "Error in ", nameof(typeof(source)), ":\n")
            showerror(stderr, exception, catch_backtrace())
            println(stderr)
        end
    end
    spawn ? spawn_in_pool(task, :samepool) : schedule(task)
    return source
end

Timer(callback::Function, timeout; spawn::Union{Bool,Nothing}=nothing, keywords...) =
    call_on_events(callback, Timer(timeout; keywords...), something(spawn, !current_task().sticky))
AsyncCondition(callback::Function) = call_on_events(callback, AsyncCondition(), !current_task().sticky)

function show(io::IO, timer::Timer)
    print(io, "Timer (", isopen(timer) ? "open" : "closed", ", timeout: ", timer.timeout, " s")
    timer.interval > 0 && print(io, ", interval: ", timer.interval, " s")
    print(io, ") @0x", string(UInt(Core.objectaddress(timer)); base=16, pad=16))
end

"""
    sleep(seconds)

Block the current task for at least that long.
"""
function sleep(seconds::Real)
    seconds >= 0 || throw(ArgumentError(string("cannot sleep for ", seconds, " seconds")))
    wait(Timer(seconds))
    return nothing
end

"""
    timedwait(test, timeout; pollint=0.1) -> :ok or :timed_out

Wait until `test()` is true, trying every `pollint` seconds, for at most `timeout` seconds.
"""
function timedwait(test, timeout::Real; pollint::Real=0.1)
    pollint >= 1e-3 || throw(ArgumentError("pollint must be ≥ 1 millisecond"))
    start = time_ns()
    while !test()
        time_ns() - start > 1e9 * timeout && return :timed_out
        sleep(pollint)
    end
    return :ok
end
