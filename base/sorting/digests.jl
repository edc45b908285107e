# Sorting by digests: for strings, tuples, `by` functions and `sortperm`.
#
# The digest of a value is a `UInt64` that never decreases as the value grows. Each element's
# digest and position are packed in one key and radix sorted, which is stable. Comparisons are then
# needed only within runs whose digests tie.

const LEAST_DIGESTED = 64
const DigestedWhole = Union{RadixSortable,Bool}
const Digestible = Union{DigestedWhole,DenseString,Tuple{Union{DigestedWhole,DenseString},Vararg{Any}},
                         Pair{<:Union{DigestedWhole,DenseString}}}

digest(x::RadixSortable) = x != x ? typemax(UInt64) : radix_key(x)
digest(x::Bool) = UInt64(x)
digest(x::Union{Tuple,Pair}) = digest(first(x))

# The first eight bytes.
@inline function digest(s::DenseString)
    ncodeunits(s) >= 8 && return bswap(GC.@preserve s load_bytes(UInt64, pointer(s), 0))
    bits = zero(UInt64)
    for i in 1:ncodeunits(s)
        bits |= UInt64(byte_at(s, i)) << ((64 - 8i) & 63)
    end
    return bits
end

# An ordering is transparent if it applies `isless`, one way or the other, to a value that each element determines.
is_transparent(::Ordering) = false
is_transparent(::DirectOrdering) = true
is_transparent(order::Union{By,Perm}) = is_transparent(order.order)

@inline compared_value(::DirectOrdering, x) = x
@inline compared_value(order::By, x) = compared_value(order.order, order.by(x))
@inline compared_value(order::Perm, i) = compared_value(order.order, order.data[i])

is_descending(order::Ordering) = order isa DirectOrdering ? order === Reverse : is_descending(order.order)

# A `Perm` breaks ties by index, which stability does too if the indices are in order.
ties_by_position(::DirectOrdering, v, lo::Int, hi::Int) = true
ties_by_position(order::By, v, lo::Int, hi::Int) = order.order isa DirectOrdering
ties_by_position(order::Perm, v, lo::Int, hi::Int) = issorted(view(v, lo:hi)) && ties_by_position(order.order, v, lo, hi)

# Sorts `v[lo:hi]` and returns true, or returns false if its values are not all of one type that has digests.
function digest_sort!(v::AbstractVector, lo::Int, hi::Int, order::Ordering)
    is_transparent(order) && hi - lo >= LEAST_DIGESTED || return false
    leader = compared_value(order, v[lo])
    return leader isa Digestible && digest_sort!(v, lo, hi, order, leader)
end

function digest_sort!(v::AbstractVector, lo::Int, hi::Int, order::Ordering, ::K) where {K}
    count = hi - lo + 1
    flip = is_descending(order) ? typemax(UInt64) : zero(UInt64)
    work = Memory{UInt64}(undef, 2count)
    least, most = typemax(UInt64), typemin(UInt64)
    for i in 1:count
        value = compared_value(order, v[lo+i-1])
        value isa K || return false
        key = @inbounds work[i] = xor(digest(value), flip)
        least, most = min(least, key), max(most, key)
    end
    position_bits = top_set_bit(count - 1)
    dropped = max(top_set_bit(most - least) + position_bits - 64, 0)
    @inbounds for i in 1:count
        work[i] = ((work[i] - least) >> (dropped & 63)) << (position_bits & 63) | (i - 1) % UInt64
    end
    is_final = K <: DigestedWhole && dropped == 0 && ties_by_position(order, v, lo, hi)
    if most - least < count >> 1 # One pass leaves nothing to settle.
        buckets = (most - least) % Int + 1
        deal!(ByLeadingBits(0, position_bits), buckets, work, 0, count, count, Memory{Int}(undef, buckets), 0)
    else
        sort_keys!(work, count, false)
    end
    spare = copyto!(Memory{eltype(v)}(undef, count), 1, v, lo, count)
    for i in 1:count
        v[lo+i-1] = @inbounds spare[(work[count+i]&low_bits(position_bits))%Int+1]
    end
    is_final || sort_tied_runs!(v, lo, work, count, position_bits, order, spare)
    return true
end

function sort_tied_runs!(v::AbstractVector, lo::Int, work::Memory{UInt64}, count::Int, position_bits::Int, order::Ordering, spare)
    start = 1
    for i in 1:count
        i < count && xor(work[count+i], work[count+i+1]) >> (position_bits & 63) == 0 && continue
        i > start && comparison_sort!(v, lo + start - 1, lo + i - 1, order, spare)
        start = i + 1
    end
end
