# Going through an archive, and unpacking it.
#
# Invariant: nothing is written outside the folder. A path is relative and has no "..", and none may
# lead through a symbolic link of the archive.

const DEFAULT_BUFFER_SIZE = 1 << 21

function copy_bytes(from::IO, to::IO, size::Integer)
    for done in 0:DEFAULT_BUFFER_SIZE:size-1
        write(to, read_exactly(from, min(DEFAULT_BUFFER_SIZE, size - done)))
    end
end

# Copies the data of the entry whose header has just been read.
read_data(archive::IO, to::IO; size::Integer, buf=nothing) = (copy_bytes(archive, to, size); read_exactly(archive, padding(size)); nothing)

path_parts(path::String) = String[part for part in eachsplit(path, '/') if part != "" && part != "."]

function check_header(header::Header)
    (; path, type, link, size) = header
    escapes(text::String) = startswith(text, '/') || ".." in path_parts(text) || '\0' in text
    problem = escapes(path) || type == :hardlink && escapes(link) ? "leads out of the archive" :
              !(type in (:file, :directory, :symlink, :hardlink)) ? "has the unsupported type $(repr(type))" :
              isempty(path_parts(path)) && type != :directory ? "has no name" :
              type in (:symlink, :hardlink) && isempty(link) ? "is a link to nothing" :
              type != :file && size != 0 ? "has data, and is not a file" : nothing
    return problem === nothing || error("the tar entry $(repr(path)) $problem")
end

# Calls `use(header, parts_of_its_path)` for each entry that passes `keep`; it must read a file's data.
function read_tarball(use::Function, keep::Function, archive::IO; buf=nothing)
    shared, raw, seen = Dict{String,String}(), UInt8[], Dict{String,Header}()
    while (given = read_header(archive, shared, raw)) !== nothing
        parts = path_parts(given.path)
        link = given.type == :hardlink ? join(path_parts(given.link), '/') : given.link
        target = given.type == :hardlink ? get(seen, link, nothing) : nothing
        header = Header(isempty(parts) ? "." : join(parts, '/'), given.type, given.mode, something(target, given).size, link)
        keep(header) || (read_data(archive, devnull; given.size); continue)
        check_header(given)
        given.type != :hardlink || target !== nothing && target.type in (:file, :hardlink) ||
            error("the tar entry $(repr(given.path)) is a hard link to $(repr(link)), which is not an earlier file")
        for i in 1:length(parts)-1
            above = get(seen, join(parts[1:i], '/'), nothing)
            above !== nothing && above.type == :symlink && error("the tar entry $(repr(given.path)) is below a symbolic link")
        end
        header.type == :directory || haskey(seen, header.path) && seen[header.path].type == :directory &&
            filter!(pair -> !startswith(pair.first, header.path * "/"), seen)
        foreach(i -> seen[join(parts[1:i], '/')] = Header("", :directory, 0, 0, ""), 1:length(parts)-1)
        seen[header.path] = header
        use(header, parts)
    end
    # A command that writes the archive must be able to finish.
    archive isa Base.Process && write(devnull, archive)
    return nothing
end

"""
    Tar.list([callback], tarball; strict=true) -> Vector{Tar.Header}

The entries of an archive, which is a path, a command or a stream. With `callback`, it is called on
each instead. Unless `strict` is off, an entry that `Tar.extract` would refuse is an error.
"""
function list(callback::Function, tarball::Source; strict::Bool=true)
    with_stream(tarball, "r") do archive
        shared, raw = Dict{String,String}(), UInt8[]
        while (header = read_header(archive, shared, raw)) !== nothing
            strict && check_header(header)
            applicable(callback, header, raw) ? callback(header, copy(raw)) : callback(header)
            read_data(archive, devnull; header.size)
        end
        archive isa Base.Process && write(devnull, archive)
    end
    return nothing
end

function list(tarball::Source; strict::Bool=true)
    headers = Header[]
    list(header -> push!(headers, header), tarball; strict)
    return headers
end

is_program(mode::Integer) = mode & 0o100 != 0

# A later entry replaces an earlier one.
function unpack(archive::IO, header::Header, parts::Vector{String}, folder::String, set_permissions::Bool)
    path = folder
    for (i, part) in enumerate(parts)
        path = joinpath(path, part)
        is_folder = i < length(parts) || header.type == :directory
        is_folder && isdir(lstat(path)) && continue
        header.type == :hardlink && header.link == header.path && !is_folder && return nothing
        rm(path; force=true, recursive=true)
        is_folder && mkdir(path)
    end
    header.type == :symlink && symlink(header.link, path)
    header.type == :hardlink && cp(joinpath(folder, header.link), path)
    header.type == :file && open(file -> read_data(archive, file; header.size), path, "w")
    header.type in (:file, :hardlink) && set_permissions && is_program(header.mode) && chmod(path, filemode(path) | (filemode(path) & 0o444) >> 2)
    return nothing
end

"""
    Tar.extract([keep], tarball, [folder]; set_permissions=true) -> folder

Unpack an archive into a folder that is new or empty, or into a temporary one. `keep` is asked about
each `Tar.Header`. If it fails, what it has written is removed.
"""
function extract(keep::Function, tarball::Source, folder::AbstractString=mktempdir(); set_permissions::Bool=true)
    existed = ispath(folder)
    !existed || isdir(folder) && isempty(readdir(folder)) || error("cannot extract into $(repr(folder)), which is not an empty folder")
    mkpath(folder)
    try
        with_stream(tarball, "r") do archive
            read_tarball((header, parts) -> unpack(archive, header, parts, String(folder), set_permissions), keep, archive)
        end
    catch
        foreach(path -> rm(path; recursive=true), existed ? readdir(folder; join=true) : [folder])
        rethrow()
    end
    return folder
end
extract(tarball::Source, folder::AbstractString...; options...) = extract(Returns(true), tarball, folder...; options...)
