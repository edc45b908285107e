# Endless iterators, and running folds.

"""
    Iterators.countfrom(start=1, step=1)

Count upwards for ever.
"""
Iterators.countfrom(start::Number, step::Number) = Iterators.Count(promote(start, step)...)
Iterators.countfrom(start, step) = Iterators.Count(convert(typeof(start + step), start), step)
Iterators.countfrom(start=1) = Iterators.Count(start, oneunit(start))

@inline iterate(c::Iterators.Count, value=c.start) = (value, value + c.step)
eltype(::Type{<:Iterators.Count{T}}) where {T} = T
IteratorSize(::Type{<:Iterators.Count}) = IsInfinite()

"""
    Iterators.repeated(x, [n])

Yield `x` for ever, or `n` times.
"""
Iterators.repeated(x) = Iterators.Repeated(x)
Iterators.repeated(x, n::Integer) = Iterators.take(Iterators.Repeated(x), n)

@inline iterate(r::Iterators.Repeated, state=nothing) = (r.x, nothing)
eltype(::Type{Iterators.Repeated{O}}) where {O} = O
IteratorSize(::Type{<:Iterators.Repeated}) = IsInfinite()
last(r::Iterators.Repeated) = r.x

"""
    Iterators.cycle(itr, [n])

Run through `itr` for ever, or `n` times.
"""
Iterators.cycle(itr) = Iterators.Cycle(itr)
Iterators.cycle(itr, n::Integer) = Flatten(Iterators.repeated(itr, n))

@inline iterate(c::Iterators.Cycle) = iterate(c.xs)
@inline function iterate(c::Iterators.Cycle, state)
    next = iterate(c.xs, state)
    return next === nothing ? iterate(c.xs) : next
end

isdone(c::Iterators.Cycle) = isdone(c.xs)
eltype(::Type{Iterators.Cycle{I}}) where {I} = eltype(I)
IteratorEltype(::Type{Iterators.Cycle{I}}) where {I} = IteratorEltype(I)
IteratorSize(::Type{<:Iterators.Cycle}) = IsInfinite()

struct NoAccumulator end

"""
    Iterators.accumulate(op, itr; [init])

Lazily yield each intermediate value of a fold from the left.
"""
Iterators.accumulate(op, itr; init=NoAccumulator()) = Iterators.Accumulate(op, itr, init)

@inline function iterate(a::Iterators.Accumulate)
    next = iterate(a.itr)
    next === nothing && return nothing
    total = a.init isa NoAccumulator ? reduce_first(a.f, next[1]) : a.f(a.init, next[1])
    return (total, (total, next[2]))
end
@inline function iterate(a::Iterators.Accumulate, state)
    next = iterate(a.itr, state[2])
    next === nothing && return nothing
    total = a.f(state[1], next[1])
    return (total, (total, next[2]))
end

length(a::Iterators.Accumulate) = length(a.itr)
size(a::Iterators.Accumulate) = size(a.itr)
IteratorSize(::Type{<:Iterators.Accumulate{<:Any,I}}) where {I} = IteratorSize(I)
IteratorEltype(::Type{<:Iterators.Accumulate}) = EltypeUnknown()
