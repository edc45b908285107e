// Builtins that make structs and read and write their fields, atomically where they are so
// declared.
#include "dispatch/dispatch.h"
#include "gc/gc.h"
#include "object/module.h"
#include "object/symbol.h"
#include "runtime/builtin_checks.h"
#include "runtime/debug_print.h"
#include "types/types.h"
#include <pthread.h>

// Orders the atomic accesses to fields that are wider than a word.
static pthread_mutex_t wide_field_lock = PTHREAD_MUTEX_INITIALIZER;

static unsigned field_flags(const jl_datatype_t *type, size_t i)
{
    const string_t *flags = type->name->field_flags;
    return flags ? (unsigned char)flags->bytes[i] : 0;
}

static size_t field_index(const char *name, jl_value_t *object, jl_value_t *field)
{
    jl_datatype_t *type = type_of(object);
    if (is_int(field)) {
        size_t i = (size_t)unbox_int64(field) - 1;
        if (i >= type->layout->field_count)
            throw_bounds_error(object, field);
        return i;
    }
    ptrdiff_t i = object_field_index(type, expect(name, field, jl_symbol_type));
    if (i < 0)
        throw_field_error(type, (jl_sym_t *)field);
    return (size_t)i;
}

static NORETURN COLD void throw_violation(const char *name, const char *problem)
{
    jl_value_t *message = jl_cstr_to_string(symbol_format("%s%s", name, problem)->name);
    throw_core("ConcurrencyViolationError", &message, 1);
}

static bool is_atomic_order(const char *name, jl_value_t *value, bool loads, bool stores)
{
    const jl_sym_t *order = expect(name, value, jl_symbol_type);
    if (order == SYMBOL("not_atomic"))
        return false;
    if (order == SYMBOL("monotonic") || order == SYMBOL("sequentially_consistent") ||
        (order == SYMBOL("unordered") && loads != stores) ||
        (order == SYMBOL("acquire") && loads) || (order == SYMBOL("release") && stores) ||
        (order == SYMBOL("acquire_release") && loads && stores))
        return true;
    throw_violation("", "invalid atomic ordering");
}

// Atomic fields.

static bool fits_in_word(const field_layout_t *slot)
{
    return slot->kind == FIELD_BOXED ||
           (slot->kind == FIELD_INLINE && slot->size <= 8 && slot->size &&
            (slot->size & (slot->size - 1)) == 0 && slot->offset % slot->size == 0);
}

static uint64_t load_word(const field_layout_t *slot, void *address)
{
    switch (slot->kind == FIELD_BOXED ? 8 : slot->size) {
    case 1: return __atomic_load_n((uint8_t *)address, __ATOMIC_SEQ_CST);
    case 2: return __atomic_load_n((uint16_t *)address, __ATOMIC_SEQ_CST);
    case 4: return __atomic_load_n((uint32_t *)address, __ATOMIC_SEQ_CST);
    default: return __atomic_load_n((uint64_t *)address, __ATOMIC_SEQ_CST);
    }
}

static bool swap_word(const field_layout_t *slot, void *address, uint64_t old, uint64_t fresh)
{
    switch (slot->kind == FIELD_BOXED ? 8 : slot->size) {
    case 1: return __sync_bool_compare_and_swap((uint8_t *)address, old, fresh);
    case 2: return __sync_bool_compare_and_swap((uint16_t *)address, old, fresh);
    case 4: return __sync_bool_compare_and_swap((uint32_t *)address, old, fresh);
    default: return __sync_bool_compare_and_swap((uint64_t *)address, old, fresh);
    }
}

static jl_value_t *load_atomically(jl_value_t *object, size_t i)
{
    const jl_datatype_t *type = type_of(object);
    const field_layout_t *slot = &type->layout->fields[i];
    if (fits_in_word(slot)) {
        uint64_t word = load_word(slot, (char *)object + slot->offset);
        return slot_load(slot, type->types->items[i], &word);
    }
    pthread_mutex_lock(&wide_field_lock);
    jl_value_t *value = object_get_field(object, i);
    pthread_mutex_unlock(&wide_field_lock);
    return value;
}

// Stores `fresh` if the field still holds `old`, which is NULL for an undefined field.
static bool replace_atomically(jl_value_t *object, size_t i, jl_value_t *old, jl_value_t *fresh)
{
    const jl_datatype_t *type = type_of(object);
    const field_layout_t *slot = &type->layout->fields[i];
    if (!fits_in_word(slot)) {
        pthread_mutex_lock(&wide_field_lock);
        bool is_same = jl_egal(object_get_field(object, i), old);
        if (is_same)
            object_set_field(object, i, fresh);
        pthread_mutex_unlock(&wide_field_lock);
        return is_same;
    }
    void *address = (char *)object + slot->offset;
    uint64_t old_word = load_word(slot, address), fresh_word = (uintptr_t)fresh;
    if (!jl_egal(slot_load(slot, type->types->items[i], &old_word), old))
        return false;
    if (slot->kind != FIELD_BOXED)
        memcpy(&fresh_word, fresh, slot->size);
    if (!swap_word(slot, address, old_word, fresh_word))
        return false;
    if (slot->kind == FIELD_BOXED || slot->witness >= 0)
        gc_write_barrier_all(object);
    return true;
}

static jl_value_t *swap_atomically(jl_value_t *object, size_t i, jl_value_t *fresh)
{
    jl_value_t *old;
    do
        old = load_atomically(object, i);
    while (!replace_atomically(object, i, old, fresh));
    return old;
}

static jl_value_t *defined(jl_value_t *value)
{
    if (UNLIKELY(!value))
        throw_undefined_reference();
    return value;
}

// Reading.

DEFINE_BUILTIN(getfield)
{
    jl_value_t *object = args[0];
    if (UNLIKELY(is_module(object)) && !is_int(args[1]))
        return builtin_getglobal(task, args, 2);
    size_t i = field_index("getfield", object, args[1]);
    bool is_atomic = field_flags(type_of(object), i) & FIELD_IS_ATOMIC;
    if (count > 2 && !is_bool(args[2]) &&
        is_atomic_order("getfield", args[2], true, false) != is_atomic)
        throw_violation("getfield", is_atomic ? ": atomic field cannot be accessed non-atomically"
                                              : ": non-atomic field cannot be accessed atomically");
    return defined(is_atomic ? load_atomically(object, i) : object_get_field(object, i));
}

DEFINE_BUILTIN(isdefined)
{
    jl_value_t *object = args[0];
    if (is_module(object) && !is_int(args[1]))
        return builtin_isdefinedglobal(task, args, 2);
    size_t i = is_int(args[1]) ? (size_t)unbox_int64(args[1]) - 1
                               : (size_t)object_field_index(
                                     type_of(object), expect("isdefined", args[1], jl_symbol_type));
    return box_bool(i < object_field_count(object) && object_field_is_defined(object, i));
}

DEFINE_BUILTIN(nfields)
{
    return box_int64((int64_t)object_field_count(args[0]));
}

// Writing.

// Checks that the field that args[0] and args[1] name may be written with `order`, which is NULL
// if none was given.
static size_t writable_field(const char *name, jl_value_t **args, jl_value_t *order, bool loads)
{
    const jl_datatype_t *type = type_of(args[0]);
    if (type == jl_module_type)
        jl_error("cannot assign variables in other modules");
    if (!type->name->is_mutable)
        jl_errorf("%s: immutable struct of type %s cannot be changed", name,
                  type->name->name->name);
    size_t i = field_index(name, args[0], args[1]);
    unsigned flags = field_flags(type, i);
    if (flags & FIELD_IS_CONST)
        jl_errorf("%s: const field .%s of type %s cannot be changed", name,
                  ((jl_sym_t *)type->name->names->items[i])->name, type->name->name->name);
    bool is_atomic = flags & FIELD_IS_ATOMIC;
    if (is_atomic != (order && is_atomic_order(name, order, loads, true)))
        throw_violation(name, is_atomic ? ": atomic field cannot be written non-atomically"
                                        : ": non-atomic field cannot be written atomically");
    return i;
}

static jl_value_t *storable(const char *name, const jl_datatype_t *type, size_t i,
                            jl_value_t *value)
{
    if (UNLIKELY(!value_isa(value, type->types->items[i])))
        jl_type_error(name, type->types->items[i], value);
    return value;
}

DEFINE_BUILTIN(setfield)
{
    size_t i = writable_field("setfield!", args, count > 3 ? args[3] : NULL, false);
    jl_value_t *value = storable("setfield!", type_of(args[0]), i, args[2]);
    if (field_flags(type_of(args[0]), i) & FIELD_IS_ATOMIC)
        swap_atomically(args[0], i, value);
    else
        object_set_field(args[0], i, value);
    return value;
}

DEFINE_BUILTIN(swapfield)
{
    size_t i = writable_field("swapfield!", args, count > 3 ? args[3] : NULL, true);
    return defined(
        swap_atomically(args[0], i, storable("swapfield!", type_of(args[0]), i, args[2])));
}

DEFINE_BUILTIN(modifyfield)
{
    size_t i = writable_field("modifyfield!", args, count > 4 ? args[4] : NULL, true);
    jl_value_t *old = NULL, *fresh = NULL;
    JL_GC_PUSH2(&old, &fresh);
    do {
        old = defined(load_atomically(args[0], i));
        fresh = storable("modifyfield!", type_of(args[0]), i, CALL(args[2], old, args[3]));
    } while (!replace_atomically(args[0], i, old, fresh));
    JL_GC_POP();
    jl_value_t *declared = type_of(args[0])->types->items[i];
    jl_value_t *pair =
        type_apply(module_get(jl_core_module, "Pair"), (jl_value_t *[]){declared, declared}, 2);
    return object_new((jl_datatype_t *)pair, (jl_value_t *[]){old, fresh}, 2);
}

DEFINE_BUILTIN(replacefield)
{
    size_t i = writable_field("replacefield!", args, count > 4 ? args[4] : NULL, true);
    jl_value_t *fresh = storable("replacefield!", type_of(args[0]), i, args[3]), *old;
    bool matches;
    do {
        old = defined(load_atomically(args[0], i));
        matches = jl_egal(old, args[2]);
    } while (matches && !replace_atomically(args[0], i, old, fresh));

    jl_value_t *parameters[] = {
        tuple_new((jl_value_t *[]){VALUE(SYMBOL("old")), VALUE(SYMBOL("success"))}, 2),
        type_tuple((jl_value_t *[]){type_of(args[0])->types->items[i], VALUE(jl_bool_type)}, 2)};
    return object_new((jl_datatype_t *)type_apply(jl_namedtuple_type, parameters, 2),
                      (jl_value_t *[]){old, box_bool(matches)}, 2);
}

DEFINE_BUILTIN(setfieldonce)
{
    size_t i = writable_field("setfieldonce!", args, count > 3 ? args[3] : NULL, true);
    jl_value_t *value = storable("setfieldonce!", type_of(args[0]), i, args[2]);
    return box_bool(replace_atomically(args[0], i, NULL, value));
}

// Making.

static jl_value_t *new_checked(jl_value_t *value, jl_value_t **fields, size_t count)
{
    if (!type_has_flags(value, TYPE_IS_CONCRETE))
        jl_type_error("new", VALUE(jl_datatype_type), value);
    jl_datatype_t *type = (jl_datatype_t *)value;
    size_t most = type->layout->field_count;
    if (count > most)
        throw_argument_error("new: too many arguments (expected %zu)", most);
    for (size_t i = 0; i < count; i++)
        storable("new", type, i, fields[i]);
    return object_new(type, fields, count);
}

DEFINE_BUILTIN(new)
{
    return new_checked(args[0], args + 1, count - 1);
}

DEFINE_BUILTIN(splatnew)
{
    if (!is_tuple(args[1]))
        jl_type_error("new", VALUE(jl_anytuple_type), args[1]);
    jl_svec_t *fields = svec_allocate(object_field_count(args[1]));
    for (size_t i = 0; i < fields->length; i++)
        fields->items[i] = object_get_field(args[1], i);
    if (type_has_flags(args[0], TYPE_IS_CONCRETE)) {
        const jl_datatype_t *type = (jl_datatype_t *)args[0];
        size_t fewest = type->layout->field_count - (size_t)type->name->uninitialized_count;
        if (fields->length < fewest)
            throw_argument_error("new: too few arguments (expected %zu)", fewest);
    }
    return new_checked(args[0], fields->items, fields->length);
}
