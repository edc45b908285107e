# Eigenvalues and eigenvectors.
#
# `eigen` and `eigvals` make a copy in the form that the matrix's structure allows, and give it to their
# namesakes that overwrite.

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

const AnyEigen = Union{Eigen,GeneralizedEigen}

size(F::AnyEigen) = size(F.vectors)
parts(::AnyEigen) = ((:values, "values"), (:vectors, "vectors"))
det(F::Eigen) = prod(F.values)
isposdef(F::AnyEigen) = all(isposdef, F.values)
inv(F::Eigen) = F.vectors * inv(Diagonal(F.values)) / F.vectors
AbstractMatrix(F::Eigen) = F.vectors * Diagonal(F.values) / F.vectors

eigsortby(λ::Number) = λ isa Real ? λ : reim(λ)
job_letter(wanted::Bool) = wanted ? 'V' : 'N'

function sorteig!(values::AbstractVector, vectors::AbstractMatrix, sortby=eigsortby)
    (sortby === nothing || issorted(values; by=sortby)) && return (values, vectors)
    order = sortperm(values; by=sortby)
    return (values[order], size(vectors, 2) == length(values) ? vectors[:, order] : vectors)
end
sorteig!(values::AbstractVector, sortby=eigsortby) = sortby === nothing ? values : sort!(values; by=sortby)

function eigencopy_oftype(A::AbstractMatrix, ::Type{T}) where {T}
    A isa Diagonal && return copymutable_oftype(A, T)
    A isa SymTridiagonal{<:Real} && T <: Real && return rewrapped(v -> dense_copy(v, T), A)
    return A isa RealHermSymComplexHerm ? Hermitian(dense_copy(A, T), Symbol(A.uplo)) : dense_copy(A, T)
end

# A choice of eigenvalues, which is nothing, a range of positions or the ends of an interval, as LAPACK takes it.
choice_arguments() = ('A', 0, 0, 0, 0)
choice_arguments(positions::UnitRange) = ('I', 0, 0, first(positions), last(positions))
choice_arguments(low::Real, high::Real) = ('V', low, high, 0, 0)

function hermitian_pairs!(A::AbstractMatrix{T}, wanted::Bool, algorithm::Algorithm, choice...) where {T}
    range, limits... = choice_arguments(choice...)
    T <: BlasFloat || return chosen_pairs(jacobi_eigen!(Matrix(A))..., choice...)
    A isa SymTridiagonal && return LAPACK.stegr!(job_letter(wanted), range, A.dv, A.ev, limits...)
    data, uplo = A isa HermOrSym ? (A.data, A.uplo) : (A, 'U')
    algorithm isa RobustRepresentations && return LAPACK.syevr!(job_letter(wanted), range, uplo, data, limits..., -1)
    found = (algorithm isa QRIteration ? LAPACK.syev! : LAPACK.syevd!)(job_letter(wanted), uplo, data)
    return chosen_pairs((found isa Tuple ? found : (found, similar(data, size(data, 1), 0)))..., choice...)
end

function chosen_pairs(values::Vector, vectors::AbstractMatrix, choice...)
    choice === () && return (values, vectors)
    kept = length(choice) == 1 ? choice[1] : findall(λ -> choice[1] < λ <= choice[2], values)
    return (values[kept], isempty(vectors) ? vectors : vectors[:, kept])
end

# LAPACK keeps a conjugate pair of eigenvectors of a real matrix as its real and imaginary parts.
unpaired(values::Vector, vectors::Matrix) = (values, vectors)
function unpaired(values::Vector, imaginary::Vector, vectors::Matrix)
    iszero(imaginary) && return (values, vectors)
    whole = complex(vectors)
    for j in 1:size(vectors, 2)
        imaginary[j] > 0 || continue
        whole[:, j] = complex.(vectors[:, j], vectors[:, j+1])
        whole[:, j+1] = conj(whole[:, j])
    end
    return (complex.(values, imaginary), whole)
end

function general_pairs!(A::AbstractMatrix{T}, wanted::Bool, permute::Bool, scale::Bool) where {T}
    T <: BlasFloat || return pairs_from_schur(A)
    found = LAPACK.geevx!(permute ? (scale ? 'B' : 'P') : scale ? 'S' : 'N', 'N', job_letter(wanted), 'N', A)
    return T <: Real ? unpaired(found[2], found[3], found[5]) : (found[2], found[4])
end

function eigenpairs!(A::AbstractMatrix{T}, wanted::Bool, choice::Union{Real,UnitRange}...;
                     sortby=A isa Diagonal ? nothing : eigsortby, permute::Bool=true, scale::Bool=true,
                     alg::Algorithm=RobustRepresentations()) where {T}
    n = checksquare(A)
    if A isa Diagonal
        vectors = sortby === nothing ? Diagonal(ones(T, n)) : Matrix{T}(I, n, wanted ? n : 0)
        return sorteig!(check_finite(A.diag), vectors, sortby)
    end
    ishermitian(A) && return sorteig!(hermitian_pairs!(A, wanted, alg, choice...)..., sortby)
    choice === () || throw(ArgumentError("only the eigenvalues of a Hermitian matrix can be chosen by position or value"))
    return sorteig!(general_pairs!(A, wanted, permute, scale)..., sortby)
end

function eigenpairs!(A::AbstractMatrix{T}, wanted::Bool, B::AbstractMatrix{T}; sortby=eigsortby) where {T}
    LAPACK.order_of_pair(A, B)
    if ishermitian(A) && (B isa HermOrSym && A isa HermOrSym ? ishermitian(B) : isposdef(B))
        T <: BlasFloat || return eigenpairs!(A, wanted, cholesky(B); sortby)
        values, vectors, _ = LAPACK.sygvd!(1, job_letter(wanted), A isa HermOrSym ? A.uplo : 'U', Matrix(A), Matrix(B))
        return sorteig!(values, vectors, sortby)
    end
    T <: BlasFloat || return eigenpairs!(B \ Matrix(A), wanted; sortby)
    α..., β, _, right = LAPACK.ggev3!('N', job_letter(wanted), convert(Matrix, A), convert(Matrix, B))
    numerators, vectors = unpaired(α..., right)
    return sorteig!(numerators ./ β, vectors, sortby)
end

function eigenpairs!(A::AbstractMatrix, wanted::Bool, F::Factorization; options...)
    F isa Cholesky || return eigenpairs!(F \ Matrix(A), wanted; options...)
    reduced = F.L \ Matrix(A) / F.U
    values, vectors = eigenpairs!(ishermitian(A) ? Hermitian(reduced) : reduced, wanted; options...)
    return (values, F.U \ vectors)
end

"Like `eigen`, but overwrites its arguments, which must have floating-point elements."
eigen!(A::AbstractMatrix, choice::Union{Real,UnitRange}...; options...) = Eigen(eigenpairs!(A, true, choice...; options...)...)
eigen!(A::AbstractMatrix, B::Union{AbstractMatrix,Factorization}; options...) = GeneralizedEigen(eigenpairs!(A, true, B; options...)...)
eigen!(A::AbstractMatrix, alg::Algorithm; options...) = eigen!(A; alg, options...)

"Like `eigvals`, but overwrites its arguments, which must have floating-point elements."
eigvals!(A::AbstractMatrix, more...; options...) = eigenpairs!(A, false, more...; options...)[1]
eigvals!(A::AbstractMatrix, alg::Algorithm; options...) = eigvals!(A; alg, options...)

function eigen_copies(A::AbstractMatrix, more...)
    more isa Tuple{Union{AbstractMatrix,Factorization}} || return (eigencopy_oftype(A, eigtype(eltype(A))), more...)
    T = eigtype(promote_type(eltype(A), eltype(more[1])))
    return (eigencopy_oftype(A, T), more[1] isa Factorization ? more[1] : eigencopy_oftype(more[1], T))
end

"""
    eigen(A; sortby, permute=true, scale=true)
    eigen(A, positions::UnitRange)
    eigen(A, low, high)
    eigen(A, B; sortby)

The eigenvalues and eigenvectors of `A`, or of the pencil `A, B`, ordered by `sortby`: by default by real and then by
imaginary part. For a Hermitian matrix, a range of positions or the interval `(low, high]` may choose some.
"""
function eigen(A::AbstractMatrix{T}, more...; options...) where {T}
    A isa Triangular && more === () && return Eigen(eigvals(A), eigvecs(A))
    if more === () && !(A isa Union{Diagonal,HermOrSym,SymTridiagonal}) && size(A, 1) == size(A, 2) && isdiag(A)
        values, vectors = check_finite(dense_copy(diag(A), eigtype(T))), Matrix{eigtype(T)}(I, size(A))
        return as_precise_as(Eigen(sorteig!(values, vectors, get(options, :sortby, eigsortby))...), T)
    end
    return as_precise_as(eigen!(eigen_copies(A, more...)...; options...), T)
end
eigen(x::Number) = Eigen([x], fill(one(x), 1, 1))

"The eigenvalues that `eigen` would find."
function eigvals(A::AbstractMatrix, more...; options...)
    A isa Union{Diagonal,Triangular,Bidiagonal} && more === () && return sorteig!(diag(A), get(options, :sortby, nothing))
    return eigvals!(eigen_copies(A, more...)...; options...)
end
eigvals(F::AnyEigen) = F.values
eigvals(x::Number; options...) = isreal(x) ? real(x) : x

"The eigenvectors that `eigen` would find, as columns. For a `SymTridiagonal`, eigenvalues may be given to choose some."
eigvecs(F::AnyEigen) = F.vectors
function eigvecs(A::Union{Number,AbstractMatrix}, more...; options...)
    if A isa SymTridiagonal && more isa Tuple{AbstractVector}
        T = eigtype(eltype(A))
        return LAPACK.stein!(dense_copy(A.dv, T), dense_copy(A.ev, T), dense_copy(more[1], T))
    end
    A isa Triangular && more === () && return triangular_eigenvectors(A)
    return eigen(A, more...; options...).vectors
end

# Each is one at its own position before it is scaled to have no larger element.
function triangular_eigenvectors(A::Triangular)
    is_upper(A) || return reverse(triangular_eigenvectors(UpperTriangular(reverse(Matrix(A)))))
    T, n = eigtype(eltype(A)), size(A, 1)
    T <: BlasFloat && return LAPACK.trevc!('R', 'A', Int[], dense_copy(A, T))
    X, least = Matrix{T}(I, n, n), eps(real(T)) * max(norm(A, Inf), floatmin(Float64))
    for j in 1:n, i in j-1:-1:1
        gap = A[j, j] - A[i, i]
        X[i, j] = sum(k -> A[i, k] * X[k, j], i+1:j) / (abs(gap) < least ? least : gap)
    end
    return X ./ maximum(abs, X; dims=1, init=zero(real(T)))
end

function real_eigenvalues(A; options...)
    values = eigvals(A; options...)
    return isreal(values) ? real(values) : throw(DomainError(A, "`A` cannot have complex eigenvalues."))
end

is_hermitian_wrapper(A) = A isa Union{RealHermSymComplexHerm,SymTridiagonal{<:Real}}

"The largest eigenvalue, if all are real."
eigmax(A; options...) = is_hermitian_wrapper(A) ? only(eigvals(A, size(A, 1):size(A, 1))) : maximum(real_eigenvalues(A; options...))
"The smallest eigenvalue, if all are real."
eigmin(A; options...) = is_hermitian_wrapper(A) ? only(eigvals(A, 1:1)) : minimum(real_eigenvalues(A; options...))
