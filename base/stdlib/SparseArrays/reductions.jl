# Reductions, searches and comparisons that look at the zeros all at once.

# Operations for which the order of the elements does not matter, and `count` copies of `x` joined by each.
const Idempotent = Union{typeof(max),typeof(min),typeof(&),typeof(|),typeof(Base.widen_extrema)}
const Unordered = Union{Base.Addition,Base.Multiplication,Idempotent}
repeated(op::Base.Addition, x, count::Int) = iszero(x) ? Base.reduce_first(op, x) : Base.reduce_first(op, x) * count
repeated(op::Base.Multiplication, x, count::Int) = Base.reduce_first(op, x)^count
repeated(op::Idempotent, x, count::Int) = x

# The reduction of `values` and of as many zeros as make `count` elements.
function reduce_padded(f::F, op::OP, init, values::AbstractVector{T}, count::Int) where {F,OP,T}
    length(values) == count && return Base.reduce_over(f, op, init, values, :)
    rest = repeated(op, f(zero(T)), count - length(values))
    isempty(values) && return init isa Base.NoInit ? rest : op(init, rest)
    return op(Base.reduce_over(f, op, init, values, :), rest)
end

for Init in (Any, Base.NoInit)
    @eval function Base.reduce_over(f::F, op::Unordered, init::$Init, A::SparseOrFlipped, ::Colon) where {F}
        return reduce_padded(f, op, init, nonzeros(compressed(A)), length(A))
    end
end

function Base.reduce_over(f::F, op::OP, init, A::SparseOrFlipped, dims::Union{Number,Tuple,AbstractArray,AbstractSet}) where {F,OP}
    shape = map(length, Base.reduced_indices(A, dims))
    (isempty(A) || !(op isa Unordered) || shape == size(A)) && return Base.reduce_over(f, op, init, dense(A), dims)
    prod(shape) == 1 && return fill(Base.reduce_over(f, op, init, A, :), shape)
    S = shape[1] == 1 ? compressed(A) : flipped(identity, compressed(A))
    return reshape([reduce_padded(f, op, init, view(nonzeros(S), nzrange(S, j)), size(S, 1)) for j in 1:size(S, 2)], shape)
end

# Each distinct kind of element at least once.
function representatives(A::SparseOrFlipped)
    S = compressed(A)
    return nnz(S) < length(S) ? [nonzeros(S); zero(eltype(S))] : nonzeros(S)
end
Base.any_of(f::F, A::SparseOrFlipped) where {F} = any(f, representatives(A))
Base.all_of(f::F, A::SparseOrFlipped) where {F} = all(f, representatives(A))

index_in(A::Compressed, i::Integer, j::Integer) = A isa CSC ? CartesianIndex(i, j) : Int(i)

function Base.findall(f::Function, A::Compressed)
    nnz(A) < length(A) && f(zero(eltype(A))) && return findall(f, dense(A))
    found = keytype(A)[]
    foreach_stored((i, j, x) -> f(x) && push!(found, index_in(A, i, j)), A)
    return found
end

# The candidates are the stored elements and the first of the others.
function Base.find_extreme(beats::B, f::F, A::Compressed) where {B,F}
    isempty(A) && return Base.find_extreme(beats, f, dense(A))
    places, values = findnz(reshaped(A, (length(A),)))
    gap = something(findfirst(k -> places[k] != k, eachindex(places)), length(places) + 1)
    gap <= length(A) && (insert!(places, gap, gap); insert!(values, gap, zero(eltype(A))))
    value, k = Base.find_extreme(beats, f, values)
    return (value, keys(A)[places[k]])
end
Base.find_extremes_along(beats::B, f::F, A::Compressed, dims) where {B,F} = Base.find_extremes_along(beats, f, dense(A), dims)

function (==)(A::SparseOrFlipped, B::SparseOrFlipped)
    return size(A) == size(B) && all(!, nonzeros(merged(!=, compressed(A), compressed(B))))
end
Base.isone(A::CSC) = size(A, 1) == size(A, 2) && A == one(A)

function LinearAlgebra.isbanded(A::CSC, lowest::Integer, highest::Integer)
    return all(lowest <= j - rowvals(A)[k] <= highest || is_zero(nonzeros(A)[k]) for j in 1:size(A, 2) for k in nzrange(A, j))
end
LinearAlgebra.equals_own_flip(flip::F, A::CSC) where {F} = size(A, 1) == size(A, 2) && A == flipped(flip, A)

function LinearAlgebra.norm(A::SparseLike, p::Real=2)
    return norm(p < 0 ? representatives(compressed(A)) : nonzeros(compressed(A)), p)
end
LinearAlgebra.opnorm1(A::SparseLike) = float(maximum(sum(abs, compressed(A); dims=1)))
LinearAlgebra.opnormInf(A::SparseLike) = float(maximum(sum(abs, compressed(A); dims=2)))
