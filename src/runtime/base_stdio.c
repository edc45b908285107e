// Delivery of standard output and error for Base.
//
// Output goes through C's `stdout`, so it stays in order with what C libraries print. Sparse output
// is delivered at once. A burst is left to the buffer, and a short-lived thread delivers what
// remains of it, so a reader never waits more than a moment for text that was printed.
#include "runtime/base_stdio.h"

#include "gc/gc.h"
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <sys/ioctl.h>
#include <time.h>

enum { WRITES_BEFORE_BUFFERING = 256, DELIVERY_INTERVAL_NS = 20 * 1000 * 1000 };

// Both are guarded by the lock of `stdout`.
static int direct_writes;
static bool deliverer_running;

static void *deliver_until_idle(void *unused)
{
    (void)unused;
    for (bool idle = false; !idle;) {
        nanosleep(&(struct timespec){.tv_nsec = DELIVERY_INTERVAL_NS}, NULL);
        flockfile(stdout);
        idle = __fpending(stdout) == 0;
        if (idle) {
            deliverer_running = false;
            direct_writes = 0;
        } else {
            (void)fflush(stdout); // The next write meets the same error, and reports it.
        }
        funlockfile(stdout);
    }
    return NULL;
}

static bool start_deliverer(void)
{
    sigset_t all;
    sigset_t previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous); // The thread inherits the mask.
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, deliver_until_idle, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    if (started)
        pthread_detach(thread);
    return started;
}

static bool put(FILE *stream, const char *bytes, size_t count, bool newline)
{
    return fwrite(bytes, 1, count, stream) == count && (!newline || fputc('\n', stream) != EOF);
}

int stdio_write(int fd, const char *bytes, size_t count, bool newline)
{
    gc_safe_enter(jl_current_task); // The reader may be slow.
    flockfile(stdout);
    bool succeeded;
    if (fd == 2) {
        (void)fflush(stdout); // The two often share a destination.
        succeeded = put(stderr, bytes, count, newline);
    } else {
        if (!deliverer_running && ++direct_writes > WRITES_BEFORE_BUFFERING)
            deliverer_running = start_deliverer();
        succeeded = put(stdout, bytes, count, newline) && (deliverer_running || !fflush(stdout));
    }
    int status = succeeded ? 0 : -errno;
    funlockfile(stdout);
    gc_safe_leave(jl_current_task);
    return status;
}

bool stdio_try_write(const _Atomic uint8_t *lock_state, const char *bytes, size_t count,
                     bool newline)
{
    if (ftrylockfile(stdout) != 0)
        return false;
    // A task that locks the stream after this test writes after the unlock below.
    bool fits = deliverer_running && *lock_state == 0 && !__flbf(stdout) &&
                __fpending(stdout) + count + 1 < __fbufsize(stdout);
    if (fits && count == 1)
        putc_unlocked(*bytes, stdout);
    else if (fits)
        fwrite_unlocked(bytes, 1, count, stdout);
    if (fits && newline)
        putc_unlocked('\n', stdout);
    funlockfile(stdout);
    return fits;
}

int stdio_flush(void)
{
    return fflush(stdout) == 0 ? 0 : -errno;
}

uint32_t stdio_terminal_size(int fd)
{
    struct winsize size;
    if (ioctl(fd, TIOCGWINSZ, &size) != 0 || size.ws_row == 0 || size.ws_col == 0)
        return 0;
    return (uint32_t)size.ws_row << 16 | size.ws_col;
}
