# Orthogonal and unitary matrices that are kept as products of Householder reflections.
#
# Everything about an `AbstractQ` follows from `size` and from `lmul!` and `rmul!` with it and its adjoint.

struct AdjointQ{T,S<:AbstractQ{T}} <: AbstractQ{T}
    Q::S
end

eltype(::Type{<:AbstractQ{T}}) where {T} = T
ndims(::AbstractQ) = 2
size(Q::AdjointQ) = reverse(size(Q.Q))
size(Q::AbstractQ, d::Integer) = d <= 2 ? size(Q)[d] : 1
axes(Q::AbstractQ) = map(Base.OneTo, size(Q))
axes(Q::AbstractQ, d::Integer) = Base.OneTo(size(Q, d))
Base.length(Q::AbstractQ) = prod(size(Q))
Base.lastindex(Q::AbstractQ, d::Integer) = size(Q, d)
Base.has_offset_axes(::AbstractQ) = false
parent(Q::AdjointQ) = Q.Q
adjoint(Q::AbstractQ) = Q isa AdjointQ ? Q.Q : AdjointQ(Q)
transpose(Q::AbstractQ{<:Real}) = Q'
inv(Q::AbstractQ) = Q'
copy(Q::AbstractQ) = deepcopy(Q)
det(Q::AdjointQ) = conj(det(Q.Q))
logabsdet(Q::AbstractQ) = (zero(real(eltype(Q))), det(Q))
show(io::IO, ::MIME"text/plain", Q::AbstractQ) = print(io, Base.dims2string(size(Q)), ' ', typeof(Q))

# The size of the part of `Q` that a thin factorization uses.
thin_size(Q::AbstractQ) = Q isa AdjointQ ? reverse(thin_size(Q.Q)) : size(Q)

Base.collect(Q::AbstractQ{T}) where {T} = lmul!(Q, Matrix{T}(I, size(Q)))
Broadcast.broadcastable(Q::AbstractQ) = collect(Q)
(::Union{Type{Matrix},Type{Array},Type{AbstractMatrix},Type{AbstractArray}})(Q::AbstractQ{T}) where {T} = Matrix{T}(Q)
Array{T}(Q::AbstractQ) where {T} = Matrix{T}(Q)
function Matrix{T}(Q::AbstractQ) where {T}
    m, n = thin_size(Q)
    start = Matrix{eltype(Q)}(I, m, n)
    return convert(Matrix{T}, m >= n ? lmul!(Q, start) : rmul!(start, Q))
end
convert(::Type{K}, Q::AbstractQ) where {K<:AbstractArray} = K(Q)
copyto!(A::AbstractMatrix, Q::AbstractQ) = copyto!(A, collect(Q))

getindex(Q::AbstractQ, indices...) = collect(Q)[indices...]
function getindex(Q::AbstractQ{T}, rows, columns) where {T}
    checkbounds(CartesianIndices(size(Q)), rows, columns)
    chosen = lmul!(Q, dense_copy(UniformScaling(one(T))[1:size(Q, 2), (1:size(Q, 2))[columns]], T))
    return columns isa Integer ? chosen[rows] : chosen[rows, :]
end

# A matrix with only as many rows as the thin `Q` has columns counts as padded with zeros.
function (*)(Q::AbstractQ{T}, B::AbstractVecOrMat{S}) where {T,S}
    size(B, 1) in (size(Q, 2), thin_size(Q)[2]) || throw_inner_mismatch(size(Q), size(B))
    X = zeros(promote_type(T, S), size(Q, 2), Base.tail(size(B))...)
    copyto!(leading_rows(X, size(B, 1)), B)
    return lmul!(Q, X)
end
function (*)(A::AbstractVecOrMat{S}, Q::AbstractQ{T}) where {T,S}
    A isa RowVector && return (Q' * A')'
    size(A, 2) in (size(Q, 1), thin_size(Q)[1]) || throw_inner_mismatch((size(A, 1), size(A, 2)), size(Q))
    X = zeros(promote_type(T, S), size(A, 1), size(Q, 1))
    copyto!(view(X, :, 1:size(A, 2)), A)
    return rmul!(X, Q)
end
(*)(P::AbstractQ, Q::AbstractQ) = P * collect(Q)
(*)(Q::AbstractQ, x::Union{Number,UniformScaling}) = collect(Q) * x
(*)(x::Union{Number,UniformScaling}, Q::AbstractQ) = x * collect(Q)
(^)(Q::AbstractQ, p::Integer) = p < 0 ? collect(Q')^-p : collect(Q)^p
(\)(Q::AbstractQ, B::AbstractVecOrMat) = Q' * B
(/)(A::AbstractVecOrMat, Q::AbstractQ) = A * Q'
ldiv!(Q::AbstractQ, B::AbstractVecOrMat) = lmul!(Q', B)
rdiv!(A::AbstractVecOrMat, Q::AbstractQ) = rmul!(A, Q')
function mul!(C::AbstractVecOrMat, Q::AbstractQ, B::Union{AbstractVecOrMat,AbstractQ})
    return size(C) == size(B) ? lmul!(Q, copyto!(C, B)) : copyto!(sized(C, size(Q, 1), size(B, 2)), Q * B)
end
function mul!(C::AbstractMatrix, A::AbstractMatrix, Q::AbstractQ)
    return size(C) == size(A) ? rmul!(copyto!(C, A), Q) : copyto!(sized(C, size(A, 1), size(Q, 2)), A * Q)
end

for f in (:(==), :isapprox)
    @eval $f(Q::AbstractQ, A::Union{AbstractMatrix,UniformScaling}; options...) = $f(collect(Q), A; options...)
    @eval $f(A::Union{AbstractMatrix,UniformScaling,AbstractQ}, Q::AbstractQ; options...) = $f(A, collect(Q); options...)
end

# The product of the reflections `I - τ[k] * v * v'`, where `v` is one at `k` and below that is column `k` of `factors`.
struct QRPackedQ{T,S<:AbstractMatrix{T},C<:AbstractVector{T}} <: AbstractQ{T}
    factors::S
    τ::C
end

# The same in blocks (Schreiber and Van Loan, 1989), whose triangles `T` have the scales on their diagonals.
struct QRCompactWYQ{S,M<:AbstractMatrix{S},C<:AbstractMatrix{S}} <: AbstractQ{S}
    factors::M
    T::C
end

# The adjoint of the `QRPackedQ` of `factors'`.
struct LQPackedQ{T,S<:AbstractMatrix{T},C<:AbstractVector{T}} <: AbstractQ{T}
    factors::S
    τ::C
end

# The reflections of LAPACK's `gehrd`, or if `hermitian` is true of its `hetrd`.
struct HessenbergQ{T,S<:AbstractMatrix,W<:AbstractVector,hermitian} <: AbstractQ{T}
    uplo::Char
    factors::S
    τ::W
end

const Reflections{T} = Union{QRPackedQ{T},QRCompactWYQ{T},LQPackedQ{T},HessenbergQ{T}}

size(Q::Reflections) = (n = size(Q.factors, Q isa LQPackedQ ? 2 : 1); (n, n))
function thin_size(Q::Reflections)
    m, n = size(Q.factors)
    return Q isa LQPackedQ ? (min(m, n), n) : (m, min(m, n))
end

scales(Q::Reflections) = Q isa QRCompactWYQ ? [Q.T[mod1(k, size(Q.T, 1)), k] for k in 1:size(Q.T, 2)] : Q.τ
function det(Q::Reflections{T}) where {T}
    value = prod(τ -> iszero(τ) ? one(T) : -sign(τ)^2, scales(Q); init=one(T))
    return Q isa LQPackedQ ? conj(value) : value
end

lmul!(Q::Reflections, X::AbstractVecOrMat) = apply!('L', 'N', Q, X)
rmul!(X::AbstractVecOrMat, Q::Reflections) = apply!('R', 'N', Q, X)
lmul!(Q::AdjointQ{<:Any,<:Reflections}, X::AbstractVecOrMat) = apply!('L', 'C', Q.Q, X)
rmul!(X::AbstractVecOrMat, Q::AdjointQ{<:Any,<:Reflections}) = apply!('R', 'C', Q.Q, X)

function apply!(side::Char, how::Char, Q::Reflections{T}, X::AbstractVecOrMat) where {T}
    V = Q.factors
    size(X, side == 'L' ? 1 : 2) == size(Q, 1) || throw(DimensionMismatch("a matrix of size $(size(X)) does not fit a Q of size $(size(Q))"))
    if is_blas_ready(X, T) && is_blas_ready(V, T)
        Q isa QRPackedQ && return LAPACK.ormqr!(side, how, V, Q.τ, X)
        Q isa QRCompactWYQ && return LAPACK.gemqrt!(side, how, V, Q.T, X)
        Q isa LQPackedQ && return LAPACK.ormlq!(side, how, V, Q.τ, X)
        return Q isa HessenbergQ{<:Any,<:Any,<:Any,true} ? LAPACK.ormtr!(side, Q.uplo, how, V, Q.τ, X) :
               LAPACK.ormhr!(side, how, 1, size(V, 1), V, Q.τ, X)
    elseif Q isa HessenbergQ
        full = apply!('L', how, Q, Matrix{T}(I, size(Q)))
        return copyto!(X, side == 'L' ? full * X : X * full)
    end
    # `X * Q` is the adjoint of `Q' * X'`.
    backwards = xor(how == 'C', side == 'R', Q isa LQPackedQ)
    apply_reflections!(Q isa LQPackedQ ? V' : V, scales(Q), backwards, side == 'L' ? X : X')
    return X
end

function apply_reflections!(V::AbstractMatrix, τ::AbstractVector, backwards::Bool, X::AbstractVecOrMat)
    for k in (backwards ? (1:1:length(τ)) : (length(τ):-1:1))
        rows = k:size(V, 1)
        reflectorApply!(view(V, rows, k), backwards ? τ[k] : conj(τ[k]), view(X, rows, :))
    end
    return X
end

# Overwrites `x` with the one element that a reflection leaves of it, followed by the tail of that
# reflection's vector. Returns its scale.
function reflector!(x::AbstractVector{T}) where {T}
    length = norm(x)
    iszero(length) && return zero(field_type(T))
    head = x[1]
    x[1] = target = -copysign(length, real(head))
    view(x, 2:lastindex(x)) ./= head - target
    return (target - head) / target
end

# Multiplies `A` by the adjoint of the reflection from `reflector!`.
function reflectorApply!(x::AbstractVector, τ::Number, A::AbstractVecOrMat)
    length(x) == size(A, 1) || throw(DimensionMismatch("reflector has length $(length(x)), but the matrix has $(size(A, 1)) rows"))
    isempty(x) || for j in 1:size(A, 2)
        weight = A[1, j]
        for i in 2:length(x)
            weight += conj(x[i]) * A[i, j]
        end
        weight = conj(τ) * weight
        A[1, j] -= weight
        for i in 2:length(x)
            A[i, j] -= x[i] * weight
        end
    end
    return A
end
