# A method's code at the stages before LLVM, as data and as text.

include("code_info.jl")
include("bytecode.jl")
include("lowered.jl")
include("optimized.jl")
include("printing.jl")
