# Characters and strings, as far as they can be defined before macros and streams work.
Core.include(Base, "chars.jl")
Core.include(Base, "interface.jl")
Core.include(Base, "utf8.jl")
Core.include(Base, "building.jl")
Core.include(Base, "unicode.jl")
Core.include(Base, "search.jl")
Core.include(Base, "editing.jl")
