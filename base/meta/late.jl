# The larger macros and documentation.

include("macros.jl")
include("calls.jl")
include("deprecation.jl")
include("cartesian.jl")
include("enums.jl")
include("docs.jl")
