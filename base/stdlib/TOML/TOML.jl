"Reading and writing TOML 1.0."
module TOML

using Base.TOML: ParserError, parse_document
import Dates

public Parser, ParserError, parse, parsefile, print, tryparse, tryparsefile

"May be passed first to the parsing functions. It has no effect: parsing keeps no state between documents."
struct Parser end

"""
    TOML.parse(text_or_stream) -> Dict{String,Any}

The table that a document describes. Throws a `ParserError`, which names the line.

```jldoctest
julia> TOML.parse("sizes = [1, 2]")["sizes"]
2-element Vector{Int64}:
 1
 2
```
"""
parse(text::AbstractString) = parse_document(String(text), nothing, Dates)
parse(io::IO) = parse(read(io, String))
parse(::Parser, source::Union{AbstractString,IO}) = parse(source)

"The table that the file at `path` describes. Throws a `ParserError`, which names the file and line."
function parsefile(path::AbstractString)
    isfile(path) || error(repr(path), ": No such file")
    return parse_document(read(path, String), abspath(path), Dates)
end
parsefile(::Parser, path::AbstractString) = parsefile(path)

function table_or_error(parser::Function, arguments::Tuple)
    try
        return parser(arguments...)
    catch error
        return error isa ParserError ? error : rethrow()
    end
end

"Like `TOML.parse`, but returns the `ParserError` instead of throwing it."
tryparse(arguments::Union{Parser,AbstractString,IO}...) = table_or_error(parse, arguments)

"Like `TOML.parsefile`, but returns the `ParserError` instead of throwing it."
tryparsefile(arguments::Union{Parser,AbstractString}...) = table_or_error(parsefile, arguments)

include("printing.jl")

end
