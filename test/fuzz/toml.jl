# Fuzzes the TOML parser. It must give a `ParserError`, or a table that prints as text with the same meaning.
include("library.jl")
const Library = instrumented_library(:TOML)

function (input::String)
    table = Library.tryparse(input)
    table isa Library.ParserError && return sprint(showerror, table)
    again = Library.parse(sprint(Library.print, table))
    isequal(again, table) || error("printing changes $table to $again")
end
