# Means, variances and standard deviations.

"""
    mean([f,] items)
    mean([f,] A::AbstractArray; dims)

The arithmetic mean of the items, or of `f` of each; with `dims`, along those dimensions.

```jldoctest
julia> using Statistics

julia> mean(1:4)
2.5
```
"""
mean(items) = mean(identity, items)

function mean(f, items)
    next = iterate(items)
    next === nothing && return Base.empty_reduction(f, +, items) / 0
    # Dividing by one moves to the type of the result, in which the sum does not wrap around.
    total, count = f(next[1]) / 1, 1
    while (next = iterate(items, next[2])) !== nothing
        total += _mean_promote(total, f(next[1]))
        count += 1
    end
    return total / count
end

# Number types of packages extend this, to choose the type in which they are summed.
_mean_promote(::T, x::S) where {T,S} = convert(promote_type(T, S), x)

mean(A::AbstractArray; dims=:) = _mean(identity, A, dims)
mean(f, A::AbstractArray; dims=:) = _mean(f, A, dims)
mean(r::AbstractRange{<:Real}) = isempty(r) ? oftype((first(r) + last(r)) / 2, NaN) : middle(first(r), last(r))

reduced_count(A::AbstractArray, dims) = prod(d -> size(A, d), unique(dims); init=1)

function _mean(f::F, A::AbstractArray, dims::D=:) where {F,D}
    isempty(A) && return sum(f, A; dims) / 0
    model = f(first(A)) / 1
    total = sum(x -> _mean_promote(model, f(x)), A; dims)
    return dims isa Colon ? total / length(A) : (total ./= reduced_count(A, dims))
end

"Stores in `result` the means of `A` along the dimensions in which `result` has size one."
function mean!(result::AbstractArray, A::AbstractArray)
    sum!(result, A)
    result .= result .* (max(1, length(result)) // length(A))
    return result
end

squared(x::Number) = abs2(x)
squared(x::AbstractArray) = abs2.(x)
squared(::Missing) = missing

undefined_variance(::Type{T}) where {T} = oftype((squared(zero(T)) + squared(zero(T))) / 2, NaN)

"""
    var(items; corrected=true, mean=nothing[, dims])

The variance: the sum of squared distances from the mean, divided by one less than the number of
items, or by that number if `corrected` is false. `mean` may give the mean if it is known.
"""
function var(items; corrected::Bool=true, mean=nothing)
    next = iterate(items)
    next === nothing && return undefined_variance(eltype(items))
    mean === nothing && return running_variance(items, next, corrected)
    mean isa Union{Number,AbstractArray,Missing} ||
        throw(ArgumentError("invalid value of mean, $mean::$(typeof(mean))"))
    total, count = squared(next[1] - mean), 1
    while (next = iterate(items, next[2])) !== nothing
        total += squared(next[1] - mean)
        count += 1
    end
    return total / (count - corrected)
end

# Welford's method, which needs one pass and does not cancel.
function running_variance(items, next::Tuple, corrected::Bool)
    center, count = next[1] / 1, 1
    total = real(zero(center))
    while (next = iterate(items, next[2])) !== nothing
        count += 1
        distance = next[1] - center
        center += distance / count
        total += real(conj(distance) .* (next[1] - center))
    end
    return total / (count - corrected)
end

function var(A::AbstractArray; corrected::Bool=true, mean=nothing, dims=:)
    return varm(A, mean === nothing ? _mean(identity, A, dims) : mean; corrected, dims)
end

function var(r::AbstractRange; corrected::Bool=true, mean=nothing)
    mean === nothing || return varm(r, mean; corrected)
    n = length(r)
    spread = abs2(step(r)) * (n + 1) * (corrected ? n : n - 1) / 12
    return n > corrected ? spread : oftype(spread, NaN)
end

"The variance of `items`, whose mean is `center`. The keywords are those of `var`."
varm(items, center; corrected::Bool=true) = var(items; corrected, mean=center)

function varm(A::AbstractArray{T}, center; corrected::Bool=true, dims=:) where {T}
    if dims isa Colon
        isempty(A) && return undefined_variance(T)
        return sum(x -> squared(x - center), A) / (length(A) - corrected)
    end
    count = reduced_count(A, dims)
    return sum(squared.(A .- center); dims) ./ (count == 0 ? 0 : count - corrected)
end

function varm!(result::AbstractArray, A::AbstractArray, center::AbstractArray; corrected::Bool=true)
    isempty(A) && return fill!(result, NaN)
    sum!(result, squared.(A .- center))
    return result ./= length(A) ÷ length(result) - corrected
end

sqrt!(A::AbstractArray) = map!(sqrt, A, A)

"The standard deviation: the square root of what `var` gives for the same arguments."
std(items; options...) = sqrt.(var(items; options...))

"The standard deviation of `items`, whose mean is `center`. The keywords are those of `var`."
stdm(items, center; options...) = std(items; mean=center, options...)
