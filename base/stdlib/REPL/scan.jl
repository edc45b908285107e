# A forgiving scan of source text that may be unfinished: what each character is part of, and what
# is still open at the end. Colours, indentation and completion all rest on it.

@enum Kind::UInt8 PLAIN KEYWORD NUMBER TEXT COMMENT MACRO SYMBOL CALLEE BRACKET

const BLOCK_OPENERS = Set(["baremodule", "begin", "do", "for", "function", "if", "let", "macro", "module", "quote",
    "struct", "try", "while"])
const BLOCK_DIVIDERS = Set(["catch", "else", "elseif", "end", "finally"])
const KEYWORDS = union(BLOCK_OPENERS, BLOCK_DIVIDERS, ["abstract", "break", "const", "continue", "export", "global",
    "import", "local", "mutable", "primitive", "public", "return", "using", "where"])

struct Scan
    text::Vector{Char}
    kinds::Vector{Kind}
    partners::Vector{Int} # For a bracket or quote, the position of the one that pairs with it, or 0.
    open::Vector{Int}     # Where each unclosed bracket, block, string or comment starts, outermost first.
end

char_at(text::Vector{Char}, i::Int) = 1 <= i <= length(text) ? text[i] : '\0'
is_quote(c::Char) = c == '"' || c == '`'
is_opening(c::Char) = c == '(' || c == '[' || c == '{'
is_closing(c::Char) = c == ')' || c == ']' || c == '}'
is_word_char(c::Char) = isascii(c) ? 'a' <= c <= 'z' || 'A' <= c <= 'Z' || '0' <= c <= '9' || c == '_' || c == '!' :
                        Base.is_id_char(c)
ends_value(c::Char) = is_word_char(c) || is_closing(c) || is_quote(c) || c == '\''

innermost(scan::Scan) = isempty(scan.open) ? 0 : scan.open[end]
innermost_char(scan::Scan) = char_at(scan.text, innermost(scan))
in_string(scan::Scan) = is_quote(innermost_char(scan))
in_comment(scan::Scan) = innermost_char(scan) == '#'

# The first position from `i` on whose character fails `test`, and the last one up to `i`.
function skip_forward(test, text::Vector{Char}, i::Int)
    while i <= length(text) && test(text[i])
        i += 1
    end
    return i
end

function skip_backward(test, text::Vector{Char}, i::Int)
    while i >= 1 && test(text[i])
        i -= 1
    end
    return i
end

# Each `scan_*` takes the position of a token, and gives the position after it.
function paint!(scan::Scan, kind::Kind, start::Int, after::Int)
    for i in start:min(after - 1, length(scan.text))
        scan.kinds[i] = kind
    end
    return after
end

function close_pair!(scan::Scan, i::Int)
    opening = pop!(scan.open)
    scan.partners[opening], scan.partners[i] = i, opening
    return nothing
end

quote_width(text::Vector{Char}, i::Int) = char_at(text, i + 1) == text[i] == char_at(text, i + 2) ? 3 : 1

function scan_in_string!(scan::Scan, i::Int)
    text, opening = scan.text, innermost(scan)
    c, width = text[i], quote_width(text, opening)
    c == '\\' && return paint!(scan, TEXT, i, i + 2)
    if c == text[opening] && (width == 1 || quote_width(text, i) == 3)
        close_pair!(scan, i + width - 1)
        return paint!(scan, TEXT, i, i + width)
    end
    c == '$' && !is_word_char(char_at(text, opening - 1)) || return paint!(scan, TEXT, i, i + 1)
    char_at(text, i + 1) == '(' && return scan_code!(scan, i + 1)
    return skip_forward(is_word_char, text, i + 1)
end

function scan_comment!(scan::Scan, start::Int)
    text, depth = scan.text, 0
    if char_at(text, start + 1) != '='
        after = skip_forward(!=('\n'), text, start)
        after > length(text) && push!(scan.open, start)
        return paint!(scan, COMMENT, start, after)
    end
    i = start
    while i <= length(text)
        step = text[i] == '#' && char_at(text, i + 1) == '=' ? 1 : text[i] == '=' && char_at(text, i + 1) == '#' ? -1 : 0
        depth += step
        i += step == 0 ? 1 : 2
        depth == 0 && return paint!(scan, COMMENT, start, i)
    end
    push!(scan.open, start)
    return paint!(scan, COMMENT, start, i)
end

function scan_number!(scan::Scan, start::Int)
    text = scan.text
    is_radix = text[start] == '0' && char_at(text, start + 1) in "xob"
    i = is_radix ? skip_forward(c -> isxdigit(c) || c == '_', text, start + 2) :
        skip_forward(c -> isdigit(c) || c == '_' || c == '.', text, start)
    digits = i + (char_at(text, i + 1) in "+-" ? 2 : 1)
    char_at(text, i) in "eEf" && isdigit(char_at(text, digits)) && (i = skip_forward(isdigit, text, digits))
    return paint!(scan, NUMBER, start, i)
end

# Within brackets, `for` and `if` are usually parts of a generator, and `begin` and `end` indices.
function track_block!(scan::Scan, word::String, start::Int)
    around = innermost_char(scan)
    if word == "end"
        is_word_char(around) && pop!(scan.open)
    elseif !is_opening(around) || !(word == "for" || word == "if" || (word == "begin" && around == '['))
        word in BLOCK_OPENERS && push!(scan.open, start)
    end
    return nothing
end

function scan_word!(scan::Scan, start::Int)
    text = scan.text
    after, before = skip_forward(is_word_char, text, start + 1), char_at(text, start - 1)
    text[start] == '@' && return paint!(scan, MACRO, start, after)
    before == ':' && !ends_value(char_at(text, start - 2)) && char_at(text, start - 2) != ':' &&
        return paint!(scan, SYMBOL, start - 1, after)
    word = before == '.' ? "" : String(text[start:after-1])
    if word == "abstract" || word == "primitive"
        char_at(text, after + 1) == 't' || return after
        push!(scan.open, start)
        return paint!(scan, KEYWORD, start, skip_forward(is_word_char, text, after + 1))
    end
    word in KEYWORDS && (track_block!(scan, word, start); return paint!(scan, KEYWORD, start, after))
    (word == "true" || word == "false" || word == "nothing" || word == "missing") && return paint!(scan, NUMBER, start, after)
    is_quote(char_at(text, after)) && return paint!(scan, MACRO, start, after)
    return char_at(text, after) == '(' ? paint!(scan, CALLEE, start, after) : after
end

function scan_character!(scan::Scan, start::Int)
    text = scan.text
    ends_value(char_at(text, start - 1)) && return start + 1 # An adjoint.
    closing = char_at(text, start + 1) == '\\' ? skip_forward(is_word_char, text, start + 3) : start + 2
    return char_at(text, closing) == '\'' ? paint!(scan, TEXT, start, closing + 1) : start + 1
end

function scan_code!(scan::Scan, i::Int)
    c = scan.text[i]
    c == '#' && return scan_comment!(scan, i)
    c == '\'' && return scan_character!(scan, i)
    '0' <= c <= '9' && return scan_number!(scan, i)
    (c == '@' || (c != '!' && is_word_char(c))) && return scan_word!(scan, i)
    (is_quote(c) || is_opening(c)) && push!(scan.open, i)
    is_quote(c) && return paint!(scan, TEXT, i, i + quote_width(scan.text, i))
    if is_closing(c) && any(start -> is_opening(scan.text[start]), scan.open)
        while !is_opening(innermost_char(scan))
            pop!(scan.open)
        end
        close_pair!(scan, i)
    end
    return is_opening(c) || is_closing(c) ? paint!(scan, BRACKET, i, i + 1) : i + 1
end

function Scan(text::Vector{Char})
    scan = Scan(text, fill(PLAIN, length(text)), zeros(Int, length(text)), Int[])
    i = 1
    while i <= length(text)
        i = in_string(scan) ? scan_in_string!(scan, i) : scan_code!(scan, i)
    end
    return scan
end
