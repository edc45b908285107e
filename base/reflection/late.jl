# Questions about methods, and walks over whole object graphs.
Core.include(Base, "methods.jl")
Core.include(Base, "deepcopy.jl")
Core.include(Base, "summarysize.jl")
