// Arrays of two and three dimensions are column-major and shared with C.
#include "fixtures/host.h"

int main(void)
{
    start();
    jl_value_t *type = jl_apply_array_type((jl_value_t *)jl_int32_type, 2);
    jl_value_t *dims = NULL;
    jl_array_t *m = NULL;
    JL_GC_PUSH2(&dims, &m);
    size_t shape[2] = {2, 3};
    m = jl_alloc_array_nd(type, shape, 2);
    for (int column = 0; column < 3; column++)
        for (int row = 0; row < 2; row++)
            jl_array_data(m, int32_t)[row + 2 * column] = 10 * (row + 1) + column + 1;
    show("filled", m);
    m = (jl_array_t *)jl_call1(base("permutedims"), (jl_value_t *)m);
    printf("rank %d, %zu by %zu, second %d\n", (int)jl_array_ndims(m), (size_t)jl_array_dim(m, 0),
           (size_t)jl_array_dim(m, 1), jl_array_data(m, int32_t)[1]);

    int32_t cells[4] = {1, 2, 3, 4};
    dims = eval("(2, 2)");
    m = jl_ptr_to_array(type, cells, dims, 0);
    jl_call1(eval("m -> m[1, 2] = -7"), (jl_value_t *)m);
    printf("C sees %d\n", cells[2]);

    m = (jl_array_t *)eval("reshape(collect(1.0:24.0), 2, 3, 4)");
    printf("rank %d, depth %zu, last %g\n", jl_array_rank((jl_value_t *)m),
           (size_t)jl_array_dim(m, 2), jl_array_data(m, double)[23]);
    show("element type", jl_array_eltype((jl_value_t *)m));
    JL_GC_POP();
    jl_atexit_hook(0);
    return 0;
}
