# `q` and the end of the input abandon the program through its `finally` blocks; mistakes at the prompt do not.
include("typing.inc")
program("""
function work()
    try
        println("started")
        println("never")
    finally
        println("cleaned up")
    end
end
""")
breakpoint("prog.jl", 4)
typing(() -> @run(work()), "1 +* 2", "throw(KeyError(1))", "@run work()", "bp rm 7", "bp frob", "q")
typing(() -> @run(work()))
Debugger.remove()
typing(() -> @run(work()))
