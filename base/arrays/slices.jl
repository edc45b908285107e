# Arrays of the slices of another array, and mapping over slices.

"An array whose elements are slices of a parent array."
abstract type AbstractSlices{T,N} <: AbstractArray{T,N} end

"""
The views of `parent` that `eachslice` gives. For each of the parent's dimensions, `slicemap` holds
`:` or the dimension of this array that indexes it.
"""
struct Slices{P,SM,AX,S,N} <: AbstractSlices{S,N}
    parent::P
    slicemap::SM
    axes::AX
end

"The `Slices` that `eachrow` gives."
const RowSlices{P<:AbstractMatrix,AX,S<:AbstractVector} = Slices{P,Tuple{Int,Colon},AX,S,1}
"The `Slices` that `eachcol` gives."
const ColumnSlices{P<:AbstractMatrix,AX,S<:AbstractVector} = Slices{P,Tuple{Colon,Int},AX,S,1}

@inline slice_indices(slicemap::Tuple, I::Tuple) = map(entry -> entry isa Colon ? entry : I[entry], slicemap)
first_slice(A, slicemap, shape) = view(A, slice_indices(slicemap, map(first, shape))...)

@inline function Slices(A::P, slicemap::SM, shape::AX) where {P,SM,AX}
    S = any(isempty, shape) ? Core.return_type(Tuple{typeof(first_slice),P,SM,AX}) :
        typeof(first_slice(A, slicemap, shape))
    return Slices{P,SM,AX,S,nfields(shape)}(A, slicemap, shape)
end

"The views of `A` at each index along `dims`. Unless `drop`, the result keeps the other dimensions, with length one."
@inline function eachslice(A::AbstractArray{T,N}; dims, drop::Bool=true) where {T,N}
    chosen = as_dims(dims)
    for d in chosen
        1 <= d <= N || throw(DimensionMismatch(string("Invalid dimension ", d)))
    end
    allunique(chosen) || throw(DimensionMismatch(string("Dimensions ", chosen, " are not unique")))
    drop && return Slices(A, ntuple(d -> something(findfirst(==(d), chosen), :), Val(N)),
                          map(d -> axes(A, d), chosen))
    return Slices(A, ntuple(d -> d in chosen ? d : (:), Val(N)),
                  ntuple(d -> d in chosen ? axes(A, d) : reduced_index(axes(A, d)), Val(N)))
end

"The rows of a matrix or vector, as a vector of views."
eachrow(A::AbstractMatrix) = Slices(A, (1, :), (axes(A, 1),))
eachrow(v::AbstractVector) = eachrow(reshape(v, length(v), 1))

"The columns of a matrix or vector, as a vector of views."
eachcol(A::AbstractMatrix) = Slices(A, (:, 1), (axes(A, 2),))
eachcol(v::AbstractVector) = eachcol(reshape(v, length(v), 1))

axes(s::Slices) = s.axes
size(s::Slices) = map(length, s.axes)
parent(s::Slices) = s.parent

@inline function getindex(s::Slices{P,SM,AX,S,N}, I::Vararg{Int,N}) where {P,SM,AX,S,N}
    @boundscheck checkbounds(s, I...)
    return @inbounds view(s.parent, slice_indices(s.slicemap, I)...)
end

@inline function setindex!(s::Slices{P,SM,AX,S,N}, value, I::Vararg{Int,N}) where {P,SM,AX,S,N}
    @boundscheck checkbounds(s, I...)
    s.parent[slice_indices(s.slicemap, I)...] = value
    return s
end

"Calls `f` on a copy of each slice of `A` that spans `dims`, and joins the results in the slices' places."
function mapslices(f, A::AbstractArray{T,N}; dims) where {T,N}
    isempty(dims) && return map(f, A)
    for d in dims
        d isa Integer || throw_argument_error(string("mapslices: dimension must be an integer, got ", d))
        d >= 1 || throw_argument_error(string("mapslices: dimension must be ≥ 1, got ", d))
    end
    spanned = ntuple(d -> d in dims, Val(N))
    positions = CartesianIndices(reduced_indices(A, dims))
    place(I) = map((whole, i) -> whole ? (:) : i, spanned, I.I)
    results = map(I -> f(A[place(I)...]), positions)
    isempty(results) && throw_argument_error("mapslices: there are no slices to take the result's shape from")
    model = first(results)
    all(d -> cat_size(model, d) == 1, count(spanned)+1:cat_ndims(model)) || throw(DimensionMismatch(
        string("mapslices cannot assign slice f(x) of size ", size(model), " into output of ",
               count(spanned), " dimensions")))
    shape = ntuple(d -> spanned[d] ? cat_size(model, count(spanned[1:d])) : size(A, d), Val(N))
    dest = similar(A, fold_left(block_eltype, promote_type, NoInit(), results), shape)
    for I in positions
        result = results[I]
        dest[place(I)...] = result isa AbstractArray ? result : fill(result, 1)
    end
    return dest
end

# `A` with only the first of each set of equal slices along dimension `d`.
function unique_slices(A::AbstractArray{T,N}, d::Integer) where {T,N}
    1 <= d <= N || return copy(A)
    kept = unique(i -> selectdim(A, d, i), axes(A, d))
    return A[ntuple(k -> k == d ? kept : (:), Val(N))...]
end
