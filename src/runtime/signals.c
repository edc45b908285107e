// Signals that become exceptions.
//
// A fault is thrown straight from its handler, which runs on a stack of its own and blocks no
// signal, so that leaving it by a jump needs no repair. Ctrl-C and SIGTERM only set a bit, and are
// delivered at a safepoint of the main thread.
#include "runtime/signals.h"
#include "dispatch/dispatch.h"
#include "runtime/context.h"
#include "runtime/errors.h"
#include "runtime/exception_stack.h"
#include "runtime/scheduler.h"
#include "support/options.h"
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum {
    SIGNAL_STACK_BYTES = 256 << 10,
    LARGEST_FRAME_BYTES = 1 << 20,
    INTERRUPTS_BEFORE_KILL = 3, // That many go unanswered only if foreign code is stuck.
    SECONDS_TO_ANSWER_TERMINATION = 1,
    SIGNAL_STATUS_BASE = 128,
};

static thread_t *main_thread;
static bool exits_on_interrupt = true;
static _Atomic int unanswered_interrupts;
static _Atomic bool is_terminating;
static timer_t termination_timer;
static int ending_signal;

static bool is_stack_overflow(const jl_task_t *task, const char *address, const void *context)
{
    const char *stack_pointer = context_interrupted_stack_pointer(context);
    return stack_pointer < task->stack_limit + LARGEST_FRAME_BYTES &&
           address > stack_pointer - LARGEST_FRAME_BYTES && address < task->stack_limit;
}

static void die_by(int signal_number)
{
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void on_fault(int signal_number, siginfo_t *info, void *context)
{
    jl_task_t *task = jl_current_task;
    if (task && task->handler && signal_number == SIGSEGV && !task->thread->is_safe) {
        if (is_stack_overflow(task, info->si_addr, context))
            throw_stack_overflow();
        if (info->si_code == SEGV_ACCERR && context_fault_was_write(context))
            throw_core("ReadOnlyMemoryError", NULL, 0);
    }
    signal(signal_number, SIG_DFL);
    if (ftrylockfile(stdout) == 0)
        (void)fflush(stdout);
    fprintf(stderr, "\njoule: signal %d (%s) at address %p: ", signal_number,
            strsignal(signal_number), info->si_addr);
    if (task) {
        exception_stack_push(task, jl_cstr_to_string("in"));
        exception_print_raw(task);
    }
    raise(signal_number);
}

static void on_interrupt(int signal_number)
{
    if (++unanswered_interrupts >= INTERRUPTS_BEFORE_KILL && exits_on_interrupt)
        die_by(signal_number);
    main_thread->poll |= POLL_INTERRUPT;
    scheduler_wake_thread(main_thread->id);
}

// If the main thread does not answer, a timer sends the signal again, to its default action.
static void on_termination(int signal_number)
{
    struct sigevent again = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = signal_number};
    if (timer_create(CLOCK_MONOTONIC, &again, &termination_timer) != 0) {
        die_by(signal_number);
        return;
    }
    timer_settime(termination_timer, 0,
                  &(struct itimerspec){.it_value.tv_sec = SECONDS_TO_ANSWER_TERMINATION}, NULL);
    is_terminating = true;
    main_thread->poll |= POLL_INTERRUPT;
    scheduler_wake_thread(main_thread->id);
}

void signals_catch_termination(void)
{
    struct sigaction termination = {.sa_handler = on_termination,
                                    .sa_flags = SA_ONSTACK | SA_RESETHAND};
    if (!options.no_signal_handlers)
        sigaction(SIGTERM, &termination, NULL);
}

void signals_end_process(int status)
{
    if (ending_signal && status == SIGNAL_STATUS_BASE + ending_signal)
        die_by(ending_signal);
    _exit(status);
}

void signals_init_thread(void)
{
    stack_t stack = {.ss_size = SIGNAL_STACK_BYTES};
    stack.ss_sp =
        mmap(NULL, stack.ss_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (stack.ss_sp != MAP_FAILED)
        sigaltstack(&stack, NULL);
}

void signals_init(void)
{
    main_thread = jl_current_task->thread;
    if (options.no_signal_handlers)
        return;
    signals_init_thread();
    struct sigaction fault = {.sa_sigaction = on_fault,
                              .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    sigaction(SIGSEGV, &fault, NULL);
    sigaction(SIGBUS, &fault, NULL);
    sigaction(SIGILL, &fault, NULL);
    struct sigaction interrupt = {.sa_handler = on_interrupt, .sa_flags = SA_ONSTACK};
    sigaction(SIGINT, &interrupt, NULL);
    signal(SIGPIPE, SIG_IGN); // A write reports it as an error instead.
}

void signals_exit_on_interrupt(bool on)
{
    exits_on_interrupt = on;
}

// Answers the pending Ctrl-C: exits, or returns the exception to throw.
static jl_value_t *take_interrupt(thread_t *thread)
{
    thread->poll &= ~(uint32_t)POLL_INTERRUPT;
    unanswered_interrupts = 0;
    bool is_termination = atomic_exchange(&is_terminating, false);
    if (is_termination)
        timer_delete(termination_timer);
    else if (!exits_on_interrupt)
        return ((jl_datatype_t *)module_get(jl_core_module, "InterruptException"))->instance;
    ending_signal = is_termination ? SIGTERM : SIGINT;
    jl_value_t *base_exit = jl_base_module ? module_get(jl_base_module, "exit") : NULL;
    if (base_exit)
        CALL_LATEST(base_exit, box_int64(SIGNAL_STATUS_BASE + ending_signal));
    exit(SIGNAL_STATUS_BASE + ending_signal);
}

void signals_deliver_interrupt(jl_task_t *task)
{
    if (!task->defers_interrupts)
        jl_throw(take_interrupt(task->thread));
}

jl_task_t *signals_interrupt_idle_thread(thread_t *thread)
{
    jl_task_t *root = thread->root_task;
    if (root->defers_interrupts)
        return NULL;
    GC_STORE(root, result, take_interrupt(thread));
    root->_isexception = true;
    return root;
}

// For Base. Returns the setting that it replaces.
bool signals_defer_interrupts(bool deferred)
{
    bool before = jl_current_task->defers_interrupts;
    jl_current_task->defers_interrupts = deferred;
    return before;
}
