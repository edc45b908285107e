// Making and inspecting nodes.
#include "lower/tree.h"
#include "dispatch/dispatch.h"
#include "lower/expand.h"
#include "lower/scopes.h"
#include "runtime/debug_print.h"
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>

void *lower_grow(lower_t *lower, void *items, int *capacity)
{
    return vector_grow(&lower->arena, items, (uint32_t *)capacity, sizeof(void *));
}

jl_value_t *lower_root(lower_t *lower, jl_value_t *value)
{
    if (!is_symbol(value))
        list_push(lower->roots, value);
    return value;
}

void lower_set_place(lower_t *lower, const node_t *line)
{
    const line_node_t *place = (const line_node_t *)line->value;
    lower->line = (int32_t)place->line;
    if (is_symbol(place->file))
        lower->file = (jl_sym_t *)place->file;
}

void lower_error(lower_t *lower, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (lower->line > 0 && lower->file != SYMBOL("none"))
        jl_errorf("syntax: %s around %s:%d", message, lower->file->name, lower->line);
    jl_errorf("syntax: %s", message);
}

const char *node_text(lower_t *lower, node_t *node)
{
    if (node->kind == NODE_NAME)
        return node->name->name;
    jl_value_t *value = lower_root(lower, hygiene_spell(lower, node, (nodes_t){0}));
    // Base can print expressions only once it has loaded to its end, where `include` is exported.
    jl_value_t *string = module_get(jl_main_module, "string");
    if (!string || is_string(value))
        return debug_text(value);
    return ((string_t *)lower_root(lower, CALL_LATEST(string, value)))->bytes;
}

// Heads

#define AS_HEAD(kind, head) [NODE_##kind] = (head),
static const char *const head_names[NODE_UPDATE] = {SURFACE_FORMS(AS_HEAD)};
#undef AS_HEAD

enum { HEAD_SLOTS = 512 };
static struct {
    jl_sym_t *head;
    node_kind_t kind;
} head_slots[HEAD_SLOTS];

static size_t head_slot(const jl_sym_t *head)
{
    size_t slot = head->hash % HEAD_SLOTS;
    while (head_slots[slot].head && head_slots[slot].head != head)
        slot = (slot + 1) % HEAD_SLOTS;
    return slot;
}

static void fill_head_slots(void)
{
    for (node_kind_t kind = NODE_STATEMENT + 1; kind < NODE_UPDATE; kind++) {
        jl_sym_t *head = jl_symbol(head_names[kind]);
        size_t slot = head_slot(head);
        head_slots[slot].head = head;
        head_slots[slot].kind = kind;
    }
}

node_kind_t node_kind_of_head(jl_sym_t *head)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_head_slots);
    size_t slot = head_slot(head);
    if (head_slots[slot].head)
        return head_slots[slot].kind;
    bool is_update =
        head->length > 1 && head->name[head->length - 1] == '=' && head != SYMBOL(":=");
    return is_update ? NODE_UPDATE : NODE_UNKNOWN;
}

jl_sym_t *node_head(const node_t *node)
{
    if (node->kind == NODE_UPDATE || node->kind == NODE_UNKNOWN)
        return node->name;
    return node->kind < NODE_UPDATE ? jl_symbol(head_names[node->kind]) : SYMBOL("lowered");
}

// Construction

node_t *node_new(lower_t *lower, node_kind_t kind, int count)
{
    node_t *node = lower_allocate(lower, sizeof *node + (size_t)count * sizeof(node_t *));
    node->kind = kind;
    node->count = count;
    node->args = (node_t **)(node + 1);
    return node;
}

node_t *node_of(lower_t *lower, node_kind_t kind, int count, node_t *const *args)
{
    node_t *node = node_new(lower, kind, count);
    for (int i = 0; i < count; i++)
        node->args[i] = args[i];
    return node;
}

node_t *node_copy(lower_t *lower, const node_t *node)
{
    node_t *copy = node_of(lower, node->kind, node->count, node->args);
    copy->value = node->value;
    copy->layer = node->layer;
    return copy;
}

node_t *node_call(lower_t *lower, node_t *callee, int count, node_t *const *args)
{
    node_t *call = node_new(lower, NODE_CALL, count + 1);
    call->args[0] = callee;
    for (int i = 0; i < count; i++)
        call->args[i + 1] = args[i];
    return call;
}

static node_t *leaf(lower_t *lower, node_kind_t kind, void *value)
{
    node_t *node = node_new(lower, kind, 0);
    node->value = value;
    return node;
}

node_t *node_constant(lower_t *lower, jl_value_t *value)
{
    return leaf(lower, NODE_CONSTANT, lower_root(lower, value));
}

node_t *node_integer(lower_t *lower, int64_t value)
{
    return node_constant(lower, box_int64(value));
}

node_t *node_bool(lower_t *lower, bool value)
{
    return leaf(lower, NODE_CONSTANT, box_bool(value));
}

node_t *node_nothing(lower_t *lower)
{
    return leaf(lower, NODE_CONSTANT, jl_nothing);
}

node_t *node_symbol(lower_t *lower, jl_sym_t *symbol)
{
    return leaf(lower, NODE_QUOTED, symbol);
}

node_t *node_name(lower_t *lower, jl_sym_t *name, layer_t *layer)
{
    node_t *node = leaf(lower, NODE_NAME, name);
    node->layer = layer;
    return node;
}

node_t *node_global(lower_t *lower, jl_module_t *module, jl_sym_t *name)
{
    node_t *node = leaf(lower, NODE_GLOBAL_REF, name);
    node->module = module;
    return node;
}

node_t *node_variable(lower_t *lower, variable_t *variable)
{
    return leaf(lower, NODE_VARIABLE, variable);
}

node_t *node_temporary(lower_t *lower)
{
    variable_t *variable = lower_allocate(lower, sizeof *variable);
    variable->name = SYMBOL("#temporary#");
    return node_variable(lower, variable);
}

node_t *node_line_here(lower_t *lower)
{
    return leaf(lower, NODE_LINE,
                lower_root(lower, line_node_new(lower->line, VALUE(lower->file))));
}

node_t *node_private_name(lower_t *lower, const char *name)
{
    layer_t *layer = lower_allocate(lower, sizeof *layer);
    layer->module = lower->module;
    return node_name(lower, jl_symbol(name), layer);
}

void nodes_append(lower_t *lower, nodes_t *list, int count, node_t *const *items)
{
    for (int i = 0; i < count; i++)
        LIST_PUSH(*list, items[i]);
}

node_t *nodes_save(lower_t *lower, nodes_t *statements, node_t *value)
{
    if (value->kind == NODE_CONSTANT || value->kind == NODE_QUOTED || value->kind == NODE_VARIABLE)
        return value;
    node_t *temporary = node_temporary(lower);
    LIST_PUSH(*statements, NODE(ASSIGN, temporary, value));
    return temporary;
}

node_t *nodes_finish(lower_t *lower, nodes_t *statements, node_t *result)
{
    if (statements->count == 0)
        return result;
    LIST_PUSH(*statements, result);
    return NODE_FROM(BLOCK, *statements);
}

// Names

size_t lower_next_number(jl_module_t *module)
{
    return atomic_fetch_add(&module->counter, 1) + 1;
}

jl_sym_t *layer_rename(layer_t *layer, jl_sym_t *name)
{
    if (!layer)
        return name;
    if (layer->number == 0)
        layer->number = atomic_fetch_add(&counters.gensyms, 1) + 1;
    return symbol_format("#%zu#%s", layer->number, name->name);
}

// Inspection

bool node_is_name(const node_t *node, const char *name)
{
    return node->kind == NODE_NAME && strcmp(node->name->name, name) == 0;
}

bool node_is_underscore(const node_t *node)
{
    return node->kind == NODE_NAME && node->name->name[0] == '_' &&
           strspn(node->name->name, "_") == node->name->length;
}

bool node_is_integer(const node_t *node, int64_t *value)
{
    if (node->kind != NODE_CONSTANT || !is_int(node->value))
        return false;
    *value = unbox_int64(node->value);
    return true;
}

bool node_has_kind(node_t *const *nodes, int count, node_kind_t kind)
{
    for (int i = 0; i < count; i++) {
        if (nodes[i]->kind == kind)
            return true;
    }
    return false;
}

bool node_mentions(const node_t *node, const node_t *name)
{
    lower_check_depth();
    for (int i = 0; i < node->count; i++) {
        if (node_mentions(node->args[i], name))
            return true;
    }
    return node_same_name(node, name);
}

bool node_is_signature(const node_t *node)
{
    while (node->kind == NODE_WHERE && node->count > 0)
        node = node->args[0];
    if (node_is(node, NODE_TYPED, 2))
        node = node->args[0];
    while (node->kind == NODE_WHERE && node->count > 0)
        node = node->args[0];
    return node->kind == NODE_CALL && node->count > 0;
}

jl_sym_t *node_quoted_symbol(const node_t *node)
{
    return node->kind == NODE_QUOTED && is_symbol(node->value) ? node->name : NULL;
}

int variables_find(const variables_t *variables, const variable_t *variable)
{
    for (int i = 0; i < variables->count; i++) {
        if (variables->items[i] == variable)
            return i;
    }
    return -1;
}
