# An old lock is broken, but later if its owner is alive.
using FileWatching
using FileWatching.Pidfile: isvalidpid, parse_pidfile, stale_pidfile
function leave_lock(contents, age)
    write("lock", contents)
    run(`touch -d @$(round(Int, time() - age)) lock`)
end
attempt() = redirect_stderr(() -> trymkpidlock(() -> :taken, "lock"; stale_age = 100), devnull)
alive = "$(getpid()) $(gethostname())"
for (contents, age) in (("garbage", 10), ("garbage", 200), (alive, 200), (alive, 600), ("1 elsewhere", 200))
    leave_lock(contents, age)
    println(attempt())
end
println(parse_pidfile("lock")[1:2], parse_pidfile("absent"))
println(isvalidpid(gethostname(), Cuint(getpid())), isvalidpid("", Cuint(0)))
