# Growing and shrinking vectors.
#
# A vector is a window on its memory, with spare room on either side, so both ends grow in amortized
# constant time. Invariant: the spare room holds no references, so new elements start undefined and
# removed ones can be collected.

room_before(a::Vector) = sub_int(Core.memoryrefoffset(getfield(a, :ref)), 1)

# The length that `a` can reach at its end without moving.
function capacity(a::Vector)
    ref = getfield(a, :ref)
    return add_int(sub_int(getfield(getfield(ref, :mem), :length), Core.memoryrefoffset(ref)), 1)
end

function clear_references!(buffer::Buffer{T}, from::Int, to::Int) where {T}
    (Core.typeflag(T, :isbits) || Core.typeflag(T, :bitsunion)) && return nothing
    for i in from:to
        Core.arrayunset(buffer, i)
    end
    return nothing
end

# Moves the elements of `a` into a new memory of `total` elements, after `before` spare ones.
function reallocate!(a::Vector{T}, before::Int, total::Int) where {T}
    memory = Memory{T}(undef, total)
    Core.arraycopy(memory, before + 1, a, 1, length(a))
    setfield!(a, :ref, Core.memoryrefnew(memory, before + 1))
    return nothing
end

# Moves the elements of `a` within its memory, to lie after `before` spare ones.
function slide!(a::Vector, before::Int)
    memory, old, n = getfield(a, :ref).mem, room_before(a), length(a)
    Core.arraycopy(memory, before + 1, memory, old + 1, n)
    if before < old
        clear_references!(memory, max(old, before + n) + 1, old + n)
    else
        clear_references!(memory, old + 1, min(old + n, before))
    end
    setfield!(a, :ref, Core.memoryrefnew(memory, before + 1))
    return nothing
end

# Small vectors grow fourfold, which spares them several trips to the allocator.
grown_capacity(n::Int) = n < 8 ? 8 : n < 256 ? 4n : n < 4194304 ? 2n : n + (n >> 1)

# Makes `capacity(a)` at least `needed`. A queue, whose memory is mostly spent room at the front,
# slides back instead of growing.
@noinline function reserve_end!(a::Vector, needed::Int)
    needed < 0 && throw_invalid_memory_size()
    n, before = length(a), room_before(a)
    total = before + capacity(a)
    needed <= total >> 1 && return slide!(a, (total - needed) >> 2)
    kept = min(before, n >> 1)
    return reallocate!(a, kept, kept + max(needed, grown_capacity(n)))
end

# Makes `room_before(a)` at least `extra`.
@noinline function reserve_front!(a::Vector, extra::Int)
    n, after = length(a), capacity(a) - length(a)
    total = room_before(a) + n + after
    needed = n + extra
    needed <= total >> 1 && return slide!(a, total - n - ((total - needed) >> 2))
    grown = max(needed, grown_capacity(n))
    return reallocate!(a, grown - n, grown + min(after, n >> 1))
end

@inline function _growend!(a::Vector, extra::Int)
    n = length(a) + extra
    ult_int(capacity(a), n) && reserve_end!(a, n)
    setfield!(a, :size, (n,))
    return a
end

@inline function _growbeg!(a::Vector, extra::Int)
    room_before(a) < extra && reserve_front!(a, extra)
    setfield!(a, :ref, Core.memoryrefnew(getfield(a, :ref).mem, room_before(a) - extra + 1))
    setfield!(a, :size, (length(a) + extra,))
    return a
end

@inline function _deleteend!(a::Vector, count::Int)
    n = length(a)
    clear_references!(a, n - count + 1, n)
    setfield!(a, :size, (n - count,))
    return a
end

@inline function _deletebeg!(a::Vector, count::Int)
    clear_references!(a, 1, count)
    setfield!(a, :ref, Core.memoryrefnew(getfield(a, :ref).mem, room_before(a) + count + 1))
    setfield!(a, :size, (length(a) - count,))
    return a
end

# Opens a gap of `extra` elements at index `i`, moving the shorter side.
function _growat!(a::Vector, i::Int, extra::Int)
    n = length(a)
    if i <= n >> 1
        _growbeg!(a, extra)
        Core.arraycopy(a, 1, a, extra + 1, i - 1)
    else
        _growend!(a, extra)
        Core.arraycopy(a, i + extra, a, i, n - i + 1)
    end
    clear_references!(a, i, i + extra - 1)
    return a
end

# Removes `count` elements from index `i` on, moving the shorter side.
function _deleteat!(a::Vector, i::Int, count::Int)
    after = length(a) - (i + count - 1)
    if i - 1 < after
        Core.arraycopy(a, count + 1, a, 1, i - 1)
        return _deletebeg!(a, count)
    end
    Core.arraycopy(a, i, a, i + count, after)
    return _deleteend!(a, count)
end

# Adding

"Adds items to a collection, at the end if it has an order, and returns the collection."
@inline function push!(a::Vector{T}, x) where {T}
    item = x isa T ? x : convert(T, x)::T
    n = add_int(getfield(getfield(a, :size), 1), 1)
    slt_int(capacity(a), n) && reserve_end!(a, n)
    setfield!(a, :size, (n,))
    return Core.arrayset(a, item, n)
end
function push!(a::Vector{Any}, @nospecialize x)
    n = add_int(getfield(getfield(a, :size), 1), 1)
    slt_int(capacity(a), n) && reserve_end!(a, n)
    setfield!(a, :size, (n,))
    return Core.arrayset(a, x, n)
end
function push!(a::AbstractVector{T}, x) where {T}
    item = convert(T, x)
    resize!(a, length(a) + 1)
    a[lastindex(a)] = item
    return a
end
push!(collection, x, y) = push!(push!(collection, x), y)
function push!(collection, x, y, z, rest...)
    push!(push!(push!(collection, x), y), z)
    for item in rest
        push!(collection, item)
    end
    return collection
end
push!(collection::Union{AbstractVector,AbstractSet}) = collection

"Adds items to the front of a collection, keeping their order, and returns the collection."
function pushfirst!(a::Vector{T}, x) where {T}
    item = x isa T ? x : convert(T, x)::T
    return Core.arrayset(_growbeg!(a, 1), item, 1)
end
pushfirst!(a::AbstractVector, x) = prepend!(a, (x,))
pushfirst!(collection, x, y, rest...) = pushfirst!(pushfirst!(collection, y, rest...), x)
pushfirst!(a::AbstractVector) = a

"Adds the elements of each further collection to the end of the first, and returns it."
function append!(a::Vector{T}, items::Buffer{T}) where {T}
    n, extra = length(a), length(items)
    Core.arraycopy(_growend!(a, extra), n + 1, items, 1, extra)
    return a
end
function append!(a::AbstractVector, items)
    if a isa Vector && IteratorSize(items) isa Union{HasLength,HasShape}
        needed = length(a) + Int(length(items))
        capacity(a) < needed && reserve_end!(a, needed)
    end
    for item in (items === a ? copy(a) : items)
        push!(a, item)
    end
    return a
end
function append!(a::AbstractVector, collections...)
    for items in collections
        append!(a, items)
    end
    return a
end

"Adds the elements of each further collection to the front of the first, and returns it."
function prepend!(a::Vector{T}, items) where {T}
    block = items isa Buffer{T} && items !== a ? items : collect(T, items)
    Core.arraycopy(_growbeg!(a, length(block)), 1, block, 1, length(block))
    return a
end
function prepend!(a::AbstractVector{T}, items) where {T}
    block, n = collect(T, items), length(a)
    resize!(a, n + length(block))
    copyto!(a, firstindex(a) + length(block), a, firstindex(a), n)
    return copyto!(a, block)
end
function prepend!(a::AbstractVector, collections...)
    for i in nfields(collections):-1:1
        prepend!(a, collections[i])
    end
    return a
end

"Puts `x` at index `i`, moving later elements up, and returns the vector."
function insert!(a::Vector{T}, i::Integer, x) where {T}
    item = x isa T ? x : convert(T, x)::T
    1 <= i <= length(a) + 1 || throw_boundserror(a, (i,))
    return Core.arrayset(_growat!(a, Int(i), 1), item, Int(i))
end

"Sets the length of a vector. New elements are uninitialized."
function resize!(a::Vector, wanted::Integer)
    n, old = Int(wanted), length(a)
    n < 0 && throw_argument_error("new length must be ≥ 0")
    return n >= old ? _growend!(a, n - old) : _deleteend!(a, old - n)
end

"Reserves room for `n` elements in all, at the front if `first`; gives room back unless `shrink` is false."
function sizehint!(a::Vector, n::Integer; first::Bool=false, shrink::Bool=true)
    wanted = max(Int(n), length(a))
    total = length(getfield(a, :ref).mem)
    available = first ? room_before(a) + length(a) : capacity(a)
    if available < wanted || (shrink && wanted < total - (total >> 3))
        reallocate!(a, first ? wanted - length(a) : 0, wanted)
    end
    return a
end
sizehint!(a::AbstractVector, n::Integer; first::Bool=false, shrink::Bool=true) = a

# Removing

"Removes an item from a collection, the last if it has an order, and returns the item."
@inline function pop!(a::Vector)
    n = length(a)
    n === 0 && throw_argument_error("array must be non-empty")
    item = Core.arrayref(a, n)
    Core.arrayunset(a, n)
    setfield!(a, :size, (sub_int(n, 1),))
    return item
end

"Removes the first item of a collection and returns it."
function popfirst!(a::Vector)
    length(a) === 0 && throw_argument_error("array must be non-empty")
    item = Core.arrayref(a, 1)
    _deletebeg!(a, 1)
    return item
end

"Removes the element at index `i` and returns it, or returns `default` if there is none."
function popat!(a::Union{Vector,BitVector}, i::Integer)
    item = a[i]
    deleteat!(a, i)
    return item
end
popat!(a::Union{Vector,BitVector}, i::Integer, default) = 1 <= i <= length(a) ? popat!(a, i) : default

"Removes every element of a collection and returns it."
empty!(a::Vector) = _deleteend!(a, length(a))

# The rest of this file needs only `_growat!`, `_deleteat!` and `move_element!`, which `BitVector`
# has too.
const Resizable = Union{Vector,BitVector}

function move_element!(a::Vector, to::Int, from::Int)
    Core.arrayisassigned(a, from) ? Core.arrayset(a, Core.arrayref(a, from), to) : Core.arrayunset(a, to)
    return a
end

"Removes the elements at an index, at sorted indices or where a mask is true, and returns the vector."
function deleteat!(a::Resizable, i::Integer)
    1 <= i <= length(a) || throw_boundserror(a, (i,))
    return _deleteat!(a, Int(i), 1)
end

function deleteat!(a::Resizable, indices)
    if indices isa AbstractVector{Bool}
        length(indices) == length(a) || throw_boundserror(a, indices)
        return delete_sorted!(a, findall(indices))
    elseif indices isa AbstractUnitRange{<:Integer}
        isempty(indices) && return a
        first(indices) >= 1 || throw_boundserror(a, (first(indices),))
        last(indices) <= length(a) || throw_boundserror(a, (last(indices),))
        return _deleteat!(a, Int(first(indices)), Int(length(indices)))
    end
    return delete_sorted!(a, indices === a ? copy(a) : indices)
end

function delete_sorted!(a::Resizable, indices)
    n, kept, previous = length(a), 0, 0
    for index in indices
        i = to_index(index)::Int
        1 <= i <= n || throw_boundserror(a, (i,))
        i > previous || throw_argument_error("indices must be unique and sorted")
        kept = move_down!(a, kept, previous + 1, i - 1)
        previous = i
    end
    return resize!(a, move_down!(a, kept, previous + 1, n))
end

# Moves the elements `from:to` to follow index `kept`, and returns the index of the last.
function move_down!(a::Resizable, kept::Int, from::Int, to::Int)
    kept + 1 == from && return to
    for i in from:to
        move_element!(a, kept += 1, i)
    end
    return kept
end

"Removes all but the elements at sorted indices or where a mask is true, and returns the vector."
function keepat!(a::AbstractVector, indices)
    if indices isa AbstractVector{Bool}
        length(indices) == length(a) || throw_boundserror(a, indices)
        return keepat!(a, findall(indices))
    end
    to = previous = firstindex(a) - 1
    for i in indices
        checkbounds(a, i)
        i > previous || throw_argument_error("indices must be unique and sorted")
        previous = Int(i)
        to += 1
        to == previous || (a[to] = a[previous])
    end
    return deleteat!(a, to+1:lastindex(a))
end

"Replaces the elements at the given indices by those of `items`, and returns what was there."
function splice!(a::Resizable, i::Integer, items=())
    removed = a[i]
    replace_span!(a, Int(i), 1, items)
    return removed
end
function splice!(a::Resizable, r::AbstractUnitRange{<:Integer}, items=())
    removed = a[r]
    replace_span!(a, Int(first(r)), Int(length(r)), items)
    return removed
end
function splice!(a::Resizable, indices)
    removed = a[collect(Int, indices)]
    deleteat!(a, indices)
    return removed
end

function replace_span!(a::Resizable, i::Int, count::Int, items)
    block = items === () ? eltype(a)[] : collect(eltype(a), items)
    extra = length(block) - count
    extra == 0 || 1 <= i <= length(a) + 1 || throw_boundserror(a, (i,))
    extra > 0 && _growat!(a, i, extra)
    extra < 0 && _deleteat!(a, i, -extra)
    return copyto!(a, i, block, 1, length(block))
end

"Drops the elements for which `keep` is false, and returns the collection."
function filter!(keep, a::AbstractVector)
    to = firstindex(a)
    for item in a
        a[to] = item # Stays checked: `keep` could shrink `a`.
        to += keep(item)::Bool
    end
    return to > lastindex(a) ? a : resize!(a, to - firstindex(a))
end
