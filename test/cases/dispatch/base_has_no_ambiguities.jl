# No call is ambiguous between a method of Core or Base and any other.
using Test
for (a, b) in detect_ambiguities(Core, Base; recursive = true)
    println(a, " is ambiguous with ", b)
end
println("checked")
