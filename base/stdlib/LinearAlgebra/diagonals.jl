# Diagonals, triangles and tests of shape, for any matrix.

# Diagonals

"The linear indices of the `k`th diagonal of a matrix, counted upwards from the main one."
function diagind(m::Integer, n::Integer, k::Integer=0)
    return range(k >= 0 ? k * m + 1 : 1 - k; step=m + 1, length=max(0, k >= 0 ? min(m, n - k) : min(m + k, n)))
end
diagind(A::AbstractMatrix, style::IndexStyle) = diagind(A, 0, style)
function diagind(A::AbstractMatrix, k::Integer=0, style::IndexStyle=IndexLinear())
    require_one_based_indexing(A)
    return diagind(style, size(A)..., k)
end
function diagind(style::IndexStyle, m::Integer, n::Integer, k::Integer=0)
    style isa IndexLinear && return diagind(m, n, k)
    return StepRangeLen(CartesianIndex(1 - min(k, 0), 1 + max(k, 0)), CartesianIndex(1, 1), length(diagind(m, n, k)))
end

"The `k`th diagonal of a matrix, as a new vector."
function diag(A::AbstractMatrix, k::Integer=0)
    A isa Diagonal && k == 0 && return Base.copymutable(A.diag)
    A isa Wrapped || return A[diagind(A, k)]
    result = similar(A, eltype(A), (length(diagind(A, k)),))
    return map!(i -> A[i-min(k, 0), i+max(k, 0)], result, eachindex(result))
end
diag(::AbstractVector) = throw(ArgumentError("use diagm instead of diag to construct a diagonal matrix"))

"The `k`th diagonal of a matrix, as a view."
diagview(A::AbstractMatrix, k::Integer=0) = view(A, diagind(A, k, IndexStyle(A)))

"The matrix with a given main diagonal, or with each `k => v` as its `k`th; square unless a size comes first."
diagm(v::AbstractVector) = diagm(0 => v)
diagm(m::Integer, n::Integer, v::AbstractVector) = diagm(m, n, 0 => v)
function diagm(diagonals::Pair{<:Integer,<:AbstractVector}...)
    n = maximum(((k, v),) -> length(v) + abs(k), diagonals; init=0)
    return diagm(n, n, diagonals...)
end
function diagm(m::Integer, n::Integer, diagonals::Pair{<:Integer,<:AbstractVector}...)
    vectors = map(last, diagonals)
    A = vectors isa Tuple{Vararg{BitVector}} ? falses(m, n) : zeros(Base.promote_eltype(vectors...), m, n)
    for (k, v) in diagonals
        places = diagind(A, k)
        length(v) <= length(places) || throw(DimensionMismatch("invalid size=($m, $n)"))
        view(A, places[1:length(v)]) .+= v
    end
    return A
end

"The trace: the sum of the diagonal of a square matrix."
tr(A::AbstractMatrix) = (checksquare(A); A isa Hermitian ? real(sum(diag(A))) : A isa Diagonal ? sum(tr, A.diag) : sum(diag(A)))
tr(x::Number) = x

# Triangles

function keep_band!(A::AbstractMatrix, lowest::Integer, highest::Integer)
    require_one_based_indexing(A)
    A isa Union{UnitSided,SymTridiagonal} && return keep_band!(editable_copy(A), lowest, highest)
    for j in 1:size(A, 2)
        rows = band_rows(A, j)
        for outside in (first(rows):min(last(rows), j - highest - 1), max(first(rows), j - lowest + 1):last(rows)), i in outside
            A[i, j] = zero_like(A, i, j)
        end
    end
    return A
end

"Sets the elements below the `k`th diagonal to zero, and returns the matrix."
triu!(A::AbstractMatrix, k::Integer=0) = keep_band!(A, k, size(A, 2))
"Sets the elements above the `k`th diagonal to zero, and returns the matrix."
tril!(A::AbstractMatrix, k::Integer=0) = keep_band!(A, -size(A, 1), k)

function editable_copy(A::AbstractMatrix)
    A isa UnitSided && return narrowed(unwrapped(A), A)
    return A isa HermOrSym ? unwrapped(A) : A isa SymTridiagonal ? Tridiagonal(A) : Base.copymutable(A)
end

"A copy of a matrix with zeros below the `k`th diagonal."
triu(A::AbstractMatrix, k::Integer=0) = triu!(editable_copy(A), k)
"A copy of a matrix with zeros above the `k`th diagonal."
tril(A::AbstractMatrix, k::Integer=0) = tril!(editable_copy(A), k)

"Copies the upper (`'U'`) or lower (`'L'`) triangle of `A` to `B`, and returns `B`."
function copytrito!(B::AbstractMatrix, A::AbstractMatrix, uplo::AbstractChar)
    require_one_based_indexing(A, B)
    m, n = size(A)
    needed = chkuplo(uplo) == 'U' ? (min(m, n), n) : (m, min(m, n))
    all(size(B) .>= needed) || throw(DimensionMismatch("B has size $(size(B)), but needs size $needed"))
    for j in axes(A, 2), i in (side_letter(uplo) == 'U' ? (1:min(j, size(A, 1))) : (j:size(A, 1)))
        B[i, j] = A[i, j]
    end
    return B
end

# Mirrors the triangle `uplo` of a square matrix into the other one.
function copytri!(A::AbstractMatrix, uplo::AbstractChar, conjugate::Bool=false)
    flip(x) = conjugate ? adjoint(x) : transpose(x)
    upper = chkuplo(uplo) == 'U'
    for j in 1:checksquare(A), i in 1:j-1
        upper ? (A[j, i] = flip(A[i, j])) : (A[i, j] = flip(A[j, i]))
    end
    return A
end

"Whether a matrix is zero outside its diagonals from `lowest` to `highest`."
function isbanded(A::AbstractMatrix, lowest::Integer, highest::Integer)
    require_one_based_indexing(A)
    A isa AdjOrTrans{<:Any,<:AbstractMatrix} && return isbanded(A.parent, -highest, -lowest)
    A isa HermOrSym && return isbanded((A.uplo == 'U' ? UpperTriangular : LowerTriangular)(A.data), max(lowest, -highest), min(highest, -lowest))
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
    A isa AdjOrTrans{<:Any,<:AbstractMatrix} && return (flip === adjoint ? ishermitian : issymmetric)(A.parent)
    for j in axes(A, 2), i in (A isa Structured ? band_rows(A, j) : first(axes(A, 1)):j)
        A[i, j] == flip(A[j, i]) || return false
    end
    return true
end

"Whether a matrix equals its transpose."
issymmetric(A::AbstractMatrix) = A isa Union{Symmetric,SymTridiagonal,Hermitian{<:Real}} || equals_own_flip(transpose, A)
issymmetric(x::Number) = x == x
"Whether a matrix equals its adjoint."
ishermitian(A::AbstractMatrix) = A isa Union{Hermitian,Symmetric{<:Real}} || equals_own_flip(adjoint, A)
ishermitian(x::Number) = x == conj(x)

"The `Hermitian` matrix `(A + A') / 2`."
hermitianpart(A::AbstractMatrix, uplo::Symbol=:U) = (checksquare(A); Hermitian(unwrapped(A + A') / 2, uplo))
hermitianpart(x::Number) = real(x)
"Like `hermitianpart`, but overwrites `A`."
hermitianpart!(A::AbstractMatrix, uplo::Symbol=:U) = Hermitian(copyto!(A, hermitianpart(A).data), uplo)
