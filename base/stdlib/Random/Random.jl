"Random numbers: generators, sampling from types and collections, and permutations."
module Random

import Base: rand, randn, ==, copy, copy!, eltype, getindex, hash, show
using Base: BitInteger, IEEEFloat, Limb, significand_bits, top_set_bit

export AbstractRNG, MersenneTwister, RandomDevice, TaskLocalRNG, Xoshiro, bitrand, rand!, randcycle, randcycle!,
    randexp, randexp!, randn!, randperm, randperm!, randstring, randsubseq, randsubseq!, shuffle, shuffle!
public default_rng, seed!, Sampler, SamplerSimple, SamplerTrivial, SamplerType

include("interface.jl")
include("generators.jl")
include("bits.jl")
include("uniform.jl")
include("bulk.jl")
include("ziggurat.jl")
include("sequences.jl")
include("jump.jl")

end
