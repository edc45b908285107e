// Writing files atomically.
#include "image/output.h"
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

int output_write(const char *path, const void *bytes, size_t size, mode_t mode)
{
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
    if (file < 0)
        return errno;
    int failure = 0;
    for (size_t done = 0; done < size && !failure;) {
        ssize_t count = write(file, (const char *)bytes + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            failure = errno;
    }
    return close(file) && !failure ? errno : failure;
}

char *output_draft_path(arena_t *arena, const char *path)
{
    text_t draft = {0};
    text_format(arena, &draft, "%s.%d.tmp", path, getpid());
    return draft.bytes;
}

int output_finish(const char *draft, const char *path, int failure)
{
    if (!failure && rename(draft, path))
        failure = errno;
    if (failure)
        unlink(draft);
    return failure;
}

int output_replace(const char *path, const void *bytes, size_t size, mode_t mode)
{
    arena_t arena = {0};
    const char *draft = output_draft_path(&arena, path);
    int failure = output_finish(draft, path, output_write(draft, bytes, size, mode));
    arena_free(&arena);
    return failure;
}

bool output_shows_progress(void)
{
    return isatty(STDERR_FILENO);
}

void output_progress(const char *format, ...)
{
    if (!output_shows_progress())
        return;
    va_list arguments;
    va_start(arguments, format);
    fputs("\r\033[K", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
}
