# Completing `\alpha`, `\^2` and `\:smile:`.

function read_symbols(table::String)
    symbols = Pair{String,String}[]
    for entry in eachsplit(table)
        name, points = eachsplit(entry, ',')
        push!(symbols, string('\\', name) => String([Char(parse(UInt32, point; base=16)) for point in eachsplit(points, '+')]))
    end
    return symbols
end

const SYMBOLS = read_symbols(SYMBOL_TABLE)

"The text that each LaTeX-like name, with its backslash, stands for."
const latex_symbols = Dict{String,String}(entry for entry in SYMBOLS if !startswith(entry.first, "\\:"))

"The text that each name of an emoji, with its backslash and colons, stands for."
const emoji_symbols = Dict{String,String}(entry for entry in SYMBOLS if startswith(entry.first, "\\:"))

# The shortest name of each symbol.
const SYMBOL_NAMES = let names = Dict{String,String}()
    for (name, symbol) in SYMBOLS
        ncodeunits(name) < ncodeunits(get(names, symbol, name * " ")) && (names[symbol] = name)
    end
    names
end

function symbol_named(name::String)
    haskey(latex_symbols, name) && return latex_symbols[name]
    haskey(emoji_symbols, name) && return emoji_symbols[name]
    ncodeunits(name) > 2 && name[2] in "_^" || return nothing
    parts = String[get(latex_symbols, string('\\', name[2], c), "") for c in name[3:end]]
    return any(isempty, parts) ? nothing : join(parts)
end

function offer_symbols(text::Vector{Char}, scan::Scan)
    start = skip_backward(c -> isascii(c) && c != '\\' && !isspace(c) && !is_quote(c), text, length(text))
    char_at(text, start) == '\\' && char_at(text, start - 1) != '\\' || return nothing
    name = text_from(text, start)
    symbol = symbol_named(name)
    symbol === nothing || return Offer([Completion(symbol)], start, true)
    candidates = Completion[]
    for i in searchsortedfirst(SYMBOLS, name => ""; by=first):length(SYMBOLS)
        startswith(SYMBOLS[i].first, name) || break
        push!(candidates, Completion(SYMBOLS[i].first, string(SYMBOLS[i].first, ' ', SYMBOLS[i].second)))
    end
    return isempty(candidates) ? nothing : Offer(candidates, start, true)
end
