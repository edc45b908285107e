// Bytecode emission for control flow.
//
// A jump first leaves each region between it and its target. A `finally` block is copied once for
// each way out of its `try`, so no path needs a tag to say where it goes next, and the types on one
// path do not blur those on another.
#include "lower/emitter.h"

typedef enum {
    REGION_BREAK,
    REGION_CONTINUE,
    REGION_TRY,      // With a `catch`.
    REGION_FINALLY,  // The `try` of a `finally`.
    REGION_HANDLER,  // Code that runs with an exception on the stack.
    REGION_PRESERVE, // GC.@preserve.
} region_kind_t;

// A jump out of a `try` that its `finally` interrupts.
typedef struct {
    target_t cleanup; // Where its copy of the `finally` block starts.
    region_t *leaves; // The loop region that it is bound for; NULL for a return.
} detour_t;

struct region {
    region_kind_t kind;
    region_t *outer;
    const node_t *body;
    target_t target; // Of `break` or `continue`.
    operand_t saved; // The exception depth for a handler; the returned value for a `finally`.
    VECTOR(detour_t) detours;
    const operand_t *keepalive;
    size_t keepalive_count;
};

static operand_t emit_within(emitter_t *emitter, region_t *region, node_t *body,
                             destination_t destination)
{
    region->outer = emitter->region;
    region->body = body;
    emitter->region = region;
    operand_t result = emit(emitter, body, destination);
    emitter->region = region->outer;
    return result;
}

static void jump(emitter_t *emitter, target_t target)
{
    ASSEMBLE(&emitter->code, OP_JUMP, target);
}

static operand_t deliver_nothing(emitter_t *emitter, destination_t destination)
{
    return destination == FOR_EFFECT
               ? 0
               : emit_deliver(emitter, emit_constant(emitter, jl_nothing), destination);
}

// Jumps

static void leave_region(emitter_t *emitter, const region_t *region)
{
    if (region->kind == REGION_TRY || region->kind == REGION_FINALLY)
        assembler_add(&emitter->code, OP_LEAVE_TRY, NULL, 0);
    else if (region->kind == REGION_HANDLER)
        EMIT_BUILTIN(emitter, FOR_EFFECT, pop_exceptions, region->saved);
    else if (region->kind == REGION_PRESERVE)
        emit_call(emitter, region->keepalive, region->keepalive_count, FOR_EFFECT);
}

static target_t detour_for(emitter_t *emitter, region_t *finally, region_t *leaves)
{
    for (uint32_t i = 0; i < finally->detours.count; i++) {
        if (finally->detours.items[i].leaves == leaves)
            return finally->detours.items[i].cleanup;
    }
    target_t cleanup = assembler_target(&emitter->code);
    VECTOR_PUSH(&emitter->lower->arena, &finally->detours, (detour_t){cleanup, leaves});
    return cleanup;
}

// Goes to the end of `leaves`, or returns `value` if that is NULL.
static void emit_exit(emitter_t *emitter, region_t *leaves, operand_t value)
{
    for (region_t *region = emitter->region; region != leaves; region = region->outer) {
        if (region->kind == REGION_FINALLY && !leaves)
            emit_deliver(emitter, value, region->saved);
        leave_region(emitter, region);
        if (region->kind == REGION_FINALLY) {
            jump(emitter, detour_for(emitter, region, leaves));
            return;
        }
    }
    if (leaves)
        jump(emitter, leaves->target);
    else
        ASSEMBLE(&emitter->code, OP_RETURN, value);
}

void emit_return(emitter_t *emitter, operand_t value)
{
    emit_exit(emitter, NULL, value);
}

static void emit_loop_exit(emitter_t *emitter, region_kind_t kind)
{
    region_t *region = emitter->region;
    while (region->kind != kind)
        region = region->outer;
    emit_exit(emitter, region, 0);
}

static bool holds_label(const node_t *node, const label_t *label)
{
    lower_check_depth();
    for (int i = 0; i < node->count; i++) {
        if (holds_label(node->args[i], label))
            return true;
    }
    return node->kind == NODE_LABEL && node->label == label;
}

static target_t target_of(emitter_t *emitter, label_t *label)
{
    if (label->target == 0)
        label->target = assembler_target(&emitter->code);
    return label->target;
}

static void emit_goto(emitter_t *emitter, label_t *label)
{
    for (const region_t *region = emitter->region; region && !holds_label(region->body, label);
         region = region->outer)
        leave_region(emitter, region);
    jump(emitter, target_of(emitter, label));
}

// A jump from further on may be the only way in, where the function has labels.
static int32_t place_loop(emitter_t *emitter, target_t header)
{
    emitter->code.reachable |= emitter->lambda->labels.count > 0;
    return assembler_place_loop(&emitter->code, header);
}

// Branches

// Goes to `otherwise` if `node` is false.
static void emit_condition(emitter_t *emitter, node_t *node, target_t otherwise)
{
    lower_check_depth();
    assembler_t *code = &emitter->code;
    if (node->kind == NODE_AND) {
        for (int i = 0; i < node->count; i++)
            emit_condition(emitter, node->args[i], otherwise);
    } else if (node->kind == NODE_OR) {
        target_t decided = assembler_target(code);
        for (int i = 0; i < node->count - 1; i++) {
            target_t next = assembler_target(code);
            emit_condition(emitter, node->args[i], next);
            jump(emitter, decided);
            assembler_place(code, next);
        }
        emit_condition(emitter, node->args[node->count - 1], otherwise);
        assembler_place(code, decided);
    } else if (node_is(node, NODE_BLOCK, 2) && node->args[0]->kind == NODE_LINE) {
        emit(emitter, node->args[0], FOR_EFFECT); // The condition of an `elseif`.
        emit_condition(emitter, node->args[1], otherwise);
    } else if (node->kind != NODE_CONSTANT || !is_bool(node->value)) {
        operand_t value = emit(emitter, node, FOR_VALUE);
        ASSEMBLE(code, OP_JUMP_IF_FALSE, value, otherwise);
    } else if (node->value == jl_false) {
        jump(emitter, otherwise);
    }
}

static bool does_nothing(const node_t *node, destination_t destination)
{
    return destination == FOR_EFFECT && node->kind == NODE_CONSTANT;
}

static operand_t emit_if(emitter_t *emitter, node_t *condition, node_t *first, node_t *second,
                         destination_t destination)
{
    assembler_t *code = &emitter->code;
    destination = emit_shared(emitter, destination);
    region_t *region = emitter->region;
    // The test of a `while` loop.
    if (does_nothing(first, destination) && second->kind == NODE_BREAK &&
        region->kind == REGION_BREAK) {
        emit_condition(emitter, condition, region->target);
        return 0;
    }
    target_t otherwise = assembler_target(code), end = assembler_target(code);
    emit_condition(emitter, condition, otherwise);
    emit(emitter, first, destination);
    if (!does_nothing(second, destination))
        jump(emitter, end);
    assembler_place(code, otherwise);
    emit(emitter, second, destination);
    assembler_place(code, end);
    return destination;
}

static operand_t emit_short_circuit(emitter_t *emitter, node_t *node, destination_t destination)
{
    lower_t *lower = emitter->lower;
    node_t *last = node->args[node->count - 1], *decided = node_bool(lower, node->kind == NODE_OR);
    if (node->count == 1)
        return emit(emitter, last, destination);
    node_t *condition = node_of(lower, node->kind, node->count - 1, node->args);
    return node->kind == NODE_AND ? emit_if(emitter, condition, last, decided, destination)
                                  : emit_if(emitter, condition, decided, last, destination);
}

static void emit_loop(emitter_t *emitter, node_t *node)
{
    int32_t outer = emitter->loop;
    target_t header = assembler_target(&emitter->code);
    emitter->loop = place_loop(emitter, header);
    emit(emitter, node->args[0], FOR_EFFECT);
    emitter->loop = outer;
    emit_condition(emitter, node->args[1], header);
}

// Exceptions

static operand_t enter_try(emitter_t *emitter, target_t handler)
{
    operand_t callee = emit_constant(emitter, builtin_value(BUILTIN_exception_depth));
    operand_t depth = emit_call(emitter, &callee, 1, FOR_VALUE);
    ASSEMBLE(&emitter->code, OP_ENTER_TRY, handler);
    return depth;
}

// Where the parts of a `try` put their value. A variable must not change before it is over.
static destination_t staging_for(emitter_t *emitter, destination_t destination)
{
    return destination == FOR_EFFECT ? FOR_EFFECT : assembler_temporary(&emitter->code);
}

static operand_t emit_catch(emitter_t *emitter, node_t *node, destination_t destination)
{
    assembler_t *code = &emitter->code;
    target_t handler = assembler_target(code), otherwise = assembler_target(code),
             end = assembler_target(code);
    destination_t result = staging_for(emitter, destination);
    region_t body = {.kind = REGION_TRY},
             handling = {.kind = REGION_HANDLER, .saved = enter_try(emitter, handler)};
    emit_within(emitter, &body, node->args[0], node->count == 3 ? FOR_EFFECT : result);
    leave_region(emitter, &body);
    jump(emitter, node->count == 3 ? otherwise : end);

    assembler_place(code, handler);
    emit_within(emitter, &handling, node->args[1], result);
    leave_region(emitter, &handling);
    if (node->count == 3) {
        jump(emitter, end);
        assembler_place(code, otherwise);
        emit(emitter, node->args[2], result);
    }
    assembler_place(code, end);
    return emit_deliver(emitter, result, destination);
}

// Each copy of a `finally` block needs targets of its own for the labels in it.
static node_t *fresh_copy(emitter_t *emitter, node_t *cleanup)
{
    for (int i = 0; i < emitter->lambda->labels.count; i++) {
        if (holds_label(cleanup, emitter->lambda->labels.items[i]))
            emitter->lambda->labels.items[i]->target = 0;
    }
    return cleanup;
}

static operand_t emit_finally(emitter_t *emitter, node_t *node, destination_t destination)
{
    assembler_t *code = &emitter->code;
    node_t *cleanup = node->args[1];
    target_t handler = assembler_target(code), completed = assembler_target(code);
    destination_t result = staging_for(emitter, destination);
    region_t body = {.kind = REGION_FINALLY, .saved = assembler_temporary(code)};
    region_t handling = {.kind = REGION_HANDLER, .saved = enter_try(emitter, handler)};
    emit_within(emitter, &body, node->args[0], result);
    leave_region(emitter, &body);
    jump(emitter, completed);

    assembler_place(code, handler);
    emit_within(emitter, &handling, fresh_copy(emitter, cleanup), FOR_EFFECT);
    operand_t rethrow = emit_constant(emitter, builtin_value(BUILTIN_rethrow));
    operand_t never = emit_call(emitter, &rethrow, 1, FOR_VALUE);
    // Control cannot get here, but every path must end properly: outside every `try`.
    for (const region_t *region = emitter->region; region; region = region->outer) {
        if (region->kind == REGION_TRY || region->kind == REGION_FINALLY)
            leave_region(emitter, region);
    }
    ASSEMBLE(code, OP_RETURN, never);

    for (uint32_t i = 0; i < body.detours.count; i++) {
        assembler_place(code, body.detours.items[i].cleanup);
        emit(emitter, fresh_copy(emitter, cleanup), FOR_EFFECT);
        emit_exit(emitter, body.detours.items[i].leaves, body.saved);
    }
    assembler_place(code, completed);
    emit(emitter, fresh_copy(emitter, cleanup), FOR_EFFECT);
    return emit_deliver(emitter, result, destination);
}

operand_t emit_keeping_alive(emitter_t *emitter, node_t *body, const operand_t *keepalive,
                             size_t count, destination_t destination)
{
    region_t region = {.kind = REGION_PRESERVE, .keepalive = keepalive, .keepalive_count = count};
    operand_t result = emit_within(emitter, &region, body, destination);
    leave_region(emitter, &region);
    return result;
}

operand_t emit_control(emitter_t *emitter, node_t *node, destination_t destination)
{
    switch (node->kind) {
    case NODE_IF: return emit_if(emitter, node->args[0], node->args[1], node->args[2], destination);
    case NODE_AND:
    case NODE_OR: return emit_short_circuit(emitter, node, destination);
    case NODE_CATCH: return emit_catch(emitter, node, destination);
    case NODE_FINALLY: return emit_finally(emitter, node, destination);
    case NODE_LOOP: emit_loop(emitter, node); break;
    case NODE_BREAK_BLOCK:
    case NODE_CONTINUE_BLOCK: {
        region_t region = {.kind = node->kind == NODE_BREAK_BLOCK ? REGION_BREAK : REGION_CONTINUE,
                           .target = assembler_target(&emitter->code)};
        emit_within(emitter, &region, node->args[0], FOR_EFFECT);
        assembler_place(&emitter->code, region.target);
        break;
    }
    case NODE_BREAK: emit_loop_exit(emitter, REGION_BREAK); break;
    case NODE_CONTINUE: emit_loop_exit(emitter, REGION_CONTINUE); break;
    case NODE_RETURN: emit(emitter, node->args[0], FOR_RETURN); break;
    case NODE_GOTO: emit_goto(emitter, node->label); break;
    case NODE_LABEL:
        if (node->label->is_loop)
            place_loop(emitter, target_of(emitter, node->label));
        else
            assembler_place(&emitter->code, target_of(emitter, node->label));
        break;
    default: fatal("lowering cannot emit a node of kind %d", node->kind);
    }
    return deliver_nothing(emitter, destination);
}
