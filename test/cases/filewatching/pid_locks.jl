# A lock file has one holder at a time, and is gone afterwards.
using FileWatching
held = mkpidlock("lock")
println(read("lock", String) == "$(getpid()) $(gethostname())")
println(trymkpidlock("lock"))
println(try mkpidlock("lock"; wait = false) catch problem nameof(typeof(problem)) end)
order = String[]
waiting = @async mkpidlock(() -> push!(order, "second"), "lock"; poll_interval = 1)
sleep(0.05)
push!(order, "first")
println(close(held), close(held))
wait(waiting)
println(order, isfile("lock"))

child = open(`cat`, "w")
held = mkpidlock("lock", child)
println(FileWatching.Pidfile.parse_pidfile("lock")[1] == getpid(child))
close(child)
println(timedwait(() -> !isfile("lock"), 60; pollint = 0.01))
