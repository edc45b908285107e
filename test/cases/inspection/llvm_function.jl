# `@code_llvm` prints one function, without metadata, and with calls only to what is not inlined.
using InteractiveUtils
@noinline far(x) = x * x
near(x) = x * x
@code_llvm debuginfo=:none near(2.0)
calling(x) = far(x) + 1
println(filter(contains("call"), split(sprint(code_llvm, calling, (Int,)), '\n'; keepempty=false)) |> lines -> count(contains("@far("), lines))
