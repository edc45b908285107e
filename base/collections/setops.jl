# Set algebra on any collections. A set as first argument gives a set; anything else gives a
# vector, in order of first appearance.

emptymutable(items, ::Type{U}=eltype(items)) where {U} = Vector{U}()

"Whether `in` on a collection, or a collection type, takes about constant time."
hasfastin(::Type) = false
hasfastin(::Type{<:Union{AbstractSet,AbstractDict,AbstractRange}}) = true
hasfastin(items) = hasfastin(typeof(items))

# Below this many elements, searching a collection beats building a set from it.
const FASTIN_SET_THRESHOLD = 70

# `items`, or the same elements in a form that is quicker to search many times.
function searchable(items)
    hasfastin(items) && return items
    return haslength(items) && length(items) > FASTIN_SET_THRESHOLD ? Set(items) : items
end

haslength(items) = isa(IteratorSize(items), Union{HasLength,HasShape})

promote_set_eltype(items) = eltype(items)
promote_set_eltype(items, rest...) = promote_type(eltype(items), promote_set_eltype(rest...))

"The distinct elements of all the collections."
function union(items, others...)
    return union!(emptymutable(items, promote_set_eltype(items, others...)), items, others...)
end

union(set::AbstractSet) = copymutable(set)

"Add the elements of the other collections to the first, leaving no duplicates."
union!(set::AbstractSet, items) = push_each!(set, items)

function union!(set::AbstractSet, others...)
    for items in others
        union!(set, items)
    end
    return set
end

function union!(vector::AbstractVector{T}, others...) where {T}
    seen = Set{T}()
    filter!(item -> !in!(item, seen), vector)
    for items in others
        append_unseen!(vector, seen, items)
    end
    return vector
end

function append_unseen!(vector, seen, items)
    for item in items
        in!(item, seen) || push!(vector, item)
    end
    return vector
end

"The distinct elements that are in every one of the collections."
intersect(set::AbstractSet) = union(set)

function intersect(set::AbstractSet, items)
    common = emptymutable(set, promote_set_eltype(set, items))
    if isa(items, AbstractSet) && length(set) < length(items)
        for item in set
            in(item, items) && push!(common, item)
        end
    else
        for item in items
            in(item, set) && push!(common, item)
        end
    end
    return common
end

function intersect(set::AbstractSet, items, others...)
    common = emptymutable(set, promote_set_eltype(set, items, others...))
    return intersect!(union!(common, intersect(set, items)), others...)
end

function intersect(items, others...)
    T = promote_set_eltype(items, others...)
    return take_each!(emptymutable(items, T), items, intersect!(Set{T}(items), others...))
end

# Appends to `vector`, once each, the elements of `items` that are in `wanted`, which it uses up.
function take_each!(vector, items, wanted)
    for item in items
        pop!(wanted, item, Absent()) === Absent() || push!(vector, item)
    end
    return vector
end

# Keeps the first copy of each element of `vector` that is in `wanted`, which it uses up.
keep_each!(vector, wanted) = filter!(item -> pop!(wanted, item, Absent()) !== Absent(), vector)

"Keep in the first collection only the distinct elements that are in all the others."
intersect!(set::AbstractSet, other::AbstractSet) = filter!(item -> in(item, other), set)
intersect!(set::AbstractSet, items) = intersect!(set, intersect(set, items))

function intersect!(set::AbstractSet, others...)
    for items in others
        intersect!(set, items)
    end
    return set
end

intersect!(vector::AbstractVector, others...) = keep_each!(vector, intersect!(Set(vector), others...))

"The distinct elements of the first collection that are in none of the others."
setdiff(set::AbstractSet, others...) = setdiff!(copymutable(set), others...)

function setdiff(items, others...)
    T = promote_set_eltype(items, others...)
    return take_each!(emptymutable(items, T), items, setdiff!(Set{T}(items), others...))
end

"Remove from the first collection its duplicates and the elements of the others."
function setdiff!(set::AbstractSet, items)
    set === items && return empty!(set)
    for item in items
        delete!(set, item)
    end
    return set
end

function setdiff!(set::AbstractSet, others...)
    for items in others
        setdiff!(set, items)
    end
    return set
end

setdiff!(vector::AbstractVector, others...) = keep_each!(vector, setdiff!(Set(vector), others...))

"The distinct elements that are in an odd number of the collections."
function symdiff(items, others...)
    return symdiff!(emptymutable(items, promote_set_eltype(items, others...)), items, others...)
end

"Replace the first collection by its `symdiff` with the others."
symdiff!(set::AbstractSet, items) = symdiff!(set, Set(items))

function symdiff!(set::AbstractSet, other::AbstractSet)
    set === other && return empty!(set)
    for item in other
        in(item, set) ? delete!(set, item) : push!(set, item)
    end
    return set
end

function symdiff!(set::AbstractSet, others...)
    for items in others
        symdiff!(set, items)
    end
    return set
end

function symdiff!(vector::AbstractVector{T}, others...) where {T}
    wanted = symdiff!(Set{T}(), vector, others...)
    keep_each!(vector, wanted)
    for items in others
        take_each!(vector, items, wanted)
    end
    return vector
end

const ∪ = union
const ∩ = intersect

"Whether every element of `a` is in `b`."
function issubset(a, b)
    isa(a, AbstractSet) && haslength(b) && length(a) > length(b) && return false
    return all_in(a, searchable(b))
end

function all_in(items, collection)
    for item in items
        in(item, collection) || return false
    end
    return true
end

const ⊆ = issubset

"Whether every element of `b` is in `a`."
⊇(a, b) = b ⊆ a

as_set(items) = isa(items, AbstractSet) ? items : Set(items)

"Whether `a` is a subset of `b` that lacks some element of it."
⊊(a::AbstractSet, b::AbstractSet) = length(a) < length(b) && a ⊆ b
⊊(a, b) = as_set(a) ⊊ as_set(b)

"Whether `b` is a subset of `a` that lacks some element of it."
⊋(a, b) = b ⊊ a

"The negation of `⊆`."
⊈(a, b) = !(a ⊆ b)

"The negation of `⊇`."
⊉(a, b) = !(b ⊆ a)

"Whether two collections have the same elements, whatever their order and repeats."
issetequal(a, b) = as_set(a) == as_set(b)

"Whether two collections have no element in common."
isdisjoint(a, b) = hasfastin(a) && !hasfastin(b) ? none_in(b, a) : none_in(a, searchable(b))

function none_in(items, collection)
    for item in items
        in(item, collection) && return false
    end
    return true
end

issubset(b) = Fix2(issubset, b)
⊇(b) = Fix2(⊇, b)
⊊(b) = Fix2(⊊, b)
⊋(b) = Fix2(⊋, b)
⊈(b) = Fix2(⊈, b)
⊉(b) = Fix2(⊉, b)
issetequal(b) = Fix2(issetequal, b)
isdisjoint(b) = Fix2(isdisjoint, b)

==(a::AbstractSet, b::AbstractSet) = length(a) == length(b) && a ⊆ b
<(a::AbstractSet, b::AbstractSet) = a ⊊ b
<=(a::AbstractSet, b::AbstractSet) = a ⊆ b
