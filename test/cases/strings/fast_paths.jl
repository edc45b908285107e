# The shortcuts for dense strings and for floats agree with the general way.
using Printf, Random
rng = Xoshiro(2)
for _ in 1:500
    s = String(rand(rng, UInt8[0x41, 0x7a, 0x5b, 0x80, 0xa9, 0xc3, 0xe2, 0xf0, 0xf8], rand(rng, 0:12)))
    length(s) == count(Returns(true), s) || println("length of ", repr(s))
    findlast('z', s) == findlast(==('z'), s) || println("findlast in ", repr(s))
    text = filter(isascii, s)
    (uppercase(text), lowercase(text)) == (map(uppercase, text), map(lowercase, text)) || println("case of ", repr(text))
end
for _ in 1:2000
    x = rand(rng, (rand(rng), rand(rng, 1:9999) / 8, rand(rng, 1:999) / 100, 9.9999999, 1.0)) * 10.0^rand(rng, -8:8)
    format = string("%.", rand(rng, 1:16), rand(rng, "eg"))
    Printf.format(Printf.Format(format), x) == Base.c_format(format, x) || println(format, " of ", x)
end
println(sum(1 // big(k) for k in 1:30), ' ', big(1) // 6 - 1 // 6, ' ', big(5) // 6 + 1 // 6)
