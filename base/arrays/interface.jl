# What every `AbstractArray` gets from defining `size` and `getindex`, and the queries that any
# iterator answers.

eltype(::Type{<:AbstractArray{T}}) where {T} = @isdefined(T) ? T : Any
IteratorSize(::Type{<:AbstractArray{<:Any,N}}) where {N} = HasShape{N}()

"The number of dimensions of an array or array type."
ndims(::AbstractArray{T,N}) where {T,N} = N
ndims(::Type{<:AbstractArray{<:Any,N}}) where {N} = N

"The lengths of the dimensions of an array, or the length of dimension `d`."
size(A::AbstractArray{T,N}, d) where {T,N} = d::Integer <= N ? size(A)[d] : 1

"The number of elements in a collection."
length(A::AbstractArray) = dims_product(size(A))

"The valid indices along each dimension of an array, or along dimension `d`."
axes(A) = map(oneto, size(A))
@inline axes(A::AbstractArray{T,N}, d) where {T,N} = d::Integer <= N ? axes(A)[d] : OneTo(1)
axes1(A::AbstractArray{<:Any,0}) = OneTo(1)
axes1(A::AbstractArray) = getfield(axes(A), 1)
axes1(itr) = oneto(length(itr))

isempty(A::AbstractArray) = length(A) == 0
keytype(A::AbstractArray) = keytype(typeof(A))
keytype(::Type{<:AbstractArray{<:Any,N}}) where {N} = N === 1 ? Int : CartesianIndex{N}
valtype(A::AbstractArray) = eltype(A)
valtype(::Type{A}) where {A<:AbstractArray} = eltype(A)
keys(A::AbstractArray) = CartesianIndices(axes(A))
keys(v::AbstractVector) = LinearIndices(axes(v))
keys(::IndexLinear, A::AbstractArray) = LinearIndices(axes(A))
keys(::IndexCartesian, A::AbstractArray) = CartesianIndices(axes(A))

"An iterator over the values of a collection; most collections are that already."
values(itr) = itr

"An iterator over `key => value` for each entry of a collection with keys or indices."
pairs(collection) = Generator(=>, keys(collection), values(collection))
pairs(A::AbstractArray) = Pairs(A, keys(A))
pairs(style::IndexStyle, A::AbstractArray) = Pairs(A, keys(style, A))

nextind(::AbstractArray, i::Integer) = Int(i) + 1
prevind(::AbstractArray, i::Integer) = Int(i) - 1

"The array that a view or wrapper reads from; any other array is its own parent."
parent(A::AbstractArray) = A

IndexStyle(A::AbstractArray) = IndexStyle(typeof(A))
IndexStyle(::Type{<:AbstractArray}) = IndexCartesian()
IndexStyle(::Type{Union{}}) = IndexLinear()
function IndexStyle(A::AbstractArray, B::AbstractArray, rest::AbstractArray...)
    return IndexStyle(IndexStyle(A), IndexStyle(B, rest...))
end
IndexStyle(::IndexLinear, ::IndexLinear) = IndexLinear()
IndexStyle(::IndexStyle, ::IndexStyle) = IndexCartesian()

"Whether any axis of any argument starts elsewhere than at one."
has_offset_axes() = false
has_offset_axes(A) = any_offset(axes(A))
has_offset_axes(::Union{Buffer,Colon,Tuple,Number}) = false
has_offset_axes(A, B, rest...) = has_offset_axes(A) || has_offset_axes(B, rest...)
any_offset(::Tuple{}) = false
any_offset(shape::Tuple) = first(shape[1]) != 1 || any_offset(tail(shape))

"Throws an `ArgumentError` unless the indices of every argument start at one."
function require_one_based_indexing(arrays...)
    has_offset_axes(arrays...) &&
        throw_argument_error("offset arrays are not supported but got an array with index other than 1")
    return true
end

# Indices

"An iterator over the indices of one or more arrays, of the kind that reads them fastest."
eachindex(itr) = keys(itr)
eachindex(v::AbstractVector) = axes1(v)
eachindex(A::AbstractArray) = eachindex(IndexStyle(A), A)
function eachindex(A::AbstractArray, B::AbstractArray, rest::AbstractArray...)
    return eachindex(IndexStyle(A, B, rest...), A, B, rest...)
end
eachindex(::IndexLinear, A::AbstractArray) = oneto(length(A))
eachindex(::IndexLinear, v::AbstractVector) = axes1(v)
eachindex(::IndexCartesian, A::AbstractArray) = CartesianIndices(axes(A))
@inline function eachindex(style::IndexStyle, A::AbstractArray, B::AbstractArray, rest::AbstractArray...)
    indices, others = eachindex(style, A), eachindex(style, B, rest...)
    indices == others || throw_eachindex_mismatch(indices, others)
    return indices
end

@noinline function throw_eachindex_mismatch(a, b)
    what, a, b = a isa CartesianIndices ? ("axes", a.indices, b.indices) : ("indices", a, b)
    throw(DimensionMismatch(string("all inputs to eachindex must have the same ", what, ", got ", a, " and ", b)))
end

"The first index of a collection, or of its dimension `d`. `begin` in an index calls it."
firstindex(A::AbstractArray) = first(eachindex(IndexLinear(), A))
firstindex(A, d) = first(axes(A, d))

"The last index of a collection, or of its dimension `d`. `end` in an index calls it."
lastindex(A::AbstractArray) = last(eachindex(IndexLinear(), A))
lastindex(A, d) = last(axes(A, d))

# Iteration. For a Cartesian array the state is the position last visited.

@inline function iterate(A::AbstractArray)
    return iterate_from(A, IndexStyle(A) isa IndexLinear || A isa AbstractVector ? (eachindex(IndexLinear(), A),) : nothing)
end
@inline iterate(A::AbstractArray, state) = iterate_from(A, state)

# Packages take this state apart: it is the indices and, after the start, the last one visited.
@inline function iterate_from(A::AbstractArray, state::Tuple)
    indices = getfield(state, 1)
    i = nfields(state) == 1 ? first(indices) : getfield(state, 2) + 1
    return i in eachindex(IndexLinear(), A) ? (@inbounds(A[i]), (indices, i)) : nothing
end
@inline function iterate_from(A::AbstractArray, previous::Union{Nothing,CartesianIndex})
    positions = CartesianIndices(axes(A))
    next = previous === nothing ? iterate(positions) : iterate(positions, previous)
    return next === nothing ? nothing : (A[getfield(next, 1).I...], getfield(next, 1))
end

"Whether a collection has no elements."
function isempty(itr)
    done = isdone(itr)
    return done === missing ? iterate(itr) === nothing : done
end

"The first element of a collection, or its first `n` elements."
function first(itr)
    next = iterate(itr)
    next === nothing && throw_argument_error("collection must be non-empty")
    return getfield(next, 1)
end
@propagate_inbounds first(a::Buffer) = a[1]
@propagate_inbounds first(A::AbstractArray) = A[first(eachindex(A))]
first(itr, n::Integer) = collect(Iterators.take(itr, checked_count(n)))
first(v::AbstractVector, n::Integer) = v[firstindex(v):firstindex(v)+min(checked_count(n), length(v))-1]

"The last element of a collection, or its last `n` elements."
@propagate_inbounds last(collection) = collection[lastindex(collection)]
@propagate_inbounds last(a::Buffer) = a[length(a)]
last(itr, n::Integer) = reverse!(collect(Iterators.take(Iterators.reverse(itr), checked_count(n))))
last(v::AbstractVector, n::Integer) = v[lastindex(v)-min(checked_count(n), length(v))+1:lastindex(v)]

checked_count(n::Integer) = n < 0 ? throw_argument_error("Number of elements must be non-negative") : n

# New arrays

"An uninitialized mutable array like `A`, optionally with another element type and other dimensions."
similar(A::AbstractArray{T}) where {T} = similar(A, T)
similar(A::AbstractArray, ::Type{T}) where {T} = similar(A, T, to_shape(axes(A)))
similar(A::AbstractArray{T}, dims::Tuple) where {T} = similar(A, T, to_shape(dims))
similar(A::AbstractArray{T}, dims::DimOrInd...) where {T} = similar(A, T, to_shape(dims))
similar(A::AbstractArray, ::Type{T}, dims::DimOrInd...) where {T} = similar(A, T, to_shape(dims))
function similar(A::AbstractArray, ::Type{T},
                 dims::Tuple{Union{Integer,OneTo},Vararg{Union{Integer,OneTo}}}) where {T}
    return similar(A, T, to_shape(dims))
end
similar(::AbstractArray, ::Type{T}, dims::Dims{N}) where {T,N} = Array{T,N}(undef, dims)

similar(::Type{A}, dims::DimOrInd...) where {A<:AbstractArray} = similar(A, dims)
function similar(::Type{A}, dims::Tuple{Union{Integer,OneTo},Vararg{Union{Integer,OneTo}}}) where {A<:AbstractArray}
    return similar(A, to_shape(dims))
end
similar(::Type{A}, dims::Dims) where {A<:AbstractArray} = A(undef, dims)

# Axes that start at one become plain lengths; others are left for the array type that knows them.
to_shape(dims::Dims) = dims
to_shape(dims::Tuple{OneTo{Int}}) = (getfield(dims, 1).stop,)
to_shape(dims::Tuple) = map(to_shape, dims)
to_shape(n::Integer) = Int(n)
to_shape(axis::OneTo) = Int(axis.stop)
to_shape(axis::AbstractUnitRange) = axis

"An empty collection like the given one, optionally with another element type."
empty(v::AbstractVector{T}, ::Type{U}=T) where {T,U} = similar(v, U, 0)
emptymutable(::AbstractVector{T}, ::Type{U}=T) where {T,U} = Vector{U}()
emptymutable(itr, ::Type{U}) where {U} = Vector{U}()

"Sets every element of `A` to `x` and returns `A`."
function fill!(A::AbstractArray{T}, x) where {T}
    item = convert(T, x)
    each_position(A) do I
        @inbounds A[I...] = item
    end
    return A
end

# Calls `f` with each position of `A` in order, as a tuple of the indices that read it fastest. The
# first dimension is a counted loop of its own, so that it can be vectorized.
@inline function each_position(f, A::AbstractArray)
    IndexStyle(A) isa IndexLinear || return each_position(f, axes(A))
    for i in eachindex(A)
        f((i,))
    end
    return nothing
end
each_position(f, ::Tuple{}) = (f(()); nothing)
@inline function each_position(f, shape::Tuple)
    for outer in CartesianIndices(tail(shape)), i in getfield(shape, 1)
        @inline f((i, outer.I...))
    end
    return nothing
end

AbstractArray{T,N}(A::AbstractArray{S,N}) where {T,N,S} = copyto!(similar(A, T), A)
AbstractArray{T}(A::AbstractArray{S,N}) where {T,S,N} = AbstractArray{T,N}(A)
convert(::Type{AbstractArray{T}}, A::AbstractArray) where {T} = A isa AbstractArray{T} ? A : AbstractArray{T}(A)
function convert(::Type{AbstractArray{T,N}}, A::AbstractArray{<:Any,N}) where {T,N}
    return A isa AbstractArray{T,N} ? A : AbstractArray{T,N}(A)
end

# Memory layout

"The distance in memory, counted in elements, between neighbours along each dimension."
strides(A::Union{DenseArray,StridedReshapedArray,StridedReinterpretArray}) = size_to_strides(1, size(A)...)
size_to_strides(stride) = ()
size_to_strides(stride, n, rest...) = (stride, size_to_strides(stride * n, rest...)...)

"The distance in memory, counted in elements, between neighbours along dimension `d`."
function stride(A::AbstractArray, d::Integer)
    steps = strides(A)
    d <= ndims(A) && return steps[d]
    return ndims(A) == 0 ? 1 : steps[ndims(A)] * size(A, ndims(A))
end

elsize(A::AbstractArray) = elsize(typeof(A))

"The address of the data of an array or string, or of its element `i`."
pointer(A::AbstractArray{T}) where {T} = unsafe_convert(Ptr{T}, cconvert(Ptr{T}, A))
pointer(a::Buffer{T}, i::Integer) where {T} = pointer(a) + (Int(i) - 1) * Core.elementsize(T)
function pointer(A::AbstractArray, i::Integer)
    offset = 0
    for (index, axis, step) in zip(CartesianIndices(A)[i].I, axes(A), strides(A))
        offset += (index - first(axis)) * step
    end
    return pointer(A) + offset * elsize(A)
end

# Aliasing

# Tokens for the mutable storage of `A`: arrays that share none do not overlap.
dataids(A::AbstractArray) = (UInt(objectid(A)),)
dataids(a::Array) = (bitcast(UInt, getfield(getfield(getfield(a, :ref), :mem), :ptr)),)
dataids(m::Memory) = (bitcast(UInt, getfield(m, :ptr)),)
dataids(::Union{AbstractRange,CartesianIndices,LinearIndices}) = ()
dataids(x) = ()

@inline function mightalias(A::AbstractArray, B::AbstractArray)
    (Core.typeflag(typeof(A), :isbits) || Core.typeflag(typeof(B), :isbits)) && return false
    return ids_overlap(dataids(A), dataids(B)) && !isempty(A) && !isempty(B)
end
mightalias(a, b) = false

ids_overlap(::Tuple{}, ::Tuple) = false
@inline ids_overlap(a::Tuple, b::Tuple) = has_id(b, getfield(a, 1)) || ids_overlap(tail(a), b)
has_id(::Tuple{}, id) = false
@inline has_id(ids::Tuple, id) = getfield(ids, 1) === id || has_id(tail(ids), id)

# `A`, or a copy of the same type if writing to `dest` could change it.
@inline unalias(dest, A::AbstractArray) = mightalias(dest, A) ? unaliascopy(A) : A
unalias(dest, x) = x

unaliascopy(a::Buffer) = copy(a)
function unaliascopy(A::AbstractArray)
    duplicate = copy(A)
    return duplicate isa typeof(A) ? duplicate : deepcopy(A)::typeof(A)
end
unaliascopy(x) = x
