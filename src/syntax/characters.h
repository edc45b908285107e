// Which characters make up identifiers and operators, and how operators bind.
#pragma once
#include "support/common.h"

// Numbered as `Base.operator_precedence` reports them.
typedef enum {
    PRECEDENCE_NONE,
    PRECEDENCE_ASSIGNMENT,
    PRECEDENCE_PAIR,
    PRECEDENCE_CONDITIONAL,
    PRECEDENCE_ARROW,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_PIPE_LEFT,
    PRECEDENCE_PIPE_RIGHT,
    PRECEDENCE_RANGE,
    PRECEDENCE_PLUS,
    PRECEDENCE_TIMES,
    PRECEDENCE_RATIONAL,
    PRECEDENCE_SHIFT,
    PRECEDENCE_POWER,
    PRECEDENCE_DECLARATION,
    PRECEDENCE_DOT,
} precedence_t;

enum {
    OPERATOR_UNARY = 1 << 0,     // Can be called in prefix form.
    OPERATOR_SYNTACTIC = 1 << 1, // Is syntax, and never the name of a function.
    OPERATOR_OWN_HEAD = 1 << 2,  // Is the head of its Expr, unless dotted or suffixed.
    OPERATOR_PREFIX = 1 << 3,    // Has a prefix form that is not a call.
    OPERATOR_NO_DOT = 1 << 4,
    OPERATOR_NO_SUFFIX = 1 << 5,
    OPERATOR_INVALID = 1 << 6, // Looks like an operator, and is reserved.
    OPERATOR_DOTTED = 1 << 7,
};

typedef struct {
    uint32_t length; // In bytes; 0 if there is no operator.
    uint8_t precedence, flags;
} operator_t;

// The longest operator at `text`, with its leading dot and its suffixes.
operator_t syntax_match_operator(const char *text, const char *end);

// Decodes one character and returns its length. Invalid UTF-8 gives one byte and a negative code.
size_t syntax_decode(const char *text, const char *end, int32_t *code);

bool syntax_starts_identifier(int32_t code);
bool syntax_continues_identifier(int32_t code);
bool syntax_is_operator_suffix(int32_t code);
bool syntax_is_space(int32_t code);

// For Base: the precedence of the operator `name` plus 256 times its flags, or -1 if it is none.
int syntax_classify_operator(const char *name);
