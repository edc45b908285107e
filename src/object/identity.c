// `===` and the hash that agrees with it. Both compare immutable values by content, so they walk
// the last reference of a value in a loop: a long immutable list needs no stack.
#include "gc/gc.h"
#include "object/module.h"
#include "runtime/errors.h"
#include "support/hash.h"
#include "types/types.h"

static bool is_type_like(const jl_datatype_t *type)
{
    return (type->flags & TYPE_IS_KIND) || type == jl_vararg_type;
}

static bool is_flat(const jl_datatype_t *type)
{
    return (type->flags & (TYPE_IS_BITS | TYPE_HAS_PADDING)) == TYPE_IS_BITS;
}

// The type of the bytes in a field that is not boxed.
static jl_datatype_t *stored_type(const jl_datatype_t *type, size_t i, const char *field)
{
    const field_layout_t *slot = &type->layout->fields[i];
    jl_value_t *declared = type->types->items[i];
    if (slot->kind == FIELD_UNION)
        declared = type_union_member(declared, (uint8_t)field[slot->size]);
    return (jl_datatype_t *)declared;
}

// References whose comparison is put off until the next pair turns up or the walk ends.
typedef struct {
    const jl_value_t *a, *b;
} pending_t;

static bool contents_equal(const jl_datatype_t *type, const char *a, const char *b,
                           pending_t *pending)
{
    if (is_flat(type))
        return memcmp(a, b, type->size) == 0;
    for (size_t i = 0; i < type->layout->field_count; i++) {
        const field_layout_t *slot = &type->layout->fields[i];
        const char *x = a + slot->offset, *y = b + slot->offset;
        if (slot->kind == FIELD_BOXED) {
            if (*(jl_value_t *const *)x == *(jl_value_t *const *)y)
                continue;
            if (!jl_egal(pending->a, pending->b))
                return false;
            *pending = (pending_t){*(jl_value_t *const *)x, *(jl_value_t *const *)y};
        } else if (stored_type(type, i, x) != stored_type(type, i, y) ||
                   !contents_equal(stored_type(type, i, x), x, y, pending)) {
            return false;
        }
    }
    return true;
}

static bool svecs_equal(const jl_svec_t *a, const jl_svec_t *b)
{
    if (a->length != b->length)
        return false;
    for (size_t i = 0; i < a->length; i++) {
        if (!jl_egal(a->items[i], b->items[i]))
            return false;
    }
    return true;
}

bool jl_egal(const jl_value_t *a, const jl_value_t *b)
{
    while (a != b) {
        if (!a || !b || type_of(a) != type_of(b))
            return false;
        const jl_datatype_t *type = type_of(a);
        if (is_flat(type))
            return type->size == sizeof(int64_t) ? unbox_int64(a) == unbox_int64(b)
                                                 : memcmp(a, b, type->size) == 0;
        if (type == jl_string_type) {
            const string_t *x = (const string_t *)a, *y = (const string_t *)b;
            return x->length == y->length && memcmp(x->bytes, y->bytes, x->length) == 0;
        }
        if (is_type_like(type))
            return type_identical(VALUE(a), VALUE(b));
        if (type == jl_simplevector_type)
            return svecs_equal((const jl_svec_t *)a, (const jl_svec_t *)b);
        if (type->name->is_mutable)
            return false;
        check_stack(jl_current_task);
        pending_t pending = {NULL, NULL};
        if (!contents_equal(type, (const char *)a, (const char *)b, &pending))
            return false;
        a = pending.a;
        b = pending.b;
    }
    return true;
}

static uint64_t hash_contents(const jl_datatype_t *type, const char *bytes, uint64_t hash,
                              const jl_value_t **pending)
{
    if (is_flat(type))
        return hash_bytes(bytes, type->size, hash);
    for (size_t i = 0; i < type->layout->field_count; i++) {
        const field_layout_t *slot = &type->layout->fields[i];
        const char *field = bytes + slot->offset;
        if (slot->kind == FIELD_BOXED) {
            if (*pending)
                hash = hash_mix(hash, jl_object_id(*pending));
            *pending = *(jl_value_t *const *)field;
        } else {
            const jl_datatype_t *stored = stored_type(type, i, field);
            hash = hash_contents(stored, field, hash_mix(hash, stored->hash), pending);
        }
    }
    return hash;
}

bool object_id_is_address(const jl_datatype_t *type)
{
    return type->name->is_mutable && !is_type_like(type) && type != jl_symbol_type &&
           type != jl_string_type && type != jl_simplevector_type && type != jl_module_type &&
           type != jl_typename_type;
}

// The identity of a value that is not compared field by field.
static uint64_t leaf_id(const jl_value_t *value)
{
    const jl_datatype_t *type = type_of(value);
    if (type == jl_symbol_type)
        return ((const jl_sym_t *)value)->hash;
    if (type == jl_string_type)
        return hash_bytes(((const string_t *)value)->bytes, ((const string_t *)value)->length, 1);
    if (is_type_like(type))
        return type_hash(VALUE(value));
    if (type == jl_module_type)
        return ((const jl_module_t *)value)->hash;
    if (type == jl_typename_type)
        return ((const jl_typename_t *)value)->hash;
    if (type != jl_simplevector_type)
        return *object_header(value) & GC_PERMANENT ? *object_saved_id(value)
                                                    : hash_mix(0, (uintptr_t)value);
    const jl_svec_t *vector = (const jl_svec_t *)value;
    uint64_t hash = vector->length;
    for (size_t i = 0; i < vector->length; i++)
        hash = hash_mix(hash, vector->items[i] ? jl_object_id(vector->items[i]) : 0);
    return hash;
}

uint64_t jl_object_id(const jl_value_t *value)
{
    check_stack(jl_current_task);
    uint64_t hash = 0;
    while (value) {
        const jl_datatype_t *type = type_of(value);
        if (type->name->is_mutable || is_type_like(type) || type == jl_string_type ||
            type == jl_symbol_type || type == jl_simplevector_type)
            return hash ? hash_mix(hash, leaf_id(value)) : leaf_id(value);
        const jl_value_t *pending = NULL;
        hash = hash_contents(type, (const char *)value, hash_mix(hash, type->hash), &pending);
        value = pending;
    }
    return hash;
}
