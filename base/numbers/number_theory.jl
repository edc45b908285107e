# Divisors, modular arithmetic, integer roots and powers, and counting.

"The greatest common divisor, which is never negative."
function gcd(a::T, b::T) where {T<:Integer}
    while !iszero(b)
        a, b = b, rem(a, b)
    end
    return checked_abs(a)
end

# Stein's binary algorithm, after one division that evens out operands of very different sizes.
@assume_effects :foldable function gcd(a::T, b::T) where {T<:BitInteger}
    iszero(a) && return checked_abs(b)
    iszero(b) && return checked_abs(a)
    u, v = minmax(uabs(a), uabs(b))
    v >> 6 > u && (v = rem(v, u))
    iszero(v) && return checked_abs(u % T)
    twos = trailing_zeros(u | v)
    u >>= trailing_zeros(u) % UInt
    v >>= trailing_zeros(v) % UInt
    while u != v
        shift = trailing_zeros(u - v) % UInt
        u, v = min(u, v), (max(u, v) - min(u, v)) >> shift
    end
    return checked_abs((u << (twos % UInt)) % T)
end

"The least common multiple, which is never negative."
lcm(a::T, b::T) where {T<:Integer} = iszero(a) || iszero(b) ? zero(a) : checked_abs(checked_mul(a, div(b, gcd(a, b))))

for (f, empty) in ((:gcd, :zero), (:lcm, :one))
    @eval begin
        $f(a::Integer) = checked_abs(a)
        $f(a::Real, b::Real, c::Real, rest::Real...) = afoldl($f, a, b, c, rest...)
        $f(items::AbstractArray{T}) where {T<:Real} = isempty(items) ? $empty(T) : mapreduce($f, $f, items)

        function $f(a::Real, b::Real)
            typeof(a) === typeof(b) && throw(MethodError($f, (a, b)))
            return isa(a, Unsigned) || isa(b, Unsigned) ? $f(promote(abs(a), abs(b))...) : $f(promote(a, b)...)
        end
    end
end

"`(d, u, v)` such that `d` is `gcd(a, b)` and `u * a + v * b == d`."
function gcdx(a::T, b::T) where {T<:Integer}
    iszero(a) && iszero(b) && return (a, a, a)
    u, next_u, v, next_v = one(T), zero(T), zero(T), one(T)
    while !iszero(b)
        q, r = divrem(a, b)
        a, b = b, r
        u, next_u = next_u, u - q * next_u
        v, next_v = next_v, v - q * next_v
    end
    return a < 0 ? (checked_neg(a), -u, -v) : (a, u, v)
end
function gcdx(a::Real, b::Real)
    typeof(a) === typeof(b) && throw(MethodError(gcdx, (a, b)))
    promote_typeof(a, b) <: Unsigned || return gcdx(promote(a, b)...)
    d, u, v = gcdx(promote(abs(a), abs(b))...)
    return (d, flipsign(u, a), flipsign(v, b))
end
gcdx(a::Real) = (gcd(a), signbit(a) ? -one(a) : one(a))

function gcdx(a::Real, b::Real, c::Real, rest::Real...)
    d, u, v = gcdx(a, b)
    divisor, factor, others... = gcdx(d, c, rest...)
    return (divisor, u * factor, v * factor, others...)
end

"The `y` for which `mod(n * y, m) == 1`. Given a type, or nothing, the modulus is that of wrapping arithmetic."
function invmod(n::Integer, m::Integer)
    iszero(m) && throw_domain(m, "`m` must not be 0.")
    T = promote_typeof(n, m)
    modulus = uabs(m)
    a, b = promote(mod(n, modulus), modulus)
    # The cofactors alternate in sign, so their magnitudes are enough and cannot overflow.
    u, next_u, negative = one(a), zero(a), false
    while !iszero(b)
        q, r = divrem(a, b)
        a, b, u, next_u, negative = b, r, next_u, u + q * next_u, !negative
    end
    isone(a) || throw_domain((n, m), "Greatest common divisor is $a.")
    inverse = mod(negative ? modulus - u : u, modulus) % T
    return m < 0 && !iszero(inverse) ? inverse + m : inverse
end

function invmod(n::BitInteger, ::Type{T}) where {T<:BitInteger}
    isodd(n) || throw_domain(n, "Argument must be odd.")
    x = n % T
    inverse = x
    # Newton's iteration doubles the number of correct low bits.
    while x * inverse != one(T)
        inverse *= T(2) - x * inverse
    end
    return inverse
end
invmod(n::T) where {T<:BitInteger} = invmod(n, T)

"`mod(x^p, m)`, without forming the power."
function powermod(x::Integer, p::Integer, m::T) where {T<:Integer}
    iszero(p) && return mod(one(m), m)
    base = p < 0 ? convert(T, invmod(x, m)) : convert(T, mod(x, m))
    return repeated_product((a, b) -> multiply_mod(a, b, m), base, uabs(p))
end

multiply_mod(a::T, b::T, m::T) where {T<:Integer} = convert(T, mod(widemul(a, b), m))

function multiply_mod(a::T, b::T, m::T) where {T<:Union{Int64,UInt64}}
    m > 0 || return mod(widemul(a, b), m) % T
    x, y, modulus = a % UInt64, b % UInt64, m % UInt64
    return (x | y) >> 32 == 0 ? rem(x * y, modulus) % T : rem(widemul(x, y), UInt128(modulus)) % T
end

"The largest integer whose square is at most `n`."
isqrt(n::Integer) = oftype(n, trunc(sqrt(n)))

function isqrt(n::T) where {T<:Union{Int64,UInt64,Int128,UInt128}}
    root = unsafe_trunc(T, sqrt(Float64(n)))
    n < 1 << 52 && return root
    # One step of Newton's iteration lands on the answer or just above it.
    root = (root + div(n, root)) >> 1
    return root > div(n, root) ? root - one(T) : root
end

"Whether `x` is an integer power of two."
ispow2(x::Integer) = x > 0 && count_ones(x) == 1
ispow2(x::AbstractFloat) = x > 0 && isfinite(x) && isone(significand(x))
ispow2(x::Number) = isreal(x) && ispow2(real(x))

"The smallest power of `a`, with an exponent that is not negative, that is at least `x`."
function nextpow(a::Real, x::Real)
    x <= 0 && throw_domain(x, "`x` must be positive.")
    a == 2 && isa(x, Integer) && return one(x) << top_set_bit(x - one(x))
    a <= 1 && throw_domain(a, "`a` must be greater than 1.")
    x <= 1 && return one(a)
    below = prevpow(a, x)
    below >= x && return below
    isa(a, Integer) || return a^(round(Int, log(a, below)) + 1)
    above, overflowed = mul_with_overflow(promote(below, a)...)
    overflowed && throw(OverflowError("result is beyond the range of type of the base"))
    return above
end

"The largest power of `a`, with an exponent that is not negative, that is at most `x`."
function prevpow(a::Real, x::Real)
    x < 1 && throw_domain(x, "`x` must be ≥ 1.")
    a == 2 && isa(x, Integer) && return one(x) << (top_set_bit(x) - 1)
    a <= 1 && throw_domain(a, "`a` must be greater than 1.")
    n = max(floor(Int, log(a, x)) - 1, 0)
    if !isa(a, Integer)
        while a^(n + 1) <= x
            n += 1
        end
        return a^n
    end
    factor = isa(x, BigInt) ? big(a) : a
    power = checked_pow(factor, n)
    while true
        next, overflowed = mul_with_overflow(power, factor)
        (overflowed || next > x) && return power
        power = next
    end
end

"The smallest product of powers of the `factors` that is at least `n`."
function nextprod(factors::Union{Tuple{Vararg{Integer}},AbstractVector{<:Integer}}, n::Real)
    n > typemax(Int) && throw(ArgumentError("unsafe for x > typemax(Int), got $n"))
    all(>(1), factors) || throw_domain(factors, "the factors must be greater than 1.")
    return Int(smallest_product(Int[factors...], 1, Int128(1), ceil(Int, n)))
end

function smallest_product(factors::Vector{Int}, i::Int, product::Int128, least::Int)
    product >= least && return product
    i > length(factors) && return typemax(Int128)
    return min(smallest_product(factors, i, product * factors[i], least), smallest_product(factors, i + 1, product, least))
end

"The product of the integers from 1 to `n`."
function factorial(n::Integer)
    n < 0 && throw_domain(n, "`n` must not be negative.")
    product = one(n)
    for k in 2:n
        product *= k
    end
    return product
end

const FACTORIALS = (1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800, 39916800, 479001600, 6227020800, 87178291200,
    1307674368000, 20922789888000, 355687428096000, 6402373705728000, 121645100408832000, 2432902008176640000)

function factorial(n::T) where {T<:BitInteger}
    n < 0 && throw_domain(n, "`n` must not be negative.")
    n > (T === UInt128 ? 34 : T === Int128 ? 33 : 20) && throw_factorial_overflow(n)
    Result = Core.sizeof(T) < 8 ? Int : T
    return n <= 20 ? Result(FACTORIALS[Int(n)+1]) : Result(n) * factorial(Result(n - 1))
end

@noinline throw_factorial_overflow(n) = throw(OverflowError("$n is too large to look up in the table; consider using `factorial(big($n))` instead"))

"The number of ways to choose `k` things from `n`, extended to negative and fractional `n`."
function binomial(n::T, k::T) where {T<:Integer}
    k < 0 && return zero(T)
    top = n < 0 ? k - n - one(T) : n
    k > top && return iszero(k) ? one(T) : zero(T)
    chosen = min(k, top - k)
    result = one(T)
    for i in one(T):chosen
        wide = div(widemul(result, top - chosen + i), i)
        result = wide % T
        result == wide || throw(OverflowError("binomial($n, $k) overflows"))
    end
    return n < 0 && isodd(k) ? -result : result
end
binomial(n::Integer, k::Integer) = binomial(promote(n, k)...)

function binomial(x::Number, k::Integer)
    result = oneunit(x) / one(k)
    k < 0 && return zero(result)
    for i in 1:k
        result *= (x - (i - 1)) / i
    end
    return result
end
