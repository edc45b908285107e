# Code is printed with the parentheses that it needs, and quoted so that it evaluates to itself.
for source in ["f(x::T) where T = 1", "(f(x)::R) where T", "f(1:3...)", "[1 2 3;]", "f((;)...)", "(a, b; c = 1)", "a.:(==)",
    "-(-a)", "(-a)^2", "(+) + (-)", "*(a)", "a && (b = c)", ":(a + \$b)", "\"\$(a.b) \\\$\"", "r\"a\\d\"i", "import ..A: b as c, @m"]
    code = Base.remove_linenums!(Meta.parse(source))
    println(code, "  ", repr(code))
end
show(Any[Union{Vector{Int},Symbol}, Union{Vector{T},Ref{T}} where T, Vector{Pair{T,S} where S} where T, Tuple{Vararg{Int}},
    Pair{<:Any,Char}, Union{Missing,Bool}[true], Some(1), (1 => 2) => 3, Pair{Any,Int}(1, 2), !isodd, sin ∘ cos])
println()
