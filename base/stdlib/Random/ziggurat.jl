# Normal and exponential deviates by the ziggurat method (Marsaglia and Tsang, 2000). The area under a
# falling density is cut into 256 equal layers; most draws land inside their layer's rectangle.
#
# Generators with stable streams depend on the last bit of these tables, and read them by name.

const LAYERS = 256

# For each layer, the base first and then from the top down: the bound below which a draw of `bits`
# bits lies under the curve for certain, the scale from draws to deviates, and the height of its floor.
function ziggurat(density, inverse, tail_start::BigFloat, area::BigFloat, bits::Int)
    widths = [tail_start]
    while length(widths) < LAYERS - 1
        pushfirst!(widths, inverse(area / widths[1] + density(widths[1])))
    end
    outer, inner = [area / density(tail_start); widths], [tail_start; 0; widths[1:end-1]]
    return (trunc.(UInt64, ldexp.(inner ./ outer, bits)), Float64.(ldexp.(outer, -bits)), Float64[1; density.(widths)])
end

const ziggurat_nor_r = 3.6541528853610088
const ziggurat_nor_inv_r = inv(ziggurat_nor_r)
const ziggurat_exp_r = 7.69711747013104972

const ki, wi, fi = ziggurat(x -> exp(-x * x / 2), y -> sqrt(-2log(y)), big"3.654152885361008796351947251856046648",
                            big"0.004928673233974654931590913430903974145", 51)
const ke, we, fe = let tail_start = big"7.697117470131049714044628048114089523"
    ziggurat(x -> exp(-x), y -> -log(y), tail_start, (tail_start + 1) * exp(-tail_start), 52)
end

function under_curve(rng::AbstractRNG, heights::Vector{Float64}, layer::Integer, height::Float64)
    return heights[layer+1] + rand(rng) * (heights[layer] - heights[layer+1]) < height
end

# A byte picks the layer, so it indexes the tables unchecked.
@inline function randn(rng::AbstractRNG=default_rng())
    bits = rand(rng, UInt52()) % Int
    magnitude = bits >> 1
    layer = magnitude & 0xff
    x = ifelse(isodd(bits), -magnitude, magnitude) * @inbounds wi[layer+1]
    return magnitude % UInt64 < @inbounds(ki[layer+1]) ? x : randn_unlikely(rng, layer, magnitude, x)::Float64
end

@noinline function randn_unlikely(rng::AbstractRNG, layer, magnitude, x)
    layer > 0 && return under_curve(rng, fi, layer, exp(-x * x / 2)) ? x : randn(rng)
    while true
        excess = -log1p(-rand(rng)) * ziggurat_nor_inv_r
        -2log1p(-rand(rng)) > excess * excess && return copysign(ziggurat_nor_r + excess, x)
    end
end

"An exponentially distributed random number with mean 1; with a size, an array of them."
@inline function randexp(rng::AbstractRNG=default_rng())
    bits = rand(rng, UInt52()) % Int
    layer = bits & 0xff
    x = bits * @inbounds we[layer+1]
    return bits % UInt64 < @inbounds(ke[layer+1]) ? x : randexp_unlikely(rng, layer, x)::Float64
end

@noinline function randexp_unlikely(rng::AbstractRNG, layer, x)
    layer == 0 && return ziggurat_exp_r - log1p(-rand(rng))
    return under_curve(rng, fe, layer, exp(-x)) ? x : randexp(rng)
end

function randn(rng::AbstractRNG, ::Type{Complex{T}}) where {T<:AbstractFloat}
    return Complex{T}(sqrt(T(0.5)) * randn(rng, T), sqrt(T(0.5)) * randn(rng, T))
end

"Fill an array with values of `randn`."
function randn! end
"Fill an array with values of `randexp`."
function randexp! end

for (f, f!) in ((:randn, :randn!), (:randexp, :randexp!))
    @eval begin
        $f(rng::AbstractRNG, ::Type{T}) where {T<:AbstractFloat} = convert(T, $f(rng))
        $f(rng::AbstractRNG, ::Type{T}, dims::Dims) where {T} = $f!(rng, Array{T}(undef, dims))
        $f(rng::AbstractRNG, ::Type{T}, n::Integer, more::Integer...) where {T} = $f(rng, T, Dims((n, more...)))
        $f(rng::AbstractRNG, n::Union{Integer,Dims}, more::Integer...) = $f(rng, Float64, n, more...)
        $f(::Type{T}, size::Union{Integer,Dims}...) where {T} = $f(default_rng(), T, size...)
        $f(n::Union{Integer,Dims}, more::Integer...) = $f(default_rng(), Float64, n, more...)
        $f!(rng::AbstractRNG, a::AbstractArray{T}) where {T} = fill_with!(source -> $f(source, T), rng, a)
        $f!(a::AbstractArray) = $f!(default_rng(), a)
    end
end
