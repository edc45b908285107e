# From a folder to an archive or a hash. An archive records names, contents, links and whether a file
# is a program, in sorted order, so that equal trees give equal bytes.

git_order(path::String) = isdir(lstat(path)) ? path * "/" : path

function write_folder(keep::Function, io::IO, folder::AbstractString, prefix::String)
    for path in filter(keep, readdir(folder; join=true))
        status, name = lstat(path), prefix * basename(path)
        if islink(status)
            write_header(io, Header(name, :symlink, 0o755, 0, readlink(path)))
        elseif isdir(status)
            write_header(io, Header(name, :directory, 0o755, 0, ""))
            write_folder(keep, io, path, name * "/")
        else
            isfile(status) || error("$(repr(path)) is not a file, a folder or a symbolic link")
            write_header(io, Header(name, :file, is_program(status.mode) ? 0o755 : 0o644, status.size, ""))
            open(file -> copy_bytes(file, io, status.size), path)
            write(io, zeros(UInt8, padding(status.size)))
        end
    end
end

"""
    Tar.create([keep], folder, [tarball]) -> tarball

Write an archive of a folder to a path, a command or a stream, or to a temporary file. `keep` is
asked about each path.
"""
function create(keep::Function, folder::AbstractString, tarball::Source=tempname())
    isdir(folder) || error("$(repr(folder)) is not a folder")
    with_stream(io -> (write_folder(keep, io, folder, ""); write(io, zeros(UInt8, 2BLOCK))), tarball, "w")
    return tarball
end
create(folder::AbstractString, tarball::Source...) = create(Returns(true), folder, tarball...)

"""
    Tar.rewrite([keep], old, [new]) -> new

Write an archive again as `Tar.create` would, with the entries whose `Tar.Header` passes `keep`.
"""
rewrite(keep::Function, old::Source, new::Source=tempname()) = mktempdir(folder -> create(extract(keep, old, folder), new))
rewrite(old::Source, new::Source...) = rewrite(Returns(true), old, new...)

object_hash(digest::Function, kind::String, bytes::Vector{UInt8}) = digest([codeunits("$kind $(length(bytes))\0"); bytes])

function tree_bytes(digest::Function, folder::String, skip_empty::Bool)
    tree = UInt8[]
    for path in sort!(readdir(folder; join=true); by=git_order)
        status = lstat(path)
        bytes = isdir(status) ? tree_bytes(digest, path, skip_empty) : islink(status) ? Vector{UInt8}(readlink(path)) : read(path)
        isdir(status) && skip_empty && isempty(bytes) && continue
        mode = isdir(status) ? "40000" : islink(status) ? "120000" : is_program(status.mode) ? "100755" : "100644"
        append!(tree, codeunits("$mode $(basename(path))\0"), object_hash(digest, isdir(status) ? "tree" : "blob", bytes))
    end
    return tree
end

"""
    Tar.tree_hash([keep], tarball; algorithm="git-sha1", skip_empty=false) -> String

The hash that git gives the tree in an archive; `algorithm` may also be `"git-sha256"`. Git stores no
empty folders, and `skip_empty` leaves them out likewise.
"""
function tree_hash(keep::Function, tarball::Source; algorithm::AbstractString="git-sha1", skip_empty::Bool=false)
    digest = algorithm == "git-sha1" ? SHA.sha1 : algorithm == "git-sha256" ? SHA.sha256 : error("invalid tree hashing algorithm: $algorithm")
    return mktempdir(folder -> bytes2hex(object_hash(digest, "tree", tree_bytes(digest, extract(keep, tarball, folder), skip_empty))))
end
tree_hash(tarball::Source; options...) = tree_hash(Returns(true), tarball; options...)
