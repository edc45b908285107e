# Functions of square matrices. Hermitian ones go through their eigenvalues, others through Padé
# approximants or the Schur form (Higham, Functions of Matrices, 2008).

# `f` of a Hermitian matrix. Eigenvalues for which `is_real` is false make the result complex.
function through_eigenvalues(f, is_real, A::AbstractMatrix)
    values, vectors = eigen(A isa HermOrSym ? A : Hermitian(A))
    all(is_real, values) || return vectors * Diagonal(f.(complex.(values))) * vectors'
    result = Matrix(Hermitian(vectors * Diagonal(f.(values)) * vectors'))
    return A isa Hermitian ? Hermitian(result) : A isa Union{Symmetric,SymTridiagonal} ? Symmetric(result) : result
end

function matrix_function(general, f, is_real, A::AbstractMatrix{T}) where {T}
    checksquare(A)
    A isa Diagonal && return Diagonal(f.(A.diag))
    isdiag(A) && !(A isa HermOrSym) && (T <: Complex || all(is_real, diag(A))) && return diagm(f.(float(diag(A))))
    return ishermitian(A) ? through_eigenvalues(f, is_real, A) : general(dense_copy(A, root_type(T)))
end

# Drops an imaginary part that is only rounding.
function real_if_exact(X::AbstractMatrix, A::AbstractMatrix)
    return eltype(A) <: Real && norm(imag(X)) <= 1000 * eps(norm(X)) ? real(X) : X
end

# Scaling and squaring with the diagonal approximant of degree 13.
function pade_exponential(A::Matrix{T}) where {T}
    size = opnorm(check_finite(A), 1)
    halvings = size > 5.37 ? ceil(Int, log2(size / 5.37)) : 0
    X = A / real(T)(2)^halvings
    c = real(T).(accumulate((previous, k) -> previous * (14 - k) / (k * (27 - k)), 1:13; init=1.0))
    X2 = X * X
    X4 = X2 * X2
    X6 = X2 * X4
    odd = X * (X6 * (c[13] * X6 + c[11] * X4 + c[9] * X2) + c[7] * X6 + c[5] * X4 + c[3] * X2 + c[1] * I)
    even = X6 * (c[12] * X6 + c[10] * X4 + c[8] * X2) + c[6] * X6 + c[4] * X4 + c[2] * X2 + I
    result = (even - odd) \ (even + odd)
    for _ in 1:halvings
        result *= result
    end
    return result
end

# Björck and Hammarling's recurrence.
function triangular_root(U::Matrix{T}) where {T}
    R = zero(U)
    for j in 1:size(U, 1)
        R[j, j] = sqrt(U[j, j])
        for i in j-1:-1:1
            remainder = U[i, j] - sum(k -> R[i, k] * R[k, j], i+1:j-1; init=zero(T))
            R[i, j] = iszero(remainder) ? remainder : remainder / (R[i, i] + R[j, j])
        end
    end
    return R
end

# Takes roots until the matrix is near the identity, where the series of `2 atanh` converges fast.
function triangular_logarithm(U::Matrix)
    singular = findfirst(iszero, diag(U))
    singular === nothing || throw(SingularException(singular))
    roots, diagonal = 0, log.(diag(U))
    while opnorm(U - I, 1) > 0.25 && roots < 100
        U, roots = triangular_root(U), roots + 1
    end
    Y = (U + I) \ (U - I)
    total, power, square = Y, Y, Y * Y
    for k in 3:2:21
        power *= square
        total += power / k
    end
    total *= real(eltype(U))(2)^(roots + 1)
    total[diagind(total)] = diagonal
    return total
end

function through_schur(f, A::Matrix)
    F = schur(complex(A))
    return real_if_exact(F.Z * f(F.T) * F.Z', A)
end

Base.exp(A::AbstractMatrix) = matrix_function(pade_exponential, exp, Returns(true), A)
Base.log(A::AbstractMatrix) = matrix_function(X -> through_schur(triangular_logarithm, X), log, >=(0), A)
function Base.sqrt(A::AbstractMatrix)
    # Rounding may leave an eigenvalue of a semidefinite matrix just below zero.
    slack = isempty(A) || A isa Diagonal ? 0 : size(A, 1) * eps(float(maximum(abs, A)))
    root(x) = x isa Real && -slack <= x < 0 ? zero(x) : sqrt(x)
    return matrix_function(X -> through_schur(triangular_root, X), root, >=(-slack), A)
end

function Base.cbrt(A::AbstractMatrix{<:Real})
    return matrix_function(cbrt, Returns(true), A) do X
        values, vectors = eigen(X)
        real(vectors * Diagonal([isreal(λ) ? cbrt(real(λ)) + zero(λ) : λ^(1 / 3) for λ in values]) / vectors)
    end
end

function (^)(A::AbstractMatrix, p::Number)
    isinteger(p) && return float(A)^Int(p)
    return matrix_function(X -> p == 1 / 2 ? sqrt(X) : exp(p * log(X)), x -> x^p, x -> p isa Real && x >= 0, A)
end
(^)(base::Number, A::AbstractMatrix) = exp(log(base) * A)
(^)(::Irrational{:ℯ}, A::AbstractMatrix) = exp(A)

Base.cis(A::AbstractMatrix) = exp(im * A)
Base.sincos(A::AbstractMatrix) = (sin(A), cos(A))

for (f, formula, is_real) in (
        (:cos, :((exp(im * X) + exp(-im * X)) / 2), Returns(true)),
        (:sin, :((exp(im * X) - exp(-im * X)) / 2im), Returns(true)),
        (:tan, :(cos(X) \ sin(X)), Returns(true)),
        (:cosh, :((exp(X) + exp(-X)) / 2), Returns(true)),
        (:sinh, :((exp(X) - exp(-X)) / 2), Returns(true)),
        (:tanh, :(cosh(X) \ sinh(X)), Returns(true)),
        (:acos, :(-im * log(X + im * sqrt(I - X^2))), x -> abs(x) <= 1),
        (:asin, :(-im * log(im * X + sqrt(I - X^2))), x -> abs(x) <= 1),
        (:atan, :((log(I + im * X) - log(I - im * X)) / 2im), Returns(true)),
        (:acosh, :(log(X + sqrt(X - I) * sqrt(X + I))), >=(1)),
        (:asinh, :(log(X + sqrt(X^2 + I))), Returns(true)),
        (:atanh, :((log(I + X) - log(I - X)) / 2), x -> abs(x) <= 1))
    @eval Base.$f(A::AbstractMatrix) = matrix_function(X -> real_if_exact($formula, X), $f, $is_real, A)
end

for (f, partner) in ((:sec, :cos), (:csc, :sin), (:cot, :tan), (:sech, :cosh), (:csch, :sinh), (:coth, :tanh))
    @eval Base.$f(A::AbstractMatrix) = inv($partner(A))
    @eval Base.$(Symbol(:a, f))(A::AbstractMatrix) = $(Symbol(:a, partner))(inv(A))
end
