// Arithmetic, indexing, fields and iteration without an interpreter frame.
//
// Invariant: a shortcut does exactly what the method does, and declines anything that would throw.
// It is attached to a specialization, so dispatch has already chosen Base's method.
#include "interp/shortcuts.h"
#include "object/box.h"
#include "object/symbol.h"
#include "runtime/builtins.h"
#include "types/types.h"

#define SHORTCUT(name)                                                                            \
    static jl_value_t *name(jl_task_t *task, specialization_t *specialization, jl_value_t **args, \
                            uint32_t count)
#define INT(i) (*(const int64_t *)args[i])
#define FLOAT(i) (*(const double *)args[i])
#define SHORTCUT_FOR(name, expression) \
    SHORTCUT(name)                     \
    {                                  \
        return expression;             \
    }

SHORTCUT_FOR(add_ints, box_integer(task, INT(1) + INT(2)))
SHORTCUT_FOR(subtract_ints, box_integer(task, INT(1) - INT(2)))
SHORTCUT_FOR(multiply_ints, box_integer(task, INT(1) * INT(2)))
SHORTCUT_FOR(divide_ints, INT(2) > 0 ? box_integer(task, INT(1) / INT(2)) : NULL)
SHORTCUT_FOR(remainder_ints, INT(2) > 0 ? box_integer(task, INT(1) % INT(2)) : NULL)
SHORTCUT_FOR(and_ints, box_integer(task, INT(1) & INT(2)))
SHORTCUT_FOR(or_ints, box_integer(task, INT(1) | INT(2)))
SHORTCUT_FOR(shift_int_left, (uint64_t)INT(2) < 64
                                 ? box_integer(task, (int64_t)((uint64_t)INT(1) << INT(2)))
                                 : NULL)
SHORTCUT_FOR(shift_int_right, (uint64_t)INT(2) < 64 ? box_integer(task, INT(1) >> INT(2)) : NULL)
SHORTCUT_FOR(ints_equal, box_bool(INT(1) == INT(2)))
SHORTCUT_FOR(ints_differ, box_bool(INT(1) != INT(2)))
SHORTCUT_FOR(int_below, box_bool(INT(1) < INT(2)))
SHORTCUT_FOR(int_at_most, box_bool(INT(1) <= INT(2)))
SHORTCUT_FOR(int_above, box_bool(INT(1) > INT(2)))
SHORTCUT_FOR(int_at_least, box_bool(INT(1) >= INT(2)))
SHORTCUT_FOR(add_floats, box_double(task, FLOAT(1) + FLOAT(2)))
SHORTCUT_FOR(subtract_floats, box_double(task, FLOAT(1) - FLOAT(2)))
SHORTCUT_FOR(multiply_floats, box_double(task, FLOAT(1) * FLOAT(2)))
SHORTCUT_FOR(divide_floats, box_double(task, FLOAT(1) / FLOAT(2)))
SHORTCUT_FOR(float_below, box_bool(FLOAT(1) < FLOAT(2)))
SHORTCUT_FOR(float_above, box_bool(FLOAT(1) > FLOAT(2)))
SHORTCUT_FOR(negate_bool, box_bool(args[1] == jl_false))
SHORTCUT_FOR(values_differ, box_bool(!jl_egal(args[1], args[2])))

// Fields.

SHORTCUT(get_property)
{
    const jl_datatype_t *type = type_of(args[1]);
    ptrdiff_t i = object_field_index(type, (jl_sym_t *)args[2]);
    if (i < 0 || (type->name->field_flags && type->name->field_flags->bytes[i] & FIELD_IS_ATOMIC))
        return NULL;
    return object_get_field(args[1], (size_t)i);
}

SHORTCUT(set_property)
{
    const jl_datatype_t *type = type_of(args[1]);
    ptrdiff_t i = object_field_index(type, (jl_sym_t *)args[2]);
    if (i < 0 || !type->name->is_mutable ||
        (type->name->field_flags && type->name->field_flags->bytes[i]) ||
        !value_isa(args[3], type->types->items[i]))
        return NULL;
    object_set_field(args[1], (size_t)i, args[3]);
    return args[3];
}

SHORTCUT(tuple_item)
{
    size_t i = (size_t)INT(2) - 1;
    return i < object_field_count(args[1]) ? object_get_field(args[1], i) : NULL;
}

// Vectors.

SHORTCUT_FOR(vector_length, box_integer(task, (int64_t)((jl_array_t *)args[1])->dims[0]))

SHORTCUT(vector_item)
{
    const jl_array_t *vector = (jl_array_t *)args[1];
    size_t i = (size_t)INT(2) - 1;
    return i < vector->dims[0] ? array_get(vector, i) : NULL;
}

SHORTCUT(set_vector_item)
{
    if ((size_t)INT(3) - 1 >= ((jl_array_t *)args[1])->dims[0] ||
        !value_isa(args[2], type_parameter(type_of(args[1]), 0)))
        return NULL;
    return builtin_arrayset(task, args + 1, 3);
}

// Iteration: each gives `(item, state)` with an Int for the state.

static jl_value_t *with_state(jl_task_t *task, jl_value_t *item, int64_t state)
{
    return item ? tuple_new((jl_value_t *[]){item, box_integer(task, state)}, 2) : NULL;
}

SHORTCUT(next_in_range)
{
    static jl_datatype_t *int_pair; // It mentions only lasting names, so it lasts.
    if (INT(2) == ((const int64_t *)args[1])[1])
        return jl_nothing;
    if (UNLIKELY(!int_pair))
        int_pair = type_of_tuple((jl_value_t *[]){args[2], args[2]}, 2);
    int64_t *pair = gc_allocate(task, int_pair, 2 * sizeof(int64_t));
    pair[0] = pair[1] = INT(2) + 1;
    return VALUE(pair);
}

SHORTCUT(next_in_vector)
{
    const jl_array_t *vector = (jl_array_t *)args[1];
    size_t i = (size_t)INT(2) - 1;
    return i < vector->dims[0] ? with_state(task, array_get(vector, i), INT(2) + 1) : jl_nothing;
}

SHORTCUT_FOR(destructure_tuple,
             with_state(task, tuple_item(task, specialization, args, count), INT(2) + 1))

// One letter for each argument: Int, Float64, Bool, Symbol, Tuple, Vector, UnitRange{Int}, or _
// for anything but a module.
static const struct {
    const char *name, *arguments;
    boxed_entry_t entry;
} shortcuts[] = {
    {"+", "II", add_ints},
    {"-", "II", subtract_ints},
    {"*", "II", multiply_ints},
    {"div", "II", divide_ints},
    {"rem", "II", remainder_ints},
    {"&", "II", and_ints},
    {"|", "II", or_ints},
    {"<<", "II", shift_int_left},
    {">>", "II", shift_int_right},
    {"==", "II", ints_equal},
    {"!=", "II", ints_differ},
    {"<", "II", int_below},
    {"<=", "II", int_at_most},
    {">", "II", int_above},
    {">=", "II", int_at_least},
    {"+", "FF", add_floats},
    {"-", "FF", subtract_floats},
    {"*", "FF", multiply_floats},
    {"/", "FF", divide_floats},
    {"<", "FF", float_below},
    {">", "FF", float_above},
    {"!", "B", negate_bool},
    {"!==", "__", values_differ},
    {"getproperty", "_S", get_property},
    {"setproperty!", "_S_", set_property},
    {"getindex", "TI", tuple_item},
    {"getindex", "VI", vector_item},
    {"setindex!", "V_I", set_vector_item},
    {"length", "V", vector_length},
    {"iterate", "UI", next_in_range},
    {"iterate", "VI", next_in_vector},
    {"indexed_iterate", "TI", destructure_tuple},
    {"indexed_iterate", "TI_", destructure_tuple},
};

static bool argument_fits(char letter, jl_value_t *type)
{
    switch (letter) {
    case 'I': return type == VALUE(jl_int64_type);
    case 'F': return type == VALUE(jl_float64_type);
    case 'B': return type == VALUE(jl_bool_type);
    case 'S': return type == VALUE(jl_symbol_type);
    case 'T': return type_is_named(type, jl_tuple_typename);
    case 'V':
        return type_is_named(type, jl_array_typename) && type_has_flags(type, TYPE_IS_CONCRETE) &&
               unbox_int64(type_parameter(type, 1)) == 1;
    case 'U':
        return is_datatype(type) && ((jl_datatype_t *)type)->name->name == SYMBOL("UnitRange") &&
               ((jl_datatype_t *)type)->name->module == jl_base_module &&
               type_parameter(type, 0) == VALUE(jl_int64_type);
    default: return type != VALUE(jl_module_type) && !is_vararg(type);
    }
}

static bool signature_fits(const char *letters, jl_value_t *signature)
{
    if (strlen(letters) + 1 != type_parameter_count(signature))
        return false;
    for (size_t i = 0; letters[i]; i++) {
        if (!argument_fits(letters[i], type_parameter(signature, i + 1)))
            return false;
    }
    return true;
}

// Base gives some of its types their own properties; only the fallback means `getfield`.
static bool overrides_properties(const method_t *method, boxed_entry_t entry)
{
    return (entry == get_property || entry == set_property) &&
           type_parameter(type_unwrap(method->sig), 1) != VALUE(jl_any_type);
}

boxed_entry_t shortcut_find(const specialization_t *specialization)
{
    const method_t *method = specialization->def;
    jl_value_t *signature = specialization->signature;
    if (!method || method->module != jl_base_module || !is_datatype(signature))
        return NULL;
    const jl_datatype_t *function = (jl_datatype_t *)type_parameter(signature, 0);
    if (!is_datatype(function) || !function->instance || !function->name->singleton_name)
        return NULL;
    const char *name = function->name->singleton_name->name;
    for (size_t i = 0; i < COUNT_OF(shortcuts); i++) {
        if (shortcuts[i].name[0] == name[0] && strcmp(shortcuts[i].name, name) == 0 &&
            signature_fits(shortcuts[i].arguments, signature) &&
            !overrides_properties(method, shortcuts[i].entry))
            return shortcuts[i].entry;
    }
    return NULL;
}
