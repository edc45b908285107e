# `CartesianIndex`, and the arrays of indices `CartesianIndices` and `LinearIndices`.

CartesianIndex(index::NTuple{N,Integer}) where {N} = CartesianIndex{N}(index)
CartesianIndex(index::Vararg{Integer,N}) where {N} = CartesianIndex{N}(index)
CartesianIndex(parts::Union{Integer,CartesianIndex}...) = CartesianIndex(flatten_indices(parts))
CartesianIndex(parts::Tuple{Vararg{Union{Integer,CartesianIndex}}}) = CartesianIndex(flatten_indices(parts))
CartesianIndex{N}(index::Integer...) where {N} = CartesianIndex{N}(fill_to_length(index, 1, Val(N)))

flatten_indices(::Tuple{}) = ()
@inline function flatten_indices(parts::Tuple)
    head = getfield(parts, 1)
    return head isa CartesianIndex ? (head.I..., flatten_indices(tail(parts))...) :
           (head, flatten_indices(tail(parts))...)
end

(::Type{Tuple})(index::CartesianIndex) = index.I
convert(::Type{T}, index::CartesianIndex{1}) where {T<:Number} = convert(T, index.I[1])
convert(::Type{T}, index::CartesianIndex) where {T<:Tuple} = convert(T, index.I)
length(::CartesianIndex{N}) where {N} = N
length(::Type{CartesianIndex{N}}) where {N} = N
eltype(::Type{<:CartesianIndex}) = Int
getindex(index::CartesianIndex, i::Integer) = index.I[i]
firstindex(::CartesianIndex) = 1
lastindex(::CartesianIndex{N}) where {N} = N
setindex(index::CartesianIndex, value, i) = CartesianIndex(setindex(index.I, value, i))
function iterate(::CartesianIndex)
    error("iteration is deliberately unsupported for CartesianIndex. Use `I` rather than `I...`, or use `Tuple(I)...`")
end

zero(::Union{CartesianIndex{N},Type{CartesianIndex{N}}}) where {N} = CartesianIndex(ntuple(Returns(0), Val(N)))
function oneunit(::Union{CartesianIndex{N},Type{CartesianIndex{N}}}) where {N}
    return CartesianIndex(ntuple(Returns(1), Val(N)))
end
one(index::Union{CartesianIndex,Type{<:CartesianIndex}}) = oneunit(index)
(+)(index::CartesianIndex) = index
(-)(index::CartesianIndex) = CartesianIndex(map(-, index.I))
(+)(a::CartesianIndex{N}, b::CartesianIndex{N}) where {N} = CartesianIndex{N}(map(+, a.I, b.I))
(-)(a::CartesianIndex{N}, b::CartesianIndex{N}) where {N} = CartesianIndex{N}(map(-, a.I, b.I))
(*)(n::Integer, index::CartesianIndex) = CartesianIndex(map(i -> n * i, index.I))
(*)(index::CartesianIndex, n::Integer) = n * index
min(a::CartesianIndex{N}, b::CartesianIndex{N}) where {N} = CartesianIndex{N}(map(min, a.I, b.I))
max(a::CartesianIndex{N}, b::CartesianIndex{N}) where {N} = CartesianIndex{N}(map(max, a.I, b.I))
(==)(a::CartesianIndex{N}, b::CartesianIndex{N}) where {N} = a === b
isless(a::CartesianIndex{N}, b::CartesianIndex{N}) where {N} = isless(reverse(a.I), reverse(b.I))
hash(index::CartesianIndex, h::UInt) = hash(index.I, h + 0x3c6ef372fe94f82b)

function nextind(A::AbstractArray{<:Any,N}, index::CartesianIndex{N}) where {N}
    return CartesianIndex(advanced(index.I, axes(A), 1))
end
function prevind(A::AbstractArray{<:Any,N}, index::CartesianIndex{N}) where {N}
    return CartesianIndex(advanced(index.I, axes(A), -1))
end

# The position one step away in column-major order. The last dimension may leave its axis.
advanced(::Tuple{}, ::Tuple{}, by::Int) = ()
advanced(I::Tuple{Int}, shape::Tuple, by::Int) = (I[1] + by,)
function advanced(I::Tuple, shape::Tuple, by::Int)
    I[1] + by in shape[1] && return (I[1] + by, tail(I)...)
    return (by > 0 ? first(shape[1]) : last(shape[1]), advanced(tail(I), tail(shape), by)...)
end

# CartesianIndices

as_index_range(n::Integer) = OneTo{Int}(n)
as_index_range(r::OrdinalRange{Int,Int}) = r
function as_index_range(r::OrdinalRange{<:Integer})
    return r isa AbstractUnitRange ? AbstractUnitRange{Int}(r) : StepRange{Int,Int}(r)
end

function CartesianIndices(ranges::R) where {N,R<:NTuple{N,OrdinalRange{Int,Int}}}
    return Core._new(CartesianIndices{N,R}, ranges)
end
function CartesianIndices(ranges::Tuple{Vararg{Union{Integer,OrdinalRange{<:Integer}}}})
    return CartesianIndices(map(as_index_range, ranges))
end
CartesianIndices(corner::CartesianIndex) = CartesianIndices(corner.I)
CartesianIndices(A::AbstractArray) = CartesianIndices(axes(A))
function convert(::Type{CartesianIndices{N,R}}, box::CartesianIndices{N}) where {N,R}
    return CartesianIndices{N,R}(convert(R, box.indices))
end

(::Colon)(a::CartesianIndex{N}, b::CartesianIndex{N}) where {N} = CartesianIndices(map(:, a.I, b.I))
function (::Colon)(a::CartesianIndex{N}, by::CartesianIndex{N}, b::CartesianIndex{N}) where {N}
    return CartesianIndices(map(:, a.I, by.I, b.I))
end

copy(indices::Union{CartesianIndices,LinearIndices}) = indices
size(box::CartesianIndices) = map(length, box.indices)
axes(box::CartesianIndices) = map(axes1, box.indices)
first(box::CartesianIndices) = CartesianIndex(map(first, box.indices))
last(box::CartesianIndices) = CartesianIndex(map(last, box.indices))
step(box::CartesianIndices) = CartesianIndex(map(step, box.indices))
isempty(box::CartesianIndices) = any(isempty, box.indices)
function in(index::CartesianIndex, box::CartesianIndices)
    return length(index) == ndims(box) && all(map(in, index.I, box.indices))
end
function intersect(a::CartesianIndices{N}, b::CartesianIndices{N}) where {N}
    return CartesianIndices(map(intersect, a.indices, b.indices))
end

@inline unchecked_element(r, i) = @inbounds r[i]

@inline function getindex(box::CartesianIndices{N}, I::Vararg{Int,N}) where {N}
    @boundscheck checkbounds(box, I...)
    return CartesianIndex{N}(map(unchecked_element, box.indices, I))
end
@inline function getindex(box::CartesianIndices{N}, r::Union{OrdinalRange{<:Integer},Colon},
                          rest::Union{OrdinalRange{<:Integer},Colon}...) where {N}
    nfields(rest) + 1 == N || return get_indices(box, to_indices(box, (r, rest...)))
    @boundscheck checkbounds(box, r, rest...)
    return CartesianIndices(map(getindex, box.indices, (r, rest...)))
end
getindex(box::CartesianIndices{N}, part::CartesianIndices{N}) where {N} = N == 0 ? box : box[part.indices...]

@inline function iterate(box::CartesianIndices)
    isempty(box) && return nothing
    start = first(box)
    return (start, start)
end
@inline function iterate(box::CartesianIndices{N}, previous) where {N}
    more, position = next_position(previous.I, box.indices)
    more || return nothing
    index = Core._new(CartesianIndex{N}, position)
    return (index, index)
end

next_position(::Tuple{}, ::Tuple{}) = (false, ())
@inline function next_position(I::Tuple{Int}, ranges::Tuple)
    i, r = getfield(I, 1), getfield(ranges, 1)
    return (i != last(r), (i + step(r),))
end
@inline function next_position(I::Tuple, ranges::Tuple)
    i, r = getfield(I, 1), getfield(ranges, 1)
    i != last(r) && return (true, (i + step(r), tail(I)...))
    more, outer = next_position(tail(I), tail(ranges))
    return (more, (first(r), outer...))
end

# LinearIndices

LinearIndices(ranges::R) where {N,R<:NTuple{N,AbstractUnitRange{Int}}} = Core._new(LinearIndices{N,R}, ranges)
function LinearIndices(ranges::Tuple{Vararg{Union{Integer,AbstractUnitRange{<:Integer}}}})
    return LinearIndices(map(as_index_range, ranges))
end
LinearIndices(A::Union{AbstractArray,SimpleVector}) = LinearIndices(axes(A))

IndexStyle(::Type{<:LinearIndices}) = IndexLinear()
size(indices::LinearIndices) = map(length, indices.indices)
axes(indices::LinearIndices) = map(axes1, indices.indices)
first(indices::LinearIndices) = firstindex(indices)
last(indices::LinearIndices) = lastindex(indices)
iterate(indices::LinearIndices, state...) = iterate(first(indices):last(indices), state...)
in(i::Integer, indices::LinearIndices) = first(indices) <= i <= last(indices)

@inline function getindex(indices::LinearIndices, i::Int)
    @boundscheck checkbounds(indices, i)
    return i
end
@inline function getindex(indices::LinearIndices, r::AbstractRange{<:Integer})
    @boundscheck checkbounds(indices, r)
    return IdentityUnitRange(first(indices):last(indices))[r]
end

# Between positions and linear indices. Linear indices start at one, except that a vector's are its
# axis.

@inline linear_index(shape::Tuple{Any}, I::Tuple) = I === () ? Int(first(shape[1])) : getfield(I, 1)
@inline linear_index(shape::Tuple, I::Tuple) = axes_offset(shape, I) + 1

@inline function axes_offset(shape::Tuple, I::Tuple)
    (shape === () || I === ()) && return 0
    axis = getfield(shape, 1)
    return getfield(I, 1) - Int(first(axis)) + Int(length(axis)) * axes_offset(tail(shape), tail(I))
end

position_of(shape::Tuple{Any}, i::Int) = (i,)
@inline position_of(shape::Tuple, i::Int) = position_at(shape, i - 1)

position_at(::Tuple{}, offset::Int) = ()
position_at(shape::Tuple{Any}, offset::Int) = (offset + Int(first(shape[1])),)
@inline function position_at(shape::Tuple, offset::Int)
    axis = getfield(shape, 1)
    n = Int(length(axis))
    outer = checked_udiv_int(offset, n)
    return (offset - outer * n + Int(first(axis)), position_at(tail(shape), outer)...)
end
