// Follows optimized IR from caller to callee. A dynamic call is followed to each method that can
// take it with just one tuple of argument types. Paths that end in a throw are left alone.
#include "image/reach.h"
#include "compiler/compiler.h"
#include "gc/gc.h"
#include "image/mapped.h"
#include "object/symbol.h"
#include "runtime/debug_print.h"
#include "types/types.h"

enum { MOST_METHODS_FOLLOWED = 64 };

bool reach_is_programs(const jl_module_t *module)
{
    const jl_module_t *root = module;
    while (root->parent != root && root != jl_base_module)
        root = root->parent;
    return root == jl_main_module || mapped_holder(root) != mapped_system_image();
}

static void add_from(reach_t *reach, specialization_t *specialization, const ir_location_t *place)
{
    void **slot = map_slot(&reach->arena, &reach->found, specialization);
    if (*slot)
        return;
    *slot = place ? (void *)place : specialization;
    VECTOR_PUSH(&reach->arena, &reach->order, specialization);
}

void reach_add(reach_t *reach, specialization_t *specialization)
{
    add_from(reach, specialization, NULL);
}

// Returns whether every call of the signature runs one of the specializations that were added.
static bool add_matches(reach_t *reach, jl_value_t *signature, const ir_location_t *place)
{
    method_matches_t found = {0};
    if (!dispatch_find_matches(signature, world_latest(), MOST_METHODS_FOLLOWED, &reach->arena,
                               &found))
        return false;
    bool is_closed = true, is_one_call = type_has_flags(signature, TYPE_IS_DISPATCH_TUPLE);
    for (uint32_t i = 0; i < found.matches.count; i++) {
        const method_match_t *match = &found.matches.items[i];
        // Where the library has many methods, few of them will ever be called.
        if (!type_has_flags(match->signature, TYPE_IS_DISPATCH_TUPLE) ||
            (!is_one_call && !reach_is_programs(match->method->module))) {
            is_closed = false;
            continue;
        }
        jl_value_t *compiled = method_compilation_signature(match->method, match->signature);
        add_from(reach, method_specialize(match->method, compiled, match->static_values), place);
    }
    return is_closed;
}

void reach_signature(reach_t *reach, jl_value_t *signature)
{
    method_t *method = dispatch_which(signature, world_latest());
    if (method)
        reach_add(reach,
                  method_specialize(method, method_compilation_signature(method, signature), NULL));
}

static const method_t *method_at(const ir_location_t *location)
{
    return location && location->specialization ? location->specialization->def : NULL;
}

// The innermost place in the program's own methods.
static const ir_location_t *own_place(const ir_location_t *location, const ir_location_t *fallback)
{
    for (; location; location = location->inlined_at) {
        if (method_at(location) && reach_is_programs(method_at(location)->module))
            return location;
    }
    return fallback;
}

static jl_value_t *operand_type(const ir_value_t *operand)
{
    jl_value_t *constant = ir_constant_of(operand);
    return constant ? type_for_dispatch(constant) : operand->type;
}

static void follow_dynamic_call(reach_t *reach, const ir_value_t *call, const ir_location_t *place)
{
    jl_svec_t *types = svec_allocate(call->operand_count);
    for (uint32_t i = 0; i < call->operand_count; i++)
        types->items[i] = operand_type(call->operands[i]);
    jl_value_t *signature = type_tuple(types->items, types->length);
    if (signature == jl_bottom_type || add_matches(reach, signature, place))
        return;
    const method_t *inside = place == call->location ? NULL : method_at(call->location);
    VECTOR_PUSH(&reach->arena, &reach->open_calls, (open_call_t){place, inside, signature});
}

// A closure that is stored or passed on may be what a task runs.
static void follow_thunks(reach_t *reach, const ir_value_t *value, const ir_location_t *place)
{
    for (uint32_t i = value->op == IR_INVOKE; i < value->operand_count; i++) {
        jl_value_t *type = value->operands[i]->type;
        if (!type_has_flags(type, TYPE_IS_CONCRETE) ||
            ((jl_datatype_t *)type)->super != jl_function_type ||
            !strchr(((jl_datatype_t *)type)->name->singleton_name->name, '#'))
            continue;
        add_matches(reach, type_tuple(&type, 1), place);
    }
}

static void scan(reach_t *reach, specialization_t *specialization)
{
    const ir_function_t *body = compiler_optimize(specialization, world_latest());
    if (!body)
        return;
    const void *origin = map_get(&reach->found, specialization);
    IR_FOR_EACH_BLOCK (body, block) {
        if (block->flags & IR_BLOCK_COLD)
            continue;
        IR_FOR_EACH_VALUE (block, value) {
            const ir_location_t *place =
                own_place(value->location, origin == specialization ? NULL : origin);
            if (value->op == IR_INVOKE && value->type != jl_bottom_type)
                add_from(reach, (specialization_t *)value->object, place);
            else if (value->op == IR_CALL && !(value->flags & IR_BEFORE_THROW))
                follow_dynamic_call(reach, value, place);
            follow_thunks(reach, value, place);
        }
    }
}

void reach_finish(reach_t *reach)
{
    while (reach->scanned < reach->order.count)
        scan(reach, reach->order.items[reach->scanned++]);
}

// Reporting.

static void describe_call(arena_t *arena, text_t *text, const jl_datatype_t *signature)
{
    const jl_datatype_t *callee = (jl_datatype_t *)type_parameter(signature, 0);
    if (type_is_named(callee, jl_type_typename))
        debug_format(arena, text, type_parameter(callee, 0));
    else if (is_datatype(callee) && callee->instance)
        text_format(arena, text, "%s", callee->name->singleton_name->name);
    else
        text_format(arena, text, "(::%s)", debug_text(callee));
    text_format(arena, text, "(");
    for (size_t i = 1; i < signature->parameters->length; i++)
        text_format(arena, text, "%s::%s", i > 1 ? ", " : "",
                    debug_text(type_parameter(signature, i)));
    text_format(arena, text, ")");
}

// The library's calls on behalf of one line are told once.
static int compare_calls(const void *first, const void *second)
{
    const open_call_t *a = first, *b = second;
    int order = strcmp(a->place->file->name, b->place->file->name);
    if (!order)
        order = a->place->line - b->place->line;
    if (!order)
        order = (a->inside != NULL) - (b->inside != NULL);
    uint64_t x = type_hash(a->signature), y = type_hash(b->signature);
    return order || a->inside ? order : (x > y) - (x < y);
}

void reach_report(const reach_t *reach)
{
    arena_t arena = {0};
    open_call_t *calls = ARENA_ARRAY(&arena, open_call_t, reach->open_calls.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < reach->open_calls.count; i++) {
        if (reach->open_calls.items[i].place)
            calls[count++] = reach->open_calls.items[i];
    }
    qsort(calls, count, sizeof *calls, compare_calls);
    if (count > 0)
        fputs("These calls are resolved at run time, so what they reach may be interpreted:\n",
              stderr);
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && compare_calls(&calls[i - 1], &calls[i]) == 0)
            continue;
        text_t text = {0};
        describe_call(&arena, &text, (jl_datatype_t *)calls[i].signature);
        if (calls[i].inside)
            text_format(&arena, &text, ", inside %s", calls[i].inside->name->name);
        fprintf(stderr, "  %s:%d: %s\n", calls[i].place->file->name, calls[i].place->line,
                text.bytes);
    }
    arena_free(&arena);
}
