# Big integers, big floats and ratios on seeded values.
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

huge(limbs) = (isodd(draw()) ? -1 : 1) * foldl((x, _) -> x << 64 + draw(), 1:limbs; init=big(0))
const INTEGERS = Any[big(0), big(1), big(-1), big(2)^64, -big(2)^63, big(2)^128 - 1, [huge(n) for n in (1, 1, 2, 3, 12, 30)]...]
const PAIRS = Any[(x, y) for x in INTEGERS for y in Any[INTEGERS; 0; -7; 0xff; typemin(Int); Int128(2)^100]]
for f in Any[-, ~, abs, sign, isodd, ndigits, digits, Int, UInt, Int128, Float64, Float32, Float16, BigFloat, ispow2]
    check(f, Any[(x,) for x in INTEGERS])
end
for f in Any[+, -, *, /, &, |, xor, ==, <, cmp, div, rem, mod, fld, cld, gcd, lcm, gcdx, invmod, //]
    check(f, PAIRS)
end
for f in Any[<<, >>, ^, binomial]
    check(f, Any[(x, n) for x in INTEGERS[1:9] for n in (0, 1, 5, 64, -3)])
end
check("powermod", (x, m) -> powermod(x, 12345, m), Any[(x, m) for x in INTEGERS for m in INTEGERS[2:end]])

const FLOATS = Any[big(0.0), big(-0.0), big(1) / 3, big(-2.5), big(1e30), big"1e-40", big(Inf), big(NaN)]
for f in Any[-, abs, sqrt, exp, log, sin, asin, round, floor, exponent, significand, frexp, Float64, Float16, Int, BigInt, isinteger, inv, sign]
    check(f, Any[(x,) for x in FLOATS])
end
for f in Any[+, -, *, /, rem, mod, div, min, max, ==, <, isless, hypot]
    check(f, Any[(x, y) for x in FLOATS for y in Any[FLOATS; 3; 0.1; 2//3; big(7); pi]])
end

ratio() = (Int(draw() % 199) - 99) // (Int(draw() % 30) + 1)
const RATIOS = Any[0//1, typemax(Int)//2, [ratio() for _ in 1:7]...]
for f in Any[-, abs, inv, sign, round, floor, ceil, trunc, float, Float32, Int, big]
    check(f, Any[(x,) for x in Any[RATIOS; 1//0; -1//0; 0x03//0x04]])
end
for f in Any[+, -, *, /, //, div, rem, mod, fld, cld, ==, <, <=, max]
    check(f, Any[(x, y) for x in RATIOS for y in Any[RATIOS; 1//0; -1//0; 0; 3; -2]])
end
for tol in (0.0, 1e-9, 1e-3, 0.3), T in (Int8, Int)
    check("rationalize $T $tol", x -> rationalize(T, x; tol), Any[((Int(draw() % 20001) - 10000) / 777.7,) for _ in 1:30])
end
