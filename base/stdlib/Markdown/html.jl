# Writing a document as HTML.

function htmlesc(io::IO, text::AbstractString)
    for c in text
        c == '<' ? print(io, "&lt;") :
        c == '>' ? print(io, "&gt;") :
        c == '&' ? print(io, "&amp;") :
        c == '"' ? print(io, "&quot;") :
        c in "'`!\$%()=+{}[]" ? print(io, "&#", Int(c), ';') : print(io, c)
    end
end
htmlesc(text::Union{AbstractString,Symbol}) = sprint(htmlesc, string(text))

function withtag(write_content, io::IO, tag::Union{Symbol,String}, attributes::Pair...)
    print(io, '<', tag)
    for (name, value) in attributes
        print(io, ' ', name, "=\"", htmlesc(string(value)), '"')
    end
    write_content === nothing && return print(io, " />")
    print(io, '>')
    write_content()
    print(io, "</", tag, '>')
end

# Writes a foreign value in the richest form that it has.
function tohtml(io::IO, @nospecialize(value))
    for mime in ("text/html", "image/svg+xml")
        showable(mime, value) && return show(io, mime, value)
    end
    showable("image/png", value) || return htmlesc(io, repr("text/plain", value; context=io))
    print(io, "<img src=\"data:image/png;base64,", Base64.base64encode(repr("image/png", value)), "\" />")
end

"""
    html([io], document)

Write a document as HTML, or without `io` return that text.
"""
html(@nospecialize block) = sprint(html, block)
html(io::IO, @nospecialize(value)) = tohtml(io, value)
html(io::IO, blocks::Vector) = foreach(block -> (html(io, block); println(io)), blocks)
html(io::IO, document::MD) = html(io, document.content)
html(io::IO, paragraph::Paragraph) = withtag(() -> htmlinline(io, paragraph.content), io, :p)
html(io::IO, header::Header) = withtag(() -> htmlinline(io, header.text), io, "h$(header_level(header))")
html(io::IO, block::BlockQuote) = withtag(() -> (println(io); html(io, block.content)), io, :blockquote)
html(io::IO, ::HorizontalRule) = withtag(nothing, io, :hr)

function html(io::IO, code::Code)
    class = isempty(code.language) ? () : (:class => "language-$(code.language)",)
    withtag(() -> withtag(() -> htmlesc(io, code.code), io, :code, class...), io, :pre)
end

function html(io::IO, list::List)
    start = list.ordered > 1 ? (:start => list.ordered,) : ()
    withtag(io, isordered(list) ? :ol : :ul, start...) do
        for item in list.items
            println(io)
            withtag(() -> html(io, item), io, :li)
        end
        println(io)
    end
end

function html_box(io::IO, kind::String, title::String, @nospecialize(content), attributes::Pair...)
    withtag(io, :div, attributes...) do
        withtag(() -> htmlesc(io, title), io, :p, :class => "$kind-title")
        html(io, content)
    end
end

html(io::IO, note::Footnote) =
    html_box(io, "footnote", note.id, note.text, :class => "footnote", :id => "footnote-$(note.id)")
html(io::IO, box::Admonition) =
    html_box(io, "admonition", box.title, box.content, :class => "admonition $(box.category)")

function html(io::IO, table::Table)
    withtag(io, :table) do
        for (i, row) in enumerate(table.rows)
            print(io, "<tr>")
            for (cell, side) in zip(row, table.align)
                align = side === :l ? "left" : side === :r ? "right" : "center"
                withtag(() -> htmlinline(io, cell), io, i == 1 ? :th : :td, :align => align)
            end
            print(io, "</tr>")
        end
    end
end

htmlinline(io::IO, @nospecialize(value)) = tohtml(io, value)
htmlinline(io::IO, text::AbstractString) = htmlesc(io, text)
htmlinline(io::IO, spans::Vector) = write_blocks(htmlinline, io, spans, "")
htmlinline(io::IO, code::Code) = withtag(() -> htmlesc(io, code.code), io, :code)
htmlinline(io::IO, span::Bold) = withtag(() -> htmlinline(io, span.text), io, :strong)
htmlinline(io::IO, span::Italic) = withtag(() -> htmlinline(io, span.text), io, :em)
htmlinline(io::IO, link::Link) = withtag(() -> htmlinline(io, link.text), io, :a, :href => link.url)
htmlinline(io::IO, image::Image) = withtag(nothing, io, :img, :src => image.url, :alt => image.alt)
htmlinline(io::IO, ::LineBreak) = withtag(nothing, io, :br)
htmlinline(io::IO, note::Footnote) =
    withtag(() -> print(io, '[', note.id, ']'), io, :a, :href => "#footnote-$(note.id)", :class => "footnote")

Base.show(io::IO, ::MIME"text/html", document::MD) =
    withtag(() -> html(io, document), io, :div, :class => "markdown")
