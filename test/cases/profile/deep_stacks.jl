# Deep recursion, collections and exceptions are sampled without harm.
include("samples.inc")
descend(work, n) = n == 0 ? work() : descend(work, n - 1) + 1
function churn()
    kept = sum(i -> try length(string(i, isodd(i) ? throw(i) : "")) catch; 0 end, 1:3000)
    GC.gc(false)
    return kept
end
Profile.init(delay=0.0002)
println(@profile descend(churn, 100))
Profile.init(delay=0.005)
spin() = (stop = time() + 0.02; while time() < stop end; 0)
stack = sample_until(stack -> length(stack) > 4000, () -> descend(spin, 10_000))
println(stack[1].func, " ", length(sprint(Profile.print)) > 0, " ", endswith(sprint(Profile.flamegraph), "</svg>\n"))
