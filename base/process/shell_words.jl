# Splitting a command literal into words as a shell would, and quoting words so that they split back.

const SHELL_SPECIAL = "#{}()[]<>|&*?~;"

mutable struct ShellScanner
    const text::String
    const interpolate::Bool
    position::Int
    const parts::Vector{Any} # Of the word being read: strings, and the expressions between them.
    const literal::IOBuffer
    has_literal::Bool # Even an empty one, as in ''.
end

at_end(scanner::ShellScanner) = scanner.position > ncodeunits(scanner.text)

function take_char!(scanner::ShellScanner, problem::String)
    at_end(scanner) && error(problem)
    c, scanner.position = iterate(scanner.text, scanner.position)
    return c
end

add_literal!(scanner::ShellScanner, text...) = (print(scanner.literal, text...); scanner.has_literal = true)

function end_literal!(scanner::ShellScanner)
    scanner.has_literal && push!(scanner.parts, String(take!(scanner.literal)))
    scanner.has_literal = false
end

function scan_interpolation!(scanner::ShellScanner)
    at_end(scanner) && error("\$ right before end of command")
    isspace(scanner.text[scanner.position]) && error("space not allowed right after \$")
    value, scanner.position = Meta.parseatom(scanner.text, scanner.position)
    end_literal!(scanner)
    push!(scanner.parts, Some(value))
end

function scan_double_quoted!(scanner::ShellScanner)
    parts_before = length(scanner.parts)
    while (c = take_char!(scanner, "unterminated double quote")) != '"'
        if c == '$' && scanner.interpolate
            scan_interpolation!(scanner)
        elseif c == '\\'
            escaped = take_char!(scanner, "unterminated double quote")
            escaped == '\n' || (escaped in "\"\$\\" ? add_literal!(scanner, escaped) : add_literal!(scanner, c, escaped))
        else
            add_literal!(scanner, c)
        end
    end
    length(scanner.parts) == parts_before && add_literal!(scanner)
end

function scan_backslash!(scanner::ShellScanner)
    escaped = take_char!(scanner, "dangling backslash")
    escaped == '\n' || return add_literal!(scanner, escaped)
    while !at_end(scanner) && scanner.text[scanner.position] in " \t"
        scanner.position += 1
    end
end

# The words of a command, each as its parts: a `String`, or `Some(expression)` for an interpolation.
function shell_words(text::AbstractString, interpolate::Bool, special::String)
    scanner = ShellScanner(String(text), interpolate, 1, Any[], IOBuffer(), false)
    words = Vector{Any}[]
    while true
        finished = at_end(scanner)
        c = finished ? ' ' : take_char!(scanner, "")
        if isspace(c)
            end_literal!(scanner)
            isempty(scanner.parts) || push!(words, splice!(scanner.parts, eachindex(scanner.parts)))
            finished && return words
        elseif c == '$' && interpolate
            scan_interpolation!(scanner)
        elseif c == '\''
            add_literal!(scanner)
            while (c = take_char!(scanner, "unterminated single quote")) != '\''
                add_literal!(scanner, c)
            end
        elseif c == '"'
            scan_double_quoted!(scanner)
        elseif c == '\\'
            scan_backslash!(scanner)
        elseif c in special
            error("parsing command `$text`: special characters \"$special\" must be quoted in commands")
        else
            add_literal!(scanner, c)
        end
    end
end

"Split text into words by a shell's rules for spaces, quotes and backslashes."
shell_split(text::AbstractString) = String[join(parts) for parts in shell_words(text, false, "")]

function print_shell_word(io::IO, word::AbstractString, special::AbstractString)
    if !isempty(word) && !any(c -> isspace(c) || c in "\\'\"\$" || c in special, word)
        print(io, word)
    elseif !('\'' in word)
        print(io, '\'', word, '\'')
    else
        print(io, '"', replace(word, '"' => "\\\"", '$' => "\\\$", '\\' => "\\\\"), '"')
    end
end

"Join words into one line, quoted so that `shell_split` gives them back."
function shell_escape(words::AbstractString...; special::AbstractString="")
    return join((sprint(print_shell_word, word, special) for word in words), ' ')
end

function posix_word(word::AbstractString)
    is_plain(c) = isascii(c) && (isletter(c) || isdigit(c)) || c in "_-./,:+@%"
    !isempty(word) && all(is_plain, word) && return String(word)
    all(c -> is_plain(c) || c in "'\"", word) && !isempty(word) && return replace(word, '\'' => "\\'", '"' => "\\\"")
    return string('\'', replace(word, '\'' => "'\\''"), '\'')
end

"Join words into one line that a POSIX shell reads back as exactly those words."
shell_escape_posixly(words::AbstractString...) = join(map(posix_word, words), ' ')

function csh_word(word::AbstractString)
    occursin(r"^[\w/.-]+\z"a, word) && return String(word)
    '\'' in word && !any(in("\"\$`\n!"), word) && return string('"', word, '"')
    return string('\'', replace(word, '\'' => "'\\''", '\n' => "\\\n"), '\'')
end

"Join words into one line that a C shell reads back as exactly those words."
shell_escape_csh(words::AbstractString...) = join(map(csh_word, words), ' ')
shell_escape_csh(io::IO, words::AbstractString...) = print(io, shell_escape_csh(words...))

"Put `^` before each character of `text` that Windows' `cmd.exe` would act on outside of quotes."
function shell_escape_wincmd(text::AbstractString)
    any(in("\0\r\n"), text) && throw(ArgumentError("control character unsupported by CMD.EXE"))
    return replace(text, r"\"[^\"]*\"|^@|[\"()!^<>&|]" => part -> length(part) == 1 ? '^' * part : part)
end
shell_escape_wincmd(io::IO, text::AbstractString) = print(io, shell_escape_wincmd(text))

function microsoft_word(word::AbstractString)
    isempty(word) || any(in(" \t\""), word) || return String(word)
    return string('"', replace(word, r"(\\*)\"" => s"\1\1\\\\\"", r"(\\+)\z" => s"\1\1"), '"')
end

"Join words into one line that a C program on Windows receives as exactly those arguments."
escape_microsoft_c_args(words::AbstractString...) = join(map(microsoft_word, words), ' ')
escape_microsoft_c_args(io::IO, words::AbstractString...) = print(io, escape_microsoft_c_args(words...))
