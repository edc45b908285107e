// Reading and writing fields and elements by their layout, and making structs.
#include "gc/gc.h"
#include "types/types.h"

// References inside an inline value are copied by whole words, so that a racing reader or the
// collector never sees half of one.
static void copy_inline(void *to, const void *from, size_t size)
{
    if (size % sizeof(uintptr_t) != 0 || size > 8 * sizeof(uintptr_t)) {
        memcpy(to, from, size);
        return;
    }
    for (size_t i = 0; i < size / sizeof(uintptr_t); i++) {
        uintptr_t word;
        memcpy(&word, (const uintptr_t *)from + i, sizeof word);
        memcpy((uintptr_t *)to + i, &word, sizeof word);
    }
}

static bool slot_is_defined(const field_layout_t *slot, const void *address)
{
    if (slot->kind == FIELD_BOXED)
        return *(jl_value_t *const *)address;
    return slot->kind == FIELD_UNION || slot->witness < 0 ||
           *(jl_value_t *const *)((const char *)address + slot->witness);
}

jl_value_t *slot_load(const field_layout_t *slot, jl_value_t *type, const void *address)
{
    if (slot->kind == FIELD_BOXED)
        return *(jl_value_t *const *)address;
    if (slot->kind == FIELD_UNION)
        type = type_union_member(type, ((const uint8_t *)address)[slot->size]);
    else if (!slot_is_defined(slot, address))
        return NULL;
    return box_bits((jl_datatype_t *)type, address);
}

static void slot_initialize(const field_layout_t *slot, jl_value_t *type, void *address,
                            jl_value_t *value)
{
    if (slot->kind == FIELD_BOXED) {
        __atomic_store_n((jl_value_t **)address, value, __ATOMIC_RELEASE);
        return;
    }
    if (slot->kind == FIELD_UNION)
        ((uint8_t *)address)[slot->size] = (uint8_t)type_union_index(type, VALUE(type_of(value)));
    copy_inline(address, value, type_of(value)->size);
}

void slot_store(const field_layout_t *slot, jl_value_t *type, void *owner, void *address,
                jl_value_t *value)
{
    slot_initialize(slot, type, address, value);
    if (slot->kind == FIELD_BOXED) {
        gc_write_barrier(owner, value);
    } else if (slot->kind == FIELD_INLINE && slot->witness >= 0) {
        const layout_t *layout = type_of(value)->layout;
        const uint32_t *offsets = layout_pointer_offsets(layout);
        for (uint32_t i = 0; i < layout->pointer_count; i++)
            gc_write_barrier(owner, *(jl_value_t **)((char *)value + offsets[i]));
    }
}

jl_value_t *object_allocate(jl_datatype_t *type)
{
    if (type->instance)
        return type->instance;
    return memset(gc_allocate(jl_current_task, type, type->size), 0, type->size);
}

jl_value_t *object_new(jl_datatype_t *type, jl_value_t *const *fields, size_t count)
{
    if (type->instance)
        return type->instance;
    jl_value_t *object = object_allocate(type);
    const field_layout_t *slots = type->layout->fields;
    for (size_t i = 0; i < count; i++)
        slot_initialize(&slots[i], type->types->items[i], (char *)object + slots[i].offset,
                        fields[i]);
    return object;
}

jl_value_t *tuple_new(jl_value_t *const *items, size_t count)
{
    return count ? object_new(type_of_tuple(items, count), items, count) : jl_emptytuple;
}

jl_value_t *object_get_field(jl_value_t *object, size_t i)
{
    const jl_datatype_t *type = type_of(object);
    const field_layout_t *slot = &type->layout->fields[i];
    return slot_load(slot, type->types->items[i], (char *)object + slot->offset);
}

void object_set_field(jl_value_t *object, size_t i, jl_value_t *value)
{
    const jl_datatype_t *type = type_of(object);
    const field_layout_t *slot = &type->layout->fields[i];
    slot_store(slot, type->types->items[i], object, (char *)object + slot->offset, value);
}

bool object_field_is_defined(jl_value_t *object, size_t i)
{
    const field_layout_t *slot = &type_of(object)->layout->fields[i];
    return slot_is_defined(slot, (char *)object + slot->offset);
}

ptrdiff_t object_field_index(const jl_datatype_t *type, const jl_sym_t *name)
{
    if (type->name == jl_namedtuple_typename) {
        jl_value_t *names = type_parameter(type, 0);
        size_t count = is_tuple(names) ? object_field_count(names) : 0;
        for (size_t i = 0; i < count; i++) {
            if (((jl_sym_t **)names)[i] == name)
                return (ptrdiff_t)i;
        }
        return -1;
    }
    const jl_svec_t *names = type->name->names;
    for (size_t i = 0; names && i < names->length; i++) {
        if (names->items[i] == VALUE(name))
            return (ptrdiff_t)i;
    }
    return -1;
}
