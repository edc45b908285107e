// What brackets hold: argument lists, tuples, parenthesized blocks, generators and concatenations.
#include "syntax/parser.h"

// iteration := [`outer`] target (`=` | `in` | `∈`) collection
static jl_value_t *parse_iteration(parser_t *parser)
{
    skip_newlines(parser);
    bool is_outer = false;
    if (peek(parser)->symbol == SYMBOL("outer")) {
        token_t next = peek_second(parser);
        is_outer = next.spaced && !next.precedence;
        if (is_outer)
            advance(parser);
    }
    jl_value_t *target = parse_binary(parser, PRECEDENCE_PIPE_LEFT);
    jl_sym_t *word = peek(parser)->symbol;
    if (word != SYMBOL("=") && word != SYMBOL("in") && word != SYMBOL("∈"))
        parser_fail(parser, "invalid iteration spec: expected one of `=` `in` or `∈`");
    advance(parser);
    skip_newlines(parser);
    jl_value_t *collection = parse_binary(parser, PRECEDENCE_PIPE_LEFT);
    return EXPR(SYMBOL("="), is_outer ? EXPR(SYMBOL("outer"), target) : target, collection);
}

void parse_iterations(parser_t *parser)
{
    do
        push(parser, parse_iteration(parser));
    while (accept_token(parser, TOKEN_COMMA));
}

// generator := element {`for` iterations [`if` condition]}; later loops nest inside earlier ones.
static jl_value_t *parse_generator(parser_t *parser, jl_value_t *element)
{
    parser_check_depth(parser);
    if (!peek(parser)->spaced)
        parser_fail(parser, "Expected space before `for` in generator");
    advance(parser);
    uint32_t base = parser->stack.count;
    push(parser, element);
    parse_iterations(parser);
    if (accept_token(parser, TOKEN_IF)) {
        jl_value_t *condition = parse_binary(parser, PRECEDENCE_CONDITIONAL);
        parser->stack.items[base] = condition;
        jl_value_t *filter = parser_finish(parser, base, SYMBOL("filter"));
        push(parser, element);
        push(parser, filter);
    }
    if (peek(parser)->kind != TOKEN_FOR)
        return parser_finish(parser, base, SYMBOL("generator"));
    jl_value_t *inner = parse_generator(parser, element);
    parser->stack.items[base] = inner;
    return EXPR(SYMBOL("flatten"), parser_finish(parser, base, SYMBOL("generator")));
}

static parse_mode_t list_mode(const parser_t *parser, bool for_is_generator)
{
    return (parse_mode_t){.newlines_ignored = true,
                          .for_is_generator = for_is_generator,
                          .end_is_name = parser->mode.end_is_name};
}

static const char *expected_closer(token_kind_t closer)
{
    return closer == TOKEN_CLOSE_PAREN     ? "Expected `)` or `,`"
           : closer == TOKEN_CLOSE_BRACKET ? "Expected `]` or `,`"
                                           : "Expected `}` or `,`";
}

// Reads the rest of a list with its closer. `first` is an item that has been read, or NULL.
static bracket_list_t parse_items(parser_t *parser, token_kind_t closer, jl_value_t *first)
{
    bracket_list_t list = {0};
    for (;; first = NULL) {
        list_item_t item = {first, peek(parser)->start, list.semicolons};
        if (!first) {
            if (accept_token(parser, closer))
                return list;
            if (accept_token(parser, TOKEN_SEMICOLON)) {
                list.semicolons++;
                continue;
            }
            item.value = parse_argument(parser);
        }
        if (peek(parser)->kind == TOKEN_FOR)
            item.value = parse_generator(parser, item.value);
        VECTOR_PUSH(&parser->arena, &list.items, item);
        if (accept_token(parser, TOKEN_COMMA))
            list.has_comma = true;
        else if (peek(parser)->kind != closer && peek(parser)->kind != TOKEN_SEMICOLON)
            parser_fail(parser, expected_closer(closer));
    }
}

bracket_list_t parse_list(parser_t *parser, token_kind_t closer, bool for_is_generator)
{
    parse_mode_t outer = parser->mode;
    advance(parser);
    parser->mode = list_mode(parser, for_is_generator);
    bracket_list_t list = parse_items(parser, closer, NULL);
    parser->mode = outer;
    return list;
}

// Each semicolon opens a `parameters`, which goes first among the items before that semicolon.
void push_list(parser_t *parser, const bracket_list_t *list, keywords_t keywords)
{
    uint32_t base = parser->stack.count;
    uint32_t end = list->items.count;
    for (uint32_t group = list->semicolons;; group--) {
        uint32_t start = end;
        while (start > 0 && list->items.items[start - 1].semicolons == group)
            start--;
        bool names = keywords & (group ? KEYWORDS_AFTER_SEMICOLON : KEYWORDS_BEFORE_SEMICOLON);
        for (uint32_t i = start; i < end; i++) {
            jl_value_t *item = list->items.items[i].value;
            if (names && is_expr_of(item, SYMBOL("=")))
                item = EXPR(SYMBOL("kw"), expr_arg(item, 0), expr_arg(item, 1));
            push(parser, item);
        }
        if (group == 0)
            return;
        push(parser, parser_finish(parser, base, SYMBOL("parameters")));
        end = start;
    }
}

jl_value_t *list_as_tuple(parser_t *parser, const bracket_list_t *list, keywords_t keywords)
{
    uint32_t base = parser->stack.count;
    push_list(parser, list, keywords);
    return parser_finish(parser, base, SYMBOL("tuple"));
}

bool list_is_tuple(const bracket_list_t *list)
{
    if (list->items.count == 0)
        return list->semicolons < 2;
    const list_item_t *first = &list->items.items[0];
    return list->has_comma || first->semicolons ||
           (list->semicolons && is_expr_of(first->value, SYMBOL("...")));
}

jl_value_t *list_in_parentheses(parser_t *parser, const bracket_list_t *list)
{
    if (list_is_tuple(list))
        return list_as_tuple(parser, list, KEYWORDS_AFTER_SEMICOLON);
    if (list->semicolons == 0)
        return list->items.items[0].value;
    uint32_t base = parser->stack.count;
    for (uint32_t i = 0; i < list->items.count; i++) {
        if (i > 0)
            push(parser, parser_line_node(parser, list->items.items[i].start));
        push(parser, list->items.items[i].value);
    }
    return parser_finish(parser, base, SYMBOL("block"));
}

// An element of a concatenation, and the separator after it: a dimension, or one of these.
enum { SEPARATOR_NONE = -1, SEPARATOR_SPACE = 0 };

typedef struct {
    jl_value_t *value;
    int separator;
} element_t;

typedef VECTOR(element_t) elements_t;

static int parse_semicolons(parser_t *parser)
{
    int count = 0;
    while (accept_token(parser, TOKEN_SEMICOLON)) {
        count++;
        if (peek_past_newlines(parser)->kind == TOKEN_SEMICOLON && parser->token.spaced)
            parser_fail(parser, "whitespace is not allowed here");
    }
    return count;
}

static elements_t parse_elements(parser_t *parser, jl_value_t *value, token_kind_t closer)
{
    elements_t elements = {0};
    bool has_spaces = false;
    bool has_columns = false;
    for (;; value = parse_argument(parser)) {
        bool on_new_line = peek(parser)->kind == TOKEN_NEWLINE;
        skip_newlines(parser);
        int separator = parse_semicolons(parser);
        bool continues_row = separator == 2 && has_spaces && peek(parser)->kind == TOKEN_NEWLINE;
        skip_newlines(parser);
        bool is_last = peek(parser)->kind == closer;
        if (separator == 0 && !is_last) {
            if (peek(parser)->kind == TOKEN_COMMA)
                parser_fail(parser, "unexpected comma in array expression");
            if (!peek(parser)->spaced || parser_ends_expression(parser, peek(parser)))
                parser_fail(parser, closer == TOKEN_CLOSE_BRACE ? "Expected `}`" : "Expected `]`");
        }
        if (continues_row || separator == 0)
            separator = is_last ? SEPARATOR_NONE : on_new_line ? 1 : SEPARATOR_SPACE;
        has_spaces |= separator == SEPARATOR_SPACE;
        has_columns |= separator == 2;
        if (has_spaces && has_columns)
            parser_fail(parser, "cannot mix space and ;; separators in an array expression, "
                                "except to wrap a line");
        VECTOR_PUSH(&parser->arena, &elements, (element_t){value, separator});
        if (accept_token(parser, closer))
            return elements;
    }
}

static int loosest_separator(const element_t *elements, uint32_t count)
{
    int loosest = SEPARATOR_NONE;
    for (uint32_t i = 0; i < count; i++)
        loosest = elements[i].separator > loosest ? elements[i].separator : loosest;
    return loosest;
}

static jl_value_t *group_elements(parser_t *parser, element_t *elements, uint32_t count);

static void push_groups(parser_t *parser, element_t *elements, uint32_t count, int separator)
{
    for (uint32_t start = 0, i = 0; i < count; i++) {
        if (elements[i].separator == separator)
            elements[i].separator = SEPARATOR_NONE;
        else if (i + 1 < count)
            continue;
        push(parser, group_elements(parser, elements + start, i + 1 - start));
        start = i + 1;
    }
}

static jl_value_t *group_elements(parser_t *parser, element_t *elements, uint32_t count)
{
    parser_check_depth(parser);
    int separator = loosest_separator(elements, count);
    if (separator == SEPARATOR_NONE)
        return elements[0].value;
    uint32_t base = parser->stack.count;
    if (separator != SEPARATOR_SPACE)
        push(parser, box_int64(separator));
    push_groups(parser, elements, count, separator);
    return parser_finish(parser, base,
                         separator == SEPARATOR_SPACE ? SYMBOL("row") : SYMBOL("nrow"));
}

//    name           plain            indexed                braced
#define SHAPE_TABLE(X)                                                 \
    X(LIST, "vect", "ref", "braces")                                   \
    X(COMPREHENSION, "comprehension", "typed_comprehension", "braces") \
    X(ROW, "hcat", "typed_hcat", "bracescat")                          \
    X(COLUMN, "vcat", "typed_vcat", "bracescat")                       \
    X(BLOCKS, "ncat", "typed_ncat", "bracescat")

#define AS_SHAPE(name, plain, indexed, braced) SHAPE_##name,
typedef enum { SHAPE_TABLE(AS_SHAPE) } shape_t;
#undef AS_SHAPE

#define AS_HEADS(name, plain, indexed, braced) {plain, indexed, braced},
static const struct {
    const char *plain, *indexed, *braced;
} shape_heads[] = {SHAPE_TABLE(AS_HEADS)};
#undef AS_HEADS

// Pushes what the brackets hold, and consumes them.
static shape_t parse_contents(parser_t *parser, token_kind_t closer, bool is_index)
{
    advance(parser);
    parser->mode = (parse_mode_t){.spaces_separate = true,
                                  .for_is_generator = true,
                                  .end_is_name = is_index || parser->mode.end_is_name};
    skip_newlines(parser);
    if (accept_token(parser, closer))
        return SHAPE_LIST;
    if (peek(parser)->kind == TOKEN_SEMICOLON) {
        jl_value_t *dimension = box_int64(parse_semicolons(parser));
        push(parser, closer == TOKEN_CLOSE_BRACE ? EXPR(SYMBOL("nrow"), dimension) : dimension);
        parser_expect(parser, closer, "expected the end of an empty array");
        return SHAPE_BLOCKS;
    }
    jl_value_t *first = parse_argument(parser);
    token_kind_t next = peek_past_newlines(parser)->kind;
    if (next == TOKEN_FOR) {
        parser->mode = list_mode(parser, true);
        push(parser, parse_generator(parser, first));
        parser_expect(parser, closer, expected_closer(closer));
        return SHAPE_COMPREHENSION;
    }
    if (next == TOKEN_COMMA || next == closer) {
        parser->mode = list_mode(parser, true);
        bracket_list_t list = parse_items(parser, closer, first);
        push_list(parser, &list, is_index ? KEYWORDS_BEFORE_SEMICOLON : KEYWORDS_NONE);
        return SHAPE_LIST;
    }
    elements_t elements = parse_elements(parser, first, closer);
    int separator = loosest_separator(elements.items, elements.count);
    if (closer == TOKEN_CLOSE_BRACE && separator != 1) {
        push(parser, group_elements(parser, elements.items, elements.count));
        return SHAPE_BLOCKS;
    }
    if (separator > 1)
        push(parser, box_int64(separator));
    push_groups(parser, elements.items, elements.count, separator);
    return separator > 1 ? SHAPE_BLOCKS : separator == 1 ? SHAPE_COLUMN : SHAPE_ROW;
}

jl_value_t *parse_array(parser_t *parser, jl_value_t *indexed)
{
    parse_mode_t outer = parser->mode;
    uint32_t base = parser->stack.count;
    if (indexed)
        push(parser, indexed);
    shape_t shape = parse_contents(parser, TOKEN_CLOSE_BRACKET, indexed != NULL);
    parser->mode = outer;
    const char *head = indexed ? shape_heads[shape].indexed : shape_heads[shape].plain;
    return parser_finish(parser, base, jl_symbol(head));
}

jl_value_t *parse_braces(parser_t *parser)
{
    parse_mode_t outer = parser->mode;
    uint32_t base = parser->stack.count;
    shape_t shape = parse_contents(parser, TOKEN_CLOSE_BRACE, false);
    parser->mode = outer;
    return parser_finish(parser, base, jl_symbol(shape_heads[shape].braced));
}
