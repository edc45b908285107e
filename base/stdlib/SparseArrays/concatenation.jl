# Block matrices. One sparse block makes the whole sparse.

struct SparseBlocks end
LinearAlgebra.block_style(A::AbstractArray) = issparse(A) ? SparseBlocks() : LinearAlgebra.DenseBlocks()
LinearAlgebra.joined_blocks(::SparseBlocks, ::typeof(hcat), blocks::Tuple) = sparse_hcat(blocks...)
LinearAlgebra.joined_blocks(::SparseBlocks, ::typeof(vcat), blocks::Tuple) = sparse_vcat(blocks...)
LinearAlgebra.joined_blocks(::SparseBlocks, rows::Tuple, blocks::Tuple) = sparse_hvcat(rows, blocks...)

# The blocks as sparse matrices of one type, which share the storage of those that have it already.
function common_blocks(blocks)
    Tv = mapreduce(eltype, promote_type, blocks)
    Ti = mapreduce(block -> block isa Number ? Int : indtype(block), promote_type, blocks)
    return SparseMatrixCSC{Tv,Ti}[block isa Number ? fill(block, 1, 1) : block isa AbstractVector ? SparseMatrixCSC(block) : block for block in blocks]
end

function common_extent(blocks::Vector, d::Int)
    allequal(block -> size(block, d), blocks) && return size(blocks[1], d)
    throw(DimensionMismatch("the blocks have different numbers of $(d == 1 ? "rows" : "columns"): $(Tuple(size.(blocks, d)))"))
end

# The blocks from left to right, each lowered by the height of the ones before it if `diagonal` is true.
function side_by_side(blocks::Vector{SparseMatrixCSC{Tv,Ti}}, diagonal::Bool=false) where {Tv,Ti}
    m = diagonal ? sum(block -> size(block, 1), blocks; init=0) : common_extent(blocks, 1)
    colptr, rows, values, above = Ti[1], Ti[], Tv[], 0
    for block in blocks
        append!(colptr, view(block.colptr, 2:block.n+1) .+ length(rows))
        append!(rows, block.rowval .+ above)
        append!(values, block.nzval)
        diagonal && (above += block.m)
    end
    return assembled((m, length(colptr) - 1), colptr, rows, values)
end

function stacked(blocks::Vector{SparseMatrixCSC{Tv,Ti}}) where {Tv,Ti}
    return build(Tv, Ti, (sum(block -> block.m, blocks), common_extent(blocks, 2)), sum(nnz, blocks)) do column, j
        above = 0
        for block in blocks
            for k in nzrange(block, j)
                add!(column, block.rowval[k] + above, block.nzval[k])
            end
            above += block.m
        end
    end
end

function stacked_blocks(blocks)
    whole = stacked(common_blocks(blocks))
    return all(block -> ndims(block) <= 1, blocks) ? SparseVector(whole.m, whole.rowval, whole.nzval) : whole
end

sized(rows::Tuple, blocks::Tuple) = LinearAlgebra.has_scaling(blocks) ? LinearAlgebra.sized_blocks(rows, blocks) : blocks

"Like `hcat`, with a sparse result whatever the blocks are."
sparse_hcat(blocks...) = side_by_side(common_blocks(sized((length(blocks),), blocks)))
"Like `vcat`, with a sparse result whatever the blocks are."
sparse_vcat(blocks...) = stacked_blocks(sized(map(Returns(1), blocks), blocks))

"Like `hvcat`, with a sparse result whatever the blocks are."
function sparse_hvcat(rows::Tuple{Vararg{Int}}, blocks...)
    sum(rows) == length(blocks) || throw(ArgumentError("the rows take $(sum(rows)) blocks, but there are $(length(blocks))"))
    parts = common_blocks(sized(rows, blocks))
    return stacked([side_by_side(parts[stop-n+1:stop]) for (n, stop) in zip(rows, cumsum(rows))])
end

"The sparse matrix with the given ones along its diagonal."
blockdiag(blocks::CSC...) = isempty(blocks) ? spzeros(0, 0) : side_by_side(common_blocks(blocks), true)

Base.reduce(::typeof(hcat), blocks::AbstractVector{<:Compressed}) = side_by_side(common_blocks(blocks))
Base.reduce(::typeof(vcat), blocks::AbstractVector{<:Compressed}) = stacked_blocks(blocks)
Base.repeat(A::CSC, m::Integer, n::Integer=1) = kron(sparse(trues(m, n)), A)
