// Fuzzes the reading of an image's header, from files of several lengths. Each input is also tried
// with its build id and checksum put right, to reach the checks behind those. Whatever is accepted
// must describe only parts of its file.
#include "image/mapped.h"
#include "support/build_id.h"
#include <sys/mman.h>
#include <unistd.h>

enum { LARGEST_FILE = 1 << 30 };

static void try_file(const void *bytes, size_t size, size_t file_size)
{
    static int file;
    if (!file)
        file = memfd_create("image", 0);
    if (ftruncate(file, 0) || pwrite(file, bytes, size, 0) < 0 || ftruncate(file, (off_t)file_size))
        abort();
    header_room_t room;
    if (mapped_read_header(file, &room))
        return;
    const image_header_t *header = &room.header;
    const image_span_t spans[] = {header->bitmap, header->beneath, header->links, header->uses,
                                  header->notes};
    assert(header->file_size == file_size && image_header_size(header->root_count) <= file_size);
    for (size_t i = 0; i < COUNT_OF(spans); i++)
        assert((unsigned __int128)spans[i].offset + spans[i].size <= file_size);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    try_file(bytes, size, size);
    header_room_t room = {0};
    image_header_t *header = memcpy(&room, bytes, size < sizeof room ? size : sizeof room);
    strncpy(header->build_id, runtime_build_id(), sizeof header->build_id);
    if (header->root_count <= (sizeof room - sizeof *header) / sizeof(uint64_t))
        header->header_sum = image_sum_header(header);
    try_file(&room, sizeof room, size);
    try_file(&room, sizeof room, header->file_size % LARGEST_FILE);
    return 0;
}
