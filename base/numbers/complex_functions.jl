# Elementary functions of complex numbers. Branch cuts follow the sign of a zero part, as in Kahan's
# "Branch cuts for complex elementary functions" (1987) and in C.

"`exp(im * x)`."
cis(x::Real) = ((s, c) = sincos(x); Complex(c, s))
cis(z::Complex) = exp(-z.im) * cis(z.re)

"`cis(π * x)`, exact at multiples of one half."
cispi(x::Real) = ((s, c) = sincospi(x); Complex(c, s))
cispi(z::Complex) = exp(-(π * z.im)) * cispi(z.re)

times_i(z::Complex) = Complex(-z.im, z.re)
over_i(z::Complex) = Complex(z.im, -z.re)

# A factor that is exactly zero wins over an infinite one.
strong_product(zero_or_finite, other) = iszero(zero_or_finite) ? flipsign(zero_or_finite, isnan(other) ? 1 : other) : zero_or_finite * other

function sqrt(z::Complex)
    x, y = float(z.re), float(z.im)
    iszero(x) && iszero(y) && return Complex(zero(x), y)
    isinf(y) && return Complex(abs(y), y)
    if isa(x, IEEEFloat) && isfinite(x)
        size = max(abs(x), abs(y))
        size > floatmax(x) / 4 && return 2 * sqrt(Complex(x / 4, y / 4))
        size < floatmin(x) && return sqrt(Complex(x, y) * 4maxintfloat(x) * maxintfloat(x)) / 2maxintfloat(x)
    end
    large = sqrt((hypot(x, y) + abs(x)) / 2)
    small = y / 2large
    return x < 0 ? Complex(abs(small), copysign(large, y)) : Complex(large, small)
end

function exp(z::Complex)
    x, y = float(z.re), float(z.im)
    iszero(y) && return Complex(exp(x), y)
    if !isfinite(y)
        x == -Inf && return Complex(zero(x), copysign(zero(y), y))
        return Complex(x == Inf ? x : oftype(x, NaN), oftype(y, NaN))
    end
    return exp(x) * cis(y)
end

function expm1(z::Complex)
    x, y = float(z.re), float(z.im)
    iszero(y) && return Complex(expm1(x), y)
    isfinite(y) && x < 1 || return exp(z) - 1
    return Complex(expm1(x) - 2exp(x) * sin(y / 2)^2, exp(x) * sin(y))
end

exp2(z::Complex) = (w = float(z); exp2(w.re) * cis(w.im * log(oftype(w.re, 2))))
exp10(z::Complex) = (w = float(z); exp10(w.re) * cis(w.im * log(oftype(w.re, 10))))

function log(z::Complex)
    w = float(z)
    small, large = minmax(abs(w.re), abs(w.im))
    # Near the unit circle, the logarithm of the rounded magnitude would lose most of its digits.
    magnitude = 0.7 < large < 1.3 ? log1p((large - 1) * (large + 1) + small * small) / 2 :
        1e-4 < large < 1e2 ? log(large * large + small * small) / 2 : large > 1 ? log(abs(w / 2)) + log(oftype(large, 2)) : log(abs(w))
    return Complex(magnitude, angle(w))
end

log2(z::Complex) = (w = log(z); w / log(oftype(w.re, 2)))
log10(z::Complex) = (w = log(z); w / log(oftype(w.re, 10)))

function log1p(z::Complex)
    w = float(z)
    abs(w) < 0.5 || return log(1 + w)
    return Complex(log1p(w.re * (2 + w.re) + w.im * w.im) / 2, atan(w.im, 1 + w.re))
end

function sincos(z::Complex)
    x, y = float(z.re), float(z.im)
    s, c = isfinite(x) ? sincos(x) : (oftype(x, NaN), oftype(x, NaN))
    return hyperbolic_sincos(s, c, y)
end

function sincospi(z::Complex)
    x, y = float(z.re), float(z.im)
    s, c = isfinite(x) ? sincospi(x) : (oftype(x, NaN), oftype(x, NaN))
    return hyperbolic_sincos(s, c, π * y)
end

# The sine and cosine of `x + im * y`, given those of `x`.
function hyperbolic_sincos(s, c, y)
    odd, even = sinh(y), cosh(y)
    iszero(y) && return (Complex(s, strong_product(y, c)), Complex(c, -strong_product(y, s)))
    return (Complex(strong_product(s, even), strong_product(c, odd)), Complex(strong_product(c, even), -strong_product(s, odd)))
end

sin(z::Complex) = sincos(z)[1]
cos(z::Complex) = sincos(z)[2]
sinpi(z::Complex) = sincospi(z)[1]
cospi(z::Complex) = sincospi(z)[2]
sinh(z::Complex) = over_i(sin(times_i(float(z))))
cosh(z::Complex) = cos(times_i(float(z)))
tan(z::Complex) = over_i(tanh(times_i(float(z))))
atan(z::Complex) = over_i(atanh(times_i(float(z))))
asinh(z::Complex) = over_i(asin(times_i(float(z))))

function tanh(z::Complex)
    x, y = float(z.re), float(z.im)
    t, s = tan(y), sinh(x)
    secant_square = 1 + t * t
    scale = 1 + secant_square * s * s
    return isinf(scale) ? Complex(copysign(one(x), x), copysign(zero(y), t)) : Complex(secant_square * cosh(x) * s, t) / scale
end

function asin(z::Complex)
    below, above = sqrt(1 - float(z)), sqrt(1 + float(z))
    return Complex(atan(float(z.re), real(below * above)), asinh(imag(conj(below) * above)))
end

function acos(z::Complex)
    below, above = sqrt(1 - float(z)), sqrt(1 + float(z))
    return Complex(2atan(below.re, above.re), asinh(imag(conj(above) * below)))
end

function acosh(z::Complex)
    below, above = sqrt(float(z) - 1), sqrt(float(z) + 1)
    return Complex(asinh(real(conj(below) * above)), 2atan(below.im, above.re))
end

atanh(z::Complex) = (log1p(float(z)) - log1p(-float(z))) / 2

# The C library also gets the infinities and the extremes of the range right.
for f in (:tanh, :asin, :acos, :acosh, :atanh)
    @eval function $f(z::Complex{<:Union{IEEEFloat,BitInteger,Bool}})
        return oftype(float(z), ccall($(QuoteNode(Symbol(:c, f))), ComplexF64, (ComplexF64,), z))
    end
end

function ^(z::Complex, n::Integer)
    (n >= 0 || isa(z.re, Integer)) && return power_by_squaring(z, n)
    return power_by_squaring(inv(z), -n)
end

^(z::Complex, p::Real) = complex_power(map(float, promote(z, p))...)
^(z::Complex, p::Rational) = complex_power(map(float, promote(z, p))...)
^(z::Union{Real,Complex}, p::Complex) = complex_power(map(float, promote(z, p))...)

function complex_power(z::Complex{T}, p::Complex{T}) where {T}
    if isreal(p)
        isinteger(p.re) && abs(p.re) < 1 << 30 && return z^Int(p.re)
        isreal(z) && z.re >= 0 && return Complex(abs(z.re)^p.re, flipsign(z.im, p.re))
        isreal(z) && isfinite(p.re) && return (-z.re)^p.re * cispi(flipsign(p.re, z.im))
    end
    iszero(z) && return p.re > 0 ? zero(z) : Complex(T(NaN), T(NaN))
    radius, theta = abs(z), angle(z)
    magnitude, phase = isreal(p) ? (radius^p.re, p.re * theta) : (radius^p.re * exp(-p.im * theta), p.re * theta + p.im * log(radius))
    return isfinite(phase) ? magnitude * cis(phase) : Complex(T(NaN), T(NaN))
end
