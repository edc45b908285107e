# Hashing numbers so that equal values agree whatever their types. Each value has one canonical form,
# the first of these that can hold it: a 64-bit integer, a `Float64`, or `num * 2^power / den` with
# odd `num` and `den`.

hash(x::Int64, h::UInt) = hash_mix(bitcast(UInt64, x), h)
hash(x::UInt64, h::UInt) = hash_mix(x, h)
hash(x::Union{BitInteger32,Bool}, h::UInt) = hash(Int64(x), h)
hash(x::Union{Float16,Float32}, h::UInt) = hash(Float64(x), h)

const FLOAT_SEED = 0x6c62272e07bb0142

function hash(x::Float64, h::UInt)
    if trunc_llvm(x) == x && -0x1p63 <= x < 0x1p64 && x !== -0.0
        return x < 0x1p63 ? hash(fptosi(Int64, x), h) : hash(fptoui(UInt64, x), h)
    end
    return hash_mix(float_bits(isnan(x) ? NaN : x), h + FLOAT_SEED)
end

# Integers `(num, power, den)` with `x == num * 2^power / den`. A zero `den` stands for an infinity or
# `NaN`, and a negative one with a zero `num` for `-0.0`.
decompose(x::Integer) = (x, 0, 1)

function decompose(x::IEEEFloat)
    isnan(x) && return (0, 0, 0)
    isinf(x) && return (signbit(x) ? -1 : 1, 0, 0)
    m, e = integer_parts(x)
    return (m % Int, e, signbit(x) ? -1 : 1)
end

function hash(x::Real, h::UInt)
    applicable(decompose, x) || return hash_mix(Core.objectid(x), h)
    return hash_ratio(decompose(x)..., h)
end
hash(x::Union{Integer,Rational,BigFloat}, h::UInt) = hash_ratio(decompose(x)..., h)

function hash_ratio(num::Integer, power::Integer, den::Integer, h::UInt)
    negative = signbit(num) !== signbit(den)
    iszero(den) && return hash(iszero(num) ? NaN : negative ? -Inf : Inf, h)
    iszero(num) && return hash(negative ? -0.0 : 0.0, h)
    scale = Int(power) + trailing_zeros(num) - trailing_zeros(den)
    top, bottom = uabs(num) >> trailing_zeros(num), uabs(den) >> trailing_zeros(den)
    width = top_set_bit(top)
    if isone(bottom)
        if scale >= 0 && width + scale <= 64
            magnitude = (top % UInt64) << scale
            negative || return hash(magnitude, h)
            magnitude <= 0x8000000000000000 && return hash(-magnitude, h)
        end
        if width <= 53 && scale >= -1074 && width + scale <= 1024
            magnitude = ldexp(Float64(top % UInt64), scale)
            return hash(negative ? -magnitude : magnitude, h)
        end
    end
    return hash_magnitude(top, hash_magnitude(bottom, hash(2scale + negative, h)))
end

function hash_magnitude(x::Integer, h::UInt)
    while !iszero(x)
        h = hash_mix(x % UInt64, h)
        x >>= 64
    end
    return h
end
