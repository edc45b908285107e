// Reads the build id from the note that the linker put in the runtime.
#include "support/build_id.h"
#include "support/common.h"
#include <link.h>
#include <stdio.h>

enum { LONGEST_BUILD_ID = 20 };

static bool holds_this_code(const struct dl_phdr_info *object)
{
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        uintptr_t offset = (uintptr_t)holds_this_code - (object->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_LOAD && offset < segment->p_memsz)
            return true;
    }
    return false;
}

static void read_build_id_note(const char *note, const char *end, size_t alignment, char *text)
{
    while (note < end) {
        const ElfW(Nhdr) *header = (const ElfW(Nhdr) *)note;
        const char *contents = note + align_up(sizeof(*header) + header->n_namesz, alignment);
        if (header->n_type == NT_GNU_BUILD_ID) {
            for (size_t i = 0; i < header->n_descsz && i < LONGEST_BUILD_ID; i++)
                snprintf(text + 2 * i, 3, "%02x", (unsigned char)contents[i]);
        }
        note = contents + align_up(header->n_descsz, alignment);
    }
}

static int find_build_id(struct dl_phdr_info *object, size_t size, void *text)
{
    if (!holds_this_code(object))
        return 0;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        const char *start = (const char *)(object->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_NOTE)
            read_build_id_note(start, start + segment->p_memsz, segment->p_align, text);
    }
    return 1;
}

const char *runtime_build_id(void)
{
    static char text[2 * LONGEST_BUILD_ID + 1];
    if (!text[0])
        dl_iterate_phdr(find_build_id, text);
    if (!text[0])
        fatal("the runtime was linked without --build-id");
    return text;
}
