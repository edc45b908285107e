# Writing a document as reStructuredText.

"""
    rst([io], document)

Write a document as reStructuredText, or without `io` return that text.
"""
rst(@nospecialize block) = sprint(rst, block)
rst(io::IO, @nospecialize(value)) = (rstinline(io, value); println(io))
rst(io::IO, blocks::Vector) = write_blocks(rst, io, blocks, "\n")
rst(io::IO, document::MD) = rst(io, document.content)
rst(io::IO, paragraph::Paragraph) = println(io, rstinline(paragraph.content))
rst(io::IO, block::BlockQuote) = rst_indented(io, "", rst(block.content))
rst(io::IO, formula::LaTeX) = rst_indented(io, ".. math::\n\n", formula.formula)
rst(io::IO, note::Footnote) = rst_indented(io, ".. [$(note.id)]\n", rst(note.text))
rst(io::IO, ::HorizontalRule) = println(io, "-----")
rst(io::IO, code::Code) =
    rst_indented(io, ".. code-block:: $(isempty(code.language) ? "julia" : code.language)\n\n", code.code)

function rst_indented(io::IO, heading::String, text::String)
    print(io, heading)
    write_prefixed(io, rstrip(text), "    ")
    println(io)
end

function rst(io::IO, header::Header)
    title = rstinline(header.text)
    println(io, title, '\n', "*=-~:^"[header_level(header)]^textwidth(title))
end

function rst(io::IO, box::Admonition)
    title = box.title == uppercasefirst(box.category) ? "" : " $(box.title)"
    rst_indented(io, ".. $(box.category)::$title\n", rst(box.content))
end

function rst(io::IO, list::List)
    for (i, item) in enumerate(list.items)
        marker = isordered(list) ? "$(list.ordered + i - 1). " : "* "
        write_prefixed(io, rstrip(rst(item)), marker, ' '^length(marker))
        println(io)
    end
end

function rst(io::IO, table::Table)
    cells, widths = padded_cells(rstinline, table, 0)
    rule(mark::Char) = println(io, '+', join((mark^(width + 2) for width in widths), '+'), '+')
    rule('-')
    for (i, row) in enumerate(cells)
        println(io, "| ", join(row, " | "), " |")
        rule(i == 1 ? '=' : '-')
    end
end

rstinline(@nospecialize span) = sprint(rstinline, span)
rstinline(io::IO, @nospecialize(value)) = plaininline(io, value)
rstinline(io::IO, text::AbstractString) = print(io, replace(text, "\\" => "\\\\"))
rstinline(io::IO, spans::Vector) = write_blocks(rstinline, io, spans, "")
rstinline(io::IO, code::Code) = print(io, "``", code.code, "``")
rstinline(io::IO, span::Bold) = print(io, "**", rstinline(span.text), "**")
rstinline(io::IO, span::Italic) = print(io, '*', rstinline(span.text), '*')
rstinline(io::IO, link::Link) = print(io, '`', rstinline(link.text), " <", link.url, ">`_")
rstinline(io::IO, image::Image) = rstinline(io, Link(image.alt, image.url))
rstinline(io::IO, note::Footnote) = print(io, '[', note.id, "]_")
rstinline(io::IO, formula::LaTeX) = print(io, ":math:`", formula.formula, '`')

Base.show(io::IO, ::MIME"text/rst", document::MD) = rst(io, document)
