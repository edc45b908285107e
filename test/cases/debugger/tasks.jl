# A breakpoint stops whichever task reaches it, and one task at a time has the prompt.
# flags: -t 2
include("typing.inc")
program("""
job(i) = 10i
run_jobs() = sum(fetch, [Threads.@spawn(job(i)) for i in 1:40])
""")
breakpoint(job, :(i % 20 == 0))
write("commands", "i = 0\nc\ni = 0\nc\n")
println(redirect_stdio(() -> @run(run_jobs()); stdin="commands", stdout="transcript"), " ", count("Hit a breakpoint", read("transcript", String)))
