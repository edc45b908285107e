# The tree of a document. Any other value may stand in it too, and is written by its `show` method.

"A Markdown document: the blocks in `content`, and anything known about it in `meta`."
mutable struct MD
    content::Vector{Any}
    meta::Dict{Symbol,Any}
    MD(content::AbstractVector, meta::AbstractDict=Dict{Symbol,Any}()) = new(content, meta)
end
MD(blocks...) = MD(Any[blocks...])

Base.push!(document::MD, block) = (push!(document.content, block); document)
Base.getindex(document::MD, i...) = document.content[i...]
Base.setindex!(document::MD, block, i...) = setindex!(document.content, block, i...)
Base.firstindex(::MD) = 1
Base.lastindex(document::MD) = length(document.content)
Base.length(document::MD) = length(document.content)
Base.isempty(document::MD) = isempty(document.content)
Base.copy(document::MD) = MD(copy(document.content), copy(document.meta))
Base.:(==)(a::MD, b::MD) = html(a) == html(b)
Base.hash(document::MD, h::UInt) = hash(html(document), h)

abstract type MarkdownElement end

mutable struct Paragraph <: MarkdownElement
    content::Any
end
Paragraph() = Paragraph(Any[])

mutable struct Header{level} <: MarkdownElement
    text::Any
end
Header(text, level::Int=1) = Header{level}(text)
header_level(::Header{level}) where {level} = level::Int

# A block or a span, by where it stands.
mutable struct Code <: MarkdownElement
    language::String
    code::String
end
Code(code) = Code("", code)

# A reference if `text` is `nothing`, and otherwise the note.
mutable struct Footnote <: MarkdownElement
    id::String
    text::Any
end

mutable struct BlockQuote <: MarkdownElement
    content::Any
end
BlockQuote() = BlockQuote(Any[])

mutable struct Admonition <: MarkdownElement
    category::String
    title::String
    content::Vector
end

mutable struct List <: MarkdownElement
    items::Vector{Any}
    ordered::Int # The first number, or -1 for bullets.
    loose::Bool  # Blank lines separate its parts.
    List(items::AbstractVector, ordered::Integer=-1, loose::Bool=false) = new(items, ordered, loose)
end
List(ordered::Integer) = List(Any[], ordered)
List(items...) = List(Any[items...])
isordered(list::List) = list.ordered >= 0

mutable struct HorizontalRule <: MarkdownElement end

mutable struct LineBreak <: MarkdownElement end

mutable struct Italic <: MarkdownElement
    text::Any
end

mutable struct Bold <: MarkdownElement
    text::Any
end

mutable struct Image <: MarkdownElement
    url::String
    alt::String
end

mutable struct Link <: MarkdownElement
    text::Any
    url::String
end

mutable struct LaTeX
    formula::String
end

mutable struct Table
    rows::Vector{Vector{Any}} # The first is the heading.
    align::Vector{Symbol}     # :l, :c or :r
end

# What the writers share.

# Writes each of `blocks`, with `between` between them.
function write_blocks(write_block, io::IO, blocks::AbstractVector, between::String)
    for (i, block) in enumerate(blocks)
        i > 1 && print(io, between)
        write_block(io, block)
    end
end

# Writes the lines of `text` with `first` before the first and `rest` before the others.
function write_prefixed(io::IO, text::AbstractString, first::String, rest::String=first)
    for (i, line) in enumerate(eachsplit(text, '\n'))
        prefix = i == 1 ? first : rest
        print(io, i == 1 ? "" : "\n", isempty(line) ? rstrip(prefix) : prefix, line)
    end
end

# The width of text on a terminal, where colour sequences take none.
visible_width(text::AbstractString) =
    textwidth('\e' in text ? replace(text, r"\e\[[0-9;]*m" => "") : text)

# The cells of a table as text, each padded to the width of its column, and those widths.
function padded_cells(cell_text, table::Table, least::Int)
    cells = Vector{String}[String[cell_text(cell) for cell in row] for row in table.rows]
    widths = fill(least, length(table.align))
    for row in cells, (j, cell) in enumerate(row)
        widths[j] = max(widths[j], visible_width(cell))
    end
    for row in cells, (j, cell) in enumerate(row)
        spare = widths[j] - visible_width(cell)
        left = table.align[j] === :l ? 0 : table.align[j] === :r ? spare : spare ÷ 2
        row[j] = string(' '^left, cell, ' '^(spare - left))
    end
    return cells, widths
end
