// Decoding bytecode.
#include "object/bytecode.h"

#define AS_NAME(name, operands) #name,
#define AS_OPERANDS(name, operands) operands,
#define AS_LENGTH(name, operands) sizeof(operands),
const char *const opcode_names[] = {OPCODE_TABLE(AS_NAME)};
const char *const opcode_operands[] = {OPCODE_TABLE(AS_OPERANDS)};
static const uint8_t fixed_lengths[] = {OPCODE_TABLE(AS_LENGTH)}; // The NUL counts for the opcode.

uint32_t instruction_length(const int32_t *instruction)
{
    opcode_t opcode = instruction[0] & OPCODE_MASK;
    uint32_t length = fixed_lengths[opcode];
    return opcode == OP_CALL ? length + (uint32_t)instruction[length - 1] : length;
}

void bytecode_locate(const bytecode_t *code, uint32_t pc, jl_sym_t **file, int32_t *line)
{
    const line_entry_t *entries = code->lines ? (const line_entry_t *)code->lines->bytes : NULL;
    size_t low = 0, high = entries ? code->lines->length / sizeof *entries : 0;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (entries[middle].start <= pc)
            low = middle + 1;
        else
            high = middle;
    }
    *file = low ? (jl_sym_t *)code->constants->items[entries[low - 1].file] : code->file;
    *line = low ? entries[low - 1].line : code->line;
}
