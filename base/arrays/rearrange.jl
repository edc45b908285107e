# Reordering and repeating elements: reversal, rotation, shifts and permutations.

"Reverses an array in place: along `dims` if given, or for a vector between two indices."
function reverse!(v::AbstractVector, start::Integer, stop::Integer=lastindex(v))
    i, j = Int(start), Int(stop)
    i < j || return v
    checkbounds(v, i)
    checkbounds(v, j)
    for k in 0:((j-i-1)>>1)
        @inbounds v[i+k], v[j-k] = v[j-k], v[i+k]
    end
    return v
end

function reverse!(A::AbstractArray{T,N}; dims=:) where {T,N}
    if !(dims isa Colon)
        flipped = as_dims(dims)
        (all(d -> 1 <= d <= N, flipped) && allunique(flipped)) ||
            throw_argument_error(string("invalid dimensions ", flipped, " in reverse!"))
        nfields(flipped) < N && return reverse_dims!(A, ntuple(d -> d in flipped, Val(N)))
    end
    flat = vec(A)
    reverse!(flat, firstindex(flat), lastindex(flat))
    return A
end

function reverse_dims!(A::AbstractArray, flips::Tuple)
    shape = axes(A)
    each_position(shape) do I
        J = map((i, axis, flip) -> flip ? first(axis) + last(axis) - i : i, I, shape, flips)
        if linear_index(shape, I) < linear_index(shape, J)
            @inbounds A[I...], A[J...] = A[J...], A[I...]
        end
    end
    return A
end

"A reversed copy of a collection: along `dims` if given, or for a vector between two indices."
function reverse(A::AbstractArray; dims=:)
    return A isa AbstractRange && dims in (1, (1,)) ? reverse(A) : reverse!(copymutable(A); dims)
end
reverse(v::AbstractVector, start::Integer, stop::Integer=lastindex(v)) = reverse!(copymutable(v), start, stop)
reverse(box::CartesianIndices) = CartesianIndices(map(reverse, box.indices))
reverseind(v::AbstractVector, i::Integer) = firstindex(v) + lastindex(v) - i

"A copy of a matrix turned `k` quarter turns anticlockwise."
function rotl90(A::AbstractMatrix, k::Integer=1)
    turns = mod(k, 4)
    return turns == 0 ? copy(A) : turns == 2 ? reverse(A) : reverse!(permutedims(A); dims=turns == 1 ? 1 : 2)
end
"A copy of a matrix turned `k` quarter turns clockwise."
rotr90(A::AbstractMatrix, k::Integer=1) = rotl90(A, 4 - mod(k, 4))
"A copy of a matrix turned `k` half turns."
rot180(A::AbstractMatrix, k::Integer=1) = rotl90(A, 2 * mod(k, 2))

"A copy of `A` with its elements moved `shifts[d]` places along each dimension `d`, wrapping around."
circshift(A::AbstractArray, shifts) = circshift!(similar(A), A, shifts)

"Like `circshift`, but stores the result in `dest`, or shifts a vector in place."
function circshift!(dest::AbstractArray, A::AbstractArray{T,N}, shifts) where {T,N}
    mightalias(dest, A) && throw_argument_error("dest and src must be separate arrays")
    axes(dest) == axes(A) || throw_argument_error(
        string("indices of src and dest must match (got ", axes(A), " and ", axes(dest), ")"))
    isempty(A) && return dest
    shape = axes(A)
    by = map((shift, axis) -> mod(shift, Int(length(axis))), fill_to_length(as_dims(shifts), 0, Val(N)), shape)
    each_position(shape) do I
        @inbounds dest[I...] = A[map(wrapped_back, I, by, shape)...]
    end
    return dest
end

wrapped_back(i::Int, by::Int, axis) = i - by < first(axis) ? i - by + length(axis) : i - by

function circshift!(v::AbstractVector, shift::Integer)
    isempty(v) && return v
    split = firstindex(v) + mod(shift, length(v))
    return reverse!(reverse!(reverse!(v), firstindex(v), split - 1), split, lastindex(v))
end

"Copies `source` to `dest` of the same size, reading each index modulo the length of its dimension."
function circcopy!(dest::AbstractArray, source::AbstractArray)
    mightalias(dest, source) && throw_argument_error("dest and src must be separate arrays")
    size(dest) == size(source) || throw(DimensionMismatch(
        string("src and dest must have the same sizes (got ", size(source), " and ", size(dest), ")")))
    each_position(axes(dest)) do I
        dest[I...] = source[map(mod, I, axes(source))...]
    end
    return dest
end

# Permutations

"Whether `p` holds each of the numbers from one to its length exactly once."
function isperm(p)
    n = length(p)
    seen = fill(false, n)
    for i in p
        (1 <= i <= n && !seen[i]) || return false
        seen[i] = true
    end
    return true
end

"The permutation that undoes `p`."
function invperm(p::AbstractVector)
    require_one_based_indexing(p)
    inverse = fill!(similar(p), 0)
    for k in 1:length(p)
        i = p[k]
        (1 <= i <= length(p) && inverse[i] == 0) || throw_argument_error("argument is not a permutation")
        inverse[i] = k
    end
    return inverse
end
function invperm(p::NTuple{N,Any}) where {N}
    return ntuple(Val(N)) do i
        k = findfirst(==(i), p)
        k === nothing ? throw_argument_error("argument is not a permutation") : k
    end
end

"Reorders `v` in place, so that it holds what `v[p]` did."
permute!(v, p::AbstractVector) = copyto!(v, v[p])

"Reorders `v` in place, undoing `permute!(v, p)`."
invpermute!(v, p::AbstractVector) = (v[p] = copy(v); v)

# Repetition

"An array with each element of `A` repeated `inner[d]` times and the whole `outer[d]` times along dimension `d`."
repeat(A::AbstractArray, count::Integer, counts::Integer...) = repeat(A; outer=(count, counts...))
function repeat(A::AbstractArray{T,N}; inner=nothing, outer=nothing) where {T,N}
    each, whole = repetition_counts(A, inner, "inner"), repetition_counts(A, outer, "outer")
    if inner !== nothing && nfields(each) < N
        throw_argument_error(string("number of inner repetitions (", nfields(each),
            ") cannot be less than number of dimensions of input array (", N, ")"))
    end
    rank = Val(max(N, nfields(each), nfields(whole)))
    return repeat_elements(reshape(A, rank), fill_to_length(each, 1, rank), fill_to_length(whole, 1, rank))
end

function repetition_counts(A::AbstractArray, counts, kind::String)
    counts === nothing && return ()
    dims = as_dims(counts)
    any(<(0), dims) && throw_argument_error(string("no ", kind, " repetition count may be negative; got ", dims))
    return dims
end

function repeat_elements(A::AbstractArray, inner::Tuple, outer::Tuple)
    dest = similar(A, map(*, size(A), inner, outer))
    isempty(dest) && return dest
    if A isa AbstractVector && inner === (1,)
        for start in 1:length(A):length(dest)
            copyto!(dest, start, A)
        end
        return dest
    end
    sources = map(axes(A), inner, size(dest)) do axis, times, n
        positions, k = Vector{Int}(undef, n), 0
        for _ in 1:n÷(times*length(axis)), i in axis, _ in 1:times
            positions[k+=1] = i
        end
        positions
    end
    each_position(axes(dest)) do I
        @inbounds dest[I...] = A[map(unchecked_element, sources, I)...]
    end
    return dest
end
