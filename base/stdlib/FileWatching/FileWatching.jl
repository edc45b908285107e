"Waiting for files, folders and descriptors to change, and lock files."
module FileWatching

export FDWatcher, FileMonitor, FolderMonitor, PollingFileWatcher, mkpidlock, poll_fd, poll_file, trymkpidlock,
    unwatch_folder, watch_file, watch_folder

using Base: IOError, POLLIN, POLLOUT, PipeEndpoint, uv_error
using Base.Filesystem: StatStruct

# Waits on `condition`, whose lock is held, until `is_over()`. Returns false if the time runs out first;
# a negative `timeout` never does.
function wait_until(is_over, condition::Threads.Condition, timeout::Real)
    has_expired = Ref(false)
    timer = timeout < 0 ? nothing : Timer(_ -> @lock(condition, (has_expired[] = true; notify(condition))), timeout)
    try
        while !is_over()
            has_expired[] && return false
            wait(condition)
        end
        return true
    finally
        timer === nothing || close(timer)
    end
end

function closing(f, watcher)
    try
        return f(watcher)
    finally
        close(watcher)
    end
end

include("monitors.jl")
include("polling.jl")
include("pidfile.jl")

using .Pidfile: mkpidlock, trymkpidlock

end
