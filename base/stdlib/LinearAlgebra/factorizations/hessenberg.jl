# The reduction of a square matrix to one that is zero below its first subdiagonal.

"The factorization `A == Q * (H + μ * I) * Q'`. Adding a multiple of `I` to it changes only `μ`."
struct Hessenberg{T,SH<:AbstractMatrix,S<:AbstractMatrix,W<:AbstractVector,V<:Number} <: Factorization{T}
    H::SH
    uplo::Char
    factors::S
    τ::W
    μ::V
end
function Hessenberg(H::AbstractMatrix, uplo::AbstractChar, factors::AbstractMatrix, τ::AbstractVector, μ::Number)
    return Hessenberg{promote_type(eltype(factors), typeof(μ)),typeof(H),typeof(factors),typeof(τ),typeof(μ)}(H, uplo, factors, τ, μ)
end

"The `Hessenberg` factorization of a square matrix. For a Hermitian wrapper, `H` is a real `SymTridiagonal`."
function hessenberg(A::AbstractMatrix{T}) where {T}
    work = dense_copy(A, eigtype(T))
    return hessenberg!(A isa RealHermSymComplexHerm ? wrapped_as(A, work) : work)
end

"Like `hessenberg`, but keeps the factors in `A`."
function hessenberg!(A::AbstractMatrix)
    if A isa RealHermSymComplexHerm
        factors, τ, d, e = LAPACK.hetrd!(A.uplo, A.data)
        return Hessenberg(SymTridiagonal(d, e), A.uplo, factors, τ, false)
    end
    factors, τ = LAPACK.gehrd!(A)
    return Hessenberg(UpperHessenberg(factors), 'L', factors, τ, false)
end

function getproperty(F::Hessenberg, name::Symbol)
    name === :Q || return getfield(F, name)
    return HessenbergQ{eltype(F.factors),typeof(F.factors),typeof(F.τ),F.H isa SymTridiagonal}(F.uplo, F.factors, F.τ)
end

size(F::Hessenberg) = size(F.H)
parts(F::Hessenberg) = ((:Q, "Q factor"), (:H, "H factor"), (:μ, iszero(F.μ) ? nothing : "with shift μI for μ"))
propertynames(F::Hessenberg, private::Bool=false) = with_fields(F, private, :Q, :H, :μ)
shifted_middle(F::Hessenberg) = F.H + F.μ * I
det(F::Hessenberg) = det(shifted_middle(F))
logabsdet(F::Hessenberg) = logabsdet(shifted_middle(F))
AbstractMatrix(F::Hessenberg) = F.Q * shifted_middle(F) * F.Q'
solve!(F::Hessenberg, X::AbstractVecOrMat) = lmul!(F.Q, solve!(shifted_middle(F), lmul!(F.Q', X)))
solve_adjoint!(F::Hessenberg, X::AbstractVecOrMat) = F.Q * (shifted_middle(F)' \ lmul!(F.Q', X))

(+)(F::Hessenberg, J::UniformScaling) = Hessenberg(F.H, F.uplo, F.factors, F.τ, F.μ + J.λ)
(+)(J::UniformScaling, F::Hessenberg) = F + J
(-)(F::Hessenberg, J::UniformScaling) = F + -J
(-)(J::UniformScaling, F::Hessenberg) = -F + J
(-)(F::Hessenberg) = F * -1
(*)(F::Hessenberg, x::Number) = Hessenberg(F.H * x, F.uplo, F.factors, F.τ, F.μ * x)
(*)(x::Number, F::Hessenberg) = F * x
