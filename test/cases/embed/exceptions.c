// Julia exceptions seen from C, and exceptions raised by C code that Julia called.
#include "fixtures/host.h"

void host_fail(int how, jl_value_t *value)
{
    JL_GC_PUSH1(&value);
    if (how == 1)
        jl_error("plain");
    if (how == 2)
        jl_errorf("code %d in %s", 7, "host");
    if (how == 3)
        jl_type_error("host_fail", (jl_value_t *)jl_string_type, value);
    if (how == 4)
        jl_throw(value);
    JL_GC_POP();
}

static void report(jl_value_t *result)
{
    jl_value_t *e = jl_exception_occurred();
    printf("null %d, %s\n", result == NULL, e ? jl_typeof_str(e) : "no exception");
}

int main(void)
{
    start();
    report(jl_eval_string("undefined_name"));
    report(jl_eval_string("1 + 1"));
    report(jl_call1(base("sqrt"), jl_box_float64(-1)));
    report(jl_call0(base("sqrt")));
    jl_eval_string("throw(KeyError(:k))");
    show("value", jl_exception_occurred());
    jl_eval_string("error()");
    jl_exception_clear();
    report(jl_nothing);

    eval("for how in 0:4\n"
         "    println(repr(try ccall(:host_fail, Cvoid, (Cint, Any), how, :thrown) catch e; e "
         "end))\n"
         "    GC.gc(false)\n"
         "end");

    JL_TRY
    {
        JL_TRY
        {
            host_fail(1, jl_nothing);
        }
        JL_CATCH
        {
            puts("inner handler");
            jl_rethrow();
        }
    }
    JL_CATCH
    {
        show("outer handler", jl_current_exception(jl_current_task));
    }
    jl_atexit_hook(0);
    return 0;
}
