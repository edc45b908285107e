# Fuzzes the TOML parser. It must give a `ParserError`, or a table that prints as text with the same meaning.
include("library.jl")
import Dates, TOML
const Library = instrumented_library("toml/TOML.jl")

function (input::String)
    table = try
        Library.parse_document(input, nothing, Dates)
    catch problem
        return problem isa Library.ParserError ? sprint(showerror, problem) : rethrow()
    end
    again = TOML.parse(sprint(TOML.print, table))
    isequal(again, table) || error("printing changes $table to $again")
end
