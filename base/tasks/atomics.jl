# The `@atomic` macros and the functions that they expand to.

const SEQUENTIAL = QuoteNode(:sequentially_consistent)

# The call that applies operation `verb` to the field or element that `place` names.
function atomic_access(verb::Symbol, place, orders, operands...)
    if place isa Expr && place.head === :. && length(place.args) == 2
        f = verb === :get ? :getproperty : verb === :once ? :setpropertyonce! : Symbol(verb, :property!)
        return Expr(:call, GlobalRef(Base, f), esc(place.args[1]), esc(place.args[2]), operands..., orders...)
    elseif place isa Expr && place.head === :ref
        f = verb === :get ? :getindex_atomic : verb === :once ? :setindexonce_atomic! : Symbol(verb, :index_atomic!)
        return Expr(:call, GlobalRef(Base, f), esc(place.args[1]), orders..., operands..., map(esc, place.args[2:end])...)
    end
    error("@atomic expression missing field access or indexing")
end

atomic_modify(order, place, op, value) = atomic_access(:modify, place, (esc(order),), esc(op), esc(value))

function atomic_expression(order, ex)
    if ex isa Expr
        head = ex.head
        (head === :. || head === :ref) && return atomic_access(:get, ex, (esc(order),))
        head === :call && length(ex.args) == 3 && return atomic_modify(order, ex.args[2], ex.args[1], ex.args[3])
        if head === :(=)
            store = atomic_access(:set, ex.args[1], (esc(order),), :value)
            return :(let value = $(esc(ex.args[2])); $store; value end)
        end
        name = String(head)
        if length(ex.args) == 2 && endswith(name, '=')
            return :($(atomic_modify(order, ex.args[1], Symbol(chop(name)), ex.args[2]))[2])
        end
    end
    error("could not parse @atomic expression ", ex)
end

is_field_declaration(ex) = ex isa Symbol || (ex isa Expr && ex.head === :(::))

"""
    @atomic [order] a.b
    @atomic [order] a.b = x
    @atomic [order] a.b += x
    @atomic [order] a.b op x

Read, write or update a field or element atomically. In a struct, marks a field as atomic.
"""
macro atomic(ex)
    is_field_declaration(ex) && return esc(Expr(:atomic, ex))
    return atomic_expression(SEQUENTIAL, ex)
end
macro atomic(order, ex)
    return atomic_expression(order, ex)
end
macro atomic(place, op, value)
    return atomic_modify(SEQUENTIAL, place, op, value)
end
macro atomic(order, place, op, value)
    return atomic_modify(order, place, op, value)
end

function atomic_assignment(verb::Symbol, orders, ex)
    ex isa Expr && ex.head === :(=) || error("@atomic", verb, " expression missing assignment")
    return atomic_access(verb, ex.args[1], map(esc, orders), esc(ex.args[2]))
end

"""
    @atomicswap [order] a.b = x

Store `x` atomically and return the old value.
"""
macro atomicswap(order, ex)
    return atomic_assignment(:swap, (order,), ex)
end
macro atomicswap(ex)
    return atomic_assignment(:swap, (SEQUENTIAL,), ex)
end

"""
    @atomiconce [success_order [fail_order]] a.b = x

Store `x` only if the place is still undefined, and return whether it was.
"""
macro atomiconce(arguments...)
    return atomic_assignment(:once, both_orders(front(arguments)...), arguments[end])
end

both_orders(success=SEQUENTIAL, failure=success) = (success, failure)

"""
    @atomicreplace [success_order [fail_order]] a.b expected => desired

Compare and swap; returns `(; old, success)`.
"""
macro atomicreplace(arguments...)
    length(arguments) >= 2 || error("@atomicreplace needs a place and a pair")
    orders = map(esc, both_orders(front(front(arguments))...))
    place, change = arguments[end-1], arguments[end]
    if change isa Expr && change.head === :call && length(change.args) == 3 && change.args[1] === :(=>)
        return atomic_access(:replace, place, orders, esc(change.args[2]), esc(change.args[3]))
    end
    return :(let pair = $(esc(change))::Pair; $(atomic_access(:replace, place, orders, :(pair.first), :(pair.second))) end)
end

"""
    Threads.SpinLock()

A lock that waits by spinning. It is not reentrant, and is meant to be held briefly.
"""
mutable struct SpinLock <: AbstractLock
    @atomic owned::Bool
    SpinLock() = new(false)
end

# Finalizers wait while the task holds a lock, since they might want the same one.
@inline function count_lock!(change::Int)
    task = Core.current_task()
    setfield!(task, :locks_held, getfield(task, :locks_held) + change)
    return nothing
end

@inline function trylock(l::SpinLock)
    count_lock!(1)
    swapfield!(l, :owned, true, :acquire) || return true
    count_lock!(-1)
    return false
end

@inline function lock(l::SpinLock)
    count_lock!(1)
    swapfield!(l, :owned, true, :acquire) && spin_until_locked(l)
    return nothing
end

@noinline function spin_until_locked(l::SpinLock)
    attempts = 0
    while getfield(l, :owned, :monotonic) || swapfield!(l, :owned, true, :acquire)
        ccall(:thread_back_off, Cvoid, (Int,), attempts += 1)
    end
end

@inline function unlock(l::SpinLock)
    getfield(l, :owned, :monotonic) || throw_unbalanced_unlock()
    setfield!(l, :owned, false, :release)
    count_lock!(-1)
    return nothing
end

islocked(l::SpinLock) = getfield(l, :owned, :monotonic)

@noinline throw_unbalanced_unlock() = error("unlock count must match lock count")

"""
    @lock l expr

Evaluate `expr` while holding the lock `l`.
"""
macro lock(l, expr)
    return quote
        local held = $(esc(l))
        lock(held)
        try
            $(esc(expr))
        finally
            unlock(held)
        end
    end
end

# For bodies that cannot throw.
macro lock_nofail(l, expr)
    return quote
        local held = $(esc(l))
        lock(held)
        local value = $(esc(expr))
        unlock(held)
        value
    end
end

"""
    AtomicMemory{T}(undef, n)

A fixed-size vector whose elements are accessed with `@atomic`.
"""
struct AtomicMemory{T} <: DenseVector{T}
    data::Memory{T}
    guard::SpinLock
    AtomicMemory{T}(::UndefInitializer, n::Integer) where {T} = new{T}(Memory{T}(undef, n), SpinLock())
end

"A reference to one element of an `AtomicMemory`."
struct AtomicMemoryRef{T} <: Ref{T}
    mem::AtomicMemory{T}
    index::Int
end

memoryref(m::AtomicMemory) = AtomicMemoryRef(m, 1)
memoryref(m::AtomicMemory, i::Integer) = (checkbounds(m, i); AtomicMemoryRef(m, Int(i)))
size(m::AtomicMemory) = size(m.data)
IndexStyle(::Type{<:AtomicMemory}) = IndexLinear()
isassigned(m::AtomicMemory, i::Int) = isassigned(m.data, i)
getindex(m::AtomicMemory, i::Int) = getindex_atomic(m, :monotonic, i)
setindex!(m::AtomicMemory, x, i::Int) = (setindex_atomic!(m, :monotonic, x, i); m)

getindex_atomic(m::AtomicMemory, ::Symbol, i::Integer) = @lock m.guard m.data[i]
setindex_atomic!(m::AtomicMemory, ::Symbol, x, i::Integer) = @lock m.guard m.data[i] = x

function swapindex_atomic!(m::AtomicMemory, ::Symbol, x, i::Integer)
    @lock m.guard begin
        old = m.data[i]
        m.data[i] = x
        old
    end
end

function replaceindex_atomic!(m::AtomicMemory, ::Symbol, ::Symbol, expected, desired, i::Integer)
    @lock m.guard begin
        old = m.data[i]
        success = old === expected
        success && (m.data[i] = desired)
        (; old, success)
    end
end

function modifyindex_atomic!(m::AtomicMemory{T}, order::Symbol, op, x, i::Integer) where {T}
    old = getindex_atomic(m, order, i)
    while true
        new = op(old, x)::T
        seen, success = replaceindex_atomic!(m, order, order, old, new, i)
        success && return Pair{T,T}(old, new)
        old = seen
    end
end

function setindexonce_atomic!(m::AtomicMemory, ::Symbol, ::Symbol, x, i::Integer)
    @lock m.guard !isassigned(m.data, i) && (m.data[i] = x; true)
end

"""
    unsafe_replace!(p::Ptr{T}, expected, desired, [orders...]) -> (; old, success)

Atomically store `desired` at `p` if it holds `expected`.
"""
function unsafe_replace!(p::Ptr{T}, expected, desired, success_order::Symbol=:not_atomic,
                         fail_order::Symbol=success_order) where {T}
    expected isa T || return (old=unsafe_load(p), success=false)
    seen = RefValue{T}(expected)
    success = ccall(:thread_compare_exchange, Bool, (Ptr{T}, Ref{T}, Ref{T}, Csize_t),
                    p, seen, convert(T, desired), sizeof(T))
    return (old=seen[], success)
end

"""
    unsafe_modify!(p::Ptr{T}, op, x, [order]) -> old => new

Atomically replace the value at `p` by `op(old, x)`.
"""
function unsafe_modify!(p::Ptr{T}, op, x, order::Symbol=:not_atomic) where {T}
    old = unsafe_load(p)
    while true
        new = op(old, x)::T
        seen, success = unsafe_replace!(p, old, new, order)
        success && return old => new
        old = seen
    end
end

"""
    unsafe_swap!(p::Ptr{T}, x, [order])

Atomically store `x` at `p` and return the old value.
"""
unsafe_swap!(p::Ptr{T}, x, order::Symbol=:not_atomic) where {T} =
    unsafe_modify!(p, (_, new) -> new, convert(T, x), order).first
