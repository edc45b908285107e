# `Bool` as a number. Sums are `Int`s, and `false` is a strong zero: it annihilates even `NaN`.

(&)(x::Bool, y::Bool) = and_int(x, y)
(|)(x::Bool, y::Bool) = or_int(x, y)
xor(x::Bool, y::Bool) = xor_int(x, y)
~(x::Bool) = not_int(x)

Bool(x::Bool) = x
Bool(x::Real) = x == 0 ? false : x == 1 ? true : throw_inexact(:Bool, Bool, x)

for T in BitInteger_types
    @eval $T(x::Bool) = $(Core.sizeof(T) === 1 ? :bitcast : :zext_int)($T, x)
end
rem(x::Bool, ::Type{T}) where {T<:BitInteger} = T(x)
rem(x::Integer, ::Type{Bool}) = isodd(x)

promote_rule(::Type{Bool}, ::Type{T}) where {T<:Number} = T
typemin(::Type{Bool}) = false
typemax(::Type{Bool}) = true
zero(::Type{Bool}) = false
one(::Type{Bool}) = true
signed(::Type{Bool}) = Int
unsigned(::Type{Bool}) = UInt
signed(x::Bool) = Int(x)
unsigned(x::Bool) = UInt(x)

==(x::Bool, y::Bool) = x === y
<(x::Bool, y::Bool) = and_int(y, not_int(x))
<=(x::Bool, y::Bool) = or_int(y, not_int(x))
min(x::Bool, y::Bool) = and_int(x, y)
max(x::Bool, y::Bool) = or_int(x, y)

+(x::Bool) = Int(x)
-(x::Bool) = neg_int(Int(x))
+(x::Bool, y::Bool) = add_int(Int(x), Int(y))
-(x::Bool, y::Bool) = sub_int(Int(x), Int(y))
*(x::Bool, y::Bool) = and_int(x, y)
+(x::Int, y::Bool) = add_int(x, zext_int(Int, y))
+(x::Bool, y::AbstractFloat) = ifelse(x, one(y) + y, y)
+(x::AbstractFloat, y::Bool) = y + x
*(x::Bool, y::AbstractFloat) = ifelse(x, y, copysign(zero(y), y))
*(x::AbstractFloat, y::Bool) = y * x
widemul(x::Bool, y::Bool) = x * y
widemul(x::Bool, y::Number) = x * y
widemul(x::Number, y::Bool) = x * y

for shift in (:<<, :>>, :>>>)
    @eval $shift(x::Bool, n::UInt) = $shift(Int(x), n)
end

signbit(::Bool) = false
sign(x::Bool) = x
abs(x::Bool) = x
isodd(x::Bool) = x
iseven(x::Bool) = not_int(x)
count_ones(x::Bool) = Int(x)

div(x::Bool, y::Bool) = y ? x : throw(DivideError())
rem(x::Bool, y::Bool) = y ? false : throw(DivideError())
mod(x::Bool, y::Bool) = rem(x, y)
