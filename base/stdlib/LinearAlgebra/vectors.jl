# Inner, cross and Kronecker products, and updates of one vector by another.

function check_same_length(x, y)
    length(x) == length(y) || throw(DimensionMismatch(
        "first array has length $(length(x)) which does not match the length of the second, $(length(y))."))
    return length(x)
end

function paired_sum(f::F, x::AbstractArray, y::AbstractArray) where {F}
    n = check_same_length(x, y)
    n == 0 && return zero(promote_op(f, eltype(x), eltype(y)))
    IndexStyle(x, y) isa IndexLinear || return sum(splat(f), zip(x, y))
    i, j = firstindex(x) - 1, firstindex(y) - 1
    return Base.reduce_span(k -> f(@inbounds(x[i+k]), @inbounds(y[j+k])), +, 1:n, 1, n)
end

"The inner product, in which the first argument is conjugated; `dot(x, A, y)` is `dot(x, A * y)`."
dot(x::Number, y::Number) = conj(x) * y
dot(x::AbstractArray, y::AbstractArray) = inner_product(x, y)
function dot(x, y)
    xs, ys = collect(x), collect(y)
    length(xs) == length(ys) || throw(DimensionMismatch("x and y are of different lengths!"))
    !isempty(xs) && eltype(xs) === typeof(x) && eltype(ys) === typeof(y) &&
        throw(ArgumentError("cannot evaluate dot recursively if the type of an element is identical to that of the container"))
    return dot(xs, ys)
end
dot(x, A, y) = dot(x, A * y)
dot(x::Number, a::Number, y::Number) = conj(x) * a * y
function dot(x::AbstractVector{<:Number}, A::Union{StridedMatrix{<:Number},Banded{<:Number}}, y::AbstractVector{<:Number})
    require_one_based_indexing(x, y)
    (length(x), length(y)) == size(A) || throw(DimensionMismatch("vectors of lengths $(length(x)) and $(length(y)) do not fit size $(size(A))"))
    total = zero(promote_op(sum_of_products, promote_op(*, eltype(x), eltype(A)), eltype(y)))
    for j in 1:size(A, 2)
        column = zero(promote_op(sum_of_products, eltype(x), eltype(A)))
        for i in band_rows(A, j)
            column += @inbounds conj(x[i]) * A[i, j]
        end
        total += column * y[j]
    end
    return total
end

function inner_product(x::AbstractArray, y::AbstractArray)
    x isa Banded && y isa AbstractMatrix && axes(x) == axes(y) && !isempty(x) &&
        return sum(dot(x[i, j], y[i, j]) for j in 1:size(x, 2) for i in band_rows(x, j))
    total = paired_sum(dot, x, y)
    return x isa Hermitian && y isa Hermitian ? real(total) : total
end

"The same as `dot`."
const ⋅ = dot

"The cross product of two vectors of length three."
function cross(a::AbstractVector, b::AbstractVector)
    length(a) == length(b) == 3 || throw(DimensionMismatch("cross product is only defined for vectors of length 3"))
    (a1, a2, a3), (b1, b2, b3) = a, b
    return [a2 * b3 - a3 * b2, a3 * b1 - a1 * b3, a1 * b2 - a2 * b1]
end

"The same as `cross`."
const × = cross

function update_pairs!(f::F, x::AbstractArray, y::AbstractArray) where {F}
    i, j = firstindex(x), firstindex(y)
    x isa Wrapped && y isa Wrapped && return copyto!(y, f(x, y))
    for k in 0:check_same_length(x, y)-1
        @inbounds y[j+k] = f(x[i+k], y[j+k])
    end
    return y
end

"Adds `x * α` to `y`, and returns `y`."
axpy!(α, x::AbstractArray, y::AbstractArray) = update_pairs!((a, b) -> a isa BlasReal ? muladd(a, α, b) : a * α + b, x, y)
function axpy!(α, x::AbstractArray, from::AbstractArray{<:Integer}, y::AbstractArray, to::AbstractArray{<:Integer})
    axpy!(α, view(x, from), view(y, to))
    return y
end
"Replaces `y` by `x * α + y * β`, and returns `y`."
axpby!(α, x::AbstractArray, β, y::AbstractArray) = update_pairs!((a, b) -> a * α + b * β, x, y)

function transform_pairs!(f::F, x::AbstractVector, y::AbstractVector) where {F}
    check_same_length(x, y)
    for (i, j) in zip(eachindex(x), eachindex(y))
        x[i], y[j] = f(x[i], y[j])
    end
    return (x, y)
end

"Replaces `x` by `c*x + s*y` and `y` by `-conj(s)*x + c*y`."
function rotate!(x::AbstractVector, y::AbstractVector, c, s)
    return transform_pairs!((a, b) -> (c * a + s * b, c * b - conj(s) * a), x, y)
end
"Replaces `x` by `c*x + s*y` and `y` by `conj(s)*x - c*y`."
function reflect!(x::AbstractVector, y::AbstractVector, c, s)
    return transform_pairs!((a, b) -> (c * a + s * b, conj(s) * a - c * b), x, y)
end

# Kronecker products

kron(a::Number, B::Union{Number,AbstractVecOrMat}) = a * B
kron(A::AbstractVecOrMat, b::Number) = A * b
kron(A, B, C, rest...) = kron(kron(A, B), C, rest...)
kron(A::AbstractVecOrMat, B::AbstractVecOrMat) = kronecker(A, B)

function kronecker(A::AbstractVecOrMat, B::AbstractVecOrMat)
    A isa Diagonal && B isa Diagonal && return Diagonal(kron(A.diag, B.diag))
    A isa RowVector && B isa RowVector && flip_of(A) === flip_of(B) && return flip_of(A)(kron(A.parent, B.parent))
    dims = ntuple(d -> size(A, d) * size(B, d), Val(max(ndims(A), ndims(B))))
    T = promote_op(*, eltype(A), eltype(B))
    if A isa Diagonal{<:Number} && B isa Banded{<:Number}
        n = size(B, 1)
        element(i, j) = cld(i, n) == cld(j, n) ? A.diag[cld(i, n)] * B[mod1(i, n), mod1(j, n)] : zero(T)
        return store_each!(element, rewrapped(v -> similar(v, T, max(dims[1] - n + length(v), 0)), B))
    end
    C = kron!(A isa BitArray && B isa BitArray ? BitArray(undef, dims) : Array{T}(undef, dims), A, B)
    return A isa Union{UpperTriangular,LowerTriangular,HermOrSym} && typeof(A).name === typeof(B).name ? wrapped_as(A, C) : C
end

kron!(C::AbstractVecOrMat, a::Number, B::AbstractVecOrMat) = (C .= a .* B)
kron!(C::AbstractVecOrMat, A::AbstractVecOrMat, b::Number) = (C .= A .* b)
function kron!(C::AbstractVecOrMat, A::AbstractVecOrMat, B::AbstractVecOrMat)
    all(d -> size(C, d) == size(A, d) * size(B, d), (1, 2)) || throw(DimensionMismatch("kron!"))
    n = firstindex(C) - 1
    for j in axes(A, 2), l in axes(B, 2), i in axes(A, 1), k in axes(B, 1)
        C[n += 1] = A[i, j] * B[k, l]
    end
    return C
end
