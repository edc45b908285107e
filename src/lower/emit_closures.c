// Bytecode emission for closures and method definitions.
//
// A closure's type is made here, while lowering, since its fields are known; its methods are
// defined when the top-level code runs, since their signatures must be evaluated. A global method
// that captures top-level locals has no object to keep them in, and gets them as constants.
#include "lower/emitter.h"
#include "lower/lower.h"
#include "types/types.h"

static jl_value_t *unbounded_typevar(jl_sym_t *name)
{
    return VALUE(typevar_new(name, jl_bottom_type, VALUE(jl_any_type)));
}

// Two macros may each have a variable of the same name.
static jl_sym_t *field_name(const closure_t *closure, int i)
{
    const variable_t *variable = closure->fields.items[i];
    for (int j = 0; j < i; j++) {
        if (closure->fields.items[j]->name == variable->name)
            return symbol_format("%s#%d", variable->name->name, i);
    }
    return variable->name;
}

jl_value_t *closure_type(lower_t *lower, closure_t *closure)
{
    if (closure->type)
        return closure->type;
    LOWER_LIST(jl_value_t) parameters = {0};
    for (int i = 0; i < closure->captures.count; i++) {
        variable_t *variable = closure->captures.items[i];
        if (variable->kind == VARIABLE_STATIC) {
            LIST_PUSH(closure->statics, variable);
            LIST_PUSH(parameters, unbounded_typevar(variable->name));
        } else if (!closure_is_self(closure, variable)) {
            LIST_PUSH(closure->fields, variable);
        }
    }
    jl_svec_t *names = svec_allocate((size_t)closure->fields.count),
              *types = svec_allocate(names->length);
    for (int i = 0; i < closure->fields.count; i++) {
        bool is_boxed = closure->fields.items[i]->boxed;
        names->items[i] = VALUE(field_name(closure, i));
        types->items[i] =
            is_boxed ? VALUE(jl_box_type) : unbounded_typevar((jl_sym_t *)names->items[i]);
        if (!is_boxed)
            LIST_PUSH(parameters, types->items[i]);
    }
    const char *name = closure->name->name;
    jl_datatype_t *type = type_define(
        &(type_definition_t){.name = symbol_format("%s%s#%zu", name[0] == '#' ? "" : "#", name,
                                                   lower_next_number(lower->module)),
                             .module = lower->module,
                             .parameters = svec_new(parameters.items, (size_t)parameters.count),
                             .field_names = names});
    type->name->singleton_name = closure->name;
    type_define_super(type, VALUE(jl_function_type));
    type_define_fields(type, types);
    closure->type = lower_root(lower, type->name->wrapper);
    return closure->type;
}

operand_t emit_typeof(emitter_t *emitter, operand_t value, destination_t destination)
{
    assembler_t *code = &emitter->code;
    operand_t result = assembler_temporary(code), type = emit_constant(emitter, jl_type_type);
    target_t plain = assembler_target(code), closed = assembler_target(code),
             end = assembler_target(code);
    operand_t is_type = EMIT_BUILTIN(emitter, FOR_VALUE, isa, value, type);
    ASSEMBLE(code, OP_JUMP_IF_FALSE, is_type, plain);
    operand_t is_open = EMIT_BUILTIN(emitter, FOR_VALUE, typeflag, value,
                                     emit_constant(emitter, SYMBOL("hasfreevars")));
    ASSEMBLE(code, OP_JUMP_IF_FALSE, is_open, closed);
    assembler_place(code, plain);
    EMIT_BUILTIN(emitter, result, type_of, value);
    ASSEMBLE(code, OP_JUMP, end);
    assembler_place(code, closed);
    EMIT_BUILTIN(emitter, result, apply_type, type, value);
    assembler_place(code, end);
    return emit_deliver(emitter, result, destination);
}

typedef VECTOR(operand_t) operands_t;

static operands_t begin_builtin(emitter_t *emitter, builtin_id_t id)
{
    operands_t call = {0};
    VECTOR_PUSH(&emitter->lower->arena, &call, emit_constant(emitter, builtin_value(id)));
    return call;
}

// `call` applies a closure's type to parameters, of which there may be none.
static operand_t finish_type(emitter_t *emitter, operands_t call)
{
    return call.count == 2 ? call.items[1] : emit_call(emitter, call.items, call.count, FOR_VALUE);
}

operand_t emit_closure(emitter_t *emitter, closure_t *closure, destination_t destination)
{
    arena_t *arena = &emitter->lower->arena;
    jl_value_t *wrapper = closure_type(emitter->lower, closure);
    if (closure->statics.count + closure->fields.count == 0)
        return emit_deliver(emitter, emit_constant(emitter, ((jl_datatype_t *)wrapper)->instance),
                            destination);
    operands_t type = begin_builtin(emitter, BUILTIN_apply_type),
               instance = begin_builtin(emitter, BUILTIN_new);
    VECTOR_PUSH(arena, &type, emit_constant(emitter, wrapper));
    for (int i = 0; i < closure->statics.count; i++)
        VECTOR_PUSH(arena, &type,
                    emit_static(emitter, closure->statics.items[i], OP_GET_STATIC, FOR_VALUE));
    for (int i = 0; i < closure->fields.count; i++) {
        if (!closure->fields.items[i]->boxed)
            VECTOR_PUSH(
                arena, &type,
                emit_typeof(emitter, emit_storage(emitter, closure->fields.items[i]), FOR_VALUE));
    }
    VECTOR_PUSH(arena, &instance, finish_type(emitter, type));
    for (int i = 0; i < closure->fields.count; i++)
        VECTOR_PUSH(arena, &instance, emit_storage(emitter, closure->fields.items[i]));
    return emit_call(emitter, instance.items, instance.count, destination);
}

void emit_load_captures(emitter_t *emitter)
{
    const lambda_t *lambda = emitter->lambda;
    for (int i = 0; i < lambda->captures.count; i++) {
        const variable_t *variable = lambda->captures.items[i];
        operand_t storage = lambda->variables.count + i;
        if (!lambda->closure) {
            VECTOR_PUSH(&emitter->lower->arena, &emitter->code.constants, jl_nothing);
            storage = ~i;
        } else if (closure_is_self(lambda->closure, variable)) {
            emit_deliver(emitter, lambda->self_index, storage);
        } else if (variable->kind != VARIABLE_STATIC) {
            jl_value_t *field = box_int64(variables_find(&lambda->closure->fields, variable) + 1);
            EMIT_BUILTIN(emitter, storage, getfield, lambda->self_index,
                         emit_constant(emitter, field));
        }
        emit_set_storage(emitter, variable, storage);
    }
}

bytecode_t *lower_bind_captures(const bytecode_t *code, const jl_svec_t *values)
{
    bytecode_t *bound = (bytecode_t *)object_allocate(jl_bytecode_type);
    *bound = *code;
    bound->constants = svec_new(code->constants->items, code->constants->length);
    for (size_t i = 0; i < values->length; i++)
        bound->constants->items[i] = values->items[i];
    return bound;
}

static operand_t emit_method_code(emitter_t *emitter, lambda_t *lambda)
{
    operand_t code = emit_constant(emitter, emit_lambda(emitter->lower, lambda));
    if (lambda->closure || lambda->captures.count == 0)
        return code;
    operands_t call = begin_builtin(emitter, BUILTIN_svec);
    for (int i = 0; i < lambda->captures.count; i++)
        VECTOR_PUSH(&emitter->lower->arena, &call,
                    emit_storage(emitter, lambda->captures.items[i]));
    jl_value_t *any[] = {VALUE(jl_any_type), VALUE(jl_any_type)};
    operand_t values = emit_call(emitter, call.items, call.count, FOR_VALUE);
    return EMIT_BUILTIN(
        emitter, FOR_VALUE, foreigncall, emit_constant(emitter, SYMBOL("lower_bind_captures")),
        emit_constant(emitter, any[0]), emit_constant(emitter, type_tuple(any, COUNT_OF(any))),
        emit_constant(emitter, box_int64(0)), code, values);
}

static int inherited_count(const emitter_t *emitter)
{
    const closure_t *closure = emitter->method->lambda->closure;
    return closure ? closure->statics.count : 0;
}

// The svec of the first `inherited` inherited TypeVars, then the values of `list`.
static operand_t emit_svec(emitter_t *emitter, const node_t *list, int inherited)
{
    operand_t *operands = emit_operands(emitter, list->args, list->count, inherited + 1);
    operands[0] = emit_constant(emitter, builtin_value(BUILTIN_svec));
    for (int i = 0; i < inherited; i++)
        operands[i + 1] = emitter->inherited[i];
    return emit_call(emitter, operands, (size_t)inherited + (size_t)list->count + 1, FOR_VALUE);
}

static operand_t emit_signature(emitter_t *emitter, const node_t *node, destination_t destination)
{
    node_t *method = emitter->method;
    operand_t types = emit_svec(emitter, node->args[0], 0);
    operand_t typevars = emit_svec(emitter, node->args[1], inherited_count(emitter));
    operand_t code = emit_method_code(emitter, method->lambda);
    if (method->args[2]->value == jl_nothing)
        return EMIT_BUILTIN(emitter, destination, method, types, typevars, code);
    if (method->lambda->closure && method->lambda->closure->captures.count > 0)
        lower_error(emitter->lower, "a local @generated function cannot capture variables");
    return EMIT_BUILTIN(emitter, destination, method, types, typevars, code,
                        emit_constant(emitter, method->args[2]->value));
}

static operand_t emit_method(emitter_t *emitter, node_t *node, destination_t destination)
{
    node_t *outer = emitter->method;
    operand_t *outer_inherited = emitter->inherited;
    closure_t *closure = node->lambda->closure;
    if (closure)
        closure_type(emitter->lower, closure);
    emitter->method = node;
    emitter->inherited =
        ARENA_ARRAY(&emitter->lower->arena, operand_t, (size_t)inherited_count(emitter));
    for (int i = 0; closure && i < closure->statics.count; i++)
        emitter->inherited[i] = EMIT_BUILTIN(
            emitter, FOR_VALUE, typevar, emit_constant(emitter, closure->statics.items[i]->name),
            emit_constant(emitter, jl_bottom_type), emit_constant(emitter, jl_any_type));
    operand_t result = emit(emitter, node->args[0], destination);
    emitter->method = outer;
    emitter->inherited = outer_inherited;
    return result;
}

operand_t emit_definition(emitter_t *emitter, node_t *node, destination_t destination)
{
    if (node->kind == NODE_METHOD)
        return emit_method(emitter, node, destination);
    if (node->kind == NODE_SIGNATURE)
        return emit_signature(emitter, node, destination);
    const closure_t *closure = emitter->method->lambda->closure;
    if (node->kind == NODE_INHERITED)
        return emit_deliver(emitter,
                            emitter->inherited[variables_find(&closure->statics, node->variable)],
                            destination);
    operands_t type = begin_builtin(emitter, BUILTIN_apply_type);
    VECTOR_PUSH(&emitter->lower->arena, &type, emit_constant(emitter, closure->type));
    for (int i = 0; i < closure->statics.count; i++)
        VECTOR_PUSH(&emitter->lower->arena, &type, emitter->inherited[i]);
    return emit_deliver(emitter, finish_type(emitter, type), destination);
}
