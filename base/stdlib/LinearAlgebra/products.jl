# Products of matrices and vectors. Floats go to BLAS unless the product is small.

sum_of_products(a, b) = a * b + a * b

function product_eltype(A::AbstractArray{S}, B::AbstractArray{T}) where {S,T}
    plain = Union{Bool,BitInteger,IEEEFloat}
    S <: plain && T <: plain && isconcretetype(S) && isconcretetype(T) &&
        return typeof(sum_of_products(zero(S), zero(T)))
    return promote_op(sum_of_products, S, T)
end

function check_inner_dimensions(A::AbstractArray, B::AbstractArray)
    require_one_based_indexing(A, B)
    size(A, 2) == size(B, 1) || throw_inner_mismatch(A, B)
    return nothing
end

@noinline function throw_inner_mismatch(A, B)
    start = "incompatible dimensions for matrix multiplication: tried to multiply a matrix of size $((size(A, 1), size(A, 2)))"
    B isa AbstractVector && throw(DimensionMismatch("$start with a vector of length $(length(B)). The second dimension \
        of the matrix: $(size(A, 2)), does not match the length of the vector: $(length(B))."))
    throw(DimensionMismatch("$start with a matrix of size $(size(B)). The second dimension of the first matrix: \
        $(size(A, 2)), does not match the first dimension of the second matrix: $(size(B, 1))."))
end

"An uninitialized array with elements of type `T` to hold `A * B`."
function matprod_dest(A, B, ::Type{T}) where {T}
    return B isa AbstractVector ? Vector{T}(undef, size(A, 1)) : Matrix{T}(undef, size(A, 1), size(B, 2))
end

function product(A::AbstractVecOrMat, B::AbstractVecOrMat)
    check_inner_dimensions(A, B)
    if A isa Diagonal && B isa Structured
        return with_structure((i, j) -> A.diag[i] * B[i, j], B isa SymTridiagonal ? Tridiagonal(B) : B)
    elseif A isa Structured && B isa Diagonal
        return with_structure((i, j) -> A[i, j] * B.diag[j], A isa SymTridiagonal ? Tridiagonal(A) : A)
    end
    C = mul!(matprod_dest(A, B, product_eltype(A, B)), A, B)
    A isa UpperSided && B isa UpperSided && return A isa UnitSided &&
        B isa UnitSided ? UnitUpperTriangular(C) : UpperTriangular(C)
    A isa LowerSided && B isa LowerSided && return A isa UnitSided &&
        B isa UnitSided ? UnitLowerTriangular(C) : LowerTriangular(C)
    return C
end

function (*)(A::AbstractMatrix, B::AbstractMatrix)
    return A isa RowVector ? flip_of(A)(flip_of(A)(B) * A.parent) : product(A, B)
end
(*)(v::AbstractVector, B::AbstractMatrix) = B isa RowVector ? v .* B : product(v, B)
function (*)(A::AbstractMatrix, v::AbstractVector)
    A isa RowVector || return product(A, v)
    A isa Adjoint{<:Number} && eltype(v) <: Number && return dot(A.parent, v)
    return paired_sum((x, y) -> flip_of(A)(x) * y, A.parent, v)
end

# Going from the right keeps every intermediate result a vector.
(*)(A::AbstractMatrix, B::AbstractMatrix, v::AbstractVector) = A isa RowVector ? (A * B) * v : A * (B * v)

"Stores `A * B` in `C`; with `α` and `β`, stores `A * B * α + C * β`. `C` must not overlap `A` or `B`."
mul!(C, A, B) = mul!(C, A, B, true, false)

function mul!(C::AbstractVecOrMat, A::AbstractVecOrMat, B::AbstractVecOrMat, α::Number, β::Number)
    check_inner_dimensions(A, B)
    (axes(C, 1), axes(C, 2)) == (axes(A, 1), axes(B, 2)) ||
        throw(DimensionMismatch("incompatible destination size: \
        the destination has size $(size(C)), but the product has size $((size(A, 1), size(B, 2)))"))
    (C === A || C === B) && !isempty(C) && throw(ArgumentError("output matrix must not be aliased with input matrix"))
    multiply!(C, A, B, α, β)
    return C
end

function mul!(C::AbstractArray, A::Union{Number,AbstractArray}, B::Union{Number,AbstractArray}, α::Number,
              β::Number)
    A isa Number || B isa Number || throw(DimensionMismatch("only vectors and matrices can be multiplied"))
    return iszero(β) ? (C .= A .* B .* α) : (C .= A .* B .* α .+ C .* β)
end

# Below this many multiplications, calling BLAS costs more than it saves.
const SMALL_PRODUCT = 512

function multiply!(C::AbstractVecOrMat{T}, A, B, α::Number, β::Number) where {T}
    m, inner, n = size(A, 1), size(A, 2), size(B, 2)
    if T <: BlasFloat && m * inner * n > SMALL_PRODUCT && !(A isa Banded || B isa Banded) && is_blas_ready(C, T) &&
       promote_type(T, eltype(A), eltype(B), typeof(α), typeof(β)) === T
        return blas_multiply!(C, blas_operand(A, T)..., blas_operand(B, T)..., T(α), T(β))
    elseif inner > 0 && (m <= 3 && inner <= 3 || A isa AdjOrTrans || !(T <: Number)) &&
        !(A isa Structured || B isa Structured)
        return multiply_by_rows!(C, A, B, α, β)
    elseif !(T <: Number) && A isa Diagonal
        return iszero(β) ? (C .= A.diag .* B .* α) : (C .= A.diag .* B .* α .+ C .* β)
    end
    scale_by!(C, β)
    return A isa Structured || B isa Structured ? add_banded_product!(C, A, B, α) : add_column_products!(C, A, B, α)
end

# Zero overwrites, so that `C` may start uninitialized.
scale_by!(C::AbstractArray, β::Number) = iszero(β) ? fill!(C, zero(eltype(C))) : isone(β) ? C : rmul!(C, β)
times(x, α::Number) = α === true ? x : x * α

# A matrix as BLAS takes it: the letter for how to read it, and its storage.
function blas_operand(A::AbstractVecOrMat, ::Type{T}) where {T}
    A isa AdjOrTrans && is_blas_ready(A.parent, T) && return (A isa Adjoint ? 'C' : 'T', A.parent)
    return ('N', is_blas_ready(A, T) ? A : dense_copy(A, T))
end

function blas_multiply!(C::AbstractVecOrMat{T}, how_a::Char, A, how_b::Char, B, α::T, β::T) where {T}
    if size(C, 2) == 1 && how_b == 'N'
        fortran(Val(:gemv), T, how_a, size(A, 1), size(A, 2), α, A, leading(A), B, 1, β, C, 1)
    elseif T <: Real && A === B && (how_a == 'N') != (how_b == 'N') && iszero(β)
        # Half the work, and a result that is exactly symmetric.
        fortran(Val(:syrk), T, 'U', how_a == 'N' ? 'N' :
                'T', size(C, 1), size(A, how_a == 'N' ? 2 : 1), α, A, leading(A), β, C, leading(C))
        for j in 1:size(C, 1), i in 1:j-1
            C[j, i] = C[i, j]
        end
    else
        fortran(Val(:gemm), T, how_a, how_b, size(C, 1), size(C, 2), size(A, how_a == 'N' ? 2 : 1), α, A,
                leading(A),
                B, leading(B), β, C, leading(C))
    end
    return C
end

# The three loops below index within the sizes that `mul!` has checked.

function multiply_by_rows!(C, A, B, α::Number, β::Number)
    @inbounds for j in 1:size(B, 2), i in 1:size(A, 1)
        total = A[i, 1] * B[1, j]
        for k in 2:size(A, 2)
            total += A[i, k] * B[k, j]
        end
        C[i, j] = iszero(β) ? times(total, α) : times(total, α) + C[i, j] * β
    end
    return C
end

function add_banded_product!(C, A, B, α::Number)
    @inbounds for j in 1:size(B, 2), k in band_rows(B, j)
        b = times(B[k, j], α)
        for i in band_rows(A, k)
            C[i, j] += A[i, k] * b
        end
    end
    return C
end

# Takes four columns of `A` at a time, to save loads and stores, in panels that stay in cache.
function add_column_products!(C, A, B, α::Number)
    m, inner = size(A, 1), size(A, 2)
    @inbounds for from in 1:128:inner, top in 1:256:m, j in 1:size(B, 2)
        k, to, rows = from, min(from + 127, inner), top:min(top + 255, m)
        while k + 3 <= to
            b0, b1, b2, b3 = times(B[k, j], α), times(B[k+1, j], α), times(B[k+2, j], α), times(B[k+3, j], α)
            for i in rows
                partial = muladd(A[i, k+1], b1, muladd(A[i, k], b0, C[i, j]))
                C[i, j] = muladd(A[i, k+3], b3, muladd(A[i, k+2], b2, partial))
            end
            k += 4
        end
        for remaining in k:to
            b = times(B[remaining, j], α)
            for i in rows
                C[i, j] = muladd(A[i, remaining], b, C[i, j])
            end
        end
    end
    return C
end

"Replaces `B` by `A * B`, where `A` is a number or a matrix, and returns `B`."
function lmul!(x::Number, B::AbstractArray)
    return B isa Union{Structured,HermOrSym} ? (rewrapped(part -> lmul!(x, part), B); B) : (B .= x .* B)
end
lmul!(A::AbstractMatrix, B::AbstractVecOrMat) = copyto!(B, A * B)

"Replaces `A` by `A * B`, where `B` is a number or a matrix, and returns `A`."
function rmul!(A::AbstractArray, x::Number)
    return A isa Union{Structured,HermOrSym} ? (rewrapped(part -> rmul!(part, x), A); A) : (A .= A .* x)
end
rmul!(A::AbstractMatrix, B::AbstractMatrix) = copyto!(A, A * B)

Base.muladd(A::AbstractMatrix, B::AbstractVecOrMat, C::Union{Number,AbstractArray}) = A * B .+ C

function (^)(A::AbstractMatrix, p::Integer)
    checksquare(A)
    A isa Diagonal && return Diagonal(A.diag .^ p)
    p == 0 && return one(A)
    base = p < 0 ? inv(A) : A
    result = copy(base)
    for bit in ndigits(p; base=2)-2:-1:0
        result *= result
        isodd(abs(p) >> bit) && (result *= base)
    end
    return A isa HermOrSym ? rewrapped(_ -> Matrix(result), A) : result
end

# Vectors

function check_same_length(x, y)
    length(x) == length(y) || throw(DimensionMismatch(
        "first array has length $(length(x)) which does not match the length of the second, $(length(y))."))
    return length(x)
end

function paired_sum(f::F, x::AbstractArray, y::AbstractArray) where {F}
    n = check_same_length(x, y)
    n == 0 && return zero(f(zero(eltype(x)), zero(eltype(y))))
    i, j = firstindex(x) - 1, firstindex(y) - 1
    return Base.reduce_span(k -> f(@inbounds(x[i+k]), @inbounds(y[j+k])), +, 1:n, 1, n)
end

"The inner product, in which the first argument is conjugated; `dot(x, A, y)` is `dot(x, A * y)`."
dot(x::Number, y::Number) = conj(x) * y
dot(x::AbstractArray, y::AbstractArray) = paired_sum(dot, x, y)
function dot(x, y)
    xs, ys = collect(x), collect(y)
    length(xs) == length(ys) || throw(DimensionMismatch("x and y are of different lengths!"))
    return dot(xs, ys)
end
dot(x, A, y) = dot(x, A * y)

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
    for k in 0:check_same_length(x, y)-1
        @inbounds y[j+k] = f(x[i+k], y[j+k])
    end
    return y
end

"Adds `x * α` to `y`, and returns `y`."
axpy!(α, x::AbstractArray, y::AbstractArray) = update_pairs!((a, b) -> a * α + b, x, y)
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
function kron(A::AbstractVecOrMat, B::AbstractVecOrMat)
    A isa Diagonal && B isa Diagonal && return Diagonal(kron(A.diag, B.diag))
    dims = ntuple(d -> size(A, d) * size(B, d), Val(max(ndims(A), ndims(B))))
    return kron!(Array{promote_op(*, eltype(A), eltype(B))}(undef, dims), A, B)
end

function kron!(C::AbstractVecOrMat, A::AbstractVecOrMat, B::AbstractVecOrMat)
    all(d -> size(C, d) == size(A, d) * size(B, d), (1, 2)) || throw(DimensionMismatch("kron!"))
    n = firstindex(C) - 1
    for j in axes(A, 2), l in axes(B, 2), i in axes(A, 1), k in axes(B, 1)
        C[n += 1] = A[i, j] * B[k, l]
    end
    return C
end

"The floating-point operations per second that the product of two matrices of order `n` reaches."
function peakflops(n::Integer=4096; eltype::Type=Float64, ntrials::Integer=3)
    A = ones(eltype, n, n)
    return 2 * Float64(n)^3 / minimum(_ -> @elapsed(A * A), 1:ntrials)
end
