# Fixed-width integers of every type, alone and mixed, on edge and seeded values.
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

const TYPES = Any[Int8, Int16, Int32, Int64, Int128, UInt8, UInt16, UInt32, UInt64, UInt128]
sample(T) = Any[zero(T), one(T), -1 % T, typemin(T), typemax(T), 7 % T, -6 % T, ((UInt128(draw()) << 64 | draw()) % T) >> (draw() % 0x07)]
const VALUES = Any[x for T in TYPES for x in sample(T)]
pick() = VALUES[draw()%length(VALUES)+1]
const SINGLES = Any[(x,) for x in Any[VALUES; true; false]]
const MIXED = Any[(pick(), pick()) for _ in 1:300]
const ALIKE = Any[(x, y) for T in Any[Int8, Int64, UInt16, UInt64, Int128] for x in sample(T) for y in sample(T)]

for f in Any[-, ~, abs, abs2, sign, signbit, isodd, iseven, signed, unsigned, float, string, ndigits, digits, bitstring, isqrt,
    Float32, Float16, Bool, Signed, Unsigned, big, inv, Base.checked_neg, TYPES...]
    check(f, SINGLES)
end
for f in Any[count_ones, leading_zeros, trailing_zeros, leading_ones, bswap, bitreverse, widen, ispow2]
    check(f, SINGLES[1:end-2])
end
for f in Any[+, -, *, /, &, |, xor, ==, <, <=, cmp, min, max, div, rem, mod, fld, cld, divrem, bitrotate, flipsign, copysign, widemul, promote]
    check(f, [MIXED; ALIKE])
end
for f in Any[fldmod, gcd, lcm, mod1, fld1, Base.checked_add, Base.checked_sub, Base.checked_mul, //]
    check(f, ALIKE)
end
for f in Any[<<, >>, >>>]
    check(f, Any[(x, n) for x in VALUES for n in Any[0, 3, -3, 64, -200, 0x07, typemax(UInt)]])
end
check(factorial, Any[(T(n),) for T in Any[Int8, Int, Int128] for n in (-1, 0, 5, 20, 21, 33, 34)])
for mode in Any[RoundNearest, RoundNearestTiesAway, RoundNearestTiesUp, RoundFromZero]
    check("div $mode", (x, y) -> div(x, y, mode), Any[(x, y) for x in -9:9 for y in -4:4])
    mode in (RoundNearest, RoundFromZero) && check("rem $mode", (x, y) -> rem(x, y, mode), Any[(x, y) for x in -9:9 for y in -4:4])
end
small() = Int(draw() % 201) - 100
const SMALL = Any[(small(), small()) for _ in 1:150]
for f in Any[gcdx, invmod, binomial, ^, (a, b) -> powermod(a, 77, b), (a, b) -> nextpow(a, b^2), (a, b) -> prevpow(a, b^2), (a, b) -> digits(a^3; base=b), (a, b) -> string(a^3; base=b, pad=3)]
    check(startswith(string(f), "#") ? "call" : string(f), f, SMALL)
end
for T in Any[Int8, Int, UInt16, Bool, BigInt]
    check("parse $T", s -> parse(T, s), Any[(s,) for s in ["0", "1", "-128", "128", " 12 ", "+7", "- 3", "0x1f", "0b11", "-0o17", "", " ", "-", "1 2", "1.0", "true", "9223372036854775808", "é"]])
end
