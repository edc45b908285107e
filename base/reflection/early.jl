# Questions about types, fields and modules.
Core.include(Base, "types.jl")
Core.include(Base, "fields.jl")
Core.include(Base, "modules.jl")
