# Mistakes in scheduling, and what can be asked about a task.
using Base.Experimental: task_metrics, task_running_time_ns, task_wall_time_ns

task = schedule(@task 1)
println(try schedule(task) catch problem problem end, " ", fetch(task))

try
    Threads.@threads :static for _ in 1:1
        Threads.@threads :static for _ in 1:1 end
    end
catch problem
    println(first(problem).task.exception)
end

try
    Base.Experimental.@sync begin
        @async wait(Condition())
        @async error("first")
    end
catch problem
    println("the failure did not wait for its sibling")
end

task_metrics(true)
measured = @async sleep(0.2)
task_metrics(false)
wait(measured)
println(0 < task_running_time_ns(measured) < task_wall_time_ns(measured) - 1e8, " ", task_wall_time_ns(@task 1))

counter = Threads.Atomic{Int}(1)
counter.value = 3
println(counter[])
