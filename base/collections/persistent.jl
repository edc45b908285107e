# A dictionary whose versions share structure: a hash array mapped trie (Bagwell, "Ideal Hash Trees").
#
# A branch has a child for each five bits of `objectid` that some key under it has at that depth.
# An entry with more than one pair holds keys whose ids are the same in all 64 bits.

struct TrieBranch
    present::UInt32
    children::Vector{Any} # Each a branch or an entry, which is a vector of pairs.
end

const EMPTY_BRANCH = TrieBranch(0, Any[])

"""
    PersistentDict(key => value, ...)
    PersistentDict(older, key => value)

A dictionary that never changes, and compares its keys with `===`. Making one with a key more, or with
`Base.delete` one less, takes logarithmic time.

```jldoctest
julia> one = Base.PersistentDict(:a => 1); two = Base.PersistentDict(one, :b => 2);

julia> length(one), two[:b], haskey(Base.delete(two, :a), :a)
(1, 2, false)
```
"""
struct PersistentDict{K,V} <: AbstractDict{K,V}
    root::TrieBranch
    count::Int
    PersistentDict{K,V}(root::TrieBranch, count::Int) where {K,V} = new{K,V}(root, count)
end

PersistentDict{K,V}(pairs::Pair...) where {K,V} = PersistentDict(PersistentDict{K,V}(EMPTY_BRANCH, 0), pairs...)
PersistentDict(pair::Pair{K,V}, others::Pair...) where {K,V} = PersistentDict{K,V}(pair, others...)
PersistentDict(d::PersistentDict, pairs::Pair...) = foldl((older, (key, value)) -> PersistentDict(older, key, value), pairs; init=d)

function PersistentDict(d::PersistentDict{K,V}, key, value) where {K,V}
    pair = Pair{K,V}(key, value)
    others = filter(old -> old.first !== pair.first, trie_entry(d, pair.first))
    return PersistentDict{K,V}(with_entry(d.root, objectid(pair.first), 0, push!(others, pair)), d.count + !haskey(d, pair.first))
end

function delete(d::PersistentDict{K,V}, key) where {K,V}
    haskey(d, key) || return d
    return PersistentDict{K,V}(with_entry(d.root, objectid(key), 0, filter(old -> old.first !== key, trie_entry(d, key))), d.count - 1)
end

branch_bit(id::UInt, shift::Int) = one(UInt32) << (id >> shift & 31)
child_position(branch::TrieBranch, bit::UInt32) = count_ones(branch.present & (bit - 0x01)) + 1

# The pairs whose keys have the id of `key`.
function trie_entry(d::PersistentDict{K,V}, key) where {K,V}
    node, id, shift = d.root, objectid(key), 0
    while node isa TrieBranch
        bit = branch_bit(id, shift)
        iszero(node.present & bit) && return Pair{K,V}[]
        node, shift = node.children[child_position(node, bit)], shift + 5
    end
    entry = node::Vector{Pair{K,V}}
    return objectid(entry[1].first) == id ? entry : Pair{K,V}[]
end

# A copy of `node` in which `entry` is what has that id; `nothing` if no pair is left below the root.
function with_entry(node, id::UInt, shift::Int, entry::Vector)
    if !(node isa TrieBranch)
        node === nothing || objectid(node[1].first) == id || return with_entry(TrieBranch(branch_bit(objectid(node[1].first), shift), Any[node]), id, shift, entry)
        return isempty(entry) ? nothing : entry
    end
    bit, children = branch_bit(id, shift), copy(node.children)
    position = child_position(node, bit)
    child = with_entry(iszero(node.present & bit) ? nothing : popat!(children, position), id, shift + 5, entry)
    child === nothing || return TrieBranch(node.present | bit, insert!(children, position, child))
    return isempty(children) && shift > 0 ? nothing : TrieBranch(node.present & ~bit, children)
end

function get(d::PersistentDict, key, default)
    for pair in trie_entry(d, key)
        pair.first === key && return pair.second
    end
    return default
end

get(default::Callable, d::PersistentDict, key) = haskey(d, key) ? d[key] : default()
length(d::PersistentDict) = d.count

# The state is a linked list of the branches, entries and pairs that are yet to be visited.
function iterate(d::PersistentDict{K,V}, pending=Core.svec(d.root, nothing)) where {K,V}
    while pending !== nothing
        node, pending = pending
        node isa Pair && return (node::Pair{K,V}, pending)
        pending = foldr(Core.svec, node isa TrieBranch ? node.children : node; init=pending)
    end
    return nothing
end
