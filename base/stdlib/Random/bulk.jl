# Filling arrays from xoshiro generators.

const LEAST_BULK = 64

offshoot_state(rng::AnyXoshiro) = ntuple(_ -> hash(random_bits(rng)), Val(4))

# The state of a generator that nothing else can reach stays in registers.
function fill_with!(draw::F, rng::AnyXoshiro, a::Array) where {F}
    length(a) < LEAST_BULK && return map!(_ -> draw(rng), a, eachindex(a))
    private = Xoshiro(offshoot_state(rng)...)
    for i in eachindex(a)
        @inbounds a[i] = @inline draw(private)
    end
    return a
end

# Four generators that `rng` seeds step side by side, which compiles to vector instructions.
function fill_from_bits!(from_bits::F, rng::AnyXoshiro, a::Array) where {F}
    s0, s1, s2, s3 = ntuple(_ -> offshoot_state(rng), Val(4))
    whole = length(a) & -4
    for i in 0:4:whole-4
        bits = bitrotate.(s0 .+ s3, 23) .+ s0
        mixed2, mixed3 = xor.(s2, s0), xor.(s3, s1)
        s0, s1, s2, s3 = xor.(s0, mixed3), xor.(s1, mixed2), xor.(mixed2, s1 .<< 17), bitrotate.(mixed3, 45)
        @inbounds a[i+1], a[i+2], a[i+3], a[i+4] = from_bits.(bits)
    end
    for i in whole+1:length(a)
        a[i] = from_bits(random_bits(rng))
    end
    return a
end

const FromOneWord = Union{Base.BitInteger64,Bool,Float32,Float64}

value_from_bits(::Type{T}, bits::UInt64) where {T<:Integer} = (bits >> 32 | bits << 32) % T
value_from_bits(::Type{Float32}, bits::UInt64) = Float32((bits >> 40) % Int32) * Float32(0x1p-24)
value_from_bits(::Type{Float64}, bits::UInt64) = reinterpret(Float64, bits >> 12 | reinterpret(UInt64, 1.0)) - 1.0

function rand!(rng::AnyXoshiro, a::Array{T}, sampler::SamplerType{T}) where {T<:FromOneWord}
    length(a) < LEAST_BULK && return fill_with!(source -> rand(source, sampler), rng, a)
    return fill_from_bits!(bits -> value_from_bits(T, bits), rng, a)
end

rand!(rng::OwnGenerator, bits::BitArray, ::SamplerType{Bool}) = (rand!(rng, bits.chunks); Base.clear_unused_bits!(bits))
