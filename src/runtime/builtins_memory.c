// Builtins on the elements of arrays and the bytes of strings. Base checks bounds and converts.
#include "gc/gc.h"
#include "object/box.h"
#include "runtime/builtin_checks.h"
#include "types/types.h"

// One element of an Array, a Memory or a MemoryRef.
typedef struct {
    const field_layout_t *slot;
    jl_value_t *type;
    memory_t *memory;
    char *address;
} element_t;

ALWAYS_INLINE element_t element_at(const char *name, jl_value_t *container, jl_value_t *index)
{
    const jl_datatype_t *type = type_of(container);
    memory_ref_t start;
    if (type->flags & TYPE_IS_MEMORY)
        start = (memory_ref_t){((memory_t *)container)->data, (memory_t *)container};
    else if (type->name == jl_array_typename || type->name == jl_memoryref_typename)
        start = *(memory_ref_t *)container;
    else
        jl_type_error(name, jl_array_type, container);
    const field_layout_t *slot = &type->layout->element;
    return (element_t){slot, type_parameter(type, 0), start.memory,
                       (char *)start.data + (expect_int(name, index) - 1) * (int64_t)slot->offset};
}

DEFINE_BUILTIN(memorynew)
{
    if (!type_has_flags(args[0], TYPE_IS_MEMORY))
        jl_type_error("memorynew", VALUE(type_singleton(jl_memory_type)), args[0]);
    return VALUE(memory_new((jl_datatype_t *)args[0], (size_t)expect_int("memorynew", args[1])));
}

DEFINE_BUILTIN(memoryrefnew)
{
    element_t element = element_at("memoryrefnew", args[0], args[1]);
    jl_value_t *type = type_apply(jl_memoryref_type, &element.type, 1);
    memory_ref_t *reference = gc_allocate(task, (jl_datatype_t *)type, sizeof *reference);
    *reference = (memory_ref_t){element.address, element.memory};
    return VALUE(reference);
}

DEFINE_BUILTIN(memoryrefoffset)
{
    element_t element = element_at("memoryrefoffset", args[0], box_integer(task, 1));
    return box_integer(task,
                       (element.address - (char *)element.memory->data) / element.slot->offset + 1);
}

DEFINE_BUILTIN(arrayref)
{
    element_t element = element_at("arrayref", args[0], args[1]);
    jl_value_t *value = slot_load(element.slot, element.type, element.address);
    if (UNLIKELY(!value))
        throw_undefined_reference();
    return value;
}

DEFINE_BUILTIN(arrayset)
{
    element_t element = element_at("arrayset", args[0], args[2]);
    if (UNLIKELY(!value_isa(args[1], element.type)))
        jl_type_error("arrayset", element.type, args[1]);
    slot_store(element.slot, element.type, element.memory, element.address, args[1]);
    return args[0];
}

static bool holds_references(const field_layout_t *slot)
{
    return slot->kind == FIELD_BOXED || (slot->kind == FIELD_INLINE && slot->witness >= 0);
}

DEFINE_BUILTIN(arrayisassigned)
{
    element_t element = element_at("arrayisassigned", args[0], args[1]);
    if (!holds_references(element.slot))
        return jl_true;
    int32_t witness = element.slot->kind == FIELD_BOXED ? 0 : element.slot->witness;
    return box_bool(*(jl_value_t **)(element.address + witness));
}

DEFINE_BUILTIN(arrayunset)
{
    element_t element = element_at("arrayunset", args[0], args[1]);
    if (holds_references(element.slot))
        memset(element.address, 0, element.slot->offset);
    return args[0];
}

DEFINE_BUILTIN(arraycopy)
{
    element_t to = element_at("arraycopy", args[0], args[1]);
    element_t from = element_at("arraycopy", args[2], args[3]);
    int64_t length = expect_int("arraycopy", args[4]);
    if (type_of(to.memory) != type_of(from.memory))
        jl_type_error("arraycopy", VALUE(type_of(to.memory)), VALUE(from.memory));
    if (length <= 0)
        return args[0];
    memmove(to.address, from.address, (size_t)length * to.slot->offset);
    if (holds_references(to.slot) && to.memory != from.memory)
        gc_write_barrier_all(to.memory);
    return args[0];
}

DEFINE_BUILTIN(elementsize)
{
    return box_integer(task, type_storage(expect_type("elementsize", args[0])).offset);
}

DEFINE_BUILTIN(stringnew)
{
    int64_t length = expect_int("stringnew", args[0]);
    if (length < 0)
        throw_argument_error("a string cannot have a negative length");
    return VALUE(string_allocate((size_t)length));
}

DEFINE_BUILTIN(stringdata)
{
    if (is_symbol(args[0]))
        return box_pointer(jl_uint8pointer_type, ((jl_sym_t *)args[0])->name);
    const string_t *string = expect("stringdata", args[0], jl_string_type);
    return box_pointer(jl_uint8pointer_type, string->bytes);
}

DEFINE_BUILTIN(stringbyte)
{
    const string_t *string = expect("stringbyte", args[0], jl_string_type);
    uint8_t byte = (uint8_t)string->bytes[expect_int("stringbyte", args[1]) - 1];
    return box_word(task, jl_uint8_type, byte);
}
