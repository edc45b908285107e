# Iterating and indexing the containers that Core makes, and the protocol behind `a, b... = x`.

"The number of elements in a collection."
length(t::Tuple) = nfields(t)
length(v::SimpleVector) = Core._svec_len(v)

"The meaning of `collection[keys...]`."
getindex(t::Tuple, i::Int) = getfield(t, i)
getindex(v::SimpleVector, i::Int) = Core._svec_ref(v, i)

iterate(t::Tuple) = nfields(t) === 0 ? nothing : (getfield(t, 1), 2)
iterate(t::Tuple, i::Int) = ult_int(sub_int(i, 1), nfields(t)) ? (getfield(t, i), add_int(i, 1)) : nothing
iterate(v::SimpleVector) = iterate(v, 1)
iterate(v::SimpleVector, i::Int) = slt_int(Core._svec_len(v), i) ? nothing : (Core._svec_ref(v, i), add_int(i, 1))

getindex(v::SimpleVector, i::Integer) = Core._svec_ref(v, Int(i))
getindex(v::SimpleVector, indices::AbstractVector) = Core.svec(Any[v[i] for i in indices]...)
firstindex(::SimpleVector) = 1
lastindex(v::SimpleVector) = Core._svec_len(v)
isempty(v::SimpleVector) = Core._svec_len(v) === 0
keys(v::SimpleVector) = OneTo(length(v))
isassigned(v::SimpleVector, i::Int) = 1 <= i <= length(v)
eltype(::Type{SimpleVector}) = Any
map(f, v::SimpleVector) = Any[f(x) for x in v]
==(a::SimpleVector, b::SimpleVector) = (a...,) == (b...,)
hash(v::SimpleVector, h::UInt) = hash((v...,), h)

const IndexedByField = Union{Tuple,NamedTuple,Pair}

indexed_iterate(t::IndexedByField, i::Int) = (getfield(t, i), add_int(i, 1))
indexed_iterate(t::IndexedByField, i::Int, state) = (getfield(t, i), add_int(i, 1))
indexed_iterate(a::Array, i::Int) = (a[i], add_int(i, 1))
indexed_iterate(a::Array, i::Int, state) = (a[i], add_int(i, 1))

function indexed_iterate(itr, i::Int)
    next = iterate(itr)
    next === nothing && throw(BoundsError(itr, i))
    return next
end

function indexed_iterate(itr, i::Int, state)
    next = iterate(itr, state)
    next === nothing && throw(BoundsError(itr, i))
    return next
end

"What remains of a collection from the iteration `state` on: the value of `b` in `a, b... = x`."
rest(t::Tuple) = t
rest(t::Tuple, i::Int) = drop_first(t, sub_int(i, 1))
rest(v::SimpleVector, i::Int) = v[i:length(v)]
rest(a::Array) = a[1:length(a)]
rest(a::Array, i::Int) = a[i:length(a)]
rest(itr) = itr
rest(itr, state) = Iterators.rest(itr, state)

"Split what remains of a collection into all but its last `n` elements, and those: for `a, b..., c = x`."
function split_rest(itr, n::Int, state...)
    remainder = rest(itr, state...)
    items = remainder isa AbstractVector ? remainder : collect(remainder)
    check_split(length(items), n)
    split = lastindex(items) - n
    return (items[firstindex(items):split], items[split+1:lastindex(items)])
end

@inline function split_rest(t::Tuple, n::Int, i::Int=1)
    middle = max(nfields(t) - i + 1 - n, 0)
    return (ntuple(k -> getfield(t, i + k - 1), middle), drop_first(t, max(nfields(t) - n, 0)))
end

function check_split(available::Int, needed::Int)
    available < needed && throw(ArgumentError("The iterator only contains $available elements, but at least $needed were requested."))
    return nothing
end

after_first(first, rest...) = rest

"A tuple without its first element."
tail(t::Tuple) = after_first(t...)
tail(::Tuple{}) = throw(ArgumentError("Cannot call tail on an empty tuple."))

"A tuple without its last element."
front(t::Tuple) = without_last(t...)
front(::Tuple{}) = throw(ArgumentError("Cannot call front on an empty tuple."))

@inline function drop_first(t::Tuple, n::Int)
    n === 0 && return t
    sle_int(nfields(t), n) && return ()
    n === 1 && return tail(t)
    n === 2 && return tail(tail(t))
    return ntuple(i -> getfield(t, i + n), nfields(t) - n)
end

"The type of the elements that iterating over `x`, or over a value of type `T`, gives."
eltype(::Type) = Any
eltype(::Type{Union{}}) = throw(ArgumentError("Union{} does not have elements"))
eltype(x) = eltype(typeof(x))

IteratorSize(::Type) = HasLength()
IteratorSize(::Type{Any}) = SizeUnknown()
IteratorSize(x) = IteratorSize(typeof(x))
IteratorEltype(::Type) = HasEltype()
IteratorEltype(::Type{Any}) = EltypeUnknown()
IteratorEltype(x) = IteratorEltype(typeof(x))
