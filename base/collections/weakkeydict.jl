# A dictionary that does not keep its keys alive.
#
# The keys are weak references, which compare and hash as their targets do. The collector clears
# a reference to `nothing`; such an entry matches no key, and is swept out by the next operation
# that counts or adds entries after the key's finalizer has run.

"A dictionary whose entries vanish once nothing else refers to their keys, which must be mutable."
mutable struct WeakKeyDict{K,V} <: AbstractDict{K,V}
    const ht::Dict{WeakRef,V}
    const lock::Any
    dirty::Bool # Some key has died since the last sweep.

    WeakKeyDict{K,V}() where {K,V} = new{K,V}(Dict{WeakRef,V}(), ReentrantLock(), false)
end

function WeakKeyDict{K,V}(items) where {K,V}
    d = WeakKeyDict{K,V}()
    for (key, value) in items
        d[key] = value
    end
    return d
end

WeakKeyDict{K,V}(pairs::Pair...) where {K,V} = WeakKeyDict{K,V}(pairs)
WeakKeyDict{K,V}(pair::Pair) where {K,V} = WeakKeyDict{K,V}((pair,))
WeakKeyDict() = WeakKeyDict{Any,Any}()
WeakKeyDict(pairs::Pair...) = WeakKeyDict(pairs)
WeakKeyDict(items) = dict_with_eltype((K, V) -> WeakKeyDict{K,V}, items, eltype(items))
empty(::WeakKeyDict, ::Type{K}, ::Type{V}) where {K,V} = WeakKeyDict{K,V}()
IteratorSize(::Type{<:WeakKeyDict}) = SizeUnknown()

lock(d::WeakKeyDict) = lock(d.lock)
unlock(d::WeakKeyDict) = unlock(d.lock)
islocked(d::WeakKeyDict) = islocked(d.lock)
lock(f, d::WeakKeyDict) = lock(f, d.lock)
trylock(f, d::WeakKeyDict) = trylock(f, d.lock)

function sweep_dead_keys!(d::WeakKeyDict)
    if d.dirty
        d.dirty = false
        filter!(entry -> entry.first.value !== nothing, d.ht)
    end
    return d.ht
end

function setindex!(d::WeakKeyDict{K}, value, key) where {K}
    isa(key, K) || throw_key_type_error(K, key)
    key === nothing && throw(ArgumentError("`nothing` is not a valid WeakKeyDict key"))
    lock(d) do
        table = sweep_dead_keys!(d)
        if getkey(d, key, nothing) !== key
            finalizer(_ -> (d.dirty = true), key)
        end
        table[WeakRef(key)] = value
    end
    return d
end

function get(d::WeakKeyDict, key, default)
    return key === nothing ? default : lock(() -> get(d.ht, WeakRef(key), default), d)
end

function get(default::Callable, d::WeakKeyDict, key)
    value = get(d, key, Absent())
    return value === Absent() ? default() : value
end

function get!(default::Callable, d::WeakKeyDict, key)
    return lock(d) do
        haskey(d, key) || (d[key] = default())
        d[key]
    end
end

function getkey(d::WeakKeyDict, key, default)
    reference = lock(() -> getkey(d.ht, WeakRef(key), nothing), d)
    found = reference === nothing ? nothing : reference.value
    return found === nothing ? default : found
end

function pop!(d::WeakKeyDict, key, default)
    return key === nothing ? default : lock(() -> pop!(d.ht, WeakRef(key), default), d)
end

function pop!(d::WeakKeyDict, key)
    value = pop!(d, key, Absent())
    return value === Absent() ? throw_key_error(key) : value
end

delete!(d::WeakKeyDict, key) = (pop!(d, key, nothing); d)
empty!(d::WeakKeyDict) = (lock(() -> empty!(d.ht), d); d)
length(d::WeakKeyDict) = lock(() -> length(sweep_dead_keys!(d)), d)

function iterate(d::WeakKeyDict{K,V}, state::Int=1) where {K,V}
    return lock(d) do
        next = iterate(d.ht, state)
        while next !== nothing
            entry, after = next
            key = entry.first.value
            key === nothing || return Pair{K,V}(key, entry.second), after
            next = iterate(d.ht, after)
        end
        nothing
    end
end
