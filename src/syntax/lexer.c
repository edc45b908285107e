// From text to tokens. Nothing here fails: bad text is a TOKEN_ERROR, which the parser reports if
// it gets that far.
#include "syntax/lexer.h"

#include <utf8proc.h>

static char char_at(const char *text, const char *end)
{
    return text < end ? *text : '\0';
}

int32_t lexer_fold_lookalike(int32_t code, void *unused)
{
    (void)unused;
    switch (code) {
    case 0x00b5: return U'μ';
    case 0x025b: return U'ε';
    case 0x00b7:
    case 0x0387: return U'⋅';
    case 0x210f: return U'ħ';
    case 0x2212: return '-';
    default: return code;
    }
}

jl_sym_t *lexer_symbol(const char *start, const char *end)
{
    const char *ascii_end = start;
    while (ascii_end < end && (uint8_t)*ascii_end < 0x80)
        ascii_end++;
    if (ascii_end == end)
        return jl_symbol_n(start, (size_t)(end - start));
    uint8_t *normal = NULL;
    utf8proc_ssize_t length =
        utf8proc_map_custom((const uint8_t *)start, end - start, &normal,
                            UTF8PROC_STABLE | UTF8PROC_COMPOSE, lexer_fold_lookalike, NULL);
    if (length < 0)
        return jl_symbol_n(start, (size_t)(end - start));
    jl_sym_t *symbol = jl_symbol_n((const char *)normal, (size_t)length);
    free(normal);
    return symbol;
}

static void reject(token_t *token, const char *end, const char *problem)
{
    token->kind = TOKEN_ERROR;
    token->end = end;
    token->problem = problem;
}

// The end of the nested comment that opens at `text`, or NULL if it has none.
static const char *skip_block_comment(const char *text, const char *end)
{
    for (size_t depth = 0; text + 1 < end;) {
        if (text[0] == '#' && text[1] == '=') {
            depth++;
            text += 2;
        } else if (text[0] == '=' && text[1] == '#') {
            text += 2;
            if (--depth == 0)
                return text;
        } else {
            text++;
        }
    }
    return NULL;
}

// Stops at a token, the end, or a comment that is never closed.
static const char *skip_trivia(const char *text, const char *end, uint32_t *newlines)
{
    while (text < end) {
        if (*text == ' ') {
            text++;
        } else if (*text == '\n') {
            ++*newlines;
            text++;
        } else if (*text == '#') {
            bool is_block = char_at(text + 1, end) == '=';
            const char *after =
                is_block ? skip_block_comment(text, end) : memchr(text, '\n', (size_t)(end - text));
            if (!after)
                return is_block ? text : end;
            text = after;
        } else if (*text > ' ' && *text < 0x7f) {
            break;
        } else {
            int32_t code;
            size_t length = syntax_decode(text, end, &code);
            if (!syntax_is_space(code))
                break;
            text += length;
        }
    }
    return text;
}

static bool at_identifier(const char *text, const char *end)
{
    int32_t code = -1;
    if (text < end)
        syntax_decode(text, end, &code);
    return syntax_starts_identifier(code);
}

static const char *skip_digits(const char *text, const char *end, unsigned base)
{
    const char *start = text;
    while (digit_value(char_at(text, end)) < base || (text > start && char_at(text, end) == '_' &&
                                                      digit_value(char_at(text + 1, end)) < base))
        text++;
    return text;
}

// The end of the exponent whose letter is at `text`, or `text` if no digits follow.
static const char *skip_exponent(const char *text, const char *end)
{
    const char *digits = text + 1;
    if (char_at(digits, end) == '+' || char_at(digits, end) == '-')
        digits++;
    else if (end - digits >= 3 && memcmp(digits, "−", 3) == 0)
        digits += 3;
    if (!is_digit(char_at(digits, end)))
        return text;
    while (is_digit(char_at(digits, end)))
        digits++;
    return digits;
}

static void lex_based_number(token_t *token, const char *end, unsigned base)
{
    const char *digits = token->start + 2;
    const char *text = skip_digits(digits, end, base);
    bool has_digits = text > digits;
    token->kind = TOKEN_UNSIGNED;
    if (base == 16) {
        bool has_point = char_at(text, end) == '.' && char_at(text + 1, end) != '.';
        if (has_point) {
            const char *fraction = text + 1;
            text = skip_digits(fraction, end, base);
            has_digits |= text > fraction;
        }
        if ((char_at(text, end) | 0x20) == 'p' && skip_exponent(text, end) > text) {
            text = skip_exponent(text, end);
            token->kind = TOKEN_FLOAT;
        } else if (has_point) {
            reject(token, text, "hex float literal must contain `p` or `P`");
            return;
        }
    }
    token->end = text;
    if (!has_digits || is_digit(char_at(text, end)) || at_identifier(text, end))
        reject(token, text, "invalid numeric constant");
}

static void lex_number(token_t *token, const char *end)
{
    char marker = token->start[0] == '0' ? char_at(token->start + 1, end) : '\0';
    if (marker == 'x' || marker == 'o' || marker == 'b') {
        lex_based_number(token, end, marker == 'x' ? 16 : marker == 'o' ? 8 : 2);
        return;
    }
    const char *text = skip_digits(token->start, end, 10);
    token->kind = TOKEN_INTEGER;
    if (char_at(text, end) == '.' && char_at(text + 1, end) != '.') {
        if (syntax_match_operator(text, end).flags & OPERATOR_DOTTED) {
            reject(token, text + 1, "ambiguous `.` syntax; add whitespace to clarify");
            return;
        }
        text = skip_digits(text + 1, end, 10);
        token->kind = TOKEN_FLOAT;
    }
    char letter = char_at(text, end);
    if ((letter == 'e' || letter == 'E' || letter == 'f') && skip_exponent(text, end) > text) {
        text = skip_exponent(text, end);
        token->kind = TOKEN_FLOAT;
    }
    token->end = text;
    if (text[-1] == '.' && (at_identifier(text, end) || char_at(text, end) == '('))
        reject(token, text, "ambiguous `.` syntax; add `*` to multiply");
    else if (char_at(text, end) == '.' && syntax_match_operator(text, end).length == 1)
        reject(token, text + 1, "invalid numeric constant");
}

static token_kind_t word_kind(const char *word, size_t length)
{
#define AS_TEST(name, spelling)                                                          \
    if (length == sizeof(spelling) - 1 && !memcmp(word, spelling, sizeof(spelling) - 1)) \
        return TOKEN_##name;
    KEYWORD_TABLE(AS_TEST)
#undef AS_TEST
    return TOKEN_IDENTIFIER;
}

static const char *skip_word(const char *text, const char *end)
{
    while (text < end) {
        int32_t code = (uint8_t)*text;
        size_t length = code < 0x80 ? 1 : syntax_decode(text, end, &code);
        if (!syntax_continues_identifier(code) || (code == '!' && char_at(text + 1, end) == '='))
            break;
        text += length;
    }
    return text;
}

static void lex_word(token_t *token, const char *end)
{
    const char *text = skip_word(token->start, end);
    token->end = text;
    token->kind = word_kind(token->start, (size_t)(text - token->start));
    token->symbol = lexer_symbol(token->start, text);
    if (token->symbol == SYMBOL("in") || token->symbol == SYMBOL("isa"))
        token->precedence = PRECEDENCE_COMPARISON;
}

static void lex_operator(token_t *token, const char *end)
{
    operator_t found = syntax_match_operator(token->start, end);
    if (found.length == 0) {
        int32_t code;
        size_t length = syntax_decode(token->start, end, &code);
        reject(token, token->start + length,
               code < 0                                          ? "invalid UTF-8 sequence"
               : utf8proc_category(code) == UTF8PROC_CATEGORY_CF ? "invisible character"
               : syntax_continues_identifier(code) ? "identifier cannot begin with this character"
                                                   : "unknown character");
    } else if (found.flags & OPERATOR_INVALID) {
        reject(token, token->start + found.length,
               token->start[found.length - 1] == '*'
                   ? "use `x^y` instead of `x**y` for exponentiation, and `x...` instead of `**x` "
                     "for splatting"
                   : "invalid operator");
    } else {
        token->kind = TOKEN_OPERATOR;
        token->end = token->start + found.length;
        token->symbol = lexer_symbol(token->start, token->end);
        token->precedence = found.precedence;
        token->flags = found.flags;
    }
}

token_t lexer_next(const char *text, const char *end)
{
    static const token_kind_t punctuation[256] = {
        [','] = TOKEN_COMMA,       [';'] = TOKEN_SEMICOLON,    ['('] = TOKEN_OPEN_PAREN,
        [')'] = TOKEN_CLOSE_PAREN, ['['] = TOKEN_OPEN_BRACKET, [']'] = TOKEN_CLOSE_BRACKET,
        ['{'] = TOKEN_OPEN_BRACE,  ['}'] = TOKEN_CLOSE_BRACE,  ['@'] = TOKEN_AT,
        ['\''] = TOKEN_APOSTROPHE, ['"'] = TOKEN_DOUBLE_QUOTE, ['`'] = TOKEN_BACKTICK,
    };
    token_t token = {.kind = TOKEN_EOF};
    const char *start = skip_trivia(text, end, &token.newlines);
    token.start = token.end = start;
    token.spaced = start > text;
    if (start == end)
        return token;
    if (punctuation[(uint8_t)*start]) {
        token.kind = punctuation[(uint8_t)*start];
        token.end++;
    } else if (*start == '#') {
        reject(&token, start + 2, "unterminated multi-line comment #= ... =#");
        token.unfinished = true;
    } else if (is_digit(*start) || (*start == '.' && is_digit(char_at(start + 1, end)))) {
        lex_number(&token, end);
    } else if (at_identifier(start, end)) {
        lex_word(&token, end);
    } else {
        lex_operator(&token, end);
    }
    return token;
}

bool lexer_is_word(const jl_sym_t *name, bool keywords)
{
    const char *end = name->name + name->length;
    if (!at_identifier(name->name, end) || skip_word(name->name, end) != end)
        return false;
    token_kind_t kind = word_kind(name->name, name->length);
    return kind == TOKEN_IDENTIFIER || (keywords && kind < TOKEN_TRUE);
}
