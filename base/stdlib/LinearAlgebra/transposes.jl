# `Adjoint` and `Transpose`. Those of vectors are rows, which times a vector give a number.

flipped_eltype(op, ::Type{T}) where {T} = T <: Union{Number,Missing} ? T : promote_op(op, T)
Adjoint(A::AbstractVecOrMat{T}) where {T} = Adjoint{flipped_eltype(adjoint, T),typeof(A)}(A)
Transpose(A::AbstractVecOrMat{T}) where {T} = Transpose{flipped_eltype(transpose, T),typeof(A)}(A)

adjoint(A::AbstractVecOrMat) = Adjoint(A)
adjoint(A::Union{Adjoint,Transpose{<:Real}}) = A.parent
transpose(A::AbstractVecOrMat) = Transpose(A)
transpose(A::Union{Transpose,Adjoint{<:Real}}) = A.parent

for Wrapper in (:Adjoint, :Transpose)
    @eval $Wrapper{T}(A::AbstractVecOrMat) where {T} = $Wrapper{T,typeof(A)}(A)
    @eval convert(::Type{$Wrapper{T,P}}, A::$Wrapper) where {T,P} = $Wrapper{T,P}(convert(P, A.parent))
end
AbstractMatrix{T}(A::AdjOrTrans{<:Number}) where {T<:Number} = flip_of(A)(AbstractArray{T}(A.parent))
real(A::AdjOrTrans{<:Complex}) = flip_of(A)(real(A.parent))
conj(A::Adjoint) = transpose(A.parent)
conj(A::Transpose) = adjoint(A.parent)

flip_of(::Adjoint) = adjoint
flip_of(::Transpose) = transpose

parent(A::AdjOrTrans) = A.parent
size(A::AdjOrTrans) = (size(A.parent, 2), size(A.parent, 1))
axes(A::AdjOrTrans) = (axes(A.parent, 2), axes(A.parent, 1))
Base.IndexStyle(::Type{<:AdjOrTrans{<:Any,P}}) where {P} = P <: AbstractVector ? IndexLinear() : IndexCartesian()

const PlainTranspose{T,P} = Union{Adjoint{<:Real,P},Transpose{T,P}}
strides(A::PlainTranspose) = (stride(A.parent, 2), stride(A.parent, 1))
Base.cconvert(::Type{Ptr{T}}, A::PlainTranspose) where {T} = Base.cconvert(Ptr{T}, A.parent)
Base.unsafe_convert(::Type{Ptr{T}}, A::PlainTranspose) where {T} = Base.unsafe_convert(Ptr{T}, A.parent)
Base.elsize(::Type{<:AdjOrTrans{<:Any,P}}) where {P} = Base.elsize(P)
Base.dataids(A::AdjOrTrans) = Base.dataids(A.parent)
Base.unaliascopy(A::AdjOrTrans) = typeof(A)(Base.unaliascopy(A.parent))

similar(A::AdjOrTrans, ::Type{T}, dims::Dims) where {T} = similar(A.parent, T, dims)
function similar(A::AdjOrTrans, ::Type{T}) where {T}
    return A isa RowVector ? flip_of(A)(similar(A.parent, flipped_eltype(flip_of(A), T))) : similar(A.parent, T, axes(A))
end
copy(A::AdjOrTrans) = A isa RowVector ? flip_of(A)(copy(A.parent)) : flipped_copy(flip_of(A), A.parent)
function flipped_copy(flip::F, A::AbstractMatrix) where {F}
    return Base.transpose_tiles!(flip, similar(A, flipped_eltype(flip, eltype(A)), reverse(axes(A))), A)
end
function vec(row::RowVector{T}) where {T}
    return T <: (row isa Adjoint ? Real : Number) ? row.parent : reshape(row, length(row))
end
Base.permutedims(row::RowVector) = reshape(vec(row), :, 1)

@inline function getindex(row::RowVector, i::Int)
    @boundscheck checkbounds(row, i)
    return flip_of(row)(@inbounds row.parent[i])
end
Base.@propagate_inbounds setindex!(row::RowVector, value, i::Int) = (row.parent[i] = flip_of(row)(value); row)
getindex(row::RowVector, ::Colon, columns::Union{Colon,AbstractVector{Int}}) = flip_of(row)(row.parent[columns])

@inline function getindex(A::AdjOrTrans, i::Int, j::Int)
    @boundscheck checkbounds(A, i, j)
    return flip_of(A)(@inbounds A.parent[j, i])
end

@inline function setindex!(A::AdjOrTrans, value, i::Int, j::Int)
    @boundscheck checkbounds(A, i, j)
    item = flip_of(A)(value)
    @inbounds A.parent[j, i] = item
    return A
end

(-)(A::AdjOrTrans) = flip_of(A)(-A.parent)
(*)(x::Number, row::RowVector) = flip_of(row)(row.parent * flip_of(row)(x))
(*)(row::RowVector, x::Number) = flip_of(row)(flip_of(row)(x) * row.parent)
(\)(x::Number, row::RowVector) = flip_of(row)(row.parent / flip_of(row)(x))
(/)(row::RowVector, x::Number) = flip_of(row)(flip_of(row)(x) \ row.parent)
for Wrapper in (Adjoint, Transpose), op in (:+, :-)
    @eval $op(a::$Wrapper{<:Any,<:AbstractVector},
              b::$Wrapper{<:Any,<:AbstractVector}) = $Wrapper($op(a.parent, b.parent))
end

for Wrapper in (Adjoint, Transpose)
    Row = Wrapper{<:Any,<:AbstractVector}
    @eval function Base.map(f, row::$Row, others::$Row...)
        flip = flip_of(row)
        return flip(map((items...) -> flip(f(map(flip, items)...)), row.parent, map(parent, others)...))
    end
end

function flip_into!(op, B::AbstractVecOrMat, A::AbstractVecOrMat)
    (axes(B, 1), axes(B, 2)) == (axes(A, 2), axes(A, 1)) || throw(DimensionMismatch(
        "the destination has size $(size(B)), which is not that of the transpose of $(size(A))"))
    return Base.transpose_tiles!(op, B, Base.unalias(B, A))
end

"Stores the transpose of `A` in `B`."
transpose!(B::AbstractVecOrMat, A::AbstractVecOrMat) = flip_into!(transpose, B, A)
"Stores the adjoint of `A` in `B`."
adjoint!(B::AbstractVecOrMat, A::AbstractVecOrMat) = flip_into!(adjoint, B, A)

"Stores the transpose of the block `A[from_rows, from_columns]` in `B[rows, columns]`."
function copy_transpose!(B, rows, columns, A, from_rows, from_columns)
    transpose!(view(B, rows, columns), view(A, from_rows, from_columns))
    return B
end
"Stores the adjoint of the block `A[from_rows, from_columns]` in `B[rows, columns]`."
function copy_adjoint!(B, rows, columns, A, from_rows, from_columns)
    adjoint!(view(B, rows, columns), view(A, from_rows, from_columns))
    return B
end

Base.showarg(io::IO, A::AdjOrTrans, toplevel) = Base.show_wrapper(io, A, toplevel, "$(flip_of(A))(", ())

function show(io::IO, row::RowVector)
    print(io, flip_of(row), '(')
    show(io, row.parent)
    print(io, ')')
end
