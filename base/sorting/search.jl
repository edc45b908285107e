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

# In an ascending range the answer is a step or so from where a division puts it.
function near_position(r::AbstractRange, x::Real)
    steps = (Float64(x) - Float64(first(r))) / Float64(step(r))
    return firstindex(r) + (steps < length(r) ? unsafe_trunc(Int, max(steps, 0.0)) : Int(length(r)))
end

for search in (:searchsortedfirst, :searchsortedlast)
    @eval function $search(r::AbstractRange{<:HWReal}, x::HWReal, order::ForwardOrdering)
        lo, hi = Int(firstindex(r)), Int(lastindex(r))
        if r isa OrdinalRange{Int,Int} && x isa Int && step(r) > 0 && first(r) <= x <= last(r)
            steps, beyond = divrem(unsigned(x - first(r)), unsigned(step(r)))
            return lo + steps % Int + ($(search === :searchsortedfirst) && !iszero(beyond))
        elseif step(r) > 0 && hi - lo > 4
            near = clamp(near_position(r, x), lo + 1, hi - 2)
            lt(order, r[near-1], x) && lt(order, x, r[near+2]) && return $search(r, x, near, near + 1, order)
        end
        return $search(r, x, lo, hi, order)
    end
end

for search in (:searchsortedfirst, :searchsortedlast, :searchsorted)
    @eval begin
        $search(v::AbstractVector, x, order::Ordering) = $search(v, x, firstindex(v), lastindex(v), order)
        function $search(v::AbstractVector, x; lt=isless, by=identity, rev::Union{Bool,Nothing}=nothing,
                         order::Ordering=Forward)
            return $search(v, x, ord(lt, by, rev, order))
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
