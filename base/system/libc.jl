"Thin wrappers of the C library."
module Libc

export FILE, TmStruct, calloc, errno, flush_cstdio, free, gethostname, getpid, malloc, memcpy, memmove,
    memset, mkfifo, realloc, strerror, strftime, strptime, systemsleep, time

errno_address() = ccall(:__errno_location, Ptr{Cint}, ())

"The calling thread's `errno`; with an argument, set it."
errno() = unsafe_load(errno_address())
errno(code::Integer) = (unsafe_store!(errno_address(), code); nothing)

"The text for an `errno` code, by default the current one."
strerror(code::Integer=errno()) = unsafe_string(ccall(:strerror, Ptr{UInt8}, (Cint,), code))

for (code, name) in enumerate((:EPERM, :ENOENT, :ESRCH, :EINTR, :EIO, :ENXIO, :E2BIG, :ENOEXEC, :EBADF,
    :ECHILD, :EAGAIN, :ENOMEM, :EACCES, :EFAULT, :ENOTBLK, :EBUSY, :EEXIST, :EXDEV, :ENODEV, :ENOTDIR,
    :EISDIR, :EINVAL, :ENFILE, :EMFILE, :ENOTTY, :ETXTBSY, :EFBIG, :ENOSPC, :ESPIPE, :EROFS, :EMLINK,
    :EPIPE, :EDOM, :ERANGE, :EDEADLK, :ENAMETOOLONG, :ENOLCK, :ENOSYS, :ENOTEMPTY, :ELOOP))
    @eval const $name = $(Cint(code))
end
const EOVERFLOW, EILSEQ, ENOTSUP, ECONNRESET, ETIMEDOUT, ECONNREFUSED = map(Cint, (75, 84, 95, 104, 110, 111))

"Make a named pipe, and return its path."
function mkfifo(path::AbstractString, mode::Integer=0o666)
    systemerror("mkfifo", ccall(:mkfifo, Cint, (Cstring, Cuint), path, mode) != 0)
    return path
end

"Allocate `size` bytes with the C allocator."
malloc(size::Integer) = ccall(:malloc, Ptr{Cvoid}, (Csize_t,), size)

"Allocate `count` zeroed items of `size` bytes with the C allocator."
calloc(count::Integer, size::Integer) = ccall(:calloc, Ptr{Cvoid}, (Csize_t, Csize_t), count, size)

"Resize a block that came from the C allocator."
realloc(block::Ptr, size::Integer) = ccall(:realloc, Ptr{Cvoid}, (Ptr{Cvoid}, Csize_t), block, size)

"Give a block back to the C allocator."
free(block::Ptr) = ccall(:free, Cvoid, (Ptr{Cvoid},), block)
free(text::Cstring) = free(convert(Ptr{UInt8}, text))

"Copy `count` bytes between blocks that do not overlap."
memcpy(to::Ptr, from::Ptr, count::Integer) = ccall(:memcpy, Ptr{Cvoid}, (Ptr{Cvoid}, Ptr{Cvoid}, Csize_t), to, from, count)

"Copy `count` bytes between blocks that may overlap."
memmove(to::Ptr, from::Ptr, count::Integer) = ccall(:memmove, Ptr{Cvoid}, (Ptr{Cvoid}, Ptr{Cvoid}, Csize_t), to, from, count)

"Set `count` bytes to `byte`."
memset(to::Ptr, byte::Integer, count::Integer) = ccall(:memset, Ptr{Cvoid}, (Ptr{Cvoid}, Cint, Csize_t), to, byte, count)

"Compare `count` bytes; the sign of the result orders them."
memcmp(a::Ptr, b::Ptr, count::Integer) = ccall(:memcmp, Cint, (Ptr{Cvoid}, Ptr{Cvoid}, Csize_t), a, b, count)

"A C stream. `FILE(io)` makes one that writes or reads where an `IOStream` stands; close it after use."
struct FILE
    ptr::Ptr{Cvoid}
end
Base.unsafe_convert(::Type{Ptr{T}}, file::FILE) where {T<:Union{Cvoid,FILE}} = Ptr{T}(file.ptr)

function FILE(descriptor, mode::AbstractString)
    stream = ccall(:fdopen, Ptr{Cvoid}, (Cint, Cstring), descriptor, mode)
    systemerror("fdopen", stream == C_NULL)
    return FILE(stream)
end

function FILE(io::IO)
    seek(io, position(io)) # Which empties its buffers.
    return FILE(ccall(:dup, Cint, (Cint,), fd(io)), iswritable(io) ? (isreadable(io) ? "r+" : "w") : "r")
end

"A random `UInt32` or `Float64`, which neither follows nor disturbs any seeded generator."
rand(::Type{UInt32}=UInt32) = ccall(:arc4random, UInt32, ())
rand(::Type{Float64}) = rand() / 2^32

"Deliver what C code has buffered for standard output and error."
flush_cstdio() = (ccall(:fflush, Cint, (Ptr{Cvoid},), C_NULL); nothing)

"The id of this process."
getpid() = ccall(:getpid, Cint, ())

"The id of the user that runs this process."
getuid() = Culong(ccall(:getuid, Cuint, ()))

"The name of this machine."
function gethostname()
    name = zeros(UInt8, 256)
    ccall(:gethostname, Cint, (Ptr{UInt8}, Csize_t), name, 255) == 0 || throw(SystemError("gethostname"))
    return GC.@preserve name unsafe_string(pointer(name))
end

"Block the whole thread for that many seconds."
systemsleep(seconds::Real) = ccall(:usleep, Cint, (Cuint,), round(Cuint, 1e6 * seconds))

"Seconds since 1970, to the microsecond; or those of a `TmStruct`."
function time()
    now = Ref((0, 0))
    ccall(:clock_gettime, Cint, (Cint, Ptr{Cvoid}), 0, now)
    return now[][1] + now[][2] ÷ 1000 / 1e6
end

"C's `struct tm`. `TmStruct(seconds)` gives that moment in local time."
mutable struct TmStruct
    sec::Int32
    min::Int32
    hour::Int32
    mday::Int32
    month::Int32
    year::Int32
    wday::Int32
    yday::Int32
    isdst::Int32
    gmtoff::Int
    zone::Ptr{UInt8}
end
TmStruct(fields::Vararg{Integer,9}) = TmStruct(fields..., 0, C_NULL)
TmStruct() = TmStruct(0, 0, 0, 0, 0, 0, 0, 0, 0)

function TmStruct(seconds::Real)
    moment = TmStruct()
    ccall(:localtime_r, Ptr{Cvoid}, (Ref{Int}, Any), floor(Int, seconds), moment)
    return moment
end

time(moment::TmStruct) = Float64(ccall(:mktime, Int, (Any,), moment))

"Write a time, in seconds or as a `TmStruct`, by a C format."
strftime(moment) = strftime("%c", moment)
strftime(format::AbstractString, seconds::Real) = strftime(format, TmStruct(seconds))

function strftime(format::AbstractString, moment::TmStruct)
    text = Vector{UInt8}(undef, 64 * ncodeunits(format) + 1)
    count = ccall(:strftime, Csize_t, (Ptr{UInt8}, Csize_t, Cstring, Any), text, length(text), format, moment)
    return String(resize!(text, count))
end

"Read a `TmStruct` from text in a C format, by default the locale's."
strptime(text::AbstractString) = strptime("%c", text)

function strptime(format::AbstractString, text::AbstractString)
    moment = TmStruct()
    rest = ccall(:strptime, Ptr{UInt8}, (Cstring, Cstring, Any), text, format, moment)
    return rest == C_NULL ? throw(ArgumentError("invalid arguments")) : moment
end

end

using .Libc: gethostname, getpid, memcmp, memcpy, memmove, memset, time
