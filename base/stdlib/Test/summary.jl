# The default test set, which prints each failure as it comes and a table at the end.

const TESTSET_PRINT_ENABLE = Ref(true)

"The usual test set. `verbose` lists the sets within it even if all passed; `failfast` stops at a failure."
mutable struct DefaultTestSet <: AbstractTestSet
    description::String
    results::Vector{Any} # Everything but the passes, which are only counted.
    n_passed::Int
    anynonpass::Bool # Whether anything failed or threw, in it or in a set within it.
    verbose::Bool
    showtiming::Bool
    time_start::Float64
    time_end::Union{Float64,Nothing}
    failfast::Bool
end

function DefaultTestSet(description::AbstractString; verbose::Bool=false, showtiming::Bool=true,
                        failfast::Union{Bool,Nothing}=nothing, rng=nothing)
    parent = get_testset()
    inherited = parent isa DefaultTestSet ? parent.failfast : get(ENV, "JULIA_TEST_FAILFAST", "") in ("true", "1")
    return DefaultTestSet(description, Any[], 0, false, verbose, showtiming, time(), nothing, something(failfast, inherited))
end

record(set::DefaultTestSet, result::Pass) = (set.n_passed += 1; result)
record(set::DefaultTestSet, result::Union{Broken,AbstractTestSet}) = (push!(set.results, result); result)

function record(set::DefaultTestSet, result::Result)
    TESTSET_PRINT_ENABLE[] && println(set.description, ": ", result)
    push!(set.results, result)
    set.failfast && throw(FailFastError())
    return result
end

const COLUMN_NAMES = ("Pass", "Fail", "Error", "Broken", "Total")
const COLUMN_COLORS = (:green, :light_red, :light_red, :yellow, :cyan)

# The numbers of passes, failures, errors and broken tests, and their sum.
tally(::Pass) = (1, 0, 0, 0, 1)
tally(::Result) = (0, 1, 0, 0, 1)
tally(::Error) = (0, 0, 1, 0, 1)
tally(::Broken) = (0, 0, 0, 1, 1)
function tally(set::AbstractTestSet)
    counts = get_test_counts(set)
    columns = ntuple(i -> getfield(counts, 1 + i) + getfield(counts, 5 + i), 4)
    return (columns..., sum(columns))
end
tally(set::DefaultTestSet) = foldl((sum, item) -> map(+, sum, tally(item)), set.results; init=(set.n_passed, 0, 0, 0, set.n_passed))

has_problems(counts::Tuple) = counts[2] + counts[3] > 0

"The results that a set holds itself and, as the `cumulative_` fields, those of the sets within it."
struct TestCounts
    customized::Bool
    passes::Int
    fails::Int
    errors::Int
    broken::Int
    cumulative_passes::Int
    cumulative_fails::Int
    cumulative_errors::Int
    cumulative_broken::Int
    duration::String
end

"The `TestCounts` of a set. A method for another type of set adds its results to the summary."
get_test_counts(::AbstractTestSet) = TestCounts(false, 0, 0, 0, 0, 0, 0, 0, 0, "")

function get_test_counts(set::DefaultTestSet)
    own = foldl((sum, item) -> item isa Result ? sum .+ tally(item) : sum, set.results; init=(set.n_passed, 0, 0, 0, 0))
    return TestCounts(true, own[1:4]..., (tally(set) .- own)[1:4]..., duration(set))
end

function problems!(found::Vector{Result}, set::DefaultTestSet)
    for item in set.results
        item isa DefaultTestSet ? problems!(found, item) : item isa Result && !(item isa Broken) && push!(found, item)
    end
    return found
end

function table_rows!(rows, set::DefaultTestSet, depth::Int)
    counts = tally(set)
    push!(rows, ("  "^depth * set.description, counts, set.showtiming ? duration(set) : ""))
    for item in set.results
        item isa DefaultTestSet && (set.verbose || has_problems(counts)) && table_rows!(rows, item, depth + 1)
    end
    return rows
end

function duration(set::DefaultTestSet)
    minutes, seconds = divrem(round(something(set.time_end, time()) - set.time_start; digits=1), 60)
    text = string(round(seconds; digits=1), 's')
    return minutes == 0 ? text : string(Int(minutes), 'm', lpad(text, 5, '0'))
end

"Print the table of a test set's results."
function print_test_results(set::DefaultTestSet)
    rows = table_rows!(Any[], set, 0)
    totals = rows[1][2]
    columns = [i for i in 1:5 if totals[i] > 0 || i == 5]
    widths = map((name, total) -> max(length(name), ndigits(total)), COLUMN_NAMES, totals)
    name_width = max(length("Test Summary:"), maximum(row -> length(row[1]), rows))
    time_width = max(4, maximum(row -> length(row[3]), rows))
    printstyled(rpad("Test Summary:", name_width), " | "; bold=true)
    for i in columns
        printstyled(lpad(COLUMN_NAMES[i], widths[i]), "  "; bold=true, color=COLUMN_COLORS[i])
    end
    printstyled(set.showtiming ? lpad("Time", time_width) : "", '\n'; bold=true)
    for (name, counts, elapsed) in rows
        print(rpad(name, name_width), " | ")
        for i in columns
            printstyled(lpad(counts[i] > 0 || i == 5 ? string(counts[i]) : "", widths[i]), "  "; color=COLUMN_COLORS[i])
        end
        println(set.showtiming ? lpad(elapsed, time_width) : "")
    end
end

function finish(set::DefaultTestSet; print_results::Bool=TESTSET_PRINT_ENABLE[])
    set.time_end, set.anynonpass = time(), has_problems(tally(set))
    get_testset_depth() > 0 && return (record(get_testset(), set); set)
    print_results && print_test_results(set)
    counts = tally(set)
    has_problems(counts) && throw(TestSetException(counts[1:4]..., problems!(Result[], set)))
    return set
end
