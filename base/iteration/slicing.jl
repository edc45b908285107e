# Iterators over a part of another: its head, its tail, or its consecutive chunks.

"""
    Iterators.take(itr, n)

Yield at most the first `n` elements.
"""
function Iterators.take(itr, n::Integer)
    n < 0 && throw_iterator_argument("Take length must be non-negative")
    return Iterators.Take(itr, Int(n))
end
Iterators.take(t::Iterators.Take, n::Integer) = Iterators.take(t.xs, min(n, t.n))

@inline function iterate(t::Iterators.Take)
    t.n <= 0 && return nothing
    next = iterate(t.xs)
    next === nothing && return nothing
    return (getfield(next, 1), (t.n - 1, getfield(next, 2)))
end
@inline function iterate(t::Iterators.Take, state)
    left = getfield(state, 1)
    left <= 0 && return nothing
    next = iterate(t.xs, getfield(state, 2))
    next === nothing && return nothing
    return (getfield(next, 1), (left - 1, getfield(next, 2)))
end

isdone(t::Iterators.Take) = t.n <= 0 ? true : isdone(t.xs)
isdone(t::Iterators.Take, state) = state[1] <= 0 ? true : isdone(t.xs, state[2])
length(t::Iterators.Take) = IteratorSize(t.xs) isa IsInfinite ? t.n : Int(min(t.n, length(t.xs)))
IteratorSize(::Type{Iterators.Take{I}}) where {I} =
    IteratorSize(I) isa SizeUnknown ? SizeUnknown() : HasLength()
IteratorEltype(::Type{Iterators.Take{I}}) where {I} = IteratorEltype(I)
eltype(::Type{Iterators.Take{I}}) where {I} = eltype(I)

"""
    Iterators.drop(itr, n)

Yield all but the first `n` elements.
"""
function Iterators.drop(itr, n::Integer)
    n < 0 && throw_iterator_argument("Drop length must be non-negative")
    return Iterators.Drop(itr, Int(n))
end

# Dropping again and again must not nest the type ever deeper.
Iterators.drop(d::Iterators.Drop, n::Integer) = Iterators.Drop(d.xs, d.n + Iterators.drop(d.xs, n).n)
Iterators.drop(t::Iterators.Take, n::Integer) = Iterators.take(Iterators.drop(t.xs, n), max(t.n - n, 0))

function iterate(d::Iterators.Drop)
    next = iterate(d.xs)
    for _ in 1:d.n
        next === nothing && return nothing
        next = iterate(d.xs, getfield(next, 2))
    end
    return next
end
@inline iterate(d::Iterators.Drop, state) = iterate(d.xs, state)

isdone(d::Iterators.Drop, state) = isdone(d.xs, state)
length(d::Iterators.Drop) = max(length(d.xs), d.n) - d.n
IteratorSize(::Type{Iterators.Drop{I}}) where {I} = flat_size(IteratorSize(I))
IteratorEltype(::Type{Iterators.Drop{I}}) where {I} = IteratorEltype(I)
eltype(::Type{Iterators.Drop{I}}) where {I} = eltype(I)

"""
    Iterators.takewhile(pred, itr)

Yield elements up to the first for which `pred` is false.
"""
Iterators.takewhile(pred, itr) = Iterators.TakeWhile(pred, itr)

@inline function iterate(t::Iterators.TakeWhile, state...)
    next = iterate(t.xs, state...)
    next === nothing && return nothing
    return t.pred(getfield(next, 1)) ? next : nothing
end

IteratorSize(::Type{<:Iterators.TakeWhile}) = SizeUnknown()
IteratorEltype(::Type{Iterators.TakeWhile{I,P}}) where {I,P} = IteratorEltype(I)
eltype(::Type{Iterators.TakeWhile{I,P}}) where {I,P} = eltype(I)

"""
    Iterators.dropwhile(pred, itr)

Yield elements from the first for which `pred` is false.
"""
Iterators.dropwhile(pred, itr) = Iterators.DropWhile(pred, itr)

function iterate(d::Iterators.DropWhile)
    next = iterate(d.xs)
    while next !== nothing && d.pred(getfield(next, 1))
        next = iterate(d.xs, getfield(next, 2))
    end
    return next
end
@inline iterate(d::Iterators.DropWhile, state) = iterate(d.xs, state)

IteratorSize(::Type{<:Iterators.DropWhile}) = SizeUnknown()
IteratorEltype(::Type{Iterators.DropWhile{I,P}}) where {I,P} = IteratorEltype(I)
eltype(::Type{Iterators.DropWhile{I,P}}) where {I,P} = eltype(I)

"""
    Iterators.rest(itr, state)

Yield the elements that follow an iteration state.
"""
Iterators.rest(itr, state) = Iterators.Rest(itr, state)
Iterators.rest(r::Iterators.Rest, state) = Iterators.Rest(r.itr, state)
Iterators.rest(itr) = itr

@inline iterate(r::Iterators.Rest) = iterate(r.itr, r.st)
@inline iterate(r::Iterators.Rest, state) = iterate(r.itr, state)

isdone(r::Iterators.Rest) = isdone(r.itr, r.st)
isdone(r::Iterators.Rest, state) = isdone(r.itr, state)
IteratorSize(::Type{Iterators.Rest{I,S}}) where {I,S} =
    IteratorSize(I) isa IsInfinite ? IsInfinite() : SizeUnknown()
IteratorEltype(::Type{Iterators.Rest{I,S}}) where {I,S} = IteratorEltype(I)
eltype(::Type{Iterators.Rest{I,S}}) where {I,S} = eltype(I)

"""
    Iterators.peel(itr)

The first element and an iterator over the others, or `nothing` if there is none.
"""
function Iterators.peel(itr)
    next = iterate(itr)
    next === nothing && return nothing
    return (next[1], Iterators.rest(itr, next[2]))
end

"""
    only(collection)

The single element of a collection; throws an `ArgumentError` if it has none or several.
"""
function only(itr)
    next = iterate(itr)
    next === nothing && throw_iterator_argument("Collection is empty, must contain exactly 1 element")
    iterate(itr, next[2]) === nothing ||
        throw_iterator_argument("Collection has multiple elements, must contain exactly 1 element")
    return next[1]
end
only(x::Union{Tuple,NamedTuple}) = nfields(x) == 1 ? getfield(x, 1) : throw_not_single(x)

@noinline function throw_not_single(@nospecialize x)
    kind = x isa Tuple ? "Tuple" : "NamedTuple"
    throw(ArgumentError(string(kind, " contains ", nfields(x), " elements, must contain exactly 1 element")))
end

"""
    Iterators.partition(collection, n)

Yield consecutive chunks of `n` elements; the last may be shorter.
"""
function Iterators.partition(collection, n::Integer)
    n < 1 && throw_iterator_argument(string("cannot create partitions of length ", n))
    return Iterators.PartitionIterator(collection, Int(n))
end

# Ranges are cut into ranges, arrays and strings into views, and anything else is copied.
@inline function iterate(p::Iterators.PartitionIterator{<:AbstractArray}, start=firstindex(p.c))
    final = lastindex(p.c)
    start > final && return nothing
    stop = start + min(p.n - 1, final - start)
    return (p.c isa AbstractRange ? p.c[start:stop] : view(p.c, start:stop), stop + 1)
end

function iterate(p::Iterators.PartitionIterator{<:AbstractString}, start=1)
    start > ncodeunits(p.c) && return nothing
    stop = start
    for _ in 2:p.n
        following = nextind(p.c, stop)
        following > ncodeunits(p.c) && break
        stop = following
    end
    return (SubString(p.c, start, stop), nextind(p.c, stop))
end

# The state is `nothing` once the source has ended, else a tuple of its state, if it has one yet.
function iterate(p::Iterators.PartitionIterator, state=())
    state === nothing && return nothing
    next = iterate(p.c, state...)
    next === nothing && return nothing
    chunk = Vector{eltype(p.c)}()
    while true
        push!(chunk, next[1])
        length(chunk) == p.n && return (chunk, (next[2],))
        next = iterate(p.c, next[2])
        next === nothing && return (chunk, nothing)
    end
end

length(p::Iterators.PartitionIterator) = cld(length(p.c), p.n)
IteratorSize(::Type{Iterators.PartitionIterator{T}}) where {T} = flat_size(IteratorSize(T))

function IteratorEltype(::Type{Iterators.PartitionIterator{T}}) where {T}
    (T <: Vector || T <: AbstractString) && return HasEltype()
    return T <: AbstractArray ? EltypeUnknown() : IteratorEltype(T)
end

function eltype(::Type{Iterators.PartitionIterator{T}}) where {T}
    T <: Vector && return SubArray{eltype(T),1,T,Tuple{UnitRange{Int}},true}
    T <: Union{OneTo,UnitRange} && return UnitRange{eltype(T)}
    T <: AbstractArray && return AbstractVector{eltype(T)}
    T <: SubString && return T
    return T <: AbstractString ? SubString{T} : Vector{eltype(T)}
end
