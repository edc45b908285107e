// The terminal's modes, for the REPL's line editor.
//
// Invariant: a signal that ends the process while the terminal is raw puts it back first.
#include "support/common.h"
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <termios.h>
#include <unistd.h>
#include <uv.h>

enum { STALL_MILLISECONDS = 200 };

static const int ending_signals[] = {SIGHUP, SIGQUIT, SIGABRT, SIGTERM};
static struct sigaction displaced_actions[COUNT_OF(ending_signals)];

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // Orders changes of mode.
static struct termios cooked, raw;
static volatile sig_atomic_t raw_descriptor = -1, brackets_pastes;
static uv_async_t *_Atomic resize_listener;

// Asks the terminal to mark the two ends of pasted text, or to stop. Safe in a signal handler.
void terminal_bracket_pastes(bool on)
{
    if (on != brackets_pastes && write(STDOUT_FILENO, on ? "\033[?2004h" : "\033[?2004l", 8) > 0)
        brackets_pastes = on;
}

static void leave_raw(void)
{
    terminal_bracket_pastes(false);
    if (raw_descriptor < 0)
        return;
    tcsetattr(raw_descriptor, TCSANOW, &cooked);
    raw_descriptor = -1;
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        sigaction(ending_signals[i], &displaced_actions[i], NULL);
}

static void leave_raw_and_resend(int signal_number)
{
    leave_raw();
    raise(signal_number);
}

static bool has_input(int descriptor, int timeout)
{
    return poll(&(struct pollfd){descriptor, POLLIN}, 1, timeout) > 0;
}

// A task that never yields keeps the editor from its keys. While they lie unread, Ctrl-C is made a
// signal again, which does reach that task.
static void *watch_for_stalls(void *argument)
{
    int descriptor = (int)(intptr_t)argument;
    for (bool was_stalled = false;;) {
        has_input(descriptor, was_stalled ? 0 : -1);
        poll(NULL, 0, STALL_MILLISECONDS);
        pthread_mutex_lock(&lock);
        bool is_stalled = raw_descriptor >= 0 && has_input(descriptor, 0);
        struct termios mode = raw;
        mode.c_lflag |= is_stalled ? ISIG : 0;
        if (raw_descriptor >= 0 && is_stalled != was_stalled)
            tcsetattr(descriptor, TCSANOW, &mode);
        was_stalled = is_stalled;
        pthread_mutex_unlock(&lock);
    }
    return NULL;
}

static bool start_watcher(int descriptor)
{
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous); // The thread inherits the mask.
    pthread_t thread;
    bool started =
        pthread_create(&thread, NULL, watch_for_stalls, (void *)(intptr_t)descriptor) == 0;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return started;
}

static bool enter_raw(int descriptor)
{
    static bool has_watcher;
    if (tcgetattr(descriptor, &cooked) != 0)
        return false;
    has_watcher = has_watcher || start_watcher(descriptor);
    struct sigaction restoring = {.sa_handler = leave_raw_and_resend};
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
        sigaction(ending_signals[i], NULL, &displaced_actions[i]);
        if (displaced_actions[i].sa_handler != SIG_IGN)
            sigaction(ending_signals[i], &restoring, NULL);
    }
    raw = cooked;
    raw.c_iflag &= ~(tcflag_t)(ICRNL | INLCR | ISTRIP | IXON);
    raw.c_lflag &= ~(tcflag_t)(ECHO | ICANON | IEXTEN | ISIG);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    raw.c_cc[VSUSP] = _POSIX_VDISABLE;
    raw_descriptor = descriptor;
    return tcsetattr(descriptor, TCSANOW, &raw) == 0;
}

// Keys then arrive one by one, unechoed and with no meaning to the kernel. Output is processed as
// usual, since other tasks may print. Returns false if `descriptor` is no terminal.
bool terminal_set_raw(int descriptor, bool on)
{
    pthread_mutex_lock(&lock);
    if (!on)
        leave_raw();
    bool succeeded = !on || raw_descriptor >= 0 || enter_raw(descriptor);
    pthread_mutex_unlock(&lock);
    return succeeded;
}

static void on_resize(int signal_number)
{
    (void)signal_number;
    uv_async_t *listener = resize_listener;
    if (listener)
        uv_async_send(listener);
}

// Signals `listener`, unless that is NULL, whenever the window changes size. Returns the one
// before.
uv_async_t *terminal_watch_size(uv_async_t *listener)
{
    sigaction(SIGWINCH, &(struct sigaction){.sa_handler = on_resize, .sa_flags = SA_RESTART}, NULL);
    return atomic_exchange(&resize_listener, listener);
}
