# Rotations of a coordinate plane, and sequences of them.

abstract type AbstractRotation{T} end

"The rotation, with cosine `c` and sine `s`, of the plane of the coordinates `i1` and `i2`."
struct Givens{T} <: AbstractRotation{T}
    i1::Int
    i2::Int
    c::T
    s::T
end
Givens{T}(G::Givens) where {T} = Givens{T}(G.i1, G.i2, G.c, G.s)

# The first of `rotations` is applied first.
struct Rotation{T} <: AbstractRotation{T}
    rotations::Vector{Givens{T}}
end

# The cosine and sine that turn `(f, g)` into `(r, 0)`, and `r`.
function givensAlgorithm(f::T, g::T) where {T<:Number}
    iszero(g) && return (one(real(T)), zero(one(T)), f)
    T <: Real && iszero(f) && return (zero(one(T)), one(T), g)
    length = hypot(f, g)
    phase = (T <: Real ? abs(f) > abs(g) : !iszero(f)) ? sign(f) : one(T)
    return (real(f / (phase * length)), conj(g / (phase * length)), phase * length)
end
givensAlgorithm(f::Number, g::Number) = givensAlgorithm(promote(float(f), float(g))...)

"The `Givens` rotation that turns the coordinates `(f, g)` at `i1` and `i2` into `(r, 0)`, and `r`."
function givens(f::Number, g::Number, i1::Integer, i2::Integer)
    i1 == i2 && throw(ArgumentError("Indices must be distinct."))
    c, s, r = givensAlgorithm(promote(float(f), float(g))...)
    return (i1 < i2 ? Givens{typeof(s)}(i1, i2, c, s) : Givens{typeof(s)}(i2, i1, c, -conj(s)), r)
end
givens(v::AbstractVector, i1::Integer, i2::Integer) = givens(v[i1], v[i2], i1, i2)
givens(A::AbstractMatrix, i1::Integer, i2::Integer, j::Integer) = givens(A[i1, j], A[i2, j], i1, i2)

eltype(::Type{<:AbstractRotation{T}}) where {T} = T
convert(::Type{Givens{T}}, G::Givens) where {T} = Givens{T}(G)
steps(R::AbstractRotation) = R isa Givens ? [R] : R.rotations
adjoint(G::Givens) = Givens(G.i1, G.i2, conj(G.c), -G.s)
adjoint(R::Rotation) = Rotation(reverse!(map(adjoint, R.rotations)))
copy(R::AbstractRotation) = R isa Givens ? R : Rotation(copy(R.rotations))

function getindex(G::Givens{T}, i::Integer, j::Integer) where {T}
    i == j && return i == G.i1 || i == G.i2 ? G.c : oneunit(T)
    return (i, j) == (G.i1, G.i2) ? G.s : (j, i) == (G.i1, G.i2) ? -conj(G.s) : zero(T)
end

function lmul!(G::Givens, A::AbstractVecOrMat)
    max(G.i1, G.i2) <= size(A, 1) || throw(DimensionMismatch("column indices for rotation are outside the matrix"))
    rotate!(view(A, G.i1, :), view(A, G.i2, :), G.c, G.s)
    return A
end
function rmul!(A::AbstractMatrix, G::Givens)
    max(G.i1, G.i2) <= size(A, 2) || throw(DimensionMismatch("column indices for rotation are outside the matrix"))
    rotate!(view(A, :, G.i1), view(A, :, G.i2), G.c, -conj(G.s))
    return A
end
lmul!(R::Rotation, A::AbstractVecOrMat) = (foreach(G -> lmul!(G, A), R.rotations); A)
rmul!(A::AbstractMatrix, R::Rotation) = (foreach(G -> rmul!(A, G), Iterators.reverse(R.rotations)); A)
lmul!(R::AbstractRotation, S::Rotation) = (append!(S.rotations, steps(R)); S)
rmul!(R::Rotation, S::AbstractRotation) = (prepend!(R.rotations, steps(S)); R)

(*)(R::AbstractRotation{T}, A::AbstractVecOrMat{S}) where {T,S} = lmul!(R, dense_copy(A, promote_type(T, S)))
(*)(A::AbstractMatrix{S}, R::AbstractRotation{T}) where {T,S} = rmul!(dense_copy(A, promote_type(T, S)), R)
(*)(R::AbstractRotation{T}, S::AbstractRotation{U}) where {T,U} = Rotation(Givens{promote_type(T, U)}[steps(S); steps(R)])
