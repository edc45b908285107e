# Sparse arrays from sizes, coordinates, diagonals, other arrays and chance; and dense arrays from sparse ones.

"""
    spzeros([Tv, [Ti]], dims...)
    spzeros([Tv], I, J, [m, n])

A sparse array that stores nothing, or one that stores zeros at the given coordinates.
"""
function spzeros(::Type{Tv}, ::Type{Ti}, dims::Tuple{Vararg{Integer}}) where {Tv,Ti}
    all(>=(0), dims) || throw(ArgumentError("invalid Array dimensions"))
    return assembled(Dims(dims), ones(Ti, length(dims) == 2 ? dims[2] + 1 : 0), Ti[], Tv[])
end
spzeros(::Type{Tv}, ::Type{Ti}, dims::Integer...) where {Tv,Ti} = spzeros(Tv, Ti, dims)
spzeros(::Type{Tv}, dims::Union{Integer,Tuple}...) where {Tv} = spzeros(Tv, Int, dims...)
spzeros(first::Union{Integer,Tuple,AbstractVector}, rest...) = spzeros(Float64, first, rest...)
spzeros(::Type{Tv}, I::AbstractVector, J::AbstractVector, dims::Integer...) where {Tv} = sparse(I, J, zero(Tv), dims...)

# Coordinates

default_combine(V) = eltype(V) === Bool ? (|) : (+)
extent_of(I::AbstractVector) = Int(maximum(I; init=0))

function check_coordinates(I::AbstractVector, extent::Integer, what::String, name::String, limit::String)
    all(i -> 1 <= i <= extent, I) || throw(ArgumentError("$what indices $name[k] must satisfy 1 <= $name[k] <= $limit"))
    return nothing
end

# Turns counts, of which the first is a dummy, into the positions at which each group starts.
function starts_from_counts!(counts::Vector)
    counts[1] = 1
    return cumsum!(counts, counts)
end

# Sorts a stretch of `rows` and `values` by row, and keeps the order of equal rows.
function sort_by_row!(rows::Vector, values::Vector, span::UnitRange{Int})
    if length(span) > 32
        issorted(view(rows, span)) && return nothing
        order = sortperm(view(rows, span)) .+ (first(span) - 1)
        rows[span], values[span] = rows[order], values[order]
        return nothing
    end
    for k in span
        row, value, slot = rows[k], values[k], k
        while slot > first(span) && rows[slot-1] > row
            rows[slot], values[slot] = rows[slot-1], values[slot-1]
            slot -= 1
        end
        rows[slot], values[slot] = row, value
    end
    return nothing
end

# A counting sort by column, and then a sort within each, so that nothing is as long as a column.
function from_coordinates(I::AbstractVector, J::AbstractVector, V, dims::Dims, combine::F) where {F}
    require_one_based_indexing(I, J)
    length(I) == length(J) && (V isa Number || length(V) == length(I)) || throw(ArgumentError(
        "the first three arguments' lengths must match, length(I) (=$(length(I))) == length(J) (= $(length(J))) == length(V) (= $(length(V)))"))
    m, n = dims[1], get(dims, 2, 1)
    Ti = eltype(I) <: Integer && isconcretetype(eltype(I)) && (length(dims) == 1 || eltype(I) === eltype(J)) ? eltype(I) : Int
    check_coordinates(I, m, "row", "I", "m")
    check_coordinates(J, n, "column", "J", "n")
    next = zeros(Int, check_extent(Ti, "number of columns", n) + 1)
    foreach(j -> next[j+1] += 1, J)
    starts_from_counts!(next)
    rows, values = Vector{Ti}(undef, length(I)), Vector{eltype(V)}(undef, length(I))
    for k in eachindex(rows)
        slot = (next[J[k]] += 1) - 1
        rows[slot], values[slot] = I[k], V isa Number ? V : V[k]
    end
    colptr, kept, start = ones(Ti, n + 1), 0, 1
    for j in 1:n
        sort_by_row!(rows, values, start:next[j]-1)
        for k in start:next[j]-1
            if k > start && rows[k] == rows[kept]
                values[kept] = combine(values[kept], values[k])
            else
                kept += 1
                rows[kept], values[kept] = rows[k], values[k]
            end
        end
        length(dims) == 2 && (colptr[j+1] = check_extent(Ti, "number of stored elements", kept + 1))
        start = next[j]
    end
    return assembled(dims, colptr, resize!(rows, kept), resize!(values, kept))
end

"""
    sparse(A)
    sparse(I, J, V, [m, n, [combine]])

The elements of `A` that are not zero, as a sparse array; or the matrix with `V[k]` in row `I[k]` and column `J[k]`.
Values for the same place are joined by `combine`, which by default is `+`, or `|` for `Bool`.

```jldoctest
julia> sparse([1, 2, 2], [1, 3, 3], [5, 1, 1])
2×3 SparseMatrixCSC{Int64, Int64} with 2 stored entries:
 5  ⋅  ⋅
 ⋅  ⋅  2
```
"""
function sparse(I::AbstractVector, J::AbstractVector, V::Union{Number,AbstractVector}, m::Integer=extent_of(I),
                n::Integer=extent_of(J), combine=default_combine(V))
    return from_coordinates(I, J, V, (Int(m), Int(n)), combine)
end
function sparse(A::AbstractVecOrMat)
    A isa Union{Bidiagonal,Tridiagonal,SymTridiagonal} || return A isa Compressed ? copy(A) : compressed(A)
    return build((column, j) -> foreach(i -> add!(column, i, A[i, j]), band_rows(A, j)), eltype(A), Int, size(A))
end

"Like `sparse`, but the result keeps its column pointers in `I`, its rows in `J` and its values in `V`."
function sparse!(I::Vector{Ti}, J::Vector{Ti}, V::Vector, m::Integer=extent_of(I), n::Integer=extent_of(J),
                 combine=default_combine(V)) where {Ti<:Integer}
    return stored_in(sparse(I, J, V, m, n, combine), I, J, V)
end
function sparse!(I::AbstractVector, J::AbstractVector, V::AbstractVector, m::Integer, n::Integer, combine, ::Vector,
                 row_starts::Vector, columns::Vector, values::Vector, storage::Vector...)
    A = sparse(I, J, V, m, n, combine)
    by_rows = flipped(identity, A)
    foreach(copyto!, (row_starts, columns, values), (by_rows.colptr, by_rows.rowval, by_rows.nzval))
    return stored_in(A, storage...)
end

"Like `spzeros` with coordinates, and with the storage of `sparse!`."
spzeros!(::Type{Tv}, I::Vector, J::Vector, dims::Integer...) where {Tv} = stored_in(spzeros(Tv, I, J, dims...), I, J)
function spzeros!(::Type{Tv}, I::AbstractVector, J::AbstractVector, m::Integer, n::Integer, ::Vector, ::Vector, ::Vector,
                  storage::Vector...) where {Tv}
    return stored_in(spzeros(Tv, I, J, m, n), storage...)
end

function stored_in(A::SparseMatrixCSC, colptr::Vector=A.colptr, rows::Vector=A.rowval, values::Vector=A.nzval)
    return assembled(size(A), copy!(colptr, A.colptr), copy!(rows, A.rowval), copy!(values, A.nzval))
end

"""
    sparsevec(I, V, [n, [combine]])
    sparsevec(dictionary, [n])
    sparsevec(A)

The sparse vector with `V[k]` at index `I[k]`, where repeats are joined as in `sparse`; or with the elements of `A`.
"""
function sparsevec(I::AbstractVector, V::Union{Number,AbstractVector}, n::Integer=extent_of(I), combine=default_combine(V))
    return from_coordinates(I, ones(Int, length(I)), V, (Int(n),), combine)
end
sparsevec(I::AbstractVector, V::Union{Number,AbstractVector}, combine::Function) = sparsevec(I, V, extent_of(I), combine)
sparsevec(entries::AbstractDict, n::Integer...) = sparsevec(collect(keys(entries)), collect(values(entries)), n...)
sparsevec(A::AbstractArray) = A isa SparseLike ? reshaped(compressed(A), (length(A),)) : compressed(vec(A))

"The sparse matrix with a given main diagonal, or with each `k => v` as its `k`th; square unless a size comes first."
spdiagm(v::AbstractVector) = spdiagm(0 => v)
spdiagm(m::Integer, n::Integer, v::AbstractVector) = spdiagm(m, n, 0 => v)
function spdiagm(diagonals::Pair{<:Integer,<:AbstractVector}...)
    n = maximum(((k, v),) -> length(v) + abs(k), diagonals; init=0)
    return spdiagm(n, n, diagonals...)
end
function spdiagm(m::Integer, n::Integer, diagonals::Pair{<:Integer,<:AbstractVector}...)
    I, J, V = Int[], Int[], Base.promote_eltype(map(last, diagonals)...)[]
    for (k, v) in diagonals
        length(v) <= length(diagind(m, n, k)) || throw(DimensionMismatch("invalid size=($m, $n)"))
        places, values = v isa SparseLike ? findnz(v) : (1:length(v), v)
        append!(I, places .- min(k, 0))
        append!(J, places .+ max(k, 0))
        append!(V, values)
    end
    return sparse(I, J, V, m, n)
end

# Other arrays

# `A` as a sparse vector or matrix, which is `A` itself if it is one.
compressed(A::Compressed) = A
function compressed(A::AbstractVecOrMat{Tv}) where {Tv}
    require_one_based_indexing(A)
    return build(Tv, Int, size(A)) do column, j
        for i in band_rows(A, j)
            x = A[i, j]
            is_zero(x) || add!(column, i, x)
        end
    end
end
compressed(A::Diagonal{<:Any,<:SparseOrView}) = spdiagm(A.diag)
compressed(A::SparseView) = Base.gather(parent(A), parentindices(A))
compressed(A::AdjOrTrans{<:Any,<:SparseOrView}) = flipped(flip_of(A), compressed(parent(A)))

function compressed(A::SparseWrapped)
    upper = A isa HermOrSym ? A.uplo == 'U' : is_upper(A)
    data = compressed(A.data)
    A isa Union{UpperTriangular,LowerTriangular} && return upper ? triu(data) : tril(data)
    strict = upper ? triu(data, 1) : tril(data, -1)
    A isa UnitSided && return merged(+, strict, typeof(strict)(I, size(A)))
    half = fkeep!((i, j, _) -> upper ? i <= j : i >= j, copy(data))
    foreach(j -> foreach(k -> nonzeros(half)[k] = A[j, j], positions(half, j:j, j)), 1:size(A, 1))
    return merged(+, half, flipped(mirror_of(A), strict), Returns(false))
end

LinearAlgebra.unwrapped_from(A::SparseWrapped, ::AbstractMatrix) = compressed(A)

function converted(::Type{Tv}, ::Type{Ti}, A::AbstractVecOrMat, dims::Dims) where {Tv,Ti}
    S = compressed(A)
    return assembled(dims, Vector{Ti}(getcolptr(S)), Vector{Ti}(rowvals(S)), Vector{Tv}(nonzeros(S)))
end

SparseMatrixCSC{Tv,Ti}(A::AbstractVecOrMat) where {Tv,Ti} = converted(Tv, Ti, A, (size(A, 1), size(A, 2)))
function SparseVector{Tv,Ti}(A::AbstractVecOrMat) where {Tv,Ti}
    size(A, 2) == 1 || throw(ArgumentError("The input argument must have a single-column."))
    return converted(Tv, Ti, A, (size(A, 1),))
end
for Kind in (:SparseMatrixCSC, :SparseVector)
    @eval begin
        $Kind{Tv}(A::AbstractVecOrMat) where {Tv} = $Kind{Tv,indtype(A)}(A)
        $Kind(A::AbstractVecOrMat) = $Kind{eltype(A)}(A)
        $Kind{Tv,Ti}(::UndefInitializer, dims::Union{Integer,Tuple}...) where {Tv,Ti} = spzeros(Tv, Ti, dims...)::$Kind
    end
end
convert(::Type{K}, A::AbstractMatrix) where {K<:SparseMatrixCSC} = A isa K ? A : K(A)
convert(::Type{K}, A::AbstractVecOrMat) where {K<:SparseVector} = A isa K ? A : K(A)
AbstractMatrix{Tv}(A::CSC) where {Tv} = SparseMatrixCSC{Tv}(A)
AbstractVector{Tv}(x::AbstractCompressedVector) where {Tv} = SparseVector{Tv}(x)

function SparseMatrixCSC{Tv,Ti}(J::UniformScaling, dims::Dims{2}) where {Tv,Ti}
    all(>=(0), dims) || throw(ArgumentError("invalid Array dimensions"))
    return build((column, j) -> j <= dims[1] && !iszero(J) && add!(column, j, J.λ), Tv, Ti, dims, minimum(dims))
end
SparseMatrixCSC{Tv}(J::UniformScaling, dims::Dims{2}) where {Tv} = SparseMatrixCSC{Tv,Int}(J, dims)
SparseMatrixCSC(J::UniformScaling, dims::Dims{2}) = SparseMatrixCSC{eltype(J)}(J, dims)
(::Type{K})(J::UniformScaling, m::Integer, n::Integer) where {K<:SparseMatrixCSC} = K(J, (Int(m), Int(n)))
sparse(J::UniformScaling, dims::Union{Integer,Dims{2}}...) = SparseMatrixCSC(J, dims...)
Base.one(A::CSC{Tv,Ti}) where {Tv,Ti} = SparseMatrixCSC{typeof(one(Tv)),Ti}(I, checksquare(A), size(A, 1))
Base.oneunit(A::CSC{Tv,Ti}) where {Tv,Ti} = SparseMatrixCSC{Tv,Ti}(oneunit(Tv) * I, checksquare(A), size(A, 1))

function copyto!(dest::Array, A::Compressed)
    length(dest) >= length(A) || throw(BoundsError(dest, length(A)))
    nnz(A) < length(A) && fill!(view(dest, 1:length(A)), zero(eltype(A)))
    foreach_stored((i, j, x) -> dest[i+(j-1)*size(A, 1)] = x, A)
    return dest
end
function copyto!(dest::Compressed, A::AbstractArray)
    A isa AbstractVecOrMat && size(A) == size(dest) && return dest === A ? dest : overwrite!(dest, compressed(A))
    return invoke(copyto!, Tuple{AbstractArray,AbstractArray}, dest, A)
end
dense(A::AbstractArray) = A isa SparseLike ? dense_copy(compressed(A), eltype(A)) : A

# Chance

"""
    sprand([rng], [T], m, [n], density)
    sprand([rng], m, [n], density, draw)

A sparse array that stores each element with probability `density`. The values come from `rand`, or else from
`draw(rng, count)`, which is `draw(count)` if no `rng` is given.
"""
sprand(rng::AbstractRNG, arguments...) = random_array(rng, arguments...)
function sprand(first::Union{Type,Integer}, rest...)
    draw = findfirst(x -> x isa Function, rest)
    return sprand(default_rng(), first, (draw === nothing ? rest : Base.setindex(rest, (_, count) -> rest[draw](count), draw))...)
end

"Like `sprand`, with values from `randn`."
sprandn(rng::AbstractRNG, ::Type{T}, arguments::Real...) where {T} = sprand(rng, arguments..., (source, count) -> randn(source, T, count))
sprandn(rng::AbstractRNG, arguments::Real...) = sprandn(rng, Float64, arguments...)
sprandn(first::Union{Type,Integer}, rest::Real...) = sprandn(default_rng(), first, rest...)

function random_array(rng::AbstractRNG, ::Type{T}, arguments::Real...) where {T}
    return random_array(rng, arguments..., (source, count) -> T === Bool ? fill(true, count) : rand(source, T, count))
end
random_array(rng::AbstractRNG, m::Integer, density::AbstractFloat, how...) = random_pattern(rng, (Int(m),), density, how...)
random_array(rng::AbstractRNG, m::Integer, n::Integer, density::AbstractFloat, how...) = random_pattern(rng, (Int(m), Int(n)), density, how...)

function random_pattern(rng::AbstractRNG, dims::Dims, density::AbstractFloat, draw=rand, T::Type=Any)
    0 <= density <= 1 || throw(ArgumentError("$density not in [0,1]"))
    all(>=(0), dims) || throw(ArgumentError("invalid Array dimensions"))
    pattern = build((column, _) -> foreach(i -> add!(column, i, nothing), randsubseq(rng, 1:dims[1], density)), Nothing, Int, dims)
    values = draw(rng, nnz(pattern))
    return with_values(pattern, convert(T === Any ? Vector : Vector{T}, values))
end
