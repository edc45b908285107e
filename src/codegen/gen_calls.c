// Calls: unboxed, boxed, dynamic, and of builtins. A builtin that cannot be inlined for its
// operands' types is called in C, with boxed arguments, so nothing is beyond compiling.
#include "codegen/gen.h"

#include "compiler/compiler.h"
#include "runtime/errors.h"

typedef struct {
    lir_value_t area, count;
    const lir_value_t *boxes;
    uint32_t box_count;
} boxed_arguments_t;

// All the calls of a function share one array. It is not a root; the boxes are kept instead.
static boxed_arguments_t box_arguments(generator_t *g, const value_t *arguments, uint32_t count)
{
    lir_builder_t *b = g->builder;
    lir_value_t *boxes = leaves_new(g, count);
    for (uint32_t i = 0; i < count; i++)
        boxes[i] = gen_box(g, arguments[i]);
    if (!g->argument_area)
        g->argument_area = lir_stack(b, sizeof(void *));
    uint32_t *size = &lir_at(b->function, g->argument_area)->a;
    if (*size < count * sizeof(void *))
        *size = count * sizeof(void *);
    lir_place_t area = {g->argument_area, 0, LIR_ALIAS_STACK};
    for (uint32_t i = 0; i < count; i++)
        lir_store(b, lir_place_at(area, i * sizeof(void *)), boxes[i]);
    return (boxed_arguments_t){g->argument_area, lir_constant(b, LIR_I32, count), boxes, count};
}

static uint16_t flags_for(const jl_value_t *type, uint16_t flags)
{
    return type == jl_bottom_type ? (flags & LIR_SAFEPOINT) | LIR_NO_RETURN : flags;
}

static value_t finish_boxed_call(generator_t *g, boxed_arguments_t arguments, jl_value_t *type,
                                 lir_value_t result)
{
    for (uint32_t i = 0; i < arguments.box_count; i++)
        lir_keep(g->builder, arguments.boxes[i]);
    gen_check_inferred(g, value_boxed(g, VALUE(jl_any_type), result), type);
    return value_boxed(g, type, result);
}

value_t gen_dynamic_call(generator_t *g, const value_t *arguments, uint32_t count, jl_value_t *type)
{
    boxed_arguments_t boxed = box_arguments(g, arguments, count);
    lir_value_t cache =
        type == jl_bottom_type ? lir_constant(g->builder, LIR_PTR, 0) : gen_call_cache(g);
    lir_value_t result =
        GEN_C_CALL(g, dispatch_call, LIR_REF, flags_for(type, LIR_SAFEPOINT | LIR_MAY_RECURSE),
                   LIR_TASK, boxed.area, boxed.count, cache);
    return finish_boxed_call(g, boxed, type, result);
}

value_t gen_helper(generator_t *g, ir_helper_id_t id, const value_t *arguments, uint32_t count,
                   jl_value_t *type)
{
    boxed_arguments_t boxed = box_arguments(g, arguments, count);
    lir_value_t result = lir_call_simple(
        g->builder, gen_function_address(g, ir_helpers[id].function, ir_helpers[id].name), LIR_REF,
        flags_for(type, LIR_SAFEPOINT), (lir_value_t[]){boxed.area, boxed.count}, 2);
    return finish_boxed_call(g, boxed, type, result);
}

static jl_value_t *call_specialization(jl_task_t *task, specialization_t *callee,
                                       jl_value_t **arguments, uint32_t count)
{
    return specialization_call(task, callee, arguments, count);
}

static value_t invoke_boxed(generator_t *g, specialization_t *callee, const value_t *arguments,
                            uint32_t count, jl_value_t *type)
{
    boxed_arguments_t boxed = box_arguments(g, arguments, count);
    uint16_t flags = LIR_SAFEPOINT | (gen_is_cold(g) ? 0 : LIR_MAY_RECURSE);
    lir_value_t result = GEN_C_CALL(g, call_specialization, LIR_REF, flags_for(type, flags),
                                    LIR_TASK, gen_object(g, callee), boxed.area, boxed.count);
    return finish_boxed_call(g, boxed, type, result);
}

const lir_value_t *gen_unboxed_call(generator_t *g, lir_value_t entry, uint16_t flags,
                                    const specialization_t *callee, const value_t *arguments,
                                    uint32_t count, const repr_t *result)
{
    lir_words_t scalars = {0};
    VECTOR_PUSH(g->arena, &scalars, LIR_TASK);
    for (uint32_t i = 0; i < count; i++) {
        const repr_t *repr = repr_of_parameter(g, callee, i);
        const lir_value_t *leaves = gen_leaves(g, arguments[i], repr);
        for (uint32_t j = 0; j < repr->leaf_count; j++)
            VECTOR_PUSH(g->arena, &scalars, leaves[j]);
    }
    lir_value_t *results = leaves_new(g, result->leaf_count);
    lir_call(g->builder,
             &(lir_call_t){entry, flags_for(result->type, flags | LIR_SAFEPOINT), scalars.items,
                           scalars.count, result->leaf_types, result->leaf_count},
             results);
    return results;
}

static value_t invoke_through_cell(generator_t *g, void *_Atomic *cell, specialization_t *callee,
                                   const value_t *arguments, uint32_t count, const repr_t *result)
{
    lir_builder_t *b = g->builder;
    lir_value_t entry = lir_load(
        b, LIR_PTR,
        (lir_place_t){gen_address(g, (void *)cell, "entry"), 0, LIR_ALIAS_THREAD, LIR_VOLATILE});
    merge_t merge = merge_new(g, result->leaf_types, result->leaf_count);
    lir_label_t compiled = lir_if_rarely(b, lir_compare_with(b, LIR_EQ, entry, 0));
    merge_add(g, &merge,
              gen_leaves(g, invoke_boxed(g, callee, arguments, count, result->type), result));
    lir_position_at_end(b, compiled);
    merge_add(g, &merge,
              gen_unboxed_call(g, entry, LIR_MAY_RECURSE, callee, arguments, count, result));
    return value_from_leaves(g, result, merge_finish(g, &merge));
}

value_t gen_invoke(generator_t *g, specialization_t *callee, const value_t *arguments,
                   uint32_t count, jl_value_t *type, bool is_pure)
{
    const codegen_request_t *request = g->request;
    codegen_link_t link = {0};
    if (!gen_is_cold(g) && type != jl_bottom_type && repr_of_parameter(g, callee, 0))
        link = request->link(request->context, callee);
    if (!link.body && !link.entry && !link.cell)
        return invoke_boxed(g, callee, arguments, count, type);

    const repr_t *result = repr_of(g, link.result_type);
    uint32_t index = link.body ? gen_add_member(g, link.body)->unboxed_entry : 0;
    if (link.cell && !(link.body && index == g->function_index))
        return gen_narrow(g, invoke_through_cell(g, link.cell, callee, arguments, count, result),
                          type);
    // A cycle of calls within the unit goes to an earlier function somewhere, and code compiled
    // before this unit can come back into it only by a cell or a dynamic call.
    uint16_t flags = link.body && index <= g->function_index ? LIR_MAY_RECURSE : 0;
    // An object that LLVM reused would outlive its root.
    for (uint32_t i = 0; i < result->leaf_count; i++)
        is_pure &= result->leaf_types[i] != LIR_REF;
    flags |= is_pure ? LIR_REPEATABLE : 0;
    lir_value_t entry =
        link.body ? lir_add(g->builder, (lir_instruction_t){LIR_FUNCTION, 0, LIR_PTR, .a = index})
                  : gen_function_address(g, link.entry, callee->def->name->name);
    const lir_value_t *leaves = gen_unboxed_call(g, entry, flags, callee, arguments, count, result);
    gen_check_inferred(g, value_from_leaves(g, result, leaves), type);
    return gen_narrow(g, value_from_leaves(g, result, leaves), type);
}

static jl_value_t *call_builtin_checked(jl_task_t *task, builtin_id_t id, jl_value_t **arguments,
                                        uint32_t count)
{
    return builtin_call(task, id, arguments, count);
}

static bool has_valid_count(const builtin_call_t *call)
{
    return call->count >= builtin_info[call->id].fewest &&
           call->count <= builtin_info[call->id].most;
}

value_t gen_builtin_in_c(generator_t *g, const builtin_call_t *call)
{
    lir_builder_t *b = g->builder;
    const builtin_info_t *info = &builtin_info[call->id];
    boxed_arguments_t boxed = box_arguments(g, call->arguments, call->count);
    uint16_t flags =
        flags_for(call->type, info->effects == EFFECTS_CALLS ? LIR_SAFEPOINT | LIR_MAY_RECURSE : 0);
    lir_value_t result =
        has_valid_count(call)
            ? lir_call_simple(b, gen_function_address(g, info->function, info->name), LIR_REF,
                              flags, (lir_value_t[]){LIR_TASK, boxed.area, boxed.count}, 3)
            : GEN_C_CALL(g, call_builtin_checked, LIR_REF, flags, LIR_TASK,
                         lir_constant(b, LIR_I32, call->id), boxed.area, boxed.count);
    return finish_boxed_call(g, boxed, call->type, result);
}

void gen_builtin_fails_if(generator_t *g, const builtin_call_t *call, lir_value_t test)
{
    int64_t known = 0;
    if (lir_is_constant(g->builder, test, &known) && !known)
        return;
    lir_label_t passed = lir_if_rarely(g->builder, test);
    builtin_call_t failing = *call;
    failing.type = jl_bottom_type;
    gen_builtin_in_c(g, &failing);
    lir_unreachable(g->builder);
    lir_position_at_end(g->builder, passed);
}

static bool choose(generator_t *g, builtin_call_t *call)
{
    const value_t *in = call->arguments;
    if (in[0].type != VALUE(jl_bool_type))
        return false;
    const repr_t *repr = repr_of(g, call->type);
    lir_value_t test = gen_scalar(g, in[0]), *leaves = leaves_new(g, repr->leaf_count);
    if (!jl_subtype(in[1].type, call->type) || !jl_subtype(in[2].type, call->type))
        return false;
    const lir_value_t *yes = gen_leaves(g, in[1], repr), *no = gen_leaves(g, in[2], repr);
    for (uint32_t i = 0; i < repr->leaf_count; i++)
        leaves[i] = lir_select(g->builder, test, yes[i], no[i]);
    call->result = value_from_leaves(g, repr, leaves);
    return true;
}

static bool is_known_type(value_t value)
{
    return value.constant && is_type(value.constant) && !type_has_free_vars(value.constant);
}

static void sink(generator_t *g, value_t value)
{
    const lir_value_t *leaves = gen_leaves(g, value, value.repr);
    for (uint32_t i = 0; i < value.repr->leaf_count; i++)
        lir_add(g->builder, (lir_instruction_t){LIR_SINK, .a = leaves[i]});
}

static bool inline_builtin(generator_t *g, builtin_call_t *call)
{
    lir_builder_t *b = g->builder;
    const value_t *in = call->arguments;
    value_t *result = &call->result;
    *result = value_constant(g, jl_nothing);
    switch (call->id) {
    case BUILTIN_is: *result = value_scalar(g, jl_bool_type, gen_egal(g, in[0], in[1])); break;
    case BUILTIN_type_of: *result = gen_typeof(g, in[0]); break;
    case BUILTIN_isa:
        if (!is_known_type(in[1]))
            return false;
        *result = value_scalar(g, jl_bool_type, gen_isa(g, in[0], in[1].constant));
        break;
    case BUILTIN_typeassert:
        if (!is_known_type(in[1]))
            return false;
        gen_builtin_fails_if(g, call, lir_not(b, gen_isa(g, in[0], in[1].constant)));
        *result = in[0];
        break;
    case BUILTIN_throw: GEN_C_CALL(g, jl_throw, LIR_VOID, LIR_NO_RETURN, gen_box(g, in[0])); break;
    case BUILTIN_tuple:
        return is_concrete(call->type) &&
               gen_new(g, (jl_datatype_t *)call->type, in, call->count, false, result);
    case BUILTIN_ifelse: return choose(g, call);
    case BUILTIN_objectaddress:
        if (in[0].repr->kind != REPR_BOXED)
            return false;
        *result =
            value_scalar(g, jl_voidpointer_type, lir_cast(b, LIR_COPY, LIR_PTR, gen_box(g, in[0])));
        break;
    case BUILTIN_current_task: *result = value_boxed(g, VALUE(jl_task_type), LIR_TASK); break;
    case BUILTIN_compilerbarrier: *result = in[1]; break;
    case BUILTIN_keepalive:
    case BUILTIN_donotdelete:
        for (uint32_t i = 0; i < call->count; i++)
            (call->id == BUILTIN_keepalive ? gen_keep : sink)(g, in[i]);
        break;
    case BUILTIN_exception_depth:
        *result =
            value_scalar(g, jl_int64_type,
                         lir_load(b, LIR_I64,
                                  (lir_place_t){LIR_TASK, offsetof(jl_task_t, exception_depth),
                                                LIR_ALIAS_THREAD}));
        break;
    case BUILTIN_getfield:
    case BUILTIN_setfield:
    case BUILTIN_isdefined:
    case BUILTIN_swapfield:
    case BUILTIN_replacefield: return gen_field_builtin(g, call);
    case BUILTIN_size_of:
    case BUILTIN_svec_len:
    case BUILTIN_memorynew:
    case BUILTIN_memoryrefnew:
    case BUILTIN_memoryrefoffset:
    case BUILTIN_arrayref:
    case BUILTIN_arrayset:
    case BUILTIN_arrayisassigned:
    case BUILTIN_arrayunset:
    case BUILTIN_arraycopy:
    case BUILTIN_stringnew:
    case BUILTIN_stringdata:
    case BUILTIN_stringbyte: return gen_array_builtin(g, call);
    case BUILTIN_foreigncall: return gen_foreign_call(g, call);
    default: return call->id >= FIRST_INTRINSIC && gen_intrinsic(g, call);
    }
    return true;
}

value_t gen_builtin(generator_t *g, builtin_call_t call)
{
    bool may_inline =
        has_valid_count(&call) && (call.type != jl_bottom_type || call.id == BUILTIN_throw);
    if (may_inline && inline_builtin(g, &call))
        return gen_narrow(g, call.result, call.type);
    return gen_builtin_in_c(g, &call);
}
