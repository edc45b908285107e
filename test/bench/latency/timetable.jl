# Reads a small timetable, finds the earliest arrivals and prints each journey.
const SERVICES = """
# line, stop@time ...
red,   Harbour@08:00 Market@08:07 Museum@08:15 Airport@08:50
blue,  Market@08:10 College@08:18 Stadium@08:31
green, Museum@08:20 Stadium@08:28 Zoo@08:44
ferry, Harbour@08:05 Zoo@08:55
late,  College@08:25 Airport@08:45
"""

Base.@kwdef struct Leg
    line::Symbol
    from::String
    to::String
    departs::Int
    arrives::Int
end

minutes(text) = sum(parse.(Int, split(text, ':')) .* (60, 1))
clock(time) = join(string.(divrem(time, 60); pad=2), ':')

function read_legs(io)
    legs = Leg[]
    for row in Iterators.filter(!startswith("#"), eachline(io))
        line, rest = split(row, ','; limit=2)
        stops = [(m[1], minutes(m[2])) for m in eachmatch(r"(\w+)@([\d:]+)", rest)]
        for ((from, departs), (to, arrives)) in zip(stops, Iterators.drop(stops, 1))
            push!(legs, Leg(; line=Symbol(line), from, to, departs, arrives))
        end
    end
    return sort(legs; by=leg -> leg.departs)
end

function journeys(legs, origin, start)
    best = Dict(origin => (time=start, legs=Leg[]))
    for leg in legs
        haskey(best, leg.from) && best[leg.from].time <= leg.departs || continue
        if !haskey(best, leg.to) || leg.arrives < best[leg.to].time
            best[leg.to] = (time=leg.arrives, legs=[best[leg.from].legs..., leg])
        end
    end
    return delete!(best, origin)
end

legs = read_legs(IOBuffer(SERVICES))
for (stop, journey) in sort(collect(journeys(legs, "Harbour", minutes("07:55"))); by=first)
    lines = unique(getfield.(journey.legs, :line))
    println(rpad(stop, 9), clock(journey.time), "  ", join(uppercasefirst.(string.(lines)), " → "))
end
println("longest leg: ", argmax(leg -> leg.arrives - leg.departs, legs))
println("minutes by line: ", sort(collect(mergewith(+, (Dict(leg.line => leg.arrives - leg.departs) for leg in legs)...))))
try
    minutes("8h05")
catch failure
    println("bad time: ", typeof(failure))
end
