# Linear systems with a sparse matrix: substitution for triangles, and otherwise the choice of a factorization.

# SuiteSparse works in double precision. Other kinds of number take the dense, generic code.
const SuiteReal = Union{Base.IEEEFloat,Base.BitInteger,Bool}
const SuiteNumber = Union{SuiteReal,Complex{<:SuiteReal}}
const SuiteFloat = Union{Float64,ComplexF64}
suite_type(::Type{T}) where {T} = T <: Real ? Float64 : ComplexF64

# A copy of a matrix as SuiteSparse takes it, with indices from zero.
struct ZeroBased{T}
    m::Int
    n::Int
    colptr::Vector{Int}
    rowval::Vector{Int}
    nzval::Vector{T}
end

function ZeroBased(A::CSC, ::Type{T}=suite_type(eltype(A))) where {T}
    rows = rowvals(A)
    is_valid(j) = (span = nzrange(A, j); all(k -> (k == first(span) ? 0 : rows[k-1]) < rows[k] <= size(A, 1), span))
    issorted(getcolptr(A)) && nnz(A) == length(nonzeros(A)) && all(is_valid, 1:size(A, 2)) ||
        throw(ArgumentError("the row indices of a sparse matrix must ascend within each column and lie within its size"))
    return ZeroBased{T}(size(A)..., getcolptr(A) .- 1, rows .- 1, Vector{T}(nonzeros(A)))
end

function zero_based_order(order::AbstractVector{<:Integer}, n::Int)
    length(order) == n && isperm(order) || throw(ArgumentError("the order must be a permutation of 1:$n"))
    return Vector{Int}(order .- 1)
end

# `solve` of right-hand sides of any number type, for a function that takes and returns arrays of `T`.
function in_precision(solve, ::Type{T}, B::AbstractVecOrMat) where {T}
    T <: Real && eltype(B) <: Complex && return complex.(solve(dense_copy(real(B), T)), solve(dense_copy(imag(B), T)))
    return solve(dense_copy(B, T))
end

function LinearAlgebra.solve_triangle!(A::Triangular, storage::CSC, X::AbstractVecOrMat)
    rows, values, n = rowvals(storage), nonzeros(storage), size(A, 1)
    by_rows = A.data isa AdjOrTrans
    flip, upper = by_rows ? flip_of(A.data) : identity, is_upper(A)
    for column in 1:size(X, 2), j in (upper ? (n:-1:1) : (1:1:n))
        beside = positions(storage, upper != by_rows ? (1:j-1) : (j+1:n), j)
        x = X[j, column]
        by_rows && for k in beside
            x -= flip(values[k]) * X[rows[k], column]
        end
        X[j, column] = x = A isa UnitSided ? x : A[j, j] \ x
        by_rows || for k in beside
            X[rows[k], column] -= values[k] * x
        end
    end
    return X
end

function factorize(S::SparseLike)
    S isa Triangular && return S
    A = compressed(S)
    size(A, 1) == size(A, 2) || return qr(A)
    isdiag(A) && return Diagonal(Vector(diag(A)))
    istril(A) && return LowerTriangular(A)
    istriu(A) && return UpperTriangular(A)
    if eltype(A) <: SuiteNumber && ishermitian(A)
        attempt = cholesky(A; check=false)
        issuccess(attempt) && return attempt
    end
    return lu(A)
end

function LinearAlgebra.left_divide(A::SparseLike, B::AbstractVecOrMat)
    A isa Triangular || return factorize(A) \ dense(B)
    return solve!(A, dense_copy(B, A isa UnitSided ? product_eltype(A, B) : LinearAlgebra.solution_type(A, B)))
end

function inv(::CSC)
    error("the inverse of a sparse matrix is usually dense: solve with `\\`, or convert to a `Matrix` first")
end

function det(A::CSC)
    checksquare(A)
    return istriu(A) || istril(A) ? prod(diag(A)) : det(lu(A; check=false))
end

function lu(A::SparseLike; options...)
    return eltype(A) <: SuiteNumber ? UMFPACK.factorize_lu(compressed(A); options...) : lu(dense(A); options...)
end
qr(A::SparseLike; options...) = eltype(A) <: SuiteNumber ? SPQR.factorize_qr(SparseMatrixCSC(A); options...) : qr(dense(A), ColumnNorm())
function cholesky(A::SparseLike; options...)
    return eltype(A) <: SuiteNumber ? CHOLMOD.factorize_hermitian(compressed(A), true; options...) : cholesky(dense(A); options...)
end
ldlt(A::SparseLike; options...) = CHOLMOD.factorize_hermitian(compressed(A), false; options...)
