// Mapping an image. At its preferred address this touches nothing but the header.
#include "image/format.h"
#include "image/image.h"
#include "support/build_id.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

// Returns NULL, or what is wrong with the file.
static const char *check_header(int file, image_header_t *header)
{
    struct stat status;
    if (fstat(file, &status) || pread(file, header, sizeof(*header), 0) != sizeof(*header) ||
        memcmp(header->magic, IMAGE_MAGIC, sizeof(header->magic)) != 0)
        return "it is not a Joule image";
    if (strncmp(header->build_id, runtime_build_id(), sizeof(header->build_id)) != 0)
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
