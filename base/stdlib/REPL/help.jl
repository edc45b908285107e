# The help mode: documentation for what is typed, and the names that are near it.

const INTRODUCTION = """
# Help

Type a name, an operator, a keyword or a macro to read about it. A call such as `sort(::Vector)`
picks the methods for those arguments, `T.field` asks about a field, and text in quotes searches all
docstrings. Start with a second `?` to see the extended help too.

At the start of an empty line, `?` enters this mode, `;` the shell mode and `]` the package mode.
Backspace leaves them.
"""

# The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`,
# ignoring ASCII case; or more than `limit`.
function edit_distance(a::String, b::String, limit::Int)
    m, n = ncodeunits(a), ncodeunits(b)
    abs(m - n) > limit && return limit + 1
    letter(text::String, i::Int) = (byte = codeunit(text, i); 0x41 <= byte <= 0x5a ? byte + 0x20 : byte)
    older, old, row = zeros(Int, n + 1), collect(0:n), zeros(Int, n + 1)
    for i in 1:m
        least = row[1] = i
        for j in 1:n
            cost = min(old[j+1] + 1, row[j] + 1, old[j] + (letter(a, i) != letter(b, j)))
            is_swap = i > 1 && j > 1 && letter(a, i) == letter(b, j - 1) && letter(a, i - 1) == letter(b, j)
            row[j+1] = is_swap ? min(cost, older[j-1] + 1) : cost
            least = min(least, row[j+1])
        end
        least > limit + 1 && return limit + 1
        older, old, row = old, row, older
    end
    return old[n+1]
end

# The names that hold `query` or are a slip or two away from it, nearest first.
function near_names(query::String, mod::Module)
    limit, scored = min(length(query) ÷ 3, 3), Tuple{Int,String}[]
    for name in append!(REPLCompletions.visible_names(mod, ""), KEYWORDS)
        distance = edit_distance(query, name, limit)
        extra = ncodeunits(name) - ncodeunits(query)
        score = distance <= limit ? 4 * distance + (name != query) :
                extra <= 0 || !occursin(query, name) ? -1 : (startswith(name, query) ? 3 : 8) + extra
        score < 0 || push!(scored, (score, name))
    end
    return String[name for (_, name) in unique!(sort!(scored))]
end

function fitting(names::Vector{String}, width::Int)
    shown = 0
    while shown < length(names) && (width -= textwidth(names[shown+1]) + 1) >= 0
        shown += 1
    end
    return names[1:shown]
end

function print_typing(io::IO, query::String)
    isascii(query) && return nothing
    spelling(c::Char) = isascii(c) ? string(c) : get(REPLCompletions.SYMBOL_NAMES, string(c), "") * "<tab>"
    parts = String[spelling(c) for c in query]
    "<tab>" in parts && return nothing
    print(io, '"', query, "\" can be typed by ")
    printstyled(io, join(parts); color=:cyan)
    print(io, "\n\n")
end

function help_on_name(io::IO, name::Symbol, mod::Module)
    query, width = String(name), displaysize(io)[2]::Int
    print_typing(io, query)
    near = near_names(query, mod)
    isempty(near) || print(io, "search: ", join(fitting(near, width - 8), ' '), "\n\n")
    isdefined(mod, name) && return Docs.doc(Docs.Binding(mod, name))
    Docs.hasdoc(mod, name) && return Docs.doc(Docs.Binding(mod, name))
    Docs.hasdoc(Base, name) && !isdefined(Base, name) && return Docs.doc(Docs.Binding(Base, name)) # A keyword.
    println(io, "Couldn't find ", query)
    isempty(near) || println(io, "Perhaps you meant ", join(fitting(near, (width - 24) * 3 ÷ 4), ", ", " or "))
    return Docs.doc(Docs.Binding(mod, name))
end

is_extension(@nospecialize block) = block isa Markdown.Header{1} && lowercase(Markdown.plaininline(block.text)) == "extended help"

without_annotations(@nospecialize ex) = ex
function without_annotations(ex::Expr)
    ex.head === :meta && return without_annotations(ex.args[end])
    return Expr(ex.head, Any[without_annotations(part) for part in ex.args]...)
end
without_annotations(ref::GlobalRef) = ref.name

is_built_in(mod::Module) = Base.moduleroot(mod) === Base || Base.is_built_in(Base.PkgId(mod))

# Joule's shorter docstrings leave it to the help mode to start them with their method's declaration.
function add_declaration!(blocks::Vector{Any}, docstring::Docs.DocStr)
    haskey(docstring.data, :declaration) && is_built_in(docstring.data[:module]) || return blocks
    startswith(string(docstring.text...), "    ") && return blocks
    return push!(blocks, Markdown.Code(string(without_annotations(docstring.data[:declaration]))))
end

# The blocks of a document, with a rule between the docstrings in it.
function help_blocks!(blocks::Vector{Any}, document::Markdown.MD, is_extended::Bool)
    for (i, block) in enumerate(document.content)
        if block isa Markdown.MD
            i > 1 && push!(blocks, Markdown.HorizontalRule())
            haskey(document.meta, :results) && add_declaration!(blocks, document.meta[:results][i])
            help_blocks!(blocks, block, is_extended)
        elseif !is_extended && is_extension(block)
            return push!(blocks, Markdown.Paragraph(Any["Extended help is available with ", Markdown.Code("??")]))
        else
            push!(blocks, block)
        end
    end
    return blocks
end

function find_help(io::IO, query::String, mod::Module)
    isempty(query) && return Markdown.parse(INTRODUCTION)
    is_spelled_out = query in KEYWORDS || Docs.hasdoc(Base, Symbol(query))
    ex = is_spelled_out ? Symbol(query) : Meta.parse(query; raise=false)
    isexpr(ex, :macrocall) && ex.args[1] === Symbol("@r_str") && length(ex.args) > 2 && !isempty(ex.args[3]) &&
        return Docs.apropos(io, Core.eval(mod, ex))
    ex isa String && return Docs.apropos(io, ex)
    isexpr(ex, :macrocall) && (ex = ex.args[1])
    ex isa Symbol && return help_on_name(io, ex, mod)
    isexpr(ex, (:error, :incomplete)) && return help_on_name(io, Symbol(query), mod)
    return Core.eval(mod, Expr(:macrocall, GlobalRef(Core, Symbol("@doc")), LineNumberNode(1, :REPL), ex))
end

"""
    REPL.help(io, query, mod=Main)

What the help mode shows for `query`. Near names are printed to `io`, and the document is returned.
"""
function help(io::IO, query::AbstractString, mod::Module=Base.active_module())
    is_extended = startswith(query, '?') && !all(isspace, query[2:end]) && query != "?:"
    document = find_help(io, String(strip(is_extended ? query[2:end] : query)), mod)
    return document isa Markdown.MD ? Markdown.MD(help_blocks!(Any[], document, is_extended)) : document
end
