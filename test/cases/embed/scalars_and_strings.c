// Boxing and unboxing scalars, type tests, strings and symbols.
#include "fixtures/host.h"

#define ROUND_TRIP(kind, x)                                                        \
    do {                                                                           \
        v = jl_box_##kind(x);                                                      \
        printf("%s %d %d ", jl_typeof_str(v), jl_typeis(v, jl_##kind##_type) != 0, \
               jl_unbox_##kind(v) == (x));                                         \
        show("is", v);                                                             \
    } while (0)

int main(void)
{
    start();
    jl_value_t *v = NULL;
    JL_GC_PUSH1(&v);
    ROUND_TRIP(bool, 1);
    ROUND_TRIP(int8, -128);
    ROUND_TRIP(uint8, 255);
    ROUND_TRIP(int16, -30000);
    ROUND_TRIP(uint16, 65535);
    ROUND_TRIP(int32, INT32_MIN);
    ROUND_TRIP(uint32, UINT32_MAX);
    ROUND_TRIP(int64, INT64_MIN);
    ROUND_TRIP(uint64, UINT64_MAX);
    ROUND_TRIP(float32, 0.1f);
    ROUND_TRIP(float64, -1e300);
    printf("pointer %d\n", jl_unbox_voidpointer(jl_box_voidpointer(&v)) == (void *)&v);
    printf("booleans %d %d\n", eval("1 < 2") == jl_true, jl_box_bool(0) == jl_false);
    printf("isa %d %d\n", jl_isa(v, (jl_value_t *)jl_number_type),
           jl_isa(v, (jl_value_t *)jl_string_type));

    v = jl_cstr_to_string("grüße");
    printf("string %d, %zu bytes\n", jl_is_string(v) != 0, (size_t)jl_string_len(v));
    show("length", jl_call1(base("length"), v));
    show("with a NUL", jl_pchar_to_string("a\0bcd", 3));
    v = eval("Symbol(\"my \", :name)");
    printf("symbol %d %d %s\n", jl_is_symbol(v) != 0, v == (jl_value_t *)jl_symbol("my name"),
           jl_symbol_name((jl_sym_t *)v));
    JL_GC_POP();
    jl_atexit_hook(0);
    return 0;
}
