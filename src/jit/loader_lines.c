// Runs the line-number program of an object file (DWARF 4, section 6.2). Only addresses and lines
// matter here: a "line" is an index into the unit's table of source locations.
#include "jit/loader.h"

enum {
    OP_EXTENDED,
    OP_COPY,
    OP_ADVANCE_PC,
    OP_ADVANCE_LINE,
    OP_CONST_ADD_PC = 8,
    OP_FIXED_ADVANCE_PC,
};
enum { EXTENDED_END_SEQUENCE = 1, EXTENDED_SET_ADDRESS };

typedef struct __attribute__((packed)) {
    uint32_t length;
    uint16_t version;
    uint32_t header_length; // From the next field on.
    uint8_t instruction_length, operations_per_instruction, is_statement;
    int8_t line_base;
    uint8_t line_range, opcode_base;
    uint8_t operand_counts[]; // From opcode 1.
} line_header_t;

// Reading past the end gives zeros.
typedef struct {
    const uint8_t *next, *end;
} reader_t;

static uint64_t read_fixed(reader_t *reader, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size && reader->next < reader->end; i++)
        value |= (uint64_t)*reader->next++ << (8 * i & 63);
    return value;
}

static uint64_t read_leb128(reader_t *reader, bool is_signed)
{
    uint64_t value = 0, byte = 0;
    unsigned shift = 0;
    do {
        byte = read_fixed(reader, 1);
        value |= (byte & 0x7f) << shift;
        shift += 7;
    } while ((byte & 0x80) && shift < 57);
    return is_signed && (byte & 0x40) ? value | UINT64_MAX << shift : value;
}

static void add_row(arena_t *arena, loaded_object_t *loaded, uint64_t address, uint64_t line)
{
    if (loaded->rows.count == 0 || loaded->rows.items[loaded->rows.count - 1].line != line)
        VECTOR_PUSH(arena, &loaded->rows,
                    (line_row_t){(uint32_t)(address - (uintptr_t)loaded->start), (uint32_t)line});
}

bool loader_read_lines(const uint8_t *program, size_t size, arena_t *arena, loaded_object_t *loaded)
{
    const line_header_t *header = (const line_header_t *)program;
    if (size < sizeof *header || header->version != 4 || header->line_range == 0 ||
        sizeof *header + header->opcode_base > size || header->header_length > size)
        return false;
    reader_t reader = {&header->instruction_length + header->header_length, program + size};
    uint64_t address = 0, line = 1;
    while (reader.next < reader.end) {
        unsigned op = *reader.next++;
        if (op >= header->opcode_base) {
            address += (op - header->opcode_base) / header->line_range;
            line += (uint64_t)(header->line_base +
                               (int)(op - header->opcode_base) % header->line_range);
            add_row(arena, loaded, address, line);
            continue;
        }
        switch (op) {
        case OP_EXTENDED: {
            size_t length = read_leb128(&reader, false);
            uint64_t extended = read_fixed(&reader, 1), operand = read_fixed(&reader, length - 1);
            if (extended == EXTENDED_SET_ADDRESS)
                address = operand;
            if (extended == EXTENDED_END_SEQUENCE) {
                add_row(arena, loaded, address, 0);
                line = 1;
            }
            break;
        }
        case OP_COPY: add_row(arena, loaded, address, line); break;
        case OP_ADVANCE_PC: address += read_leb128(&reader, false); break;
        case OP_ADVANCE_LINE: line += read_leb128(&reader, true); break;
        case OP_CONST_ADD_PC: address += (255U - header->opcode_base) / header->line_range; break;
        case OP_FIXED_ADVANCE_PC: address += read_fixed(&reader, 2); break;
        default:
            for (unsigned i = 0; i < header->operand_counts[op - 1]; i++)
                read_leb128(&reader, false);
        }
    }
    return true;
}
