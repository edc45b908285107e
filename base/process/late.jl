# Commands, and the processes that run them.

include("shell_words.jl")
include("commands.jl")
include("processes.jl")
