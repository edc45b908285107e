# The public face of `Dict` and `IdDict`, which share the table in `hashtable.jl`.

Dict() = Dict{Any,Any}()
Dict(::Tuple{}) = Dict{Any,Any}()
Dict(pairs::Pair{K,V}...) where {K,V} = Dict{K,V}(pairs)
Dict(pairs::Pair...) = Dict(pairs)
Dict(items) = dict_with_eltype(dict_type, items, eltype(items))
Dict{K,V}(pairs::Pair...) where {K,V} = table_fill!(Dict{K,V}(), pairs)
Dict{K,V}(pair::Pair) where {K,V} = setindex!(Dict{K,V}(), pair.second, pair.first)
Dict{K,V}(items) where {K,V} = table_fill!(Dict{K,V}(), items)
Dict{K,V}(d::Dict{K,V}) where {K,V} = table_copy!(Dict{K,V}(), d)
dict_type(K, V) = Dict{K,V}

IdDict() = IdDict{Any,Any}()
IdDict(::Tuple{}) = IdDict{Any,Any}()
IdDict(pairs::Pair{K,V}...) where {K,V} = IdDict{K,V}(pairs)
IdDict(pairs::Pair...) = IdDict{shared_part_type(1, pairs...),shared_part_type(2, pairs...)}(pairs)
IdDict(items) = dict_with_eltype(iddict_type, items, eltype(items))
IdDict{K,V}(pairs::Pair...) where {K,V} = table_fill!(IdDict{K,V}(), pairs)
IdDict{K,V}(pair::Pair) where {K,V} = setindex!(IdDict{K,V}(), pair.second, pair.first)
IdDict{K,V}(items) where {K,V} = table_fill!(IdDict{K,V}(), items)
IdDict{K,V}(d::IdDict{K,V}) where {K,V} = table_copy!(IdDict{K,V}(), d)
iddict_type(K, V) = IdDict{K,V}

# The type that all the pairs declare for their part `i`, or else `Any`.
function shared_part_type(i::Int, pair::Pair, others::Pair...)
    T = fieldtype(typeof(pair), i)
    return all(other -> fieldtype(typeof(other), i) === T, others) ? T : Any
end

function table_fill!(table::HashTable, items)
    isa(items, Union{Tuple,Array,AbstractDict}) && table_reserve!(table, length(items), false)
    for (key, value) in items
        table[key] = value
    end
    return table
end

copy(table::HashTable) = table_copy!(typeof(table)(), table)
empty(::IdDict, ::Type{K}, ::Type{V}) where {K,V} = IdDict{K,V}()
length(table::HashTable) = table.count
isempty(table::HashTable) = table.count === 0

function sizehint!(table::HashTable, count; shrink::Bool=true)
    return table_reserve!(table, Int(count), shrink)
end

function empty!(table::HashTable)
    table.control === NO_GROUPS && return table
    slot = table_first(table)
    while slot !== 0
        Core.arrayunset(table.keys, slot)
        Core.arrayunset(table.vals, slot)
        slot = table_next(table, slot + 1)
    end
    table_clear_control!(table.control)
    table.count = 0
    table.room = table_capacity(table.control.length)
    table.age += 0x0000000000000001
    return table
end

@noinline function throw_key_type_error(@nospecialize(K), @nospecialize(key))
    throw(TypeError(Symbol("dict key"), K, key))
end

# A key of another type is accepted only if converting it keeps its identity as a key.
function table_convert_key(::Dict{K}, key) where {K}
    converted = convert(K, key)::K
    isequal(converted, key) || throw_key_type_error(K, key)
    return converted
end

table_convert_key(::IdDict{K}, @nospecialize key) where {K} = throw_key_type_error(K, key)

function setindex!(table::HashTable{K,V}, value, key) where {K,V}
    stored_key = isa(key, K) ? key : table_convert_key(table, key)
    stored_value = isa(value, V) ? value : convert(V, value)::V
    code = table_hash(table, stored_key)
    slot = table_find(table, stored_key, code)
    if slot > 0
        Core.arrayset(table.keys, stored_key, slot)
        Core.arrayset(table.vals, stored_value, slot)
    else
        table_insert!(table, stored_key, stored_value, code)
    end
    return table
end

function getindex(table::HashTable, key)
    slot = table_find(table, key, table_hash(table, key))
    slot > 0 || throw_key_error(key)
    return Core.arrayref(table.vals, slot)
end

function get(table::HashTable, key, default)
    slot = table_find(table, key, table_hash(table, key))
    return slot > 0 ? Core.arrayref(table.vals, slot) : default
end

function get(default::Callable, table::HashTable, key)
    slot = table_find(table, key, table_hash(table, key))
    return slot > 0 ? Core.arrayref(table.vals, slot) : default()
end

function get!(table::HashTable{K,V}, key, default) where {K,V}
    stored_key = isa(key, K) ? key : table_convert_key(table, key)
    code = table_hash(table, stored_key)
    slot = table_find(table, stored_key, code)
    slot > 0 && return Core.arrayref(table.vals, slot)
    value = isa(default, V) ? default : convert(V, default)::V
    table_insert!(table, stored_key, value, code)
    return value
end

function get!(default::Callable, table::HashTable{K,V}, key) where {K,V}
    stored_key = isa(key, K) ? key : table_convert_key(table, key)
    code = table_hash(table, stored_key)
    slot = table_find(table, stored_key, code)
    slot > 0 && return Core.arrayref(table.vals, slot)
    age = table.age
    made = default()
    value = isa(made, V) ? made : convert(V, made)::V
    if table.age === age
        table_insert!(table, stored_key, value, code)
    else
        table[stored_key] = value # `default` may have added this very key.
    end
    return value
end

haskey(table::HashTable, key) = table_find(table, key, table_hash(table, key)) > 0
in(key, view::KeySet{<:Any,<:HashTable}) = haskey(view.dict, key)

"The key in a dictionary that equals `key`, or `default`."
function getkey(table::HashTable, key, default)
    slot = ht_keyindex(table, key)
    return slot > 0 ? Core.arrayref(table.keys, slot) : default
end

"Remove `key` from a collection, if it is there, and return the collection."
function delete!(table::HashTable, key)
    slot = table_find(table, key, table_hash(table, key))
    slot > 0 && table_remove!(table, slot)
    return table
end

function table_take!(table::HashTable, slot::Int)
    value = Core.arrayref(table.vals, slot)
    table_remove!(table, slot)
    return value
end

function pop!(table::HashTable, key)
    slot = ht_keyindex(table, key)
    return slot > 0 ? table_take!(table, slot) : throw_key_error(key)
end

function pop!(table::HashTable, key, default)
    slot = ht_keyindex(table, key)
    return slot > 0 ? table_take!(table, slot) : default
end

function pop!(table::HashTable{K,V}) where {K,V}
    slot = table_first(table)
    slot === 0 && throw(ArgumentError("dict must be non-empty"))
    key = Core.arrayref(table.keys, slot)
    return Core._new(Pair{K,V}, key, table_take!(table, slot))
end

@inline function iterate(table::HashTable{K,V}, from::Int=table_first(table)) where {K,V}
    slot = table_next(table, from)
    slot === 0 && return nothing
    entry = Core._new(Pair{K,V}, Core.arrayref(table.keys, slot), Core.arrayref(table.vals, slot))
    return entry, slot + 1
end

@inline function iterate(view::KeySet{<:Any,<:HashTable}, from::Int=table_first(view.dict))
    slot = table_next(view.dict, from)
    return slot === 0 ? nothing : (Core.arrayref(view.dict.keys, slot), slot + 1)
end

@inline function iterate(view::ValueIterator{<:HashTable}, from::Int=table_first(view.dict))
    slot = table_next(view.dict, from)
    return slot === 0 ? nothing : (Core.arrayref(view.dict.vals, slot), slot + 1)
end

function filter!(keep, table::HashTable)
    next = iterate(table)
    while next !== nothing
        entry, after = next
        age = table.age
        if !keep(entry)
            table.age === age ? table_remove!(table, after - 1) : delete!(table, entry.first)
        end
        next = iterate(table, after)
    end
    return table
end

function map!(f, view::ValueIterator{<:HashTable})
    table = view.dict
    slot = table_first(table)
    while slot !== 0
        table.vals[slot] = f(Core.arrayref(table.vals, slot))
        slot = table_next(table, slot + 1)
    end
    return view
end
