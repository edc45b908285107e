# Joining arrays and scalars into larger arrays, and the functions that array literals call.
#
# Anything that is not an `AbstractArray` counts as a single element. The result is `similar` to the
# first argument if that is an array.

block_eltype(x) = x isa AbstractArray ? eltype(x) : typeof(x)
cat_ndims(x) = x isa AbstractArray ? ndims(x) : 0
cat_size(x, d::Int) = x isa AbstractArray ? Int(size(x, d)) : 1
cat_length(x) = x isa AbstractArray ? Int(length(x)) : 1

promote_eltype() = Union{}
promote_eltype(x, rest...) = promote_type(eltype(x), promote_eltype(rest...))
promote_eltypeof() = Union{}
promote_eltypeof(block::T, ::T...) where {T} = block_eltype(block)
promote_eltypeof(blocks...) = fold_left(block_eltype, promote_type, NoInit(), blocks)

function cat_similar(model, ::Type{T}, dims::Dims) where {T}
    return model isa AbstractArray ? similar(model, T, dims) : Array{T}(undef, dims)
end

# The most dimensions that any block has. Where types tell, it is a constant to inference.
@inline function highest_rank(blocks::Tuple)
    blocks isa Tuple{Vararg{Union{Number,AbstractString}}} && return 0
    blocks isa Tuple{Vararg{Union{Number,AbstractString,AbstractVector}}} && return 1
    blocks isa Tuple{Vararg{Union{Number,AbstractString,AbstractVecOrMat}}} && return 2
    is_long(blocks) && return fold_left(cat_ndims, max, 0, blocks)
    return max(cat_ndims(getfield(blocks, 1)), highest_rank(tail(blocks)))
end
function highest_rank(blocks::AbstractArray)
    return eltype(blocks) <: AbstractVector ? 1 : eltype(blocks) <: AbstractMatrix ? 2 :
           fold_left(cat_ndims, max, 0, blocks)
end

# Stores `block` in `dest`, after `offsets[d]` places along each dimension `d`.
function place_block!(dest::AbstractArray{T,N}, offsets::Dims{N}, block) where {T,N}
    corner = map((offset, axis) -> offset + first(axis), offsets, axes(dest))
    if !(block isa AbstractArray)
        dest[corner...] = block
    elseif N === 1
        copyto!(dest, corner[1], block)
    else
        k = firstindex(block)
        for outer in CartesianIndices(ntuple(d -> corner[d+1]:corner[d+1]+cat_size(block, d + 1)-1, Val(N - 1)))
            for i in corner[1]:corner[1]+cat_size(block, 1)-1
                dest[i, outer.I...] = block[k]
                k += 1
            end
        end
    end
    return nothing
end

# Joins `blocks` along every dimension that `along` marks; along several, they lie on a diagonal.
function concatenate(::Type{T}, along::NTuple{N,Bool}, blocks) where {T,N}
    dims = ntuple(d -> joined_length(blocks, d, along), Val(N))
    dest = cat_similar(first(blocks), T, dims)
    count(along) > 1 && !isempty(dest) && fill!(dest, zero(T))
    function place_next!(offsets, block)
        place_block!(dest, offsets, block)
        return ntuple(d -> along[d] ? offsets[d] + cat_size(block, d) : 0, Val(N))
    end
    fold_left(identity, place_next!, ntuple(Returns(0), Val(N)), blocks)
    return dest
end

function joined_length(blocks, d::Int, along::Tuple)
    along[d] && return fold_left(block -> cat_size(block, d), +, 0, blocks)
    expected = cat_size(first(blocks), d)
    foreach(block -> cat_size(block, d) == expected || throw_cat_mismatch(blocks, d, along, block), blocks)
    return expected
end

@noinline function throw_cat_mismatch(blocks, d::Int, along::Tuple, block)
    if along === (false, true) && all(b -> b isa Vector{eltype(block)}, blocks)
        throw(DimensionMismatch("vectors must have same lengths"))
    elseif nfields(along) == 2 && all(b -> b isa AbstractVecOrMat, blocks)
        throw(DimensionMismatch(string("number of ", d == 1 ? "rows" : "columns", " of each array must match (got ",
                                       Tuple(cat_size(b, d) for b in blocks), ")")))
    end
    throw(DimensionMismatch(string("mismatch in dimension ", d, " (expected ", cat_size(first(blocks), d),
                                   " got ", cat_size(block, d), ")")))
end

@inline function concatenate_along(::Type{T}, d::Int, blocks) where {T}
    return concatenate(T, ntuple(k -> k == d, Val(max(d, highest_rank(blocks)))), blocks)
end

"Joins the arguments along the dimensions `dims`; along several, they lie on a diagonal among zeros."
@inline function cat(blocks...; dims)
    chosen = as_dims(dims)
    all(>(0), chosen) || throw_argument_error(string("All cat dimensions must be positive integers, but got ", dims))
    blocks === () && return Vector{Any}()
    along = ntuple(d -> d in chosen, Val(max(maximum(chosen), highest_rank(blocks))))
    return concatenate(promote_eltypeof(blocks...), along, blocks)
end

"Joins the arguments one below another. `[a; b]` calls it."
vcat() = Vector{Any}()
vcat(blocks...) = typed_vcat(promote_eltypeof(blocks...), blocks...)
vcat(v::Vector{T}, others::Vector{T}...) where {T} = join_vectors(T, (v, others...))

function join_vectors(::Type{T}, vectors) where {T}
    total = 0
    for v in vectors
        total += length(v)
    end
    dest = Vector{T}(undef, total)
    at = 1
    for v in vectors
        Core.arraycopy(dest, at, v, 1, length(v))
        at += length(v)
    end
    return dest
end

"Joins the arguments side by side. `[a b]` calls it."
hcat() = Vector{Any}()
hcat(blocks...) = typed_hcat(promote_eltypeof(blocks...), blocks...)

typed_vcat(::Type{T}) where {T} = Vector{T}()
typed_vcat(::Type{T}, blocks...) where {T} = concatenate_along(T, 1, blocks)
typed_vcat(::Type{T}, items::Number...) where {T} = store_items!(Vector{T}(undef, nfields(items)), 0, items)
typed_hcat(::Type{T}) where {T} = Vector{T}()
typed_hcat(::Type{T}, blocks...) where {T} = concatenate_along(T, 2, blocks)
typed_hcat(::Type{T}, items::Number...) where {T} = store_items!(Matrix{T}(undef, 1, nfields(items)), 0, items)

function common_block_eltype(blocks::AbstractVector)
    isempty(blocks) && throw_empty_reduction()
    return Core.typeflag(eltype(blocks), :concrete) ? eltype(eltype(blocks)) :
           fold_left(eltype, promote_type, NoInit(), blocks)
end

function reduce(::typeof(vcat), blocks::AbstractVector{<:AbstractVecOrMat})
    T = common_block_eltype(blocks)
    return eltype(blocks) === Vector{T} ? join_vectors(T, blocks) : concatenate_along(T, 1, blocks)
end
function reduce(::typeof(hcat), blocks::AbstractVector{<:AbstractVecOrMat})
    return concatenate_along(common_block_eltype(blocks), 2, blocks)
end

"Joins blocks into rows of the given block counts, and the rows one below another. `[a b; c d]` calls it."
function hvcat(rows::Tuple{Vararg{Int}}, blocks...)
    return typed_hvcat(blocks === () ? Any : promote_eltypeof(blocks...), rows, blocks...)
end
function hvcat(per_row::Int, blocks...)
    nfields(blocks) % per_row == 0 || throw_argument_error(string("number of arrays ", nfields(blocks),
        " is not a multiple of the requested number of block columns ", per_row))
    return hvcat(ntuple(Returns(per_row), nfields(blocks) ÷ per_row), blocks...)
end

function typed_hvcat(::Type{T}, rows::Tuple{Vararg{Int}}, blocks...) where {T}
    blocks === () && return Vector{T}()
    blocks isa Tuple{Vararg{Number}} && return scalar_rows(T, rows, blocks)
    nfields(blocks) == sum(rows) || throw_count_mismatch(sum(rows), nfields(blocks))
    if blocks isa Tuple{Vararg{Union{Number,VecOrMat}}}
        placed = place_rows(T, rows, blocks)
        placed === nothing || return placed
    end
    pieces, joined, taken = Any[blocks...], Any[], 0
    for n in rows
        push!(joined, concatenate_along(T, 2, pieces[taken+1:taken+n]))
        taken += n
    end
    result = concatenate_along(T, 1, joined)
    return first(blocks) isa Union{Number,Array} && highest_rank(blocks) <= 2 ? result::Matrix{T} : result
end

# Copies each block straight to its place. Returns `nothing` if they do not tile a matrix.
function place_rows(::Type{T}, rows::Tuple, blocks::Tuple) where {T}
    heights, widths = map(block -> cat_size(block, 1), blocks), map(block -> cat_size(block, 2), blocks)
    height, width, taken = 0, sum(k -> widths[k], 1:rows[1]; init=0), 0
    for n in rows
        row = taken+1:taken+n
        n > 0 && all(k -> heights[k] == heights[first(row)], row) && sum(k -> widths[k], row) == width || return nothing
        height, taken = height + heights[first(row)], last(row)
    end
    dest = Matrix{T}(undef, height, width)
    function place_next!((top, left, row, placed), block)
        place_block!(dest, (top, left), block)
        return placed + 1 == rows[row] ? (top + cat_size(block, 1), 0, row + 1, 0) : (top, left + cat_size(block, 2), row, placed + 1)
    end
    fold_left(identity, place_next!, (0, 0, 1, 0), blocks)
    return dest
end

@noinline function throw_count_mismatch(expected::Int, got::Int)
    throw_argument_error(string("argument count does not match specified shape (expected ", expected,
                                ", got ", got, ")"))
end

function scalar_rows(::Type{T}, rows::Tuple, items::Tuple) where {T}
    height, width = nfields(rows), rows[1]
    height * width == nfields(items) || throw_count_mismatch(height * width, nfields(items))
    dest = Matrix{T}(undef, height, width)
    for i in 1:height
        rows[i] == width || throw(DimensionMismatch(
            string("row ", i, " has mismatched number of columns (expected ", width, ", got ", rows[i], ")")))
        for j in 1:width
            dest[i, j] = items[(i-1)*width+j]
        end
    end
    return dest
end

"""
Joins blocks along many dimensions at once, as `[a b;;; c d]` does. The layout is one dimension, or
the block count along each, or for each level the number of blocks in every group; with `row_first`
the blocks come row by row.
"""
hvncat(d::Int, blocks...) = typed_hvncat(blocks === () ? Any : promote_eltypeof(blocks...), d, blocks...)
function hvncat(layout::Tuple, row_first::Bool, blocks...)
    return typed_hvncat(blocks === () ? Any : promote_eltypeof(blocks...), layout, row_first, blocks...)
end

function typed_hvncat(::Type{T}, d::Int, blocks...) where {T}
    d >= 0 || throw_argument_error("concatenation dimension must be non-negative")
    blocks === () && return d == 0 ? Vector{T}() : Array{T}(undef, ntuple(Returns(0), d))
    d > 0 && return concatenate_along(T, d, blocks)
    nfields(blocks) == 1 || throw_argument_error("a 0-dimensional array may only contain exactly one element")
    return blocks[1] isa AbstractArray ? convert(Array{T}, blocks[1]) : fill!(Array{T,0}(undef), blocks[1])
end

function typed_hvncat(::Type{T}, counts::Dims{N}, row_first::Bool, blocks...) where {T,N}
    N == 0 && return typed_hvncat(T, 0, blocks...)
    all(>(0), counts) || throw_argument_error("`dims` argument must contain positive integers")
    dims_product(counts) == nfields(blocks) || throw_count_mismatch(dims_product(counts), nfields(blocks))
    swapped = row_first && N > 1
    if blocks isa Tuple{Vararg{Number}}
        dest = Array{T,N}(undef, counts)
        height, width = counts[1], size(dest, 2)
        for k in 0:nfields(blocks)-1
            page, within = divrem(k, height * width)
            dest[1+(swapped ? page * height * width + within % width * height + within ÷ width : k)] = blocks[k+1]
        end
        return dest
    end
    pieces = Any[blocks...]
    for level in 1:N
        d = level_dimension(level, swapped)
        pieces = Any[concatenate_along(T, d, pieces[k:k+counts[d]-1]) for k in 1:counts[d]:length(pieces)]
    end
    return pieces[1]
end

level_dimension(level::Int, row_first::Bool) = row_first && level <= 2 ? 3 - level : level

function typed_hvncat(::Type{T}, levels::Tuple{Tuple,Vararg{Tuple}}, row_first::Bool, blocks...) where {T}
    pieces, weights = Any[blocks...], fill(1, nfields(blocks))
    for (level, groups) in enumerate(levels)
        sum(groups; init=0) == nfields(blocks) || throw_count_mismatch(sum(groups; init=0), nfields(blocks))
        joined, stop = Any[], 0
        for wanted in groups
            start, taken = stop + 1, 0
            while taken < wanted
                taken += weights[stop += 1]
            end
            (taken == wanted && wanted > 0) ||
                throw_argument_error("shape argument does not describe nested groups of blocks")
            push!(joined, concatenate_along(T, level_dimension(level, row_first && nfields(levels) > 1),
                                            pieces[start:stop]))
        end
        pieces, weights = joined, Int[groups...]
    end
    length(pieces) == 1 || throw_argument_error("last level of shape must contain only one integer")
    return pieces[1]
end

"""
Combines equally shaped collections, or `f` of each element, into one array. Their dimensions come
first, unless `dims` says along which dimension they are lined up.
"""
stack(f, itr; dims=:) = stack(Generator(f, itr); dims)
stack(f, a, b, rest...; dims=:) = stack(Generator(f, a, b, rest...); dims)
function stack(itr; dims=:)
    slices = map(as_slice, itr isa AbstractArray ? itr : collect(itr))
    isempty(slices) && throw_argument_error("`stack` on an empty collection is not allowed")
    model = first(slices)
    T = Core.typeflag(eltype(slices), :concrete) ? eltype(model) : fold_left(eltype, promote_type, NoInit(), slices)
    outer = dims isa Colon ? axes(slices) : (OneTo(length(slices)),)
    dest = similar(model, T, (axes(model)..., outer...))
    at = firstindex(dest)
    for slice in slices
        axes(slice) == axes(model) || throw(DimensionMismatch(string("stack expects uniform slices, got axes(x) == ",
            map(UnitRange, axes(slice)), " while first had ", map(UnitRange, axes(model)))))
        copyto!(dest, at, slice)
        at += length(slice)
    end
    dims isa Colon && return dest
    n = ndims(dest)
    1 <= dims <= n || throw_argument_error(string("cannot stack slices ndims(x) = ", n - 1, " along dims = ", dims))
    return dims == n ? dest : permutedims(dest, ntuple(d -> d < dims ? d : d == dims ? n : d - 1, Val(n)))
end

as_slice(x) = x isa AbstractArray ? x : collect(x)

# A matrix literal with a splat in it, whose rows come as tuples.
hvcat_rows(rows::Tuple...) = hvcat(map(length, rows), (rows...)...)
typed_hvcat_rows(::Type{T}, rows::Tuple...) where {T} = typed_hvcat(T, map(length, rows), (rows...)...)
