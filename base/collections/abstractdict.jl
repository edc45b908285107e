# What every dictionary gets from `iterate`, `length`, `get(d, key, default)` and, if it can
# change, `setindex!` and `delete!`.

"The default passed to `get` to learn that a key is absent. No dictionary ever holds it."
struct Absent end

@noinline throw_key_error(@nospecialize key) = throw(KeyError(key))

eltype(::Type{<:AbstractDict{K,V}}) where {K,V} = Pair{K,V}
eltype(::Type{<:AbstractDict}) = Pair

"The type of the keys of a collection, or of a collection type."
keytype(::Type{<:AbstractDict{K}}) where {K} = K
keytype(::Type{<:AbstractDict}) = Any
keytype(::AbstractDict{K}) where {K} = K

"The type of the values of a collection, or of a collection type."
valtype(::Type{<:AbstractDict{<:Any,V}}) where {V} = V
valtype(::Type{<:AbstractDict}) = Any
valtype(::AbstractDict{K,V}) where {K,V} = V

"The keys of a dictionary, as a set that follows its changes."
struct KeySet{K,T<:AbstractDict{K}} <: AbstractSet{K}
    dict::T
end

"The values of a dictionary, in the order of its keys."
struct ValueIterator{T<:AbstractDict}
    dict::T
end

keys(d::AbstractDict{K}) where {K} = KeySet{K,typeof(d)}(d)
values(d::AbstractDict) = ValueIterator(d)
pairs(d::AbstractDict) = d
eachindex(d::AbstractDict) = keys(d)

length(view::Union{KeySet,ValueIterator}) = length(view.dict)
isempty(view::KeySet) = isempty(view.dict)
isempty(view::ValueIterator) = isempty(view.dict)
eltype(::Type{ValueIterator{T}}) where {T} = valtype(T)
in(key, view::KeySet) = get(view.dict, key, Absent()) !== Absent()
copy(view::KeySet) = copymutable(view)

function iterate(view::KeySet, state...)
    next = iterate(view.dict, state...)
    return next === nothing ? nothing : (next[1][1], next[2])
end

function iterate(view::ValueIterator, state...)
    next = iterate(view.dict, state...)
    return next === nothing ? nothing : (next[1][2], next[2])
end

isempty(d::AbstractDict) = length(d) == 0

"Whether a collection has an entry for `key`."
haskey(d::AbstractDict, key) = in(key, keys(d))

function in(pair::Pair, d::AbstractDict, equal=(==))
    value = get(d, pair.first, Absent())
    return value === Absent() ? false : equal(value, pair.second)
end

function in(@nospecialize(item), ::AbstractDict)
    error("AbstractDict collections only contain Pairs;\n",
          "Either look for e.g. A=>B instead, or use the `keys` or `values`\n",
          "function if you are looking for a key or value respectively.")
end

function getindex(d::AbstractDict, key)
    value = get(d, key, Absent())
    value === Absent() && throw_key_error(key)
    return value
end

getindex(d::AbstractDict, first, second, rest...) = d[(first, second, rest...)]

function setindex!(d::AbstractDict, value, first, second, rest...)
    return setindex!(d, value, (first, second, rest...))
end

"The value at `key`. If there is none, store the default, or the result of calling it, first."
get!(d::AbstractDict, key, default) = get!(() -> default, d, key)

function get!(default::Callable, d::AbstractDict, key)
    haskey(d, key) && return d[key]
    return d[key] = default()
end

push!(d::AbstractDict, pair::Pair) = setindex!(d, pair.second, pair.first)
sizehint!(d::AbstractDict, count; shrink::Bool=true) = d

empty(d::AbstractDict) = empty(d, keytype(d), valtype(d))
empty(d::AbstractDict, ::Type{V}) where {V} = empty(d, keytype(d), V)
empty(::AbstractDict, ::Type{K}, ::Type{V}) where {K,V} = Dict{K,V}()

copy(d::AbstractDict) = merge!(empty(d), d)
copy!(to::AbstractDict, from::AbstractDict) = to === from ? to : merge!(empty!(to), from)

convert(::Type{T}, d::T) where {T<:AbstractDict} = d

function convert(::Type{T}, d::AbstractDict) where {T<:AbstractDict}
    converted = T(d)
    length(converted) == length(d) || error("key collision during dictionary conversion")
    return converted
end

map(f, ::AbstractDict) = error("map is not defined on dictionaries")

function map!(f, view::ValueIterator)
    d = view.dict
    for (key, value) in d
        d[key] = f(value)
    end
    return view
end

function filter(keep, d::AbstractDict)
    kept = empty(d)
    for pair in d
        keep(pair) && (kept[pair.first] = pair.second)
    end
    return kept
end

function filter!(keep, d::AbstractDict)
    dropped = Vector{keytype(d)}() # Not every dictionary can shrink while it is iterated.
    for pair in d
        keep(pair) || push!(dropped, pair.first)
    end
    for key in dropped
        delete!(d, key)
    end
    return d
end

# An identity dictionary equals only another one, as their keys compare differently.
function ==(left::AbstractDict, right::AbstractDict)
    isa(left, IdDict) == isa(right, IdDict) && length(left) == length(right) || return false
    unknown = false
    for pair in left
        found = in(pair, right)
        if found === missing
            unknown = true
        elseif !found
            return false
        end
    end
    return unknown ? missing : true
end

function isequal(left::AbstractDict, right::AbstractDict)
    left === right && return true
    isa(left, IdDict) == isa(right, IdDict) && length(left) == length(right) || return false
    for pair in left
        in(pair, right, isequal) || return false
    end
    return true
end

function hash(d::AbstractDict, seed::UInt)
    total = 0x3c6ef372fe94f82b
    for (key, value) in d
        total += hash(key, hash(value)) # A sum, so that order does not matter.
    end
    return hash(total, seed)
end

"Copy the entries of the other dictionaries into `d`; the last value of a key wins."
function merge!(d::AbstractDict, others::AbstractDict...)
    for other in others
        merge_entries!(d, other)
    end
    return d
end

function merge_entries!(d, other)
    for (key, value) in other
        d[key] = value
    end
end

"Like `merge!`, but the values of a shared key become `combine(old, new)`."
function mergewith!(combine, d::AbstractDict, others::AbstractDict...)
    for other in others
        combine_entries!(combine, d, other)
    end
    return d
end

function combine_entries!(combine, d, other)
    for (key, value) in other
        d[key] = haskey(d, key) ? combine(d[key], value) : value
    end
end

promote_keytype(K) = K
promote_keytype(K, d, rest...) = promote_keytype(promote_type(K, keytype(d)), rest...)
promote_valtype(V) = V
promote_valtype(V, d, rest...) = promote_valtype(promote_type(V, valtype(d)), rest...)

# A copy of `d` whose types also fit the entries of `others`.
function copy_for_merge(d::AbstractDict, others::AbstractDict...)
    return Dict{promote_keytype(keytype(d), others...),promote_valtype(valtype(d), others...)}(d)
end

"A new collection with the entries of all the arguments; the last value of a key wins."
merge(d::AbstractDict, others::AbstractDict...) = merge!(copy_for_merge(d, others...), others...)

"Like `merge`, but the values of a shared key become `combine(old, new)`."
function mergewith(combine, d::AbstractDict, others::AbstractDict...)
    return mergewith!(combine, copy_for_merge(d, others...), others...)
end

mergewith(combine) = (dicts...) -> mergewith(combine, dicts...)
mergewith!(combine) = (dicts...) -> mergewith!(combine, dicts...)
merge(combine::Callable, d::AbstractDict, others::AbstractDict...) = mergewith(combine, d, others...)
merge!(combine::Callable, d::AbstractDict, others::AbstractDict...) = mergewith!(combine, d, others...)

# Building a dictionary from any iterator of keys and values. `family(K, V)` is the type to make.

dict_with_eltype(family, items, ::Type{Pair{K,V}}) where {K,V} = family(K, V)(items)
dict_with_eltype(family, items, ::Type{Tuple{K,V}}) where {K,V} = family(K, V)(items)
dict_with_eltype(family, ::Type{Pair{K,V}}) where {K,V} = family(K, V)()
dict_with_eltype(family, ::Type{Tuple{K,V}}) where {K,V} = family(K, V)()
dict_with_eltype(family, ::Type) = family(Any, Any)()

function dict_with_eltype(family, items, ::Type)
    applicable(iterate, items) || throw_not_entries()
    next = iterate(items)
    if next === nothing
        return dict_with_eltype(family, Core.return_type(Tuple{typeof(first),typeof(items)}))
    end
    key, value = split_entry(next[1])
    d = family(typeof(key), typeof(value))()
    d[key] = value
    return grow_dict!(d, items, next[2])
end

@noinline function throw_not_entries()
    throw(ArgumentError("AbstractDict(kv): kv needs to be an iterator of 2-tuples or pairs"))
end

split_entry(entry::Pair) = (entry.first, entry.second)

function split_entry(entry)
    (isa(entry, Number) || !applicable(iterate, entry)) && throw_not_entries()
    key, value = entry
    return key, value
end

# Adds the rest of `items`, moving to a dictionary of wider types whenever an entry needs it.
function grow_dict!(d::AbstractDict{K,V}, items, state) where {K,V}
    while true
        next = iterate(items, state)
        next === nothing && return d
        key, value = split_entry(next[1])
        state = next[2]
        if isa(key, K) && isa(value, V)
            d[key] = value
        else
            wider = empty(d, promote_typejoin(K, typeof(key)), promote_typejoin(V, typeof(value)))
            merge!(wider, d)[key] = value
            return grow_dict!(wider, items, state)
        end
    end
end
