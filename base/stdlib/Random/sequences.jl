# Random permutations, subsequences, strings and bit arrays.

# A position in `1:count`. Other libraries' generators promise streams that never change, which take it by
# rejection from the bits that `1:most` needs.
random_position(rng::OwnGenerator, count::Int, most::Int=count) = random_index(rng, count)
random_position(rng::AbstractRNG, count::Int, most::Int=count) = 1 + rand(rng, ltm52(count, nextpow(2, most + 1) - 1))

"Put the elements of an array in random order, in place."
function shuffle!(rng::AbstractRNG, a::AbstractArray)
    before = firstindex(a) - 1
    for n in 2:length(a)
        i, j = before + n, before + random_position(rng, n)
        a[i], a[j] = a[j], a[i]
    end
    return a
end

"A copy of an array with its elements in random order."
shuffle(rng::AbstractRNG, a::AbstractArray) = shuffle!(rng, Base.copymutable(a))

"Fill an array with a random permutation of `1:length(a)`."
function randperm!(rng::AbstractRNG, a::AbstractArray{<:Integer})
    Base.require_one_based_indexing(a)
    isempty(a) || (a[1] = 1)
    for i in 2:length(a)
        j = random_position(rng, i)
        a[i] = a[j]
        a[j] = i
    end
    return a
end

"A random permutation of `1:n`."
randperm(rng::AbstractRNG, n::T) where {T<:Integer} = randperm!(rng, Vector{T}(undef, n))

"Fill an array with a random permutation of `1:length(a)` that is a single cycle."
function randcycle!(rng::AbstractRNG, a::AbstractArray{<:Integer})
    copyto!(a, 1:length(a))
    # Sattolo's algorithm: a shuffle in which no element may stay where it is.
    for i in 2:length(a)
        j = random_position(rng, i - 1, i)
        a[i], a[j] = a[j], a[i]
    end
    return a
end

"A random permutation of `1:n` that is a single cycle."
randcycle(rng::AbstractRNG, n::T) where {T<:Integer} = randcycle!(rng, Vector{T}(undef, n))

"Like `randsubseq`, but replaces the contents of `chosen`."
function randsubseq!(rng::AbstractRNG, chosen::AbstractVector, a::AbstractArray, p::Real)
    0 <= p <= 1 || throw(ArgumentError("probability $p not in [0,1]"))
    empty!(chosen)
    # The gaps between chosen elements are geometric, so the others need not be visited.
    rate = abs(log1p(-Float64(p)))
    i = firstindex(a)
    while (gap = randexp(rng) / rate) < lastindex(a) - i + 1
        i += trunc(Int, gap)
        push!(chosen, a[i])
        i += 1
    end
    return chosen
end

"The elements of `a`, in order, each kept with probability `p`."
randsubseq(rng::AbstractRNG, a::AbstractArray{T}, p::Real) where {T} = randsubseq!(rng, T[], a, p)

const ALPHANUMERICS = ['0':'9'; 'A':'Z'; 'a':'z']

"A string of `n` characters drawn from `characters`, by default eight letters and digits."
function randstring(rng::AbstractRNG, characters=ALPHANUMERICS, n::Integer=8)
    drawn = rand(rng, characters, n)
    return String(eltype(drawn) === UInt8 ? drawn : convert(Vector{Char}, drawn))
end
randstring(rng::AbstractRNG, n::Integer) = randstring(rng, ALPHANUMERICS, n)
randstring(characters=ALPHANUMERICS, n::Integer=8) = randstring(default_rng(), characters, n)
randstring(n::Integer) = randstring(default_rng(), n)

"A `BitArray` of the given size with random contents."
bitrand(rng::AbstractRNG, dims::Dims) = rand!(rng, BitArray(undef, dims))
bitrand(rng::AbstractRNG, dims::Integer...) = bitrand(rng, Dims(dims))
bitrand(size::Union{Integer,Dims}...) = bitrand(default_rng(), size...)

for f in (:shuffle!, :shuffle, :randperm!, :randcycle!)
    @eval $f(a::AbstractArray) = $f(default_rng(), a)
end
randperm(n::Integer) = randperm(default_rng(), n)
randcycle(n::Integer) = randcycle(default_rng(), n)
randsubseq(a::AbstractArray, p::Real) = randsubseq(default_rng(), a, p)
randsubseq!(chosen::AbstractVector, a::AbstractArray, p::Real) = randsubseq!(default_rng(), chosen, a, p)
