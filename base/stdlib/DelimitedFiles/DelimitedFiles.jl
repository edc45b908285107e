"Reading and writing tables of delimited text."
module DelimitedFiles

export readdlm, writedlm

using Base: between

const Cell = SubString{String}

# The cells of a text in reading order, with the index of each row's last cell and its line.
struct Table
    cells::Vector{Cell}
    row_ends::Vector{Int}
    lines::Vector{Int}
end

mutable struct Scanner
    const text::String
    const delimiter::Union{Char,Nothing} # `nothing` for runs of white space.
    const eol::Char
    const quotes::Bool
    const comment::Union{Char,Nothing}
    i::Int
    line::Int
end

at_end(s::Scanner) = s.i > ncodeunits(s.text)
current(s::Scanner) = s.text[s.i]
step!(s::Scanner) = (s.line += current(s) == s.eol; s.i = nextind(s.text, s.i))
is_delimiter(s::Scanner, c::Char) = s.delimiter === nothing ? c != s.eol && (c == ' ' || c == '\t' || c == '\r') : c == s.delimiter

function at_row_end(s::Scanner)
    at_end(s) && return true
    c = current(s)
    return c == s.eol || c === s.comment || (c == '\r' && s.eol == '\n' && get(codeunits(s.text), s.i + 1, 0x0a) == 0x0a)
end

function skip_line!(s::Scanner)
    line = s.line
    while s.line == line && !at_end(s)
        step!(s)
    end
end

function skip_spaces!(s::Scanner)
    while s.delimiter === nothing && !at_end(s) && is_delimiter(s, current(s))
        step!(s)
    end
end

function read_quoted!(s::Scanner)
    line, start, doubled = s.line, step!(s), false
    while true
        at_end(s) && error("the quoted field that starts on line $line is never closed")
        closes, stop = current(s) == '"', s.i
        step!(s)
        closes || continue
        if at_row_end(s) || is_delimiter(s, current(s))
            cell = between(s.text, start, stop)
            return doubled ? SubString(replace(cell, "\"\"" => "\"")) : cell
        end
        current(s) == '"' || error("unexpected character $(repr(current(s))) after quoted field on line $(s.line)")
        doubled = true
        step!(s)
    end
end

function read_cell!(s::Scanner)
    s.quotes && !at_end(s) && current(s) == '"' && return read_quoted!(s)
    start = s.i
    while !at_row_end(s) && !is_delimiter(s, current(s))
        step!(s)
    end
    return between(s.text, start, s.i)
end

function read_table!(s::Scanner, skipblanks::Bool)
    table = Table(Cell[], Int[], Int[])
    while (skip_spaces!(s); !at_end(s))
        if !(at_row_end(s) && (skipblanks || current(s) === s.comment))
            push!(table.lines, s.line)
            while true
                push!(table.cells, read_cell!(s))
                skip_spaces!(s)
                at_row_end(s) && break
                s.delimiter === nothing || step!(s)
            end
            push!(table.row_ends, length(table.cells))
        end
        skip_line!(s)
    end
    return table
end

row_start(table::Table, row::Int) = row == 1 ? 0 : table.row_ends[row-1]

# Short rows are filled with empty cells.
function cell_at(table::Table, row::Int, column::Int)
    i = row_start(table, row) + column
    return i <= table.row_ends[row] ? table.cells[i] : SubString("")
end

# The value of a cell as a `T`, or `nothing`.
cell_value(::Type{T}, cell::Cell) where {T<:Number} = tryparse(T, cell)
cell_value(::Type{T}, cell::Cell) where {T<:AbstractString} = convert(T, cell)
cell_value(::Type{T}, cell::Cell) where {T<:AbstractChar} = length(cell) == 1 ? T(first(cell)) : nothing
cell_value(::Type{Any}, cell::Cell) = @something(tryparse(Int, cell), tryparse(Bool, cell), tryparse(Float64, cell), cell)
cell_value(::Type, ::Cell) = nothing

# The matrix of some rows; `nothing` if a cell is not a `T`, unless that is an error.
function convert_rows(::Type{T}, table::Table, rows::UnitRange{Int}, columns::Int, strict::Bool) where {T}
    values = Matrix{T}(undef, length(rows), columns)
    for (i, row) in enumerate(rows), column in 1:columns
        cell = cell_at(table, row, column)
        value = cell_value(T, cell)
        if value === nothing
            strict || return nothing
            error("line $(table.lines[row]), column $column: ", isempty(cell) ? "missing value" : "$(repr(cell)) cannot be read as $T")
        end
        values[i, column] = value
    end
    return values
end

source_text(path::AbstractString) = ispath(path) && !isdir(path) ? read(path, String) : throw(ArgumentError("Cannot open '$path': not a file"))
source_text(io::IO) = read(io, String)
source_text(bytes::AbstractVector{UInt8}) = String(copy(bytes))

# `T` is `nothing` to choose between numbers and anything. `use_mmap` and `dims` are only hints.
function read_delimited(source, delimiter, T, eol; header::Bool=false, skipstart::Integer=0, skipblanks::Bool=true,
                        quotes::Bool=true, comments::Bool=false, comment_char::AbstractChar='#', use_mmap::Bool=false,
                        dims=nothing, unknown...)
    isempty(unknown) || throw(ArgumentError("unknown option $(first(keys(unknown)))"))
    text = source_text(source)
    eol == '\n' && !('\n' in text) && '\r' in text && (eol = '\r') # As old Macs saved files.
    scanner = Scanner(text, delimiter, eol, quotes, comments ? Char(comment_char) : nothing, startswith(text, '\ufeff') ? 4 : 1, 1)
    foreach(_ -> skip_line!(scanner), 1:skipstart)
    table = read_table!(scanner, skipblanks)
    count = length(table.row_ends)
    count > 0 || throw(ArgumentError("there are no rows to read"))
    columns = maximum(row -> table.row_ends[row] - row_start(table, row), 1:count)
    rows = 1+header:count
    values = @something(convert_rows(something(T, Float64), table, rows, columns, T !== nothing),
        convert_rows(Any, table, rows, columns, true))
    return header ? (values, convert_rows(AbstractString, table, 1:1, columns, true)) : values
end

"""
    readdlm(source, [delimiter], [T], [eol]; header=false, skipstart=0, skipblanks=true, quotes=true,
            comments=false, comment_char='#')

Reads a matrix from a file, stream or bytes; white space delimits by default. Without `T` it holds
`Float64`s if it can, and numbers and strings otherwise. With `header`, returns the first row too.
"""
readdlm(source; options...) = read_delimited(source, nothing, nothing, '\n'; options...)
readdlm(source, T::Type; options...) = read_delimited(source, nothing, T, '\n'; options...)
function readdlm(source, delimiter::AbstractChar, eol::AbstractChar='\n'; options...)
    return read_delimited(source, Char(delimiter), nothing, Char(eol); options...)
end
function readdlm(source, delimiter::AbstractChar, T::Type, eol::AbstractChar='\n'; options...)
    return read_delimited(source, Char(delimiter), T, Char(eol); options...)
end

write_cell(io::IO, value, delimiter, quotes::Bool) = print(io, value)
function write_cell(io::IO, text::AbstractString, delimiter, quotes::Bool)
    needs_quotes = quotes && ('"' in text || '\n' in text || occursin(string(delimiter), text))
    return needs_quotes ? print(io, '"', replace(text, '"' => "\"\""), '"') : print(io, text)
end

rows_of(matrix::AbstractMatrix) = eachrow(matrix)
rows_of(rows) = rows
cells_of(row::Union{Number,AbstractString,Symbol}) = (row,)
cells_of(row) = row

"Writes a matrix, or any collection of rows, to a file or stream, with `delimiter` between the cells."
function writedlm(io::IO, table, delimiter='\t'; quotes::Bool=true)
    buffer = IOBuffer()
    for row in rows_of(table)
        for (column, value) in enumerate(cells_of(row))
            column > 1 && print(buffer, delimiter)
            write_cell(buffer, value, delimiter, quotes)
        end
        write(buffer, '\n')
        position(buffer) > 1 << 16 && write(io, take!(buffer))
    end
    write(io, take!(buffer))
    return nothing
end
function writedlm(path::AbstractString, table, delimiter='\t'; options...)
    return open(io -> writedlm(io, table, delimiter; options...), path, "w")
end

Base.show(io::IO, ::MIME"text/csv", table::AbstractVecOrMat) = writedlm(io, table, ',')
Base.show(io::IO, ::MIME"text/tab-separated-values", table::AbstractVecOrMat) = writedlm(io, table, '\t')

end
