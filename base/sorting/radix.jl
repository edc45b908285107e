# Radix sort for numbers and characters under their natural order.
#
# Each element maps to a `UInt64` key of the same order, from which it can be rebuilt, so one kernel
# serves every element type. The kernel splits a range by the leading bits in which its keys differ,
# into about as many buckets as it has keys, and leaves small buckets to one final insertion pass.

const RadixSortable = Union{Int8,Int16,Int32,Int64,UInt8,UInt16,UInt32,UInt64,Float32,Float64,Char}

const RADIX_MAX_BITS = 11
const RADIX_SMALL_BUCKET = 24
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

# The two ways to deal keys into buckets, numbered from 0. Both keep the order.

struct ByLeadingBits
    least::UInt64
    shift::Int
end
@inline bucket_of(rule::ByLeadingBits, key::UInt64) = ((key - rule.least) >> (rule.shift & 63)) % Int

# The leading bits of floats are sign and exponent, which say little about most data.
struct ByMagnitude
    least::Float64
    scale::Float64
end
@inline bucket_of(rule::ByMagnitude, key::UInt64) =
    unsafe_trunc(Int, (radix_element(Float64, key) - rule.least) * rule.scale)

# Few enough for the scattered stores to stay in cache.
radix_bits(count::Int) = count < 1 << 14 ? 63 - leading_zeros(count) : RADIX_MAX_BITS

# Deals the `count` keys after offset `from` of `work` into the slots after `to`. Leaves the end of
# each bucket in `counts`, after offset `table`, and returns the size of the largest.
@inline function deal!(rule, buckets::Int, work, from::Int, to::Int, count::Int, counts, table::Int)
    @inbounds begin
        for bucket in table+1:table+buckets
            counts[bucket] = 0
        end
        for i in from+1:from+count
            counts[table+bucket_of(rule, work[i])+1] += 1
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
            bucket = table + bucket_of(rule, key) + 1
            place = counts[bucket] + 1
            counts[bucket] = place
            work[to+place] = key
        end
    end
    return largest
end

# Deals a range of keys from `from` to `to`, and so on for each large bucket, back and forth. If
# `home` is true the keys must end up after `from`, else after `to`.
function radix_split!(work::Memory{UInt64}, from::Int, to::Int, count::Int, home::Bool,
                      counts::Memory{Int}, table::Int, floats::Bool)
    least, most = typemax(UInt64), typemin(UInt64)
    @inbounds for i in from+1:from+count
        least = min(least, work[i])
        most = max(most, work[i])
    end
    if least == most
        home || Core.arraycopy(work, to + 1, work, from + 1, count)
        return nothing
    end
    bits = radix_bits(count)
    low = radix_element(Float64, least)
    scale = floats ? Float64((1 << bits) - 1) / (radix_element(Float64, most) - low) : 0.0
    if 0.0 < scale < 1e300
        buckets = 1 << bits
        largest = deal!(ByMagnitude(low, scale), buckets, work, from, to, count, counts, table)
    else
        rule = ByLeadingBits(least, max(64 - leading_zeros(most - least) - bits, 0))
        buckets = bucket_of(rule, most) + 1
        largest = deal!(rule, buckets, work, from, to, count, counts, table)
    end
    start = 0
    finished = 0 # Keys before this offset are where they must end up.
    if largest > RADIX_SMALL_BUCKET
        for bucket in table+1:table+buckets
            stop = @inbounds counts[bucket]
            if stop - start > RADIX_SMALL_BUCKET
                home && Core.arraycopy(work, from + finished + 1, work, to + finished + 1, start - finished)
                radix_split!(work, to + start, from + start, stop - start, !home, counts, table + buckets, false)
                finished = stop
            end
            start = stop
        end
    end
    home && Core.arraycopy(work, from + finished + 1, work, to + finished + 1, count - finished)
    return nothing
end

# Insertion sort for keys that are nearly in place. The three largest so far stay in registers, and
# inserting among them takes no branch.
function settle!(work::Memory{UInt64}, start::Int, count::Int)
    insertion_sort!(work, start + 1, start + 4, Forward)
    @inbounds begin
        below, a, b, c = work[start+1], work[start+2], work[start+3], work[start+4]
        for i in start+5:start+count
            key = work[i]
            smallest = min(a, key)
            a, b, c = min(max(a, key), b), min(max(b, key), c), max(c, key)
            j = i - 3
            if smallest < below
                while j > start + 1 && smallest < work[j-1]
                    work[j] = work[j-1]
                    j -= 1
                end
            end
            work[j] = smallest
            below = max(below, smallest)
        end
        work[start+count-2], work[start+count-1], work[start+count] = a, b, c
    end
    return nothing
end

# Sorts the first `count` keys of `work` into its second half.
function sort_keys!(work::Memory{UInt64}, count::Int, floats::Bool)
    # A level with `b` bits has 2^b counters, and all but the first use up `b` of the key's 64 bits.
    # No level has more bits than the largest count allows, and the sum is greatest if all have that.
    bits = radix_bits(min(count, (1 << 14) - 1))
    counts = Memory{Int}(undef, (div(64, bits) + 2) << bits)
    radix_split!(work, 0, count, count, false, counts, 0, floats)
    return settle!(work, count, count)
end

# Sorts `v[lo:hi]` by counting each value and returns true, if its values lie closer together than it is long.
function counting_sort!(v::AbstractVector{T}, lo::Int, hi::Int, descending::Bool) where {T}
    flip = descending ? typemax(UInt64) : zero(UInt64)
    key(i) = xor(radix_key(@inbounds v[i]), flip) >> (T === Char ? 24 : 0)
    least, most, spare_bits = typemax(UInt64), typemin(UInt64), zero(UInt64)
    for i in lo:hi
        least, most = min(least, key(i)), max(most, key(i))
        T === Char && (spare_bits |= radix_key(@inbounds v[i]) & 0xffffff)
    end
    most - least < (hi - lo) >> 1 && iszero(spare_bits) || return false
    counts = zeros(Int, (most - least) % Int + 1)
    for i in lo:hi
        @inbounds counts[(key(i)-least)%Int+1] += 1
    end
    for (k, count) in enumerate(counts)
        bits = least + (k - 1) % UInt64
        x = radix_element(T, T === Char ? xor(bits, flip) << 24 : xor(bits, flip))
        for i in lo:lo+count-1
            @inbounds v[i] = x
        end
        lo += count
    end
    return true
end

# Sorts `v[lo:hi]` and returns true, or returns false if a NaN is there: NaNs are equal under
# `isless` but differ in their bits, so their keys would not keep them in order.
function radix_sort!(v::AbstractVector{T}, lo::Int, hi::Int, descending::Bool) where {T}
    T <: AbstractFloat || !counting_sort!(v, lo, hi, descending) || return true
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
    sort_keys!(work, count, T <: AbstractFloat)
    @inbounds for i in 1:count
        v[lo+i-1] = radix_element(T, xor(work[count+i], flip))
    end
    return true
end
