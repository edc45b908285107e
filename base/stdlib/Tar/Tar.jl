"Reading and writing tar archives of files, folders and symbolic links."
module Tar

import SHA

public Header, create, extract, list, rewrite, tree_hash

const Source = Union{AbstractString,Base.AbstractCmd,IO}

with_stream(f::Function, io::IO, ::String) = f(io)
with_stream(f::Function, source::Source, mode::String) = open(f, source, mode)

include("headers.jl")
include("reading.jl")
include("trees.jl")

end
