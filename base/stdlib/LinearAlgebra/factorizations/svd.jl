# Singular values, and the rank, pseudoinverse and null space that come from them.

"The factorization `A == U * Diagonal(S) * Vt`, with the further property `V`."
struct SVD{T,Tr,M<:AbstractArray{T},C<:AbstractVector{Tr}} <: Factorization{T}
    U::M
    S::C
    Vt::M
end
function SVD{T}(U::AbstractArray, S::AbstractVector, Vt::AbstractArray) where {T}
    return SVD(convert(AbstractArray{T}, U), convert(AbstractVector{real(T)}, S), convert(AbstractArray{T}, Vt))
end
SVD{T}(F::SVD) where {T} = SVD{T}(F.U, F.S, F.Vt)
with_eltype(F::SVD, ::Type{T}) where {T} = SVD{T}(F)

default_svd_alg(A) = DivideAndConquer()
svd_copy(A::AbstractVecOrMat, ::Type{T}=eltype(A)) where {T} = reshape(dense_copy(A, eigtype(T)), Val(2))

"""
    svd(A; full=false, alg=DivideAndConquer())
    svd(A, B)

The singular value decomposition, with the values in descending order; with `full`, `U` and `V` are square. Of two
matrices, the generalized one.
"""
function svd(A::AbstractVecOrMat{T}; full::Bool=false, alg::Algorithm=default_svd_alg(A)) where {T}
    A isa Union{Diagonal,RealHermSymComplexHerm} && return svd_from_eigenpairs(eigen(A)...)
    A isa Adjoint{<:Any,<:AbstractMatrix} && return svd(A.parent; full, alg)'
    A isa Transpose{<:Any,<:AbstractMatrix} && return transpose(svd(A.parent; full, alg))
    return as_precise_as(svd!(svd_copy(A); full, alg), T)
end
svd(x::Number; options...) = svd(fill(x, 1, 1); options...)

function svd_from_eigenpairs(values::AbstractVector, vectors::AbstractMatrix)
    order = sortperm(values; by=abs, rev=true)
    basis, signs = Matrix(vectors)[:, order], map(λ -> iszero(λ) ? one(λ) : sign(λ), values[order])
    return vectors isa Diagonal ? SVD(basis * Diagonal(signs), abs.(values[order]), copy(basis')) :
           SVD(basis, abs.(values[order]), signs .* basis')
end

"Like `svd`, but overwrites its arguments, which must have floating-point elements."
function svd!(A::AbstractVecOrMat{T}; full::Bool=false, alg::Algorithm=default_svd_alg(A)) where {T}
    A isa AbstractMatrix && (is_blas_ready(A, T) || A isa Matrix{<:Union{AbstractFloat,Complex{<:AbstractFloat}}}) ||
        return svd!(svd_copy(A); full, alg)
    (m, n), job = size(A), full ? 'A' : 'S'
    isempty(A) && return SVD(Matrix{T}(I, m, full ? m : 0), real(T)[], Matrix{T}(I, full ? n : 0, n))
    T <: BlasFloat || return jacobi_svd!(A, full)
    return SVD((alg isa QRIteration ? LAPACK.gesvd!(job, job, A) : LAPACK.gesdd!(job, A))...)
end

"The singular values, in descending order; of two matrices, the generalized ones."
function svdvals(A::AbstractVecOrMat; options...)
    A isa Union{Diagonal,RealHermSymComplexHerm,SymTridiagonal{<:Real}} && return sort!(abs.(eigvals(A)); rev=true)
    return svdvals!(svd_copy(A); options...)
end
svdvals(F::SVD) = F.S
svdvals(x::Number) = abs(x)

"Like `svdvals`, but overwrites its arguments, which must have floating-point elements."
function svdvals!(A::AbstractVecOrMat{T}; alg::Algorithm=default_svd_alg(A)) where {T}
    A isa AbstractMatrix && is_blas_ready(A, T) && !isempty(A) || return svd!(A).S
    return (alg isa QRIteration ? LAPACK.gesvd!('N', 'N', A) : LAPACK.gesdd!('N', A))[2]
end

@inline getproperty(F::SVD, name::Symbol) = name === :V ? getfield(F, :Vt)' : getfield(F, name)
propertynames(::SVD, private::Bool=false) = (:U, :S, :V, :Vt)
size(F::SVD) = (size(F.U, 1), size(F.Vt, 2))
parts(::SVD) = ((:U, "U factor"), (:S, "singular values"), (:V, nothing))
adjoint(F::SVD) = SVD(F.Vt', F.S, F.U')
transpose(F::SVD) = SVD(transpose(F.Vt), F.S, transpose(F.U))
AbstractMatrix(F::SVD) = (k = length(F.S); F.U[:, 1:k] * Diagonal(F.S) * F.Vt[1:k, :])

function show(io::IO, mime::MIME"text/plain", F::SVD)
    invoke(show, Tuple{IO,MIME"text/plain",Factorization}, io, mime, F)
    print(io, "\nVt factor:\n")
    return show(io, mime, F.Vt)
end

default_tolerance(A, atol::Real) = min(size(A, 1), size(A, 2)) * eps(real(float(one(eltype(A))))) * iszero(atol)
function significant(values::AbstractVector, atol::Real, rtol::Real)
    return isempty(values) ? 0 : count(>(max(atol, rtol * values[1])), values)
end

function solve!(F::SVD, B::AbstractVecOrMat)
    kept = 1:significant(F.S, 0, eps(eltype(F.S)))
    return view(F.Vt, kept, :)' * (view(F.S, kept) .\ (view(F.U, :, kept)' * B))
end

function inv(F::SVD)
    checksquare(F)
    checknonsingular(something(findfirst(iszero, F.S), 0))
    return pinv(F; rtol=eps(eltype(F.S)))
end

"The number of singular values above `max(atol, rtol * largest)`."
rank(A::AbstractVecOrMat; atol::Real=0, rtol::Real=default_tolerance(A, atol)) = significant(svdvals(A), atol, rtol)
rank(F::SVD; atol::Real=0, rtol::Real=default_tolerance(F, atol)) = significant(F.S, atol, rtol)
rank(x::Number) = Int(!iszero(x))

"The pseudoinverse, in which singular values up to `max(atol, rtol * largest)` count as zero."
function pinv(A::AbstractMatrix{T}; atol::Real=0, rtol::Real=default_tolerance(A, atol)) where {T}
    A isa RowVector && return flip_of(A)(pinv(A.parent))
    isdiag(A) || return pinv(svd(Matrix(A)); atol, rtol)
    least = max(atol, rtol * maximum(abs, diag(A); init=zero(real(T))) * !(A isa Diagonal))
    inverses = map(x -> abs(x) > least ? pinv(x) : zero(pinv(x)), diag(A))
    return A isa Diagonal ? Diagonal(inverses) : diagm(size(A, 2), size(A, 1), inverses)
end
function pinv(F::SVD; atol::Real=0, rtol::Real=default_tolerance(F, atol))
    kept = 1:significant(F.S, atol, rtol)
    return F.Vt[kept, :]' * (inv.(F.S[kept]) .* F.U[:, kept]')
end
pinv(A::AbstractMatrix, rtol::Real) = pinv(A; rtol)
function pinv(v::AbstractVector, tolerance::Real=0)
    squares = sum(abs2, v)
    scaled = squares > tolerance^2 ? v / squares : zero(v / oneunit(squares))
    return eltype(v) <: Real ? transpose(scaled) : scaled'
end
pinv(x::Number) = iszero(x) || !isfinite(inv(x)) ? zero(inv(oneunit(x))) : inv(x)
pinv(J::UniformScaling) = UniformScaling(pinv(J.λ))

"An orthonormal basis, as columns, of the vectors that `A` maps to zero, within the tolerances of `rank`."
function nullspace(A::AbstractVecOrMat; atol::Real=0, rtol::Real=default_tolerance(A, atol))
    F = svd!(svd_copy(A); full=true)
    return copy(F.Vt[significant(F.S, atol, rtol)+1:end, :]')
end
nullspace(A::AbstractVecOrMat, rtol::Real) = nullspace(A; rtol)

"The factorizations `A == U * D1 * R0 * Q'` and `B == V * D2 * R0 * Q'`, where `D1' * D1 + D2' * D2` is the identity."
struct GeneralizedSVD{T,S<:AbstractMatrix,Tr,C<:AbstractVector{Tr}} <: Factorization{T}
    U::S
    V::S
    Q::S
    a::C
    b::C
    k::Int
    l::Int
    R::S
end
function GeneralizedSVD(U::S, V::S, Q::S, a::C, b::C, k::Integer, l::Integer, R::S) where {S<:AbstractMatrix,C<:AbstractVector}
    return GeneralizedSVD{eltype(S),S,eltype(C),C}(U, V, Q, a, b, k, l, R)
end

svd_copies(A, B) = (T = promote_type(eltype(A), eltype(B)); (svd_copy(A, T), svd_copy(B, T)))
svd(A::AbstractMatrix, B::AbstractMatrix) = svd!(svd_copies(A, B)...)
svd(x::Number, y::Number) = svd(fill(x, 1, 1), fill(y, 1, 1))
svd!(A::AbstractMatrix, B::AbstractMatrix) = GeneralizedSVD(LAPACK.ggsvd3!('U', 'V', 'Q', A, B)...)
svdvals(A::AbstractMatrix, B::AbstractMatrix) = svdvals!(svd_copies(A, B)...)
svdvals(x::Number, y::Number) = abs(x / y)
svdvals(F::GeneralizedSVD) = F.a[1:F.k+F.l] ./ F.b[1:F.k+F.l]
svdvals!(A::AbstractMatrix, B::AbstractMatrix) = svdvals(GeneralizedSVD(LAPACK.ggsvd3!('N', 'N', 'N', A, B)...))

function getproperty(F::GeneralizedSVD{T}, name::Symbol) where {T}
    k, l = getfield(F, :k), getfield(F, :l)
    name === :D1 && return diagm(size(F.U, 1), k + l, Vector{T}(F.a[1:min(size(F.U, 1), k + l)]))
    name === :D2 && return diagm(size(F.V, 1), k + l, k => Vector{T}(F.b[k+1:k+l]))
    name === :R0 && return [zeros(T, k + l, size(F.Q, 1) - k - l) F.R]
    return name === :S || name === :vals ? svdvals(F) : getfield(F, name === :alpha ? :a : name === :beta ? :b : name)
end
parts(::GeneralizedSVD) = map(name -> (name, "$name factor"), (:U, :V, :Q, :D1, :D2, :R0))
propertynames(F::GeneralizedSVD, private::Bool=false) = with_fields(F, true, :alpha, :beta, :vals, :S, :D1, :D2, :R0)
