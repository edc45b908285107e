// Making structs and tuples from C, and reading and writing their fields.
#include "fixtures/host.h"

int main(void)
{
    start();
    jl_datatype_t *item =
        (jl_datatype_t *)eval("mutable struct Item; name::String; price::Float64; end; Item");
    jl_value_t *box = eval("struct Box{T}; content::T; end; Box");
    jl_value_t *a = NULL, *b = NULL, *v = NULL, *type = NULL;
    JL_GC_PUSH4(&a, &b, &v, &type);
    a = jl_cstr_to_string("tea");
    b = jl_box_float64(2.5);
    v = jl_new_struct(item, a, b);
    show("made", v);
    printf("%d fields, price at %d\n", (int)jl_nfields(v),
           jl_field_index(item, jl_symbol("price"), 1));
    b = jl_box_float64(4);
    jl_set_nth_field(v, 1, b);
    show("by name", jl_get_field(v, "price"));
    show("by index", jl_get_nth_field(v, 0));

    type = jl_apply_type1(box, (jl_value_t *)jl_float64_type);
    show("parametric", jl_new_struct((jl_datatype_t *)type, b));
    show("parameter", jl_tparam0(type));

    jl_value_t *members[2] = {(jl_value_t *)jl_string_type, (jl_value_t *)jl_float64_type};
    type = jl_apply_tuple_type_v(members, 2);
    show("tuple", jl_new_struct((jl_datatype_t *)type, a, b));
    v = eval("(1, :two, (3.0, 'c'))");
    printf("is a tuple: %d\n", jl_is_tuple(v) != 0);
    for (int i = 0; i < (int)jl_nfields(v); i++)
        show("member", jl_get_nth_field(v, i));
    JL_GC_POP();
    jl_atexit_hook(0);
    return 0;
}
