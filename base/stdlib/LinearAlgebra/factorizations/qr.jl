# The QR and LQ factorizations, and least squares.

"The factorization `A == Q * R`, with the properties `Q` and `R`."
struct QR{T,S<:AbstractMatrix{T},C<:AbstractVector{T}} <: Factorization{T}
    factors::S
    τ::C
end

"Like `QR`, with the reflections in blocks. It is what `qr` gives for floats."
struct QRCompactWY{S,M<:AbstractMatrix{S},C<:AbstractMatrix{S}} <: Factorization{S}
    factors::M
    T::C
end

"The factorization `A[:, p] == Q * R`, with the properties `Q`, `R`, `p` and `P`."
struct QRPivoted{T,S<:AbstractMatrix{T},C<:AbstractVector{T},P<:AbstractVector{<:Integer}} <: Factorization{T}
    factors::S
    τ::C
    jpvt::P
end

const AnyQR{T} = Union{QR{T},QRCompactWY{T},QRPivoted{T}}

"""
    qr(A, pivot=NoPivot(); blocksize=36)

The QR factorization of a matrix; with `ColumnNorm()`, a pivoted one that reveals the rank. `Matrix(F.Q)` is the
thin orthogonal factor and `collect(F.Q)` the square one.
"""
function qr(A::AbstractVecOrMat{T}, pivot::Union{NoPivot,ColumnNorm}=NoPivot(); options...) where {T}
    require_one_based_indexing(A)
    return qr!(reshape(dense_copy(A, root_type(T)), Val(2)), pivot; options...)
end
qr(x::Number) = qr(fill(x, 1, 1))

"Like `qr`, but keeps the factors in `A`."
function qr!(A::AbstractMatrix{T}, pivot::Union{NoPivot,ColumnNorm}=NoPivot(); blocksize::Integer=36) where {T}
    if is_blas_ready(A, T)
        return pivot isa NoPivot ? QRCompactWY(LAPACK.geqrt!(A, min(blocksize, size(A)...))...) : QRPivoted(LAPACK.geqp3!(A)...)
    end
    return householder!(A, pivot)
end

function householder!(A::AbstractMatrix{T}, pivot::Union{NoPivot,ColumnNorm}) where {T}
    m, n = size(A)
    τ, order = zeros(T, min(m, n)), collect(1:n)
    for k in eachindex(τ)
        if pivot isa ColumnNorm
            best = argmax(j -> norm(view(A, k:m, j)), k:n)
            swap_rows!(order, k, best)
            swap_rows!(transpose(A), k, best)
        end
        k == m && T <: Real && break
        τ[k] = reflector!(view(A, k:m, k))
        reflectorApply!(view(A, k:m, k), τ[k], view(A, k:m, k+1:n))
    end
    return pivot isa NoPivot ? QR(A, τ) : QRPivoted(A, τ, order)
end

@inline function getproperty(F::AnyQR, name::Symbol)
    A = getfield(F, :factors)
    name === :Q && return F isa QRCompactWY ? QRCompactWYQ(A, getfield(F, :T)) : QRPackedQ(A, getfield(F, :τ))
    name === :R && return triu!(A[1:minimum(size(A)), :])
    F isa QRPivoted && name === :p && return getfield(F, :jpvt)
    F isa QRPivoted && name === :P && return permutation_matrix(eltype(F), invperm(getfield(F, :jpvt)))
    return getfield(F, name)
end

size(F::AnyQR) = size(F.factors)
propertynames(F::AnyQR, private::Bool=false) = with_fields(F, private, :R, :Q, (F isa QRPivoted ? (:p, :P) : ())...)
parts(F::AnyQR) = ((:Q, "Q factor"), (:R, "R factor"), (F isa QRPivoted ? ((:p, "permutation"),) : ())...)
AbstractMatrix(F::AnyQR) = F isa QRPivoted ? (F.Q * F.R)[:, invperm(F.p)] : F.Q * F.R

function permutation_sign(order::AbstractVector{<:Integer})
    rest, sign = collect(order), 1
    for i in eachindex(rest)
        while rest[i] != i
            swap_rows!(rest, i, rest[i])
            sign = -sign
        end
    end
    return sign
end

orientation(F::AnyQR) = (checksquare(F); det(F.Q) * (F isa QRPivoted ? permutation_sign(F.p) : 1))
det(F::AnyQR) = orientation(F) * prod(diag(F.factors))
logabsdet(F::AnyQR) = log_and_sign(diag(F.factors), orientation(F))

function rank(F::QRPivoted; atol::Real=0, rtol::Real=default_tolerance(F, atol))
    return significant(abs.(diag(F.factors)), atol, rtol)
end

# Solves with the rows of `R` that count. If they are wide, a second factorization gives the shortest solution.
function solve!(F::AnyQR, B::AbstractVecOrMat{T}) where {T}
    m, n = size(F)
    r = F isa QRPivoted ? rank(F) : min(m, n)
    Y = leading_rows(lmul!(F.Q', B), r)
    X = r == n ? solve!(UpperTriangular(view(F.factors, 1:n, 1:n)), Y) : solve_adjoint!(qr(triu!(F.factors[1:r, :])'), copy(Y))
    return F isa QRPivoted ? rows_at(X, invperm(F.p)) : m == n ? B : copy(X)
end

function solve_adjoint!(F::AnyQR, B::AbstractVecOrMat)
    m, n = size(F)
    m >= n || throw(DimensionMismatch("overdetermined systems are not supported"))
    return F.Q * solve!(UpperTriangular(view(F.factors, 1:n, 1:n))', F isa QRPivoted ? rows_at(B, F.p) : B)
end

"The factorization `A == L * Q`, with the properties `L` and `Q`."
struct LQ{T,S<:AbstractMatrix{T},C<:AbstractVector{T}} <: Factorization{T}
    factors::S
    τ::C
end

"The `LQ` factorization of a matrix."
lq(A::AbstractMatrix{T}) where {T} = lq!(dense_copy(A, root_type(T)))
lq(x::Number) = lq(fill(x, 1, 1))
"Like `lq`, but keeps the factors in `A`."
lq!(A::AbstractMatrix{T}) where {T} = is_blas_ready(A, T) ? LQ(LAPACK.gelqf!(A)...) : LQ(A, householder!(A', NoPivot()).τ)

function getproperty(F::LQ, name::Symbol)
    A = getfield(F, :factors)
    return name === :L ? tril!(A[:, 1:minimum(size(A))]) : name === :Q ? LQPackedQ(A, getfield(F, :τ)) : getfield(F, name)
end

size(F::LQ) = size(F.factors)
parts(::LQ) = ((:L, "L factor"), (:Q, "Q factor"))
propertynames(F::LQ, private::Bool=false) = with_fields(F, private, :L, :Q)
AbstractMatrix(F::LQ) = F.L * F.Q
logabsdet(F::LQ) = (checksquare(F); log_and_sign(diag(F.factors), det(F.Q)))

function solve!(F::LQ, B::AbstractVecOrMat)
    size(F, 1) <= size(F, 2) || throw(DimensionMismatch("LQ solver does not support overdetermined systems (more rows than columns)"))
    return F.Q' * solve!(LowerTriangular(F.L), B)
end
solve_adjoint!(F::LQ, B::AbstractVecOrMat) = solve!(QR(copy(F.factors'), F.τ), B)
