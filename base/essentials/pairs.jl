# `Pair`, and `Pairs`: the dictionary view through which keyword arguments and `pairs` are seen.

"`a => b` makes the `Pair` of `a` and `b`."
const (=>) = Pair

iterate(p::Pair) = (getfield(p, 1), 2)
iterate(p::Pair, i::Int) = i === 1 ? (getfield(p, 1), 2) : i === 2 ? (getfield(p, 2), 3) : nothing
eltype(::Type{Pair{A,B}}) where {A,B} = Union{A,B}
length(::Pair) = 2
firstindex(::Pair) = 1
lastindex(::Pair) = 2
first(p::Pair) = getfield(p, 1)
last(p::Pair) = getfield(p, 2)
getindex(p::Pair, i::Real) = getfield(p, convert(Int, i))
reverse(p::Pair{A,B}) where {A,B} = Pair{B,A}(p.second, p.first)

==(p::Pair, q::Pair) = (p.first == q.first) & (p.second == q.second)
isequal(p::Pair, q::Pair) = isequal(p.first, q.first) && isequal(p.second, q.second)
isless(p::Pair, q::Pair) = isequal(p.first, q.first) ? isless(p.second, q.second) : isless(p.first, q.first)
hash(p::Pair, h::UInt) = hash(p.second, hash(p.first, h))

convert(::Type{Pair{A,B}}, p::Pair{A,B}) where {A,B} = p
convert(::Type{Pair{A,B}}, p::Pair) where {A,B} = Pair{A,B}(convert(A, p.first), convert(B, p.second))
promote_rule(::Type{Pair{A,B}}, ::Type{Pair{C,D}}) where {A,B,C,D} = Pair{promote_type(A, C),promote_type(B, D)}

# A view of a named tuple stores `nothing` for its keys, which its type already has.
Pairs(data::A, itr::I) where {A,I} = Pairs{eltype(I),eltype(A),I,A}(data, itr)
Pairs{K,V}(data::A, itr::I) where {K,V,A,I} = Pairs{K,V,I,A}(data, itr)

pairs(t::T) where {T<:NamedTuple} = Core._new(Pairs{Symbol,eltype(T),Nothing,T}, t, nothing)
pairs(t::NamedTuple{(),Tuple{}}) = Core._new(Pairs{Symbol,Union{},Nothing,NamedTuple{(),Tuple{}}}, t, nothing)
pairs(t::Union{Tuple,SimpleVector}) = Pairs(t, keys(t))

keys(p::Pairs) = getfield(p, :itr) === nothing ? keys(getfield(p, :data)) : getfield(p, :itr)
values(p::Pairs) = getfield(p, :data)
length(p::Pairs) = length(keys(p))
isempty(p::Pairs) = isempty(keys(p))
axes(p::Pairs) = axes(keys(p))
size(p::Pairs) = size(keys(p))
IteratorSize(::Type{<:Pairs{<:Any,<:Any,I}}) where {I} = I === Nothing ? HasLength() : IteratorSize(I)

@propagate_inbounds function iterate(p::Pairs{K,V}, state...) where {K,V}
    next = iterate(keys(p), state...)
    next === nothing && return nothing
    key = getfield(next, 1)
    return (Pair{K,V}(key, values(p)[key]), getfield(next, 2))
end

haskey(p::Pairs, key) = key in keys(p)
haskey(p::Pairs{Symbol,<:Any,Nothing}, key::Symbol) = haskey(values(p), key)
getindex(p::Pairs, key) = values(p)[key]
setindex!(p::Pairs, value, key) = (values(p)[key] = value; p)
get(p::Pairs, key, default) = haskey(p, key) ? values(p)[key] : default
get(f::Callable, p::Pairs, key) = haskey(p, key) ? values(p)[key] : f()

merge(t::NamedTuple, p::Pairs{<:Any,<:Any,Nothing,<:NamedTuple}) = merge(t, getfield(p, :data))
