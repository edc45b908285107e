# Runs generated programs on several tiers, and shrinks the first one on which they differ.
#
#   joule test/differential/run.jl [--first=SEED] [--count=N] [--tiers=NAME,...] [--julia=PATH]
#
# The interpreter's output is the standard. A crash is a difference like any other.

include("generate.jl")

const JOULE = joinpath(Sys.BINDIR, "joule")
const BATCH_SIZE = 100 # Programs in one process.
const TIME_LIMIT = 3600 # Seconds for one process.
const TIERS = Dict(
    "interpreted" => `$JOULE --compile=min`,
    "compiled" => `$JOULE --compile=all -O0`,
    "optimized" => `$JOULE --compile=all`,
    "stress-tiers" => `$JOULE --stress=tiers`,
    "stress-gc" => `$JOULE --stress=tiers --stress=gc`,
)

const Program = Pair{Int,Vector{String}}

function outputs(command::Cmd, programs::AbstractVector{Program})
    return mktemp() do path, file
        write(file, script(programs))
        close(file)
        readlines(pipeline(ignorestatus(`timeout $TIME_LIMIT $command $path`); stderr=devnull))
    end
end

# The position of the first program whose output differs or is missing, or `nothing`.
function first_difference(command::Cmd, programs::AbstractVector{Program}, expected::Vector{String})
    found = outputs(command, programs)
    return findfirst(i -> i > length(found) || found[i] != expected[i], eachindex(expected))
end

indent_of(line::String) = findfirst(!=(' '), line)

# The lines of the statement that starts at line `i`.
function statement_at(lines::Vector{String}, i::Int)
    continues(line) = indent_of(line) > indent_of(lines[i]) ||
                      indent_of(line) == indent_of(lines[i]) && startswith(lstrip(line), r"end$|else|catch|finally")
    stop = i
    while stop < length(lines) && continues(lines[stop+1])
        stop += 1
    end
    return i:stop
end

# Drops statements for as long as the difference stays.
function shrink(command::Cmd, (seed, lines)::Program)
    for i in length(lines):-1:1
        startswith(lstrip(lines[i]), r"end$|else|catch|finally|return") && continue
        shorter = [seed => deleteat!(copy(lines), statement_at(lines, i))]
        expected = outputs(TIERS["interpreted"], shorter)
        first_difference(command, shorter, expected) === nothing || (lines = shorter[1].second)
    end
    return seed => lines
end

function fail(seed::Int, problem::String, programs::AbstractVector{Program})
    path = "difference-$seed.jl"
    write(path, script(programs))
    println("program $seed $problem: see $path")
    exit(1)
end

function compare(tiers::Vector{Pair{String,Cmd}}, seeds::UnitRange{Int})
    programs = Program[seed => program(seed) for seed in seeds]
    expected = outputs(TIERS["interpreted"], programs)
    done = length(expected)
    done == length(seeds) || fail(seeds[done+1], "stops the interpreter", programs[done+1:done+1])
    for (name, command) in tiers
        i = first_difference(command, programs, expected)
        i === nothing && continue
        is_enough = first_difference(command, programs[i:i], expected[i:i]) !== nothing
        fail(seeds[i], "differs on $name", is_enough ? [shrink(command, programs[i])] : programs[1:i])
    end
end

function parse_options(arguments::Vector{String})
    options = Dict("first" => "1", "count" => "1000", "julia" => something(Sys.which("julia"), ""),
                   "tiers" => "compiled,optimized,stress-tiers,stress-gc")
    for argument in arguments
        parts = match(r"^--(\w+)=(.*)$", argument)
        parts !== nothing && haskey(options, parts[1]) || error("unknown option: $argument")
        options[parts[1]] = parts[2]
    end
    return options
end

function main(arguments::Vector{String})
    options = parse_options(arguments)
    tiers = Pair{String,Cmd}[name => TIERS[name] for name in split(options["tiers"], ','; keepempty=false)]
    isempty(options["julia"]) || push!(tiers, "Julia" => `$(options["julia"]) --startup-file=no -O0`)
    start, count = parse(Int, options["first"]), parse(Int, options["count"])
    for seeds in Iterators.partition(start:start+count-1, BATCH_SIZE)
        compare(tiers, seeds)
        println("programs $start to $(last(seeds)) agree")
        flush(stdout)
    end
end

main(ARGS)
