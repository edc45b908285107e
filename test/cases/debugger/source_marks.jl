# `@bp` stops under the debugger, also in code that was already compiled, and does nothing otherwise.
include("typing.inc")
program("""
function check(i)
    i == 300_000 && @bp
    return i
end
run_all() = sum(check, 1:300_000)
""")
println(run_all())
typing(() -> @run(run_all()), "i", "c")
println(run_all())
