# A line breakpoint may precede its file, may be on top-level code, and slides off a blank line.
include("typing.inc")
write("later.jl", """
function half(x)
    # no code here

    x ÷ 2
end
squares = map(1:2) do i
    i^2
end
result = half(sum(squares))
""")
breakpoint("later.jl", 2), breakpoint("later.jl", 7), breakpoint("later.jl", 9)
breakpoint("ater.jl", 4)
typing(() -> @run(include_string(Main, read("later.jl", String), "later.jl")), "i", "c", "i", "c", "sum(squares)", "squares = [10];", "c", "x", "c")
println(try breakpoint("later.jl", 0) catch failure; failure end)
