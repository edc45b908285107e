# Parsing within a paragraph. Each `parse_*` takes the position of a span's first byte, and gives
# the element with the position after it, or `nothing`. All markers are ASCII, so bytes suffice.

struct Spans
    text::String
    flavor::Symbol
    # Searches that have run to the end in vain, and would again; this keeps parsing linear.
    unclosed::Vector{Tuple{Char,Int}}
end

marker_at(text::String, i::Int) = 1 <= i <= ncodeunits(text) ? Char(codeunit(text, i)) : '\0'
between(text::String, start::Int, after::Int) = text[start:prevind(text, after)]
is_blank(c::Char) = c == ' ' || c == '\t' || c == '\n'

function run_length(text::String, start::Int)
    i = start
    while marker_at(text, i) == marker_at(text, start)
        i += 1
    end
    return i - start
end

# The start of the next run of `count` markers that `closes(position, length)` accepts, or 0.
function find_closing(closes, spans::Spans, marker::Char, count::Int, from::Int)
    (marker, count) in spans.unclosed && return 0
    i = findnext(marker, spans.text, from)
    while i !== nothing
        found = run_length(spans.text, i)
        closes(i, found) && return i + found - count
        i = findnext(marker, spans.text, i + found)
    end
    push!(spans.unclosed, (marker, count))
    return 0
end

# The text inside a pair of `count` markers that hug it.
function parse_hugged(spans::Spans, start::Int, count::Int)
    text = spans.text
    marker, first = marker_at(text, start), start + count
    (marker_at(text, start - 1) == marker || is_blank(marker_at(text, first))) && return nothing
    closing = find_closing(spans, marker, count, first) do i, found
        !is_blank(marker_at(text, i - 1)) && (found == count || found == 3)
    end
    return closing == 0 ? nothing : (between(text, first, closing), closing + count)
end

function parse_emphasis(spans::Spans, start::Int)
    count = run_length(spans.text, start)
    found = count <= 2 ? parse_hugged(spans, start, count) : nothing
    found === nothing && return nothing
    content = parse_spans(found[1], spans.flavor)
    return count == 1 ? Italic(content) : Bold(content), found[2]
end

function parse_backticks(spans::Spans, start::Int)
    marker_at(spans.text, start - 1) == '`' && return nothing
    count = run_length(spans.text, start)
    closing = find_closing((_, found) -> found == count, spans, '`', count, start + count)
    closing == 0 && return nothing
    content = strip(between(spans.text, start + count, closing))
    return isodd(count) ? Code(content) : LaTeX(content), closing + count
end

function parse_formula(spans::Spans, start::Int)
    count = run_length(spans.text, start)
    found = count <= 2 ? parse_hugged(spans, start, count) : nothing
    return found === nothing ? nothing : (LaTeX(found[1]), found[2])
end

function parse_interpolation(text::String, start::Int)
    next = marker_at(text, start + 1)
    (next == '\0' || is_blank(next)) && return nothing
    code, after = Meta.parse(text, start + 1; greedy=false, raise=false)
    return code === nothing || Meta.isexpr(code, (:error, :incomplete)) ? nothing : (code, after)
end

function parse_dollar(spans::Spans, start::Int)
    spans.flavor === :julia || return nothing
    formula = parse_formula(spans, start)
    return formula === nothing ? parse_interpolation(spans.text, start) : formula
end

# The position of the bracket that closes the one at `start`, or 0.
function closing_bracket(spans::Spans, start::Int, opening::Char, closing::Char)
    marker_at(spans.text, start) == opening && !((closing, 0) in spans.unclosed) || return 0
    depth, any_closed = 0, false
    for i in start:ncodeunits(spans.text)
        c = marker_at(spans.text, i)
        depth += (c == opening) - (c == closing)
        any_closed |= c == closing
        depth == 0 && return i
    end
    any_closed || push!(spans.unclosed, (closing, 0))
    return 0
end

# Gives the two texts of `[label](target)`, and the position after.
function parse_target(spans::Spans, start::Int)
    middle = closing_bracket(spans, start, '[', ']')
    stop = middle == 0 ? 0 : closing_bracket(spans, middle + 1, '(', ')')
    stop == 0 && return nothing
    return between(spans.text, start + 1, middle), between(spans.text, middle + 2, stop), stop + 1
end

function parse_bracket(spans::Spans, start::Int)
    note = marker_at(spans.text, start + 1) == '^' ? match(r"\G\[\^(\w+)\]", spans.text, start) : nothing
    note === nothing || return Footnote(note[1], nothing), start + ncodeunits(note.match)
    found = parse_target(spans, start)
    return found === nothing ? nothing : (Link(parse_spans(found[1], spans.flavor), found[2]), found[3])
end

function parse_image(spans::Spans, start::Int)
    found = parse_target(spans, start + 1)
    return found === nothing ? nothing : (Image(found[2], found[1]), found[3])
end

function parse_autolink(text::String, start::Int)
    found = match(r"\G<((?:[A-Za-z][A-Za-z0-9+.-]*://|mailto:)[^\s<>]+)>", text, start)
    return found === nothing ? nothing : (Link(String(found[1]), found[1]), start + ncodeunits(found.match))
end

function parse_escape(text::String, start::Int)
    next = marker_at(text, start + 1)
    next == '\n' && return LineBreak(), start + 2
    return next in "\\`*_#+-.!{}[]()\$" ? (string(next), start + 2) : nothing
end

function parse_span(spans::Spans, i::Int)
    marker = marker_at(spans.text, i)
    (marker == '*' || marker == '_') && return parse_emphasis(spans, i)
    marker == '`' && return parse_backticks(spans, i)
    marker == '$' && return parse_dollar(spans, i)
    marker == '[' && return parse_bracket(spans, i)
    marker == '!' && return parse_image(spans, i)
    marker == '<' && return parse_autolink(spans.text, i)
    marker == '\\' && return parse_escape(spans.text, i)
    marker == '-' && marker_at(spans.text, i + 1) == '-' && spans.flavor !== :common && return "–", i + 2
    return nothing
end

function parse_spans(text::String, flavor::Symbol)
    spans, content = Spans(text, flavor, Tuple{Char,Int}[]), Any[]
    start = i = 1
    while i <= ncodeunits(text)
        found = parse_span(spans, i)
        if found === nothing
            i += 1
        else
            start < i && push!(content, between(text, start, i))
            push!(content, found[1])
            start = i = found[2]::Int
        end
    end
    start < i && push!(content, between(text, start, i))
    return content
end
