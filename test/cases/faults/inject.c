// A library to preload, which makes one call go wrong. $FAULT says how, and $FAULT_AT at which
// call:
//   memory   the allocation fails
//   space    this write to a file, and every later one, finds the disk full
//   kill     the process dies halfway through this write to a file, or just before this rename
// When the fault strikes, the file that $FAULT_MARK names is made.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the C library's own entry points.
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
// NOLINTEND(bugprone-reserved-identifier)

static const char *fault = "", *mark;
static atomic_long calls_left;

__attribute__((constructor)) static void read_settings(void)
{
    calls_left = strtol(getenv("FAULT_AT"), NULL, 10);
    mark = getenv("FAULT_MARK");
    fault = getenv("FAULT");
}

static bool strikes(const char *kind, int error)
{
    if (strcmp(fault, kind) != 0)
        return false;
    long left = --calls_left;
    if (left == 0)
        close(open(mark, O_WRONLY | O_CREAT, 0600));
    if (left > 0 || (left < 0 && error != ENOSPC))
        return false;
    errno = error;
    return true;
}

void *malloc(size_t size)
{
    return strikes("memory", ENOMEM) ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return strikes("memory", ENOMEM) ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    return strikes("memory", ENOMEM) ? NULL : __libc_realloc(block, size);
}

void *mmap(void *address, size_t size, int access, int flags, int file, off_t offset)
{
    if (strikes("memory", ENOMEM))
        return MAP_FAILED;
    return (void *)syscall(SYS_mmap, address, size, access, flags, file, offset);
}

ssize_t write(int file, const void *bytes, size_t size)
{
    struct stat status;
    bool is_file = file > STDERR_FILENO && fstat(file, &status) == 0 && S_ISREG(status.st_mode);
    if (is_file && strikes("space", ENOSPC))
        return -1;
    if (is_file && strikes("kill", 0)) {
        syscall(SYS_write, file, bytes, size / 2);
        raise(SIGKILL);
    }
    return syscall(SYS_write, file, bytes, size);
}

int rename(const char *from, const char *to)
{
    if (strikes("kill", 0))
        raise(SIGKILL);
    return (int)syscall(SYS_rename, from, to);
}
