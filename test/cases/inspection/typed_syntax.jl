# The macros take keywords, splats, indexing, `do` blocks and fused broadcasts.
using InteractiveUtils
scale(x, rest...; by=2) = x * by
apply(f, x) = f(x)
v = [1, 2]
for (_, result) in (@code_typed(scale(1)), @code_typed(scale(1; by=0.5)), @code_typed(scale(v...)), @code_typed(v[end]),
                    @code_typed(v .* 0.5 .+ abs.(v)), @code_typed(v .= 0), @code_typed((1 => 'a').second), @code_typed("is $v"),
                    @code_typed(apply(1) do x; x // 2 end))
    println(result)
end
println(v, " ", try @eval @code_typed(x = 1) catch failure; failure.error end)
