# The fixed-width integers: arithmetic, comparison, conversion and promotion. Tests on `Core.sizeof`
# of a type fold away when compiled, so one method serves every pair of widths.

"Add."
+(x::T, y::T) where {T<:BitInteger} = add_int(x, y)
"Subtract, or with one argument negate."
-(x::T, y::T) where {T<:BitInteger} = sub_int(x, y)
"Multiply."
*(x::T, y::T) where {T<:BitInteger} = mul_int(x, y)
-(x::BitInteger) = neg_int(x)

==(x::T, y::T) where {T<:BitInteger} = eq_int(x, y)
!=(x::T, y::T) where {T<:BitInteger} = ne_int(x, y)
isequal(x::T, y::T) where {T<:BitInteger} = eq_int(x, y)

for (Kind, less, at_most) in ((BitSigned, :slt_int, :sle_int), (BitUnsigned, :ult_int, :ule_int))
    @eval begin
        <(x::T, y::T) where {T<:$Kind} = $less(x, y)
        <=(x::T, y::T) where {T<:$Kind} = $at_most(x, y)
        >(x::T, y::T) where {T<:$Kind} = $less(y, x)
        >=(x::T, y::T) where {T<:$Kind} = $at_most(y, x)
        isless(x::T, y::T) where {T<:$Kind} = $less(x, y)
        min(x::T, y::T) where {T<:$Kind} = Core.ifelse($less(y, x), y, x)
        max(x::T, y::T) where {T<:$Kind} = Core.ifelse($less(y, x), x, y)
    end
end

==(x::BitSigned, y::BitUnsigned) = (x >= zero(x)) & (unsigned(x) == y)
==(x::BitUnsigned, y::BitSigned) = y == x
<(x::BitSigned, y::BitUnsigned) = (x < zero(x)) | (unsigned(x) < y)
<(x::BitUnsigned, y::BitSigned) = (y >= zero(y)) & (x < unsigned(y))
<=(x::BitSigned, y::BitUnsigned) = (x < zero(x)) | (unsigned(x) <= y)
<=(x::BitUnsigned, y::BitSigned) = (y >= zero(y)) & (x <= unsigned(y))

# Conversion

function rem(x::S, ::Type{T}) where {S<:BitInteger,T<:BitInteger}
    Core.sizeof(T) === Core.sizeof(S) && return bitcast(T, x)
    slt_int(Core.sizeof(T), Core.sizeof(S)) && return trunc_int(T, x)
    return isa(x, Signed) ? sext_int(T, x) : zext_int(T, x)
end
rem(x::Int, ::Type{UInt}) = bitcast(UInt, x)
rem(x::UInt, ::Type{Int}) = bitcast(Int, x)
rem(x::Int, ::Type{UInt8}) = trunc_int(UInt8, x)
rem(x::UInt8, ::Type{Int}) = zext_int(Int, x)
rem(x::Integer, ::Type{T}) where {T<:Integer} = isa(x, T) ? x : convert(T, x)
mod(x::Integer, ::Type{T}) where {T<:Integer} = rem(x, T)

"Convert to the integer type `T` by rounding towards zero. The result is arbitrary if `T` cannot hold it."
unsafe_trunc(::Type{T}, x::Integer) where {T<:Integer} = rem(x, T)

function exact_integer(::Type{T}, x::S) where {T,S}
    y = rem(x, T)
    if slt_int(Core.sizeof(T), Core.sizeof(S))
        rem(y, S) === x || throw_inexact(:trunc, T, x)
    end
    if isa(x, Signed) !== isa(y, Signed) && (isa(x, Signed) ? slt_int(x, zero(S)) : slt_int(y, zero(T)))
        throw_inexact(Core.sizeof(T) === Core.sizeof(S) ? :convert : :trunc, T, x)
    end
    return y
end

"The largest value of a numeric type."
function typemax end
"The smallest value of a numeric type."
function typemin end
"The signed integer type of the same width, or the same bits read as that type."
function signed end
"The unsigned integer type of the same width, or the same bits read as that type."
function unsigned end

for (S, U) in ((Int8, UInt8), (Int16, UInt16), (Int32, UInt32), (Int64, UInt64), (Int128, UInt128))
    largest = lshr_int(rem(-1, U), 0x01)
    @eval begin
        typemax(::Type{$S}) = $(bitcast(S, largest))
        typemin(::Type{$S}) = $(bitcast(S, not_int(largest)))
        typemax(::Type{$U}) = $(rem(-1, U))
        typemin(::Type{$U}) = $(rem(0, U))
        signed(x::$U) = bitcast($S, x)
        unsigned(x::$S) = bitcast($U, x)
        signed(::Type{$U}) = $S
        unsigned(::Type{$S}) = $U
    end
    for T in (S, U)
        @eval begin
            zero(::Type{$T}) = $(rem(0, T))
            one(::Type{$T}) = $(rem(1, T))
            $T(x::$T) = x
            $T(x::BitInteger) = exact_integer($T, x)
        end
    end
end

Int(x::BitSigned32) = sext_int(Int, x)
Int(x::BitUnsigned32) = zext_int(Int, x)
UInt(x::BitUnsigned32) = zext_int(UInt, x)
UInt(x::Int) = slt_int(x, 0) ? throw_inexact(:convert, UInt, x) : bitcast(UInt, x)
Int(x::UInt) = slt_int(x, 0x0000000000000000) ? throw_inexact(:convert, Int, x) : bitcast(Int, x)
UInt8(x::Int) = ult_int(x, 256) ? trunc_int(UInt8, x) : throw_inexact(:trunc, UInt8, x)

signed(x::Signed) = x
unsigned(x::Unsigned) = x
signed(::Type{T}) where {T<:Signed} = T
unsigned(::Type{T}) where {T<:Unsigned} = T
signed(x) = x % typeof(convert(Signed, zero(x)))
unsigned(x) = x % typeof(convert(Unsigned, zero(x)))

Signed(x::BitUnsigned) = signed(typeof(x))(x)
Unsigned(x::BitSigned) = unsigned(typeof(x))(x)
Signed(x::Union{IEEEFloat,Bool}) = Int(x)
Unsigned(x::Union{IEEEFloat,Bool}) = UInt(x)
Integer(x::IEEEFloat) = Int(x)

for (Narrow, Wide) in ((Int8, Int16), (Int16, Int32), (Int32, Int64), (Int64, Int128), (Int128, BigInt),
    (UInt8, UInt16), (UInt16, UInt32), (UInt32, UInt64), (UInt64, UInt128), (UInt128, BigInt))
    @eval widen(::Type{$Narrow}) = $Wide
end

hastypemax(::Type{<:Union{BitInteger,Bool}}) = true
hastypemax(::Type{T}) where {T} = applicable(typemax, T)

# The wider type wins, and between equal widths the unsigned one.
function promote_rule(::Type{A}, ::Type{B}) where {A<:BitInteger,B<:BitInteger}
    Core.typeflag(A, :concrete) && Core.typeflag(B, :concrete) || return Union{}
    Core.sizeof(A) === Core.sizeof(B) && return A <: Unsigned ? A : B
    return slt_int(Core.sizeof(A), Core.sizeof(B)) ? B : A
end

"Bitwise \"and\"."
(&)(x::T, y::T) where {T<:BitInteger} = and_int(x, y)
"Bitwise \"or\"."
(|)(x::T, y::T) where {T<:BitInteger} = or_int(x, y)
"Bitwise \"exclusive or\"."
xor(x::T, y::T) where {T<:BitInteger} = xor_int(x, y)

# Operands of different types wrap into the common one rather than throw.
for op in (:+, :-, :*, :&, :|, :xor)
    @eval function $op(x::A, y::B) where {A<:BitInteger,B<:BitInteger}
        T = promote_rule(A, B)
        return $op(rem(x, T), rem(y, T))
    end
end

# Signs

zero(x::T) where {T<:BitInteger} = xor_int(x, x)
signbit(x::Integer) = x < 0
signbit(::Unsigned) = false
abs(x::BitSigned) = flipsign_int(x, x)
abs(x::Unsigned) = x
flipsign(x::T, y::T) where {T<:BitSigned} = flipsign_int(x, y)

# The magnitude of `x`, in a type that can hold that of `typemin` too.
uabs(x::Integer) = abs(x)
uabs(x::BitSigned) = unsigned(abs(x))

"Whether a number is an odd integer."
isodd(x::BitInteger) = and_int(rem(x, UInt8), 0x01) === 0x01
"Whether a number is an even integer."
iseven(x::BitInteger) = and_int(rem(x, UInt8), 0x01) === 0x00
isodd(x::Int) = and_int(x, 1) === 1
iseven(x::Int) = and_int(x, 1) === 0

"Multiply in a type wide enough for the product."
widemul(x::Number, y::Number) = widen(x) * widen(y)
widemul(x::UInt64, y::UInt64) = mul_int(zext_int(UInt128, x), zext_int(UInt128, y))
widemul(x::Signed, y::Unsigned) = widen(x) * signed(widen(y))
widemul(x::Unsigned, y::Signed) = widemul(y, x)
