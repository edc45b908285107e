# Parsing blocks. Each `read_*` looks at the reader's next line, and either takes a block and gives
# it, or gives `nothing`. A container takes its lines, removes its markers and parses what is left.

mutable struct Reader
    const text::String
    const flavor::Symbol
    position::Int
end

at_end(reader::Reader) = reader.position > ncodeunits(reader.text)
line_end(reader::Reader) = something(findnext('\n', reader.text, reader.position), ncodeunits(reader.text) + 1)
peek_line(reader::Reader) = at_end(reader) ? "" : between(reader.text, reader.position, line_end(reader))

function take_line!(reader::Reader)
    line = peek_line(reader)
    reader.position += ncodeunits(line) + 1
    return line
end

is_blank(line::String) = all(is_blank, line)
indentation(line::String) = marker_at(line, 1) == ' ' ? run_length(line, 1) : 0
first_marker(line::String) = marker_at(line, indentation(line) + 1)

# The line without `width` columns of indentation, or `nothing` if it has fewer.
function unindented(line::String, width::Int)
    startswith(line, '\t') && return line[2:end]
    return indentation(line) >= width ? line[width+1:end] : nothing
end

# Takes the lines indented by four columns, and the blank ones among them.
function take_indented!(reader::Reader)
    lines = String[]
    while !at_end(reader)
        line = peek_line(reader)
        inner = unindented(line, 4)
        inner === nothing && !is_blank(line) && break
        push!(lines, something(inner, ""))
        take_line!(reader)
    end
    return String(rstrip(join(lines, '\n')))
end

function read_hash_header(reader::Reader)
    found = match(r"^ {0,3}(#{1,6})(?:[ \t]+(.*?))??(?:[ \t]+#+)?[ \t]*$", peek_line(reader))
    found === nothing && return nothing
    take_line!(reader)
    return Header(parse_spans(String(something(found[2], "")), reader.flavor), length(found[1]))
end

function read_underlined_header(reader::Reader)
    title, underline = take_line!(reader), strip(take_line!(reader))
    length(underline) >= 3 && underline[1] in "=-" && all(==(underline[1]), underline) || return nothing
    return Header(parse_spans(String(strip(title)), reader.flavor), underline[1] == '=' ? 1 : 2)
end

function read_fenced_code(reader::Reader)
    opening = take_line!(reader)
    indent, marker = indentation(opening), first_marker(opening)
    count = run_length(opening, indent + 1)
    language = strip(opening[indent+count+1:end])
    count >= 3 && !(marker in language) || return nothing
    lines = String[]
    while !at_end(reader)
        line = take_line!(reader)
        depth = indentation(line)
        if depth <= indent && first_marker(line) == marker && run_length(line, depth + 1) == count
            code = join(lines, '\n')
            return language == "math" ? LaTeX(code) : Code(language, code)
        end
        push!(lines, line[min(depth, indent)+1:end])
    end
    return nothing
end

function read_quote(reader::Reader)
    lines = String[]
    while (line = peek_line(reader); first_marker(line) == '>' && indentation(line) < 4)
        take_line!(reader)
        push!(lines, chopprefix(line[indentation(line)+2:end], " "))
    end
    return BlockQuote(parse_blocks(join(lines, '\n'), reader.flavor))
end

function read_admonition(reader::Reader)
    found = match(r"^!!! ([a-z]+)(?: \"(.*)\")?\s*$", take_line!(reader))
    found === nothing && return nothing
    title = found[2] === nothing ? uppercasefirst(found[1]) : found[2]
    return Admonition(found[1], title, parse_blocks(take_indented!(reader), reader.flavor))
end

function read_footnote(reader::Reader)
    found = match(r"^\[\^(\w+)\]:(.*)$", take_line!(reader))
    found === nothing && return nothing
    text = string(lstrip(found[2]), '\n', take_indented!(reader))
    return Footnote(found[1], parse_blocks(text, reader.flavor))
end

# For the first line of a list item: its number or -1, and the width of all before its content.
function list_marker(line::String)
    start = indentation(line) + 1
    start <= 4 || return nothing
    stop = start
    while isdigit(marker_at(line, stop)) && stop < start + 9
        stop += 1
    end
    marker_at(line, stop) in (stop == start ? "*+-" : ".)") || return nothing
    marker_at(line, stop + 1) in (' ', '\0') || return nothing
    return stop == start ? -1 : Base.parse(Int, line[start:stop-1]), stop + 1
end

function read_list(reader::Reader)
    marker = list_marker(peek_line(reader))
    marker === nothing && return nothing
    list, items = List(marker[1]), Vector{String}[]
    width, blanks = typemax(Int), 0
    while !at_end(reader) && blanks < 2
        line = peek_line(reader)
        if is_blank(line)
            blanks += 1
            push!(items[end], "")
        else
            inner = isempty(items) ? nothing : unindented(line, width)
            if inner === nothing
                marker = list_marker(line)
                marker !== nothing && (marker[1] >= 0) == isordered(list) || break
                width = marker[2]
                push!(items, String[line[width+1:end]])
            else
                push!(items[end], inner)
            end
            list.loose |= blanks > 0
            blanks = 0
        end
        take_line!(reader)
    end
    for lines in items
        push!(list.items, parse_blocks(join(lines, '\n'), reader.flavor))
    end
    return list
end

function read_rule(reader::Reader)
    marks = filter(!is_blank, take_line!(reader))
    return length(marks) >= 3 && all(==(marks[1]), marks) ? HorizontalRule() : nothing
end

function table_cells(line::String)
    cells = String[replace(strip(cell), "\\|" => "|") for cell in eachsplit(line, r"(?<!\\)\|")]
    length(cells) > 1 || return nothing
    isempty(cells[1]) && popfirst!(cells)
    isempty(cells[end]) && pop!(cells)
    return cells
end

function column_alignment(rule::String)
    startswith(rule, ':') || return :r
    return endswith(rule, ':') ? :c : :l
end

function read_table(reader::Reader)
    heading, rules = table_cells(take_line!(reader)), table_cells(take_line!(reader))
    (heading === nothing || rules === nothing || isempty(heading)) && return nothing
    all(rule -> length(rule) >= 3 && all(in("-:"), rule), rules) || return nothing
    rows = [heading]
    while (cells = table_cells(peek_line(reader))) !== nothing
        push!(rows, cells)
        take_line!(reader)
    end
    length(rows) > 1 || return nothing
    columns = eachindex(heading)
    return Table([Any[parse_spans(get(row, j, ""), reader.flavor) for j in columns] for row in rows],
                 Symbol[column_alignment(get(rules, j, "")) for j in columns])
end

# A formula or an interpolated value that starts a block is one of its own.
function read_dollar(reader::Reader)
    found = parse_dollar(Spans(reader.text, reader.flavor, Tuple{Char,Int}[]), reader.position)
    found === nothing && return nothing
    block, reader.position = found
    return block
end

# Gives the reader's lines back if `read` finds no block.
function attempt(read, reader::Reader)
    start = reader.position
    block = read(reader)
    block === nothing && (reader.position = start)
    return block
end

# A block of the kinds that may end a paragraph with no blank line between.
function read_interrupting(reader::Reader)
    line = peek_line(reader)
    indentation(line) < 4 || return nothing
    marker = first_marker(line)
    marker == '#' && return read_hash_header(reader)
    marker == '>' && return read_quote(reader)
    marker == '!' && return attempt(read_admonition, reader)
    (marker == '`' || marker == '~') && return attempt(read_fenced_code, reader)
    return read_list(reader)
end

function read_block(reader::Reader)
    line = peek_line(reader)
    unindented(line, 4) === nothing || return Code(take_indented!(reader))
    marker = first_marker(line)
    block = marker == '$' ? read_dollar(reader) :
            marker == '[' ? attempt(read_footnote, reader) : read_interrupting(reader)
    block === nothing && '|' in line && reader.flavor !== :common && (block = attempt(read_table, reader))
    block === nothing && (marker == '*' || marker == '-') && (block = attempt(read_rule, reader))
    return block === nothing ? attempt(read_underlined_header, reader) : block
end

# Adds a paragraph, and the block that ended it if one did.
function read_paragraph!(blocks::Vector{Any}, reader::Reader)
    buffer = IOBuffer()
    line = String(lstrip(take_line!(reader)))
    following = nothing
    print(buffer, line)
    while !is_blank(peek_line(reader)) && (following = read_interrupting(reader)) === nothing
        print(buffer, endswith(line, '\\') ? '\n' : ' ')
        line = take_line!(reader)
        print(buffer, line)
    end
    push!(blocks, Paragraph(parse_spans(String(take!(buffer)), reader.flavor)))
    following === nothing || push!(blocks, following)
    return blocks
end

function parse_blocks(text::String, flavor::Symbol)
    reader, blocks = Reader(text, flavor, 1), Any[]
    while !at_end(reader)
        if is_blank(peek_line(reader))
            take_line!(reader)
        else
            block = read_block(reader)
            block === nothing ? read_paragraph!(blocks, reader) : push!(blocks, block)
        end
    end
    return blocks
end
