# Binary search in sorted vectors.

function searchsortedfirst(v::AbstractVector, x, lo::Integer, hi::Integer, order::Ordering)
    start, count = Int(lo), Int(hi - lo + 1)
    while count > 0
        half = count >>> 1
        before = lt(order, v[start+half], x)::Bool
        start = ifelse(before, start + half + 1, start)
        count = ifelse(before, count - half - 1, half)
    end
    return start
end

function searchsortedlast(v::AbstractVector, x, lo::Integer, hi::Integer, order::Ordering)
    start, count = Int(lo), Int(hi - lo + 1)
    while count > 0
        half = count >>> 1
        after = lt(order, x, v[start+half])::Bool
        start = ifelse(after, start, start + half + 1)
        count = ifelse(after, half, count - half - 1)
    end
    return start - 1
end

function searchsorted(v::AbstractVector, x, lo::Integer, hi::Integer, order::Ordering)
    start = searchsortedfirst(v, x, lo, hi, order)
    return start:searchsortedlast(v, x, start, hi, order)
end

for search in (:searchsortedfirst, :searchsortedlast, :searchsorted)
    @eval begin
        $search(v::AbstractVector, x, order::Ordering) = $search(v, x, firstindex(v), lastindex(v), order)
        function $search(v::AbstractVector, x; lt=isless, by=identity, rev::Union{Bool,Nothing}=nothing,
                         order::Ordering=Forward)
            return $search(v, x, firstindex(v), lastindex(v), ord(lt, by, rev, order))
        end
    end
end

"""
    searchsortedfirst(v, x; keywords...)

The first index of sorted `v` whose element is not before `x`, or `lastindex(v) + 1`.
"""
searchsortedfirst

"""
    searchsortedlast(v, x; keywords...)

The last index of sorted `v` whose element is not after `x`, or `firstindex(v) - 1`.
"""
searchsortedlast

"""
    searchsorted(v, x; keywords...)

The indices of sorted `v` that hold equals of `x`; if none, an empty range where `x` belongs.
"""
searchsorted

"""
    insorted(x, v; keywords...)

Whether sorted `v` holds an equal of `x`.
"""
insorted(x, v::AbstractVector; keywords...) = !isempty(searchsorted(v, x; keywords...))
