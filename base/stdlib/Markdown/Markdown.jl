"Parses Julia's flavour of Markdown, and writes it for terminals or as Markdown, HTML, LaTeX or reST."
module Markdown

import Base64

export @doc_str, @md_str, html, latex
public MD, parse

include("elements.jl")
include("inlines.jl")
include("blocks.jl")
include("plain.jl")
include("html.jl")
include("latex.jl")
include("rst.jl")
include("terminal.jl")

"""
    Markdown.parse(text; flavor=:julia) -> MD
    Markdown.parse(io; flavor=:julia) -> MD

Parse Markdown. The flavour `:julia` has interpolation, which stays unevaluated, and formulas;
`:github` has neither, and `:common` has no tables either.

```jldoctest
julia> print(Markdown.html(Markdown.parse("a *b*")))
<p>a <em>b</em></p>
```
"""
function parse(text::AbstractString; flavor::Symbol=:julia)
    flavor in (:julia, :github, :common) || throw(ArgumentError("unknown Markdown flavor :$flavor"))
    clean = String(chopprefix(text, "\ufeff"))
    '\r' in clean && (clean = replace(clean, "\r\n" => "\n"))
    return MD(parse_blocks(clean, flavor))
end
parse(io::IO; flavor::Symbol=:julia) = parse(read(io, String); flavor)

"Parse the Markdown in a file."
parse_file(path::AbstractString; flavor::Symbol=:julia) = parse(read(path, String); flavor)

# Code that builds a parsed tree anew, evaluating what was interpolated into it.
construction(@nospecialize value) = value
construction(code::Union{Symbol,Expr}) = esc(code)
construction(items::Vector) = Expr(:ref, Any, Any[construction(item) for item in items]...)
construction(document::MD) = :(MD($(construction(document.content))))
construction(table::Table) = :(Table($(construction(table.rows)), $(copy(table.align))))
function construction(element::MarkdownElement)
    parts = Any[construction(getfield(element, i)) for i in 1:nfields(element)]
    return Expr(:call, typeof(element), parts...)
end

"A Markdown document from a literal, in which `\$` interpolates values as they are."
macro md_str(text, flavor="julia")
    return construction(parse(text; flavor=Symbol(flavor)))
end

function with_origin(document::MD, path::String, mod::Module)
    document.meta[:path], document.meta[:module] = path, mod
    return document
end

"Like `md\"...\"`, with the file and the module recorded in the document's `meta`."
macro doc_str(text, flavor="julia")
    document = construction(parse(text; flavor=Symbol(flavor)))
    return :(with_origin($document, $(string(__source__.file)), $__module__))
end

Docs.catdoc(first::MD, others::MD...) = MD(Any[first, others...])

function Docs.formatdoc(docstring::Docs.DocStr)
    buffer = IOBuffer()
    for part in docstring.text
        Docs.formatdoc(buffer, docstring, part)
    end
    return MD(Any[parse(String(take!(buffer)))])
end

function Docs.parsedoc(docstring::Docs.DocStr)
    docstring.object === nothing || return docstring.object
    document = Docs.formatdoc(docstring)
    for key in (:module, :path)
        document.meta[key] = get(docstring.data, key, nothing)
    end
    return docstring.object = document
end

end
