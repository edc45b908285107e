# `code_lowered` gives each matching method, and expands generated functions for concrete types.
using InteractiveUtils
f(x::Int) = 1
f(x::String) = 2
@generated width(x) = sizeof(x)
println(length(code_lowered(f)), " ", length(code_lowered(f, (Integer,))), " ", length(code_lowered(f, (Char,))))
println((@code_lowered width(0x0001)).code)
for attempt in (() -> code_lowered(width, (Real,)), () -> code_lowered(getfield, (Int,)), () -> code_lowered(f; debuginfo=:all))
    println(try attempt() catch failure; failure end)
end
