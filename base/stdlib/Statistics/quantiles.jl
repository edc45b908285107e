# Medians and quantiles.

"The point halfway between two numbers, or between the extremes of an array, found without overflow."
middle(x::Number) = (x + zero(x)) / 1
middle(x::AbstractFloat) = x
middle(x::Number, y::Number) = x / 2 + y / 2
middle(A::AbstractArray) = middle(extrema(A)...)
function middle(r::AbstractRange)
    isempty(r) && throw(ArgumentError("middle of an empty range is undefined."))
    return middle(first(r), last(r))
end

is_nan(x) = x isa Number && isnan(x)

"Like `median`, but may reorder `v`."
function median!(v::AbstractVector)
    isempty(v) && throw(ArgumentError("median of an empty array is undefined, $(repr(v))"))
    eltype(v) >: Missing && any(ismissing, v) && return missing
    nan = findfirst(is_nan, v)
    nan === nothing || return v[nan]
    half = (firstindex(v) + lastindex(v)) >> 1
    isodd(length(v)) && return middle(partialsort!(v, half))
    pair = partialsort!(v, half:half+1)
    return middle(first(pair), last(pair))
end
median!(A::AbstractArray) = median!(vec(A))

"""
    median([f,] items)
    median(A::AbstractArray; dims)

The middle item in sorted order, or the mean of the two in the middle.

```jldoctest
julia> using Statistics

julia> median([4, 1, 2, 9])
3.0
```
"""
median(items) = median!(collect(items))
median(f, items) = median!(collect(f(x) for x in items))
median(A::AbstractArray; dims=:) = _median(A, dims)
median(r::AbstractRange{<:Real}) = mean(r)

_median(A::AbstractArray, dims) = mapslices(median!, A; dims)
_median(A::AbstractArray{T}, ::Colon) where {T} = median!(copyto!(Vector{T}(undef, length(A)), A))

# The quantile lies `fraction` of the way from element `index` of `n` sorted ones to the next.
function quantile_position(n::Int, p::Real, alpha::Real, beta::Real)
    0 <= p <= 1 || throw(ArgumentError("input probability out of [0,1] range"))
    0 <= alpha <= 1 || throw(ArgumentError("alpha parameter out of [0,1] range"))
    0 <= beta <= 1 || throw(ArgumentError("beta parameter out of [0,1] range"))
    position = fma(n, p, oftype(p, alpha + p * (1 - alpha - beta)))
    index = clamp(trunc(Int, position), 1, max(n - 1, 1))
    return (index, clamp(position - index, 0, 1))
end

function sorted_quantile(v::AbstractVector, p::Real, alpha::Real, beta::Real)
    index, fraction = quantile_position(length(v), p, alpha, beta)
    a, b = v[index], v[min(index + 1, end)]
    # The first form is monotonic between close numbers; the second survives overflow and infinities.
    (!(a isa Number) || (isfinite(a) && isfinite(b) && a ≈ b)) && return a + fraction * (b - a)
    return (1 - fraction) * a + fraction * b
end

# Puts in their sorted places the elements that the quantiles from `lowest` to `highest` read.
function prepare_quantiles!(v::AbstractVector, sorted::Bool, lowest::Real, highest::Real, alpha::Real, beta::Real)
    isempty(v) && throw(ArgumentError("empty data vector"))
    require_one_based_indexing(v)
    any(x -> ismissing(x) || is_nan(x), sorted ? view(v, length(v):length(v)) : v) &&
        throw(ArgumentError("quantiles are undefined in presence of NaNs or missing values"))
    from, to = map(p -> quantile_position(length(v), p, alpha, beta)[1], (lowest, highest))
    sorted || partialsort!(v, from:min(to + 1, length(v)))
    return v
end

"Like `quantile`, but may reorder `v`. With an array before `v`, stores the quantiles there."
function quantile!(v::AbstractVector, p::Union{Real,AbstractArray,Tuple{Vararg{Real}}}; sorted::Bool=false,
                   alpha::Real=1.0, beta::Real=alpha)
    isempty(p) || prepare_quantiles!(v, sorted, minimum(p), maximum(p), alpha, beta)
    return map(probability -> sorted_quantile(v, probability, alpha, beta), p)
end
quantile!(A::AbstractArray, p::Union{Real,AbstractArray,Tuple{Vararg{Real}}}; options...) = quantile!(vec(A), p; options...)

function quantile!(result::AbstractArray, v::AbstractVector, p::AbstractArray; options...)
    size(p) == size(result) || throw(DimensionMismatch("size of p, $(size(p)), must equal size of q, $(size(result))"))
    return copyto!(result, quantile!(v, p; options...))
end

"""
    quantile([f,] items, p; sorted=false, alpha=1.0, beta=alpha)

The value below which the fraction `p` of the items lies, for one probability or several. It is
interpolated linearly, with the `k`th of `n` items at `(k - alpha) / (n + 1 - alpha - beta)`; the
default is definition 7 of Hyndman and Fan (1996). `sorted` promises that the items are in order.
"""
quantile(items, p; options...) = quantile!(collect(items), p; options...)
quantile(f, items, p; options...) = quantile!(collect(f(x) for x in items), p; options...)
function quantile(v::AbstractVector, p; sorted::Bool=false, options...)
    return quantile!(sorted ? v : Base.copymutable(v), p; sorted, options...)
end
