# The generators: xoshiro256++ (Blackman and Vigna, 2019), the 64-bit Mersenne Twister (Nishimura and
# Matsumoto, 2000) and the system's entropy.

"The operating system's source of entropy. It cannot be seeded."
struct RandomDevice <: AbstractRNG
    RandomDevice(; unlimited::Bool=true) = new()
end

function rand(::RandomDevice, ::SamplerType{UInt64})
    bits = Ref{UInt64}()
    systemerror("getentropy", ccall(:getentropy, Cint, (Ref{UInt64}, Csize_t), bits, 8) != 0)
    return bits[]
end

const Seed = Union{Integer,AbstractString,AbstractArray{<:Unsigned}}

# The `i`th word of the state that `seed` stands for. Equal integers of any type give the same one.
seed_word(seed::Integer, i::Int) = hash(signbit(seed), hash(seed, hash(i)))
seed_word(seed::AbstractString, i::Int) = hash(String(seed), hash(i))
seed_word(seed::AbstractArray, i::Int) = foldl((h, word) -> hash(word, h), seed; init=hash(-i))
seed_word(::Nothing, ::Int) = rand(RandomDevice(), UInt64)

"Restart a generator, by default the task's own, from `seed` or else from the system's entropy."
seed!(rng::AbstractRNG) = seed!(rng, nothing)
seed!(seed::Union{Seed,Nothing}=nothing) = seed!(default_rng(), seed)
seed!(rng::RandomDevice, ::Nothing) = rng

"A small, fast generator with 256 bits of state."
mutable struct Xoshiro <: AbstractRNG
    s0::UInt64
    s1::UInt64
    s2::UInt64
    s3::UInt64
end
Xoshiro(s0::Integer, s1::Integer, s2::Integer, s3::Integer, ::Integer) = Xoshiro(s0, s1, s2, s3)
Xoshiro(seed::Union{Seed,Nothing}=nothing) = seed!(Xoshiro(0, 0, 0, 0), seed)

"The `Xoshiro` generator that each task has for itself. A new task's is derived from its parent's."
struct TaskLocalRNG <: AbstractRNG end

"The generator that is used when none is given."
default_rng() = TaskLocalRNG()
default_rng(::Int) = TaskLocalRNG()
const GLOBAL_RNG = TaskLocalRNG()

const AnyXoshiro = Union{Xoshiro,TaskLocalRNG}
const XoshiroState = NTuple{4,UInt64}

state(rng::Xoshiro) = (rng.s0, rng.s1, rng.s2, rng.s3)
set_state!(rng::Xoshiro, s::XoshiroState) = ((rng.s0, rng.s1, rng.s2, rng.s3) = s; rng)

@inline function state(::TaskLocalRNG)
    task = Core.current_task()
    return (getfield(task, :rngState0), getfield(task, :rngState1), getfield(task, :rngState2), getfield(task, :rngState3))
end

@inline function set_state!(rng::TaskLocalRNG, s::XoshiroState)
    task = Core.current_task()
    setfield!(task, :rngState0, s[1])
    setfield!(task, :rngState1, s[2])
    setfield!(task, :rngState2, s[3])
    setfield!(task, :rngState3, s[4])
    return rng
end

function seed!(rng::AnyXoshiro, seed::Union{Seed,Nothing})
    # Restarting the count of children makes their streams repeat too.
    isa(rng, TaskLocalRNG) && setfield!(Core.current_task(), :rngState4, UInt64(0))
    return set_state!(rng, ntuple(i -> seed_word(seed, i), Val(4)))
end

@inline function rand(rng::AnyXoshiro, ::SamplerType{UInt64})
    a, b, c, d = state(rng)
    mixed_c, mixed_d = xor(c, a), xor(d, b)
    set_state!(rng, (xor(a, mixed_d), xor(b, mixed_c), xor(mixed_c, b << 17), bitrotate(mixed_d, 45)))
    return bitrotate(a + d, 23) + a
end

copy(rng::AnyXoshiro) = Xoshiro(state(rng)...)
copy!(to::AnyXoshiro, from::AnyXoshiro) = set_state!(to, state(from))
==(a::AnyXoshiro, b::AnyXoshiro) = state(a) == state(b)
hash(rng::AnyXoshiro, h::UInt) = hash(state(rng), h)

const TWISTER_WORDS = 312
const TWISTER_OFFSET = 156

"The Mersenne Twister generator, with 19937 bits of state."
mutable struct MersenneTwister <: AbstractRNG
    seed::Any
    words::Vector{UInt64}
    used::Int
end
MersenneTwister(seed::Union{Seed,Nothing}=nothing) = seed!(MersenneTwister(nothing, Vector{UInt64}(undef, TWISTER_WORDS), 0), seed)

function seed!(rng::MersenneTwister, seed::Union{Seed,Nothing})
    rng.seed = seed === nothing ? rand(RandomDevice(), UInt128) : seed
    rand!(Xoshiro(rng.seed), rng.words)
    rng.used = TWISTER_WORDS
    return rng
end

@noinline function twist!(words::Vector{UInt64})
    for i in 1:TWISTER_WORDS
        joined = words[i] & 0xffffffff80000000 | words[i == TWISTER_WORDS ? 1 : i + 1] & 0x7fffffff
        partner = words[i > TWISTER_OFFSET ? i - TWISTER_OFFSET : i + TWISTER_OFFSET]
        words[i] = xor(partner, joined >> 1, -(joined & 1) & 0xb5026f5aa96619e9)
    end
end

@inline function rand(rng::MersenneTwister, ::SamplerType{UInt64})
    if rng.used == TWISTER_WORDS
        twist!(rng.words)
        rng.used = 0
    end
    x = rng.words[rng.used+=1]
    x ⊻= (x >> 29) & 0x5555555555555555
    x ⊻= (x << 17) & 0x71d67fffeda60000
    x ⊻= (x << 37) & 0xfff7eee000000000
    return xor(x, x >> 43)
end

copy(rng::MersenneTwister) = MersenneTwister(rng.seed, copy(rng.words), rng.used)
copy!(to::MersenneTwister, from::MersenneTwister) = (to.seed = from.seed; copyto!(to.words, from.words); to.used = from.used; to)
==(a::MersenneTwister, b::MersenneTwister) = a.used == b.used && a.words == b.words
hash(rng::MersenneTwister, h::UInt) = hash(rng.words, hash(rng.used, h))
show(io::IO, rng::MersenneTwister) = print(io, "MersenneTwister(", repr(rng.seed), ")")
