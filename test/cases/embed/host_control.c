// A host survives a failed start, keeps its signal handlers, and calls in from its own threads.
#include <julia/julia.h>
#include <signal.h>

static volatile sig_atomic_t interrupts;

static void on_interrupt(int number)
{
    interrupts += number == SIGINT;
}

static void *work(void *total)
{
    joule_thread_enter();
    *(int64_t *)total = jl_unbox_int64(jl_eval_string("GC.gc(false); var + Threads.nthreads()"));
    joule_thread_leave();
    return NULL;
}

int main(void)
{
    setvbuf(stdout, NULL, _IONBF, 0);
    signal(SIGINT, on_interrupt);
    puts(joule_init("missing.img"));
    puts(joule_init_with_options(NULL, "--threads=none"));
    jl_options.handle_signals = JL_OPTIONS_HANDLE_SIGNALS_OFF;
    const char *problem = joule_init_with_options(NULL, "--threads=2 --depwarn=error");
    printf("%s %d %s\n", problem ? problem : "started", jl_is_initialized(), jl_ver_string());
    jl_eval_string("println(Base.JLOptions().depwarn)");
    raise(SIGINT);
    printf("interrupts: %d\n", interrupts);

    jl_sym_t *name = jl_symbol("var");
    jl_binding_t *binding = jl_get_binding_wr(jl_main_module, name, 1);
    jl_checked_assignment(binding, jl_main_module, name, jl_box_int64(40));
    int64_t total = 0;
    pthread_t thread;
    joule_thread_leave();
    pthread_create(&thread, NULL, work, &total);
    pthread_join(thread, NULL);
    joule_thread_enter();
    printf("%d\n", (int)total);

    jl_eval_string("write(\"list.jl\", \"list = Any[]\")");
    jl_array_t *list = (jl_array_t *)jl_load(jl_main_module, "list.jl");
    jl_array_ptr_1d_push(list, jl_box_float64(0.5));
    jl_call2(jl_get_function(jl_base_module, "println"), jl_stdout_obj(), (jl_value_t *)list);
    jl_atexit_hook(0);
    return 0;
}
