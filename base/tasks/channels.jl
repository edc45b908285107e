# Channels: queues between tasks. One short spin lock guards each, and no code of the caller's runs
# under it.

"""
    Channel{T=Any}(size=0)
    Channel{T=Any}(f, size=0; taskref=nothing, spawn=false, threadpool=nothing)

A queue that holds up to `size` values; with size 0, `put!` waits for a `take!`. The second form
runs `f(channel)` in a new task and closes the channel when that ends.
"""
mutable struct Channel{T} <: AbstractChannel{T}
    const guard::SpinLock
    const takers::WaitList
    const putters::WaitList
    const watchers::WaitList # Tasks in `wait` or `fetch`, which leave the value there.
    const data::Vector{T} # Empty with size 0, when a value goes straight to a waiting taker.
    const sz_max::Int
    @atomic state::Symbol
    excp::Union{Exception,Nothing}
    user_lock::Union{ReentrantLock,Nothing}

    function Channel{T}(size::Integer=0) where {T}
        size < 0 && throw(ArgumentError("Channel size must be either 0, a positive integer or Inf"))
        return new{T}(SpinLock(), WaitList(), WaitList(), WaitList(), Vector{T}(), size, :open, nothing, nothing)
    end
end

Channel{T}(size::Float64) where {T} = Channel{T}(size == Inf ? typemax(Int) : convert(Int, size))
Channel(size::Real=0) = Channel{Any}(size)
Channel(f::Function, arguments...; keywords...) = Channel{Any}(f, arguments...; keywords...)

function Channel{T}(f::Function, size::Real=0; taskref=nothing, spawn::Bool=false, threadpool=nothing) where {T}
    channel = Channel{T}(size)
    task = Task(() -> f(channel))
    bind(channel, task)
    taskref === nothing || (taskref[] = task)
    if spawn || threadpool !== nothing
        spawn_in_pool(task, something(threadpool, :default))
    else
        yield(task)
    end
    return channel
end

closed_exception() = InvalidStateException("Channel is closed.", :closed)

# Releases the guard on the way out.
@noinline function throw_closed(c::Channel)
    unlock(c.guard)
    throw(something(c.excp, closed_exception()))
end

# Takes the guard, once no other task holds the channel by `lock(c)`.
@inline function enter(c::Channel)
    lock(c.guard)
    c.user_lock === nothing || wait_for_user_lock(c, c.user_lock::ReentrantLock)
    return nothing
end

@noinline function wait_for_user_lock(c::Channel, held::ReentrantLock)
    islocked(held) && !is_held_here(held) || return nothing
    unlock(c.guard)
    @lock_nofail held lock(c.guard)
end

# Suspends the current task in `list` and releases the guard; it is not held afterwards.
@inline function park(c::Channel, list::WaitList)
    task, held = Core.current_task(), c.user_lock
    push!(list, task)
    depth = held !== nothing && is_held_here(held) ? unlockall(held) : 0
    unlock(c.guard)
    ccall(:scheduler_block, Cvoid, ())
    getfield(task, :_isexception) && leave_channel(c, list, task)
    depth > 0 && return result_after_relocking(task, held::ReentrantLock, depth)
    return take_result!(task)
end

@noinline function result_after_relocking(task::Task, held::ReentrantLock, depth::Int)
    try
        return take_result!(task)
    finally
        relockall(held, depth)
    end
end

@noinline function leave_channel(c::Channel, list::WaitList, task::Task)
    lock(c.guard)
    delete!(list, task)
    unlock(c.guard)
end

"""
    put!(c::Channel, value)

Append `value`, waiting while the channel is full.
"""
function put!(c::Channel{T}, item) where {T}
    value = convert(T, item)
    while true
        enter(c)
        isopen(c) || throw_closed(c)
        taker = c.takers.head
        if taker !== nothing
            takes_turns = c.sz_max == 0 && shares_thread(taker)
            wake_first!(c.takers, Some{T}(value))
            takes_turns || break
            unlock(c.guard)
            yield() # Programs count on the taker having the value before the putter goes on.
            return value
        end
        isempty(c.watchers) || wake_all!(c.watchers, nothing)
        if length(c.data) < c.sz_max
            push!(c.data, value)
            break
        end
        park(c, c.putters)
    end
    # A value that was handed straight over left room that no `take!` will announce.
    isempty(c.putters) || length(c.data) >= c.sz_max || wake_first!(c.putters, nothing)
    unlock(c.guard)
    return value
end

# The next value as a `Some`. A closed channel throws, or if `quiet` and closed normally, gives nothing.
@inline function next_value!(c::Channel{T}, quiet::Bool) where {T}
    while true
        enter(c)
        if !isempty(c.data)
            value = popfirst!(c.data)
            isempty(c.putters) || wake_first!(c.putters, nothing)
            unlock(c.guard)
            return Some{T}(value)
        elseif !isopen(c)
            reason = c.excp
            quiet && reason isa InvalidStateException && reason.state === :closed || throw_closed(c)
            unlock(c.guard)
            return nothing
        end
        c.sz_max == 0 && wake_first!(c.putters, nothing)
        given = park(c, c.takers)
        given === nothing || return given::Some{T}
    end
end

"""
    take!(c::Channel)

Remove and return the oldest value, waiting until there is one.
"""
take!(c::Channel{T}) where {T} = (next_value!(c, false)::Some{T}).value

function iterate(c::Channel, state=nothing)
    next = next_value!(c, true)
    return next === nothing ? nothing : (next.value, nothing)
end

# Returns with the guard held.
function lock_when_ready(c::Channel)
    while true
        enter(c)
        has_value(c) && return
        isopen(c) || throw_closed(c)
        park(c, c.watchers)
    end
end

function wait(c::Channel)
    lock_when_ready(c)
    unlock(c.guard)
end

function fetch(c::Channel)
    c.sz_max == 0 && error("`fetch` is not supported on an unbuffered Channel.")
    lock_when_ready(c)
    value = c.data[1]
    unlock(c.guard)
    return value
end

"""
    close(c::Channel, [exception])

Refuse further values. Once the channel is empty, `take!` throws `exception`.
"""
function close(c::Channel, exception::Exception=closed_exception())
    enter(c)
    c.excp = exception
    setfield!(c, :state, :closed, :release)
    wake_all!(c.takers, nothing)
    wake_all!(c.watchers, nothing)
    wake_all!(c.putters, exception, true)
    unlock(c.guard)
end

"""
    bind(c::Channel, task) -> c

Close `c` when `task` ends, passing on its failure.
"""
function bind(c::Channel, task::Task)
    when_done(task) do
        isopen(c) && close(c, istaskfailed(task) ? TaskFailedException(task) : closed_exception())
    end
    return c
end

has_value(c::Channel) = c.sz_max == 0 ? !isempty(c.putters) : !isempty(c.data)

"Whether `take!` would return at once."
isready(c::Channel) = @lock_nofail c.guard has_value(c)

"Whether a channel has no room for another value."
isfull(c::Channel) = @lock_nofail c.guard length(c.data) >= c.sz_max

isopen(c::Channel) = getfield(c, :state, :acquire) === :open
isempty(c::Channel) = !isready(c)
isbuffered(c::Channel) = c.sz_max != 0
n_avail(c::Channel) = @lock_nofail c.guard length(c.data) + length(c.putters)
push!(c::AbstractChannel, value) = (put!(c, value); c)
popfirst!(c::AbstractChannel) = take!(c)
eltype(::Type{<:AbstractChannel{T}}) where {T} = T
IteratorSize(::Type{<:Channel}) = SizeUnknown()

function empty!(c::Channel)
    @lock_nofail c.guard begin
        empty!(c.data)
        c.sz_max == 0 || wake_all!(c.putters, nothing)
    end
    return c
end

# The lock with which a program groups several operations of its own.
user_lock(c::Channel) = @lock_nofail c.guard c.user_lock = something(c.user_lock, ReentrantLock())
lock(c::Channel) = lock(user_lock(c))
lock(f, c::Channel) = @lock c f()
trylock(c::Channel) = trylock(user_lock(c))
unlock(c::Channel) = unlock(user_lock(c))

show(io::IO, c::Channel) = print(io, typeof(c), '(', c.sz_max, ')')

function describe_channel(io::IO, c::Channel)
    show(io, c)
    get(io, :compact, false)::Bool && return
    count = n_avail(c)
    print(io, !isopen(c) ? " (closed)" : count == 0 ? " (empty)" :
              string(" (", count, count == 1 ? " item" : " items", " available)"))
end
show(io::IO, ::MIME{Symbol("text/plain")}, c::Channel) = describe_channel(io, c)
