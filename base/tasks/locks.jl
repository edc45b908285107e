# Locks that suspend the waiting task, and what is built from them.

const LOCK_FREE = 0x00
const LOCK_HELD = 0x01
const LOCK_CONTENDED = 0x02 # Held, and some task may be waiting.

"""
    ReentrantLock()

A lock that its holder may take again. Tasks that wait for it let others run.
"""
mutable struct ReentrantLock <: AbstractLock
    @atomic locked_by::Union{Task,Nothing}
    reentrancy_cnt::Int
    @atomic state::UInt8
    const waiters::GenericCondition{SpinLock}
    ReentrantLock() = new(nothing, 0, LOCK_FREE, GenericCondition{SpinLock}())
end

mutable struct ConflictCounter
    @atomic count::Int
end
const LOCK_CONFLICTS = ConflictCounter(0)

# For C to read.
state_address(l::ReentrantLock) = bitcast(Ptr{UInt8}, Core.objectaddress(l)) + STATE_OFFSET
const STATE_OFFSET = fieldoffset(ReentrantLock, 3)

is_held_here(l::ReentrantLock) = getfield(l, :locked_by, :monotonic) === Core.current_task()
assert_havelock(l::ReentrantLock) = is_held_here(l) ? nothing : throw_lock_not_held()

"Whether some task holds the lock."
islocked(l::ReentrantLock) = getfield(l, :state, :monotonic) !== LOCK_FREE

@inline function take_ownership!(l::ReentrantLock)
    count_lock!(1)
    l.reentrancy_cnt = 1
    setfield!(l, :locked_by, Core.current_task(), :monotonic)
    return nothing
end

"""
    trylock(l) -> Bool
    trylock(f, l)

Take a lock if that needs no waiting. The second form then returns `f()`, or else `false`.
"""
@inline function trylock(l::ReentrantLock)
    if is_held_here(l)
        l.reentrancy_cnt += 1
        return true
    end
    getfield(replacefield!(l, :state, LOCK_FREE, LOCK_HELD, :acquire, :monotonic), 2) || return false
    take_ownership!(l)
    return true
end

"""
    lock(l)
    lock(f, l)

Take a lock, waiting if need be. The second form calls `f` and then releases it.
"""
@inline function lock(l::ReentrantLock)
    trylock(l) || lock_contended(l)
    return nothing
end

@noinline function lock_contended(l::ReentrantLock)
    modifyfield!(LOCK_CONFLICTS, :count, +, 1, :monotonic)
    @lock l.waiters.lock while swapfield!(l, :state, LOCK_CONTENDED, :acquire) !== LOCK_FREE
        wait_in(l.waiters.waitq, l.waiters.lock)
    end
    take_ownership!(l)
end

"Release a lock that the current task holds."
@inline function unlock(l::ReentrantLock)
    is_held_here(l) || throw_foreign_unlock(l)
    (l.reentrancy_cnt -= 1) == 0 || return nothing
    setfield!(l, :locked_by, nothing, :monotonic)
    swapfield!(l, :state, LOCK_FREE, :release) === LOCK_CONTENDED && wake_contender(l)
    count_lock!(-1)
    return nothing
end

@noinline wake_contender(l::ReentrantLock) = @lock_nofail l.waiters.lock wake_first!(l.waiters.waitq, nothing)
@noinline throw_foreign_unlock(l) = islocked(l) ? error("unlock from wrong thread") : throw_unbalanced_unlock()

function unlockall(l::ReentrantLock)
    depth = l.reentrancy_cnt
    l.reentrancy_cnt = 1
    unlock(l)
    return depth
end

function relockall(l::ReentrantLock, depth::Int)
    lock(l)
    l.reentrancy_cnt = depth
    return nothing
end

show(io::IO, ::ReentrantLock) = print(io, "ReentrantLock()")

lock(f, l::AbstractLock) = @lock l f()

STANDARD_OUTPUT.lock = ReentrantLock()
STANDARD_ERROR.lock = ReentrantLock()

function trylock(f, l::AbstractLock)
    trylock(l) || return false
    try
        return f()
    finally
        unlock(l)
    end
end

"""
    Lockable(value, lock=ReentrantLock())

A value together with the lock that guards it; `x[]` gives the value while the lock is held.
"""
struct Lockable{T,L<:AbstractLock}
    value::T
    lock::L
end
Lockable(value) = Lockable(value, ReentrantLock())

getindex(l::Lockable) = (assert_havelock(l.lock); l.value)
lock(f, l::Lockable) = @lock l.lock f(l.value)
lock(l::Lockable) = lock(l.lock)
trylock(l::Lockable) = trylock(l.lock)
unlock(l::Lockable) = unlock(l.lock)
islocked(l::Lockable) = islocked(l.lock)

"""
    Semaphore(n)

Lets at most `n` tasks be between `acquire` and `release`.
"""
mutable struct Semaphore
    const sem_size::Int
    curr_cnt::Int
    const waiters::GenericCondition{SpinLock}
    function Semaphore(size::Integer)
        size > 0 || throw(ArgumentError("Semaphore size must be > 0"))
        return new(size, 0, GenericCondition{SpinLock}())
    end
end

"""
    acquire([f,] s::Semaphore)

Wait for a permit. With `f`, call it and then give the permit back.
"""
function acquire(s::Semaphore)
    @lock s.waiters begin
        while s.curr_cnt >= s.sem_size
            wait(s.waiters)
        end
        s.curr_cnt += 1
    end
    return nothing
end

function acquire(f, s::Semaphore)
    acquire(s)
    try
        return f()
    finally
        release(s)
    end
end

"Give a permit back to a `Semaphore`."
function release(s::Semaphore)
    @lock s.waiters begin
        s.curr_cnt > 0 || error("release count must match acquire count")
        s.curr_cnt -= 1
        wake_first!(s.waiters.waitq, nothing)
    end
    return nothing
end

"""
    Event(autoreset=false)

A flag that tasks `wait` for and `notify` sets. With `autoreset`, each notification lets one through.
"""
mutable struct Event
    const waiters::GenericCondition{SpinLock}
    const autoreset::Bool
    set::Bool
    Event(autoreset::Bool=false) = new(GenericCondition{SpinLock}(), autoreset, false)
end

function wait(e::Event)
    @lock e.waiters e.set ? (e.set = !e.autoreset) : wait(e.waiters)
    return nothing
end

function notify(e::Event)
    @lock_nofail e.waiters if e.autoreset
        e.set = !wake_first!(e.waiters.waitq, nothing)
    else
        e.set = true
        wake_all!(e.waiters.waitq, nothing)
    end
    return nothing
end

"Put an `Event` back to its unset state, or a stream back to its mark."
reset(e::Event) = (@lock_nofail e.waiters e.set = false; nothing)

"""
    OncePerProcess{T}(init)

A function that calls `init()` the first time, and returns that value ever after.
"""
mutable struct OncePerProcess{T,F} <: Function
    const initializer::F
    const lock::ReentrantLock
    @atomic state::UInt8
    value::Union{T,Nothing}
    mark::Ptr{Cvoid} # An image saves it as null, which tells that `state` is another process's.
    OncePerProcess{T,F}(init::F) where {T,F} = new{T,F}(init, ReentrantLock(), TASK_RUNNABLE, nothing, C_NULL)
end

function (once::OncePerProcess{T})() where {T}
    getfield(once, :state, :acquire) === TASK_DONE && once.mark != C_NULL || initialize_once!(once)
    return once.value::T
end

@noinline function initialize_once!(once::OncePerProcess)
    @lock once.lock begin
        if once.mark == C_NULL
            setfield!(once, :state, TASK_RUNNABLE, :release)
            once.mark = pointer_from_objref(once)
        end
        once.state === TASK_DONE && return
        once.state === TASK_FAILED && error("OncePerProcess initializer failed previously")
        setfield!(once, :state, TASK_FAILED, :monotonic)
        once.value = once.initializer()
        setfield!(once, :state, TASK_DONE, :release)
    end
end

"""
    OncePerThread{T}(init)

A function that returns one value of `init()` for each thread.
"""
struct OncePerThread{T,F} <: Function
    initializer::F
    lock::ReentrantLock
    values::Vector{Union{Some{T},Nothing}}
    OncePerThread{T,F}(init::F) where {T,F} = new{T,F}(init, ReentrantLock(), Union{Some{T},Nothing}[])
end

(once::OncePerThread)() = once[Threads.threadid()]

function getindex(once::OncePerThread{T}, thread::Integer) where {T}
    1 <= thread <= Threads.maxthreadid() || throw(ArgumentError("thread id outside of allocated range"))
    @lock once.lock begin
        while length(once.values) < thread
            push!(once.values, nothing)
        end
        once.values[thread] === nothing && (once.values[thread] = Some{T}(once.initializer()))
        something(once.values[thread])
    end
end

"""
    OncePerTask{T}(init)

A function that returns one value of `init()` for each task.
"""
mutable struct OncePerTask{T,F} <: Function
    const initializer::F
end

(once::OncePerTask{T})() where {T} = get!(once.initializer, task_local_storage(), once)::T

for Once in (:OncePerProcess, :OncePerThread, :OncePerTask)
    @eval $Once{T}(init) where {T} = $Once{T,Core.Typeof(init)}(init)
    @eval $Once(init) = $Once{Core.return_type(Tuple{Core.Typeof(init)})}(init)
end
