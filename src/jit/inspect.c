// Each stage of a method as data or text, for `code_typed` and its kin. Nothing is installed.
#include "codegen/codegen.h"
#include "codegen/lir_build.h"
#include "compiler/compiler.h"
#include "object/symbol.h"
#include "runtime/builtins.h"
#include "runtime/debug_print.h"
#include "runtime/errors.h"
#include "support/library.h"
#include "support/options.h"

static jl_value_t *or_nothing(const void *value)
{
    return value ? VALUE(value) : jl_nothing;
}

// The specializations that calls of `signature` may run. A concrete call gets the one that it does
// run, which has its profile.
jl_array_t *inspect_specializations(jl_value_t *signature)
{
    arena_t arena = {0};
    cleanup_t cleanup;
    cleanup_push(&cleanup, arena_free, &arena);
    method_matches_t found = {0};
    dispatch_find_matches(signature, jl_current_task->world, SIZE_MAX, &arena, &found);
    jl_array_t *list = list_new(NULL, 0);
    for (uint32_t i = 0; i < found.matches.count; i++) {
        const method_match_t *match = &found.matches.items[i];
        jl_value_t *key = type_has_flags(match->signature, TYPE_IS_DISPATCH_TUPLE)
                              ? method_compilation_signature(match->method, match->signature)
                              : match->signature;
        list_push(list, method_specialize(match->method, key, match->static_values));
    }
    cleanup_pop(&cleanup);
    return list;
}

// svec(name, operand kinds) of each opcode.
jl_array_t *inspect_opcodes(void)
{
    jl_array_t *list = list_new(NULL, 0);
    for (int i = 0; i < OPCODE_COUNT; i++)
        list_push(list,
                  SVEC(VALUE(jl_symbol(opcode_names[i])), jl_cstr_to_string(opcode_operands[i])));
    return list;
}

jl_value_t *inspect_call_types(specialization_t *specialization)
{
    return or_nothing(compiler_call_types(specialization, jl_current_task->world));
}

jl_value_t *inspect_result_type(specialization_t *specialization)
{
    return compiler_result_type(specialization, jl_current_task->world);
}

// The types that the interpreter saw at a value site, then `Vararg` if there may be more.
jl_array_t *inspect_observed(const specialization_t *specialization, size_t site)
{
    jl_array_t *types = list_new(NULL, 0);
    const profile_t *profile = specialization->profile;
    for (size_t i = 0; profile && i < OBSERVED_TYPE_LIMIT && profile->values[site].observed[i]; i++)
        list_push(types, profile->values[site].observed[i]);
    if (profile && profile->values[site].observed[OBSERVED_TYPE_LIMIT - 1])
        list_push(types, jl_vararg_any);
    return types;
}

// svec(function, file, line) for a place and each call that it was inlined into, innermost first.
static jl_value_t *describe_location(const ir_location_t *location)
{
    jl_array_t *places = list_new(NULL, 0);
    for (; location; location = location->inlined_at) {
        list_push(places, SVEC(VALUE(location->specialization->def->name), VALUE(location->file),
                               box_int64(location->line)));
    }
    return VALUE(places);
}

static jl_value_t *subject_of(const ir_value_t *value)
{
    if (value->op == IR_BUILTIN || value->op == IR_INTRINSIC)
        return VALUE(jl_symbol(builtin_info[value->index].name));
    if (value->op == IR_HELPER)
        return VALUE(jl_symbol(ir_helpers[value->index].name));
    return or_nothing(value->object);
}

// svec(operation, id, type, subject, index, operands, location). An operand has no operands here.
static jl_value_t *describe_value(const ir_value_t *value, bool is_operand)
{
    jl_array_t *operands = list_new(NULL, 0);
    for (uint32_t i = 0; !is_operand && i < value->operand_count; i++)
        list_push(operands, describe_value(value->operands[i], true));
    return VALUE(SVEC(VALUE(jl_symbol(ir_op_names[value->op])), box_int64(value->id),
                      or_nothing(value->type), subject_of(value), box_int64(value->index),
                      VALUE(operands), describe_location(is_operand ? NULL : value->location)));
}

static jl_value_t *block_ids(ir_block_t *const *blocks, uint32_t count)
{
    jl_array_t *ids = list_new(NULL, 0);
    for (uint32_t i = 0; i < count; i++)
        list_push(ids, box_int64(blocks[i]->id));
    return VALUE(ids);
}

static const ir_function_t *optimized(specialization_t *specialization)
{
    const ir_function_t *function = compiler_optimize(specialization, jl_current_task->world);
    if (!function)
        jl_errorf("%s cannot be compiled", debug_text(specialization->signature));
    return function;
}

// svec(values, predecessors, successors) for each block.
jl_array_t *inspect_optimized(specialization_t *specialization)
{
    const ir_function_t *function = optimized(specialization);
    jl_array_t *blocks = list_new(NULL, 0);
    IR_FOR_EACH_BLOCK (function, block) {
        jl_array_t *values = list_new(NULL, 0);
        IR_FOR_EACH_VALUE (block, value)
            list_push(values, describe_value(value, false));
        list_push(blocks,
                  SVEC(VALUE(values), block_ids(block->predecessors, block->predecessor_count),
                       block_ids(block->successors, block->successor_count)));
    }
    return blocks;
}

// A listing is never run, so any address that is the callee's alone will do as its entry.
static codegen_link_t link_directly(void *context, specialization_t *callee)
{
    (void)context;
    return (codegen_link_t){.entry = &callee->native, .result_type = inspect_result_type(callee)};
}

static void free_unit(void *unit)
{
    if (((codegen_unit_t *)unit)->lir)
        lir_unit_free(((codegen_unit_t *)unit)->lir);
}

static lir_listing_backend_t listing_backend(void)
{
    const char *problem = NULL;
    char *path = library_own_path(LIR_BACKEND_LIBRARY);
    lir_listing_backend_t backend = library_find_symbol(path, LIR_LISTING_BACKEND_SYMBOL, &problem);
    free(path);
    if (!backend)
        jl_errorf("cannot load the code generator: %s", problem);
    return backend;
}

// svec(text, locations), where a line number in the text's debug information is an index, from 0.
jl_svec_t *inspect_listing(specialization_t *specialization, bool is_optimized, bool is_assembly,
                           bool is_att)
{
    lir_listing_backend_t backend = listing_backend();
    codegen_unit_t unit = {0};
    cleanup_t cleanup;
    cleanup_push(&cleanup, free_unit, &unit);
    codegen_request_t request = {jl_current_task->world, options.optimization_level, link_directly};
    codegen_generate(&unit, &request, optimized(specialization));
    lir_prepare(unit.lir);

    const codegen_member_t *member = &unit.members.items[0];
    uint32_t stage = is_optimized ? LIR_DUMP_OPTIMIZED : LIR_DUMP_LLVM;
    lir_object_t listing = backend(
        unit.lir,
        member->unboxed_entry == CODEGEN_NO_ENTRY ? member->boxed_entry : member->unboxed_entry,
        (is_assembly ? LIR_DUMP_ASSEMBLY : stage) | (is_att ? LIR_ATT_SYNTAX : 0));
    if (listing.error)
        jl_errorf("LLVM failed: %s", listing.error);
    jl_value_t *text = jl_pchar_to_string((char *)listing.bytes, listing.size);
    free(listing.bytes);

    jl_array_t *locations = list_new(NULL, 0);
    for (uint32_t i = 0; i < unit.locations.count; i++)
        list_push(locations, describe_location(unit.locations.items[i]));
    cleanup_pop(&cleanup);
    return SVEC(text, VALUE(locations));
}

// For `@trace_compile` and `@trace_dispatch`. Each returns the setting that it replaces.

bool inspect_trace_compile(bool on)
{
    bool before = options.trace_compile;
    options.trace_compile = on;
    return before;
}

static void (*untraced_first_call)(specialization_t *specialization);

static void trace_first_call(specialization_t *specialization)
{
    fprintf(stderr, "precompile(%s)\n", debug_text(specialization->signature));
    if (untraced_first_call)
        untraced_first_call(specialization);
}

bool inspect_trace_dispatch(bool on)
{
    bool before = interp_hooks.first_call == trace_first_call;
    if (!before)
        untraced_first_call = interp_hooks.first_call;
    interp_hooks.first_call = on ? trace_first_call : untraced_first_call;
    return before;
}
