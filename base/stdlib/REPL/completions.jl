"What may be typed next: names, fields, keys, paths, packages, keywords, symbols and methods."
module REPLCompletions

using Base: isexpr
using ..REPL: COMMENT, KEYWORDS, TEXT, Scan, char_at, in_comment, in_string, innermost, innermost_char, is_closing,
    is_opening, is_quote, is_word_char, skip_backward

export completion_text, completions, shell_completions

"A candidate: the `text` to insert, and the `label` under which it is listed."
struct Completion
    text::String
    label::String
end
Completion(text::String) = Completion(text, text)
completion_text(completion::Completion) = completion.text

# The candidates for the text from character `start` to the cursor. Without `inserts` they are only shown.
struct Offer
    candidates::Vector{Completion}
    start::Int
    inserts::Bool
end

Offer(texts::Vector{String}, start::Int) = Offer(Completion[Completion(text) for text in unique!(sort!(texts))], start, true)

text_from(text::Vector{Char}, start::Int) = String(text[start:end])

include("symbol_table.jl")
include("completion_symbols.jl")
include("completion_paths.jl")
include("completion_code.jl")

# `text` is all before the cursor. A `hint` must be quick, so it looks only at names.
function offer_code(text::Vector{Char}, mod::Module; hint::Bool=false)
    scan = Scan(text)
    found = hint ? nothing : offer_symbols(text, scan)
    found === nothing || return found
    in_comment(scan) && return Offer(String[], 1)
    found = hint ? nothing : offer_keys(scan, mod)
    found === nothing || return found
    in_string(scan) && return hint ? Offer(String[], 1) : offer_string_paths(scan)
    found = offer_imports(text, mod)
    found === nothing && !hint && (found = offer_methods(scan, mod))
    return found === nothing ? offer_names(scan, mod) : found
end

function by_index(offer, text::String, position::Int)
    before = collect(text[1:position])
    found = offer(before)::Offer
    return found.candidates, nextind(text, 0, found.start):position, found.inserts
end

"""
    completions(text, position, mod=Main) -> (candidates, range, inserts)

The completions of Julia code that ends at index `position`, the range of `text` that one would
replace, and whether they are to be inserted rather than only shown.

```jldoctest
julia> REPL.REPLCompletions.completions("1 + searchsortedfi", 18)[2]
5:18
```
"""
completions(text::String, position::Int, mod::Module=Main) = by_index(before -> offer_code(before, mod), text, position)

"Like `completions`, for a command of the shell mode."
shell_completions(text::String, position::Int, mod::Module=Main) = by_index(before -> offer_command(before, mod), text, position)

end
