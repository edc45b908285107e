# The essentials that need ranges, arrays or strings while they load.

Core.include(Base, "missing.jl")
Core.include(Base, "reinterpret.jl")
