# The arrays that build on iterators, strings and macros.

Core.include(Base, "view_macros.jl")
Core.include(Base, "reinterpret.jl")
Core.include(Base, "float_ranges.jl")
Core.include(Base, "range_operations.jl")
Core.include(Base, "reduce_dims.jl")
Core.include(Base, "accumulate.jl")
Core.include(Base, "slices.jl")
Core.include(Base, "broadcast_styles.jl")
Core.include(Base, "broadcast.jl")
Core.include(Base, "broadcast_special.jl")
Core.include(Base, "arithmetic.jl")
