# `SubArray`: a window on another array.
#
# Invariant: `indices` are plain, in bounds, and cover exactly the parent's dimensions, so an access
# checks the view's own axes and then reads the parent unchecked.

"An array that shares the elements of `A` at the given indices instead of copying them."
@inline function view(A::AbstractArray, I...)
    indices = to_indices(A, I)
    @boundscheck checkbounds(A, indices...)
    return unsafe_view(A, map(index -> stored_index(A, index), ensure_indexable(indices)))
end

@inline view(r::AbstractRange, s::AbstractRange{<:Integer}) = r[s]
view(r::AbstractRange, ::Colon) = r

# Packages extend this for indices that can only be iterated.
ensure_indexable(::Tuple{}) = ()
@inline ensure_indexable(I::Tuple{Any,Vararg{Any}}) = (getfield(I, 1), ensure_indexable(tail(I))...)

stored_index(A, index::LogicalIndex) = index.positions
@inline stored_index(A, index) = unalias(A, index)

total_covered(::Tuple{}) = 0
@inline total_covered(I::Tuple) = covered_dims(getfield(I, 1)) + total_covered(tail(I))

@inline function unsafe_view(A::AbstractArray{T,N}, I::Tuple) where {T,N}
    n = total_covered(I)
    if n > N && I[nfields(I)] isa Int
        return unsafe_view(A, front(I))
    elseif n != N
        return SubArray(reshape(A, Val(n)), I)
    elseif A isa SubArray && I isa Tuple{Vararg{Union{Int,AbstractVector{Int}}}}
        return SubArray(A.parent, reindex(A.indices, I))
    end
    return SubArray(A, I)
end

@inline function SubArray(A::AbstractArray{T}, I::Tuple) where {T}
    N = nfields(index_shape(I...))
    if IndexStyle(A) isa IndexLinear && is_evenly_spaced(I)
        stride = linear_stride(1, axes(A), I)
        start = N === 1 ? Int(first(index_shape(I...)[1])) : 1
        offset = linear_index(axes(A), map(first_position, I)) - stride * start
        return Core._new(SubArray{T,N,typeof(A),typeof(I),true}, A, I, offset, stride)
    end
    return Core._new(SubArray{T,N,typeof(A),typeof(I),false}, A, I, 0, 0)
end

first_position(index) = Int(first(index))

# Whether, from their types alone, the indices select linear indices at a constant stride: scalars,
# then either one range, or whole dimensions and at most one unit range, then scalars.
is_evenly_spaced(::Tuple{}) = true
@inline function is_evenly_spaced(I::Tuple)
    head, others = getfield(I, 1), tail(I)
    head isa Int && return is_evenly_spaced(others)
    head isa Slice && others isa Tuple{AbstractUnitRange,Vararg{Any}} && return is_evenly_spaced(others)
    return head isa AbstractRange{<:Integer} && others isa Tuple{Vararg{Int}}
end

linear_stride(stride::Int, shape::Tuple, ::Tuple{}) = 1
@inline function linear_stride(stride::Int, shape::Tuple, I::Tuple)
    head = getfield(I, 1)
    head isa Int || return stride * Int(step(head))
    return linear_stride(stride * Int(length(getfield(shape, 1))), tail(shape), tail(I))
end

# The parent's indices for the view's indices `I`, which are in bounds.
reindex(::Tuple{}, ::Tuple{}) = ()
@inline function reindex(indices::Tuple, I::Tuple)
    head = getfield(indices, 1)
    head isa Int && return (head, reindex(tail(indices), I)...)
    head isa Slice && return (getfield(I, 1), reindex(tail(indices), tail(I))...)
    head isa AbstractVector && return (@inbounds(head[getfield(I, 1)]), reindex(tail(indices), tail(I))...)
    n = ndims(head)
    return (@inbounds(head[ntuple(k -> I[k], Val(n))...]), reindex(tail(indices), drop_first(I, n))...)
end

parent(V::SubArray) = V.parent
"The indices into `parent(A)` that the view `A` stands for."
parentindices(V::SubArray) = V.indices
parentindices(A::AbstractArray) = axes(A)

@inline axes(V::SubArray) = index_shape(V.indices...)
@inline size(V::SubArray) = map(axis_length, axes(V))
axis_length(axis) = Int(length(axis))
IndexStyle(::Type{<:FastSubArray}) = IndexLinear()
similar(V::SubArray, ::Type{T}, dims::Dims) where {T} = similar(V.parent, T, dims)
copy(V::SubArray) = ndims(V) == 0 ? copymutable(V) : gather(V.parent, V.indices)
sizeof(V::SubArray) = length(V) * sizeof(eltype(V))

@inline function parent_index(V::FastSubArray, i::Int)
    return V isa FastContiguousSubArray ? V.offset1 + i : V.offset1 + V.stride1 * i
end

# The indices into the parent for a position in the view.
@inline parent_position(V::SubArray, I::Tuple) = reindex(V.indices, I)
@inline parent_position(V::FastSubArray, I::Tuple{Int}) = (parent_index(V, getfield(I, 1)),)

@inline function getindex(V::SubArray{T,N}, I::Vararg{Int,N}) where {T,N}
    @boundscheck checkbounds(V, I...)
    position = parent_position(V, I)
    return @inbounds V.parent[position...]
end

@inline function setindex!(V::SubArray{T,N}, value, I::Vararg{Int,N}) where {T,N}
    @boundscheck checkbounds(V, I...)
    position = parent_position(V, I)
    @inbounds V.parent[position...] = value
    return V
end

for Fast in (FastSubArray, FastSubArray{<:Any,1})
    @eval @inline function getindex(V::$Fast, i::Int)
        @boundscheck checkbounds(V, i)
        k = parent_index(V, i)
        return @inbounds V.parent[k]
    end
    @eval @inline function setindex!(V::$Fast, value, i::Int)
        @boundscheck checkbounds(V, i)
        k = parent_index(V, i)
        @inbounds V.parent[k] = value
        return V
    end
end

# Memory layout

strides(V::SubArray) = view_strides(strides(V.parent), V.indices)
view_strides(::Tuple{}, ::Tuple{}) = ()
function view_strides(steps::Tuple, I::Tuple)
    head = I[1]
    head isa Int && return view_strides(tail(steps), tail(I))
    head isa AbstractRange ||
        throw_argument_error(string("strides is invalid for SubArrays with indices of type ", typeof(head)))
    return (steps[1] * Int(step(head)), view_strides(tail(steps), tail(I))...)
end

elsize(::Type{<:SubArray{<:Any,<:Any,P}}) where {P} = elsize(P)

function unsafe_convert(::Type{Ptr{T}}, V::SubArray{<:Any,<:Any,<:Any,<:Tuple{Vararg{RangeIndex}}}) where {T}
    before = map((index, axis, step) -> (first(index) - first(axis)) * step, V.indices, axes(V.parent),
                 strides(V.parent))
    return unsafe_convert(Ptr{T}, cconvert(Ptr{T}, V.parent)) + sum(before; init=0) * elsize(V)
end

# Aliasing

@inline dataids(V::SubArray) = (dataids(V.parent)..., all_dataids(V.indices)...)
all_dataids(::Tuple{}) = ()
@inline all_dataids(items::Tuple) = (dataids(getfield(items, 1))..., all_dataids(tail(items))...)

# Two strided views of one array are apart if they are along any dimension.
@inline function mightalias(A::SubArray, B::SubArray)
    ids_overlap(dataids(A), dataids(B)) && !isempty(A) && !isempty(B) || return false
    A isa StridedSubArray && B isa StridedSubArray && A.parent === B.parent || return true
    return all(map(spans_overlap, A.indices, B.indices))
end

function spans_overlap(a, b)
    return min(first(a), last(a)) <= max(first(b), last(b)) && min(first(b), last(b)) <= max(first(a), last(a))
end

function unaliascopy(V::SubArray)
    return typeof(V)(unaliascopy(V.parent), map(unaliascopy, V.indices), V.offset1, V.stride1)
end
unaliascopy(r::AbstractRange) = r

# A strided view of an `Array` copies only what it shows, into a compact parent.
function unaliascopy(V::SubArray{T,N,P,I}) where {T,N,P<:Array,I<:Tuple{Vararg{Union{Int,UnitRange{Int},StepRange{Int,Int},Slice{OneTo{Int}}}}}}
    compact = copyto!(P(undef, map(axis_length, V.indices)), V)
    return SubArray(compact, map(compact_index, V.indices))::typeof(V)
end
compact_index(::Int) = 1
compact_index(index::Slice) = index
compact_index(index::AbstractRange) = oftype(index, 1:length(index))

"A view of `A` with index `i` along dimension `d` and all of every other dimension."
@inline function selectdim(A::AbstractArray, d::Integer, i)
    d >= 1 || throw_argument_error(string("dimension must be ≥ 1, got ", d))
    d > ndims(A) && i != 1 && throw_boundserror(A, (ntuple(Returns(:), d - 1)..., i))
    return view(A, ntuple(k -> k == d ? i : (:), Val(ndims(A)))...)
end
