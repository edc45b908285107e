// Reading and writing file descriptors for Base. A call that may block lets other threads collect.
// Failures come back as a negated errno.
#include "gc/gc.h"
#include <errno.h>
#include <poll.h>
#include <unistd.h>

ssize_t descriptor_read(int fd, char *bytes, size_t capacity)
{
    gc_safe_enter(jl_current_task);
    ssize_t count;
    do
        count = read(fd, bytes, capacity);
    while (count < 0 && errno == EINTR);
    count = count < 0 ? -errno : count;
    gc_safe_leave(jl_current_task);
    return count;
}

// Writes all of the bytes.
ssize_t descriptor_write(int fd, const char *bytes, size_t count)
{
    gc_safe_enter(jl_current_task);
    ssize_t written = 0;
    while (written >= 0 && (size_t)written < count) {
        ssize_t more = write(fd, bytes + written, count - (size_t)written);
        if (more >= 0 || errno != EINTR)
            written = more < 0 ? -errno : written + more;
    }
    gc_safe_leave(jl_current_task);
    return written;
}

bool descriptor_is_ready(int fd, int events)
{
    return poll(&(struct pollfd){.fd = fd, .events = (short)events}, 1, 0) > 0;
}
