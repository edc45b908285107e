# Determinants and their logarithms.

"The determinant of a square matrix or its factorization."
det(x::Number) = x
function det(J::UniformScaling)
    return iszero(J) || isone(J) ? J.λ : throw(ArgumentError("Determinant of UniformScaling is only well-defined when λ = 0 or 1."))
end
function det(A::AbstractMatrix{T}; shift::Number=false) where {T}
    shift === false || return det(A + shift * I)
    checksquare(A)
    A isa Union{Diagonal,Bidiagonal,Triangular} && return T <: Number ? prod(diag(A)) : prod(det, diag(A))
    A isa Union{Tridiagonal,SymTridiagonal} && return continuant(A)
    T === BigInt && return det_bareiss(A)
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
det_bareiss(A::AbstractMatrix) = det_bareiss!(Matrix(A))
function det_bareiss!(A::AbstractMatrix{T}) where {T}
    n, previous, sign = checksquare(A), one(T), 1
    for k in 1:n
        pivot = findnext(!iszero, view(A, :, k), k)
        pivot === nothing && return zero(T)
        pivot == k || (swap_rows!(A, k, pivot); sign = -sign)
        for j in k+1:n, i in k+1:n
            A[i, j] = (T <: Integer ? div : /)(A[i, j] * A[k, k] - A[i, k] * A[k, j], previous)
        end
        previous = A[k, k]
    end
    return sign * previous
end

function log_and_sign(factors::AbstractVector{T}, sign::Number) where {T}
    return (sum(x -> log(abs(x)), factors; init=log(abs(one(T)))), sign * prod(Base.sign, factors; init=Base.sign(one(T))))
end

"The logarithm of the magnitude of the determinant, and its sign, found without overflow."
logabsdet(x::Number) = (log(abs(x)), sign(x))
function logabsdet(A::AbstractMatrix; shift::Number=false)
    shift === false || return logabsdet(A + shift * I)
    A isa Union{Diagonal,Bidiagonal,Triangular} && return log_and_sign(diag(A), true)
    magnitude, phase = logabsdet(lu(A; check=false))
    return (magnitude, A isa Hermitian ? sign(real(phase)) : phase)
end

"The logarithm of the determinant, found without overflow."
function logdet(A; options...)
    magnitude, sign = logabsdet(A; options...)
    return magnitude + log(sign)
end
logdet(J::UniformScaling) = log(det(J))
