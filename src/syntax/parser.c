// The parser's entry point, its line numbers, and its diagnostics.
#include "syntax/parser.h"

#include "runtime/task.h"
#include "syntax/syntax.h"

#include <utf8proc.h>

enum {
    STACK_RESERVE = 64 * 1024, // What the parser leaves for the calls that it makes.
    LINES_OF_CONTEXT = 2,
    WIDEST_EXCERPT = 400, // In bytes, on each side of an error.
};

jl_value_t *parser_finish(parser_t *parser, uint32_t base, jl_sym_t *head)
{
    size_t count = parser->stack.count - base;
    parser->stack.count = base;
    return expr_new(head, count ? parser->stack.items + base : NULL, count);
}

static int32_t count_newlines(const char *start, const char *end)
{
    int32_t count = 0;
    for (; start < end; start++)
        count += *start == '\n';
    return count;
}

static int32_t line_at(parser_t *parser, const char *place)
{
    parser->cursor_line +=
        count_newlines(parser->line_cursor, place) - count_newlines(place, parser->line_cursor);
    parser->line_cursor = place;
    return parser->cursor_line;
}

jl_value_t *parser_line_node(parser_t *parser, const char *place)
{
    return line_node_new(line_at(parser, place), VALUE(parser->file));
}

jl_value_t *parser_core_macro(const char *name, jl_value_t *line, jl_value_t *argument)
{
    return EXPR(SYMBOL("macrocall"), global_ref_new(jl_core_module, jl_symbol(name)), line,
                argument);
}

bool parser_ends_expression(const parser_t *parser, const token_t *token)
{
    if (token->kind == TOKEN_END)
        return !parser->mode.end_is_name;
    return token->kind <= TOKEN_CLOSE_BRACE ||
           (token->kind > TOKEN_END && token->kind <= TOKEN_FINALLY);
}

void parser_fail_at(parser_t *parser, const char *start, const char *end, const char *problem)
{
    parser->problem = problem;
    parser->problem_start = start;
    parser->problem_end = end;
    longjmp(parser->failure, 1);
}

void parser_fail(parser_t *parser, const char *problem)
{
    bool at_newline = peek(parser)->kind == TOKEN_NEWLINE;
    const token_t *token = &parser->token;
    parser->incomplete = token->kind == TOKEN_EOF || token->unfinished;
    if (token->kind == TOKEN_ERROR)
        parser_fail_at(parser, token->start, token->end, token->problem);
    if (token->kind == TOKEN_EOF || at_newline)
        parser_fail_at(parser, parser->position, parser->position, problem);
    bool same_line = count_newlines(parser->position, token->start) == 0;
    parser_fail_at(parser, same_line ? parser->position : token->start, token->end, problem);
}

void parser_expect(parser_t *parser, token_kind_t kind, const char *problem)
{
    if (peek_past_newlines(parser)->kind != kind) {
        skip_newlines(parser);
        parser_fail(parser, problem);
    }
    advance(parser);
}

void parser_check_depth(parser_t *parser)
{
    if (UNLIKELY((const char *)__builtin_frame_address(0) < parser->stack_limit))
        parser_fail_at(parser, parser->position, parser->position, "code is nested too deeply");
}

static const char *line_start(const parser_t *parser, const char *place)
{
    while (place > parser->text && place[-1] != '\n')
        place--;
    return place;
}

// The characters, or the terminal columns, of some text.
static int measure(const char *start, const char *end, bool columns)
{
    int total = 0;
    for (int32_t code; start < end;) {
        start += syntax_decode(start, end, &code);
        total += columns && code >= 0xa0 ? utf8proc_charwidth(code) : 1;
    }
    return total;
}

// Quotes source, with whatever a terminal might misread replaced.
static void append_excerpt(parser_t *parser, text_t *out, const char *start, const char *end)
{
    while (start < end) {
        int32_t code;
        size_t length = syntax_decode(start, end, &code);
        if (code >= ' ' || code == '\n')
            text_append(&parser->arena, out, start, length);
        else if (code != '\r')
            text_format(&parser->arena, out, "%s", code == '\t' ? " " : "\ufffd");
        start += length;
    }
}

static jl_value_t *describe_problem(parser_t *parser)
{
    const char *start = parser->problem_start;
    const char *line = line_start(parser, start);
    const char *line_end = start;
    while (line_end < parser->end && *line_end != '\n' && line_end - start < WIDEST_EXCERPT)
        line_end++;
    const char *context = line;
    for (int i = 0; i < LINES_OF_CONTEXT && context > parser->text; i++)
        context = line_start(parser, context - 1);

    arena_t *arena = &parser->arena;
    text_t out = {0};
    text_format(arena, &out, "# Error @ %s:%d:%d\n", parser->file->name, line_at(parser, start),
                measure(line, start, false) + 1);
    if (start - context > WIDEST_EXCERPT)
        context = line = start - line > WIDEST_EXCERPT ? start - WIDEST_EXCERPT : line;
    append_excerpt(parser, &out, context, line_end);

    int indent = measure(line, start, true);
    int width =
        measure(start, parser->problem_end < line_end ? parser->problem_end : line_end, true);
    text_format(arena, &out, "\n%-*s", indent, indent ? "#" : "");
    text_format(arena, &out, "%s", width == 1 ? "╙" : "└");
    for (int i = 1; i < width; i++)
        text_format(arena, &out, "%s", i + 1 < width ? "─" : "┘");
    text_format(arena, &out, " ── %s", parser->problem);
    return jl_pchar_to_string(out.bytes, out.length);
}

static void parse_by_rule(parser_t *parser, parse_rule_t rule, parse_result_t *result)
{
    skip_newlines(parser);
    if (rule == PARSE_ATOM) {
        result->expression = parse_atom(parser);
        return;
    }
    result->expression = rule == PARSE_ALL ? expr_new(SYMBOL("toplevel"), NULL, 0) : jl_nothing;
    while (peek(parser)->kind != TOKEN_EOF) {
        jl_value_t *line = parser_line_node(parser, peek(parser)->start);
        jl_value_t *statement = parse_top_level_statement(parser);
        if (rule == PARSE_STATEMENT) {
            result->expression = statement;
            break;
        }
        list_push(((expr_t *)result->expression)->args, line);
        list_push(((expr_t *)result->expression)->args, statement);
        skip_newlines(parser);
    }
    parser->position = peek_past_newlines(parser)->start;
}

// Apart from its caller, so that no local of the function that calls setjmp changes.
static NOINLINE bool try_to_parse(parser_t *parser, parse_rule_t rule, parse_result_t *result)
{
    if (setjmp(parser->failure))
        return false;
    parse_by_rule(parser, rule, result);
    return true;
}

parse_result_t syntax_parse(const char *text, size_t length, size_t offset, jl_sym_t *file,
                            int32_t line, parse_rule_t rule)
{
    parser_t parser = {
        .text = text,
        .end = text + length,
        .position = text + offset,
        .file = file,
        .line_cursor = text + offset,
        .cursor_line = line,
        .stack_limit = jl_current_task->stack_limit + STACK_RESERVE,
    };
    parse_result_t result = {0};
    if (try_to_parse(&parser, rule, &result)) {
        result.end = (size_t)(parser.position - text);
    } else {
        if (rule != PARSE_ALL)
            result.expression = NULL;
        result.end = length;
        result.error = describe_problem(&parser);
        result.error_line = line_at(&parser, parser.problem_start);
        result.incomplete = parser.incomplete;
    }
    arena_free(&parser.arena);
    return result;
}
