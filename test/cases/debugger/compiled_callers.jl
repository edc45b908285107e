# A breakpoint reaches a method that was inlined; its compiled callers keep their types safe.
# flags: --compile=all
include("typing.inc")
program("""
term(i) = i % 7
@noinline total(n) = (sum = 0; for i in 1:n; sum += term(i); end; sum)
drive() = total(10)
""")
println(total(10))
breakpoint(term, :(i == 3))
typing(() -> @run(drive()), "bt", "i = 0.5", "i = 6", "up", "fr", "c")
println(total(10))
