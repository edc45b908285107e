# Uniform draws from types, ranges and collections, all made from 64 random bits at a time.

for T in (Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64)
    @eval rand(rng::AbstractRNG, ::SamplerType{$T}) = (random_bits(rng) >> $(64 - 8sizeof(T))) % $T
end
rand(rng::AbstractRNG, ::SamplerType{UInt128}) = UInt128(random_bits(rng)) << 64 | random_bits(rng)
rand(rng::AbstractRNG, ::SamplerType{Int128}) = rand(rng, UInt128) % Int128
rand(rng::AbstractRNG, ::SamplerType{Bool}) = random_bits(rng) % Int64 < 0

for T in (Float16, Float32, Float64)
    bits = significand_bits(T) + 1
    @eval rand(rng::AbstractRNG, ::SamplerType{$T}) = rand(rng, CloseOpen01($T))
    @eval rand(rng::OwnGenerator, ::SamplerType{$T}) = $T((random_bits(rng) >> $(64 - bits)) % Int) * $(T(2.0^-bits))
end

rand(rng::AbstractRNG, ::SamplerType{BigFloat}) = ldexp(BigFloat(random_natural(rng, precision(BigFloat))), -precision(BigFloat))
rand(rng::AbstractRNG, ::SamplerType{Complex{T}}) where {T<:Real} = Complex{T}(rand(rng, T), rand(rng, T))
rand(rng::AbstractRNG, ::SamplerType{T}) where {T<:Tuple} = ntuple(i -> rand(rng, fieldtype(T, i)), Val(fieldcount(T)))
rand(rng::AbstractRNG, ::SamplerType{NamedTuple{names,T}}) where {names,T} = NamedTuple{names,T}(rand(rng, T))
rand(rng::AbstractRNG, ::SamplerType{Pair{A,B}}) where {A,B} = Pair{A,B}(rand(rng, A), rand(rng, B))

function rand(rng::AbstractRNG, ::SamplerType{T}) where {T<:AbstractChar}
    code = rand(rng, 0x00000000:0x0010f7ff)
    return T(code < 0xd800 ? code : code + 0x0800) # Steps over the surrogates.
end

# A number in `0:2^bits-1`.
function random_natural(rng::AbstractRNG, bits::Int)
    count = cld(bits, 64)
    x = Base.allocate_bigint(count)
    for i in 1:count
        Base.set_limb!(x, random_bits(rng) >> max(64i - bits, 0), i)
    end
    return Base.finish!(x, count, false)
end

# A number in `0:most`, by Lemire's method ("Fast random integer generation in an interval", 2019).
@inline function random_up_to(rng::AbstractRNG, most::UInt64)
    count = most + 1
    iszero(count) && return random_bits(rng)
    product = widemul(random_bits(rng), count)
    if product % UInt64 < count
        biased_below = rem(-count, count)
        while product % UInt64 < biased_below
            product = widemul(random_bits(rng), count)
        end
    end
    return (product >> 64) % UInt64
end

function random_up_to(rng::AbstractRNG, most::Union{UInt128,BigInt})
    bits = top_set_bit(most)
    while true
        x = isa(most, BigInt) ? random_natural(rng, bits) : rand(rng, UInt128) >> (128 - bits)
        x <= most && return x
    end
end

@inline random_index(rng::AbstractRNG, count::Int) = random_up_to(rng, (count - 1) % UInt64) % Int + 1

@noinline throw_empty() = throw(ArgumentError("collection must be non-empty"))

@inline function rand(rng::AbstractRNG, sampler::SamplerTrivial{<:AbstractUnitRange{T}}) where {T<:Union{BitInteger,BigInt}}
    range = sampler[]
    isempty(range) && throw_empty()
    T === BigInt && return first(range) + random_up_to(rng, last(range) - first(range))
    span = unsigned(last(range) - first(range))
    return first(range) + random_up_to(rng, isa(span, UInt128) ? span : UInt64(span)) % T
end

function rand(rng::AbstractRNG, sampler::SamplerTrivial{<:AbstractUnitRange{Bool}})
    return isempty(sampler[]) ? throw_empty() : length(sampler[]) == 1 ? first(sampler[]) : rand(rng, Bool)
end

function rand(rng::AbstractRNG, sampler::SamplerTrivial{<:Union{AbstractArray,Tuple}})
    items = sampler[]
    isempty(items) && throw_empty()
    return items[rand(rng, firstindex(items):lastindex(items))]
end

# Many draws share one indexable copy; a single draw probes, or else counts its way there.
const Unindexed = Union{AbstractSet,AbstractDict,AbstractString,Base.ValueIterator}

function Sampler(::Type{<:AbstractRNG}, items::Unindexed, n::Repetition)
    return SamplerTrivial(n === Val(Inf) ? collect(items) : items)
end

function rand(rng::AbstractRNG, sampler::SamplerTrivial{<:Unindexed})
    items = sampler[]
    isempty(items) && throw_empty()
    items isa Union{Dict,Set,BitSet,String,SubString{String}} && for _ in 1:PROBES
        found = probe(rng, items)
        found === nothing || return something(found)
    end
    return first(Iterators.drop(items, random_index(rng, length(items)) - 1))
end

# Trying places at random takes constant time unless the collection is mostly gaps.
const PROBES = 64

function probe(rng::AbstractRNG, table::Dict)
    slot = random_index(rng, length(table.keys))
    return Base.isslotfilled(table, slot) ? Some(eltype(table)(table.keys[slot], table.vals[slot])) : nothing
end
probe(rng::AbstractRNG, set::Set) = (found = probe(rng, set.dict); found === nothing ? nothing : Some(first(found.value)))
probe(rng::AbstractRNG, set::BitSet) = (n = rand(rng, first(set):last(set)); n in set ? Some(n) : nothing)
function probe(rng::AbstractRNG, text::AbstractString)
    i = random_index(rng, ncodeunits(text))
    return isvalid(text, i) ? Some(text[i]) : nothing
end
