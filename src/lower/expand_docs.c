// `@doc`: finds what a docstring belongs to, and records it unformatted in the current module.
//
// A record is svec(owner, name, text, signature, line). An interpolated text is kept as the svec of
// its parts, so that documenting runs no Julia code; Base.Docs makes sense of it when asked. For a
// struct, a block of each documented field after its text takes the signature's place.
#include "gc/gc.h"
#include "lower/desugar.h"
#include "lower/expand.h"
#include "lower/lower.h"
#include "object/module.h"
#include "types/types.h"

void lower_record_doc(jl_module_t *module, jl_value_t *record)
{
    if (!module->docs) {
        module->docs = VALUE(list_new(NULL, 0));
        gc_write_barrier(module, module->docs);
    }
    list_push((jl_array_t *)module->docs, record);
}

typedef struct {
    lower_t *lower;
    node_t *text, *line;
    nodes_t records;
} documenter_t;

// `holder` is the module that keeps the record, and `owner` the one that has the name.
static void record(documenter_t *documenter, node_t *holder, node_t *owner, jl_sym_t *name,
                   node_t *signature)
{
    lower_t *lower = documenter->lower;
    node_t *quoted = node_constant(lower, signature ? hygiene_spell(lower, signature, (nodes_t){0})
                                                    : jl_nothing);
    quoted->kind = NODE_QUOTED;
    jl_value_t *any[] = {VALUE(jl_any_type), VALUE(jl_any_type)};
    node_t *entry = CALL_CORE("svec", owner, node_symbol(lower, name), documenter->text, quoted,
                              documenter->line);
    LIST_PUSH(documenter->records,
              CALL_CORE("_foreigncall", node_symbol(lower, SYMBOL("lower_record_doc")),
                        CORE("Nothing"), node_constant(lower, type_tuple(any, COUNT_OF(any))),
                        node_integer(lower, 0), holder, entry));
}

static bool document_item(documenter_t *documenter, node_t *node);

// Records the text for the binding that `node` names. Gives false if it names none.
static bool document_name(documenter_t *documenter, node_t *node, node_t *signature)
{
    lower_check_depth();
    lower_t *lower = documenter->lower;
    node_t *here = node_constant(lower, VALUE(lower->module));
    switch (node->kind) {
    case NODE_NAME: record(documenter, here, here, node->name, signature); return true;
    case NODE_GLOBAL_REF:
        record(documenter, here, node_constant(lower, VALUE(node->module)), node->name, signature);
        return true;
    case NODE_DOT:
        if (node->count != 2 || !node_quoted_symbol(node->args[1]))
            return false;
        record(documenter, here, node->args[0], node->args[1]->name, signature);
        return true;
    case NODE_TYPED:
        // Under a signature this is a callable object, whose methods are documented on its type.
        return node->count > 0 &&
               document_name(documenter, node->args[signature ? node->count - 1 : 0], signature);
    case NODE_CURLY:
    case NODE_SUBTYPE:
    case NODE_WHERE: return node->count > 0 && document_name(documenter, node->args[0], signature);
    case NODE_TUPLE:
        for (int i = 0; i < node->count; i++)
            document_item(documenter, node->args[i]);
        return true;
    default: return false;
    }
}

static bool document_target(documenter_t *documenter, node_t *target)
{
    if (!node_is_signature(target))
        return document_name(documenter, target, NULL);
    document_name(documenter, desugar_signature_call(target)->args[0], target);
    return true;
}

static node_t *documented_fields(lower_t *lower, const node_t *body)
{
    nodes_t pairs = {0};
    node_t *text = NULL;
    for (int i = 0; i < body->count; i++) {
        node_t *item = body->args[i];
        if (item->kind == NODE_LINE)
            continue;
        const node_t *field = item->kind == NODE_CONST ? item->args[0] : item;
        if (text && (field->kind == NODE_NAME || field->kind == NODE_TYPED)) {
            LIST_PUSH(pairs, text);
            LIST_PUSH(pairs, item);
        }
        bool is_text =
            item->kind == NODE_STRING || (item->kind == NODE_CONSTANT && is_string(item->value));
        text = is_text ? item : NULL;
    }
    return NODE_FROM(BLOCK, pairs);
}

static bool document_struct(documenter_t *documenter, node_t *definition)
{
    node_t *name = definition->args[1];
    return document_name(documenter, name,
                         documented_fields(documenter->lower, definition->args[2]));
}

static bool is_doc_marker(const node_t *node)
{
    return node_is(node, NODE_META, 1) && node->args[0]->value == VALUE(SYMBOL("doc"));
}

static bool document_definition(documenter_t *documenter, node_t *node);

// Documents whatever `@__doc__` marks within `node`.
static bool document_marked(documenter_t *documenter, node_t *node)
{
    lower_check_depth();
    if (node_is(node, NODE_BLOCK, 2) && is_doc_marker(node->args[0]))
        return document_item(documenter, node->args[1]);
    bool found = false;
    for (int i = 0; i < node->count; i++)
        found |= document_marked(documenter, node->args[i]);
    return found;
}

static bool document_definition(documenter_t *documenter, node_t *node)
{
    lower_check_depth();
    lower_t *lower = documenter->lower;
    if (node->count == 0)
        return document_name(documenter, node, NULL);
    switch (node->kind) {
    case NODE_FUNCTION:
    case NODE_ASSIGN:
    case NODE_ABSTRACT:
    case NODE_PRIMITIVE: return document_target(documenter, node->args[0]);
    case NODE_STRUCT: return node->count == 3 && document_struct(documenter, node);
    case NODE_CONST:
    case NODE_GLOBAL: return document_definition(documenter, node->args[0]);
    case NODE_MACRO: {
        node_t *name = node_is_signature(node->args[0])
                           ? desugar_signature_call(node->args[0])->args[0]
                           : node->args[0];
        return name->kind != NODE_NAME ||
               document_name(documenter,
                             node_name(lower, symbol_format("@%s", name->name->name), NULL), NULL);
    }
    case NODE_BLOCK: {
        node_t *only = NULL;
        for (int i = 0; i < node->count; i++) {
            if (node->args[i]->kind == NODE_LINE)
                continue;
            if (only)
                return false;
            only = node->args[i];
        }
        return only && document_definition(documenter, only);
    }
    default: return document_target(documenter, node);
    }
}

static bool document_item(documenter_t *documenter, node_t *node)
{
    return document_marked(documenter, node) || document_definition(documenter, node);
}

// A docstring on a bare name or signature refers to it without evaluating it.
static bool is_reference(const node_t *node)
{
    for (int i = 0; node->kind == NODE_TUPLE && i < node->count; i++) {
        if (!is_reference(node->args[i]))
            return false;
    }
    return node->kind == NODE_NAME || node->kind == NODE_GLOBAL_REF || node->kind == NODE_DOT ||
           node->kind == NODE_TUPLE || node->kind == NODE_CURLY || node_is_signature(node);
}

static node_t *document_module(documenter_t *documenter, jl_value_t *module)
{
    lower_t *lower = documenter->lower;
    jl_sym_t *name = (jl_sym_t *)expr_arg(module, 1);
    node_t *value = node_name(lower, name, NULL);
    // What the text interpolates is looked up inside the module.
    node_t *text = node_constant(lower, hygiene_spell(lower, documenter->text, (nodes_t){0}));
    text->kind = NODE_QUOTED;
    documenter->text = CALL_CORE("eval", value, text);
    record(documenter, value, value, name, NULL);
    jl_value_t *recording = hygiene_spell(lower, documenter->records.items[0], (nodes_t){0});
    node_t *statement =
        node_constant(lower, EXPR(SYMBOL("toplevel"), module, recording, VALUE(name)));
    statement->kind = NODE_STATEMENT;
    return statement;
}

// For `@name` or `:@name` with no arguments, the macro's name; otherwise NULL.
static jl_value_t *macro_reference(jl_value_t *value)
{
    if (is_expr_of(value, SYMBOL("quote")) && expr_count(value) == 1)
        value = expr_arg(value, 0);
    return is_expr_of(value, SYMBOL("macrocall")) && expr_count(value) == 2 ? expr_arg(value, 0)
                                                                            : NULL;
}

static node_t *look_up_doc(expander_t *expander, jl_value_t *subject, layer_t *layer)
{
    lower_t *lower = expander->lower;
    jl_value_t *macro = macro_reference(subject);
    if (!macro && is_expr_of(subject, SYMBOL("macrocall")))
        macro = expr_arg(subject, 0);
    node_t *node = expand(expander, macro ? macro : subject, layer);
    node_t *signature = node_constant(
        lower, node_is_signature(node) ? hygiene_spell(lower, node, (nodes_t){0}) : jl_nothing);
    signature->kind = NODE_QUOTED;
    if (node_is_signature(node))
        node = desugar_signature_call(node)->args[0];
    node_t *lookup = NODE(DOT, BASE("Docs"), node_symbol(lower, SYMBOL("look_up")));
    node_t *here = node_constant(lower, VALUE(lower->module));
    if (node->kind == NODE_NAME)
        return NODE(CALL, lookup, here, signature, here, node_symbol(lower, node->name));
    if (node->kind == NODE_GLOBAL_REF)
        return NODE(CALL, lookup, here, signature, node_constant(lower, VALUE(node->module)),
                    node_symbol(lower, node->name));
    if (node_is(node, NODE_DOT, 2))
        return NODE(CALL, lookup, here, signature, node->args[0], node->args[1]);
    return NODE(CALL, lookup, here, signature, node);
}

node_t *expand_doc(expander_t *expander, jl_value_t *const *args, size_t count, layer_t *layer)
{
    lower_t *lower = expander->lower;
    if (count == 1)
        return look_up_doc(expander, args[0], layer);
    if (count != 2 && !(count == 3 && is_bool(args[2])))
        lower_error(lower, "@doc takes a docstring and what it documents");
    documenter_t documenter = {.lower = lower, .line = node_line_here(lower)};
    documenter.line->kind = NODE_QUOTED;
    node_t *text = expand(expander, args[0], layer);
    documenter.text =
        text->kind == NODE_STRING ? node_call(lower, CORE("svec"), text->count, text->args) : text;

    jl_value_t *macro = is_expr_of(args[1], SYMBOL("quote")) ? macro_reference(args[1]) : NULL;
    node_t *subject = expand(expander, macro ? macro : args[1], layer);
    if (subject->kind == NODE_STATEMENT && is_expr_of(subject->value, SYMBOL("module")) &&
        expr_count(subject->value) == 3 && is_symbol(expr_arg(subject->value, 1)))
        return document_module(&documenter, subject->value);
    if (subject->kind == NODE_CONSTANT || subject->kind == NODE_QUOTED ||
        subject->kind == NODE_STATEMENT)
        return subject; // A keyword's entry, or a definition that a condition left out.
    if (!(subject->kind == NODE_BLOCK && document_marked(&documenter, subject)) &&
        !document_definition(&documenter, subject) && !document_marked(&documenter, subject))
        jl_errorf("cannot document the following expression:\n\n%s", node_text(lower, subject));
    node_t *records = nodes_finish(lower, &documenter.records, node_nothing(lower));
    bool is_defined_here = !is_reference(subject) && !(count == 3 && args[2] == jl_false);
    for (int i = 0; is_defined_here && subject->kind == NODE_TUPLE && i < subject->count; i++) {
        if (is_reference(subject->args[i]))
            subject->args[i] = node_nothing(lower);
    }
    return is_defined_here ? NODE(BLOCK, subject, records) : records;
}
