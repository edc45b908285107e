// The image file: a header, the roots, the objects, a bitmap of the words that are addresses, and
// in a package image the tables that link it to the images beneath.
//
// Objects look exactly as they do in memory, all permanent, and the addresses in them and in the
// roots are right if the file is mapped at `base`. Everything before the bitmap may be written once
// it is mapped.
#pragma once
#include "support/hash.h"

#define IMAGE_MAGIC "JOULEIMG"

// Free in ordinary processes, and also under the sanitizers and valgrind.
#define IMAGE_PREFERRED_BASE ((uintptr_t)0x550000000000)

// Trimmed images are compressed. Zstandard would save a further tenth, but double the start-up.
#define PACKING_LIBRARY "liblz4.so.1"

typedef enum { IMAGE_SYSTEM, IMAGE_PACKAGE } image_kind_t;

typedef struct {
    uint64_t offset, size; // In bytes.
} image_span_t;

typedef struct {
    char magic[8];
    char build_id[48];
    uint64_t header_sum; // Of what follows, up to the end of the roots.
    uint64_t id;         // The same for the rest of the file; other images know this one by it.
    uint64_t kind;       // An image_kind_t.
    uint64_t base;
    uint64_t file_size;
    uint64_t features; // Those of the processor that its machine code needs.
    uint64_t world;    // In a package image that is loaded, the world that its methods complete.
    uint64_t gensyms;
    image_span_t bitmap; // One bit for each word before it.

    uint64_t system_id;   // Of a package image: the system image that it was made on.
    image_span_t beneath; // The ids of the images that it refers to.
    image_span_t links;   // image_link_t, in the order in which to resolve them.
    image_span_t uses;    // For each link in turn, the indices of the words that refer to it.
    image_span_t notes;   // The loader's own record.

    uint64_t root_count;
    uint64_t roots[];
} image_header_t;

// An object that a package image shares with the rest of the process. All but an import have a
// copy in the file, which gives way if the process has the same one already.
typedef enum {
    LINK_IMPORT,
    LINK_SYMBOL,
    LINK_BINDING,  // Of a module in an image beneath.
    LINK_TYPE,     // After the types that its parameters mention.
    LINK_INSTANCE, // Of the type just before it.
    LINK_SPECIALIZATION,
    LINK_KIND_COUNT
} image_link_kind_t;

typedef struct {
    uint64_t offset; // Of the object, in this image or that of an import.
    uint32_t use_count;
    uint16_t kind;  // An image_link_kind_t.
    uint16_t image; // Of an import: an index into `beneath`.
} image_link_t;

typedef enum {
    PACKAGE_VALUE,
    PACKAGE_MODULES,
    PACKAGE_METHODS,
    PACKAGE_CODE,
    PACKAGE_ROOT_COUNT
} package_root_t;

static inline size_t image_header_size(size_t root_count)
{
    return sizeof(image_header_t) + root_count * sizeof(uint64_t);
}

static inline void *image_at(const image_header_t *image, size_t offset)
{
    return (char *)image + offset;
}

static inline uint64_t image_sum_header(const image_header_t *image)
{
    size_t start = offsetof(image_header_t, id);
    return hash_bytes(image_at(image, start), image_header_size(image->root_count) - start, 0);
}

// Needs the whole file, as it was written.
static inline uint64_t image_sum_contents(const image_header_t *image)
{
    size_t start = image_header_size(image->root_count);
    return hash_bytes(image_at(image, start), image->file_size - start, 0);
}
