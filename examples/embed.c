// A C program that runs Julia code. From the project's root, after `make`:
//   cc examples/embed.c -Ibuild/include/joule -Lbuild/lib -Wl,-rpath,$PWD/build/lib -ljoule -o
//   embed
#include <joule.h>
#include <stdio.h>

int main(void)
{
    const char *problem = joule_init(NULL);
    if (problem) {
        fprintf(stderr, "cannot start Joule: %s\n", problem);
        return 1;
    }
    jl_eval_string("spread(xs) = maximum(xs) - minimum(xs)");

    double readings[] = {3.5, -1.25, 8.0};
    jl_value_t *type = jl_apply_array_type((jl_value_t *)jl_float64_type, 1);
    jl_array_t *vector = jl_ptr_to_array_1d(type, readings, 3, 0);
    jl_value_t *result = jl_call1(jl_get_function(jl_main_module, "spread"), (jl_value_t *)vector);
    if (result)
        printf("spread: %g\n", jl_unbox_float64(result));

    if (!jl_eval_string("sqrt(-1)"))
        printf("caught a %s\n", jl_typeof_str(jl_exception_occurred()));
    jl_atexit_hook(0);
    return 0;
}
