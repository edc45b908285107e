// Infix and prefix operators. From the loosest binding to the tightest: assignment, bare tuples,
// the binary operators (by precedence climbing), `where`, juxtaposition, unary operators, powers,
// `::` with `->`, and the prefixes `&`, `::` and `$`.
#include "syntax/parser.h"

static jl_value_t *parse_juxtaposed(parser_t *parser);
static jl_value_t *parse_unary(parser_t *parser);

bool is_function_signature(jl_value_t *tree)
{
    while (is_expr_of(tree, SYMBOL("where")) ||
           (is_expr_of(tree, SYMBOL("::")) && expr_count(tree) == 2))
        tree = expr_arg(tree, 0);
    return is_expr_of(tree, SYMBOL("call"));
}

// The precedence of the next token as an infix operator. In `[a -b]` it starts an element instead.
static precedence_t infix_precedence(parser_t *parser)
{
    const token_t *token = peek(parser);
    bool has_prefix_form = (token->flags & (OPERATOR_UNARY | OPERATOR_PREFIX) &&
                            !(token->flags & OPERATOR_OWN_HEAD)) ||
                           token->symbol == SYMBOL(":");
    if (parser->mode.spaces_separate && token->spaced && has_prefix_form &&
        !peek_second(parser).spaced)
        return PRECEDENCE_NONE;
    if (parser->mode.no_ranges && token->symbol == SYMBOL(":"))
        return PRECEDENCE_NONE;
    return token->precedence;
}

// Consumes an infix operator; its right operand may be on a later line.
static token_t take_infix(parser_t *parser)
{
    token_t infix = *peek(parser);
    advance(parser);
    skip_newlines(parser);
    return infix;
}

static jl_value_t *apply_infix(const token_t *infix, jl_value_t *left, jl_value_t *right)
{
    if (infix->flags & OPERATOR_OWN_HEAD)
        return EXPR(infix->symbol, left, right);
    return EXPR(SYMBOL("call"), VALUE(infix->symbol), left, right);
}

// The body of a short function: a block that starts with the line of the definition.
static jl_value_t *function_body(parser_t *parser, jl_value_t *line, jl_value_t *body)
{
    uint32_t base = parser->stack.count;
    push(parser, line);
    if (is_expr_of(body, SYMBOL("block"))) {
        for (size_t i = 0; i < expr_count(body); i++)
            push(parser, expr_arg(body, i));
    } else {
        push(parser, body);
    }
    return parser_finish(parser, base, SYMBOL("block"));
}

// assignment := operand [assignment-operator assignment]
static jl_value_t *parse_assignment(parser_t *parser, bool bare_tuples)
{
    const char *start = peek_past_newlines(parser)->start;
    jl_value_t *left =
        bare_tuples ? parse_bare_tuple(parser) : parse_binary(parser, PRECEDENCE_PAIR);
    if (infix_precedence(parser) != PRECEDENCE_ASSIGNMENT)
        return left;
    token_t infix = take_infix(parser);
    if (infix.symbol != SYMBOL("=") || !is_function_signature(left))
        return apply_infix(&infix, left, parse_assignment(parser, bare_tuples));
    jl_value_t *line = parser_line_node(parser, start);
    jl_value_t *body = parse_assignment(parser, bare_tuples);
    return EXPR(SYMBOL("="), left, function_body(parser, line, body));
}

jl_value_t *parse_expression(parser_t *parser)
{
    return parse_assignment(parser, true);
}

jl_value_t *parse_argument(parser_t *parser)
{
    return parse_assignment(parser, false);
}

// bare-tuple := binary {`,` binary} [`,`], the last only before `=`
jl_value_t *parse_bare_tuple(parser_t *parser)
{
    jl_value_t *first = parse_binary(parser, PRECEDENCE_PAIR);
    if (peek(parser)->kind != TOKEN_COMMA)
        return first;
    uint32_t base = parser->stack.count;
    push(parser, first);
    while (accept_token(parser, TOKEN_COMMA)) {
        skip_newlines(parser);
        if (peek(parser)->symbol == SYMBOL("="))
            break;
        push(parser, parse_binary(parser, PRECEDENCE_PAIR));
    }
    return parser_finish(parser, base, SYMBOL("tuple"));
}

static void take_conditional_mark(parser_t *parser)
{
    if (!peek(parser)->spaced)
        parser_fail(parser, "space required before `?` and `:` in a conditional");
    advance(parser);
    if (!peek(parser)->spaced)
        parser_fail(parser, "space required after `?` and `:` in a conditional");
    skip_newlines(parser);
}

// conditional := binary `?` argument `:` argument
static jl_value_t *parse_conditional(parser_t *parser, jl_value_t *condition)
{
    take_conditional_mark(parser);
    parse_mode_t outer = parser->mode;
    parser->mode.no_ranges = true;
    jl_value_t *then = parse_argument(parser);
    parser->mode = outer;
    if (peek(parser)->symbol != SYMBOL(":"))
        parser_fail(parser, "`:` expected in `?` expression");
    take_conditional_mark(parser);
    jl_value_t *otherwise = parse_argument(parser);
    return EXPR(SYMBOL("if"), condition, then, otherwise);
}

static jl_value_t *parse_comparisons(parser_t *parser, jl_value_t *left)
{
    token_t infix = take_infix(parser);
    jl_value_t *right = parse_binary(parser, PRECEDENCE_PIPE_LEFT);
    if (infix_precedence(parser) != PRECEDENCE_COMPARISON)
        return apply_infix(&infix, left, right);
    uint32_t base = parser->stack.count;
    push(parser, left);
    push(parser, infix.symbol);
    push(parser, right);
    while (infix_precedence(parser) == PRECEDENCE_COMPARISON) {
        push(parser, take_infix(parser).symbol);
        push(parser, parse_binary(parser, PRECEDENCE_PIPE_LEFT));
    }
    return parser_finish(parser, base, SYMBOL("comparison"));
}

// `a + b + c` is one call, as are `*` and `++`; `a:b:c` is one too, but takes no fourth operand.
static jl_value_t *parse_chain(parser_t *parser, jl_value_t *left, precedence_t precedence)
{
    jl_sym_t *name = peek(parser)->symbol;
    bool is_range = precedence == PRECEDENCE_RANGE;
    uint32_t base = parser->stack.count;
    push(parser, name);
    push(parser, left);
    do {
        advance(parser);
        if (is_range && peek(parser)->kind == TOKEN_NEWLINE)
            parser_fail(parser, "line break after `:` in range expression");
        skip_newlines(parser);
        push(parser, parse_binary(parser, precedence + 1));
    } while (peek(parser)->symbol == name && infix_precedence(parser) == precedence &&
             !(is_range && parser->stack.count - base == 4));
    if (is_range && peek(parser)->symbol != name && infix_precedence(parser) == precedence)
        parser_fail(parser, "range operators need parentheses to be combined");
    return parser_finish(parser, base, SYMBOL("call"));
}

static jl_value_t *parse_infix(parser_t *parser, jl_value_t *left, precedence_t precedence)
{
    jl_sym_t *name = peek(parser)->symbol;
    if (precedence == PRECEDENCE_CONDITIONAL)
        return parse_conditional(parser, left);
    if (precedence == PRECEDENCE_COMPARISON)
        return parse_comparisons(parser, left);
    if (name == SYMBOL("+") || name == SYMBOL("*") || name == SYMBOL("++") || name == SYMBOL(":"))
        return parse_chain(parser, left, precedence);
    token_t infix = take_infix(parser);
    bool groups_right = precedence <= PRECEDENCE_PIPE_LEFT;
    jl_value_t *right = parse_binary(parser, groups_right ? precedence : precedence + 1);
    if (precedence == PRECEDENCE_RANGE && infix_precedence(parser) == PRECEDENCE_RANGE)
        parser_fail(parser, "range operators need parentheses to be combined");
    return apply_infix(&infix, left, right);
}

// where-clauses := {`where` (braces | comparison)}
jl_value_t *parse_where_clauses(parser_t *parser, jl_value_t *body)
{
    while (!parser->mode.no_where && peek(parser)->symbol == SYMBOL("where")) {
        take_infix(parser);
        uint32_t base = parser->stack.count;
        push(parser, body);
        parser->mode.no_where = true;
        bool braced = peek(parser)->kind == TOKEN_OPEN_BRACE;
        jl_value_t *variables =
            braced ? parse_braces(parser) : parse_binary(parser, PRECEDENCE_COMPARISON);
        parser->mode.no_where = false;
        if (is_expr_of(variables, SYMBOL("braces"))) {
            for (size_t i = 0; i < expr_count(variables); i++)
                push(parser, expr_arg(variables, i));
        } else {
            push(parser, variables);
        }
        body = parser_finish(parser, base, SYMBOL("where"));
    }
    return body;
}

jl_value_t *parse_binary(parser_t *parser, precedence_t loosest)
{
    jl_value_t *tree = parse_where_clauses(parser, parse_juxtaposed(parser));
    for (;;) {
        precedence_t precedence = infix_precedence(parser);
        if (precedence >= loosest && precedence <= PRECEDENCE_SHIFT) {
            tree = parse_infix(parser, tree, precedence);
        } else if (loosest <= PRECEDENCE_RANGE && peek(parser)->symbol == SYMBOL("...")) {
            advance(parser);
            tree = EXPR(SYMBOL("..."), tree);
        } else {
            return tree;
        }
    }
}

// declared := primary {`::` primary-with-where} [`->` argument]
// power := declared [power-operator juxtaposed]
static jl_value_t *parse_power(parser_t *parser, jl_value_t *tree, const char *start)
{
    while (peek(parser)->symbol == SYMBOL("::")) {
        take_infix(parser);
        jl_value_t *type = parse_where_clauses(parser, parse_primary(parser));
        tree = EXPR(SYMBOL("::"), tree, type);
    }
    if (peek(parser)->symbol == SYMBOL("->")) {
        jl_value_t *line = parser_line_node(parser, start);
        take_infix(parser);
        return EXPR(SYMBOL("->"), tree, function_body(parser, line, parse_argument(parser)));
    }
    if (peek(parser)->precedence != PRECEDENCE_POWER)
        return tree;
    token_t infix = take_infix(parser);
    return apply_infix(&infix, tree, parse_juxtaposed(parser));
}

static bool is_number(const token_t *token)
{
    return token->kind >= TOKEN_INTEGER && token->kind <= TOKEN_FLOAT;
}

static bool is_radical(const jl_sym_t *name)
{
    return name == SYMBOL("√") || name == SYMBOL("∛") || name == SYMBOL("∜");
}

// Whether the next token multiplies `factor` by standing right after it.
static bool is_juxtaposed(parser_t *parser, jl_value_t *factor)
{
    const token_t *token = peek(parser);
    if (token->spaced)
        return false;
    if (token->kind == TOKEN_IDENTIFIER)
        return !token->precedence && token->symbol != SYMBOL("where") &&
               parser->position[-1] != '"';
    if (token->kind == TOKEN_BEGIN || token->kind == TOKEN_END)
        return parser->mode.end_is_name && is_digit(parser->position[-1]);
    if (is_radical(token->symbol))
        return true;
    if (token->kind == TOKEN_AT || token->kind == TOKEN_OPEN_PAREN)
        return is_digit(parser->position[-1]) || parser->position[-1] == ')';
    return is_number(token) && parser->position[-1] == ')' && !is_expr(factor) &&
           !is_symbol(factor);
}

static jl_value_t *parse_juxtaposed(parser_t *parser)
{
    jl_value_t *factor = parse_unary(parser);
    if (!is_juxtaposed(parser, factor))
        return factor;
    uint32_t base = parser->stack.count;
    push(parser, SYMBOL("*"));
    push(parser, factor);
    while (is_juxtaposed(parser, factor)) {
        factor = parse_unary(parser);
        push(parser, factor);
    }
    return parser_finish(parser, base, SYMBOL("call"));
}

// Whether an operator that comes before `next` is a value, having no operand.
static bool stands_alone(const parser_t *parser, const token_t *next)
{
    return parser_ends_expression(parser, next) || next->symbol == SYMBOL("=") ||
           (next->newlines && !parser->mode.newlines_ignored);
}

// A sign is part of the number that it touches, unless something binds tighter, as in `-2^x`.
static bool is_sign_of(const parser_t *parser, const jl_sym_t *name, const token_t *next)
{
    bool is_sign = name == SYMBOL("+") || (name == SYMBOL("-") && next->kind != TOKEN_UNSIGNED);
    if (!is_sign || !is_number(next) || next->spaced)
        return false;
    token_t after = lexer_next(next->end, parser->end);
    bool indexed = after.kind == TOKEN_OPEN_BRACKET || after.kind == TOKEN_OPEN_BRACE;
    return after.precedence != PRECEDENCE_POWER && !(indexed && !after.spaced);
}

static jl_value_t *apply_unary(const token_t *unary, jl_value_t *operand)
{
    if (unary->flags & OPERATOR_OWN_HEAD)
        return EXPR(unary->symbol, operand);
    return EXPR(SYMBOL("call"), VALUE(unary->symbol), operand);
}

// `-(a, b)^2` calls `-` and squares the result, but `-(a)^2` negates a square.
static jl_value_t *parse_unary_before_parenthesis(parser_t *parser, const token_t *unary)
{
    token_t opener = *peek(parser);
    bracket_list_t list = parse_list(parser, TOKEN_CLOSE_PAREN, false);
    bool is_call = list_is_tuple(&list) ||
                   (list.items.count && is_expr_of(list.items.items[0].value, SYMBOL("...")));
    if (!is_call) {
        jl_value_t *operand =
            parse_postfix(parser, list_in_parentheses(parser, &list), opener.start);
        return apply_unary(unary, parse_power(parser, operand, opener.start));
    }
    if (opener.spaced)
        parser_fail_at(parser, unary->end, opener.start,
                       "whitespace not allowed between prefix function call and argument list");
    uint32_t base = parser->stack.count;
    push(parser, unary->symbol);
    push_list(parser, &list, KEYWORDS_EVERYWHERE);
    jl_value_t *call = parser_finish(parser, base, SYMBOL("call"));
    return parse_power(parser, parse_postfix(parser, call, unary->start), unary->start);
}

static jl_value_t *parse_unary(parser_t *parser)
{
    parser_check_depth(parser);
    token_t unary = *peek(parser);
    if (!(unary.flags & OPERATOR_UNARY))
        return parse_power(parser, parse_primary(parser), unary.start);

    token_t next = peek_second(parser);
    bool is_bound = unary.flags & OPERATOR_OWN_HEAD; // `<:` or `>:`.
    bool is_applied = next.kind == TOKEN_OPEN_BRACE || (is_bound && next.kind == TOKEN_OPEN_PAREN);
    if (stands_alone(parser, &next) || (is_applied && !next.spaced))
        return parse_power(parser, parse_primary(parser), unary.start);
    advance(parser);
    if (is_sign_of(parser, unary.symbol, &next))
        return parse_power(parser, parse_number(parser, unary.symbol == SYMBOL("-")), unary.start);
    if (is_bound)
        return apply_unary(&unary, parse_where_clauses(parser, parse_juxtaposed(parser)));
    if (next.kind == TOKEN_OPEN_PAREN)
        return parse_unary_before_parenthesis(parser, &unary);
    return apply_unary(&unary, parse_unary(parser));
}

// prefixed := `$` prefixed | (`&` | `::`) primary-with-where | atom
jl_value_t *parse_prefixed(parser_t *parser)
{
    parser_check_depth(parser);
    if (!(peek(parser)->flags & OPERATOR_PREFIX))
        return parse_atom(parser);
    token_t next = peek_second(parser);
    if (peek(parser)->symbol != SYMBOL("::") && stands_alone(parser, &next))
        return parse_atom(parser);
    jl_sym_t *prefix = advance(parser);
    if (prefix == SYMBOL("$"))
        return EXPR(prefix, parse_prefixed(parser));
    return EXPR(prefix, parse_where_clauses(parser, parse_primary(parser)));
}
