# Docstrings for what has no definition in Base to stand before.

include("keywords.jl")
include("core_types.jl")
include("builtins.jl")
include("synonyms.jl")
