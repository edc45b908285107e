# A sorted set of integers as a run of bits.
#
# Invariant: bit `b` of `bits[i]` stands for the integer `64 * (offset + i - 1) + b`. Words at
# either end may be zero.

"A sorted set of `Int`s that is compact and fast when they lie close together."
mutable struct BitSet <: AbstractSet{Int}
    const bits::Vector{UInt64}
    offset::Int

    BitSet() = new(UInt64[], 0)
end

BitSet(items) = union!(BitSet(), items)

function copy!(to::BitSet, from::BitSet)
    copy!(to.bits, from.bits)
    to.offset = from.offset
    return to
end

copy(set::BitSet) = copy!(BitSet(), set)
copymutable(set::BitSet) = copy(set)
empty(::BitSet, ::Type{Int}=Int) = BitSet()
emptymutable(::BitSet, ::Type{Int}=Int) = BitSet()
empty!(set::BitSet) = (empty!(set.bits); set)
isempty(set::BitSet) = all(iszero, set.bits)
issorted(::BitSet) = true

function sizehint!(set::BitSet, count::Integer; shrink::Bool=true)
    sizehint!(set.bits, (count + 63) >> 6; shrink)
    return set
end

function length(set::BitSet)
    count = 0
    for word in set.bits
        count += count_ones(word)
    end
    return count
end

bitset_mask(n::Int) = UInt64(1) << (n & 63)

# The word for the integers from `64 * position`, wherever that is.
@inline function bitset_word(set::BitSet, position::Int)
    index = position - set.offset
    return index % UInt < length(set.bits) % UInt ? (@inbounds set.bits[index+1]) : UInt64(0)
end

bitset_positions(set::BitSet) = set.offset:set.offset+length(set.bits)-1

# Makes the words from `low` to `high` exist.
@noinline function bitset_cover!(set::BitSet, low::Int, high::Int)
    bits = set.bits
    isempty(bits) && (set.offset = low)
    if low < set.offset
        prepend!(bits, zeros(UInt64, set.offset - low))
        set.offset = low
    end
    old_length = length(bits)
    if high - set.offset >= old_length
        resize!(bits, high - set.offset + 1)
        for index in old_length+1:length(bits)
            bits[index] = 0
        end
    end
    return set
end

in(n::Int, set::BitSet) = bitset_word(set, n >> 6) & bitset_mask(n) != 0
in(n::Integer, set::BitSet) = typemin(Int) <= n <= typemax(Int) && in(Int(n), set)

function push!(set::BitSet, item::Integer)
    n = Int(item)
    position = n >> 6
    (position - set.offset) % UInt < length(set.bits) % UInt || bitset_cover!(set, position, position)
    @inbounds set.bits[position-set.offset+1] |= bitset_mask(n) # Covered just above.
    return set
end

function delete!(set::BitSet, item::Integer)
    if in(item, set)
        n = Int(item)
        set.bits[n>>6-set.offset+1] &= ~bitset_mask(n)
    end
    return set
end

pop!(set::BitSet) = pop!(set, last(set))
popfirst!(set::BitSet) = pop!(set, first(set))
pop!(set::BitSet, n::Integer) = in(n, set) ? (delete!(set, n); n) : throw_key_error(n)
pop!(set::BitSet, n::Integer, default) = in(n, set) ? (delete!(set, n); n) : default

# The state is what remains of the current word, and that word's index.
@inline function iterate(set::BitSet, state::Tuple{UInt64,Int}=(UInt64(0), 0))
    word, index = state
    while word == 0
        index >= length(set.bits) && return nothing
        word = set.bits[index+=1]
    end
    return 64 * (set.offset + index - 1) + trailing_zeros(word), (word & (word - 1), index)
end

@noinline throw_empty_bitset() = throw(ArgumentError("collection must be non-empty"))

function first(set::BitSet)
    next = iterate(set)
    return next === nothing ? throw_empty_bitset() : next[1]
end

function last(set::BitSet)
    index = findlast(!iszero, set.bits)
    index === nothing && throw_empty_bitset()
    return 64 * (set.offset + index) - 1 - leading_zeros(set.bits[index])
end

minimum(set::BitSet) = first(set)
maximum(set::BitSet) = last(set)
extrema(set::BitSet) = (first(set), last(set))

# Replaces each word of `set` by `combine` of it and the matching word of `other`.
function bitset_combine!(combine, set::BitSet, other::BitSet)
    bits = set.bits
    for index in 1:length(bits)
        bits[index] = combine(bits[index], bitset_word(other, set.offset + index - 1))
    end
    return set
end

function bitset_cover!(set::BitSet, other::BitSet)
    positions = bitset_positions(other)
    return isempty(positions) ? set : bitset_cover!(set, first(positions), last(positions))
end

union!(set::BitSet, other::BitSet) = bitset_combine!(|, bitset_cover!(set, other), other)
symdiff!(set::BitSet, other::BitSet) = bitset_combine!(xor, bitset_cover!(set, other), other)
intersect!(set::BitSet, other::BitSet) = bitset_combine!(&, set, other)
setdiff!(set::BitSet, other::BitSet) = bitset_combine!((a, b) -> a & ~b, set, other)
intersect(a::BitSet, b::BitSet) = intersect!(copy(a), b)

function union!(set::BitSet, range::AbstractUnitRange{<:Integer})
    isempty(range) && return set
    low, high = Int(first(range)), Int(last(range))
    bitset_cover!(set, low >> 6, high >> 6)
    for position in low>>6:high>>6
        word = typemax(UInt64)
        position == low >> 6 && (word &= typemax(UInt64) << (low & 63))
        position == high >> 6 && (word &= typemax(UInt64) >> (63 - high & 63))
        set.bits[position-set.offset+1] |= word
    end
    return set
end

issubset(a::BitSet, b::BitSet) = all(p -> bitset_word(a, p) & ~bitset_word(b, p) == 0, bitset_positions(a))
isdisjoint(a::BitSet, b::BitSet) = all(p -> bitset_word(a, p) & bitset_word(b, p) == 0, bitset_positions(a))
==(a::BitSet, b::BitSet) = a ⊆ b && b ⊆ a
