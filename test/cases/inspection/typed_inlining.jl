# `@code_typed` shows small callees inlined, others invoked, and where each statement is from.
using InteractiveUtils
square(x) = x * x
@noinline far(x) = x + 1
area(r) = far(square(r))
println(@code_typed area(2.0))
println([place[1] for place in first(@code_typed debuginfo=:source area(2)).places[1]])
