# `bp` and `w` keep lists at the prompt, and a new breakpoint takes effect at once.
include("typing.inc")
program("""
helper(x) = x + 1
function main(n)
    a = helper(n)
    b = helper(a)
    c = a * b
    return c
end
""")
typing(() -> @enter(main(1)), "w add a + 1", "bp add helper if x == 2", "bp add 5", "bp add \"prog.jl\":6", "bp disable 3", "c", "w rm",
       "bp rm 1", "c", "c")
