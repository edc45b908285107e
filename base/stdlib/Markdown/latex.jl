# Writing a document as LaTeX.

const SECTION_COMMANDS = ("section", "subsection", "subsubsection", "paragraph", "subparagraph", "subsubparagraph")

function latexesc(io::IO, text::AbstractString)
    for c in text
        c == '~' ? print(io, "{\\textasciitilde}") :
        c == '\\' ? print(io, "{\\textbackslash}") :
        c == '^' ? print(io, "\\^{}") :
        c in "&%\$#_{}" ? print(io, '\\', c) : print(io, c)
    end
end

function latex_environment(write_content, io::IO, name::String)
    println(io, "\\begin{", name, '}')
    write_content()
    println(io, "\\end{", name, '}')
end

latex_command(io::IO, name::String, @nospecialize(spans)) =
    (print(io, '\\', name, '{'); latexinline(io, spans); print(io, '}'))

"""
    latex([io], document)

Write a document as LaTeX, or without `io` return that text.
"""
latex(@nospecialize block) = sprint(latex, block)
latex(io::IO, @nospecialize(value)) = (latexinline(io, value); print(io, "\n\n"))
latex(io::IO, blocks::Vector) = write_blocks(latex, io, blocks, "")
latex(io::IO, document::MD) = latex(io, document.content)
latex(io::IO, paragraph::Paragraph) = (latexinline(io, paragraph.content); print(io, "\n\n"))
latex(io::IO, header::Header) = (latex_command(io, SECTION_COMMANDS[header_level(header)], header.text); println(io))
latex(io::IO, code::Code) = latex_environment(() -> println(io, code.code), io, "verbatim")
latex(io::IO, block::BlockQuote) = latex_environment(() -> latex(io, block.content), io, "quote")
latex(io::IO, note::Footnote) = println(io, "\\footnotetext[", note.id, "]{", latex(note.text), '}')
latex(io::IO, formula::LaTeX) = println(io, "\$\$", formula.formula, "\$\$")
latex(io::IO, ::HorizontalRule) = println(io, "\\rule{\\textwidth}{1pt}")

function latex(io::IO, box::Admonition)
    heading = Any[Paragraph(Bold(box.category)), Paragraph(box.title)]
    latex(io, BlockQuote(append!(heading, box.content)))
end

function latex(io::IO, list::List)
    width = ndigits(list.ordered + length(list.items)) + 2
    latex_environment(io, "itemize") do
        for (i, item) in enumerate(list.items)
            label = isordered(list) ? "[$(rpad("$(list.ordered + i - 1).", width))]" : ""
            print(io, i > 1 ? "\n" : "", "\\item", label, ' ')
            latex(io, item)
        end
    end
end

function latex(io::IO, table::Table)
    latex_environment(io, "tabular") do
        println(io, '{', join(table.align, " | "), '}')
        for (i, row) in enumerate(table.rows)
            write_blocks(latexinline, io, row, " & ")
            println(io, i == 1 ? " \\\\\n\\hline" : " \\\\")
        end
    end
end

latexinline(io::IO, @nospecialize(value)) =
    showable("text/latex", value) ? show(io, "text/latex", value) : latexesc(io, repr("text/plain", value))
latexinline(io::IO, text::AbstractString) = latexesc(io, text)
latexinline(io::IO, spans::Vector) = write_blocks(latexinline, io, spans, "")
latexinline(io::IO, code::Code) = latex_command(io, "texttt", code.code)
latexinline(io::IO, span::Bold) = latex_command(io, "textbf", span.text)
latexinline(io::IO, span::Italic) = latex_command(io, "emph", span.text)
latexinline(io::IO, link::Link) = latex_command(io, "href{$(link.url)}", link.text)
latexinline(io::IO, note::Footnote) = print(io, "\\footnotemark[", note.id, ']')
latexinline(io::IO, formula::LaTeX) = plaininline(io, formula)
latexinline(io::IO, ::LineBreak) = println(io, "\\\\")

function latexinline(io::IO, image::Image)
    latex_environment(io, "figure") do
        println(io, "\\centering\n\\includegraphics{", image.url, '}')
        latex_command(io, "caption", image.alt)
        println(io)
    end
end

Base.show(io::IO, ::MIME"text/latex", document::MD) = latex(io, document)
