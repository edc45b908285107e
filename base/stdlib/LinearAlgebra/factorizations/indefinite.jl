# Symmetric elimination for matrices that need not be definite: LDLᵀ and Bunch-Kaufman.

"The factorization `S == L * D * Lt` of a `SymTridiagonal`, with the further property `d`, the diagonal of `D`."
struct LDLt{T,S<:AbstractMatrix{T}} <: Factorization{T}
    data::S
end
LDLt{T}(A::AbstractMatrix) where {T} = LDLt(convert(AbstractMatrix{T}, A))
LDLt{T}(F::LDLt) where {T} = with_eltype(F, T)

"The `LDLt` factorization of a symmetric tridiagonal matrix plus `shift * I`, or that of a sparse Hermitian matrix."
function ldlt(S::SymTridiagonal{T}; shift::Number=false) where {T}
    return ldlt!(rewrapped(v -> dense_copy(v, field_type(typeof(zero(T) + shift))), shift === false ? S : S + shift * I))
end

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
adjoint(F::LDLt) = LDLt(conj(F.data))
det(F::LDLt) = prod(F.d)
logabsdet(F::LDLt) = log_and_sign(F.d, true)
AbstractMatrix(F::LDLt) = SymTridiagonal(F)
function SymTridiagonal(F::LDLt)
    multipliers = diag(F.data, 1)
    beside = multipliers .* F.d[1:end-1]
    return SymTridiagonal(F.d + [zero(eltype(F)); multipliers .* beside][1:size(F, 1)], beside)
end

function getproperty(F::LDLt, name::Symbol)
    S = getfield(F, :data)
    name === :d && return S.dv
    name === :D && return Diagonal(S.dv)
    return name === :L ? UnitLowerTriangular(S) : name === :Lt ? UnitUpperTriangular(S) : getfield(F, name)
end

function solve!(F::LDLt, X::AbstractVecOrMat)
    n, (; dv, ev) = size(F, 1), F.data
    for j in 1:size(X, 2)
        for k in 2:n
            X[k, j] -= ev[k-1] * X[k-1, j]
        end
        for k in n:-1:1
            X[k, j] /= dv[k]
            k < n && (X[k, j] -= ev[k] * X[k+1, j])
        end
    end
    return X
end

"""
The factorization `A[p, p] == U * D * U'`, or the same with `L`, of a Hermitian matrix; for a complex symmetric
one the last factor is a transpose. `D` has blocks of order one and two.
"""
struct BunchKaufman{T,S<:AbstractMatrix,P<:AbstractVector{<:Integer}} <: Factorization{T}
    LD::S   # The factors and the exchanges, as LAPACK's `sytrf` or `sytrf_rook` leaves them.
    ipiv::P
    uplo::Char
    symmetric::Bool
    rook::Bool
    info::Int
end
function BunchKaufman(LD::AbstractMatrix{T}, ipiv::AbstractVector, uplo::AbstractChar, symmetric::Bool, rook::Bool,
                      info::Integer) where {T}
    return BunchKaufman{T,typeof(LD),typeof(ipiv)}(LD, ipiv, uplo, symmetric, rook, info)
end

"The `BunchKaufman` factorization of a Hermitian or symmetric matrix; `rook` chooses rook pivoting."
function bunchkaufman(A::AbstractMatrix{T}, rook::Bool=false; check::Bool=true) where {T}
    work = dense_copy(A, real(T) === Float16 ? eigtype(T) : field_type(T))
    return as_precise_as(bunchkaufman!(A isa HermOrSym ? wrapped_as(A, work) : work, rook; check), T)
end

"Like `bunchkaufman`, but keeps the factors in `A`."
function bunchkaufman!(A::AbstractMatrix{T}, rook::Bool=false; check::Bool=true) where {T}
    symmetric = T <: Real || A isa Symmetric || !ishermitian(A)
    symmetric && !issymmetric(A) &&
        throw(ArgumentError("Bunch-Kaufman decomposition is only valid for symmetric or Hermitian matrices"))
    data, uplo = A isa HermOrSym ? (A.data, A.uplo) : (A, 'U')
    routine = symmetric ? (rook ? LAPACK.sytrf_rook! : LAPACK.sytrf!) : rook ? LAPACK.hetrf_rook! : LAPACK.hetrf!
    ipiv, info = is_blas_ready(data, T) ? routine(uplo, data)[2:3] : eliminate_symmetric!(data, uplo, symmetric, rook)
    check && checknonsingular(info)
    return BunchKaufman(data, ipiv, uplo, symmetric, rook, info)
end

# The algorithm of Bunch and Kaufman (1977), or with `rook` that of Ashcraft, Grimes and Lewis (1998), for any
# field. An upper triangle is eliminated from its end, so it is worked on through a reversed view.
function eliminate_symmetric!(data::AbstractMatrix, uplo::Char, symmetric::Bool, rook::Bool)
    n, flip = checksquare(data), symmetric ? identity : conj
    place = uplo == 'L' ? (1:1:n) : (n:-1:1)
    A, ipiv, info, k = view(copytri!(data, uplo, !symmetric), place, place), zeros(Int, n), 0, 1
    while k <= n
        rows = symmetric_pivots(A, k, rook)
        for (step, row) in enumerate(rows)
            ipiv[place[k+step-1]] = length(rows) == 1 ? place[row] : -place[rook ? row : rows[2]]
            swap_rows!(view(A, :, k:n), k + step - 1, row)
            swap_rows!(transpose(view(A, k:n, :)), k + step - 1, row)
        end
        block, rest = k:k+length(rows)-1, k+length(rows):n
        if iszero(A[block, block])
            info == 0 && (info = place[k])
        else
            multipliers = A[rest, block] / A[block, block]
            A[rest, rest] -= multipliers * transpose(flip.(A[rest, block]))
            A[rest, block] = multipliers
        end
        k += length(rows)
    end
    return (ipiv, info)
end

# The one or two rows that go to the top of `A[k:end, k:end]`.
function symmetric_pivots(A::AbstractMatrix, k::Int, rook::Bool)
    n, threshold = size(A, 1), (1 + sqrt(17)) / 8
    magnitude(x) = abs(real(x)) + abs(imag(x))
    partner(j) = argmax(i -> magnitude(A[i, j]), filter(!=(j), k:n))
    k == n && return (k,)
    column, row = k, partner(k)
    magnitude(A[k, k]) >= threshold * magnitude(A[row, k]) && return (k,)
    while true
        largest, next = magnitude(A[row, column]), partner(row)
        beyond = magnitude(A[next, row])
        !rook && magnitude(A[k, k]) * beyond >= threshold * largest^2 && return (k,)
        magnitude(A[row, row]) >= threshold * beyond && return (row,)
        (!rook || beyond <= largest) && return (column, row == k ? column : row)
        column, row = row, next
    end
end

# The unit triangle with all exchanges applied, the block diagonal and the permutation.
function unpacked(F::BunchKaufman)
    n, upper = size(F, 1), F.uplo == 'U'
    place = upper ? (n:-1:1) : (1:1:n)
    triangle, order, beside = copy(F.LD), collect(1:n), zeros(eltype(F), max(n - 1, 0))
    A, k = view(triangle, place, place), 1
    while k <= n
        width = F.ipiv[place[k]] > 0 ? 1 : 2
        for step in (F.rook ? k : k + width - 1):k+width-1
            other = abs(F.ipiv[place[step]])
            swap_rows!(view(triangle, :, place[1:k-1]), place[step], other)
            swap_rows!(order, place[step], other)
        end
        width == 2 && ((beside[min(place[k], place[k+1])], A[k+1, k]) = (A[k+1, k], zero(eltype(F))))
        k += width
    end
    mirrored = F.symmetric ? copy(beside) : conj.(beside)
    D = upper ? Tridiagonal(mirrored, diag(triangle), beside) : Tridiagonal(beside, diag(triangle), mirrored)
    return (upper ? UnitUpperTriangular(triangle) : UnitLowerTriangular(triangle), D, order)
end

function getproperty(F::BunchKaufman{T}, name::Symbol) where {T}
    if name === :U || name === :L
        name === Symbol(F.uplo) || throw(ArgumentError("factorization is $(F.uplo)*D*$(F.uplo)' but you requested $name"))
        return unpacked(F)[1]
    end
    return name === :D ? unpacked(F)[2] : name === :p ? unpacked(F)[3] : name === :P ? permutation_matrix(T, F.p) : getfield(F, name)
end

size(F::BunchKaufman) = size(F.LD)
issuccess(F::BunchKaufman) = F.info == 0
issymmetric(F::BunchKaufman) = F.symmetric
ishermitian(F::BunchKaufman) = eltype(F) <: Real || !F.symmetric
adjoint(F::BunchKaufman) = ishermitian(F) ? F : AdjointFactorization(F)
parts(F::BunchKaufman) = ((:D, "D factor"), (Symbol(F.uplo), "$(F.uplo) factor"), (:p, "permutation"))
propertynames(F::BunchKaufman, private::Bool=false) = with_fields(F, private, :p, :P, :L, :U, :D)
det(F::BunchKaufman) = det(F.D)
logabsdet(F::BunchKaufman) = logabsdet(F.D)

function AbstractMatrix(F::BunchKaufman)
    triangle, D, order = unpacked(F)
    return (triangle * D * (F.symmetric ? transpose(triangle) : triangle'))[invperm(order), invperm(order)]
end

function solve!(F::BunchKaufman{T}, X::AbstractVecOrMat) where {T}
    checknonsingular(F.info)
    if is_blas_ready(F.LD, T) && is_blas_ready(X, T)
        routine = F.symmetric ? (F.rook ? LAPACK.sytrs_rook! : LAPACK.sytrs!) : F.rook ? LAPACK.hetrs_rook! : LAPACK.hetrs!
        return routine(F.uplo, F.LD, F.ipiv, X)
    end
    triangle, D, order = unpacked(F)
    X[order, :] = solve!(F.symmetric ? transpose(triangle) : triangle', solve!(D, solve!(triangle, X[order, :])))
    return X
end
inv(F::BunchKaufman{T}) where {T} = copytri!(F \ Matrix{T}(I, size(F)), F.uplo, !F.symmetric)

"""
    inertia(F::BunchKaufman; atol=0, rtol=atol > 0 ? 0 : n * eps)

How many eigenvalues of a Hermitian matrix are positive, negative and zero, from its factorization. Those of `F.D`
up to `max(atol, rtol * largest)` in magnitude count as zero.
"""
function inertia(F::BunchKaufman{T}; atol::Real=0,
                 rtol::Real=real(T) <: AbstractFloat && iszero(atol) ? size(F, 1) * eps(real(T)) : 0) where {T}
    ishermitian(F) || throw(ArgumentError("the inertia of a complex symmetric matrix is not defined"))
    D, values, k = F.D, Real[], 1
    while k <= size(D, 1)
        if k < size(D, 1) && !iszero(D.du[k])
            middle, radius = real(D.d[k] + D.d[k+1]) / 2, hypot(real(D.d[k] - D.d[k+1]) / 2, abs(D.du[k]))
            push!(values, middle + radius, middle - radius)
        else
            push!(values, real(D.d[k]))
        end
        k = length(values) + 1
    end
    tolerance = max(atol, rtol * maximum(abs, values; init=0))
    return (count(>(tolerance), values), count(<(-tolerance), values), count(x -> abs(x) <= tolerance, values))
end
