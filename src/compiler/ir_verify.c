// Checks the rules that ir.h states, on an ordered function.
#include <stdlib.h>

#include "compiler/ir_edit.h"

typedef struct {
    const ir_function_t *function;
    const char *pass;
    uint32_t *positions; // By value id: the place in its block, from 1.
} verifier_t;

static void require(const verifier_t *verifier, bool holds, const ir_block_t *block,
                    const ir_value_t *value, const char *rule)
{
    if (holds)
        return;
    ir_print(stderr, verifier->function);
    fprintf(stderr, "invalid IR after %s, in b%u", verifier->pass, block->id);
    if (value)
        fprintf(stderr, " at %%%u", value->id);
    fprintf(stderr, ": %s\n", rule);
    abort();
}

static uint32_t count_among(ir_block_t *const *blocks, uint32_t count, const ir_block_t *block)
{
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++)
        found += blocks[i] == block;
    return found;
}

static void verify_edges(const verifier_t *verifier, const ir_block_t *block)
{
    const ir_value_t *last = block->last;
    require(verifier, last && ir_is_terminator(last), block, last, "no terminator");
    uint32_t expected = last->op == IR_JUMP ? 1 : last->op <= IR_ENTER ? 2 : 0;
    require(verifier, block->successor_count == expected, block, last, "wrong successor count");
    for (uint32_t i = 0; i < block->successor_count; i++) {
        const ir_block_t *to = block->successors[i];
        require(verifier, count_among(to->predecessors, to->predecessor_count, block) == 1, block,
                last, "a successor does not list this block exactly once");
    }
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        const ir_block_t *from = block->predecessors[i];
        require(verifier, count_among(from->successors, from->successor_count, block) == 1, block,
                NULL, "a predecessor does not lead here exactly once");
    }
    require(verifier, (block->predecessor_count == 0) == (block->id == 0), block, NULL,
            "only the entry may, and must, lack predecessors");
    if (last->op == IR_ENTER) {
        require(verifier, block->successors[1]->predecessor_count == 1, block, last,
                "the handler has another predecessor");
    }
}

static void verify_value(const verifier_t *verifier, const ir_block_t *block, ir_value_t *value)
{
    require(verifier, value->block == block && !value->replacement && !ir_is_floating(value), block,
            value, "does not belong here");
    require(verifier, ir_is_terminator(value) == (value == block->last), block, value,
            "misplaced terminator");
    bool is_phi = value->op == IR_PHI;
    if (is_phi) {
        require(verifier, !value->previous || value->previous->op == IR_PHI, block, value,
                "a phi follows an instruction");
        require(verifier, value->operand_count == block->predecessor_count, block, value,
                "a phi needs one operand per predecessor");
    }
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const ir_value_t *operand = ir_resolve(value->operands[i]);
        if (ir_is_floating(operand))
            continue;
        const ir_block_t *user = is_phi ? block->predecessors[i] : block;
        require(verifier, operand->block && verifier->positions[operand->id], block, value,
                "uses a removed value");
        require(verifier, ir_dominates(operand->block, user), block, value,
                "a definition does not dominate its use");
        require(verifier,
                is_phi || operand->block != block ||
                    verifier->positions[operand->id] < verifier->positions[value->id],
                block, value, "a use precedes its definition");
    }
}

void ir_verify(const ir_function_t *function, const char *pass)
{
    verifier_t verifier = {function, pass,
                           ARENA_ARRAY(function->arena, uint32_t, function->value_count)};
    IR_FOR_EACH_BLOCK (function, block) {
        uint32_t position = 0;
        IR_FOR_EACH_VALUE (block, value)
            verifier.positions[value->id] = ++position;
    }
    IR_FOR_EACH_BLOCK (function, block) {
        verify_edges(&verifier, block);
        IR_FOR_EACH_VALUE (block, value)
            verify_value(&verifier, block, value);
    }
}
