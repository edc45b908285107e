# Products in which a factor is sparse. With a sparse or banded partner the result is sparse too.

for (Left, Right) in ((SparseLike, AbstractVecOrMat), (AbstractVecOrMat, SparseLike), (SparseLike, SparseLike))
    @eval begin
        LinearAlgebra.product(A::$Left, B::$Right) = product(A, B)
        LinearAlgebra.multiply!(C::AbstractVecOrMat, A::$Left, B::$Right, α::Number, β::Number) = multiply!(C, A, B, α, β)
        LinearAlgebra.kronecker(A::$Left, B::$Right) = kronecker(compressed(A), compressed(B))
    end
end

function product(A::AbstractVecOrMat, B::AbstractVecOrMat)
    check_inner_dimensions(A, B)
    T = product_eltype(A, B)
    if A isa Diagonal || B isa Diagonal
        S = compressed(A isa Diagonal ? B : A)
        values = sizehint!(Base.promote_op(*, eltype(A), eltype(B))[], nnz(S))
        foreach_stored((i, j, x) -> push!(values, A isa Diagonal ? A.diag[i] * x : x * B.diag[j]), S)
        return with_values(S, values)
    elseif A isa Union{SparseLike,Banded} && B isa Union{SparseLike,Banded}
        return LinearAlgebra.shaped_as_product(sparse_product(compressed(A), compressed(B), T), A, B)
    end
    return multiply!(Array{T}(undef, size(A, 1), Base.tail(size(B))...), A, B, true, false)
end

# Gustavson's algorithm (1978): each column is summed in a dense vector, of which only the touched places are visited.
function sparse_product(A::Compressed, B::Compressed, ::Type{T}) where {T}
    m = size(A, 1)
    rows_a, values_a, rows_b, values_b = rowvals(A), nonzeros(A), rowvals(B), nonzeros(B)
    sums, last_column, touched = Vector{T}(undef, m), zeros(Int, m), Int[]
    return build(T, promote_type(indtype(A), indtype(B)), (m, Base.tail(size(B))...), nnz(A) + nnz(B)) do column, j
        for kb in nzrange(B, j), ka in nzrange(A, rows_b[kb])
            i, x = rows_a[ka], values_a[ka] * values_b[kb]
            if last_column[i] == j
                sums[i] += x
            else
                last_column[i], sums[i] = j, x
                push!(touched, i)
            end
        end
        if length(touched) > m >> 4
            foreach(i -> last_column[i] == j && add!(column, i, sums[i]), 1:m)
        else
            foreach(i -> add!(column, i, sums[i]), sort!(touched))
        end
        empty!(touched)
    end
end

function multiply!(C::AbstractVecOrMat, A::AbstractVecOrMat, B::AbstractVecOrMat, α::Number, β::Number)
    if C isa Compressed
        AB = times(product(A, B), α)
        return overwrite!(C, compressed(iszero(β) ? AB : AB + C * β))
    end
    scale_by!(C, β)
    B isa SparseLike ? add_product_with_sparse!(C, A isa SparseLike ? compressed(A) : A, compressed(B), α) : add_product!(C, A, B, α)
    return C
end

add_product!(C, A::SparseLike, B, α::Number) = add_product!(C, compressed(A), B, α)

function add_product!(C, A::Compressed, B, α::Number)
    rows, values = rowvals(A), nonzeros(A)
    for column in 1:size(B, 2), j in 1:size(A, 2)
        b = times(B[j, column], α)
        for k in nzrange(A, j)
            C[rows[k], column] += values[k] * b
        end
    end
    return nothing
end

function add_product!(C, flipped::AdjOrTrans{<:Any,<:Compressed}, B, α::Number)
    A, flip = parent(flipped), flip_of(flipped)
    rows, values = rowvals(A), nonzeros(A)
    for column in 1:size(B, 2), j in 1:size(A, 2)
        total = zero(eltype(C))
        for k in nzrange(A, j)
            total += flip(values[k]) * B[rows[k], column]
        end
        C[j, column] += times(total, α)
    end
    return nothing
end

function add_product!(C, A::HermOrSym{<:Any,<:CSC}, B, α::Number)
    upper = A.uplo == 'U'
    for column in 1:size(B, 2)
        foreach_stored(A.data) do i, j, x
            if i == j
                C[i, column] += times((A isa Hermitian ? real(x) : x) * B[j, column], α)
            elseif upper == (i < j)
                C[i, column] += times(x * B[j, column], α)
                C[j, column] += times(mirror_of(A)(x) * B[i, column], α)
            end
        end
    end
    return nothing
end

function add_product_with_sparse!(C, A, B::Compressed, α::Number)
    foreach_stored(B) do inner, j, x
        b = times(x, α)
        if A isa Compressed
            foreach(k -> C[rowvals(A)[k], j] += nonzeros(A)[k] * b, nzrange(A, inner))
        else
            for i in band_rows(A, inner)
                C[i, j] += A[i, inner] * b
            end
        end
    end
    return nothing
end

lmul!(D::Diagonal, A::Compressed) = overwrite!(A, D * A)
rmul!(A::CSC, D::Diagonal) = overwrite!(A, A * D)

function kronecker(A::Compressed, B::Compressed)
    dims = ntuple(d -> size(A, d) * size(B, d), Val(max(ndims(A), ndims(B))))
    return build(Base.promote_op(*, eltype(A), eltype(B)), promote_type(indtype(A), indtype(B)), dims, nnz(A) * nnz(B)) do column, j
        outer, inner = fldmod1(j, size(B, 2))
        for a in nzrange(A, outer), b in nzrange(B, inner)
            add!(column, (rowvals(A)[a] - 1) * size(B, 1) + rowvals(B)[b], nonzeros(A)[a] * nonzeros(B)[b])
        end
    end
end
Base.kron!(C::Compressed, A::SparseLike, B::SparseLike) = copyto!(LinearAlgebra.sized(C, size(A, 1) * size(B, 1), size(A, 2) * size(B, 2)), kron(A, B))

# Inner products

# The sum of `f(x, B[i, j])` over the elements that `A` stores.
function sum_over_pattern(f::F, A::Compressed, B::AbstractArray) where {F}
    LinearAlgebra.check_same_length(A, B)
    total, partner = zero(f(zero(eltype(A)), zero(eltype(B)))), size(B) == size(A) ? B : reshape(B, size(A))
    for j in 1:size(A, 2), k in nzrange(A, j)
        total += f(nonzeros(A)[k], partner[rowvals(A)[k], j])
    end
    return total
end

LinearAlgebra.inner_product(A::SparseLike, B::AbstractArray) = sum_over_pattern(dot, compressed(A), B)
LinearAlgebra.inner_product(A::AbstractArray, B::SparseLike) = sum_over_pattern((b, a) -> dot(a, b), compressed(B), A)
LinearAlgebra.inner_product(A::SparseLike, B::SparseLike) = sum_over_pattern(dot, compressed(A), compressed(B))
