# Operations on any collection, and the less common dictionaries and sets.
Core.include(Base, "setops.jl")
Core.include(Base, "unique.jl")
Core.include(Base, "replace.jl")
Core.include(Base, "bitset.jl")
Core.include(Base, "immutabledict.jl")
Core.include(Base, "persistent.jl")
Core.include(Base, "weakkeydict.jl")
