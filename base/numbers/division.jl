# Quotients and remainders, in every rounding mode.

"The quotient rounded to a whole number: towards zero, unless a rounding mode is given."
div(x::T, y::T) where {T<:BitSigned} = checked_sdiv_int(x, y)
div(x::T, y::T) where {T<:BitUnsigned} = checked_udiv_int(x, y)
const ÷ = div

"The remainder after `div`, with the sign of `x`. `rem(x, T)` wraps an integer into the type `T`."
rem(x::T, y::T) where {T<:BitSigned} = checked_srem_int(x, y)
rem(x::T, y::T) where {T<:BitUnsigned} = checked_urem_int(x, y)
const % = rem

"The remainder after `fld`, with the sign of `y`. `mod(x, range)` wraps `x` into a range."
function mod(x::T, y::T) where {T<:BitSigned}
    r = checked_srem_int(x, y)
    return Core.ifelse(and_int(slt_int(xor_int(r, y), zero(T)), ne_int(r, zero(T))), add_int(r, y), r)
end
mod(x::T, y::T) where {T<:Unsigned} = rem(x, y)
mod(x::T, y::T) where {T<:BitUnsigned} = checked_urem_int(x, y)
mod(x::Integer, range::AbstractUnitRange{<:Integer}) = mod(x - first(range), length(range)) + first(range)

# Between a signed and an unsigned integer, `div` and `rem` are signed as `x` is, and `mod` as `y` is.
div(x::BitSigned, y::BitUnsigned) = flipsign(signed(div(uabs(x), y)), x)
div(x::BitUnsigned, y::BitSigned) = unsigned(flipsign(signed(div(x, uabs(y))), y))
rem(x::BitSigned, y::BitUnsigned) = flipsign(signed(rem(uabs(x), y)), x)
rem(x::BitUnsigned, y::BitSigned) = rem(x, uabs(y))

function mod(x::BitSigned, y::BitUnsigned)
    r = rem(uabs(x), y)
    return x < 0 && !iszero(r) ? y - r : r
end

function mod(x::BitUnsigned, y::BitSigned)
    r = signed(rem(x, uabs(y)))
    return y < 0 && !iszero(r) ? r + y : r
end

div(x, y) = div(x, y, RoundToZero)

"The quotient rounded down to a whole number."
fld(x, y) = div(x, y, RoundDown)

"The quotient rounded up to a whole number."
cld(x, y) = div(x, y, RoundUp)

function fld(x::T, y::T) where {T<:BitSigned}
    q = checked_sdiv_int(x, y)
    return q - T(slt_int(xor_int(x, y), zero(T)) & ne_int(mul_int(q, y), x))
end

function cld(x::T, y::T) where {T<:BitSigned}
    q = checked_sdiv_int(x, y)
    return q + T(sle_int(zero(T), xor_int(x, y)) & ne_int(mul_int(q, y), x))
end

function div(x::Real, y::Real, mode::RoundingMode)
    typeof(x) === typeof(y) || return div(promote(x, y)..., mode)
    return round((x - rem(x, y, mode)) / y)
end

function div(x::Integer, y::Integer, mode::RoundingMode)
    if !(isa(x, BitInteger) && isa(y, BitInteger))
        typeof(x) === typeof(y) || return div(promote(x, y)..., mode)
        mode === RoundToZero && !isa(x, Bool) && return truncated_quotient(x, y)
    elseif mode === RoundToZero && isa(x, Signed) === isa(y, Signed)
        a, b = promote(x, y)
        return div(a, b)
    end
    mode === RoundToZero && return div(x, y)
    q, r = div(x, y), rem(x, y)
    iszero(r) && return q
    negative = (x < 0) !== (y < 0)
    rounds_away(mode, negative, isodd(q), uabs(r), uabs(y)) || return q
    return negative ? q - one(q) : q + one(q)
end

# An integer type that defines only the two-argument `div` gets the other modes from it.
function truncated_quotient(x::T, y::T) where {T}
    which(div, Tuple{T,T}).sig === Tuple{typeof(div),Any,Any} && throw(MethodError(div, (x, y, RoundToZero)))
    return div(x, y)
end

# Whether a quotient that was cut towards zero, leaving `remainder / divisor`, must grow in magnitude.
function rounds_away(mode::RoundingMode, negative::Bool, odd::Bool, remainder, divisor)
    mode === RoundToZero && return false
    mode === RoundFromZero && return true
    mode === RoundDown && return negative
    mode === RoundUp && return !negative
    beyond = divisor - remainder
    remainder == beyond || return remainder > beyond
    return mode === RoundNearestTiesAway || (mode === RoundNearest ? odd : !negative)
end

function rem(x, y, mode::RoundingMode)
    mode === RoundToZero && return rem(x, y)
    mode === RoundDown && return mod(x, y)
    mode === RoundUp && return mod(x, -y)
    mode === RoundFromZero && return signbit(x) === signbit(y) ? mod(x, -y) : mod(x, y)
    isa(x, AbstractFloat) || isa(y, AbstractFloat) || return x - y * div(x, y, mode)
    return typeof(x) === typeof(y) ? x - y * round(x / y, mode) : rem(promote(x, y)..., mode)
end

"The quotient and the remainder, as a tuple."
divrem(x, y) = (div(x, y), rem(x, y))

function divrem(x, y, mode::RoundingMode)
    mode === RoundToZero && return divrem(x, y)
    mode === RoundDown && return (fld(x, y), mod(x, y))
    return (div(x, y, mode), rem(x, y, mode))
end

"`(fld(x, y), mod(x, y))`."
fldmod(x, y) = divrem(x, y, RoundDown)

"Like `mod`, but the result is in `(0, y]` rather than `[0, y)`."
function mod1(x::Real, y::Real)
    a, b = promote(x, y)
    m = mod(a, b)
    return ifelse(iszero(m), b, m)
end

"The quotient that goes with `mod1`: `x == (fld1(x, y) - 1) * y + mod1(x, y)`."
fld1(x::Real, y::Real) = cld(promote(x, y)...)

"`(fld1(x, y), mod1(x, y))`."
fldmod1(x, y) = (fld1(x, y), mod1(x, y))

# Floats

function rem(x::Float64, y::Float64)
    a, b = abs(x), abs(y)
    a < b && return x
    q = trunc_llvm(a / b)
    q < 0x1p52 || return ccall(:fmod, Float64, (Float64, Float64), x, y)
    # The rounded quotient is right or one too large, and either way this remainder is exact.
    r = fma(-q, b, a)
    return copysign(r < 0.0 ? r + b : r, x)
end
rem(x::T, y::T) where {T<:Union{Float16,Float32}} = T(rem(Float64(x), Float64(y)))

function rem(x::T, y::T, ::RoundingMode{:Nearest}) where {T<:IEEEFloat}
    return T(ccall(:remainder, Float64, (Float64, Float64), x, y))
end

function mod(x::T, y::T) where {T<:AbstractFloat}
    r = rem(x, y)
    iszero(r) && return copysign(r, y)
    return (r > zero(r)) !== (y > zero(y)) ? r + y : r
end

# Wide enough that the quotient's own rounding cannot change the whole number.
div(x::T, y::T, mode::RoundingMode) where {T<:Union{Float16,Float32}} = T(round(Float64(x) / Float64(y), mode))
