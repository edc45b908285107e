# Radix sort for numbers and characters under their natural order.
#
# Each element maps to a `UInt64` key of the same order, from which it can be rebuilt, so one kernel
# serves every element type. The kernel splits a range by the leading bits in which its keys differ,
# into about as many buckets as it has keys, and leaves small buckets to one final insertion pass.

const RadixSortable = Union{Int8,Int16,Int32,Int64,UInt8,UInt16,UInt32,UInt64,Float32,Float64,Char}

const RADIX_MAX_BITS = 11
const RADIX_SMALL_BUCKET = 16
const SIGN_BIT = 0x8000000000000000

radix_key(x::Unsigned) = x % UInt64
radix_key(x::Signed) = xor((x % Int64) % UInt64, SIGN_BIT)
radix_key(x::Char) = reinterpret(UInt32, x) % UInt64
function radix_key(x::AbstractFloat)
    bits = reinterpret(Int64, Float64(x))
    return xor(bits % UInt64, (bits >> 63) % UInt64 | SIGN_BIT)
end

radix_element(::Type{T}, key::UInt64) where {T<:Unsigned} = key % T
radix_element(::Type{T}, key::UInt64) where {T<:Signed} = xor(key, SIGN_BIT) % T
radix_element(::Type{Char}, key::UInt64) = reinterpret(Char, key % UInt32)
function radix_element(::Type{T}, key::UInt64) where {T<:AbstractFloat}
    return T(reinterpret(Float64, xor(key, ((~key % Int64) >> 63) % UInt64 | SIGN_BIT)))
end

# Distributes the `count` keys after offset `from` of `work` over the same number of slots after
# `to`, and so on for each large bucket, back and forth. If `home` is true the result must end up
# after `from`, else after `to`. Bucket boundaries go in `counts`, after offset `table`.
function radix_split!(work::Memory{UInt64}, from::Int, to::Int, count::Int, home::Bool,
                      counts::Memory{Int}, table::Int)
    least, most = typemax(UInt64), typemin(UInt64)
    @inbounds for i in from+1:from+count
        least = min(least, work[i])
        most = max(most, work[i])
    end
    width = 64 - leading_zeros(most - least)
    if width == 0
        home || Core.arraycopy(work, to + 1, work, from + 1, count)
        return nothing
    end
    shift = max(width - radix_bits(count), 0) & 63
    buckets = ((most - least) >> shift) % Int + 1
    @inbounds begin
        for bucket in table+1:table+buckets
            counts[bucket] = 0
        end
        for i in from+1:from+count
            counts[table+((work[i]-least)>>shift)%Int+1] += 1
        end
        total = largest = 0
        for bucket in table+1:table+buckets
            size = counts[bucket]
            counts[bucket] = total
            total += size
            largest = max(largest, size)
        end
        for i in from+1:from+count
            key = work[i]
            work[to+(counts[table+((key-least)>>shift)%Int+1]+=1)] = key
        end
        start = 0
        finished = 0 # Keys before this offset are where they must end up.
        if shift > 0 && largest > RADIX_SMALL_BUCKET
            for bucket in table+1:table+buckets
                stop = counts[bucket]
                if stop - start > RADIX_SMALL_BUCKET
                    home && Core.arraycopy(work, from + finished + 1, work, to + finished + 1, start - finished)
                    radix_split!(work, to + start, from + start, stop - start, !home, counts, table + buckets)
                    finished = stop
                end
                start = stop
            end
        end
        home && Core.arraycopy(work, from + finished + 1, work, to + finished + 1, count - finished)
    end
    return nothing
end

radix_bits(count::Int) = min(64 - leading_zeros(count), RADIX_MAX_BITS)

# Sorts `v[lo:hi]` and returns true, or returns false if a NaN is there: NaNs are equal under
# `isless` but differ in their bits, so their keys would not keep them in order.
function radix_sort!(v::AbstractVector{T}, lo::Int, hi::Int, descending::Bool) where {T}
    count = hi - lo + 1
    flip = descending ? typemax(UInt64) : zero(UInt64)
    work = Memory{UInt64}(undef, 2count)
    unordered = false
    @inbounds for i in 1:count
        x = v[lo+i-1]
        unordered |= x != x
        work[i] = xor(radix_key(x), flip)
    end
    unordered && return false
    ascents = 0
    @inbounds for i in 2:count
        ascents += work[i-1] <= work[i]
    end
    ascents == count - 1 && return true

    # A level with `b` bits consumes `b` of the key's 64 and has 2^b counters; no level has more
    # bits than the first, and the sum is largest when all have that many.
    bits = radix_bits(count)
    radix_split!(work, 0, count, count, true, Memory{Int}(undef, (div(64, bits) + 1) << bits), 0)
    insertion_sort!(work, 1, count, Forward)
    @inbounds for i in 1:count
        v[lo+i-1] = radix_element(T, xor(work[i], flip))
    end
    return true
end
