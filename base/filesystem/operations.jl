# Making, listing, copying, moving and removing files and folders.

# Throws, naming the call and its arguments, if a system call has failed.
function check(status::Integer, name::String, arguments...)
    status >= 0 && return nothing
    code = -Libc.errno()
    uv_error(string(name, "(", join(map(repr, arguments), ", "), ")"), code)
end

"Change the working folder, by default to the home folder; given a function first, only while that runs."
cd(folder::AbstractString=homedir()) = check(ccall(:chdir, Cint, (Cstring,), folder), "cd", folder)

function cd(f::Function, folder::AbstractString=homedir())
    previous = pwd()
    cd(folder)
    try
        return f()
    finally
        cd(previous)
    end
end

"Make a folder whose parent exists, and return its path."
function mkdir(path::AbstractString; mode::Integer=0o777)
    0 <= mode <= 0o777 || throw(ArgumentError("Mode must be between 0 and 511 = 0o777"))
    ccall(:mkdir, Cint, (Cstring, Cuint), path, mode) == 0 && return path
    code = -Libc.errno()
    uv_error("mkdir($(repr(path)); mode=0o$(string(mode; base=8)))", code)
end

"Make a folder and any missing ones above it, and return its path."
function mkpath(path::AbstractString; mode::Integer=0o777)
    (isempty(path) || isdir(path)) && return path
    parent = dirname(rstrip(path, '/'))
    parent == path || mkpath(parent; mode)
    try
        mkdir(path; mode)
    catch problem
        problem isa IOError && problem.code == UV_EEXIST && isdir(path) || rethrow()
    end
    return path
end

"The names in a folder, sorted unless `sort` is false, and joined to it if `join`."
function readdir(folder::AbstractString; join::Bool=false, sort::Bool=true)
    handle = ccall(:opendir, Ptr{Cvoid}, (Cstring,), folder)
    check(handle == C_NULL ? -1 : 0, "readdir", folder)
    names = String[]
    NAME_OFFSET = 19 # In a `struct dirent`.
    while (entry = ccall(:readdir, Ptr{UInt8}, (Ptr{Cvoid},), handle)) != C_NULL
        name = unsafe_string(entry + NAME_OFFSET)
        name == "." || name == ".." || push!(names, join ? joinpath(folder, name) : name)
    end
    ccall(:closedir, Cint, (Ptr{Cvoid},), handle)
    return sort ? sort!(names) : names
end
readdir(; join::Bool=false, sort::Bool=true) = readdir(join ? pwd() : "."; join, sort)

"An iterator of `(folder, subfolders, files)` over a tree of folders."
function walkdir(top::AbstractString=pwd(); topdown::Bool=true, follow_symlinks::Bool=false, onerror=throw)
    function walk(results::Channel, folder::String)
        names = try
            readdir(folder)
        catch problem
            problem isa IOError || rethrow()
            return onerror(problem)
        end
        is_folder(name) = isdir(folder, name) && (follow_symlinks || !islink(folder, name))
        entry = (folder, filter(is_folder, names), filter(!is_folder, names))
        topdown && put!(results, entry)
        foreach(name -> walk(results, joinpath(folder, name)), entry[2])
        topdown || put!(results, entry)
    end
    return Channel{Tuple{String,Vector{String},Vector{String}}}(results -> walk(results, String(top)))
end

"Remove a file or an empty folder; any folder if `recursive`. With `force`, a missing one is no error."
function rm(path::AbstractString; force::Bool=false, recursive::Bool=false)
    status = lstat(path)
    force && !ispath(status) && return nothing
    isdir(status) || return unlink(path)
    recursive && foreach(inner -> rm(inner; force, recursive), readdir(path; join=true))
    return check(ccall(:rmdir, Cint, (Cstring,), path), "rm", path)
end

function clear_destination(from::AbstractString, to::AbstractString, force::Bool, action::String)
    ispath(lstat(to)) || return
    force || throw(ArgumentError("'$to' exists. `force=true` is required to remove '$to' before $action."))
    samefile(from, to) && throw(ArgumentError("'src' and 'dst' refer to the same file/dir. This is not supported."))
    rm(to; recursive=true)
end

"Copy a file, link or folder, and return the new path. `force` replaces what is there."
function cp(from::AbstractString, to::AbstractString; force::Bool=false, follow_symlinks::Bool=false)
    check(ispath(lstat(from)) ? 0 : -1, "open", from)
    clear_destination(from, to, force, "copying")
    if islink(from) && !follow_symlinks
        symlink(readlink(from), to)
    elseif isdir(from)
        names = readdir(from)
        mkdir(to)
        foreach(name -> cp(joinpath(from, name), joinpath(to, name); follow_symlinks), names)
    else
        sendfile(from, to)
    end
    return to
end

"Give a file another path on the same file system, replacing what is there."
rename(from::AbstractString, to::AbstractString) = (check(ccall(:rename, Cint, (Cstring, Cstring), from, to), "rename", from, to); to)

"Move a file, link or folder, and return the new path. `force` replaces what is there."
function mv(from::AbstractString, to::AbstractString; force::Bool=false)
    check(ispath(lstat(from)) ? 0 : -1, "rename", from, to)
    force && isfile(lstat(from)) && isfile(lstat(to)) && !samefile(from, to) || clear_destination(from, to, force, "moving")
    try
        rename(from, to)
    catch problem
        problem isa IOError && problem.code == UV_EXDEV || rethrow()
        cp(from, to; force)
        rm(from; recursive=true)
    end
    return to
end

"Set a file's times to now, making it if it does not exist, and return its path."
function touch(path::AbstractString)
    ispath(path) || close(Base.open(path, "a"))
    check(ccall(:utimes, Cint, (Cstring, Ptr{Cvoid}), path, C_NULL), "touch", path)
    return path
end

"Make `link` a symbolic link to `target`."
symlink(target::AbstractString, link::AbstractString; dir_target=nothing) =
    check(ccall(:symlink, Cint, (Cstring, Cstring), target, link), "symlink", target, link)

"Make `link` another name for the file `target`."
hardlink(target::AbstractString, link::AbstractString) = check(ccall(:link, Cint, (Cstring, Cstring), target, link), "hardlink", target, link)

"Where a symbolic link points."
function readlink(path::AbstractString)
    buffer = Base.StringVector(4096)
    count = ccall(:readlink, Int, (Cstring, Ptr{UInt8}, Int), path, buffer, length(buffer))
    check(count, "readlink", path)
    return String(resize!(buffer, count))
end

"The absolute path of an existing file, with every link followed."
function realpath(path::AbstractString)
    resolved = ccall(:realpath, Ptr{UInt8}, (Cstring, Ptr{UInt8}), path, C_NULL)
    check(resolved == C_NULL ? -1 : 0, "realpath", path)
    text = unsafe_string(resolved)
    Libc.free(resolved)
    return text
end

"Set a file's permission bits, and those of everything inside if `recursive`."
function chmod(path::AbstractString, mode::Integer; recursive::Bool=false)
    check(ccall(:chmod, Cint, (Cstring, Cuint), path, mode), "chmod", path, mode)
    recursive && isdir(path) && foreach(inner -> islink(inner) || chmod(inner, mode; recursive), readdir(path; join=true))
    return path
end

"Set a file's owner and group by id; -1 leaves one as it is."
function chown(path::AbstractString, owner::Integer, group::Integer=-1)
    check(ccall(:chown, Cint, (Cstring, Cint, Cint), path, owner, group), "chown", path, owner, group)
    return path
end

"Remove the name of a file or of a symbolic link."
unlink(path::AbstractString) = check(ccall(:unlink, Cint, (Cstring,), path), "unlink", path)

"Like `cp`, but only for a folder."
function cptree(from::AbstractString, to::AbstractString; force::Bool=false, follow_symlinks::Bool=false)
    isdir(from) || throw(ArgumentError("'$from' is not a directory. Use `cp(src, dst)`"))
    cp(from, to; force, follow_symlinks)
    return nothing
end
