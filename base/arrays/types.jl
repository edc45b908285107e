# The concrete array types, declared together because their methods name one another.

# Ranges

"The values from `start` to `stop` in steps of one. An empty one has `stop == start - 1`."
struct UnitRange{T<:Real} <: AbstractUnitRange{T}
    start::T
    stop::T
    UnitRange{T}(start::T, stop::T) where {T<:Real} = new(start, unitrange_last(start, stop))
end

"The range `1:stop`, with the start known from the type. It is the usual axis of an array."
struct OneTo{T<:Integer} <: AbstractOneTo{T}
    stop::T
    OneTo{T}(stop::T) where {T<:Integer} = new(stop < zero(T) ? zero(T) : stop)
end

"The values from `start` to `stop` in steps of `step`. `stop` is the last element, if there is one."
struct StepRange{T,S} <: OrdinalRange{T,S}
    start::T
    step::S
    stop::T
    function StepRange{T,S}(start, step, stop) where {T,S}
        first, stride = convert(T, start), convert(S, step)
        return new(first, stride, steprange_last(first, stride, convert(T, stop)))
    end
end

"`len` values of type `T`, of which the one at index `i` is `ref + (i - offset) * step`."
struct StepRangeLen{T,R,S,L<:Integer} <: AbstractRange{T}
    ref::R
    step::S
    len::L
    offset::L
    function StepRangeLen{T,R,S,L}(ref::R, step::S, len::Integer, offset::Integer=1) where {T,R,S,L}
        check_steprangelen(T, ref, step, len, offset)
        return new(ref, step, len, offset)
    end
end

# What `:` becomes as an index: all of an axis. Its own axis is that axis.
struct Slice{T<:AbstractUnitRange} <: AbstractUnitRange{Int}
    indices::T
end

# A range `r` for which `r[i] == i`: the axis of an array whose indices need not start at one.
struct IdentityUnitRange{T<:AbstractUnitRange} <: AbstractUnitRange{Int}
    indices::T
end

# Indices

"One index per dimension, packed into a single value."
struct CartesianIndex{N} <: AbstractCartesianIndex{N}
    I::NTuple{N,Int}
    CartesianIndex{N}(index::NTuple{N,Integer}) where {N} = new(index)
end

"The array of every `CartesianIndex` in a box, given by one range per dimension or by an array."
struct CartesianIndices{N,R<:NTuple{N,OrdinalRange{Int,Int}}} <: AbstractArray{CartesianIndex{N},N}
    indices::R
    CartesianIndices{N,R}(indices) where {N,R} = new(indices)
end

"The array whose element at each position is the linear index of that position."
struct LinearIndices{N,R<:NTuple{N,AbstractUnitRange{Int}}} <: AbstractArray{Int,N}
    indices::R
    LinearIndices{N,R}(indices) where {N,R} = new(indices)
end

# What a mask becomes as an index: the positions where it is true. The mask is kept for the bounds
# check, since its shape must match.
struct LogicalIndex{T,A<:AbstractArray{Bool}} <: AbstractArray{T,1}
    mask::A
    positions::Vector{T}
end

const DimOrInd = Union{Integer,AbstractUnitRange}
const RangeIndex = Union{BitInteger,AbstractRange{<:BitInteger}}

# Wrappers

"""
A window on `parent` at `indices`, made by `view`. When `L` is true, element `i` is
`parent[offset1 + stride1 * i]`.
"""
struct SubArray{T,N,P,I,L} <: AbstractArray{T,N}
    parent::P
    indices::I
    offset1::Int
    stride1::Int
end

const FastSubArray{T,N,P,I} = SubArray{T,N,P,I,true}
const FastContiguousSubArray{T,N,P,I<:Union{Tuple{AbstractUnitRange,Vararg{Any}},Tuple{Vararg{Real}}}} =
    SubArray{T,N,P,I,true}

# The elements of `parent`, in order, under another size. `mi` holds nothing.
struct ReshapedArray{T,N,P<:AbstractArray,MI<:Tuple} <: AbstractArray{T,N}
    parent::P
    dims::NTuple{N,Int}
    mi::MI
end

# The bytes of `parent`, read as elements of type `T`.
struct ReinterpretArray{T,N,S,A<:AbstractArray{S},IsReshaped} <: AbstractArray{T,N}
    parent::A
end

"`parent` with its dimensions reordered, sharing its elements."
struct PermutedDimsArray{T,N,perm,iperm,P<:AbstractArray} <: AbstractArray{T,N}
    parent::P
end

const Contiguous = Union{DenseArray,FastContiguousSubArray{<:Any,<:Any,<:DenseArray}}
const StridedReinterpretArray{T,N} = ReinterpretArray{T,N,S,A} where {S,A<:Contiguous}
const StridedReshapedArray{T,N} = ReshapedArray{T,N,<:Union{Contiguous,StridedReinterpretArray}}
const StridedSubArray{T,N} = SubArray{T,N,
    <:Union{DenseArray,StridedReshapedArray,StridedReinterpretArray},<:Tuple{Vararg{RangeIndex}}}

"An array whose elements lie in memory at a fixed stride along each dimension."
const StridedArray{T,N} =
    Union{DenseArray{T,N},StridedSubArray{T,N},StridedReshapedArray{T,N},StridedReinterpretArray{T,N}}
"A one-dimensional `StridedArray`."
const StridedVector{T} = StridedArray{T,1}
"A two-dimensional `StridedArray`."
const StridedMatrix{T} = StridedArray{T,2}
"Either a `StridedVector{T}` or a `StridedMatrix{T}`."
const StridedVecOrMat{T} = Union{StridedVector{T},StridedMatrix{T}}

# Packed booleans

"An array of `Bool` that stores one bit per element."
mutable struct BitArray{N} <: AbstractArray{Bool,N}
    const chunks::Vector{UInt64} # The bits past `len` in the last chunk are always zero.
    len::Int
    dims::NTuple{N,Int}
    BitArray{N}(chunks::Vector{UInt64}, len::Int, dims::NTuple{N,Int}) where {N} = new(chunks, len, dims)
end

"A one-dimensional `BitArray`."
const BitVector = BitArray{1}
"A two-dimensional `BitArray`."
const BitMatrix = BitArray{2}

# Lazy mapping

"The iterator over `f(x)` for each `x` of `iter`, which `(f(x) for x in iter)` builds."
struct Generator{I,F}
    f::F
    iter::I
end
