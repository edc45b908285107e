# The parser's state, and moving through the bytes of a document.

# How a table or an array came to be, which decides what may be added to it later. A table that a
# header only passes through has no origin, nor has an array in brackets.
@enum Origin NO_ORIGIN HEADER INLINE

mutable struct Scanner
    const text::String
    const filepath::Union{String,Nothing}
    const dates::Module # Has the constructors `Date`, `Time` and `DateTime`.
    const root::Table
    const origins::IdDict{Any,Origin}
    position::Int
end

const END = 0xff # No byte of UTF-8.

function peek(scanner::Scanner, ahead::Int=0)
    position = scanner.position + ahead
    return position <= ncodeunits(scanner.text) ? codeunit(scanner.text, position) : END
end

at_end(scanner::Scanner) = scanner.position > ncodeunits(scanner.text)
sees(scanner::Scanner, c::Char, ahead::Int=0) = peek(scanner, ahead) == c % UInt8
advance!(scanner::Scanner, count::Int=1) = (scanner.position += count; true)
accept!(scanner::Scanner, c::Char) = sees(scanner, c) && advance!(scanner)

function accept!(scanner::Scanner, word::String)
    for i in 1:ncodeunits(word)
        peek(scanner, i - 1) == codeunit(word, i) || return false
    end
    return advance!(scanner, ncodeunits(word))
end

accept_newline!(scanner::Scanner) = accept!(scanner, '\n') || accept!(scanner, "\r\n")

function text_since(scanner::Scanner, start::Int)
    text = scanner.text
    return GC.@preserve text unsafe_string(pointer(text, start), scanner.position - start)
end

function skip_spaces!(scanner::Scanner)
    while sees(scanner, ' ') || sees(scanner, '\t')
        advance!(scanner)
    end
end

# Skips spaces and a comment, up to the end of the line.
function skip_remark!(scanner::Scanner)
    skip_spaces!(scanner)
    sees(scanner, '#') || return nothing
    while !at_end(scanner) && !sees(scanner, '\n') && !sees(scanner, '\r')
        advance!(scanner)
    end
    return nothing
end

function skip_blank_lines!(scanner::Scanner)
    skip_remark!(scanner)
    while accept_newline!(scanner)
        skip_remark!(scanner)
    end
end

@noinline function fail(scanner::Scanner, type::ErrorType, position::Int=scanner.position,
                        data::Union{Char,Nothing}=nothing)
    before = chopprefix(String(codeunits(scanner.text)[1:min(end, position - 1)]), "\ufeff")
    lines = split(before, '\n')
    throw(ParserError(type, data, scanner.text, scanner.filepath, length(lines),
                      length(lines[end]) + 1, position, scanner.root))
end
