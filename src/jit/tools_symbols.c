// Writing a symbol file for gdb: ELF, with DWARF 4. Cached objects hold no file or line, so that
// they outlive edits; this puts those back from the unit's table of places.
#include "jit/tools.h"

#include "support/library.h"
#include <elf.h>

//    name          text             type
#define SECTION_TABLE(X)                    \
    X(NONE, "", SHT_NULL)                   \
    X(TEXT, ".text", SHT_NOBITS)            \
    X(NAMES, ".strtab", SHT_STRTAB)         \
    X(SYMBOLS, ".symtab", SHT_SYMTAB)       \
    X(FORMS, ".debug_abbrev", SHT_PROGBITS) \
    X(INFO, ".debug_info", SHT_PROGBITS)    \
    X(LINES, ".debug_line", SHT_PROGBITS)   \
    X(FRAMES, ".debug_frame", SHT_PROGBITS)

#define AS_ENUM(name, text, type) name,
typedef enum { SECTION_TABLE(AS_ENUM) SECTION_COUNT } section_t;
#undef AS_ENUM

// DWARF's numbers.
enum { TAG_UNIT = 0x11, TAG_INLINED = 0x1d, TAG_FUNCTION = 0x2e, HAS_CHILDREN = 1 };
enum { AT_NAME = 0x03, AT_LINES = 0x10, AT_LOW = 0x11, AT_HIGH = 0x12, AT_FOLDER = 0x1b };
enum { AT_EXTERNAL = 0x3f, AT_CALL_FILE = 0x58, AT_CALL_LINE = 0x59 };
enum {
    FORM_ADDRESS = 0x01,
    FORM_FOUR = 0x06,
    FORM_STRING = 0x08,
    FORM_OFFSET = 0x17,
    FORM_PRESENT = 0x19
};
enum {
    LINE_EXTENDED,
    LINE_COPY,
    LINE_ADVANCE_PC,
    LINE_ADVANCE_LINE,
    LINE_SET_FILE,
    LINE_OPCODE_BASE
};
enum { LINE_END_SEQUENCE = 1, LINE_SET_ADDRESS };
enum { CFA_DEFINE = 0x0c, CFA_ADVANCE = 0x40, CFA_SAVED = 0x80 };
enum { RBP = 6, RSP = 7, RETURN_ADDRESS = 16 };

enum { ENTRY_UNIT = 1, ENTRY_FUNCTION, ENTRY_INLINED, MOST_INLINED = 64 };

// clang-format off
static const uint8_t entry_forms[] = {
    ENTRY_UNIT, TAG_UNIT, HAS_CHILDREN, AT_NAME, FORM_STRING, AT_LOW, FORM_ADDRESS, AT_HIGH, FORM_FOUR,
        AT_FOLDER, FORM_STRING, AT_LINES, FORM_OFFSET, 0, 0,
    ENTRY_FUNCTION, TAG_FUNCTION, HAS_CHILDREN, AT_NAME, FORM_STRING, AT_LOW, FORM_ADDRESS, AT_HIGH, FORM_FOUR,
        AT_EXTERNAL, FORM_PRESENT, 0, 0,
    ENTRY_INLINED, TAG_INLINED, HAS_CHILDREN, AT_NAME, FORM_STRING, AT_LOW, FORM_ADDRESS, AT_HIGH, FORM_FOUR,
        AT_CALL_FILE, FORM_FOUR, AT_CALL_LINE, FORM_FOUR, 0, 0,
    0};
// clang-format on

typedef struct {
    arena_t *arena;
    const described_code_t *code;
    text_t sections[SECTION_COUNT];
    VECTOR(const jl_sym_t *) files;
} writer_t;

// Each gives the offset of what it wrote.
static size_t put(writer_t *writer, section_t section, const void *bytes, size_t size)
{
    text_append(writer->arena, &writer->sections[section], bytes, size);
    return writer->sections[section].length - size;
}

static size_t put_number(writer_t *writer, section_t section, uint64_t value, size_t size)
{
    return put(writer, section, &value, size);
}

static size_t put_string(writer_t *writer, section_t section, const char *text)
{
    return put(writer, section, text, strlen(text) + 1);
}

#define PUT_BYTES(writer, section, ...) \
    put(writer, section, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

// The signed form, which for a value that is not negative is also a valid unsigned one.
static void put_leb128(writer_t *writer, section_t section, int64_t value)
{
    for (; value < -64 || value >= 64; value >>= 7)
        PUT_BYTES(writer, section, (uint8_t)(value | 0x80));
    PUT_BYTES(writer, section, (uint8_t)(value & 0x7f));
}

static void patch(writer_t *writer, section_t section, size_t offset, size_t value)
{
    memcpy(writer->sections[section].bytes + offset, &(uint32_t){(uint32_t)value}, 4);
}

// Fills in the length field at `offset` with the size of all that follows it.
static void patch_length(writer_t *writer, section_t section, size_t offset)
{
    patch(writer, section, offset, writer->sections[section].length - offset - 4);
}

static uint32_t file_number(writer_t *writer, const jl_sym_t *file)
{
    for (uint32_t i = 0; i < writer->files.count; i++) {
        if (writer->files.items[i] == file)
            return i + 1;
    }
    VECTOR_PUSH(writer->arena, &writer->files, file);
    return writer->files.count;
}

// Gives the offset of the entry's size.
static size_t open_entry(writer_t *writer, uint8_t kind, const char *name, const char *start,
                         size_t size)
{
    PUT_BYTES(writer, INFO, kind);
    put_string(writer, INFO, name);
    put_number(writer, INFO, (uintptr_t)start, 8);
    return put_number(writer, INFO, size, 4);
}

// An inlined call has an entry for each stretch of rows that lie within it.
typedef struct {
    const ir_location_t *call;
    const specialization_t *callee;
    uint32_t start;
    size_t size_offset;
} open_call_t;

typedef struct {
    open_call_t calls[MOST_INLINED]; // Outermost first.
    size_t depth;
} nesting_t;

static void move_to_place(writer_t *writer, nesting_t *nesting, const ir_location_t *place,
                          uint32_t offset)
{
    const ir_location_t *chain[MOST_INLINED]; // Innermost first.
    size_t count = 0, shared = 0;
    for (; place && place->inlined_at && count < MOST_INLINED; place = place->inlined_at)
        chain[count++] = place;
    while (shared < count && shared < nesting->depth &&
           nesting->calls[shared].call == chain[count - 1 - shared]->inlined_at &&
           nesting->calls[shared].callee == chain[count - 1 - shared]->specialization)
        shared++;
    while (nesting->depth > shared) {
        const open_call_t *ended = &nesting->calls[--nesting->depth];
        patch(writer, INFO, ended->size_offset, offset - ended->start);
        PUT_BYTES(writer, INFO, 0);
    }
    while (nesting->depth < count) {
        const ir_location_t *inner = chain[count - 1 - nesting->depth];
        size_t size_offset =
            open_entry(writer, ENTRY_INLINED, inner->specialization->def->name->name,
                       writer->code->loaded->start + offset, 0);
        put_number(writer, INFO, file_number(writer, inner->inlined_at->file), 4);
        put_number(writer, INFO, (uint32_t)inner->inlined_at->line, 4);
        nesting->calls[nesting->depth++] =
            (open_call_t){inner->inlined_at, inner->specialization, offset, size_offset};
    }
}

static void describe_function(writer_t *writer, const loaded_function_t *function)
{
    const described_code_t *code = writer->code;
    uint32_t start = (uint32_t)(function->start - code->loaded->start),
             end = start + (uint32_t)function->size;
    open_entry(writer, ENTRY_FUNCTION, function->name, function->start, function->size);
    nesting_t nesting = {0};
    for (const code_row_t *row = code->rows; row < code->rows + code->row_count; row++) {
        if (row->location && row->offset >= start && row->offset < end)
            move_to_place(writer, &nesting, row->location, row->offset);
    }
    move_to_place(writer, &nesting, NULL, end);
    PUT_BYTES(writer, INFO, 0);

    Elf64_Sym symbol = {(uint32_t)put_string(writer, NAMES, function->name),
                        ELF64_ST_INFO(STB_GLOBAL, STT_FUNC), .st_shndx = TEXT, .st_value = start,
                        .st_size = function->size};
    put(writer, SYMBOLS, &symbol, sizeof symbol);
}

static void write_info(writer_t *writer)
{
    const loaded_object_t *loaded = writer->code->loaded;
    put(writer, FORMS, entry_forms, sizeof entry_forms);
    put(writer, SYMBOLS, &(Elf64_Sym){0}, sizeof(Elf64_Sym));
    PUT_BYTES(writer, INFO, 0, 0, 0, 0, /* version */ 4, 0, /* forms */ 0, 0, 0, 0,
              /* address size */ 8);
    open_entry(writer, ENTRY_UNIT, "compiled Julia", loaded->start, loaded->size);
    char *base_folder = library_own_path("../share/joule/base");
    put_string(writer, INFO, base_folder);
    free(base_folder);
    put_number(writer, INFO, 0, 4);
    for (uint32_t i = 0; i < writer->code->function_count; i++)
        describe_function(writer, &loaded->functions[i]);
    PUT_BYTES(writer, INFO, 0);
    patch_length(writer, INFO, 0);
}

static void write_line_header(writer_t *writer)
{
    const described_code_t *code = writer->code;
    for (uint32_t i = 0; i < code->row_count; i++) {
        if (code->rows[i].location)
            file_number(writer, code->rows[i].location->file);
    }
    PUT_BYTES(writer, LINES, 0, 0, 0, 0, /* version */ 4, 0);
    size_t header_length = put_number(writer, LINES, 0, 4);
    PUT_BYTES(writer, LINES, 1, 1, /* rows are statements */ 1, 0, 1, LINE_OPCODE_BASE,
              /* operand counts */ 0, 1, 1, 1, /* no folders */ 0);
    for (uint32_t i = 0; i < writer->files.count; i++) {
        put_string(writer, LINES, writer->files.items[i]->name);
        PUT_BYTES(writer, LINES, 0, 0, 0);
    }
    PUT_BYTES(writer, LINES, 0);
    patch_length(writer, LINES, header_length);
}

static void write_lines(writer_t *writer)
{
    const described_code_t *code = writer->code;
    write_line_header(writer);
    PUT_BYTES(writer, LINES, LINE_EXTENDED, 9, LINE_SET_ADDRESS);
    put_number(writer, LINES, (uintptr_t)code->loaded->start, 8);
    int64_t offset = 0, line = 1;
    for (const code_row_t *row = code->rows; row < code->rows + code->row_count; row++) {
        if (!row->location)
            continue;
        PUT_BYTES(writer, LINES, LINE_SET_FILE);
        put_leb128(writer, LINES, file_number(writer, row->location->file));
        PUT_BYTES(writer, LINES, LINE_ADVANCE_PC);
        put_leb128(writer, LINES, row->offset - offset);
        PUT_BYTES(writer, LINES, LINE_ADVANCE_LINE);
        put_leb128(writer, LINES, row->location->line - line);
        PUT_BYTES(writer, LINES, LINE_COPY);
        offset = row->offset;
        line = row->location->line;
    }
    PUT_BYTES(writer, LINES, LINE_ADVANCE_PC);
    put_leb128(writer, LINES, (int64_t)code->loaded->size - offset);
    PUT_BYTES(writer, LINES, LINE_EXTENDED, 1, LINE_END_SEQUENCE);
    patch_length(writer, LINES, 0);
}

// Every function keeps a frame pointer, which it usually sets with its first two instructions.
static void write_frames(writer_t *writer)
{
    static const uint8_t prologue[] = {0x55, 0x48, 0x89, 0xe5};
    enum { MINUS_EIGHT = 0x78 };
    PUT_BYTES(writer, FRAMES, 0, 0, 0, 0, 0xff, 0xff, 0xff, 0xff, /* version */ 1, 0, 1,
              MINUS_EIGHT, RETURN_ADDRESS, CFA_DEFINE, RSP, 8, CFA_SAVED | RETURN_ADDRESS, 1);
    patch_length(writer, FRAMES, 0);
    for (uint32_t i = 0; i < writer->code->function_count; i++) {
        const loaded_function_t *function = &writer->code->loaded->functions[i];
        size_t length = put_number(writer, FRAMES, 0, 8);
        put_number(writer, FRAMES, (uintptr_t)function->start, 8);
        put_number(writer, FRAMES, function->size, 8);
        if (memcmp(function->start, prologue, sizeof prologue) == 0)
            PUT_BYTES(writer, FRAMES, CFA_ADVANCE | 1, CFA_DEFINE, RSP, 16, CFA_SAVED | RBP, 2,
                      CFA_ADVANCE | 3);
        PUT_BYTES(writer, FRAMES, CFA_DEFINE, RBP, 16, CFA_SAVED | RBP, 2);
        patch_length(writer, FRAMES, length);
    }
}

text_t tools_symbol_file(arena_t *arena, const described_code_t *code)
{
    writer_t writer = {arena, code};
#define AS_HEADER(name, text, type) {(uint32_t)put_string(&writer, NAMES, text), type},
    put_string(&writer, NAMES, "");
    Elf64_Shdr sections[] = {SECTION_TABLE(AS_HEADER)};
#undef AS_HEADER
    write_info(&writer);
    write_lines(&writer);
    write_frames(&writer);

    Elf64_Ehdr header = {{ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                         ET_REL,
                         EM_X86_64,
                         EV_CURRENT,
                         .e_shoff = sizeof header,
                         .e_ehsize = sizeof header,
                         .e_shentsize = sizeof *sections,
                         .e_shnum = SECTION_COUNT,
                         .e_shstrndx = NAMES};
    size_t offset = sizeof header + sizeof sections;
    for (section_t i = NAMES; i < SECTION_COUNT; i++) {
        sections[i].sh_offset = offset;
        sections[i].sh_size = writer.sections[i].length;
        offset += writer.sections[i].length;
    }
    sections[NONE].sh_name = 0;
    sections[TEXT].sh_flags = SHF_ALLOC | SHF_EXECINSTR;
    sections[TEXT].sh_addr = (uintptr_t)code->loaded->start;
    sections[TEXT].sh_size = code->loaded->size;
    sections[SYMBOLS].sh_link = NAMES;
    sections[SYMBOLS].sh_info = 1;
    sections[SYMBOLS].sh_entsize = sizeof(Elf64_Sym);

    text_t file = {0};
    text_append(arena, &file, &header, sizeof header);
    text_append(arena, &file, sections, sizeof sections);
    for (section_t i = NAMES; i < SECTION_COUNT; i++)
        text_append(arena, &file, writer.sections[i].bytes, writer.sections[i].length);
    return file;
}
