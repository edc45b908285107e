// Starting from the image inside an executable or library. No file is opened: the pages that the
// system has mapped are moved to the image's address.
#include "image/mapped.h"
#include "image/standalone.h"
#include "support/library.h"
#include <elf.h>
#include <errno.h>
#include <lz4.h>
#include <sys/mman.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker defines these.
extern const Elf64_Ehdr __ehdr_start __attribute__((visibility("hidden")));
extern const char _end[] __attribute__((visibility("hidden")));
// NOLINTEND(bugprone-reserved-identifier)

enum { HUGE_PAGE = 2 << 20 };

const payload_t *standalone_payload(void)
{
    const char *base = (const char *)&__ehdr_start;
    const Elf64_Phdr *segments = (const Elf64_Phdr *)(base + __ehdr_start.e_phoff);
    for (size_t i = 0; i < __ehdr_start.e_phnum; i++) {
        if (segments[i].p_type == PT_LOAD &&
            (uintptr_t)base + segments[i].p_vaddr >= (uintptr_t)_end)
            return (const payload_t *)(base + segments[i].p_vaddr);
    }
    return NULL;
}

static const char *unpack(void *image, size_t size, const void *packed, size_t packed_size)
{
    const char *problem;
    __typeof__(LZ4_decompress_safe) *decompress =
        library_find_symbol(PACKING_LIBRARY, "LZ4_decompress_safe", &problem);
    if (!decompress)
        return problem;
    madvise(image, size & ~(size_t)(HUGE_PAGE - 1), MADV_HUGEPAGE);
    madvise(image, size, MADV_POPULATE_WRITE);
    bool is_whole = decompress(packed, image, (int)packed_size, (int)size) == (int)size;
    return is_whole ? NULL : "its image is damaged";
}

const char *standalone_load(const payload_t *payload)
{
    const int access = PROT_READ | PROT_WRITE;
    char *stored = (char *)payload + payload->image.offset;
    size_t size = payload->packed_from ? payload->packed_from : payload->image.size;
    // Reading past the end of a file that is cut short would be a bus error.
    uintptr_t last_page = (uintptr_t)(stored + payload->image.size - 1) & ~(uintptr_t)4095;
    if (madvise((void *)last_page, 1, MADV_POPULATE_READ) != 0 && errno == EFAULT)
        return "it is cut short";
    void *image = mmap((void *)IMAGE_PREFERRED_BASE, align_up(size, HUGE_PAGE), access,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (image == MAP_FAILED)
        return strerror(errno);
    const char *fault = NULL;
    if (payload->packed_from)
        fault = unpack(image, size, stored, payload->image.size);
    else if (mremap(stored, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, image) == MAP_FAILED ||
             mprotect(image, size, access) != 0)
        fault = strerror(errno);
    if (!fault && !(fault = mapped_check_header(image, size)))
        mapped_start_from(image);
    return fault;
}
