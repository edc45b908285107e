# `s` enters a call past its keyword and default forwarders, `so` leaves it, and `nc` finds the next.
include("typing.inc")
program("""
function scaled(x, y=2; by=10)
    z = x * y
    z * by
end
twice(xs...) = 2 * first(xs)
function outer(x)
    a = scaled(x; by=3)
    b = twice((a, 1)...) + 1
    return b
end
""")
typing(() -> @enter(outer(1)), "s", "fr", "bt", "so", "nc", "s", "xs", "so", "c")
typing(() -> @enter(scaled(4; by=1)), "y", "c")
