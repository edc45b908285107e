// Turning the bytes of libjoule.so into an executable, or a library with exports of its own.
//
// The payload's segment takes the place of a spare note among the program headers. For a library it
// also holds a jump for each export and a new table of dynamic symbols, which leaves out the
// runtime's own: several such libraries can then share a process.
#include "image/standalone.h"
#include "runtime/errors.h"
#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <stdio.h>

enum { PAGE_SIZE = 4096, JUMP_SIZE = 16, SPARE_NOTE_ALIGNMENT = 8 };

// The first makes the linker describe the library as a program too.
__attribute__((section(".interp"), used)) static const char interpreter[] =
    "/lib64/ld-linux-x86-64.so.2";
__asm__(".section .note.joule, \"a\", @note\n"
        ".balign 8\n"
        ".long 6, 0, 0\n"
        ".asciz \"Joule\"\n"
        ".balign 8\n"
        ".previous\n");

typedef struct {
    const standalone_t *output;
    arena_t *arena;
    const char *running; // Where this process has the runtime.
    char *runtime;       // Its file, which is edited in place.
    Elf64_Ehdr *header;
    Elf64_Phdr *segments;
    Elf64_Shdr *sections;
    uint16_t section_count; // Of those that are loaded, which come first.
    size_t offset, address; // Of the payload.
    text_t payload;
} linker_t;

static void read_runtime(linker_t *linker)
{
    Dl_info self;
    dladdr(interpreter, &self);
    FILE *stream = fopen(self.dli_fname, "rbe");
    if (!stream)
        jl_errorf("cannot read %s: %s", self.dli_fname, strerror(errno));
    text_t file = {0};
    char block[1 << 16];
    for (size_t count; (count = fread(block, 1, sizeof block, stream)) > 0;)
        text_append(linker->arena, &file, block, count);
    fclose(stream);
    // The first page holds the build id.
    if (file.length < PAGE_SIZE || memcmp(file.bytes, self.dli_fbase, PAGE_SIZE) != 0)
        jl_errorf("%s has changed since this process started", self.dli_fname);
    linker->running = self.dli_fbase;
    linker->runtime = file.bytes;
    linker->header = (Elf64_Ehdr *)file.bytes;
    linker->segments = (Elf64_Phdr *)(file.bytes + linker->header->e_phoff);
    linker->sections = (Elf64_Shdr *)(file.bytes + linker->header->e_shoff);
}

static void place_payload(linker_t *linker)
{
    for (size_t i = 0; i < linker->header->e_phnum; i++) {
        const Elf64_Phdr *segment = &linker->segments[i];
        if (segment->p_type != PT_LOAD)
            continue;
        linker->offset = align_up(segment->p_offset + segment->p_filesz, PAGE_SIZE);
        linker->address = align_up(segment->p_vaddr + segment->p_memsz, PAGE_SIZE);
    }
    linker->section_count = 1;
    while (linker->sections[linker->section_count].sh_flags & SHF_ALLOC)
        linker->section_count++;
}

static void pad(arena_t *arena, text_t *text, size_t alignment)
{
    static const char zeros[PAGE_SIZE];
    text_append(arena, text, zeros, align_up(text->length, alignment) - text->length);
}

// Returns its offset in the payload.
static size_t add_to_payload(linker_t *linker, const void *bytes, size_t size, size_t alignment)
{
    pad(linker->arena, &linker->payload, alignment);
    text_append(linker->arena, &linker->payload, bytes, size);
    return linker->payload.length - size;
}

static size_t address_of(const linker_t *linker, const void *running)
{
    return (size_t)((const char *)running - linker->running);
}

// Exports.

static Elf64_Shdr *find_section(const linker_t *linker, uint32_t type)
{
    for (size_t i = 0; i < linker->section_count; i++) {
        if (linker->sections[i].sh_type == type)
            return &linker->sections[i];
    }
    fatal("the runtime has no section of type %#x", type);
}

static void *contents_of(const linker_t *linker, const Elf64_Shdr *section)
{
    return linker->runtime + section->sh_offset;
}

static Elf64_Dyn *find_tag(const linker_t *linker, int64_t tag)
{
    for (Elf64_Dyn *entry = contents_of(linker, find_section(linker, SHT_DYNAMIC)); entry->d_tag;
         entry++) {
        if (entry->d_tag == tag)
            return entry;
    }
    fatal("the runtime has no dynamic entry %#lx", (long)tag);
}

static void replace_table(linker_t *linker, Elf64_Shdr *section, int64_t tag, const text_t *table)
{
    size_t offset = add_to_payload(linker, table->bytes, table->length, sizeof(uint64_t));
    section->sh_offset = linker->offset + offset;
    section->sh_addr = find_tag(linker, tag)->d_un.d_ptr = linker->address + offset;
    section->sh_size = table->length;
}

// References to the runtime's own symbols become references to addresses.
static void renumber_relocations(const linker_t *linker, const Elf64_Shdr *section,
                                 const Elf64_Sym *symbols, const uint32_t *numbers)
{
    Elf64_Rela *relocations = contents_of(linker, section);
    for (size_t i = 0; i < section->sh_size / sizeof *relocations; i++) {
        size_t old = ELF64_R_SYM(relocations[i].r_info), type = ELF64_R_TYPE(relocations[i].r_info);
        if (symbols[old].st_shndx != SHN_UNDEF) {
            relocations[i].r_addend +=
                type == R_X86_64_DTPMOD64 ? 0 : (int64_t)symbols[old].st_value;
            type = type == R_X86_64_GLOB_DAT || type == R_X86_64_64 ? R_X86_64_RELATIVE : type;
        }
        relocations[i].r_info = ELF64_R_INFO(numbers[old], type);
    }
}

typedef struct {
    text_t symbols, versions, names;
    uint32_t count;
} symbol_table_t;

static void add_symbol(arena_t *arena, symbol_table_t *table, Elf64_Sym symbol, Elf64_Half version)
{
    text_append(arena, &table->symbols, &symbol, sizeof symbol);
    text_append(arena, &table->versions, &version, sizeof version);
    table->count++;
}

static uint32_t add_name(arena_t *arena, symbol_table_t *table, const char *name)
{
    size_t start = table->names.length;
    text_append(arena, &table->names, name, strlen(name) + 1);
    return (uint32_t)start;
}

static symbol_table_t keep_imports(const linker_t *linker)
{
    const Elf64_Shdr *section = find_section(linker, SHT_DYNSYM);
    const Elf64_Shdr *names = &linker->sections[section->sh_link];
    const Elf64_Sym *symbols = contents_of(linker, section);
    const Elf64_Half *versions = contents_of(linker, find_section(linker, SHT_GNU_versym));
    size_t count = section->sh_size / sizeof *symbols;
    uint32_t *numbers = ARENA_ARRAY(linker->arena, uint32_t, count);
    symbol_table_t table = {0};
    text_append(linker->arena, &table.names, contents_of(linker, names), names->sh_size);
    for (size_t i = 0; i < count; i++) {
        if (symbols[i].st_shndx != SHN_UNDEF)
            continue;
        numbers[i] = table.count;
        add_symbol(linker->arena, &table, symbols[i], versions[i]);
    }
    for (size_t i = 0; i < linker->section_count; i++) {
        if (linker->sections[i].sh_type == SHT_RELA)
            renumber_relocations(linker, &linker->sections[i], symbols, numbers);
    }
    return table;
}

// mov $index, %r11d; jmp exported
static size_t add_jump(linker_t *linker, uint32_t index)
{
    pad(linker->arena, &linker->payload, JUMP_SIZE);
    size_t address = linker->address + linker->payload.length;
    uint8_t code[] = {0x41, 0xbb, 0, 0, 0, 0, 0xe9, 0, 0, 0, 0};
    uint32_t distance =
        (uint32_t)(address_of(linker, linker->output->entries.exported) - (address + sizeof code));
    memcpy(code + 2, &index, sizeof index);
    memcpy(code + 7, &distance, sizeof distance);
    add_to_payload(linker, code, sizeof code, 1);
    return address;
}

// The System V ABI's.
static uint32_t name_hash(const char *name)
{
    uint32_t hash = 0;
    for (; *name; name++) {
        hash = (hash << 4) + (uint8_t)*name;
        hash ^= hash >> 24 & 0xf0;
    }
    return hash & 0x0fffffff;
}

static void replace_hash_table(linker_t *linker, const symbol_table_t *table)
{
    uint32_t count = table->count;
    uint32_t *words = ARENA_ARRAY(linker->arena, uint32_t, 2 + 2 * (size_t)count);
    uint32_t *buckets = words + 2, *chains = buckets + count;
    words[0] = words[1] = count;
    const Elf64_Sym *symbols = (const Elf64_Sym *)table->symbols.bytes;
    for (uint32_t i = 1; i < count; i++) {
        uint32_t *bucket = &buckets[name_hash(table->names.bytes + symbols[i].st_name) % count];
        chains[i] = *bucket;
        *bucket = i;
    }
    Elf64_Shdr *section = find_section(linker, SHT_GNU_HASH);
    section->sh_type = SHT_HASH;
    section->sh_entsize = sizeof *words;
    find_tag(linker, DT_GNU_HASH)->d_tag = DT_HASH;
    replace_table(linker, section, DT_HASH,
                  &(text_t){(char *)words, (2 + 2 * (size_t)count) * sizeof *words});
}

static symbol_table_t add_exports(linker_t *linker)
{
    symbol_table_t table = keep_imports(linker);
    for (uint32_t i = 0; i < list_length(linker->output->exports); i++) {
        const string_t *name = (string_t *)list_items(linker->output->exports)[i];
        Elf64_Sym symbol = {
            .st_name = add_name(linker->arena, &table, name->bytes),
            .st_info = ELF64_ST_INFO(STB_GLOBAL, STT_FUNC),
            .st_shndx = linker->section_count, // The payload's.
            .st_value = add_jump(linker, i),
        };
        add_symbol(linker->arena, &table, symbol, VER_NDX_GLOBAL);
    }
    find_tag(linker, DT_SONAME)->d_un.d_val =
        add_name(linker->arena, &table, linker->output->library_name);
    return table;
}

static void replace_symbols(linker_t *linker, const symbol_table_t *table)
{
    Elf64_Shdr *section = find_section(linker, SHT_DYNSYM);
    replace_hash_table(linker, table);
    replace_table(linker, section, DT_SYMTAB, &table->symbols);
    replace_table(linker, &linker->sections[section->sh_link], DT_STRTAB, &table->names);
    replace_table(linker, find_section(linker, SHT_GNU_versym), DT_VERSYM, &table->versions);
    find_tag(linker, DT_STRSZ)->d_un.d_val = table->names.length;
}

// Headers.

// Loadable segments must be listed by rising address, so the new one goes last.
static void add_segment(const linker_t *linker)
{
    Elf64_Phdr *spare = linker->segments, *last = spare + linker->header->e_phnum - 1;
    while (spare->p_type != PT_NOTE || spare->p_align != SPARE_NOTE_ALIGNMENT) {
        if (spare++ == last)
            fatal("the runtime has no spare program header");
    }
    memmove(spare, spare + 1, (size_t)(last - spare) * sizeof *spare);
    *last = (Elf64_Phdr){PT_LOAD,
                         PF_R | PF_X,
                         linker->offset,
                         linker->address,
                         linker->address,
                         linker->payload.length,
                         linker->payload.length,
                         PAGE_SIZE};
}

// Debugging information is left behind.
static void add_section_headers(const linker_t *linker, text_t *file, size_t own_size)
{
    static const char own_name[] = ".joule";
    Elf64_Shdr names = linker->sections[linker->header->e_shstrndx];
    Elf64_Shdr own = {(uint32_t)names.sh_size,  SHT_PROGBITS,   SHF_ALLOC | SHF_EXECINSTR,
                      linker->address,          linker->offset, own_size,
                      .sh_addralign = PAGE_SIZE};
    const char *old_names = contents_of(linker, &names);
    names.sh_offset = file->length;
    text_append(linker->arena, file, old_names, names.sh_size);
    text_append(linker->arena, file, own_name, sizeof own_name);
    names.sh_size += sizeof own_name;
    pad(linker->arena, file, sizeof(uint64_t));

    Elf64_Ehdr *header = (Elf64_Ehdr *)file->bytes;
    header->e_shoff = file->length;
    header->e_shstrndx = linker->section_count + 1;
    header->e_shnum = linker->section_count + 2;
    text_append(linker->arena, file, linker->sections, linker->section_count * sizeof own);
    text_append(linker->arena, file, &own, sizeof own);
    text_append(linker->arena, file, &names, sizeof names);
}

void standalone_link(const standalone_t *output, arena_t *arena, text_t *file)
{
    linker_t linker = {output, arena};
    read_runtime(&linker);
    place_payload(&linker);

    add_to_payload(&linker, &output->payload, sizeof(payload_t), 1);
    symbol_table_t table = output->library_name ? add_exports(&linker) : (symbol_table_t){0};
    size_t image = add_to_payload(&linker, output->image, output->payload.image.size, PAGE_SIZE);
    ((payload_t *)linker.payload.bytes)->image.offset = image;
    pad(arena, &linker.payload, PAGE_SIZE); // The image's pages will move, and nothing else must.
    size_t own_size = linker.payload.length;
    if (output->library_name)
        replace_symbols(&linker, &table);
    else
        linker.header->e_entry = address_of(&linker, output->entries.process);
    add_segment(&linker);

    text_append(arena, file, linker.runtime, linker.offset);
    text_append(arena, file, linker.payload.bytes, linker.payload.length);
    add_section_headers(&linker, file, own_size);
}
