# `bt`, `up`, `down` and `fr` move among the frames, each with its own variables.
include("typing.inc")
program("""
leaf(n::T) where {T} = n + 1
middle(text) = leaf(length(text))
root(flag) = flag ? middle("four") : 0
""")
breakpoint(leaf)
typing(() -> @run(root(true)), "bt", "fr", "up", "text", "fr 3", "up 1", "flag", "up", "down 2", "T", "f 9", "c")
