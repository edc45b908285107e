// Vectors allocated by Julia, wrapped around C memory, and holding references.
#include "fixtures/host.h"

int main(void)
{
    start();
    jl_value_t *doubles = jl_apply_array_type((jl_value_t *)jl_float64_type, 1);
    jl_array_t *a = NULL;
    JL_GC_PUSH1(&a);
    a = jl_alloc_array_1d(doubles, 4);
    for (size_t i = 0; i < jl_array_nrows(a); i++)
        jl_array_data(a, double)[i] = i * 0.5;
    jl_call1(base("reverse!"), (jl_value_t *)a);
    jl_call2(base("push!"), (jl_value_t *)a, jl_box_float64(9));
    printf("array %d, length %zu, last %g\n", jl_is_array(a) != 0, (size_t)jl_array_len(a),
           jl_array_data(a, double)[4]);
    show("allocated", a);

    double borrowed[3] = {3, 1, 2};
    a = jl_ptr_to_array_1d(doubles, borrowed, 3, 0);
    jl_call1(base("sort!"), (jl_value_t *)a);
    printf("sorted in place: %g %g %g\n", borrowed[0], borrowed[1], borrowed[2]);
    a = jl_ptr_to_array_1d(doubles, calloc(2, sizeof(double)), 2, 1);
    show("owned", a);

    a = jl_alloc_array_1d(jl_apply_array_type((jl_value_t *)jl_any_type, 1), 2);
    printf("unassigned: %d\n", jl_array_ptr_ref(a, 0) == NULL);
    jl_array_ptr_set(a, 0, jl_cstr_to_string("text"));
    jl_array_ptr_set(a, 1, jl_box_float64(2.5));
    jl_gc_collect(JL_GC_FULL);
    show("references", a);
    a = (jl_array_t *)eval("[\"x\", \"yz\"]");
    printf("element: %s\n", jl_string_ptr(jl_array_ptr_ref(a, 1)));
    JL_GC_POP();
    jl_atexit_hook(0);
    return 0;
}
