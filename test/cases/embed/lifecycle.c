// Starting the runtime, evaluating code, globals and modules, and shutting down.
#include "fixtures/host.h"

JULIA_DEFINE_FAST_TLS

// Reached through ccall, so that it runs in a world where the global is already declared.
void host_set_rate(jl_module_t *config, jl_value_t *rate)
{
    jl_set_global(config, jl_symbol("rate"), rate);
}

int main(void)
{
    printf("initialized: %d\n", jl_is_initialized() != 0);
    fflush(stdout);
    start();
    printf("initialized: %d\n", jl_is_initialized() != 0);
    eval("atexit(code -> println(\"exit hook \", code))");
    show("last statement", eval("x = 20\ny = x + 1; 2y"));
    printf("nothing: %d\n", eval("println(\"from Julia\")") == jl_nothing);
    printf("x: %d\n", (int)jl_unbox_int64(jl_get_global(jl_main_module, jl_symbol("x"))));
    printf("unbound: %d\n", jl_get_global(jl_main_module, jl_symbol("absent")) == NULL);

    jl_module_t *config =
        (jl_module_t *)eval("module Config; rate = 0.0; cost(n) = n * rate + FEE; end");
    printf("module: %d\n", jl_is_module(config) != 0);
    eval("ccall(:host_set_rate, Cvoid, (Any, Any), Config, 1.5)");
    jl_value_t *value = jl_box_int64(1000);
    JL_GC_PUSH1(&value);
    jl_set_const(config, jl_symbol("FEE"), value);
    JL_GC_POP();
    show("cost", eval("Config.cost(4), isconst(Config, :FEE)"));
    show("library", eval("using Printf; @sprintf(\"%05.1f\", pi)"));

    jl_atexit_hook(0);
    puts("C goes on");
    return 0;
}
