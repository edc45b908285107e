# The process: its environment, the code that it loads, and how it starts and ends.

include("sys.jl")
include("uuid.jl")
include("environment.jl")
include("options.jl")
include("process.jl")
include("callbacks.jl")
include("/loading/late.jl")
include("repl.jl")
include("start.jl")
include("/image/packages.jl")
include("/image/ccallable.jl")
include("/image/shipping.jl")

include("/compat/compat.jl")

# The standard libraries are part of the image. After them `include` takes users' paths.
include("/stdlib/libraries.jl")
BUILDING_IMAGE[] = false
(into::Core.IncludeInto)(path::String) = include_file(nothing, into.m, path)
