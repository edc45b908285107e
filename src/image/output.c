// Writing files atomically.
#include "image/output.h"
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

// Linux caches a file in pieces as large as the writes, and maps a whole piece at each fault.
enum { PIECE = 64 << 10 };

static int write_file(const char *path, const void *bytes, size_t size, mode_t mode)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file < 0)
        return errno;
    int failure = 0;
    for (size_t done = 0; done < size && !failure;) {
        ssize_t count =
            write(file, (const char *)bytes + done, size - done < PIECE ? size - done : PIECE);
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            failure = errno;
    }
    return close(file) && !failure ? errno : failure;
}

int output_check(const char *path)
{
    struct stat status;
    // Renaming would put a file in the place of a device.
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : EEXIST;
    char *copy = must_strdup(path);
    int failure = access(dirname(copy), W_OK) == 0 ? 0 : errno;
    free(copy);
    return failure;
}

int output_replace(const char *path, const void *bytes, size_t size, mode_t mode)
{
    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%s.%d.tmp", path, getpid()) >= (int)sizeof draft)
        return ENAMETOOLONG;
    // Neither Ctrl-C nor a limit on the size of files may leave the draft behind.
    sigset_t held, before;
    sigfillset(&held);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    void (*on_too_large)(int) = signal(SIGXFSZ, SIG_IGN);
    unlink(draft);
    int failure = write_file(draft, bytes, size, mode);
    if (!failure && rename(draft, path))
        failure = errno;
    if (failure)
        unlink(draft);
    signal(SIGXFSZ, SIG_IGN); // Discards one that is pending.
    signal(SIGXFSZ, on_too_large);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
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
