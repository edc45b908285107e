# Keeps defining, compiling and allocating, and reports the live heap and the resident size.
#
#   joule test/bench/soak.jl [SECONDS]

function resident_megabytes()
    return parse(Int, split(read("/proc/self/statm", String))[2]) * 4096 / 2^20
end

function one_round(n::Int)
    # Each round's body is new, so it is compiled afresh once it is hot.
    @eval function work(items)
        total = 0
        for item in items
            total += length(item.first) * $n + item.second
        end
        return total
    end
    items = [string(i) => i for i in 1:2000]
    stop = time() + 0.05
    while time() < stop
        invokelatest(work, items) > 0 || error("wrong result")
        items[rand(1:2000)] = string(rand(Int)) => 1
    end
    return eval(:(let squares = [i^2 for i in 1:100]; sum(squares) + $n end))
end

function main(seconds::Float64)
    start, rounds = time(), 0
    println(lpad.(("seconds", "definitions", "live MB", "resident MB"), 13)...)
    for part in 1:10
        while time() < start + seconds * part / 10
            one_round(rounds += 1)
        end
        GC.gc()
        figures = round.((Base.gc_live_bytes() / 2^20, resident_megabytes()); digits=1)
        println(lpad.((round(Int, time() - start), rounds, figures...), 13)...)
        flush(stdout)
    end
end

main(parse(Float64, get(ARGS, 1, "600")))
