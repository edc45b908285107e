# Transposes, permutations and changes of shape.

# The transpose of `A[:, order]` with `f` of each value, by Gustavson's counting sort (1978).
function flipped(f::F, A::Compressed{Tv,Ti}, order::AbstractVector{<:Integer}=1:size(A, 2)) where {F,Tv,Ti}
    stored, values = rowvals(A), nonzeros(A)
    colptr = zeros(Ti, size(A, 1) + 1)
    foreach(i -> colptr[i+1] += 1, stored)
    next = copy(starts_from_counts!(colptr))
    rows, mapped = similar(stored), similar(values, Tv <: Number && f in (identity, adjoint, transpose) ? Tv : Base.promote_op(f, Tv))
    for (place, j) in enumerate(order), k in nzrange(A, j)
        slot = (next[stored[k]] += 1) - 1
        rows[slot], mapped[slot] = place, f(values[k])
    end
    return assembled((size(A, 2), size(A, 1)), colptr, rows, mapped)
end

LinearAlgebra.flipped_copy(flip::F, A::CSC) where {F} = flipped(eltype(A) <: Number ? flip : copy ∘ flip, A)
function Base.permutedims(A::CSC, order)
    return Tuple(order) == (2, 1) ? flipped(identity, A) : Tuple(order) == (1, 2) ? copy(A) : throw(ArgumentError("no valid permutation of dimensions"))
end

function check_size(X::AbstractMatrix, dims::Dims)
    return size(X) == dims ? X : throw(DimensionMismatch("the destination has size $(size(X)), but needs size $dims"))
end

"Stores in `X` the transpose of `A[:, order]`, with `f` of each value."
halfperm!(X::CSC, A::CSC, order::AbstractVector{<:Integer}, f=identity) = overwrite!(check_size(X, reverse(size(A))), flipped(f, A, order))
"Stores in `X` the transpose of `A`, with `f` of each stored value."
ftranspose!(X::CSC, A::CSC, f) = halfperm!(X, A, 1:size(A, 2), f)
LinearAlgebra.transpose!(X::CSC, A::CSC) = ftranspose!(X, A, transpose)
LinearAlgebra.adjoint!(X::CSC, A::CSC) = ftranspose!(X, A, adjoint)

"`A[p, q]`, for permutations `p` and `q`, in time proportional to the number of stored elements."
function permute(A::CSC, p::AbstractVector{<:Integer}, q::AbstractVector{<:Integer})
    (length(p), length(q)) == size(A) || throw(DimensionMismatch("permutations of lengths $(length(p)) and $(length(q)) do not fit size $(size(A))"))
    isperm(p) && isperm(q) || throw(ArgumentError("the row and column orders must be permutations"))
    return flipped(identity, flipped(identity, A, q), p)
end
Base.permute!(X::CSC, A::CSC, p::AbstractVector, q::AbstractVector, ::CSC...) = overwrite!(check_size(X, size(A)), permute(A, p, q))
Base.permute!(A::CSC, p::AbstractVector, q::AbstractVector, workspace...) = overwrite!(A, permute(A, p, q))

# A new array with the elements of `A`, in the same order.
function reshaped(A::Compressed{Tv,Ti}, dims::Dims) where {Tv,Ti}
    m = dims[1]
    colptr, rows = zeros(Ti, get(dims, 2, 1) + 1), sizehint!(Ti[], nnz(A))
    foreach_stored(A) do i, j, _
        column, row = divrem(i - 1 + (j - 1) * size(A, 1), m)
        colptr[column+2] += 1
        push!(rows, row + 1)
    end
    return assembled(dims, starts_from_counts!(colptr), rows, copy(nonzeros(A)))
end

const SparseReshaped = Base.ReshapedArray{<:Any,<:Any,<:Compressed}
copy(A::SparseReshaped) = 1 <= ndims(A) <= 2 ? reshaped(parent(A), size(A)) : Array(A)
compressed(A::Base.ReshapedArray{<:Any,1,<:Compressed}) = copy(A)
compressed(A::Base.ReshapedArray{<:Any,2,<:Compressed}) = copy(A)
nnz(A::SparseReshaped) = nnz(parent(A))

function Base.reverse(A::CSC; dims=:)
    m, n = size(A)
    dims isa Colon || all(in(1:2), dims) || throw(ArgumentError("invalid dimensions $dims in reverse"))
    return permute(A, dims isa Colon || 1 in dims ? (m:-1:1) : (1:1:m), dims isa Colon || 2 in dims ? (n:-1:1) : (1:1:n))
end
Base.reverse(x::AbstractCompressedVector) = x[end:-1:1]
function Base.sort(x::AbstractCompressedVector; options...)
    values = sort([nonzeros(x); zero(eltype(x))]; options...)
    gap = findfirst(isequal(zero(eltype(x))), values)
    return SparseVector(length(x), indtype(x)[1:gap-1; length(x)-nnz(x)+gap:length(x)], deleteat!(values, gap))
end
Base.rot180(A::CSC) = reverse(A)
Base.rotl90(A::CSC) = reverse(permutedims(A); dims=1)
Base.rotr90(A::CSC) = reverse(permutedims(A); dims=2)
function Base.circshift(A::Compressed, shifts::Union{Integer,Dims})
    return A[ntuple(d -> circshift(1:size(A, d), get(Tuple(shifts), d, 0)), ndims(A))...]
end
