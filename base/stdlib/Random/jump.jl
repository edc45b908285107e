# Jumping a Mersenne Twister ahead (Haramoto et al., "Efficient jump ahead for F2-linear random number
# generators", 2008). Its words obey a linear recurrence, so the word `n` places on is a sum of the next
# 19937, chosen by `x^n` modulo the recurrence's polynomial.
#
# A polynomial over the field of two elements is a `BigInt` with a bit for each coefficient.

const TWISTER_DEGREE = 19937

# At least `count` successive words of state, from the block after the current one.
function following_words(rng::MersenneTwister, count::Int)
    block, words = copy(rng.words), UInt64[]
    while length(words) < count
        twist!(block)
        append!(words, block)
    end
    return words
end

# The polynomial of the shortest recurrence that `bits` obey, by Berlekamp and Massey's algorithm.
function minimal_polynomial(bits::AbstractVector{Bool})
    current, previous, recent, degree, gap = big(1), big(1), big(0), 0, 1
    for (n, bit) in enumerate(bits)
        recent = recent << 1 | bit
        if isodd(count_ones(recent & current))
            corrected = xor(current, previous << gap)
            2degree < n && ((previous, degree, gap) = (current, n - degree, 0))
            current = corrected
        end
        gap += 1
    end
    return parse(BigInt, reverse(string(current; base=2, pad=degree + 1)); base=2)
end

exponents(polynomial::BigInt) = findall(==('1'), reverse(string(polynomial; base=2))) .- 1

# `x^n` modulo a polynomial with few terms, all but one of them far below its degree.
function power_of_x(n::BigInt, modulus::BigInt)
    lower..., degree = exponents(modulus)
    stride, power = degree - last(lower), big(1)
    for digit in string(n; base=2)
        power = parse(BigInt, string(power; base=2); base=4) << (digit == '1') # Squaring spreads the bits.
        while (excess = top_set_bit(power) - degree) > 0
            shift = max(excess - stride, 0)
            top = power >> (degree + shift)
            power = xor(power, times_terms(top, lower, degree) << shift)
        end
    end
    return power
end

# `factor` times the polynomial with the exponents `lower` and `degree`.
function times_terms(factor::BigInt, lower::Vector{Int}, degree::Int)
    pieces = [factor >> 64i % UInt64 for i in 0:top_set_bit(factor)÷64]
    limbs = zeros(UInt64, degree ÷ 64 + length(pieces) + 1)
    for exponent in [lower; degree], (i, piece) in enumerate(pieces)
        spread = UInt128(piece) << (exponent % 64)
        limbs[exponent÷64+i] ⊻= spread % UInt64
        limbs[exponent÷64+i+1] ⊻= (spread >> 64) % UInt64
    end
    product = Base.allocate_bigint(length(limbs))
    foreach(i -> Base.set_limb!(product, limbs[i], i), eachindex(limbs))
    return Base.finish!(product, length(limbs), false)
end

const JUMPS = Base.Lockable(Dict{BigInt,Vector{Int}}())

function jump_terms(distance::BigInt)
    return @lock JUMPS get!(JUMPS[], distance) do
        bits = isodd.(following_words(MersenneTwister(0), 2TWISTER_DEGREE))
        exponents(power_of_x(distance, minimal_polynomial(bits)))
    end
end

# The generator that `rng` would be after `count` more words.
function jumped(rng::MersenneTwister, count::Integer)
    count >= 0 || throw(DomainError(count, "a generator can only jump forwards"))
    blocks, used = fldmod1(big(count) + rng.used, TWISTER_WORDS)
    blocks == 1 && return MersenneTwister(rng.seed, copy(rng.words), used)
    words, block = following_words(rng, TWISTER_DEGREE + TWISTER_WORDS), zeros(UInt64, TWISTER_WORDS)
    for offset in jump_terms((blocks - 2) * TWISTER_WORDS)
        block .⊻= view(words, offset+1:offset+TWISTER_WORDS)
    end
    return MersenneTwister(rng.seed, block, used)
end
