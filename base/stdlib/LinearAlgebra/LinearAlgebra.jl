"Products, norms, linear systems, factorizations and matrices with structure."
module LinearAlgebra

import Base: *, +, -, /, \, ^, ==, adjoint, axes, conj, convert, copy, copyto!, eltype, getindex, getproperty, imag,
    inv, isapprox, isone, iszero, iterate, kron, kron!, ndims, one, oneunit, parent, propertynames, real, setindex!,
    show, similar, size, strides, transpose, vec, zero
using Base: BitInteger, IEEEFloat, promote_op, require_one_based_indexing

export AbstractTriangular, Adjoint, BLAS, Bidiagonal, BunchKaufman, Cholesky, CholeskyPivoted, ColumnNorm, Diagonal,
    Eigen, Factorization, GeneralizedEigen, GeneralizedSchur, Hermitian, Hessenberg, I, LAPACK,
        LAPACKException, LDLt,
    LQ, LU, LowerTriangular, NoPivot, PosDefException, QR, QRPivoted, RankDeficientException, RowMaximum,
        RowNonZero,
    SVD, Schur, SingularException, SymTridiagonal, Symmetric, Transpose, Tridiagonal, UniformScaling,
    UnitLowerTriangular, UnitUpperTriangular, UpperHessenberg, UpperTriangular, ZeroPivotException, adjoint,
        adjoint!,
    axpby!, axpy!, bunchkaufman, bunchkaufman!, cholesky, cholesky!, cond, condskeel, copy_adjoint!,
        copy_transpose!,
    copyto!, copytrito!, cross, det, diag, diagind, diagm, diagview, dot, eigen, eigen!, eigmax, eigmin, eigvals,
    eigvals!, eigvecs, factorize, givens, hermitianpart, hermitianpart!, hessenberg, hessenberg!, isdiag,
        ishermitian,
    isposdef, isposdef!, issuccess, issymmetric, istril, istriu, kron, kron!, ldiv!, ldlt, ldlt!, lmul!, logabsdet,
    logdet, lowrankdowndate, lowrankdowndate!, lowrankupdate, lowrankupdate!, lq, lq!, lu, lu!, lyap, mul!, norm,
    normalize, normalize!, nullspace, opnorm, ordschur, ordschur!, pinv, qr, qr!, rank, rdiv!, reflect!,
        rmul!, rotate!,
    schur, schur!, svd, svd!, svdvals, svdvals!, sylvester, tr, transpose, transpose!, tril, tril!, triu,
        triu!, ×, ⋅
public Givens, checksquare, fillstored!, isbanded, matprod_dest, peakflops

include("types.jl")
include("fortran.jl")
include("transposes.jl")
include("structured.jl")
include("products.jl")
include("generic.jl")
include("scaling.jl")
include("solve.jl")
include("lu.jl")
include("cholesky.jl")
include("qr.jl")
include("spectral.jl")
include("functions.jl")
include("blas.jl")

end
