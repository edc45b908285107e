Core.include(Base, "types.jl")
Core.include(Base, "zip.jl")
Core.include(Base, "nesting.jl")
Core.include(Base, "slicing.jl")
