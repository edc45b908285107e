# Arithmetic on paths. Only `abspath`, `relpath` and the functions on `~` look outside the text.

const path_separator = "/"

"Whether a path starts at the root."
isabspath(path::AbstractString) = !isempty(path) && first(path) == '/'

"Whether a path can only name a folder: it ends with `/`, `.` or `..`."
isdirpath(path::AbstractString) = basename(path) in ("", ".", "..")

"The drive, which on Linux is always empty, and the rest of a path."
splitdrive(path::AbstractString) = ("", String(path))

"The folder part and the last part of a path."
function splitdir(path::AbstractString)
    path = String(path)
    slash = findlast('/', path)
    slash === nothing && return ("", path)
    folder = String(rstrip(SubString(path, 1, slash), '/'))
    return (isempty(folder) ? "/" : folder, path[slash+1:end])
end

"A path without its last part."
dirname(path::AbstractString) = splitdir(path)[1]

"The last part of a path; empty if it ends with `/`."
basename(path::AbstractString) = splitdir(path)[2]

"A path without its extension, and that extension with its dot."
function splitext(path::AbstractString)
    path = String(path)
    dot = findlast('.', path)
    (dot === nothing || dot <= something(findlast('/', path), 0) + 1) && return (path, "")
    return (path[1:prevind(path, dot)], path[dot:end])
end

"The parts of a path, starting with `\"/\"` if it is absolute."
function splitpath(path::AbstractString)
    parts = String[part for part in split(path, '/'; keepempty=false)]
    return isabspath(path) ? pushfirst!(parts, "/") : isempty(parts) ? [""] : parts
end

"Join parts into a path. An absolute part discards those before it."
joinpath(path::AbstractString) = String(path)
joinpath(a::AbstractString, b::AbstractString) =
    isabspath(b) || isempty(a) ? String(b) : last(a) == '/' ? string(a, b) : string(a, "/", b)
joinpath(a::AbstractString, b::AbstractString, more::AbstractString...) = joinpath(joinpath(a, b), more...)

function joinpath(parts::Union{Tuple,AbstractVector})
    isempty(parts) && throw(ArgumentError("collection of paths must be non-empty"))
    return String(foldl(joinpath, parts))
end

contains_bytes(text::String, part::String) =
    ccall(:memmem, Ptr{UInt8}, (Ptr{UInt8}, Int, Ptr{UInt8}, Int), text, sizeof(text), part, sizeof(part)) != C_NULL

"A path without `.`, repeated separators, or any `..` that can be resolved. Several parts are joined first."
function normpath(path::String)
    isabspath(path) && !contains_bytes(path, "/.") && !contains_bytes(path, "//") && return path
    parts = SubString{String}[]
    for part in eachsplit(path, '/'; keepempty=false)
        if part == ".." && !isempty(parts) && parts[end] != ".."
            pop!(parts)
        elseif part != "." && !(part == ".." && isabspath(path))
            push!(parts, part)
        end
    end
    isempty(parts) && return isabspath(path) ? "/" : "."
    return string(isabspath(path) ? "/" : "", join(parts, '/'), isdirpath(path) && parts[end] != ".." ? "/" : "")
end
normpath(path::AbstractString, more::AbstractString...) = normpath(joinpath(path, more...))

"A path made absolute from the working folder, and normalized. Several parts are joined first."
abspath(path::String) = normpath(isabspath(path) ? path : joinpath(pwd(), path))
abspath(path::AbstractString, more::AbstractString...) = abspath(joinpath(path, more...))

"The way from the folder `start` to `path`."
function relpath(path::AbstractString, start::AbstractString=".")
    isempty(path) && throw(ArgumentError("`path` must be non-empty"))
    isempty(start) && throw(ArgumentError("`startpath` must be non-empty"))
    to, from = splitpath(abspath(path)), splitpath(abspath(start))
    shared = 0
    while shared < min(length(to), length(from)) && to[shared+1] == from[shared+1]
        shared += 1
    end
    steps = [fill("..", length(from) - shared); to[shared+1:end]]
    return isempty(steps) ? "." : join(steps, '/')
end

# Calls a libuv function that fills a buffer with a path.
function queried_path(query, action::String)
    buffer, size = Base.StringVector(4096), Ref(Csize_t(4096))
    status = query(buffer, size)
    status < 0 && uv_error(action, status)
    return String(resize!(buffer, size[]))
end

"The working folder."
pwd() = queried_path((buffer, size) -> ccall(:uv_cwd, Cint, (Ptr{UInt8}, Ref{Csize_t}), buffer, size), "pwd()")

"The user's home folder."
homedir() = queried_path((buffer, size) -> ccall(:uv_os_homedir, Cint, (Ptr{UInt8}, Ref{Csize_t}), buffer, size), "homedir()")

"The folder for temporary files."
tempdir() = queried_path((buffer, size) -> ccall(:uv_os_tmpdir, Cint, (Ptr{UInt8}, Ref{Csize_t}), buffer, size), "tempdir()")

"A path with a leading `~` replaced by the home folder."
function expanduser(path::AbstractString)
    startswith(path, '~') || return path
    path == "~" || startswith(path, "~/") || throw(ArgumentError("~user tilde expansion not yet implemented"))
    return homedir() * path[2:end]
end

"A path with a leading home folder replaced by `~`."
function contractuser(path::AbstractString)
    home = homedir()
    return path == home || startswith(path, home * "/") ? "~" * path[ncodeunits(home)+1:end] : path
end
