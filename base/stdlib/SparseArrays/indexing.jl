# Reading, writing and dropping elements. Base has checked the bounds before it calls `gather` or `scatter!`.

@inline function stored_at(A::Compressed, i::Int, j::Int)
    k = position(A, i, j)
    return (k, k <= last(nzrange(A, j)) && rowvals(A)[k] == i)
end

@inline function element(A::Compressed, i::Int, j::Int)
    k, found = stored_at(A, i, j)
    return found ? nonzeros(A)[k] : zero(eltype(A))
end

# A zero takes no new place. Its negative does, since the sign would be lost.
function set_element!(A::Compressed{Tv,Ti}, value, i::Int, j::Int) where {Tv,Ti}
    x, (k, found) = convert(Tv, value), stored_at(A, i, j)
    if found
        nonzeros(A)[k] = x
    elseif !is_zero(x) || x isa Base.IEEEFloat && signbit(x)
        A isa CSC && check_extent(Ti, "number of stored elements", nnz(A) + 2)
        insert!(rowvals(A), k, i)
        insert!(nonzeros(A), k, x)
        A isa CSC && (view(getcolptr(A), j+1:size(A, 2)+1) .+= one(Ti))
    end
    return A
end

@inline getindex(A::CSC, i::Int, j::Int) = (@boundscheck checkbounds(A, i, j); element(A, i, j))
@inline getindex(x::AbstractCompressedVector, i::Int) = (@boundscheck checkbounds(x, i); element(x, i, 1))
setindex!(A::CSC, value, i::Int, j::Int) = (checkbounds(A, i, j); set_element!(A, value, i, j))
setindex!(x::AbstractCompressedVector, value, i::Int) = (checkbounds(x, i); set_element!(x, value, i, 1))
Base.isstored(A::Compressed, i::Integer, j::Integer=1) = (checkbounds(A, i, j); stored_at(A, Int(i), Int(j))[2])

const Selection = Union{Int,AbstractVector{Int}}

function Base.gather(A::CSC, (rows, columns)::Tuple{Selection,Selection})
    block = submatrix(A, rows isa Int ? (rows:rows) : rows, columns)
    return rows isa Int || columns isa Int ? reshaped(block, (length(block),)) : block
end
function Base.gather(A::Compressed, (places,)::Tuple{AbstractVector{Int}})
    return reshaped(submatrix(A isa CSC ? reshaped(A, (length(A),)) : A, places, 1), (length(places),))
end
function Base.gather(A::AdjOrTrans{<:Any,<:CSC}, (rows, columns)::Tuple{Selection,Selection})
    part = Base.gather(parent(A), (columns, rows))
    return part isa CSC ? flipped(flip_of(A), part) : with_values(part, map(flip_of(A), nonzeros(part)))
end

function submatrix(A::Compressed{Tv,Ti}, rows::AbstractUnitRange, columns::Selection) where {Tv,Ti}
    stored, values = rowvals(A), nonzeros(A)
    return build(Tv, Ti, (length(rows), length(columns))) do column, j
        for k in (rows isa Base.Slice ? nzrange(A, columns[j]) : positions(A, rows, columns[j]))
            add!(column, stored[k] - first(rows) + 1, values[k])
        end
    end
end

# Searches for the items of the shorter list, wanted or stored, in the longer.
function submatrix(A::Compressed{Tv,Ti}, selection::AbstractVector, columns::Selection) where {Tv,Ti}
    rows, stored, values = collect(selection), rowvals(A), nonzeros(A)
    order = sortperm(rows)
    wanted = rows[order]
    return build(Tv, Ti, (length(rows), length(columns))) do column, j
        start, span = length(column.rows) + 1, nzrange(A, columns[j])
        if length(rows) < length(span)
            for (i, row) in enumerate(rows)
                k, found = stored_at(A, row, columns[j])
                found && add!(column, i, values[k])
            end
        else
            for k in span, match in searchsorted(wanted, stored[k])
                add!(column, order[match], values[k])
            end
            sort_by_row!(column.rows, column.values, start:length(column.rows))
        end
    end
end

# Up to this many elements are inserted one at a time.
const FEW_INSERTIONS = 16

function Base.scatter!(A::Compressed, items::AbstractArray, I::Union{Tuple{Selection,Selection},Tuple{AbstractVector{Int}}})
    rows, columns = length(I) == 2 ? I : (I[1], 1)
    length(I) == ndims(A) && length(items) > FEW_INSERTIONS && allunique(rows) && allunique(columns) ||
        return invoke(Base.scatter!, Tuple{AbstractArray,Any,Tuple}, A, items, I)
    Base.setindex_shape_check(items, map(length, I)...)
    block = compressed(items isa AbstractVecOrMat ? items : vec(items))
    return replace_block!(A, collect(rows), collect(columns), reshaped(block, (length(rows), length(columns))))
end

function zero_block!(A::Compressed, rows::Selection, columns::Selection)
    chosen = rows isa Union{Int,AbstractRange,Base.Slice} ? rows : Set(rows)
    for j in columns, k in nzrange(A, j)
        rowvals(A)[k] in chosen && (nonzeros(A)[k] = zero(eltype(A)))
    end
    return A
end

# What `A` stored in the block stays stored, as zeros where `block` has none.
function replace_block!(A::Compressed{Tv}, rows::AbstractArray, columns::AbstractArray, block::CSC) where {Tv}
    I, J, V = findnz(block)
    spread = from_coordinates(rows[I], columns[J], convert(Vector{Tv}, V), size(A), +)
    return overwrite!(A, merged((old, new) -> is_zero(new) ? old : new, zero_block!(A, vec(rows), vec(columns)), spread, Returns(false)))
end

function fill!(A::Compressed, value)
    x = convert(eltype(A), value)
    return is_zero(x) ? (fill!(nonzeros(A), x); A) : overwrite!(A, fully_stored(fill(x, size(A)), indtype(A)))
end
function fill!(V::SubArray{<:Any,<:Any,<:CSC,<:Tuple{Selection,Selection}}, value)
    x, (rows, columns) = convert(eltype(V), value), parentindices(V)
    is_zero(x) ? zero_block!(parent(V), rows, columns) : (parent(V)[rows, columns] = fill(x, size(V)))
    return V
end
LinearAlgebra.fillstored!(A::Compressed, x) = (fill!(nonzeros(A), x); A)

function fully_stored(A::AbstractVecOrMat, ::Type{Ti}) where {Ti}
    m, n = size(A, 1), size(A, 2)
    return assembled(size(A), Ti[1 + j * m for j in 0:n], repeat(Vector{Ti}(1:m), n), Vector(vec(A)))
end

# Dropping

"Keeps only the stored elements for which `keep(i, j, x)`, or for a vector `keep(i, x)`, is true. Returns the array."
function fkeep!(keep::F, A::Compressed) where {F}
    colptr, rows, values = getcolptr(A), rowvals(A), nonzeros(A)
    kept, start = 0, 1
    for j in 1:size(A, 2)
        stop = Int(colptr[j+1])
        for k in start:stop-1
            (A isa CSC ? keep(rows[k], j, values[k]) : keep(rows[k], values[k])) || continue
            kept += 1
            rows[kept], values[kept] = rows[k], values[k]
        end
        colptr[j+1], start = kept + 1, stop
    end
    resize!(rows, kept)
    resize!(values, kept)
    return A
end

"Stops storing the elements whose magnitude is at most `tolerance`, and returns the array."
droptol!(A::Compressed, tolerance) = fkeep!((entry...) -> abs(entry[end]) > tolerance, A)
"Stops storing zeros, and returns the array."
dropzeros!(A::Compressed) = any(is_zero, nonzeros(A)) ? fkeep!((entry...) -> !is_zero(entry[end]), A) : A
"A copy of a sparse array that stores no zeros."
dropzeros(A::Compressed) = dropzeros!(copy(A))

function dropstored!(A::Compressed, indices...)
    checkbounds(A, indices...)
    chosen = map(Set, to_indices(A, indices))
    return fkeep!((entry...) -> !all(map(in, Base.front(entry), chosen)), A)
end

LinearAlgebra.triu!(A::CSC, k::Integer=0) = fkeep!((i, j, _) -> j - i >= k, A)
LinearAlgebra.tril!(A::CSC, k::Integer=0) = fkeep!((i, j, _) -> j - i <= k, A)

function diag(A::CSC{Tv,Ti}, k::Integer=0) where {Tv,Ti}
    n = length(diagind(A, k))
    return build(Tv, Ti, (n,)) do column, _
        for d in 1:n
            slot, found = stored_at(A, d - min(Int(k), 0), d + max(Int(k), 0))
            found && add!(column, d, nonzeros(A)[slot])
        end
    end
end
