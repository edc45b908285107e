# Indexing any array with any indices, in terms of the one scalar `getindex` or `setindex!` that
# its `IndexStyle` promises.

@propagate_inbounds function getindex(A::AbstractArray, I...)
    is_canonical(A, I) && throw(CanonicalIndexError("getindex", typeof(A)))
    return get_indices(A, to_indices(A, I))
end

@propagate_inbounds function setindex!(A::AbstractArray, value, I...)
    is_canonical(A, I) && throw(CanonicalIndexError("setindex!", typeof(A)))
    set_indices!(A, value, to_indices(A, I))
    return A
end

# Whether these are the indices that the array's own method should have taken.
@inline function is_canonical(A::AbstractArray{T,N}, I::Tuple) where {T,N}
    return IndexStyle(A) isa IndexLinear ? I isa Tuple{Int} : I isa NTuple{N,Int}
end

# One element

# The position `I`, known to be in bounds, as the indices that the array's own methods take.
@inline function canonical_position(A::AbstractArray{T,N}, I::Tuple) where {T,N}
    IndexStyle(A) isa IndexLinear && return (linear_index(axes(A), I),)
    nfields(I) === 1 && return position_of(axes(A), getfield(I, 1))
    return fitted_position(axes(A), I)
end

fitted_position(::Tuple{}, I::Tuple) = ()
@inline function fitted_position(shape::Tuple, I::Tuple)
    I === () && return map(first, shape)
    return (getfield(I, 1), fitted_position(tail(shape), tail(I))...)
end

@propagate_inbounds function get_indices(A::AbstractArray, I::Tuple{Vararg{Int}})
    is_canonical(A, I) && return A[I...]
    @boundscheck checkbounds(A, I...)
    position = canonical_position(A, I)
    return @inbounds A[position...]
end

@propagate_inbounds function set_indices!(A::AbstractArray, value, I::Tuple{Vararg{Int}})
    is_canonical(A, I) && return setindex!(A, value, I...)
    @boundscheck checkbounds(A, I...)
    position = canonical_position(A, I)
    return @inbounds setindex!(A, value, position...)
end

# Many elements

# The axes of the result of indexing with `I`: those of its arrays, one after another.
index_shape() = ()
@inline index_shape(::Real, rest...) = index_shape(rest...)
@inline index_shape(index::AbstractArray, rest...) = (axes(index)..., index_shape(rest...)...)

# The `k`th of the indices that a plain index stands for.
nth_index(i::Real, k::Int) = i
@inline nth_index(indices::AbstractArray, k::Int) = @inbounds indices[firstindex(indices)+k-1]

index_count(index) = unchecked_oneto(Int(length(index)))

# Packages extend the functions with underscores, for their own types of index and array.
@propagate_inbounds get_indices(A::AbstractArray, I::Tuple) = _getindex(IndexStyle(A), A, I...)
@propagate_inbounds set_indices!(A::AbstractArray, items, I::Tuple) = _setindex!(IndexStyle(A), A, items, I...)

@inline function _getindex(style::IndexStyle, A::AbstractArray, I...)
    @boundscheck checkbounds(A, I...)
    return _unsafe_getindex(style, A, I...)
end

@inline _unsafe_getindex(::IndexStyle, A::AbstractArray, I...) = gather(A, I)

function gather(A::AbstractArray, I::Tuple)
    dest = similar(A, index_shape(I...))
    k = firstindex(dest)
    inner, others = getfield(I, 1), ensure_indexable(tail(I))
    for counts in CartesianIndices(map(index_count, others))
        outer = map(nth_index, others, counts.I)
        for i in inner
            @inbounds dest[k] = A[i, outer...]
            k += 1
        end
    end
    return dest
end

@inline function _setindex!(::IndexStyle, A::AbstractArray, items, I...)
    @boundscheck checkbounds(A, I...)
    return scatter!(A, items, I)
end

function scatter!(A::AbstractArray, items, I::Tuple)
    items isa AbstractArray || throw_argument_error("indexed assignment with a single value to possibly many \
        locations is not supported; perhaps use broadcasting `.=` instead?")
    setindex_shape_check(items, map(length, index_shape(I...))...)
    source, indices = unalias(A, items), map(index -> unalias(A, index), I)
    inner, others = getfield(indices, 1), tail(indices)
    k = firstindex(source)
    for counts in CartesianIndices(map(index_count, others))
        outer = map(nth_index, others, counts.I)
        for i in inner
            @inbounds A[i, outer...] = source[k]
            k += 1
        end
    end
    return A
end

# The items fit if the counts agree and, unless one side is flat, the dimensions other than one do.
function setindex_shape_check(items::AbstractArray, dims::Integer...)
    if length(items) == dims_product(dims)
        (size(items) == dims || nfields(dims) <= 1 || ndims(items) <= 1) && return nothing
        ours, theirs = filter(!=(1), Int[dims...]), filter(!=(1), Int[size(items)...])
        (ours == theirs || length(theirs) <= 1) && return nothing
    end
    throw_assignment_mismatch(items, dims)
end

@noinline function throw_assignment_mismatch(items, dims)
    message = nfields(dims) == 1 ? string(length(items), " elements to ", dims[1], " destinations") :
              string(dims2string(size(items)), " array to ", dims2string(dims), " destination")
    throw(DimensionMismatch("tried to assign " * message))
end

function dims2string(dims)
    return isempty(dims) ? "0-dimensional" : length(dims) == 1 ? string(dims[1], "-element") : join(dims, '×')
end
