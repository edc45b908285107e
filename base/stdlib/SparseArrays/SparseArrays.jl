"Vectors and matrices that store only some of their elements, all others being zero."
module SparseArrays

import Base: *, +, -, /, \, ==, adjoint, convert, copy, copyto!, fill!, getindex, getproperty, inv, propertynames,
    setindex!, show, similar, size, transpose, vec, zero
import LinearAlgebra: cholesky, cholesky!, det, diag, dot, factorize, issuccess, ldlt, ldlt!, lmul!, logabsdet, logdet, lu,
    lu!, qr, rank, rmul!, solve!, solve_adjoint!
using Base: require_one_based_indexing
using Base.Broadcast: Broadcasted, DefaultArrayStyle
using LinearAlgebra
using LinearAlgebra: AbstractQ, AdjOrTrans, AdjointQ, Banded, HermOrSym, RowVector, StructuredMatrixStyle, Triangular,
    UnitSided, band_rows, check_inner_dimensions, check_rows, checksquare, dense_copy, flip_of, is_upper, mirror_of,
    product_eltype, rows_at, scale_by!, times
using Random: AbstractRNG, default_rng, randsubseq

export AbstractSparseArray, AbstractSparseMatrix, AbstractSparseVector, SparseMatrixCSC, SparseVector, blockdiag, droptol!,
    dropzeros, dropzeros!, findnz, fkeep!, ftranspose!, issparse, nnz, nonzeros, nzrange, permute, rowvals, sparse,
    sparse_hcat, sparse_hvcat, sparse_vcat, sparsevec, spdiagm, sprand, sprandn, spzeros

include("types.jl")
include("construction.jl")
include("indexing.jl")
include("rearranging.jl")
include("concatenation.jl")
include("broadcast.jl")
include("reductions.jl")
include("products.jl")
include("solve.jl")
include("show.jl")
include("suitesparse/umfpack.jl")
include("suitesparse/cholmod.jl")
include("suitesparse/spqr.jl")

end
