"Arrays whose memory is a file."
module Mmap

export mmap
public Anonymous, madvise!, sync!

const PROT_READ = 1
const PROT_WRITE = 2
const MAP_SHARED = 1
const MAP_PRIVATE = 2
const MAP_ANONYMOUS = 0x20
const MS_ASYNC = 1
const MS_INVALIDATE = 2
const MS_SYNC = 4
const PAGESIZE = 4096

for (name, advice) in (:NORMAL => 0, :RANDOM => 1, :SEQUENTIAL => 2, :WILLNEED => 3, :DONTNEED => 4, :REMOVE => 9,
                       :DONTFORK => 10, :DOFORK => 11, :MERGEABLE => 12, :UNMERGEABLE => 13, :HUGEPAGE => 14,
                       :NOHUGEPAGE => 15, :DONTDUMP => 16, :DODUMP => 17, :FREE => 8)
    @eval const $(Symbol(:MADV_, name)) = $advice
end

"Stands in for a file, to map zeroed memory that belongs to none."
mutable struct Anonymous <: IO
    name::String
    readonly::Bool
    create::Bool
    Anonymous(name::AbstractString="", readonly::Bool=false, create::Bool=true) = new(name, readonly, create)
end

Base.isopen(::Anonymous) = true
Base.isreadable(::Anonymous) = true
Base.iswritable(source::Anonymous) = !source.readonly

start_of(io::IO) = position(io)
start_of(::Anonymous) = 0

# The descriptor to map, once its file is `needed` bytes long.
prepare(::Anonymous, needed::Int, grow::Bool) = RawFD(-1)
function prepare(io::IO, needed::Int, grow::Bool)
    size = filesize(io)
    # A device has no size to compare with.
    if size < needed && isfile(stat(io))
        grow || throw(ArgumentError("requested size $needed larger than file size $size, but requested not to grow"))
        iswritable(io) || throw(ArgumentError("unable to increase file size to $needed due to read-only permissions"))
        systemerror("ftruncate", ccall(:ftruncate, Cint, (Cint, Int64), fd(io), needed) != 0)
    end
    return fd(io)
end

"""
    mmap(source, [type, [dims, [offset]]]; grow=true, shared=true)
    mmap(type, dims)

An `Array` or `BitArray` over the bytes of a file or stream from `offset` on, or over fresh zeroed
memory. A short file is extended if `grow`; changes reach the file if `shared`.
"""
function mmap(io::IO, ::Type{Array{T,N}}, dims::NTuple{N,Integer}, offset::Integer=start_of(io);
              grow::Bool=true, shared::Bool=true) where {T,N}
    isopen(io) || throw(ArgumentError("$io must be open to mmap"))
    isbitstype(T) || throw(ArgumentError("unable to mmap $T; must satisfy isbitstype(T) == true"))
    offset >= 0 || throw(ArgumentError("requested offset must be ≥ 0, got $offset"))
    needed = Base.elsize(Array{T,N}) * prod(Int128, dims) + offset
    (all(>=(0), dims) && prod(Float64, dims) < typemax(Int) && needed <= typemax(Int)) || throw(ArgumentError("requested size $dims is negative or too large"))
    needed == offset && return Array{T,N}(undef, map(Int, dims))
    offset % Base.datatype_alignment(T) == 0 || throw(ArgumentError("offset $offset is not aligned for $T"))

    descriptor = prepare(io, Int(needed), grow)
    slack = Int(offset) % PAGESIZE
    span = Int(needed - offset) + slack
    protection = iswritable(io) ? PROT_READ | PROT_WRITE : PROT_READ
    flags = (shared ? MAP_SHARED : MAP_PRIVATE) | (io isa Anonymous ? MAP_ANONYMOUS : 0)
    address = ccall(:mmap, Ptr{UInt8}, (Ptr{Cvoid}, Int, Cint, Cint, Cint, Int64),
        C_NULL, span, protection, flags, descriptor, offset - slack)
    systemerror("memory mapping failed", reinterpret(Int, address) == -1)
    array = unsafe_wrap(Array, Ptr{T}(address + slack), dims)
    finalizer(_ -> ccall(:munmap, Cint, (Ptr{UInt8}, Int), address, span), array.ref.mem)
    return array
end

function mmap(io::IO, ::Type{<:BitArray}, dims::NTuple{N,Integer}, offset::Integer=start_of(io); options...) where {N}
    count = Int(prod(dims))
    chunks = mmap(io, Vector{UInt64}, (cld(count, 64),), offset; options...)
    if count % 64 != 0 && chunks[end] >> (count % 64) != 0
        iswritable(io) || throw(ArgumentError("the file does not hold a BitArray of size $(join(dims, '×'))"))
        chunks[end] &= typemax(UInt64) >> (64 - count % 64)
    end
    return BitArray{N}(chunks, count, map(Int, dims))
end

const Mappable = Union{Array,BitArray}

function mmap(io::IO, T::Type{<:Mappable}, count::Integer, offset::Integer=start_of(io); options...)
    return mmap(io, T, (count,), offset; options...)
end
mmap(io::IO, count::Integer, offset::Integer=start_of(io); options...) = mmap(io, Vector{UInt8}, count, offset; options...)
function mmap(io::IO, ::Type{Vector{T}}=Vector{UInt8}; options...) where {T}
    isopen(io) || throw(ArgumentError("$io must be open to mmap"))
    return mmap(io, Vector{T}, (filesize(io) - position(io)) ÷ max(Base.elsize(Vector{T}), 1); options...)
end
function mmap(path::AbstractString, arguments...; options...)
    return open(io -> mmap(io, arguments...; options...), path, isfile(path) ? "r" : "w+")
end
mmap(T::Type{<:Mappable}, dims::Tuple; shared::Bool=true) = mmap(Anonymous(), T, dims; shared)
mmap(T::Type{<:Mappable}, dims::Integer...; shared::Bool=true) = mmap(Anonymous(), T, dims; shared)

# Calls `f(address, length)` for the pages of a mapped array, and throws if it fails.
function on_pages(f, name::String, array::Array)
    isempty(array) && return nothing
    slack = Int(UInt(pointer(array)) % PAGESIZE)
    return systemerror(name, GC.@preserve(array, f(pointer(array) - slack, sizeof(array) + slack)) != 0)
end
on_pages(f, name::String, bits::BitArray) = on_pages(f, name, bits.chunks)

"Writes the changes to a mapped array out to its file."
function sync!(array::Mappable, flags::Integer=MS_SYNC)
    return on_pages((address, span) -> ccall(:msync, Cint, (Ptr{Cvoid}, Int, Cint), address, span, flags), "msync", array)
end

"Tells the system how a mapped array will be used, by one of the constants `MADV_NORMAL`, `MADV_SEQUENTIAL` and so on."
function madvise!(array::Mappable, advice::Integer=MADV_NORMAL)
    return on_pages((address, span) -> ccall(:madvise, Cint, (Ptr{Cvoid}, Int, Cint), address, span, advice), "madvise", array)
end

end
