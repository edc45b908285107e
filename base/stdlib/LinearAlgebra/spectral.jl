# Eigenvalues, singular values and Schur forms, from LAPACK, and what is computed from them.

# Eigenvalues

"The eigenvalues `values` of a matrix, and its eigenvectors as the columns of `vectors`."
struct Eigen{T,V,S<:AbstractMatrix,U<:AbstractVector} <: Factorization{T}
    values::U
    vectors::S
end
"The `values` and `vectors` that solve `A * x == λ * B * x`."
struct GeneralizedEigen{T,V,S<:AbstractMatrix,U<:AbstractVector} <: Factorization{T}
    values::U
    vectors::S
end

for Kind in (:Eigen, :GeneralizedEigen)
    @eval $Kind(values::AbstractVector{V}, vectors::AbstractMatrix{T}) where {T,V} =
        $Kind{T,V,typeof(vectors),typeof(values)}(values, vectors)
end

size(F::Union{Eigen,GeneralizedEigen}) = size(F.vectors)
parts(::Union{Eigen,GeneralizedEigen}) = ((:values, "values"), (:vectors, "vectors"))
det(F::Eigen) = prod(F.values)
isposdef(F::Eigen) = isreal(F.values) && all(λ -> real(λ) > 0, F.values)
inv(F::Eigen) = F.vectors * inv(Diagonal(F.values)) / F.vectors
(::Type{Matrix})(F::Eigen) = F.vectors * Diagonal(F.values) / F.vectors

eigsortby(λ::Number) = λ isa Real ? λ : reim(λ)
flag(wanted::Bool) = wanted ? 'V' : 'N'

function sorted_pairs(values::Vector, vectors::Matrix, sortby)
    sortby === nothing && return (values, vectors)
    order = sortperm(values; by=sortby)
    return (values[order], size(vectors, 2) == length(values) ? vectors[:, order] : vectors)
end

# `choice` is empty for all eigenvalues, or a range of positions, or the ends of an interval.
function hermitian_pairs(A::AbstractMatrix, wanted::Bool, choice...)
    T, n = lapack_type(eltype(A)), checksquare(A)
    R = real(T)
    W, values, vectors = check_finite(dense_copy(A, T)), Vector{R}(undef, n), Matrix{T}(undef, n, wanted ? n : 0)
    n == 0 && return (values, vectors)
    kind = length(choice) == 0 ? 'A' : length(choice) == 1 ? 'I' : 'V'
    low, high = length(choice) == 2 ? map(R, choice) : (zero(R), zero(R))
    from, to = length(choice) == 1 ? (first(choice[1]), last(choice[1])) : (1, n)
    1 <= from <= to <= n || throw(ArgumentError("illegal choice of eigenvalue indices (il = $from, iu = $to), which must be between 1 and n = $n"))
    kind == 'V' && low >= high && throw(ArgumentError("lower boundary, $low, must be less than upper boundary, $high"))
    found = Ref{BlasInt}(0)
    converged(lapack(Val((:syevr, :heevr)), T, flag(wanted), kind, A isa HermOrSym ? A.uplo :
                     'U', n, W, n, low, high, from, to,
                     -one(R), found, values, vectors, n, Vector{BlasInt}(undef, 2n), workspace(T),
                     if_complex(T, workspace(R)), workspace(BlasInt)))
    return (values[1:found[]], wanted ? vectors[:, 1:found[]] : vectors)
end

# LAPACK keeps a conjugate pair of eigenvectors of a real matrix as its real and imaginary parts.
function unpaired(values::Vector, imaginary, vectors::Matrix)
    (imaginary === nothing || iszero(imaginary)) && return (values, vectors)
    whole = complex(vectors)
    for j in 1:size(vectors, 2)
        imaginary[j] > 0 && (whole[:, j] = complex.(vectors[:, j], vectors[:, j+1]); whole[:,
            j+1] = conj(whole[:, j]))
    end
    return (complex.(values, imaginary), whole)
end

function general_pairs(A::AbstractMatrix, wanted::Bool)
    T, n = lapack_type(eltype(A)), checksquare(A)
    values, imaginary, vectors = Vector{T}(undef, n), if_real(T, Vector{T}(undef, n)),
        Matrix{T}(undef, n, wanted ? n : 0)
    converged(lapack(Val(:geev), T, 'N', flag(wanted), n, check_finite(dense_copy(A, T)), max(n, 1), values,
                     imaginary,
                     T[], 1, vectors, max(n, 1), workspace(T), real_scratch(T, 2n)))
    return unpaired(values, imaginary, vectors)
end

function pencil_pairs(A::AbstractMatrix, B::AbstractMatrix, wanted::Bool)
    T, n = lapack_type(promote_type(eltype(A), eltype(B))), checksquare(A)
    checksquare(B) == n || throw(DimensionMismatch("A has dimensions $(size(A)), and B has dimensions $(size(B)), but A and B must have the same size"))
    if ishermitian(A) && isposdef(B)
        U = cholesky(B).U
        values, vectors = hermitian_pairs(Hermitian(U' \ Matrix(A) / U), wanted)
        return (values, U \ vectors)
    end
    α, imaginary, β = Vector{T}(undef, n), if_real(T, Vector{T}(undef, n)), Vector{T}(undef, n)
    right = Matrix{T}(undef, n, wanted ? n : 0)
    converged(lapack(Val(:ggev), T, 'N', flag(wanted), n, check_finite(dense_copy(A, T)), max(n, 1),
                     check_finite(dense_copy(B, T)),
                     max(n, 1), α, imaginary, β, T[], 1, right, max(n, 1), workspace(T), real_scratch(T, 8n)))
    numerators, whole = unpaired(α, imaginary, right)
    return (numerators ./ β, whole)
end

function eigenpairs(A::AbstractMatrix{T}, wanted::Bool, choice...; sortby=A isa Diagonal ? nothing : eigsortby,
                    permute::Bool=true, scale::Bool=true) where {T}
    n = checksquare(A)
    choice === () && isdiag(A) && return sorted_pairs(dense_copy(check_finite(diag(A)), ishermitian(A) ?
        real(root_type(T)) : root_type(T)),
                                                      Matrix{root_type(T)}(I, n, wanted ? n : 0), sortby)
    ishermitian(A) && return sorted_pairs(hermitian_pairs(A, wanted, choice...)..., sortby)
    choice === () || throw(ArgumentError("only the eigenvalues of a Hermitian matrix can be chosen by position or value"))
    return sorted_pairs(general_pairs(A, wanted)..., sortby)
end

"""
The eigenvalues and eigenvectors of `A`, or of the pencil `A, B`, ordered by `sortby`. For a Hermitian
matrix, a range of positions or the ends of an interval may choose some.
"""
function eigen(A::AbstractMatrix, choice::Union{Real,UnitRange}...; options...)
    return Eigen(eigenpairs(A, true, choice...; options...)...)
end
function eigen(A::AbstractMatrix, B::AbstractMatrix; sortby=eigsortby)
    return GeneralizedEigen(sorted_pairs(pencil_pairs(A, B, true)..., sortby)...)
end
eigen(x::Number) = Eigen([x], fill(one(x), 1, 1))

"The eigenvalues that `eigen` would find."
function eigvals(A::AbstractMatrix, choice::Union{Real,UnitRange}...; options...)
    A isa Union{Diagonal,Triangular,Bidiagonal} && return diag(A)
    return eigenpairs(A, false, choice...; options...)[1]
end
function eigvals(A::AbstractMatrix, B::AbstractMatrix; sortby=eigsortby)
    return sorted_pairs(pencil_pairs(A, B, false)..., sortby)[1]
end
eigvals(F::Union{Eigen,GeneralizedEigen}) = F.values
eigvals(x::Number) = x

"The eigenvectors that `eigen` would find, as columns."
eigvecs(F::Union{Eigen,GeneralizedEigen}) = F.vectors
eigvecs(arguments...; options...) = eigen(arguments...; options...).vectors

"Like `eigen`, but may overwrite its arguments."
eigen!(arguments...; options...) = eigen(arguments...; options...)
"Like `eigvals`, but may overwrite its arguments."
eigvals!(arguments...; options...) = eigvals(arguments...; options...)

function real_eigenvalues(A; options...)
    values = eigvals(A; options...)
    return eltype(values) <: Real ? values : throw(DomainError(A, "`A` cannot have complex eigenvalues."))
end

"The largest eigenvalue, if all are real."
eigmax(A; options...) = maximum(real_eigenvalues(A; options...))
"The smallest eigenvalue, if all are real."
eigmin(A; options...) = minimum(real_eigenvalues(A; options...))

# Singular values

"The factorization `A == U * Diagonal(S) * Vt`, with the further property `V`."
struct SVD{T,R,M<:AbstractArray{T},C<:AbstractVector{R}} <: Factorization{T}
    U::M
    S::C
    Vt::M
end

# `job` is 'N' for the values alone, 'S' for the thin factors and 'A' for the square ones.
function singular_factors!(A::Matrix{T}, job::Char) where {T}
    m, n = size(A)
    k = min(m, n)
    U = Matrix{T}(I, m, job == 'A' ? m : job == 'S' ? k : 0)
    Vt = Matrix{T}(I, job == 'A' ? n : job == 'S' ? k : 0, n)
    values = Vector{real(T)}(undef, k)
    scratch = real_scratch(T, job == 'N' ? 7k : k * max(5k + 7, 2 * (m + n) + 1))
    k > 0 && converged(lapack(Val(:gesdd), T, job, m, n, check_finite(A), m, values, U, m, Vt, leading(Vt),
                              workspace(T),
                              scratch, Vector{BlasInt}(undef, 8k)))
    return SVD(U, values, Vt)
end

lapack_copy(A::AbstractVecOrMat) = dense_copy(reshape(A, Val(2)), lapack_type(eltype(A)))

"The singular value decomposition, with the values in descending order; with `full`, `U` and `V` are square."
svd(A::AbstractVecOrMat; full::Bool=false, alg=nothing) = singular_factors!(lapack_copy(A), full ? 'A' : 'S')
"Like `svd`, but may overwrite `A`."
svd!(A::AbstractVecOrMat; options...) = svd(A; options...)

"The singular values, in descending order."
svdvals(A::AbstractVecOrMat) = singular_factors!(lapack_copy(A), 'N').S
svdvals(F::SVD) = F.S
svdvals(x::Number) = abs(x)
"Like `svdvals`, but may overwrite `A`."
svdvals!(A::AbstractVecOrMat) = svdvals(A)

@inline getproperty(F::SVD, name::Symbol) = name === :V ? getfield(F, :Vt)' : getfield(F, name)
propertynames(::SVD, private::Bool=false) = (:U, :S, :V, :Vt)
size(F::SVD) = (size(F.U, 1), size(F.Vt, 2))
parts(::SVD) = ((:U, "U factor"), (:S, "singular values"), (:Vt, "Vt factor"))
iterate(F::SVD, i::Int=1) = i > 3 ? nothing : (i == 1 ? F.U : i == 2 ? F.S : F.V, i + 1)
(::Type{Matrix})(F::SVD) = (k = length(F.S); F.U[:, 1:k] * Diagonal(F.S) * F.Vt[1:k, :])

default_tolerance(A, atol::Real) = min(size(A, 1), size(A, 2)) * eps(real(float(one(eltype(A))))) * iszero(atol)
function significant(values::Vector, atol::Real, rtol::Real)
    return isempty(values) ? 0 : count(>(max(atol, rtol * values[1])), values)
end

function solve!(F::SVD, B::AbstractVecOrMat)
    kept = 1:significant(F.S, 0, eps(eltype(F.S)))
    X = F.Vt[kept, :]' * (F.S[kept] .\ (F.U[:, kept]' * B))
    return size(X) == size(B) ? copyto!(B, X) : X
end

"The number of singular values above `max(atol, rtol * largest)`."
function rank(A::AbstractVecOrMat; atol::Real=0, rtol::Real=default_tolerance(A, atol))
    return significant(svdvals(A), atol, rtol)
end
rank(F::SVD; atol::Real=0, rtol::Real=default_tolerance(F, atol)) = significant(F.S, atol, rtol)
rank(F::QRPivoted; atol::Real=0, rtol::Real=default_tolerance(F, atol)) = pivoted_rank(F, atol, rtol)
rank(F::CholeskyPivoted) = F.rank
rank(x::Number) = Int(!iszero(x))

"The pseudoinverse, in which singular values up to `max(atol, rtol * largest)` count as zero."
function pinv(A::AbstractMatrix; atol::Real=0, rtol::Real=default_tolerance(A, atol))
    A isa Diagonal && return Diagonal(pinv.(A.diag))
    F = svd(A)
    kept = 1:significant(F.S, atol, rtol)
    return F.Vt[kept, :]' * (F.S[kept] .\ F.U[:, kept]')
end
pinv(A::AbstractMatrix, rtol::Real) = pinv(A; rtol)
pinv(v::AbstractVector) = (squares = sum(abs2, v); (v / (iszero(squares) ? one(squares) : squares))')
pinv(x::Number) = isfinite(inv(x)) ? inv(x) : zero(inv(x))

"An orthonormal basis, as columns, of the vectors that `A` maps to zero, within the tolerances of `rank`."
function nullspace(A::AbstractVecOrMat; atol::Real=0, rtol::Real=default_tolerance(A, atol))
    F = svd(A; full=true)
    return copy(F.Vt[significant(F.S, atol, rtol)+1:end, :]')
end

# Schur forms

"The factorization `A == Z * T * Z'`, where `T` is triangular but for blocks of order two if `A` is real."
struct Schur{E,S<:AbstractMatrix{E},C<:AbstractVector} <: Factorization{E}
    T::S
    Z::S
    values::C
end

"The factorizations `A == Q * S * Z'` and `B == Q * T * Z'`, whose eigenvalues are `α ./ β`."
struct GeneralizedSchur{E,M<:AbstractMatrix{E},A<:AbstractVector,B<:AbstractVector} <: Factorization{E}
    S::M
    T::M
    α::A
    β::B
    Q::M
    Z::M
end

function joined_parts(values::Vector, imaginary)
    return imaginary === nothing || iszero(imaginary) ? values : complex.(values, imaginary)
end

"The `Schur` factorization of a square matrix, or the generalized one of a pair."
function schur(A::AbstractMatrix)
    n, W = checksquare(A), check_finite(lapack_copy(A))
    T = eltype(W)
    values, imaginary, Z = Vector{T}(undef, n), if_real(T, Vector{T}(undef, n)), similar(W)
    converged(lapack(Val(:gees), T, 'V', 'N', C_NULL, n, W, leading(W), Ref{BlasInt}(0), values, imaginary,
                     Z, leading(Z),
                     workspace(T), real_scratch(T, n), C_NULL))
    return Schur(W, Z, joined_parts(values, imaginary))
end

function schur(A::AbstractMatrix, B::AbstractMatrix)
    T, n = lapack_type(promote_type(eltype(A), eltype(B))), checksquare(A)
    checksquare(B) == n || throw(DimensionMismatch("dimensions of A, $(size(A)), and B, $(size(B)), must match"))
    S, U, Q, Z = check_finite(dense_copy(A, T)), check_finite(dense_copy(B, T)), Matrix{T}(undef, n, n),
        Matrix{T}(undef, n, n)
    α, imaginary, β, step = Vector{T}(undef, n), if_real(T, Vector{T}(undef, n)), Vector{T}(undef, n), max(n, 1)
    converged(lapack(Val(:gges), T, 'V', 'V', 'N', C_NULL, n, S, step, U, step, Ref{BlasInt}(0), α,
                     imaginary, β, Q, step,
                     Z, step, workspace(T), real_scratch(T, 8n), C_NULL))
    return GeneralizedSchur(S, U, complex(joined_parts(α, imaginary)), β, Q, Z)
end

"Like `schur`, but may overwrite its arguments."
schur!(matrices::AbstractMatrix...) = schur(matrices...)

getproperty(F::Schur, name::Symbol) = getfield(F, name === :Schur ? :T : name === :vectors ? :Z : name)
function getproperty(F::GeneralizedSchur, name::Symbol)
    name === :values && return F.α ./ F.β
    return getfield(F, name === :left ? :Q : name === :right ? :Z : name === :alpha ? :α :
                    name === :beta ? :β : name)
end
size(F::Union{Schur,GeneralizedSchur}) = size(F.Z)
parts(::Schur) = ((:T, "T factor"), (:Z, "Z factor"), (:values, "eigenvalues"))
function parts(::GeneralizedSchur)
    return ((:S, "S factor"), (:T, "T factor"), (:Q, "Q factor"), (:Z, "Z factor"), (:α, "α"), (:β, "β"))
end
eigvals(F::Union{Schur,GeneralizedSchur}) = F.values
(::Type{Matrix})(F::Schur) = F.Z * F.T * F.Z'

"Like `ordschur`, but overwrites the factors of `F`."
function ordschur!(F::Schur{T}, chosen::AbstractVector{Bool}) where {T}
    n = size(F, 1)
    length(chosen) == n || throw(DimensionMismatch("the selection has length $(length(chosen)), but there are $n eigenvalues"))
    values, imaginary = Vector{T}(undef, n), if_real(T, Vector{T}(undef, n))
    converged(lapack(Val(:trsen), T, 'N', 'V', Vector{BlasInt}(chosen), n, F.T, leading(F.T), F.Z,
                     leading(F.Z), values, imaginary,
                     Ref{BlasInt}(0), Ref{real(T)}(0), Ref{real(T)}(0), workspace(T),
                         if_real(T, workspace(BlasInt))))
    return Schur(F.T, F.Z, joined_parts(values, imaginary))
end

"The `Schur` factorization reordered so that the eigenvalues where `chosen` is true come first."
ordschur(F::Schur, chosen::AbstractVector{Bool}) = ordschur!(copy(F), chosen)

"The `X` for which `A * X + X * B + C` is zero."
function sylvester(A::AbstractMatrix, B::AbstractMatrix, C::AbstractMatrix)
    T = lapack_type(Base.promote_eltype(A, B, C))
    left, right = schur(dense_copy(A, T)), schur(dense_copy(B, T))
    Y, scale = left.Z' * dense_copy(C, T) * right.Z, Ref{real(T)}(1)
    converged(lapack(Val(:trsyl), T, 'N', 'N', 1, size(Y, 1), size(Y, 2), left.T, leading(left.T), right.T,
                     leading(right.T),
                     Y, leading(Y), scale))
    return left.Z * Y * right.Z' / -scale[]
end
sylvester(a::Number, b::Number, c::Number) = -c / (a + b)

"The `X` for which `A * X + X * A' + C` is zero."
lyap(A, C) = sylvester(A, A', C)
