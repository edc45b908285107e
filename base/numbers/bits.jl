# Shifting, counting and reordering the bits of integers.

"Bitwise \"not\"."
~(x::BitInteger) = not_int(x)
~(x::Integer) = -x - one(x)

"Shift left by `n` bits; right if `n` is negative."
<<(x::BitInteger, n::BitUnsigned) = shl_int(x, n)
"Shift right by `n` bits, keeping the sign; left if `n` is negative."
>>(x::BitSigned, n::BitUnsigned) = ashr_int(x, n)
>>(x::BitUnsigned, n::BitUnsigned) = lshr_int(x, n)
"Shift right by `n` bits, bringing in zeros; left if `n` is negative."
>>>(x::BitInteger, n::BitUnsigned) = lshr_int(x, n)

<<(x::BitSigned, n::Int) = sle_int(0, n) ? shl_int(x, n) : ashr_int(x, neg_int(n))
<<(x::BitUnsigned, n::Int) = sle_int(0, n) ? shl_int(x, n) : lshr_int(x, neg_int(n))
>>(x::BitSigned, n::Int) = sle_int(0, n) ? ashr_int(x, n) : shl_int(x, neg_int(n))
>>(x::BitUnsigned, n::Int) = sle_int(0, n) ? lshr_int(x, n) : shl_int(x, neg_int(n))
>>>(x::BitInteger, n::Int) = sle_int(0, n) ? lshr_int(x, n) : shl_int(x, neg_int(n))

# Other integer types need only define shifts by `UInt`, or by `Int`.
for (shift, opposite) in ((:<<, :>>), (:>>, :<<), (:>>>, :<<))
    @eval function $shift(x::Integer, n::Integer)
        isa(n, UInt) && return n <= typemax(Int) ? throw(MethodError($shift, (x, n))) : $shift(x, typemax(Int))
        isa(n, Int) && return n >= 0 ? $shift(x, n % UInt) : $opposite(x, -n % UInt)
        return $shift(x, clamp(n, Int))
    end
end

"The number of one bits."
count_ones(x::BitInteger) = rem(ctpop_int(x), Int)
"The number of zero bits above the highest one bit."
leading_zeros(x::BitInteger) = rem(ctlz_int(x), Int)
"The number of zero bits below the lowest one bit."
trailing_zeros(x::BitInteger) = rem(cttz_int(x), Int)
"The number of zero bits."
count_zeros(x::Integer) = count_ones(~x)
"The number of one bits above the highest zero bit."
leading_ones(x::Integer) = leading_zeros(~x)
"The number of one bits below the lowest zero bit."
trailing_ones(x::Integer) = trailing_zeros(~x)

bit_width(::Type{T}) where {T} = mul_int(8, Core.sizeof(T))

# The position of the highest one bit, counting from 1; 0 for zero.
top_set_bit(x::T) where {T<:BitInteger} = sub_int(bit_width(T), leading_zeros(x))
top_set_bit(x::Integer) = iszero(x) ? 0 : ndigits(x; base=2)

"Reverse the order of the bytes."
bswap(x::Union{Int8,UInt8,Bool}) = x
bswap(x::Union{Int16,UInt16,Int32,UInt32,Int64,UInt64,Int128,UInt128}) = bswap_int(x)
bswap(x::T) where {T<:IEEEFloat} = bitcast(T, bswap_int(float_bits(x)))

"Rotate the bits left by `n` places; right if `n` is negative."
function bitrotate(x::T, n::Integer) where {T<:BitInteger}
    mask = (bit_width(T) - 1) % UInt
    return shl_int(x, (n % UInt) & mask) | lshr_int(x, -(n % UInt) & mask)
end

"Reverse the order of the bits."
function bitreverse(x::T) where {T<:BitInteger}
    every_byte = div(typemax(unsigned(T)), 0xff) % T
    exchange(y, pattern, by) = (y >>> by) & (every_byte * (pattern % T)) | (y & (every_byte * (pattern % T))) << by
    return bswap(exchange(exchange(exchange(x, 0x55, 1), 0x33, 2), 0x0f, 4))
end
