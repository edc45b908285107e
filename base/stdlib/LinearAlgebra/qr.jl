# Factorizations by Householder reflections: QR, LQ and Hessenberg, and least squares.

# An orthogonal or unitary matrix that is applied without being formed.
abstract type AbstractQ{T} end

# The product of the reflections `I - τ[k] * v * v'`, where `v` is one at `k` and below that is column
# `k` of `factors`.
struct QRPackedQ{T,S<:AbstractMatrix{T},C<:AbstractVector{T}} <: AbstractQ{T}
    factors::S
    τ::C
end
struct AdjointQ{T,Q<:AbstractQ{T}} <: AbstractQ{T}
    Q::Q
end

eltype(::Type{<:AbstractQ{T}}) where {T} = T
size(Q::QRPackedQ) = (size(Q.factors, 1), size(Q.factors, 1))
size(Q::AdjointQ) = size(Q.Q)
size(Q::AbstractQ, d::Integer) = d <= 2 ? size(Q)[d] : 1
axes(Q::AbstractQ, d::Integer) = Base.OneTo(size(Q, d))
adjoint(Q::AbstractQ) = Q isa AdjointQ ? Q.Q : AdjointQ(Q)
transpose(Q::AbstractQ{<:Real}) = Q'
inv(Q::AbstractQ) = Q'
det(Q::QRPackedQ{T}) where {T} = prod(τ -> iszero(τ) ? one(T) : -sign(τ)^2, Q.τ; init=one(T))
det(Q::AdjointQ) = conj(det(Q.Q))
show(io::IO, ::MIME"text/plain", Q::AbstractQ) = print(io, Base.dims2string(size(Q)), ' ', typeof(Q))

Base.collect(Q::AbstractQ{T}) where {T} = lmul!(Q, Matrix{T}(I, size(Q)))
getindex(Q::AbstractQ, indices...) = collect(Q)[indices...]
(::Union{Type{Matrix},Type{Array}})(Q::AbstractQ{T}) where {T} = Matrix{T}(Q)
function (::Type{Matrix{T}})(Q::AbstractQ) where {T}
    Q isa AdjointQ && return Matrix(Matrix{T}(Q.Q)')
    return convert(Matrix{T}, Q * Matrix{eltype(Q)}(I, size(Q, 1), length(Q.τ)))
end

function reflect_column!(X::AbstractVecOrMat, j::Int, V::AbstractMatrix, k::Int, τ)
    below = k+1:size(V, 1)
    weight = τ * (X[k, j] + sum(i -> conj(V[i, k]) * X[i, j], below; init=zero(eltype(X))))
    X[k, j] -= weight
    for i in below
        X[i, j] -= V[i, k] * weight
    end
    return nothing
end

function lmul!(operator::AbstractQ{T}, X::AbstractVecOrMat) where {T}
    check_rows(operator, X)
    backwards = operator isa AdjointQ
    V, τ = backwards ? (operator.Q.factors, operator.Q.τ) : (operator.factors, operator.τ)
    if is_blas_ready(X, T) && is_blas_ready(V, T)
        lapack(Val((:ormqr, :unmqr)), T, 'L', backwards ? (T <: Real ? 'T' : 'C') :
               'N', size(X, 1), size(X, 2), length(τ),
               V, leading(V), τ, X, leading(X), workspace(T))
        return X
    end
    for j in 1:size(X, 2), k in (backwards ? (1:1:length(τ)) : (length(τ):-1:1))
        reflect_column!(X, j, V, k, backwards ? conj(τ[k]) : τ[k])
    end
    return X
end
rmul!(A::AbstractMatrix, Q::AbstractQ) = copyto!(A, A * Q)

# A matrix with only as many rows as the thin `Q` has columns counts as padded with zeros.
function (*)(Q::AbstractQ{T}, B::AbstractVecOrMat{S}) where {T,S}
    X = dense_copy(B, promote_type(T, S))
    if Q isa QRPackedQ && size(B, 1) == length(Q.τ) < size(Q, 1)
        X = vcat(X, zeros(eltype(X), size(Q, 1) - size(B, 1), Base.tail(size(B))...))
    end
    return lmul!(Q, X)
end
(*)(A::AbstractVecOrMat, Q::AbstractQ) = copy((Q' * A')')
(*)(P::AbstractQ, Q::AbstractQ) = P * collect(Q)
(*)(Q::AbstractQ, x::Union{Number,UniformScaling}) = collect(Q) * x
(*)(x::Union{Number,UniformScaling}, Q::AbstractQ) = x * collect(Q)
(\)(Q::AbstractQ, B::AbstractVecOrMat) = Q' * B
function isapprox(Q::AbstractQ, A::Union{AbstractMatrix,UniformScaling}; options...)
    return isapprox(collect(Q), A; options...)
end
isapprox(A::Union{AbstractMatrix,UniformScaling}, Q::AbstractQ; options...) = isapprox(Q, A; options...)

"The factorization `A == Q * R`, with the properties `Q` and `R`."
struct QR{T,S<:AbstractMatrix{T},C<:AbstractVector{T}} <: Factorization{T}
    factors::S
    τ::C
end

"The factorization `A[:, p] == Q * R`, with the properties `Q`, `R`, `p` and `P`."
struct QRPivoted{T,S<:AbstractMatrix{T},C<:AbstractVector{T},P<:AbstractVector{<:Integer}} <: Factorization{T}
    factors::S
    τ::C
    jpvt::P
end

const AnyQR = Union{QR,QRPivoted}

"The `QR` factorization of a matrix; with `ColumnNorm()`, a pivoted one that reveals the rank."
function qr(A::AbstractVecOrMat{T}, pivot::Union{NoPivot,ColumnNorm}=NoPivot()) where {T}
    return qr!(dense_copy(reshape(A, Val(2)), root_type(T)), pivot)
end
qr(x::Number) = qr(fill(x, 1, 1))

"Like `qr`, but keeps the factors in `A`."
function qr!(A::AbstractMatrix{T}, pivot::Union{NoPivot,ColumnNorm}=NoPivot()) where {T}
    m, n = size(A)
    τ, order = zeros(T, min(m, n)), zeros(BlasInt, n)
    if !is_blas_ready(A, T) || isempty(A)
        householder!(A, τ, copyto!(order, 1:n), pivot isa ColumnNorm)
    elseif pivot isa NoPivot
        lapack(Val(:geqrf), T, m, n, A, leading(A), τ, workspace(T))
    else
        lapack(Val(:geqp3), T, m, n, A, leading(A), order, τ, workspace(T), real_scratch(T, 2n))
    end
    return pivot isa NoPivot ? QR(A, τ) : QRPivoted(A, τ, Vector{Int}(order))
end

function householder!(A::AbstractMatrix{T}, τ::Vector, order::Vector, pivoting::Bool) where {T}
    m, n = size(A)
    for k in eachindex(τ)
        if pivoting
            best = argmax(j -> norm(view(A, k:m, j)), k:n)
            order[k], order[best] = order[best], order[k]
            swap_rows!(transpose(A), k, best)
        end
        head = A[k, k]
        iszero(view(A, k+1:m, k)) && isreal(head) && continue
        target = -copysign(norm(view(A, k:m, k)), real(head))
        τ[k], A[k, k] = (target - head) / target, target
        view(A, k+1:m, k) ./= head - target
        for j in k+1:n
            reflect_column!(A, j, A, k, conj(τ[k]))
        end
    end
    return A
end

@inline function getproperty(F::AnyQR, name::Symbol)
    A = getfield(F, :factors)
    name === :Q && return QRPackedQ(A, getfield(F, :τ))
    name === :R && return triu!(A[1:min(size(A)...), :])
    F isa QRPivoted && name === :p && return getfield(F, :jpvt)
    F isa QRPivoted && name === :P && return permutation_matrix(eltype(F), invperm(getfield(F, :jpvt)))
    return getfield(F, name)
end

size(F::AnyQR) = size(F.factors)
propertynames(F::AnyQR, private::Bool=false) = map(first, parts(F))
parts(::QR) = ((:Q, "Q factor"), (:R, "R factor"))
parts(::QRPivoted) = ((:Q, "Q factor"), (:R, "R factor"), (:p, "permutation"))
(::Type{Matrix})(F::AnyQR) = F isa QR ? F.Q * F.R : (F.Q * F.R)[:, invperm(F.p)]
det(F::QR) = (checksquare(F); det(F.Q) * prod(diag(F.factors)))

function pivoted_rank(F::QRPivoted, atol::Real, rtol::Real)
    magnitudes = abs.(diag(F.factors))
    return isempty(magnitudes) ? 0 : count(>(max(atol, rtol * magnitudes[1])), magnitudes)
end

# Solves with the rows of `R` that count. If they are wide, a second factorization gives the shortest solution.
function solve!(F::AnyQR, B::AbstractVecOrMat)
    m, n = size(F)
    r = F isa QR ? min(m, n) : pivoted_rank(F, 0, min(m, n) * eps(real(eltype(F))))
    R, Y = F.R[1:r, :], copy(selectdim(lmul!(F.Q', B), 1, 1:r))
    if r == n
        X = solve!(UpperTriangular(R), Y)
    else
        G = qr(R')
        X = G.Q * solve!(UpperTriangular(G.R)', Y)
    end
    F isa QRPivoted && (X = copy(selectdim(X, 1, invperm(F.p))))
    return m == n ? copyto!(B, X) : X
end

"The factorization `A == L * Q`, with the properties `L` and `Q`."
struct LQ{T,F<:QR{T}} <: Factorization{T}
    of_adjoint::F
end

"The `LQ` factorization of a matrix."
lq(A::AbstractMatrix) = LQ(qr(A'))
"Like `lq`, but may overwrite `A`."
lq!(A::AbstractMatrix) = lq(A)

function getproperty(F::LQ, name::Symbol)
    G = getfield(F, :of_adjoint)
    return name === :L ? copy(G.R') : name === :Q ? G.Q' : getfield(F, name)
end

size(F::LQ) = reverse(size(F.of_adjoint))
parts(::LQ) = ((:L, "L factor"), (:Q, "Q factor"))
(::Type{Matrix})(F::LQ) = F.L * F.Q
function solve!(F::LQ, B::AbstractVecOrMat)
    size(F, 1) <= size(F, 2) || throw(DimensionMismatch("LQ solver does not support overdetermined systems (more rows than columns)"))
    X = F.Q' * solve!(LowerTriangular(F.L), B)
    return size(X) == size(B) ? copyto!(B, X) : X
end

"The factorization `A == Q * H * Q'`, where `H` is zero below its first subdiagonal."
struct Hessenberg{T,S<:AbstractMatrix} <: Factorization{T}
    Q::Matrix{T}
    H::S
end

"The `Hessenberg` factorization of a square matrix. For a real symmetric one, `H` is a `SymTridiagonal`."
function hessenberg(A::AbstractMatrix)
    T, n = lapack_type(eltype(A)), checksquare(A)
    W, τ = dense_copy(A, T), zeros(T, n)
    n > 0 && lapack(Val(:gehrd), T, n, 1, n, W, leading(W), τ, workspace(T))
    H = triu(W, -1)
    n > 0 && lapack(Val((:orghr, :unghr)), T, n, 1, n, W, leading(W), τ, workspace(T))
    return Hessenberg(W, A isa HermOrSym && ishermitian(A) ?
                      SymTridiagonal(real(diag(H)), real(diag(H, -1))) : UpperHessenberg(H))
end
"Like `hessenberg`, but may overwrite `A`."
hessenberg!(A::AbstractMatrix) = hessenberg(A)

size(F::Hessenberg) = size(F.Q)
parts(::Hessenberg) = ((:Q, "Q factor"), (:H, "H factor"))
det(F::Hessenberg) = det(F.H)
(::Type{Matrix})(F::Hessenberg) = F.Q * F.H * F.Q'
solve!(F::Hessenberg, X::AbstractVecOrMat) = copyto!(X, F.Q * (F.H \ (F.Q' * X)))
