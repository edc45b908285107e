// Reading and writing file descriptors for Base. A call that may block lets other threads collect.
// Failures come back as a negated errno.
#include "gc/gc.h"
#include <errno.h>
#include <poll.h>
#include <unistd.h>

// Ends a call that may have blocked. Returns whether a signal cut it short, which is then answered.
static bool was_interrupted(ssize_t *result)
{
    if (*result < 0)
        *result = -errno;
    gc_safe_leave(jl_current_task);
    if (*result == -EINTR)
        gc_safepoint(jl_current_task);
    return *result == -EINTR;
}

ssize_t descriptor_read(int fd, char *bytes, size_t capacity)
{
    ssize_t count;
    do {
        gc_safe_enter(jl_current_task);
        count = read(fd, bytes, capacity);
    } while (was_interrupted(&count));
    return count;
}

// Writes some of the bytes.
ssize_t descriptor_write_some(int fd, const char *bytes, size_t count)
{
    ssize_t written;
    do {
        gc_safe_enter(jl_current_task);
        written = write(fd, bytes, count);
    } while (was_interrupted(&written));
    return written;
}

// Writes all of the bytes.
ssize_t descriptor_write(int fd, const char *bytes, size_t count)
{
    for (size_t written = 0; written < count;) {
        ssize_t more = descriptor_write_some(fd, bytes + written, count - written);
        if (more < 0)
            return more;
        written += (size_t)more;
    }
    return (ssize_t)count;
}

bool descriptor_is_ready(int fd, int events)
{
    return poll(&(struct pollfd){.fd = fd, .events = (short)events}, 1, 0) > 0;
}
