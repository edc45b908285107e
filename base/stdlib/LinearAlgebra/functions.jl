# Functions of square matrices. Hermitian ones go through their eigenvalues, others through Padé
# approximants or the Schur form (Higham, Functions of Matrices, 2008).

# `f` of a Hermitian matrix. Eigenvalues for which `is_real` is false make the result complex.
function through_eigenvalues(f, is_real, A::AbstractMatrix)
    values, vectors = eigen(is_hermitian_wrapper(A) ? A : Hermitian(A))
    mapped = all(is_real, values) ? f.(values) : f.(complex.(values))
    result = vectors * Diagonal(mapped) * vectors'
    is_hermitian_wrapper(A) || return eltype(mapped) <: Real ? Matrix(Hermitian(result)) : result
    A isa Hermitian && eltype(mapped) <: Real && return Hermitian(result)
    return eltype(A) <: Real ? Symmetric(result) : result
end

function matrix_function(general, f, is_real, A::AbstractMatrix{T}) where {T}
    checksquare(A)
    A isa Diagonal && return Diagonal(f.(A.diag))
    if !is_hermitian_wrapper(A) && isdiag(A)
        values = float(diag(A))
        return diagm(f.(T <: Complex || all(is_real, values) ? values : complex(values)))
    end
    return ishermitian(A) ? through_eigenvalues(f, is_real, A) : general(dense_copy(A, root_type(T)))
end

# The 1-norms up to which the approximants of each degree are accurate in double precision (Higham, 2005).
const PADE_REACH = (3 => 0.015, 5 => 0.25, 7 => 0.95, 9 => 2.1, 13 => 5.4)

# Scaling and squaring with a diagonal Padé approximant.
function exp!(A::AbstractMatrix{T}) where {T}
    R, magnitude = real(T), opnorm(check_finite(A), 1)
    choice = something(findfirst(((_, reach),) -> magnitude <= reach, PADE_REACH), length(PADE_REACH))
    degree, reach = PADE_REACH[precision(R) > 53 ? end : choice]
    # The error falls with the 27th power of the norm.
    halvings = max(0, ceil(Int, log2(max(magnitude, floatmin(Float32)) / reach) + max(precision(R) - 53, 0) / 26))
    X = A / R(2)^halvings
    square = X * X
    c = accumulate((next, k) -> next * (k + 1) * (2degree - k) ÷ (degree - k), degree-1:-1:0; init=Int128(1))
    coefficients = R[reverse(c); 1] / R(last(c))
    power, even, odd = square, coefficients[1] * I + coefficients[3] * square, coefficients[2] * I + coefficients[4] * square
    for k in 5:2:degree
        power *= square
        axpy!(coefficients[k], power, even)
        axpy!(coefficients[k+1], power, odd)
    end
    odd = X * odd
    result = lu!(even - odd) \ (even + odd)
    for _ in 1:halvings
        result *= result
    end
    return result
end

# Balancing pays when it lowers the norm, which then takes fewer squarings.
function balanced_exponential(A::Matrix{T}) where {T}
    T <: BlasFloat || return exp!(A)
    B = copy(A)
    scale = LAPACK.gebal!('S', B)[3]
    return opnorm(B, 1) < opnorm(A, 1) ? scale .* exp!(B) ./ scale' : exp!(A)
end

# The square root of a triangle by Björck and Hammarling's recurrence, or its cube root by Smith's (2003).
function triangular_root(U::AbstractMatrix{T}, root=sqrt) where {T}
    R, square = zeros(T, size(U)), zeros(T, size(U))
    for j in 1:size(U, 1)
        R[j, j] = root(U[j, j])
        square[j, j] = R[j, j]^2
        for i in j-1:-1:1
            between(M) = sum(k -> R[i, k] * M[k, j], i+1:j-1; init=zero(T))
            inner = between(R)
            remainder = root === sqrt ? U[i, j] - inner : U[i, j] - R[i, i] * inner - between(square)
            slope = root === sqrt ? R[i, i] + R[j, j] : square[i, i] + R[i, i] * R[j, j] + square[j, j]
            R[i, j] = iszero(remainder) ? remainder : remainder / slope
            square[i, j] = inner + R[i, j] * (R[i, i] + R[j, j])
        end
    end
    return R
end

# Takes roots until the matrix is near the identity, where the series of `2 atanh` converges fast.
function triangular_logarithm(U::AbstractMatrix{T}) where {T}
    check_diagonal(U)
    roots, diagonal = 0, log.(diag(U))
    while opnorm(U - I, 1) > 0.25 && roots < 1000
        U, roots = triangular_root(U), roots + 1
    end
    Y = UpperTriangular(U + I) \ (U - I)
    total, power, square = Y, Y, Y * Y
    for k in 3:2:precision(real(T))÷2
        power *= square
        total += power / k
    end
    total *= real(T)(2)^(roots + 1)
    total[diagind(total)] = diagonal
    return total
end

# `f` of the triangle of the Schur form. The result is real if `A` is and `is_real` holds for its real eigenvalues.
function through_schur(f, is_real, A::Matrix{T}) where {T}
    F = istriu(A) ? schur(UpperTriangular(A)) : schur!(A)
    nearly_real(λ) = T <: BlasFloat ? isreal(λ) : abs(imag(λ)) <= sqrt(eps(real(T))) * abs(λ)
    stays_real = T <: Real && all(λ -> !nearly_real(λ) || is_real(real(λ)), F.values)
    G = stays_real && eltype(F.values) <: Real ? F : Schur{Complex}(F)
    result = G.Z * f(G.T) * G.Z'
    return stays_real ? real(result) : result
end

# For functions that keep a triangle's zeros.
function triangular_function(general, f, is_real, A::AbstractMatrix)
    A isa AdjOrTrans{<:Any,<:AbstractMatrix} && return flip_of(A)(f(A.parent))
    A isa Triangular || return matrix_function(X -> through_schur(general, is_real, X), f, is_real, A)
    is_upper(A) || return copy(transpose(triangular_function(general, f, is_real, transpose(A))))
    result = through_schur(general, is_real, dense_copy(A, root_type(eltype(A))))
    return A isa UnitSided && isone(f(1)) ? UnitUpperTriangular(result) : UpperTriangular(result)
end

function Base.exp(A::AbstractMatrix)
    A isa AdjOrTrans{<:Any,<:AbstractMatrix} && return flip_of(A)(exp(A.parent))
    return matrix_function(balanced_exponential, exp, Returns(true), A)
end
Base.log(A::AbstractMatrix) = triangular_function(triangular_logarithm, log, >=(0), A)

function Base.sqrt(A::AbstractMatrix; rtol::Real=eps(real(float(eltype(A) <: Number ? eltype(A) : Float64))))
    (A isa Union{Diagonal,Triangular,AdjOrTrans} || isempty(A) || !is_hermitian_wrapper(A) && isdiag(A) || !ishermitian(A)) &&
        return triangular_function(triangular_root, sqrt, >=(0), A)
    # Rounding may leave an eigenvalue of a semidefinite matrix just below zero.
    slack = rtol * norm(A)
    return through_eigenvalues(x -> x isa Real ? sqrt(max(x, zero(x))) : sqrt(x), >=(-slack), A)
end

function Base.cbrt(A::AbstractMatrix{<:Real})
    # Of the three roots, this is the one that conjugates map to conjugates and real numbers to real ones.
    root(λ) = isreal(λ) ? oftype(λ, cbrt(real(λ))) : λ^(one(real(λ)) / 3)
    return triangular_function(U -> triangular_root(U, root), cbrt, Returns(true), A)
end

function (^)(A::AbstractMatrix, p::Number)
    A isa Diagonal && return Diagonal(A.diag .^ p)
    isinteger(p) && return convert(AbstractMatrix{promote_op(^, eltype(A), typeof(p))}, A)^Int(real(p))
    p == 1 / 2 && return sqrt(A isa AdjOrTrans ? copy(A) : A)
    return matrix_function(X -> exp(p * log(X)), x -> x^p, x -> p isa Real && x >= 0, A)
end
(^)(base::Number, A::AbstractMatrix) = exp(log(base) * A)
(^)(::Irrational{:ℯ}, A::AbstractMatrix) = exp(A)

Base.cis(A::AbstractMatrix) = matrix_function(X -> exp(im * X), cis, Returns(true), A)
Base.sincos(A::AbstractMatrix) = (sin(A), cos(A))

for (f, formula) in ((:cos, :(eltype(X) <: Real ? real(cis(X)) : (cis(X) + cis(-X)) / 2)),
                     (:sin, :(eltype(X) <: Real ? imag(cis(X)) : (cis(X) - cis(-X)) / 2im)),
                     (:tan, :(sin(X) / cos(X))),
                     (:cosh, :((exp(X) + exp(-X)) / 2)),
                     (:sinh, :((exp(X) - exp(-X)) / 2)),
                     (:tanh, :((E = exp(2X); (E + I) \ (E - I)))))
    @eval Base.$f(A::AbstractMatrix) = matrix_function(X -> $formula, $f, Returns(true), A)
end

# The formulas of Aprahamian and Higham (2016), on a triangle, which keeps their logarithms on one branch.
for (f, formula, is_real) in ((:acos, :(-im * log(U + im * sqrt(I - U^2))), x -> abs(x) <= 1),
                              (:asin, :(-im * log(im * U + sqrt(I - U^2))), x -> abs(x) <= 1),
                              (:atan, :((log(I + im * U) - log(I - im * U)) / 2im), Returns(true)),
                              (:acosh, :(log(U + sqrt(U - I) * sqrt(U + I))), >=(1)),
                              (:asinh, :(log(U + sqrt(I + U^2))), Returns(true)),
                              (:atanh, :((log(I + U) - log(I - U)) / 2), x -> abs(x) <= 1))
    @eval function Base.$f(A::AbstractMatrix)
        on_triangle(T) = (U = UpperTriangular(T); $formula)
        return matrix_function(X -> through_schur(on_triangle, $is_real, complex(X)), $f, $is_real, A)
    end
end

for (f, partner) in ((:sec, :cos), (:csc, :sin), (:cot, :tan), (:sech, :cosh), (:csch, :sinh), (:coth, :tanh))
    @eval Base.$f(A::AbstractMatrix) = inv($partner(A))
    @eval Base.$(Symbol(:a, f))(A::AbstractMatrix) = $(Symbol(:a, partner))(inv(A))
end

for f in (:sin, :cos, :tan)
    @eval Base.$(Symbol(f, :d))(A::AbstractMatrix) = $f(deg2rad.(A))
    @eval Base.$(Symbol(:a, f, :d))(A::AbstractMatrix) = rad2deg.($(Symbol(:a, f))(A))
end
