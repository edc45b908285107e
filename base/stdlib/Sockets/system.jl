# Linux's socket calls. Sockets are non-blocking, and a task that would block waits in the event loop.

const AF_UNIX, AF_INET, AF_INET6 = 1, 2, 10
const SOCK_STREAM, SOCK_DGRAM, SOCK_NONBLOCK, SOCK_CLOEXEC = 1, 2, 0x800, 0x80000
const SOL_SOCKET, SO_REUSEADDR, SO_ERROR, SO_BROADCAST = 1, 2, 4, 6
const IPPROTO_IP, IP_TTL, IP_MULTICAST_TTL, IP_MULTICAST_LOOP, IP_ADD_MEMBERSHIP, IP_DROP_MEMBERSHIP = 0, 2, 33, 34, 35, 36
const IPPROTO_TCP, TCP_NODELAY, TCP_QUICKACK = 6, 1, 12
const IPPROTO_IPV6, IPV6_JOIN_GROUP, IPV6_LEAVE_GROUP, IPV6_V6ONLY = 41, 20, 21, 26
const EINTR, EAGAIN, EACCES, EADDRINUSE, EADDRNOTAVAIL, EINPROGRESS = 4, 11, 13, 98, 99, 115
const LARGEST_ADDRESS, LONGEST_PATH = 128, 107

# The result of a system call, or its negated errno.
outcome(result::Integer) = result < 0 ? -Int(Libc.errno()) : Int(result)
checked(action::String, status::Int) = status < 0 ? uv_error(action, status) : status

@noinline throw_unusable() = throw(IOError("stream is closed or unusable", 0))

# Repeats `call` until it does not ask to be tried again, waiting for `events` in between.
function when_ready(call, endpoint::Endpoint, events::Cint)
    while true
        isopen(endpoint) || return Int(Base.UV_ECONNABORTED)
        status = outcome(call(endpoint.fd))
        status == -EAGAIN || status == -EINTR || return status
        wait_ready(endpoint, events)
    end
end

function open_socket!(endpoint::Endpoint, family::Integer, kind::Int)
    isopen(endpoint) && return endpoint
    endpoint.fd = checked("socket", outcome(ccall(:socket, Cint, (Cint, Cint, Cint), family, kind | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)))
    return finalizer(close, endpoint)
end

set_option(endpoint::Endpoint, level::Int, name::Int, value::Integer) = set_option(endpoint, level, name, bytes_of(Cint(value)))
function set_option(endpoint::Endpoint, level::Int, name::Int, value::Vector{UInt8})
    status = ccall(:setsockopt, Cint, (Cint, Cint, Cint, Ptr{UInt8}, Cuint), endpoint.fd, level, name, value, length(value))
    checked("setsockopt", outcome(status))
    return nothing
end

function bytes_of(fields...)
    buffer = IOBuffer()
    write(buffer, fields...)
    return take!(buffer)
end

# A `struct sockaddr`, whose first byte is its family.
encode(address::InetAddr{IPv4}) = bytes_of(UInt16(AF_INET), hton(address.port), hton(address.host.host), UInt64(0))
encode(address::InetAddr{IPv6}) = bytes_of(UInt16(AF_INET6), hton(address.port), UInt32(0), hton(address.host.host), UInt32(0))
function encode(path::AbstractString)
    sizeof(path) <= LONGEST_PATH || throw(ArgumentError("socket path is longer than $LONGEST_PATH bytes: $path"))
    return bytes_of(UInt16(AF_UNIX), String(path), 0x00)
end

# Returns nothing for a family other than the Internet's.
function decode(address::Ptr)
    family, port = unsafe_load(Ptr{UInt16}(address)), ntoh(unsafe_load(Ptr{UInt16}(address), 2))
    family == AF_INET && return InetAddr(IPv4(ntoh(unsafe_load(Ptr{UInt32}(address), 2))), port)
    family == AF_INET6 || return nothing
    high, low = unsafe_load(Ptr{UInt64}(address), 2), unsafe_load(Ptr{UInt64}(address), 3)
    return InetAddr(IPv6(UInt128(ntoh(high)) << 64 | ntoh(low)), port)
end

# Calls `fill(buffer, size)` to get an address from the system.
function received_address(fill)
    buffer = zeros(UInt8, LARGEST_ADDRESS)
    fill(buffer, RefValue(Cuint(LARGEST_ADDRESS)))
    return GC.@preserve buffer decode(pointer(buffer))
end

function local_address(endpoint::Endpoint)
    return received_address() do buffer, size
        checked("cannot obtain socket name", outcome(ccall(:getsockname, Cint, (Cint, Ptr{UInt8}, Ref{Cuint}), endpoint.fd, buffer, size)))
    end
end

# Returns 0 or a negated errno.
function bind_socket!(endpoint::Endpoint, address, kind::Int, reuse::Bool, ipv6only::Bool)
    raw = encode(address)
    open_socket!(endpoint, raw[1], kind)
    reuse && set_option(endpoint, SOL_SOCKET, SO_REUSEADDR, 1)
    raw[1] == AF_INET6 && set_option(endpoint, IPPROTO_IPV6, IPV6_V6ONLY, ipv6only)
    return outcome(ccall(:bind, Cint, (Cint, Ptr{UInt8}, Cuint), endpoint.fd, raw, length(raw)))
end

is_unavailable(status::Int) = -status in (EADDRINUSE, EACCES, EADDRNOTAVAIL)
