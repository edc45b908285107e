// Checking and relocating images, and the list of those in use. It only grows, so readers need no
// lock.
#include "image/mapped.h"
#include "image/processor.h"
#include "object/object.h"
#include "support/build_id.h"
#include <sys/stat.h>
#include <unistd.h>

static _Atomic(const mapped_image_t *) newest;

const mapped_image_t *mapped_newest(void)
{
    return newest;
}

const image_header_t *mapped_system_image(void)
{
    const mapped_image_t *mapped = newest;
    while (mapped && mapped->older)
        mapped = mapped->older;
    return mapped ? mapped->image : NULL;
}

void mapped_add(image_header_t *image)
{
    mapped_image_t *mapped = must_malloc(sizeof *mapped);
    *mapped = (mapped_image_t){image, newest};
    while (!atomic_compare_exchange_weak(&newest, &mapped->older, mapped))
        continue;
}

const image_header_t *mapped_holder(const void *address)
{
    for (const mapped_image_t *mapped = newest; mapped; mapped = mapped->older) {
        if ((uintptr_t)address - (uintptr_t)mapped->image <= mapped->image->bitmap.offset)
            return mapped->image;
    }
    return NULL;
}

static bool is_inside(image_span_t span, const image_header_t *header)
{
    return span.offset % sizeof(uint64_t) == 0 && span.offset <= header->file_size &&
           span.size <= header->file_size - span.offset;
}

static bool is_consistent(const image_header_t *header)
{
    uint64_t covered = header->bitmap.offset / sizeof(uint64_t);
    return header->kind <= IMAGE_PACKAGE && is_inside(header->bitmap, header) &&
           header->bitmap.size <= align_up(covered, 64) / 8 && is_inside(header->beneath, header) &&
           is_inside(header->links, header) && is_inside(header->uses, header) &&
           is_inside(header->notes, header);
}

const char *mapped_check_header(const image_header_t *header, size_t size)
{
    if (size < sizeof header->magic ||
        memcmp(header->magic, IMAGE_MAGIC, sizeof header->magic) != 0)
        return "it is not a Joule image";
    if (size < sizeof *header)
        return "it is cut short";
    if (strncmp(header->build_id, runtime_build_id(), sizeof header->build_id) != 0)
        return "it was made by another build of Joule";
    size_t root_count = header->kind == IMAGE_SYSTEM ? object_root_count : PACKAGE_ROOT_COUNT;
    if (size < image_header_size(root_count))
        return "it is cut short";
    if (header->root_count != root_count || header->header_sum != image_sum_header(header) ||
        !is_consistent(header))
        return "its header is damaged";
    if (size != header->file_size)
        return size < header->file_size ? "it is cut short" : "it is longer than its header says";
    return processor_check(header->features);
}

const char *mapped_read_header(int file, header_room_t *room)
{
    assert(image_header_size(object_root_count) <= sizeof *room);
    struct stat status;
    if (fstat(file, &status) || pread(file, room, sizeof *room, 0) < 0)
        return "it is not a Joule image";
    return mapped_check_header(&room->header, (size_t)status.st_size);
}

void mapped_relocate(image_header_t *image)
{
    uint64_t *words = (uint64_t *)image;
    uint64_t distance = (uintptr_t)image - image->base;
    const uint64_t *bitmap = image_at(image, image->bitmap.offset);
    size_t count = distance ? image->bitmap.size / sizeof(uint64_t) : 0;
    for (size_t i = 0; i < count; i++) {
        for (uint64_t bits = bitmap[i]; bits; bits &= bits - 1)
            words[64 * i + (size_t)__builtin_ctzll(bits)] += distance;
    }
}

void mapped_start_from(image_header_t *image)
{
    mapped_relocate(image);
    mapped_add(image);
    for (size_t i = 0; i < object_root_count; i++)
        *object_roots[i] = (jl_value_t *)image->roots[i];
    counters.world = image->world;
    counters.gensyms = image->gensyms;
}
