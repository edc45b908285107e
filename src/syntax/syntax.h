// The parser: from source text to Expr trees. It never reaches a safepoint.
#pragma once
#include "object/object.h"

typedef enum {
    PARSE_ALL,       // To the end, as Expr(:toplevel, line, statement, ...).
    PARSE_STATEMENT, // One top-level statement with its newline; `nothing` if none is left.
    PARSE_ATOM,
} parse_rule_t;

typedef struct {
    jl_value_t *expression; // After an error, the statements before it for PARSE_ALL, else NULL.
    size_t end;             // The offset after what was read.
    jl_value_t *error;      // NULL, or a String with the file, line, column, source line and caret.
    int32_t error_line;
    bool incomplete; // More text could complete it.
} parse_result_t;

// Parses from byte `offset`, counting the line there as `line`.
parse_result_t syntax_parse(const char *text, size_t length, size_t offset, jl_sym_t *file,
                            int32_t line, parse_rule_t rule);
