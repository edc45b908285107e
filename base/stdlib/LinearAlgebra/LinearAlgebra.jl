"Products, norms, linear systems, factorizations and matrices with structure."
module LinearAlgebra

import Base: *, +, -, /, \, ^, ==, adjoint, axes, conj, convert, copy, copyto!, eltype, fill!, getindex, getproperty,
    imag, inv, isapprox, isone, iszero, iterate, kron, kron!, ndims, one, oneunit, parent, propertynames, real,
    setindex!, show, similar, size, strides, transpose, vec, zero
using Base: @propagate_inbounds, BitInteger, IEEEFloat, promote_op, require_one_based_indexing
using Base.Broadcast: Broadcasted, DefaultArrayStyle

export Adjoint, BLAS, Bidiagonal, BunchKaufman, Cholesky, CholeskyPivoted, ColumnNorm, Diagonal, Eigen, Factorization,
    GeneralizedEigen, GeneralizedSVD, GeneralizedSchur, Hermitian, Hessenberg, I, LAPACK, LAPACKException, LDLt, LQ, LU,
    LowerTriangular, NoPivot, PosDefException, QR, QRPivoted, RankDeficientException, RowMaximum, RowNonZero, SVD, Schur,
    SingularException, SymTridiagonal, Symmetric, Transpose, Tridiagonal, UniformScaling, UnitLowerTriangular,
    UnitUpperTriangular, UpperHessenberg, UpperTriangular, ZeroPivotException
export /, \, adjoint, adjoint!, axpby!, axpy!, bunchkaufman, bunchkaufman!, cholesky, cholesky!, cond, condskeel,
    convert, copy_adjoint!, copy_transpose!, copyto!, copytrito!, cross, det, diag, diagind, diagm, diagview, dot, eigen,
    eigen!, eigmax, eigmin, eigvals, eigvals!, eigvecs, factorize, givens, hermitianpart, hermitianpart!, hessenberg,
    hessenberg!, inertia, isdiag, ishermitian, isposdef, isposdef!, issuccess, issymmetric, istril, istriu, kron, kron!,
    ldiv!, ldlt, ldlt!, lmul!, logabsdet, logdet, lowrankdowndate, lowrankdowndate!, lowrankupdate, lowrankupdate!, lq,
    lq!, lu, lu!, lyap, mul!, norm, normalize, normalize!, nullspace, opnorm, ordschur, ordschur!, pinv, qr, qr!, rank,
    rdiv!, reflect!, rmul!, rotate!, schur, schur!, svd, svd!, svdvals, svdvals!, sylvester, tr, transpose, transpose!,
    tril, tril!, triu, triu!, ×, ⋅
public AbstractTriangular, Givens, checksquare, fillstored!, haszero, hermitian, hermitian_type, isbanded, matprod_dest,
    peakflops, symmetric, symmetric_type, zeroslike

include("types.jl")
include("native/fortran.jl")
include("transposes.jl")
include("structured.jl")
include("structured_arithmetic.jl")
include("diagonals.jl")
include("vectors.jl")
include("norms.jl")
include("native/blas.jl")
include("native/lapack.jl")
include("products.jl")
include("scaling.jl")
include("solve.jl")
include("determinants.jl")
for name in ("common", "lu", "indefinite", "cholesky", "rotations", "reflections", "qr", "hessenberg", "eigen", "svd",
             "schur", "iterations")
    include("factorizations/$name.jl")
end
include("functions.jl")
include("compat.jl")

end
