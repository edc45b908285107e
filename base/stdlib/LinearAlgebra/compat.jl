# Names that are not public, but that packages use or extend.

const AdjointAbsVec{T} = Adjoint{T,<:AbstractVector}
const AdjointAbsMat{T} = Adjoint{T,<:AbstractMatrix}
const TransposeAbsVec{T} = Transpose{T,<:AbstractVector}
const TransposeAbsMat{T} = Transpose{T,<:AbstractMatrix}
const AdjOrTransAbsVec{T} = AdjOrTrans{T,<:AbstractVector}
const AdjOrTransAbsMat{T} = AdjOrTrans{T,<:AbstractMatrix}
const StridedMaybeAdjOrTransMat{T} = Union{StridedMatrix{T},AdjOrTrans{T,<:StridedMatrix}}
const UpperOrUnitUpperTriangular{T,S} = Union{UpperTriangular{T,S},UnitUpperTriangular{T,S}}
const LowerOrUnitLowerTriangular{T,S} = Union{LowerTriangular{T,S},UnitLowerTriangular{T,S}}
const UpperOrLowerTriangular{T,S} = Union{UpperOrUnitUpperTriangular{T,S},LowerOrUnitLowerTriangular{T,S}}
const RealOrComplex = Union{Real,Complex}

const matprod = sum_of_products
const wrapperop = flip_of
const copy_oftype = copymutable_oftype
const choltype = eigtype
const lutype = field_type
const generic_norm1 = norm1
const generic_norm2 = norm2
const generic_normInf = normInf
const generic_normMinusInf = normMinusInf
const generic_normp = normp

char_uplo(uplo::Symbol) = side_letter(uplo)
sym_uplo(uplo::AbstractChar) = Symbol(side_letter(uplo))
qrfactUnblocked!(A::AbstractMatrix) = householder!(A, NoPivot())

function generic_lufact!(A::AbstractMatrix, pivot::PivotingStrategy=RowMaximum(); check::Bool=true)
    F = eliminate!(A, pivot)
    check && F.info != 0 && throw(F.info < 0 ? ZeroPivotException(-F.info) : SingularException(F.info))
    return F
end

function _chol!(A::AbstractMatrix, ::Type{K}) where {K<:Union{UpperTriangular,LowerTriangular}}
    return (K(A), cholesky!(Hermitian(A, K <: UpperTriangular ? :U : :L); check=false).info)
end

# Exchanges two rows and the same two columns.
rcswap!(i::Integer, j::Integer, A::AbstractMatrix) = (swap_rows!(transpose(swap_rows!(A, i, j)), i, j); A)

# The two scales of `mul!`, as a function of a product and perhaps of what was there before.
struct MulAddMul{ais1,bis0,TA,TB}
    alpha::TA
    beta::TB
end
MulAddMul(α::TA=true, β::TB=false) where {TA,TB} = MulAddMul{isone(α),iszero(β),TA,TB}(α, β)
(scales::MulAddMul{ais1})(x) where {ais1} = ais1 ? x : x * scales.alpha
(scales::MulAddMul{<:Any,bis0})(x, y) where {bis0} = bis0 ? scales(x) : scales(x) + y * scales.beta

versioninfo(io::IO=stdout) = println(io, BLAS.get_config(), "\nThreads: ", BLAS.get_num_threads())
