# Nothing is reclaimed that can still run.

# Enough definitions that the next full collection reclaims.
function reclaim()
    for i in 1:3000
        @eval filler() = $i
    end
    GC.gc()
    GC.gc()
end

# A task keeps its world, and the code that it is in the middle of.
version() = 1
const VERSIONED = 1
function keep_summing(pause)
    total = 0
    for i in 1:300_000
        total += version() + VERSIONED
        i == 250_000 && pause()
    end
    return total
end
const GO = Base.Event()
waiting = @async keep_summing(() -> wait(GO))
yield()
version() = 2
const VERSIONED = 2
numbered = Base.get_world_counter()
version() = 3
const VERSIONED = 3
println("while it replaces itself: ", keep_summing(() -> (@eval version() = 4; invokelatest(reclaim))))
notify(GO)
println("in a task: ", fetch(waiting))
println("in a numbered world: ", Base.invoke_in_world(numbered, keep_summing, Returns(nothing)))
println("now: ", keep_summing(Returns(nothing)))

# Code that has outlived the compiler's caches still ends when it should.
inner(x) = x + 1
middle(x) = inner(x) * 2
outer(n) = sum(middle, 1:n)
println(sum(_ -> outer(100), 1:5000))
reclaim()
newer(n) = outer(n) + 1
println(sum(_ -> newer(100), 1:5000))
inner(x::Int) = x
println(outer(100), " ", newer(100))

# A generator sees the world of its definition.
helper() = 10
@generated generated(x) = helper()
helper() = 20
reclaim()
println(generated(1))

# So does a value whose type has been replaced, and a finalizer that nothing else names.
struct Record
    a::Int
end
describe(record::Record) = "old $(record.a)"
old = Record(1)
struct Record
    b::String
end
doomed = finalizer(@eval(_ -> Core.println("finalized")), [1])
reclaim()
println(describe(old))
flush(stdout)
doomed = nothing
reclaim()

# A type outlives its only instance.
function name_after_reclaiming()
    type = typeof(@eval (; x=1) -> x)
    invokelatest(reclaim)
    return invokelatest(type.instance)
end
println(name_after_reclaiming())
