# Dictionaries and sets.
Core.include(Base, "abstractdict.jl")
Core.include(Base, "hashtable.jl")
Core.include(Base, "dict.jl")
Core.include(Base, "set.jl")
