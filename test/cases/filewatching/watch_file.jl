# watch_file tells a change from a removal, and from its time running out.
using FileWatching
write("a", "")
function after(action, path)
    waiting = @async watch_file(path, 60)
    sleep(0.05)
    action()
    return fetch(waiting)
end
println(after(() -> write("a", "x"), "a"))
println(after(() -> chmod("a", 0o600), "a"))
println(watch_file("a", 0.01))
println(after(() -> mv("a", "b"), "a").renamed)
println(after(() -> mkdir("inner"), ".").renamed)
