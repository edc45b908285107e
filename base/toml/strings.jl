# Strings in their four forms, and keys.

is_digit(byte::UInt8) = UInt8('0') <= byte <= UInt8('9')
is_bare(byte::UInt8) = UInt8('a') <= byte | 0x20 <= UInt8('z') || is_digit(byte) || byte == UInt8('-') || byte == UInt8('_')

function read_unicode_escape!(scanner::Scanner, digits::Int)
    code = 0
    for _ in 1:digits
        digit = digit_value(peek(scanner))
        digit < 16 || fail(scanner, ErrInvalidUnicodeScalar)
        code = 16code + digit
        advance!(scanner)
    end
    code <= 0x10ffff && !(0xd800 <= code <= 0xdfff) || fail(scanner, ErrInvalidUnicodeScalar, scanner.position - 1)
    return Char(code)
end

const ESCAPES = ('b' => '\b', 't' => '\t', 'n' => '\n', 'f' => '\f', 'r' => '\r', '"' => '"', '\\' => '\\')

# Reads what follows a backslash.
function read_escape!(scanner::Scanner, out::IOBuffer, multiline::Bool)
    for (letter, meaning) in ESCAPES
        accept!(scanner, letter) && return write(out, meaning)
    end
    accept!(scanner, 'u') && return write(out, read_unicode_escape!(scanner, 4))
    accept!(scanner, 'U') && return write(out, read_unicode_escape!(scanner, 8))
    start = scanner.position
    skip_spaces!(scanner)
    multiline && accept_newline!(scanner) || fail(scanner, ErrInvalidEscapeCharacter, start)
    while accept!(scanner, ' ') || accept!(scanner, '\t') || accept_newline!(scanner)
    end
    return 0
end

# Reads the bytes that stand for themselves.
function read_plain_run!(scanner::Scanner, quote_mark::Char)
    start = scanner.position
    seen = 0x00
    while !(at_end(scanner) || sees(scanner, quote_mark) || sees(scanner, '\n') || sees(scanner, '\r') ||
            quote_mark == '"' && sees(scanner, '\\'))
        seen |= peek(scanner)
        advance!(scanner)
    end
    run = text_since(scanner, start)
    seen < 0x80 || isvalid(run) || fail(scanner, ErrInvalidEncoding, start)
    return run
end

# Up to two quotes may stand directly before the three that end a multi-line string.
function accept_closing!(scanner::Scanner, quote_mark::Char, multiline::Bool)
    multiline || return accept!(scanner, quote_mark)
    return all(ahead -> sees(scanner, quote_mark, ahead), 0:2) && !sees(scanner, quote_mark, 3) && advance!(scanner, 3)
end

# Line ends in a multi-line string become "\n", so that how a file was saved does not show.
function read_string!(scanner::Scanner, may_span_lines::Bool)
    quote_mark = Char(peek(scanner))
    multiline = may_span_lines && sees(scanner, quote_mark, 1) && sees(scanner, quote_mark, 2)
    advance!(scanner, multiline ? 3 : 1)
    multiline && accept_newline!(scanner)
    run = read_plain_run!(scanner, quote_mark)
    accept_closing!(scanner, quote_mark, multiline) && return run
    out = IOBuffer()
    write(out, run)
    while !accept_closing!(scanner, quote_mark, multiline)
        at_end(scanner) && fail(scanner, ErrUnexpectedEndString)
        if accept!(scanner, '\\')
            read_escape!(scanner, out, multiline)
        elseif !multiline
            fail(scanner, ErrNewLineInString)
        elseif accept_newline!(scanner)
            write(out, '\n')
        else
            write(out, peek(scanner))
            advance!(scanner)
        end
        write(out, read_plain_run!(scanner, quote_mark))
    end
    return String(take!(out))
end

# Reads one part of a dotted key, with the spaces around it.
function read_key!(scanner::Scanner)
    skip_spaces!(scanner)
    key = sees(scanner, '"') || sees(scanner, '\'') ? read_string!(scanner, false) : read_bare_key!(scanner)
    skip_spaces!(scanner)
    return key
end

function read_bare_key!(scanner::Scanner)
    start = scanner.position
    while is_bare(peek(scanner))
        advance!(scanner)
    end
    if !at_end(scanner) && !any(c -> sees(scanner, c), (' ', '=', '.', ']', '\t', '\r', '\n'))
        fail(scanner, ErrInvalidBareKeyCharacter, scanner.position, scanner.text[scanner.position])
    end
    scanner.position > start || fail(scanner, ErrEmptyBareKey)
    return text_since(scanner, start)
end
