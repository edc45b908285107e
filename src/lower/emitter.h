// The state of bytecode emission for one function, shared by the emit*.c files.
//
// An expression is emitted for a destination: a register, or one of the uses below. A register is
// written only as the last step, so `x = f(x)` needs no temporary. No Julia code runs meanwhile.
#pragma once
#include "lower/assembler.h"
#include "lower/scopes.h"
#include "runtime/builtins.h"

typedef int32_t destination_t;
enum { FOR_VALUE = -1, FOR_EFFECT = -2, FOR_RETURN = -3 };

typedef struct region region_t;

typedef struct {
    assembler_t code;
    lower_t *lower;
    lambda_t *lambda;
    map_t operands;    // Where each variable is kept.
    region_t *region;  // The innermost construct that a jump may have to leave.
    int32_t loop;      // The word that holds the innermost LOOP, or -1.
    uint64_t inbounds; // A stack of bits, the innermost `@inbounds` lowest.
    int32_t call_flags;
    node_t *method;       // The method whose signature is being emitted.
    operand_t *inherited; // The TypeVars for its closure's static parameters.
} emitter_t;

// Gives the value's operand if `destination` is FOR_VALUE or a register.
operand_t emit(emitter_t *emitter, node_t *node, destination_t destination);

// Sends a value that is already computed to `destination`.
operand_t emit_deliver(emitter_t *emitter, operand_t value, destination_t destination);

// `destination`, with FOR_VALUE replaced by a new temporary that several branches can write.
destination_t emit_shared(emitter_t *emitter, destination_t destination);

// `operands` holds the function, then the arguments.
operand_t emit_call(emitter_t *emitter, const operand_t *operands, size_t count,
                    destination_t destination);
#define EMIT_BUILTIN(emitter, destination, id, ...)                                            \
    emit_call(emitter,                                                                         \
              (operand_t[]){emit_constant(emitter, builtin_value(BUILTIN_##id)), __VA_ARGS__}, \
              COUNT_OF(((operand_t[]){0, __VA_ARGS__})), destination)

// The operands of `nodes` from index `spare` on, each as it was when its turn came.
operand_t *emit_operands(emitter_t *emitter, node_t *const *nodes, int count, int spare);

static inline operand_t emit_constant(emitter_t *emitter, void *value)
{
    return assembler_constant(&emitter->code, value);
}

// Where a variable is kept: its value, or its box if it has one.
operand_t emit_storage(emitter_t *emitter, const variable_t *variable);
void emit_set_storage(emitter_t *emitter, const variable_t *variable, operand_t operand);
operand_t emit_static(emitter_t *emitter, const variable_t *variable, int32_t opcode,
                      destination_t destination);

// emit_control.c: branches, loops, jumps and `try`.
operand_t emit_control(emitter_t *emitter, node_t *node, destination_t destination);
void emit_return(emitter_t *emitter, operand_t value);

// Emits `body`, and the call `keepalive` on each way out of it. `destination` is not FOR_RETURN.
operand_t emit_keeping_alive(emitter_t *emitter, node_t *body, const operand_t *keepalive,
                             size_t count, destination_t destination);

// emit_closures.c
operand_t emit_typeof(emitter_t *emitter, operand_t value, destination_t destination);
operand_t emit_closure(emitter_t *emitter, closure_t *closure, destination_t destination);
operand_t emit_definition(emitter_t *emitter, node_t *node, destination_t destination);
void emit_load_captures(emitter_t *emitter);
