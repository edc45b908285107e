"Normal forms and graphemes of Unicode text."
module Unicode

export graphemes, isequal_normalized
public isassigned, julia_chartransform, normalize

using Base: CATEGORY_TOO_HIGH, CATEGORY_UNASSIGNED, between, category_code, is_decodable

# The options of utf8proc.
const STABLE = 1 << 1
const COMPAT = 1 << 2
const COMPOSE = 1 << 3
const DECOMPOSE = 1 << 4
const IGNORE = 1 << 5
const REJECTNA = 1 << 6
const NLF2LS = 1 << 7
const NLF2PS = 1 << 8
const STRIPCC = 1 << 9
const CASEFOLD = 1 << 10
const LUMP = 1 << 12
const STRIPMARK = 1 << 13

const NORMAL_FORMS = (NFC=COMPOSE, NFD=DECOMPOSE, NFKC=COMPOSE | COMPAT, NFKD=DECOMPOSE | COMPAT)

"The character or code point that the parser reads `c` as, such as `μ` for the micro sign."
julia_chartransform(code::Integer) = oftype(code, ccall(:lexer_fold_lookalike, Int32, (Int32, Ptr{Cvoid}), code, C_NULL))
julia_chartransform(c::Char) = Char(julia_chartransform(codepoint(c)))

"Whether Unicode has given a meaning to a character or code point."
isassigned(c::AbstractChar) = CATEGORY_UNASSIGNED < category_code(c) < CATEGORY_TOO_HIGH
isassigned(code::Integer) = 0 <= code <= 0x10ffff && isassigned(Char(code))

function transform(s::AbstractString, options::Int, chartransform)
    text = chartransform === identity ? String(s) : map(c -> Char(chartransform(codepoint(c))), s)
    result = Ref{Ptr{UInt8}}(C_NULL)
    count = ccall(:utf8proc_map, Int, (Ptr{UInt8}, Int, Ref{Ptr{UInt8}}, Cint), text, ncodeunits(text), result, options)
    count < 0 && error(unsafe_string(ccall(:utf8proc_errmsg, Ptr{UInt8}, (Int,), count)))
    try
        return unsafe_string(result[], count)
    finally
        Libc.free(result[])
    end
end

"""
    Unicode.normalize(s, form)
    Unicode.normalize(s; compose=true, options...)

`s` in the normal form `:NFC`, `:NFD`, `:NFKC` or `:NFKD`, or changed as the options say: `decompose`,
`compat`, `casefold`, `stripmark`, `stripignore`, `stripcc`, `newline2lf`, `newline2ls`, `newline2ps`,
`lump`, `rejectna`, `stable`, and `chartransform`, a function of code points.
"""
function normalize(s::AbstractString, form::Symbol)
    haskey(NORMAL_FORMS, form) || throw(ArgumentError(":$form is not one of :NFC, :NFD, :NFKC, :NFKD"))
    return transform(s, NORMAL_FORMS[form] | STABLE, identity)
end

function normalize(s::AbstractString; stable::Bool=false, compat::Bool=false, compose::Bool=true,
                   decompose::Bool=false, stripignore::Bool=false, rejectna::Bool=false, newline2ls::Bool=false,
                   newline2ps::Bool=false, newline2lf::Bool=false, stripcc::Bool=false, casefold::Bool=false,
                   lump::Bool=false, stripmark::Bool=false, chartransform=identity)
    if !compose && !decompose && (compat || stripmark)
        throw(ArgumentError("compat=true or stripmark=true require compose=true or decompose=true"))
    end
    newline2ls + newline2ps + newline2lf > 1 && throw(ArgumentError("only one newline conversion may be specified"))
    options = (decompose ? DECOMPOSE : compose * COMPOSE) | stable * STABLE | compat * COMPAT |
              stripignore * IGNORE | rejectna * REJECTNA | (newline2ls | newline2lf) * NLF2LS |
              (newline2ps | newline2lf) * NLF2PS | stripcc * STRIPCC | casefold * CASEFOLD | lump * LUMP |
              stripmark * STRIPMARK
    return transform(s, options, chartransform)
end

"Whether two strings are canonically equivalent, perhaps ignoring case or marks."
function isequal_normalized(a::AbstractString, b::AbstractString; casefold::Bool=false, stripmark::Bool=false,
                            chartransform=identity)
    options = DECOMPOSE | casefold * CASEFOLD | stripmark * STRIPMARK
    return transform(a, options, chartransform) == transform(b, options, chartransform)
end

struct GraphemeIterator{S<:AbstractString}
    s::S
end

"""
    graphemes(s)
    graphemes(s, m:n)

An iterator over what a reader sees as the characters of `s`, or the `m`th to `n`th as a substring.
"""
graphemes(s::AbstractString) = GraphemeIterator(s)

function graphemes(s::AbstractString, range::AbstractUnitRange{<:Integer})
    first(range) >= 1 || throw(ArgumentError("starting index $(first(range)) is not ≥ 1"))
    isempty(range) && return between(s, 1, 1)
    start = stop = 1
    for k in 1:last(range)
        stop <= ncodeunits(s) || throw(BoundsError(s, stop))
        k == first(range) && (start = stop)
        stop = grapheme_end(s, stop)
    end
    return between(s, start, stop)
end

# The index after the grapheme that starts at index `i`.
function grapheme_end(s::AbstractString, i::Int)
    state = Ref{Int32}(0)
    before = s[i]
    while (i = nextind(s, i)) <= ncodeunits(s)
        after = s[i]
        (is_decodable(before) && is_decodable(after)) || break
        ccall(:utf8proc_grapheme_break_stateful, Bool, (UInt32, UInt32, Ref{Int32}), before, after, state) && break
        before = after
    end
    return i
end

function Base.iterate(g::GraphemeIterator, i::Int=1)
    i > ncodeunits(g.s) && return nothing
    stop = grapheme_end(g.s, i)
    return between(g.s, i, stop), stop
end

Base.eltype(::Type{GraphemeIterator{S}}) where {S} = Base.view_type(S)
Base.length(g::GraphemeIterator) = count(Returns(true), g)
Base.:(==)(a::GraphemeIterator, b::GraphemeIterator) = a.s == b.s
Base.hash(g::GraphemeIterator, h::UInt) = hash(g.s, h)
Base.isless(a::GraphemeIterator, b::GraphemeIterator) = isless(a.s, b.s)
Base.show(io::IO, g::GraphemeIterator{S}) where {S} = print(io, "length-", length(g), " GraphemeIterator{", S, "} for \"", g.s, '"')

end
