# Normal and exponential deviates by the ziggurat method (Marsaglia and Tsang, 2000). The area under a
# falling density is cut into 256 equal layers; most draws land inside their layer's rectangle.

const LAYERS = 256

# Layer `i` is `widths[i]` wide and lies between `heights[i]` and `heights[i+1]`. The first also stands
# for the tail beyond `widths[2]`.
struct Ziggurat
    widths::Vector{Float64}
    heights::Vector{Float64}
end

function Ziggurat(density, inverse, tail_start::Float64, layer_area::Float64)
    widths = [layer_area / density(tail_start), tail_start]
    while length(widths) < LAYERS
        push!(widths, inverse(layer_area / widths[end] + density(widths[end])))
    end
    push!(widths, 0.0)
    return Ziggurat(widths, map(density, widths))
end

normal_density(x::Float64) = exp(-x * x / 2)
exponential_density(x::Float64) = exp(-x)

const NORMAL = Ziggurat(normal_density, y -> sqrt(-2log(y)), 3.6541528853610088, 0.004928673233974658)
const EXPONENTIAL = Ziggurat(exponential_density, y -> -log(y), 7.69711747013104972, 0.0039496598225815571993)

# The low byte picks the layer, and the top bits, which are independent of it, the place in it.
@inline function propose(table::Ziggurat, bits::UInt64)
    layer = (bits & 0xff) % Int + 1
    x = Float64((bits >> 11) % Int) * 0x1p-53 * @inbounds table.widths[layer]
    return (layer, x, x < @inbounds table.widths[layer+1])
end

function under_curve(rng::AbstractRNG, table::Ziggurat, layer::Int, height::Float64)
    return table.heights[layer] + rand(rng) * (table.heights[layer+1] - table.heights[layer]) < height
end

@inline function randn(rng::AbstractRNG=default_rng())
    bits = random_bits(rng)
    layer, x, inside = propose(NORMAL, bits)
    magnitude = inside ? x : normal_outside(rng, layer, x)
    return ifelse(bits & 0x100 == 0, magnitude, -magnitude)
end

@noinline function normal_outside(rng::AbstractRNG, layer::Int, x::Float64)
    layer > 1 && return under_curve(rng, NORMAL, layer, normal_density(x)) ? x : abs(randn(rng)::Float64)
    tail_start = NORMAL.widths[2]
    while true
        excess = -log1p(-rand(rng)) / tail_start
        -2log1p(-rand(rng)) > excess * excess && return tail_start + excess
    end
end

"An exponentially distributed random number with mean 1; with a size, an array of them."
@inline function randexp(rng::AbstractRNG=default_rng())
    layer, x, inside = propose(EXPONENTIAL, random_bits(rng))
    return inside ? x : exponential_outside(rng, layer, x)
end

@noinline function exponential_outside(rng::AbstractRNG, layer::Int, x::Float64)
    layer == 1 && return EXPONENTIAL.widths[2] - log1p(-rand(rng))
    return under_curve(rng, EXPONENTIAL, layer, exponential_density(x)) ? x : randexp(rng)::Float64
end

randn(rng::AbstractRNG, ::Type{Complex{T}}) where {T<:AbstractFloat} = Complex{T}(sqrt(0.5) * randn(rng), sqrt(0.5) * randn(rng))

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
