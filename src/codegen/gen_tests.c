// `isa`, `===` and `typeof`, each as cheap as the static types allow.
#include "codegen/gen.h"

#include "gc/reclaim.h"
#include "support/options.h"
#include <emmintrin.h>

enum { MOST_TYPES_COMPARED = 4 };

static lir_value_t truth(generator_t *g, bool value)
{
    return lir_constant(g->builder, LIR_I1, value);
}

static bool are_disjoint(jl_value_t *a, jl_value_t *b)
{
    return type_intersect(a, b) == jl_bottom_type;
}

static lir_value_t has_type(generator_t *g, lir_value_t box, jl_value_t *concrete)
{
    lir_builder_t *b = g->builder;
    jl_value_t *instance = ((jl_datatype_t *)concrete)->instance;
    if (instance)
        return lir_compare(b, LIR_EQ, box, gen_object(g, instance));
    return lir_compare(b, LIR_EQ, gen_type_word(g, box),
                       lir_reinterpret(b, LIR_I64, gen_object(g, concrete)));
}

// Tests for those members of `candidates` that are subtypes of `type`, or, when `wanted` is false,
// for those that are not. Returns 0 if that would not take a few comparisons of addresses.
static lir_value_t has_one_of(generator_t *g, lir_value_t box, jl_value_t *candidates,
                              jl_value_t *type, bool wanted)
{
    jl_value_t *chosen[MOST_TYPES_COMPARED];
    size_t count = 0;
    for (size_t i = 0, total = type_union_count(candidates); i < total; i++) {
        jl_value_t *member = type_union_member(candidates, i);
        bool is_inside = jl_subtype(member, type);
        if (!is_inside && !are_disjoint(member, type))
            return 0;
        if (is_inside != wanted)
            continue;
        if (!is_concrete(member) || count == MOST_TYPES_COMPARED)
            return 0;
        chosen[count++] = member;
    }
    lir_value_t found = truth(g, false);
    for (size_t i = 0; i < count; i++)
        found = lir_binary(g->builder, LIR_OR, found, has_type(g, box, chosen[i]));
    return found;
}

// Whether `type` is all of one family that has no subtypes, as `Array` is.
static const jl_typename_t *whole_family(jl_value_t *type)
{
    jl_value_t *body = type_unwrap(type);
    if (!is_datatype(body))
        return NULL;
    const jl_typename_t *name = ((jl_datatype_t *)body)->name;
    bool is_whole = name->wrapper == type || type_equal(name->wrapper, type);
    return is_whole && !name->is_abstract ? name : NULL;
}

// Returns 0 unless `type` is a few whole families.
static lir_value_t is_in_families(generator_t *g, lir_value_t box, jl_value_t *type)
{
    lir_builder_t *b = g->builder;
    size_t count = type_union_count(type);
    for (size_t i = 0; i < count; i++) {
        if (i == MOST_TYPES_COMPARED || !whole_family(type_union_member(type, i)))
            return 0;
    }
    lir_place_t place = {lir_reinterpret(b, LIR_PTR, gen_type_word(g, box)),
                         offsetof(jl_datatype_t, name), LIR_ALIAS_IMMUTABLE, LIR_INVARIANT};
    lir_value_t name = lir_load(b, LIR_PTR, place), found = truth(g, false);
    for (size_t i = 0; i < count; i++) {
        lir_value_t family = gen_object(g, whole_family(type_union_member(type, i)));
        found = lir_binary(b, LIR_OR, found, lir_compare(b, LIR_EQ, name, family));
    }
    return found;
}

// An entry is a tested type and a value's, plus the answer; it is one vector, so threads never see
// half of it.
enum { INDEX_BITS = 9 };
static volatile __m128i answers[1 << INDEX_BITS];

static void forget_answers(attachment_t *unused)
{
    memset((void *)answers, 0, sizeof answers);
}

void codegen_init(void)
{
    static const attachment_kind_t kind = {forget_answers};
    reclaim_attach(&kind, NULL, NULL);
}

// `jl_isa` for a type that is held, as the constants of compiled code are.
static bool isa_remembered(jl_value_t *value, jl_value_t *type)
{
    int64_t actual = (int64_t)type_of(value);
    volatile __m128i *slot =
        &answers[((uint64_t)actual + 3 * (uint64_t)type) * 0x9e3779b97f4a7c15 >> (64 - INDEX_BITS)];
    __m128i entry = *slot;
    if (LIKELY(entry[0] == (int64_t)type && (entry[1] & ~1) == actual))
        return entry[1] & 1;
    bool answer = jl_isa(value, type);
    if (!is_type(value))
        *slot = (__m128i){(int64_t)type, actual | answer};
    return answer;
}

static lir_value_t box_isa(generator_t *g, value_t value, jl_value_t *type)
{
    lir_builder_t *b = g->builder;
    if (is_concrete(type))
        return has_type(g, value.box, type);
    if (type_is_named(type, jl_type_typename) && is_concrete(type_parameter(type, 0)))
        return lir_compare(b, LIR_EQ, value.box, gen_object(g, type_parameter(type, 0)));

    lir_value_t found = has_one_of(g, value.box, type, type, true);
    if (!found)
        found = has_one_of(g, value.box, value.type, type, true);
    if (found)
        return found;
    if ((found = has_one_of(g, value.box, value.type, type, false)))
        return lir_not(b, found);

    if ((found = is_in_families(g, value.box, type)))
        return found;
    return lir_reinterpret(
        b, LIR_I1,
        GEN_C_CALL(g, isa_remembered, LIR_I8, LIR_READS_MEMORY, value.box, gen_object(g, type)));
}

static lir_value_t union_isa(generator_t *g, value_t value, jl_value_t *type)
{
    lir_builder_t *b = g->builder;
    const repr_t *repr = value.repr;
    lir_value_t found = truth(g, false);
    for (uint32_t i = 0; i < repr->part_count; i++) {
        if (jl_subtype(repr->parts[i].repr->type, type))
            found =
                lir_binary(b, LIR_OR, found,
                           lir_compare_with(b, LIR_EQ, value.leaves[0], repr->parts[i].selector));
    }

    bool some_boxes_fit = false, all_boxes_fit = true;
    for (uint32_t i = 0, part = 0; i < type_union_count(repr->type); i++) {
        if (part < repr->part_count && repr->parts[part].selector == i) {
            part++;
            continue;
        }
        some_boxes_fit |= !are_disjoint(type_union_member(repr->type, i), type);
        all_boxes_fit &= jl_subtype(type_union_member(repr->type, i), type);
    }
    if (!some_boxes_fit)
        return found;
    lir_value_t is_boxed = lir_compare_with(b, LIR_EQ, value.leaves[0], SELECTOR_BOXED);
    if (all_boxes_fit)
        return lir_binary(b, LIR_OR, found, is_boxed);

    merge_t merge = merge_new(g, (lir_type_t[]){LIR_I1}, 1);
    lir_label_t boxed = gen_block(g), flat = gen_block(g);
    lir_branch(b, is_boxed, boxed, flat);
    lir_position_at_end(b, flat);
    merge_add(g, &merge, &found);
    lir_position_at_end(b, boxed);
    found = box_isa(g, value_boxed(g, value.type, value.leaves[repr->leaf_count - 1]), type);
    merge_add(g, &merge, &found);
    return merge_finish(g, &merge)[0];
}

lir_value_t gen_isa(generator_t *g, value_t value, jl_value_t *type)
{
    if (value.constant)
        return truth(g, jl_isa(value.constant, type));
    if (jl_subtype(value.type, type))
        return truth(g, true);
    if (value.repr->kind == REPR_FLAT || (!value.box && !value.leaves) ||
        are_disjoint(value.type, type))
        return truth(g, false);
    return value.leaves ? union_isa(g, value, type) : box_isa(g, value, type);
}

value_t gen_typeof(generator_t *g, value_t value)
{
    lir_builder_t *b = g->builder;
    if (is_concrete(value.type))
        return value_constant(g, value.type);
    if (!value.leaves)
        return value_boxed(g, VALUE(jl_datatype_type),
                           lir_reinterpret(b, LIR_REF, gen_type_word(g, gen_box(g, value))));
    merge_t merge = merge_new(g, (lir_type_t[]){LIR_REF}, 1);
    value_t part;
    for (cases_t cases = {value}; gen_next_case(g, &cases, &part);)
        merge_add(g, &merge, (lir_value_t[]){gen_box(g, gen_typeof(g, part))});
    return value_boxed(g, VALUE(jl_datatype_type), merge_finish(g, &merge)[0]);
}

// Whether each value of the type is identical only to the object at its own address.
static bool has_identity(jl_value_t *type)
{
    if (is_union(type))
        return has_identity(((union_t *)type)->a) && has_identity(((union_t *)type)->b);
    const jl_datatype_t *body = (jl_datatype_t *)type_unwrap(type);
    if (!is_datatype(body))
        return false;
    if (body->instance || body == jl_bool_type || body == jl_symbol_type)
        return true;
    return body->name->is_mutable && body != jl_string_type && body != jl_simplevector_type &&
           !(body->flags & TYPE_IS_KIND);
}

static bool compares_by_address(value_t value)
{
    if (value.constant && is_concrete(value.constant))
        return true;
    return has_identity(value.type) && !value.leaves;
}

static lir_value_t boxes_egal(generator_t *g, lir_value_t left, lir_value_t right, bool may_be_null)
{
    lir_builder_t *b = g->builder;
    merge_t merge = merge_new(g, (lir_type_t[]){LIR_I1}, 1);
    lir_value_t same = lir_compare(b, LIR_EQ, left, right), decided = same;
    if (may_be_null)
        decided = lir_binary(b, LIR_OR, decided,
                             lir_binary(b, LIR_OR, lir_compare_with(b, LIR_EQ, left, 0),
                                        lir_compare_with(b, LIR_EQ, right, 0)));
    lir_label_t quick = gen_block(g), slow = gen_block(g);
    lir_branch(b, decided, quick, slow);
    lir_position_at_end(b, quick);
    merge_add(g, &merge, &same);
    lir_position_at_end(b, slow);
    same =
        lir_reinterpret(b, LIR_I1, GEN_C_CALL(g, jl_egal, LIR_I8, LIR_READS_MEMORY, left, right));
    merge_add(g, &merge, &same);
    return merge_finish(g, &merge)[0];
}

static lir_value_t leaves_egal(generator_t *g, const repr_t *repr, const lir_value_t *left,
                               const lir_value_t *right)
{
    lir_builder_t *b = g->builder;
    if (repr->kind == REPR_BOXED)
        return has_identity(repr->type) ? lir_compare(b, LIR_EQ, left[0], right[0])
                                        : boxes_egal(g, left[0], right[0], true);
    if (repr->kind == REPR_UNION)
        return gen_egal(g, value_from_leaves(g, repr, left), value_from_leaves(g, repr, right));
    if (repr->part_count == 0 && repr->leaf_count == 1) {
        lir_type_t type = repr->leaf_types[0];
        if (lir_is_float(type))
            type = (lir_type_t)(8 * lir_size_of(type));
        return lir_compare(b, LIR_EQ, lir_reinterpret(b, type, left[0]),
                           lir_reinterpret(b, type, right[0]));
    }
    lir_value_t same = truth(g, true);
    for (uint32_t i = 0; i < repr->part_count; i++) {
        uint32_t first = repr->parts[i].first_leaf;
        same = lir_binary(b, LIR_AND, same,
                          leaves_egal(g, repr->parts[i].repr, left + first, right + first));
    }
    return same;
}

static lir_value_t flat_egal(generator_t *g, value_t flat, value_t other)
{
    lir_builder_t *b = g->builder;
    const repr_t *repr = flat.repr;
    lir_value_t same_type = gen_isa(g, other, flat.type);
    if (repr->leaf_count == 0)
        return same_type;
    if (other.type == flat.type)
        return leaves_egal(g, repr, gen_leaves(g, flat, repr), gen_leaves(g, other, repr));
    merge_t merge = merge_new(g, (lir_type_t[]){LIR_I1}, 1);
    lir_label_t alike = gen_block(g), unlike = gen_block(g);
    lir_branch(b, same_type, alike, unlike);
    lir_position_at_end(b, unlike);
    merge_add(g, &merge, (lir_value_t[]){truth(g, false)});
    lir_position_at_end(b, alike);
    lir_value_t same = leaves_egal(g, repr, gen_leaves(g, flat, repr), gen_leaves(g, other, repr));
    merge_add(g, &merge, &same);
    return merge_finish(g, &merge)[0];
}

static lir_value_t union_egal(generator_t *g, value_t whole, value_t other)
{
    merge_t merge = merge_new(g, (lir_type_t[]){LIR_I1}, 1);
    value_t part;
    for (cases_t cases = {whole}; gen_next_case(g, &cases, &part);)
        merge_add(g, &merge, (lir_value_t[]){gen_egal(g, part, other)});
    return merge_finish(g, &merge)[0];
}

lir_value_t gen_egal(generator_t *g, value_t a, value_t b)
{
    if (a.constant && b.constant)
        return truth(g, jl_egal(a.constant, b.constant));
    if (are_disjoint(a.type, b.type))
        return truth(g, false);
    if (!a.leaves && !b.leaves && (compares_by_address(a) || compares_by_address(b)))
        return lir_compare(g->builder, LIR_EQ, gen_box(g, a), gen_box(g, b));
    if (a.repr->kind == REPR_FLAT)
        return flat_egal(g, a, b);
    if (b.repr->kind == REPR_FLAT)
        return flat_egal(g, b, a);
    if (a.leaves)
        return union_egal(g, a, b);
    if (b.leaves)
        return union_egal(g, b, a);
    return boxes_egal(g, gen_box(g, a), gen_box(g, b), false);
}

void gen_check_inferred(generator_t *g, value_t value, jl_value_t *type)
{
    if (!options.stress_tiers || value.may_be_null || type == jl_bottom_type ||
        jl_subtype(value.type, type))
        return;
    lir_builder_t *b = g->builder;
    lir_label_t passed = lir_if_rarely(b, lir_not(b, gen_isa(g, value, type)));
    GEN_C_CALL(g, compiler_report_wrong_type, LIR_VOID, LIR_NO_RETURN, gen_box(g, value),
               gen_object(g, type));
    lir_unreachable(b);
    lir_position_at_end(b, passed);
}
