# Iterating backwards. A type joins in with a method `iterate(::Iterators.Reverse{T})`; wrappers
# pass the reversal on to what they wrap.

"""
    Iterators.reverse(itr)

Yield the elements from last to first, without copying them.
"""
Iterators.reverse(itr) = Iterators.Reverse(itr)
Iterators.reverse(r::Iterators.Reverse) = r.itr
Iterators.reverse(r::AbstractRange) = reverse(r)
Iterators.reverse(x::Union{Number,AbstractChar,Iterators.Repeated}) = x
Iterators.reverse(p::Pair) = reverse(p)
Iterators.reverse(g::Generator) = Generator(g.f, Iterators.reverse(g.iter))
Iterators.reverse(f::Filter) = Filter(f.flt, Iterators.reverse(f.itr))
Iterators.reverse(f::Flatten) = Flatten(Generator(Iterators.reverse, Iterators.reverse(f.it)))
Iterators.reverse(c::Iterators.Cycle) = Iterators.Cycle(Iterators.reverse(c.xs))
Iterators.reverse(p::Iterators.ProductIterator) =
    Iterators.ProductIterator(map(Iterators.reverse, p.iterators))

function Iterators.reverse(z::Zip)
    count = length(z)
    all(itr -> IteratorSize(itr) isa IsInfinite || length(itr) == count, z.is) ||
        throw_iterator_argument("Cannot reverse zipped iterators of unknown, infinite, or unequal lengths")
    return Zip(map(Iterators.reverse, z.is))
end

@inline function iterate(r::Iterators.Reverse{<:Union{AbstractArray,Tuple,NamedTuple}}, i=lastindex(r.itr))
    return i < firstindex(r.itr) ? nothing : (r.itr[i], i - 1)
end

@inline function iterate(r::Iterators.Reverse{<:AbstractString}, i=lastindex(r.itr))
    return i < 1 ? nothing : (r.itr[i], prevind(r.itr, i))
end

@inline function iterate(r::Iterators.Reverse{<:Enumerate}, state=(length(r.itr),))
    next = iterate(Iterators.reverse(r.itr.itr), tail(state)...)
    next === nothing && return nothing
    return ((state[1], next[1]), (state[1] - 1, next[2]))
end

@inline function iterate(r::Iterators.Reverse{<:Pairs}, state...)
    next = iterate(Iterators.reverse(keys(r.itr)), state...)
    next === nothing && return nothing
    return (next[1] => r.itr[next[1]], next[2])
end

length(r::Iterators.Reverse) = length(r.itr)
size(r::Iterators.Reverse) = size(r.itr)
first(r::Iterators.Reverse) = last(r.itr)
last(itr::Filter) = first(Iterators.reverse(itr))
last(p::Pairs) = (key = last(keys(p)); eltype(p)(key, p[key]))
last(r::Iterators.Reverse) = first(r.itr)
eltype(::Type{Iterators.Reverse{T}}) where {T} = eltype(T)
IteratorSize(::Type{Iterators.Reverse{T}}) where {T} = IteratorSize(T)
IteratorEltype(::Type{Iterators.Reverse{T}}) where {T} = IteratorEltype(T)
