# Working with expressions, as the macros of later stages need it.

include("expressions.jl")
include("meta.jl")
include("experimental.jl")
