# `code_typed` gives the inferred result of each method, optimized or not.
using InteractiveUtils
unstable(x) = x > 0 ? x : "none"
g(x::Int) = 1.0
g(x::Char) = :char
fails(x) = throw(x)
println(last(@code_typed unstable(1)), " ", last(@code_typed optimize=false unstable(1)), " ", last(@code_typed fails(1)))
println(sort(string.(last.(code_typed(g, (Any,))))))
println(@code_typed optimize=false unstable(1))
