# Past a documented limit, the error names it, and the program carries on.
complaint(f) = try f(); "no error" catch e; replace(sprint(showerror, e), r" around .*" => "") end
nest(wrap, seed, depth) = foldl((inner, _) -> wrap(inner), 1:depth; init=seed)

println(complaint(() -> NTuple{10^9,Int}))
println(complaint(() -> nest(T -> Tuple{T,T}, Int, 100)))
println(complaint(() -> nest(T -> Pair{T,T}, Any, 100)))
unions = Tuple{fill(Union{Int,Float64}, 40)...}
println(complaint(() -> unions <: Union{Tuple{fill(Any, 39)...,Int},Tuple{fill(Any, 39)...,Float64}}))
println(complaint(() -> eval(nest(inner -> :(try 1 finally $inner end), 2, 30))))
println(complaint(() -> eval(nest(inner -> :(identity($inner)), 1, 10^6))))
println(occursin("code is nested too deeply", complaint(() -> Meta.parse("("^10^6 * "1" * ")"^10^6))))

names = [Symbol(:a, i) for i in 1:100_000]
println(invokelatest(eval(:(($(names...),) -> a70000)), 1:100_000...))
