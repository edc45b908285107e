// Bytecode emission: functions, variables and calls.
#include "lower/emitter.h"
#include "lower/lower.h"
#include "object/module.h"
#include "support/options.h"

// Destinations

operand_t emit_deliver(emitter_t *emitter, operand_t value, destination_t destination)
{
    if (destination == FOR_RETURN)
        emit_return(emitter, value);
    else if (destination >= 0 && destination != value)
        ASSEMBLE(&emitter->code, OP_MOVE, destination, value);
    return destination >= 0 ? destination : value;
}

destination_t emit_shared(emitter_t *emitter, destination_t destination)
{
    return destination == FOR_VALUE ? assembler_temporary(&emitter->code) : destination;
}

static operand_t register_for(emitter_t *emitter, destination_t destination)
{
    return destination >= 0 ? destination : assembler_temporary(&emitter->code);
}

// An instruction that writes a register and takes one more operand.
static operand_t emit_load(emitter_t *emitter, int32_t opcode, int32_t operand,
                           destination_t destination)
{
    operand_t result = register_for(emitter, destination);
    ASSEMBLE(&emitter->code, opcode, result, operand);
    return emit_deliver(emitter, result, destination);
}

// Calls

static int32_t inbounds_flag(const emitter_t *emitter)
{
    return emitter->inbounds & 1 ? FLAG_INBOUNDS : 0;
}

operand_t emit_call(emitter_t *emitter, const operand_t *operands, size_t count,
                    destination_t destination)
{
    operand_t *words = ARENA_ARRAY(&emitter->lower->arena, operand_t, count + 1);
    words[0] = register_for(emitter, destination);
    memcpy(words + 1, operands, count * sizeof *operands);
    assembler_add(&emitter->code, OP_CALL | inbounds_flag(emitter) | emitter->call_flags, words,
                  count + 1);
    return emit_deliver(emitter, words[0], destination);
}

static bool is_named_register(const emitter_t *emitter, operand_t operand)
{
    return operand >= 0 && operand < emitter->code.named_count;
}

static operand_t snapshot(emitter_t *emitter, operand_t operand)
{
    return is_named_register(emitter, operand)
               ? emit_deliver(emitter, operand, assembler_temporary(&emitter->code))
               : operand;
}

operand_t *emit_operands(emitter_t *emitter, node_t *const *nodes, int count, int spare)
{
    operand_t *operands = ARENA_ARRAY(&emitter->lower->arena, operand_t, (size_t)(spare + count));
    int last_assigning = count - 1;
    while (last_assigning > 0 && !nodes[last_assigning]->assigns)
        last_assigning--;
    for (int i = 0; i < count; i++) {
        operand_t operand = emit(emitter, nodes[i], FOR_VALUE);
        operands[spare + i] = i < last_assigning ? snapshot(emitter, operand) : operand;
    }
    return operands;
}

// What lowering itself names in Core is fixed once it exists.
static jl_value_t *core_constant(const node_t *node)
{
    if (node->kind != NODE_GLOBAL_REF || node->module != jl_core_module)
        return NULL;
    resolution_t resolution =
        binding_resolve(module_binding(node->module, node->name), world_latest());
    return resolution.kind == BINDING_CONSTANT ? resolution.restriction : NULL;
}

// The value of a call that makes a tuple of symbols and numbers, or NULL.
static jl_value_t *constant_tuple(emitter_t *emitter, const node_t *call)
{
    if (core_constant(call->args[0]) != builtin_value(BUILTIN_tuple))
        return NULL;
    jl_value_t **items = lower_allocate(emitter->lower, (size_t)call->count * sizeof(jl_value_t *));
    for (int i = 1; i < call->count; i++) {
        const node_t *item = call->args[i];
        if (item->kind != NODE_CONSTANT && item->kind != NODE_QUOTED)
            return NULL;
        items[i - 1] = item->value;
    }
    return tuple_new(items, (size_t)call->count - 1);
}

static operand_t emit_call_node(emitter_t *emitter, node_t *node, destination_t destination)
{
    jl_value_t *tuple = constant_tuple(emitter, node);
    if (tuple)
        return emit_deliver(emitter, emit_constant(emitter, tuple), destination);
    return emit_call(emitter, emit_operands(emitter, node->args, node->count, 0),
                     (size_t)node->count, destination);
}

// Variables

void emit_set_storage(emitter_t *emitter, const variable_t *variable, operand_t operand)
{
    arena_t *arena = &emitter->lower->arena;
    map_put(arena, &emitter->operands, variable, arena_copy(arena, &operand, sizeof operand));
}

operand_t emit_storage(emitter_t *emitter, const variable_t *variable)
{
    if (variable->kind != VARIABLE_TEMPORARY && variable->owner == emitter->lambda)
        return variable->index;
    if (!map_get(&emitter->operands, variable))
        emit_set_storage(emitter, variable, assembler_temporary(&emitter->code));
    return *(operand_t *)map_get(&emitter->operands, variable);
}

operand_t emit_static(emitter_t *emitter, const variable_t *variable, int32_t opcode,
                      destination_t destination)
{
    const closure_t *closure = emitter->lambda->closure;
    int index = variable->owner == emitter->lambda
                    ? (closure ? closure->statics.count : 0) + variable->index
                    : variables_find(&closure->statics, variable);
    return emit_load(emitter, opcode, index, destination);
}

static operand_t binding_of(emitter_t *emitter, const node_t *global)
{
    return emit_constant(emitter, module_binding(global->module, global->name));
}

static operand_t emit_variable(emitter_t *emitter, const node_t *node, destination_t destination)
{
    const variable_t *variable = node->variable;
    if (variable->kind == VARIABLE_STATIC)
        return emit_static(emitter, variable, OP_GET_STATIC, destination);
    operand_t storage = emit_storage(emitter, variable);
    if (variable->boxed) {
        operand_t result = register_for(emitter, destination);
        ASSEMBLE(&emitter->code, OP_GET_BOX, result, storage,
                 emit_constant(emitter, variable->name));
        return emit_deliver(emitter, result, destination);
    }
    if (node->may_be_undefined)
        ASSEMBLE(&emitter->code, OP_CHECK_DEFINED, storage, emit_constant(emitter, variable->name));
    return emit_deliver(emitter, storage, destination);
}

static operand_t emit_is_defined(emitter_t *emitter, const node_t *node, destination_t destination)
{
    if (node->kind == NODE_GLOBAL_REF)
        return emit_load(emitter, OP_GLOBAL_DEFINED, binding_of(emitter, node), destination);
    const variable_t *variable = node->variable;
    if (node->kind == NODE_VARIABLE && variable->kind == VARIABLE_STATIC)
        return emit_static(emitter, variable, OP_STATIC_DEFINED, destination);
    if (variable->boxed)
        return EMIT_BUILTIN(emitter, destination, isdefined, emit_storage(emitter, variable),
                            emit_constant(emitter, box_int64(1)));
    if (node->may_be_undefined)
        return emit_load(emitter, OP_IS_DEFINED, emit_storage(emitter, variable), destination);
    return emit_deliver(emitter, emit_constant(emitter, jl_true), destination);
}

// Whether `operand` keeps its value for as long as a temporary that is assigned it now.
static bool is_settled(const emitter_t *emitter, operand_t operand)
{
    const variables_t *variables = &emitter->lambda->variables;
    if (operand < 0 || operand >= variables->count)
        return true;
    const variable_t *variable = variables->items[operand];
    return variable->assignments <=
           (variable->kind == VARIABLE_LOCAL && !variable->may_be_undefined);
}

static operand_t emit_assignment(emitter_t *emitter, node_t *target, node_t *value,
                                 destination_t destination)
{
    const variable_t *variable = target->kind == NODE_VARIABLE ? target->variable : NULL;
    bool is_alias = variable && variable->kind == VARIABLE_TEMPORARY && variable->assignments == 1;
    if (variable && !variable->boxed && !is_alias)
        return emit_deliver(emitter, emit(emitter, value, emit_storage(emitter, variable)),
                            destination);
    operand_t result = emit(emitter, value, FOR_VALUE);
    if (is_alias) {
        result = is_settled(emitter, result) ? result : snapshot(emitter, result);
        emit_set_storage(emitter, variable, result);
    } else if (variable) {
        EMIT_BUILTIN(emitter, FOR_EFFECT, setfield, emit_storage(emitter, variable),
                     emit_constant(emitter, box_int64(1)), result);
    } else {
        ASSEMBLE(&emitter->code, OP_SET_GLOBAL, binding_of(emitter, target), result);
    }
    return emit_deliver(emitter, result, destination);
}

static void make_box(emitter_t *emitter, const variable_t *variable)
{
    operand_t type = emit_constant(emitter, jl_box_type);
    if (variable->kind == VARIABLE_ARGUMENT)
        EMIT_BUILTIN(emitter, variable->index, new, type, variable->index);
    else
        EMIT_BUILTIN(emitter, variable->index, new, type);
}

static void enter_scope(emitter_t *emitter, const scope_t *scope)
{
    bool may_repeat = emitter->loop >= 0 || emitter->lambda->labels.count > 0;
    for (int i = 0; i < scope->variables.count; i++) {
        const variable_t *variable = scope->variables.items[i];
        if (variable->kind != VARIABLE_LOCAL || variable->outlives_scope)
            continue;
        if (variable->boxed)
            make_box(emitter, variable);
        else if (variable->may_be_undefined && may_repeat)
            ASSEMBLE(&emitter->code, OP_UNDEFINE, variable->index);
    }
}

// Expressions

static operand_t emit_block(emitter_t *emitter, const node_t *block, destination_t destination)
{
    int last = block->count - 1;
    while (last >= 0 && block->args[last]->kind == NODE_LINE)
        last--;
    if (last < 0)
        return emit_deliver(emitter, emit_constant(emitter, jl_nothing), destination);
    jl_sym_t *file = emitter->code.file;
    int32_t line = emitter->code.line;
    for (int i = 0; i < last; i++)
        emit(emitter, block->args[i], FOR_EFFECT);
    operand_t result = emit(emitter, block->args[last], destination);
    // What follows belongs to the expression that the block is part of.
    emitter->code.file = file;
    emitter->code.line = line;
    return result;
}

static operand_t emit_preserve(emitter_t *emitter, const node_t *node, destination_t destination)
{
    operand_t *operands = emit_operands(emitter, node->args + 1, node->count - 1, 1);
    operands[0] = emit_constant(emitter, builtin_value(BUILTIN_keepalive));
    for (int i = 1; i < node->count && node->args[0]->assigns; i++)
        operands[i] =
            is_settled(emitter, operands[i]) ? operands[i] : snapshot(emitter, operands[i]);
    operand_t result = emit_keeping_alive(emitter, node->args[0], operands, (size_t)node->count,
                                          destination == FOR_EFFECT ? FOR_EFFECT : FOR_VALUE);
    return emit_deliver(emitter, result, destination);
}

static void apply_marker(emitter_t *emitter, const node_t *node)
{
    for (int i = 0; i < node->count; i++) {
        const jl_value_t *setting = node->args[i]->value;
        if (node->kind == NODE_INBOUNDS) {
            bool pops = setting != jl_true && setting != jl_false;
            emitter->inbounds =
                pops ? emitter->inbounds >> 1 : emitter->inbounds << 1 | (setting == jl_true);
        } else if (node->kind != NODE_LOOPINFO) {
            int32_t flag = node->kind == NODE_INLINE ? FLAG_INLINE : FLAG_NOINLINE;
            emitter->call_flags = setting == jl_true ? flag : 0;
        } else if (emitter->loop >= 0) {
            emitter->code.words.items[emitter->loop] |= setting == VALUE(SYMBOL("simd")) ? FLAG_SIMD
                                                        : setting == VALUE(SYMBOL("ivdep"))
                                                            ? FLAG_IVDEP
                                                            : 0;
        }
    }
}

operand_t emit(emitter_t *emitter, node_t *node, destination_t destination)
{
    lower_check_depth();
    switch (node->kind) {
    case NODE_CONSTANT:
    case NODE_QUOTED:
        return destination == FOR_EFFECT
                   ? 0
                   : emit_deliver(emitter, emit_constant(emitter, node->value), destination);
    case NODE_GLOBAL_REF: {
        jl_value_t *constant = core_constant(node);
        if (constant)
            return emit_deliver(emitter, emit_constant(emitter, constant), destination);
        return emit_load(emitter, OP_GET_GLOBAL, binding_of(emitter, node), destination);
    }
    case NODE_VARIABLE: return emit_variable(emitter, node, destination);
    case NODE_TYPED_READ:
        if (!node->args[0]->variable->boxed)
            return emit(emitter, node->args[0], destination);
        operand_t *operands = emit_operands(emitter, node->args, 2, 0);
        return EMIT_BUILTIN(emitter, destination, typeassert, operands[0], operands[1]);
    case NODE_ISDEFINED: return emit_is_defined(emitter, node->args[0], destination);
    case NODE_ASSIGN: return emit_assignment(emitter, node->args[0], node->args[1], destination);
    case NODE_CALL: return emit_call_node(emitter, node, destination);
    case NODE_BLOCK: return emit_block(emitter, node, destination);
    case NODE_SCOPE:
        enter_scope(emitter, node->scope);
        return emit(emitter, node->args[0], destination);
    case NODE_IF_USED:
        return destination == FOR_EFFECT ? 0 : emit(emitter, node->args[0], destination);
    case NODE_GC_PRESERVE: return emit_preserve(emitter, node, destination);
    case NODE_BOUNDSCHECK: {
        operand_t result = register_for(emitter, destination);
        ASSEMBLE(&emitter->code, OP_BOUNDSCHECK | inbounds_flag(emitter), result);
        return emit_deliver(emitter, result, destination);
    }
    case NODE_EXCEPTION: {
        operand_t callee = emit_constant(emitter, builtin_value(BUILTIN_current_exception));
        return emit_call(emitter, &callee, 1, destination);
    }
    case NODE_TYPEOF:
        return emit_typeof(emitter, emit(emitter, node->args[0], FOR_VALUE), destination);
    case NODE_CLOSURE: return emit_closure(emitter, node->closure, destination);
    case NODE_METHOD:
    case NODE_SIGNATURE:
    case NODE_SELF_TYPE:
    case NODE_INHERITED: return emit_definition(emitter, node, destination);

    case NODE_LINE: {
        const line_node_t *place = (const line_node_t *)node->value;
        emitter->code.line = (int32_t)place->line;
        emitter->code.file = is_symbol(place->file) ? (jl_sym_t *)place->file : emitter->code.file;
        break;
    }
    case NODE_LATESTWORLD: assembler_add(&emitter->code, OP_LATEST_WORLD, NULL, 0); break;
    case NODE_INBOUNDS:
    case NODE_INLINE:
    case NODE_NOINLINE:
    case NODE_LOOPINFO: apply_marker(emitter, node); break;
    default: return emit_control(emitter, node, destination);
    }
    return destination == FOR_EFFECT
               ? 0
               : emit_deliver(emitter, emit_constant(emitter, jl_nothing), destination);
}

// Functions

static jl_svec_t *names_of(const variables_t *first, const variables_t *second)
{
    jl_svec_t *names = svec_allocate((size_t)first->count + (size_t)second->count);
    for (int i = 0; i < first->count; i++)
        names->items[i] = VALUE(first->items[i]->name);
    for (int i = 0; i < second->count; i++)
        names->items[first->count + i] = VALUE(second->items[i]->name);
    return names;
}

static void describe(lower_t *lower, const lambda_t *lambda, bytecode_t *code)
{
    variables_t none = {0}, statics = {0};
    for (int i = 0; i < lambda->scope->variables.count; i++) {
        if (lambda->scope->variables.items[i]->kind == VARIABLE_STATIC)
            LIST_PUSH(statics, lambda->scope->variables.items[i]);
    }
    code->register_names = names_of(&lambda->variables, &lambda->captures);
    code->static_names = names_of(lambda->closure ? &lambda->closure->statics : &none, &statics);
    code->keyword_names = svec_allocate((size_t)lambda->keywords.count);
    for (int i = 0; i < lambda->keywords.count; i++)
        code->keyword_names->items[i] = lambda->keywords.items[i]->value;
    code->module = lower->module;
    code->name = lambda->name;
    code->file = lambda->file;
    code->line = lambda->line;
    code->nospecialize = lambda->nospecialize;
    code->flags = lambda->flags;
    code->argument_count = (uint32_t)lambda->arguments.count;
}

bytecode_t *emit_lambda(lower_t *lower, lambda_t *lambda)
{
    int32_t named_count = lambda->variables.count + lambda->captures.count;
    emitter_t emitter = {.code = {.lower = lower,
                                  .named_count = named_count,
                                  .register_count = named_count,
                                  .file = lambda->file,
                                  .line = lambda->line,
                                  .reachable = true},
                         .lower = lower,
                         .lambda = lambda,
                         .loop = -1};
    for (int i = 0; i < lambda->labels.count; i++)
        lambda->labels.items[i]->target = 0;
    emit_load_captures(&emitter);
    for (int i = 0; i < lambda->variables.count; i++) {
        const variable_t *variable = lambda->variables.items[i];
        // A `@goto` may skip the start of a scope.
        bool is_early = variable->kind == VARIABLE_ARGUMENT || variable->outlives_scope ||
                        (lambda->labels.count > 0 && variable->scope != lambda->scope);
        if (variable->boxed && is_early)
            make_box(&emitter, variable);
    }
    enter_scope(&emitter, lambda->scope);
    emit(&emitter, lambda->body, FOR_RETURN);

    bytecode_t *code = (bytecode_t *)lower_root(lower, object_allocate(jl_bytecode_type));
    describe(lower, lambda, code);
    assembler_finish(&emitter.code, code);
    if (options_dump(DUMP_BYTECODE, lambda->flags & CODE_TOPLEVEL ? NULL : lambda->name->name))
        bytecode_print(stderr, code);
    return code;
}
