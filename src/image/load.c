// Mapping an image. At its preferred address this touches nothing but the header.
#include "image/format.h"
#include "image/image.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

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

const char *image_build_id(void)
{
    static char text[2 * LONGEST_BUILD_ID + 1];
    if (!text[0])
        dl_iterate_phdr(find_build_id, text);
    if (!text[0])
        fatal("the runtime was linked without --build-id");
    return text;
}

// Returns NULL, or what is wrong with the file.
static const char *check_header(int file, image_header_t *header)
{
    struct stat status;
    if (fstat(file, &status) || pread(file, header, sizeof(*header), 0) != sizeof(*header) ||
        memcmp(header->magic, IMAGE_MAGIC, sizeof(header->magic)) != 0)
        return "it is not a Joule image";
    if (strncmp(header->build_id, image_build_id(), sizeof(header->build_id)) != 0)
        return "it was made by another build of Joule";
    if (header->file_size != (uint64_t)status.st_size || header->root_count != object_root_count ||
        header->base != IMAGE_PREFERRED_BASE ||
        header->bitmap_offset + image_bitmap_size(header->bitmap_offset) != header->file_size)
        return "it is truncated or damaged";
    return NULL;
}

static void relocate(image_header_t *image)
{
    uint64_t *words = (uint64_t *)image;
    uint64_t distance = (uintptr_t)image - image->base;
    const uint64_t *bitmap = words + image->bitmap_offset / sizeof(uint64_t);
    size_t count = image_bitmap_size(image->bitmap_offset) / sizeof(uint64_t);
    for (size_t i = 0; i < count; i++) {
        for (uint64_t bits = bitmap[i]; bits; bits &= bits - 1)
            words[64 * i + (size_t)__builtin_ctzll(bits)] += distance;
    }
}

static const char *map_image(int file)
{
    image_header_t header;
    const char *fault = check_header(file, &header);
    if (fault)
        return fault;
    // The address is a hint: if it is taken the system picks another.
    image_header_t *image =
        mmap((void *)header.base, header.file_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
    if (image == MAP_FAILED)
        return strerror(errno);
    if ((uintptr_t)image != header.base)
        relocate(image);
    for (size_t i = 0; i < object_root_count; i++)
        *object_roots[i] = (jl_value_t *)image->roots[i];
    counters.world = header.world;
    counters.gensyms = header.gensyms;
    return NULL;
}

const char *image_load(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    const char *fault = file < 0 ? strerror(errno) : map_image(file);
    if (file >= 0)
        close(file);
    if (!fault)
        return NULL;
    static char message[PATH_MAX + 128];
    snprintf(message, sizeof(message), "cannot load the image %s: %s", path, fault);
    return message;
}
