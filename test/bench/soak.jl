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

# Replaces a module, and with it a type, a constant and methods of Base's functions.
function replace_module(n::Int)
    return @eval module Scratch
        struct Point{T}
            x::T
        end
        const OFFSET = $n
        Base.:+(a::Point, b::Point) = Point(a.x + b.x + OFFSET)
        @generated width(::Point{T}) where {T} = sizeof(T)
        total(points; scale=1) = scale * width(sum(points))
        for _ in 1:300
            total([Point(i) for i in 1:100]; scale=2) == 16 || error("wrong result")
        end
    end
end

function main(seconds::Float64)
    start, rounds = time(), 0
    println(lpad.(("seconds", "rounds", "live MB", "resident MB"), 13)...)
    for part in 1:10
        while time() < start + seconds * part / 10
            one_round(rounds += 1)
            replace_module(rounds)
        end
        GC.gc()
        figures = round.((Base.gc_live_bytes() / 2^20, resident_megabytes()); digits=2)
        println(lpad.((round(Int, time() - start), rounds, figures...), 13)...)
        flush(stdout)
    end
end

main(parse(Float64, get(ARGS, 1, "600")))
