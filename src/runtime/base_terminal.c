// The terminal's modes, for the REPL's line editor.
//
// Invariant: however the process ends or stops while the terminal is raw, it is put back first.
#include "support/common.h"
#include <signal.h>
#include <termios.h>
#include <unistd.h>
#include <uv.h>

static const int ending_signals[] = {SIGHUP, SIGQUIT, SIGABRT, SIGTERM};
static struct sigaction displaced_actions[COUNT_OF(ending_signals)];

static struct termios cooked;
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

// Keys then arrive one by one, unechoed and with no meaning to the kernel. Output is processed as
// usual, since other tasks may print. Returns false if `descriptor` is no terminal.
bool terminal_set_raw(int descriptor, bool on)
{
    static bool restores_at_exit;
    if (!on)
        leave_raw();
    if (!on || raw_descriptor >= 0)
        return true;
    if (tcgetattr(descriptor, &cooked) != 0)
        return false;
    restores_at_exit = restores_at_exit || atexit(leave_raw) == 0;
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
        sigaction(ending_signals[i], NULL, &displaced_actions[i]);
        if (displaced_actions[i].sa_handler != SIG_IGN)
            sigaction(ending_signals[i], &(struct sigaction){.sa_handler = leave_raw_and_resend},
                      NULL);
    }
    struct termios raw = cooked;
    raw.c_iflag &= ~(tcflag_t)(ICRNL | INLCR | ISTRIP | IXON);
    raw.c_lflag &= ~(tcflag_t)(ECHO | ICANON | IEXTEN | ISIG);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    raw_descriptor = descriptor;
    return tcsetattr(descriptor, TCSANOW, &raw) == 0;
}

static void on_resize(int signal_number)
{
    (void)signal_number;
    uv_async_t *listener = resize_listener;
    if (listener)
        uv_async_send(listener);
}

// Signals `listener`, unless that is NULL, whenever the window changes size.
void terminal_watch_size(uv_async_t *listener)
{
    resize_listener = listener;
    sigaction(SIGWINCH, &(struct sigaction){.sa_handler = on_resize, .sa_flags = SA_RESTART}, NULL);
}
