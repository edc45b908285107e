# Addresses, and datagrams and streams between sockets that this program opens on loopback.
using Sockets
println(repr.((ip"::1", IPv6("1:0:0:2::3"), ip"::ffff:1.2.3.4", IPv4("1.2.3"), IPv6(1, 2, 3, 4, 5, 6, 0, 8), IPv6(0))))
println([try IPv4(text) catch e; typeof(e) end for text in ("1.2.3.256", "01.2.3.4", "1..2", "x")])
println(islinklocaladdr.((ip"169.254.0.1", ip"fe80::1", ip"10.0.0.1")), " ", getaddrinfo("127.0.0.1"))

# A free port: one that the system chose for TCP, tried for UDP.
receiver, sender = UDPSocket(), UDPSocket()
port, server = listenany(ip"127.0.0.1", 0)
bind(receiver, ip"127.0.0.1", port) || error("UDP port $port is taken")
waiting = @async recvfrom(receiver)
yield()
send(sender, ip"127.0.0.1", port, "datagram")
from, bytes = fetch(waiting)
println(from.host, " ", String(bytes))
foreach(close, (receiver, sender, server))

mktempdir() do folder
    path = joinpath(folder, "socket")
    local server = listen(path)
    echo = @async (peer = accept(server); println(peer, uppercase(readline(peer))); close(peer))
    client = connect(path)
    println(client, "hello")
    print(read(client, String))
    wait(echo)
    close(server)
    println(ispath(path), " ", try connect(path) catch e; typeof(e) end)
end
