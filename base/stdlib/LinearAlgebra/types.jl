# Exceptions, options and the matrix types, declared together because their methods name one another.

const BlasReal = Union{Float32,Float64}
const BlasComplex = Union{ComplexF32,ComplexF64}
const BlasFloat = Union{BlasReal,BlasComplex}

"A matrix has no inverse; `info` is the position of the zero pivot."
struct SingularException <: Exception
    info::Int
end
"A matrix is not positive definite; `info` is the first leading block that is not, or -1 if it is not Hermitian."
struct PosDefException <: Exception
    info::Int
end
"A factorization without pivoting met a zero at position `info`."
struct ZeroPivotException <: Exception
    info::Int
end
"A matrix has lower rank than the operation needs."
struct RankDeficientException <: Exception
    info::Int
end
"A LAPACK routine failed with the code `info`."
struct LAPACKException <: Exception
    info::Int
end

function Base.showerror(io::IO, failure::PosDefException)
    print(io, "PosDefException: matrix is not ", failure.info == -1 ? "Hermitian" :
          "positive definite", "; Factorization failed.")
end
function Base.showerror(io::IO, ::ZeroPivotException)
    print(io, "ZeroPivotException: factorization encountered one or more zero pivots. ",
          "Consider switching to a pivoted LU factorization.")
end

abstract type PivotingStrategy end
"Asks a factorization to keep the order of rows and columns."
struct NoPivot <: PivotingStrategy end
"Asks a factorization to pivot on the first element that is not zero."
struct RowNonZero <: PivotingStrategy end
"Asks a factorization to pivot on the element of largest magnitude."
struct RowMaximum <: PivotingStrategy end
"Asks `qr` to take the remaining column of largest norm next."
struct ColumnNorm <: PivotingStrategy end

abstract type Algorithm end
"Asks `svd` or `eigen` to divide and conquer."
struct DivideAndConquer <: Algorithm end
"Asks `svd` or `eigen` for QR iteration, which is slower and a little more accurate."
struct QRIteration <: Algorithm end
"Asks `eigen` for the method of multiple relatively robust representations."
struct RobustRepresentations <: Algorithm end

"An orthogonal or unitary matrix that is applied without being formed. It defines `size`, `lmul!` and `rmul!`."
abstract type AbstractQ{T} end

"A matrix held as a product of factors, which makes solving with it cheap."
abstract type Factorization{T} end

"The conjugate transpose of `parent`, sharing its elements. `A'` makes one."
struct Adjoint{T,P} <: AbstractMatrix{T}
    parent::P
end
"The transpose of `parent`, sharing its elements."
struct Transpose{T,P} <: AbstractMatrix{T}
    parent::P
end

const AdjOrTrans{T,P} = Union{Adjoint{T,P},Transpose{T,P}}
const RowVector{T} = AdjOrTrans{T,<:AbstractVector}

"The square matrix with the vector `diag` on its diagonal and zeros elsewhere."
struct Diagonal{T,V<:AbstractVector{T}} <: AbstractMatrix{T}
    diag::V
    Diagonal{T,V}(diag) where {T,V<:AbstractVector{T}} = (require_one_based_indexing(diag); new(diag))
end

"The matrix with diagonal `dv`, and `ev` just above (`:U`) or below (`:L`) it."
struct Bidiagonal{T,V<:AbstractVector{T}} <: AbstractMatrix{T}
    dv::V
    ev::V
    uplo::Char
    Bidiagonal{T,V}(dv, ev, uplo) where {T,V} = new(dv, off_diagonal(ev, dv), side_letter(uplo))
end

"The matrix with diagonal `d`, `dl` just below it and `du` just above."
struct Tridiagonal{T,V<:AbstractVector{T}} <: AbstractMatrix{T}
    dl::V
    d::V
    du::V
    du2::V # The second diagonal above, which only the factors from `lu` have.
    Tridiagonal{T,V}(dl, d, du, du2) where {T,V} = new(dl, d, du, du2)
    function Tridiagonal{T,V}(dl, d, du) where {T,V}
        require_one_based_indexing(dl, d, du)
        length(dl) == length(du) == max(length(d) - 1, 0) || throw(ArgumentError(
            "cannot construct Tridiagonal from incompatible lengths of subdiagonal, diagonal and superdiagonal: \
             ($(length(dl)), $(length(d)), $(length(du)))"))
        return new(dl, d, Base.unalias(dl, du))
    end
end

"The symmetric matrix with diagonal `dv`, and `ev` on either side of it."
struct SymTridiagonal{T,V<:AbstractVector{T}} <: AbstractMatrix{T}
    dv::V
    ev::V
    SymTridiagonal{T,V}(dv, ev) where {T,V} = new(dv, length(ev) == length(dv) ? ev : off_diagonal(ev, dv))
end

"A matrix that is zero on one side of its diagonal."
abstract type AbstractTriangular{T} <: AbstractMatrix{T} end

for (name, doc) in ((:UpperTriangular, "upper triangle of a square matrix"),
                    (:LowerTriangular, "lower triangle of a square matrix"),
                    (:UnitUpperTriangular, "upper triangle of a square matrix, with ones on the diagonal"),
                    (:UnitLowerTriangular, "lower triangle of a square matrix, with ones on the diagonal"))
    @eval begin
        @doc $("A view of the " * doc * ".") struct $name{T,S<:AbstractMatrix{T}} <: AbstractTriangular{T}
            data::S
            $name{T,S}(data) where {T,S<:AbstractMatrix{T}} = (require_one_based_indexing(data); checksquare(data); new(data))
        end
        $name(A::AbstractMatrix{T}) where {T} = A isa $name ? A : $name{T,typeof(A)}(A)
        $name{T}(A::AbstractMatrix) where {T} = $name(convert(AbstractMatrix{T}, A))
    end
end

"A view of a matrix in which everything below the first subdiagonal is zero."
struct UpperHessenberg{T,S<:AbstractMatrix{T}} <: AbstractMatrix{T}
    data::S
end
UpperHessenberg(A::UpperHessenberg) = A
UpperHessenberg{T}(A::AbstractMatrix) where {T} = UpperHessenberg(convert(AbstractMatrix{T}, A))

"The symmetric matrix given by the upper (`:U`) or lower (`:L`) triangle of `data`."
struct Symmetric{T,S<:AbstractMatrix{<:T}} <: AbstractMatrix{T}
    data::S
    uplo::Char
end
"The Hermitian matrix given by the upper (`:U`) or lower (`:L`) triangle of `data`."
struct Hermitian{T,S<:AbstractMatrix{<:T}} <: AbstractMatrix{T}
    data::S
    uplo::Char
end

"`λ` times an identity matrix of whatever size is needed."
struct UniformScaling{T<:Number}
    λ::T
end

const UpperSided{T} = Union{UpperTriangular{T},UnitUpperTriangular{T}}
const LowerSided{T} = Union{LowerTriangular{T},UnitLowerTriangular{T}}
const UnitSided{T} = Union{UnitUpperTriangular{T},UnitLowerTriangular{T}}
const Triangular{T} = Union{UpperSided{T},LowerSided{T}}
const Banded{T} = Union{Diagonal{T},Bidiagonal{T},Tridiagonal{T},SymTridiagonal{T}}
const Structured{T} = Union{Banded{T},Triangular{T},UpperHessenberg{T}}
const HermOrSym{T,S} = Union{Hermitian{T,S},Symmetric{T,S}}
const RealHermSym{T<:Real,S} = HermOrSym{T,S}
const RealHermSymComplexHerm{T<:Real,S} = Union{HermOrSym{T,S},Hermitian{Complex{T},S}}
const RealHermSymComplexSym{T<:Real,S} = Union{HermOrSym{T,S},Symmetric{Complex{T},S}}

function side_letter(uplo)
    uplo in (:U, 'U') && return 'U'
    uplo in (:L, 'L') && return 'L'
    throw(ArgumentError("uplo argument must be either :U (upper) or :L (lower)"))
end

function off_diagonal(ev, dv)
    length(ev) == max(length(dv) - 1, 0) || throw(DimensionMismatch("length of diagonal vector is $(length(dv)), \
        length of off-diagonal vector is $(length(ev))"))
    return ev
end

"The order of a square matrix, or those of several. Throws a `DimensionMismatch` for any other."
checksquare(A) = size(A, 1) == size(A, 2) ? size(A, 1) : throw_not_square(size(A))
@noinline throw_not_square(dims::Tuple) = throw(DimensionMismatch("matrix is not square: dimensions are $dims"))
checksquare(A, others...) = Int[checksquare(B) for B in (A, others...)]

# The element types in which elimination, and factorizations that take roots, are done.
field_type(::Type{T}) where {T} = typeof(oneunit(T) / one(T))
root_type(::Type{T}) where {T} = typeof(oneunit(T) / sqrt(abs2(one(T))))
eigtype(::Type{T}) where {T} = promote_type(Float32, root_type(T))

dense_copy(A::AbstractArray{<:Any,N}, ::Type{T}) where {N,T} = copyto!(Array{T,N}(undef, size(A)), A)
copy_similar(A::AbstractArray, ::Type{T}) where {T} = copyto!(similar(A, T, size(A)), A)
copymutable_oftype(A::AbstractArray, ::Type{T}) where {T} = copyto!(similar(A, T), A)

"Whether `zero(T)` gives the one zero that all values of type `T` share."
haszero(::Type{T}) where {T} = T <: Number && isconcretetype(T)
zero_like(A::AbstractArray{T}, indices...) where {T} = haszero(T) ? zero(T) : zero(A[indices...])
