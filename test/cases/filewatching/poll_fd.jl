# Descriptors are ready for as long as their state lasts.
using FileWatching
pipe = Base.link_pipe!(Pipe())
reader, writer = Base._fd(pipe.out), Base._fd(pipe.in)
state(event) = (event.readable, event.writable, event.timedout)
println(state(poll_fd(reader, 0.01; readable = true)))
println(state(poll_fd(writer, 60; writable = true)))
waiting = [@async poll_fd(reader, 60; readable = true) for _ in 1:2]
sleep(0.02)
write(pipe.in, "x")
println(state.(fetch.(waiting)))
watcher = FDWatcher(reader, true, false)
println(state(wait(watcher)), state(wait(watcher)))
close(watcher)
