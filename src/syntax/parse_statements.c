// Blocks, and the forms that start with a keyword.
#include "syntax/parser.h"

typedef enum {
    BLOCK_PLAIN,
    BLOCK_DOCUMENTED, // A string before a statement documents it.
    BLOCK_MODULE,     // The same, and `public` is a keyword.
    BLOCK_FIELDS,     // The string stays in the block, right before its field.
} block_kind_t;

static void expect_end(parser_t *parser)
{
    parser_expect(parser, TOKEN_END, "Expected `end`");
}

// A name in `import`, `export` and the like: a word, operator, macro name or interpolation.
static jl_value_t *parse_listed_name(parser_t *parser)
{
    skip_newlines(parser);
    token_t token = *peek(parser);
    if (token.kind == TOKEN_AT)
        return parse_macro_name(parser);
    if (token.kind == TOKEN_OPERATOR && !(token.flags & OPERATOR_SYNTACTIC) &&
        token.symbol != SYMBOL("$"))
        return VALUE(advance(parser));
    jl_value_t *name = token.symbol == SYMBOL("$") ? parse_prefixed(parser) : parse_atom(parser);
    if (!is_symbol(name) && !is_expr_of(name, SYMBOL("$")))
        parser_fail_at(parser, token.start, parser->position, "expected identifier");
    return name;
}

static jl_value_t *parse_name_list(parser_t *parser)
{
    jl_sym_t *head = advance(parser);
    uint32_t base = parser->stack.count;
    do
        push(parser, parse_listed_name(parser));
    while (accept_token(parser, TOKEN_COMMA));
    return parser_finish(parser, base, head);
}

static bool at_public(parser_t *parser)
{
    if (peek(parser)->symbol != SYMBOL("public"))
        return false;
    token_t next = peek_second(parser);
    return next.kind != TOKEN_OPEN_PAREN && next.kind != TOKEN_OPEN_BRACKET &&
           next.symbol != SYMBOL("=");
}

// Pushes one statement, or a field after its documentation.
static void push_statement(parser_t *parser, block_kind_t kind)
{
    if (kind == BLOCK_MODULE && at_public(parser)) {
        push(parser, parse_name_list(parser));
        return;
    }
    const char *start = peek(parser)->start;
    jl_value_t *statement = parse_expression(parser);
    const token_t *next = peek_past_newlines(parser);
    bool is_text =
        *start == '"' && (is_string(statement) || is_expr_of(statement, SYMBOL("string")));
    if (kind == BLOCK_PLAIN || !is_text || !next->spaced || next->newlines > 1 ||
        parser_ends_expression(parser, next)) {
        push(parser, statement);
        return;
    }
    skip_newlines(parser);
    if (kind == BLOCK_FIELDS) {
        push(parser, statement);
        push(parser, parse_expression(parser));
        return;
    }
    jl_value_t *call = parser_core_macro("@doc", parser_line_node(parser, start), statement);
    list_push(((expr_t *)call)->args, parse_expression(parser));
    push(parser, call);
}

jl_value_t *parse_top_level_statement(parser_t *parser)
{
    uint32_t base = parser->stack.count;
    bool has_semicolon = false;
    for (bool separated = true;;) {
        token_kind_t kind = peek(parser)->kind;
        if (kind == TOKEN_EOF || kind == TOKEN_NEWLINE)
            break;
        if (accept_token(parser, TOKEN_SEMICOLON)) {
            has_semicolon = separated = true;
            continue;
        }
        if (!separated)
            parser_fail(parser, "extra tokens after end of expression");
        push_statement(parser, BLOCK_MODULE);
        separated = false;
    }
    if (has_semicolon)
        return parser_finish(parser, base, SYMBOL("toplevel"));
    return parser->stack.items[--parser->stack.count];
}

// Pushes statements with their lines, up to a closing keyword. With none, the line of `place`.
static void push_statements(parser_t *parser, block_kind_t kind, const char *place)
{
    uint32_t base = parser->stack.count;
    for (;;) {
        skip_newlines(parser);
        if (accept_token(parser, TOKEN_SEMICOLON))
            continue;
        if (parser_ends_expression(parser, peek(parser)))
            break;
        push(parser, parser_line_node(parser, peek(parser)->start));
        push_statement(parser, kind);
        if (!parser_ends_expression(parser, peek(parser)))
            parser_fail(parser, "Expected `end`");
    }
    if (parser->stack.count == base)
        push(parser, parser_line_node(parser, place));
}

static jl_value_t *parse_block_at(parser_t *parser, block_kind_t kind, const char *place)
{
    uint32_t base = parser->stack.count;
    push_statements(parser, kind, place);
    return parser_finish(parser, base, SYMBOL("block"));
}

static jl_value_t *parse_block(parser_t *parser)
{
    return parse_block_at(parser, BLOCK_PLAIN, parser->position);
}

// The block of `let` or `do`, which starts after the end of the header's line.
static jl_value_t *parse_block_after_header(parser_t *parser)
{
    const char *place = parser->position;
    if (peek(parser)->kind == TOKEN_NEWLINE)
        place = (const char *)memchr(place, '\n', (size_t)(parser->end - place)) + 1;
    jl_value_t *body = parse_block_at(parser, BLOCK_PLAIN, place);
    expect_end(parser);
    return body;
}

// The body of a definition, which starts with the line of its keyword.
static jl_value_t *parse_definition_body(parser_t *parser, block_kind_t kind, const char *keyword)
{
    uint32_t base = parser->stack.count;
    push(parser, parser_line_node(parser, keyword));
    push_statements(parser, kind, parser->position);
    expect_end(parser);
    return parser_finish(parser, base, SYMBOL("block"));
}

// The body of a loop, which ends with the line of its `end`.
static jl_value_t *parse_loop_body(parser_t *parser)
{
    uint32_t base = parser->stack.count;
    push_statements(parser, BLOCK_PLAIN, parser->position);
    expect_end(parser);
    push(parser, parser_line_node(parser, parser->position));
    return parser_finish(parser, base, SYMBOL("block"));
}

static jl_value_t *parse_condition(parser_t *parser)
{
    if (parser_ends_expression(parser, peek(parser)))
        parser_fail(parser, "missing condition");
    return parse_binary(parser, PRECEDENCE_CONDITIONAL);
}

// if := (`if` | `elseif`) condition block (elseif | [`else` block] `end`)
static jl_value_t *parse_if(parser_t *parser)
{
    parser_check_depth(parser);
    jl_sym_t *head = advance(parser);
    jl_value_t *line = head == SYMBOL("if") ? NULL : parser_line_node(parser, parser->position);
    jl_value_t *condition = parse_condition(parser);
    uint32_t base = parser->stack.count;
    push(parser, line ? EXPR(SYMBOL("block"), line, condition) : condition);
    push(parser, parse_block(parser));
    if (peek(parser)->kind == TOKEN_ELSEIF) {
        push(parser, parse_if(parser));
        return parser_finish(parser, base, head);
    }
    if (accept_token(parser, TOKEN_ELSE)) {
        if (peek(parser)->kind == TOKEN_IF)
            parser_fail(parser, "use `elseif` instead of `else if`");
        push(parser, parse_block(parser));
    }
    expect_end(parser);
    return parser_finish(parser, base, head);
}

static jl_value_t *parse_for(parser_t *parser)
{
    uint32_t base = parser->stack.count;
    parse_iterations(parser);
    jl_value_t *header = parser->stack.count == base + 1
                             ? parser->stack.items[--parser->stack.count]
                             : parser_finish(parser, base, SYMBOL("block"));
    return EXPR(SYMBOL("for"), header, parse_loop_body(parser));
}

// Pushes the comma-separated items that follow `let` or `do` on its line.
static void push_header(parser_t *parser, bool assignments)
{
    if (parser_ends_expression(parser, peek(parser)))
        return;
    do {
        skip_newlines(parser);
        push(parser, assignments ? parse_argument(parser) : parse_binary(parser, PRECEDENCE_RANGE));
    } while (accept_token(parser, TOKEN_COMMA));
}

static jl_value_t *parse_let(parser_t *parser)
{
    uint32_t base = parser->stack.count;
    push_header(parser, true);
    if (!parser_ends_expression(parser, peek(parser)))
        parser_fail(parser, "let variables should end in `;` or newline");
    jl_value_t *bindings = parser_finish(parser, base, SYMBOL("block"));
    jl_value_t *only = expr_count(bindings) == 1 ? expr_arg(bindings, 0) : bindings;
    if (is_symbol(only) || is_expr_of(only, SYMBOL("=")) || is_expr_of(only, SYMBOL("::")))
        bindings = only;
    return EXPR(SYMBOL("let"), bindings, parse_block_after_header(parser));
}

jl_value_t *parse_do_block(parser_t *parser, jl_value_t *call)
{
    parse_mode_t outer = parser->mode;
    advance(parser);
    parser->mode = (parse_mode_t){0};
    uint32_t base = parser->stack.count;
    push_header(parser, false);
    jl_value_t *parameters = parser_finish(parser, base, SYMBOL("tuple"));
    jl_value_t *body = parse_block_after_header(parser);
    parser->mode = outer;
    return EXPR(SYMBOL("do"), call, EXPR(SYMBOL("->"), parameters, body));
}

static jl_value_t *parse_caught_name(parser_t *parser)
{
    if (parser_ends_expression(parser, peek(parser)))
        return jl_false;
    const char *start = peek(parser)->start;
    jl_value_t *name = parse_argument(parser);
    if (!is_symbol(name) && !is_expr_of(name, SYMBOL("$")))
        parser_fail_at(parser, start, parser->position,
                       "a variable name is expected after `catch`");
    return name;
}

// try := `try` block [`catch` [name] block [`else` block]] [`finally` block] `end`
static jl_value_t *parse_try(parser_t *parser)
{
    enum { BODY, NAME, CATCH, FINALLY, ELSE };
    jl_value_t *parts[] = {parse_block(parser), jl_false, jl_false, jl_false, jl_false};
    for (;;) {
        if (parts[CATCH] == jl_false && accept_token(parser, TOKEN_CATCH)) {
            parts[NAME] = parse_caught_name(parser);
            parts[CATCH] = parse_block(parser);
            if (accept_token(parser, TOKEN_ELSE))
                parts[ELSE] = parse_block(parser);
        } else if (parts[FINALLY] == jl_false && accept_token(parser, TOKEN_FINALLY)) {
            parts[FINALLY] = parse_block(parser);
        } else {
            break;
        }
    }
    if (parts[CATCH] == jl_false && parts[FINALLY] == jl_false)
        parser_fail(parser, "try without catch or finally");
    expect_end(parser);
    size_t last = parts[ELSE] != jl_false ? ELSE : parts[FINALLY] != jl_false ? FINALLY : CATCH;
    return expr_new(SYMBOL("try"), parts, last + 1);
}

// In `function (x) ...` the parentheses hold parameters, but in `function (f::F)(x)` the function.
static jl_value_t *parse_parenthesized_signature(parser_t *parser, bool is_macro)
{
    const char *start = peek(parser)->start;
    bracket_list_t list = parse_list(parser, TOKEN_CLOSE_PAREN, false);
    const token_t *next = peek(parser);
    bool continues = next->kind == TOKEN_OPEN_PAREN || next->kind == TOKEN_OPEN_BRACE ||
                     next->symbol == SYMBOL(".");
    if (is_macro || (continues && !next->spaced))
        return parse_postfix(parser, list_in_parentheses(parser, &list), start);
    if (list.items.count == 1 && !list.has_comma && !list.semicolons) {
        jl_value_t *only = list.items.items[0].value;
        if (is_function_signature(only) || is_expr_of(only, SYMBOL("...")))
            return only;
    }
    return list_as_tuple(parser, &list, KEYWORDS_AFTER_SEMICOLON);
}

// function := (`function` | `macro`) (name | signature [`::` type] where-clauses block) `end`
static jl_value_t *parse_function(parser_t *parser, jl_sym_t *head, const char *keyword)
{
    skip_newlines(parser);
    token_t first = *peek(parser);
    jl_value_t *signature;
    if (first.kind == TOKEN_OPEN_PAREN)
        signature = parse_parenthesized_signature(parser, head == SYMBOL("macro"));
    else
        signature = parse_postfix(parser, parse_prefixed(parser), first.start);
    if ((is_symbol(signature) || is_expr_of(signature, SYMBOL("$"))) &&
        peek_past_newlines(parser)->kind == TOKEN_END) {
        advance(parser);
        return EXPR(head, signature);
    }
    if (!is_expr(signature) || is_expr_of(signature, SYMBOL(".")) ||
        is_expr_of(signature, SYMBOL("curly")))
        parser_fail(parser, "Invalid signature in function definition");
    if (peek(parser)->symbol == SYMBOL("::")) {
        advance(parser);
        signature = EXPR(SYMBOL("::"), signature, parse_primary(parser));
    }
    signature = parse_where_clauses(parser, signature);
    return EXPR(head, signature, parse_definition_body(parser, BLOCK_PLAIN, keyword));
}

static jl_value_t *parse_type_header(parser_t *parser)
{
    skip_newlines(parser);
    return parse_binary(parser, PRECEDENCE_COMPARISON);
}

static jl_value_t *parse_struct(parser_t *parser, bool is_mutable)
{
    jl_value_t *header = parse_type_header(parser);
    parser->mode.among_fields = true;
    jl_value_t *fields = parse_block_at(parser, BLOCK_FIELDS, parser->position);
    expect_end(parser);
    return EXPR(SYMBOL("struct"), box_bool(is_mutable), header, fields);
}

// The rest of `abstract type A end` or `primitive type P 8 end`.
static jl_value_t *parse_fieldless_type(parser_t *parser, jl_sym_t *head)
{
    uint32_t base = parser->stack.count;
    parser->mode.spaces_separate = head == SYMBOL("primitive");
    push(parser, parse_type_header(parser));
    if (head == SYMBOL("primitive"))
        push(parser, parse_binary(parser, PRECEDENCE_CONDITIONAL));
    while (accept_token(parser, TOKEN_SEMICOLON)) {
    }
    expect_end(parser);
    return parser_finish(parser, base, head);
}

static jl_value_t *parse_module(parser_t *parser, bool uses_base, const char *keyword)
{
    jl_value_t *name = parse_listed_name(parser);
    jl_value_t *body = parse_definition_body(parser, BLOCK_MODULE, keyword);
    return EXPR(SYMBOL("module"), box_bool(uses_base), name, body);
}

// The forms that close with `end`. What is inside them is read as if at top level.
static jl_value_t *parse_block_form(parser_t *parser)
{
    token_t keyword = *peek(parser);
    if (keyword.kind == TOKEN_IF)
        return parse_if(parser);
    advance(parser);
    switch (keyword.kind) {
    case TOKEN_BEGIN:
    case TOKEN_QUOTE: {
        jl_value_t *block = parse_block_at(parser, BLOCK_DOCUMENTED, parser->position);
        expect_end(parser);
        return keyword.kind == TOKEN_QUOTE ? EXPR(keyword.symbol, block) : block;
    }
    case TOKEN_WHILE: {
        jl_value_t *condition = parse_condition(parser);
        return EXPR(keyword.symbol, condition, parse_loop_body(parser));
    }
    case TOKEN_FOR: return parse_for(parser);
    case TOKEN_LET: return parse_let(parser);
    case TOKEN_TRY: return parse_try(parser);
    case TOKEN_FUNCTION:
    case TOKEN_MACRO: return parse_function(parser, keyword.symbol, keyword.start);
    case TOKEN_STRUCT: return parse_struct(parser, false);
    case TOKEN_MODULE:
    case TOKEN_BAREMODULE: return parse_module(parser, keyword.kind == TOKEN_MODULE, keyword.start);
    default: // The first of two words.
        return advance(parser) == SYMBOL("struct") ? parse_struct(parser, true)
                                                   : parse_fieldless_type(parser, keyword.symbol);
    }
}

// declaration := (`const` | `global` | `local`) [another of those] expression
static jl_value_t *parse_declaration(parser_t *parser)
{
    const char *start = peek(parser)->start;
    jl_sym_t *scope = NULL;
    bool is_constant = false;
    for (;; skip_newlines(parser)) {
        token_kind_t kind = peek(parser)->kind;
        if (!scope && (kind == TOKEN_GLOBAL || kind == TOKEN_LOCAL))
            scope = advance(parser);
        else if (!is_constant && accept_token(parser, TOKEN_CONST))
            is_constant = true;
        else
            break;
    }
    jl_value_t *tree = parse_expression(parser);
    if (is_constant && !is_expr_of(tree, SYMBOL("=")) && !parser->mode.among_fields)
        parser_fail_at(parser, start, parser->position, "expected assignment after `const`");
    if (scope && is_expr_of(tree, SYMBOL("tuple")))
        ((expr_t *)tree)->head = scope;
    else if (scope)
        tree = EXPR(scope, tree);
    return is_constant ? EXPR(SYMBOL("const"), tree) : tree;
}

// Consumes a dot that the lexer may have joined to what follows, as in `..A` and `Base.==`.
static bool accept_dot(parser_t *parser)
{
    const token_t *token = peek(parser);
    if (token->kind != TOKEN_OPERATOR || *token->start != '.')
        return false;
    resume_at(parser, token->start + 1);
    return true;
}

// path := {`.`} name {`.` [`:`] name}
static jl_value_t *parse_import_path(parser_t *parser, bool may_rename)
{
    uint32_t base = parser->stack.count;
    skip_newlines(parser);
    while (accept_dot(parser))
        push(parser, SYMBOL("."));
    push(parser, parse_listed_name(parser));
    while (!peek(parser)->spaced && accept_dot(parser)) {
        if (peek(parser)->symbol == SYMBOL(":"))
            advance(parser);
        push(parser, parse_listed_name(parser));
    }
    jl_value_t *path = parser_finish(parser, base, SYMBOL("."));
    if (peek(parser)->symbol != SYMBOL("as"))
        return path;
    if (!may_rename)
        parser_fail(parser, "`using` with `as` renaming requires a `:` and context module");
    advance(parser);
    return EXPR(SYMBOL("as"), path, parse_listed_name(parser));
}

// import := (`import` | `using`) path [`:` path] {`,` path}
static jl_value_t *parse_import(parser_t *parser)
{
    jl_sym_t *head = advance(parser);
    uint32_t base = parser->stack.count;
    jl_value_t *first = parse_import_path(parser, head == SYMBOL("import"));
    push(parser, first);
    bool selects = peek(parser)->symbol == SYMBOL(":") && !is_expr_of(first, SYMBOL("as"));
    if (selects) {
        advance(parser);
        push(parser, parse_import_path(parser, true));
    }
    while (accept_token(parser, TOKEN_COMMA))
        push(parser, parse_import_path(parser, selects || head == SYMBOL("import")));
    if (peek(parser)->symbol == SYMBOL(":"))
        parser_fail(parser, "`:` may only follow the first module path, once");
    if (selects)
        return EXPR(head, parser_finish(parser, base, SYMBOL(":")));
    return parser_finish(parser, base, head);
}

static bool at_two_word_keyword(parser_t *parser)
{
    jl_sym_t *first = peek(parser)->symbol;
    if (first != SYMBOL("mutable") && first != SYMBOL("abstract") && first != SYMBOL("primitive"))
        return false;
    token_t second = peek_second(parser);
    return !second.newlines &&
           second.symbol == (first == SYMBOL("mutable") ? SYMBOL("struct") : SYMBOL("type"));
}

jl_value_t *parse_keyword_form(parser_t *parser)
{
    token_kind_t kind = peek(parser)->kind;
    bool starts_form = kind > TOKEN_FINALLY && kind < TOKEN_TRUE && kind != TOKEN_DO &&
                       !(kind == TOKEN_BEGIN && parser->mode.end_is_name);
    if (!starts_form && !(kind == TOKEN_IDENTIFIER && at_two_word_keyword(parser)))
        return NULL;
    if (kind == TOKEN_BREAK || kind == TOKEN_CONTINUE)
        return expr_new(advance(parser), NULL, 0);

    skip_newlines(parser); // Any before the keyword did not count, and must not start to.
    parse_mode_t outer = parser->mode;
    parser->mode = (parse_mode_t){.among_fields = outer.among_fields};
    jl_value_t *tree;
    switch (kind) {
    case TOKEN_RETURN:
        advance(parser);
        tree = EXPR(SYMBOL("return"), parser_ends_expression(parser, peek(parser))
                                          ? jl_nothing
                                          : parse_expression(parser));
        break;
    case TOKEN_CONST:
    case TOKEN_GLOBAL:
    case TOKEN_LOCAL: tree = parse_declaration(parser); break;
    case TOKEN_IMPORT:
    case TOKEN_USING: tree = parse_import(parser); break;
    case TOKEN_EXPORT: tree = parse_name_list(parser); break;
    default: tree = parse_block_form(parser);
    }
    parser->mode = outer;
    return tree;
}
