# `Array`: its constructors, size and scalar indexing.

length(a::Vector) = getfield(getfield(a, :size), 1)
function length(a::Matrix)
    dims = getfield(a, :size)
    return mul_int(getfield(dims, 1), getfield(dims, 2))
end
length(a::Array) = dims_product(getfield(a, :size))

dims_product(::Tuple{}) = 1
dims_product(dims::Tuple) = getfield(dims, 1) * dims_product(tail(dims))

size(a::Array) = getfield(a, :size)
propertynames(::Array, private::Bool=false) = private ? (:ref, :size) : ()
@inline function size(a::Array{T,N}, d::Int) where {T,N}
    slt_int(d, 1) && error("arraysize: dimension out of range")
    return sle_int(d, N) ? getfield(getfield(a, :size), d) : 1
end
size(a::Array, d::Integer) = size(a, Int(d))
axes(a::Vector) = (unchecked_oneto(length(a)),)
axes(a::Matrix) = (unchecked_oneto(getfield(size(a), 1)), unchecked_oneto(getfield(size(a), 2)))
axes(a::Array) = map(unchecked_oneto, size(a))
eachindex(a::Buffer) = unchecked_oneto(length(a))
firstindex(::Buffer) = 1
lastindex(a::Buffer) = length(a)
IndexStyle(::Type{<:Array}) = IndexLinear()
pointer(a::Array{T}) where {T} = bitcast(Ptr{T}, getfield(getfield(a, :ref), :ptr_or_offset))

# Constructors

# The number of elements in an array of size `dims`, refusing negative and overflowing sizes.
checked_dims(::Tuple{}) = 1
function checked_dims(dims::Tuple)
    n = getfield(dims, 1)
    total, overflowed = checked_smul_int(n, checked_dims(tail(dims)))
    (overflowed | slt_int(n, 0)) && throw_argument_error("invalid Array dimensions")
    return total
end

function Array{T,1}(::UndefInitializer, n::Int) where {T}
    slt_int(n, 0) && throw_invalid_memory_size()
    return Core._new(Array{T,1}, Core.memoryrefnew(Core.memorynew(Memory{T}, n), 1), (n,))
end
Array{T,1}() where {T} = Core._new(Array{T,1}, Core.memoryrefnew(Core.memorynew(Memory{T}, 0), 1), (0,))
function Array{T,N}(::UndefInitializer, dims::NTuple{N,Int}) where {T,N}
    memory = Memory{T}(undef, N === 1 ? getfield(dims, 1) : checked_dims(dims))
    return Core._new(Array{T,N}, Core.memoryrefnew(memory, 1), dims)
end
Array{T,N}(::UndefInitializer, dims::NTuple{N,Integer}) where {T,N} = Array{T,N}(undef, map(Int, dims))
Array{T,N}(::UndefInitializer, dims::Vararg{Integer,N}) where {T,N} = Array{T,N}(undef, dims)
Array{T}(::UndefInitializer, dims::NTuple{N,Integer}) where {T,N} = Array{T,N}(undef, dims)
Array{T}(::UndefInitializer, dims::Vararg{Integer,N}) where {T,N} = Array{T,N}(undef, dims)
Vector() = Vector{Any}()
Vector(::UndefInitializer, n::Integer) = Vector{Any}(undef, n)
Matrix(::UndefInitializer, rows::Integer, columns::Integer) = Matrix{Any}(undef, rows, columns)
Array{T,N}(x::Union{Nothing,Missing}, dims...) where {T,N} = fill!(Array{T,N}(undef, dims...), x)
Array{T}(x::Union{Nothing,Missing}, dims...) where {T} = fill!(Array{T}(undef, dims...), x)

function Array{T,N}(A::AbstractArray{S,N}) where {T,N,S}
    require_same_axes(map(unchecked_oneto, size(A)), axes(A))
    return copyto!(Array{T,N}(undef, size(A)), A)
end
Array{T}(A::AbstractArray{S,N}) where {T,S,N} = Array{T,N}(A)
(::Type{Array{T,N} where T})(A::AbstractArray{S,N}) where {S,N} = Array{S,N}(A)
Array(A::AbstractArray{T,N}) where {T,N} = Array{T,N}(A)
convert(::Type{T}, A::AbstractArray) where {T<:Array} = A isa T ? A : T(A)::T

function require_same_axes(a, b)
    a == b || throw(DimensionMismatch(string("axes must agree, got ", a, " and ", b)))
    return nothing
end

function promote_rule(a::Type{Array{T,N}}, b::Type{Array{S,N}}) where {T,S,N}
    P = promote_type(T, S)
    return P === T ? a : P === S ? b : typejoin(a, b)
end

similar(a::Vector{T}) where {T} = Vector{T}(undef, length(a))
similar(a::Array{T,N}) where {T,N} = Array{T,N}(undef, size(a))
similar(a::Array{S,N}, ::Type{T}) where {S,N,T} = Array{T,N}(undef, size(a))

function copy(a::Array{T,N}) where {T,N}
    n = length(a)
    result = Core._new(Array{T,N}, Core.memoryrefnew(Core.memorynew(Memory{T}, n), 1), getfield(a, :size))
    Core.arraycopy(result, 1, a, 1, n)
    return result
end

"The vector of the arguments, promoted to one type. `[a, b]` calls it."
vect() = Vector{Any}()
function vect(items::T...) where {T}
    result = Vector{T}(undef, nfields(items))
    for i in 1:nfields(items)
        Core.arrayset(result, getfield(items, i), i)
    end
    return result
end
vect(items...) = getindex(promote_typeof(items...), items...)

getindex(::Type{T}) where {T} = Vector{T}()
function getindex(::Type{T}, items...) where {T}
    result = Vector{T}(undef, nfields(items))
    store_items!(result, 0, items)
    return result
end
function getindex(::Type{Any}, @nospecialize(items...))
    result = Vector{Any}(undef, nfields(items))
    for i in 1:nfields(items)
        Core.arrayset(result, getfield(items, i), i)
    end
    return result
end

# Stores `items` after position `offset`. The first few are taken one by one, so that each keeps its
# own inferred type.
@inline function store_items!(dest::AbstractArray, offset::Int, items::Tuple)
    n = nfields(items)
    n >= 1 && (dest[offset+1] = getfield(items, 1))
    n >= 2 && (dest[offset+2] = getfield(items, 2))
    n >= 3 && (dest[offset+3] = getfield(items, 3))
    n >= 4 && (dest[offset+4] = getfield(items, 4))
    if n > 4
        for i in 5:n
            dest[offset+i] = getfield(items, i)
        end
    end
    return dest
end

"An array of the given size in which every element is `x` itself."
fill(x, dims::DimOrInd...) = fill(x, dims)
fill(x, dims::NTuple{N,Integer}) where {N} = fill!(Array{typeof(x),N}(undef, dims), x)
fill(x, dims::NTuple{N,DimOrInd}) where {N} = fill!(similar(Array{typeof(x),N}, dims), x)

"An array of the given size filled with `zero(T)`; `T` is `Float64` unless given."
zeros(dims::DimOrInd...) = zeros(Float64, dims)
zeros(dims::Tuple{Vararg{DimOrInd}}) = zeros(Float64, dims)
zeros(::Type{T}, dims::DimOrInd...) where {T} = zeros(T, dims)
zeros(::Type{T}, dims::NTuple{N,Integer}) where {T,N} = fill!(Array{T,N}(undef, dims), zero(T))
zeros(::Type{T}, dims::NTuple{N,DimOrInd}) where {T,N} = fill!(similar(Array{T,N}, dims), zero(T))

"An array of the given size filled with `one(T)`; `T` is `Float64` unless given."
ones(dims::DimOrInd...) = ones(Float64, dims)
ones(dims::Tuple{Vararg{DimOrInd}}) = ones(Float64, dims)
ones(::Type{T}, dims::DimOrInd...) where {T} = ones(T, dims)
ones(::Type{T}, dims::NTuple{N,Integer}) where {T,N} = fill!(Array{T,N}(undef, dims), one(T))
ones(::Type{T}, dims::NTuple{N,DimOrInd}) where {T,N} = fill!(similar(Array{T,N}, dims), one(T))

"An `Array` over the memory at `p`. With `own`, the collector frees that memory."
function unsafe_wrap(::Union{Type{Array},Type{Array{T}},Type{Array{T,N}}}, p::Ptr{T}, dims::NTuple{N,Integer};
                     own::Bool=false) where {T,N}
    shape = map(Int, dims)
    return Core._new(Array{T,N}, memoryref(unsafe_wrap(Memory{T}, p, checked_dims(shape); own)), shape)
end
function unsafe_wrap(::Union{Type{Array},Type{Array{T}},Type{Vector{T}},Type{Vector}}, p::Ptr{T}, n::Integer;
                     own::Bool=false) where {T}
    return unsafe_wrap(Vector{T}, p, (n,); own)
end

# An `Array` of size `dims` over existing memory.
wrap(::Type{Array}, m::Memory, dims=length(m)) = wrap(Array, memoryref(m), dims)
wrap(::Type{Array}, ref::MemoryRef, n::Integer) = wrap(Array, ref, (n,))
function wrap(::Type{Array}, ref::MemoryRef{T}, dims::NTuple{N,Integer}) where {T,N}
    shape = map(Int, dims)
    if checked_dims(shape) > length(ref.mem) - Core.memoryrefoffset(ref) + 1
        throw(DimensionMismatch(string("the memory is too short for an array of size ", dims)))
    end
    return Core._new(Array{T,N}, ref, shape)
end

# Scalar indexing

"The part of a collection at the given indices or key. `a[i...]` calls it."
@inline function getindex(a::Array, i::Int)
    @boundscheck ult_int(sub_int(i, 1), length(a)) || throw_boundserror(a, (i,))
    return Core.arrayref(a, i)
end

"Stores a value in a collection at the given indices or key. `a[i...] = x` calls it."
@inline function setindex!(a::Array{T}, x, i::Int) where {T}
    item = x isa T ? x : convert(T, x)::T
    @boundscheck ult_int(sub_int(i, 1), length(a)) || throw_boundserror(a, (i,))
    return Core.arrayset(a, item, i)
end

@inline function getindex(a::Matrix, i::Int, j::Int)
    dims = getfield(a, :size)
    rows, column = getfield(dims, 1), sub_int(j, 1)
    @boundscheck and_int(ult_int(sub_int(i, 1), rows), ult_int(column, getfield(dims, 2))) ||
                 throw_boundserror(a, (i, j))
    return Core.arrayref(a, add_int(i, mul_int(rows, column)))
end

@inline function setindex!(a::Matrix{T}, x, i::Int, j::Int) where {T}
    item = x isa T ? x : convert(T, x)::T
    dims = getfield(a, :size)
    rows, column = getfield(dims, 1), sub_int(j, 1)
    @boundscheck and_int(ult_int(sub_int(i, 1), rows), ult_int(column, getfield(dims, 2))) ||
                 throw_boundserror(a, (i, j))
    return Core.arrayset(a, item, add_int(i, mul_int(rows, column)))
end

@inline function getindex(a::Array, i::Int, j::Int, rest::Int...)
    I = (i, j, rest...)
    @boundscheck within_dims(size(a), I) || throw_boundserror(a, I)
    return Core.arrayref(a, dims_offset(size(a), I) + 1)
end

@inline function setindex!(a::Array{T}, x, i::Int, j::Int, rest::Int...) where {T}
    item = x isa T ? x : convert(T, x)::T
    I = (i, j, rest...)
    @boundscheck within_dims(size(a), I) || throw_boundserror(a, I)
    return Core.arrayset(a, item, dims_offset(size(a), I) + 1)
end

# Whether the one-based position `I` lies in an array of size `dims`. Missing sizes and missing
# indices both count as one, but an index may be left out only where there is no choice.
within_dims(::Tuple{}, ::Tuple{}) = true
@inline within_dims(::Tuple{}, I::Tuple) = (getfield(I, 1) === 1) & within_dims((), tail(I))
@inline within_dims(dims::Tuple, ::Tuple{}) = (getfield(dims, 1) === 1) & within_dims(tail(dims), ())
@inline function within_dims(dims::Tuple, I::Tuple)
    return ult_int(sub_int(getfield(I, 1), 1), getfield(dims, 1)) & within_dims(tail(dims), tail(I))
end

# How many elements come before the one-based position `I`.
@inline function dims_offset(dims::Tuple, I::Tuple)
    (dims === () || I === ()) && return 0
    return getfield(I, 1) - 1 + getfield(dims, 1) * dims_offset(tail(dims), tail(I))
end

function getindex(a::Array{T}, r::Union{UnitRange{Int},OneTo{Int}}) where {T}
    @boundscheck checkbounds(a, r)
    n = length(r)
    result = Vector{T}(undef, n)
    n > 0 && Core.arraycopy(result, 1, a, first(r), n)
    return result
end

getindex(a::Array, ::Colon) = a[1:length(a)]

function setindex!(a::Array{T}, items::Array{T}, r::UnitRange{Int}) where {T}
    @boundscheck checkbounds(a, r)
    n = length(r)
    length(items) == n || throw_assignment_mismatch(items, (n,))
    n > 0 && Core.arraycopy(a, first(r), items, 1, n)
    return a
end

"Reads `a[I...]`. The first argument is ignored: bounds are always checked."
arrayref(::Bool, a::Array, I::Int...) = a[I...]
"The same as `Base.arrayref`."
const_arrayref(::Bool, a::Array, I::Int...) = a[I...]
"Sets `a[I...]` to `x`. The first argument is ignored: bounds are always checked."
arrayset(::Bool, a::Array{T}, x::T, I::Int...) where {T} = setindex!(a, x, I...)
"The same as `size(a, d)`."
arraysize(a::Array, d::Int) = size(a, d)
