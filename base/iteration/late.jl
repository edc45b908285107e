Core.include(Base, "sources.jl")
Core.include(Base, "reverse.jl")
Core.include(Base, "stateful.jl")
