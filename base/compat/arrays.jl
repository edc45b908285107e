# Array internals.

unsafe_indices(A) = axes(A)
unsafe_setindex!(A::AbstractArray, value, I...) = @inbounds setindex!(A, value, I...)

# Whether an element has a place of its own in memory, which in a sparse array few do.
isstored(A::AbstractArray, I::Integer...) = (checkbounds(A, I...); true)

to_dim(d::Integer) = d
to_dim(axis::OneTo) = last(axis)

# One `true` for each dimension of the result of indexing with these.
index_dimsum() = ()
index_dimsum(::Any, rest...) = index_dimsum(rest...)
index_dimsum(::Colon, rest...) = (true, index_dimsum(rest...)...)
function index_dimsum(::AbstractArray{<:Any,N}, rest...) where {N}
    return (ntuple(Returns(true), Val(N))..., index_dimsum(rest...)...)
end

_typed_vcat(::Type{T}, blocks) where {T} = typed_vcat(T, blocks...)
_typed_hcat(::Type{T}, blocks) where {T} = typed_hcat(T, blocks...)

_reshape_uncolon(A, dims::Tuple) = resolved_dims(length(A), dims)
_to_linear_index(A::AbstractArray, I::Integer...) = LinearIndices(A)[I...]

# The linear index in `parent` of the first element of a view.
compute_linindex(parent, I::Tuple) = LinearIndices(parent)[map(first, I)...]
function compute_linindex(start, stride, shape::Tuple, I::Tuple)
    return start + stride * (linear_index(shape, map(first, I)) - linear_index(shape, map(first, shape)))
end

# Fills `dest` from the first slices of `A` along the dimensions in which `dest` has length one.
function copyfirst!(dest::AbstractArray, A::AbstractArray)
    leading = ntuple(d -> size(dest, d) == 1 ? (firstindex(A, d):firstindex(A, d)) : UnitRange(axes(A, d)), ndims(A))
    return copyto!(dest, view(A, leading...))
end

findnextnot(bits::BitArray, start::Integer) = findnext(!, bits, start)
findprevnot(bits::BitArray, start::Integer) = findprev(!, bits, start)

const ReshapedReinterpretArray{T,N,S,A<:AbstractArray{S}} = ReinterpretArray{T,N,S,A,true}
const NonReshapedReinterpretArray{T,N,S,A<:AbstractArray{S,N}} = ReinterpretArray{T,N,S,A,false}

@eval Broadcast begin
    import ..Base: unalias

    # Whether axis `b` fits into axis `a`.
    _bcsm(a, b) = a == b || length(b) == 1

    extrude(x) = extruded(x)
    preprocess(dest, x) = extrude(broadcast_unalias(dest, x))
    preprocess(dest, bc::Broadcasted) = rebuilt(bc, map(x -> preprocess(dest, x), bc.args), bc.axes)

    isflat(bc::Broadcasted) = !any(x -> x isa Broadcasted, bc.args)
    throwdm(ours, theirs) = Base.throw_axes_mismatch(ours, theirs)
    _broadcast_getindex_eltype(x) = x isa Broadcasted ? Base.inferred_element(x) : eltype(x)
end

unsafe_getindex(A::AbstractArray, I...) = @inbounds A[I...]

_insertdims(A::AbstractArray, dims) = insertdims(A; dims)
_findin(items::Union{AbstractArray,Tuple}, wanted) = findall(in(wanted), items)

checkindex(::Type{Bool}, shape::Tuple, index::Union{CartesianIndex,AbstractArray}) = within_axes(shape, index)

iscontiguous(A::SubArray) = iscontiguous(typeof(A))
iscontiguous(::Type{A}) where {A<:SubArray} = A <: FastContiguousSubArray

# The linear index in `parent` just before a view that starts at `I` and takes steps of `stride`.
compute_offset1(parent, stride::Integer, I::Tuple) = compute_linindex(parent, I) - stride

module IteratorsMD
using Base: CartesianIndex, CartesianIndices

# The first `N` items of a tuple, made up with `true`, and the others.
function split(t::Tuple, ::Val{N}) where {N}
    return ntuple(i -> i <= length(t) ? t[i] : true, Val(N)), ntuple(i -> t[N+i], Val(max(length(t) - N, 0)))
end
split(I::CartesianIndex, count::Val) = map(CartesianIndex, split(Tuple(I), count))
split(box::CartesianIndices, count::Val) = map(CartesianIndices, split(box.indices, count))
flatten(I::Tuple) = CartesianIndex(I).I
end
