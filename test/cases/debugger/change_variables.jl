# An assignment at the prompt changes an argument, a local, a captured variable or a caller's.
include("typing.inc")
program("""
function inner(x)
    y = x + 1
    return (x, y)
end
function outer(n)
    count = 0
    bump() = count += 1
    pair = inner(n)
    bump()
    return (pair, n, count)
end
""")
breakpoint("prog.jl", 3)
typing(() -> @run(outer(1)), "x, y = \"new\", y * 10", "extra = 5;", "extra + y", "up", "n = :changed", "`count = 41", "p n", "fr", "c")
