# Running on several threads. Threads of the interactive pool come first in the numbering.

"Running tasks on several threads, and what they share safely."
baremodule Threads

using ..Base
using ..Base: @atomic, Event, GenericCondition, POOL_DEFAULT, POOL_FOREIGN, POOL_INTERACTIVE,
    ReentrantLock, SpinLock, Channel
import ..Base: eltype, getindex, getproperty, setindex!, setproperty!

export @spawn, @threads, Atomic, Event, SpinLock, atomic_add!, atomic_and!, atomic_cas!, atomic_fence,
    atomic_max!, atomic_min!, atomic_nand!, atomic_or!, atomic_sub!, atomic_xchg!, atomic_xor!,
    nthreadpools, nthreads, threadid, threadpool
public Condition, ngcthreads, threadpoolsize

"A `Condition` that threads may share; `wait` and `notify` need its lock held."
const Condition = GenericCondition{ReentrantLock}

"""
    threadid([task])

The number of the thread that runs the current task, or that last ran `task`.
"""
threadid(task::Task=Core.current_task()) = Int(getfield(task, :tid))

pool_size(pool::Int16) = Int(ccall(:scheduler_pool_size, Int32, (Int32,), pool))

"""
    threadpoolsize(pool=:default)

The number of threads in the `:default` or `:interactive` pool.
"""
function threadpoolsize(pool::Symbol=:default)
    pool === :default && return pool_size(POOL_DEFAULT)
    pool === :interactive && return pool_size(POOL_INTERACTIVE)
    pool === :foreign ? error("Threadpool size of `:foreign` is indeterminant") : error("invalid threadpool specified")
end

"""
    nthreads(pool=:default)

The number of threads in a pool.
"""
nthreads(pool::Symbol=:default) = threadpoolsize(pool)

function threadpooltids(pool::Symbol)
    before = pool === :default ? pool_size(POOL_INTERACTIVE) : 0
    return collect(before+1:before+threadpoolsize(pool))
end

"The number of thread pools."
nthreadpools() = 2

"The number of threads that collect garbage."
ngcthreads() = Int(ccall(:gc_thread_count, Cint, ()))

"The highest thread number."
maxthreadid() = pool_size(POOL_DEFAULT) + pool_size(POOL_INTERACTIVE) + pool_size(POOL_FOREIGN)

"""
    threadpool(thread=threadid())
    threadpool(task)

The pool of a thread or task.
"""
function threadpool(thread::Integer=threadid())
    thread <= pool_size(POOL_INTERACTIVE) && return :interactive
    return thread <= pool_size(POOL_INTERACTIVE) + pool_size(POOL_DEFAULT) ? :default : :foreign
end
threadpool(task::Task) = (:interactive, :default, :foreign)[task.pool+1]

"""
    @spawn [pool] expr

Evaluate `expr` in a new task on any thread of a pool. `\$x` copies a value in.
"""
macro spawn(pool, ex)
    return Base.task_expression(__source__, ex, Base.spawn_in_pool, esc(pool))
end
macro spawn(ex)
    return Base.task_expression(__source__, ex, Base.spawn_in_pool, QuoteNode(:default))
end

# Runs `work(i)` in one task for each `i` in `1:count`, pinned to the threads in turn if `static`.
function run_workers(work, count::Int, static::Bool)
    tasks = Vector{Task}(undef, count)
    for i in 1:count
        task = tasks[i] = Task(() -> work(i))
        if static
            task.tid = pool_size(POOL_INTERACTIVE) + i
            task.pool = POOL_DEFAULT
            schedule(task)
        else
            Base.spawn_in_pool(task, :default)
        end
    end
    Base.foreach(Base.wait_until_done, tasks)
    any(istaskfailed, tasks) &&
        throw(CompositeException(Any[TaskFailedException(task) for task in tasks if istaskfailed(task)]))
    return nothing
end

# Calls `body(items, indices)` on one run of consecutive indices for each thread.
function run_in_blocks(body, items, static::Bool)
    total = Int(length(items))
    count = min(nthreads(), total)
    count == 0 && return nothing
    each, extra = divrem(total, count)
    loops_before = atomic_add!(RUNNING_LOOPS, 1)
    try
        static && loops_before > 0 && error("`@threads :static` cannot be used concurrently or nested")
        run_workers(count, static) do i
            start = firstindex(items) + (i - 1) * each + min(i - 1, extra)
            body(items, start:start+each-(i > extra))
        end
    finally
        atomic_sub!(RUNNING_LOOPS, 1)
    end
end

function run_greedily(body, items)
    queue = Channel{eltype(items)}(out -> Base.foreach(x -> put!(out, x), items), nthreads(); spawn=true)
    run_workers(_ -> body(queue), nthreads(), false)
end

"""
    @threads [:dynamic | :static | :greedy] for ... end

Run the iterations of a loop on the threads of the default pool, and wait for them.
"""
macro threads(arguments...)
    1 <= length(arguments) <= 2 || throw(ArgumentError("wrong number of arguments in @threads"))
    mode = length(arguments) == 1 ? :dynamic : arguments[1] isa QuoteNode ? arguments[1].value : nothing
    mode in (:dynamic, :static, :greedy) || throw(ArgumentError("unsupported schedule argument in @threads"))
    loop = arguments[end]
    loop isa Expr && loop.head === :for || throw(ArgumentError("@threads requires a `for` loop expression"))
    loop.args[1].head === :(=) || throw(ArgumentError("nested outer loops are not currently supported by @threads"))
    variable, items = map(esc, loop.args[1].args)
    body = esc(loop.args[2])
    mode === :greedy && return :(run_greedily(queue -> (for $variable in queue; $body; end), $items))
    block = :(function (items, indices)
        for i in indices
            local $variable = items[i]
            $body
        end
    end)
    return :(run_in_blocks($block, $items, $(mode === :static)))
end

# How `foreach` deals out values. Each of its tasks takes the next one when it is free, either way.
abstract type AbstractSchedule end
struct FairSchedule <: AbstractSchedule end
struct StaticSchedule <: AbstractSchedule end

"""
    Threads.foreach(f, channel; ntasks=nthreads())

Call `f` on each value of `channel`, from several tasks at once.
"""
function foreach(f, channel::Channel; schedule::AbstractSchedule=FairSchedule(), ntasks::Integer=nthreads())
    run_workers(_ -> Base.foreach(f, channel), Int(ntasks), false)
end

"""
    Atomic{T}(value=zero(T))

A number that threads may update at once, with `x[]` and the `atomic_*!` functions.
"""
mutable struct Atomic{T}
    @atomic value::T
    Atomic{T}(value=zero(T)) where {T} = new{T}(value)
end
Atomic() = Atomic{Int}()

const RUNNING_LOOPS = Atomic{Int}(0)

getproperty(x::Atomic, name::Symbol) = getfield(x, name, :monotonic)
setproperty!(x::Atomic{T}, name::Symbol, value) where {T} = setfield!(x, name, convert(T, value), :monotonic)
eltype(::Type{Atomic{T}}) where {T} = T
getindex(x::Atomic) = getfield(x, :value, :acquire)
setindex!(x::Atomic{T}, value) where {T} = (setfield!(x, :value, convert(T, value), :release); x)

"Store `new` in an `Atomic` if it holds `expected`; return the old value."
atomic_cas!(x::Atomic{T}, expected::T, new::T) where {T} =
    replacefield!(x, :value, expected, new, :acquire_release, :acquire).old

"Store a value in an `Atomic` and return the old one."
atomic_xchg!(x::Atomic{T}, new::T) where {T} = swapfield!(x, :value, new, :acquire_release)

update!(x::Atomic, op, operand) = modifyfield!(x, :value, op, operand, :acquire_release).first

"Add to an `Atomic` and return its old value."
atomic_add!(x::Atomic{T}, operand::T) where {T} = update!(x, +, operand)
"Subtract from an `Atomic` and return its old value."
atomic_sub!(x::Atomic{T}, operand::T) where {T} = update!(x, -, operand)
"Apply `&` to an `Atomic` and return its old value."
atomic_and!(x::Atomic{T}, operand::T) where {T} = update!(x, &, operand)
"Apply `|` to an `Atomic` and return its old value."
atomic_or!(x::Atomic{T}, operand::T) where {T} = update!(x, |, operand)
"Apply `xor` to an `Atomic` and return its old value."
atomic_xor!(x::Atomic{T}, operand::T) where {T} = update!(x, xor, operand)
"Apply `nand` to an `Atomic` and return its old value."
atomic_nand!(x::Atomic{T}, operand::T) where {T} = update!(x, nand, operand)
"Raise an `Atomic` to at least the operand and return its old value."
atomic_max!(x::Atomic{T}, operand::T) where {T} = update!(x, max, operand)
"Lower an `Atomic` to at most the operand and return its old value."
atomic_min!(x::Atomic{T}, operand::T) where {T} = update!(x, min, operand)

"Keep memory accesses from moving across this point."
atomic_fence() = Core.Intrinsics.atomic_fence(:sequentially_consistent)

end
