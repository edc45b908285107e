# Writing a document for a terminal. Blocks are written without a final line break.

const MARGIN = "  "
const HEADER_UNDERLINES = ('≡', '=', '–', '-', '⋅')
const ADMONITION_COLORS = Dict("danger" => :light_red, "warning" => :yellow, "note" => :light_black,
                               "info" => :light_cyan, "compat" => :light_cyan, "tip" => :light_green)

"""
    term(io, document[, columns])

Write a document for a terminal of that width, in colour if `io` takes it.
"""
term(io::IO, document::MD) = term(io, document, displaysize(io)[2])
term(io::IO, document::MD, columns::Int) = term(io, document.content, columns)
term(io::IO, @nospecialize(value), ::Int) = show(io, MIME"text/plain"(), value)
term(io::IO, blocks::Vector, columns::Int) = write_blocks((io, block) -> term(io, block, columns), io, blocks, "\n\n")

term_text(io::IO, @nospecialize(content), columns::Int) = sprint(term, content, columns; context=io)
span_text(io::IO, @nospecialize(content)) = sprint(terminline, content; context=io)

# Each word is styled by itself, so that a line may break between any two.
function styled_words(io::IO, text::String, style::Symbol)
    get(io, :color, false)::Bool || return text
    opening, closing = Base.text_colors[style], Base.color_ending(style)
    return replace(text, r"\S+" => word -> string(opening, word, closing))
end

function wrapped(text::String, width::Int)
    buffer = IOBuffer()
    for (i, line) in enumerate(eachsplit(text, '\n'))
        i > 1 && println(buffer)
        used = 0
        for word in eachsplit(line, ' '; keepempty=false)
            size = visible_width(word)
            fits = used + 1 + size <= width
            print(buffer, used == 0 ? "" : fits ? " " : "\n", word)
            used = used > 0 && fits ? used + 1 + size : size
        end
    end
    return String(take!(buffer))
end

term(io::IO, paragraph::Paragraph, columns::Int) =
    write_prefixed(io, wrapped(span_text(io, paragraph.content), columns - 2 * length(MARGIN)), MARGIN)

function term(io::IO, header::Header, columns::Int)
    title = wrapped(span_text(io, header.text), columns - 4 * length(MARGIN))
    if header_level(header) <= length(HEADER_UNDERLINES)
        width = maximum(visible_width, split(title, '\n'))
        title = string(title, '\n', HEADER_UNDERLINES[header_level(header)]^width)
    end
    write_prefixed(io, styled_words(io, title, :bold), MARGIN)
end

term(io::IO, code::Code, ::Int) = write_prefixed(io, styled_words(io, code.code, :cyan), MARGIN)
term(io::IO, formula::LaTeX, ::Int) = write_prefixed(io, styled_words(io, formula.formula, :magenta), MARGIN)
term(io::IO, ::HorizontalRule, columns::Int) =
    print(io, MARGIN, styled_words(io, '─'^max(columns - 2 * length(MARGIN), 1), :light_black))
term(io::IO, block::BlockQuote, columns::Int) =
    write_prefixed(io, term_text(io, block.content, columns - 10), MARGIN * "│")

function term_box(io::IO, title::String, @nospecialize(content), color::Symbol, columns::Int)
    text = string(' ', styled_words(io, styled_words(io, title, color), :bold), "\n\n",
                  term_text(io, content, columns - 8))
    write_prefixed(io, text, MARGIN * styled_words(io, "│", color))
end

term(io::IO, note::Footnote, columns::Int) = term_box(io, "[^$(note.id)]", note.text, :light_yellow, columns)
term(io::IO, box::Admonition, columns::Int) =
    term_box(io, isempty(box.title) ? box.category : box.title, box.content,
             get(ADMONITION_COLORS, box.category, :default), columns)

function term(io::IO, list::List, columns::Int)
    for (i, item) in enumerate(list.items)
        i > 1 && print(io, list.loose ? "\n\n" : "\n")
        marker = isordered(list) ? "$(list.ordered + i - 1). " : "•  "
        text = replace(term_text(io, item, columns - 10), r"^  "m => "")
        write_prefixed(io, text, MARGIN^2 * styled_words(io, marker, :blue), MARGIN^2 * ' '^textwidth(marker))
    end
end

function term(io::IO, table::Table, ::Int)
    cells, widths = padded_cells(cell -> span_text(io, cell), table, 0)
    insert!(cells, 2, String['–'^width for width in widths])
    join(io, (MARGIN * join(row, ' ') for row in cells), '\n')
end

is_cross_reference(link::Link) = startswith(link.url, "@ref")

terminline(io::IO, @nospecialize(value)) = plaininline(io, value)
terminline(io::IO, spans::Vector) = write_blocks(terminline, io, spans, "")
terminline(io::IO, code::Code) = print(io, styled_words(io, code.code, :cyan))
terminline(io::IO, span::Bold) = print(io, styled_words(io, span_text(io, span.text), :bold))
terminline(io::IO, span::Italic) = print(io, styled_words(io, span_text(io, span.text), :italic))
terminline(io::IO, formula::LaTeX) = print(io, styled_words(io, formula.formula, :magenta))
terminline(io::IO, note::Footnote) = print(io, styled_words(io, "[^$(note.id)]", :light_yellow))
terminline(io::IO, image::Image) = print(io, "(Image: ", image.alt, ')')
terminline(io::IO, link::Link) =
    is_cross_reference(link) ? terminline(io, link.text) : print(io, styled_words(io, span_text(io, link.text), :underline))

Base.show(io::IO, ::MIME"text/plain", document::MD) = term(io, document)
