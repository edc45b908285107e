// The images that this process has mapped, and the steps that mapping any of them takes.
#pragma once
#include "image/format.h"

typedef struct mapped_image {
    image_header_t *image;
    const struct mapped_image *older; // The oldest is the system image.
} mapped_image_t;

const mapped_image_t *mapped_newest(void);
const image_header_t *mapped_system_image(void); // NULL while bootstrapping.
void mapped_add(image_header_t *image);

// The image that `address` lies in, or NULL.
const image_header_t *mapped_holder(const void *address);

// Room for a header with its roots.
typedef union {
    image_header_t header;
    char bytes[2048];
} header_room_t;

// Reads and checks the header of an open file. Returns NULL, or why the image is refused.
const char *mapped_read_header(int file, header_room_t *room);

// The same for a header that is in memory, of a file with `size` bytes.
const char *mapped_check_header(const image_header_t *header, size_t size);

// Makes the addresses in an image right for where it lies.
void mapped_relocate(image_header_t *image);

// Makes a system image the heap of this process.
void mapped_start_from(image_header_t *image);
