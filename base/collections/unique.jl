# Finding and dropping repeated elements, as `isequal` sees them.

"The distinct elements of a collection, or those with distinct `f(x)`, in order of appearance."
function unique(items)
    isa(IteratorEltype(items), HasEltype) || return unique!(vec(collect(items)))
    T = eltype(items)
    return append_unseen!(Vector{T}(), Set{T}(), items)
end

unique(set::AbstractSet) = collect(set)
unique(range::AbstractRange) = allunique(range) ? range : oftype(range, range[begin:begin])

function unique(f, items; seen::Union{Nothing,Set}=nothing)
    all_items = vec(collect(items))
    return seen === nothing ? unique!(f, all_items) : filter!(x -> !in!(f(x), seen), all_items)
end

function unique(array::AbstractArray; dims=:)
    isa(dims, Colon) && return append_unseen!(Vector{eltype(array)}(), Set{eltype(array)}(), array)
    return unique_slices(array, dims)
end

"Drop from a vector the elements, or those with an `f(x)`, that appeared earlier in it."
function unique!(vector::AbstractVector)
    seen = Set{eltype(vector)}()
    return filter!(item -> !in!(item, seen), vector)
end

function unique!(f, vector::AbstractVector; seen::Union{Nothing,Set}=nothing)
    seen === nothing || return filter!(item -> !in!(f(item), seen), vector)
    isempty(vector) && return vector
    start = firstindex(vector)
    key = f(vector[start])
    return drop_seen!(f, vector, push!(Set{typeof(key)}(), key), start, start + 1)
end

# Compacts `vector[from:end]` after `vector[kept]`, widening `seen` whenever a key needs it.
function drop_seen!(f, vector, seen::Set{T}, kept, from) where {T}
    for index in from:lastindex(vector)
        item = vector[index]
        key = f(item)
        in(key, seen) && continue
        vector[kept+=1] = item
        if !isa(key, T)
            wider = Set{promote_typejoin(T, typeof(key))}(seen)
            return drop_seen!(f, vector, push!(wider, key), kept, index + 1)
        end
        push!(seen, key)
    end
    return resize!(vector, kept - firstindex(vector) + 1)
end

"Whether no two elements of a collection, or no two `f(x)`, are equal."
function allunique(items)
    if isa(items, Union{Tuple,Array}) && length(items) <= 16
        for i in 2:length(items), j in 1:i-1
            isequal(items[i], items[j]) && return false
        end
        return true
    end
    seen = Set{eltype(items)}()
    for item in items
        in!(item, seen) && return false
    end
    return true
end

allunique(f, items) = allunique(Generator(f, items))
allunique(::Union{AbstractSet,AbstractDict}) = true

"Whether all the elements of a collection, or all `f(x)`, are equal."
function allequal(items)
    next = iterate(items)
    next === nothing && return true
    head = next[1]
    while (next = iterate(items, next[2])) !== nothing
        isequal(head, next[1]) || return false
    end
    return true
end

allequal(f, ::Tuple{Any}) = true
allequal(f, items) = allequal(Generator(f, items))
allequal(items::Union{AbstractSet,AbstractDict}) = length(items) <= 1
allequal(range::AbstractRange) = length(range) <= 1 || iszero(step(range))

"For each element of `items`, the first index at which `array` holds it, or `nothing`."
function indexin(items, array::AbstractArray)
    positions = Dict{eltype(array),eltype(keys(array))}()
    for (index, item) in pairs(array)
        get!(positions, item, index)
    end
    return Union{Nothing,valtype(positions)}[get(positions, item, nothing) for item in items]
end
