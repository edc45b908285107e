# Cholesky factorizations of positive definite and semidefinite matrices.

"The factorization `A == U' * U == L * L'`, with the properties `U` and `L`."
struct Cholesky{T,S<:AbstractMatrix} <: Factorization{T}
    factors::S
    uplo::Char
    info::Int
end
function Cholesky(A::AbstractMatrix{T}, uplo::Union{Symbol,AbstractChar}, info::Integer) where {T}
    return Cholesky{T,typeof(A)}(A, side_letter(uplo), info)
end
Cholesky(A::Union{UpperTriangular,LowerTriangular}) = Cholesky(A.data, A isa UpperTriangular ? 'U' : 'L', 0)
Cholesky{T}(F::Cholesky) where {T} = with_eltype(F, T)

"The factorization `A[p, p] == U' * U` of a positive semidefinite matrix, with the properties `U`, `L`, `p` and `P`."
struct CholeskyPivoted{T,S<:AbstractMatrix,P<:AbstractVector{<:Integer}} <: Factorization{T}
    factors::S
    uplo::Char
    piv::P
    rank::Int
    tol::Real
    info::Int
end
function CholeskyPivoted(A::AbstractMatrix{T}, uplo::AbstractChar, piv::AbstractVector, rank::Integer, tol::Real,
                         info::Integer) where {T}
    return CholeskyPivoted{T,typeof(A),typeof(piv)}(A, uplo, piv, rank, tol, info)
end

const AnyCholesky = Union{Cholesky,CholeskyPivoted}

"""
    cholesky(A, pivot=NoPivot(); check=true)
    cholesky(A, RowMaximum(); tol=0.0, check=true)

The `Cholesky` factorization of a Hermitian positive definite matrix. With pivoting, one that is only semidefinite
is factorized up to the first pivot below `tol`. Unless `check` is false, stopping early is an error.
"""
function cholesky(A::AbstractMatrix{T}, pivot::Union{NoPivot,RowMaximum}=NoPivot(); options...) where {T}
    S = eigtype(T)
    work = A isa Diagonal || A isa SymTridiagonal && pivot isa NoPivot ? copymutable_oftype(A, S) :
           A isa HermOrSym ? wrapped_as(A, dense_copy(copies_whole(A.data) ? A.data : A, S)) : dense_copy(A, S)
    return as_precise_as(cholesky!(work, pivot; options...), T)
end
cholesky(x::Number, uplo::Symbol=:U) = cholesky(Hermitian(fill(x, 1, 1), uplo))
cholesky(F::AnyCholesky) = F

"Like `cholesky`, but keeps the factor in `A`."
function cholesky!(A::AbstractMatrix{T}, ::NoPivot=NoPivot(); check::Bool=true) where {T}
    checksquare(A)
    data, uplo = A isa HermOrSym ? (A.data, A.uplo) : (A isa SymTridiagonal ? Bidiagonal(A.dv, diag(A, 1), :U) : A, 'U')
    info = !ishermitian(A) ? -1 : is_blas_ready(data, T) ? LAPACK.potrf!(uplo, data)[2] :
           upper_cholesky!(uplo == 'U' ? data : data')
    check && checkpositivedefinite(info)
    return Cholesky(data, uplo, info)
end

function cholesky!(A::AbstractMatrix{T}, ::RowMaximum; tol::Real=0.0, check::Bool=true) where {T}
    checksquare(A)
    data, uplo = A isa HermOrSym ? (A.data, A.uplo) : (A, 'U')
    order, rank, info = !ishermitian(A) ? (Int[], 0, -1) : is_blas_ready(data, T) ? LAPACK.pstrf!(uplo, data, tol)[2:4] :
                        pivoted_cholesky!(data, uplo, tol)
    check && info != 0 && throw(info < 0 ? PosDefException(info) : RankDeficientException(info))
    return CholeskyPivoted(data, uplo, order, rank, tol, info)
end

function upper_cholesky!(A::AbstractMatrix{T}) where {T}
    for j in 1:size(A, 1)
        top = first(band_rows(A, j))
        for i in top:j
            remainder = A[i, j]
            for k in top:i-1
                remainder -= A[k, i]' * A[k, j]
            end
            i == j && !(real(remainder) > zero(real(remainder))) && return j
            A[i, j] = i == j ? sqrt(real(remainder)) : A[i, i]' \ remainder
        end
    end
    return 0
end

function pivoted_cholesky!(data::AbstractMatrix{T}, uplo::Char, tol::Real) where {T}
    n, order = size(data, 1), collect(1:size(data, 1))
    A = data isa Diagonal ? data : uplo == 'U' ? copytri!(data, uplo, true) : copytri!(data, uplo, true)'
    least = tol < 0 ? n * eps(real(T)) * maximum(real, diag(A); init=zero(real(T))) : tol
    for k in 1:n
        best = argmax(i -> real(A[i, i]), k:n)
        real(A[best, best]) > least || return (order, k - 1, 1)
        swap_rows!(order, k, best)
        A isa Diagonal ? swap_rows!(A.diag, k, best) : swap_rows!(transpose(swap_rows!(A, k, best)), k, best)
        A[k, k] = sqrt(real(A[k, k]))
        A isa Diagonal && continue
        A[k, k+1:n] /= A[k, k]
        A[k+1:n, k+1:n] -= conj(A[k, k+1:n]) * transpose(A[k, k+1:n])
    end
    return (order, n, 0)
end

@inline function getproperty(F::AnyCholesky, name::Symbol)
    A, uplo = getfield(F, :factors), getfield(F, :uplo)
    name in (:U, :L, :UL) && A isa Diagonal && return A
    name === :U && return UpperTriangular(uplo == 'U' ? A : copy(A'))
    name === :L && return LowerTriangular(uplo == 'L' ? A : copy(A'))
    name === :UL && return uplo == 'U' ? UpperTriangular(A) : LowerTriangular(A)
    F isa CholeskyPivoted && name === :p && return getfield(F, :piv)
    F isa CholeskyPivoted && name === :P && return permutation_matrix(eltype(F), invperm(getfield(F, :piv)))
    return getfield(F, name)
end

size(F::AnyCholesky) = size(F.factors)
issuccess(F::AnyCholesky) = F.info == 0
is_complete(F::CholeskyPivoted) = F.info >= 0
propertynames(F::AnyCholesky, private::Bool=false) = with_fields(F, private, :U, :L, (F isa Cholesky ? (:UL,) : (:p, :P))...)
function parts(F::AnyCholesky)
    caption = "$(F.uplo) factor" * (F isa CholeskyPivoted ? " with rank $(F.rank)" : "")
    triangles = ((:L, F.uplo == 'L' ? caption : nothing), (:U, F.uplo == 'U' ? caption : nothing))
    return F isa Cholesky ? triangles : (triangles..., (:p, "permutation"))
end
adjoint(F::AnyCholesky) = F
rank(F::CholeskyPivoted) = F.rank
is_deficient(F::AnyCholesky) = F isa CholeskyPivoted && F.rank < size(F, 1)
det(F::AnyCholesky) = prod(x -> real(x)^2, diag(F.factors); init=one(real(eltype(F)))) * !is_deficient(F)
function logdet(F::AnyCholesky)
    R = real(eltype(F))
    return is_deficient(F) ? R(-Inf) : 2 * sum(x -> log(real(x)), diag(F.factors); init=zero(R))
end
logabsdet(F::AnyCholesky) = (logdet(F), one(eltype(F)))
AbstractMatrix(F::Cholesky) = F.factors isa Diagonal ? F.L * F.U : Matrix(F.L * F.U)
AbstractMatrix(F::CholeskyPivoted) = (U = F.U[1:F.rank, invperm(F.piv)]; U' * U)

function solve_with_factor!(F::AnyCholesky, X::AbstractVecOrMat{T}) where {T}
    A = F.factors
    is_blas_ready(A, T) && is_blas_ready(X, T) && return LAPACK.potrs!(F.uplo, A, X)
    lower = A isa Union{Diagonal,Bidiagonal} ? (F.uplo == 'L' ? A : A') : F.uplo == 'L' ? LowerTriangular(A) : UpperTriangular(A)'
    return solve!(lower', solve!(lower, X))
end

solve!(F::Cholesky, X::AbstractVecOrMat) = solve_with_factor!(F, X)
function solve!(F::CholeskyPivoted, X::AbstractVecOrMat)
    is_deficient(F) && throw(RankDeficientException(F.info))
    X[F.piv, :] = solve_with_factor!(F, X[F.piv, :])
    return X
end

inv(F::Cholesky) = inv!(Cholesky(copy(F.factors), F.uplo, F.info))
function inv!(F::Cholesky{T}) where {T}
    F.factors isa Diagonal && return Diagonal(inv.(abs2.(F.factors.diag)))
    return copytri!(is_blas_ready(F.factors, T) ? LAPACK.potri!(F.uplo, F.factors) : F \ Matrix{T}(I, size(F)), F.uplo, true)
end

"Whether a matrix is Hermitian and positive definite."
isposdef(A::AbstractMatrix) = A isa Diagonal ? all(isposdef, A.diag) : ishermitian(A) && issuccess(cholesky(A; check=false))
isposdef(x::Number) = isreal(x) && real(x) > 0
isposdef(J::UniformScaling) = isposdef(J.λ)
isposdef(F::AnyCholesky) = issuccess(F)
"Like `isposdef`, but overwrites `A`."
isposdef!(A::AbstractMatrix) = ishermitian(A) && issuccess(cholesky!(A; check=false))

# Turns the factor of `A` into that of `A + sign * v * v'`, a row at a time.
function modify_by_rank_one!(F::Cholesky, v::AbstractVector, sign::Int)
    length(v) == size(F, 1) || throw(DimensionMismatch("updating vector must fit size of factorization"))
    U = F.uplo == 'U' ? F.factors : F.factors'
    conj!(v)
    for k in eachindex(v)
        old = real(U[k, k])
        square = old^2 + sign * abs2(v[k])
        square > 0 || throw(PosDefException(k))
        c, s = sqrt(square) / old, v[k] / old
        U[k, k] = sqrt(square)
        for j in k+1:length(v)
            U[k, j] = (U[k, j] + sign * conj(s) * v[j]) / c
            v[j] = c * v[j] - s * U[k, j]
        end
    end
    return F
end

"Like `lowrankupdate`, but overwrites `F` and `v`."
lowrankupdate!(F::Cholesky, v::AbstractVector) = modify_by_rank_one!(F, v, 1)
"Like `lowrankdowndate`, but overwrites `F` and `v`."
lowrankdowndate!(F::Cholesky, v::AbstractVector) = modify_by_rank_one!(F, v, -1)
"The factorization of `A + v * v'`, from the `Cholesky` factorization of `A`."
lowrankupdate(F::Cholesky{T}, v::AbstractVector) where {T} = lowrankupdate!(copy(F), dense_copy(v, T))
"The factorization of `A - v * v'`, from the `Cholesky` factorization of `A`."
lowrankdowndate(F::Cholesky{T}, v::AbstractVector) where {T} = lowrankdowndate!(copy(F), dense_copy(v, T))
