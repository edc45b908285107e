// Tokens. The lexer keeps no state: the token at an offset depends only on the text, so the parser
// looks ahead by asking again. The insides of strings and characters are the parser's to read.
#pragma once
#include "object/symbol.h"
#include "syntax/characters.h"

//    name        spelling
#define KEYWORD_TABLE(X)        \
    X(END, "end")               \
    X(ELSE, "else")             \
    X(ELSEIF, "elseif")         \
    X(CATCH, "catch")           \
    X(FINALLY, "finally")       \
    X(BAREMODULE, "baremodule") \
    X(BEGIN, "begin")           \
    X(BREAK, "break")           \
    X(CONST, "const")           \
    X(CONTINUE, "continue")     \
    X(DO, "do")                 \
    X(EXPORT, "export")         \
    X(FOR, "for")               \
    X(FUNCTION, "function")     \
    X(GLOBAL, "global")         \
    X(IF, "if")                 \
    X(IMPORT, "import")         \
    X(LET, "let")               \
    X(LOCAL, "local")           \
    X(MACRO, "macro")           \
    X(MODULE, "module")         \
    X(QUOTE, "quote")           \
    X(RETURN, "return")         \
    X(STRUCT, "struct")         \
    X(TRY, "try")               \
    X(USING, "using")           \
    X(WHILE, "while")           \
    X(TRUE, "true")             \
    X(FALSE, "false")

// Those up to TOKEN_CLOSE_BRACE end an expression; those from TOKEN_END on are keywords.
typedef enum {
    TOKEN_EOF,
    TOKEN_NEWLINE,
    TOKEN_COMMA,
    TOKEN_SEMICOLON,
    TOKEN_CLOSE_PAREN,
    TOKEN_CLOSE_BRACKET,
    TOKEN_CLOSE_BRACE,
    TOKEN_OPEN_PAREN,
    TOKEN_OPEN_BRACKET,
    TOKEN_OPEN_BRACE,
    TOKEN_AT,
    TOKEN_APOSTROPHE,
    TOKEN_DOUBLE_QUOTE,
    TOKEN_BACKTICK,
    TOKEN_INTEGER, // In decimal.
    TOKEN_UNSIGNED,
    TOKEN_FLOAT,
    TOKEN_ERROR,
    TOKEN_OPERATOR,
    TOKEN_IDENTIFIER,
#define AS_KIND(name, spelling) TOKEN_##name,
    KEYWORD_TABLE(AS_KIND)
#undef AS_KIND
} token_kind_t;

typedef struct {
    const char *start, *end;
    jl_sym_t *symbol;    // Of an identifier, keyword or operator, normalized.
    const char *problem; // Of TOKEN_ERROR.
    token_kind_t kind;
    uint32_t newlines;  // How many line ends lie between it and the token before.
    uint8_t precedence; // As an infix operator; `in` and `isa` have one too.
    uint8_t flags;      // OPERATOR_*.
    bool spaced;        // White space or a comment comes before it.
    bool unfinished;    // A TOKEN_ERROR that more text could mend.
} token_t;

// The first token at or after `text`. It is never TOKEN_NEWLINE: see `newlines`.
token_t lexer_next(const char *text, const char *end);

// The symbol for source text, in the normal form that identifiers and operators have.
jl_sym_t *lexer_symbol(const char *start, const char *end);

// The character that `code` is read as: those that look alike name the same thing.
int32_t lexer_fold_lookalike(int32_t code, void *unused);

// For Base: whether `name` is one identifier, or with `keywords` any word but `true` and `false`.
bool lexer_is_word(const jl_sym_t *name, bool keywords);

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

// The value of a digit in a base up to 16, or 16 if `c` is none.
static inline unsigned digit_value(char c)
{
    if (is_digit(c))
        return (unsigned)(c - '0');
    char lower = (char)(c | 0x20);
    return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10) : 16;
}
