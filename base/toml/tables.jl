# The structure of a document: values, arrays, tables and their headers.

function read_value!(scanner::Scanner)
    (sees(scanner, '"') || sees(scanner, '\'')) && return read_string!(scanner, true)
    accept!(scanner, '[') && return read_array!(scanner)
    accept!(scanner, '{') && return read_inline_table!(scanner)
    at_end(scanner) && fail(scanner, ErrUnexpectedEofExpectedValue)
    value = accept!(scanner, "true") ? true : accept!(scanner, "false") ? false :
            sees_date(scanner) ? read_date!(scanner) : sees_time(scanner) ? read_time!(scanner) : read_number!(scanner)
    (is_bare(peek(scanner)) || sees(scanner, '.')) && fail(scanner, ErrGenericValueError)
    return value
end

function holds_only(items::Vector{Any}, ::Type{T}) where {T}
    return !isempty(items) && all(item -> item isa T, items)
end

# An array of one kind of plain value has that as its element type.
function narrowed(items::Vector{Any})
    holds_only(items, String) && return String[item::String for item in items]
    holds_only(items, Int64) && return Int64[item::Int64 for item in items]
    holds_only(items, UInt64) && return UInt64[item::UInt64 for item in items]
    holds_only(items, Float64) && return Float64[item::Float64 for item in items]
    holds_only(items, Bool) && return Bool[item::Bool for item in items]
    return items
end

function read_array!(scanner::Scanner)
    items = Any[]
    skip_blank_lines!(scanner)
    while !accept!(scanner, ']')
        push!(items, read_value!(scanner))
        skip_blank_lines!(scanner)
        accept!(scanner, ',') || sees(scanner, ']') || fail(scanner, ErrExpectedCommaBetweenItemsArray)
        skip_blank_lines!(scanner)
    end
    return narrowed(items)
end

function read_inline_table!(scanner::Scanner)
    table = Table()
    skip_spaces!(scanner)
    while !accept!(scanner, '}')
        read_assignment!(scanner, table)
        skip_spaces!(scanner)
        sees(scanner, '}') && continue
        accept!(scanner, ',') || fail(scanner, ErrExpectedCommaBetweenItemsInlineTable)
        skip_spaces!(scanner)
        sees(scanner, '}') && fail(scanner, ErrTrailingCommaInlineTable)
    end
    scanner.origins[table] = INLINE
    return table
end

origin(scanner::Scanner, @nospecialize(container)) = get(scanner.origins, container, NO_ORIGIN)

# The table under `key`, made if need be. A header may pass through what other headers have
# defined, and then means the last table of an array; a dotted key may not.
function descend!(scanner::Scanner, table::Table, key::String, start::Int, in_header::Bool)
    child = get!(Table, table, key)
    child isa Union{Table,Vector} || fail(scanner, ErrKeyAlreadyHasValue, start)
    made = origin(scanner, child)
    made === INLINE && fail(scanner, ErrAddKeyToInlineTable, start)
    made === HEADER && !in_header && fail(scanner, ErrDuplicatedKey, start)
    child isa Table && return child
    made === HEADER || fail(scanner, ErrArrayTreatedAsDictionary, start)
    return last(child::Vector{Any})::Table
end

# Reads a dotted key, and returns its last part with the table that is to hold it.
function read_path!(scanner::Scanner, table::Table, in_header::Bool)
    start = scanner.position
    key = read_key!(scanner)
    while accept!(scanner, '.')
        table = descend!(scanner, table, key, start, in_header)
        key = read_key!(scanner)
    end
    return table, key
end

function read_assignment!(scanner::Scanner, section::Table)
    table, key = read_path!(scanner, section, false)
    sees(scanner, '=') || fail(scanner, ErrExpectedEqualAfterKey)
    haskey(table, key) && fail(scanner, ErrKeyAlreadyHasValue)
    advance!(scanner)
    skip_spaces!(scanner)
    table[key] = read_value!(scanner)
    return nothing
end

function read_table_header!(scanner::Scanner)
    parent, key = read_path!(scanner, scanner.root, true)
    sees(scanner, ']') || fail(scanner, ErrExpectedEndOfTable)
    table = get!(Table, parent, key)
    origin(scanner, table) === NO_ORIGIN || fail(scanner, ErrDuplicatedKey)
    table isa Table || fail(scanner, ErrKeyAlreadyHasValue)
    scanner.origins[table] = HEADER
    advance!(scanner)
    return table
end

function read_array_header!(scanner::Scanner)
    parent, key = read_path!(scanner, scanner.root, true)
    accept!(scanner, "]]") || fail(scanner, ErrExpectedEndArrayOfTable)
    haskey(parent, key) || (scanner.origins[get!(Vector{Any}, parent, key)] = HEADER)
    tables = parent[key]
    tables isa Vector || fail(scanner, ErrRedefineTableArray, scanner.position - 1)
    origin(scanner, tables) === HEADER || fail(scanner, ErrAddArrayToStaticArray, scanner.position - 1)
    table = Table()
    push!(tables::Vector{Any}, table)
    return table
end

"""
The table that `text` describes; throws a `ParserError` that names `filepath`. Dates and times are
made by the constructors of the module `dates`.
"""
function parse_document(text::String, filepath::Union{String,Nothing}=nothing, dates::Module=TOML)
    scanner = Scanner(text, filepath, dates, Table(), IdDict{Any,Origin}(), 1)
    (accept!(scanner, "\xff\xfe") || accept!(scanner, "\xfe\xff")) && fail(scanner, ErrInvalidEncoding, 1)
    accept!(scanner, "\ufeff")
    section = scanner.root
    skip_blank_lines!(scanner)
    while !at_end(scanner)
        if accept!(scanner, "[[")
            section = read_array_header!(scanner)
        elseif accept!(scanner, '[')
            section = read_table_header!(scanner)
        else
            read_assignment!(scanner, section)
        end
        skip_remark!(scanner)
        at_end(scanner) || accept_newline!(scanner) || fail(scanner, ErrExpectedNewLineKeyValue)
        skip_blank_lines!(scanner)
    end
    return scanner.root
end
