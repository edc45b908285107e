# Iterators that walk side by side: `zip` and `enumerate`.

"""
    zip(iterators...)

Yield tuples of corresponding elements until the shortest iterator ends.
"""
zip(iterators...) = Zip(iterators)

# A stateful iterator must not advance in a step that another iterator ends. So a step first
# advances the stateless ones and only asks the others, leaving `missing` in their place.
@inline zip_probe(::Tuple{}, ::Tuple{}) = ()
@inline function zip_probe(iterators::Tuple, states::Tuple)
    done = isdone(iterators[1], states[1]...)
    done === true && return nothing
    next = done === missing ? iterate(iterators[1], states[1]...) : missing
    next === nothing && return nothing
    others = zip_probe(tail(iterators), tail(states))
    others === nothing && return nothing
    return (next, others...)
end

@inline zip_complete(::Tuple{}, ::Tuple{}, ::Tuple{}) = ((), ())
@inline function zip_complete(iterators::Tuple, states::Tuple, probed::Tuple)
    known = probed[1]
    next = known === missing ? iterate(iterators[1], states[1]...) : known
    next === nothing && return nothing
    others = zip_complete(tail(iterators), tail(states), tail(probed))
    others === nothing && return nothing
    return ((next[1], others[1]...), (next[2], others[2]...))
end

@inline function zip_step(iterators::Tuple, states::Tuple)
    probed = zip_probe(iterators, states)
    probed === nothing && return nothing
    return zip_complete(iterators, states, probed)
end

@inline iterate(z::Zip) = zip_step(z.is, map(_ -> (), z.is))
@inline iterate(z::Zip, states) = zip_step(z.is, map(tuple, states))

# The common case of two, without the recursion.
@inline function iterate(z::Zip{<:Tuple{Any,Any}}, states)
    a = getfield(getfield(z, :is), 1)
    b = getfield(getfield(z, :is), 2)
    state_a = getfield(states, 1)
    state_b = getfield(states, 2)
    isdone(a, state_a) === missing || return zip_step((a, b), ((state_a,), (state_b,)))
    x = iterate(a, state_a)
    x === nothing && return nothing
    y = iterate(b, state_b)
    y === nothing && return nothing
    return ((getfield(x, 1), getfield(y, 1)), (getfield(x, 2), getfield(y, 2)))
end

# Known as soon as one iterator has ended or all are known to go on.
any_done(::Tuple{}) = false
function any_done(answers::Tuple)
    answers[1] === true && return true
    others = any_done(tail(answers))
    return others === true ? true : answers[1] === missing ? missing : others
end
isdone(z::Zip) = any_done(map(isdone, z.is))
isdone(z::Zip, states) = any_done(map(isdone, z.is, states))

function zip_iteratorsize(a::IteratorSize, b::IteratorSize)
    (a isa SizeUnknown || b isa SizeUnknown) && return SizeUnknown()
    return a === b ? a : HasLength()
end

zipped_size(::Type{Tuple{}}) = IsInfinite()
zipped_size(::Type{Tuple{I}}) where {I} = IteratorSize(I)
zipped_size(::Type{T}) where {T<:Tuple} =
    zip_iteratorsize(IteratorSize(fieldtype(T, 1)), zipped_size(later_types(T)))

IteratorSize(::Type{Zip{Is}}) where {Is} = zipped_size(Is)
IteratorEltype(::Type{Zip{Is}}) where {Is} = all_have_eltype(Is)
eltype(::Type{Zip{Is}}) where {Is} = tuple_of_eltypes(Is)

shortest_length(::Tuple{}) = nothing
function shortest_length(iterators::Tuple)
    others = shortest_length(tail(iterators))
    IteratorSize(iterators[1]) isa IsInfinite && return others
    count = length(iterators[1])
    return others === nothing ? count : min(count, others)
end

function length(z::Zip)
    count = shortest_length(z.is)
    count === nothing && throw_iterator_argument("iterator is of undefined length")
    return count
end

# Vectors of unequal lengths zip to the shortest; any other shapes must agree.
zip_axes(a::Tuple{OneTo}, b::Tuple{OneTo}) = (OneTo(min(length(a[1]), length(b[1]))),)
zip_axes(a, b) = promote_shape(a, b)
axes(z::Zip) = foldl(zip_axes, map(axes, z.is))
size(z::Zip) = map(length, axes(z))

function last(z::Zip)
    count = length(z)
    return map(itr -> first(Iterators.drop(itr, count - 1)), z.is)
end

"""
    enumerate(itr)

Yield `(i, x)` for each element `x`, where `i` counts from 1.
"""
enumerate(itr) = Enumerate(itr)

@inline function iterate(e::Enumerate)
    next = iterate(e.itr)
    next === nothing && return nothing
    return ((1, getfield(next, 1)), (2, getfield(next, 2)))
end
@inline function iterate(e::Enumerate, state)
    count = getfield(state, 1)
    next = iterate(e.itr, getfield(state, 2))
    next === nothing && return nothing
    return ((count, getfield(next, 1)), (count + 1, getfield(next, 2)))
end

isdone(e::Enumerate) = isdone(e.itr)
isdone(e::Enumerate, state) = isdone(e.itr, state[2])
length(e::Enumerate) = length(e.itr)
size(e::Enumerate) = size(e.itr)
last(e::Enumerate) = (length(e.itr), last(e.itr))
eltype(::Type{Enumerate{I}}) where {I} = tuple_type_of(Int, eltype(I))
IteratorSize(::Type{Enumerate{I}}) where {I} = IteratorSize(I)
IteratorEltype(::Type{Enumerate{I}}) where {I} = IteratorEltype(I)
