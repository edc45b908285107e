// Roots in nested frames, the write barrier, finalizers, and switching collection off.
#include "fixtures/host.h"

static int finalized;
void host_finalized(void)
{
    finalized++;
}

static jl_value_t *nest(int depth)
{
    if (depth == 0) {
        jl_gc_collect(JL_GC_FULL);
        return jl_nothing;
    }
    jl_value_t *mine = jl_box_float64(depth), *rest = NULL;
    JL_GC_PUSH2(&mine, &rest);
    rest = nest(depth - 1);
    rest = jl_call2(base("tuple"), mine, rest);
    JL_GC_POP();
    return rest;
}

int main(void)
{
    start();
    show("nested", nest(4));

    jl_array_t *old = (jl_array_t *)eval("Any[nothing, nothing]");
    jl_value_t *object = NULL;
    JL_GC_PUSH2(&old, &object);
    jl_gc_collect(JL_GC_FULL);
    jl_gc_collect(JL_GC_FULL);
    object = jl_cstr_to_string("young");
    jl_array_data(old, jl_value_t *)[1] = object;
    jl_gc_wb(jl_array_owner(old), object);
    object = NULL;
    jl_gc_collect(JL_GC_INCREMENTAL);
    eval("length([string(i) for i in 1:100_000])");
    show("barrier", old);

    eval("release(_) = ccall(:host_finalized, Cvoid, ())");
    object = eval("Ref(1)");
    jl_gc_add_finalizer(object, user("release"));
    jl_gc_collect(JL_GC_FULL);
    printf("while rooted: %d\n", finalized);
    object = NULL;
    for (int i = 0; i < 10 && !finalized; i++)
        jl_gc_collect(JL_GC_FULL);
    printf("once dropped: %d\n", finalized);

    printf("was enabled: %d\n", jl_gc_enable(0));
    printf("is enabled: %d\n", jl_gc_is_enabled());
    jl_gc_enable(1);
    JL_GC_POP();
    jl_atexit_hook(0);
    return 0;
}
