# Samplers of raw bits and unit intervals, from which other libraries build their generators.

const OwnGenerator = Union{AnyXoshiro,MersenneTwister,RandomDevice}

# What a generator makes most cheaply that holds 52 random bits: `UInt64`, or `Float64` for one in `[1, 2)`.
rng_native_52(::AbstractRNG) = UInt64

random_bits(rng::OwnGenerator) = rand(rng, SamplerType{UInt64}())
function random_bits(rng::AbstractRNG)
    rng_native_52(rng) === UInt64 && return rand(rng, UInt64)::UInt64
    return xor(rand(rng, UInt52Raw()) << 32, rand(rng, UInt52()))
end

# `UIntN(T)` draws a `T` below `2^N`. `UIntNRaw(T)` leaves the bits above those unspecified.
abstract type UniformBits{T<:BitInteger} end
eltype(::Type{<:UniformBits{T}}) where {T} = T

for (bits, Default) in ((10, UInt16), (23, UInt32), (52, UInt64), (104, UInt128))
    Clean, Raw = Symbol(:UInt, bits), Symbol(:UInt, bits, :Raw)
    source = bits == 104 ? :(rand(rng, UInt128)) : :(rng_native_52(rng) === UInt64 ? random_bits(rng) :
                                                     reinterpret(UInt64, rand(rng, CloseOpen12())))
    @eval begin
        struct $Clean{T} <: UniformBits{T} end
        struct $Raw{T} <: UniformBits{T} end
        $Clean(::Type{T}=$Default) where {T} = $Clean{T}()
        $Raw(::Type{T}=$Default) where {T} = $Raw{T}()
        rand(rng::AbstractRNG, ::SamplerTrivial{$Raw{T}}) where {T} = T === $Default ? $source % T : rand(rng, $Raw()) % T
        rand(rng::AbstractRNG, ::SamplerTrivial{$Clean{T}}) where {T} = (rand(rng, $Raw()) & $(Default(2)^bits - true)) % T
    end
end
rand(rng::OwnGenerator, ::UInt52{UInt64}) = random_bits(rng) >> 12

# The intervals `[0, 1)` and `[1, 2)`.
abstract type FloatInterval{T<:AbstractFloat} end
struct CloseOpen01{T<:AbstractFloat} <: FloatInterval{T} end
struct CloseOpen12{T<:AbstractFloat} <: FloatInterval{T} end
CloseOpen01(::Type{T}=Float64) where {T} = CloseOpen01{T}()
CloseOpen12(::Type{T}=Float64) where {T} = CloseOpen12{T}()
eltype(::Type{<:FloatInterval{T}}) where {T} = T

const FloatInterval_64 = FloatInterval{Float64}
# A float type of the user's needs only a method of `rand` for its `CloseOpen01`.
rand(rng::AbstractRNG, ::SamplerType{T}) where {T<:AbstractFloat} = rand(rng, CloseOpen01(T))

const CloseOpen01_64 = CloseOpen01{Float64}
const CloseOpen12_64 = CloseOpen12{Float64}
const BitFloatType = Union{Type{Float16},Type{Float32},Type{Float64}}

rand(rng::AbstractRNG, ::SamplerTrivial{CloseOpen01{T}}) where {T} = rand(rng, CloseOpen12(T)) - one(T)
rand(rng::AbstractRNG, ::SamplerTrivial{CloseOpen12{BigFloat}}) = 1 + rand(rng, BigFloat)
for (T, Bits) in ((Float16, UInt10), (Float32, UInt23), (Float64, UInt52))
    @eval function rand(rng::AbstractRNG, ::SamplerTrivial{CloseOpen12{$T}})
        return reinterpret($T, $(reinterpret(Unsigned, one(T))) | rand(rng, $Bits()))
    end
end

# Draws from `s` until the result is at most `sup`.
struct LessThan{T<:Integer,S} <: Sampler{T}
    sup::T
    s::S
end

function rand(rng::AbstractRNG, sampler::LessThan)
    while true
        x = rand(rng, sampler.s)
        x <= sampler.sup && return x
    end
end

# Draws from `s` and keeps the bits of `mask`.
struct Masked{T<:Integer,S} <: Sampler{T}
    mask::T
    s::S
end
rand(rng::AbstractRNG, sampler::Masked) = rand(rng, sampler.s) & sampler.mask

uniform(::Type{T}) where {T} = SamplerType{T}()

# The sampler of `0:n-1`, for `n` up to `2^52`.
ltm52(n::Int, mask::Int=nextpow(2, n) - 1) = LessThan(n - 1, Masked(mask, UInt52Raw(Int)))
