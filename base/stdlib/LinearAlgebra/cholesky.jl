# Cholesky factorizations of positive definite matrices, and plane rotations.

"The factorization `A == U' * U == L * L'`, with the properties `U` and `L`."
struct Cholesky{T,S<:AbstractMatrix} <: Factorization{T}
    factors::S
    uplo::Char
    info::Int
end
function Cholesky(A::AbstractMatrix{T}, uplo::Union{Symbol,Char}, info::Integer) where {T}
    return Cholesky{T,typeof(A)}(A, side_letter(uplo), info)
end
Cholesky(A::Union{UpperTriangular,LowerTriangular}) = Cholesky(A.data, A isa UpperTriangular ? 'U' : 'L', 0)

"The factorization `A[p, p] == U' * U` of a positive semidefinite matrix, with the properties `U`, `L`, `p` and `P`."
struct CholeskyPivoted{T,S<:AbstractMatrix,P<:AbstractVector{<:Integer}} <: Factorization{T}
    factors::S
    uplo::Char
    piv::P
    rank::Int
    info::Int
end

const AnyCholesky = Union{Cholesky,CholeskyPivoted}

"The `Cholesky` factorization of a Hermitian positive definite matrix; with `RowMaximum()`, a pivoted one."
function cholesky(A::AbstractMatrix{T}, pivot::Union{NoPivot,RowMaximum}=NoPivot(); options...) where {T}
    work = dense_copy(A, promote_type(Float32, root_type(T)))
    return cholesky!(A isa HermOrSym ? rewrapped(_ -> work, A) : work, pivot; options...)
end
cholesky(x::Number) = cholesky(fill(x, 1, 1))

"Like `cholesky`, but keeps the factor in `A`."
function cholesky!(A::AbstractMatrix{T}, ::NoPivot=NoPivot(); check::Bool=true) where {T}
    n = checksquare(A)
    data, uplo = A isa HermOrSym ? (A.data, A.uplo) : (A, 'U')
    info = !ishermitian(A) ? -1 : is_blas_ready(data, T) ? lapack(Val(:potrf), T, uplo, n, data, leading(data)) :
           upper_cholesky!(uplo == 'U' ? data : data')
    check && info != 0 && throw(PosDefException(info))
    return Cholesky(data, uplo, info)
end

function cholesky!(A::AbstractMatrix{T}, ::RowMaximum; tol::Real=0.0, check::Bool=true) where {T}
    n = checksquare(A)
    data, uplo = A isa HermOrSym ? (A.data, A.uplo) : (A, 'U')
    is_blas_ready(data, lapack_type(T)) || throw(ArgumentError("pivoted Cholesky needs a dense matrix of floats"))
    order, rank = Vector{BlasInt}(1:n), Ref{BlasInt}(0)
    info = !ishermitian(A) ? -1 :
           lapack(Val(:pstrf), T, uplo, n, data, leading(data), order, rank, real(T)(tol),
                  Vector{real(T)}(undef, 2n))
    check && info != 0 && throw(info < 0 ? PosDefException(info) : RankDeficientException(info))
    return CholeskyPivoted{T,typeof(data),Vector{Int}}(data, uplo, order, rank[], info)
end

function upper_cholesky!(A::AbstractMatrix{T}) where {T}
    for j in 1:size(A, 1), i in 1:j
        remainder = A[i, j] - sum(k -> A[k, i]' * A[k, j], 1:i-1; init=zero(T))
        i == j && !(real(remainder) > 0) && return j
        A[i, j] = i == j ? sqrt(real(remainder)) : A[i, i]' \ remainder
    end
    return 0
end

upper_factor(F::AnyCholesky) = UpperTriangular(F.uplo == 'U' ? F.factors : copy(F.factors'))

@inline function getproperty(F::AnyCholesky, name::Symbol)
    name === :U && return upper_factor(F)
    name === :L && return LowerTriangular(F.uplo == 'L' ? F.factors : copy(F.factors'))
    name === :UL && return F.uplo == 'U' ? F.U : F.L
    F isa CholeskyPivoted && name === :p && return F.piv
    F isa CholeskyPivoted && name === :P && return permutation_matrix(eltype(F), invperm(F.piv))
    return getfield(F, name)
end

size(F::AnyCholesky) = size(F.factors)
issuccess(F::AnyCholesky) = F.info == 0
propertynames(F::AnyCholesky, private::Bool=false) = F isa Cholesky ? (:U, :L, :UL) : (:U, :L, :p, :P)
parts(F::AnyCholesky) = ((:L, F.uplo == 'L' ? "L factor" : nothing), (:U, F.uplo == 'U' ? "U factor" : nothing))
adjoint(F::AnyCholesky) = F
det(F::AnyCholesky) = prod(x -> real(x)^2, diag(F.factors); init=one(real(eltype(F))))
logdet(F::AnyCholesky) = 2 * sum(x -> log(real(x)), diag(F.factors); init=zero(real(eltype(F))))
logabsdet(F::AnyCholesky) = (logdet(F), one(eltype(F)))
(::Type{Matrix})(F::Cholesky) = Matrix(F.L * F.U)
(::Type{Matrix})(F::CholeskyPivoted) = (U = F.U[1:F.rank, invperm(F.piv)]; U' * U)

function solve_with_factor!(F::AnyCholesky, X::AbstractVecOrMat)
    lower = F.uplo == 'L' ? LowerTriangular(F.factors) : UpperTriangular(F.factors)'
    return solve!(lower', solve!(lower, X))
end

solve!(F::Cholesky, X::AbstractVecOrMat) = solve_with_factor!(F, X)
function solve!(F::CholeskyPivoted, X::AbstractVecOrMat)
    F.rank == size(F, 1) || throw(RankDeficientException(F.info))
    X[F.piv, :] = solve_with_factor!(F, X[F.piv, :])
    return X
end
inv(F::Cholesky{T}) where {T} = Matrix(Hermitian(solve!(F, Matrix{T}(I, size(F)))))

"Whether a matrix is Hermitian and positive definite."
isposdef(A::AbstractMatrix) = ishermitian(A) && issuccess(cholesky(A; check=false))
isposdef(x::Union{Number,UniformScaling}) = x isa Number ? isreal(x) && real(x) > 0 : isposdef(x.λ)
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

"The rotation, with cosine `c` and sine `s`, of the plane of the coordinates `i1` and `i2`."
struct Givens{T}
    i1::Int
    i2::Int
    c::T
    s::T
end

"The `Givens` rotation that turns the coordinates `(f, g)` at `i1` and `i2` into `(r, 0)`, and `r`."
function givens(f::Number, g::Number, i1::Integer, i2::Integer)
    i1 == i2 && throw(ArgumentError("Indices must be distinct."))
    a, b = promote(float(f), float(g))
    length = hypot(a, b)
    phase = iszero(b) || (a isa Real ? abs(a) > abs(b) : !iszero(a)) ? (iszero(a) ? one(a) : sign(a)) : one(a)
    r = phase * length
    c, s = iszero(b) ? (one(a), zero(a)) : (conj(a / r), conj(b / r))
    return (i1 < i2 ? Givens(Int(i1), Int(i2), c, s) : Givens(Int(i2), Int(i1), c, -conj(s)), r)
end
givens(v::AbstractVector, i1::Integer, i2::Integer) = givens(v[i1], v[i2], i1, i2)
givens(A::AbstractMatrix, i1::Integer, i2::Integer, j::Integer) = givens(A[i1, j], A[i2, j], i1, i2)

eltype(::Type{Givens{T}}) where {T} = T
adjoint(G::Givens) = Givens(G.i1, G.i2, conj(G.c), -G.s)
lmul!(G::Givens, A::AbstractVecOrMat) = (rotate!(view(A, G.i1, :), view(A, G.i2, :), G.c, G.s); A)
rmul!(A::AbstractMatrix, G::Givens) = (rotate!(view(A, :, G.i1), view(A, :, G.i2), G.c, -conj(G.s)); A)
(*)(G::Givens{T}, A::AbstractVecOrMat{S}) where {T,S} = lmul!(G, dense_copy(A, promote_type(T, S)))
(*)(A::AbstractMatrix{S}, G::Givens{T}) where {T,S} = rmul!(dense_copy(A, promote_type(T, S)), G)
