"Unit testing: assertions, and sets that collect and summarize their results."
module Test

using Base: isexpr
using Logging
using Random: default_rng, seed!

export @test, @test_broken, @test_skip, @test_throws, @test_warn, @test_nowarn, @test_logs,
    @test_deprecated, @testset, @inferred, detect_ambiguities, detect_unbound_args, TestSetException,
    TestLogger, LogRecord, GenericArray, GenericDict, GenericOrder, GenericSet, GenericString

include("results.jl")
include("assertions.jl")
include("sets.jl")
include("summary.jl")
include("logs.jl")
include("inspection.jl")
include("generic.jl")

end
