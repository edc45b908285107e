# flags: -t 4
# Several tasks may wait on one pipe or socket, and several threads may read one file.
using Sockets

pipe = Base.link_pipe!(Pipe())
readers = [@async read(pipe, UInt8) for _ in 1:2]
yield()
write(pipe, 0x01)
sleep(0.02)
write(pipe, 0x02)
println(sort(fetch.(readers)))
readers = [@async eof(pipe) for _ in 1:2]
yield()
close(pipe)
println(fetch.(readers))

# Neither side reads until its own write is under way, and each is larger than the system's buffers.
server = listen(0)
client = connect(getsockname(server)[2])
peer = accept(server)
message = UInt8[i % 251 for i in 1:8_000_000]
writers = [Threads.@spawn write(socket, message) for socket in (client, peer)]
println(fetch.([Threads.@spawn read!(socket, similar(message)) == message for socket in (client, peer)]))
println(fetch.(writers), " ", client isa Base.LibuvStream, " ", server isa Base.IOServer)
accepting = @async try accept(server) catch problem problem end
yield()
close(server)
println(fetch(accepting))

open(file -> foreach(i -> println(file, i), 1:20_000), "numbers", "w")
open("numbers") do file
    function total()
        sum = 0
        while (line = readline(file)) != ""
            sum += parse(Int, line)
        end
        return sum
    end
    println(sum(fetch, [Threads.@spawn total() for _ in 1:4]))
end

println(all(fetch, [Threads.@spawn success(`true`) for _ in 1:40]))
