# The open-addressed table behind `Dict`, `IdDict` and the sets built on them.
#
# Slots come in groups of eight, and each group has one control word with a byte per slot: 0x00
# for empty, 0x7f for deleted, else 0x80 and seven bits of the key's hash. A probe tests a whole
# group with a few word operations, so its branches are predictable and it rarely compares a key
# that does not match.
#
# Invariants: the number of groups is a power of two; a key lies in the first group of its probe
# sequence that had room when it came; a group with an empty slot has never been full, so a probe
# stops there; `room` keeps some slot empty. Slot numbers come from control words, so they index
# `keys` and `vals` unchecked.

# Shared by all tables that have no slots yet, and never written to.
const NO_GROUPS = Core.arrayset(Core.memorynew(Memory{UInt64}, 1), 0x0000000000000000, 1)

const LANE_LOW_BITS = 0x0101010101010101
const LANE_HIGH_BITS = 0x8080808080808080
const CONTROL_DELETED = 0x000000000000007f

"A hash table from keys of type `K`, compared with `isequal`, to values of type `V`."
mutable struct Dict{K,V} <: AbstractDict{K,V}
    control::Memory{UInt64}
    keys::Memory{K}
    vals::Memory{V}
    count::Int
    room::Int   # Empty slots that may still be filled before the table is rebuilt.
    age::UInt   # Changes whenever slots move or fill, so that a slot found earlier is suspect.
    lowest::Int # No slot before this one is filled.

    function Dict{K,V}() where {K,V}
        return new{K,V}(NO_GROUPS, Core.memorynew(Memory{K}, 0), Core.memorynew(Memory{V}, 0),
                        0, 0, 0x0000000000000000, 1)
    end
end

"A hash table whose keys are compared with `===`."
mutable struct IdDict{K,V} <: AbstractDict{K,V}
    control::Memory{UInt64}
    keys::Memory{K}
    vals::Memory{V}
    count::Int
    room::Int
    age::UInt
    lowest::Int

    function IdDict{K,V}() where {K,V}
        return new{K,V}(NO_GROUPS, Core.memorynew(Memory{K}, 0), Core.memorynew(Memory{V}, 0),
                        0, 0, 0x0000000000000000, 1)
    end
end

const HashTable{K,V} = Union{Dict{K,V},IdDict{K,V}}

# The multiplication spreads a weak hash, such as a small integer, over the high bits. The top
# seven are the tag and those below choose the group.
@inline table_hash(::Dict, key) = mul_int(hash(key)::UInt, 0x9e3779b97f4a7c15)
@inline table_hash(::IdDict, @nospecialize key) = mul_int(Core.objectid(key), 0x9e3779b97f4a7c15)
@inline table_keys_match(::Dict, a, b) = a === b || isequal(a, b)::Bool
@inline table_keys_match(::IdDict, @nospecialize(a), @nospecialize(b)) = a === b

# These are macros over intrinsics so that the interpreter pays no call for them.

# The control byte of a hash.
macro table_tag(code)
    return :(or_int(lshr_int($(esc(code)), 57), 0x0000000000000080))
end

# The first group, from 0, that a hash probes.
macro table_home(code, mask)
    return :(and_int(bitcast(Int, lshr_int($(esc(code)), 26)), $(esc(mask))))
end

# Whether a control word has an empty lane.
macro table_has_empty(word)
    return :(ne_int(and_int(not_int(or_int($(esc(word)), shl_int($(esc(word)), 1))),
                            LANE_HIGH_BITS), 0x0000000000000000))
end

# The slot of the first lane set in `lanes`, a mask of the high bits of a group.
macro table_slot(group, lanes)
    return :(add_int(add_int(shl_int($(esc(group)), 3), 1),
                     bitcast(Int, lshr_int(cttz_int($(esc(lanes))), 3))))
end

# The slot of `key`, whose hash is `code`, or -1.
@inline function table_find(table::HashTable, key, code::UInt64)
    control = table.control
    keys = table.keys
    mask = control.length - 1
    group = @table_home(code, mask)
    pattern = mul_int(@table_tag(code), LANE_LOW_BITS)
    step = 0
    while true
        word = Core.arrayref(control, group + 1)
        difference = xor_int(word, pattern)
        # The borrow can flag a lane next to a true match, but only a filled one.
        lanes = and_int(sub_int(difference, LANE_LOW_BITS),
                        and_int(not_int(difference), LANE_HIGH_BITS))
        while lanes !== 0x0000000000000000
            slot = @table_slot(group, lanes)
            table_keys_match(table, key, Core.arrayref(keys, slot)) && return slot
            lanes = and_int(lanes, sub_int(lanes, 0x0000000000000001))
        end
        @table_has_empty(word) && return -1
        step += 1 # Triangular steps visit every group once.
        group = and_int(group + step, mask)
    end
end

"The slot of `key` in `table.keys` and `table.vals`, or a negative number."
@inline ht_keyindex(table::HashTable, key) = table_find(table, key, table_hash(table, key))

function isslotfilled(table::HashTable, slot::Int)
    return table.control[(slot - 1) >> 3 + 1] >> (8 * ((slot - 1) & 7)) & 0x80 != 0
end

# Marks the first free slot on the probe sequence of `code` as filled. Returns the slot, and
# whether it was empty rather than deleted.
@inline function table_claim!(control::Memory{UInt64}, code::UInt64)
    mask = control.length - 1
    group = @table_home(code, mask)
    step = 0
    while true
        word = Core.arrayref(control, group + 1)
        lanes = and_int(not_int(word), LANE_HIGH_BITS)
        if lanes !== 0x0000000000000000
            shift = and_int(cttz_int(lanes), 0x0000000000000038)
            cleared = and_int(word, not_int(shl_int(CONTROL_DELETED, shift)))
            Core.arrayset(control, or_int(cleared, shl_int(@table_tag(code), shift)), group + 1)
            return @table_slot(group, lanes), cleared === word
        end
        step += 1
        group = and_int(group + step, mask)
    end
end

# Adds an entry whose key is not in the table. The key and value have the table's types.
@inline function table_insert!(table::HashTable, key, value, code::UInt64)
    table.room === 0 && table_grow!(table)
    slot, was_empty = table_claim!(table.control, code)
    Core.arrayset(table.keys, key, slot)
    Core.arrayset(table.vals, value, slot)
    table.count += 1
    table.room -= ifelse(was_empty, 1, 0)
    table.age += 0x0000000000000001
    table.lowest = ifelse(slot < table.lowest, slot, table.lowest)
    return slot
end

@inline function table_remove!(table::HashTable, slot::Int)
    control = table.control
    index = lshr_int(slot - 1, 3) + 1
    shift = shl_int(and_int(slot - 1, 7), 3)
    word = Core.arrayref(control, index)
    never_full = @table_has_empty(word)
    word = and_int(word, not_int(shl_int(0x00000000000000ff, shift)))
    Core.arrayset(control, ifelse(never_full, word, or_int(word, shl_int(CONTROL_DELETED, shift))),
                  index)
    Core.arrayunset(table.keys, slot)
    Core.arrayunset(table.vals, slot)
    table.count -= 1
    table.room += ifelse(never_full, 1, 0)
    table.age += 0x0000000000000001
    return nothing
end

# The first filled slot from `slot` on, or 0.
@inline function table_next(table::HashTable, slot::Int)
    control = table.control
    group = lshr_int(slot - 1, 3)
    wanted = shl_int(LANE_HIGH_BITS, shl_int(and_int(slot - 1, 7), 3))
    while group < control.length
        lanes = and_int(Core.arrayref(control, group + 1), wanted)
        lanes === 0x0000000000000000 || return @table_slot(group, lanes)
        wanted = LANE_HIGH_BITS
        group += 1
    end
    return 0
end

# The first filled slot, or 0. Remembering it keeps a loop of `first` and `delete!` linear.
@inline function table_first(table::HashTable)
    table.count === 0 && return 0
    slot = table_next(table, table.lowest)
    slot > table.lowest && (table.lowest = slot)
    return slot
end

# A table is rebuilt once six slots in eight are used up.
table_capacity(groups::Int) = 6 * groups

function table_groups_for(count::Int)
    groups = 1
    while table_capacity(groups) < count
        groups > 1 << 56 && throw(OutOfMemoryError())
        groups *= 2
    end
    return groups
end

# Small tables grow faster: rebuilding is their main cost, and memory is not.
@noinline function table_grow!(table::HashTable)
    count = table.count
    return table_rebuild!(table, table_groups_for(count < 32768 ? 3 * count : count + count >> 1))
end

function table_clear_control!(control::Memory{UInt64})
    for index in 1:control.length
        Core.arrayset(control, 0x0000000000000000, index)
    end
    return control
end

# Moves the entries to new storage. The table stays whole if hashing a key throws.
function table_rebuild!(table::HashTable{K,V}, groups::Int) where {K,V}
    control = table_clear_control!(Core.memorynew(Memory{UInt64}, groups))
    keys = Core.memorynew(Memory{K}, 8 * groups)
    vals = Core.memorynew(Memory{V}, 8 * groups)
    old_control, old_keys, old_vals, age = table.control, table.keys, table.vals, table.age
    for group in 0:old_control.length-1
        lanes = and_int(Core.arrayref(old_control, group + 1), LANE_HIGH_BITS)
        while lanes !== 0x0000000000000000
            from = @table_slot(group, lanes)
            key = Core.arrayref(old_keys, from)
            code = table_hash(table, key)
            table.age === age || throw_table_changed()
            to, _ = table_claim!(control, code)
            Core.arrayset(keys, key, to)
            Core.arrayset(vals, Core.arrayref(old_vals, from), to)
            lanes = and_int(lanes, sub_int(lanes, 0x0000000000000001))
        end
    end
    table.control, table.keys, table.vals = control, keys, vals
    table.room = table_capacity(groups) - table.count
    table.age = age + 0x0000000000000001
    table.lowest = 1
    return table
end

@noinline function throw_table_changed()
    throw(ConcurrencyViolationError("the dictionary was changed while it was being resized"))
end

"Hash the keys of a table afresh, as is needed after one of them has been changed in place."
rehash!(table::HashTable) = table_rebuild!(table, table.control.length)

function table_copy_memory(from::Memory)
    to = Core.memorynew(typeof(from), from.length)
    Core.arraycopy(to, 1, from, 1, from.length)
    return to
end

# Makes the empty table `to` a copy of `from`, without hashing.
function table_copy!(to::T, from::T) where {T<:HashTable}
    from.count === 0 && return to
    to.control = table_copy_memory(from.control)
    to.keys = table_copy_memory(from.keys)
    to.vals = table_copy_memory(from.vals)
    to.count, to.room, to.lowest = from.count, from.room, from.lowest
    to.age += 0x0000000000000001
    return to
end

# Makes room for `count` entries; gives memory back if `shrink` and much would be spare.
function table_reserve!(table::HashTable, count::Int, shrink::Bool)
    groups = table_groups_for(max(count, table.count))
    if count > table.count + table.room || shrink && groups < table.control.length
        table_rebuild!(table, groups)
    end
    return table
end
