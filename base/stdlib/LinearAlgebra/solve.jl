# Linear systems, inverses and determinants, and what all factorizations have in common.
#
# A factorization lists its `parts`, and has a method of `solve!` that overwrites a right-hand side.

eltype(::Type{<:Factorization{T}}) where {T} = T
size(F::Factorization, d::Integer) = d <= 2 ? size(F)[d] : 1

# The properties that destructuring gives, each with its caption when shown.
function parts end

iterate(F::Factorization, i::Int=1) = i > length(parts(F)) ? nothing : (getproperty(F, parts(F)[i][1]), i + 1)
(==)(F::K, G::K) where {K<:Factorization} = all(i -> getfield(F, i) == getfield(G, i), 1:nfields(F))
Base.hash(F::Factorization, h::UInt) = foldl((h, i) -> hash(getfield(F, i), h), 1:nfields(F); init=h)
copy(F::Factorization) = deepcopy(F)
(::Union{Type{Array},Type{AbstractMatrix},Type{AbstractArray}})(F::Factorization) = Matrix(F)

function show(io::IO, mime::MIME"text/plain", F::Factorization)
    issuccess(F) || return print(io, "Failed factorization of type ", typeof(F))
    print(io, typeof(F))
    for (name, caption) in parts(F)
        caption === nothing && continue
        print(io, '\n', caption, ':', getproperty(F, name) isa AbstractQ ? ' ' : '\n')
        show(io, mime, getproperty(F, name))
    end
end

"Whether a factorization was completed."
issuccess(::Factorization) = true

function check_rows(A, B::AbstractVecOrMat)
    size(A, 1) == size(B, 1) || throw(DimensionMismatch("arguments must have the same number of rows"))
    return nothing
end

solution_type(A, B) = typeof(oneunit(eltype(A)) \ oneunit(eltype(B)))

# Triangular systems

function solve!(A::Union{Triangular,Bidiagonal,Diagonal}, X::AbstractVecOrMat{T}) where {T}
    n = size(A, 1)
    zero_pivot = findfirst(k -> iszero(A[k, k]), 1:n)
    zero_pivot === nothing || throw(SingularException(zero_pivot))
    if A isa Triangular && T <: BlasFloat && is_blas_ready(X, T) && promote_type(T, eltype(A)) === T
        how, data = blas_operand(A.data, T)
        fortran(Val(:trsm), T, 'L', (A isa UpperSided) == (how == 'N') ? 'U' :
                'L', how, A isa UnitSided ? 'U' : 'N',
                n, size(X, 2), one(T), data, leading(data), X, leading(X))
        return X
    end
    upper = bandwidths(A)[1] == 0
    for j in 1:size(X, 2), k in (upper ? (n:-1:1) : (1:1:n))
        x = X[k, j] = A isa UnitSided ? X[k, j] : A[k, k] \ X[k, j]
        rows = band_rows(A, k)
        for i in (upper ? (first(rows):k-1) : (k+1:last(rows)))
            X[i, j] -= A[i, k] * x
        end
    end
    return X
end

# Gaussian elimination with row exchanges, which adds one more diagonal above.
function solve!(A::Union{Tridiagonal,SymTridiagonal}, X::AbstractVecOrMat{T}) where {T}
    n = size(A, 1)
    d, above, far = dense_copy(diag(A), T), push!(dense_copy(diag(A, 1), T), zero(T)), zeros(T, n)
    for k in 1:n-1
        below = convert(T, A[k+1, k])
        if abs(below) > abs(d[k])
            d[k], below = below, d[k]
            above[k], d[k+1] = d[k+1], above[k]
            far[k], above[k+1] = above[k+1], zero(T)
            swap_rows!(X, k, k + 1)
        end
        iszero(d[k]) && throw(SingularException(k))
        factor = below / d[k]
        d[k+1] -= factor * above[k]
        above[k+1] -= factor * far[k]
        for j in 1:size(X, 2)
            X[k+1, j] -= factor * X[k, j]
        end
    end
    n > 0 && iszero(d[n]) && throw(SingularException(n))
    for j in 1:size(X, 2), k in n:-1:1
        known = (k < n ? above[k] * X[k+1, j] : zero(T)) + (k < n - 1 ? far[k] * X[k+2, j] : zero(T))
        X[k, j] = (X[k, j] - known) / d[k]
    end
    return X
end

function swap_rows!(X::AbstractVecOrMat, a::Integer, b::Integer)
    for j in 1:size(X, 2)
        X[a, j], X[b, j] = X[b, j], X[a, j]
    end
    return X
end

const Solvable = Union{Factorization,Banded,Triangular}

"Replaces `B` by `A \\ B`, or stores that in `X`. `A` is a number, a factorization or a matrix with structure."
ldiv!(A::Solvable, B::AbstractVecOrMat) = (checksquare(A); check_rows(A, B); solve!(A, B))
ldiv!(x::Number, B::AbstractArray) = (B .= x .\ B)
function ldiv!(X::AbstractVecOrMat, A, B::AbstractVecOrMat)
    return size(X) == size(B) ? ldiv!(A, copyto!(X, B)) : copyto!(X, A \ B)
end

"Replaces `A` by `A / B`, and returns it."
rdiv!(A::AbstractArray, x::Number) = (A ./= x)
rdiv!(A::AbstractMatrix, B::Solvable) = copyto!(A, A / B)

function (\)(F::Factorization, B::AbstractVecOrMat)
    check_rows(F, B)
    return solve!(F, dense_copy(B, solution_type(F, B)))
end

# The solution, or for a matrix that is not square the shortest of those with least squared error.
function (\)(A::AbstractMatrix, B::AbstractVecOrMat)
    require_one_based_indexing(A, B)
    check_rows(A, B)
    if A isa Union{Banded,Triangular}
        X = solve!(A, dense_copy(B, A isa UnitSided ? product_eltype(A, B) : solution_type(A, B)))
        A isa Diagonal && B isa Diagonal && return Diagonal(X)
        A isa UpperSided && B isa UpperSided && return UpperTriangular(X)
        return A isa LowerSided && B isa LowerSided ? LowerTriangular(X) : X
    end
    size(A, 1) == size(A, 2) || return qr(A, ColumnNorm()) \ B
    istriu(A) && return solve!(UpperTriangular(A), dense_copy(B, solution_type(A, B)))
    istril(A) && return solve!(LowerTriangular(A), dense_copy(B, solution_type(A, B)))
    return lu(A) \ B
end
(\)(v::AbstractVector, B::AbstractVecOrMat) = pinv(v) * B

(/)(A::AbstractVecOrMat, B::AbstractVecOrMat) = copy(adjoint(adjoint(B) \ adjoint(A)))
(/)(A::AbstractMatrix, F::Factorization) = A * inv(F)
(/)(x::Number, v::AbstractVector) = x * pinv(v)

# The adjoint of a factorization, which is factorized anew when it has to solve.
struct AdjointFactorization{T,F} <: Factorization{T}
    parent::F
end
function adjoint(F::Factorization{T}) where {T}
    return F isa AdjointFactorization ? F.parent : AdjointFactorization{T,typeof(F)}(F)
end
transpose(F::Factorization{<:Real}) = adjoint(F)
size(F::AdjointFactorization) = reverse(size(F.parent))
parts(::AdjointFactorization) = ((:parent, "adjoint of"),)
(::Type{Matrix})(F::AdjointFactorization) = Matrix(Matrix(F.parent)')
solve!(F::AdjointFactorization, X::AbstractVecOrMat) = solve_adjoint!(F.parent, X)
function solve_adjoint!(F::Factorization, X::AbstractVecOrMat)
    Y = Matrix(F)' \ X
    return size(Y) == size(X) ? copyto!(X, Y) : Y
end

inv(F::Factorization{T}) where {T} = solve!(F, Matrix{field_type(T)}(I, checksquare(F), size(F, 1)))

function inv(A::AbstractMatrix{T}) where {T}
    n = checksquare(A)
    if A isa Diagonal
        singular = findfirst(iszero, A.diag)
        return singular === nothing ? Diagonal(inv.(A.diag)) : throw(SingularException(singular))
    end
    A isa Triangular && return rewrapped(_ -> A \ Matrix{T}(I, n, n), A)
    inverse = istriu(A) ? Matrix(inv(UpperTriangular(A))) : istril(A) ? Matrix(inv(LowerTriangular(A))) : inv(lu(A))
    return A isa HermOrSym ? rewrapped(_ -> inverse, A) : inverse
end

"The cheapest form of `A` for solving that its elements allow: a matrix with structure, or a factorization."
function factorize(A::AbstractMatrix)
    size(A, 1) == size(A, 2) || return qr(A, ColumnNorm())
    isdiag(A) && return Diagonal(A)
    isbanded(A, 0, 1) && return Bidiagonal(A, :U)
    isbanded(A, -1, 0) && return Bidiagonal(A, :L)
    istriu(A) && return UpperTriangular(A)
    istril(A) && return LowerTriangular(A)
    ishermitian(A) || return lu(A)
    attempt = cholesky(A; check=false)
    return issuccess(attempt) ? attempt : root_type(eltype(A)) <: BlasFloat ? bunchkaufman(A) : lu(A)
end

# Determinants

"The determinant of a square matrix or its factorization."
det(x::Number) = x
function det(A::AbstractMatrix{T}) where {T}
    checksquare(A)
    A isa Union{Diagonal,Bidiagonal,Triangular} && return prod(diag(A))
    T === BigInt && return fraction_free_determinant!(Matrix(A))
    A isa Union{Tridiagonal,SymTridiagonal} && return continuant(A)
    value = istriu(A) || istril(A) ? convert(field_type(T), prod(diag(A))) : det(lu(A; check=false))
    return A isa Hermitian ? real(value) : value
end

function continuant(A::AbstractMatrix{T}) where {T}
    previous, current = zero(T), one(T)
    for k in 1:size(A, 1)
        previous, current = current, A[k, k] * current - (k > 1 ? A[k, k-1] * A[k-1, k] * previous : previous)
    end
    return current
end

# Bareiss's elimination, in which every division is exact.
function fraction_free_determinant!(A::Matrix{T}) where {T}
    n, previous, sign = size(A, 1), one(T), 1
    for k in 1:n
        pivot = findnext(!iszero, view(A, :, k), k)
        pivot === nothing && return zero(T)
        pivot == k || (swap_rows!(A, k, pivot); sign = -sign)
        for j in k+1:n, i in k+1:n
            A[i, j] = (A[i, j] * A[k, k] - A[i, k] * A[k, j]) ÷ previous
        end
        previous = A[k, k]
    end
    return sign * previous
end

function log_and_sign(factors::AbstractVector{T}, sign) where {T}
    return (sum(x -> log(abs(x)), factors; init=log(abs(one(T)))),
            sign * prod(Base.sign, factors; init=one(field_type(T))))
end

"The logarithm of the magnitude of the determinant, and its sign, found without overflow."
logabsdet(x::Number) = (log(abs(x)), sign(x))
function logabsdet(A::AbstractMatrix)
    return A isa Union{Diagonal,Bidiagonal,Triangular} ? log_and_sign(diag(A), 1) : logabsdet(lu(A; check=false))
end

"The logarithm of the determinant, found without overflow."
function logdet(A)
    magnitude, sign = logabsdet(A)
    return magnitude + log(sign)
end

"The condition number of a matrix in the `p`-norm, for `p` of 1, 2 or `Inf`."
cond(x::Number, p::Real=2) = iszero(x) ? Inf : 1.0
function cond(A::AbstractMatrix, p::Real=2)
    if p == 2
        values = svdvals(A)
        return isempty(values) ? zero(eltype(values)) : iszero(values[1]) ? oftype(values[1], Inf) :
               values[1] / values[end]
    end
    p in (1, Inf) || throw(ArgumentError("p-norm must be 1, 2 or Inf, got $p"))
    checksquare(A)
    F = lu(A; check=false)
    return issuccess(F) ? opnorm(A, p) * opnorm(inv(F), p) : oftype(opnorm(A, p), Inf)
end

"Skeel's condition number of `A`, or of the system with solution `x`."
condskeel(A::AbstractMatrix, p::Real=Inf) = opnorm(abs.(inv(A)) * abs.(A), p)
function condskeel(A::AbstractMatrix, x::AbstractVector, p::Real=Inf)
    return norm(abs.(inv(A)) * (abs.(A) * abs.(x)), p) / norm(x, p)
end
