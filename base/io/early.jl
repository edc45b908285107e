# Streams, as far as printing needs them.
Core.include(Base, "streams.jl")
Core.include(Base, "buffer.jl")
Core.include(Base, "context.jl")
Core.include(Base, "printing.jl")
Core.include(Base, "standard.jl")
