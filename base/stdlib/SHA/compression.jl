# The block functions. Their constants are computed as the standards define them.
#
# The schedules and states have fixed lengths and the callers hold whole blocks, so nothing here
# checks its indices.

# The first 64 bits after the point of the `degree`th root of each of the first `count` primes.
function root_fractions(degree::Int, count::Int)
    primes = Iterators.filter(n -> all(d -> n % d != 0, 2:isqrt(n)), Iterators.countfrom(2))
    return map(Iterators.take(primes, count)) do prime
        target, root = big(prime) << (64 * degree), big(0)
        for bit in 68:-1:0
            larger = root + big(1) << bit
            larger^degree <= target && (root = larger)
        end
        root % UInt64
    end
end

const SQUARE_ROOTS = root_fractions(2, 16)
const CUBE_ROOTS = root_fractions(3, 80)

@inline load_word(::Type{Word}, bytes::Vector{UInt8}, index::Int) where {Word} =
    GC.@preserve bytes unsafe_load(Ptr{Word}(pointer(bytes)), index)

function sha1_compress!(state::Vector{UInt32}, bytes::Vector{UInt8}, blocks::Int)
    w = Vector{UInt32}(undef, 80)
    @inbounds for block in 0:blocks-1
        for t in 1:16
            w[t] = ntoh(load_word(UInt32, bytes, 16 * block + t))
        end
        a, b, c, d, e = state[1], state[2], state[3], state[4], state[5]
        for t in 1:80
            t > 16 && (w[t] = bitrotate(w[t-3] ⊻ w[t-8] ⊻ w[t-14] ⊻ w[t-16], 1))
            mixed = t <= 20 ? (d ⊻ (b & (c ⊻ d))) + 0x5a827999 :
                    t <= 40 ? (b ⊻ c ⊻ d) + 0x6ed9eba1 :
                    t <= 60 ? (b & c | d & (b | c)) + 0x8f1bbcdc : (b ⊻ c ⊻ d) + 0xca62c1d6
            a, b, c, d, e = bitrotate(a, 5) + mixed + e + w[t], a, bitrotate(b, 30), c, d
        end
        state[1] += a; state[2] += b; state[3] += c; state[4] += d; state[5] += e
    end
    return state
end

@inline rotations(x, i, j, k) = bitrotate(x, -i) ⊻ bitrotate(x, -j) ⊻ bitrotate(x, -k)
@inline rotations_and_shift(x, i, j, k) = bitrotate(x, -i) ⊻ bitrotate(x, -j) ⊻ (x >> k)

Σ0(x::UInt32) = rotations(x, 2, 13, 22)
Σ1(x::UInt32) = rotations(x, 6, 11, 25)
σ0(x::UInt32) = rotations_and_shift(x, 7, 18, 3)
σ1(x::UInt32) = rotations_and_shift(x, 17, 19, 10)
Σ0(x::UInt64) = rotations(x, 28, 34, 39)
Σ1(x::UInt64) = rotations(x, 14, 18, 41)
σ0(x::UInt64) = rotations_and_shift(x, 1, 8, 7)
σ1(x::UInt64) = rotations_and_shift(x, 19, 61, 6)

function sha2_compress!(state::Vector{Word}, bytes::Vector{UInt8}, blocks::Int) where {Word}
    rounds = Word === UInt32 ? 64 : 80
    w = Vector{Word}(undef, rounds)
    @inbounds for block in 0:blocks-1
        for t in 1:16
            w[t] = ntoh(load_word(Word, bytes, 16 * block + t))
        end
        a, b, c, d, e, f, g, h = state[1], state[2], state[3], state[4], state[5], state[6], state[7], state[8]
        for t in 1:rounds
            t > 16 && (w[t] = σ1(w[t-2]) + w[t-7] + σ0(w[t-15]) + w[t-16])
            constant = (CUBE_ROOTS[t] >> (64 - 8 * sizeof(Word))) % Word
            first_sum = h + Σ1(e) + (g ⊻ (e & (f ⊻ g))) + constant + w[t]
            second_sum = Σ0(a) + (a & b | c & (a | b))
            a, b, c, d, e, f, g, h = first_sum + second_sum, a, b, c, d + first_sum, e, f, g
        end
        state[1] += a; state[2] += b; state[3] += c; state[4] += d
        state[5] += e; state[6] += f; state[7] += g; state[8] += h
    end
    return state
end

# The round constants, whose bits come from a shift register.
function keccak_constants()
    register = 0x01
    return map(1:24) do _
        constant = UInt64(0)
        for j in 0:6
            constant |= UInt64(register & 0x01) << (1 << j - 1)
            register = register << 1 ⊻ (register >> 7) * 0x71
        end
        constant
    end
end

const KECCAK_CONSTANTS = keccak_constants()

# Keccak-f[1600], written out over 25 variables so that every index and rotation is a constant.
macro keccak_rounds(state)
    lane(name, x, y) = Symbol(name, mod(x, 5) + 5 * mod(y, 5))
    turns = Dict((0, 0) => 0)
    x, y = 1, 0
    for t in 1:24
        turns[x, y] = t * (t + 1) ÷ 2 % 64
        x, y = y, (2x + 3y) % 5
    end
    places = [(x, y) for y in 0:4 for x in 0:4]
    parities = [:($(lane(:c, x, 0)) = $(foldl((p, q) -> :($p ⊻ $q), [lane(:a, x, y) for y in 0:4]))) for x in 0:4]
    effects = [:($(lane(:d, x, 0)) = $(lane(:c, x - 1, 0)) ⊻ bitrotate($(lane(:c, x + 1, 0)), 1)) for x in 0:4]
    moves = [:($(lane(:b, y, 2x + 3y)) = bitrotate($(lane(:a, x, y)) ⊻ $(lane(:d, x, 0)), $(turns[x, y]))) for (x, y) in places]
    mixes = [:($(lane(:a, x, y)) = $(lane(:b, x, y)) ⊻ (~$(lane(:b, x + 1, y)) & $(lane(:b, x + 2, y)))) for (x, y) in places]
    return quote
        $([:($(lane(:a, x, y)) = $(esc(state))[$(x + 5y + 1)]) for (x, y) in places]...)
        for constant in KECCAK_CONSTANTS
            $(parities...); $(effects...); $(moves...); $(mixes...)
            a0 ⊻= constant
        end
        $([:($(esc(state))[$(x + 5y + 1)] = $(lane(:a, x, y))) for (x, y) in places]...)
    end
end

keccak_permute!(state::Vector{UInt64}) = (@inbounds @keccak_rounds(state); state)

function keccak_absorb!(state::Vector{UInt64}, bytes::Vector{UInt8}, blocks::Int, rate::Int)
    for block in 0:blocks-1
        for i in 1:rate÷8
            state[i] ⊻= ltoh(load_word(UInt64, bytes, block * rate ÷ 8 + i))
        end
        keccak_permute!(state)
    end
    return state
end
