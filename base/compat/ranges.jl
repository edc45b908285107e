# The steps of building a range, which packages extend for numbers that carry a unit.

range_start_step_length(start, step, len::Integer) = stepped_range(start, step, len)
range_step_stop_length(step, stop, len::Integer) = stepped_range_to(stop, step, len)
range_error(start, step, stop, len) = throw_range_arguments(start, step, stop, len)

function _linspace(::Type{T}, start::Integer, stop::Integer, len::Integer, denominator::Integer) where {T<:IEEEFloat}
    return range_between(T(start / denominator), T(stop / denominator), len)
end

# A product and its rounding error.
mul12(x::T, y::T) where {T<:AbstractFloat} = (product = x * y; (product, isfinite(product) ? fma(x, y, -product) : product))
mul12(x::T, y::T) where {T} = (product = x * y; (product, zero(product)))
mul12(x, y) = mul12(promote(x, y)...)

# How many low bits a step must leave clear for its multiples within a range to be exact.
function nbitslen(::Type{T}, len::Integer, offset::Integer) where {T<:IEEEFloat}
    return len < 2 ? 0 : min(cld(precision(T), 2), top_set_bit(max(offset - 1, len - offset) - 1) + 1)
end

# `x` with the lowest `bits` bits of its high part moved to its low part.
twiceprecision(x::IEEEFloat, bits::Integer) = twiceprecision(TwicePrecision(x, zero(x)), bits)
function twiceprecision(x::TwicePrecision{T}, bits::Integer) where {T<:IEEEFloat}
    hi = reinterpret(T, reinterpret(Unsigned, x.hi) >> bits << bits)
    return TwicePrecision{T}(hi, (x.hi - hi) + x.lo)
end

function steprangelen_hp(::Type{T}, ref, step, bits::Integer, len::Integer, offset::Integer) where {T<:IEEEFloat}
    return float_range(T, DoubleDouble(ref), twiceprecision(DoubleDouble(step), bits), len, offset)
end

# A small fraction that rounds to `x`, as numerator and denominator.
rat(x::AbstractFloat) = (fraction = rationalize(Int, x); (numerator(fraction), denominator(fraction)))
