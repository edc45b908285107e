# The protocol behind `rand`: whatever is sampled becomes a `Sampler`, and `rand(rng, sampler)` draws.
# A new generator need only define that for `SamplerType{UInt64}`.

"A source of random bits."
abstract type AbstractRNG end
Base.broadcastable(rng::AbstractRNG) = Ref(rng)

"Something prepared for drawing values of type `E`. `Sampler(rng, x, Val(1) or Val(Inf))` prepares `x`."
abstract type Sampler{E} end

"The sampler of a type `T` that needs no preparation."
struct SamplerType{T} <: Sampler{T} end

"The sampler of a value that needs no preparation; `sampler[]` is that value."
struct SamplerTrivial{T,E} <: Sampler{E}
    self::T
end
SamplerTrivial(x::T) where {T} = SamplerTrivial{T,gentype(T)}(x)

"The sampler of a value, `sampler[]`, together with something computed ahead, `sampler.data`."
struct SamplerSimple{T,S,E} <: Sampler{E}
    self::T
    data::S
end
SamplerSimple(x::T, data::S) where {T,S} = SamplerSimple{T,S,gentype(T)}(x, data)

# A sampler that carries `data` under a tag `T` of its author's choice.
struct SamplerTag{T,S,E} <: Sampler{E}
    data::S
    SamplerTag{T}(data::S) where {T,S} = new{T,S,gentype(T)}(data)
end

getindex(::SamplerType{T}) where {T} = T
getindex(sampler::Union{SamplerTrivial,SamplerSimple}) = sampler.self

"The type of the values that `rand` draws from `x`; by default its `eltype`."
gentype(::Type{X}) where {X} = eltype(X)
gentype(::Type{<:Sampler{E}}) where {E} = E
gentype(x) = gentype(typeof(x))

const Repetition = Union{Val{1},Val{Inf}}

Sampler(rng::AbstractRNG, x, n::Repetition=Val(Inf)) = Sampler(typeof(rng), x, n)
Sampler(R::Type{<:AbstractRNG}, x) = Sampler(R, x, Val(Inf))
Sampler(::Type{<:AbstractRNG}, x, ::Repetition) = SamplerTrivial(x)
Sampler(::Type{<:AbstractRNG}, ::Type{T}, ::Repetition) where {T} = SamplerType{T}()
Sampler(::Type{<:AbstractRNG}, sampler::Sampler, ::Repetition) = sampler

rand(rng::AbstractRNG) = rand(rng, Float64)
rand(rng::AbstractRNG, x) = rand(rng, Sampler(typeof(rng), x, Val(1)))
rand(rng::AbstractRNG, ::Type{T}) where {T} = rand(rng, Sampler(typeof(rng), T, Val(1)))
rand(rng::AbstractRNG, choices::Dims) = rand(rng, SamplerTrivial(choices))
rand(rng::AbstractRNG, sampler::Sampler) = throw(MethodError(rand, (rng, sampler)))
rand(rng::AbstractRNG, sampler::SamplerType) = throw(MethodError(Sampler, (typeof(rng), sampler, Val(1))))

rand(rng::AbstractRNG, x, dims::Dims) = rand!(rng, Array{gentype(x)}(undef, dims), x)
rand(rng::AbstractRNG, ::Type{T}, dims::Dims) where {T} = rand!(rng, Array{T}(undef, dims), T)
rand(rng::AbstractRNG, x, n::Integer, more::Integer...) = rand(rng, x, Dims((n, more...)))
rand(rng::AbstractRNG, ::Type{T}, n::Integer, more::Integer...) where {T} = rand(rng, T, Dims((n, more...)))
rand(rng::AbstractRNG, n::Integer) = rand(rng, Float64, n)
rand(rng::AbstractRNG, m::Integer, n::Integer, more::Integer...) = rand(rng, Float64, m, n, more...)

rand() = rand(default_rng(), Float64)
rand(x) = rand(default_rng(), x)
rand(::Type{T}) where {T} = rand(default_rng(), T)
rand(x, dims::Dims) = rand(default_rng(), x, dims)
rand(::Type{T}, dims::Dims) where {T} = rand(default_rng(), T, dims)
rand(x, n::Integer, more::Integer...) = rand(default_rng(), x, n, more...)
rand(::Type{T}, n::Integer, more::Integer...) where {T} = rand(default_rng(), T, n, more...)

"Fill an array with random values of its element type, or drawn from a type or collection."
rand!(rng::AbstractRNG, a::AbstractArray{T}) where {T} = rand!(rng, a, T)
rand!(rng::AbstractRNG, a::AbstractArray, x) = rand!(rng, a, Sampler(typeof(rng), x, Val(Inf)))
rand!(rng::AbstractRNG, a::AbstractArray, ::Type{T}) where {T} = rand!(rng, a, Sampler(typeof(rng), T, Val(Inf)))
rand!(rng::AbstractRNG, a::AbstractArray, sampler::Sampler) = fill_with!(source -> rand(source, sampler), rng, a)
rand!(a::AbstractArray) = rand!(default_rng(), a)
rand!(a::AbstractArray, x) = rand!(default_rng(), a, x)
rand!(a::AbstractArray, ::Type{T}) where {T} = rand!(default_rng(), a, T)

function fill_with!(draw::F, rng::AbstractRNG, a::AbstractArray) where {F}
    for i in eachindex(a)
        @inbounds a[i] = draw(rng)
    end
    return a
end
