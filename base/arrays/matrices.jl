# The linear algebra that needs no import: transposes, products, powers and square systems.

struct Adjoint{T,P} <: AbstractArray{T,2}
    parent::P
end
struct Transpose{T,P} <: AbstractArray{T,2}
    parent::P
end

const Flip{T,P} = Union{Adjoint{T,P},Transpose{T,P}}
const RowVector{T} = Flip{T,<:AbstractVector}

flipped_eltype(op, ::Type{T}) where {T} = T <: Number ? T : promote_op(op, T)
Adjoint(A::AbstractVecOrMat{T}) where {T} = Adjoint{flipped_eltype(adjoint, T),typeof(A)}(A)
Transpose(A::AbstractVecOrMat{T}) where {T} = Transpose{flipped_eltype(transpose, T),typeof(A)}(A)

adjoint(A::AbstractVecOrMat) = Adjoint(A)
adjoint(A::Adjoint) = A.parent
adjoint(A::Transpose{<:Real}) = A.parent
transpose(A::AbstractVecOrMat) = Transpose(A)
transpose(A::Transpose) = A.parent
transpose(A::Adjoint{<:Real}) = A.parent

flip_of(::Adjoint) = adjoint
flip_of(::Transpose) = transpose

parent(A::Flip) = A.parent
size(A::Flip) = (size(A.parent, 2), size(A.parent, 1))
axes(A::Flip) = (axes(A.parent, 2), axes(A.parent, 1))
strides(A::Union{Adjoint{<:Real},Transpose}) = (stride(A.parent, 2), stride(A.parent, 1))
dataids(A::Flip) = dataids(A.parent)
unaliascopy(A::Flip) = typeof(A)(unaliascopy(A.parent))
similar(A::Flip, ::Type{T}, dims::Dims) where {T} = similar(A.parent, T, dims)
function copy(A::Flip)
    return A isa RowVector ? flip_of(A)(copy(A.parent)) : transpose_tiles!(flip_of(A), similar(A), A.parent)
end
vec(row::RowVector{<:Real}) = row.parent
(-)(row::RowVector) = flip_of(row)(-row.parent)
(*)(x::Real, row::RowVector) = flip_of(row)(x * row.parent)
(*)(row::RowVector, x::Real) = flip_of(row)(row.parent * x)
(/)(row::RowVector, x::Real) = flip_of(row)(row.parent / x)
for Wrapper in (Adjoint, Transpose), op in (:+, :-)
    @eval $op(a::$Wrapper{<:Any,<:AbstractVector},
              b::$Wrapper{<:Any,<:AbstractVector}) = $Wrapper($op(a.parent, b.parent))
end

@inline function getindex(A::Flip, i::Int, j::Int)
    @boundscheck checkbounds(A, i, j)
    return flip_of(A)(@inbounds A.parent[j, i])
end

@inline function setindex!(A::Flip, value, i::Int, j::Int)
    @boundscheck checkbounds(A, i, j)
    item = flip_of(A)(value)
    @inbounds A.parent[j, i] = item
    return A
end

# Products

sum_of_products(a, b) = a * b + a * b

function product_eltype(A::AbstractArray{S}, B::AbstractArray{T}) where {S,T}
    plain = Union{Bool,BitInteger,IEEEFloat}
    S <: plain && T <: plain && Core.typeflag(S, :concrete) && Core.typeflag(T, :concrete) &&
        return typeof(sum_of_products(zero(S), zero(T)))
    return promote_op(sum_of_products, S, T)
end

function check_inner_dimensions(A::AbstractArray, B::AbstractArray)
    require_one_based_indexing(A, B)
    size(A, 2) == size(B, 1) && return nothing
    start = string("incompatible dimensions for matrix multiplication: tried to multiply a matrix of size ",
                   (size(A, 1), size(A, 2)))
    B isa AbstractVector && throw(DimensionMismatch(string(start, " with a vector of length ", length(B),
        ". The second dimension of the matrix: ", size(A, 2), ", does not match the length of the vector: ", length(B), ".")))
    throw(DimensionMismatch(string(start, " with a matrix of size ", size(B),
                                   ". The second dimension of the first matrix: ",
        size(A, 2), ", does not match the first dimension of the second matrix: ", size(B, 1), ".")))
end

function matrix_product(A::AbstractArray, B::AbstractArray, dims::Dims)
    check_inner_dimensions(A, B)
    C = Array{product_eltype(A, B)}(undef, dims)
    size(A, 2) == 0 && return fill!(C, zero(eltype(C)))
    return multiply_columns!(C, A isa Flip && size(B, 2) > 4 ? copy(A) : A, B)
end

# Each column of `C` is a sum of columns of `A`, taken four at a time to save loads and stores. The
# rows and columns of `A` are walked in panels that stay in cache.
function multiply_columns!(C::AbstractArray, A::AbstractArray, B::AbstractArray)
    m, inner = size(A, 1), size(A, 2)
    @inbounds for j in 1:size(B, 2), i in 1:m
        C[i, j] = A[i, 1] * B[1, j]
    end
    @inbounds for from in 2:128:inner, top in 1:256:m, j in 1:size(B, 2)
        k, to, rows = from, min(from + 127, inner), top:min(top + 255, m)
        while k + 3 <= to
            b0, b1, b2, b3 = B[k, j], B[k+1, j], B[k+2, j], B[k+3, j]
            for i in rows
                C[i, j] = muladd(A[i, k+3], b3,
                                 muladd(A[i, k+2], b2, muladd(A[i, k+1], b1, muladd(A[i, k], b0, C[i, j]))))
            end
            k += 4
        end
        for remaining in k:to
            b = B[remaining, j]
            for i in rows
                C[i, j] = muladd(A[i, remaining], b, C[i, j])
            end
        end
    end
    return C
end

(*)(A::AbstractMatrix, B::AbstractMatrix) = matrix_product(A, B, (size(A, 1), size(B, 2)))
(*)(v::AbstractVector, B::AbstractMatrix) = matrix_product(v, B, (length(v), size(B, 2)))
(*)(A::AbstractMatrix, v::AbstractVector) = matrix_product(A, v, (size(A, 1),))
(*)(row::RowVector, B::AbstractMatrix) = flip_of(row)(flip_of(row)(B) * row.parent)

function (*)(row::RowVector, v::AbstractVector)
    length(row) == length(v) || throw(DimensionMismatch(
        string("first array has length ", length(row), " which does not match the length of the second, ",
               length(v), ".")))
    isempty(v) && return zero(product_eltype(row, v))
    require_one_based_indexing(row, v)
    return reduce_span(i -> @inbounds(row[1, i] * v[i]), +, 1:length(v), 1, length(v))
end

"The Kronecker product: `B` scaled by each element of `A`, in that element's place."
kron(a::Number, B::Union{Number,AbstractVecOrMat}) = a * B
kron(A::AbstractVecOrMat, b::Number) = A * b
kron(A, B, C, rest...) = kron(kron(A, B), C, rest...)
function kron(A::AbstractVecOrMat, B::AbstractVecOrMat)
    dims = ntuple(d -> size(A, d) * size(B, d), Val(max(ndims(A), ndims(B))))
    return kron!(Array{promote_op(*, eltype(A), eltype(B))}(undef, dims), A, B)
end

"Like `kron`, but stores the result in `C`."
function kron!(C::AbstractVecOrMat, A::AbstractVecOrMat, B::AbstractVecOrMat)
    all(d -> size(C, d) == size(A, d) * size(B, d), (1, 2)) || throw(DimensionMismatch("kron!"))
    n = firstindex(C) - 1
    for j in axes(A, 2), l in axes(B, 2), i in axes(A, 1), k in axes(B, 1)
        C[n += 1] = A[i, j] * B[k, l]
    end
    return C
end

# Square systems

struct SingularException <: Exception
    info::Int
end

function check_square(A::AbstractMatrix)
    size(A, 1) == size(A, 2) || throw(DimensionMismatch(string("matrix is not square: dimensions are ", size(A))))
    return size(A, 1)
end

# Overwrites `X` with the solution of `A * X = X`, by Gaussian elimination with partial pivoting.
function solve_in_place!(A::Matrix, X::VecOrMat)
    n = check_square(A)
    for k in 1:n
        pivot = argmax(i -> abs(A[i, k]), k:n)
        iszero(A[pivot, k]) && throw(SingularException(k))
        swap_rows!(A, k, pivot)
        swap_rows!(X, k, pivot)
        scale = inv(A[k, k])
        for i in k+1:n
            A[i, k] *= scale
        end
        subtract_outer_product!(A, A, k, k+1:n, k+1:n)
        subtract_outer_product!(X, A, k, k+1:n, 1:size(X, 2))
    end
    for k in n:-1:1
        for j in 1:size(X, 2)
            X[k, j] /= A[k, k]
        end
        subtract_outer_product!(X, A, k, 1:k-1, 1:size(X, 2))
    end
    return X
end

function swap_rows!(X::VecOrMat, a::Int, b::Int)
    for j in 1:size(X, 2)
        X[a, j], X[b, j] = X[b, j], X[a, j]
    end
end

# Takes column `k` of `A` times row `k` of `X` from a block of `X` that lies within bounds.
function subtract_outer_product!(X::VecOrMat, A::Matrix, k::Int, rows, columns)
    @inbounds for j in columns
        factor = -X[k, j]
        for i in rows
            X[i, j] = muladd(A[i, k], factor, X[i, j])
        end
    end
end

function (\)(A::AbstractMatrix, B::AbstractVecOrMat)
    size(A, 1) == size(B, 1) || throw(DimensionMismatch("arguments must have the same number of rows"))
    size(A, 1) == size(A, 2) || error("least-squares solutions of systems that are not square are not implemented")
    T = typeof(one(eltype(B)) / one(eltype(A)))
    return solve_in_place!(Matrix{T}(A), Array{T}(B))
end
(/)(A::AbstractMatrix, B::AbstractMatrix) = copy(adjoint(adjoint(B) \ adjoint(A)))

inv(A::AbstractMatrix) = (check_square(A); A \ one(A))

function (^)(A::AbstractMatrix, p::Integer)
    check_square(A)
    p == 0 && return one(A)
    base = p < 0 ? inv(A) : A
    result = copy(base)
    for bit in ndigits(p; base=2)-2:-1:0
        result *= result
        isodd(abs(p) >> bit) && (result *= base)
    end
    return result
end
