# The essentials that need ranges, arrays or strings while they load.

include("missing.jl")
include("reinterpret.jl")
include("globals.jl")
include("retry.jl")
