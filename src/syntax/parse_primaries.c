// Atoms, what may follow them without a space (calls, indices, parameters, fields, adjoints), and
// macro calls.
#include "syntax/parser.h"

static bool is_word(const token_t *token)
{
    return token->kind >= TOKEN_IDENTIFIER;
}

static jl_value_t *quoted(jl_value_t *tree)
{
    bool is_constant = !is_expr(tree) && !is_quote_node(tree) && !is_bool(tree);
    return is_constant ? quote_node_new(tree) : EXPR(SYMBOL("quote"), tree);
}

// Whether `var"name"` comes next.
static bool at_var_string(parser_t *parser)
{
    const token_t *token = peek(parser);
    if (token->symbol != SYMBOL("var") || token->end == parser->end || *token->end != '"')
        return false;
    return parser->end - token->end < 3 || memcmp(token->end, "\"\"\"", 3) != 0;
}

static jl_sym_t *parse_var_string(parser_t *parser)
{
    advance(parser);
    const string_t *name = (const string_t *)parse_raw_string(parser);
    if (!peek(parser)->spaced && is_word(peek(parser)))
        parser_fail(parser, "suffix not allowed after `var\"...\"` syntax");
    if (memchr(name->bytes, '\0', name->length))
        parser_fail_at(parser, parser->position, parser->position, "a name cannot hold a NUL");
    return lexer_symbol(name->bytes, name->bytes + name->length);
}

// Any word or operator, keywords included.
static jl_sym_t *parse_name(parser_t *parser)
{
    return at_var_string(parser) ? parse_var_string(parser) : advance(parser);
}

// Whether an operator that is not a value comes next, alone in parentheses.
static bool at_enclosed_syntax(parser_t *parser)
{
    if (peek(parser)->kind != TOKEN_OPEN_PAREN)
        return false;
    token_t inside = peek_second(parser);
    return (inside.flags & OPERATOR_SYNTACTIC) &&
           lexer_next(inside.end, parser->end).kind == TOKEN_CLOSE_PAREN;
}

// What follows a quoting `:`.
static jl_value_t *parse_quoted(parser_t *parser)
{
    const token_t *token = peek(parser);
    if (token->kind == TOKEN_OPERATOR || (is_word(token) && token->kind < TOKEN_TRUE))
        return quote_node_new(VALUE(parse_name(parser)));
    if (at_enclosed_syntax(parser)) {
        advance(parser);
        jl_sym_t *name = advance(parser);
        advance(parser);
        return quote_node_new(VALUE(name));
    }
    bool end_is_name = parser->mode.end_is_name;
    parser->mode.end_is_name = false;
    jl_value_t *tree = parse_atom(parser);
    parser->mode.end_is_name = end_is_name;
    return quoted(tree);
}

static jl_value_t *parse_operator_atom(parser_t *parser)
{
    token_t token = *peek(parser);
    token_t next = peek_second(parser);
    if (token.flags & OPERATOR_SYNTACTIC)
        parser_fail(parser, token.symbol == SYMBOL("=") ? "unexpected `=`" : "invalid identifier");
    if (token.symbol == SYMBOL(":")) {
        advance(parser);
        bool quotes = !next.spaced && next.kind > TOKEN_CLOSE_BRACE;
        return quotes ? parse_quoted(parser) : VALUE(token.symbol);
    }
    bool has_operand = (next.kind == TOKEN_IDENTIFIER && !next.precedence) ||
                       (next.kind >= TOKEN_INTEGER && next.kind <= TOKEN_FLOAT);
    if (has_operand && !next.newlines && !parser->mode.spaces_separate)
        parser_fail(parser, "not a unary operator");
    advance(parser);
    if ((token.flags & OPERATOR_DOTTED) && !next_touches(parser, TOKEN_OPEN_PAREN))
        return EXPR(SYMBOL("."), VALUE(jl_symbol(token.symbol->name + 1)));
    return VALUE(token.symbol);
}

static jl_value_t *field_of(jl_value_t *object, void *name)
{
    return EXPR(SYMBOL("."), object, quote_node_new(VALUE(name)));
}

static jl_sym_t *parse_name_after_at(parser_t *parser)
{
    const token_t *token = peek(parser);
    if (token->spaced || !token->symbol)
        parser_fail(parser, "invalid macro name");
    if (token->symbol != SYMBOL("."))
        return parse_name(parser);
    advance(parser);
    return SYMBOL("__dot__");
}

jl_value_t *parse_macro_name(parser_t *parser)
{
    advance(parser);
    return VALUE(symbol_format("@%s", parse_name_after_at(parser)->name));
}

static void push_spaced_arguments(parser_t *parser, bool documents)
{
    parse_mode_t outer = parser->mode;
    parser->mode.spaces_separate = true;
    parser->mode.newlines_ignored = false;
    parser->mode.no_where = false;
    uint32_t base = parser->stack.count;
    while (!parser_ends_expression(parser, peek(parser)) &&
           !(outer.for_is_generator && peek(parser)->kind == TOKEN_FOR))
        push(parser, parse_expression(parser));
    // What `@doc "text"` documents may start on the next line.
    const token_t *next = peek_past_newlines(parser);
    if (documents && parser->stack.count == base + 1 && next->newlines == 1 &&
        !parser_ends_expression(parser, next)) {
        skip_newlines(parser);
        push(parser, parse_expression(parser));
    }
    parser->mode = outer;
}

// macro-call := [module `.`] `@` {name `.`} name (parentheses [do] | brackets | {expression})
static jl_value_t *parse_macro_call(parser_t *parser, jl_value_t *module, const char *start)
{
    advance(parser);
    jl_sym_t *name = parse_name_after_at(parser);
    while (peek(parser)->symbol == SYMBOL(".") && !peek(parser)->spaced &&
           peek_second(parser).kind >= TOKEN_IDENTIFIER) {
        if (module && *start != '@')
            parser_fail(parser, "`@` must appear on first or last macro name component");
        module = module ? field_of(module, name) : VALUE(name);
        advance(parser);
        name = parse_name(parser);
    }
    jl_sym_t *macro = symbol_format("@%s", name->name);
    uint32_t base = parser->stack.count;
    push(parser, module ? field_of(module, macro) : VALUE(macro));
    push(parser, parser_line_node(parser, start));
    if (next_touches(parser, TOKEN_OPEN_PAREN)) {
        bracket_list_t arguments = parse_list(parser, TOKEN_CLOSE_PAREN, true);
        push_list(parser, &arguments, KEYWORDS_AFTER_SEMICOLON);
        jl_value_t *call = parser_finish(parser, base, SYMBOL("macrocall"));
        return peek(parser)->kind == TOKEN_DO ? parse_do_block(parser, call) : call;
    }
    if (next_touches(parser, TOKEN_OPEN_BRACKET) || next_touches(parser, TOKEN_OPEN_BRACE))
        push(parser, parse_atom(parser));
    else
        push_spaced_arguments(parser, name == SYMBOL("doc"));
    return parser_finish(parser, base, SYMBOL("macrocall"));
}

static bool at_string_macro(parser_t *parser)
{
    return next_touches(parser, TOKEN_DOUBLE_QUOTE) || next_touches(parser, TOKEN_BACKTICK);
}

// string-macro := [module `.`] name (string | command) [word | number]
static jl_value_t *parse_string_macro(parser_t *parser, jl_value_t *module, const jl_sym_t *name,
                                      const char *start)
{
    bool is_command = peek(parser)->kind == TOKEN_BACKTICK;
    jl_sym_t *macro = symbol_format("@%s_%s", name->name, is_command ? "cmd" : "str");
    uint32_t base = parser->stack.count;
    push(parser, module ? field_of(module, macro) : VALUE(macro));
    push(parser, parser_line_node(parser, start));
    push(parser, parse_raw_string(parser));
    token_t suffix = *peek(parser);
    if (!suffix.spaced && is_word(&suffix)) {
        push(parser, jl_pchar_to_string(suffix.start, (size_t)(suffix.end - suffix.start)));
        advance(parser);
    } else if (!suffix.spaced && suffix.kind >= TOKEN_INTEGER && suffix.kind <= TOKEN_FLOAT) {
        push(parser, parse_number(parser, false));
    }
    return parser_finish(parser, base, SYMBOL("macrocall"));
}

static NORETURN void fail_unexpected(parser_t *parser)
{
    const token_t *token = peek(parser);
    if (token->kind == TOKEN_EOF || token->kind == TOKEN_NEWLINE)
        parser_fail(parser, "premature end of input");
    text_t problem = {0};
    text_format(&parser->arena, &problem, "unexpected `%.*s`", (int)(token->end - token->start),
                token->start);
    parser_fail(parser, problem.bytes);
}

jl_value_t *parse_atom(parser_t *parser)
{
    parser_check_depth(parser);
    const token_t *token = peek(parser);
    const char *start = token->start;
    switch (token->kind) {
    case TOKEN_IDENTIFIER: return VALUE(parse_name(parser));
    case TOKEN_TRUE:
    case TOKEN_FALSE: return box_bool(advance(parser) == SYMBOL("true"));
    case TOKEN_INTEGER:
    case TOKEN_UNSIGNED:
    case TOKEN_FLOAT: return parse_number(parser, false);
    case TOKEN_OPERATOR: return parse_operator_atom(parser);
    case TOKEN_OPEN_PAREN: {
        bracket_list_t list = parse_list(parser, TOKEN_CLOSE_PAREN, false);
        if (list.semicolons > 1 && peek(parser)->symbol == SYMBOL("->"))
            return list_as_tuple(parser, &list, KEYWORDS_AFTER_SEMICOLON);
        return list_in_parentheses(parser, &list);
    }
    case TOKEN_OPEN_BRACKET: return parse_array(parser, NULL);
    case TOKEN_OPEN_BRACE: return parse_braces(parser);
    case TOKEN_APOSTROPHE: return parse_character(parser);
    case TOKEN_DOUBLE_QUOTE: return parse_string(parser);
    case TOKEN_BACKTICK: {
        jl_value_t *line = parser_line_node(parser, start);
        return parser_core_macro("@cmd", line, parse_raw_string(parser));
    }
    case TOKEN_AT: return parse_macro_call(parser, NULL, start);
    case TOKEN_BEGIN:
    case TOKEN_END:
        if (parser->mode.end_is_name)
            return VALUE(advance(parser));
        fail_unexpected(parser);
    default: fail_unexpected(parser);
    }
}

static jl_value_t *parse_application(parser_t *parser, jl_value_t *callee, jl_sym_t *head)
{
    bool is_call = head == SYMBOL("call");
    uint32_t base = parser->stack.count;
    bool is_bare =
        peek(parser)->start[-1] == ':'; // In parentheses, `<:` is a function like any other.
    if (is_call && is_bare && (callee == VALUE(SYMBOL("<:")) || callee == VALUE(SYMBOL(">:"))))
        head = (jl_sym_t *)callee;
    else
        push(parser, callee);
    bracket_list_t list = parse_list(parser, is_call ? TOKEN_CLOSE_PAREN : TOKEN_CLOSE_BRACE, true);
    push_list(parser, &list, is_call ? KEYWORDS_EVERYWHERE : KEYWORDS_NONE);
    jl_value_t *tree = parser_finish(parser, base, head);
    return is_call && peek(parser)->kind == TOKEN_DO ? parse_do_block(parser, tree) : tree;
}

// What follows `object.`.
static jl_value_t *parse_member(parser_t *parser, jl_value_t *object, const char *start)
{
    skip_newlines(parser);
    const token_t *token = peek(parser);
    if (is_word(token) && token->kind < TOKEN_TRUE) {
        jl_sym_t *name = parse_name(parser);
        return at_string_macro(parser) ? parse_string_macro(parser, object, name, start)
                                       : field_of(object, name);
    }
    if (token->kind == TOKEN_OPEN_PAREN) {
        bracket_list_t list = parse_list(parser, TOKEN_CLOSE_PAREN, true);
        jl_value_t *call =
            EXPR(SYMBOL("."), object, list_as_tuple(parser, &list, KEYWORDS_EVERYWHERE));
        return peek(parser)->kind == TOKEN_DO ? parse_do_block(parser, call) : call;
    }
    if (token->kind == TOKEN_AT)
        return parse_macro_call(parser, object, start);
    if (token->kind == TOKEN_APOSTROPHE)
        parser_fail(parser, "the .' operator for transpose is discontinued");
    if (token->symbol == SYMBOL(":")) {
        advance(parser);
        return EXPR(SYMBOL("."), object, parse_quoted(parser));
    }
    if (token->symbol == SYMBOL("$")) {
        advance(parser);
        return field_of(object, EXPR(SYMBOL("$"), parse_atom(parser)));
    }
    if (token->symbol == SYMBOL("?"))
        return field_of(object, advance(parser));
    return field_of(object, parse_atom(parser));
}

static jl_value_t *parse_adjoint(parser_t *parser, jl_value_t *operand)
{
    const char *start = peek(parser)->start;
    const char *end = start + 1;
    while (end < parser->end) {
        int32_t code;
        size_t length = syntax_decode(end, parser->end, &code);
        if (!syntax_is_operator_suffix(code))
            break;
        end += length;
    }
    resume_at(parser, end);
    if (end == start + 1)
        return EXPR(SYMBOL("'"), operand);
    return EXPR(SYMBOL("call"), VALUE(lexer_symbol(start, end)), operand);
}

static bool is_number_literal(const jl_value_t *tree)
{
    return (type_of(tree)->flags & TYPE_IS_PRIMITIVE) && !is_bool(tree) &&
           type_of(tree) != jl_char_type;
}

jl_value_t *parse_postfix(parser_t *parser, jl_value_t *tree, const char *start)
{
    for (;;) {
        const token_t *token = peek(parser);
        bool is_dot = token->symbol == SYMBOL(".");
        bool opens = token->kind >= TOKEN_OPEN_PAREN && token->kind <= TOKEN_OPEN_BRACE;
        if (token->spaced) {
            if (is_dot || (opens && !parser->mode.spaces_separate))
                parser_fail(parser, "whitespace is not allowed here");
            return tree;
        }
        if (is_dot) {
            advance(parser);
            tree = parse_member(parser, tree, start);
        } else if (token->kind == TOKEN_OPEN_PAREN && !is_number_literal(tree)) {
            tree = parse_application(parser, tree, SYMBOL("call"));
        } else if (token->kind == TOKEN_OPEN_BRACKET) {
            tree = parse_array(parser, tree);
        } else if (token->kind == TOKEN_OPEN_BRACE) {
            tree = parse_application(parser, tree, SYMBOL("curly"));
        } else if (token->kind == TOKEN_APOSTROPHE) {
            tree = parse_adjoint(parser, tree);
        } else {
            return tree;
        }
    }
}

jl_value_t *parse_primary(parser_t *parser)
{
    jl_value_t *tree = parse_keyword_form(parser);
    if (tree)
        return tree;
    const char *start = peek(parser)->start;
    bool is_name = peek(parser)->kind == TOKEN_IDENTIFIER;
    tree = parse_prefixed(parser);
    if (is_name && at_string_macro(parser))
        tree = parse_string_macro(parser, NULL, (jl_sym_t *)tree, start);
    return parse_postfix(parser, tree, start);
}
