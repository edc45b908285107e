// Starting as an executable or a library that Joule has made.
#define JOULE_RUNTIME
#include "api/command_line.h"
#include "api/include/joule.h"
#include "api/start.h"
#include "dispatch/dispatch.h"
#include "gc/gc.h"
#include "runtime/scheduler.h"
#include "support/options.h"
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>

enum { LIBRARY_STACK_BYTES = 8 << 20 };

static void read_options(void)
{
    command_line_parse(0, NULL);
    options.compile = COMPILE_MIN;
    options.output_image_path = options.bootstrap_path = NULL;
    options.trim = standalone_payload()->is_trimmed;
}

int standalone_main(int count, char **arguments)
{
    read_options();
    start_exit_if_failed(start_layers());
    jl_value_t *status =
        CALL_LATEST(module_get(jl_base_module, "run_shipped_program"),
                    module_get(jl_base_module, "SHIPPED_MAIN"),
                    start_string_list((const char *const *)arguments, (size_t)count));
    process_exit((int)unbox_int64(status));
}

// A library's main task has a thread of its own, which runs tasks and the event loop whatever the
// host is doing. The host's threads all come in as foreign ones.

void *const *_Atomic standalone_exports;
static sem_t started;

static void end_library(void)
{
    bool was_safe = thread_enter_julia();
    jl_atexit_hook(0);
    thread_leave_julia(was_safe);
}

static void *serve_library(void *unused)
{
    read_options();
    options.no_signal_handlers = true;
    start_exit_if_failed(start_layers());
    jl_array_t *addresses = (jl_array_t *)CALL_LATEST(module_get(jl_base_module, "start_library"));
    if (is_array(addresses)) {
        gc_pin(addresses);
        standalone_exports = addresses->data;
    }
    sem_post(&started);
    CALL_LATEST(module_get(jl_base_module, "serve_library"));
    return unused;
}

static void start_library_thread(void)
{
    pthread_attr_t attributes;
    sigset_t all;
    sigfillset(&all);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, LIBRARY_STACK_BYTES);
    pthread_attr_setsigmask_np(&attributes, &all); // Signals are the host's.
    sem_init(&started, 0, 0);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, serve_library, NULL) != 0)
        start_exit_if_failed("the library could not start its thread");
    pthread_attr_destroy(&attributes);
    while (sem_wait(&started) != 0)
        continue;
    start_exit_if_failed(standalone_exports ? NULL : "the library could not start");
    atexit(end_library);
}

void standalone_start_library(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_library_thread);
}
