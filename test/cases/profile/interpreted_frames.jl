# Interpreted frames are sampled in order, with their lines.
# flags: --compile=min
include("samples.inc")
function leaf(n)
    sum = 0
    for i in 1:n sum += i end
    return sum
end
middle() = leaf(100_000) + 1
stack = sample_until(stack -> stack[end].func === :leaf && stack[end].line == 6, middle)
println([(frame.func, frame.line, Profile.is_interpreted(frame)) for frame in stack[end-1:end]], " ", stack[1].func)
