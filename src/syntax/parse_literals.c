// The values of literals: numbers, characters and strings.
#include "syntax/parser.h"

#include <locale.h>
#include <math.h>

static void put(parser_t *parser, char byte)
{
    text_append(&parser->arena, &parser->scratch, &byte, 1);
}

static jl_value_t *scratch_string(const parser_t *parser)
{
    return jl_pchar_to_string(parser->scratch.length ? parser->scratch.bytes : "",
                              parser->scratch.length);
}

// A number too wide for 64 bits becomes a call of the macro that reads its text.
static jl_value_t *wide_number(const parser_t *parser, const char *macro)
{
    return parser_core_macro(macro, jl_nothing, scratch_string(parser));
}

static jl_value_t *decimal_integer(const parser_t *parser, bool negative)
{
    __uint128_t limit = ((__uint128_t)1 << 127) - !negative;
    __uint128_t value = 0;
    for (const char *digit = parser->scratch.bytes + negative; *digit; digit++) {
        if (value >> 64 && value > (limit - digit_value(*digit)) / 10)
            return wide_number(parser, "@big_str");
        value = value * 10 + digit_value(*digit);
    }
    if (value > (__uint128_t)INT64_MAX + negative)
        return wide_number(parser, "@int128_str");
    return box_int64((int64_t)(negative ? -value : value));
}

// The count of digits, not the value, chooses the type.
static jl_value_t *unsigned_integer(const parser_t *parser)
{
    const char *text = parser->scratch.bytes;
    size_t digit_bits = text[1] == 'x' ? 4 : text[1] == 'o' ? 3 : 1;
    size_t bits = (parser->scratch.length - 2) * digit_bits;
    if (digit_bits == 3)
        bits -= text[2] < '2' ? 2 : text[2] < '4' ? 1 : 0;
    if (bits > 64)
        return wide_number(parser, bits > 128 ? "@big_str" : "@uint128_str");
    uint64_t value = 0;
    for (const char *digit = text + 2; *digit; digit++)
        value = value << digit_bits | digit_value(*digit);
    jl_datatype_t *type = bits <= 8    ? jl_uint8_type
                          : bits <= 16 ? jl_uint16_type
                          : bits <= 32 ? jl_uint32_type
                                       : jl_uint64_type;
    return box_bits(type, &value); // Its low bytes come first.
}

static jl_value_t *floating_point(parser_t *parser, const token_t *token)
{
    char *text = parser->scratch.bytes;
    char *single_marker = strchr(text, 'x') ? NULL : strchr(text, 'f');
    if (single_marker)
        *single_marker = 'e';
    // A host program may have chosen a locale with another decimal point.
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    double value = single_marker ? strtof_l(text, NULL, plain) : strtod_l(text, NULL, plain);
    freelocale(plain);
    if (isinf(value))
        parser_fail_at(parser, token->start, token->end, "overflow in floating point literal");
    float single = single_marker ? (float)value : 0;
    return single_marker ? box_bits(jl_float32_type, &single) : box_float64(value);
}

jl_value_t *parse_number(parser_t *parser, bool negative)
{
    token_t token = *peek(parser);
    advance(parser);
    parser->scratch.length = 0;
    if (negative)
        put(parser, '-');
    for (const char *text = token.start; text < token.end; text++) {
        if ((uint8_t)*text >= 0x80) { // A Unicode minus.
            put(parser, '-');
            text += 2;
        } else if (*text != '_') {
            put(parser, *text);
        }
    }
    if (token.kind == TOKEN_INTEGER)
        return decimal_integer(parser, negative);
    return token.kind == TOKEN_UNSIGNED ? unsigned_integer(parser) : floating_point(parser, &token);
}

static NORETURN void fail_unterminated(parser_t *parser, const char *start, const char *problem)
{
    parser->incomplete = true;
    parser_fail_at(parser, start, start + 1, problem);
}

// Surrogates are encoded like any other code point.
static void put_code_point(parser_t *parser, uint32_t code)
{
    static const uint8_t lead_marks[] = {0x00, 0xc0, 0xe0, 0xf0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    put(parser, (char)(lead_marks[following] | code >> (6 * following)));
    while (following-- > 0)
        put(parser, (char)(0x80 | (code >> (6 * following) & 0x3f)));
}

// Appends what the escape at `backslash` means, and returns its end. Text follows the backslash.
static const char *put_escape(parser_t *parser, const char *backslash, const char *end)
{
    static const char letters[] = "abefnrtv\\\"'`$";
    static const char meanings[] = "\a\b\033\f\n\r\t\v\\\"'`$";
    char letter = backslash[1];
    const char *simple = letter ? strchr(letters, letter) : NULL;
    if (simple) {
        put(parser, meanings[simple - letters]);
        return backslash + 2;
    }
    bool is_octal = digit_value(letter) < 8;
    bool is_unicode = letter == 'u' || letter == 'U';
    if (!is_octal && !is_unicode && letter != 'x')
        parser_fail_at(parser, backslash, backslash + 2, "invalid escape sequence");
    unsigned base = is_octal ? 8 : 16;
    int most_digits = is_octal ? 3 : letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
    const char *digits = backslash + (is_octal ? 1 : 2);
    const char *text = digits;
    uint32_t value = 0;
    for (; text < end && text - digits < most_digits && digit_value(*text) < base; text++)
        value = value * base + digit_value(*text);
    if (text == digits || value > (is_unicode ? 0x10ffffU : 0xffU))
        parser_fail_at(parser, backslash, text,
                       is_octal     ? "invalid octal escape sequence"
                       : is_unicode ? "invalid unicode escape sequence"
                                    : "invalid hex escape sequence");
    if (is_unicode)
        put_code_point(parser, value);
    else
        put(parser, (char)value);
    return text;
}

jl_value_t *parse_character(parser_t *parser)
{
    const char *start = peek(parser)->start;
    const char *text = start + 1;
    parser->scratch.length = 0;
    if (parser->end - text >= 2 && text[0] == '\'' && text[1] == '\'')
        put(parser, *text++);
    while (text < parser->end && *text != '\'') {
        if (*text == '\\' && text + 1 < parser->end)
            text = put_escape(parser, text, parser->end);
        else
            put(parser, *text++);
    }
    if (text == parser->end)
        fail_unterminated(parser, start, "unterminated character literal");
    resume_at(parser, text + 1);

    const uint8_t *bytes = (const uint8_t *)parser->scratch.bytes;
    size_t length = parser->scratch.length;
    if (length == 0)
        parser_fail_at(parser, start, text + 1, "empty character literal");
    size_t announced =
        bytes[0] >= 0xf8 ? 1 : 1U + (bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t bits = 0;
    for (size_t i = 0; i < length; i++) {
        if (i >= announced || (i > 0 && (bytes[i] & 0xc0) != 0x80))
            parser_fail_at(parser, start + 1, text,
                           "character literal contains multiple characters");
        bits |= (uint32_t)bytes[i] << (24 - 8 * i);
    }
    return box_bits(jl_char_type, &bits);
}

// A run of literal text, and the interpolation after it if there is one.
typedef struct {
    const char *start, *end;
    jl_value_t *interpolation;
} string_piece_t;

typedef struct {
    VECTOR(string_piece_t) pieces;
    char delimiter;
    bool is_raw, is_triple;
    const char *indent; // What all lines of a triple-quoted string start with, or NULL.
    size_t indent_length;
} string_literal_t;

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static const char *skip_line_end(const char *text, const char *end)
{
    return text + (text[0] == '\r' && text + 1 < end && text[1] == '\n' ? 2 : 1);
}

static const char *skip_blanks(const char *text, const char *end)
{
    while (text < end && (*text == ' ' || *text == '\t'))
        text++;
    return text;
}

static void note_indent(string_literal_t *literal, const char *line, const char *end)
{
    const char *text = skip_blanks(line, end);
    if (text == end || is_line_end(*text))
        return;
    size_t length = (size_t)(text - line);
    if (literal->indent) {
        size_t common = 0;
        while (common < length && common < literal->indent_length &&
               line[common] == literal->indent[common])
            common++;
        length = common;
    }
    literal->indent = line;
    literal->indent_length = length;
}

static jl_value_t *parse_interpolation(parser_t *parser, const char *dollar)
{
    resume_at(parser, dollar + 1);
    if (next_touches(parser, TOKEN_IDENTIFIER))
        return VALUE(advance(parser));
    if (!next_touches(parser, TOKEN_OPEN_PAREN)) {
        parser->incomplete = dollar + 1 == parser->end;
        parser_fail_at(parser, dollar, dollar + 1,
                       "identifier or parenthesized expression expected after $ in string");
    }
    bracket_list_t list = parse_list(parser, TOKEN_CLOSE_PAREN, false);
    if (list.items.count != 1 || list.has_comma || list.semicolons ||
        is_expr_of(list.items.items[0].value, SYMBOL("generator")))
        parser_fail_at(parser, dollar, parser->position, "invalid interpolation syntax");
    jl_value_t *value = list.items.items[0].value;
    return is_string(value) ? EXPR(SYMBOL("string"), value) : value;
}

static bool is_tripled(const char *text, const char *end)
{
    return end - text >= 3 && text[1] == text[0] && text[2] == text[0];
}

// Finds the pieces of a string and its common indent, and consumes it.
static string_literal_t scan_string(parser_t *parser, bool is_raw)
{
    const char *opener = peek(parser)->start;
    const char *end = parser->end;
    string_literal_t literal = {
        .delimiter = *opener, .is_raw = is_raw, .is_triple = is_tripled(opener, end)};
    size_t delimiter_length = literal.is_triple ? 3 : 1;
    const char *start = opener + delimiter_length;
    for (const char *text = start; text < end;) {
        if (*text == literal.delimiter && (!literal.is_triple || is_tripled(text, end))) {
            VECTOR_PUSH(&parser->arena, &literal.pieces, (string_piece_t){start, text, NULL});
            resume_at(parser, text + delimiter_length);
            return literal;
        }
        if (*text == '$' && !is_raw) {
            string_piece_t piece = {start, text, parse_interpolation(parser, text)};
            VECTOR_PUSH(&parser->arena, &literal.pieces, piece);
            start = text = parser->position;
        } else if (*text == '\\' && text + 1 < end && !is_line_end(text[1])) {
            text += 2;
        } else if (is_line_end(*text) && literal.is_triple) {
            text = skip_line_end(text, end);
            note_indent(&literal, text, end);
        } else {
            text++;
        }
    }
    fail_unterminated(parser, opener, "unterminated string literal");
}

// In a raw string, backslashes escape each other only in a run that leads up to a delimiter.
static const char *put_backslashes(parser_t *parser, const char *text, char delimiter)
{
    size_t count = strspn(text, "\\"); // The closing delimiter bounds it.
    for (size_t i = text[count] == delimiter ? count / 2 : count; i > 0; i--)
        put(parser, '\\');
    return text + count;
}

static jl_value_t *piece_text(parser_t *parser, const string_literal_t *literal, uint32_t index)
{
    const char *text = literal->pieces.items[index].start;
    const char *end = literal->pieces.items[index].end;
    const char *dropped_newline = literal->is_triple && index == 0 ? text : NULL;
    parser->scratch.length = 0;
    while (text < end) {
        if (is_line_end(*text)) {
            if (text != dropped_newline)
                put(parser, '\n');
            text = skip_line_end(text, end);
            if (literal->indent && (size_t)(end - text) >= literal->indent_length &&
                memcmp(text, literal->indent, literal->indent_length) == 0)
                text += literal->indent_length;
        } else if (*text != '\\') {
            const char *run = text;
            while (text < end && *text != '\\' && !is_line_end(*text))
                text++;
            text_append(&parser->arena, &parser->scratch, run, (size_t)(text - run));
        } else if (literal->is_raw) {
            text = put_backslashes(parser, text, literal->delimiter);
        } else if (is_line_end(text[1])) {
            text = skip_blanks(skip_line_end(text + 1, end), end);
        } else {
            text = put_escape(parser, text, end);
        }
    }
    return scratch_string(parser);
}

jl_value_t *parse_raw_string(parser_t *parser)
{
    string_literal_t literal = scan_string(parser, true);
    return piece_text(parser, &literal, 0);
}

jl_value_t *parse_string(parser_t *parser)
{
    string_literal_t literal = scan_string(parser, false);
    if (literal.pieces.count == 1)
        return piece_text(parser, &literal, 0);
    uint32_t base = parser->stack.count;
    for (uint32_t i = 0; i < literal.pieces.count; i++) {
        jl_value_t *text = piece_text(parser, &literal, i);
        if (((const string_t *)text)->length)
            push(parser, text);
        if (literal.pieces.items[i].interpolation)
            push(parser, literal.pieces.items[i].interpolation);
    }
    return parser_finish(parser, base, SYMBOL("string"));
}
