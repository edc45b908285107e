# `n` goes line by line through a loop, an empty line repeats it, and the call gives its value.
include("typing.inc")
program("""
function total(items)
    sum = 0
    for item in items
        sum += item
    end
    return sum
end
""")
typing(() -> @enter(total([5, 7])), "n", "", "", "", "sum", "n", "n", "n")
typing(() -> @enter(total([5])), "u 6", "c"; whole=true)
