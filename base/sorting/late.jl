Core.include(Base, "orderings.jl")
Core.include(Base, "algorithms.jl")
Core.include(Base, "radix.jl")
Core.include(Base, "digests.jl")
Core.include(Base, "sort.jl")
Core.include(Base, "search.jl")

Core.eval(Sort, :(import ..Base: Forward, ForwardOrdering, Ordering, insorted, issorted, lt, ord,
    partialsort, partialsort!, partialsortperm, partialsortperm!, searchsorted, searchsortedfirst,
    searchsortedlast, sort, sort!, sortperm, sortperm!))
