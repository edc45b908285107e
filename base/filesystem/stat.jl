# What the system records about a file.

"What `stat` reports. Every field is zero if the path names nothing."
struct StatStruct
    desc::Union{String,RawFD}
    device::UInt
    inode::UInt
    mode::UInt
    nlink::Int
    uid::UInt
    gid::UInt
    rdev::UInt
    size::Int64
    blksize::Int64
    blocks::Int64
    mtime::Float64
    ctime::Float64
end

function stat_result(query, name::String, subject::Union{String,RawFD})
    words = zeros(Int, 18) # A `struct stat`.
    if query(words) < 0
        code = -Libc.errno()
        code in (UV_ENOENT, UV_ENOTDIR, UV_EINVAL) || uv_error("$name($(repr(subject)))", code)
    end
    return StatStruct(subject, words[1] % UInt, words[2] % UInt, words[4] % UInt32, words[3], words[4] >>> 32,
        words[5] % UInt32, words[6] % UInt, words[7], words[8], words[9], words[12] + words[13] / 1e9, words[14] + words[15] / 1e9)
end

"The size, mode, times and other records of a file given by path, descriptor or stream."
stat(path::AbstractString) = stat_result(words -> ccall(:stat, Cint, (Cstring, Ptr{Int}), path, words), "stat", String(path))
stat(fd::RawFD) = stat_result(words -> ccall(:fstat, Cint, (Cint, Ptr{Int}), fd, words), "stat", fd)
stat(io::IOStream) = (flush(io); stat(fd(io)))
stat(status::StatStruct) = status
stat(path::AbstractString, more::AbstractString...) = stat(joinpath(path, more...))

"Like `stat`, but of a symbolic link itself rather than its target."
lstat(path::AbstractString) = stat_result(words -> ccall(:lstat, Cint, (Cstring, Ptr{Int}), path, words), "lstat", String(path))
lstat(status::StatStruct) = status
lstat(path::AbstractString, more::AbstractString...) = lstat(joinpath(path, more...))

comparable(status::StatStruct) = ntuple(i -> getfield(status, i + 1), fieldcount(StatStruct) - 1)
==(a::StatStruct, b::StatStruct) = comparable(a) == comparable(b)
Base.hash(status::StatStruct, h::UInt) = hash(comparable(status), h)

# A mode as `ls -l` writes it.
function filemode_string(mode::Integer)
    letters = ['r', 'w', 'x'][mod1.(1:9, 3)]
    for i in 1:9
        granted = isodd(mode >> (9 - i))
        special = i % 3 == 0 && isodd(mode >> (12 - i ÷ 3))
        letters[i] = special ? (granted ? "sst" : "SST")[i÷3] : granted ? letters[i] : '-'
    end
    return "?pc?d?b?-?l?s???"[mode>>12&15+1] * String(letters)
end

# An id with the name that `entry`, a `struct passwd` or `struct group`, starts with.
named_id(id::UInt, entry::Ptr{Cstring}) = entry == C_NULL ? string(id) : "$id ($(unsafe_string(unsafe_load(entry))))"

function moment_text(seconds::Float64)
    age = time() - seconds
    relative = "just now"
    for (unit, span) in (("second", 1), ("minute", 60), ("hour", 3600), ("day", 86400))
        count = floor(Int, abs(age) / span)
        count > 0 && (relative = string(count, ' ', unit, count == 1 ? "" : "s", age < 0 ? " in the future" : " ago"))
    end
    return "$(Libc.strftime("%Y-%m-%dT%H:%M:%S%z", seconds)) ($relative)"
end

function status_rows(status::StatStruct)
    ispath(status) || return [" ENOENT" => "no such file or directory"]
    return ["   size" => "$(status.size) bytes", " device" => string(status.device), "  inode" => string(status.inode),
        "   mode" => "0o$(string(status.mode; base=8, pad=6)) ($(filemode_string(status.mode)))", "  nlink" => string(status.nlink),
        "    uid" => named_id(status.uid, ccall(:getpwuid, Ptr{Cstring}, (Cuint,), status.uid)),
        "    gid" => named_id(status.gid, ccall(:getgrgid, Ptr{Cstring}, (Cuint,), status.gid)),
        "   rdev" => string(status.rdev), "  blksz" => string(status.blksize), " blocks" => string(status.blocks),
        "  mtime" => moment_text(status.mtime), "  ctime" => moment_text(status.ctime)]
end

show(io::IO, status::StatStruct) =
    print(io, "StatStruct(", repr(status.desc), (" $(lstrip(label)): $text" for (label, text) in status_rows(status))..., ')')
show(io::IO, ::MIME"text/plain", status::StatStruct) =
    print(io, "StatStruct for ", repr(status.desc), ("\n$label: $text" for (label, text) in status_rows(status))...)

for (name, text, value) in (
    (:filemode, "The kind and permission bits of a file.", :(s.mode)),
    (:filesize, "The length of a file in bytes.", :(s.size)),
    (:mtime, "When a file's contents last changed, in seconds since 1970.", :(s.mtime)),
    (:ctime, "When a file's records last changed, in seconds since 1970.", :(s.ctime)),
    (:ispath, "Whether anything exists at a path.", :(s.mode & 0xf000 != 0)),
    (:isfifo, "Whether a path is a named pipe.", :(s.mode & 0xf000 == 0x1000)),
    (:ischardev, "Whether a path is a character device.", :(s.mode & 0xf000 == 0x2000)),
    (:isdir, "Whether a path is a folder.", :(s.mode & 0xf000 == 0x4000)),
    (:isblockdev, "Whether a path is a block device.", :(s.mode & 0xf000 == 0x6000)),
    (:isfile, "Whether a path is a regular file.", :(s.mode & 0xf000 == 0x8000)),
    (:issocket, "Whether a path is a socket.", :(s.mode & 0xf000 == 0xc000)),
    (:issetuid, "Whether a file has the set-user-id bit.", :(s.mode & 0o4000 != 0)),
    (:issetgid, "Whether a file has the set-group-id bit.", :(s.mode & 0o2000 != 0)),
    (:issticky, "Whether a file has the sticky bit.", :(s.mode & 0o1000 != 0)),
    (:uperm, "The owner's permissions: 4 to read, 2 to write, 1 to run.", :(UInt8(s.mode >> 6 & 7))),
    (:gperm, "The group's permissions, as for `uperm`.", :(UInt8(s.mode >> 3 & 7))),
    (:operm, "Everyone else's permissions, as for `uperm`.", :(UInt8(s.mode & 7))))
    @eval Core.@doc $text $name(file, more...) = (s = stat(file, more...); $value)
end

"Whether a path is a symbolic link."
islink(file, more...) = lstat(file, more...).mode & 0xf000 == 0xa000

"Whether two paths name the same existing file."
function samefile(a, b)
    a, b = stat(a), stat(b)
    return ispath(a) && ispath(b) && a.device == b.device && a.inode == b.inode
end

"Whether a path is where a file system is mounted."
function ismount(parts::AbstractString...)
    isdir(parts...) && !islink(parts...) || return false
    folder, parent = stat(parts...), stat(parts..., "..")
    return folder.device != parent.device || folder.inode == parent.inode
end

permits(path::AbstractString, access::Int) = ccall(:access, Cint, (Cstring, Cint), path, access) == 0
isreadable(path::AbstractString) = permits(path, 4)
iswritable(path::AbstractString) = permits(path, 2)

"Whether this process may run a file."
isexecutable(path::AbstractString) = permits(path, 1)

struct DiskStat
    total::UInt
    used::UInt
    available::UInt
end

"The `total`, `used` and `available` bytes of the file system that holds a path."
function diskstat(path::AbstractString=pwd())
    words = zeros(UInt, 14) # A `struct statvfs`.
    check(ccall(:statvfs, Cint, (Cstring, Ptr{UInt}), path, words), "diskstat", path)
    return DiskStat(words[2] * words[3], words[2] * (words[3] - words[4]), words[2] * words[5])
end

show(io::IO, disk::DiskStat) = print(io, "DiskStat(total=", disk.total, ", used=", disk.used, ", available=", disk.available, ')')
