# Equality, order and hashing of arrays. Arrays of any types are equal if their axes and elements are.

function (==)(A::AbstractArray, B::AbstractArray)
    axes(A) == axes(B) || return false
    unknown = false
    for i in shared_indices(A, B)
        same = @inbounds(A[i]) == @inbounds(B[i])
        if same === missing
            unknown = true
        elseif !same
            return false
        end
    end
    return unknown ? missing : true
end

function isequal(A::AbstractArray, B::AbstractArray)
    A === B && return true
    axes(A) == axes(B) || return false
    for i in shared_indices(A, B)
        isequal(@inbounds(A[i]), @inbounds(B[i])) || return false
    end
    return true
end

# The indices that read both of two arrays with equal axes fastest.
function shared_indices(A::AbstractArray, B::AbstractArray)
    return A isa AbstractVector ? axes1(A) : eachindex(IndexStyle(A, B), A)
end

(==)(a::OneTo, b::OneTo) = a.stop == b.stop
function (==)(a::OrdinalRange, b::OrdinalRange)
    (isempty(a) || isempty(b)) && return isempty(a) && isempty(b)
    first(a) == first(b) && last(a) == last(b) && first(axes1(a)) == first(axes1(b)) || return false
    return first(a) == last(a) || step(a) == step(b)
end

function cmp(a::AbstractVector, b::AbstractVector)
    i, j = firstindex(a), firstindex(b)
    for k in 0:min(length(a), length(b))-1
        x, y = a[i+k], b[j+k]
        isequal(x, y) || return isless(x, y) ? -1 : 1
    end
    return cmp(length(a), length(b))
end

isless(a::AbstractVector, b::AbstractVector) = cmp(a, b) < 0
isless(a::AbstractArray{<:Any,0}, b::AbstractArray{<:Any,0}) = isless(a[], b[])

# Beyond this many elements only an even sample is hashed, so that huge ranges hash at once.
const HASHED_ELEMENTS = 32768

function hash(A::AbstractArray, h::UInt)
    h += 0x7b1f3e5a9d2c4867
    for axis in axes(A)
        h = hash(last(axis), hash(first(axis), h))
    end
    n = length(A)
    if n <= HASHED_ELEMENTS
        seed = h
        for item in A # The elements' hashes do not wait for each other.
            h = bitrotate(h, 23) * 0x9e3779b97f4a7c15 + hash(item, seed)::UInt
        end
    else
        for i in lastindex(A):-((n ÷ HASHED_ELEMENTS + 1) | 1):firstindex(A)
            h = hash(A[i], h)::UInt
        end
    end
    return h
end
