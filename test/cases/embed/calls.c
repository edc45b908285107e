// jl_call0 to jl_call3 and jl_call on functions, closures, constructors and redefined methods.
#include "fixtures/host.h"

int main(void)
{
    start();
    eval("kind() = :none; kind(::Int) = :int; kind(::Float64) = :float; kind(a, rest...) = "
         "length(rest)");
    jl_value_t *a = NULL, *b = NULL, *closure = NULL;
    JL_GC_PUSH3(&a, &b, &closure);
    a = jl_box_int64(7000);
    b = jl_box_float64(0.5);
    show("call0", jl_call0(user("kind")));
    show("call1", jl_call1(user("kind"), a));
    show("call1", jl_call1(user("kind"), b));
    show("call2", jl_call2(base("*"), a, b));
    show("call3", jl_call3(base("muladd"), a, b, a));
    show("constructor", jl_call2(base("Complex"), a, b));

    closure = eval("let total = 0; x -> total += x end");
    jl_call1(closure, a);
    show("closure", jl_call1(closure, b));
    eval("kind(::Int) = :redefined");
    show("newest method", jl_call1(user("kind"), a));
    {
        jl_value_t **args;
        JL_GC_PUSHARGS(args, 6);
        for (int i = 0; i < 6; i++) {
            args[i] = jl_box_float64(i * 1.5);
            jl_gc_collect(JL_GC_INCREMENTAL);
        }
        show("sum of six", jl_call(base("+"), args, 6));
        show("varargs", jl_call(user("kind"), args, 6));
        JL_GC_POP();
    }
    JL_GC_POP();
    jl_atexit_hook(0);
    return 0;
}
