// Splits bytecode into basic blocks, and finds the live registers by backward dataflow.
//
// Invariant: a block lies in one try region, since ENTER_TRY and LEAVE_TRY end blocks. RETURN and
// LATEST_WORLD start blocks, since a loop unit hands them back to the interpreter.
#include "compiler/liveness.h"

static opcode_t opcode_at(const liveness_t *liveness, uint32_t pc)
{
    return (opcode_t)(liveness->words[pc] & OPCODE_MASK);
}

// The jump target is always an instruction's last word.
static int32_t target_at(const liveness_t *liveness, uint32_t pc)
{
    opcode_t opcode = opcode_at(liveness, pc);
    if (opcode != OP_JUMP && opcode != OP_JUMP_IF_FALSE && opcode != OP_ENTER_TRY)
        return -1;
    return liveness->words[pc + instruction_length(liveness->words + pc) - 1];
}

static void find_blocks(liveness_t *liveness, arena_t *arena)
{
    uint32_t length = bytecode_length(liveness->code);
    bool *starts = ARENA_ARRAY(arena, bool, length + 1);
    starts[0] = true;
    for (uint32_t pc = 0, next; pc < length; pc = next) {
        next = pc + instruction_length(liveness->words + pc);
        opcode_t opcode = opcode_at(liveness, pc);
        int32_t target = target_at(liveness, pc);
        if (target >= 0)
            starts[target] = true;
        starts[pc] |= opcode == OP_LOOP || opcode == OP_LATEST_WORLD || opcode == OP_LEAVE_TRY ||
                      opcode == OP_RETURN;
        starts[next] |= target >= 0 || opcode == OP_LEAVE_TRY || opcode == OP_RETURN;
    }
    uint32_t count = 0;
    for (uint32_t pc = 0; pc < length; pc++)
        count += starts[pc];
    liveness->blocks = ARENA_ARRAY(arena, code_block_t, count);
    liveness->block_at = ARENA_ARRAY(arena, code_block_t *, length + 1);
    for (uint32_t pc = 0; pc < length;) {
        if (starts[pc]) {
            liveness->block_at[pc] = &liveness->blocks[liveness->block_count++];
            liveness->block_at[pc]->start = pc;
        }
        code_block_t *block = &liveness->blocks[liveness->block_count - 1];
        block->last = pc;
        block->end = pc += instruction_length(liveness->words + pc);
    }
}

static void link_blocks(liveness_t *liveness, arena_t *arena)
{
    code_block_t **pending = ARENA_ARRAY(arena, code_block_t *, liveness->block_count);
    uint32_t count = 0;
    pending[count++] = liveness->blocks;
    liveness->blocks->is_reachable = true;
    while (count) {
        code_block_t *block = pending[--count];
        opcode_t opcode = opcode_at(liveness, block->last);
        int32_t target = target_at(liveness, block->last);
        // Code may end without a return, after a call that always throws.
        if (opcode != OP_JUMP && opcode != OP_RETURN && liveness->block_at[block->end])
            block->successors[block->successor_count++] = liveness->block_at[block->end];
        if (target >= 0)
            block->successors[block->successor_count++] = liveness->block_at[target];
        for (uint32_t i = 0; i < block->successor_count; i++) {
            code_block_t *next = block->successors[i];
            if (next->is_reachable)
                continue;
            next->is_reachable = true;
            next->region = opcode == OP_ENTER_TRY && i == 0 ? block
                           : opcode == OP_LEAVE_TRY         ? block->region->region
                                                            : block->region;
            pending[count++] = next;
        }
    }
}

void liveness_add_reads(const int32_t *instruction, uint64_t *set)
{
    const int32_t *word = instruction + 1;
    for (const char *kind = opcode_operands[instruction[0] & OPCODE_MASK]; *kind; kind++) {
        if (*kind != 'v' && *kind != 'r' && *kind != '*') {
            word++;
            continue;
        }
        for (int32_t count = *kind == '*' ? *word++ : 1; count > 0; count--, word++) {
            if (*word >= 0)
                set_add(set, (uint32_t)*word);
        }
    }
}

static void add_all(const liveness_t *liveness, uint64_t *set, const uint64_t *others)
{
    for (uint32_t i = 0; i < liveness->set_length; i++)
        set[i] |= others[i];
}

void liveness_at_end(const liveness_t *liveness, const code_block_t *block, uint64_t *live)
{
    memset(live, 0, liveness->set_length * sizeof *live);
    for (uint32_t i = 0; i < block->successor_count; i++)
        add_all(liveness, live, block->successors[i]->live);
    if (block->region)
        add_all(liveness, live, block->region->successors[1]->live);
}

void liveness_step_back(const liveness_t *liveness, const code_block_t *block, uint32_t pc,
                        uint64_t *live)
{
    int32_t written = instruction_destination(liveness->words + pc);
    if (written >= 0 &&
        !(block->region && set_has(block->region->successors[1]->live, (uint32_t)written)))
        live[written / 64] &= ~((uint64_t)1 << written % 64);
    liveness_add_reads(liveness->words + pc, live);
}

liveness_t liveness_compute(const bytecode_t *code, arena_t *arena)
{
    liveness_t liveness = {code, bytecode_words(code), .set_length = code->register_count / 64 + 1};
    find_blocks(&liveness, arena);
    link_blocks(&liveness, arena);

    uint32_t length = bytecode_length(code);
    uint32_t *previous = ARENA_ARRAY(arena, uint32_t, length + 1);
    for (uint32_t pc = 0; pc < length; pc += instruction_length(liveness.words + pc))
        previous[pc + instruction_length(liveness.words + pc)] = pc;
    for (uint32_t i = 0; i < liveness.block_count; i++)
        liveness.blocks[i].live = ARENA_ARRAY(arena, uint64_t, liveness.set_length);

    size_t set_size = liveness.set_length * sizeof(uint64_t);
    uint64_t *live = arena_allocate(arena, set_size);
    for (bool again = true; again;) {
        bool changed = false, looks_back = false;
        for (uint32_t i = liveness.block_count; i-- > 0;) {
            code_block_t *block = &liveness.blocks[i];
            if (!block->is_reachable)
                continue;
            for (uint32_t k = 0; k < block->successor_count; k++)
                looks_back |= block->successors[k] <= block || block->region;
            liveness_at_end(&liveness, block, live);
            for (uint32_t pc = block->end; pc != block->start;)
                liveness_step_back(&liveness, block, pc = previous[pc], live);
            changed |= memcmp(live, block->live, set_size) != 0;
            memcpy(block->live, live, set_size);
        }
        again = changed && looks_back;
    }
    return liveness;
}
