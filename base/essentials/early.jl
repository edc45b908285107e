# The first files of Base. Only Core exists when they load, so whatever runs during loading (macros,
# tuple iteration) is written with builtins and intrinsics alone.

include("properties.jl")
include("macros.jl")
include("types.jl")
include("destructuring.jl")
include("errors.jl")
include("conversion.jl")
include("operators.jl")
include("functions.jl")
include("tuples.jl")
include("named_tuples.jl")
include("pairs.jl")
include("pointers.jl")
include("references.jl")
include("nothing.jl")
