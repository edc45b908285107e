# What only a suspended task refers to survives, also when it was made after the task grew old.
function hold(gate)
    total = 0
    for round in 1:4
        mine = [string("item ", round, i) for i in 1:50]
        take!(gate)
        total += sum(length, mine)
    end
    return total
end
gate = Channel{Nothing}(0)
task = @async hold(gate)
for round in 1:4
    yield()
    GC.gc(round == 2)
    foreach(i -> string("garbage ", i), 1:2000)
    put!(gate, nothing)
end
println(fetch(task))
