# A dictionary as a linked list that shares its tail, for a few keys that nest.

"An unchanging dictionary: `ImmutableDict(parent, key => value)` adds an entry in front."
struct ImmutableDict{K,V} <: AbstractDict{K,V}
    parent::ImmutableDict{K,V} # Undefined in the empty dictionary.
    key::K
    value::V

    ImmutableDict{K,V}() where {K,V} = new{K,V}()
    ImmutableDict{K,V}(key, value) where {K,V} = new{K,V}(new{K,V}(), key, value)
    ImmutableDict{K,V}(parent::ImmutableDict, key, value) where {K,V} = new{K,V}(parent, key, value)
end

ImmutableDict(pair::Pair{K,V}) where {K,V} = ImmutableDict{K,V}(pair.first, pair.second)
ImmutableDict(pair::Pair, rest::Pair...) = ImmutableDict(ImmutableDict(pair), rest...)

function ImmutableDict(d::ImmutableDict{K,V}, pair::Pair, rest::Pair...) where {K,V}
    longer = ImmutableDict{K,V}(d, pair.first, pair.second)
    return rest === () ? longer : ImmutableDict(longer, rest...)
end

# The link that holds the newest entry for `key`, or the empty dictionary.
function newest_link(d::ImmutableDict, key)
    while isdefined(d, :parent) && !(d.key === key || isequal(d.key, key))
        d = d.parent
    end
    return d
end

function get(d::ImmutableDict, key, default)
    link = newest_link(d, key)
    return isdefined(link, :parent) ? link.value : default
end

function get(default::Callable, d::ImmutableDict, key)
    link = newest_link(d, key)
    return isdefined(link, :parent) ? link.value : default()
end

haskey(d::ImmutableDict, key) = isdefined(newest_link(d, key), :parent)

# Unlike `get`, this also sees the entries that newer ones hide.
function in(pair::Pair, d::ImmutableDict, equal=(==))
    while true
        d = newest_link(d, pair.first)
        isdefined(d, :parent) || return false
        equal(pair.second, d.value) && return true
        d = d.parent
    end
end

function iterate(d::ImmutableDict{K,V}, link=d) where {K,V}
    return isdefined(link, :parent) ? (Pair{K,V}(link.key, link.value), link.parent) : nothing
end

function length(d::ImmutableDict)
    count = 0
    while isdefined(d, :parent)
        count += 1
        d = d.parent
    end
    return count
end

isempty(d::ImmutableDict) = !isdefined(d, :parent)
empty(::ImmutableDict, ::Type{K}, ::Type{V}) where {K,V} = ImmutableDict{K,V}()
