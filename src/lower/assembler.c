// The assembler, and the packing of temporaries into few registers.
#include "lower/assembler.h"

enum { TARGET_UNUSED = -1, TARGET_USED = -2 };

enum { MOST_CODE_WORDS = 1 << 24 };

operand_t assembler_constant(assembler_t *assembler, void *value)
{
    arena_t *arena = &assembler->lower->arena;
    void **slot = map_slot(arena, &assembler->constant_indices, value);
    if (!*slot) {
        VECTOR_PUSH(arena, &assembler->constants, value);
        uint32_t index = assembler->constants.count - 1;
        *slot = arena_copy(arena, &index, sizeof index);
    }
    return ~(operand_t) * (uint32_t *)*slot;
}

operand_t assembler_temporary(assembler_t *assembler)
{
    return assembler->register_count++;
}

target_t assembler_target(assembler_t *assembler)
{
    VECTOR_PUSH(&assembler->lower->arena, &assembler->targets, TARGET_UNUSED);
    return (target_t)assembler->targets.count;
}

void assembler_place(assembler_t *assembler, target_t target)
{
    int32_t *position = &assembler->targets.items[target - 1];
    assembler->reachable |= *position == TARGET_USED;
    *position = (int32_t)assembler->words.count;
}

int32_t assembler_place_loop(assembler_t *assembler, target_t target)
{
    assembler_place(assembler, target);
    int32_t header = assembler->reachable ? (int32_t)assembler->words.count : -1;
    assembler_add(assembler, OP_LOOP, NULL, 0);
    return header;
}

static void note_line(assembler_t *assembler)
{
    line_entry_t entry = {assembler->words.count, assembler->line,
                          (uint32_t)~assembler_constant(assembler, assembler->file)};
    const line_entry_t *last =
        assembler->lines.count ? &assembler->lines.items[assembler->lines.count - 1] : NULL;
    if (!last || last->line != entry.line || last->file != entry.file)
        VECTOR_PUSH(&assembler->lower->arena, &assembler->lines, entry);
}

void assembler_add(assembler_t *assembler, int32_t opcode, const int32_t *operands, size_t count)
{
    if (!assembler->reachable)
        return;
    arena_t *arena = &assembler->lower->arena;
    if (assembler->words.count > MOST_CODE_WORDS)
        lower_error(assembler->lower, "the function exceeds the limit of %d words of bytecode",
                    MOST_CODE_WORDS);
    note_line(assembler);
    VECTOR_PUSH(arena, &assembler->words, opcode);
    opcode &= OPCODE_MASK;
    size_t next = 0;
    for (const char *kind = opcode_operands[opcode]; *kind; kind++) {
        int32_t word = 0;
        switch (*kind) {
        case 's': word = (int32_t)assembler->value_sites++; break;
        case 'b': word = (int32_t)assembler->branch_sites++; break;
        case 'l': word = (int32_t)assembler->loop_sites++; break;
        case '*': word = (int32_t)(count - next); break;
        case 'k': word = ~operands[next++]; break;
        default: word = operands[next++];
        }
        if (*kind == 't' && assembler->targets.items[word - 1] == TARGET_UNUSED)
            assembler->targets.items[word - 1] = TARGET_USED;
        VECTOR_PUSH(arena, &assembler->words, word);
    }
    for (; next < count; next++)
        VECTOR_PUSH(arena, &assembler->words, operands[next]);
    assembler->flags |= opcode == OP_LOOP        ? CODE_HAS_LOOP
                        : opcode == OP_ENTER_TRY ? CODE_HAS_TRY
                                                 : 0;
    assembler->reachable = opcode != OP_JUMP && opcode != OP_RETURN;
}

// Packing. A temporary lives from its first mention to its last, and to the end of any loop that
// it is live into; temporaries whose lives do not overlap share a register.

typedef struct {
    int32_t first, last; // Instructions, by their first word; `last` is -1 until it is mentioned.
    int32_t assigned;    // Its register.
    int32_t next_ending; // The next temporary whose life ends at the same word, plus 1.
} life_t;

typedef struct {
    int32_t header, end;
} loop_span_t;

// The kind, as in OPCODE_TABLE, of word `i` of an instruction.
static char word_kind(const int32_t *instruction, uint32_t i)
{
    const char *kinds = opcode_operands[instruction[0] & OPCODE_MASK];
    return i <= strlen(kinds) ? kinds[i - 1] : (char)'v';
}

// The life of the temporary that word `i` names, or NULL if it names none.
static life_t *life_at(const assembler_t *assembler, life_t *lives, const int32_t *instruction,
                       uint32_t i)
{
    char kind = word_kind(instruction, i);
    bool is_register = kind == 'd' || kind == 'v' || kind == 'r';
    return is_register && instruction[i] >= assembler->named_count
               ? &lives[instruction[i] - assembler->named_count]
               : NULL;
}

// Also turns jump targets into word indices.
static void measure_lives(assembler_t *assembler, life_t *lives, int32_t count)
{
    VECTOR(loop_span_t) loops = {0};
    for (int32_t i = 0; i < count; i++)
        lives[i].last = -1;
    for (int32_t pc = 0; pc < (int32_t)assembler->words.count;) {
        int32_t *instruction = &assembler->words.items[pc];
        uint32_t length = instruction_length(instruction);
        for (uint32_t i = 1; i < length; i++) {
            life_t *life = life_at(assembler, lives, instruction, i);
            if (life) {
                life->first = life->last < 0 ? pc : life->first;
                life->last = pc;
            } else if (word_kind(instruction, i) == 't') {
                instruction[i] = assembler->targets.items[instruction[i] - 1];
                if (instruction[i] <= pc)
                    VECTOR_PUSH(&assembler->lower->arena, &loops,
                                (loop_span_t){instruction[i], pc});
            }
        }
        pc += (int32_t)length;
    }
    // Loops come by rising end, so a life that grows is seen again by the loops around.
    for (uint32_t i = 0; i < loops.count; i++) {
        loop_span_t loop = loops.items[i];
        for (int32_t j = 0; j < count; j++) {
            if (lives[j].first < loop.header && lives[j].last >= loop.header &&
                lives[j].last < loop.end)
                lives[j].last = loop.end;
        }
    }
}

static uint32_t pack_temporaries(assembler_t *assembler)
{
    arena_t *arena = &assembler->lower->arena;
    int32_t count = assembler->register_count - assembler->named_count,
            register_count = assembler->named_count;
    life_t *lives = ARENA_ARRAY(arena, life_t, (size_t)count);
    measure_lives(assembler, lives, count);
    int32_t *ending = ARENA_ARRAY(arena, int32_t, assembler->words.count);
    for (int32_t i = 0; i < count; i++) {
        if (lives[i].last < 0)
            continue;
        lives[i].next_ending = ending[lives[i].last];
        ending[lives[i].last] = i + 1;
    }
    VECTOR(int32_t) unused = {0};
    for (uint32_t pc = 0; pc < assembler->words.count;) {
        int32_t *instruction = &assembler->words.items[pc];
        uint32_t length = instruction_length(instruction);
        for (uint32_t i = 1; i < length; i++) {
            life_t *life = life_at(assembler, lives, instruction, i);
            if (life && life->assigned == 0)
                life->assigned = unused.count > 0 ? unused.items[--unused.count] : register_count++;
            if (life)
                instruction[i] = life->assigned;
        }
        for (int32_t i = ending[pc]; i > 0; i = lives[i - 1].next_ending)
            VECTOR_PUSH(arena, &unused, lives[i - 1].assigned);
        pc += length;
    }
    return (uint32_t)register_count;
}

void assembler_finish(assembler_t *assembler, bytecode_t *code)
{
    code->register_count = pack_temporaries(assembler);
    code->words = (string_t *)jl_pchar_to_string((const char *)assembler->words.items,
                                                 assembler->words.count * sizeof(int32_t));
    code->lines = (string_t *)jl_pchar_to_string((const char *)assembler->lines.items,
                                                 assembler->lines.count * sizeof(line_entry_t));
    code->constants = svec_new(assembler->constants.items, assembler->constants.count);
    code->flags |= assembler->flags;
    code->value_site_count = assembler->value_sites;
    code->branch_site_count = assembler->branch_sites;
    code->loop_site_count = assembler->loop_sites;
}
