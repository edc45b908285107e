# What was entered, and the file that keeps it. docs/repl.md gives the file's format.
#
# An entry is appended with one `write` as soon as it is entered, so that neither a crash nor another
# REPL can lose or split it. The file is read only when it is first needed.

struct Entry
    mode::Symbol
    text::String
end

mutable struct History
    path::Union{String,Nothing}
    unread::Int # The size that the file had at the start, until it has been read.
    const entries::Vector{Entry}
end
History(path::Union{String,Nothing}=nothing) = History(path, path === nothing ? 0 : filesize(path), Entry[])

history_path() = get(() -> joinpath(DEPOT_PATH[1], "logs", "repl_history.jl"), ENV, "JULIA_HISTORY")

# Lines that belong to no entry, as after a full disk, are passed over.
function parse_history(content::String)
    entries, lines, mode = Entry[], String[], :julia
    for line in eachsplit(chopprefix(content, "\ufeff"), '\n')
        line = chopsuffix(line, "\r")
        if startswith(line, '\t')
            push!(lines, line[2:end])
            continue
        end
        isempty(lines) || (push!(entries, Entry(mode, join(lines, '\n'))); mode = :julia)
        empty!(lines)
        startswith(line, "# mode: ") && (mode = Symbol(strip(line[9:end])))
    end
    return isempty(lines) ? entries : push!(entries, Entry(mode, join(lines, '\n')))
end

# The REPL goes on without its file, and says so once.
function using_file(action, history::History)
    try
        action(history.path::String)
    catch failure
        failure isa Union{SystemError,Base.IOError} || rethrow()
        println(stderr, "The history is not being saved: ", sprint(showerror, failure))
        history.path = nothing
    end
    return nothing
end

# All entries, oldest first.
function entries(history::History)
    size, history.unread = history.unread, 0
    size > 0 && history.path !== nothing && using_file(history) do path
        prepend!(history.entries, parse_history(String(open(file -> read(file, size), path))))
    end
    return history.entries
end

function ends_with_line(path::String)
    size = filesize(path)
    return size == 0 || open(file -> read(seek(file, size - 1), UInt8), path) == UInt8('\n')
end

function append_entry(path::String, entry::Entry)
    isfile(path) || mkpath(dirname(abspath(path)))
    record = string(ends_with_line(path) ? "" : "\n", "# time: ", Libc.strftime("%Y-%m-%d %H:%M:%S %Z", time()),
                    "\n# mode: ", entry.mode, "\n\t", replace(entry.text, "\n" => "\n\t"), '\n')
    flags = Base.Filesystem.JL_O_WRONLY | Base.Filesystem.JL_O_APPEND | Base.Filesystem.JL_O_CREAT | Base.Filesystem.JL_O_CLOEXEC
    file = Base.Filesystem.open(path, flags, 0o600)
    try
        write(file, record)
    finally
        close(file)
    end
end

function remember!(history::History, entry::Entry)
    all(isspace, entry.text) && return nothing
    previous = isempty(history.entries) ? nothing : history.entries[end]
    previous !== nothing && previous.mode === entry.mode && previous.text == entry.text && return nothing
    push!(history.entries, entry)
    history.path === nothing || using_file(path -> append_entry(path, entry), history)
    return nothing
end
