# Norms, diagonals, triangles and tests of shape, for any array.

# Norms

"The `p`-norm of the elements of a collection, by default the Euclidean one."
norm(x::Number, p::Real=2) = p == 0 ? float(oftype(abs(x), !iszero(x))) : abs(float(x))
norm(::Missing, p::Real=2) = missing
function norm(itr, p::Real=2)
    isempty(itr) && return float(norm(zero(eltype(itr))))
    p == 1 && return sum(norm, itr)
    p == Inf && return maximum(norm, itr)
    p == -Inf && return minimum(norm, itr)
    p == 0 && return oftype(norm(first(itr)), count(!iszero, itr))
    if p == 2
        squares = sum(x -> x isa Number ? abs2(float(x)) : norm(x)^2, itr)
        squares === missing && return missing
        # Scaling is needed only when squaring left the range in which it is accurate.
        floatmin(squares) / eps(typeof(squares)) < squares < Inf && return sqrt(squares)
    end
    scale = p > 0 ? maximum(norm, itr) : minimum(norm, itr)
    (iszero(scale) || !isfinite(scale)) && return scale
    p == 2 && return scale * sqrt(sum(x -> abs2(norm(x) / scale), itr))
    q = oftype(scale, p)
    plain = sum(x -> norm(x)^q, itr)
    return 0 < plain < Inf ? plain^inv(q) : scale * sum(x -> (norm(x) / scale)^q, itr)^inv(q)
end

"The largest factor by which a matrix stretches the `p`-norm of a vector, for `p` of 1, 2 or `Inf`."
opnorm(x::Number, p::Real=2) = norm(x, p)
function opnorm(A::AbstractMatrix, p::Real=2)
    p in (1, 2, Inf) || throw(ArgumentError("invalid p-norm p=$p. Valid: 1, 2, Inf"))
    isempty(A) && return float(norm(zero(eltype(A))))
    p == 2 && return min(size(A)...) == 1 ? norm(A) : svdvals(A)[1]
    return maximum(sum(norm, A; dims=p == 1 ? 1 : 2))
end

"Scales `A` so that its `p`-norm is one, and returns it."
function normalize!(A::AbstractArray, p::Real=2)
    length = norm(A, p)
    return isfinite(inv(length)) ? rmul!(A, inv(length)) : (A ./= length)
end

"A copy of `A` scaled so that its `p`-norm is one."
normalize(x::Number, p::Real=2) = x / norm(x, p)
function normalize(A::AbstractArray{T}, p::Real=2) where {T}
    return T <: Number ? normalize!(copyto!(similar(A, root_type(T)), A), p) : A / norm(A, p)
end

function leaf_type(x)
    x isa AbstractArray && !(eltype(x) <: Number && isconcretetype(eltype(x))) || return eltype(x)
    return mapreduce(leaf_type, promote_type, x; init=Bool)
end

function isapprox(A::AbstractArray, B::AbstractArray; atol::Real=0,
                  rtol::Real=Base.rtoldefault(leaf_type(A), leaf_type(B), atol),
                  nans::Bool=false, norm::Function=norm)
    isempty(A) && axes(A) == axes(B) && return true
    distance = norm(A - B)
    isfinite(distance) && return distance <= (iszero(rtol) ? atol : max(atol, rtol * max(norm(A), norm(B))))
    return all(((a, b),) -> isapprox(a, b; atol, rtol, nans), zip(A, B))
end

# Diagonals

"The linear indices of the `k`th diagonal of a matrix, counted upwards from the main one."
function diagind(m::Integer, n::Integer, k::Integer=0)
    return range(k >= 0 ? k * m + 1 : 1 - k; step=m + 1, length=max(0, k >= 0 ? min(m, n - k) : min(m + k, n)))
end
diagind(A::AbstractMatrix, k::Integer=0) = diagind(size(A)..., k)
diagind(A::AbstractMatrix, style::IndexStyle) = diagind(A, 0, style)
function diagind(A::AbstractMatrix, k::Integer, style::IndexStyle)
    return style isa IndexLinear ? diagind(A, k) : CartesianIndices(A)[diagind(A, k)]
end

"The `k`th diagonal of a matrix, as a new vector."
diag(A::AbstractMatrix, k::Integer=0) = (require_one_based_indexing(A); A[diagind(A, k)])
diag(::AbstractVector) = throw(ArgumentError("use diagm instead of diag to construct a diagonal matrix"))

"The `k`th diagonal of a matrix, as a view."
diagview(A::AbstractMatrix, k::Integer=0) = view(A, diagind(A, k))

"The matrix with a given main diagonal, or with each `k => v` as its `k`th; square unless a size comes first."
diagm(v::AbstractVector) = diagm(0 => v)
diagm(m::Integer, n::Integer, v::AbstractVector) = diagm(m, n, 0 => v)
function diagm(diagonals::Pair{<:Integer,<:AbstractVector}...)
    n = maximum(((k, v),) -> length(v) + abs(k), diagonals)
    return diagm(n, n, diagonals...)
end
function diagm(m::Integer, n::Integer, diagonals::Pair{<:Integer,<:AbstractVector}...)
    A = zeros(Base.promote_eltype(map(last, diagonals)...), m, n)
    for (k, v) in diagonals
        places = diagind(A, k)
        length(v) <= length(places) || throw(DimensionMismatch("invalid size=($m, $n)"))
        A[places[1:length(v)]] += v
    end
    return A
end

"The trace: the sum of the diagonal of a square matrix."
tr(A::AbstractMatrix) = (checksquare(A); sum(diag(A)))
tr(x::Number) = x

# Triangles

function keep_band!(A::AbstractMatrix, lowest::Integer, highest::Integer)
    require_one_based_indexing(A)
    for j in axes(A, 2), i in band_rows(A, j)
        lowest <= j - i <= highest || (A[i, j] = eltype(A) <: Number ? zero(eltype(A)) : zero(A[i, j]))
    end
    return A
end

"Sets the elements below the `k`th diagonal to zero, and returns the matrix."
triu!(A::AbstractMatrix, k::Integer=0) = keep_band!(A, k, size(A, 2))
"Sets the elements above the `k`th diagonal to zero, and returns the matrix."
tril!(A::AbstractMatrix, k::Integer=0) = keep_band!(A, -size(A, 1), k)

function editable_copy(A::AbstractMatrix)
    return A isa Union{HermOrSym,UnitSided,SymTridiagonal} ? Matrix(A) : Base.copymutable(A)
end

"A copy of a matrix with zeros below the `k`th diagonal."
triu(A::AbstractMatrix, k::Integer=0) = triu!(editable_copy(A), k)
"A copy of a matrix with zeros above the `k`th diagonal."
tril(A::AbstractMatrix, k::Integer=0) = tril!(editable_copy(A), k)

"Copies the upper (`'U'`) or lower (`'L'`) triangle of `A` to `B`, and returns `B`."
function copytrito!(B::AbstractMatrix, A::AbstractMatrix, uplo::AbstractChar)
    for j in axes(A, 2), i in (side_letter(uplo) == 'U' ? (1:min(j, size(A, 1))) : (j:size(A, 1)))
        B[i, j] = A[i, j]
    end
    return B
end

"Whether a matrix is zero outside its diagonals from `lowest` to `highest`."
function isbanded(A::AbstractMatrix, lowest::Integer, highest::Integer)
    require_one_based_indexing(A)
    for j in 1:size(A, 2)
        rows = band_rows(A, j)
        all(i -> iszero(A[i, j]), first(rows):min(last(rows), j - highest - 1)) || return false
        all(i -> iszero(A[i, j]), max(first(rows), j - lowest + 1):last(rows)) || return false
    end
    return true
end

"Whether a matrix is zero below its `k`th diagonal."
istriu(A::AbstractMatrix, k::Integer=0) = isbanded(A, k, size(A, 2))
istriu(::Number) = true
"Whether a matrix is zero above its `k`th diagonal."
istril(A::AbstractMatrix, k::Integer=0) = isbanded(A, -size(A, 1), k)
istril(::Number) = true
"Whether a matrix is zero off its main diagonal."
isdiag(A::AbstractMatrix) = isbanded(A, 0, 0)
isdiag(::Number) = true

function equals_own_flip(flip::F, A::AbstractMatrix) where {F}
    axes(A, 1) == axes(A, 2) || return false
    for j in axes(A, 2), i in (A isa Structured ? band_rows(A, j) : first(axes(A, 1)):j)
        A[i, j] == flip(A[j, i]) || return false
    end
    return true
end

"Whether a matrix equals its transpose."
issymmetric(A::AbstractMatrix) = A isa Symmetric || equals_own_flip(transpose, A)
issymmetric(x::Number) = x == x
"Whether a matrix equals its adjoint."
ishermitian(A::AbstractMatrix) = A isa Union{Hermitian,Symmetric{<:Real}} || equals_own_flip(adjoint, A)
ishermitian(x::Number) = x == conj(x)

"The `Hermitian` matrix `(A + A') / 2`."
hermitianpart(A::AbstractMatrix, uplo::Symbol=:U) = (checksquare(A); Hermitian(Matrix(A + A') / 2, uplo))
hermitianpart(x::Number) = real(x)
"Like `hermitianpart`, but overwrites `A`."
hermitianpart!(A::AbstractMatrix, uplo::Symbol=:U) = Hermitian(copyto!(A, hermitianpart(A)), uplo)
