# Writing a document as Markdown again.

"""
    plain([io], document)

Write a document as Markdown, or without `io` return that text.
"""
plain(@nospecialize block) = sprint(plain, block)
plain(io::IO, @nospecialize(value)) = (show(io, MIME"text/plain"(), value); println(io))
plain(io::IO, blocks::Vector) = write_blocks(plain, io, blocks, "\n")
plain(io::IO, document::MD) = plain(io, document.content)
plain(io::IO, paragraph::Paragraph) = (plaininline(io, paragraph.content); println(io))
plain(io::IO, header::Header) = println(io, '#'^header_level(header), ' ', plaininline(header.text))
plain(io::IO, ::HorizontalRule) = println(io, "---")
plain(io::IO, formula::LaTeX) = println(io, "\$\$\n", formula.formula, "\n\$\$")

longest_backticks(text::String) = '`' in text ? maximum(m -> length(m.match), eachmatch(r"`+", text)) : 0

function plain(io::IO, code::Code)
    fence = '`'^max(3, occursin(r"^`"m, code.code) ? longest_backticks(code.code) + 1 : 0)
    println(io, fence, code.language, '\n', code.code, '\n', fence)
end

function plain_nested(io::IO, @nospecialize(content), first::String, rest::String=first)
    write_prefixed(io, rstrip(plain(content)), first, rest)
    println(io)
end

plain(io::IO, block::BlockQuote) = (plain_nested(io, block.content, "> "); println(io))

function plain(io::IO, list::List)
    for (i, item) in enumerate(list.items)
        marker = isordered(list) ? "$(list.ordered + i - 1). " : "  * "
        plain_nested(io, item, marker, ' '^length(marker))
    end
end

function plain(io::IO, note::Footnote)
    print(io, "[^", note.id, "]:")
    if note.text isa Vector && length(note.text) == 1 && note.text[1] isa Paragraph
        print(io, ' ', plain(note.text))
    else
        println(io)
        plain_nested(io, note.text, "    ")
        println(io)
    end
end

function plain(io::IO, box::Admonition)
    println(io, "!!! ", box.category, box.title == uppercasefirst(box.category) ? "" : " \"$(box.title)\"")
    plain_nested(io, box.content, "    ")
    println(io)
end

function plain(io::IO, table::Table)
    cells, widths = padded_cells(cell -> replace(plaininline(cell), "|" => "\\|"), table, 3)
    for (i, row) in enumerate(cells)
        println(io, "| ", join(row, " | "), " |")
        i == 1 || continue
        for (width, side) in zip(widths, table.align)
            print(io, side === :r ? "| " : "|:", '-'^width, side === :l ? ' ' : ':')
        end
        println(io, '|')
    end
end

plaininline(@nospecialize span) = sprint(plaininline, span)
plaininline(io::IO, @nospecialize(value)) = show(io, MIME"text/plain"(), value)
plaininline(io::IO, text::AbstractString) = print(io, text)
plaininline(io::IO, spans::Vector) = write_blocks(plaininline, io, spans, "")
plaininline(io::IO, span::Bold) = print(io, "**", plaininline(span.text), "**")
plaininline(io::IO, span::Italic) = print(io, '*', plaininline(span.text), '*')
plaininline(io::IO, link::Link) = print(io, '[', plaininline(link.text), "](", link.url, ')')
plaininline(io::IO, image::Image) = print(io, "![", image.alt, "](", image.url, ')')
plaininline(io::IO, note::Footnote) = print(io, "[^", note.id, ']')
plaininline(io::IO, formula::LaTeX) = print(io, '$', formula.formula, '$')
plaininline(io::IO, ::LineBreak) = println(io)

function plaininline(io::IO, code::Code)
    fence = '`'^((longest_backticks(code.code) + 1) | 1) # An even number would make a formula.
    gap = startswith(code.code, '`') || endswith(code.code, '`') ? " " : ""
    print(io, fence, gap, code.code, gap, fence)
end

Base.show(io::IO, document::MD) = plain(io, document)
Base.show(io::IO, ::MIME"text/markdown", document::MD) = plain(io, document)
Base.show(io::IO, formula::LaTeX) = plaininline(io, formula)
