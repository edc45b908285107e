# Names that are not Julia's public interface, and that Base itself has no use for, but that
# packages call or extend. Each behaves as those packages expect.

include("arrays.jl")
include("collections.jl")
include("reductions.jl")
include("ranges.jl")
include("strings.jl")
include("numbers.jl")
include("division.jl")
include("compiler.jl")
include("llvmcall.jl")
include("platforms.jl")
include("loading.jl")
include("text.jl")
