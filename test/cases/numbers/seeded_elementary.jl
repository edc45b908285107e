# Elementary functions to twelve digits, with their special values and domain errors.
const STATE = Ref(0x2545f4914f6cdd1d)
draw() = (STATE[] = STATE[] * 0x5851f42d4c957f2d + 0x14057b7ef767814f; xor(STATE[], STATE[] >> 29))
outcome(@nospecialize(f), @nospecialize(xs...)) = try y = f(xs...); string(repr(y), "::", typeof(y)) catch e; string(nameof(typeof(e))) end

# Prints one checksum for a function's results on many arguments; with `--all`, each result.
function check(label, @nospecialize(f), cases)
    sum = 0x00000000
    for xs in cases
        text = outcome(f, xs...)
        "--all" in ARGS && println(label, repr(xs), " = ", text)
        for byte in codeunits(text)
            sum = (sum ⊻ byte) * 0x01000193
        end
    end
    println(label, " ", repr(sum))
end
check(@nospecialize(f), cases) = check(string(f), f, cases)

rounded(x::AbstractFloat) = round(x; sigdigits=x isa Float64 ? 12 : 4)
rounded(z::Complex) = complex(rounded(real(z)), rounded(imag(z)))
rounded(xs::Tuple) = map(rounded, xs)
rounded(x) = x
moderate() = (Int(draw() % 2000001) - 1000000) / 10.0^(draw() % 4 + 4)
const REALS = Any[(x,) for x in Any[0.0, -0.0, 1.0, -1.0, 0.5, -1.5, 90.0, -180.0, 1e-20, 1e15, Inf, -Inf, NaN, 0, 3, -2, 0.75f0, [moderate() for _ in 1:20]...]]
const COMPLEX = Any[(z,) for z in Any[0.0im, complex(-2.0, 0.0), complex(-2.0, -0.0), complex(2.0, 0.0), complex(0.0, 2.0), complex(-0.0, -2.0), 1 + im, 0.5f0 - im,
    [complex(moderate(), moderate()) for _ in 1:12]...]]
const BOTH = Any[sqrt, exp, exp2, exp10, log, log2, log10, log1p, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, asinh, acosh, atanh, sinpi, cospi, cis, sec, acot, angle, sign, inv]
for f in Any[BOTH; expm1; sinc; cbrt; fourthroot; sincos; tanpi; sincospi; sind; cosd; tand; asind; acosd; atand; cosc; deg2rad; rad2deg; mod2pi; cispi]
    check(string(f), x -> rounded(f(x)), REALS)
end
for f in BOTH
    check("complex $f", z -> rounded(f(z)), COMPLEX)
end
for mode in Any[RoundNearest, RoundToZero, RoundUp]
    check("rem2pi $mode", x -> rounded(rem2pi(x, mode)), REALS)
end
for f in Any[*, /, ^, -]
    check("complex $f", (z, w) -> rounded(f(z, w)), Any[(z, w) for (z,) in COMPLEX[2:12] for w in Any[2, -3.0, 0.5, 1//3, 1.0 + 2im, 0]])
end
