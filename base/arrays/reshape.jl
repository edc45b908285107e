# Giving the same elements another shape, or another order of dimensions.

"An array of the given size that shares the elements of `A`. One dimension may be `:`, to be worked out."
reshape(A::AbstractArray, dims::Union{Integer,Colon,AbstractUnitRange}...) = reshape(A, dims)
function reshape(A::AbstractArray, dims::Tuple{Vararg{Union{Integer,Colon,OneTo}}})
    return reshape(A, resolved_dims(length(A), dims))
end

function resolved_dims(n::Integer, dims::Tuple)
    known = map(d -> d isa Colon ? 1 : to_shape(d), dims)
    omitted = count(d -> d isa Colon, dims)
    omitted == 0 && return known
    omitted == 1 || throw(DimensionMismatch(
        string("new dimensions ", dims, " may have at most one omitted dimension specified by `Colon()`")))
    others = dims_product(known)
    others == 0 && n == 0 && return map(d -> d isa Colon ? 0 : to_shape(d), dims)
    (others != 0 && n % others == 0) || throw(DimensionMismatch(
        string("array size ", n, " must be divisible by the product of the new dimensions ", dims)))
    remainder = Int(n) ÷ others
    return map(d -> d isa Colon ? remainder : to_shape(d), dims)
end

function reshape(a::Array{T}, dims::Dims{N}) where {T,N}
    checked_dims(dims) == length(a) || throw_reshape_mismatch(dims, length(a))
    return Core._new(Array{T,N}, getfield(a, :ref), dims)
end

@noinline function throw_reshape_mismatch(dims, n)
    throw(DimensionMismatch(string("new dimensions ", dims, " must be consistent with array length ", n)))
end

reshape(A::AbstractArray, dims::Dims) = _reshape(A, dims)

# What a package's own `reshape` falls back on.
_reshape(a::Array, dims::Dims) = reshape(a, dims)
function _reshape(A::AbstractArray{T}, dims::Dims{N}) where {T,N}
    checked_dims(dims) == length(A) || throw(DimensionMismatch(
        string("parent has ", length(A), " elements, which is incompatible with size ", dims)))
    source = A isa ReshapedArray ? A.parent : A
    N === 1 && source isa AbstractVector && !has_offset_axes(source) && return source
    return ReshapedArray{T,N,typeof(source),Tuple{}}(source, dims, ())
end

# To exactly `N` dimensions: the last takes in any further ones, and missing ones have length one.
reshape(A::AbstractArray{T,M}, rank::Val{N}) where {T,M,N} = M === N ? A : reshape(A, rdims(rank, axes(A)))

# The axes for that, by steps that packages extend. `unit` has the axes of missing dimensions.
rdims(rank::Val, shape::Tuple) = rdims(ntuple(Returns(OneTo(1)), rank), shape)
function rdims(unit::Tuple, shape::Tuple)
    (unit === () || shape === ()) && return unit
    nfields(unit) === 1 && nfields(shape) > 1 && return (OneTo(rdims_trailing(shape...)),)
    return (shape[1], rdims(tail(unit), tail(shape))...)
end
rdims_trailing(shape...) = Int(dims_product(map(length, shape)))

"The elements of `A` as a vector that shares them."
vec(A::AbstractArray) = reshape(A, (Int(length(A)),))
vec(v::AbstractVector) = v

size(A::ReshapedArray) = A.dims
parent(A::ReshapedArray) = A.parent
IndexStyle(::Type{<:ReshapedArray}) = IndexLinear()
similar(A::ReshapedArray, ::Type{T}, dims::Dims) where {T} = similar(A.parent, T, dims)
dataids(A::ReshapedArray) = dataids(A.parent)
unaliascopy(A::ReshapedArray) = typeof(A)(unaliascopy(A.parent), A.dims, A.mi)
elsize(::Type{<:ReshapedArray{<:Any,<:Any,P}}) where {P} = elsize(P)
unsafe_convert(::Type{Ptr{T}}, A::ReshapedArray) where {T} = unsafe_convert(Ptr{T}, cconvert(Ptr{T}, A.parent))

@inline function getindex(A::ReshapedArray, i::Int)
    @boundscheck checkbounds(A, i)
    k = firstindex(A.parent) + i - 1
    return @inbounds A.parent[k]
end

@inline function setindex!(A::ReshapedArray, value, i::Int)
    @boundscheck checkbounds(A, i)
    k = firstindex(A.parent) + i - 1
    @inbounds A.parent[k] = value
    return A
end

as_dims(d::Integer) = (Int(d),)
as_dims(::Val{D}) where {D} = as_dims(D)
as_dims(dims) = map(Int, Tuple(dims))

"`A` without the dimensions `dims`, which must have length one. The elements are shared."
function dropdims(A::AbstractArray{T,N}; dims) where {T,N}
    dropped = as_dims(dims)
    for (k, d) in enumerate(dropped)
        1 <= d <= N || throw_argument_error("dropped dims must be in range 1:ndims(A)")
        size(A, d) == 1 || throw_argument_error("dropped dims must all be size 1")
        findfirst(==(d), dropped) == k || throw_argument_error("dropped dims must be unique")
    end
    return reshape(A, ntuple(k -> Int(size(A, nth_other(k, dropped))), Val(N - nfields(dropped))))
end

# The `k`th positive integer that is not among `skipped`.
function nth_other(k::Int, skipped::Tuple)
    d = 0
    while k > 0
        d += 1
        k -= !(d in skipped)
    end
    return d
end

"`A` with dimensions of length one added, at the places `dims` of the result. The elements are shared."
function insertdims(A::AbstractArray{T,N}; dims) where {T,N}
    added = as_dims(dims)
    for (k, d) in enumerate(added)
        d >= 1 || throw_argument_error("the smallest entry in dims must be ≥ 1.")
        d <= N + nfields(added) ||
            throw_argument_error("the largest entry in dims must be not larger than the dimension of the array and the length of dims added")
        findfirst(==(d), added) == k || throw_argument_error("inserted dims must be unique")
    end
    return reshape(A, ntuple(d -> d in added ? 1 : Int(size(A, d - count(<(d), added))), Val(N + nfields(added))))
end

# Permuting dimensions

function checked_permutation(A::AbstractArray{T,N}, perm) where {T,N}
    (length(perm) == N && isperm(perm)) || throw_argument_error("no valid permutation of dimensions")
    return ntuple(d -> Int(perm[d]), Val(N))
end

@inline function PermutedDimsArray(A::AbstractArray{T,N}, perm) where {T,N}
    order = checked_permutation(A, perm)
    return PermutedDimsArray{T,N,order,inverse_order(order),typeof(A)}(A)
end

@assume_effects :foldable inverse_order(order::Dims) = invperm(order)

@inline permuted(items::Tuple, order::NTuple{N,Int}) where {N} = ntuple(d -> items[order[d]], Val(N))

parent(A::PermutedDimsArray) = A.parent
size(A::PermutedDimsArray{T,N,perm}) where {T,N,perm} = permuted(size(A.parent), perm)
axes(A::PermutedDimsArray{T,N,perm}) where {T,N,perm} = permuted(axes(A.parent), perm)
strides(A::PermutedDimsArray{T,N,perm}) where {T,N,perm} = permuted(strides(A.parent), perm)
similar(A::PermutedDimsArray, ::Type{T}, dims::Dims) where {T} = similar(A.parent, T, dims)
dataids(A::PermutedDimsArray) = dataids(A.parent)
unaliascopy(A::PermutedDimsArray) = typeof(A)(unaliascopy(A.parent))
elsize(::Type{<:PermutedDimsArray{<:Any,<:Any,<:Any,<:Any,P}}) where {P} = elsize(P)
function unsafe_convert(::Type{Ptr{T}}, A::PermutedDimsArray) where {T}
    return unsafe_convert(Ptr{T}, cconvert(Ptr{T}, A.parent))
end

@inline function getindex(A::PermutedDimsArray{T,N,perm,iperm}, I::Vararg{Int,N}) where {T,N,perm,iperm}
    @boundscheck checkbounds(A, I...)
    return @inbounds A.parent[permuted(I, iperm)...]
end

@inline function setindex!(A::PermutedDimsArray{T,N,perm,iperm}, value, I::Vararg{Int,N}) where {T,N,perm,iperm}
    @boundscheck checkbounds(A, I...)
    @inbounds A.parent[permuted(I, iperm)...] = value
    return A
end

"A copy of `A` whose dimension `d` is dimension `perm[d]` of `A`. A vector becomes a row that shares it."
function permutedims(A::AbstractArray, perm)
    order = checked_permutation(A, perm)
    return permutedims!(similar(A, permuted(axes(A), order)), A, order)
end
permutedims(A::AbstractMatrix) = permutedims(A, (2, 1))
permutedims(v::AbstractVector) = reshape(v, (1, Int(length(v))))

"Like `permutedims`, but stores the result in `dest`."
function permutedims!(dest::AbstractArray, A::AbstractArray, perm)
    order = checked_permutation(A, perm)
    axes(dest) == permuted(axes(A), order) || throw(DimensionMismatch("destination tensor of incorrect size"))
    source, inverse = unalias(dest, A), invperm(order)
    order === (2, 1) && return transpose_tiles!(identity, dest, source)
    each_position(axes(dest)) do I
        @inbounds dest[I...] = source[permuted(I, inverse)...]
    end
    return dest
end

# Works in square tiles, so that both matrices stay in cache.
function transpose_tiles!(f::F, dest::AbstractArray, source::AbstractArray) where {F}
    rows, columns = axes(dest, 1), axes(dest, 2)
    for left in first(columns):32:last(columns), top in first(rows):32:last(rows)
        for j in left:min(left + 31, last(columns)), i in top:min(top + 31, last(rows))
            item = f(@inbounds source[j, i])
            @inbounds dest[i, j] = item
        end
    end
    return dest
end
