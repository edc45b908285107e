# The digits of integers, and integers as text.

check_base(base::Integer) = -1 <= base <= 1 ? throw_domain(base, "The base must not be in `[-1, 0, 1]`.") : nothing

const POWERS_OF_TEN = ntuple(i -> UInt64(10)^UInt64(i - 1), 20)

# 1233 / 4096 is just above log10(2), so the guess is the answer or one less.
function count_decimal_digits(x::UInt64)
    guess = (top_set_bit(x) * 1233) >> 12
    return guess + (x >= getfield(POWERS_OF_TEN, guess + 1))
end

# Zero has no digits here.
function count_digits(x::Integer, base::Integer)
    if isa(x, BitInteger) && base > 0
        base == 10 && Core.sizeof(typeof(x)) <= 8 && return count_decimal_digits(uabs(x) % UInt64)
        ispow2(base) && return cld(top_set_bit(uabs(x)), trailing_zeros(base))
    end
    count = 0
    remaining = base > 0 ? x : isa(x, Unsigned) ? signed(widen(x)) : x
    while !iszero(remaining)
        remaining = oftype(remaining, base > 0 ? div(remaining, base) : cld(remaining, base))
        count += 1
    end
    return count
end
count_digits(x::Bool, base::Integer) = Int(x)

"The number of digits of `n` in the given `base`, and at least `pad`."
function ndigits(n::Integer; base::Integer=10, pad::Integer=1)
    check_base(base)
    return max(Int(pad), count_digits(n, base))
end

ndigits0z(n::Integer, base::Integer=10) = count_digits(n, base)

"The digits of `n` in the given `base`, least significant first, padded with zeros to length `pad`."
digits(n::Integer; base::Integer=10, pad::Integer=1) = digits(typeof(base), n; base, pad)

function digits(::Type{T}, n::Integer; base::Integer=10, pad::Integer=1) where {T<:Integer}
    return digits!(Vector{T}(undef, ndigits(n; base, pad)), n; base)
end

"Fill `into` with the digits of `n`, least significant first."
function digits!(into::AbstractVector{T}, n::Integer; base::Integer=10) where {T<:Integer}
    abs(base) >= 2 || throw_domain(base, "base must be ≥ 2 or ≤ -2")
    hastypemax(T) && abs(base) - 1 > typemax(T) && throw(ArgumentError("type $T too small for base $base"))
    return fill_digits!(into, base < 0 && isa(n, Unsigned) ? signed(widen(n)) : isa(n, Bool) ? Int(n) : n, base)
end

function fill_digits!(into::AbstractVector, n::Integer, base::Integer)
    for i in eachindex(into)
        if base == 10 # A constant divisor compiles to a multiplication.
            quotient, into[i] = divrem(n, 10)
        elseif base > 0
            quotient, into[i] = divrem(n, base)
        else
            quotient, into[i] = cld(n, base), mod(n, -base)
        end
        n = oftype(n, quotient)
    end
    return into
end

const DIGIT_PAIRS = "00010203040506070809101112131415161718192021222324252627282930313233343536373839404142434445464748495051525354555657585960616263646566676869707172737475767778798081828384858687888990919293949596979899"

# Writes the last `count` decimal digits of `x` at `start`.
function write_decimal!(start::Ptr{UInt8}, x::UInt64, count::Int)
    table = Core.stringdata(DIGIT_PAIRS)
    while count >= 2
        quotient = udiv_int(x, UInt64(100))
        count -= 2
        pointerset(bitcast(Ptr{UInt16}, start + count), pointerref(bitcast(Ptr{UInt16}, table), (x - quotient * UInt64(100)) % Int + 1, 1), 1, 1)
        x = quotient
    end
    count == 1 && pointerset(start, 0x30 + urem_int(x, UInt64(10)) % UInt8, 1, 1)
    return nothing
end

function decimal_string(magnitude::UInt64, negative::Bool, pad::Int)
    count = max(count_decimal_digits(magnitude), pad)
    text = Core.stringnew(count + negative)
    GC.@preserve text begin
        start = Core.stringdata(text)
        negative && pointerset(start, 0x2d, 1, 1)
        write_decimal!(start + Int(negative), magnitude, count)
    end
    return text
end

# Bases up to 36 use lower-case letters; larger ones put the upper-case letters first.
digit_byte(digit::UInt8, base::Int) = digit + (digit < 0x0a ? 0x30 : abs(base) <= 36 ? 0x57 : digit < 0x24 ? 0x37 : 0x3d)

function radix_string(n::Integer, base::Int, pad::Int)
    count = max(count_digits(n, base), pad)
    negative = n < 0 && base > 0
    remaining = base > 0 ? uabs(n) : signed(widen(n))
    return radix_string(remaining, negative, base, count)
end

function radix_string(remaining::T, negative::Bool, base::Int, count::Int) where {T<:Integer}
    text = Core.stringnew(count + negative)
    radix = convert(T, base)
    GC.@preserve text begin
        start = Core.stringdata(text)
        negative && pointerset(start, 0x2d, 1, 1)
        while count > 0
            if isa(remaining, BitUnsigned) && ispow2(base)
                remaining, digit = remaining >> trailing_zeros(base), remaining & (radix - one(T))
            elseif base > 0
                remaining, digit = divrem(remaining, radix)
            else
                remaining, digit = cld(remaining, radix), mod(remaining, -radix)
            end
            pointerset(start, digit_byte(UInt8(digit), base), count + negative, 1)
            count -= 1
        end
    end
    return text
end

function string(n::Integer; base::Integer=10, pad::Integer=1)
    2 <= abs(base) <= 62 || throw_domain(base, "base must satisfy 2 ≤ abs(base) ≤ 62")
    isa(n, BitInteger64) && base == 10 && return decimal_string(uabs(n) % UInt64, n < 0, Int(pad))
    return radix_string(isa(n, Bool) ? Int(n) : n, Int(base), Int(pad))
end
string(n::BitInteger64) = decimal_string(uabs(n) % UInt64, signbit(n), 1)
string(b::Bool) = b ? "true" : "false"

show(io::IO, n::Signed) = (write(io, string(n)); nothing)
show(io::IO, n::Unsigned) = (write(io, "0x", string(n; base=16, pad=2 * sizeof(n))); nothing)
show(io::IO, b::Bool) = (write(io, known_type(io) === Bool ? (b ? "1" : "0") : string(b)); nothing)
print(io::IO, n::Union{Unsigned,BitSigned}) = (write(io, string(n)); nothing)

"The bits of a primitive value, most significant first, as a string."
function bitstring(x::T) where {T}
    x isa BitArray && return join(Int(bit) for bit in x)
    x isa BitInteger && return radix_string(unsigned(x), false, 2, bit_width(T))
    Core.typeflag(T, :primitive) || throw(ArgumentError("$T not a primitive type"))
    cell = RefValue(x)
    bytes = GC.@preserve cell [unsafe_load(Ptr{UInt8}(Core.objectaddress(cell)), i) for i in sizeof(T):-1:1]
    return join(radix_string(byte, 2, 8) for byte in bytes)
end
