# Copying elements between arrays, and from iterators into arrays. A copy behaves as if the source
# were read in full before the destination is written.

"A new collection that holds the same elements."
copy(A::AbstractArray) = copymutable(A)
copymutable(A::AbstractArray) = copyto!(similar(A), A)
copymutable(itr) = collect(itr)

"Makes `dest` hold just the elements of `source`, and returns it."
function copy!(dest::AbstractVector, source::AbstractVector)
    firstindex(dest) == firstindex(source) ||
        throw_argument_error("vectors must have the same offset for copy! (consider using `copyto!`)")
    length(dest) == length(source) || resize!(dest, length(source))
    return copyto!(dest, source)
end
function copy!(dest::AbstractArray, source::AbstractArray)
    axes(dest) == axes(source) ||
        throw_argument_error("arrays must have the same axes for copy! (consider using `copyto!`)")
    return copyto!(dest, source)
end

@noinline throw_negative_copy() = throw(ArgumentError("Number of elements to copy must be non-negative."))

@inline function check_span(A::AbstractArray, start::Int, n::Int)
    (start >= firstindex(A) && n - 1 <= lastindex(A) - start) || throw_boundserror(A, (start:start+n-1,))
    return nothing
end

"Copies `n` elements of `source`, from index `from` on, to `dest` from index `to` on. Returns `dest`."
function copyto!(dest::Buffer, to::Integer, source::Buffer, from::Integer, n::Integer)
    n == 0 && return dest
    n > 0 || throw_negative_copy()
    check_span(dest, Int(to), Int(n))
    check_span(source, Int(from), Int(n))
    return unsafe_copyto!(dest, to, source, from, n)
end
copyto!(dest::Buffer, source::Buffer) = copyto!(dest, 1, source, 1, length(source))

function unsafe_copyto!(dest::Buffer{T}, to, source::Buffer{S}, from, n) where {T,S}
    i, j = Int(to), Int(from)
    if T === S
        Core.arraycopy(dest, i, source, j, Int(n))
        return dest
    end
    for k in 0:Int(n)-1
        if Core.arrayisassigned(source, j + k)
            Core.arrayset(dest, convert(T, Core.arrayref(source, j + k))::T, i + k)
        else
            Core.arrayunset(dest, i + k)
        end
    end
    return dest
end

function copyto!(dest::AbstractArray, to::Integer, source::AbstractArray, from::Integer, n::Integer)
    n == 0 && return dest
    n > 0 || throw_negative_copy()
    i, j = Int(to), Int(from)
    check_span(dest, i, Int(n))
    check_span(source, j, Int(n))
    items = unalias(dest, source)
    for k in 0:Int(n)-1
        @inbounds dest[i+k] = items[j+k]
    end
    return dest
end

function copyto!(dest::AbstractArray, to::Integer, source::AbstractArray, from::Integer)
    checkbounds(source, from)
    return copyto!(dest, to, source, from, lastindex(source) - from + 1)
end

function copyto!(dest::AbstractArray, to::Integer, source::AbstractArray)
    n = Int(length(source))
    n == 0 && return dest
    (IndexStyle(source) isa IndexLinear || source isa AbstractVector) &&
        return copyto!(dest, to, source, firstindex(source), n)
    check_span(dest, Int(to), n)
    items, k = unalias(dest, source), Int(to)
    rows = axes1(items)
    for outer in CartesianIndices(tail_or_empty(axes(items))), i in rows
        @inbounds dest[k] = ndims(items) == 0 ? items[] : items[i, outer.I...]
        k += 1
    end
    return dest
end

tail_or_empty(t::Tuple) = t === () ? () : tail(t)

function copyto!(dest::AbstractArray, source::AbstractArray)
    if IndexStyle(dest) isa IndexLinear || axes(dest) != axes(source)
        return copyto!(dest, firstindex(dest), source)
    end
    items = unalias(dest, source)
    each_position(axes(dest)) do I
        @inbounds dest[I...] = items[I...]
    end
    return dest
end

function copyto!(dest::AbstractArray, source)
    i, stop = firstindex(dest), lastindex(dest)
    for item in source
        i > stop && throw_argument_error("destination has fewer elements than required")
        dest[i] = item
        i += 1
    end
    return dest
end

function copyto!(dest::AbstractArray, to::Integer, source)
    i = Int(to)
    for item in source
        dest[i] = item
        i += 1
    end
    return dest
end

function copyto!(dest::AbstractArray, to::Integer, source, from::Integer)
    from < 1 && throw_argument_error(string("source start offset (", from, ") is < 1"))
    remaining = Iterators.drop(source, from - 1)
    isempty(remaining) && throw_argument_error("source has fewer elements than required")
    return copyto!(dest, to, remaining)
end

function copyto!(dest::AbstractArray, to::Integer, source, from::Integer, n::Integer)
    n == 0 && return dest
    n > 0 || throw_negative_copy()
    from < 1 && throw_argument_error(string("source start offset (", from, ") is < 1"))
    check_span(dest, Int(to), Int(n))
    k = 1 - Int(from)
    for item in source
        k >= 0 && (dest[to+k] = item)
        (k += 1) == n && return dest
    end
    throw_argument_error("source has fewer elements than required")
end

function copyto!(dest::AbstractArray, to::CartesianIndices, source::AbstractArray, from::CartesianIndices)
    isempty(to) && return dest
    size(to) == size(from) || throw_argument_error(
        string("source and destination must have same size (got ", size(from), " and ", size(to), ")"))
    checkbounds(dest, to)
    checkbounds(source, from)
    items = unalias(dest, source)
    each_position(axes(to)) do I
        @inbounds dest[to[I...]] = items[from[I...]]
    end
    return dest
end
