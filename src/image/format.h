// The image file: a header, the roots, the objects, then a bitmap of the words that are addresses.
//
// Objects look exactly as they do in memory, all permanent, and the addresses in them and in the
// roots are right if the file is mapped at `base`.
#pragma once
#include "support/common.h"

#define IMAGE_MAGIC "JOULEIMG"

// Free in ordinary processes, and also under the sanitizers and valgrind.
#define IMAGE_PREFERRED_BASE ((uintptr_t)0x550000000000)

typedef struct {
    char magic[8];
    char build_id[64];
    uint64_t base;
    uint64_t file_size;
    uint64_t bitmap_offset; // One bit for each word before it.
    uint64_t world, gensyms;
    uint64_t root_count;
    uint64_t roots[];
} image_header_t;

static inline size_t image_bitmap_size(size_t bitmap_offset)
{
    return align_up(bitmap_offset / sizeof(uint64_t), 64) / 8;
}
