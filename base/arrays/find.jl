# Finding the indices of elements: by a predicate, or as the largest or smallest.

"The index of the first element at or after `start` that is true, or satisfies `f`; else `nothing`."
findnext(A, start) = findnext(identity, A, start)
function findnext(f::Function, A, start)
    stop = last(keys(A))
    i = oftype(stop, start)
    while i <= stop
        f(A[i]) && return i
        i == stop && break
        i = nextind(A, i)
    end
    return nothing
end

"The index of the last element at or before `start` that is true, or satisfies `f`; else `nothing`."
findprev(A, start) = findprev(identity, A, start)
function findprev(f::Function, A, start)
    stop = first(keys(A))
    i = oftype(stop, start)
    while i >= stop
        f(A[i]) && return i
        i == stop && break
        i = prevind(A, i)
    end
    return nothing
end

"The index or key of the first element that is true, or satisfies `f`; else `nothing`."
findfirst(A) = findfirst(identity, A)
function findfirst(f::Function, A)
    for (key, item) in pairs(A)
        f(item) && return key
    end
    return nothing
end
function findfirst(f::Function, A::AbstractArray)
    for i in (A isa AbstractVector ? eachindex(A) : keys(A))
        f(A[i]) && return i
    end
    return nothing
end

"The index or key of the last element that is true, or satisfies `f`; else `nothing`."
findlast(A) = findlast(identity, A)
function findlast(f::Function, A)
    for key in backwards(keys(A))
        f(A[key]) && return key
    end
    return nothing
end
findlast(f::Function, A::AbstractArray) = isempty(A) ? nothing : findprev(f, A, last(keys(A)))

"The indices or keys of all the elements that are true, or satisfy `f`."
findall(A) = findall(identity, A)
findall(x::Bool) = x ? [1] : Int[]
function findall(f::Function, A)
    found = Vector{eltype(keys(A))}()
    for (key, item) in pairs(A)
        f(item) && push!(found, key)
    end
    return found
end
function findall(f::Function, A::AbstractArray)
    found = Vector{keytype(A)}()
    for i in (A isa AbstractVector ? eachindex(A) : keys(A))
        f(A[i]) && push!(found, i)
    end
    return found
end

# Extremes. `NaN` and `missing` win in both directions, and the first of equals is taken.

beats_maximum(candidate, best) = isless(best, candidate)
function beats_minimum(candidate, best)
    return isunordered(candidate) || isunordered(best) ? isless(best, candidate) : isless(candidate, best)
end

function find_extreme(beats::B, f::F, collection) where {B,F}
    entries = collection isa AbstractArray ? collection : pairs(collection)
    next = iterate(entries)
    next === nothing && throw_empty_reduction()
    if collection isa AbstractArray
        best, at, k = f(getfield(next, 1)), 0, 0
        while (next = iterate(entries, getfield(next, 2))) !== nothing
            k += 1
            candidate = f(getfield(next, 1))
            if beats(candidate, best)
                best, at = candidate, k
            end
        end
        return (best, keys(collection)[firstindex(collection)+at])
    end
    key, value = getfield(next, 1).first, f(getfield(next, 1).second)
    while (next = iterate(entries, getfield(next, 2))) !== nothing
        other = f(getfield(next, 1).second)
        if beats(other, value)
            key, value = getfield(next, 1).first, other
        end
    end
    return (value, key)
end

function extreme_argument(beats::B, f::F, domain) where {B,F}
    keep_better(a, b) = beats(b[1], a[1]) ? b : a
    return fold_left(x -> (f(x), x), keep_better, NoInit(), domain)[2]
end

"The largest element, or largest `f(x)`, with its index or key; for arrays, along `dims` if given."
function findmax end
"The smallest element, or smallest `f(x)`, with its index or key; for arrays, along `dims` if given."
function findmin end
"The index or key of the largest element; given `f` and a domain, the `x` with the largest `f(x)`."
function argmax end
"The index or key of the smallest element; given `f` and a domain, the `x` with the smallest `f(x)`."
function argmin end

for (find, argument, beats) in ((:findmax, :argmax, :beats_maximum), (:findmin, :argmin, :beats_minimum))
    @eval begin
        $find(collection) = $find(identity, collection)
        $find(f, collection) = find_extreme($beats, f, collection)
        $find(A::AbstractArray; dims=:) = $find(identity, A; dims)
        function $find(f, A::AbstractArray; dims=:)
            return dims isa Colon ? find_extreme($beats, f, A) : find_extremes_along($beats, f, A, dims)
        end
        $argument(collection) = $find(collection)[2]
        $argument(A::AbstractArray; dims=:) = $find(A; dims)[2]
        $argument(f, domain) = extreme_argument($beats, f, domain)
    end
end
