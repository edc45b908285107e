"Advisory lock files. One holds the id of the process that owns it, a space, and the name of its host."
module Pidfile

export mkpidlock, trymkpidlock

using Base: IOError, Process, UV_EEXIST, UV_ENOENT, UV_ESRCH
using Base.Filesystem: File, JL_O_CREAT, JL_O_EXCL, JL_O_RDWR
using ..FileWatching: watch_file

struct PidlockedError <: Exception
    msg::String
end

"A lock file that this process holds, until `close` or its finalizer."
mutable struct LockMonitor
    const path::String
    const fd::File
    const update::Union{Timer,Nothing}
end

"""
    mkpidlock([f], path, [pid | process]; mode=0o444, poll_interval=10, stale_age=0, refresh=stale_age/2, wait=true)

Take the lock file at `path`, waiting for its holder unless `wait` is false. Returns a lock to
`close`; or calls `f`, releases the lock and returns the result; or holds it until `process` ends.

If `stale_age` is not 0, a lock that has not been touched for so many seconds is broken, after five
times as long if its owner may be alive. A held lock is touched every `refresh` seconds.
"""
function mkpidlock(path::String, pid::Cint=getpid(); stale_age::Real=0, refresh::Real=stale_age / 2, keywords...)
    path = abspath(path)
    file = open_exclusive(path; stale_age, refresh, keywords...)
    try
        write_pidfile(file, pid)
    catch
        close(file)
        rm(path; force=true)
        rethrow()
    end
    update = refresh > 0 ? Timer(_ -> isopen(file) && touch_file(file), refresh; interval=refresh) : nothing
    return finalizer(close, LockMonitor(path, file, update))
end

function mkpidlock(f::Function, path::String, pid::Cint=getpid(); keywords...)
    held = mkpidlock(path, pid; keywords...)
    try
        return f()
    finally
        close(held)
    end
end

function mkpidlock(path::String, process::Process; keywords...)
    held = mkpidlock(path, getpid(process); keywords...)
    errormonitor(@async (wait(process); close(held)))
    return held
end

"Like [`mkpidlock`](@ref), but returns `false` at once if the lock is held."
function trymkpidlock(arguments...; keywords...)
    try
        return mkpidlock(arguments...; keywords..., wait=false)
    catch problem
        return problem isa PidlockedError ? false : rethrow()
    end
end

touch_file(file::File) = Base.Filesystem.futime(file, time(), time())
Base.touch(held::LockMonitor) = (touch_file(held.fd); held)

# Returns whether the file was still this lock's.
function Base.close(held::LockMonitor)
    isopen(held.fd) || return false
    held.update === nothing || close(held.update)
    is_own = samefile(fd(held.fd), held.path)
    is_own && rm(held.path; force=true)
    close(held.fd)
    return is_own
end

"Write the contents of a lock file for the process `pid`."
write_pidfile(io::IO, pid::Integer) = print(io, "$pid $(gethostname())")

"The process id, host name and age in seconds of a lock file; `0`, `\"\"` or `0.0` for what cannot be read."
function parse_pidfile(io::IO)
    fields = split(read(io, String), ' '; limit=2)
    return (something(tryparse(Cuint, fields[1]), Cuint(0)), String(get(fields, 2, "")), time() - mtime(io))
end

function parse_pidfile(path::String)
    try
        return open(parse_pidfile, path)
    catch problem
        return problem isa Union{SystemError,IOError} ? (Cuint(0), "", 0.0) : rethrow()
    end
end

"Whether `pid` may be that of a live process. On another host it always may."
function isvalidpid(hostname::AbstractString, pid::Cuint)
    hostname == "" || hostname == gethostname() || return true
    return 0 < pid <= typemax(Cint) && ccall(:uv_kill, Cint, (Cint, Cint), pid, 0) != UV_ESRCH
end

"Whether a lock file is old enough to be broken."
function stale_pidfile(path::String, stale_age::Real, refresh::Real)
    pid, hostname, age = parse_pidfile(path)
    return age > stale_age * (!isvalidpid(hostname, pid) ? 1 : refresh > 0 ? 5 : 25)
end

"Make and open a file, or return `nothing` if it exists."
function tryopen_exclusive(path::String, mode::Integer=0o444)
    try
        return Base.Filesystem.open(path, JL_O_RDWR | JL_O_CREAT | JL_O_EXCL, mode)
    catch problem
        return problem isa IOError && problem.code == UV_EEXIST ? nothing : rethrow()
    end
end

"Make and open a file once it does not exist. The keywords are those of [`mkpidlock`](@ref)."
function open_exclusive(path::String; mode::Integer=0o444, poll_interval::Real=10, wait::Bool=true,
                        stale_age::Real=0, refresh::Real=stale_age / 2)
    while true
        file = tryopen_exclusive(path, mode)
        file === nothing || return file
        if stale_age > 0 && stale_pidfile(path, stale_age, refresh)
            @warn "attempting to remove probably stale pidfile" path
            rm(path; force=true)
            continue
        end
        wait || throw(PidlockedError("Failed to get pidfile lock for $(repr(path))."))
        try
            watch_file(path, stale_age > 0 ? min(poll_interval, stale_age) : poll_interval)
        catch problem
            problem isa IOError || rethrow()
            problem.code == UV_ENOENT || sleep(poll_interval)
        end
    end
end

end
