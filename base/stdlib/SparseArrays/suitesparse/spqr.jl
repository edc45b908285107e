"Sparse QR factorization, by the SPQR library of SuiteSparse."
module SPQR

import Base: getproperty, propertynames, size
import LinearAlgebra: lmul!, rank, rmul!, solve!, solve_adjoint!
using LinearAlgebra
using LinearAlgebra: AbstractQ, AdjointQ, check_rows, leading_rows, rows_at
using ..SparseArrays: SparseMatrixCSC, ZeroBased, nonzeros, nzrange, rowvals
using ..CHOLMOD: CDense, CSparse, LIBRARY as CHOLMOD_LIBRARY, copied, described, taken, with_common

const LIBRARY = "libspqr.so.2"

# From SuiteSparseQR_definitions.h.
for (number, name) in enumerate((:FIXED, :NATURAL, :COLAMD, :GIVEN, :CHOLMOD, :AMD, :METIS, :DEFAULT, :BEST, :BESTAMD))
    @eval const $(Symbol(:ORDERING_, name)) = Int32($number - 1)
end

# The product of the reflections `I - τ[k] * v * v'`, where `v` is column `k` of `factors`.
struct QRSparseQ{Tv,Ti<:Integer} <: AbstractQ{Tv}
    factors::SparseMatrixCSC{Tv,Ti}
    τ::Vector{Tv}
    n::Int
end

"The factorization `A[prow, pcol] == Q * R` of a sparse matrix, with those four properties."
struct QRSparse{Tv,Ti} <: Factorization{Tv}
    Q::QRSparseQ{Tv,Ti}
    R::SparseMatrixCSC{Tv,Ti}
    prow::Vector{Ti}
    pcol::Vector{Ti}
    rank::Int
end

function default_tolerance(A::SparseMatrixCSC)
    return 20 * sum(size(A)) * eps() * maximum(j -> norm(view(nonzeros(A), nzrange(A, j))), 1:size(A, 2); init=0.0)
end

# Copies a permutation that the library has made, and frees it. A null one is the identity.
function taken_order(handle::Ptr{Int}, n::Int, common::Vector{Cint})
    handle == C_NULL && return collect(1:n)
    order = copied(handle, Int, n) .+ 1
    ccall((:cholmod_l_free, CHOLMOD_LIBRARY), Ptr{Cvoid}, (Csize_t, Csize_t, Ptr{Int}, Ptr{Cvoid}), n, sizeof(Int), handle, common)
    return order
end

function factorize_qr(A::SparseMatrixCSC{<:Any,Ti}; tol::Real=default_tolerance(A), ordering::Integer=ORDERING_DEFAULT) where {Ti}
    ORDERING_FIXED <= ordering <= ORDERING_BESTAMD || throw(ArgumentError("unknown ordering $ordering"))
    matrix, (m, n) = ZeroBased(A), size(A)
    T = eltype(matrix.nzval)
    R, H, τ = Ref(Ptr{CSparse}(0)), Ref(Ptr{CSparse}(0)), Ref(Ptr{CDense}(0))
    columns, rows = Ref(Ptr{Int}(0)), Ref(Ptr{Int}(0))
    return with_common() do common
        rank = GC.@preserve matrix ccall((:SuiteSparseQR_C, LIBRARY), Int,
            (Cint, Cdouble, Int, Cint, Ref{CSparse}, Ptr{Cvoid}, Ptr{Cvoid}, Ptr{Cvoid}, Ptr{Cvoid}, Ref{Ptr{CSparse}}, Ref{Ptr{Int}},
             Ref{Ptr{CSparse}}, Ref{Ptr{Int}}, Ref{Ptr{CDense}}, Ptr{Cvoid}),
            ordering, tol, min(m, n), 0, described(matrix, 0), C_NULL, C_NULL, C_NULL, C_NULL, R, columns, H, rows, τ, common)
        rank < 0 && throw(OutOfMemoryError())
        Q = QRSparseQ{T,Ti}(taken(H[], T, common), taken(τ[], T, common), n)
        return QRSparse{T,Ti}(Q, taken(R[], T, common), invperm(taken_order(rows[], m, common)), taken_order(columns[], n, common), rank)
    end
end

size(Q::QRSparseQ) = (size(Q.factors, 1), size(Q.factors, 1))
LinearAlgebra.thin_size(Q::QRSparseQ) = (size(Q, 1), min(size(Q, 1), Q.n))

function reflect_all!(Q::QRSparseQ, flip, order::AbstractRange, X::AbstractVecOrMat)
    check_rows(Q, X)
    rows, values = rowvals(Q.factors), nonzeros(Q.factors)
    for j in 1:size(X, 2), reflection in order
        span = nzrange(Q.factors, reflection)
        weight = flip(Q.τ[reflection]) * sum(k -> conj(values[k]) * X[rows[k], j], span; init=zero(eltype(X)))
        foreach(k -> X[rows[k], j] -= values[k] * weight, span)
    end
    return X
end
lmul!(Q::QRSparseQ, X::AbstractVecOrMat) = reflect_all!(Q, identity, length(Q.τ):-1:1, X)
lmul!(Q::AdjointQ{<:Any,<:QRSparseQ}, X::AbstractVecOrMat) = reflect_all!(Q.Q, conj, 1:length(Q.Q.τ), X)
rmul!(X::AbstractMatrix, Q::Union{QRSparseQ,AdjointQ{<:Any,<:QRSparseQ}}) = (lmul!(Q', X'); X)

size(F::QRSparse) = (size(F.Q, 1), size(F.R, 2))
rank(F::QRSparse) = F.rank
rank(A::SparseMatrixCSC; options...) = rank(qr(A; options...))
LinearAlgebra.parts(::QRSparse) = ((:Q, "Q factor"), (:R, "R factor"), (:prow, "Row permutation"), (:pcol, "Column permutation"))
propertynames(::QRSparse, private::Bool=false) = (:R, :Q, :prow, :pcol)
Base.AbstractMatrix(F::QRSparse) = (F.Q * F.R)[invperm(F.prow), invperm(F.pcol)]

# The basic solution, which is zero in the columns that the rank leaves out.
function solve!(F::QRSparse, B::AbstractVecOrMat)
    kept, X = 1:F.rank, zeros(eltype(B), size(F, 2), Base.tail(size(B))...)
    X[F.pcol[kept], :] = UpperTriangular(F.R[kept, kept]) \ leading_rows(lmul!(F.Q', rows_at(B, F.prow)), F.rank)
    return X
end

# The shortest solution.
function solve_adjoint!(F::QRSparse, B::AbstractVecOrMat)
    kept, Y = 1:F.rank, zeros(eltype(B), size(F, 1), Base.tail(size(B))...)
    Y[kept, :] = UpperTriangular(F.R[kept, kept])' \ rows_at(B, F.pcol[kept])
    return rows_at(lmul!(F.Q, Y), invperm(F.prow))
end

end
