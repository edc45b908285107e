# Stresses a heap of untyped events whose handlers are closures: a simulation of a call centre.

mutable struct Event
    time
    action
end

queue = []
now = 0.0
seed = 12345
served = 0
waited = 0.0
idle = 12
line = []

function uniform()
    global seed = (seed * 1103515245 + 12345) % 2147483648
    return (seed + 1) / 2147483649
end

function schedule!(action, delay)
    push!(queue, Event(now + delay, action))
    i = length(queue)
    while i > 1 && queue[i].time < queue[i÷2].time
        queue[i], queue[i÷2] = queue[i÷2], queue[i]
        i ÷= 2
    end
end

function take_next!()
    first_event, last_event = queue[1], pop!(queue)
    isempty(queue) && return first_event
    queue[1] = last_event
    i = 1
    while 2i <= length(queue)
        child = 2i < length(queue) && queue[2i+1].time < queue[2i].time ? 2i + 1 : 2i
        queue[child].time < queue[i].time || break
        queue[i], queue[child] = queue[child], queue[i]
        i = child
    end
    return first_event
end

function serve(arrival)
    global idle -= 1
    global waited += now - arrival
    schedule!(22 * uniform()) do
        global served += 1
        global idle += 1
        isempty(line) || serve(popfirst!(line))
    end
end

function arrive(remaining)
    idle > 0 ? serve(now) : push!(line, now)
    remaining > 1 && schedule!(() -> arrive(remaining - 1), 2 * uniform())
end

arrive(800_000)
while !isempty(queue)
    event = take_next!()
    global now = event.time
    event.action()
end
println("served: ", served)
println("mean wait: ", round(waited / served; digits=4))
