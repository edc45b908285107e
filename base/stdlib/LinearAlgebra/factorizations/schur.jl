# Schur forms, and the matrix equations that are solved with them.

"The factorization `A == Z * T * Z'`, where `T` is triangular but for blocks of order two if `A` is real."
struct Schur{Ty,S<:AbstractMatrix,C<:AbstractVector} <: Factorization{Ty}
    T::S
    Z::S
    values::C
end
Schur(T::S, Z::S, values::AbstractVector) where {S<:AbstractMatrix} = Schur{eltype(S),S,typeof(values)}(T, Z, values)

"The factorizations `A == Q * S * Z'` and `B == Q * T * Z'`, whose eigenvalues are `α ./ β`."
struct GeneralizedSchur{Ty,M<:AbstractMatrix,A<:AbstractVector,B<:AbstractVector{Ty}} <: Factorization{Ty}
    S::M
    T::M
    α::A
    β::B
    Q::M
    Z::M
end

"The `Schur` factorization of a square matrix, or the generalized one of a pair. `Schur{Complex}(F)` makes `F.T` triangular."
function schur(A::AbstractMatrix{T}) where {T}
    n, S = checksquare(A), eigtype(T)
    if is_hermitian_wrapper(A)
        values, vectors = eigen(A)
        return Schur(Matrix{eltype(vectors)}(Diagonal(values)), vectors, values)
    end
    is_upper(A) && return Schur(dense_copy(A, S), Matrix{S}(I, n, n), dense_copy(diag(A), S))
    is_lower(A) && return Schur(reverse(dense_copy(A, S)), reverse(Matrix{S}(I, n, n); dims=2), reverse(dense_copy(diag(A), S)))
    return schur!(dense_copy(A, S))
end
function schur(A::AbstractMatrix, B::AbstractMatrix)
    T = eigtype(promote_type(eltype(A), eltype(B)))
    return schur!(dense_copy(A, T), dense_copy(B, T))
end

"Like `schur`, but overwrites its arguments, which must have floating-point elements."
schur!(A::AbstractMatrix{T}) where {T} = T <: BlasFloat ? Schur(LAPACK.gees!('V', A)...) : shifted_qr_schur!(complex(A))
schur!(A::AbstractMatrix, B::AbstractMatrix) = GeneralizedSchur(LAPACK.gges3!('V', 'V', A, B)...)

# A rotation splits each block of order two.
function Schur{C}(F::Schur) where {C<:Complex}
    S = isconcretetype(C) ? C : complex(eltype(F))
    T, Z = dense_copy(F.T, S), dense_copy(F.Z, S)
    for k in size(T, 1):-1:2
        iszero(T[k, k-1]) && continue
        G, _ = givens(F.values[k] - T[k, k], T[k, k-1], k - 1, k)
        rmul!(lmul!(G, T), G')
        rmul!(Z, G')
        T[k, k-1] = 0
    end
    return Schur(T, Z, diag(T))
end

getproperty(F::Schur, name::Symbol) = getfield(F, name === :Schur ? :T : name === :vectors ? :Z : name)
function getproperty(F::GeneralizedSchur, name::Symbol)
    name === :values && return F.α ./ F.β
    return getfield(F, name === :left ? :Q : name === :right ? :Z : name === :alpha ? :α : name === :beta ? :β : name)
end
propertynames(F::Schur, private::Bool=false) = with_fields(F, true, :Schur, :vectors)
propertynames(F::GeneralizedSchur, private::Bool=false) = with_fields(F, true, :values, :left, :right)
size(F::Union{Schur,GeneralizedSchur}) = size(F.Z)
parts(::Schur) = ((:T, "T factor"), (:Z, "Z factor"), (:values, "eigenvalues"))
parts(::GeneralizedSchur) = ((:S, "S factor"), (:T, "T factor"), (:Q, "Q factor"), (:Z, "Z factor"), (:α, "α"), (:β, "β"))
eigvals(F::Union{Schur,GeneralizedSchur}) = F.values
AbstractMatrix(F::Schur) = F.Z * F.T * F.Z'

"Like `ordschur`, but overwrites `F`."
function ordschur!(F::Schur, chosen::AbstractVector{Bool})
    copyto!(F.values, LAPACK.trsen!(chosen, F.T, F.Z)[3])
    return F
end
function ordschur!(F::GeneralizedSchur, chosen::AbstractVector{Bool})
    _, _, α, β = LAPACK.tgsen!(chosen, F.S, F.T, F.Q, F.Z)
    copyto!(F.α, α)
    copyto!(F.β, β)
    return F
end

"The Schur factorization reordered so that the eigenvalues where `chosen` is true come first."
ordschur(F::Union{Schur,GeneralizedSchur}, chosen::AbstractVector{Bool}) = ordschur!(copy(F), chosen)

# The algorithm of Bartels and Stewart (1972). The second Schur form is read as `how` says.
function solve_sylvester(left::Schur, right::Schur, how::Char, C::AbstractMatrix)
    Y = -(left.Z' * C * right.Z)
    if eltype(Y) <: BlasFloat
        scale = LAPACK.trsyl!('N', how, left.T, right.T, Y)[2]
        return rmul!(left.Z * Y * right.Z', inv(scale))
    end
    B, n = how == 'N' ? right.T : right.T', size(Y, 2)
    for j in (how == 'N' ? (1:1:n) : (n:-1:1))
        known = how == 'N' ? (1:j-1) : (j+1:n)
        Y[:, j] = UpperTriangular(left.T + B[j, j] * I) \ (Y[:, j] - Y[:, known] * B[known, j])
    end
    return eltype(C) <: Real ? real(left.Z * Y * right.Z') : left.Z * Y * right.Z'
end

"The `X` for which `A * X + X * B + C` is zero."
function sylvester(A::AbstractMatrix, B::AbstractMatrix, C::AbstractMatrix)
    T = eigtype(Base.promote_eltype(A, B, C))
    return solve_sylvester(schur!(dense_copy(A, T)), schur!(dense_copy(B, T)), 'N', dense_copy(C, T))
end
sylvester(a::Number, b::Number, c::Number) = -c / (a + b)

"The `X` for which `A * X + X * A' + C` is zero."
function lyap(A::AbstractMatrix, C::AbstractMatrix)
    T = eigtype(Base.promote_eltype(A, C))
    F = schur!(dense_copy(A, T))
    return solve_sylvester(F, F, T <: BlasReal ? 'T' : 'C', dense_copy(C, T))
end
lyap(a::Number, c::Number) = -c / 2real(a)
