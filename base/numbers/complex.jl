# Complex numbers: construction, arithmetic and printing.

Complex(re::Real, im::Real) = Complex(promote(re, im)...)
Complex(x::Real) = Complex(x, zero(x))
Complex(z::Complex) = z
Complex{T}(x::Real) where {T<:Real} = Complex{T}(x, zero(x))
Complex{T}(z::Complex) where {T<:Real} = Complex{T}(z.re, z.im)
Complex{T}(z::Complex{T}) where {T<:Real} = z
(::Type{T})(z::Complex) where {T<:Real} = isreal(z) ? T(z.re)::T : throw_inexact(nameof(T), T, z)

"The imaginary unit."
const im = Complex(false, true)

"Make a complex number from its parts or from a real, or give the complex type that goes with a type."
complex(re::Real, im::Real) = Complex(re, im)
complex(x::Real) = Complex(x)
complex(z::Complex) = z
complex(::Type{T}) where {T<:Real} = Complex{T}
complex(::Type{Complex{T}}) where {T<:Real} = Complex{T}

promote_rule(::Type{Complex{T}}, ::Type{S}) where {T<:Real,S<:Real} = Complex{promote_type(T, S)}
promote_rule(::Type{Complex{T}}, ::Type{Complex{S}}) where {T<:Real,S<:Real} = Complex{promote_type(T, S)}
widen(::Type{Complex{T}}) where {T} = Complex{widen(T)}
float(z::Complex) = Complex(float(z.re), float(z.im))
big(z::Complex) = Complex(big(z.re), big(z.im))

real(z::Complex) = z.re
imag(z::Complex) = z.im
real(::Type{Complex{T}}) where {T<:Real} = T
real(::Type{Complex}) = Real
conj(z::Complex) = Complex(z.re, -z.im)
abs(z::Complex) = hypot(z.re, z.im)
abs2(z::Complex) = z.re * z.re + z.im * z.im
flipsign(z::Complex, y::Real) = ifelse(signbit(y), -z, z)
bswap(z::Complex) = Complex(bswap(z.re), bswap(z.im))

denominator(z::Complex{<:Union{Integer,Rational}}) = lcm(denominator(z.re), denominator(z.im))
numerator(z::Complex{<:Union{Integer,Rational}}) = (w = z * denominator(z); Complex(numerator(w.re), numerator(w.im)))

"The angle of a number in the complex plane, in radians."
angle(z::Complex) = atan(z.im, z.re)
angle(x::Real) = atan(zero(x), x)

isreal(z::Complex) = iszero(z.im)
isinteger(z::Complex) = isreal(z) & isinteger(z.re)
isfinite(z::Complex) = isfinite(z.re) & isfinite(z.im)
isnan(z::Complex) = isnan(z.re) | isnan(z.im)
isinf(z::Complex) = isinf(z.re) | isinf(z.im)
iszero(z::Complex) = iszero(z.re) & iszero(z.im)
isone(z::Complex) = isone(z.re) & iszero(z.im)

==(z::Complex, w::Complex) = (z.re == w.re) & (z.im == w.im)
==(z::Complex, x::Real) = isreal(z) && z.re == x
==(x::Real, z::Complex) = z == x
isequal(z::Complex, w::Complex) = isequal(z.re, w.re) & isequal(z.im, w.im)
isequal(z::Complex, x::Real) = isequal(z.re, x) & isequal(z.im, zero(x))
isequal(x::Real, z::Complex) = isequal(z, x)
hash(z::Complex, h::UInt) = hash(z.re, isequal(z.im, 0) ? h : hash(z.im, h))

+(z::Complex) = Complex(+z.re, +z.im)
-(z::Complex) = Complex(-z.re, -z.im)
+(z::Complex, w::Complex) = Complex(z.re + w.re, z.im + w.im)
-(z::Complex, w::Complex) = Complex(z.re - w.re, z.im - w.im)
*(z::Complex, w::Complex) = Complex(z.re * w.re - z.im * w.im, z.re * w.im + z.im * w.re)
+(z::Complex, x::Real) = Complex(z.re + x, z.im)
+(x::Real, z::Complex) = Complex(x + z.re, z.im)
-(z::Complex, x::Real) = Complex(z.re - x, z.im)
-(x::Real, z::Complex) = (re = x - z.re; Complex(re, -oftype(re, z.im)))
*(z::Complex, x::Real) = Complex(z.re * x, z.im * x)
*(x::Real, z::Complex) = Complex(x * z.re, x * z.im)
/(z::Complex, x::Real) = Complex(z.re / x, z.im / x)
/(x::Real, z::Complex) = x * inv(convert(promote_typeof(x, z), z))

function muladd(z::Complex, w::Complex, c::Complex)
    return Complex(muladd(z.re, w.re, c.re - z.im * w.im), muladd(z.re, w.im, muladd(z.im, w.re, c.im)))
end
muladd(z::Complex, w::Complex, c::Real) = Complex(muladd(z.re, w.re, c - z.im * w.im), muladd(z.re, w.im, z.im * w.re))
muladd(x::Real, z::Complex, c::Complex) = Complex(muladd(x, z.re, c.re), muladd(x, z.im, c.im))
muladd(x::Real, z::Complex, c::Real) = Complex(muladd(x, z.re, c), x * z.im)
muladd(z::Complex, x::Real, c::Union{Real,Complex}) = muladd(x, z, c)
muladd(x::Real, y::Real, c::Complex) = Complex(muladd(x, y, c.re), c.im)

function /(z::Complex, w::Complex)
    a, b, c, d = promote(z.re, z.im, w.re, w.im)
    isa(a, Rational) && return Complex(a, b) // Complex(c, d)
    return isa(a, Integer) ? divide_parts(float(a), float(b), float(c), float(d)) : divide_parts(a, b, c, d)
end

# Smith's method: dividing through by the larger part of the divisor avoids squaring it.
function divide_parts(a::T, b::T, c::T, d::T) where {T<:Real}
    if (isinf(c) | isinf(d)) && isfinite(a) && isfinite(b)
        return Complex(flipsign(flipsign(zero(T), a), c), -flipsign(flipsign(zero(T), b), d))
    end
    if abs(c) >= abs(d)
        ratio = d / c
        scale = c + d * ratio
        return Complex((a + b * ratio) / scale, (b - a * ratio) / scale)
    end
    ratio = c / d
    scale = d + c * ratio
    return Complex((a * ratio + b) / scale, (b * ratio - a) / scale)
end

/(z::Complex{T}, w::Complex{T}) where {T<:Union{Float16,Float32}} = Complex{T}(ComplexF64(z) / ComplexF64(w))

# Near the ends of the range, scale both operands by powers of two first.
function /(z::ComplexF64, w::ComplexF64)
    z_size, w_size = max(abs(z.re), abs(z.im)), max(abs(w.re), abs(w.im))
    z_scale, w_scale = safe_scale(z_size), safe_scale(w_size)
    quotient = divide_parts(z.re * z_scale, z.im * z_scale, w.re * w_scale, w.im * w_scale)
    return quotient * (w_scale / z_scale)
end

safe_scale(size::Float64) = size > 0x1p1020 ? 0x1p-4 : size < 0x1p-960 ? 0x1p110 : 1.0

function inv(z::Complex)
    isa(z.re, Integer) && return inv(float(z))
    isinf(z) && return Complex(copysign(zero(z.re), z.re), flipsign(-zero(z.im), z.im))
    return conj(z) / abs2(z)
end
inv(z::Complex{T}) where {T<:Union{Float16,Float32}} = Complex{T}(inv(ComplexF64(z)))

function inv(z::ComplexF64)
    isinf(z) && return Complex(copysign(0.0, z.re), flipsign(-0.0, z.im))
    0x1p-500 < max(abs(z.re), abs(z.im)) < 0x1p500 || return one(z) / z
    return conj(z) / muladd(z.re, z.re, z.im * z.im)
end

function round(z::Complex, real_mode::RoundingMode=RoundNearest, imaginary_mode::RoundingMode=real_mode; options...)
    return Complex(round(z.re, real_mode; options...), round(z.im, imaginary_mode; options...))
end

function show(io::IO, z::Complex)
    compact = get(io, :compact, false)::Bool
    show(io, z.re)
    negative = signbit(z.im) && !isnan(z.im)
    print(io, negative ? (compact ? "-" : " - ") : (compact ? "+" : " + "))
    show(io, !negative ? z.im : isa(z.im, BitSigned) && z.im == typemin(z.im) ? -widen(z.im) : -z.im)
    juxtaposes = isa(z.im, Integer) || isa(z.im, AbstractFloat) && isfinite(z.im)
    return print(io, juxtaposes ? "im" : "*im")
end
show(io::IO, z::Complex{Bool}) = print(io, z == im ? "im" : "Complex($(z.re),$(z.im))")

write(io::IO, z::Complex) = write(io, z.re, z.im)
read(io::IO, ::Type{Complex{T}}) where {T<:Real} = Complex{T}(read(io, T), read(io, T))
