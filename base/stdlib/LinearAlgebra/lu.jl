# The factorizations that come from Gaussian elimination: LU, LDLᵀ and Bunch-Kaufman.

"The factorization `A[p, :] == L * U`, with the properties `L`, `U`, `p` and `P`."
struct LU{T,S<:AbstractMatrix{T},P<:AbstractVector{<:Integer}} <: Factorization{T}
    factors::S
    ipiv::P   # At step `k`, row `k` was exchanged with row `ipiv[k]`.
    info::Int # The first zero pivot, negated if rows could not be exchanged.
end

"The `LU` factorization of a matrix. Unless `check` is false, a singular one is an error."
function lu(A::AbstractMatrix{T}, pivot::PivotingStrategy=RowMaximum(); options...) where {T}
    return lu!(dense_copy(A, field_type(T)), pivot; options...)
end
lu(x::Number; options...) = lu(fill(x, 1, 1); options...)

"Like `lu`, but keeps the factors in `A`."
function lu!(A::AbstractMatrix{T}, pivot::PivotingStrategy=RowMaximum(); check::Bool=true,
             allowsingular::Bool=false) where {T}
    if T <: BlasFloat && pivot isa RowMaximum && is_blas_ready(A, T)
        check && check_finite(A)
        exchanges = Vector{BlasInt}(undef, min(size(A)...))
        info = lapack(Val(:getrf), T, size(A, 1), size(A, 2), A, leading(A), exchanges)
        F = LU(A, Vector{Int}(exchanges), info)
    else
        F = eliminate!(A, pivot)
    end
    check && F.info < 0 && throw(ZeroPivotException(-F.info))
    check && F.info > 0 && !allowsingular && throw(SingularException(F.info))
    return F
end

function eliminate!(A::AbstractMatrix, pivot::PivotingStrategy)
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
            A[i, j] -= A[i, k] * A[k, j]
        end
    end
    return LU(A, exchanges, info)
end

size(F::LU) = size(F.factors)
issuccess(F::LU; allowsingular::Bool=false) = F.info == 0 || (allowsingular && F.info > 0)
parts(::LU) = ((:L, "L factor"), (:U, "U factor"), (:p, nothing))
propertynames(::LU, private::Bool=false) = (:L, :U, :p, :P)
(::Type{Matrix})(F::LU) = (F.L * F.U)[invperm(F.p), :]

function exchanged_order(exchanges, n::Int)
    order = collect(1:n)
    for (k, row) in enumerate(exchanges)
        order[k], order[row] = order[row], order[k]
    end
    return order
end

permutation_matrix(::Type{T}, order) where {T} = Matrix{T}(I, length(order), length(order))[order, :]

@inline function getproperty(F::LU{T}, name::Symbol) where {T}
    A = getfield(F, :factors)
    name === :L && return T[i == j ? one(T) : i > j ? A[i, j] :
                            zero(T) for i in 1:size(A, 1), j in 1:min(size(A)...)]
    name === :U && return triu!(A[1:min(size(A)...), :])
    name === :p && return exchanged_order(getfield(F, :ipiv), size(A, 1))
    name === :P && return permutation_matrix(T, exchanged_order(getfield(F, :ipiv), size(A, 1)))
    return getfield(F, name)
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

function inv(F::LU{T,Matrix{T}}) where {T<:BlasFloat}
    A = copy(F.factors)
    info = lapack(Val(:getri), T, checksquare(A), A, leading(A), Vector{BlasInt}(F.ipiv), workspace(T))
    return info == 0 ? A : throw(SingularException(info))
end

exchange_sign(F::LU) = isodd(count(k -> F.ipiv[k] != k, 1:checksquare(F))) ? -1 : 1
det(F::LU{T}) where {T} = (sign = exchange_sign(F); issuccess(F) ? sign * prod(diag(F.factors)) : zero(T))
logabsdet(F::LU) = log_and_sign(diag(F.factors), exchange_sign(F))

"The factorization `S == L * D * L'` of a `SymTridiagonal`, with the properties `L`, `D`, `Lt` and `d`."
struct LDLt{T,S<:AbstractMatrix{T}} <: Factorization{T}
    data::S
end

"The `LDLt` factorization of a symmetric tridiagonal matrix."
ldlt(S::SymTridiagonal{T}) where {T} = ldlt!(rewrapped(v -> dense_copy(v, field_type(T)), S))

"Like `ldlt`, but keeps the factors in `S`."
function ldlt!(S::SymTridiagonal)
    for k in 1:size(S, 1)-1
        iszero(S.dv[k]) && throw(ZeroPivotException(k))
        S.ev[k] /= S.dv[k]
        S.dv[k+1] -= S.ev[k]^2 * S.dv[k]
    end
    return LDLt(S)
end

size(F::LDLt) = size(F.data)
parts(::LDLt) = ((:L, "L factor"), (:D, "D factor"))
det(F::LDLt) = prod(F.d)
logabsdet(F::LDLt) = log_and_sign(F.d, 1)
(::Type{Matrix})(F::LDLt) = Matrix(F.L * F.D * F.Lt)

function getproperty(F::LDLt, name::Symbol)
    S = getfield(F, :data)
    name === :d && return S.dv
    name === :D && return Diagonal(S.dv)
    return name === :L ? UnitLowerTriangular(S) : name === :Lt ? UnitUpperTriangular(S) : getfield(F, name)
end

function solve!(F::LDLt, X::AbstractVecOrMat)
    L = Bidiagonal(fill(one(eltype(F)), size(F, 1)), diag(F.data, 1), :L)
    return solve!(transpose(L), solve!(F.D, solve!(L, X)))
end

"""
The factorization `A[p, p] == U * D * U'`, or the same with `L`, of a Hermitian or symmetric matrix.
`D` has blocks of order one and two.
"""
struct BunchKaufman{T,S<:AbstractMatrix{T},P<:AbstractVector{<:Integer}} <: Factorization{T}
    triangle::S
    D::Tridiagonal{T,Vector{T}}
    p::P
    uplo::Char
    symmetric::Bool
    info::Int
end

"The `BunchKaufman` factorization of a Hermitian or symmetric matrix; `rook` chooses rook pivoting."
function bunchkaufman(A::AbstractMatrix, rook::Bool=false; check::Bool=true)
    symmetric = issymmetric(A)
    symmetric || ishermitian(A) ||
        throw(ArgumentError("Bunch-Kaufman decomposition is only valid for symmetric or Hermitian matrices"))
    T, n, uplo = lapack_type(eltype(A)), size(A, 1), A isa HermOrSym ? A.uplo : 'U'
    W, exchanges, off = dense_copy(A, T), Vector{BlasInt}(undef, n), zeros(T, n)
    routine = symmetric ? (rook ? Val(:sytrf_rook) : Val(:sytrf)) : rook ? Val(:hetrf_rook) : Val(:hetrf)
    info = lapack(routine, T, uplo, n, W, leading(W), exchanges, workspace(T))
    check && info > 0 && throw(SingularException(info))
    # Applies the exchanges to the triangle, and takes the off-diagonal of `D` out of it.
    lapack(rook ? Val(:syconvf_rook) : Val(:syconvf), T, uplo, 'C', n, W, leading(W), off, exchanges)
    order = collect(1:n)
    for k in (uplo == 'U' ? (n:-1:1) : (1:1:n))
        other = abs(exchanges[k])
        order[k], order[other] = order[other], order[k]
    end
    stored = uplo == 'U' ? off[2:end] : off[1:end-1]
    mirrored = symmetric ? copy(stored) : conj.(stored)
    D = uplo == 'U' ? Tridiagonal(mirrored, diag(W), stored) : Tridiagonal(stored, diag(W), mirrored)
    return BunchKaufman(W, D, order, uplo, symmetric, info)
end

"Like `bunchkaufman`, but may overwrite `A`."
bunchkaufman!(A::AbstractMatrix, rook::Bool=false; check::Bool=true) = bunchkaufman(A, rook; check)

function outer_factor(F::BunchKaufman)
    return F.uplo == 'U' ? UnitUpperTriangular(F.triangle) : UnitLowerTriangular(F.triangle)
end
mirror_factor(F::BunchKaufman) = (F.symmetric ? transpose : adjoint)(outer_factor(F))

function getproperty(F::BunchKaufman{T}, name::Symbol) where {T}
    if name === :U || name === :L
        return name === Symbol(F.uplo) ? outer_factor(F) :
               throw(ArgumentError("the factorization has no $name factor"))
    end
    return name === :P ? permutation_matrix(T, F.p) : getfield(F, name)
end

size(F::BunchKaufman) = size(F.triangle)
issuccess(F::BunchKaufman) = F.info == 0
parts(F::BunchKaufman) = ((:D, "D factor"), (Symbol(F.uplo), "$(F.uplo) factor"), (:p, "permutation"))
det(F::BunchKaufman) = F.symmetric ? det(F.D) : real(det(F.D))
logabsdet(F::BunchKaufman) = logabsdet(F.D)
(::Type{Matrix})(F::BunchKaufman) = (outer_factor(F) * F.D * mirror_factor(F))[invperm(F.p), invperm(F.p)]

function solve!(F::BunchKaufman, X::AbstractVecOrMat)
    X[F.p, :] = solve!(mirror_factor(F), solve!(F.D, solve!(outer_factor(F), X[F.p, :])))
    return X
end
