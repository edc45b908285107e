// Spells a tree out as an `Expr`, for `macroexpand` and for whatever else leaves lowering.
//
// Layers cannot be written down, so a name that a macro binds is renamed and a name that it leaves
// free becomes a GlobalRef. A binding counts throughout the function that holds it.
#include "lower/desugar.h"
#include "lower/expand.h"

typedef struct {
    lower_t *lower;
    nodes_t renamed, kept; // The bound names in sight. One that is kept is spelled as written.
} speller_t;

static bool is_function(const node_t *node)
{
    return node->count == 2 &&
           (node->kind == NODE_FUNCTION || node->kind == NODE_ARROW || node->kind == NODE_MACRO ||
            (node->kind == NODE_ASSIGN && node_is_signature(node->args[0])));
}

// Adds the names that a pattern, an argument or a type variable's declaration binds.
static void bind_names(speller_t *speller, node_t *node, nodes_t *names)
{
    lower_check_depth();
    lower_t *lower = speller->lower;
    int first = 0, end = node->count > 0;
    switch (node->kind) {
    case NODE_NAME:
        if (node->layer)
            LIST_PUSH(*names, node);
        return;
    case NODE_PARAMETERS: names = &speller->kept; __attribute__((fallthrough));
    case NODE_TUPLE:
    case NODE_BLOCK:
    case NODE_META: end = node->count; break;
    case NODE_COMPARISON:
        first = 2;
        end = node->count == 5 ? 3 : 0;
        break;
    case NODE_TYPED: end = node->count == 2; break;
    case NODE_REF:
    case NODE_DOT:
    case NODE_CURLY: return;
    default: break;
    }
    for (int i = first; i < end; i++)
        bind_names(speller, node->args[i], names);
}

static void bind_type_header(speller_t *speller, node_t *header)
{
    if (node_is(header, NODE_SUBTYPE, 2))
        header = header->args[0];
    for (int i = 0; header->kind == NODE_CURLY && i < header->count; i++)
        bind_names(speller, header->args[i], i == 0 ? &speller->kept : &speller->renamed);
    bind_names(speller, header, &speller->kept);
}

// Binds what `node` assigns or declares, without entering functions.
static void bind_body(speller_t *speller, node_t *node)
{
    lower_check_depth();
    if (node->count == 0)
        return;
    switch (node->kind) {
    case NODE_ASSIGN:
    case NODE_UPDATE:
    case NODE_LET:
        bind_names(speller, node->args[0], &speller->renamed);
        if (node->args[0]->kind == NODE_CURLY)
            bind_type_header(speller, node->args[0]);
        break;
    case NODE_FUNCTION:
        if (node->count == 1 || node_is_signature(node->args[0]))
            bind_names(speller, node->args[0], &speller->renamed);
        break;
    case NODE_LOCAL:
    case NODE_GLOBAL:
        for (int i = 0; i < node->count; i++)
            bind_names(speller, node->args[i],
                       node->kind == NODE_LOCAL ? &speller->renamed : &speller->kept);
        break;
    case NODE_TRY:
    case NODE_WHERE:
        for (int i = 1; i < (node->kind == NODE_TRY && node->count > 2 ? 2 : node->count); i++)
            bind_names(speller, node->args[i], &speller->renamed);
        break;
    case NODE_STRUCT: bind_type_header(speller, node->args[node->count > 1]); break;
    case NODE_ABSTRACT:
    case NODE_PRIMITIVE: bind_type_header(speller, node->args[0]); break;
    default: break;
    }
    for (int i = 0; i < node->count && !is_function(node); i++) {
        node_t *argument = node->args[i];
        bool is_field = node->kind == NODE_TUPLE && node_is(argument, NODE_ASSIGN, 2);
        bind_body(speller, is_field ? argument->args[1] : argument);
    }
}

static bool is_among(const nodes_t *names, const node_t *name)
{
    for (int i = names->count - 1; i >= 0; i--) {
        if (node_same_name(names->items[i], name))
            return true;
    }
    return false;
}

static jl_value_t *spell_name(speller_t *speller, node_t *node)
{
    static const char *const reserved[] = {"end", "begin", "new", "ccall", "cglobal", "#self#"};
    bool is_kept = !node->layer || node_is_underscore(node) || is_among(&speller->kept, node) ||
                   desugar_undotted(speller->lower, node);
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        is_kept |= node_is_name(node, reserved[i]);
    if (is_kept)
        return node->value;
    if (is_among(&speller->renamed, node))
        return VALUE(layer_rename(node->layer, node->name));
    return global_ref_new(node->layer->module, node->name);
}

// What a node is to its parent, where that decides whether a name in it is a variable.
typedef enum { AS_VALUE, AS_ELEMENT, AS_KEYWORD, AS_SIGNATURE, AS_FIELD } role_t;

static role_t role_of_operand(const node_t *node, role_t role, int i)
{
    if (role == AS_SIGNATURE)
        return i > 0 && (node->kind == NODE_KEYWORD || node->kind == NODE_ASSIGN ||
                         node->kind == NODE_TYPED)
                   ? AS_VALUE
                   : AS_SIGNATURE;
    if (i == 0 && (is_function(node) || (node->kind == NODE_ASSIGN && role != AS_ELEMENT)))
        return node->args[0]->kind == NODE_REF || node->args[0]->kind == NODE_DOT ? AS_VALUE
                                                                                  : AS_SIGNATURE;
    if (role == AS_FIELD && (node->kind == NODE_BLOCK || node->kind == NODE_CONST ||
                             node->kind == NODE_ATOMIC || (node->kind == NODE_TYPED && i == 0)))
        return AS_FIELD;
    switch (node->kind) {
    case NODE_STRUCT: return i == 2 ? AS_FIELD : AS_VALUE;
    case NODE_PARAMETERS: return AS_KEYWORD;
    case NODE_TUPLE: return AS_ELEMENT;
    case NODE_KEYWORD: return i == 0 ? AS_FIELD : AS_VALUE;
    default: return AS_VALUE;
    }
}

static void bind_function(speller_t *speller, node_t *node)
{
    node_t *signature = node->args[0];
    for (;
         signature->count > 0 && (signature->kind == NODE_WHERE ||
                                  (signature->kind == NODE_TYPED && node_is_signature(signature)));
         signature = signature->args[0]) {
        for (int i = 1; signature->kind == NODE_WHERE && i < signature->count; i++)
            bind_names(speller, signature->args[i], &speller->renamed);
    }
    if (signature->kind != NODE_CALL)
        bind_names(speller, signature, &speller->renamed);
    for (int i = 0; signature->kind == NODE_CALL && i < signature->count; i++) {
        if (i > 0 || signature->args[0]->kind == NODE_TYPED)
            bind_names(speller, signature->args[i], &speller->renamed);
    }
    bind_body(speller, node->args[1]);
}

static jl_value_t *spell(speller_t *speller, node_t *node, role_t role)
{
    lower_check_depth();
    switch (node->kind) {
    case NODE_CONSTANT:
    case NODE_LINE:
    case NODE_STATEMENT: return node->value;
    case NODE_QUOTED: return quote_node_new(node->value);
    case NODE_GLOBAL_REF: return global_ref_new(node->module, node->name);
    case NODE_VARIABLE: return VALUE(SYMBOL("#temporary#"));
    case NODE_NAME:
        if (role == AS_KEYWORD && node->layer)
            return EXPR(SYMBOL("kw"), node->value, spell_name(speller, node));
        return role == AS_FIELD ? node->value : spell_name(speller, node);
    case NODE_LABEL:
    case NODE_GOTO:
        if (node->count == 1 && node->args[0]->kind == NODE_NAME)
            return EXPR(node_head(node),
                        VALUE(layer_rename(node->args[0]->layer, node->args[0]->name)));
        break;
    default: break;
    }
    int renamed = speller->renamed.count, kept = speller->kept.count;
    if (is_function(node))
        bind_function(speller, node);
    jl_value_t *result = expr_new(node_head(node), NULL, 0);
    for (int i = 0; i < node->count; i++) {
        bool is_key = i == 0 && role == AS_ELEMENT && node->kind == NODE_ASSIGN;
        list_push(
            ((expr_t *)result)->args,
            spell(speller, node->args[i], is_key ? AS_FIELD : role_of_operand(node, role, i)));
    }
    speller->renamed.count = renamed;
    speller->kept.count = kept;
    return result;
}

jl_value_t *hygiene_spell(lower_t *lower, node_t *node, nodes_t kept)
{
    speller_t speller = {.lower = lower};
    nodes_append(lower, &speller.kept, kept.count, kept.items);
    bind_body(&speller, node);
    return spell(&speller, node, AS_VALUE);
}
