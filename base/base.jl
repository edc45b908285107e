# Base, in load order. Early stages make the language usable by macros and top-level loops; late
# stages may use all the early ones while they load.
using Core.Intrinsics

Core.include(Base, "exports.jl")
eval(@nospecialize ex) = Core.eval(Base, ex)
include(path::String) = Core.include(Base, path)

Core.include(Base, "essentials/early.jl")
Core.include(Base, "numbers/early.jl")
Core.include(Base, "arrays/early.jl")
Core.include(Base, "iteration/early.jl")
Core.include(Base, "collections/early.jl")
Core.include(Base, "strings/early.jl")
Core.include(Base, "io/early.jl")
Core.include(Base, "meta/early.jl")
Core.include(Base, "reflection/early.jl")

Core.include(Base, "essentials/late.jl")
Core.include(Base, "arrays/late.jl")
Core.include(Base, "iteration/late.jl")
Core.include(Base, "sorting/late.jl")
Core.include(Base, "collections/late.jl")
Core.include(Base, "meta/late.jl")
Core.include(Base, "tasks/late.jl")
Core.include(Base, "numbers/late.jl")
Core.include(Base, "strings/late.jl")
Core.include(Base, "system/libc.jl")
Core.include(Base, "io/late.jl")
Core.include(Base, "reflection/late.jl")
Core.include(Base, "show/late.jl")
Core.include(Base, "logging/late.jl")
Core.include(Base, "process/late.jl")
Core.include(Base, "system/late.jl")
