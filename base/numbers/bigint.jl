# Integers of any size, on GMP.
#
# A `BigInt`'s limbs normally belong to the collector (`limbs`), so it needs no finalizer; GMP may read
# such a number but must never resize it. The common operations therefore size their result and use
# GMP's `mpn` layer, and the rest write to a `Scratch` that is then copied. Passing a `BigInt` to C as
# a `Ref{BigInt}` first moves its limbs to GMP's heap for good, after which C may change it freely.

# Expands `name(object, value::CType, ...)::Result` into a `ccall`. Arguments without a type are numbers
# whose leading fields are the library's own struct.
function library_call(prefix::String, library::String, ex::Expr)
    call, result = ex.head === :(::) ? (ex.args[1], ex.args[2]) : (ex, Cvoid)
    arguments = tail((call.args...,))
    types = map(a -> has_head(a, :(::)) ? a.args[2] : Any, arguments)
    values = map(a -> has_head(a, :(::)) ? a.args[1] : :(with_limbs($a)), arguments)
    return esc(:(ccall(($(QuoteNode(Symbol(prefix, call.args[1]))), $library), $result, ($(types...),), $(values...))))
end

const libgmp = "libgmp.so.10"

macro mpz(ex)
    return library_call("__gmpz_", libgmp, ex)
end

macro mpn(ex)
    return library_call("__gmpn_", libgmp, ex)
end

function allocate_bigint(count::Int)
    count <= typemax(Cint) || throw(OutOfMemoryError())
    limbs = Core.memorynew(Memory{Limb}, max(count, 1))
    return Core._new(BigInt, length(limbs) % Cint, Cint(0), Ptr{Limb}(limbs.ptr), limbs)
end

# An image does not keep the pointer.
@inline function with_limbs(x::Union{BigInt,BigFloat})
    x.d == C_NULL && (x.d = Ptr{Limb}((x.limbs::Memory{Limb}).ptr))
    return x
end

limb_count(x::BigInt) = abs(Int(x.size))
limb(x::BigInt, i::Int) = i <= limb_count(x) ? GC.@preserve(x, unsafe_load(with_limbs(x).d, i)) : zero(Limb)

# As a C argument, the address of a number's limbs.
cconvert(::Type{Ptr{Limb}}, x::BigInt) = x
unsafe_convert(::Type{Ptr{Limb}}, x::BigInt) = with_limbs(x).d

# Completes a fresh number whose first `count` limbs are written, of which the top ones may be zero.
function finish!(x::BigInt, count::Int, negative::Bool)
    GC.@preserve x while count > 0 && iszero(unsafe_load(x.d, count))
        count -= 1
    end
    x.size = (negative ? -count : count) % Cint
    return x
end

set_limb!(x::BigInt, value::Limb, i::Int) = GC.@preserve x unsafe_store!(x.d, value, i)

function copy_limbs(from::Ptr{Limb}, size::Cint)
    x = allocate_bigint(abs(Int(size)))
    GC.@preserve x unsafe_copyto!(x.d, from, abs(Int(size)))
    x.size = size
    return x
end

with_size(x::BigInt, size::Cint) = GC.@preserve x copy_limbs(with_limbs(x).d, size)

mutable struct Scratch
    alloc::Cint
    size::Cint
    d::Ptr{Limb}
    Scratch() = (scratch = new(0, 0, C_NULL); @mpz init(scratch); scratch)
end
with_limbs(scratch::Scratch) = scratch

function take_result(scratch::Scratch)
    x = copy_limbs(scratch.d, scratch.size)
    @mpz clear(scratch)
    return x
end

# The value that a GMP function writes to its first argument, which is left out here.
macro mpz_result(call)
    filled = Expr(:call, call.args[1], :scratch, tail((call.args...,))...)
    return esc(:(let scratch = Scratch()
        @mpz $filled
        take_result(scratch)
    end))
end

function hand_to_gmp!(x::BigInt)
    x.limbs === nothing && return x
    scratch = Scratch()
    @mpz set(scratch, x)
    x.alloc, x.d, x.limbs = scratch.alloc, scratch.d, nothing
    return finalizer(release_limbs, x)
end

release_limbs(x::BigInt) = @mpz clear(x)

cconvert(::Type{Ref{BigInt}}, x::BigInt) = hand_to_gmp!(x)
cconvert(::Union{Type{Ref{BigInt}},Type{Ptr{BigInt}}}, x::RefValue{BigInt}) = hand_to_gmp!(x[])
cconvert(::Type{Ptr{BigInt}}, x::BigInt) = hand_to_gmp!(x)
cconvert(::Type{Ref{BigInt}}, x::Number) = hand_to_gmp!(BigInt(x))
unsafe_convert(::Union{Type{Ref{BigInt}},Type{Ptr{BigInt}}}, x::BigInt) = Ptr{BigInt}(Core.objectaddress(x))
deepcopy_internal(x::BigInt, seen::IdDict) = get!(() -> with_size(x, x.size), seen, x)::BigInt

# Conversion

BigInt(x::BigInt) = x
BigInt(x::Bool) = BigInt(Int(x))

function BigInt(x::BitInteger64)
    result = allocate_bigint(1)
    set_limb!(result, uabs(x) % Limb, 1)
    result.size = sign(x) % Cint
    return result
end

function BigInt(x::Union{Int128,UInt128})
    result = allocate_bigint(2)
    set_limb!(result, uabs(x) % Limb, 1)
    set_limb!(result, (uabs(x) >> 64) % Limb, 2)
    return finish!(result, 2, x < 0)
end

function BigInt(x::Integer)
    result, shift = BigInt(0), 0
    while !iszero(x) && x != -1
        result += BigInt(x % UInt32) << shift
        x >>= 32
        shift += 32
    end
    return iszero(x) ? result : result - BigInt(1) << shift
end

BigInt(x::IEEEFloat) = isinteger(x) ? unsafe_trunc(BigInt, x) : throw_inexact(:BigInt, BigInt, x)
unsafe_trunc(::Type{BigInt}, x::IEEEFloat) = isfinite(x) ? @mpz_result(set_d(x::Float64)) : BigInt(0)
Signed(x::BigInt) = x
big(x::Integer) = convert(BigInt, x)
big(::Type{<:Integer}) = BigInt
widen(::Type{BigInt}) = BigInt
hastypemax(::Type{BigInt}) = false
promote_rule(::Type{BigInt}, ::Type{<:Integer}) = BigInt

function rem(x::BigInt, ::Type{T}) where {T<:BitInteger}
    low = sizeof(T) <= 8 ? limb(x, 1) % T : (UInt128(limb(x, 2)) << 64 | limb(x, 1)) % T
    return signbit(x) ? -low : low
end

for T in BitInteger_types
    @eval function $T(x::BigInt)
        y = x % $T
        x == y || throw_inexact($(QuoteNode(sizeof(T) < 8 ? :trunc : nameof(T))), $T, x)
        return y
    end
end

# The leading bits, with the lowest set if any later one is, round as the whole number does.
function (::Type{T})(x::BigInt) where {T<:IEEEFloat}
    count = limb_count(x)
    count <= 1 && return flipsign(T(limb(x, 1)), x.size)
    leading = UInt128(limb(x, count)) << 64 | limb(x, count - 1) | (trailing_zeros(x) < 64 * (count - 2))
    return flipsign(ldexp(T(leading), 64 * (count - 2)), x.size)
end

# Comparison

signbit(x::BigInt) = x.size < 0
sign(x::BigInt) = BigInt(sign(x.size))
iszero(x::BigInt) = iszero(x.size)
isone(x::BigInt) = isone(x.size) && isone(limb(x, 1))
isodd(x::BigInt) = isodd(limb(x, 1))
iseven(x::BigInt) = iseven(limb(x, 1))

function compare_magnitudes(x::BigInt, y::BigInt)
    count = limb_count(x)
    count == limb_count(y) || return count < limb_count(y) ? -1 : 1
    for i in count:-1:1
        limb(x, i) == limb(y, i) || return limb(x, i) < limb(y, i) ? -1 : 1
    end
    return 0
end

cmp(x::BigInt, y::BigInt) = x.size == y.size ? flipsign(compare_magnitudes(x, y), Int(x.size)) : cmp(x.size, y.size)
cmp(x::BigInt, y::Integer) = cmp(x, BigInt(y))
cmp(x::Integer, y::BigInt) = -cmp(y, x)

function cmp(x::BigInt, y::BitInteger64)
    size = sign(y) % Cint
    return x.size == size ? flipsign(cmp(limb(x, 1), uabs(y) % Limb), Int(size)) : cmp(x.size, size)
end

compare_float(x::BigInt, y::IEEEFloat) = @mpz cmp_d(x, y::Float64)::Cint

for op in (:(==), :<, :<=)
    @eval begin
        $op(x::BigInt, y::BigInt) = $op(cmp(x, y), 0)
        $op(x::BigInt, y::Integer) = $op(cmp(x, y), 0)
        $op(x::Integer, y::BigInt) = $op(0, cmp(y, x))
        $op(x::BigInt, y::IEEEFloat) = !isnan(y) && $op(compare_float(x, y), 0)
        $op(x::IEEEFloat, y::BigInt) = !isnan(x) && $op(0, compare_float(y, x))
    end
end

function hash(x::BigInt, h::UInt)
    x.size in (0, 1) && return hash(limb(x, 1), h)
    return hash_ratio(x, 0, 1, h)
end

function hash_magnitude(x::BigInt, h::UInt)
    for i in 1:limb_count(x)
        h = hash_mix(limb(x, i), h)
    end
    return h
end

# Arithmetic

-(x::BigInt) = with_size(x, -x.size)
abs(x::BigInt) = with_size(x, abs(x.size))
flipsign(x::BigInt, y::Real) = signbit(y) ? -x : x
copysign(x::BigInt, y::Real) = signbit(x) === signbit(y) ? x : -x
+(x::BigInt, y::BigInt) = add_signed(x, signbit(x), y, signbit(y))
-(x::BigInt, y::BigInt) = add_signed(x, signbit(x), y, !signbit(y))

function add_signed(x::BigInt, x_negative::Bool, y::BigInt, y_negative::Bool)
    if x_negative === y_negative ? limb_count(x) < limb_count(y) : compare_magnitudes(x, y) < 0
        x, x_negative, y, y_negative = y, y_negative, x, x_negative
    end
    m, n = limb_count(x), limb_count(y)
    n == 0 && return with_size(x, (x_negative ? -m : m) % Cint)
    result = allocate_bigint(m + 1)
    if x_negative === y_negative
        carry = @mpn add(result::Ptr{Limb}, x::Ptr{Limb}, m::Int, y::Ptr{Limb}, n::Int)::Limb
    else
        carry = @mpn sub(result::Ptr{Limb}, x::Ptr{Limb}, m::Int, y::Ptr{Limb}, n::Int)::Limb
    end
    set_limb!(result, carry, m + 1)
    return finish!(result, m + 1, x_negative)
end

function multiply_by_limb(x::BigInt, factor::Limb, negative::Bool)
    (iszero(x) || iszero(factor)) && return BigInt(0)
    m = limb_count(x)
    result = allocate_bigint(m + 1)
    set_limb!(result, @mpn(mul_1(result::Ptr{Limb}, x::Ptr{Limb}, m::Int, factor::Limb)::Limb), m + 1)
    return finish!(result, m + 1, signbit(x) !== negative)
end

*(x::BigInt, y::BitInteger64) = multiply_by_limb(x, uabs(y) % Limb, signbit(y))
*(x::BitInteger64, y::BigInt) = y * x

function *(x::BigInt, y::BigInt)
    limb_count(x) < limb_count(y) && ((x, y) = (y, x))
    m, n = limb_count(x), limb_count(y)
    n <= 1 && return multiply_by_limb(x, limb(y, 1), signbit(y))
    result = allocate_bigint(m + n)
    if x === y
        @mpn sqr(result::Ptr{Limb}, x::Ptr{Limb}, m::Int)
    else
        @mpn mul(result::Ptr{Limb}, x::Ptr{Limb}, m::Int, y::Ptr{Limb}, n::Int)::Limb
    end
    return finish!(result, m + n, signbit(x) !== signbit(y))
end

function divrem(x::BigInt, y::BigInt)
    m, n = limb_count(x), limb_count(y)
    n == 0 && throw(DivideError())
    m < n && return (BigInt(0), with_size(x, x.size))
    q, r = allocate_bigint(m - n + 1), allocate_bigint(n)
    @mpn tdiv_qr(q::Ptr{Limb}, r::Ptr{Limb}, 0::Int, x::Ptr{Limb}, m::Int, y::Ptr{Limb}, n::Int)
    return (finish!(q, m - n + 1, signbit(x) !== signbit(y)), finish!(r, n, signbit(x)))
end
divrem(x::BigInt, y::Integer) = divrem(x, BigInt(y))

# With a long divisor, GMP finds the quotient alone faster than both.
div(x::BigInt, y::BigInt) = limb_count(y) > 8 ? @mpz_result(tdiv_q(x, y)) : divrem(x, y)[1]

function rem(x::BigInt, y::BigInt)
    limb_count(y) == 1 || return divrem(x, y)[2]
    result = allocate_bigint(1)
    set_limb!(result, @mpn(mod_1(x::Ptr{Limb}, limb_count(x)::Int, limb(y, 1)::Limb)::Limb), 1)
    return finish!(result, 1, signbit(x))
end

function mod(x::BigInt, y::BigInt)
    r = rem(x, y)
    return iszero(r) || signbit(r) === signbit(y) ? r : r + y
end

function div(x::BigInt, y::BigInt, mode::RoundingMode)
    mode === RoundToZero && return div(x, y)
    q, r = divrem(x, y)
    negative = signbit(x) !== signbit(y)
    return !iszero(r) && rounds_away(mode, negative, isodd(q), abs(r), abs(y)) ? q + (negative ? -1 : 1) : q
end

function ^(x::BigInt, n::Integer)
    isone(x) && return x
    x == -1 && return isodd(n) ? x : -x
    n < 0 && throw_domain(n, "`y` cannot be negative.")
    iszero(x) && return BigInt(iszero(n))
    n <= typemax(Int) || throw(OverflowError("exponent $n is too large and computation will overflow"))
    check_bit_count(widemul(top_set_bit(x), Int(n)))
    return @mpz_result pow_ui(x, n::Culong)
end
^(x::BitInteger, n::BigInt) = BigInt(x)^n

# GMP aborts the process when asked for a number longer than it can count.
check_bit_count(bits::Integer) = bits < 64 * Int(typemax(Cint)) || throw(OutOfMemoryError())

# Bits

for (op, name) in ((:&, :and), (:|, :ior), (:xor, :xor))
    @eval $op(x::BigInt, y::BigInt) = @mpz_result $name(x, y)
end

function <<(x::BigInt, n::UInt)
    iszero(x) && return BigInt(0)
    check_bit_count(UInt128(n) + top_set_bit(x))
    m, whole, part = limb_count(x), Int(n >> 6), n & 63
    result = allocate_bigint(whole + m + 1)
    GC.@preserve x result begin
        ccall(:memset, Ptr{Cvoid}, (Ptr{Cvoid}, Cint, Int), result.d, 0, 8whole)
        to = result.d + 8whole
        set_limb!(result, @mpn(mul_1(to::Ptr{Limb}, x::Ptr{Limb}, m::Int, (one(Limb) << part)::Limb)::Limb), whole + m + 1)
    end
    return finish!(result, whole + m + 1, signbit(x))
end

>>(x::BigInt, n::UInt) = @mpz_result fdiv_q_2exp(x, n::Culong)
>>>(x::BigInt, n::UInt) = x >> n

top_set_bit(x::BigInt) = iszero(x) ? 0 : 64 * (limb_count(x) - 1) + top_set_bit(limb(x, limb_count(x)))

function count_ones(x::BigInt)
    signbit(x) && throw_domain(x, "`x` cannot be negative.")
    return @mpz popcount(x)::Int
end

function trailing_zeros(x::BigInt)
    iszero(x) && throw_domain(x, "`x` must be non-zero")
    return @mpz scan1(x, 0::Culong)::Int
end

# Number theory

function gcd(x::BigInt, y::BigInt)
    limb_count(x) < limb_count(y) && ((x, y) = (y, x))
    limb_count(y) == 1 || return @mpz_result gcd(x, y)
    return BigInt(@mpn gcd_1(x::Ptr{Limb}, limb_count(x)::Int, limb(y, 1)::Limb)::Limb)
end
lcm(x::BigInt, y::BigInt) = @mpz_result lcm(x, y)

function gcdx(x::BigInt, y::BigInt)
    d, u, v = Scratch(), Scratch(), Scratch()
    @mpz gcdext(d, u, v, x, y)
    return (take_result(d), take_result(u), take_result(v))
end

function invmod(x::BigInt, m::BigInt)
    iszero(m) && throw_domain(m, "`m` must not be 0.")
    d, u, _ = gcdx(x, m)
    isone(d) || throw_domain((x, m), "Greatest common divisor is $d.")
    return mod(u, m)
end

function powermod(x::Integer, p::Integer, m::BigInt)
    iszero(m) && throw(DivideError())
    base, exponent = p < 0 ? invmod(BigInt(x), m) : BigInt(x), abs(BigInt(p))
    return mod(@mpz_result(powm(base, exponent, m)), m)
end

isqrt(x::BigInt) = signbit(x) ? throw_domain(x, "`x` cannot be negative.") : @mpz_result(sqrt(x))

function factorial(n::BigInt)
    signbit(n) && throw_domain(n, "`n` must not be negative.")
    check_bit_count(n * top_set_bit(n))
    return @mpz_result fac_ui(n::Culong)
end

function binomial(n::BigInt, k::BigInt)
    (signbit(k) || !signbit(n) && k > n) && return BigInt(0)
    chosen = signbit(n) ? k : min(k, n - k)
    return @mpz_result bin_ui(n, chosen::Culong)
end

# Text

function count_digits(x::BigInt, base::Integer)
    2 <= base <= 62 && !iszero(x) || return invoke(count_digits, Tuple{Integer,Integer}, x, base)
    # GMP's count is exact for powers of two, and otherwise may be one too large.
    count = @mpz sizeinbase(x, base::Cint)::Int
    ispow2(base) && return count
    return count - (compare_magnitudes(x, BigInt(base)^(count - 1)) < 0)
end

function radix_string(x::BigInt, base::Int, pad::Int)
    base < 0 && return radix_string(x, false, base, max(count_digits(x, base), pad))
    iszero(x) && return "0"^max(pad, 0)
    buffer = Memory{UInt8}(undef, @mpz(sizeinbase(x, base::Cint)::Int) + 2)
    text = GC.@preserve buffer unsafe_string(@mpz get_str(buffer.ptr::Ptr{Cvoid}, base::Cint, x)::Ptr{UInt8})
    missing_digits = pad - (ncodeunits(text) - signbit(x))
    missing_digits > 0 || return text
    return string(signbit(x) ? "-" : "", "0"^missing_digits, lstrip(text, '-'))
end

function fill_digits!(into::AbstractVector, x::BigInt, base::Integer)
    2 <= base <= 36 || return invoke(fill_digits!, Tuple{AbstractVector,Integer,Integer}, into, x, base)
    text = radix_string(abs(x), Int(base), length(into))
    for (place, i) in enumerate(eachindex(into))
        into[i] = flipsign(digit_value(Char(codeunit(text, ncodeunits(text) + 1 - place)), Int(base)), Int(x.size))
    end
    return into
end

# `nothing` if `digits` is not a numeral in the given base.
function parse_bigint(digits::String, base::Int)
    scratch = Scratch()
    status = @mpz set_str(scratch, digits::Ptr{UInt8}, base::Cint)::Cint
    result = take_result(scratch)
    return iszero(status) ? result : nothing
end
