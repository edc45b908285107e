# The default sort agrees with a merge sort, stability included, whichever way it takes.
using Random
rng = Xoshiro(1)
word() = randstring(rng, "ab\0é", rand(rng, 0:11))
makers = (() -> rand(rng, -20:20), () -> rand(rng, Int), () -> rand(rng, (typemin(Int), typemax(Int), 0, 1)), () -> rand(rng, Bool),
          () -> rand(rng, 'a':'f'), () -> rand(rng, ('a', 'é', '😀')), () -> rand(rng, Int8), () -> rand(rng, 0xf0:0xff),
          () -> rand(rng, (NaN, -NaN, 0.0, -0.0, Inf, 1.0, nextfloat(1.0), -1e300)), () -> randn(rng, Float32), word,
          () -> (rand(rng, 1:3), word()), () -> word() => rand(rng), () -> rand(rng, Any[1, 1.0, 2, 0.5]))
checked = 0
for make in makers, n in (70, 600), rev in (false, true)
    v = [make() for _ in 1:n]
    tagged = collect(enumerate(v))
    all(sort(v; rev) .=== sort(v; rev, alg=MergeSort)) || println("sort of ", eltype(v))
    sortperm(v; rev) == sortperm(v; rev, alg=MergeSort) || println("sortperm of ", eltype(v))
    first.(sort(tagged; rev, by=last)) == sortperm(v; rev, alg=MergeSort) || println("keyed sort of ", eltype(v))
    global checked += 1
end
println(checked)

for r in (1:3:40, -5:5, 0.0:0.1:2.0, 0x01:0x02:0xff, 10:-1:1, 1:0), x in (-Inf, -6, 0, 0.3, 0.30000000000000004, 4, 5, 39.5, 255, NaN, -0.0)
    issorted(r) && (searchsortedfirst(r, x), searchsortedlast(r, x)) != (searchsortedfirst(collect(r), x), searchsortedlast(collect(r), x)) &&
        println("search of ", r, " for ", x)
end
