# Products of matrices and vectors. Floats go to BLAS unless the product is small.
#
# The operators have one wide method each, so that no package's method can be ambiguous with them. They
# pass the work to `product` and `multiply!`, which other standard libraries specialize.

sum_of_products(a, b) = a * b + a * b

function product_eltype(A::AbstractArray{S}, B::AbstractArray{T}) where {S,T}
    plain = Union{Bool,BitInteger,IEEEFloat}
    S <: plain && T <: plain && isconcretetype(S) && isconcretetype(T) &&
        return typeof(sum_of_products(zero(S), zero(T)))
    return promote_op(sum_of_products, S, T)
end

function check_inner_dimensions(A, B)
    require_one_based_indexing(A, B)
    size(A, 2) == size(B, 1) || throw_inner_mismatch((size(A, 1), size(A, 2)), size(B))
    return nothing
end

@noinline function throw_inner_mismatch(a::Dims{2}, b::Dims)
    start = "incompatible dimensions for matrix multiplication: tried to multiply a matrix of size $a"
    length(b) == 1 && throw(DimensionMismatch("$start with a vector of length $(b[1]). The second dimension \
        of the matrix: $(a[2]), does not match the length of the vector: $(b[1])."))
    throw(DimensionMismatch("$start with a matrix of size $b. The second dimension of the first matrix: \
        $(a[2]), does not match the first dimension of the second matrix: $(b[1])."))
end

"An uninitialized array with elements of type `T` to hold `A * B`."
function matprod_dest(A, B, ::Type{T}) where {T}
    return similar(B isa Banded ? A : B, T, B isa AbstractVector ? (size(A, 1),) : (size(A, 1), size(B, 2)))
end

unsymmetric(A::AbstractMatrix) = A isa SymTridiagonal ? Tridiagonal(A) : A

function product(A::AbstractVecOrMat, B::AbstractVecOrMat)
    check_inner_dimensions(A, B)
    if A isa Diagonal
        B isa Diagonal && return Diagonal(A.diag .* B.diag)
        B isa AbstractVector && return A.diag .* B
        B isa Structured && return with_structure((i, j) -> A.diag[i] * B[i, j], unsymmetric(B))
    elseif A isa Structured && B isa Diagonal
        return with_structure((i, j) -> A[i, j] * B.diag[j], unsymmetric(A))
    end
    return shaped_as_product(mul!(matprod_dest(A, B, product_eltype(A, B)), A, B), A, B)
end

# `C` in the wrapper that the zeros of its factors give it.
function shaped_as_product(C::AbstractVecOrMat, A, B)
    A isa Structured && B isa Structured && !(A isa Banded && B isa Banded) || return C
    A isa UnitSided && same_layout(A, B) && return wrapped_as(A, C)
    (A isa UpperHessenberg && is_upper(B) || B isa UpperHessenberg && is_upper(A)) && return UpperHessenberg(C)
    return is_upper(A) && is_upper(B) ? UpperTriangular(C) : is_lower(A) && is_lower(B) ? LowerTriangular(C) : C
end

(*)(A::AbstractMatrix, B::AbstractMatrix) = A isa RowVector ? flip_of(A)(flip_of(A)(B) * A.parent) : product(A, B)
(*)(v::AbstractVector, B::AbstractMatrix) = B isa RowVector ? v .* B : product(reshape(v, length(v), 1), B)
function (*)(A::AbstractMatrix, v::AbstractVector)
    A isa RowVector || return product(A, v)
    (A isa Adjoint{<:Number} || A isa Transpose{<:Real}) && eltype(v) <: Number && return dot(A.parent, v)
    return paired_sum((x, y) -> flip_of(A)(x) * y, A.parent, v)
end

# Chains are grouped so that they take the fewest multiplications.
function (*)(A::AbstractMatrix, B::AbstractMatrix, v::AbstractVector)
    return A isa RowVector ? (A * B) * v : A * (B * v)
end
function (*)(A::AbstractMatrix, B::AbstractMatrix, C::AbstractMatrix)
    (k, l), (m, n) = size(A), size(C)
    return float(l) * n * (m + k) < float(k) * m * (l + n) ? A * (B * C) : (A * B) * C
end
(*)(A::AbstractMatrix, B::AbstractMatrix, C::AbstractMatrix, v::AbstractVector) = A * B * (C * v)
function (*)(A::AbstractMatrix, B::AbstractMatrix, C::AbstractMatrix, D::AbstractMatrix)
    a, b, c, d, e = float.((size(A)..., size(C)..., size(D, 2)))
    chain(k, l, m, n) = min(l * n * (m + k), k * m * (l + n))
    left, middle, right = a * b * c + chain(a, c, d, e), b * c * d + chain(a, b, d, e), c * d * e + chain(a, b, c, e)
    return left <= min(middle, right) ? *(A * B, C, D) : middle <= right ? *(A, B * C, D) : *(A, B, C * D)
end
(*)(x::Union{Real,Complex}, A::StridedMatrix{<:BlasFloat}, v::StridedVector{<:BlasFloat}) = x * (A * v)

"Stores `A * B` in `C`; with `α` and `β`, stores `A * B * α + C * β`. `C` must not overlap `A` or `B`."
mul!(C, A, B) = mul!(C, A, B, true, false)

function mul!(C::AbstractVecOrMat, A::AbstractVecOrMat, B::AbstractVecOrMat, α::Number, β::Number)
    check_inner_dimensions(A, B)
    (axes(C, 1), axes(C, 2)) == (axes(A, 1), axes(B, 2)) || throw_destination_mismatch(size(C), (size(A, 1), size(B, 2)))
    if (C === A || C === B) && !isempty(C)
        A isa Structured || B isa Structured || throw(ArgumentError("output matrix must not be aliased with input matrix"))
        C === B && A isa Diagonal || C === A && B isa Diagonal || return mul!(C, copy(A), copy(B), α, β)
    end
    multiply!(C, A, B, α, β)
    return C
end

@noinline function throw_destination_mismatch(actual::Dims, needed::Dims)
    throw(DimensionMismatch("incompatible destination size: the destination has size $actual, but the product has size $needed"))
end

function mul!(C::AbstractArray, A::Union{Number,AbstractArray}, B::Union{Number,AbstractArray}, α::Number, β::Number)
    A isa Number || B isa Number || throw(DimensionMismatch("only vectors and matrices can be multiplied"))
    source = A isa Number ? B : A
    source isa Number || check_same_length(C, source)
    return iszero(β) ? (C .= A .* B .* α) : (C .= A .* B .* α .+ C .* β)
end

# Below this many multiplications, calling BLAS costs more than it saves.
const SMALL_PRODUCT = 512

function multiply!(C::AbstractVecOrMat{T}, A, B, α::Number, β::Number) where {T}
    m, inner, n = size(A, 1), size(A, 2), size(B, 2)
    if T <: BlasFloat && !(A isa Banded || B isa Banded) && Float64(m) * inner * n > SMALL_PRODUCT && is_blas_ready(C, T) &&
       promote_type(T, eltype(A), eltype(B)) === T && (T <: Complex || α isa Real && β isa Real)
        blas_multiply!(C, A, B, T(α), T(β)) && return C
    end
    if !(C isa Wrapped) && (A isa Diagonal || B isa Diagonal)
        return update_each!((i, j) -> @inbounds(A isa Diagonal ? A.diag[i] * B[i, j] : A[i, j] * B.diag[j]), C, α, β)
    elseif C isa Wrapped
        return copyto!(C, iszero(β) ? times(A * B, α) : times(A * B, α) + C * β)
    elseif inner > 0 && (!(T <: Number) || !(A isa Structured || B isa Structured) && (m <= 3 && inner <= 3 || A isa AdjOrTrans))
        return update_each!((i, j) -> row_times_column(A, B, i, j), C, α, β)
    end
    scale_by!(C, β)
    return A isa Structured || B isa Structured ? add_banded_product!(C, A, B, α) : add_column_products!(C, A, B, α)
end

# Zero overwrites, so that `C` may start uninitialized.
scale_by!(C::AbstractArray, β::Number) = iszero(β) ? fill!(C, zero(eltype(C))) : isone(β) ? C : rmul!(C, β)
times(x, α::Number) = α === true ? x : x * α

# A matrix as BLAS takes it: the letter for how to read it, and its storage.
in_place(A::AbstractVecOrMat, ::Type{T}) where {T} = is_blas_ready(A isa AdjOrTrans ? A.parent : A, T)
function blas_operand(A::AbstractVecOrMat, ::Type{T}) where {T}
    in_place(A, T) || return ('N', dense_copy(A, T))
    return A isa AdjOrTrans ? (A isa Adjoint && T <: Complex ? 'C' : 'T', A.parent) : ('N', A)
end

# The letters that describe a triangle to BLAS, and its storage.
function blas_triangle(A::Triangular, ::Type{T}) where {T}
    how, data = blas_operand(in_place(A.data, T) ? A.data : A, T)
    return (is_upper(A) == (how == 'N') ? 'U' : 'L', how, A isa UnitSided ? 'U' : 'N', data)
end

# Returns whether it did the work. A matrix is not copied for BLAS only to multiply a vector.
function blas_multiply!(C::AbstractVecOrMat{T}, A, B, α::T, β::T) where {T}
    if A isa HermOrSym && is_blas_ready(A.data, T) && is_blas_ready(B, T)
        hermitian = A isa Hermitian && T <: Complex
        size(C, 2) == 1 ? (hermitian ? BLAS.hemv! : BLAS.symv!)(A.uplo, α, A.data, vec(B), β, vec(C)) :
                          (hermitian ? BLAS.hemm! : BLAS.symm!)('L', A.uplo, α, A.data, B, β, C)
    elseif size(C, 2) == 1 && !in_place(A, T)
        return false
    elseif A isa Triangular && iszero(β)
        uplo, how, unit, data = blas_triangle(A, T)
        BLAS.trmm!('L', uplo, how, unit, α, data, copyto!(C, B))
    elseif B isa Triangular && iszero(β) && C isa AbstractMatrix
        uplo, how, unit, data = blas_triangle(B, T)
        BLAS.trmm!('R', uplo, how, unit, α, data, copyto!(C, A))
    else
        general_multiply!(C, blas_operand(A, T)..., blas_operand(B, T)..., α, β)
    end
    return true
end

function general_multiply!(C::AbstractVecOrMat{T}, how_a::Char, A, how_b::Char, B, α::T, β::T) where {T}
    how = how_a == 'N' ? how_b : how_a
    if size(C, 2) == 1 && how_b == 'N'
        fortran(Val(:gemv), T, how_a, size(A, 1), size(A, 2), α, Columns(A), first_column(B), 1, β, first_column(C), 1)
    elseif A === B && (how_a == 'N') != (how_b == 'N') && iszero(β) && isreal(α) && C isa AbstractMatrix
        # Half the work, and a result that is exactly symmetric.
        T <: Complex && how == 'C' ? BLAS.herk!('U', how_a, real(α), A, false, C) : BLAS.syrk!('U', how_a, α, A, false, C)
        copytri!(C, 'U', how == 'C')
    else
        BLAS.gemm!(how_a, how_b, α, A, B, β, C)
    end
    return C
end
first_column(A::AbstractVecOrMat) = A isa AbstractVector ? A : view(A, :, 1)

# The loops below index within the sizes that `mul!` has checked.

@inline function update_each!(element::F, C, α::Number, β::Number) where {F}
    for j in 1:size(C, 2), i in 1:size(C, 1)
        x = times(element(i, j), α)
        @inbounds C[i, j] = iszero(β) ? x : x + C[i, j] * β
    end
    return C
end

@inline function row_times_column(A, B, i::Int, j::Int)
    total = @inbounds A[i, 1] * B[1, j]
    for k in 2:size(A, 2)
        total += @inbounds A[i, k] * B[k, j]
    end
    return total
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

# Fused complex products would leave `A * A'` not quite Hermitian.
multiply_add(a, b, c) = a isa Complex ? a * b + c : muladd(a, b, c)

# Takes four columns of `A` at a time, to save loads and stores, in panels that stay in cache.
function add_column_products!(C, A, B, α::Number)
    m, inner = size(A, 1), size(A, 2)
    @inbounds for from in 1:128:inner, top in 1:256:m, j in 1:size(B, 2)
        k, to, rows = from, min(from + 127, inner), top:min(top + 255, m)
        while k + 3 <= to
            b0, b1, b2, b3 = times(B[k, j], α), times(B[k+1, j], α), times(B[k+2, j], α), times(B[k+3, j], α)
            for i in rows
                partial = multiply_add(A[i, k+1], b1, multiply_add(A[i, k], b0, C[i, j]))
                C[i, j] = multiply_add(A[i, k+3], b3, multiply_add(A[i, k+2], b2, partial))
            end
            k += 4
        end
        for remaining in k:to
            b = times(B[remaining, j], α)
            for i in rows
                C[i, j] = multiply_add(A[i, remaining], b, C[i, j])
            end
        end
    end
    return C
end

# In place

function scale_each!(f::F, A::AbstractArray) where {F}
    A isa Union{Banded,UpperTriangular,LowerTriangular,UpperHessenberg,HermOrSym} && return store_each!((i, j) -> f(A[i, j]), A)
    return map!(f, A, A)
end

"Replaces `B` by `A * B`, where `A` is a number, a matrix with structure or an orthogonal factor, and returns `B`."
lmul!(x::Number, B::AbstractArray) = scale_each!(y -> x * y, B)
function lmul!(A::AbstractMatrix, B::AbstractVecOrMat{T}) where {T}
    check_inner_dimensions(A, B)
    A isa Diagonal && return mul!(B, A, B)
    (is_upper(A) || is_lower(A)) && !(B isa Wrapped) || return copyto!(B, A * B)
    if A isa Triangular && B isa AbstractMatrix && is_blas_ready(B, T) && in_place(A.data, T) && length(A) * size(B, 2) > SMALL_PRODUCT
        uplo, how, unit, data = blas_triangle(A, T)
        return BLAS.trmm!('L', uplo, how, unit, true, data, B)
    end
    n = size(A, 1)
    # Each row of `B` is read before any column that reaches it has been added.
    for j in 1:size(B, 2), k in (is_upper(A) ? (1:1:n) : (n:-1:1))
        b = B[k, j]
        for i in band_rows(A, k)
            B[i, j] = i == k ? A[k, k] * b : B[i, j] + A[i, k] * b
        end
    end
    return B
end

"Replaces `A` by `A * B`, where `B` is a number, a matrix with structure or an orthogonal factor, and returns `A`."
rmul!(A::AbstractArray, x::Number) = scale_each!(y -> y * x, A)
function rmul!(A::AbstractMatrix{T}, B::AbstractMatrix) where {T}
    B isa Diagonal && return mul!(A, A, B)
    B isa Triangular && is_blas_ready(A, T) && in_place(B.data, T) || return copyto!(A, A * B)
    check_inner_dimensions(A, B)
    uplo, how, unit, data = blas_triangle(B, T)
    return BLAS.trmm!('R', uplo, how, unit, true, data, A)
end

function Base.muladd(A::AbstractVecOrMat, B::AbstractVecOrMat, z::Union{Number,AbstractArray})
    AB = A * B
    all(d -> size(z, d) == 1 || size(z, d) == size(AB, d), 1:ndims(z)) ||
        throw(DimensionMismatch("z cannot be larger than the result of A * B"))
    return AB isa AbstractArray ? AB .+ (ndims(z) > ndims(AB) ? reshape(z, size(z)[1:ndims(AB)]) : z) : AB + only(z)
end

# Powers

function (^)(A::AbstractMatrix, p::Integer)
    checksquare(A)
    A isa Diagonal && return Diagonal(A.diag .^ p)
    A isa Banded && p >= 0 && return A isa SymTridiagonal ? Symmetric(Matrix(A))^p : Matrix(A)^p
    p == 0 && return one(A)
    square, bits = p < 0 ? inv(A) : eltype(A) === Bool ? A * 1 : A, Base.uabs(p)
    while iseven(bits)
        square, bits = square * square, bits >> 1
    end
    result = bits == Base.uabs(p) ? copy(square) : square
    while (bits >>= 1) > 0
        square *= square
        isodd(bits) && (result *= square)
    end
    return A isa HermOrSym && !(result isa HermOrSym) ? (A isa Hermitian ? Hermitian : Symmetric)(result) : result
end
Base.literal_pow(::typeof(^), A::AbstractMatrix, ::Val{p}) where {p} = p == -1 ? inv(A) : A isa Diagonal && p < 0 ? inv(A)^-p : A^p

"The floating-point operations per second that the product of two matrices of order `n` reaches."
function peakflops(n::Integer=4096; eltype::Type=Float64, ntrials::Integer=3, parallel::Bool=false)
    parallel && throw(ArgumentError("there are no worker processes to measure"))
    A, B = ones(eltype, n, n), ones(eltype, n, n)
    return 2 * Float64(n)^3 / minimum(_ -> @elapsed(A * B), 1:ntrials)
end
