# A breakpoint on a function, a method or a type stops once for each call, and only under the debugger.
include("typing.inc")
program("""
kind(x::Int, unused=0; k=1) = :int
kind(x::String) = :string
function spin(n)
    while n > 0
        n -= 1
    end
end
struct Wrap{T}
    x::T
    Wrap(x) = new{typeof(x)}(x)
end
both() = (kind(1), kind("a"), spin(3), Wrap(1).x)
""")
breakpoint(kind)
println(both())
typing(() -> @run(both()), "c", "c")
Debugger.remove()
point = breakpoint(kind, (String,))
breakpoint(spin), breakpoint(Wrap)
typing(() -> @run(both()), "c", "c", "c")
Debugger.disable()
Debugger.toggle(point)
println(Debugger.breakpoints())
typing(() -> @run(both()), "c")
