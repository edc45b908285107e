# Checks that ten times the size costs about ten times the time and memory, not a hundred.
#
#   joule test/bench/growth.jl [NAME...]
#
# Each row is a program at two sizes, run in a fresh process. Times are processor time, less that of
# an empty program.

lines(write_line, n::Int) = join((write_line(i) for i in 1:n), '\n')

const PROGRAMS = [
    ("source file", 2000, "", n -> lines(i -> "f$i(x) = x + $i; const c$i = f$i(1)", n)),
    ("straight function", 2000, "--compile=all", n -> """
        function f(v, x)
        $(lines(i -> "x = x * 3 + v[$(i % 7 + 1)]", n))
        end
        f(collect(1:7), 1)"""),
    ("branching function", 300, "--compile=all", n -> """
        function f(x)
        $(lines(i -> "v$i = x > $i ? x - $i : 0.5; x += v$i > 1", n))
        end
        f(5)"""),
    ("function of loops", 50, "--compile=all", n -> """
        function f(v, total)
        $(lines(i -> "for x in v; total += x * $i; end", n))
        end
        f([1, 2], 0)"""),
    ("hot dynamic function", 50, "", n -> """
        function f(v)
        $(lines(i -> "x$i = v[$(i % 3 + 1)] + $i", n))
        $(lines(i -> "v[4] += x$i", n))
        end
        for _ in 1:3; @elapsed foreach(_ -> f(Any[1, 2, 3, 4]), 1:$(500_000 ÷ 50)); end"""),
    ("method table", 1000, "", n -> lines(i -> "struct T$i end; f(::T$i) = $i", n) * "\n" * lines(i -> "f(T$i())", n)),
    ("methods on values", 1000, "", n -> lines(i -> "f(::Val{$i}, x::Real) = $i", n) * "\nsum(i -> f(Val(i), 1), 1:$n)"),
    ("union", 300, "", n -> """
        U = Union{(Val{i} for i in 1:$n)...}
        f(::U) = 1
        sum(i -> f(Val(i)), 1:$n); U <: Union{U,Int}"""),
    ("live heap", 500_000, "", n -> "kept = [[i] for i in 1:$n]; GC.gc()"),
    ("tasks", 3000, "", n -> "gate = Base.Event(); tasks = [@async(wait(gate)) for _ in 1:$n]; yield(); notify(gate); foreach(wait, tasks)"),
]

const REPORT = """

    usage = zeros(Int, 18)
    ccall(:getrusage, Cint, (Cint, Ptr{Int}), 0, usage)
    print(usage[1] + usage[3] + (usage[2] + usage[4]) / 1e6, " ", parse(Int, match(r"VmHWM:\\s*(\\d+)", read("/proc/self/status", String))[1]) / 1024)"""

# Seconds and megabytes.
function cost(flags::String, source::String)
    return mktempdir() do folder
        script = joinpath(folder, "program.jl")
        write(script, source, REPORT)
        command = addenv(`$(Base.julia_cmd()) $(split(flags)) $script`, "JOULE_DEPOT_PATH" => folder)
        parse.(Float64, split(readchomp(command)))
    end
end

println(rpad("", 22), lpad.(("size", "s", "s at 10×", "ratio", "MB", "MB at 10×"), 10)...)
for (name, size, flags, source) in PROGRAMS
    isempty(ARGS) || name in ARGS || continue
    empty = cost(flags, "")
    small, large = cost(flags, source(size)) - empty, cost(flags, source(10 * size)) - empty
    figures = round.((small[1], large[1], large[1] / small[1], small[2], large[2]); sigdigits=2)
    println(rpad(name, 22), lpad.((size, figures...), 10)...)
    flush(stdout)
end
