# UDP, and the functions that every kind of Internet socket has.

"A socket that sends and receives UDP datagrams."
mutable struct UDPSocket
    const endpoint::PipeEndpoint # Gets its descriptor at the first use, when the family is known.
    closed::Bool
end
UDPSocket() = UDPSocket(PipeEndpoint(), false)

Base.isopen(socket::UDPSocket) = !socket.closed
Base.close(socket::UDPSocket) = (socket.closed = true; close(socket.endpoint))
Base.show(io::IO, socket::UDPSocket) =
    print(io, "UDPSocket(", socket.closed ? "closed" : isopen(socket.endpoint) ? "open" : "init", ')')

endpoint_of(socket::Union{UDPSocket,TCPServer}) = socket.endpoint
endpoint_of(socket::TCPSocket) = socket

opened(socket::UDPSocket, family::Integer) = socket.closed ? throw_unusable() : open_socket!(socket.endpoint, family, SOCK_DGRAM)

"The local address and port of a socket or server."
function getsockname(socket::Union{UDPSocket,TCPServer,TCPSocket})
    address = local_address(endpoint_of(socket))
    return (address.host, address.port)
end

"""
    bind(socket, host, port; ipv6only=false, reuseaddr=false) -> Bool

Give a socket its local address. Returns false if that address is not to be had.
"""
function bind(socket::Union{UDPSocket,TCPServer,TCPSocket}, host::IPAddr, port::Integer;
              ipv6only::Bool=false, reuseaddr::Bool=socket isa TCPServer, options...)
    kind = socket isa UDPSocket ? SOCK_DGRAM : SOCK_STREAM
    status = bind_socket!(endpoint_of(socket), InetAddr(host, checked_port(port)), kind, reuseaddr, ipv6only)
    is_unavailable(status) && return false
    checked("bind", status)
    isempty(options) || setopt(socket; options...)
    return true
end
bind(socket::Union{UDPSocket,TCPServer,TCPSocket}, address::InetAddr; keywords...) =
    bind(socket, address.host, address.port; keywords...)

"Set those of a `UDPSocket`'s options that are given."
function setopt(socket::UDPSocket; multicast_loop=nothing, multicast_ttl=nothing, enable_broadcast=nothing, ttl=nothing)
    for (level, name, value) in ((IPPROTO_IP, IP_MULTICAST_LOOP, multicast_loop), (IPPROTO_IP, IP_MULTICAST_TTL, multicast_ttl),
                                 (SOL_SOCKET, SO_BROADCAST, enable_broadcast), (IPPROTO_IP, IP_TTL, ttl))
        value === nothing || set_option(opened(socket, AF_INET), level, name, value)
    end
end

"Send `message` as one datagram."
function send(socket::UDPSocket, host::IPAddr, port::Integer, message)
    raw, bytes = encode(InetAddr(host, checked_port(port))), bytes_of(message)
    checked("send", when_ready(opened(socket, raw[1]), POLLOUT) do fd
        ccall(:sendto, Int, (Cint, Ptr{UInt8}, Csize_t, Cint, Ptr{UInt8}, Cuint), fd, bytes, length(bytes), 0, raw, length(raw))
    end)
    return nothing
end

"Wait for a datagram; return the sender's `InetAddr` and the bytes."
function recvfrom(socket::UDPSocket)
    bytes = Vector{UInt8}(undef, 65536)
    sender = @lock socket.endpoint received_address() do buffer, size
        resize!(bytes, checked("recv", when_ready(opened(socket, AF_INET), POLLIN) do fd
            ccall(:recvfrom, Int, (Cint, Ptr{UInt8}, Csize_t, Cint, Ptr{UInt8}, Ref{Cuint}), fd, bytes, length(bytes), 0, buffer, size)
        end))
    end
    return (sender, copy(bytes))
end

"Wait for a datagram and return its bytes."
recv(socket::UDPSocket) = recvfrom(socket)[2]

function set_membership(socket::UDPSocket, group::IPv4, interface::Union{IPv4,Nothing}, member::Bool)
    request = bytes_of(hton(group.host), hton(something(interface, IPv4(0)).host))
    set_option(opened(socket, AF_INET), IPPROTO_IP, member ? IP_ADD_MEMBERSHIP : IP_DROP_MEMBERSHIP, request)
end

function set_membership(socket::UDPSocket, group::IPv6, interface::Union{IPv6,Nothing}, member::Bool)
    index = interface === nothing ? Cuint(0) : interface_index(interface)
    set_option(opened(socket, AF_INET6), IPPROTO_IPV6, member ? IPV6_JOIN_GROUP : IPV6_LEAVE_GROUP, bytes_of(hton(group.host), index))
end

as_address(address) = address isa AbstractString ? parse(IPAddr, address) : address

"Receive what is sent to a multicast group, through the interface that has the given address."
join_multicast_group(socket::UDPSocket, group, interface=nothing) =
    set_membership(socket, as_address(group), as_address(interface), true)

"Undo `join_multicast_group`."
leave_multicast_group(socket::UDPSocket, group, interface=nothing) =
    set_membership(socket, as_address(group), as_address(interface), false)
