# Values pass through a channel in order, and closing wakes whoever waits.
for size in (0, 1, 3)
    c = Channel{Union{Int,Nothing}}(size)
    senders = [@async put!(c, x) for x in (1, nothing, 3, 4, 5)]
    println(Any[take!(c) for _ in 1:5])
    foreach(wait, senders)
    taker = @async try take!(c) catch e; typeof(e) end
    yield()
    close(c)
    println(fetch(taker))
end

full = Channel{Int}(0)
putter = @async try put!(full, 1) catch e; e end
yield()
println(isready(full))
close(full, ErrorException("stop"))
println(fetch(putter))
