# The compressed types, and access to their storage.
#
# A sparse vector reads as a matrix of one column, so most algorithms are written once. Within a column the
# row indices ascend. They are the user's to edit, so loops that index by them keep their bounds checks.

"An array with elements of type `Tv`, of which only some are stored, at indices of type `Ti`."
abstract type AbstractSparseArray{Tv,Ti,N} <: AbstractArray{Tv,N} end
"An `AbstractSparseArray` of one dimension."
const AbstractSparseVector{Tv,Ti} = AbstractSparseArray{Tv,Ti,1}
"An `AbstractSparseArray` of two dimensions."
const AbstractSparseMatrix{Tv,Ti} = AbstractSparseArray{Tv,Ti,2}
const AbstractSparseVecOrMat = Union{AbstractSparseVector,AbstractSparseMatrix}

abstract type AbstractSparseMatrixCSC{Tv,Ti<:Integer} <: AbstractSparseMatrix{Tv,Ti} end
abstract type AbstractCompressedVector{Tv,Ti} <: AbstractSparseVector{Tv,Ti} end

function check_extent(::Type{Ti}, what::String, n::Integer) where {Ti}
    n >= 0 || throw(ArgumentError("$what ($n) must be ≥ 0"))
    Base.hastypemax(Ti) && n > typemax(Ti) && throw(ArgumentError("$what ($n) does not fit in Ti = $Ti"))
    return n
end

"""
    SparseMatrixCSC(m, n, colptr, rowval, nzval)

A matrix in compressed sparse columns: for `k` in `colptr[j]:colptr[j+1]-1`, column `j` has `nzval[k]` in row
`rowval[k]`, and those rows ascend. `sparse` is the usual way to make one.
"""
struct SparseMatrixCSC{Tv,Ti<:Integer} <: AbstractSparseMatrixCSC{Tv,Ti}
    m::Int
    n::Int
    colptr::Vector{Ti}
    rowval::Vector{Ti}
    nzval::Vector{Tv}

    function SparseMatrixCSC{Tv,Ti}(m::Integer, n::Integer, colptr::Vector, rowval::Vector, nzval::Vector) where {Tv,Ti<:Integer}
        check_extent(Ti, "number of rows", m)
        check_extent(Ti, "number of columns", n)
        length(colptr) == n + 1 && colptr[1] == 1 && issorted(colptr) && colptr[end] - 1 == length(rowval) == length(nzval) ||
            throw(ArgumentError("the column pointers must be $(n + 1) numbers that ascend from 1 to just past the last of \
                the $(length(rowval)) row indices and $(length(nzval)) values"))
        return new(m, n, colptr, rowval, nzval)
    end
end

function SparseMatrixCSC(m::Integer, n::Integer, colptr::Vector, rowval::Vector, nzval::Vector{Tv}) where {Tv}
    # Spare room at the end is dropped.
    used = length(colptr) > n >= 0 ? max(colptr[n+1] - 1, 0) : 0
    min(length(rowval), length(nzval)) >= used && length(colptr) == n + 1 && foreach(v -> resize!(v, used), (rowval, nzval))
    return SparseMatrixCSC{Tv,promote_type(eltype(colptr), eltype(rowval))}(m, n, colptr, rowval, nzval)
end

"""
    SparseVector(n, nzind, nzval)

A vector of length `n` that has the values `nzval` at the ascending indices `nzind`.
"""
struct SparseVector{Tv,Ti<:Integer} <: AbstractCompressedVector{Tv,Ti}
    n::Int
    nzind::Vector{Ti}
    nzval::Vector{Tv}

    function SparseVector{Tv,Ti}(n::Integer, nzind::Vector, nzval::Vector) where {Tv,Ti<:Integer}
        length(nzind) == length(nzval) || throw(ArgumentError("index and value vectors must be the same length"))
        return new(check_extent(Ti, "number of elements", n), nzind, nzval)
    end
end
SparseVector(n::Integer, nzind::Vector{Ti}, nzval::Vector{Tv}) where {Tv,Ti} = SparseVector{Tv,Ti}(n, nzind, nzval)

const CSC{Tv,Ti} = AbstractSparseMatrixCSC{Tv,Ti}
const Compressed{Tv,Ti} = Union{CSC{Tv,Ti},AbstractCompressedVector{Tv,Ti}}
const SparseView{Tv,N} = SubArray{Tv,N,<:Compressed}
const SparseColumnView{Tv,Ti} = SubArray{Tv,1,<:CSC{Tv,Ti},Tuple{Base.Slice{Base.OneTo{Int}},Int}}
const SparseMatrixCSCView{Tv,Ti} = SubArray{Tv,2,<:CSC{Tv,Ti},<:Tuple{Base.Slice{Base.OneTo{Int}},AbstractUnitRange}}
const SparseMatrixCSCUnion{Tv,Ti} = Union{CSC{Tv,Ti},SparseMatrixCSCView{Tv,Ti}}
const SparseVectorUnion{Tv,Ti} = Union{AbstractCompressedVector{Tv,Ti},SparseColumnView{Tv,Ti}}

# Whatever `compressed` turns into a sparse array in time that does not depend on the number of zeros.
const SparseOrView = Union{Compressed,SparseView{<:Any,1},SparseView{<:Any,2}}
const SparseOrFlipped = Union{SparseOrView,AdjOrTrans{<:Any,<:SparseOrView}}
const SparseWrapped = Union{HermOrSym{<:Any,<:CSC},LinearAlgebra.UpperOrLowerTriangular{<:Any,<:Union{CSC,AdjOrTrans{<:Any,<:CSC}}}}
const SparseLike = Union{SparseOrFlipped,SparseWrapped}

size(A::SparseMatrixCSC) = (A.m, A.n)
size(x::SparseVector) = (x.n,)
indtype(::AbstractSparseArray{<:Any,Ti}) where {Ti} = Ti
indtype(A::AbstractArray) = issparse(A) ? indtype(parent(A)) : Int

"Whether an array is sparse, or a view or wrapper of one that is."
issparse(A::AbstractArray) = A isa AbstractSparseArray || parent(A) !== A && parent(A) isa AbstractArray && issparse(parent(A))
issparse(::Any) = false

getcolptr(A::SparseMatrixCSC) = A.colptr
getcolptr(x::AbstractCompressedVector{<:Any,Ti}) where {Ti} = Ti[1, nnz(x)+1]

"The vector in which a sparse array stores its values. Changing it changes the array."
nonzeros(A::Union{SparseMatrixCSC,SparseVector}) = A.nzval
nonzeros(A::Union{SparseMatrixCSCView,UpperTriangular{<:Any,<:CSC},LowerTriangular{<:Any,<:CSC}}) = nonzeros(parent(A))
nonzeros(x::SparseColumnView) = view(nonzeros(parent(x)), nzrange(parent(x), x.indices[2]))

"The vector in which a sparse array stores the row of each of its `nonzeros`."
rowvals(A::SparseMatrixCSC) = A.rowval
rowvals(x::SparseVector) = x.nzind
rowvals(A::Union{SparseMatrixCSCView,UpperTriangular{<:Any,<:CSC},LowerTriangular{<:Any,<:CSC}}) = rowvals(parent(A))
rowvals(x::SparseColumnView) = view(rowvals(parent(x)), nzrange(parent(x), x.indices[2]))

nonzeroinds(x::AbstractVector) = rowvals(x)
getrowval(A::AbstractMatrix) = rowvals(A)
getnzval(A::AbstractMatrix) = nonzeros(A)

"The positions in `rowvals(A)` and `nonzeros(A)` that belong to column `j`."
Base.@propagate_inbounds nzrange(A::CSC, j::Integer) = getcolptr(A)[j]:getcolptr(A)[j+1]-1
nzrange(x::SparseVectorUnion, j::Integer) = j == 1 ? (1:nnz(x)) : throw(BoundsError(x, (:, j)))
nzrange(A::SparseMatrixCSCView, j::Integer) = nzrange(parent(A), A.indices[2][j])
nzrange(A::UpperTriangular{<:Any,<:CSC}, j::Integer) = positions(A.data, 1:j, j)
nzrange(A::LowerTriangular{<:Any,<:CSC}, j::Integer) = positions(A.data, j:size(A, 1), j)

"How many elements a sparse array stores, among which there may be zeros."
nnz(A::CSC) = Int(getcolptr(A)[end]) - 1
nnz(x::SparseVectorUnion) = length(nonzeros(x))
nnz(A::AdjOrTrans) = nnz(parent(A))
nnz(A::Union{SparseView,SparseWrapped}) = nnz(compressed(A))
nnz(x::SparseColumnView) = length(nonzeros(x))

# The first position in column `j` whose row is not above `i`.
@inline function position(A::Compressed, i::Integer, j::Integer)
    rows, span = rowvals(A), nzrange(A, j)
    low, high = Int(first(span)), Int(last(span)) + 1
    while low < high
        middle = (low + high) >>> 1
        rows[middle] < i ? (low = middle + 1) : (high = middle)
    end
    return low
end
positions(A::Compressed, rows::AbstractUnitRange, j::Integer) = position(A, first(rows), j):position(A, last(rows) + 1, j)-1

# Calls `f(i, j, x)` for each stored element, in the order of storage.
@inline function foreach_stored(f::F, A::Compressed) where {F}
    rows, values = rowvals(A), nonzeros(A)
    for j in 1:size(A, 2), k in nzrange(A, j)
        f(Int(rows[k]), j, values[k])
    end
    return nothing
end

"The row indices, for a matrix the column indices, and the values of all that a sparse array stores."
function findnz(A::CSC{<:Any,Ti}) where {Ti}
    columns = Vector{Ti}(undef, nnz(A))
    foreach(j -> columns[nzrange(A, j)] .= j, 1:size(A, 2))
    return (copy(rowvals(A)), columns, copy(nonzeros(A)))
end
findnz(x::AbstractCompressedVector) = (copy(rowvals(x)), copy(nonzeros(x)))
findnz(A::SparseLike) = findnz(compressed(A))

# `missing` is not known to be zero.
is_zero(x) = (x isa Union{Number,AbstractArray} ? iszero(x) : x == 0) === true

# Making arrays

assembled(dims::Dims{2}, colptr::Vector, rows::Vector, values::Vector) = SparseMatrixCSC{eltype(values),eltype(rows)}(dims..., colptr, rows, values)
assembled(dims::Dims{1}, colptr::Vector, rows::Vector, values::Vector) = SparseVector(dims[1], rows, values)

# An array with the pattern of `A`.
with_values(A::Compressed, values::Vector) = assembled(size(A), copy(getcolptr(A)), copy(rowvals(A)), values)

# Collects the columns of a sparse array, one after the other.
struct Builder{Tv,Ti}
    rows::Vector{Ti}
    values::Vector{Tv}
end

@inline function add!(builder::Builder, i::Integer, x)
    push!(builder.rows, i)
    push!(builder.values, x)
    return nothing
end

# The array for whose every column `j` the call `fill_column(builder, j)` adds the elements, from the top.
@inline function build(fill_column::F, ::Type{Tv}, ::Type{Ti}, dims::Dims, expected::Integer=0) where {F,Tv,Ti}
    n = length(dims) == 2 ? dims[2] : 1
    builder, colptr = Builder(sizehint!(Ti[], expected), sizehint!(Tv[], expected)), ones(Ti, n + 1)
    for j in 1:n
        fill_column(builder, j)
        length(dims) == 2 && (colptr[j+1] = length(builder.rows) + 1)
    end
    return assembled(dims, colptr, builder.rows, builder.values)
end

# Gives `A` the contents of `B`, which has its size or at least its number of columns.
function overwrite!(A::Compressed, B::Compressed)
    values, rows = convert(Vector{eltype(A)}, nonzeros(B)), convert(Vector{indtype(A)}, rowvals(B))
    A isa CSC && copyto!(getcolptr(A), getcolptr(B))
    copy!(rowvals(A), rows)
    copy!(nonzeros(A), values)
    return A
end

copy(A::Compressed) = with_values(A, copy(nonzeros(A)))
zero(A::Compressed{Tv,Ti}) where {Tv,Ti} = spzeros(Tv, Ti, size(A))
Base.dataids(A::Compressed) = (Base.dataids(rowvals(A))..., Base.dataids(nonzeros(A))...)
Base.unaliascopy(A::Compressed) = copy(A)
Base.sizehint!(A::Compressed, n::Integer) = (sizehint!(rowvals(A), n); sizehint!(nonzeros(A), n); A)

similar(A::Compressed, ::Type{Tv}) where {Tv} = with_values(A, Vector{Tv}(undef, nnz(A)))
function similar(A::Compressed, ::Type{Tv}, ::Type{Ti}) where {Tv,Ti}
    return assembled(size(A), Vector{Ti}(getcolptr(A)), Vector{Ti}(rowvals(A)), Vector{Tv}(undef, nnz(A)))
end
similar(A::Compressed, ::Type{Tv}, dims::Dims{N}) where {Tv,N} = 1 <= N <= 2 ? spzeros(Tv, indtype(A), dims) : Array{Tv}(undef, dims)
similar(::Compressed, ::Type{Tv}, ::Type{Ti}, dims::Dims) where {Tv,Ti} = spzeros(Tv, Ti, dims)
similar(::Compressed, ::Type{Tv}, ::Type{Ti}, dims::Integer...) where {Tv,Ti} = spzeros(Tv, Ti, dims...)
