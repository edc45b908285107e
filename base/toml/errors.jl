# What can be wrong with a document, and how that is shown.

const ERROR_MESSAGES = (
    :ErrRedefineTableArray => "tried to redefine an existing table as an array",
    :ErrExpectedNewLineKeyValue => "expected newline after key value pair",
    :ErrAddKeyToInlineTable => "tried to add a new key to an inline table",
    :ErrAddArrayToStaticArray => "tried to append to a statically defined array",
    :ErrArrayTreatedAsDictionary => "tried to add a key to an array",
    :ErrExpectedEndOfTable => "expected end of table ']'",
    :ErrExpectedEndArrayOfTable => "expected array of table to end with ']]'",
    :ErrExpectedEqualAfterKey => "expected equal sign after key",
    :ErrDuplicatedKey => "key already defined",
    :ErrKeyAlreadyHasValue => "key already has a value",
    :ErrInvalidBareKeyCharacter => "invalid bare key character",
    :ErrEmptyBareKey => "bare key cannot be empty",
    :ErrUnexpectedEofExpectedValue => "unexpected end of file, expected a value",
    :ErrUnexpectedStartOfValue => "unexpected start of value",
    :ErrGenericValueError => "failed to parse value",
    :ErrExpectedCommaBetweenItemsArray => "expected comma between items in array",
    :ErrExpectedCommaBetweenItemsInlineTable => "expected comma between items in inline table",
    :ErrTrailingCommaInlineTable => "trailing comma not allowed in inline table",
    :ErrInlineTableRedefine => "tried to redefine a table as an inline table",
    :ErrUnderscoreNotSurroundedByDigits => "underscore is not surrounded by digits",
    :ErrLeadingZeroNotAllowedInteger => "leading zero in integer not allowed",
    :ErrOverflowError => "number is too large",
    :ErrLeadingDot => "floats require a leading zero",
    :ErrNoTrailingDigitAfterDot => "expected digit after dot",
    :ErrTrailingUnderscoreNumber => "trailing underscore in number",
    :ErrSignInNonBase10Number => "number not in base 10 is not allowed to have a sign",
    :ErrParsingDateTime => "parsing date/time value failed",
    :ErrOffsetDateNotSupported => "offset date-time is not supported",
    :ErrNewLineInString => "newline character in single quoted string",
    :ErrUnexpectedEndString => "string literal ended unexpectedly",
    :ErrInvalidEscapeCharacter => "invalid escape character",
    :ErrInvalidUnicodeScalar => "invalid unicode scalar",
    :ErrInvalidEncoding => "the text is not UTF-8",
)

@eval @enum ErrorType $(map(first, ERROR_MESSAGES)...)

"""
Why a document could not be read: the error's `type`, its place (`filepath`, `line`, `column`, and
`pos` in bytes) and the `table` as far as it was read.
"""
struct ParserError <: Exception
    type::ErrorType
    data::Union{Char,Nothing} # The offending character, where the message names one.
    str::String
    filepath::Union{String,Nothing}
    line::Int
    column::Int
    pos::Int
    table::Table
end

const EXCERPT_REACH = 60 # The characters shown on either side of the place.

function Base.showerror(io::IO, error::ParserError)
    println(io, "TOML Parser error:")
    printstyled(io, something(error.filepath, "none"), ':', error.line, ':', error.column; bold=true)
    printstyled(io, " error: "; color=:light_red)
    print(io, ERROR_MESSAGES[Int(error.type)+1].second)
    error.data === nothing || print(io, ": ", repr(error.data))
    error.type === ErrInvalidEncoding && return nothing
    line = collect(rstrip(split(chopprefix(error.str, "\ufeff"), '\n')[error.line], '\r'))
    start = max(1, error.column - EXCERPT_REACH)
    excerpt(stop::Int) = replace(String(line[start:min(end, stop)]), '\t' => ' ')
    print(io, "\n  ", excerpt(error.column + EXCERPT_REACH), "\n  ", ' '^textwidth(excerpt(error.column - 1)))
    printstyled(io, '^'; color=:light_green)
    return nothing
end
