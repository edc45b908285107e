// Field types and layouts.
//
// Structs are laid out as C would. An immutable value is stored inline unless it could contain
// itself, or none of its references is sure to be set, since a null one is how an undefined field
// shows. A union of plain bits is a payload and a selector byte.
#include "types/types_internal.h"

enum { UNION_MEMBER_LIMIT = 127, LARGEST_ALIGNMENT = 16 };

// The field types that the definition gives `type`, or NULL while it is unfinished.
static jl_svec_t *instantiate_fields(jl_datatype_t *type)
{
    if (type->name == jl_namedtuple_typename) {
        jl_value_t *names = type_parameter(type, 0), *types = type_parameter(type, 1);
        if (type_is_named(types, jl_tuple_typename) && !tuple_shape(types).rest)
            return as_datatype(types)->parameters;
        size_t count = is_tuple(names) ? object_field_count(names) : 0;
        type_spend_lasting(count * sizeof(jl_value_t *));
        jl_svec_t *unknown = svec_allocate(count);
        for (size_t i = 0; i < unknown->length; i++)
            unknown->items[i] = ANY;
        return unknown;
    }
    jl_svec_t *declared = as_datatype(type_unwrap(type->name->wrapper))->types;
    if (!declared || declared->length == 0)
        return declared;
    type_spend_lasting(declared->length * sizeof(jl_value_t *));
    jl_svec_t *types = svec_allocate(declared->length);
    for (size_t i = 0; i < declared->length; i++)
        types->items[i] = type_substitute_parameters(declared->items[i], type);
    return types;
}

jl_svec_t *type_field_types(jl_datatype_t *type)
{
    if (type->types)
        return type->types;
    jl_svec_t *types = instantiate_fields(type);
    if (!types)
        return jl_emptysvec;
    __atomic_store_n(&type->types, types, __ATOMIC_RELEASE);
    gc_write_barrier(type, types);
    return types;
}

static bool mentions_family(jl_value_t *type, const jl_typename_t *name)
{
    type = type_unwrap(type);
    if (is_union(type))
        return mentions_family(as_union(type)->a, name) || mentions_family(as_union(type)->b, name);
    if (is_vararg(type))
        return ((vararg_t *)type)->T && mentions_family(((vararg_t *)type)->T, name);
    if (!is_datatype(type))
        return false;
    enter_parameters(type);
    bool found = as_datatype(type)->name == name;
    for (size_t i = 0; i < type_parameter_count(type) && !found; i++)
        found = mentions_family(type_parameter(type, i), name);
    return found;
}

bool layout_embeds(jl_value_t *type, const jl_typename_t *name)
{
    if (is_union(type))
        return layout_embeds(as_union(type)->a, name) || layout_embeds(as_union(type)->b, name);
    if (is_vararg(type))
        return ((vararg_t *)type)->T && layout_embeds(((vararg_t *)type)->T, name);
    if (!is_datatype(type) || !mentions_family(type, name))
        return false;
    if (as_datatype(type)->name == name)
        return true;
    if (as_datatype(type)->name->is_boxed)
        return false;
    const jl_svec_t *fields = type_field_types(as_datatype(type));
    for (size_t i = 0; i < fields->length; i++) {
        if (layout_embeds(fields->items[i], name))
            return true;
    }
    return false;
}

static jl_typename_t *complete_fields(jl_datatype_t *type);

// Lays out whatever decides how a `type` is stored.
static jl_typename_t *prepare_storage(jl_value_t *type)
{
    type_spend(1);
    if (is_union(type)) {
        jl_typename_t *unfinished = prepare_storage(as_union(type)->a);
        return unfinished ? unfinished : prepare_storage(as_union(type)->b);
    }
    if (!is_concrete(type) || as_datatype(type)->name->is_boxed)
        return NULL;
    return complete_fields(as_datatype(type));
}

// The offset of a reference that every value of the type has set, or -1.
static int32_t find_witness(const jl_datatype_t *type)
{
    const layout_t *layout = type->layout;
    for (int64_t i = 0; i < (int64_t)layout->field_count - type->name->uninitialized_count; i++) {
        type_spend(1);
        const field_layout_t *field = &layout->fields[i];
        if (field->kind == FIELD_BOXED)
            return (int32_t)field->offset;
        if (field->witness >= 0)
            return (int32_t)field->offset + field->witness;
    }
    return -1;
}

typedef struct {
    field_layout_t field;
    uint32_t extent, alignment; // The extent includes a selector.
} storage_t;

static const storage_t boxed_storage = {{0, sizeof(void *), FIELD_BOXED, -1}, 8, 8};

static storage_t storage_of(jl_value_t *type)
{
    if (type_has_flags(type, TYPE_IS_INLINE)) {
        const jl_datatype_t *datatype = as_datatype(type);
        int32_t witness = datatype->layout->pointer_count ? find_witness(datatype) : -1;
        return (storage_t){
            {0, datatype->size, FIELD_INLINE, witness}, datatype->size, datatype->alignment};
    }
    size_t count = type_union_count(type);
    if (count == 1 || count > UNION_MEMBER_LIMIT)
        return boxed_storage;
    uint32_t size = 0, alignment = 1;
    for (size_t i = 0; i < count; i++) {
        const jl_datatype_t *member = as_datatype(type_union_member(type, i));
        if (!type_has_flags(member, TYPE_IS_BITS))
            return boxed_storage;
        size = member->size > size ? member->size : size;
        alignment = member->alignment > alignment ? member->alignment : alignment;
    }
    return (storage_t){{0, size, FIELD_UNION, -1}, size + 1, alignment};
}

field_layout_t type_storage(jl_value_t *type)
{
    storage_t storage = storage_of(type);
    storage.field.offset = storage.extent ? align_up(storage.extent, storage.alignment) : 1;
    return storage.field;
}

// An atomic field is inline only if one instruction can move it.
static storage_t field_storage(const jl_datatype_t *type, size_t i)
{
    jl_value_t *field_type = type->types->items[i];
    storage_t storage = storage_of(field_type);
    const string_t *flags = type->name->field_flags;
    if (!flags || !(flags->bytes[i] & FIELD_IS_ATOMIC))
        return storage;
    if (!type_has_flags(field_type, TYPE_IS_BITS) || storage.extent > sizeof(uint64_t) ||
        storage.extent & (storage.extent - 1))
        return boxed_storage;
    storage.alignment = storage.extent ? storage.extent : 1;
    return storage;
}

static layout_t *layout_allocate(size_t field_count, size_t pointer_count)
{
    size_t size = sizeof(layout_t) + field_count * sizeof(field_layout_t) +
                  pointer_count * sizeof(uint32_t) - sizeof(string_t);
    type_spend_lasting(size);
    string_t *bytes = string_allocate(size);
    memset(bytes->bytes, 0, size);
    layout_t *layout = (layout_t *)bytes;
    layout->field_count = (uint32_t)field_count;
    layout->pointer_count = (uint32_t)pointer_count;
    layout->element = type_storage(ANY);
    return layout;
}

void layout_complete_primitive(jl_datatype_t *type, uint32_t size)
{
    type->size = size;
    type->alignment = 1;
    while (type->alignment < size && type->alignment < LARGEST_ALIGNMENT)
        type->alignment *= 2;
    type->flags |= TYPE_IS_PRIMITIVE | TYPE_IS_BITS | TYPE_IS_INLINE;
    GC_STORE(type, types, jl_emptysvec);
    GC_STORE(type, layout, layout_allocate(0, 0));
}

static size_t count_pointers(const jl_datatype_t *type)
{
    size_t count = 0;
    for (size_t i = 0; i < type->types->length; i++) {
        uint32_t kind = field_storage(type, i).field.kind;
        if (kind != FIELD_UNION)
            count +=
                kind == FIELD_BOXED ? 1 : as_datatype(type->types->items[i])->layout->pointer_count;
    }
    return count;
}

void throw_type_too_large(size_t limit, const char *unit)
{
    const char *message = symbol_format("type too large: the limit is %zu %s", limit, unit)->name;
    throw_core("OverflowError", (jl_value_t *[]){jl_cstr_to_string(message)}, 1);
}

static void lay_out_struct(jl_datatype_t *type)
{
    size_t count = type->types->length, pointer_count = count_pointers(type);
    if (pointer_count > MOST_TYPE_PARTS)
        throw_type_too_large(MOST_TYPE_PARTS, "references");
    size_t end = 0, alignment = 1;
    layout_t *layout = layout_allocate(count, pointer_count);
    uint32_t *pointers = (uint32_t *)layout_pointer_offsets(layout);
    bool padded = false, plain = !type->name->is_boxed;
    for (size_t i = 0; i < count; i++) {
        storage_t storage = field_storage(type, i);
        size_t offset = align_up(end, storage.alignment);
        padded |= offset != end || storage.field.kind == FIELD_UNION;
        end = offset + storage.extent;
        if (end > INT32_MAX)
            throw_type_too_large(INT32_MAX, "bytes");
        alignment = storage.alignment > alignment ? storage.alignment : alignment;
        layout->fields[i] = storage.field;
        layout->fields[i].offset = (uint32_t)offset;
        if (storage.field.kind == FIELD_BOXED)
            *pointers++ = (uint32_t)offset;
        if (storage.field.kind != FIELD_INLINE) {
            plain = false;
            continue;
        }
        const jl_datatype_t *inner = as_datatype(type->types->items[i]);
        plain &= (inner->flags & TYPE_IS_BITS) != 0;
        padded |= (inner->flags & TYPE_HAS_PADDING) != 0;
        for (uint32_t j = 0; j < inner->layout->pointer_count; j++)
            *pointers++ = (uint32_t)offset + layout_pointer_offsets(inner->layout)[j];
    }
    type->size = (uint32_t)align_up(end, alignment);
    type->alignment = (uint16_t)alignment;
    GC_STORE(type, layout, layout);
    if (padded || type->size != end)
        type->flags |= TYPE_HAS_PADDING;
    if (plain)
        type->flags |= TYPE_IS_BITS;
    if (!type->name->is_boxed && (layout->pointer_count == 0 || find_witness(type) >= 0))
        type->flags |= TYPE_IS_INLINE;
    if (plain && type->size == 0)
        GC_STORE(type, instance, VALUE(gc_allocate(jl_current_task, type, 0)));
}

static jl_typename_t *complete_fields(jl_datatype_t *type)
{
    if (type->layout)
        return NULL;
    if (type->flags & TYPE_IS_PRIMITIVE) {
        layout_complete_primitive(type, type->size);
        return NULL;
    }
    if (!type->name->is_defined)
        return type->name;
    check_stack(jl_current_task);
    const jl_svec_t *fields = type_field_types(type);
    for (size_t i = 0; i < fields->length; i++) {
        jl_typename_t *unfinished = prepare_storage(fields->items[i]);
        if (unfinished)
            return unfinished;
    }
    lay_out_struct(type);
    return NULL;
}

jl_typename_t *layout_complete(jl_datatype_t *type)
{
    jl_typename_t *unfinished = complete_fields(type);
    const jl_typename_t *name = type->name;
    if (unfinished ||
        (name != jl_memory_typename && name != jl_memoryref_typename && name != jl_array_typename))
        return unfinished;
    unfinished = prepare_storage(type_parameter(type, 0));
    if (!unfinished)
        type->layout->element = type_storage(type_parameter(type, 0));
    return unfinished;
}
