# Changing files that other processes share.

"""
Call `f` while holding the lock that the file at `path` stands for. The system releases the lock of
a process that dies, so none is ever stale. `on_wait` is called once if another process has it.
"""
function with_file_lock(f::Function, path::String; on_wait::Function=Returns(nothing))
    exclusive_now = 2 | 4 # LOCK_EX | LOCK_NB
    mkpath(dirname(path))
    return open(path, "a") do file
        has_waited = false
        while ccall(:flock, Cint, (RawFD, Cint), fd(file), exclusive_now) != 0
            systemerror("locking $(repr(path))", Libc.errno() != Libc.EAGAIN)
            has_waited || on_wait()
            has_waited = true
            sleep(0.02)
        end
        return f()
    end
end

"Replace the text of files, in order. None is touched until all the new text is safely written."
function replace_files(changes::Pair{String,String}...)
    targets = String[isfile(path) ? realpath(path) : path for (path, _) in changes]
    drafts = String[string(target, ".", getpid(), ".new") for target in targets]
    try
        for (target, draft, (_, text)) in zip(targets, drafts, changes)
            mkpath(dirname(target))
            open(draft, "w") do file
                write(file, text)
                flush(file)
                systemerror("writing $(repr(target))", ccall(:fsync, Cint, (RawFD,), fd(file)) != 0)
            end
            isfile(target) && chmod(draft, filemode(target) & 0o777)
        end
        disable_sigint(() -> foreach(Filesystem.rename, drafts, targets))
    finally
        foreach(draft -> rm(draft; force=true), drafts)
    end
    return nothing
end
