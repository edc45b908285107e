# Making new strings: concatenation, repetition, joining, padding, mapping and reversal.

# Text whose size is known without printing it.
const Piece = Union{Char,String,SubString{String},Symbol}

piece_size(s::Union{Char,DenseString}) = ncodeunits(s)
piece_size(name::Symbol) = ccall(:strlen, Int, (Ptr{UInt8},), Core.stringdata(name))

# Copies a piece to `p` and returns the address after it.
@inline function store_piece(p::Ptr{UInt8}, s::DenseString)
    GC.@preserve s copy_bytes(p, pointer(s), ncodeunits(s))
    return p + ncodeunits(s)
end
function store_piece(p::Ptr{UInt8}, name::Symbol)
    count = piece_size(name)
    copy_bytes(p, Core.stringdata(name), count)
    return p + count
end
@inline function store_piece(p::Ptr{UInt8}, c::Char)
    bits = char_bits(c)
    while true
        pointerset(p, (bits >> 24) % UInt8, 1, 1)
        p += 1
        bits <<= 8
        bits == 0x00000000 && return p
    end
end

# What `print` writes for a value.
as_piece(piece::Piece) = piece
as_piece(n::BitInteger) = string(n)
function as_piece(value)
    buffer = IOBuffer()
    print(buffer, value)
    return take_string!(buffer)
end

function join_pieces(pieces)
    total = 0
    for piece in pieces
        total += piece_size(piece)::Int
    end
    s = Core.stringnew(total)
    p = pointer(s)
    GC.@preserve s for piece in pieces
        p = store_piece(p, piece)::Ptr{UInt8}
    end
    return s
end

function join_pieces(a::Piece, b::Piece)
    s = Core.stringnew(piece_size(a) + piece_size(b))
    GC.@preserve s store_piece(store_piece(pointer(s), a), b)
    return s
end

function join_pieces(a::Piece, b::Piece, c::Piece)
    s = Core.stringnew(piece_size(a) + piece_size(b) + piece_size(c))
    GC.@preserve s store_piece(store_piece(store_piece(pointer(s), a), b), c)
    return s
end

"The text that `print` would write for the arguments, as one string."
string() = ""
string(value) = as_piece(value)::String
string(s::AbstractString) = s
string(s::SubString{String}) = String(s)
string(name::Symbol) = String(name)
function string(c::Char)
    s = Core.stringnew(ncodeunits(c))
    GC.@preserve s store_piece(pointer(s), c)
    return s
end
string(a, b) = join_pieces(as_piece(a), as_piece(b))
string(a, b, c) = join_pieces(as_piece(a), as_piece(b), as_piece(c))
function string(a, b, c, d, rest...)
    buffer = text_buffer(56)
    print_each(buffer, a, b, c, d)
    print_each(buffer, rest...)
    return take_string!(buffer)
end
print_to_string(values...) = sprint(print, values...)

const Textual = Union{AbstractChar,AbstractString}

*(a::Textual) = string(a)
*(a::Textual, b::Textual) = string(a, b)
*(a::Textual, b::Textual, c::Textual, rest::Textual...) =
    (a, b, c, rest...) isa Tuple{Vararg{Piece}} ? string(a, b, c, rest...) : afoldl(*, a, b, c, rest...)
^(s::Textual, n::Integer) = repeat(s, n)

function repeat(s::Textual, times::Integer)
    times < 0 && throw(ArgumentError(string("can't repeat a ", s isa AbstractChar ? "character " : "string ", times, " times")))
    piece = as_piece(s)
    filled = piece_size(piece)
    total, overflowed = checked_smul_int(filled, Int(times))
    overflowed && throw(OverflowError("the repeated string is too long"))
    total == 0 && return ""
    result = Core.stringnew(total)
    p = pointer(result)
    GC.@preserve result begin
        store_piece(p, piece)
        while filled < total
            count = min(filled, total - filled)
            copy_bytes(p + filled, p, count)
            filled += count
        end
    end
    return result
end

"""
    join([io], items, delimiter="", last=delimiter)

Prints `items` with `delimiter` between them, and `last` before the final one, to `io` or a string.
"""
function join(io::IO, items, delimiter="")
    started = false
    for item in items
        started && print(io, delimiter)
        started = true
        print(io, item)
    end
    return nothing
end

function join(io::IO, items, delimiter, last)
    next = iterate(items)
    started = false
    while next !== nothing
        item = next[1]
        next = iterate(items, next[2])
        started && print(io, next === nothing ? last : delimiter)
        started = true
        print(io, item)
    end
    return nothing
end

join(items) = join(items, "")
function join(items, delimiter)
    buffer = IOBuffer()
    join(buffer, items, delimiter)
    return take_string!(buffer)
end
function join(items, delimiter, last)
    buffer = IOBuffer()
    join(buffer, items, delimiter, last)
    return take_string!(buffer)
end

# Copies of `pad`, the last perhaps cut short, that fill `width` columns.
function padding(pad::Textual, width::Int)
    unit = textwidth(pad)
    unit == 0 && throw(ArgumentError(string(repr(pad), " has zero textwidth")))
    whole = repeat(pad, div(width, unit))
    remainder = rem(width, unit)
    return remainder == 0 ? whole : string(whole, first(string(pad), remainder))
end

"The text of `value`, with `pad` added on its left until it is `width` columns wide."
function lpad(value, width::Integer, pad::Textual=' ')
    text = string(value)
    short = Int(width) - textwidth(text)
    return short <= 0 ? text : string(padding(pad, short), text)
end

"The text of `value`, with `pad` added on its right until it is `width` columns wide."
function rpad(value, width::Integer, pad::Textual=' ')
    text = string(value)
    short = Int(width) - textwidth(text)
    return short <= 0 ? text : string(text, padding(pad, short))
end

# The longest start, or end, of `s` that fits in `width` columns.
function fitting_prefix(s::AbstractString, width::Int)
    for i in eachindex(s)
        (width -= textwidth(s[i])) < 0 && return unit_view(s, 0, i - 1)
    end
    return SubString(s)
end
function fitting_suffix(s::AbstractString, width::Int)
    start = ncodeunits(s) + 1
    while start > 1 && (width -= textwidth(s[prevind(s, start)])) >= 0
        start = prevind(s, start)
    end
    return unit_view(s, start - 1, ncodeunits(s) - start + 1)
end

function room_beside(replacement::Textual, width::Integer)
    width < 0 && throw(ArgumentError(string("maxwidth ", width, " should be non-negative")))
    return Int(width) - textwidth(replacement)
end

"`s` cut to `width` columns, with `replacement` standing for its end."
function rtruncate(s::AbstractString, width::Integer, replacement::Textual='…')
    room = room_beside(replacement, width)
    return textwidth(s) <= width ? string(s) : string(fitting_prefix(s, room), replacement)
end

"`s` cut to `width` columns, with `replacement` standing for its start."
function ltruncate(s::AbstractString, width::Integer, replacement::Textual='…')
    room = room_beside(replacement, width)
    return textwidth(s) <= width ? string(s) : string(replacement, fitting_suffix(s, room))
end

"`s` cut to `width` columns, with `replacement` standing for its middle."
function ctruncate(s::AbstractString, width::Integer, replacement::Textual='…'; prefer_left::Bool=true)
    room = room_beside(replacement, width)
    textwidth(s) <= width && return string(s)
    left = fitting_prefix(s, div(room + prefer_left, 2))
    return string(left, replacement, fitting_suffix(s, room - textwidth(left)))
end

@noinline throw_not_char() = throw(ArgumentError(
    "map(f, s::AbstractString) requires f to return AbstractChar; try map(f, collect(s)) or a comprehension instead"))

function map(f, s::AbstractString)
    buffer = text_buffer(ncodeunits(s) + 4)
    for c in s
        mapped = f(c)
        mapped isa AbstractChar || throw_not_char()
        write(buffer, Char(mapped))
    end
    return take_string!(buffer)
end

function filter(keep, s::AbstractString)
    buffer = text_buffer(ncodeunits(s) + 4)
    for c in s
        keep(c) && write(buffer, Char(c))
    end
    return take_string!(buffer)
end

reverse(s::AbstractString) = reverse(String(s))
function reverse(s::DenseString)
    result = Core.stringnew(ncodeunits(s))
    p = pointer(result) + ncodeunits(s)
    GC.@preserve result for c in s
        p -= ncodeunits(c)
        store_piece(p, c)
    end
    return result
end

# The string that remains once destructuring has taken characters up to index `i`.
rest(s::AbstractString, i::Int=1) = String(unit_view(s, i - 1, ncodeunits(s) - i + 1))

function split_rest(s::AbstractString, n::Int, i::Int=1)
    remainder = rest(s, i)
    check_split(length(remainder), n)
    return String(chop(remainder; tail=n)), last(remainder, n)
end

"`s` as a `String`; throws an `ArgumentError` unless all of it is ASCII."
function ascii(s::AbstractString)
    text = String(s)
    i = findfirst(!isascii, text)
    i === nothing || throw(ArgumentError(string("invalid ASCII at index ", i, " in ", repr(text))))
    return text
end
