# Division by an integer that is used many times, as a multiplication and two shifts (Granlund and
# Montgomery, "Division by Invariant Integers using Multiplication", 1994, section 4).
module MultiplicativeInverses

using Base: BitSigned64, BitUnsigned64, top_set_bit

abstract type MultiplicativeInverse{T} <: Number end

struct UnsignedMultiplicativeInverse{T<:BitUnsigned64} <: MultiplicativeInverse{T}
    divisor::T
    multiplier::T
    first_shift::UInt8
    second_shift::UInt8
end

function UnsignedMultiplicativeInverse(divisor::T) where {T<:BitUnsigned64}
    iszero(divisor) && throw(ArgumentError("cannot compute magic for d == 0"))
    bits = top_set_bit(divisor - one(T))
    multiplier = ((UInt128(1) << bits - divisor) << (8 * sizeof(T)) ÷ divisor + 1) % T
    return UnsignedMultiplicativeInverse{T}(divisor, multiplier, min(bits, 1), max(bits - 1, 0))
end

function Base.div(x::T, by::UnsignedMultiplicativeInverse{T}) where {T<:Integer}
    high = (widemul(x, by.multiplier) >> (8 * sizeof(T))) % T
    return (high + (x - high) >> by.first_shift) >> by.second_shift
end

# It divides the magnitudes.
struct SignedMultiplicativeInverse{T<:BitSigned64} <: MultiplicativeInverse{T}
    divisor::T
    multiplier::T
    first_shift::UInt8
    second_shift::UInt8
end

function SignedMultiplicativeInverse(divisor::T) where {T<:BitSigned64}
    (; multiplier, first_shift, second_shift) = UnsignedMultiplicativeInverse(Base.uabs(divisor))
    return SignedMultiplicativeInverse{T}(divisor, multiplier % T, first_shift, second_shift)
end

function Base.div(x::T, by::SignedMultiplicativeInverse{T}) where {T<:Integer}
    magnitude = UnsignedMultiplicativeInverse(Base.uabs(by.divisor), unsigned(by.multiplier), by.first_shift, by.second_shift)
    return flipsign(div(Base.uabs(x), magnitude) % T, x ⊻ by.divisor)
end

Base.rem(x::T, by::MultiplicativeInverse{T}) where {T<:Integer} = x - div(x, by) * by.divisor
Base.divrem(x::T, by::MultiplicativeInverse{T}) where {T<:Integer} = (q = div(x, by); (q, x - q * by.divisor))

multiplicativeinverse(divisor::BitSigned64) = SignedMultiplicativeInverse(divisor)
multiplicativeinverse(divisor::BitUnsigned64) = UnsignedMultiplicativeInverse(divisor)

end

using .MultiplicativeInverses: multiplicativeinverse
