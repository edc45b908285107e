// The parser's state, and what its files share.
//
// It is recursive descent with one token of lookahead, and never backtracks. The first error ends
// the parse with a jump. Nothing reaches a safepoint, so trees under construction need no roots.
#pragma once
#include "support/arena.h"
#include "syntax/lexer.h"

#include <setjmp.h>

// What the surroundings change about the meaning of tokens.
typedef struct {
    bool no_ranges;        // `:` belongs to an enclosing `? :`.
    bool no_where;         // `where` belongs to an enclosing form.
    bool spaces_separate;  // Among the elements of a matrix, or a macro's arguments.
    bool newlines_ignored; // Inside parentheses.
    bool for_is_generator; // `for` ends a macro's arguments.
    bool end_is_name;      // Inside indices, where `begin` is one too.
    bool among_fields;     // Where `const` needs no value.
} parse_mode_t;

typedef struct {
    const char *text, *end;
    const char *position; // The end of what has been consumed.
    token_t token;        // The one at `position`, if `has_token`.
    bool has_token;
    parse_mode_t mode;

    jl_sym_t *file;
    const char *line_cursor; // A place whose line is known; it follows the questions asked.
    int32_t cursor_line;

    arena_t arena;
    VECTOR(jl_value_t *) stack; // The arguments of unfinished trees.
    text_t scratch;             // The bytes of one literal.
    const char *stack_limit;

    jmp_buf failure;
    const char *problem, *problem_start, *problem_end;
    bool incomplete;
} parser_t;

// Items in brackets, separated by commas and semicolons.
typedef struct {
    jl_value_t *value;
    const char *start;
    uint32_t semicolons; // How many came before it in all.
} list_item_t;

typedef struct {
    VECTOR(list_item_t) items;
    uint32_t semicolons;
    bool has_comma;
} bracket_list_t;

// Which assignments in a list become keyword arguments.
typedef enum {
    KEYWORDS_NONE = 0,
    KEYWORDS_BEFORE_SEMICOLON = 1,
    KEYWORDS_AFTER_SEMICOLON = 2,
    KEYWORDS_EVERYWHERE = 3,
} keywords_t;

// parser.c: tokens, errors and building trees.

// The next token, on this line or a later one.
static inline const token_t *peek_past_newlines(parser_t *parser)
{
    if (!parser->has_token) {
        parser->token = lexer_next(parser->position, parser->end);
        parser->has_token = true;
    }
    return &parser->token;
}

// The next token, which is TOKEN_NEWLINE at a line end that matters.
static inline const token_t *peek(parser_t *parser)
{
    static const token_t newline = {.kind = TOKEN_NEWLINE, .spaced = true};
    const token_t *token = peek_past_newlines(parser);
    return token->newlines && !parser->mode.newlines_ignored ? &newline : token;
}

static inline void resume_at(parser_t *parser, const char *position)
{
    parser->position = position;
    parser->has_token = false;
}

// Consumes the next token with any line ends before it, and returns its symbol.
static inline jl_sym_t *advance(parser_t *parser)
{
    resume_at(parser, peek_past_newlines(parser)->end);
    return parser->token.symbol;
}

static inline void skip_newlines(parser_t *parser)
{
    peek_past_newlines(parser);
    parser->token.newlines = 0;
}

static inline bool accept_token(parser_t *parser, token_kind_t kind)
{
    if (peek(parser)->kind != kind)
        return false;
    advance(parser);
    return true;
}

// Whether the next token is of `kind` and touches the one before.
static inline bool next_touches(parser_t *parser, token_kind_t kind)
{
    return peek(parser)->kind == kind && !peek(parser)->spaced;
}

static inline token_t peek_second(parser_t *parser)
{
    return lexer_next(peek_past_newlines(parser)->end, parser->end);
}

static inline void push(parser_t *parser, void *value)
{
    VECTOR_PUSH(&parser->arena, &parser->stack, VALUE(value));
}

// Pops what was pushed since the stack had `base` items, as the arguments of an Expr.
jl_value_t *parser_finish(parser_t *parser, uint32_t base, jl_sym_t *head);
jl_value_t *parser_line_node(parser_t *parser, const char *place);
jl_value_t *parser_core_macro(const char *name, jl_value_t *line, jl_value_t *argument);
bool parser_ends_expression(const parser_t *parser, const token_t *token);
void parser_expect(parser_t *parser, token_kind_t kind, const char *problem);
void parser_check_depth(parser_t *parser);
NORETURN void parser_fail_at(parser_t *parser, const char *start, const char *end,
                             const char *problem);
NORETURN void parser_fail(parser_t *parser, const char *problem); // At the next token.

// parse_operators.c, from the loosest binding to the tightest.
jl_value_t *parse_expression(parser_t *parser); // With bare tuples.
jl_value_t *parse_argument(parser_t *parser);   // Without them.
jl_value_t *parse_bare_tuple(parser_t *parser);
jl_value_t *parse_binary(parser_t *parser, precedence_t loosest);
jl_value_t *parse_where_clauses(parser_t *parser, jl_value_t *body);
jl_value_t *parse_prefixed(parser_t *parser);
bool is_function_signature(jl_value_t *tree);

// parse_primaries.c
jl_value_t *parse_atom(parser_t *parser);
jl_value_t *parse_primary(parser_t *parser); // An atom with its calls, indices and fields.
jl_value_t *parse_postfix(parser_t *parser, jl_value_t *tree, const char *start);
jl_value_t *parse_macro_name(parser_t *parser);

// parse_brackets.c. Each starts at the opening bracket.
bracket_list_t parse_list(parser_t *parser, token_kind_t closer, bool for_is_generator);
void push_list(parser_t *parser, const bracket_list_t *list, keywords_t keywords);
bool list_is_tuple(const bracket_list_t *list);
jl_value_t *list_in_parentheses(parser_t *parser, const bracket_list_t *list);
jl_value_t *list_as_tuple(parser_t *parser, const bracket_list_t *list, keywords_t keywords);
jl_value_t *parse_array(parser_t *parser, jl_value_t *indexed); // `indexed` may be NULL.
jl_value_t *parse_braces(parser_t *parser);
void parse_iterations(parser_t *parser); // Pushes each `x in xs` of a list.

// parse_statements.c
jl_value_t *parse_keyword_form(parser_t *parser); // NULL if none starts here.
jl_value_t *parse_do_block(parser_t *parser, jl_value_t *call);
jl_value_t *parse_top_level_statement(parser_t *parser);

// parse_literals.c
jl_value_t *parse_number(parser_t *parser, bool negative);
jl_value_t *parse_character(parser_t *parser);
jl_value_t *parse_string(parser_t *parser);
jl_value_t *parse_raw_string(parser_t *parser);
