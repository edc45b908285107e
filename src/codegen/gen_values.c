// Values, and conversions between the ways of holding them.
#include "codegen/gen.h"

lir_value_t *leaves_new(generator_t *g, uint32_t count)
{
    return ARENA_ARRAY(g->arena, lir_value_t, count);
}

value_t value_constant(generator_t *g, jl_value_t *constant)
{
    jl_value_t *type = VALUE(type_of(constant));
    return (value_t){type, repr_of(g, type), .constant = constant};
}

value_t value_boxed(generator_t *g, jl_value_t *type, lir_value_t box)
{
    const repr_t *repr = repr_of(g, type);
    return repr->instance ? value_constant(g, repr->instance) : (value_t){type, repr, .box = box};
}

value_t value_from_leaves(generator_t *g, const repr_t *repr, const lir_value_t *leaves)
{
    if (repr->kind == REPR_BOXED)
        return value_boxed(g, repr->type, leaves[0]);
    return repr->instance ? value_constant(g, repr->instance)
                          : (value_t){repr->type, repr, .leaves = leaves};
}

value_t value_scalar(generator_t *g, void *type, lir_value_t leaf)
{
    const repr_t *repr = repr_of(g, type);
    leaf = lir_reinterpret(g->builder, repr->leaf_types[0], leaf);
    return value_from_leaves(g, repr, arena_copy(g->arena, &leaf, sizeof leaf));
}

static lir_value_t *arbitrary_leaves(generator_t *g, const repr_t *repr)
{
    lir_value_t *leaves = leaves_new(g, repr->leaf_count);
    for (uint32_t i = 0; i < repr->leaf_count; i++)
        leaves[i] = lir_undef(g->builder, repr->leaf_types[i]);
    return leaves;
}

static lir_value_t *zero_leaves(generator_t *g, const repr_t *repr)
{
    lir_value_t *leaves = leaves_new(g, repr->leaf_count);
    for (uint32_t i = 0; i < repr->leaf_count; i++)
        leaves[i] = lir_constant(g->builder, repr->leaf_types[i], 0);
    return leaves;
}

// It has no leaves, no box and no constant, which every conversion turns into zeros.
value_t value_undefined(generator_t *g, jl_value_t *type)
{
    return (value_t){type, repr_of(g, type), .may_be_null = true};
}

static bool is_undefined(value_t value)
{
    return !value.leaves && !value.box && !value.constant;
}

merge_t merge_new(generator_t *g, const lir_type_t *types, uint32_t count)
{
    lir_builder_t join = *g->builder;
    merge_t merge = {gen_block(g), leaves_new(g, count), count};
    lir_position_at_end(&join, merge.block);
    for (uint32_t i = 0; i < count; i++)
        merge.phis[i] = lir_phi(&join, types[i]);
    return merge;
}

void merge_add(generator_t *g, const merge_t *merge, const lir_value_t *inputs)
{
    for (uint32_t i = 0; i < merge->count; i++)
        lir_phi_add(g->builder, merge->phis[i], g->builder->block, inputs[i]);
    lir_jump(g->builder, merge->block);
}

const lir_value_t *merge_finish(generator_t *g, const merge_t *merge)
{
    lir_position_at_end(g->builder, merge->block);
    return merge->phis;
}

static value_t boxed_member(generator_t *g, value_t whole)
{
    return (value_t){whole.type, whole.repr, .box = whole.leaves[whole.repr->leaf_count - 1],
                     .may_be_null = whole.may_be_null};
}

bool gen_next_case(generator_t *g, cases_t *cases, value_t *part)
{
    const repr_t *repr = cases->whole.repr;
    uint32_t count = repr->part_count + repr->has_boxed_members, i = cases->next++;
    if (i == count)
        return false;
    if (i > 0)
        lir_position_at_end(g->builder, cases->otherwise);
    if (i + 1 < count) {
        lir_label_t chosen = gen_block(g);
        cases->otherwise = gen_block(g);
        lir_branch(
            g->builder,
            lir_compare_with(g->builder, LIR_EQ, cases->whole.leaves[0], repr->parts[i].selector),
            chosen, cases->otherwise);
        lir_position_at_end(g->builder, chosen);
    }
    *part = i == repr->part_count
                ? boxed_member(g, cases->whole)
                : value_from_leaves(g, repr->parts[i].repr,
                                    cases->whole.leaves + repr->parts[i].first_leaf);
    return true;
}

static lir_value_t box_flat(generator_t *g, value_t value)
{
    lir_builder_t *b = g->builder;
    jl_datatype_t *type = (jl_datatype_t *)value.type;
    if (type == jl_bool_type)
        return lir_select(b, value.leaves[0], gen_object(g, jl_true), gen_object(g, jl_false));
    if (type == jl_int64_type && gen_is_terse(g))
        return GEN_C_CALL(g, box_int64, LIR_REF, LIR_ALLOCATES, value.leaves[0]);
    lir_value_t box = gen_allocate(g, type);
    gen_store(g, value.repr, type->size, (lir_place_t){box, 0, LIR_ALIAS_IMMUTABLE}, value.leaves);
    return box;
}

lir_value_t gen_box(generator_t *g, value_t value)
{
    if (value.constant)
        return gen_object(g, value.constant);
    if (value.box)
        return value.box;
    if (is_undefined(value))
        return lir_constant(g->builder, LIR_PTR, 0);
    if (value.repr->kind == REPR_FLAT)
        return box_flat(g, value);
    merge_t merge = merge_new(g, (lir_type_t[]){LIR_REF}, 1);
    value_t part;
    for (cases_t cases = {value}; gen_next_case(g, &cases, &part);)
        merge_add(g, &merge, (lir_value_t[]){gen_box(g, part)});
    return merge_finish(g, &merge)[0];
}

static lir_value_t constant_scalar(generator_t *g, lir_type_t type, const char *bytes)
{
    lir_builder_t *b = g->builder;
    uint32_t size = lir_size_of(type);
    int64_t bits = 0;
    memcpy(&bits, bytes, size < 8 ? size : 8);
    if (size <= 8)
        return lir_constant(b, type, bits);
    lir_value_t high = constant_scalar(g, (lir_type_t)(type - 64), bytes + 8);
    return lir_binary(b, LIR_OR, lir_cast(b, LIR_ZEXT, type, lir_int(b, bits)),
                      lir_binary_with(b, LIR_SHL, lir_cast(b, LIR_ZEXT, type, high), 64));
}

static void constant_leaves(generator_t *g, const repr_t *repr, uint32_t size, const char *bytes,
                            lir_value_t *leaves)
{
    if (repr->kind == REPR_BOXED) {
        const jl_value_t *object = *(jl_value_t *const *)bytes;
        leaves[0] = object ? gen_object(g, object) : lir_constant(g->builder, LIR_PTR, 0);
    } else if (repr->kind == REPR_UNION) {
        memcpy(leaves, arbitrary_leaves(g, repr), repr->leaf_count * sizeof *leaves);
        uint8_t selector = (uint8_t)bytes[size] < repr->part_count ? (uint8_t)bytes[size] : 0;
        leaves[0] = lir_constant(g->builder, LIR_I8, selector);
        const repr_part_t *member = &repr->parts[selector];
        constant_leaves(g, member->repr, 0, bytes, leaves + member->first_leaf);
    } else if (repr->part_count == 0 && repr->leaf_count == 1) {
        leaves[0] = constant_scalar(g, repr->leaf_types[0], bytes);
    } else {
        for (uint32_t i = 0; i < repr->part_count; i++) {
            const field_layout_t *field = &((jl_datatype_t *)repr->type)->layout->fields[i];
            constant_leaves(g, repr->parts[i].repr, field->size, bytes + field->offset,
                            leaves + repr->parts[i].first_leaf);
        }
    }
}

static const repr_part_t *find_member(const repr_t *repr, const jl_value_t *type)
{
    for (uint32_t i = 0; i < repr->part_count; i++) {
        if (repr->parts[i].repr->type == type)
            return &repr->parts[i];
    }
    return NULL;
}

static const lir_value_t *unbox_flat(generator_t *g, lir_value_t box, const repr_t *repr)
{
    lir_value_t *leaves = leaves_new(g, repr->leaf_count);
    gen_load(g, repr, 0, (lir_place_t){box, 0, LIR_ALIAS_IMMUTABLE},
             lir_type_of(g->builder, box) == LIR_PTR, leaves);
    return leaves;
}

// A value of another type can arrive only in code that never runs, so anything will do for it.
static const lir_value_t *to_flat(generator_t *g, value_t value, const repr_t *repr)
{
    if (repr->leaf_count == 0)
        return leaves_new(g, 0);
    if (value.leaves && value.repr->kind == REPR_UNION) {
        const repr_part_t *member = find_member(value.repr, repr->type);
        if (member)
            return value.leaves + member->first_leaf;
        return value.repr->has_boxed_members ? gen_leaves(g, boxed_member(g, value), repr)
                                             : arbitrary_leaves(g, repr);
    }
    if (is_concrete(value.type) && value.type != repr->type)
        return arbitrary_leaves(g, repr);
    if (value.leaves)
        return value.leaves;
    if (!value.constant)
        return unbox_flat(g, value.box, repr);
    lir_value_t *leaves = leaves_new(g, repr->leaf_count);
    constant_leaves(g, repr, 0, (const char *)value.constant, leaves);
    return leaves;
}

static const lir_value_t *as_member(generator_t *g, value_t value, const repr_t *repr,
                                    const repr_part_t *member)
{
    lir_value_t *leaves = arbitrary_leaves(g, repr);
    leaves[0] = lir_constant(g->builder, LIR_I8, member ? member->selector : SELECTOR_BOXED);
    if (member)
        memcpy(leaves + member->first_leaf, to_flat(g, value, member->repr),
               member->repr->leaf_count * sizeof *leaves);
    else if (repr->has_boxed_members)
        leaves[repr->leaf_count - 1] = gen_box(g, value);
    return leaves;
}

static const lir_value_t *box_to_union(generator_t *g, value_t value, const repr_t *repr)
{
    merge_t merge = merge_new(g, repr->leaf_types, repr->leaf_count);
    for (uint32_t i = 0; i < repr->part_count; i++) {
        const repr_part_t *member = &repr->parts[i];
        if (i + 1 == repr->part_count && !repr->has_boxed_members) {
            merge_add(g, &merge, as_member(g, value, repr, member));
            return merge_finish(g, &merge);
        }
        lir_label_t chosen = gen_block(g), otherwise = gen_block(g);
        lir_branch(g->builder, gen_isa(g, value, member->repr->type), chosen, otherwise);
        lir_position_at_end(g->builder, chosen);
        merge_add(g, &merge, as_member(g, value, repr, member));
        lir_position_at_end(g->builder, otherwise);
    }
    merge_add(g, &merge, as_member(g, value, repr, NULL));
    return merge_finish(g, &merge);
}

// Whether no member changes between flat and boxed on the way from one union to the other.
static bool members_keep_form(const repr_t *from, const repr_t *to)
{
    for (uint32_t i = 0; i < from->part_count; i++) {
        jl_value_t *type = from->parts[i].repr->type;
        if (!find_member(to, type) && to->has_boxed_members && jl_subtype(type, to->type))
            return false;
    }
    for (uint32_t i = 0; i < to->part_count; i++) {
        jl_value_t *type = to->parts[i].repr->type;
        if (!find_member(from, type) && from->has_boxed_members && jl_subtype(type, from->type))
            return false;
    }
    return true;
}

static const lir_value_t *renumber_union(generator_t *g, value_t value, const repr_t *repr)
{
    lir_builder_t *b = g->builder;
    lir_value_t *leaves = arbitrary_leaves(g, repr);
    bool keeps_box = repr->has_boxed_members && value.repr->has_boxed_members;
    leaves[0] = keeps_box ? lir_constant(b, LIR_I8, SELECTOR_BOXED) : 0;
    if (keeps_box)
        leaves[repr->leaf_count - 1] = boxed_member(g, value).box;
    for (uint32_t i = 0; i < value.repr->part_count; i++) {
        const repr_part_t *from = &value.repr->parts[i], *to = find_member(repr, from->repr->type);
        if (!to)
            continue;
        memcpy(leaves + to->first_leaf, value.leaves + from->first_leaf,
               to->repr->leaf_count * sizeof *leaves);
        lir_value_t selector = lir_constant(b, LIR_I8, to->selector);
        leaves[0] =
            !leaves[0] ? selector
                       : lir_select(b, lir_compare_with(b, LIR_EQ, value.leaves[0], from->selector),
                                    selector, leaves[0]);
    }
    if (!leaves[0])
        leaves[0] = lir_constant(b, LIR_I8, 0);
    return leaves;
}

static const lir_value_t *to_union(generator_t *g, value_t value, const repr_t *repr)
{
    if (is_concrete(value.type))
        return as_member(g, value, repr, find_member(repr, value.type));
    if (!value.leaves)
        return box_to_union(g, value, repr);
    if (value.repr == repr)
        return value.leaves;
    if (members_keep_form(value.repr, repr))
        return renumber_union(g, value, repr);
    merge_t merge = merge_new(g, repr->leaf_types, repr->leaf_count);
    value_t part;
    for (cases_t cases = {value}; gen_next_case(g, &cases, &part);)
        merge_add(g, &merge, gen_leaves(g, part, repr));
    return merge_finish(g, &merge);
}

const lir_value_t *gen_leaves(generator_t *g, value_t value, const repr_t *repr)
{
    if (is_undefined(value))
        return zero_leaves(g, repr);
    if (repr->kind == REPR_BOXED) {
        lir_value_t box = gen_box(g, gen_narrow(g, value, repr->type));
        return arena_copy(g->arena, &box, sizeof box);
    }
    if (value.may_be_null && !value.leaves && value.box) {
        merge_t merge = merge_new(g, repr->leaf_types, repr->leaf_count);
        lir_label_t set =
            lir_if_rarely(g->builder, lir_compare_with(g->builder, LIR_EQ, value.box, 0));
        merge_add(g, &merge, zero_leaves(g, repr));
        lir_position_at_end(g->builder, set);
        value.may_be_null = false;
        merge_add(g, &merge, gen_leaves(g, value, repr));
        return merge_finish(g, &merge);
    }
    return repr->kind == REPR_FLAT ? to_flat(g, value, repr) : to_union(g, value, repr);
}

lir_value_t gen_scalar(generator_t *g, value_t value)
{
    value.may_be_null = false;
    return gen_leaves(g, value, value.repr)[0];
}

// Whether a union that is held as leaves can be only its box, given that it is also a `type`.
static bool only_box_fits(const repr_t *repr, jl_value_t *type)
{
    for (uint32_t i = 0; i < repr->part_count; i++) {
        if (jl_subtype(repr->parts[i].repr->type, type))
            return false;
    }
    return repr->has_boxed_members;
}

value_t gen_narrow(generator_t *g, value_t value, jl_value_t *type)
{
    if (value.type == type || type == VALUE(jl_any_type) || value.constant || is_undefined(value) ||
        is_concrete(value.type) || type_has_free_vars(type) || jl_subtype(value.type, type))
        return value;
    const repr_t *repr = repr_of(g, type);
    value_t narrowed;
    if (!value.leaves)
        narrowed = value_boxed(g, type, value.box);
    else if (only_box_fits(value.repr, type))
        narrowed = value_boxed(g, type, boxed_member(g, value).box);
    else if (repr->kind != REPR_BOXED)
        narrowed = value_from_leaves(g, repr, gen_leaves(g, value, repr));
    else
        return value;
    narrowed.may_be_null = value.may_be_null;
    return narrowed;
}

void gen_keep(generator_t *g, value_t value)
{
    if (value.box)
        lir_keep(g->builder, value.box);
    for (uint32_t i = 0; value.leaves && i < value.repr->leaf_count; i++)
        lir_keep(g->builder, value.leaves[i]);
}
