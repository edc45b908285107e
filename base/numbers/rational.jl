# Exact ratios of integers. Arithmetic throws on overflow, and `±1//0` are the infinities.

# The caller promises lowest terms and a denominator that is not negative.
unsafe_rational(::Type{T}, num, den) where {T} = Core._new(Rational{T}, convert(T, num), convert(T, den))
unsafe_rational(num::T, den::T) where {T<:Integer} = Core._new(Rational{T}, num, den)
unsafe_rational(num::Integer, den::Integer) = unsafe_rational(promote(num, den)...)

function cancel(a::Integer, b::Integer)
    divisor = a isa BigInt && b isa BigInt ? gcd(a, b) : gcd(uabs(a), uabs(b))
    return isone(divisor) && a isa BigInt && b isa BigInt ? (a, b) : (div(a, divisor), div(b, divisor))
end

function with_positive_denominator(::Type{T}, num::Integer, den::Integer) where {T}
    den < 0 && return unsafe_rational(T, checked_neg(convert(T, num)), checked_neg(convert(T, den)))
    return unsafe_rational(T, num, den)
end

function reduced_rational(::Type{T}, num::Integer, den::Integer) where {T}
    iszero(den) && iszero(num) && throw_zero_over_zero(T)
    return with_positive_denominator(T, cancel(num, den)...)
end

@noinline throw_zero_over_zero(@nospecialize T) = throw(ArgumentError("invalid rational: zero($T)//zero($T)"))

Rational(num::Integer, den::Integer) = reduced_rational(promote_typeof(num, den), promote(num, den)...)
Rational(n::Integer) = unsafe_rational(n, one(n))
Rational(x::Rational) = x
Rational{T}(n::Integer) where {T<:Integer} = unsafe_rational(T, n, one(T))
Rational{T}(x::Rational) where {T<:Integer} = unsafe_rational(T, x.num, x.den)
Rational{T}(x::Rational{T}) where {T<:Integer} = x
Rational(x::IEEEFloat) = Rational{Int}(x)

function Rational{T}(x::AbstractFloat) where {T<:Integer}
    isnan(x) && return unsafe_rational(T, T(x), zero(T))
    ratio = rationalize(T, x; tol=0)
    x == convert(typeof(x), ratio) || throw_inexact(:Rational, Rational{T}, x)
    return ratio
end

"Divide exactly, making a `Rational`."
//(num::Integer, den::Integer) = Rational(num, den)
//(x::Rational, y::Union{Integer,Rational}) = x * inv(Rational(convert(promote_typeof(x, y), y)))
//(x::Integer, y::Rational) = x * inv(y)
//(z::Complex, y::Real) = complex(real(z) // y, imag(z) // y)
//(x::Number, z::Complex) = x * conj(z) // abs2(z)

Bool(x::Rational) = iszero(x) ? false : isone(x) ? true : throw_inexact(:Bool, Bool, x)
(::Type{T})(x::Rational) where {T<:Integer} = isinteger(x) ? convert(T, x.num)::T : throw_inexact(nameof(T), T, x)
AbstractFloat(x::Rational) = float(x.num) / float(x.den)

function (::Type{T})(x::Rational{I}) where {T<:AbstractFloat,I}
    Wide = promote_type(T === Float16 ? Float32 : T, I)
    return convert(T, convert(Wide, x.num) / convert(Wide, x.den))::T
end

promote_rule(::Type{Rational{T}}, ::Type{S}) where {T<:Integer,S<:Integer} = Rational{promote_type(T, S)}
promote_rule(::Type{Rational{T}}, ::Type{Rational{S}}) where {T<:Integer,S<:Integer} = Rational{promote_type(T, S)}
promote_rule(::Type{Rational{T}}, ::Type{S}) where {T<:Integer,S<:AbstractFloat} = promote_type(T, S)
widen(::Type{Rational{T}}) where {T} = Rational{widen(T)}
big(x::Rational) = unsafe_rational(big(x.num), big(x.den))

numerator(x::Rational) = x.num
denominator(x::Rational) = x.den
decompose(x::Rational) = (x.num, 0, x.den)
typemax(::Type{Rational{T}}) where {T<:Integer} = unsafe_rational(one(T), zero(T))
typemin(::Type{Rational{T}}) where {T<:Integer} = T <: Signed ? unsafe_rational(-one(T), zero(T)) : zero(Rational{T})
isinteger(x::Rational) = isone(x.den)
iszero(x::Rational) = iszero(x.num)
isone(x::Rational) = isone(x.num) & isone(x.den)
isfinite(x::Rational) = !iszero(x.den)
ispow2(x::Rational) = ispow2(x.num) & ispow2(x.den)
signbit(x::Rational) = signbit(x.num)
sign(x::Rational) = oftype(x, sign(x.num))
abs(x::Rational) = unsafe_rational(checked_abs(x.num), x.den)
flipsign(x::Rational, y::Real) = signbit(y) ? -x : x
copysign(x::Rational, y::Real) = signbit(x) === signbit(y) ? x : -x
inv(x::Rational{T}) where {T} = with_positive_denominator(T, x.den, x.num)

# Arithmetic

+(x::Rational) = unsafe_rational(+x.num, x.den)

function -(x::Rational{T}) where {T}
    T <: BitSigned && x.num == typemin(T) && throw(OverflowError("rational numerator is typemin($T)"))
    T <: Unsigned && !iszero(x) && throw(OverflowError("cannot negate unsigned number"))
    return unsafe_rational(-x.num, x.den)
end

for (op, on_numerators) in ((:+, :checked_add), (:-, :checked_sub), (:rem, :rem), (:mod, :mod))
    @eval function $op(x::Rational{T}, y::Rational{T}) where {T}
        isinf(x) && isinf(y) && $(op === :+ ? :(x == y) : op === :- ? :(x != y) : false) && return x
        $(op in (:+, :-)) && T === BigInt && isfinite(x) && isfinite(y) && return add_fractions($op, x, y)
        x_scale, y_scale = cancel(y.den, x.den)
        return Rational($on_numerators(checked_mul(x.num, x_scale), checked_mul(y.num, y_scale)), checked_mul(x.den, x_scale))
    end
end

# Henrici's method: only a factor of both denominators can cancel, so both gcds are of short numbers.
function add_fractions(op::F, x::Rational{BigInt}, y::Rational{BigInt}) where {F}
    shared = gcd(x.den, y.den)
    isone(shared) && return unsafe_rational(op(x.num * y.den, y.num * x.den), x.den * y.den)
    x_part, y_part = div(x.den, shared), div(y.den, shared)
    num, remaining = cancel(op(x.num * y_part, y.num * x_part), shared)
    return unsafe_rational(num, x_part * (y_part * remaining))
end

function *(x::Rational{T}, y::Rational{T}) where {T}
    x_num, y_den = cancel(x.num, y.den)
    y_num, x_den = cancel(y.num, x.den)
    return unsafe_rational(checked_mul(x_num, y_num), checked_mul(x_den, y_den))
end

/(x::Rational{T}, y::Rational{T}) where {T} = x * inv(y)

function div(x::Rational{T}, y::Rational{T}, mode::RoundingMode) where {T}
    x_num, y_num = cancel(x.num, y.num)
    x_den, y_den = cancel(x.den, y.den)
    return div(checked_mul(x_num, y_den), checked_mul(x_den, y_num), mode)
end

^(x::Rational, n::Integer) = n >= 0 ? power_by_squaring(x, n) : power_by_squaring(inv(x), -n)
^(x::Number, y::Rational) = x^(y.num / y.den)
^(x::T, y::Rational) where {T<:AbstractFloat} = x^convert(T, y)

gcd(x::Rational) = abs(x)
lcm(x::Rational) = abs(x)
gcd(x::Rational, y::Rational) = unsafe_rational(gcd(x.num, y.num), lcm(x.den, y.den))
lcm(x::Rational, y::Rational) = unsafe_rational(lcm(x.num, y.num), gcd(x.den, y.den))

function gcdx(x::Rational, y::Rational)
    d = gcd(x, y)
    iszero(d) && return (d, zero(d.num), zero(d.num))
    isinf(d) && return (d, oftype(d.num, isinf(x)), oftype(d.num, isinf(y)))
    _, u, v = gcdx(numerator(x / d), numerator(y / d))
    return (d, u, v)
end

round(x::Rational, mode::RoundingMode) = isinf(x) ? x : oftype(x, div(x.num, x.den, mode))

function round(::Type{T}, x::Rational, mode::RoundingMode) where {T}
    isinf(x) && !(T <: Integer) && return convert(T, x)
    return convert(T, div(x.num, x.den, mode))
end

# Comparison

==(x::Rational, y::Rational) = (x.num == y.num) & (x.den == y.den)
==(x::Rational, n::Integer) = isone(x.den) & (x.num == n)
==(n::Integer, x::Rational) = x == n
==(x::Rational, y::AbstractFloat) = !isnan(y) && compare_exactly(x, y) == 0
==(x::AbstractFloat, y::Rational) = y == x

for op in (:<, :<=)
    @eval begin
        $op(x::Rational, y::Rational) = x.den == y.den ? $op(x.num, y.num) : $op(widemul(x.num, y.den), widemul(y.num, x.den))
        $op(x::Rational, n::Integer) = $op(x.num, widemul(n, x.den))
        $op(n::Integer, x::Rational) = $op(widemul(n, x.den), x.num)
        $op(x::Rational, y::AbstractFloat) = !isnan(y) && $op(compare_exactly(x, y), 0)
        $op(x::AbstractFloat, y::Rational) = !isnan(x) && $op(0, compare_exactly(y, x))
    end
end

# -1, 0 or 1 as `x` is below, equal to or above `y`, which is not `NaN`.
function compare_exactly(x::Rational, y::AbstractFloat)
    x_sign, y_sign = Int(sign(x.num)), Int(sign(y))
    (x_sign != y_sign || x_sign == 0) && return cmp(x_sign, y_sign)
    (isinf(x) || isinf(y)) && return x_sign * (isinf(x) - isinf(y))
    num, power, _ = decompose(y)
    left, right = promote(uabs(x.num), widemul(uabs(num), uabs(x.den)))
    order = cmp(top_set_bit(left), top_set_bit(right) + power)
    order == 0 && (order = power >= 0 ? cmp(left, right << power) : cmp(left << -power, right))
    return x_sign * order
end

"The simplest ratio of integers of type `T` that is within `tol` of `x`."
rationalize(x::Real; options...) = rationalize(isa(x, BigFloat) ? BigInt : Int, x; options...)
rationalize(x::Union{Integer,Rational}; options...) = rationalize(typeof(numerator(x)), x; options...)
rationalize(::Type{T}, x::Integer; options...) where {T<:Integer} = Rational{T}(x)
rationalize(::Type{T}, x::AbstractFloat; tol::Real=eps(x)) where {T<:Integer} = rationalize(T, x, tol)
rationalize(::Type{T}, z::Complex; options...) where {T<:Integer} = complex(rationalize(T, z.re; options...), rationalize(T, z.im; options...))
rationalize(z::Complex; options...) = rationalize(Int, z; options...)

function rationalize(::Type{T}, x::Rational; tol::Real=0) where {T<:Integer}
    iszero(tol) && (!hastypemax(T) || max(abs(x.num), x.den) <= typemax(T)) && return Rational{T}(x)
    return rationalize(T, float(x), tol)
end

# Walks the continued fraction of `x`. The remainders of Euclid's algorithm on floats are exact, and the
# one that goes with a convergent `p/q` is `abs(q * x - p)`.
function rationalize(::Type{T}, x::AbstractFloat, tol::Real) where {T<:Integer}
    tol < 0 && throw(ArgumentError("negative tolerance $tol"))
    T <: Unsigned && x < 0 && throw(OverflowError("cannot negate unsigned number"))
    isnan(x) && return Rational{T}(x)
    unit = x < 0 ? -one(T) : one(T)
    isinf(x) && return unsafe_rational(unit, zero(T))
    p, q, earlier_p, earlier_q = unit, zero(T), zero(T), one(T)
    dividend, divisor = abs(x), one(x)
    slack, earlier_slack = zero(x), oftype(x, tol) # The tolerance times each denominator.
    while true
        remainder = rem(dividend, divisor)
        term = round((dividend - remainder) / divisor)
        next_slack = muladd(term, slack, earlier_slack)
        finished = remainder <= next_slack
        # A smaller last term may be close enough too.
        finished && !iszero(q) && (term = min(term, cld(dividend - earlier_slack, divisor + slack)))
        hastypemax(T) && term > typemax(T) && return unsafe_rational(p, q)
        next_p, p_overflowed = multiply_add_with_overflow(T(term), p, earlier_p)
        next_q, q_overflowed = multiply_add_with_overflow(T(term), q, earlier_q)
        (p_overflowed || q_overflowed) && return unsafe_rational(p, q)
        finished && return unsafe_rational(next_p, next_q)
        p, q, earlier_p, earlier_q = next_p, next_q, p, q
        dividend, divisor, slack, earlier_slack = divisor, remainder, next_slack, slack
    end
end

function multiply_add_with_overflow(a::T, b::T, c::T) where {T<:Integer}
    product, overflowed = mul_with_overflow(a, b)
    total, carried = add_with_overflow(product, c)
    return (total, overflowed | carried)
end

function show(io::IO, x::Rational)
    show(io, x.num)
    isone(x.den) && known_type(io) <: Rational && return nothing
    print(io, "//")
    return show(io, x.den)
end

write(io::IO, x::Rational) = write(io, x.num, x.den)
read(io::IO, ::Type{Rational{T}}) where {T<:Integer} = read(io, T) // read(io, T)
