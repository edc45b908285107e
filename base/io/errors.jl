# Failures of the system, under libuv's names. On Linux its codes are the negated `errno`s.

for (name, code) in (:EPERM => 1, :ENOENT => 2, :ESRCH => 3, :EINTR => 4, :EIO => 5, :EBADF => 9, :EAGAIN => 11,
    :EACCES => 13, :EEXIST => 17, :EXDEV => 18, :ENOTDIR => 20, :EISDIR => 21, :EINVAL => 22, :ENOSPC => 28,
    :EPIPE => 32, :ENOTEMPTY => 39, :EADDRINUSE => 98, :EADDRNOTAVAIL => 99, :ECONNABORTED => 103,
    :ECONNRESET => 104, :ENOTCONN => 107, :ETIMEDOUT => 110, :ECONNREFUSED => 111, :ECANCELED => 125, :EOF => 4095)
    @eval const $(Symbol(:UV_, name)) = $(Int32(-code))
end

struverror(code::Integer) = unsafe_string(ccall(:uv_strerror, Ptr{UInt8}, (Cint,), code))
uverrorname(code::Integer) = unsafe_string(ccall(:uv_err_name, Ptr{UInt8}, (Cint,), code))
_UVError(action::AbstractString, code::Integer) = IOError("$action: $(struverror(code)) ($(uverrorname(code)))", code)
uv_error(action::AbstractString, code::Integer) = code < 0 ? throw(_UVError(action, code)) : nothing

"Throw a `SystemError` for the current `errno` if `failed`, or for a given code."
systemerror(action, failed::Bool; extrainfo=nothing) = failed ? systemerror(action, Libc.errno(); extrainfo) : nothing
systemerror(action, code::Integer=Libc.errno(); extrainfo=nothing) = throw(SystemError(string(action), code, extrainfo))

function open_flags(read, write, create, truncate, append)
    if write === true && read !== true && append !== true
        create = something(create, true)
        truncate = something(truncate, true)
    end
    if truncate === true || append === true
        write = something(write, true)
        create = something(create, true)
    end
    write = something(write, false)
    return (read=something(read, !write), write, create=something(create, false),
        truncate=something(truncate, false), append=something(append, false))
end
