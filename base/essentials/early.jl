# The first files of Base. Only Core exists when they load, so whatever runs during loading (macros,
# tuple iteration) is written with builtins and intrinsics alone.

Core.include(Base, "properties.jl")
Core.include(Base, "macros.jl")
Core.include(Base, "types.jl")
Core.include(Base, "destructuring.jl")
Core.include(Base, "errors.jl")
Core.include(Base, "conversion.jl")
Core.include(Base, "operators.jl")
Core.include(Base, "functions.jl")
Core.include(Base, "tuples.jl")
Core.include(Base, "named_tuples.jl")
Core.include(Base, "pairs.jl")
Core.include(Base, "pointers.jl")
Core.include(Base, "references.jl")
Core.include(Base, "nothing.jl")
