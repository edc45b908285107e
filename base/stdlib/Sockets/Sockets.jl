"Internet addresses, and TCP, UDP and Unix-domain sockets."
module Sockets

export @ip_str, IPAddr, IPv4, IPv6, TCPSocket, UDPSocket, accept, bind, connect, getaddrinfo,
    getalladdrinfo, getipaddr, getipaddrs, getnameinfo, getpeername, getsockname, islinklocaladdr,
    join_multicast_group, leave_multicast_group, listen, listenany, recv, recvfrom, send

using Base: Endpoint, IOError, POLLIN, POLLOUT, PipeEndpoint, RefValue, uv_error, wait_ready
import Base: bind

include("addresses.jl")
include("system.jl")
include("streams.jl")
include("datagrams.jl")
include("names.jl")

end
