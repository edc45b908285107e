# Reading, binary data, files and pipes.

include("errors.jl")
include("reading.jl")
include("binary.jl")
include("descriptors.jl")
include("buffered.jl")
include("files.jl")
include("pipes.jl")
include("lines.jl")
include("redirection.jl")
include("/filesystem/filesystem.jl")
