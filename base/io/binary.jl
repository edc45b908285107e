# Numbers and arrays in their binary form, in the machine's byte order.

"The value `0x04030201`, whose bytes in memory show that this machine is little-endian."
const ENDIAN_BOM = 0x04030201

"Convert from the machine's byte order to big-endian."
hton(x) = bswap(x)

"Convert from big-endian to the machine's byte order."
ntoh(x) = bswap(x)

"Convert from the machine's byte order to little-endian."
htol(x) = x

"Convert from little-endian to the machine's byte order."
ltoh(x) = x

const WideBits = Union{Int16,UInt16,Int32,UInt32,Int64,UInt64,Int128,UInt128,Float16,Float32,Float64}

write(io::IO, x::Union{Int8,Bool}) = write(io, x % UInt8)
write(io::IO, x::WideBits) = write(io, RefValue(x))
write(io::IO, p::Ptr) = write(io, UInt(p))
write(io::IO, z::Complex) = write(io, real(z), imag(z))
write(io::IO, x::Rational) = write(io, numerator(x), denominator(x))

function write(io::IO, ref::RefValue{T}) where {T}
    isbitstype(T) || error("write cannot copy from a Ref that holds references")
    return Int(unsafe_write(io, ref, sizeof(T)))
end

function write(io::IO, items::AbstractArray{T}) where {T}
    isbitstype(T) || error("`write` is not supported on non-isbits arrays")
    items isa Union{Array,Memory} && return Int(GC.@preserve items unsafe_write(io, pointer(items), sizeof(items)))
    return write(io, collect(items))
end
write(io::IO, bits::BitArray) = write(io, bits.chunks)

read(io::IO, ::Type{Int8}) = read(io, UInt8) % Int8
read(io::IO, ::Type{Bool}) = read(io, UInt8) != 0
read(io::IO, ::Type{T}) where {T<:WideBits} = read!(io, RefValue{T}())[]
read(io::IO, ::Type{Ptr{T}}) where {T} = Ptr{T}(read(io, UInt))
read(io::IO, ::Type{Complex{T}}) where {T<:Real} = Complex{T}(read(io, T), read(io, T))
read(io::IO, ::Type{Rational{T}}) where {T<:Integer} = Rational{T}(read(io, T), read(io, T))

"Fill an array or `Ref` with binary data from a stream or named file, and return it."
read!(io::IO, ref::RefValue{T}) where {T} = (unsafe_read(io, ref, sizeof(T)); ref)
read!(io::IO, bits::BitArray) = (read!(io, bits.chunks); bits)

function read!(io::IO, items::AbstractArray{T}) where {T}
    isbitstype(T) || return map!(_ -> read(io, T), items, eachindex(items))
    items isa Union{Array,Memory} || return copyto!(items, read!(io, Vector{T}(undef, length(items))))
    GC.@preserve items unsafe_read(io, pointer(items), sizeof(items))
    return items
end
