# Compiled and inlined frames are sampled, beneath the interpreted ones that called them.
include("samples.inc")
mix(x) = (x * 0x9e3779b97f4a7c15) ⊻ (x >> 29)
@noinline function churn(x)
    for _ in 1:10_000_000
        x = mix(x)
    end
    return x
end
const STATE = Ref(UInt(1))
drive() = STATE[] = churn(STATE[])
stack = sample_until(stack -> any(frame -> frame.func === :mix && frame.inlined, stack), drive)
at = findfirst(frame -> frame.func === :drive, stack)
println([(frame.func, frame.line, frame.inlined) for frame in stack[at+1:at+2]], " ", Profile.is_interpreted(stack[at+1]), " ", stack[1].func)
