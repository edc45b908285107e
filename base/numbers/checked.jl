# Integer arithmetic that reports overflow rather than wrap. `Base.Checked` exports it.

"`(x + y, overflowed)`."
function add_with_overflow end
"`(x - y, overflowed)`."
function sub_with_overflow end
"`(x * y, overflowed)`."
function mul_with_overflow end
"Add, throwing an `OverflowError` if the sum does not fit."
function checked_add end
"Subtract, throwing an `OverflowError` if the difference does not fit."
function checked_sub end
"Multiply, throwing an `OverflowError` if the product does not fit."
function checked_mul end

for (op, flagged, checked, on_signed, on_unsigned) in (
    (:+, :add_with_overflow, :checked_add, :checked_sadd_int, :checked_uadd_int),
    (:-, :sub_with_overflow, :checked_sub, :checked_ssub_int, :checked_usub_int),
    (:*, :mul_with_overflow, :checked_mul, :checked_smul_int, :checked_umul_int))
    @eval begin
        $flagged(x::T, y::T) where {T<:BitSigned} = $on_signed(x, y)
        $flagged(x::T, y::T) where {T<:BitUnsigned} = $on_unsigned(x, y)
        $flagged(x::T, y::T) where {T<:Union{Bool,BigInt}} = ($op(x, y), false)

        function $checked(x::Integer, y::Integer)
            typeof(x) === typeof(y) || return $checked(promote(x, y)...)
            result = $flagged(x, y)
            getfield(result, 2) && throw_overflow($(QuoteNode(op)), x, y)
            return getfield(result, 1)
        end
    end
end

@noinline throw_overflow(op::Symbol, x, y) = throw(OverflowError("$x $op $y overflowed for type $(typeof(x))"))

checked_add(x::Integer) = +x
checked_mul(x::Integer) = x
checked_add(x::Integer, y::Integer, z::Integer, rest::Integer...) = afoldl(checked_add, x, y, z, rest...)
checked_mul(x::Integer, y::Integer, z::Integer, rest::Integer...) = afoldl(checked_mul, x, y, z, rest...)

"Negate, throwing an `OverflowError` if the result does not fit."
checked_neg(x::Integer) = checked_sub(zero(x), x)

"The magnitude, throwing an `OverflowError` if it does not fit."
function checked_abs(x::Integer)
    magnitude = abs(x)
    signbit(magnitude) && throw_abs_overflow(x)
    return magnitude
end

@noinline throw_abs_overflow(x) = throw(OverflowError("checked arithmetic: cannot compute |x| for x = $x::$(typeof(x))"))

"`div`, which already throws when its result does not fit."
checked_div(x::Integer, y::Integer) = div(promote(x, y)...)
"`rem`, which cannot overflow."
checked_rem(x::Integer, y::Integer) = rem(promote(x, y)...)
"`fld`, which already throws when its result does not fit."
checked_fld(x::Integer, y::Integer) = fld(promote(x, y)...)
"`mod`, which cannot overflow."
checked_mod(x::Integer, y::Integer) = mod(promote(x, y)...)
"`cld`, which already throws when its result does not fit."
checked_cld(x::Integer, y::Integer) = cld(promote(x, y)...)

"Raise to a power, throwing an `OverflowError` if the result does not fit."
checked_pow(x::Integer, n::Integer) = repeated_product(checked_mul, x, n)
