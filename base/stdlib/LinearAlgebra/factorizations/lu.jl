# Gaussian elimination with row exchanges, for full and tridiagonal matrices.

"The factorization `A[p, :] == L * U`, with the properties `L`, `U`, `p` and `P`."
struct LU{T,S<:AbstractMatrix{T},P<:AbstractVector{<:Integer}} <: Factorization{T}
    factors::S
    ipiv::P   # At step `k`, row `k` was exchanged with row `ipiv[k]`.
    info::Int # The first zero pivot, negated if rows could not be exchanged.
end
LU(A::AbstractMatrix{T}, ipiv::AbstractVector, info::Integer) where {T} = LU{T,typeof(A),typeof(ipiv)}(A, ipiv, info)
LU{T}(A::AbstractMatrix, ipiv::AbstractVector, info::Integer) where {T} = LU(convert(AbstractMatrix{T}, A), ipiv, info)
LU{T}(F::LU) where {T} = with_eltype(F, T)

lupivottype(::Type) = RowMaximum()

"""
    lu(A, pivot=RowMaximum(); check=true, allowsingular=false)

The `LU` factorization of a matrix. Unless `check` is false or `allowsingular` is true, a singular one is an error.
"""
function lu(A::AbstractMatrix{T}, pivot::PivotingStrategy=lupivottype(T); options...) where {T}
    S = field_type(T)
    return lu!(A isa Banded ? rewrapped(v -> dense_copy(v, S), Tridiagonal(A)) : copy_similar(A, S), pivot; options...)
end
lu(x::Number; options...) = lu(fill(x, 1, 1); options...)
lu(F::LU) = F

"Like `lu`, but keeps the factors in `A`."
function lu!(A::AbstractMatrix{T}, pivot::PivotingStrategy=lupivottype(T); check::Bool=true, allowsingular::Bool=false) where {T}
    A isa HermOrSym && return lu!(copytri!(A.data, A.uplo, A isa Hermitian), pivot; check, allowsingular)
    check && T <: Union{AbstractFloat,Complex{<:AbstractFloat}} && !(A isa Tridiagonal) && check_finite(A)
    F = pivot isa RowMaximum && is_blas_ready(A, T) ? LU(LAPACK.getrf!(A; check=false)...) : eliminate!(A, pivot)
    check && F.info < 0 && throw(ZeroPivotException(-F.info))
    check && F.info > 0 && !allowsingular && throw(SingularException(F.info))
    return F
end

function eliminate!(A::AbstractMatrix, pivot::PivotingStrategy)
    require_one_based_indexing(A)
    m, n = size(A)
    exchanges, info = collect(1:min(m, n)), 0
    for k in 1:min(m, n)
        row = pivot isa RowMaximum ? argmax(i -> abs(A[i, k]), k:m) :
              pivot isa RowNonZero ? something(findnext(!iszero, view(A, :, k), k), k) : k
        if iszero(A[row, k])
            info == 0 && (info = pivot isa NoPivot ? -k : k)
            continue
        end
        exchanges[k] = row
        swap_rows!(A, k, row)
        scale = inv(A[k, k])
        for i in k+1:m
            A[i, k] *= scale
        end
        for j in k+1:n, i in k+1:m
            @inbounds A[i, j] -= A[i, k] * A[k, j]
        end
    end
    return LU(A, exchanges, info)
end

# Exchanges add a second diagonal above. The multipliers in `dl` are not reordered by later exchanges.
function eliminate!(A::Tridiagonal{T}, pivot::PivotingStrategy) where {T}
    n, (; dl, d, du) = size(A, 1), A
    far, exchanges = fill!(similar(d, max(n - 2, 0)), zero(T)), collect(1:n)
    for k in 1:n-1
        if pivot isa RowMaximum ? abs(dl[k]) > abs(d[k]) : pivot isa RowNonZero && iszero(d[k])
            exchanges[k] = k + 1
            d[k], dl[k], du[k], d[k+1] = dl[k], d[k], d[k+1], du[k]
            k < n - 1 && ((far[k], du[k+1]) = (du[k+1], zero(T)))
        end
        iszero(d[k]) && continue
        dl[k] /= d[k]
        d[k+1] -= dl[k] * du[k]
        k < n - 1 && (du[k+1] -= dl[k] * far[k])
    end
    info = something(findfirst(iszero, d), 0)
    return LU(Tridiagonal(dl, d, du, far), exchanges, pivot isa NoPivot ? -info : info)
end

size(F::LU) = size(F.factors)
issuccess(F::LU; allowsingular::Bool=false) = F.info == 0 || (allowsingular && F.info > 0)
is_complete(F::LU) = F.info >= 0
parts(F::LU) = ((:L, "L factor"), (:U, F.info > 0 ? "U factor (rank-deficient)" : "U factor"), (:p, nothing))
propertynames(F::LU, private::Bool=false) = with_fields(F, private, :L, :U, :p, :P)
AbstractMatrix(F::LU) = (F.L * F.U)[invperm(F.p), :]
Tridiagonal(F::LU{<:Any,<:Tridiagonal}) = Tridiagonal(AbstractMatrix(F))

function ipiv2perm(exchanges::AbstractVector, n::Integer)
    order = collect(1:n)
    for (k, row) in enumerate(exchanges)
        order[k], order[row] = order[row], order[k]
    end
    return order
end

# Both factors in one full matrix.
function packed_factors(F::LU)
    A = F.factors
    A isa Tridiagonal || return A
    full = Matrix(A)
    copyto!(diagview(full, 2), A.du2)
    foreach(k -> swap_rows!(view(full, :, 1:k-1), k, F.ipiv[k]), eachindex(F.ipiv))
    return full
end

@inline function getproperty(F::LU{T}, name::Symbol) where {T}
    name === :L && return (L = tril!(packed_factors(F)[:, 1:minimum(size(F))]); fill!(diagview(L), one(T)); L)
    name === :U && return triu!(packed_factors(F)[1:minimum(size(F)), :])
    name === :p && return ipiv2perm(getfield(F, :ipiv), size(F, 1))
    return name === :P ? permutation_matrix(T, F.p) : getfield(F, name)
end

function solve!(F::LU, X::AbstractVecOrMat)
    for k in 1:checksquare(F)
        F.ipiv[k] == k || swap_rows!(X, k, F.ipiv[k])
    end
    return solve!(UpperTriangular(F.factors), solve!(UnitLowerTriangular(F.factors), X))
end

function solve_adjoint!(F::LU, X::AbstractVecOrMat)
    solve!(UnitLowerTriangular(F.factors)', solve!(UpperTriangular(F.factors)', X))
    for k in size(F, 1):-1:1
        swap_rows!(X, k, F.ipiv[k])
    end
    return X
end

function solve!(F::LU{<:Any,<:Tridiagonal}, X::AbstractVecOrMat)
    n, (; dl, d, du, du2) = size(F, 1), F.factors
    check_diagonal(F.factors)
    for j in 1:size(X, 2)
        for k in 1:n-1
            X[k, j], X[F.ipiv[k], j] = X[F.ipiv[k], j], X[k, j]
            X[k+1, j] -= dl[k] * X[k, j]
        end
        for k in n:-1:1
            k < n && (X[k, j] -= du[k] * X[k+1, j])
            k < n - 1 && (X[k, j] -= du2[k] * X[k+2, j])
            X[k, j] = d[k] \ X[k, j]
        end
    end
    return X
end

function solve_adjoint!(F::LU{<:Any,<:Tridiagonal}, X::AbstractVecOrMat)
    n, (; dl, d, du, du2) = size(F, 1), F.factors
    check_diagonal(F.factors)
    for j in 1:size(X, 2)
        for k in 1:n
            k > 1 && (X[k, j] -= du[k-1]' * X[k-1, j])
            k > 2 && (X[k, j] -= du2[k-2]' * X[k-2, j])
            X[k, j] = d[k]' \ X[k, j]
        end
        for k in n-1:-1:1
            X[k, j] -= dl[k]' * X[k+1, j]
            X[k, j], X[F.ipiv[k], j] = X[F.ipiv[k], j], X[k, j]
        end
    end
    return X
end

inv(F::LU{T,Matrix{T}}) where {T<:BlasFloat} = inv!(LU(copy(F.factors), F.ipiv, F.info))
inv!(F::LU{T,Matrix{T}}) where {T<:BlasFloat} = (checknonsingular(abs(F.info)); LAPACK.getri!(F.factors, F.ipiv))

exchange_sign(F::LU) = isodd(count(k -> F.ipiv[k] != k, 1:checksquare(F))) ? -1 : 1
det(F::LU{T}) where {T} = (sign = exchange_sign(F); issuccess(F) ? sign * prod(diag(F.factors)) : zero(T))
logabsdet(F::LU) = log_and_sign(diag(F.factors), exchange_sign(F))
