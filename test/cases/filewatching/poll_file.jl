# poll_file gives the records from before and after a file comes, changes and goes.
using FileWatching
function after(action)
    waiting = @async poll_file("a", 0.01, 60)
    sleep(0.2)
    action()
    return map(status -> (isfile(status), filesize(status)), fetch(waiting))
end
put(text) = (write("draft", text); Base.Filesystem.rename("draft", "a"))
println(after(() -> put("12")))
println(after(() -> put("12345")))
println(after(() -> rm("a")))
println(poll_file("a", 0.01, 0.05)[2])
