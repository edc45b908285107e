# Printf's conversions with every flag, on edge and seeded values.
using Printf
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

const FLOATS = Any[(x,) for x in Any[0.0, 0.5, 2.5, 999.996, 1e-7, 1e22, 5e-324, Inf, NaN, 3, 1//3, 0.1f0, [(Int(draw() % 2000001) - 1000000) / 2.0^(draw() % 30) for _ in 1:8]...]]
const INTEGERS = Any[(0,), (-42,), (0xbeef,), (big(10)^20,)]
const TEXTS = Any[("héé",), (:a,), (12.5,)]
for flags in ("", "-", "+", " ", "0", "#"), size in ("", "12", ".0", "9.3", ".17")
    for (kinds, cases) in (("feEg", FLOATS), ("dxo", INTEGERS), (flags == "#" ? "" : "s", TEXTS)), kind in kinds
        f = Printf.Format("%$flags$size$kind")
        check("%$flags$size$kind", x -> Printf.format(f, x), cases)
    end
end
