# IEEE floats: printing, parsing, rounding, remainders and exact comparison.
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

edges(T) = Any[T(0), -T(0), T(1), T(-2.5), T(0.1), T(3), T(Inf), T(-Inf), T(NaN), floatmax(T), floatmin(T), nextfloat(T(0)), maxintfloat(T)]
moderate() = (Int(draw() % 2000001) - 1000000) / 10.0^(draw() % 8)
const SINGLES = Any[(x,) for x in Any[edges(Float64); edges(Float32); edges(Float16); [moderate() for _ in 1:40]; [Float32(moderate()) for _ in 1:20]]]
const BITS = Any[(x,) for _ in 1:300 for x in Any[reinterpret(Float64, draw()), reinterpret(Float32, draw() % UInt32), reinterpret(Float16, draw() % UInt16)]]
const PAIRS = Any[[(x, y) for x in edges(Float64) for y in edges(Float64)]; [(moderate(), moderate()) for _ in 1:100]; [(Float32(moderate()), Float32(moderate())) for _ in 1:40]]

check(string, [SINGLES; BITS; [(2.0^k,) for k in -1074:7:1023]])
check("compact", x -> sprint(show, x; context=:compact => true), [SINGLES; BITS[1:300]; [(moderate(),) for _ in 1:200]])
check("round trip", x -> parse(typeof(x), string(x)), [SINGLES; BITS[1:300]])
for f in Any[round, floor, ceil, trunc, sign, eps, nextfloat, prevfloat, exponent, significand, frexp, modf, isinteger, isodd, issubnormal, ispow2,
    sqrt, inv, Float16, Float32, Int, UInt8, Int128, BigInt]
    check(f, SINGLES)
end
for f in Any[Rational, rationalize]
    check(f, [SINGLES[1:9]; SINGLES[40:end]])
end
for mode in Any[RoundNearestTiesAway, RoundNearestTiesUp, RoundFromZero]
    check("round $mode", x -> round(x, mode), SINGLES)
end
for n in (-3, 0, 2, 7)
    check("digits $n", x -> round(x; digits=n), SINGLES)
    check("sigdigits $n", x -> round(x; sigdigits=abs(n) + 1), SINGLES[40:end])
    check("nextfloat $n", x -> nextfloat(x, n), SINGLES)
    check("ldexp $n", x -> ldexp(x, 150n), SINGLES)
    check("power $n", x -> x^n, SINGLES[9:end])
end
for f in Any[rem, mod, div, fld, cld, mod1, min, max, minmax, copysign, flipsign, isless, isequal, cmp, hypot, isapprox]
    check(f, PAIRS)
end
const NEAR = Any[(x, n) for x in Any[2.0^53, 2.0^63, -2.0^63, 2.0^64, 2f0^63, Float16(2048), NaN, Inf, -0.0, 0.5]
                 for n in Any[0, 2049, 2^53 + 1, 2^53, typemax(Int), typemin(Int), typemax(UInt), Int128(2)^64 + 1, big(2)^64, 1//2, 1//0, pi, true]]
for f in Any[==, <, <=, >, >=, isless, isequal]
    check(f, NEAR)
end
check("hash agrees", (x, y) -> !isequal(x, y) || hash(x) == hash(y), NEAR)
