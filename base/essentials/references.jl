# `Ref`: a mutable cell, or a reference to one element of an array, that C can take the address of.

mutable struct RefValue{T} <: Ref{T}
    x::T
    RefValue{T}() where {T} = new{T}()
    RefValue{T}(x) where {T} = new{T}(x)
end
RefValue(x::T) where {T} = Core._new(RefValue{T}, x)

getindex(r::RefValue) = getfield(r, :x)
setindex!(r::RefValue{T}, x) where {T} = (setfield!(r, :x, isa(x, T) ? x : convert(T, x)); r)
isassigned(r::RefValue) = isdefined(r, :x)

# `roots` keeps alive whatever the elements of `x` point into.
struct RefArray{T,A<:AbstractArray{T},R} <: Ref{T}
    x::A
    i::Int
    roots::R
end
RefArray(a::AbstractArray{T}, i::Integer=1, roots=nothing) where {T} = RefArray{T,typeof(a),typeof(roots)}(a, i, roots)

getindex(r::RefArray) = r.x[r.i]
setindex!(r::RefArray, x) = (r.x[r.i] = x; r)
isassigned(r::RefArray) = isassigned(r.x, r.i)

Ref(x::T) where {T} = Core._new(RefValue{T}, x)
Ref(a::AbstractArray, i::Integer) = RefArray(a, i)
Ref(p::Ptr{T}, i::Integer) where {T} = p + (i - 1) * Core.elementsize(T)
Ref{T}() where {T} = RefValue{T}()
Ref{T}(x) where {T} = RefValue{T}(x)

convert(::Type{Ref{T}}, r::Ref{T}) where {T} = r
convert(::Type{Ref{T}}, x) where {T} = RefValue{T}(x)
convert(::Type{Ref{T}}, a::AbstractArray{T}) where {T} = RefArray(a)

eltype(::Type{<:Ref{T}}) where {T} = @isdefined(T) ? T : Any
size(::Ref) = ()
axes(::Ref) = ()
length(::Ref) = 1
isempty(::Ref) = false
ndims(::Union{Ref,Type{<:Ref}}) = 0
iterate(r::Ref) = (r[], nothing)
iterate(::Ref, state) = nothing
IteratorSize(::Type{<:Ref}) = HasShape{0}()
getindex(r::Union{RefValue,RefArray}, ::AbstractCartesianIndex{0}) = r[]
setindex!(r::Union{RefValue,RefArray}, x, ::AbstractCartesianIndex{0}) = setindex!(r, x)

# C sees a value stored inline at the cell's own address, an `Any` as a slot that holds an object, and
# any other object at its own address.
function address_for_c(r::RefValue{T}) where {T}
    return T === Any || Core.typeflag(T, :inline) ? Core.objectaddress(r) : Core.objectaddress(r.x)
end

function address_for_c(r::RefArray{T}) where {T}
    return T === Any || Core.typeflag(T, :inline) ? pointer(r.x, r.i) : Core.objectaddress(r[])
end

unsafe_convert(::Type{Ptr{T}}, r::Union{RefValue{T},RefArray{T}}) where {T} = bitcast(Ptr{T}, address_for_c(r))
unsafe_convert(::Type{Ptr{Cvoid}}, r::Union{RefValue,RefArray}) = bitcast(Ptr{Cvoid}, address_for_c(r))
unsafe_convert(::Type{Ptr{Cvoid}}, r::Union{RefValue{Cvoid},RefArray{Cvoid}}) = bitcast(Ptr{Cvoid}, address_for_c(r))
unsafe_convert(::Type{Ptr{T}}, r::RefValue{NTuple{N,T}}) where {N,T} = bitcast(Ptr{T}, address_for_c(r))
unsafe_convert(::Type{Ptr{Cvoid}}, r::RefValue{NTuple{N,Cvoid}}) where {N} = bitcast(Ptr{Cvoid}, address_for_c(r))
unsafe_convert(::Type{Ref{T}}, r::Ref{T}) where {T} = unsafe_convert(Ptr{T}, r)
unsafe_convert(::Type{Ref{T}}, p::Ptr{Cvoid}) where {T} = bitcast(Ptr{T}, p)
unsafe_convert(::Type{Ref{Cvoid}}, p::Ptr{Cvoid}) = p
cconvert(::Type{Ref{T}}, p::Ptr{Cvoid}) where {T} = T <: Ptr || T === Any ? RefValue{T}(p) : p

# An array of strings or arrays, passed as a null-terminated array of pointers such as `argv`.
const PointerSources = Array{<:Union{AbstractString,Array}}

function pointer_array(::Type{P}, items::PointerSources) where {P}
    roots = Any[cconvert(P, item) for item in items]
    addresses = P[unsafe_convert(P, root) for root in roots]
    return RefArray(push!(vec(addresses), C_NULL), 1, roots)
end

Ref{P}(items::PointerSources) where {P<:Union{Ptr,CStringPointer}} = pointer_array(P, items)
cconvert(::Type{Ptr{P}}, items::PointerSources) where {P<:Union{Ptr,CStringPointer}} = pointer_array(P, items)
cconvert(::Type{Ref{P}}, items::PointerSources) where {P<:Union{Ptr,CStringPointer}} = pointer_array(P, items)
