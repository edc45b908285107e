// The desugaring driver, and the rules too small for a file of their own.
#include "lower/desugar.h"

void desugar_expect(lower_t *lower, const node_t *node, int least, int most)
{
    if (node->count < least || node->count > most)
        lower_error(lower, "malformed \"%s\" expression", node_head(node)->name);
}

node_t *desugar_convert(lower_t *lower, node_t *type, node_t *value)
{
    return NODE(IF, CALL_CORE("isa", value, type), value,
                CALL_CORE("typeassert", CALL_BASE("convert", type, value), type));
}

// A form that only stands for a call of the function that its head names.
static node_t *call_operator(lower_t *lower, const node_t *node)
{
    return node_call(lower, node_name(lower, node_head(node), NULL), node->count, node->args);
}

static node_t *reject(lower_t *lower, node_t *node)
{
    switch (node->kind) {
    case NODE_SPLAT: lower_error(lower, "\"...\" expression outside call");
    case NODE_INTERPOLATE: lower_error(lower, "\"$\" expression outside quote");
    case NODE_BRACES: lower_error(lower, "{ } vector syntax is discontinued");
    case NODE_BRACESCAT: lower_error(lower, "{ } matrix syntax is discontinued");
    case NODE_TYPED: lower_error(lower, "invalid \"::\" syntax");
    case NODE_PARAMETERS: lower_error(lower, "unexpected semicolon");
    case NODE_KEYWORD:
        lower_error(lower, "invalid keyword argument syntax \"%s\"", node_text(lower, node));
    case NODE_GENERATED:
        lower_error(lower, "\"@generated\" outside the condition of an \"if\" in a function");
    case NODE_ESCAPE: lower_error(lower, "\"esc(...)\" used outside of macro expansion");
    default: lower_error(lower, "invalid syntax %s", node_text(lower, node));
    }
}

static node_t *expect_name(lower_t *lower, node_t *node)
{
    desugar_expect(lower, node, 1, 1);
    node_kind_t kind = node->args[0]->kind;
    if (kind != NODE_NAME && kind != NODE_GLOBAL_REF && kind != NODE_VARIABLE)
        lower_error(lower, "malformed \"%s\" expression", node_head(node)->name);
    return NULL;
}

static node_t *expect_operands(lower_t *lower, node_t *node, int least, int most)
{
    desugar_expect(lower, node, least, most);
    return NULL;
}

// One step of rewriting; NULL if `node` is a core form.
static node_t *rewrite(lower_t *lower, node_t *node)
{
    switch (node->kind) {
    case NODE_NAME: {
        node_t *function = desugar_undotted(lower, node);
        return function ? CALL_BASE("BroadcastFunction", function) : NULL;
    }
    case NODE_CALL: return desugar_call(lower, node);
    case NODE_DO: return desugar_do(lower, node);
    case NODE_TUPLE: return desugar_tuple(lower, node);
    case NODE_DOT: return desugar_dot(lower, node);
    case NODE_COMPARISON: return desugar_comparison(lower, node);
    case NODE_DOT_AND:
    case NODE_DOT_OR: return desugar_broadcast(lower, node);
    case NODE_DOT_ASSIGN:
        desugar_expect(lower, node, 2, 2);
        return desugar_broadcast_into(lower, node->args[0], node->args[1]);
    case NODE_SUBTYPE:
    case NODE_SUPERTYPE:
    case NODE_LONG_ARROW:
    case NODE_ADJOINT: return call_operator(lower, node);
    case NODE_STRING: return node_call(lower, BASE("string"), node->count, node->args);
    case NODE_TYPED:
        return node->count == 2 ? CALL_CORE("typeassert", node->args[0], node->args[1])
                                : reject(lower, node);
    case NODE_NEW: return node_call(lower, CORE("_new"), node->count, node->args);
    case NODE_SPLATNEW: return node_call(lower, CORE("_splatnew"), node->count, node->args);
    case NODE_COPYAST: return node_call(lower, CORE("_copy_ast"), node->count, node->args);
    case NODE_NULL_EXPR: return node_nothing(lower);
    case NODE_THISMODULE: return node_constant(lower, VALUE(lower->module));

    case NODE_REF: return desugar_ref(lower, node);
    case NODE_VECT:
    case NODE_VCAT:
    case NODE_HCAT:
    case NODE_NCAT:
    case NODE_TYPED_VCAT:
    case NODE_TYPED_HCAT:
    case NODE_TYPED_NCAT: return desugar_concatenation(lower, node);
    case NODE_GENERATOR:
    case NODE_FLATTEN: return desugar_generator(lower, node);
    case NODE_COMPREHENSION:
    case NODE_TYPED_COMPREHENSION: return desugar_comprehension(lower, node);

    case NODE_ASSIGN: return desugar_assignment(lower, node);
    case NODE_UPDATE: return desugar_update(lower, node);
    case NODE_CONST:
    case NODE_LOCAL:
    case NODE_GLOBAL: return desugar_declaration(lower, node);

    case NODE_IF:
    case NODE_ELSEIF:
        desugar_expect(lower, node, 2, 3);
        if (node_is(node, NODE_IF, 3))
            return NULL;
        return NODE(IF, node->args[0], node->args[1],
                    node->count == 3 ? node->args[2] : node_nothing(lower));
    case NODE_AND:
    case NODE_OR: return node->count == 0 ? node_bool(lower, node->kind == NODE_AND) : NULL;
    case NODE_RETURN:
        return node->count == 0 ? NODE(RETURN, node_nothing(lower))
                                : expect_operands(lower, node, 1, 1);
    case NODE_WHILE: return desugar_while(lower, node);
    case NODE_FOR: return desugar_for(lower, node);
    case NODE_LET: return desugar_let(lower, node);
    case NODE_TRY: return desugar_try(lower, node);

    case NODE_FUNCTION: return desugar_function(lower, node);
    case NODE_ARROW: return desugar_arrow(lower, node);
    case NODE_MACRO: return desugar_macro(lower, node);
    case NODE_WHERE: return desugar_where(lower, node);
    case NODE_CURLY: return desugar_curly(lower, node);
    case NODE_STRUCT:
    case NODE_ABSTRACT:
    case NODE_PRIMITIVE: return desugar_type_definition(lower, node);
    case NODE_CONSTRUCT: return desugar_construct(lower, node);

    case NODE_META: return node_new(lower, NODE_INBOUNDS, 0); // A marker that does nothing.
    case NODE_SOFTSCOPE:
        lower->soft_scope = node->count == 1 && node->args[0]->value == jl_true;
        return node_nothing(lower);
    case NODE_LABEL:
    case NODE_GOTO:
    case NODE_ISDEFINED:
    case NODE_ISLOCAL: return expect_name(lower, node);
    case NODE_FINALLY: return expect_operands(lower, node, 2, 2);
    case NODE_GC_PRESERVE: return expect_operands(lower, node, 1, INT32_MAX);
    case NODE_INLINE:
    case NODE_NOINLINE:
    case NODE_RETURN_TYPE: return expect_operands(lower, node, 1, 1);
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_LOCALS:
    case NODE_BOUNDSCHECK:
    case NODE_LATESTWORLD:
    case NODE_LATESTWORLD_IF_TOPLEVEL: return expect_operands(lower, node, 0, 0);
    case NODE_BLOCK:
    case NODE_INBOUNDS:
    case NODE_LOOPINFO: return NULL;
    default: return node_is_leaf(node) || node->kind > NODE_UNKNOWN ? NULL : reject(lower, node);
    }
}

node_t *desugar(lower_t *lower, node_t *node)
{
    lower_check_depth();
    for (node_t *next; (next = rewrite(lower, node));)
        node = next;
    if (node->kind == NODE_LINE)
        lower_set_place(lower, node);
    if (node_is_leaf(node))
        return node;
    node_t *result = node_copy(lower, node);
    for (int i = 0; i < node->count; i++) {
        bool is_name = i == 0 && node->args[0]->kind == NODE_NAME &&
                       (node->kind == NODE_DEFINITION || node->kind == NODE_ASSIGN);
        if (is_name && desugar_undotted(lower, node->args[0]))
            lower_error(lower, "invalid %s \"%s\"",
                        node->kind == NODE_ASSIGN ? "assignment location" : "function name",
                        node->args[0]->name->name);
        result->args[i] = desugar(lower, node->args[i]);
    }
    return result;
}
