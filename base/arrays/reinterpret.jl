# `ReinterpretArray`: the bytes of one array of plain data, seen as elements of another type.
#
# Contiguous parents are read through a pointer. For any other, the parent's elements that overlap
# the wanted one are copied through a scratch buffer.

function check_reinterpretable(::Type{T}, ::Type{S}) where {T,S}
    Core.typeflag(T, :isbits) && Core.typeflag(S, :isbits) && return nothing
    culprit = Core.typeflag(T, :isbits) ? S : T
    throw_argument_error(string("cannot reinterpret `", S, "` as `", T, "`, type `", culprit,
                                "` is not a bits type"))
end

function reinterpret(::Type{T}, A::AbstractArray{S,N}) where {T,S,N}
    check_reinterpretable(T, S)
    A isa ReinterpretArray{S,N,<:Any,<:Any,false} && return reinterpret(T, A.parent)
    T === S && return A
    from, to = element_bytes(S), element_bytes(T)
    if from != to
        (N == 0 || from == 0 || to == 0) && throw_argument_error(
            string("cannot reinterpret a zero-dimensional or singleton `", S, "` array to `", T,
                   "` which is of a different size"))
        size(A, 1) * from % to == 0 || throw_argument_error(string("cannot reinterpret an `", S, "` array to `", T,
            "` whose first dimension has size `", size(A, 1), "`. The resulting array would have a non-integral first dimension."))
        require_one_based_indexing(A)
    end
    return ReinterpretArray{T,N,S,typeof(A),false}(A)
end

function reinterpret(::typeof(reshape), ::Type{T}, A::AbstractArray{S,M}) where {T,S,M}
    check_reinterpretable(T, S)
    T === S && return A
    from, to = element_bytes(S), element_bytes(T)
    if from != to && (min(from, to) == 0 || max(from, to) % min(from, to) != 0)
        throw_argument_error(string("`reinterpret(reshape, T, a)` requires that one of `sizeof(T)` (got ", to,
            ") and `sizeof(eltype(a))` (got ", from, ") be an integer multiple of the other"))
    elseif to > from && axes1(A) != 1:to÷from
        throw_argument_error(string("`reinterpret(reshape, ", T, ", a)` where `eltype(a)` is ", S,
            " requires that `axes(a, 1)` (got ", axes1(A), ") be equal to 1:", to ÷ from, " (from the ratio of element sizes)"))
    end
    return ReinterpretArray{T,from == to ? M : from > to ? M + 1 : M - 1,S,typeof(A),true}(A)
end

function size(A::ReinterpretArray{T,N,S,P,reshaped}) where {T,N,S,P,reshaped}
    dims, from, to = size(A.parent), element_bytes(S), element_bytes(T)
    from == to && return dims
    reshaped || return (dims[1] * from ÷ to, tail(dims)...)
    return N > ndims(P) ? (from ÷ to, dims...) : tail(dims)
end

parent(A::ReinterpretArray) = A.parent
IndexStyle(::Type{<:ReinterpretArray}) = IndexLinear()
dataids(A::ReinterpretArray) = dataids(A.parent)
unaliascopy(A::ReinterpretArray) = typeof(A)(unaliascopy(A.parent))
elsize(::Type{<:ReinterpretArray{T}}) where {T} = element_bytes(T)
unsafe_convert(::Type{Ptr{T}}, A::ReinterpretArray{<:Any,<:Any,S}) where {T,S} = Ptr{T}(pointer(A.parent))

function strides(A::ReinterpretArray{T,N,S}) where {T,N,S}
    A.parent isa Contiguous && return size_to_strides(1, size(A)...)
    element_bytes(S) == element_bytes(T) || throw_argument_error("Parent must be contiguous.")
    return strides(A.parent)
end

const Addressable = Union{Buffer,FastContiguousSubArray{<:Any,<:Any,<:Buffer}}

@inline function getindex(A::ReinterpretArray{T}, i::Int) where {T}
    @boundscheck checkbounds(A, i)
    source = A.parent
    Core.typeflag(T, :singleton) && return T.instance
    source isa Addressable && return GC.@preserve source unsafe_load(Ptr{T}(pointer(source)), i)
    scratch, _, skipped = overlapping_elements(A, i)
    return GC.@preserve scratch unsafe_load(Ptr{T}(pointer(scratch)) + skipped)
end

@inline function setindex!(A::ReinterpretArray{T}, value, i::Int) where {T}
    @boundscheck checkbounds(A, i)
    item, dest = convert(T, value)::T, A.parent
    Core.typeflag(T, :singleton) && return A
    if dest isa Addressable
        GC.@preserve dest unsafe_store!(Ptr{T}(pointer(dest)), item, i)
    else
        scratch, start, skipped = overlapping_elements(A, i)
        GC.@preserve scratch unsafe_store!(Ptr{T}(pointer(scratch)) + skipped, item)
        copyto!(dest, start, scratch)
    end
    return A
end

# The parent's elements that hold element `i`, the index of the first, and the bytes before `i` in it.
function overlapping_elements(A::ReinterpretArray{T,N,S}, i::Int) where {T,N,S}
    before, skipped = divrem((i - 1) * element_bytes(T), element_bytes(S))
    n, start = cld(skipped + element_bytes(T), element_bytes(S)), firstindex(A.parent) + before
    return (copyto!(Memory{S}(undef, n), 1, A.parent, start, n), start, skipped)
end
