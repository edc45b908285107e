# Raw pointers, and the conversions that `ccall` applies to its arguments.

"The first step in passing `x` to C as a `T`. The result stays alive for the length of the call."
cconvert(::Type{T}, x) where {T} = isa(x, T) ? x : convert(T, x)
cconvert(::Type{<:Ptr}, x) = x

"The second step in passing a value to C: turn the result of `cconvert` into a `T`, such as an address in it."
unsafe_convert(::Type{T}, x::T) where {T} = x
unsafe_convert(::Type{P}, p::Ptr) where {P<:Ptr} = convert(P, p)
unsafe_convert(::Type{P}, p::P) where {P<:Ptr} = p

const BytePointer = Union{Ptr{UInt8},Ptr{Int8},Ptr{Cvoid}}
unsafe_convert(::Type{P}, s::Union{String,Symbol}) where {P<:BytePointer} = bitcast(P, Core.stringdata(s))

Ptr{T}(address::Union{Int,UInt,Ptr}) where {T} = bitcast(Ptr{T}, address)
Ptr{T}() where {T} = bitcast(Ptr{T}, 0)
Int(p::Ptr) = bitcast(Int, p)
UInt(p::Ptr) = bitcast(UInt, p)
convert(::Type{T}, p::Ptr) where {T<:Integer} = T(UInt(p))
convert(::Type{Ptr{T}}, address::Union{Int,UInt,Ptr}) where {T} = bitcast(Ptr{T}, address)
convert(::Type{Ptr{T}}, p::Ptr{T}) where {T} = p
unsigned(p::Ptr) = UInt(p)
signed(p::Ptr) = Int(p)
eltype(::Type{Ptr{T}}) where {T} = T

"The null pointer."
const C_NULL = bitcast(Ptr{Cvoid}, 0)

==(p::Ptr, q::Ptr) = eq_int(bitcast(UInt, p), bitcast(UInt, q))
<(p::Ptr, q::Ptr) = ult_int(bitcast(UInt, p), bitcast(UInt, q))
isequal(p::Ptr, q::Ptr) = p === q
isless(p::Ptr{T}, q::Ptr{T}) where {T} = p < q
-(p::Ptr, q::Ptr) = sub_int(bitcast(UInt, p), bitcast(UInt, q))
+(p::Ptr, bytes::Int) = add_ptr(p, bitcast(UInt, bytes))
-(p::Ptr, bytes::Int) = sub_ptr(p, bitcast(UInt, bytes))
+(p::Ptr, bytes::Integer) = add_ptr(p, bytes % UInt)
-(p::Ptr, bytes::Integer) = sub_ptr(p, bytes % UInt)
+(bytes::Integer, p::Ptr) = p + bytes

"Read the `i`th value at the address `p`. Nothing checks that the address is valid."
unsafe_load(p::Ptr) = pointerref(p, 1, 1)
unsafe_load(p::Ptr, i::Integer) = pointerref(p, Int(i), 1)

"Write `x` as the `i`th value at the address `p`. Nothing checks that the address is valid."
unsafe_store!(p::Ptr{T}, x) where {T} = pointerset(p, convert(T, x), 1, 1)
unsafe_store!(p::Ptr{T}, x, i::Integer) where {T} = pointerset(p, convert(T, x), Int(i), 1)

function unsafe_copyto!(to::Ptr{T}, from::Ptr{T}, n) where {T}
    ccall(:memmove, Ptr{Cvoid}, (Ptr{Cvoid}, Ptr{Cvoid}, Int), to, from, n * Core.elementsize(T))
    return to
end

"The address of a mutable object. It is valid only for as long as the object is kept alive."
function pointer_from_objref(x)
    Core.typeflag(typeof(x), :mutable) || error("pointer_from_objref cannot be used on immutable objects")
    return Core.objectaddress(x)
end

"The object whose address `pointer_from_objref` gave."
function unsafe_pointer_to_objref(p::Ptr)
    slot = RefValue(p)
    return GC.@preserve slot pointerref(bitcast(Ptr{Any}, Core.objectaddress(slot)), 1, 1)
end

# C strings

const CStringPointer = Union{Cstring,Cwstring}

Cstring(p::BytePointer) = bitcast(Cstring, p)
Cwstring(p::Union{Ptr{Cwchar_t},Ptr{Cvoid}}) = bitcast(Cwstring, p)
Ptr{T}(s::CStringPointer) where {T} = bitcast(Ptr{T}, s)
convert(::Type{S}, p::Ptr) where {S<:CStringPointer} = S(p)
convert(::Type{Ptr{T}}, s::CStringPointer) where {T} = bitcast(Ptr{T}, s)
pointer(s::Cstring) = bitcast(Ptr{Cchar}, s)
pointer(s::Cwstring) = bitcast(Ptr{Cwchar_t}, s)
==(s::CStringPointer, p::Ptr) = pointer(s) == p
==(p::Ptr, s::CStringPointer) = pointer(s) == p
unsafe_string(s::Cstring) = unsafe_string(bitcast(Ptr{UInt8}, s))

cconvert(::Type{Cstring}, s::Union{String,Symbol}) = s
cconvert(::Type{Cstring}, s::AbstractString) = String(s)::String
cconvert(::Type{Cwstring}, s::AbstractString) = push!(Cwchar_t[codepoint(c) for c in s], 0)

unsafe_convert(::Type{Cstring}, s::Symbol) = bitcast(Cstring, Core.stringdata(s))
unsafe_convert(::Type{Ptr{T}}, s::CStringPointer) where {T} = bitcast(Ptr{T}, s)

function unsafe_convert(::Type{Cstring}, s::String)
    p = Core.stringdata(s)
    ccall(:strlen, Int, (Ptr{UInt8},), p) === Core.sizeof(s) || throw_embedded_nul(s)
    return bitcast(Cstring, p)
end

function unsafe_convert(::Type{Cwstring}, units::Vector{Cwchar_t})
    findfirst(iszero, units) == length(units) || throw_embedded_nul(units)
    return bitcast(Cwstring, pointer(units))
end

@noinline throw_embedded_nul(s) = throw(ArgumentError("embedded NULs are not allowed in C strings: $(repr(s))"))
