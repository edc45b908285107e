# Running reductions and differences.

function accumulated_eltype(op, init, A::AbstractArray{T}) where {T}
    S = init isa NoInit ? T : typeof(init)
    if op isa Union{Addition,Multiplication,typeof(max),typeof(min)} &&
        Union{S,T} <: Union{Bool,BitInteger,IEEEFloat} &&
       Core.typeflag(S, :concrete) && Core.typeflag(T, :concrete)
        return typeof(op(zero(S), zero(T)))
    end
    R = promote_op(op, S, T)
    (R === Union{} || !(init isa NoInit) || T <: R) && return R === Union{} ? T : R
    holds_first = T <: Number && R <: Number || T <: AbstractChar && R <: AbstractString
    return holds_first && promote_op(op, R, T) <: R ? R : Any
end

"The running results of combining elements with `op`; for arrays, along `dims` if given."
function accumulate(op, A; dims::Union{Nothing,Integer}=nothing, init=NoInit())
    A isa AbstractArray && return accumulate!(op, similar(A, accumulated_eltype(op, init, A)), A; dims, init)
    return collect(init isa NoInit ? Iterators.accumulate(op, A) : Iterators.accumulate(op, A; init))
end

accumulate(op, items::Tuple; init=NoInit()) = running_results(op, init, items)
running_results(op, previous, ::Tuple{}) = ()
@inline function running_results(op::OP, previous, items::Tuple) where {OP}
    result = previous isa NoInit ? reduce_first(op, items[1]) : op(previous, items[1])
    return (result, running_results(op, result, tail(items))...)
end

"Like `accumulate`, but stores the results in `dest`."
function accumulate!(op::OP, dest, A; dims::Union{Nothing,Integer}=nothing, init=NoInit()) where {OP}
    if dims === nothing
        length(dest) == length(A) || throw(DimensionMismatch("linear indices of A and B don't match"))
        return accumulate_linearly!(op, dest, A, init)
    end
    dims > 0 || throw_argument_error("dims must be a positive integer")
    axes(dest) == axes(A) || throw(DimensionMismatch("shape of B must match A"))
    dims > ndims(A) && return copyto!(dest, A)
    A isa AbstractVector && return accumulate_linearly!(op, dest, A, init)
    start, back = first(axes(A, dims)), ntuple(d -> Int(d == dims), Val(ndims(A)))
    each_position(axes(A)) do I
        item = A[I...]
        dest[I...] = I[dims] != start ? op(dest[map(-, I, back)...], item) :
            init isa NoInit ? reduce_first(op, item) : op(init, item)
    end
    return dest
end

function accumulate_linearly!(op::OP, dest, A, init) where {OP}
    isempty(A) && return dest
    to, from = firstindex(dest), firstindex(A)
    result = init isa NoInit ? reduce_first(op, A[from]) : op(init, A[from])
    dest[to] = result
    for k in 1:length(A)-1
        result = op(result, A[from+k])
        dest[to+k] = result
    end
    return dest
end

# Stores `carried` plus the running sums of `v[from:to]`, and returns the sum of those elements.
# Halving keeps the rounding error logarithmic in the length.
function running_sums!(dest::AbstractVector, v::AbstractVector, carried, from::Int, to::Int)
    n = to - from + 1
    if n >= 128
        left = running_sums!(dest, v, carried, from, from + (n >> 1) - 1)
        return left + running_sums!(dest, v, carried + left, from + (n >> 1), to)
    end
    total = v[from]
    dest[from] = carried + total
    for i in from+1:to
        total += v[i]
        dest[i] = carried + total
    end
    return total
end

"The running sums of the elements; for arrays of several dimensions, along `dims`."
cumsum(A::AbstractArray; dims::Integer) = cumsum!(similar(A, accumulated_eltype(add_sum, NoInit(), A)), A; dims)
cumsum(v::AbstractVector) = cumsum(v; dims=1)
cumsum(itr) = accumulate(add_sum, itr)

"Like `cumsum`, but stores the results in `dest`."
cumsum!(dest::AbstractArray, A; dims::Integer) = accumulate!(add_sum, dest, A; dims)
function cumsum!(dest::AbstractArray, v::AbstractVector; dims::Integer=1)
    rounds = eltype(dest) <: Union{AbstractFloat,Complex{<:AbstractFloat}}
    (rounds && dims == 1 && length(v) > 1 && axes(dest) == axes(v)) || return accumulate!(add_sum, dest, v; dims)
    start = firstindex(v)
    dest[start] = v[start]
    running_sums!(dest, v, dest[start], start + 1, lastindex(v))
    return dest
end

"The running products of the elements; for arrays of several dimensions, along `dims`."
cumprod(A::AbstractArray; dims::Integer) = accumulate(mul_prod, A; dims)
cumprod(v::AbstractVector) = accumulate(mul_prod, v)
cumprod(itr) = accumulate(mul_prod, itr)

"Like `cumprod`, but stores the results in `dest`."
cumprod!(dest::AbstractArray, A; dims::Integer) = accumulate!(mul_prod, dest, A; dims)
cumprod!(dest::AbstractVector, v::AbstractVector) = accumulate!(mul_prod, dest, v)

"The differences between neighbouring elements; for arrays of several dimensions, along `dims`."
diff(v::AbstractVector) = diff(v; dims=1)
function diff(A::AbstractArray{T,N}; dims::Integer) where {T,N}
    require_one_based_indexing(A)
    1 <= dims <= N || throw_argument_error(string("dimension ", dims, " out of range (1:", N, ")"))
    A isa AbstractRange && return [A[i+1] - A[i] for i in 1:length(A)-1]
    later = ntuple(d -> (d == dims ? 2 : 1):size(A, d), Val(N))
    earlier = ntuple(d -> 1:size(A, d)-(d == dims), Val(N))
    return broadcast(-, view(A, later...), view(A, earlier...))
end
