"A sampling profiler for interpreted, compiled and inlined code, with trees, lists and flame graphs."
module Profile

using Base.StackTraces: StackFrame

export @profile, @profile_walltime
public add_fake_meta, callers, clear, fetch, flamegraph, flatten, init, print, retrieve

include("sampling.jl")
include("data.jl")
include("reports.jl")
include("flamegraph.jl")

const SUMMARY_ROWS = 15

# `joule --profile=path`. A path that cannot be written is found out before the program runs.
function profile_until_exit(name::String)
    path = abspath(name)
    close(open(path, "a"))
    start_timer()
    atexit() do
        stop_timer()
        data, frames = retrieve()
        flamegraph(path, data, frames; title=isempty(PROGRAM_FILE) ? "joule" : basename(PROGRAM_FILE))
        rows = filter!(row -> row.own > 0, flat_rows(stacks(samples(data), frames, false), true))
        print_rows(stderr, last(sort!(rows; by=ROW_ORDERS.overhead), SUMMARY_ROWS))
        println(stderr, "Total snapshots: ", length(samples(data)), ". The flame graph is in ", name, '.')
    end
end

end
