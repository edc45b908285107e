# `Memory`, the fixed-size buffer under every `Array`, and `MemoryRef`, a position in one.

# The containers that the engine's element builtins accept directly.
const Buffer{T} = Union{Array{T},Memory{T}}

@noinline throw_boundserror(A, I) = throw(BoundsError(A, I))

@noinline function throw_invalid_memory_size()
    throw(ArgumentError("invalid GenericMemory size: the number of elements is either negative or \
                         too large for system address width"))
end

function Memory{T}(::UndefInitializer, n::Int) where {T}
    slt_int(n, 0) && throw_invalid_memory_size()
    return Core.memorynew(Memory{T}, n)
end
Memory{T}(::UndefInitializer, n::Integer) where {T} = Memory{T}(undef, Int(n))
Memory{T}(::UndefInitializer, dims::Tuple{Integer}) where {T} = Memory{T}(undef, dims[1])
Memory{T}() where {T} = Core.memorynew(Memory{T}, 0)
Memory{T}(v::AbstractVector) where {T} = copyto!(Memory{T}(undef, length(v)), v)
Memory(v::AbstractVector{T}) where {T} = Memory{T}(v)
convert(::Type{M}, v::AbstractArray) where {M<:Memory} = v isa M ? v : M(v)::M

length(m::Memory) = getfield(m, :length)
size(m::Memory) = (getfield(m, :length),)
IndexStyle(::Type{<:Memory}) = IndexLinear()

@inline function getindex(m::Memory, i::Int)
    @boundscheck ult_int(sub_int(i, 1), getfield(m, :length)) || throw_boundserror(m, (i,))
    return Core.arrayref(m, i)
end

@inline function setindex!(m::Memory{T}, x, i::Int) where {T}
    item = x isa T ? x : convert(T, x)::T
    @boundscheck ult_int(sub_int(i, 1), getfield(m, :length)) || throw_boundserror(m, (i,))
    return Core.arrayset(m, item, i)
end

similar(m::Memory{T}) where {T} = Memory{T}(undef, length(m))
similar(::Memory, ::Type{T}, dims::Dims{1}) where {T} = Memory{T}(undef, dims[1])

function copy(m::Memory{T}) where {T}
    result = Core.memorynew(Memory{T}, length(m))
    Core.arraycopy(result, 1, m, 1, length(m))
    return result
end

"A reference to element `i` of a `Memory`, or to the element `i - 1` places after another reference."
memoryref(m::Memory) = Core.memoryrefnew(m, 1)
@inline function memoryref(m::Memory, i::Integer)
    @boundscheck 1 <= i <= length(m) || throw_boundserror(m, (i,))
    return Core.memoryrefnew(m, Int(i))
end
@inline function memoryref(ref::MemoryRef, i::Integer)
    index = Core.memoryrefoffset(ref) + Int(i) - 1
    @boundscheck 1 <= index <= length(ref.mem) || throw_boundserror(ref, (i,))
    return Core.memoryrefnew(ref.mem, index)
end
MemoryRef(m::Memory) = memoryref(m)
MemoryRef{T}(m::Memory{T}) where {T} = memoryref(m)

memoryindex(ref::MemoryRef) = Core.memoryrefoffset(ref)
parent(ref::MemoryRef) = ref.mem
refers_to_element(ref::MemoryRef) = Core.memoryrefoffset(ref) <= length(ref.mem)

@inline function getindex(ref::MemoryRef)
    @boundscheck refers_to_element(ref) || throw_boundserror(ref, (1,))
    return Core.arrayref(ref, 1)
end

@inline function setindex!(ref::MemoryRef{T}, x) where {T}
    item = convert(T, x)::T
    @boundscheck refers_to_element(ref) || throw_boundserror(ref, (1,))
    Core.arrayset(ref, item, 1)
    return ref
end

isassigned(ref::MemoryRef) = refers_to_element(ref) && Core.arrayisassigned(ref, 1)
pointer(ref::MemoryRef{T}) where {T} = bitcast(Ptr{T}, getfield(ref, :ptr_or_offset))
pointer(m::Memory{T}) where {T} = bitcast(Ptr{T}, getfield(m, :ptr))
unsafe_convert(::Type{Ptr{T}}, ref::MemoryRef) where {T} = bitcast(Ptr{T}, getfield(ref, :ptr_or_offset))

function unsafe_copyto!(dest::MemoryRef{T}, source::MemoryRef{T}, n) where {T}
    Core.arraycopy(dest, 1, source, 1, Int(n))
    return dest
end

function unsafe_wrap(::Union{Type{Memory},Type{Memory{T}}}, p::Ptr{T}, n::Union{Integer,Tuple{Integer}};
                     own::Bool=false) where {T}
    n[1] < 0 && throw_invalid_memory_size()
    return ccall(:memory_wrap, Any, (Any, Ptr{Nothing}, Int, Bool), Memory{T}, p, n[1], own)::Memory{T}
end

# What `Array` and `Memory` have in common

@inline function iterate(a::Buffer, i::Int=1)
    return ult_int(sub_int(i, 1), length(a)) ? (Core.arrayref(a, i), add_int(i, 1)) : nothing
end

isempty(a::Buffer) = length(a) === 0
isassigned(a::Buffer, i::Int) = ult_int(sub_int(i, 1), length(a)) && Core.arrayisassigned(a, i)

function _unsetindex!(a::Buffer, i::Int)
    @boundscheck checkbounds(a, i)
    Core.arrayunset(a, i)
    return a
end

"The number of bytes between neighbouring elements in the memory of an array or array type."
elsize(::Type{<:Array{T}}) where {T} = element_bytes(T)
elsize(::Type{Memory{T}}) where {T} = element_bytes(T)
element_bytes(::Type{T}) where {T} = Core.typeflag(T, :singleton) ? 0 : Core.elementsize(T)
sizeof(a::Buffer{T}) where {T} = length(a) * element_bytes(T)

unsafe_convert(::Type{Ptr{T}}, a::Buffer) where {T} = bitcast(Ptr{T}, pointer(a))

function fill!(a::Buffer{T}, x) where {T}
    item = x isa T ? x : convert(T, x)::T
    for i in 1:length(a)
        Core.arrayset(a, item, i)
    end
    return a
end

"The kinds of fixed-size buffer. `Memory` is the only one."
const GenericMemory = Memory
"The kinds of reference into a fixed-size buffer. `MemoryRef` is the only one."
const GenericMemoryRef = MemoryRef
