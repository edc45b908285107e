# The numbers beyond the machine's own, the elementary functions, and numbers as text.

include("shortest.jl")
include("float_printing.jl")
include("elementary.jl")
include("trigonometry.jl")
include("rational.jl")
include("complex.jl")
include("complex_functions.jl")
include("bigint.jl")
include("bigfloat.jl")
include("irrationals.jl")
include("parsing.jl")
include("fastmath.jl")
include("modules.jl")

# The methods of these two are in the `Random` library.
"A random value of a type or from a collection, by default a `Float64` in `[0, 1)`; with a size, an array of them."
function rand end
"A normally distributed random number with mean 0 and variance 1; with a size, an array of them."
function randn end
