# Replacing the elements of arrays, tuples, sets and dictionaries. An element counts as replaced
# when the result is not identical to it.

function replacement_limit(count::Integer)
    count < 0 && throw(DomainError(count, "`count` must not be negative (got $count)"))
    return Int(min(count, typemax(Int)))
end

replacement_limit(::Nothing) = typemax(Int)

substitute(item) = item
substitute(item, rule, rules...) = isequal(rule.first, item) ? rule.second : substitute(item, rules...)

replaced_eltype(T) = T
replaced_eltype(T, rule, rules...) = replaced_eltype(promote_type(T, fieldtype(typeof(rule), 2)), rules...)

# `T` without the singleton types, such as `Missing`, that the rules replace throughout.
without_replaced(T) = T

function without_replaced(T, rule, rules...)
    S = fieldtype(typeof(rule), 1)
    return without_replaced(issingletontype(S) ? typesplit(T, S) : T, rules...)
end

similar_for_replace(array::AbstractArray, ::Type{T}) where {T} = similar(array, T)
similar_for_replace(set::AbstractSet, ::Type{T}) where {T} = emptymutable(set, T)
similar_for_replace(d::AbstractDict, ::Type{Pair{K,V}}) where {K,V} = empty(d, K, V)
similar_for_replace(d::AbstractDict, ::Type) = empty(d, Any, Any)

const Replaceable = Union{AbstractArray,AbstractSet,AbstractDict}

"A copy of a collection with `old => new` rules, or a function, applied up to `count` times."
function replace(items::Replaceable, rules::Pair...; count::Union{Integer,Nothing}=nothing)
    T = replaced_eltype(eltype(items), rules...)
    if count === nothing
        T = replaced_eltype(without_replaced(T, rules...), rules...)
    end
    result = similar_for_replace(items, T)
    return replace_into!(item -> substitute(item, rules...), result, items, replacement_limit(count))
end

function replace(f::Callable, items::Replaceable; count::Integer=typemax(Int))
    return replace_into!(f, similar_for_replace(items, eltype(items)), items, replacement_limit(count))
end

function replace(items::Tuple, rules::Pair...; count::Integer=typemax(Int))
    return replace_in_tuple(item -> substitute(item, rules...), replacement_limit(count), items...)
end

function replace(f::Callable, items::Tuple; count::Integer=typemax(Int))
    return replace_in_tuple(f, replacement_limit(count), items...)
end

replace_in_tuple(f, limit::Int) = ()

function replace_in_tuple(f, limit::Int, item, rest...)
    limit == 0 && return (item, rest...)
    new = f(item)
    return (new, replace_in_tuple(f, limit - (new !== item), rest...)...)
end

"Like `replace`, but changes the collection itself."
function replace!(items::Replaceable, rules::Pair...; count::Integer=typemax(Int))
    return replace_into!(item -> substitute(item, rules...), items, items, replacement_limit(count))
end

function replace!(f::Callable, items::Replaceable; count::Integer=typemax(Int))
    return replace_into!(f, items, items, replacement_limit(count))
end

function replace_into!(f, result::AbstractArray, array::AbstractArray, limit::Int)
    for index in eachindex(result, array)
        item = array[index]
        new = limit > 0 ? f(item) : item
        limit -= new !== item
        result[index] = new
    end
    return result
end

# The new elements go in last, so that none of them is itself replaced or overwritten.
function replace_into!(f, result, items::Union{AbstractSet,AbstractDict}, limit::Int)
    removed = Vector{eltype(items)}()
    added = Vector{eltype(result)}()
    for item in items
        new = length(added) < limit ? f(item) : item
        if new !== item
            push!(removed, item)
            push!(added, new)
        elseif result !== items
            push!(result, item)
        end
    end
    if result === items
        for item in removed
            delete!(result, isa(items, AbstractDict) ? item.first : item)
        end
    end
    return push_each!(result, added)
end
