# Connections and the servers that accept them.

"A TCP connection, read and written like any stream."
Base.@endpoint TCPSocket

TCPSocket(; delay::Bool=true) = TCPSocket(-1)

function establish!(socket::Endpoint)
    socket.readable = socket.writable = socket.is_socket = true
    return socket
end

function connect_to!(socket::Endpoint, address)
    socket.readable && error("TCPSocket is not in initialization state")
    raw = encode(address)
    endpoint = open_socket!(socket, raw[1], SOCK_STREAM)
    status = outcome(ccall(:connect, Cint, (Cint, Ptr{UInt8}, Cuint), endpoint.fd, raw, length(raw)))
    if status == -EINPROGRESS
        wait_ready(endpoint, POLLOUT)
        isopen(endpoint) || throw_unusable()
        problem = RefValue(Cint(0))
        ccall(:getsockopt, Cint, (Cint, Cint, Cint, Ref{Cint}, Ref{Cuint}), endpoint.fd, SOL_SOCKET, SO_ERROR, problem, sizeof(Cint))
        status = -Int(problem[])
    end
    status < 0 && close(endpoint)
    checked("connect", status)
    return establish!(socket)
end

"""
    connect([host=localhost], port) -> TCPSocket
    connect(path)

Open a connection to a TCP server, or to a Unix-domain socket.
"""
connect(socket::TCPSocket, address::InetAddr) = connect_to!(socket, address)
connect(socket::TCPSocket, host::IPAddr, port::Integer) = connect(socket, InetAddr(host, checked_port(port)))
connect(socket::TCPSocket, host::AbstractString, port::Integer) = connect(socket, getaddrinfo(host), port)
connect(socket::TCPSocket, port::Integer) = connect(socket, localhost, port)
connect(host::Union{IPAddr,AbstractString}, port::Integer) = connect(TCPSocket(), host, port)
connect(address::Union{InetAddr,Integer}) = connect(TCPSocket(), address)
connect(path::AbstractString) = connect_to!(PipeEndpoint(), path)

checked_port(port::Integer) = 0 <= port <= 65535 ? port : throw(ArgumentError("port out of range, must be 0 ≤ port ≤ 65535, got $port"))

"Send small writes at once (`false`), or let the system gather them (`true`)."
nagle(socket::TCPSocket, enable::Bool) = set_option(socket, IPPROTO_TCP, TCP_NODELAY, !enable)

"Acknowledge what arrives at once."
quickack(socket::TCPSocket, enable::Bool) = set_option(socket, IPPROTO_TCP, TCP_QUICKACK, enable)

abstract type Server <: Base.LibuvServer end

"Listens for TCP connections; see `listen` and `accept`."
mutable struct TCPServer <: Server
    const endpoint::PipeEndpoint
end
TCPServer(; delay::Bool=true) = TCPServer(PipeEndpoint())

"Listens on a Unix-domain socket, which closing it removes."
mutable struct PipeServer <: Server
    const endpoint::PipeEndpoint
    const path::String
end

Base.isopen(server::Server) = isopen(server.endpoint)
Base.fd(server::Server) = fd(server.endpoint)
Base.close(server::TCPServer) = close(server.endpoint)
Base.show(io::IO, server::Server) = print(io, typeof(server), '(', fd(server), isopen(server) ? " active)" : " closed)")

function Base.close(server::PipeServer)
    isopen(server) && !startswith(server.path, '\0') && rm(server.path; force=true)
    close(server.endpoint)
end

const BACKLOG_DEFAULT = 511

start_listening(server::Server, backlog::Integer) = outcome(ccall(:listen, Cint, (Cint, Cint), server.endpoint.fd, backlog))

# Returns 0, or a negated errno with the server closed.
function try_listen(server::Server, address, backlog::Integer)
    status = bind_socket!(server.endpoint, address, SOCK_STREAM, server isa TCPServer, false)
    status == 0 && (status = start_listening(server, backlog))
    status < 0 && close(server.endpoint)
    return status
end

function listen_on(server::Server, address, backlog::Integer)
    checked("listen", try_listen(server, address, backlog))
    return server
end

"""
    listen([host=localhost], port; backlog) -> TCPServer
    listen(path)

Start to listen for connections. Port 0 lets the system choose.
"""
listen(address::InetAddr; backlog::Integer=BACKLOG_DEFAULT) = listen_on(TCPServer(), address, backlog)
listen(host::IPAddr, port::Integer; keywords...) = listen(InetAddr(host, checked_port(port)); keywords...)
listen(port::Integer; keywords...) = listen(localhost, port; keywords...)
listen(path::AbstractString) = listen_on(PipeServer(PipeEndpoint(), path), path, BACKLOG_DEFAULT)
listen(server::Server; backlog::Integer=BACKLOG_DEFAULT) = (checked("listen", start_listening(server, backlog)); server)

"""
    listenany([host=localhost], port_hint; backlog) -> (port, server)

Listen on the first free port from `port_hint` on.
"""
function listenany(host::IPAddr, hint::Integer; backlog::Integer=BACKLOG_DEFAULT)
    for port in checked_port(hint):65535
        server = TCPServer()
        status = try_listen(server, InetAddr(host, port), backlog)
        status == 0 && return (getsockname(server)[2], server)
        status == -EADDRINUSE || status == -EACCES || checked("listen", status)
    end
    error("no ports available")
end
listenany(hint::Integer; keywords...) = listenany(localhost, hint; keywords...)

"Wait for the next connection to a server, and return it."
accept(server::TCPServer) = accept(server, TCPSocket())
accept(server::PipeServer) = accept(server, PipeEndpoint())
function accept(server::Server, socket::Endpoint)
    isopen(server) || throw(ArgumentError("server not connected, make sure \"listen\" has been called"))
    status = when_ready(server.endpoint, POLLIN) do fd
        ccall(:accept4, Cint, (Cint, Ptr{Cvoid}, Ptr{Cvoid}, Cint), fd, C_NULL, C_NULL, SOCK_NONBLOCK | SOCK_CLOEXEC)
    end
    socket.fd = checked("accept", status)
    finalizer(close, socket)
    return establish!(socket)
end

"The address and port that a `TCPSocket` is connected to."
function getpeername(socket::TCPSocket)
    address = received_address() do buffer, size
        checked("cannot obtain socket name", outcome(ccall(:getpeername, Cint, (Cint, Ptr{UInt8}, Ref{Cuint}), socket.fd, buffer, size)))
    end
    return (address.host, address.port)
end
