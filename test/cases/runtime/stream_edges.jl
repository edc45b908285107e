# Pipes and processes that are not ready, not read to their end, or confined.
outcome(f) = try repr(f()) catch problem sprint(showerror, problem) end
println(outcome(Pipe))
println(outcome(() -> read(Pipe())))
println(outcome(() -> write(Pipe(), 1)))
println(outcome(() -> open(readline, `yes`)))
println(outcome(() -> run(pipeline(`cat`; stdin = "absent"))))
println(setcpuaffinity(`nproc`, [1]), " ", readchomp(setcpuaffinity(`nproc`, [1])))
child = open(`cat`, "w")
println(outcome(() -> kill(child, 999)))
close(child)

previous = stdout
reader, writer = redirect_stdout()
print("captured")
redirect_stdout(previous)
close(writer)
println(read(reader, String))

write("letters", "abc")
println(open(file -> read(file, 2; all = false), "letters"))
