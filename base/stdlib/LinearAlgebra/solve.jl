# Linear systems and inverses.
#
# Whatever can be solved with directly has a method of `solve!`, which overwrites a right-hand side of the
# right height and type. If the solution has another height, it is a new array.

function check_rows(A, B::AbstractVecOrMat)
    require_one_based_indexing(B)
    size(A, 1) == size(B, 1) || throw(DimensionMismatch("arguments must have the same number of rows"))
    return nothing
end

function solution_type(A, B)
    S, T = eltype(A), eltype(B)
    return S <: Number && T <: Number ? typeof(oneunit(S) \ oneunit(T)) : promote_op(\, S, T)
end

function check_diagonal(A::AbstractMatrix)
    A isa UnitSided || for k in 1:size(A, 1)
        iszero(A[k, k]) && throw(SingularException(k))
    end
    return nothing
end

function solve!(A::Union{Triangular,Bidiagonal,Diagonal}, X::AbstractVecOrMat{T}) where {T}
    check_diagonal(A)
    A isa Diagonal && return X .= A.diag .\ X
    A isa Triangular && return solve_triangle!(A, A.data isa AdjOrTrans ? A.data.parent : A.data, X)
    return substitute!(A, X)
end

function solve_triangle!(A::Triangular, storage::AbstractMatrix, X::AbstractVecOrMat{T}) where {T}
    is_blas_ready(X, T) && promote_type(T, eltype(A)) === T && (in_place(A.data, T) || size(X, 2) > 4) || return substitute!(A, X)
    uplo, how, unit, data = blas_triangle(A, T)
    size(X, 2) == 1 ? BLAS.trsv!(uplo, how, unit, data, first_column(X)) : BLAS.trsm!('L', uplo, how, unit, true, data, X)
    return X
end

function substitute!(A::Structured, X::AbstractVecOrMat)
    n, upper = size(A, 1), is_upper(A)
    for j in 1:size(X, 2), k in (upper ? (n:-1:1) : (1:1:n))
        x = X[k, j] = A isa UnitSided ? X[k, j] : A[k, k] \ X[k, j]
        rows = band_rows(A, k)
        for i in (upper ? (first(rows):k-1) : (k+1:last(rows)))
            @inbounds X[i, j] -= A[i, k] * x # The callers have checked the heights.
        end
    end
    return X
end

solve!(A::Union{Tridiagonal,SymTridiagonal}, X::AbstractVecOrMat) = solve!(lu(A), X)
solve!(A::UpperHessenberg, X::AbstractVecOrMat{T}) where {T} = solve_hessenberg!(dense_copy(A, T), X)

# Gaussian elimination, in which each column has one element to remove.
function solve_hessenberg!(H::Matrix, X::AbstractVecOrMat)
    n = size(H, 1)
    for k in 1:n-1
        abs(H[k+1, k]) > abs(H[k, k]) && (swap_rows!(H, k, k + 1); swap_rows!(X, k, k + 1))
        iszero(H[k+1, k]) && continue
        factor = H[k+1, k] / H[k, k]
        @views H[k+1, k+1:n] .-= factor .* H[k, k+1:n]
        @views X[k+1, :] .-= factor .* X[k, :]
    end
    return solve!(UpperTriangular(H), X)
end

function swap_rows!(X::AbstractVecOrMat, a::Integer, b::Integer)
    for j in 1:size(X, 2)
        X[a, j], X[b, j] = X[b, j], X[a, j]
    end
    return X
end

leading_rows(B::AbstractVecOrMat, n::Integer) = B isa AbstractVector ? view(B, 1:n) : view(B, 1:n, :)

"Replaces `B` by `A \\ B`, or stores that in `X`. `A` is a number, a factorization or a matrix with structure."
function ldiv!(A::Union{Factorization,Structured}, B::AbstractVecOrMat; shift::Number=false)
    shift === false || return ldiv!(A + shift * I, B)
    m, n = size(A)
    m == n && (check_rows(A, B); return B isa Wrapped ? copyto!(B, A \ B) : (X = solve!(A, B); X === B ? B : copyto!(B, X)))
    size(B, 1) >= max(m, n) || throw(DimensionMismatch("B has $(size(B, 1)) rows, but needs $(max(m, n)) to hold the solution too"))
    copyto!(leading_rows(B, n), A \ leading_rows(B, m))
    return B
end
ldiv!(x::Number, B::AbstractArray) = scale_each!(y -> x \ y, B)
ldiv!(J::UniformScaling, B::AbstractVecOrMat) = ldiv!(J.λ, B)
function ldiv!(X::AbstractArray, A, B::AbstractArray)
    A isa Union{Number,UniformScaling} || size(X, 1) == size(A, 2) && size(X, 2) == size(B, 2) ||
        throw(DimensionMismatch("the destination has size $(size(X)), but the solution has size $((size(A, 2), size(B, 2)))"))
    return size(X) == size(B) && !(X isa Wrapped) ? ldiv!(A, X === B ? X : copyto!(X, B)) : copyto!(X, A \ B)
end

"Replaces `A` by `A / B`, and returns it. `B` is a number, a factorization or a matrix with structure."
rdiv!(A::AbstractArray, x::Number) = scale_each!(y -> y / x, A)
rdiv!(A::AbstractMatrix, J::UniformScaling) = rdiv!(A, J.λ)
function rdiv!(A::AbstractVecOrMat{T}, B::Union{Factorization,Structured}; shift::Number=false) where {T}
    shift === false || return rdiv!(A, B + shift * I)
    size(A, 2) == size(B, 2) || throw(DimensionMismatch("arguments must have the same number of columns"))
    B isa Diagonal && !(A isa Wrapped) && (check_diagonal(B); return A ./= permutedims(B.diag))
    B isa Triangular && A isa AbstractMatrix && is_blas_ready(A, T) && in_place(B.data, T) || return copyto!(A, A / B)
    check_diagonal(B)
    uplo, how, unit, data = blas_triangle(B, T)
    return BLAS.trsm!('R', uplo, how, unit, true, data, A)
end

# The solution, or for a matrix that is not square the shortest of those with least squared error.
(\)(A::AbstractMatrix, B::AbstractVecOrMat) = (require_one_based_indexing(A); check_rows(A, B); left_divide(A, B))
(\)(v::AbstractVector, B::AbstractVecOrMat) = pinv(v) * B

function left_divide(A::AbstractMatrix, B::AbstractVecOrMat)
    A isa RowVector && return pinv(A) * B
    size(A, 1) == size(A, 2) || return qr(A, ColumnNorm()) \ B
    if A isa Diagonal
        check_diagonal(A)
        return B isa Structured ? with_structure((i, j) -> A.diag[i] \ B[i, j], unsymmetric(B)) : A.diag .\ B
    elseif A isa Structured
        X = solve!(A, dense_copy(B, A isa UnitSided ? product_eltype(A, B) : solution_type(A, B)))
        return A isa Bidiagonal && B isa Diagonal ? narrowed(X, A) : B isa Diagonal || A isa UpperHessenberg ? X : shaped_as_product(X, A, B)
    end
    A isa HermOrSym && return factorize(A) \ B
    lower, upper = istril(A), istriu(A)
    lower || upper || return lu(A) \ B
    return solve!(lower && upper ? Diagonal(A) : lower ? LowerTriangular(A) : UpperTriangular(A), dense_copy(B, solution_type(A, B)))
end

function (/)(A::AbstractVecOrMat, B::AbstractVecOrMat)
    size(A, 2) == size(B, 2) || throw(DimensionMismatch("Both inputs should have the same number of columns"))
    X = adjoint(adjoint(B) \ adjoint(A))
    A isa Diagonal && B isa Triangular && return copy(X)
    return A isa Structured && B isa Union{Diagonal,Triangular} && !(X isa Structured) ? shaped_as_product(copy(X), A, B) :
           A isa UpperHessenberg && B isa Bidiagonal ? shaped_as_product(copy(X), A, B) : copy(X)
end
(/)(x::Number, v::AbstractVector) = x * pinv(v)

function inv(A::AbstractMatrix{T}) where {T}
    n = checksquare(A)
    A isa AdjOrTrans{<:Any,<:AbstractMatrix} && return flip_of(A)(inv(A.parent))
    A isa Diagonal && (check_diagonal(A); return Diagonal(inv.(A.diag)))
    A isa Bidiagonal && return narrowed(A \ Matrix{T}(I, n, n), A)
    A isa Triangular && return wrapped_as(A, inverted_triangle(A))
    A isa HermOrSym && return wrapped_as(A, inv(unwrapped(A)))
    return istriu(A) ? inverted_triangle(UpperTriangular(A)) : istril(A) ? inverted_triangle(LowerTriangular(A)) : inv!(lu(A))
end

function inverted_triangle(A::Triangular{T}) where {T}
    return solve!(A, Matrix{typeof(inv(oneunit(T)))}(I, size(A)))
end

"The cheapest form of `A` for solving that its elements allow: a matrix with structure, or a factorization."
function factorize(A::AbstractMatrix)
    A isa Union{Diagonal,Bidiagonal,Triangular} && return A
    A isa AdjOrTrans{<:Any,<:AbstractMatrix} && return flip_of(A)(factorize(A.parent))
    A isa SymTridiagonal && return ldlt(A)
    A isa Structured && return lu(A)
    A isa HermOrSym && return isdiag(A) ? Diagonal(A) : field_type(eltype(A)) <: BlasFloat ? bunchkaufman(A) : lu(A)
    size(A, 1) == size(A, 2) || return qr(A, ColumnNorm())
    size(A, 1) == 1 && return A[1]
    isdiag(A) && return Diagonal(A)
    (isbanded(A, 0, 1) || isbanded(A, -1, 0)) && return Bidiagonal(A)
    istriu(A) && return UpperTriangular(A)
    istril(A) && return LowerTriangular(A)
    isbanded(A, -1, 1) && return lu(Tridiagonal(A))
    return ishermitian(A) ? factorize(Hermitian(A)) : issymmetric(A) ? factorize(Symmetric(A)) : lu(A)
end

"The condition number of a matrix in the `p`-norm, for `p` of 1, 2 or `Inf`."
cond(x::Number, p::Real=2) = iszero(x) ? Inf : 1.0
cond(J::UniformScaling) = cond(J.λ)
function cond(A::AbstractMatrix, p::Real=2)
    if p == 2
        values = svdvals(A)
        return isempty(values) ? zero(eltype(values)) : iszero(values[1]) ? oftype(values[1], Inf) : values[1] / values[end]
    end
    p in (1, Inf) || throw(ArgumentError("p-norm must be 1, 2 or Inf, got $p"))
    checksquare(A)
    F = lu(Matrix(A); check=false)
    return issuccess(F) ? opnorm(A, p) * opnorm(inv(F), p) : oftype(opnorm(A, p), Inf)
end

"Skeel's condition number of `A`, or of the system with solution `x`."
condskeel(A::AbstractMatrix, p::Real=Inf) = opnorm(abs.(inv(A)) * abs.(A), p)
function condskeel(A::AbstractMatrix, x::AbstractVector, p::Real=Inf)
    return norm(abs.(inv(A)) * (abs.(A) * abs.(x)), p) / norm(x, p)
end
