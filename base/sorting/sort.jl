# The sorting functions that programs call.

sort!(v::AbstractVector, alg::Algorithm, order::Ordering) = sort!(v, firstindex(v), lastindex(v), alg, order)

"""
    sort!(v; alg, lt=isless, by=identity, rev=false, order=Base.Order.Forward)
    sort!(A; dims, ...)

Sort in place; equal elements keep their order unless `alg` says otherwise.
"""
function sort!(v::AbstractVector; alg::Algorithm=defalg(v), lt=isless, by=identity,
               rev::Union{Bool,Nothing}=nothing, order::Ordering=Forward, scratch=nothing, dims::Integer=1)
    dims == 1 || throw(ArgumentError("dimension out of range"))
    return sort!(v, alg, ord(lt, by, rev, order))
end

function sort!(A::AbstractArray; dims::Integer, alg::Algorithm=defalg(A), lt=isless, by=identity,
               rev::Union{Bool,Nothing}=nothing, order::Ordering=Forward, scratch=nothing)
    return sort_along!(A, Int(dims), alg, ord(lt, by, rev, order))
end

function sort_along!(A::AbstractArray, dim::Int, alg, order)
    1 <= dim <= ndims(A) || throw(ArgumentError("dimension out of range"))
    isempty(A) && return A
    count = size(A, dim)
    stride = 1
    for earlier in 1:dim-1
        stride *= size(A, earlier)
    end
    line = Vector{eltype(A)}(undef, count)
    for block in firstindex(A):stride*count:lastindex(A), start in block:block+stride-1
        for i in 1:count
            line[i] = A[start+(i-1)*stride]
        end
        sort!(line, alg, order)
        for i in 1:count
            A[start+(i-1)*stride] = line[i]
        end
    end
    return A
end

mutable_copy(A::AbstractArray) = copyto!(similar(A), A)

"""
    sort(v; keywords...)

A sorted copy of an array or of a tuple of one element type; see [`sort!`](@ref).
"""
sort(A::AbstractArray; keywords...) = sort!(mutable_copy(A); keywords...)

@inline function sort(t::Tuple{T,Vararg{T}}; lt=isless, by=identity, rev::Union{Bool,Nothing}=nothing, order::Ordering=Forward) where {T}
    ordering = ord(lt, by, rev, order)
    length(t) <= 8 && return afoldl((sorted, x) -> insert_sorted(sorted, x, ordering), (), t...)
    items = sort!(T[t...]; order=ordering)
    return ntuple(i -> items[i], Val(length(t)))
end

insert_sorted(::Tuple{}, x, order::Ordering) = (x,)
@inline function insert_sorted(sorted::Tuple, x, order::Ordering)
    return lt(order, x, last(sorted)) ? (insert_sorted(front(sorted), x, order)..., last(sorted)) : (sorted..., x)
end
sort(::Tuple{}; keywords...) = ()
sort!(r::AbstractUnitRange) = r

function sort(r::AbstractRange; keywords...)
    isempty(keywords) || return sort!(collect(r); keywords...)
    return r isa AbstractUnitRange || issorted(r) ? r : reverse(r)
end

"""
    issorted(itr; lt=isless, by=identity, rev=false, order=Base.Order.Forward)

Whether no element comes before the one that precedes it.
"""
function issorted(itr; lt=isless, by=identity, rev::Union{Bool,Nothing}=nothing, order::Ordering=Forward)
    return issorted(itr, ord(lt, by, rev, order))
end

issorted(r::AbstractRange, ::ForwardOrdering) = length(r) <= 1 || step(r) >= zero(step(r))
function issorted(itr, order::Ordering)
    next = iterate(itr)
    next === nothing && return true
    previous, state = next
    while (next = iterate(itr, state)) !== nothing
        current, state = next
        lt(order, current, previous) && return false
        previous = current
    end
    return true
end

"""
    sortperm(A; [dims], keywords...)

The indices that put `A` in order; equal elements keep ascending indices.
"""
sortperm(A::AbstractArray; keywords...) = sortperm!(similar(Array{Int}, axes(A)), A; keywords...)

function sortperm(r::AbstractRange; keywords...)
    isempty(keywords) || return sortperm(collect(r); keywords...)
    r isa AbstractUnitRange && return eachindex(r)
    return issorted(r) ? (1:1:length(r)) : (length(r):-1:1)
end

function fill_indices!(indices::AbstractArray, A::AbstractArray)
    axes(indices) == axes(A) || throw(ArgumentError(string(
        "index array must have the same size/axes as the source array, ", axes(indices), " != ", axes(A))))
    for i in firstindex(A):lastindex(A)
        indices[i] = i
    end
    return indices
end

"""
    sortperm!(indices, A; [dims], keywords...)

Like [`sortperm`](@ref), into `indices`.
"""
function sortperm!(indices::AbstractArray{<:Integer}, A::AbstractArray; alg::Algorithm=DEFAULT_STABLE,
                   lt=isless, by=identity, rev::Union{Bool,Nothing}=nothing, order::Ordering=Forward,
                   initialized::Bool=false, scratch=nothing, dims...)
    return sort!(fill_indices!(indices, A); alg, order=Perm(ord(lt, by, rev, order), A), dims...)
end

function partialsort!(v::AbstractVector, k::Union{Integer,OrdinalRange}, order::Ordering)
    checkbounds(v, k)
    isempty(k) || sort!(v, PartialQuickSort(minimum(k):maximum(k)), order)
    return k isa Integer ? v[k] : view(v, k)
end

"""
    partialsort!(v, k; keywords...)

Rearrange `v` just enough to return what would be at index or range `k` if it were sorted.
"""
function partialsort!(v::AbstractVector, k::Union{Integer,OrdinalRange}; lt=isless, by=identity,
                      rev::Union{Bool,Nothing}=nothing, order::Ordering=Forward, scratch=nothing)
    return partialsort!(v, k, ord(lt, by, rev, order))
end

"""
    partialsort(v, k; keywords...)

Like [`partialsort!`](@ref), on a copy of `v`.
"""
partialsort(v::AbstractVector, k::Union{Integer,OrdinalRange}; keywords...) =
    partialsort!(mutable_copy(v), k; keywords...)

"""
    partialsortperm(v, k; keywords...)

`sortperm(v)[k]`, without sorting all of `v`.
"""
partialsortperm(v::AbstractVector, k::Union{Integer,OrdinalRange}; keywords...) =
    partialsortperm!(similar(Array{Int}, axes(v)), v, k; keywords...)

"""
    partialsortperm!(indices, v, k; keywords...)

Like [`partialsortperm`](@ref), working in `indices`.
"""
function partialsortperm!(indices::AbstractVector{<:Integer}, v::AbstractVector, k::Union{Integer,OrdinalRange};
                          lt=isless, by=identity, rev::Union{Bool,Nothing}=nothing,
                          order::Ordering=Forward, initialized::Bool=false)
    return partialsort!(fill_indices!(indices, v), k, Perm(ord(lt, by, rev, order), v))
end

"""
    sortslices(A; dims, keywords...)

A copy of `A` with its slices along `dims` in order; rows and columns compare lexicographically.
"""
function sortslices(A::AbstractArray; dims::Union{Integer,Tuple{Vararg{Integer}}}, keywords...)
    slices = vec(collect(eachslice(A; dims)))
    result = similar(A)
    for (target, i) in zip(eachslice(result; dims), sortperm(slices; keywords...))
        copyto!(target, slices[i])
    end
    return result
end
