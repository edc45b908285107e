// A linker for position-independent x86-64 ELF objects, in the small code model.
//
// An object becomes one block: its sections, then an address slot and a jump stub for each symbol
// that needs one. Nothing in it is written after loading.
#include "jit/loader.h"

#include "codegen/lir.h"
#include "jit/code_space.h"
#include "support/library.h"
#include <elf.h>

enum { LARGEST_SECTION_ALIGNMENT = 4096 };

typedef struct {
    uint8_t jump[8]; // jmp *address(%rip)
    const void *address;
} stub_t;

typedef struct {
    const loader_input_t *input;
    const Elf64_Shdr *sections;
    size_t section_count;
    const char *section_names;
    char **section_starts;
    const Elf64_Sym *symbols;
    size_t symbol_count;
    const char *symbol_names;
    const char **addresses; // By symbol.
    stub_t *stubs;          // By symbol.
} linker_t;

static bool fits(uint64_t offset, uint64_t size, uint64_t whole)
{
    return offset <= whole && size <= whole - offset;
}

// The number in a name such as "i7 name", or UINT32_MAX.
static uint32_t index_in(const char *name, char prefix)
{
    char *end = NULL;
    unsigned long index = name[0] == prefix ? strtoul(name + 1, &end, 10) : 0;
    return end && end > name + 1 && *end == ' ' ? (uint32_t)index : UINT32_MAX;
}

static const char *find_address(const linker_t *linker, const Elf64_Sym *symbol)
{
    const char *name = linker->symbol_names + symbol->st_name, *problem = NULL;
    if (symbol->st_shndx != SHN_UNDEF) {
        const char *section = symbol->st_shndx < linker->section_count
                                  ? linker->section_starts[symbol->st_shndx]
                                  : NULL;
        return section ? section + symbol->st_value : NULL;
    }
    uint32_t import = index_in(name, LIR_IMPORT_PREFIX);
    if (import < linker->input->import_count)
        return linker->input->imports[import];
    // LLVM calls on the C library and libgcc for what the processor lacks.
    return name[0] ? library_find_symbol(NULL, name, &problem) : NULL;
}

static stub_t *stub_for(const linker_t *linker, size_t symbol)
{
    stub_t *stub = &linker->stubs[symbol];
    *stub = (stub_t){{0xff, 0x25, 2, 0, 0, 0, 0xcc, 0xcc}, linker->addresses[symbol]};
    return stub;
}

static bool write_distance(char *place, const void *target, int64_t addend)
{
    int64_t distance = (int64_t)((uintptr_t)target - (uintptr_t)place) + addend;
    int32_t narrow = (int32_t)distance;
    memcpy(place, &narrow, sizeof narrow);
    return narrow == distance;
}

static bool relocate(const linker_t *linker, const Elf64_Rela *relocation, char *place)
{
    size_t symbol = ELF64_R_SYM(relocation->r_info);
    const char *target = symbol < linker->symbol_count ? linker->addresses[symbol] : NULL;
    int64_t addend = relocation->r_addend;
    if (!target)
        return false;
    switch (ELF64_R_TYPE(relocation->r_info)) {
    case R_X86_64_64:
        memcpy(place, &(uintptr_t){(uintptr_t)target + (uintptr_t)addend}, sizeof target);
        return true;
    case R_X86_64_PC32: return write_distance(place, target, addend);
    case R_X86_64_PLT32:
        return write_distance(place, target, addend) ||
               write_distance(place, stub_for(linker, symbol), addend);
    case R_X86_64_GOTPCREL:
    case R_X86_64_GOTPCRELX:
    case R_X86_64_REX_GOTPCRELX:
        return write_distance(place, &stub_for(linker, symbol)->address, addend);
    default: return false;
    }
}

static bool relocate_section(const linker_t *linker, const Elf64_Shdr *table)
{
    char *start =
        table->sh_info < linker->section_count ? linker->section_starts[table->sh_info] : NULL;
    const Elf64_Rela *relocations = (const Elf64_Rela *)(linker->input->bytes + table->sh_offset);
    for (size_t i = 0; start && i < table->sh_size / sizeof *relocations; i++) {
        size_t width = ELF64_R_TYPE(relocations[i].r_info) == R_X86_64_64 ? 8 : 4;
        if (!fits(relocations[i].r_offset, width, linker->sections[table->sh_info].sh_size) ||
            !relocate(linker, &relocations[i], start + relocations[i].r_offset))
            return false;
    }
    return true;
}

// The names in section `index`, and their size; NULL unless it is a table whose last name ends.
static const char *find_names(const linker_t *linker, size_t index, size_t *size)
{
    if (index >= linker->section_count || linker->sections[index].sh_type != SHT_STRTAB)
        return NULL;
    const char *names = (const char *)linker->input->bytes + linker->sections[index].sh_offset;
    *size = linker->sections[index].sh_size;
    return *size > 0 && names[*size - 1] == '\0' ? names : NULL;
}

static bool is_sound_section(const Elf64_Shdr *section, size_t file_size)
{
    bool is_table = section->sh_type == SHT_SYMTAB || section->sh_type == SHT_RELA;
    return fits(section->sh_offset, section->sh_size, file_size) &&
           !(is_table && section->sh_offset % sizeof(uint64_t)) &&
           section->sh_addralign <= LARGEST_SECTION_ALIGNMENT &&
           (section->sh_addralign & (section->sh_addralign - 1)) == 0;
}

static bool read_sections(linker_t *linker)
{
    const loader_input_t *input = linker->input;
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)input->bytes;
    if (input->size < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_type != ET_REL || header->e_machine != EM_X86_64 ||
        header->e_shoff % sizeof(uint64_t) ||
        !fits(header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr), input->size))
        return false;
    linker->sections = (const Elf64_Shdr *)(input->bytes + header->e_shoff);
    linker->section_count = header->e_shnum;
    for (size_t i = 0; i < linker->section_count; i++) {
        if (!is_sound_section(&linker->sections[i], input->size))
            return false;
    }
    size_t names_size = 0;
    linker->section_names = find_names(linker, header->e_shstrndx, &names_size);
    for (size_t i = 0; i < linker->section_count; i++) {
        if (linker->sections[i].sh_name >= names_size)
            return false;
    }
    return linker->section_names;
}

static bool read_symbols(linker_t *linker)
{
    size_t names_size = 0;
    for (size_t i = 0; i < linker->section_count; i++) {
        const Elf64_Shdr *section = &linker->sections[i];
        if (section->sh_type != SHT_SYMTAB)
            continue;
        linker->symbols = (const Elf64_Sym *)(linker->input->bytes + section->sh_offset);
        linker->symbol_count = section->sh_size / sizeof(Elf64_Sym);
        linker->symbol_names = find_names(linker, section->sh_link, &names_size);
    }
    for (size_t i = 0; i < linker->symbol_count; i++) {
        const Elf64_Sym *symbol = &linker->symbols[i];
        bool is_placed = symbol->st_shndx != SHN_UNDEF && symbol->st_shndx < linker->section_count;
        if (symbol->st_name >= names_size ||
            (is_placed &&
             !fits(symbol->st_value, symbol->st_size, linker->sections[symbol->st_shndx].sh_size)))
            return false;
    }
    return linker->symbol_names;
}

// Lays the sections out from `block`, and returns their size. With no block it only measures.
static size_t place_sections(const linker_t *linker, char *block)
{
    size_t size = 0;
    for (size_t i = 0; i < linker->section_count; i++) {
        const Elf64_Shdr *section = &linker->sections[i];
        if (!(section->sh_flags & SHF_ALLOC))
            continue;
        size = align_up(size, section->sh_addralign ? section->sh_addralign : 1);
        if (block) {
            linker->section_starts[i] = block + size;
            if (section->sh_type != SHT_NOBITS)
                memcpy(block + size, linker->input->bytes + section->sh_offset, section->sh_size);
        }
        size += section->sh_size;
    }
    return align_up(size, CODE_ALIGNMENT);
}

// The line table is relocated in a copy. Returns its section, or 0.
static size_t place_line_table(const linker_t *linker, arena_t *arena)
{
    for (size_t i = 1; i < linker->section_count; i++) {
        const Elf64_Shdr *section = &linker->sections[i];
        if (!(section->sh_flags & SHF_ALLOC) &&
            strcmp(linker->section_names + section->sh_name, ".debug_line") == 0) {
            linker->section_starts[i] =
                arena_copy(arena, linker->input->bytes + section->sh_offset, section->sh_size);
            return i;
        }
    }
    return 0;
}

static bool is_loaded(const linker_t *linker, const Elf64_Sym *symbol)
{
    return symbol->st_shndx != SHN_UNDEF && symbol->st_shndx < linker->section_count &&
           (linker->sections[symbol->st_shndx].sh_flags & SHF_ALLOC);
}

const char *loader_load(const loader_input_t *input, arena_t *arena, loaded_object_t *loaded)
{
    linker_t linker = {input};
    if (!read_sections(&linker) || !read_symbols(&linker))
        return "the object file is damaged";
    linker.section_starts = ARENA_ARRAY(arena, char *, linker.section_count);
    linker.addresses = ARENA_ARRAY(arena, const char *, linker.symbol_count);
    *loaded = (loaded_object_t){.size = place_sections(&linker, NULL)};
    loaded->reserved = loaded->size + linker.symbol_count * sizeof(stub_t);
    loaded->start = code_space_allocate(loaded->reserved);
    if (!loaded->start)
        return "there is no executable memory";
    place_sections(&linker, loaded->start);
    linker.stubs = (stub_t *)(loaded->start + loaded->size);
    size_t lines = place_line_table(&linker, arena);

    loaded->functions = ARENA_ARRAY(arena, loaded_function_t, input->function_count);
    for (size_t i = 0; i < linker.symbol_count; i++) {
        const Elf64_Sym *symbol = &linker.symbols[i];
        const char *name = linker.symbol_names + symbol->st_name;
        linker.addresses[i] = find_address(&linker, symbol);
        uint32_t function = index_in(name, LIR_FUNCTION_PREFIX);
        if (function < input->function_count && is_loaded(&linker, symbol))
            loaded->functions[function] = (loaded_function_t){
                (char *)linker.addresses[i], symbol->st_size, strchr(name, ' ') + 1};
    }
    for (uint32_t i = 0; i < input->function_count; i++) {
        if (!loaded->functions[i].start)
            return "the object file lacks a function";
    }
    for (size_t i = 0; i < linker.section_count; i++) {
        if (linker.sections[i].sh_type == SHT_RELA &&
            !relocate_section(&linker, &linker.sections[i]))
            return "the object file has a reference that cannot be resolved";
    }
    if (lines && !loader_read_lines((uint8_t *)linker.section_starts[lines],
                                    linker.sections[lines].sh_size, arena, loaded))
        return "the object file's line table is damaged";
    return NULL;
}
