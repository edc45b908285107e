# `BitArray`: booleans packed 64 to a chunk, the first in the lowest bit.
#
# Invariant: the unused bits of the last chunk are zero, so whole chunks can be counted and compared.

chunk_count(n::Int) = (n + 63) >> 6
chunk_of(i::Int) = add_int(lshr_int(sub_int(i, 1), 6), 1)
bit_of(i::Int) = shl_int(0x0000000000000001, and_int(sub_int(i, 1), 63))

# The lowest `n` bits, for `n` from 1 to 64; all of them for 0.
low_bits(n::Int) = lshr_int(0xffffffffffffffff, and_int(neg_int(n), 63))

function clear_unused_bits!(B::BitArray)
    B.len > 0 && (B.chunks[end] &= low_bits(B.len))
    return B
end

function BitArray{N}(::UndefInitializer, dims::NTuple{N,Integer}) where {N}
    shape = map(Int, dims)
    for (d, n) in enumerate(shape)
        n >= 0 || throw_argument_error(string("dimension size must be ≥ 0, got ", n, " for dimension ", d))
    end
    len = checked_dims(shape)
    return BitArray{N}(zeros(UInt64, chunk_count(len)), len, shape)
end
BitArray{N}(::UndefInitializer, dims::Vararg{Integer,N}) where {N} = BitArray{N}(undef, dims)
BitArray(::UndefInitializer, dims::NTuple{N,Integer}) where {N} = BitArray{N}(undef, dims)
BitArray(::UndefInitializer, dims::Integer...) = BitArray(undef, dims)
BitArray{1}() = BitArray{1}(undef, 0)
BitArray(A::AbstractArray{T,N}) where {T,N} = BitArray{N}(A)
BitArray{N}(A::AbstractArray{T,N}) where {T,N} = copyto!(BitArray{N}(undef, size(A)), A)
BitArray(itr) = BitArray(collect(Bool, itr))
BitArray{N}(itr) where {N} = BitArray(itr)::BitArray{N}
convert(::Type{B}, A::AbstractArray) where {B<:BitArray} = A isa B ? A : B(A)::B

"A `BitArray` of the given size with every element false."
falses(dims::DimOrInd...) = falses(dims)
falses(dims::NTuple{N,DimOrInd}) where {N} = fill!(similar(BitArray{N}, dims), false)
falses(dims::NTuple{N,Integer}) where {N} = BitArray{N}(undef, dims)

"A `BitArray` of the given size with every element true."
trues(dims::DimOrInd...) = trues(dims)
trues(dims::NTuple{N,DimOrInd}) where {N} = fill!(falses(dims), true)

length(B::BitArray) = getfield(B, :len)
size(B::BitArray) = getfield(B, :dims)
sizeof(B::BitArray) = sizeof(B.chunks)
IndexStyle(::Type{<:BitArray}) = IndexLinear()
similar(::BitArray, ::Type{Bool}, dims::Dims{N}) where {N} = BitArray{N}(undef, dims)
copy(B::BitArray{N}) where {N} = BitArray{N}(copy(B.chunks), B.len, B.dims)
dataids(B::BitArray) = dataids(B.chunks)

function reshape(B::BitArray, dims::Dims{N}) where {N}
    checked_dims(dims) == B.len || throw_reshape_mismatch(dims, B.len)
    return BitArray{N}(B.chunks, B.len, dims)
end

@inline function getindex(B::BitArray, i::Int)
    @boundscheck ult_int(sub_int(i, 1), getfield(B, :len)) || throw_boundserror(B, (i,))
    return ne_int(and_int(Core.arrayref(getfield(B, :chunks), chunk_of(i)), bit_of(i)), 0x0000000000000000)
end

@inline function setindex!(B::BitArray, x, i::Int)
    value = x isa Bool ? x : convert(Bool, x)::Bool
    @boundscheck ult_int(sub_int(i, 1), getfield(B, :len)) || throw_boundserror(B, (i,))
    chunks, k, bit = getfield(B, :chunks), chunk_of(i), bit_of(i)
    chunk = Core.arrayref(chunks, k)
    Core.arrayset(chunks, Core.ifelse(value, or_int(chunk, bit), and_int(chunk, not_int(bit))), k)
    return B
end

@inline iterate(B::BitArray, i::Int=1) = ult_int(i - 1, B.len) ? (@inbounds(B[i]), i + 1) : nothing

function fill!(B::BitArray, x)
    fill!(B.chunks, convert(Bool, x) ? typemax(UInt64) : zero(UInt64))
    return clear_unused_bits!(B)
end

# Copying runs of bits

# The `n` bits from index `i` on, for `n` from 1 to 64.
@inline function read_bits(chunks::Vector{UInt64}, i::Int, n::Int)
    k, shift = chunk_of(i), (i - 1) & 63
    bits = chunks[k] >> shift
    shift + n > 64 && (bits |= chunks[k+1] << (64 - shift))
    return bits & low_bits(n)
end

# Copies between different chunk vectors, or within one towards lower indices.
function copy_bits!(dest::Vector{UInt64}, to::Int, source::Vector{UInt64}, from::Int, n::Int)
    while n > 0
        k, shift = chunk_of(to), (to - 1) & 63
        run = min(n, 64 - shift)
        dest[k] = dest[k] & ~(low_bits(run) << shift) | read_bits(source, from, run) << shift
        to, from, n = to + run, from + run, n - run
    end
    return nothing
end

function copyto!(dest::BitArray, to::Integer, source::BitArray, from::Integer, n::Integer)
    n == 0 && return dest
    n > 0 || throw_negative_copy()
    check_span(dest, Int(to), Int(n))
    check_span(source, Int(from), Int(n))
    chunks = dest.chunks === source.chunks && to > from ? copy(source.chunks) : source.chunks
    copy_bits!(dest.chunks, Int(to), chunks, Int(from), Int(n))
    return dest
end

function getindex(B::BitArray, r::UnitRange{Int})
    @boundscheck checkbounds(B, r)
    return copyto!(BitVector(undef, length(r)), 1, B, first(r), length(r))
end

# `<<` moves elements towards the front, `>>` towards the end; the places left become false.
function (<<)(B::BitVector, n::Integer)
    distance = Int(min(abs(n), B.len))
    return copyto!(falses(B.len), n < 0 ? distance + 1 : 1, B, n < 0 ? 1 : distance + 1, B.len - distance)
end
(>>)(B::BitVector, n::Integer) = B << -signed(n)
(>>>)(B::BitVector, n::Integer) = B >> n

# Growing and shrinking

function resize!(B::BitVector, wanted::Integer)
    n, old = Int(wanted), length(B.chunks)
    n < 0 && throw_boundserror(B, (n,))
    resize!(B.chunks, chunk_count(n))
    for k in old+1:length(B.chunks)
        B.chunks[k] = 0
    end
    B.len, B.dims = n, (n,)
    return clear_unused_bits!(B)
end

function push!(B::BitVector, x)
    value, n = convert(Bool, x), B.len + 1
    n & 63 == 1 && push!(B.chunks, 0)
    B.len, B.dims = n, (n,)
    return setindex!(B, value, n)
end

function _growat!(B::BitVector, i::Int, extra::Int)
    moved = B.len - i + 1
    return copyto!(resize!(B, B.len + extra), i + extra, B, i, moved)
end
_deleteat!(B::BitVector, i::Int, n::Int) = resize!(copyto!(B, i, B, i + n, B.len - (i + n) + 1), B.len - n)
move_element!(B::BitVector, to::Int, from::Int) = setindex!(B, B[from], to)

function insert!(B::BitVector, i::Integer, x)
    value = convert(Bool, x)
    1 <= i <= B.len + 1 || throw_boundserror(B, (i,))
    return setindex!(_growat!(B, Int(i), 1), value, Int(i))
end

pop!(B::BitVector) = isempty(B) ? throw_argument_error("argument must not be empty") : popat!(B, B.len)
popfirst!(B::BitVector) = isempty(B) ? throw_argument_error("argument must not be empty") : popat!(B, 1)
empty!(B::BitVector) = resize!(B, 0)
sizehint!(B::BitVector, n::Integer; options...) = (sizehint!(B.chunks, chunk_count(Int(n))); B)

# A chunk at a time

function count_bits(B::BitArray)
    total = 0
    for chunk in B.chunks
        total += count_ones(chunk)
    end
    return total
end

function count(::typeof(identity), B::BitArray; dims=:, init=0)
    return dims isa Colon ? init + count_bits(B) : reduce_over(identity, add_sum, init, B, dims)
end
reduce_over(::typeof(identity), ::Addition, ::NoInit, B::BitArray, ::Colon) = count_bits(B)
any_of(::typeof(identity), B::BitArray) = next_bit(B, 1, zero(UInt64)) !== nothing
all_of(::typeof(identity), B::BitArray) = next_bit(B, 1, typemax(UInt64)) === nothing
(==)(A::BitArray, B::BitArray) = size(A) == size(B) && A.chunks == B.chunks

# The first index from `start` on whose bit differs from those of `flip`, which is all ones or all
# zeros.
@inline function next_bit(B::BitArray, start::Int, flip::UInt64)
    start > 0 || throw_boundserror(B, (start,))
    start > B.len && return nothing
    chunks, k = B.chunks, chunk_of(start)
    chunk = (Core.arrayref(chunks, k) ⊻ flip) & -bit_of(start)
    while chunk == 0
        (k += 1) > length(chunks) && return nothing
        chunk = Core.arrayref(chunks, k) ⊻ flip
    end
    i = (k - 1) << 6 + trailing_zeros(chunk) + 1
    return i <= B.len ? i : nothing
end

function previous_bit(B::BitArray, start::Int, flip::UInt64)
    start > 0 || return nothing
    start > B.len && throw_boundserror(B, (start,))
    chunks, k = B.chunks, chunk_of(start)
    chunk = (chunks[k] ⊻ flip) & low_bits(start)
    while chunk == 0
        (k -= 1) == 0 && return nothing
        chunk = chunks[k] ⊻ flip
    end
    return k << 6 - leading_zeros(chunk)
end

const BitTest = Union{typeof(identity),typeof(!)}
skipped_bits(test::BitTest) = test === identity ? zero(UInt64) : typemax(UInt64)

findnext(test::BitTest, B::BitArray, start::Integer) = next_bit(B, Int(start), skipped_bits(test))
findprev(test::BitTest, B::BitArray, start::Integer) = previous_bit(B, Int(start), skipped_bits(test))
findfirst(test::BitTest, B::BitVector) = next_bit(B, 1, skipped_bits(test))

function findall(::typeof(identity), B::BitArray)
    found = Vector{keytype(B)}(undef, count_bits(B))
    positions, n = keys(B), 0
    for k in 1:length(B.chunks)
        chunk = B.chunks[k]
        while chunk != 0
            found[n += 1] = @inbounds positions[(k-1)<<6+trailing_zeros(chunk)+1]
            chunk &= chunk - 1
        end
    end
    return found
end

# Applies a bitwise `f` to whole chunks of arrays that have the size of `dest`.
function map_chunks!(f::F, dest::BitArray, sources::BitArray...) where {F}
    map!(f, dest.chunks, map(B -> B.chunks, sources)...)
    return clear_unused_bits!(dest)
end

const BitOperator = Union{typeof(&),typeof(|),typeof(xor)}

map(::Union{typeof(!),typeof(~)}, B::BitArray) = map_chunks!(~, similar(B), B)
function map(f::BitOperator, A::BitArray, B::BitArray)
    return size(A) == size(B) ? map_chunks!(f, similar(A), A, B) : BitArray(Generator(f, A, B))
end
map(f, A::BitArray, B::BitArray) = collect_similar(A, Generator(f, A, B))

function fill!(V::SubArray{Bool,1,<:BitVector,Tuple{UnitRange{Int}}}, x)
    isempty(V) && return V
    chunks, from, to = V.parent.chunks, first(V.indices[1]), last(V.indices[1])
    bits = convert(Bool, x) ? typemax(UInt64) : zero(UInt64)
    for k in chunk_of(from):chunk_of(to)
        mask = (k == chunk_of(from) ? -bit_of(from) : typemax(UInt64)) & (k == chunk_of(to) ? low_bits(to) : typemax(UInt64))
        chunks[k] = chunks[k] & ~mask | bits & mask
    end
    return V
end
