# Turning what is written between brackets into plain indices, and checking those against axes.
#
# A plain index is an `Int`, or an array of `Int` or of `CartesianIndex`. Each covers
# `covered_dims(index)` dimensions of the array it is applied to.

@noinline function throw_invalid_index(i)
    throw(ArgumentError(string("invalid index: ", repr(i), " of type ", typeof(i))))
end

"Converts `i` to an `Int` or an array of indices. Index types and array types may extend it."
to_index(A, i) = to_index(i)
to_index(i::Integer) = convert(Int, i)::Int
to_index(i::Bool) = throw_invalid_index(i)
to_index(indices::AbstractArray) = indices
to_index(mask::AbstractArray{Bool}) = LogicalIndex(mask, findall(mask))
to_index(::Colon) = throw_argument_error("colons must be converted by to_indices(...)")
to_index(i) = throw_invalid_index(i)

size(index::LogicalIndex) = size(index.positions)
IndexStyle(::Type{<:LogicalIndex}) = IndexLinear()
@propagate_inbounds getindex(index::LogicalIndex, i::Int) = index.positions[i]

covered_dims(index) = 1
covered_dims(::Union{CartesianIndex{N},AbstractArray{CartesianIndex{N}},AbstractArray{Bool,N}}) where {N} = N

@inline drop_axes(shape::Tuple, n::Int) = n === 1 ? tail_or_empty(shape) : drop_first(shape, n)
first_axis(shape::Tuple) = shape === () ? OneTo(1) : getfield(shape, 1)
@inline function leading_axes(shape::Tuple, ::Val{N}) where {N}
    return ntuple(d -> d <= nfields(shape) ? shape[d] : OneTo(1), Val(N))
end

"The tuple `I` with each entry converted to an `Int` or an array of indices valid for `A`."
@inline to_indices(A, I::Tuple) = to_indices(A, axes(A), I)
@inline to_indices(A, I::Tuple{Any}) = to_indices(A, (eachindex(IndexLinear(), A),), I)
to_indices(A, I::Tuple{Int}) = I
to_indices(A, I::Tuple{Vararg{Int}}) = I
# Packages claim tuples of these mixed with their own arrays, and count on Base to be more specific.
@inline to_indices(A, I::Tuple{Vararg{Union{Integer,CartesianIndex}}}) = to_indices(A, (), I)
to_indices(A, shape, ::Tuple{}) = ()
@inline function to_indices(A, shape, I::Tuple{Any,Vararg{Any}})
    head = getfield(I, 1)
    remainder = to_indices(A, drop_axes(shape, covered_dims(head)), tail(I))
    head isa Colon && return (Slice(first_axis(shape)), remainder...)
    head isa CartesianIndex && return (head.I..., remainder...)
    head isa CartesianIndices && ndims(head) > 0 && return (head.indices..., remainder...)
    return (to_index(A, head), remainder...)
end

# Checking

"Throws a `BoundsError` unless the indices are valid for `A`; with `Bool` first, says whether they are."
@inline function checkbounds(A::AbstractArray, I...)
    checkbounds(Bool, A, I...) || throw_boundserror(A, I)
    return nothing
end
@inline checkbounds(::Type{Bool}, A::AbstractArray, I...) = checkbounds_indices(Bool, axes(A), I)
@inline function checkbounds(::Type{Bool}, A::AbstractArray, i)
    i isa CartesianIndex{1} && return checkbounds(Bool, A, i.I[1])
    covered_dims(i) === 1 || return checkbounds_indices(Bool, axes(A), (i,))
    return checkindex(Bool, eachindex(IndexLinear(), A), i)
end

checkbounds_indices(::Type{Bool}, ::Tuple{}, ::Tuple{}) = true
@inline function checkbounds_indices(::Type{Bool}, shape::Tuple, ::Tuple{})
    return (length(getfield(shape, 1)) == 1) & checkbounds_indices(Bool, tail(shape), ())
end
@inline function checkbounds_indices(::Type{Bool}, shape::Tuple, I::Tuple)
    head = getfield(I, 1)
    n = covered_dims(head)
    valid = n === 1 ? checkindex(Bool, first_axis(shape), head) : within_axes(leading_axes(shape, Val(n)), head)
    return valid & checkbounds_indices(Bool, drop_axes(shape, n), tail(I))
end

# The check of an index that covers as many dimensions as `shape` has.
@inline within_axes(shape::Tuple, index::CartesianIndex) = checkbounds_indices(Bool, shape, index.I)
within_axes(shape::Tuple, box::CartesianIndices) = checkbounds_indices(Bool, shape, box.indices)
within_axes(shape::Tuple, mask::AbstractArray{Bool}) = axes(mask) == shape
within_axes(shape::Tuple, index::LogicalIndex) = axes(index.mask) == shape
within_axes(shape::Tuple, indices::AbstractArray) = all(index -> within_axes(shape, index), indices)

"Whether `index` lies within the range `axis`."
checkindex(::Type{Bool}, axis::AbstractUnitRange, index) =
    throw_argument_error(string("unable to check bounds for indices of type ", typeof(index)))
checkindex(::Type{Bool}, axis::AbstractUnitRange, i::Real) = (first(axis) <= i) & (i <= last(axis))
checkindex(::Type{Bool}, axis::OneTo{Int}, i::Int) = ult_int(sub_int(i, 1), getfield(axis, :stop))
checkindex(::Type{Bool}, axis::AbstractUnitRange, i::CartesianIndex{1}) = checkindex(Bool, axis, i.I[1])
checkindex(::Type{Bool}, ::AbstractUnitRange, ::Union{Colon,Slice}) = true
@inline function checkindex(::Type{Bool}, axis::AbstractUnitRange, indices::AbstractArray)
    indices isa LogicalIndex && return axes(indices.mask) == (axis,)
    eltype(indices) === Bool && return axes(indices) == (axis,)
    if indices isa AbstractRange
        return isempty(indices) | (checkindex(Bool, axis, first(indices)) & checkindex(Bool, axis, last(indices)))
    end
    valid = true
    for i in indices
        valid &= checkindex(Bool, axis, i)
    end
    return valid
end

"Whether `A` has a value at the given indices: they are in bounds and the element is defined."
function isassigned(A::AbstractArray, I::Union{Integer,CartesianIndex}...)
    position = to_indices(A, I)
    checkbounds(Bool, A, position...) || return false
    if A isa Buffer
        return Core.arrayisassigned(A, nfields(position) == 1 ? position[1] : linear_index(axes(A), position))
    end
    try
        A[position...]
        return true
    catch failure
        failure isa Union{BoundsError,UndefRefError} || rethrow()
        return false
    end
end

function get(A::AbstractArray, i::Union{Integer,CartesianIndex}, default)
    return checkbounds(Bool, A, i) ? A[i] : default
end
get(A::AbstractArray, I::Dims, default) = checkbounds(Bool, A, I...) ? A[I...] : default
get(f::Callable, A::AbstractArray, i::Union{Integer,CartesianIndex}) = checkbounds(Bool, A, i) ? A[i] : f()
get(f::Callable, A::AbstractArray, I::Dims) = checkbounds(Bool, A, I...) ? A[I...] : f()
