# Files that are read and written by a system call each time, and the flags for opening them.

for (flag, bits, meaning) in (
    (:RDONLY, 0x00, "for reading only"), (:WRONLY, 0x01, "for writing only"), (:RDWR, 0x02, "for reading and writing"),
    (:CREAT, 0x0040, "after creating it if need be"), (:EXCL, 0x0080, "only if this call creates it"),
    (:NOCTTY, 0x0100, "without making it the controlling terminal"), (:TRUNC, 0x0200, "and empty it"),
    (:APPEND, 0x0400, "so that each write goes to its end"), (:NONBLOCK, 0x0800, "so that no call waits"),
    (:NDELAY, 0x0800, "so that no call waits"), (:DSYNC, 0x1000, "so that writes wait for their data to be stored"),
    (:ASYNC, 0x2000, "with a signal for each arrival"), (:DIRECTORY, 0x00010000, "only if it is a folder"),
    (:NOFOLLOW, 0x00020000, "only if it is not a symbolic link"), (:CLOEXEC, 0x00080000, "and keep it from child processes"),
    ((flag, 0x00101000, "so that writes wait until all is stored") for flag in (:SYNC, :FSYNC, :RSYNC))...,
    ((flag, 0x0000, "as usual: it has no effect here")
     for flag in (:DIRECT, :LARGEFILE, :NOATIME, :PATH, :RANDOM, :SEQUENTIAL, :SHORT_LIVED, :TEMPORARY, :TMPFILE))...)
    name = Symbol(:JL_O_, flag)
    @eval export $name
    @eval Core.@doc $("The flag that makes `Filesystem.open` open a file $meaning.") const $name = $bits
end

for (class, shift, who) in (("USR", 6, "its owner"), ("GRP", 3, "its group"), ("OTH", 0, "everyone else")),
    (stem, bits, action) in (("R$class", 4, "read"), ("W$class", 2, "write"), ("X$class", 1, "run"), ("RWX$(class[1])", 7, "read, write and run"))
    name = Symbol(:S_I, stem)
    @eval export $name
    @eval Core.@doc $("The bits of a file's mode that let $who $action it.") const $name = $(UInt16(bits << shift))
end

const S_IFMT, S_IFDIR, S_IFREG, S_IFLNK = 0xf000, 0x4000, 0x8000, 0xa000

"An open file with no buffer, as `Filesystem.open(path, flags, mode)` returns."
mutable struct File <: IO
    open::Bool
    handle::RawFD
end
File(handle::RawFD) = File(true, handle)

function open(path::AbstractString, flags::Integer, mode::Integer=0)
    handle = ccall(:open, Cint, (Cstring, Cint, Cuint), path, flags | JL_O_CLOEXEC, mode)
    check(handle, "open", path, flags, mode)
    return File(RawFD(handle))
end

Base.fd(file::File) = file.open ? file.handle : throw(ArgumentError("file is closed"))
Base.isopen(file::File) = file.open
stat(file::File) = stat(fd(file))

function Base.close(file::File)
    file.open || return nothing
    file.open = false
    return check(ccall(:close, Cint, (Cint,), file.handle), "close")
end

function Base.unsafe_write(file::File, p::Ptr{UInt8}, count::UInt)
    status = ccall(:descriptor_write, Int, (Cint, Ptr{UInt8}, Int), fd(file), p, count)
    return status < 0 ? uv_error("write", status) : Int(count)
end
Base.write(file::File, byte::UInt8) = write(file, Ref(byte))

function Base.unsafe_read(file::File, p::Ptr{UInt8}, count::UInt)
    while count > 0
        taken = ccall(:descriptor_read, Int, (Cint, Ptr{UInt8}, Int), fd(file), p, count)
        taken < 0 && uv_error("read", taken)
        taken == 0 && throw(EOFError())
        p, count = p + taken, count - taken % UInt
    end
end
Base.read(file::File, ::Type{UInt8}) = read!(file, Ref(0x00))[]
Base.read(file::File, count::Integer=typemax(Int)) = read!(file, Vector{UInt8}(undef, min(count, bytesavailable(file))))
Base.peek(file::File, ::Type{T}) where {T} = (start = position(file); value = read(file, T); seek(file, start); value)

function move_to(file::File, offset::Integer, origin::Int)
    reached = ccall(:lseek, Int, (Cint, Int, Cint), fd(file), offset, origin)
    check(reached, "seek")
    return reached
end

Base.position(file::File) = move_to(file, 0, Base.SEEK_CUR)
Base.seek(file::File, offset::Integer) = (move_to(file, offset, Base.SEEK_SET); file)
Base.seekend(file::File) = (move_to(file, 0, Base.SEEK_END); file)
Base.skip(file::File, count::Integer) = (move_to(file, count, Base.SEEK_CUR); file)
Base.bytesavailable(file::File) = max(0, filesize(file) - position(file))
Base.eof(file::File) = bytesavailable(file) == 0
Base.truncate(file::File, size::Integer) = (check(ccall(:ftruncate, Cint, (Cint, Int), fd(file), size), "ftruncate"); file)

"Set when an open file was last read and last changed, in seconds since 1970."
function futime(file::File, accessed::Real, modified::Real)
    times = Int[part for moment in (accessed, modified) for part in fldmod(round(Int, 1e6 * moment), 1_000_000)]
    check(ccall(:futimes, Cint, (Cint, Ptr{Int}), fd(file), times), "futime")
    return file
end

"Copy `count` bytes of one open file, starting at `offset`, to another. With two paths, copy a whole file."
function sendfile(to::File, from::File, offset::Integer, count::Integer)
    while count > 0
        sent = ccall(:sendfile, Int, (Cint, Cint, Ref{Int}, Int), fd(to), fd(from), offset, count)
        check(sent, "sendfile")
        sent == 0 && break
        offset, count = offset + sent, count - sent
    end
end

function sendfile(from::AbstractString, to::AbstractString)
    Base.open(source -> Base.open(target -> write(target, source), to, "w"), from)
    chmod(to, filemode(from) & 0o777)
    return nothing
end
