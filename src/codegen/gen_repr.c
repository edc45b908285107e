// Chooses how the values of each type are held in compiled code. See gen.h.
//
// Invariant: the choice depends on the type alone, since separately compiled units must agree.
#include "codegen/gen.h"

enum {
    MOST_FLAT_LEAVES = 128,
    MOST_UNION_MEMBERS = 8,
    MOST_UNION_LEAVES = 64,
    WIDEST_PRIMITIVE_BYTES = 64,
};

typedef VECTOR(lir_type_t) leaf_list_t;

static void make_boxed(repr_t *repr)
{
    static lir_type_t reference = LIR_REF;
    *repr = (repr_t){REPR_BOXED, repr->type, .leaf_count = 1, .leaf_types = &reference};
}

static lir_type_t primitive_leaf(const jl_datatype_t *type)
{
    if (type == jl_bool_type)
        return LIR_I1;
    if (type == jl_float16_type)
        return LIR_F16;
    if (type == jl_float32_type)
        return LIR_F32;
    if (type == jl_float64_type)
        return LIR_F64;
    return type->name == jl_pointer_typename ? LIR_PTR : (lir_type_t)(8 * type->size);
}

static repr_part_t append_part(generator_t *g, leaf_list_t *leaves, const repr_t *part)
{
    for (uint32_t i = 0; i < part->leaf_count; i++)
        VECTOR_PUSH(g->arena, leaves, part->leaf_types[i]);
    return (repr_part_t){part, leaves->count - part->leaf_count};
}

static bool make_flat(generator_t *g, repr_t *repr, const jl_datatype_t *type)
{
    leaf_list_t leaves = {0};
    if (type->flags & TYPE_IS_PRIMITIVE) {
        if (type->size > WIDEST_PRIMITIVE_BYTES)
            return false;
        VECTOR_PUSH(g->arena, &leaves, primitive_leaf(type));
    } else {
        repr->part_count = type->layout->field_count;
        repr->parts = ARENA_ARRAY(g->arena, repr_part_t, repr->part_count);
    }
    for (uint32_t i = 0; i < repr->part_count; i++) {
        const repr_t *field = repr_of_storage(g, &type->layout->fields[i], type->types->items[i]);
        if (!field || leaves.count + field->leaf_count > MOST_FLAT_LEAVES)
            return false;
        repr->parts[i] = append_part(g, &leaves, field);
    }
    repr->kind = REPR_FLAT;
    repr->instance = type->instance;
    repr->leaf_count = leaves.count;
    repr->leaf_types = leaves.items;
    return true;
}

static bool make_union(generator_t *g, repr_t *repr)
{
    size_t count = type_union_count(repr->type);
    if (count > MOST_UNION_MEMBERS)
        return false;
    leaf_list_t leaves = {0};
    VECTOR_PUSH(g->arena, &leaves, LIR_I8);
    repr->parts = ARENA_ARRAY(g->arena, repr_part_t, count);
    for (uint32_t i = 0; i < count; i++) {
        jl_value_t *type = type_union_member(repr->type, i);
        if (!is_concrete(type) || repr_of(g, type)->kind != REPR_FLAT) {
            repr->has_boxed_members = true;
            continue;
        }
        repr->parts[repr->part_count] = append_part(g, &leaves, repr_of(g, type));
        repr->parts[repr->part_count++].selector = i;
    }
    // Among references, a singleton is as well told by its address.
    if ((repr->has_boxed_members && leaves.count == 1) || leaves.count > MOST_UNION_LEAVES)
        return false;
    if (repr->has_boxed_members)
        VECTOR_PUSH(g->arena, &leaves, LIR_REF);
    repr->kind = REPR_UNION;
    repr->leaf_count = leaves.count;
    repr->leaf_types = leaves.items;
    return true;
}

static bool make_unboxed(generator_t *g, repr_t *repr)
{
    jl_value_t *type = repr->type;
    if (type == jl_bottom_type) {
        repr->kind = REPR_FLAT;
        repr->instance = jl_nothing; // No value ever arrives, so any will do.
        return true;
    }
    if (type_is_named(type, jl_type_typename) && !type_has_free_vars(type)) {
        repr->kind = REPR_FLAT;
        repr->instance = type_parameter(type, 0);
        return true;
    }
    if (is_union(type))
        return make_union(g, repr);
    return type_has_flags(type, TYPE_IS_CONCRETE | TYPE_IS_INLINE) &&
           make_flat(g, repr, (jl_datatype_t *)type);
}

const repr_t *repr_of(generator_t *g, jl_value_t *type)
{
    repr_t *repr = map_get(&g->reprs, type);
    if (repr)
        return repr;
    repr = ARENA_NEW(g->arena, repr_t);
    repr->type = type;
    if (!make_unboxed(g, repr))
        make_boxed(repr);
    map_put(g->arena, &g->reprs, type, repr);
    return repr;
}

const repr_t *repr_boxed(generator_t *g)
{
    return repr_of(g, VALUE(jl_any_type));
}

const repr_t *repr_of_storage(generator_t *g, const field_layout_t *storage, jl_value_t *type)
{
    if (storage->kind == FIELD_BOXED) {
        repr_t *repr = ARENA_NEW(g->arena, repr_t);
        repr->type = type;
        make_boxed(repr);
        return repr;
    }
    const repr_t *repr = repr_of(g, type);
    return repr->kind == REPR_BOXED || repr->has_boxed_members ? NULL : repr;
}

const repr_t *repr_of_parameter(generator_t *g, const specialization_t *callee, uint32_t i)
{
    jl_value_t *signature = type_unwrap(callee->signature);
    if (is_vararg(type_parameter(signature, type_parameter_count(signature) - 1)))
        return NULL;
    jl_value_t *type = type_parameter(signature, i);
    bool is_open = signature != callee->signature && type_has_free_vars(type);
    return is_open ? repr_boxed(g) : repr_of(g, type);
}
