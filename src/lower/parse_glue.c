// The parser as Base's `Meta` calls it.
#include "lower/lower.h"
#include "syntax/syntax.h"

jl_value_t *lower_parse(const string_t *text, size_t offset, jl_sym_t *file, int32_t line,
                        int32_t rule)
{
    parse_result_t result =
        syntax_parse(text->bytes, text->length, offset, file, line, (parse_rule_t)rule);
    return VALUE(SVEC(result.expression ? result.expression : jl_nothing,
                      box_int64((int64_t)result.end), result.error ? result.error : jl_nothing,
                      box_int64(result.error_line), box_bool(result.incomplete)));
}
