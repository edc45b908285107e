// Mapping a system image. At its preferred address this touches nothing but the header.
#include "image/image.h"
#include "image/mapped.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static const char *map_image(int file, const image_header_t *header)
{
    if (header->kind != IMAGE_SYSTEM)
        return "it is a package image";
    // The address is a hint: if it is taken the system picks another.
    image_header_t *image =
        mmap((void *)header->base, header->file_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
    if (image == MAP_FAILED)
        return strerror(errno);
    mapped_start_from(image);
    return NULL;
}

static const char *check_contents(int file, const image_header_t *header)
{
    image_header_t *image = mmap(NULL, header->file_size, PROT_READ, MAP_PRIVATE, file, 0);
    if (image == MAP_FAILED)
        return strerror(errno);
    bool is_whole = image_sum_contents(image) == image->id;
    munmap(image, header->file_size);
    return is_whole ? NULL : "its contents are damaged";
}

static const char *with_image(const char *path, const char *(*use)(int, const image_header_t *))
{
    header_room_t room;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    const char *fault = file < 0 ? strerror(errno) : mapped_read_header(file, &room);
    if (!fault)
        fault = use(file, &room.header);
    if (file >= 0)
        close(file);
    if (!fault)
        return NULL;
    static char message[PATH_MAX + 256];
    snprintf(message, sizeof(message), "cannot load the image %s: %s", path, fault);
    return message;
}

const char *image_load(const char *path)
{
    return with_image(path, map_image);
}

const char *image_verify(const char *path)
{
    return with_image(path, check_contents);
}
