# Internals of collections and iteration.

# What packages' own hash tables use: a size that is a power of two, and limits on probing.
_tablesz(n::Integer) = n < 16 ? oftype(n, 16) : one(n) << top_set_bit(n - one(n))
const maxallowedprobe = 16
const maxprobeshift = 6

# A default for `get` that no program stores.
const secret_table_token = Symbol("##absent##")

function filter_in_one_pass!(keep, dict::AbstractDict)
    for pair in dict
        keep(pair) || delete!(dict, pair.first)
    end
    return dict
end

# A collection like `model` with the elements of `itr`, of the narrowest type that holds them.
function grow_to!(model, itr)
    items = collect(Generator(identity, itr))
    isempty(items) && return model
    if model isa AbstractDict
        K, V = (mapreduce(item -> typeof(item[i]), promote_typejoin, items) for i in 1:2)
        return foldl((dict, (key, value)) -> setindex!(dict, value, key), items; init=empty(model, K, V))
    end
    return foldl((grown, item) -> (push!(grown, item); grown), items; init=empty(model, eltype(items)))
end

mapany(f, itr) = Any[f(item) for item in itr]

sym_in(name::Symbol, names::Tuple) = name in names
@assume_effects :foldable diff_names(a::Tuple{Vararg{Symbol}}, b::Tuple{Vararg{Symbol}}) = filter(!in(b), a)
@assume_effects :foldable merge_names(a::Tuple{Vararg{Symbol}}, b::Tuple{Vararg{Symbol}}) = (a..., diff_names(b, a)...)

@eval Iterators begin
    _counttuple(::Type{T}) where {T<:Tuple} = Base.isvatuple(T) ? nothing : fieldcount(T)
    zip_iteratoreltype(::Type{T}) where {T<:Tuple} = Base.all_have_eltype(T)
    approx_iter_type(::Type{I}) where {I} = Union{Base.promote_op(iterate, I),Nothing}
end

delete(nt::NamedTuple, name::Symbol) = structdiff(nt, NamedTuple{(name,)})

# The slot of a key or, if it is absent, a negative number for `_setindex!`, which finds its own.
ht_keyindex2!(dict::Dict, key) = ht_keyindex(dict, key)
_setindex!(dict::Dict, value, key, slot::Integer, tag...) = (dict[key] = value; nothing)

const tuplehash_seed = hash((), UInt(0))

# A copy of `dict` that can also hold the keys and values of `others`.
function _typeddict(dict::AbstractDict, others::AbstractDict...)
    return Dict{promote_type(keytype(dict), map(keytype, others)...),promote_type(valtype(dict), map(valtype, others)...)}(dict)
end
