# Closing a watcher ends the waits on it.
using FileWatching
pipe = Base.link_pipe!(Pipe())
outcome(watcher) = try last(wait(watcher)) catch problem problem end
for watcher in (FileMonitor("."), FolderMonitor("."), PollingFileWatcher(".", 60.0), FDWatcher(Base._fd(pipe.out), true, false))
    waiting = @async outcome(watcher)
    sleep(0.02)
    close(watcher)
    close(watcher)
    println(nameof(typeof(watcher)), ": ", fetch(waiting), ", then ", typeof(outcome(watcher)))
end
