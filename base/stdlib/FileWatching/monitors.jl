# Changes that the system reports. All monitors share one inotify descriptor, since a user may have
# only a few, and one task that reads it.

"What happened to a file: it was `renamed` (made, moved or removed) or `changed`, or the wait `timedout`."
struct FileEvent
    renamed::Bool
    changed::Bool
    timedout::Bool
end
FileEvent() = FileEvent(false, false, true)
Base.:|(a::FileEvent, b::FileEvent) = FileEvent(a.renamed | b.renamed, a.changed | b.changed, a.timedout | b.timedout)

const IN_CHANGED = 0x0006 # Contents or attributes.
const IN_RENAMED = 0x0fc0 # Moved, made or removed.
const IN_IGNORED = 0x8000 # The watch has ended.
const OVERFLOW_WATCH = -1 # Reported in place of events that were lost.

abstract type Monitor end

"""
    FileMonitor(path)

Watches a file or folder until it is closed. `wait` returns one event, with the fields `renamed`,
`changed` and `timedout`, that sums up all that has happened since the last `wait`.
"""
mutable struct FileMonitor <: Monitor
    const file::String
    watch::Cint # Negative once it is closed.
    pending::Union{FileEvent,Nothing}
    FileMonitor(path::AbstractString) = start!(new(path, -1, nothing))
end

"""
    FolderMonitor(folder)

Watches a folder until it is closed. `wait` and `take!` return its changes in order, as `name => event`.
"""
mutable struct FolderMonitor <: Monitor
    const file::String
    watch::Cint
    const pending::Vector{Pair{String,FileEvent}}
    FolderMonitor(folder::AbstractString) = start!(new(folder, -1, []))
end

# Its lock guards every monitor and the three that follow.
const CHANGES = Threads.Condition()
const NOTICES = Ref{Union{PipeEndpoint,Nothing}}(nothing)
const MONITORS = Dict{Cint,Vector{Monitor}}() # By watch, which those of one file share.
const WATCHED_FOLDERS = Dict{String,FolderMonitor}()

record!(monitor::FileMonitor, ::String, event::FileEvent) = monitor.pending = something(monitor.pending, event) | event
record!(monitor::FolderMonitor, name::String, event::FileEvent) =
    push!(monitor.pending, (isempty(name) ? basename(monitor.file) : name) => event)

function deliver_notices(notices::PipeEndpoint)
    while !eof(notices)
        watch, mask, _, size = read(notices, Cint), read(notices, UInt32), read(notices, UInt32), read(notices, UInt32)
        name = String(rstrip(String(read(notices, size)), '\0'))
        mask & IN_IGNORED == 0 || continue
        is_lost = watch == OVERFLOW_WATCH
        event = FileEvent(is_lost || mask & IN_RENAMED != 0, is_lost || mask & IN_CHANGED != 0, false)
        @lock CHANGES begin
            for monitor in (is_lost ? Iterators.flatten(values(MONITORS)) : get(MONITORS, watch, ()))
                record!(monitor, name, event)
            end
            notify(CHANGES)
        end
    end
end

function open_notices()
    descriptor = ccall(:inotify_init1, Cint, (Cint,), Base.O_CLOEXEC)
    descriptor < 0 && uv_error("inotify_init", -Libc.errno())
    notices = PipeEndpoint(descriptor, true)
    errormonitor(Threads.@spawn :samepool deliver_notices(notices))
    return notices
end

function start!(monitor::Monitor)
    @lock CHANGES begin
        notices = NOTICES[] = @something NOTICES[] open_notices()
        watch = ccall(:inotify_add_watch, Cint, (Cint, Cstring, UInt32), notices.fd, monitor.file, IN_CHANGED | IN_RENAMED)
        watch < 0 && (code = -Libc.errno(); uv_error("$(nameof(typeof(monitor))) (start)", code))
        monitor.watch = watch
        push!(get!(Vector{Monitor}, MONITORS, watch), monitor)
    end
    return monitor
end

Base.isopen(monitor::Monitor) = monitor.watch >= 0

function Base.close(monitor::Monitor)
    @lock CHANGES if isopen(monitor)
        watch, monitor.watch = monitor.watch, -1
        if isempty(filter!(isopen, MONITORS[watch]))
            delete!(MONITORS, watch)
            ccall(:inotify_rm_watch, Cint, (Cint, Cint), NOTICES[].fd, watch)
        end
        notify(CHANGES)
    end
    return nothing
end

has_news(monitor::FileMonitor) = monitor.pending !== nothing
has_news(monitor::FolderMonitor) = !isempty(monitor.pending)
take_news!(monitor::FileMonitor) = (event = monitor.pending::FileEvent; monitor.pending = nothing; event)
take_news!(monitor::FolderMonitor) = popfirst!(monitor.pending)

# Returns nothing if the time runs out.
function next_news(monitor::Monitor, timeout::Real)
    @lock CHANGES begin
        wait_until(() -> has_news(monitor) || !isopen(monitor), CHANGES, timeout) || return nothing
        return has_news(monitor) ? take_news!(monitor) : throw(EOFError())
    end
end

Base.wait(monitor::Monitor) = something(next_news(monitor, -1))
Base.take!(monitor::FolderMonitor) = wait(monitor)

"""
    watch_file(path, timeout=-1)

Wait until a file or folder changes, or for `timeout` seconds. The result has the fields `renamed`,
`changed` and `timedout`. What happens between two calls is missed; a [`FileMonitor`](@ref) misses nothing.
"""
watch_file(path::AbstractString, timeout::Real=-1) =
    closing(monitor -> something(next_news(monitor, timeout), FileEvent()), FileMonitor(path))

"""
    watch_folder(path, timeout=-1) -> name => event

The next change in a folder, waiting for at most `timeout` seconds. Changes are collected from the
first call until [`unwatch_folder`](@ref).
"""
function watch_folder(path::AbstractString, timeout::Real=-1)
    monitor = @lock CHANGES get!(() -> FolderMonitor(path), WATCHED_FOLDERS, path)
    return something(next_news(monitor, timeout), "" => FileEvent())
end

"Stop collecting the changes that `watch_folder` began to collect for `path`."
function unwatch_folder(path::AbstractString)
    monitor = @lock CHANGES pop!(WATCHED_FOLDERS, path, nothing)
    return monitor === nothing ? nothing : close(monitor)
end

function __init__()
    NOTICES[] = nothing
    empty!(MONITORS)
    empty!(WATCHED_FOLDERS)
end
