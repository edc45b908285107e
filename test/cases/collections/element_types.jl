# What element types the constructors and operations on collections choose.
for made in (Dict(x => x for x in Int[]), Dict([]), Dict(Any[1 => 2]), Dict(1 => nothing, 2 => 3),
             Dict(Pair{Int,Any}[1 => 2]), Dict((x, 'c') for x in (1, 2.5)), Dict(pairs((a = 1, b = 2.0))),
             IdDict(1 => 2, 2 => 'c'), IdDict(1 => 2, :a => 3), Set(x for x in (1, nothing)),
             Set(x / 2 for x in Int[]), merge(Dict(1 => 1), Dict(2.0 => 'c')), WeakKeyDict([1] => 2),
             intersect(Set([1, 2]), [1.0]), union(keys(Dict(1 => 2)), [3]), filter(isodd, keys(Dict(1 => 2))))
    println(typeof(made))
end
for made in (setdiff([1, 2], [1.0]), intersect([1, 2], [1.0]), symdiff([1, 2, 2], [2, 3], [3, 4]),
             replace([1, 2], 1 => 0.5), replace([1, missing], missing => 0), replace((1, 2, 1), 1 => 3; count = 1),
             replace(x -> 2x, [1, 2, 3]; count = 2), replace!([1, 2, 1], 1 => 2, 2 => 1),
             unique(x -> x % 2, (1, 2.0, 3)), unique(x -> x > 2 ? "big" : x, [1, 1, 3, 4]), unique("hello"),
             unique([1 1; 1 1]; dims = 1), unique(x % 3 for x in 1:9), indexin([2, 9], [1, 2, 2]),
             allunique(abs, [1, -1]), allequal(abs, [1, -1]), BitSet(-70:3:70) ∩ BitSet(0:64))
    println(repr(made))
end
