"""
The routines of LAPACK under their traditional names, for arrays of `Float32`, `Float64` and their complex types.

Each overwrites its matrices as LAPACK's documentation describes, takes sizes from the arrays and finds its own
workspace. The letters `uplo`, `how`, `side` and `unit` mean what they do in `BLAS`.
"""
module LAPACK

using ..LinearAlgebra: BlasComplex, BlasFloat, BlasInt, BlasReal, LIBRARY, Columns, LAPACKException, at_least,
    check_finite, check_letter, checknonsingular, checkpositivedefinite, checksquare, chkargsok, chkdiag, chklapackerror,
    chkside, chkstride1, chktrans, chkuplo, fortran, if_complex, if_real, lapack, libblastrampoline,
    load_openblas, real_scratch, sized, tril, triu, workspace

const liblapack = libblastrampoline
const chkfinite = check_finite
const chknonsingular = checknonsingular
const chkposdef = checkpositivedefinite

const Letter = AbstractChar
const Indices = AbstractVector{<:Union{Int,Cint}}

"The version of LAPACK."
function version()
    load_openblas()
    major, minor, patch = Ref{Cint}(), Ref{Cint}(), Ref{Cint}()
    ccall((:ilaver_, LIBRARY), Cvoid, (Ref{Cint}, Ref{Cint}, Ref{Cint}), major, minor, patch)
    return VersionNumber(major[], minor[], patch[])
end

# Calls a routine whose `info` can only tell of a failure to converge.
run(name::Val, ::Type{T}, arguments::Vararg{Any,N}) where {T,N} = chklapackerror(lapack(name, T, arguments...))

fresh(::Type{T}, dims::Integer...) where {T} = Array{T}(undef, map(n -> max(n, 0), dims))
integer_scratch(::Type{T}, n::Integer) where {T} = T <: Real ? fresh(Cint, n) : fresh(real(T), n)

# `B`, checked to be right-hand sides of `n` rows.
sides(B::AbstractVecOrMat, n::Integer) = Columns(sized(B, n, size(B, 2)))

# `ipiv`, checked to be row exchanges for a matrix of order `n`.
function exchanges(ipiv::Indices, n::Integer; signed::Bool=false)
    all(i -> 1 <= (signed ? abs(i) : i) <= n, sized(ipiv, n)) || throw(ArgumentError("a pivot lies outside 1:$n"))
    return ipiv
end

include("lapack_linear.jl")
include("lapack_orthogonal.jl")
include("lapack_spectral.jl")

end
