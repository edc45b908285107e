# The examples in the docstrings of the standard libraries print what they claim to. Libraries named
# on the command line are the only ones to be checked.
include("doctests.inc")
const FOLDER = joinpath(@__DIR__, "..", "..", "..", "base", "stdlib")
for name in (isempty(ARGS) ? readdir(FOLDER) : ARGS)
    isfile(joinpath(FOLDER, name, name * ".jl")) || continue
    library = Base.require(Main, Symbol(name))
    invokelatest(Doctests.run, library)
end
println("ran the examples")
