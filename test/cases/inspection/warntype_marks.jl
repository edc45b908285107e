# `@code_warntype` puts types that are not concrete in capitals, or in colour.
using InteractiveUtils
positive(x::T) where {T} = (y = x > 0 ? x : 0; y)
print(replace(sprint(code_warntype, positive, (Float64,)), @__FILE__() => "FILE"))
body(f, types) = match(r"Body.*", sprint(code_warntype, f, types; context=:color => true)).match
foreach(println ∘ repr, (body(positive, (Int,)), body(positive, (Float64,)), body(first, (Vector{Any},))))
