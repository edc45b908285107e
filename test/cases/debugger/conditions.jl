# A condition sees the variables; one that fails says so, and stops.
include("typing.inc")
program("""
function search(limit)
    for i in 1:limit
        square = i * i
    end
    return limit
end
""")
breakpoint("prog.jl", 3, :(i == 777 || i == limit))
typing(() -> @run(search(2000)), "i", "c", "i", "c")
Debugger.remove()
breakpoint(search, :(nonsense > 1))
typing(() -> @run(search(1)), "c")
