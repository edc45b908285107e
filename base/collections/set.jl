# `Set` and `IdSet`: hash tables without values.

"A set of elements of type `T`, compared with `isequal`."
struct Set{T} <: AbstractSet{T}
    dict::Dict{T,Nothing}

    Set{T}() where {T} = new{T}(Dict{T,Nothing}())
end

"A set whose elements are compared with `===`."
struct IdSet{T} <: AbstractSet{T}
    dict::IdDict{T,Nothing}

    IdSet{T}() where {T} = new{T}(IdDict{T,Nothing}())
end

const HashSet{T} = Union{Set{T},IdSet{T}}

eltype(::Type{<:AbstractSet{T}}) where {T} = T
eltype(::Type{<:AbstractSet}) = Any

Set() = Set{Any}()
Set{T}(items) where {T} = push_each!(Set{T}(), items)
Set{T}(set::Set{T}) where {T} = copy(set)
IdSet() = IdSet{Any}()
IdSet(items) = IdSet{eltype(items)}(items)
IdSet{T}(items) where {T} = push_each!(IdSet{T}(), items)

function Set(items)
    isa(IteratorEltype(items), HasEltype) && return Set{eltype(items)}(items)
    next = iterate(items)
    next === nothing && return Set{inferred_eltype(items)}()
    return grow_set!(push!(Set{typeof(next[1])}(), next[1]), items, next[2])
end

# Adds the rest of `items`, moving to a set of a wider type whenever an element needs it.
function grow_set!(set::Set{T}, items, state) where {T}
    while true
        next = iterate(items, state)
        next === nothing && return set
        item, state = next
        if !isa(item, T)
            wider = Set{promote_typejoin(T, typeof(item))}(set)
            return grow_set!(push!(wider, item), items, state)
        end
        push!(set, item)
    end
end

function push_each!(set, items)
    for item in items
        push!(set, item)
    end
    return set
end

function copy(set::HashSet)
    copied = typeof(set)()
    table_copy!(copied.dict, set.dict)
    return copied
end

empty(::AbstractSet{T}, ::Type{U}=T) where {T,U} = Set{U}()
empty(::IdSet{T}, ::Type{U}=T) where {T,U} = IdSet{U}()
emptymutable(::AbstractSet{T}, ::Type{U}=T) where {T,U} = Set{U}()
emptymutable(::IdSet{T}, ::Type{U}=T) where {T,U} = IdSet{U}()
copymutable(set::AbstractSet) = push_each!(emptymutable(set), set)
copymutable(set::HashSet) = copy(set)
copy!(to::AbstractSet, from::AbstractSet) = to === from ? to : union!(empty!(to), from)
convert(::Type{T}, set::T) where {T<:AbstractSet} = set
convert(::Type{T}, set::AbstractSet) where {T<:AbstractSet} = T(set)::T
sizehint!(set::AbstractSet, count; shrink::Bool=true) = set
map(f, ::AbstractSet) = error("map is not defined on sets")

length(set::HashSet) = set.dict.count
isempty(set::HashSet) = set.dict.count === 0
in(item, set::HashSet) = table_find(set.dict, item, table_hash(set.dict, item)) > 0
push!(set::HashSet, item) = (setindex!(set.dict, nothing, item); set)
delete!(set::HashSet, item) = (delete!(set.dict, item); set)
empty!(set::HashSet) = (empty!(set.dict); set)
rehash!(set::HashSet) = (rehash!(set.dict); set)

function sizehint!(set::HashSet, count; shrink::Bool=true)
    table_reserve!(set.dict, Int(count), shrink)
    return set
end

@inline function iterate(set::HashSet, from::Int=table_first(set.dict))
    slot = table_next(set.dict, from)
    return slot === 0 ? nothing : (Core.arrayref(set.dict.keys, slot), slot + 1)
end

"Whether `item` was in `set`; it is afterwards."
function in!(item, set::AbstractSet)
    in(item, set) && return true
    push!(set, item)
    return false
end

function in!(item, set::HashSet{T}) where {T}
    table = set.dict
    key = isa(item, T) ? item : table_convert_key(table, item)
    code = table_hash(table, key)
    table_find(table, key, code) > 0 && return true
    table_insert!(table, key, nothing, code)
    return false
end

function set_take!(set::HashSet, slot::Int)
    item = Core.arrayref(set.dict.keys, slot)
    table_remove!(set.dict, slot)
    return item
end

function pop!(set::HashSet)
    slot = table_first(set.dict)
    slot === 0 && throw(ArgumentError("set must be non-empty"))
    return set_take!(set, slot)
end

function pop!(set::HashSet, item)
    slot = ht_keyindex(set.dict, item)
    return slot > 0 ? set_take!(set, slot) : throw_key_error(item)
end

function pop!(set::HashSet, item, default)
    slot = ht_keyindex(set.dict, item)
    return slot > 0 ? set_take!(set, slot) : default
end

function filter(keep, set::AbstractSet)
    kept = emptymutable(set)
    for item in set
        keep(item) && push!(kept, item)
    end
    return kept
end

function filter!(keep, set::AbstractSet)
    for item in collect(set) # Not every set can shrink while it is iterated.
        keep(item) || delete!(set, item)
    end
    return set
end

filter!(keep, set::HashSet) = (filter!(entry -> keep(entry.first), set.dict); set)

function hash(set::AbstractSet, seed::UInt)
    total = 0xa54ff53a5f1d36f1
    for item in set
        total += hash(item) # A sum, so that order does not matter.
    end
    return hash(total, seed)
end
