# The layers under `mapreduce`, which packages call for their own collections.

const _InitialValue = NoInit

mapfoldl_impl(f, op, init, itr) = mapfoldl(f, op, itr; init)
mapfoldr_impl(f, op, init, itr) = mapfoldr(f, op, itr; init)

_mapreduce(f, op, A::AbstractArray) = _mapreduce(f, op, IndexStyle(A), A)
_mapreduce(f, op, ::IndexStyle, A::AbstractArray) = mapreduce(f, op, A)

pairwise_blocksize(f, op) = 1024
function mapreduce_impl(f, op, A::AbstractArray, from::Integer, to::Integer, blocksize::Int=pairwise_blocksize(f, op))
    return mapreduce(f, op, view(A, from:to))
end

struct BottomRF{F}
    rf::F
end
(step::BottomRF)(total, x) = total isa NoInit ? reduce_first(step.rf, x) : step.rf(total, x)
_xfadjoint(op, itr) = (op, itr)
reduce_empty_iter(op, itr) = reduce(op isa BottomRF ? op.rf : op, itr)

reducedim!(op, result::AbstractArray, A) = mapreducedim!(identity, op, result, A)
function reducedim_initarray(A::AbstractArray, region, init, ::Type{T}=typeof(init)) where {T}
    return fill!(similar(A, T, reduced_indices(A, region)), init)
end
